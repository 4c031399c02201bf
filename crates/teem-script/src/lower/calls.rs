//! Calls: matching arguments to parameters, and inlining the code's own functions.

use std::rc::Rc;

use ruff_python_ast::{Expr, ExprCall, ExprLambda, Parameters, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::flow::{Jump, Key};
use super::{Lower, Result, Scope, Value};
use crate::mistake::{Span, nearest};
use crate::module::{Function, Role};
use crate::subset::Survey;
use crate::vocabulary::{self, Entry};

#[derive(Clone, Copy)]
enum Body<'a> {
    Statements(&'a [Stmt]),
    Expression(&'a Expr),
}

/// A function of the code's own.
pub struct Closure<'a> {
    name: &'a str,
    span: Span,
    parameters: Option<&'a Parameters>,
    /// Those of an inner function, which are worked out where it is defined.
    defaults: Vec<Option<Value<'a>>>,
    body: Body<'a>,
    scope: Option<Rc<Scope<'a>>>,
}

impl<'a> Closure<'a> {
    pub fn of_def(def: &'a StmtFunctionDef, source: usize, scope: Option<Rc<Scope<'a>>>) -> Self {
        let (span, body) = (Span::new(source, def.name.range), Body::Statements(&def.body));
        Self {
            name: def.name.as_str(),
            span,
            parameters: Some(&def.parameters),
            defaults: Vec::new(),
            body,
            scope,
        }
    }

    pub fn of_lambda(lambda: &'a ExprLambda, scope: Rc<Scope<'a>>) -> Self {
        let (span, body) =
            (Span::new(scope.source, lambda.range()), Body::Expression(&lambda.body));
        Self {
            name: "lambda",
            span,
            parameters: lambda.parameters.as_deref(),
            defaults: Vec::new(),
            body,
            scope: Some(scope),
        }
    }

    /// Each name, with its default.
    fn parameters(&self) -> impl Iterator<Item = (&'a str, Option<&'a Expr>)> + use<'a> {
        let all = self.parameters.into_iter().flat_map(Parameters::iter_non_variadic_params);
        all.map(|own| (own.name().as_str(), own.default.as_deref()))
    }
}

/// A value that is passed, and where it was written.
pub type Argument<'a> = (Value<'a>, Span);

/// What a call passes.
#[derive(Default)]
pub struct Arguments<'a> {
    pub listed: Vec<Argument<'a>>,
    pub named: Vec<(&'a str, Argument<'a>)>,
}

/// The arguments of a built-in, by its parameters.
pub struct Bound<'a> {
    pub span: Span,
    /// What its `*values` has taken.
    pub values: Vec<Argument<'a>>,
    given: Vec<Option<Argument<'a>>>,
}

impl<'a> Bound<'a> {
    pub fn optional(&self, nth: usize) -> Option<Argument<'a>> {
        self.given.get(nth).cloned().flatten()
    }

    /// One that has no default.
    pub fn get(&self, nth: usize) -> Argument<'a> {
        self.optional(nth).unwrap_or((Value::None, self.span))
    }
}

impl<'a> Lower<'a> {
    pub fn call(&mut self, call: &'a ExprCall) -> Result<Value<'a>> {
        let (span, func_span) = (self.span(call), self.span(&*call.func));
        if let Expr::Attribute(method) = &*call.func {
            let (thing, name) = self.holder(method)?;
            let Some(entry) = vocabulary::find(Self::owners(&thing), &name)
                .filter(|entry| entry.parameters().is_some())
            else {
                self.attribute(&thing, &name, self.span(&method.attr))?;
                return self.refuse(
                    span,
                    format!("`{name}` is a value, and no function; write it without `()`"),
                );
            };
            let bound =
                self.arguments(call).and_then(|arguments| self.bound(entry, arguments, span))?;
            return self.method(thing, entry.name(), &bound);
        }
        match self.expression(&call.func)? {
            function @ (Value::Function(_) | Value::Builtin(_)) => {
                let arguments = self.arguments(call)?;
                self.apply(function, arguments, span)
            }
            // A metric is a function in the code, and may be read as one.
            number @ Value::Number(..)
                if call.arguments.is_empty() && self.names_a_metric(&call.func) =>
            {
                Ok(number)
            }
            other => self.refuse(
                func_span,
                format!("this is {}, and no function; write it without `()`", other.in_words()),
            ),
        }
    }

    fn names_a_metric(&self, expr: &Expr) -> bool {
        expr.as_name_expr().is_some_and(|name| {
            self.module.functions.iter().any(|own| {
                (own.role, own.name()) == (Role::Metric, name.id.as_str())
                    && self.module.shares_names(own.source, self.cx.scope.source)
            })
        })
    }

    fn arguments(&mut self, call: &'a ExprCall) -> Result<Arguments<'a>> {
        let mut arguments =
            Arguments { listed: self.listed(&call.arguments.args)?, named: Vec::new() };
        for keyword in &call.arguments.keywords {
            let span = self.span(keyword);
            let Some(name) = &keyword.arg else {
                return self.refuse(span, "rules have no `**` arguments; name each one");
            };
            arguments.named.push((name.as_str(), (self.expression(&keyword.value)?, span)));
        }
        Ok(arguments)
    }

    pub fn apply(
        &mut self,
        function: Value<'a>,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Result<Value<'a>> {
        match function {
            Value::Function(closure) => self.inline(&closure.0, arguments, span),
            Value::Builtin(entry) => self
                .bound(*entry.0, arguments, span)
                .and_then(|bound| self.builtin(entry.0.name(), &bound)),
            other => self.refuse(
                span,
                format!(
                    "this needs a function, and not {}; write one as `lambda o: o.x`",
                    other.in_words()
                ),
            ),
        }
    }

    /// Puts each argument in the place of its parameter. `usage` shows how to call it.
    fn matched(
        &self,
        names: &[&str],
        arguments: Arguments<'a>,
        usage: &str,
    ) -> Result<Vec<Option<Argument<'a>>>> {
        if let Some(&(_, extra)) = arguments.listed.get(names.len()) {
            return self.refuse(extra, format!("this is one argument too many; write `{usage}`"));
        }
        let mut given: Vec<_> = arguments.listed.into_iter().map(Some).collect();
        given.resize(names.len(), None);
        for (name, (value, span)) in arguments.named {
            match names.iter().position(|own| *own == name) {
                None if names.is_empty() => {
                    return self.refuse(span, format!("this takes no argument; write `{usage}`"));
                }
                None => {
                    return self.refuse(
                        span,
                        format!(
                            "`{usage}` has no `{name}`; {}",
                            nearest(name, names.iter().copied())
                        ),
                    );
                }
                Some(nth) if given[nth].is_some() => {
                    return self.refuse(span, format!("`{name}` is given twice; write `{usage}`"));
                }
                Some(nth) => given[nth] = Some((value, span)),
            }
        }
        Ok(given)
    }

    fn bound(&self, entry: &Entry, mut arguments: Arguments<'a>, span: Span) -> Result<Bound<'a>> {
        let (mut parameters, usage): (Vec<_>, _) =
            (entry.parameters().into_iter().flatten().collect(), entry.usage());
        let is_variadic = parameters.first().is_some_and(|first| first.starts_with('*'));
        let values = if is_variadic { std::mem::take(&mut arguments.listed) } else { Vec::new() };
        parameters.retain(|parameter| !parameter.starts_with('*'));
        let names: Vec<_> =
            parameters.iter().filter_map(|parameter| parameter.split(':').next()).collect();
        let given = self.matched(&names, arguments, &usage)?;
        match (0..names.len()).find(|&nth| given[nth].is_none() && !parameters[nth].contains('=')) {
            Some(nth) => self.refuse(span, format!("`{}` is missing; write `{usage}`", names[nth])),
            None if is_variadic && values.is_empty() => {
                self.refuse(span, format!("there is nothing to compare; write `{usage}`"))
            }
            None => Ok(Bound { span, values, given }),
        }
    }

    pub fn with_defaults(&mut self, mut closure: Closure<'a>) -> Result<Closure<'a>> {
        for (_, default) in closure.parameters() {
            closure.defaults.push(default.map(|default| self.expression(default)).transpose()?);
        }
        Ok(closure)
    }

    pub fn inline(
        &mut self,
        closure: &Closure<'a>,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Result<Value<'a>> {
        if self.run.calls.contains(&closure.span) {
            return self.refuse(
                span,
                format!(
                    "`{}` calls itself, which rules cannot; write a loop over a `range`",
                    closure.name
                ),
            );
        }
        let names: Vec<_> = closure.parameters().map(|(name, _)| name).collect();
        let usage = format!("{}({})", closure.name, names.join(", "));
        let (given, id, source) =
            (self.matched(&names, arguments, &usage)?, self.spot(span), closure.span.source);
        for (nth, ((name, default), given)) in closure.parameters().zip(given).enumerate() {
            let value = match (
                given.map(|(value, _)| value).or(closure.defaults.get(nth).cloned().flatten()),
                default,
            ) {
                (Some(value), _) => value,
                (None, Some(default)) => self.constant(source, default, span)?,
                (None, None) => {
                    return self.refuse(span, format!("`{name}` is missing; write `{usage}`"));
                }
            };
            self.bind(Key::Local(id, name), value);
        }
        let locals = if let Body::Statements(body) = closure.body {
            Survey::of(body).assigned
        } else {
            Default::default()
        };
        let scope = Rc::new(Scope { id, source, locals, parent: closure.scope.clone() });
        let outer = (
            std::mem::replace(&mut self.cx.scope, scope),
            std::mem::replace(&mut self.cx.call, id),
        );
        self.run.calls.push(closure.span);
        let value = match closure.body {
            Body::Expression(body) => self.expression(body)?,
            Body::Statements(body) => {
                self.labelled(Jump::Return, false, |lower| lower.statements(body))?;
                self.current(&Key::Result(id))
            }
        };
        self.run.calls.pop();
        (self.cx.scope, self.cx.call) = outer;
        self.cx
            .env
            .bindings
            .retain(|key, _| !matches!(key, Key::Local(own, _) | Key::Result(own) if *own == id));
        Ok(value)
    }

    /// Runs a function that has a decorator, with its subject and any settings.
    pub fn run_function(
        &mut self,
        function: &'a Function,
        named: Vec<(&'a str, Argument<'a>)>,
    ) -> Result<Value<'a>> {
        let subject = Some((self.run.subject.clone(), function.span()))
            .filter(|(subject, _)| *subject != Value::None);
        let arguments = Arguments { listed: subject.into_iter().collect(), named };
        self.inline(
            &Closure::of_def(&function.def, function.source, None),
            arguments,
            function.span(),
        )
    }
}
