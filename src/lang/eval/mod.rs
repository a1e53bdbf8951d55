//! The tree-walking evaluator.

mod access;
mod assign;
mod call;
mod chain;
mod flow;
mod frame;
mod node;
mod operators;
mod resolve;
mod scope;
mod targets;

use std::sync::Arc;

pub use call::Closure;
pub use flow::cpu_seconds;
use frame::Frame;
use node::{Callee, Child, Lambda, Node, Op, Place};
pub use scope::FileScope;

use super::{
    Cx, Result, Value,
    syntax::{Source, tree::Expr},
    value::Body,
};

/// Runs one top-level statement.
pub fn statement(cx: &Cx, expr: &Expr, source: &Arc<Source>, scope: &mut FileScope) -> Result<Value> {
    let code = resolve::statement(cx, expr, source, scope)?;
    super::with_stack(|| Frame::new(cx, &code, &[]).start())
}

impl Frame<'_> {
    #[inline(always)]
    fn eval(&mut self, node: &Node) -> Result<Value> {
        match self.peek(node) {
            Some(value) => Ok(frame::copy(value)),
            None => self.step(node),
        }
    }

    /// The commonest operations have small functions of their own, which say where their errors arose.
    #[inline(never)]
    fn step(&mut self, node: &Node) -> Result<Value> {
        match &node.op {
            Op::Binary(operation, left, right) => match self.quick(operation, left, right) {
                Some(value) => Ok(value),
                None => self.binary(node, operation, left, right),
            },
            Op::Primitive(primitive, left, right) => self.primitive(node, *primitive, left, right),
            Op::Call(function, arguments) => self.call(node, function, arguments),
            Op::Assign(place, value) => self.assign(node, place, value),
            Op::Block(steps) => self.block(steps),
            Op::If(condition, then, otherwise) => {
                let branch = if self.test(condition)? { then } else { otherwise };
                self.eval(branch)
            }
            Op::Read(place) => self.read(place).map_err(|error| self.locate(error, node)),
            _ => self.run(node),
        }
    }

    #[inline(never)]
    fn run(&mut self, node: &Node) -> Result<Value> {
        self.perform(node).map_err(|error| self.locate(error, node))
    }

    #[inline(always)]
    fn perform(&mut self, node: &Node) -> Result<Value> {
        let cx = self.cx;
        match &node.op {
            Op::Binary(..)
            | Op::Primitive(..)
            | Op::Call(..)
            | Op::Assign(..)
            | Op::Block(_)
            | Op::If(..)
            | Op::Read(_) => self.step(node),

            Op::Constant(value) => Ok(value.clone()),
            Op::Quote(place, name) => Ok(self.share(place, *name).symbol().into()),
            Op::Collect(class, nodes) => Ok(Value::list_of(class, self.eval_all(nodes)?)),
            Op::Function(code) => Ok(self.close_over(code)),

            Op::Unary(method, operand) => method.call(cx, &[self.eval(operand)?]),
            Op::Chain(first, rest) => self.chain(first, rest),
            Op::Summands(summands) => self.summands(summands),
            Op::Not(method, operand) => match self.eval(operand)? {
                Value::Bool(truth) => Ok((!truth).into()),
                other => method.call(cx, &[other]),
            },
            Op::Logic { stop_at, method, left, right } => match self.eval(left)? {
                Value::Bool(first) if first == *stop_at => Ok(first.into()),
                first => match (first, self.eval(right)?) {
                    (Value::Bool(_), second @ Value::Bool(_)) => Ok(second),
                    (first, second) => method.call(cx, &[first, second]),
                },
            },

            Op::AssignEach(places, values) => self.assign_each(places, values),
            Op::AssignByMethod(method, operands) => self.assign_by_method(method, operands),
            Op::Update(place, operation, more) => self.update(place, operation, more),
            Op::UpdateRun(place, run) => self.update_run(place, run),
            Op::Append { place, function, append, item } => self.append(place, function, append, item),
            Op::Store { table, key, operation, value } => self.store(table, key, operation.as_ref(), value),
            Op::Install { function, classes, value } => self.install(function, classes, value),
            Op::New { class, parent, from } => self.construct(class, parent, from),

            Op::Loop(form) => self.repeat(form),
            Op::Jump(jump, operand) => Err(flow::signal(*jump, self.optional(operand)?)),
            Op::Try { body, then, otherwise } => self.try_then_else(body, then.as_deref(), otherwise),
            Op::OrElse(first, second) => self.or_else(first, second),
            Op::Catch(body) => self.eval(body).or_else(flow::caught),
            Op::Timed(keyword, body) => self.timed(*keyword, body),
        }
    }

    #[inline(never)]
    fn block(&mut self, steps: &[Node]) -> Result<Value> {
        let Some((last, first)) = steps.split_last() else { return Ok(Value::Null) };
        for step in first {
            self.eval(step)?;
        }
        self.eval(last)
    }

    fn close_over(&mut self, code: &Arc<Lambda>) -> Value {
        let captured = code.captures.iter().map(|(place, name)| self.share(place, *name)).collect();
        Body::Closure(Closure { code: code.clone(), captured }).into()
    }

    fn construct(&mut self, class: &Node, parent: &Option<Child>, from: &Option<Child>) -> Result<Value> {
        let class = self.eval(class)?;
        let (parent, from) = (self.optional(parent)?, self.optional(from)?);
        self.cx.construct(class.to()?, parent.as_ref(), from.as_ref())
    }

    fn eval_all(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            values.push(self.eval(node)?);
        }
        Ok(values)
    }

    fn optional(&mut self, node: &Option<Child>) -> Result<Option<Value>> {
        node.as_deref().map(|node| self.eval(node)).transpose()
    }

    #[inline]
    fn test(&mut self, condition: &Node) -> Result<bool> {
        match self.eval(condition)? {
            Value::Bool(truth) => Ok(truth),
            other => other.to().map_err(|error| self.locate(error, condition)),
        }
    }

    /// A global function that has not changed is called without touching its variable's lock or its count.
    #[inline(never)]
    fn call(&mut self, node: &Node, callee: &Callee, arguments: &[Node]) -> Result<Value> {
        let fresh;
        let function = match (&callee.node.op, callee.first.get()) {
            (Op::Read(Place::Fixed(variable)), Some((version, kept)))
                if variable.value.version() == *version =>
            {
                kept
            }
            _ => {
                fresh = self.function(callee)?;
                &fresh
            }
        };
        let cx = self.cx;
        match arguments {
            [a] => cx.apply(function, &[self.eval(a)?]),
            [a, b] => cx.apply(function, &[self.eval(a)?, self.eval(b)?]),
            [a, b, c] => cx.apply(function, &[self.eval(a)?, self.eval(b)?, self.eval(c)?]),
            _ => cx.apply(function, &self.eval_all(arguments)?),
        }
        .map_err(|error| self.locate(error, node))
    }

    fn function(&mut self, callee: &Callee) -> Result<Value> {
        let Op::Read(Place::Fixed(variable)) = &callee.node.op else { return self.eval(&callee.node) };
        let version = variable.value.version();
        let function = self.eval(&callee.node)?;
        if matches!(function, Value::Function(_)) && variable.value.version() == version {
            callee.first.get_or_init(|| (version, function.clone()));
        }
        Ok(function)
    }
}
