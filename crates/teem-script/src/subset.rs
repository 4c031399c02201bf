//! The part of Python that rules leave out, with what to write instead.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Comprehension, Expr, ExprContext, Operator, Parameters, Stmt};
use ruff_text_size::{Ranged, TextRange};

use crate::mistake::Span;

/// Of statements and expressions within one another.
const DEEPEST: usize = 60;

/// The first thing in a statement that rules do not have.
pub fn check(stmt: &Stmt) -> Result<(), (TextRange, &'static str)> {
    let mut check = Check { depth: 0, found: None };
    check.visit_stmt(stmt);
    check.found.map_or(Ok(()), Err)
}

struct Check {
    depth: usize,
    found: Option<(TextRange, &'static str)>,
}

impl Check {
    fn enter(
        &mut self,
        range: TextRange,
        refusal: Option<&'static str>,
        walk: impl FnOnce(&mut Self),
    ) {
        let too_deep =
            "this is nested beyond the limit of 60 levels; give a part of it a name first";
        self.found = self
            .found
            .or(refusal.or((self.depth >= DEEPEST).then_some(too_deep)).map(|why| (range, why)));
        if self.found.is_none() {
            self.depth += 1;
            walk(self);
            self.depth -= 1;
        }
    }
}

impl Visitor<'_> for Check {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        let refusal = match stmt {
            Stmt::Import(_) | Stmt::ImportFrom(_) => Some(
                "rules import nothing; delete this line, and write `sqrt(x)`, `random()` and the like directly",
            ),
            Stmt::ClassDef(_) => Some(
                "rules have no classes; declare a `[species.NAME]` with `vars`, and write a function under `@step(NAME)`",
            ),
            Stmt::While(_) => Some(
                "rules have no `while`, which might never end; write `for _ in range(100):`, and `break` when done",
            ),
            Stmt::Try(_) => Some("rules have no `try`; test with `if` beforehand"),
            Stmt::Raise(_) => {
                Some("rules have no `raise`; use `assert`, or end the run with `@stop`")
            }
            Stmt::With(_) => {
                Some("rules have no `with`, and reach no file; record a number with `@metric`")
            }
            Stmt::Global(_) | Stmt::Nonlocal(_) => Some(
                "rules share no names that change; keep the value in `vars` or `[cells]`, and add it up in a `@metric`",
            ),
            Stmt::Match(_) => Some("rules have no `match`; write `if` and `elif`"),
            Stmt::Delete(_) => Some("rules have no `del`; to remove a creature, write `me.die()`"),
            Stmt::TypeAlias(_) | Stmt::IpyEscapeCommand(_) => {
                Some("rules have no such statement; delete it")
            }
            Stmt::FunctionDef(def) if def.is_async => {
                Some("rules have no `async`; delete that word")
            }
            Stmt::FunctionDef(def) if self.depth > 0 && !def.decorator_list.is_empty() => {
                Some("a decorated function stands at the top level; take its indent away")
            }
            Stmt::For(each) if each.is_async => Some("rules have no `async`; delete that word"),
            Stmt::For(each) if !each.orelse.is_empty() => {
                Some("a loop has no `else` here; set a flag before `break`, and test it afterwards")
            }
            _ => None,
        };
        self.enter(stmt.range(), refusal, |check| walk_stmt(check, stmt));
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let refusal = match expr {
            Expr::List(list) if list.elts.is_empty() => Some(
                "rules have no lists that grow; write a generator, as in `sum(o.size for o in me.near(sheep, 3))`",
            ),
            Expr::Dict(_) | Expr::DictComp(_) => {
                Some("rules have no dicts; index a tuple, or write `if` and `elif`")
            }
            Expr::SetComp(_) | Expr::Set(_) => {
                Some("rules have no sets; write a tuple or a generator, in round brackets")
            }
            Expr::FString(_) | Expr::TString(_) | Expr::BytesLiteral(_) => Some(
                "rules build no text; write plain text in quotes, and show a number with `@metric`",
            ),
            Expr::Yield(_) | Expr::YieldFrom(_) | Expr::Await(_) => Some(
                "a function runs to its end in each step; write `return`, and keep what must last in `vars`",
            ),
            Expr::Slice(_) => {
                Some("rules have no slices; pick members with a generator that has an `if`")
            }
            Expr::BinOp(product) if product.op == Operator::MatMult => {
                Some("rules have no `@` between values; write `*`")
            }
            Expr::IpyEscapeCommand(_) => Some("rules have no such expression; delete it"),
            _ => None,
        };
        self.enter(expr.range(), refusal, |check| walk_expr(check, expr));
    }

    fn visit_annotation(&mut self, annotation: &Expr) {
        self.enter(annotation.range(), None, |check| walk_expr(check, annotation));
    }

    fn visit_parameters(&mut self, parameters: &Parameters) {
        let is_variadic = parameters.vararg.is_some() || parameters.kwarg.is_some();
        let refusal = is_variadic.then_some("rules have no `*` arguments; name each one");
        self.enter(parameters.range, refusal, |check| {
            ruff_python_ast::visitor::walk_parameters(check, parameters)
        });
    }
}

/// The parser's message, with the likely cure.
pub fn syntax_error(message: &str, text: &str, span: Span) -> String {
    let (before, after) = text.split_at(text.floor_char_boundary(span.start as usize));
    let line = before.rsplit('\n').next().unwrap_or_default().to_owned()
        + after.lines().next().unwrap_or_default();
    let (line, lower) = (line.trim(), message.to_lowercase());
    let opens_block =
        ["if ", "elif ", "else", "for ", "def "].iter().any(|word| line.starts_with(word));
    let cure = match () {
        () if line.contains(['“', '”', '‘', '’', '\u{a0}']) => {
            "the line has curly quotes or a no-break space, so retype them"
        }
        () if line.starts_with("else if") => "write `elif`",
        () if line.contains("&&") || line.contains("||") => "write `and` and `or`",
        () if line.ends_with("++") || line.ends_with("--") => "write `+= 1` or `-= 1`",
        () if after.starts_with('!') => "write `not`",
        () if line.starts_with("//") => "a comment starts with `#`",
        () if after.starts_with('=') && opens_block => "to compare, write `==`",
        () if lower.contains("indent") => {
            "indent the lines of a block alike, by four spaces more than the line with the `:`"
        }
        () if lower.contains("unparenthesized generator") => {
            "give it brackets of its own, as in `mean((o.age for o in group), default=0)`"
        }
        () if opens_block && !line.contains(':') => "end the line with `:`",
        () if before.matches(['(', '[']).count() > before.matches([')', ']']).count() => {
            "close each bracket, and put commas between arguments"
        }
        () if lower.contains("quote") => "close the text with a quote",
        () => "write it as in Python",
    };
    format!("this is not Python ({lower}); {cure}")
}

/// What a block's own statements hold.
#[derive(Default)]
pub struct Survey<'a> {
    /// The names that it assigns to, which in a function are therefore local.
    pub assigned: BTreeSet<&'a str>,
    /// Whether it has a `break` or a `return`.
    pub leaves: bool,
}

impl<'a> Survey<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut survey = Self::default();
        survey.visit_body(body);
        survey
    }
}

impl<'a> Visitor<'a> for Survey<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.leaves |= matches!(stmt, Stmt::Break(_) | Stmt::Return(_));
        match stmt {
            Stmt::FunctionDef(def) => _ = self.assigned.insert(def.name.as_str()),
            _ => walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx == ExprContext::Store => {
                _ = self.assigned.insert(name.id.as_str())
            }
            _ => walk_expr(self, expr),
        }
    }

    fn visit_comprehension(&mut self, _: &'a Comprehension) {}
}

/// Whether a loop's body has a `break` that is not an inner loop's.
pub fn breaks(body: &[Stmt]) -> bool {
    body.iter().any(|stmt| match stmt {
        Stmt::If(choice) => {
            breaks(&choice.body) || choice.elif_else_clauses.iter().any(|other| breaks(&other.body))
        }
        other => other.is_break_stmt(),
    })
}
