//! Calling functions.

use std::sync::Arc;

use super::{
    frame::{Frame, Slot, copy},
    node::Lambda,
};
use crate::lang::{
    Cx, Result, Signal, Value,
    error::bail,
    method::options,
    value::{Body, Variable},
    with_stack,
};

/// How deep calls may nest.
pub const RECURSION_LIMIT: usize = 10_000;

pub struct Closure {
    pub(super) code: Arc<Lambda>,
    pub(super) captured: Box<[Arc<Variable>]>,
}

impl Closure {
    /// The text of its definition.
    pub fn text(&self) -> &str {
        &self.code.source.text[self.code.span.range()]
    }

    fn call(&self, cx: &Cx, args: &[Value]) -> Result<Value> {
        let mut frame = Frame::new(cx, &self.code, &self.captured);
        match self.code.arity {
            None => frame.slots.push(Slot::Own(Value::packed(args))),
            Some(arity) => {
                let args = Value::spread(args);
                if args.len() != arity {
                    bail!(
                        "expected {arity} argument{}, but got {}",
                        if arity == 1 { "" } else { "s" },
                        args.len()
                    );
                }
                for arg in args {
                    frame.slots.push(Slot::Own(copy(arg)));
                }
            }
        }
        frame.start().or_else(|error| match *error.0 {
            Signal::Return(value) => Ok(value),
            _ => Err(error.leave()),
        })
    }
}

impl Value {
    /// The arguments of a call as one value: a sequence, unless there is just one.
    #[inline]
    pub fn packed(args: &[Value]) -> Value {
        match args {
            [single] => copy(single),
            _ => Value::sequence(args),
        }
    }

    /// The arguments of a call, with a lone sequence standing for its items.
    #[inline]
    pub fn spread(args: &[Value]) -> &[Value] {
        match args {
            [single] => single.as_sequence().unwrap_or(args),
            _ => args,
        }
    }
}

impl Cx {
    /// `function(args)`, as the language reads it.
    pub fn apply(&self, function: &Value, args: &[Value]) -> Result<Value> {
        let Value::Function(callee) = function else {
            return self.method("SPACE")?.call(self, &[function.clone(), Value::packed(args)]);
        };
        match &callee.body {
            Body::Method(method) => method.call(self, args),
            Body::Closure(closure) => self.nested(|| closure.call(self, args)),
            Body::Native(run) => self.nested(|| run(self, Value::spread(args))),
            Body::WithOptions { defaults, function } => self.nested(|| {
                let (args, given) = options::split(Value::spread(args));
                self.apply(&self.apply(function, &[options::table(defaults.as_ref(), given)?])?, &args)
            }),
        }
    }

    /// Calls the library's function or operator of this name.
    pub fn call(&self, name: &str, args: &[Value]) -> Result<Value> {
        self.apply(&self.library(name)?, args)
    }

    /// Runs one level of a recursion that the user controls.
    #[inline]
    pub fn nested<T>(&self, step: impl FnOnce() -> Result<T>) -> Result<T> {
        self.control.check()?;
        let depth = self.depth.get();
        if depth >= RECURSION_LIMIT {
            bail!("recursion limit of {RECURSION_LIMIT} exceeded");
        }
        self.depth.set(depth + 1);
        let result = with_stack(step);
        self.depth.set(depth);
        result
    }
}
