//! What code declares for itself: the variables of its drives, and those of cells and plots.

use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{self as ast, Expr, Identifier, Keyword, UnaryOp};
use ruff_text_size::Ranged;

use crate::mistake::{Mistake, Span};
use crate::module::{Function, Role};
use crate::reference::is_taken;
use crate::{Author, Drive, Kind, Module, Number, Variable, name_in_code};

const MOST_OF_GRIDS: usize = 64;

/// `sign` is 1, or -1 after a minus.
pub(crate) fn written_number(number: &ast::Number, sign: f64) -> Result<Number, String> {
    match number {
        ast::Number::Int(whole) => Number::written(
            Kind::Int,
            sign * whole.as_u64().map_or(f64::INFINITY, |whole| whole as f64),
        ),
        ast::Number::Float(real) => Number::written(Kind::Float, sign * real),
        ast::Number::Complex { .. } => {
            Err("rules have no complex numbers; write a tuple `(x, y)`".into())
        }
    }
}

/// The number that an expression spells out.
fn literal(expr: &Expr, sign: f64) -> Result<Number, String> {
    match expr {
        Expr::BooleanLiteral(truth) if sign > 0.0 => Number::new(Kind::Bool, truth.value.into()),
        Expr::UnaryOp(negative) if negative.op == UnaryOp::USub => {
            literal(&negative.operand, -sign)
        }
        Expr::NumberLiteral(number) if !number.value.is_complex() => {
            written_number(&number.value, sign)
        }
        _ => {
            Err("this is the value that a variable starts at; write a number, `True` or `False`"
                .into())
        }
    }
}

impl Module {
    fn variable(
        &self,
        source: usize,
        name: &Identifier,
        value: &Expr,
        of_cell: bool,
    ) -> Result<Variable, Mistake> {
        if is_taken(name, of_cell) || name.as_str() == "tick" {
            return Err(self.mistake(
                Span::new(source, name.range),
                "this name is taken; give the variable another",
            ));
        }
        let value = literal(value, 1.0)
            .map_err(|why| self.mistake(Span::new(source, value.range()), why))?;
        Ok(Variable { name: name_in_code(name), value })
    }

    pub(crate) fn var_of_drive(
        &self,
        source: usize,
        keyword: &Keyword,
    ) -> Result<Variable, Mistake> {
        let unnamed = || {
            self.mistake(
                Span::new(source, keyword.range),
                "rules have no `**` arguments; name each one",
            )
        };
        self.variable(source, keyword.arg.as_ref().ok_or_else(unnamed)?, &keyword.value, false)
    }

    /// One that is declared twice starts at its first value, and has the wider kind.
    pub(crate) fn declare_of_grid(
        &mut self,
        source: usize,
        prefix: &str,
        name: &Identifier,
        value: &Expr,
    ) -> Result<(), Mistake> {
        let Variable { name: own, value } = self.variable(source, name, value, true)?;
        let (own, is_full) = (
            format!("{prefix}{own}"),
            self.grid_variables.len() >= MOST_OF_GRIDS && !self.is_built_in(source),
        );
        match self.grid_variables.iter_mut().find(|other| other.name == own) {
            Some(same) => same.value = same.value.to(same.value.kind.max(value.kind)),
            None if is_full => {
                return Err(self.mistake(
                    Span::new(source, name.range),
                    "code declares at most 64 variables of cells and plots",
                ));
            }
            None => self.grid_variables.push(Variable { name: own, value }),
        }
        Ok(())
    }

    pub fn grid_variables(&self) -> &[Variable] {
        &self.grid_variables
    }

    /// The `@drive` that gives a drive's answers.
    pub(crate) fn function_of(&self, drive: &Drive) -> Option<&Function> {
        self.functions.iter().find(|own| {
            let author = if self.is_built_in(own.source) { Author::Teem } else { Author::Scene };
            own.role == Role::Drive
                && author == drive.author
                && name_in_code(own.name()) == drive.kind
        })
    }

    /// What a drive remembers.
    pub fn vars_of(&self, drive: &Drive) -> &[Variable] {
        self.function_of(drive).map_or(&[], |function| &function.vars)
    }

    /// The default of a `@drive`'s setting, if that is a plain number.
    pub fn default_of(&self, drive: &Drive, key: &str) -> Option<Number> {
        let parameter = self
            .function_of(drive)?
            .parameters()
            .skip(1)
            .find(|own| name_in_code(own.name()) == key)?;
        literal(parameter.default.as_deref()?, 1.0).ok()
    }

    /// Whether any function takes or drops matter.
    pub fn handles_matter(&self) -> bool {
        struct Search(bool);
        impl Visitor<'_> for Search {
            fn visit_expr(&mut self, expr: &Expr) {
                self.0 |= expr
                    .as_attribute_expr()
                    .is_some_and(|own| matches!(&*name_in_code(&own.attr), "take" | "drop"));
                walk_expr(self, expr);
            }
        }
        let mut search = Search(false);
        self.functions.iter().for_each(|function| search.visit_body(&function.def.body));
        search.0
    }
}

#[test]
fn matter_is_handled_however_the_act_is_spelled() {
    for (act, handles) in [("take", true), ("Drop", true), ("claim", false)] {
        let text = format!("def act(me):\n    me.{act}(me.cell)");
        let module = Module::parse(vec![crate::Source { text, ..Default::default() }]).unwrap();
        assert_eq!(module.handles_matter(), handles, "{act}");
    }
}
