//! From a syntax tree to the resolved tree. Names are looked up in the order of the text.

use std::sync::{Arc, OnceLock};

use super::{
    node::{Callee, Child, Lambda, Loop, Node, Op, Operation, Place, Primitive, Summands},
    scope::{FileScope, Scopes},
};
use crate::lang::{
    Cx, Error, Name, Result, Value,
    syntax::{
        Source, Span,
        operator::Operator,
        summands::Link,
        tree::{self, Bracket, Clause, Expr, Kind, Quote},
    },
    value::{Symbol, class::*, number::Arithmetic},
    with_stack,
};

pub fn statement(cx: &Cx, expr: &Expr, source: &Arc<Source>, file: &mut FileScope) -> Result<Lambda> {
    let mut resolver = Resolver { cx, source, scopes: Scopes::new(cx, file) };
    let body = resolver.node(expr)?;
    let slots = resolver.scopes.slots();
    Ok(Lambda { arity: Some(0), slots, captures: Vec::new(), body, source: source.clone(), span: expr.span })
}

pub(super) struct Resolver<'a> {
    pub cx: &'a Cx,
    source: &'a Arc<Source>,
    pub scopes: Scopes<'a>,
}

impl Resolver<'_> {
    pub fn error(&self, message: &str, span: Span) -> Error {
        Error::new(message).at(span, self.source)
    }

    pub fn node(&mut self, expr: &Expr) -> Result<Node> {
        Ok(Node { op: with_stack(|| self.op(expr))?, span: expr.span })
    }

    pub fn child(&mut self, expr: &Expr) -> Result<Child> {
        self.node(expr).map(Box::new)
    }

    pub fn nodes<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Node>> {
        exprs.into_iter().map(|expr| self.node(expr)).collect()
    }

    fn clause(&mut self, clause: &Clause) -> Result<Option<Child>> {
        clause.as_deref().map(|expr| self.child(expr)).transpose()
    }

    fn clause_or_null(&mut self, clause: &Clause, span: Span) -> Result<Child> {
        Ok(self.clause(clause)?.unwrap_or_else(|| constant(Value::Null, span)))
    }

    pub fn operation(&self, op: &Operator) -> Result<Operation> {
        Ok(Operation { arithmetic: Arithmetic::named(op.text), method: self.cx.method(op.text)? })
    }

    pub fn run(&mut self, steps: &[(&Operator, Expr)]) -> Result<Vec<(Operation, Node)>> {
        steps.iter().map(|(op, operand)| Ok((self.operation(op)?, self.node(operand)?))).collect()
    }

    fn op(&mut self, expr: &Expr) -> Result<Op> {
        Ok(match &expr.kind {
            Kind::Empty => Op::Constant(Value::Null),
            Kind::Integer(n) => Op::Constant(n.clone().into()),
            Kind::Real(x) => Op::Constant(Value::Real(*x)),
            Kind::String(text) => Op::Constant(text.as_str().into()),
            Kind::Name(name) => {
                literal(*name).map_or_else(|| Op::Read(self.scopes.find(*name)), Op::Constant)
            }
            Kind::Quote(Quote::Global, name) => Op::Constant(Symbol::global(*name).into()),
            Kind::Quote(Quote::Symbol, name) => Op::Quote(self.scopes.find(*name), *name),
            Kind::Quote(Quote::Local, name) => Op::Quote(self.scopes.local(*name), *name),
            Kind::Bracket(Bracket::Round, inside) if !matches!(inside.kind, Kind::Empty) => {
                self.node(inside)?.op
            }
            Kind::Bracket(Bracket::Round, _) => Op::Collect(&SEQUENCE, Vec::new()),
            Kind::Bracket(Bracket::Curly, inside) => Op::Collect(&LIST, self.nodes(slots(inside))?),
            Kind::Bracket(Bracket::Square, inside) => Op::Collect(&ARRAY, self.nodes(slots(inside))?),
            Kind::Commas(items) => Op::Collect(&SEQUENCE, self.nodes(items)?),
            Kind::Block(steps) => Op::Block(self.nodes(steps)?),
            Kind::Adjacent(function, argument) => {
                let callee = Callee { node: self.node(function)?, first: OnceLock::new() };
                Op::Call(Box::new(callee), self.nodes(arguments(argument))?)
            }
            Kind::Unary(op, operand) if op.text == "not" => {
                Op::Not(self.cx.method("not")?, self.child(operand)?)
            }
            Kind::Unary(op, operand) => match &operand.kind {
                Kind::Name(name) if op.text == "?" => {
                    let topic = constant(name.as_str().into(), expr.span);
                    Op::Unary(self.cx.method("help")?, topic)
                }
                _ => Op::Unary(self.cx.method(op.text)?, self.child(operand)?),
            },
            Kind::Binary(op, left, right) => self.binary(op, left, right)?,
            Kind::Chain(first, rest) => Op::Chain(self.child(first)?, self.run(rest)?),
            Kind::Summands(summands) => {
                let operators = Link::OPERATORS.into_iter().filter_map(Operator::named);
                let operations = operators.map(|op| self.operation(op)).collect::<Result<_>>()?;
                let (factors, steps) = (self.nodes(&summands.factors)?, summands.steps.clone());
                Op::Summands(Summands { factors, steps, operations }.into())
            }
            Kind::If { condition, then, otherwise } => Op::If(
                self.child(condition)?,
                self.clause_or_null(then, expr.span)?,
                self.clause_or_null(otherwise, expr.span)?,
            ),
            Kind::Try { body, then, otherwise } => Op::Try {
                body: self.child(body)?,
                then: self.clause(then)?,
                otherwise: self.clause_or_null(otherwise, expr.span)?,
            },
            Kind::Loop(form) => Op::Loop(self.loop_form(form)?.into()),
            Kind::New { class, parent, from } => {
                Op::New { class: self.child(class)?, parent: self.clause(parent)?, from: self.clause(from)? }
            }
            Kind::Jump(jump, operand) => Op::Jump(*jump, self.clause(operand)?),
            Kind::Catch(body) => Op::Catch(self.child(body)?),
            Kind::Timed(keyword, body) => Op::Timed(*keyword, self.child(body)?),
        })
    }

    fn binary(&mut self, op: &Operator, left: &Expr, right: &Expr) -> Result<Op> {
        if let Some(base) = op.augments() {
            return self.augmented(base, left, right);
        }
        match op.text {
            "->" => return self.function(left, right),
            "=" => return self.assignment(left, right),
            ":=" => return self.declaration(left, right),
            _ => {}
        }
        let (left, right) = (self.child(left)?, self.key(op, right)?);
        Ok(match op.text {
            "===" => Op::Primitive(Primitive::Same, left, right),
            "=!=" => Op::Primitive(Primitive::NotSame, left, right),
            "=>" => Op::Primitive(Primitive::Option, left, right),
            "<-" => Op::Primitive(Primitive::AssignSymbol, left, right),
            "#" | "." => Op::Primitive(Primitive::Get, left, right),
            "#?" | ".?" => Op::Primitive(Primitive::Has, left, right),
            "and" | "or" => {
                Op::Logic { stop_at: op.text == "or", method: self.cx.method(op.text)?, left, right }
            }
            "??" => Op::OrElse(left, right),
            _ => Op::Binary(self.operation(op)?, left, right),
        })
    }

    /// The right operand of `op`; after a dot, a name is its global symbol.
    pub fn key(&mut self, op: &Operator, key: &Expr) -> Result<Child> {
        match (op.text, &key.kind) {
            ("." | ".?", Kind::Name(name)) => Ok(constant(Symbol::global(*name).into(), key.span)),
            ("." | ".?", _) => Err(self.error("expected a name after the dot", key.span)),
            _ => self.child(key),
        }
    }

    fn function(&mut self, parameters: &Expr, body: &Expr) -> Result<Op> {
        let (names, arity) = match &parameters.kind {
            Kind::Name(name) => (vec![*name], None),
            Kind::Bracket(_, inside) => {
                let names = self.names(slots(inside))?;
                let arity = names.len();
                (names, Some(arity))
            }
            _ => {
                return Err(
                    self.error("expected a name, or names in parentheses, before `->`", parameters.span)
                );
            }
        };
        self.scopes.open_function();
        for name in names {
            self.scopes.declare(name);
        }
        let span = parameters.span.to(body.span);
        let body = self.node(body)?;
        let scope = self.scopes.close_function();
        let source = self.source.clone();
        Ok(Op::Function(Arc::new(Lambda {
            arity,
            slots: scope.slots,
            captures: scope.captures,
            body,
            source,
            span,
        })))
    }

    /// The names that are to receive values.
    pub fn names(&self, exprs: &[Expr]) -> Result<Vec<Name>> {
        let name = |expr: &Expr| match expr.kind {
            Kind::Name(name) if literal(name).is_none() => Ok(name),
            Kind::Name(name) => Err(self.error(&format!("cannot assign to {name}"), expr.span)),
            _ => Err(self.error("expected a name", expr.span)),
        };
        exprs.iter().map(name).collect()
    }

    fn loop_form(&mut self, form: &tree::Loop) -> Result<Loop> {
        let (items, from, to) = (self.clause(&form.items)?, self.clause(&form.from)?, self.clause(&form.to)?);
        let first = self.scopes.slots();
        if let Some(variable) = form.variable {
            self.scopes.open_loop();
            self.scopes.declare(variable);
        }
        let condition = self.clause(&form.condition)?;
        let (list, body) = (self.clause(&form.list)?, self.clause(&form.body)?);
        let mut slots = first..first;
        if form.variable.is_some() {
            self.scopes.close_loop();
            slots.end = self.scopes.slots();
        }
        Ok(Loop { slots, items, from, to, condition, list, body })
    }

    pub fn read(place: &Place, span: Span) -> Child {
        Box::new(Node { op: Op::Read(place.clone()), span })
    }
}

pub(super) fn constant(value: Value, span: Span) -> Child {
    Box::new(Node { op: Op::Constant(value), span })
}

fn literal(name: Name) -> Option<Value> {
    match name.as_str() {
        "true" => Some(true.into()),
        "false" => Some(false.into()),
        "null" => Some(Value::Null),
        _ => None,
    }
}

/// What stands between the commas inside a bracket.
pub(super) fn slots(inside: &Expr) -> &[Expr] {
    match &inside.kind {
        Kind::Empty => &[],
        Kind::Commas(items) => items,
        _ => std::slice::from_ref(inside),
    }
}

/// The arguments in `f argument`.
pub(super) fn arguments(argument: &Expr) -> &[Expr] {
    match &argument.kind {
        Kind::Bracket(Bracket::Round, inside) => slots(inside),
        _ => std::slice::from_ref(argument),
    }
}
