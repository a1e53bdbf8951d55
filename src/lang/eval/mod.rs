//! The tree-walking evaluator.

mod access;
mod assign;
mod call;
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
use node::{Child, Lambda, Node, Op};
pub use scope::FileScope;
use smallvec::SmallVec;

use super::{
    Cx, Result, Value,
    syntax::{Source, tree::Expr},
    value::Body,
};

/// Runs one top-level statement.
pub fn statement(cx: &Cx, expr: &Expr, source: &Arc<Source>, scope: &mut FileScope) -> Result<Value> {
    let code = resolve::statement(cx, expr, source, scope)?;
    super::with_stack(|| call::run(cx, &code, &[], SmallVec::new()))
}

impl Frame<'_> {
    /// The commonest operations bypass `run`.
    #[inline(always)]
    fn eval(&mut self, node: &Node) -> Result<Value> {
        match &node.op {
            Op::Constant(value) => return Ok(frame::copy(value)),
            Op::Read(place) => self.read(place),
            Op::Binary(operation, left, right) => self.binary(operation, left, right),
            op => self.run(op),
        }
        .map_err(|error| error.at(node.span, &self.code.source))
    }

    fn run(&mut self, op: &Op) -> Result<Value> {
        let cx = self.cx;
        match op {
            Op::Constant(value) => Ok(value.clone()),
            Op::Read(place) => self.read(place),
            Op::Quote(place, name) => Ok(self.share(place, *name).symbol().into()),
            Op::Collect(class, nodes) => Ok(Value::list_of(class, self.eval_all(nodes)?)),
            Op::Function(code) => Ok(self.close_over(code)),
            Op::Call(function, arguments) => self.call(function, arguments),

            Op::Unary(method, operand) => method.call(cx, &[self.eval(operand)?]),
            Op::Binary(operation, left, right) => self.binary(operation, left, right),
            Op::Chain(first, rest) => self.chain(first, rest),
            Op::Primitive(primitive, left, right) => primitive.apply(cx, self.eval(left)?, self.eval(right)?),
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

            Op::Assign(place, value) => {
                let value = self.eval(value)?;
                self.write(place, frame::copy(&value))?;
                Ok(value)
            }
            Op::AssignEach(places, values) => self.assign_each(places, values),
            Op::AssignByMethod(method, operands) => self.assign_by_method(method, operands),
            Op::Update(place, operation, more) => self.update(place, operation, more),
            Op::UpdateRun(place, run) => self.update_run(place, run),
            Op::Append { place, function, append, item } => self.append(place, function, append, item),
            Op::Store { table, key, operation, value } => self.store(table, key, operation.as_ref(), value),
            Op::Install { function, classes, value } => self.install(function, classes, value),
            Op::New { class, parent, from } => self.construct(class, parent, from),

            Op::Block(steps) => steps.iter().try_fold(Value::Null, |previous, step| {
                drop(previous);
                self.eval(step)
            }),
            Op::If(condition, then, otherwise) => {
                let branch = if self.test(condition)? { then } else { otherwise };
                self.eval(branch)
            }
            Op::Loop(form) => self.repeat(form),
            Op::Jump(jump, operand) => Err(flow::signal(*jump, self.optional(operand)?)),
            Op::Try { body, then, otherwise } => self.try_then_else(body, then.as_deref(), otherwise),
            Op::OrElse(first, second) => self.or_else(first, second),
            Op::Catch(body) => self.eval(body).or_else(flow::caught),
            Op::Timed(keyword, body) => self.timed(*keyword, body),
        }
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
        self.eval(condition)?.to::<bool>().map_err(|error| error.at(condition.span, &self.code.source))
    }

    #[inline(never)]
    fn call(&mut self, function: &Node, arguments: &[Node]) -> Result<Value> {
        let function = self.eval(function)?;
        let cx = self.cx;
        match arguments {
            [a] => cx.apply(&function, &[self.eval(a)?]),
            [a, b] => cx.apply(&function, &[self.eval(a)?, self.eval(b)?]),
            [a, b, c] => cx.apply(&function, &[self.eval(a)?, self.eval(b)?, self.eval(c)?]),
            _ => cx.apply(&function, &self.eval_all(arguments)?),
        }
    }
}
