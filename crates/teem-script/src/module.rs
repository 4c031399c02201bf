//! Parsing the code, and finding its functions and what each is for.

use std::collections::BTreeSet;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Expr, Keyword, ParameterWithDefault, Stmt, StmtFunctionDef};
use ruff_python_parser::{Mode, lexer, parse_module};
use ruff_text_size::Ranged;

use crate::mistake::{Mistake, Source, Span, nearest};
use crate::{OF_PLOTS, Variable, name_in_code, subset};

/// Of all a scene's code together.
pub const MOST_BYTES: usize = 256 << 10;
/// In one statement. It bounds the depth of the tree, which is walked by recursion.
const MOST_TOKENS: usize = 2000;
const MOST_INDENTS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Step,
    Drive,
    Metric,
    Stop,
    Colour,
    Helper,
}

const DECORATORS: [(&str, Role); 6] = [
    ("start", Role::Start),
    ("step", Role::Step),
    ("drive", Role::Drive),
    ("metric", Role::Metric),
    ("stop", Role::Stop),
    ("colour", Role::Colour),
];

pub struct Function {
    pub source: usize,
    pub role: Role,
    pub def: StmtFunctionDef,
    /// The arguments of its decorator.
    pub who: Vec<Expr>,
    pub every: Option<Expr>,
    /// What a drive remembers.
    pub vars: Vec<Variable>,
}

impl Function {
    pub fn name(&self) -> &str {
        self.def.name.as_str()
    }

    pub fn span(&self) -> Span {
        Span::new(self.source, self.def.name.range)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &ParameterWithDefault> {
        self.def.parameters.iter_non_variadic_params()
    }
}

/// A name that is given a value outside any function.
pub struct Constant {
    pub source: usize,
    pub name: String,
    pub value: Expr,
}

/// A scene's code, and the built-in code that it needs. A later source of the scene's replaces, in
/// place, what has the same name in an earlier one.
#[derive(Default)]
pub struct Module {
    pub(crate) sources: Vec<Source>,
    pub(crate) functions: Vec<Function>,
    pub(crate) constants: Vec<Constant>,
    pub(crate) grid_variables: Vec<Variable>,
}

impl Module {
    pub fn parse(sources: Vec<Source>) -> Result<Self, Mistake> {
        let mut module = Self::default();
        sources.into_iter().try_for_each(|source| module.add_source(source)).map(|()| module)
    }

    /// The functions of built-in code go before the scene's.
    pub fn add_source(&mut self, code: Source) -> Result<(), Mistake> {
        let source = self.sources.len();
        self.sources.push(code);
        let (text, start) = (&self.sources[source].text, Span { source, ..Span::default() });
        if self
            .sources
            .iter()
            .filter(|own| !own.is_built_in)
            .map(|own| own.text.len())
            .sum::<usize>()
            > MOST_BYTES
        {
            return Err(self.mistake(start, "the rules are longer than the limit of 256 KiB"));
        }
        check_depth(text).map_err(|(line, why)| {
            let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
            self.mistake(Span { source, start: start as u32, end: 0 }, why)
        })?;
        let tree = parse_module(text).map_err(|e| {
            let span = Span::new(source, e.location);
            self.mistake(span, subset::syntax_error(&e.error.to_string(), text, span))
        })?;
        for stmt in tree.into_syntax().body {
            subset::check(&stmt)
                .map_err(|(range, why)| self.mistake(Span::new(source, range), why))?;
            self.add(source, stmt)?;
        }
        self.functions.sort_by_key(|own| !self.sources[own.source].is_built_in);
        Ok(())
    }

    /// Whether two sources see each other's names.
    pub(crate) fn shares_names(&self, a: usize, b: usize) -> bool {
        self.is_built_in(a) == self.is_built_in(b)
    }

    /// A scene replaces its base's code on purpose. The built-in sources are written apart and
    /// share one set of names, so there the same name twice is a mistake.
    fn may_replace(&self, source: usize, earlier: usize) -> bool {
        source != earlier && !self.is_built_in(source)
    }

    pub(crate) fn is_built_in(&self, source: usize) -> bool {
        self.sources.get(source).is_some_and(|own| own.is_built_in)
    }

    /// The name of each of the scene's `@drive`, with those of its settings, as a scene writes them.
    pub fn drives(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.functions
            .iter()
            .filter(|own| own.role == Role::Drive && !self.is_built_in(own.source))
            .map(|function| {
                let settings =
                    function.parameters().skip(1).map(|setting| name_in_code(setting.name()));
                (name_in_code(function.name()), settings.collect())
            })
    }

    /// The functions that have no decorator and that nothing names. Most have lost theirs by mistake.
    pub fn idle(&self) -> impl Iterator<Item = Mistake> {
        let words = self.sources.iter().filter(|source| !source.is_built_in).flat_map(|source| {
            source.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        });
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let named: BTreeSet<_> =
            words.windows(2).filter(|pair| pair[0] != "def").map(|pair| pair[1]).collect();
        let idle = self.functions.iter().filter(move |own| {
            own.role == Role::Helper && !self.is_built_in(own.source) && !named.contains(own.name())
        });
        idle.map(|own| {
            self.mistake(
                own.span(),
                "this function never runs; call it, or put a decorator such as `@step(…)` above it",
            )
        })
    }

    /// How many it has.
    pub fn functions(&self) -> usize {
        self.functions.len()
    }

    pub(crate) fn mistake(&self, span: Span, message: impl Into<String>) -> Mistake {
        Mistake::new(&self.sources, span, message)
    }

    fn add(&mut self, source: usize, stmt: Stmt) -> Result<(), Mistake> {
        let span = Span::new(source, stmt.range());
        let (target, value) = match stmt {
            Stmt::FunctionDef(def) => return self.add_function(source, def),
            Stmt::Expr(text) if text.value.is_string_literal_expr() => return Ok(()),
            Stmt::Pass(_) => return Ok(()),
            Stmt::Assign(mut assign) if assign.targets.len() == 1 => {
                (assign.targets.pop(), Some(assign.value))
            }
            Stmt::AnnAssign(assign) => (Some(*assign.target), assign.value),
            _ => (None, None),
        };
        if let (Some(Expr::Attribute(variable)), Some(value)) = (&target, &value)
            && let Some(grid @ ("plots" | "cells")) =
                variable.value.as_name_expr().map(|name| name.id.as_str())
        {
            return self.declare_of_grid(
                source,
                if grid == "plots" { OF_PLOTS } else { "" },
                &variable.attr,
                value,
            );
        }
        let (Some(Expr::Name(name)), Some(value)) = (target, value) else {
            return Err(self.mistake(span, "only functions and constants stand outside a function; put this in one, under `@step(…)` or `@start(…)`"));
        };
        let constant = Constant { source, name: name.id.to_string(), value: *value };
        match self
            .constants
            .iter()
            .position(|own| own.name == constant.name && self.shares_names(own.source, source))
        {
            Some(same) if !self.may_replace(source, self.constants[same].source) => {
                return Err(self.mistake(
                    span,
                    format!("`{}` already has a value; give this one another name", constant.name),
                ));
            }
            Some(same) => self.constants[same] = constant,
            None => self.constants.push(constant),
        }
        Ok(())
    }

    fn add_function(&mut self, source: usize, def: StmtFunctionDef) -> Result<(), Mistake> {
        let mut function = Function {
            source,
            role: Role::Helper,
            def,
            who: Vec::new(),
            every: None,
            vars: Vec::new(),
        };
        self.read_decorator(&mut function)?;
        self.check_parameters(&function)?;
        match self
            .functions
            .iter()
            .position(|own| own.name() == function.name() && self.shares_names(own.source, source))
        {
            Some(same) if !self.may_replace(source, self.functions[same].source) => {
                let why = format!(
                    "there is already a function `{}`; give this one another name",
                    function.name()
                );
                return Err(self.mistake(function.span(), why));
            }
            Some(same) => self.functions[same] = function,
            None => self.functions.push(function),
        }
        Ok(())
    }

    fn read_decorator(&self, function: &mut Function) -> Result<(), Mistake> {
        let refuse = |at: &dyn Ranged, why: &str| {
            Err(self.mistake(Span::new(function.source, at.range()), why))
        };
        let decorator = match &function.def.decorator_list[..] {
            [] => return Ok(()),
            [decorator] => &decorator.expression,
            [_, second, ..] => {
                return refuse(
                    second,
                    "a function takes one decorator; name several species in it, as in `@step(sheep, wolf)`",
                );
            }
        };
        let (name, who, keywords): (_, &[Expr], &[Keyword]) = match decorator {
            Expr::Call(call) => (&*call.func, &call.arguments.args, &call.arguments.keywords),
            name => (name, &[], &[]),
        };
        let written = name.as_name_expr().map_or("", |name| name.id.as_str());
        let Some(&(name, role)) = DECORATORS.iter().find(|(own, _)| *own == name_in_code(written))
        else {
            return refuse(
                name,
                &format!("unknown decorator; {}", nearest(written, DECORATORS.map(|(own, _)| own))),
            );
        };
        match (matches!(role, Role::Start | Role::Step | Role::Colour), who) {
            (true, []) => {
                return refuse(
                    decorator,
                    &format!(
                        "say whom this is for: write `@{name}(cells)`, or name a species in place of `cells`"
                    ),
                );
            }
            (false, [first, ..]) if role == Role::Drive => {
                return refuse(
                    first,
                    "write `@drive` alone, and list the function in the species' `drives`",
                );
            }
            (false, [first, ..]) => {
                return refuse(
                    first,
                    &format!("this is about the whole world: write `@{name}` alone"),
                );
            }
            _ => {}
        }
        if role == Role::Drive {
            function.vars = keywords
                .iter()
                .map(|keyword| self.var_of_drive(function.source, keyword))
                .collect::<Result<_, _>>()?;
            function.role = role;
            return Ok(());
        }
        if let Some(other) = keywords
            .iter()
            .find(|keyword| role != Role::Step || keyword.arg.as_deref() != Some("every"))
        {
            return refuse(other, "the only keyword is `every`, as in `@step(cells, every=10)`");
        }
        (function.role, function.who, function.every) =
            (role, who.into(), keywords.first().map(|every| every.value.clone()));
        Ok(())
    }

    fn check_parameters(&self, function: &Function) -> Result<(), Mistake> {
        let (name, all) = (function.name(), function.parameters().count());
        let needed = function.parameters().filter(|parameter| parameter.default.is_none()).count();
        let why = match function.role {
            Role::Metric | Role::Stop if needed != 0 => {
                format!(
                    "this is about the whole world, and takes no argument: write `def {name}():`"
                )
            }
            Role::Start | Role::Step | Role::Colour if all == 0 || needed > 1 => {
                format!("this takes its creature or cell alone: write `def {name}(me):`")
            }
            Role::Drive if all == 0 || needed > 1 => {
                format!(
                    "a drive takes its creature, and then settings with defaults: write `def {name}(me, radius=10):`"
                )
            }
            _ => return Ok(()),
        };
        Err(self.mistake(Span::new(function.source, function.def.parameters.range), why))
    }
}

/// The error has a line, counted from 0.
fn check_depth(text: &str) -> Result<(), (usize, &'static str)> {
    let (mut lexer, mut line, mut tokens, mut indents) =
        (lexer::lex(text, Mode::Module), 0, 0, 0_usize);
    loop {
        match lexer.next_token() {
            TokenKind::EndOfFile => return Ok(()),
            TokenKind::Newline => (line, tokens) = (line + 1, 0),
            TokenKind::NonLogicalNewline => line += 1,
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            _ => tokens += 1,
        }
        if tokens > MOST_TOKENS {
            return Err((
                line,
                "this statement is over the limit of 2000 words and signs; split it up",
            ));
        }
        if indents > MOST_INDENTS {
            return Err((
                line,
                "this is indented beyond the limit of 30 levels; move a part into a function",
            ));
        }
    }
}
