//! The variables of a running function.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use smallvec::SmallVec;

use super::node::{Lambda, Node, Op, Place};
use crate::lang::{
    Cx, Error, Name, Result, Value,
    value::{Scope, Variable},
};

/// A local variable moves to the heap only when a closure or a symbol comes to refer to it.
pub enum Slot {
    Own(Value),
    Shared(Arc<Variable>),
}

pub struct Frame<'a> {
    pub cx: &'a Cx,
    pub code: &'a Lambda,
    pub captured: &'a [Arc<Variable>],
    pub slots: SmallVec<[Slot; 6]>,
}

/// A clone that takes no call for a machine integer.
#[inline(always)]
pub fn copy(value: &Value) -> Value {
    if let Value::Int(n) = value { Value::Int(*n) } else { value.clone() }
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub fn new(cx: &'a Cx, code: &'a Lambda, captured: &'a [Arc<Variable>]) -> Self {
        Frame { cx, code, captured, slots: SmallVec::new() }
    }

    /// Runs the code, once the arguments are in their slots.
    #[inline(always)]
    pub fn start(&mut self) -> Result<Value> {
        while self.slots.len() < self.code.slots {
            self.slots.push(Slot::Own(Value::Null));
        }
        self.eval(&self.code.body)
    }

    #[cold]
    pub fn locate(&self, error: Error, node: &Node) -> Error {
        error.at(node.span, &self.code.source)
    }

    /// The value of a constant, or of a local variable that is not shared.
    #[inline(always)]
    pub fn peek<'n>(&'n self, node: &'n Node) -> Option<&'n Value> {
        match &node.op {
            Op::Constant(value) => Some(value),
            Op::Read(Place::Local(slot)) => match &self.slots[*slot] {
                Slot::Own(value) => Some(value),
                Slot::Shared(_) => None,
            },
            _ => None,
        }
    }

    #[inline(always)]
    pub fn read(&self, place: &Place) -> Result<Value> {
        let variable = match place {
            Place::Local(slot) => match &self.slots[*slot] {
                Slot::Own(value) => return Ok(copy(value)),
                Slot::Shared(variable) => variable,
            },
            Place::Captured(index) => &self.captured[*index],
            Place::Fixed(variable) => variable,
        };
        self.cx.read(variable)
    }

    #[inline(always)]
    pub fn write(&mut self, place: &Place, value: Value) -> Result<()> {
        let variable = match place {
            Place::Local(slot) => match &mut self.slots[*slot] {
                Slot::Own(old) => {
                    *old = value;
                    return Ok(());
                }
                Slot::Shared(variable) => &*variable,
            },
            Place::Captured(index) => &self.captured[*index],
            Place::Fixed(variable) => variable,
        };
        match value {
            Value::Int(n) if !variable.protected.load(Relaxed) && variable.value.replace_integer(n) => Ok(()),
            value => self.cx.write(variable, value),
        }
    }

    pub fn share(&mut self, place: &Place, name: Name) -> Arc<Variable> {
        match place {
            Place::Local(slot) => {
                let variable = match &mut self.slots[*slot] {
                    Slot::Own(value) => Variable::new(name, Scope::Local, Some(std::mem::take(value))),
                    Slot::Shared(variable) => return variable.clone(),
                };
                self.slots[*slot] = Slot::Shared(variable.clone());
                variable
            }
            Place::Captured(index) => self.captured[*index].clone(),
            Place::Fixed(variable) => variable.clone(),
        }
    }
}
