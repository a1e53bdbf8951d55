//! The tree-walking evaluator.

mod access;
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
use node::{Node, Op, Primitive};
pub use scope::FileScope;
use smallvec::SmallVec;

use super::{
    Cx, Result, Value,
    error::bail,
    syntax::{Source, tree::Expr},
    value::{
        Body,
        class::{FUNCTION, THING, TYPE},
    },
};

/// Runs one top-level statement.
pub fn statement(cx: &Cx, expr: &Expr, source: &Arc<Source>, scope: &mut FileScope) -> Result<Value> {
    let code = resolve::statement(cx, expr, source, scope)?;
    super::with_stack(|| call::run(cx, &code, &[], SmallVec::new()))
}

impl Frame<'_> {
    /// The leaves of the tree are evaluated without a call.
    #[inline(always)]
    fn eval(&mut self, node: &Node) -> Result<Value> {
        match &node.op {
            Op::Constant(value) => Ok(value.clone()),
            Op::Read(place) => self.read(place),
            op => self.run(op),
        }
        .map_err(|error| error.at(node.span, &self.code.source))
    }

    /// The common operations. The others are apart, to keep this function's stack frame small.
    fn run(&mut self, op: &Op) -> Result<Value> {
        match op {
            Op::Binary(operation, left, right) => {
                let operands = [self.eval(left)?, self.eval(right)?];
                operation.apply(self.cx, &operands)
            }
            Op::If(condition, then, otherwise) => {
                let branch = if self.test(condition)? { then } else { otherwise };
                self.eval(branch)
            }
            Op::Block(steps) => steps.iter().try_fold(Value::Null, |previous, step| {
                drop(previous);
                self.eval(step)
            }),
            Op::Assign(place, value) => {
                let value = self.eval(value)?;
                self.write(place, value.clone())?;
                Ok(value)
            }
            Op::Primitive(primitive, left, right) => {
                let (left, right) = (self.eval(left)?, self.eval(right)?);
                match primitive {
                    Primitive::Get => self.cx.get(&left, &right),
                    Primitive::Has => Ok(self.cx.find(&left, &right)?.is_some().into()),
                    Primitive::Same => Ok((left == right).into()),
                    Primitive::NotSame => Ok((left != right).into()),
                    Primitive::Option => Ok(Value::option(left, right)),
                    Primitive::AssignSymbol => self.cx.assign(&left, right.clone()).map(|()| right),
                }
            }
            Op::Call(function, arguments) => self.call(function, arguments),
            Op::Update(place, operation, more) => self.update(place, operation, more),
            Op::Logic { stop_at, method, left, right } => match self.eval(left)? {
                Value::Bool(first) if first == *stop_at => Ok(first.into()),
                first => match (first, self.eval(right)?) {
                    (Value::Bool(_), second @ Value::Bool(_)) => Ok(second),
                    (first, second) => method.call(self.cx, &[first, second]),
                },
            },
            _ => self.run_rare(op),
        }
    }

    #[inline(never)]
    fn run_rare(&mut self, op: &Op) -> Result<Value> {
        match op {
            Op::Quote(place, name) => Ok(self.share(place, *name).symbol().into()),
            Op::Collect(class, nodes) => Ok(Value::list_of(class, self.eval_all(nodes)?)),
            Op::Function(code) => {
                let captured = code.captures.iter().map(|(place, name)| self.share(place, *name)).collect();
                Ok(Body::Closure(Closure { code: code.clone(), captured }).into())
            }
            Op::Unary(method, operand) => method.call(self.cx, &[self.eval(operand)?]),
            Op::Not(method, operand) => match self.eval(operand)? {
                Value::Bool(truth) => Ok((!truth).into()),
                other => method.call(self.cx, &[other]),
            },
            Op::Chain(first, rest) => self.chain(first, rest),
            Op::UpdateRun(place, run) => self.update_run(place, run),
            Op::AssignEach(places, values) => {
                let values = self.eval(values)?;
                for (place, value) in places.iter().zip(unpack(&values, places.len())?) {
                    self.write(place, value.clone())?;
                }
                Ok(values)
            }
            Op::Append { place, function, append, item } => self.append(place, function, append, item),
            Op::Store { table, key, operation, value } => {
                let (table, key) = (self.eval(table)?, self.eval(key)?);
                let value = match operation {
                    Some(operation) => {
                        operation.apply(self.cx, &[self.cx.get(&table, &key)?, self.eval(value)?])?
                    }
                    None => self.eval(value)?,
                };
                self.cx.store(&table, key, value.clone()).map(|()| value)
            }
            Op::AssignByMethod(method, operands) => match &self.eval_all(operands)?[..] {
                [classes @ .., function]
                    if function.is(&FUNCTION) && classes.iter().all(|class| class.is(&TYPE)) =>
                {
                    let classes = [classes, &[THING.clone().into()]].concat();
                    self.cx.install(&method.clone().into(), &classes, function).map(|()| function.clone())
                }
                operands => method.call(self.cx, operands),
            },
            Op::Install { function, classes, value } => {
                let function = self.eval(function)?;
                let classes = self.eval_all(classes)?;
                let value = self.eval(value)?;
                self.cx.install(&function, &classes, &value).map(|()| value)
            }
            Op::New { class, parent, from } => {
                let class = self.eval(class)?;
                let (parent, from) = (self.optional(parent)?, self.optional(from)?);
                self.cx.construct(class.to()?, parent.as_ref(), from.as_ref())
            }
            _ => self.flow(op),
        }
    }

    fn eval_all(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            values.push(self.eval(node)?);
        }
        Ok(values)
    }

    fn optional(&mut self, node: &Option<Box<Node>>) -> Result<Option<Value>> {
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

/// The values for a parallel assignment to `count` variables.
fn unpack(values: &Value, count: usize) -> Result<&[Value]> {
    let items = match values.as_list() {
        Some(items) if count != 1 || values.as_sequence().is_some() => items,
        _ => std::slice::from_ref(values),
    };
    if items.len() != count {
        bail!("expected {count} values to assign, but got {}", items.len());
    }
    Ok(items)
}
