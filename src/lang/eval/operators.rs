//! Operators: the fast paths for numbers, sums of many terms, and values that grow in place.

use std::{cmp::Ordering, sync::Arc};

use super::{
    frame::Frame,
    node::{Node, Op, Operation, Primitive},
};
use crate::lang::{
    Cx, Result, Value,
    error::bail,
    value::{
        Term,
        class::{LIST, SEQUENCE, SET},
        merge_sort,
        number::{self, Arithmetic},
    },
};

impl Operation {
    #[inline(always)]
    pub(super) fn apply(&self, cx: &Cx, left: Value, right: Value) -> Result<Value> {
        match (self.arithmetic, left, right) {
            (Some(arithmetic), Value::Int(a), Value::Int(b)) => {
                arithmetic.small(a, b).map_or_else(|| self.method.call(cx, &[a.into(), b.into()]), Ok)
            }
            (
                Some(arithmetic @ (Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply)),
                left,
                right,
            ) if number::is_exact(&left) && number::is_exact(&right) => arithmetic.apply(cx, &left, &right),
            (_, left, right) => self.method.call(cx, &[left, right]),
        }
    }

    /// For `+` and `-`, whether it negates its right operand.
    pub(super) fn sign(&self) -> Option<bool> {
        match self.arithmetic? {
            Arithmetic::Add => Some(false),
            Arithmetic::Subtract => Some(true),
            _ => None,
        }
    }

    /// Whether `old op more` may be worth computing in the storage of `old`.
    pub(super) fn may_grow(&self, old: &Value, more: &Value) -> bool {
        match (old, more) {
            (Value::Object(_), _) => self.sign().is_some(),
            (Value::Table(a), Value::Table(b)) => self.sign().is_some() && a.class == SET && b.class == SET,
            (Value::String(_), Value::String(_)) => self.joins(),
            (Value::List(a), Value::List(b)) => {
                self.joins() && a.class == b.class && (a.class == LIST || a.class == SEQUENCE)
            }
            _ => false,
        }
    }

    pub(super) fn joins(&self) -> bool {
        self.method.name.get().is_some_and(|name| name.as_str() == "|")
    }

    /// Turns `old` into `old op more` and says so, or changes nothing.
    pub(super) fn grow(&self, old: &mut Value, more: &Value) -> bool {
        if !self.may_grow(old, more) {
            return false;
        }
        match (old, more) {
            (Value::List(list), Value::List(more)) => {
                Arc::make_mut(list).items.extend_from_slice(&more.items)
            }
            (Value::String(text), Value::String(more)) => Arc::make_mut(text).push_str(more),
            (Value::Table(set), Value::Table(more)) if Arc::strong_count(set) == 1 => {
                let mut members = set.entries.write();
                for (member, count) in more.entries.read().iter() {
                    if self.sign() == Some(true) {
                        members.swap_remove(member);
                    } else {
                        members.insert(member.clone(), count.clone());
                    }
                }
            }
            (Value::Object(object), _) => {
                let term = Term { negated: self.sign() == Some(true), value: more.clone() };
                return Arc::get_mut(object).is_some_and(|object| object.absorb(&term));
            }
            _ => return false,
        }
        true
    }
}

impl Frame<'_> {
    /// The value of an operation on two machine integers that are at hand, if it needs no method.
    #[inline(always)]
    pub(super) fn quick(&self, operation: &Operation, left: &Node, right: &Node) -> Option<Value> {
        match (self.peek(left)?, self.peek(right)?) {
            (Value::Int(a), Value::Int(b)) => operation.arithmetic?.small(*a, *b),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn binary(
        &mut self,
        node: &Node,
        operation: &Operation,
        left: &Node,
        right: &Node,
    ) -> Result<Value> {
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        operation.apply(self.cx, left, right).map_err(|error| self.locate(error, node))
    }

    /// A container in a local variable is read where it lies, if the key runs no code that could replace it.
    #[inline(never)]
    pub(super) fn primitive(
        &mut self,
        node: &Node,
        primitive: Primitive,
        left: &Node,
        right: &Node,
    ) -> Result<Value> {
        if let (Primitive::Get, Some(container)) = (primitive, self.peek(left)) {
            if let Some(key) = self.peek(right) {
                return self.cx.get(container, key).map_err(|error| self.locate(error, node));
            }
            if let Op::Binary(operation, a, b) = &right.op
                && let Some(key) = self.quick(operation, a, b)
            {
                return self.cx.get(container, &key).map_err(|error| self.locate(error, node));
            }
        }
        primitive
            .apply(self.cx, self.eval(left)?, self.eval(right)?)
            .map_err(|error| self.locate(error, node))
    }
}

impl Primitive {
    #[inline]
    pub(super) fn apply(self, cx: &Cx, left: Value, right: Value) -> Result<Value> {
        match self {
            Primitive::Get => cx.get(&left, &right),
            Primitive::Has => Ok(cx.find(&left, &right)?.is_some().into()),
            Primitive::Same => Ok((left == right).into()),
            Primitive::NotSame => Ok((left != right).into()),
            Primitive::Option => Ok(Value::option(left, right)),
            Primitive::AssignSymbol => cx.assign(&left, right.clone()).map(|()| right),
        }
    }
}

impl Cx {
    /// The sum of the values; 0 if there are none.
    pub fn sum(&self, values: impl IntoIterator<Item = Value>) -> Result<Value> {
        self.add_terms(&values.into_iter().map(|value| Term { negated: false, value }).collect::<Vec<_>>())
    }

    /// The first term is not negated.
    pub(super) fn add_terms(&self, terms: &[Term]) -> Result<Value> {
        let Some((first, rest)) = terms.split_first() else { return Ok(Value::Int(0)) };
        let native = terms
            .iter()
            .find_map(|term| if let Value::Object(object) = &term.value { Some(object) } else { None });
        if let Some(object) = native.filter(|_| !rest.is_empty())
            && let Some(sum) = object.sum(self, terms)?
        {
            return Ok(sum);
        }
        let plus = Operation { arithmetic: Some(Arithmetic::Add), method: self.method("+")? };
        let minus = Operation { arithmetic: Some(Arithmetic::Subtract), method: self.method("-")? };
        rest.iter().try_fold(first.value.clone(), |sum, term| {
            self.control.check()?;
            if term.negated { &minus } else { &plus }.apply(self, sum, term.value.clone())
        })
    }

    /// `a == b`.
    pub fn equal(&self, a: &Value, b: &Value) -> Result<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            _ => self.call("==", &[a.clone(), b.clone()])?.to(),
        }
    }

    /// `a ? b`; `None` if they are incomparable.
    pub fn partial_compare(&self, a: &Value, b: &Value) -> Result<Option<Ordering>> {
        if number::is_number(a) && number::is_number(b) {
            return Ok(number::compare(a, b));
        }
        let verdict = self.call("?", &[a.clone(), b.clone()])?;
        Ok(match verdict.name().map(|name| name.as_str()) {
            Some("<") => Some(Ordering::Less),
            Some("==") => Some(Ordering::Equal),
            Some(">") => Some(Ordering::Greater),
            Some("incomparable") => None,
            _ => return Err(verdict.expected("`?` to return the symbol <, >, == or incomparable")),
        })
    }

    /// `a ? b`, for values that must be comparable.
    pub fn compare(&self, a: &Value, b: &Value) -> Result<Ordering> {
        match self.partial_compare(a, b)? {
            Some(order) => Ok(order),
            None => bail!("cannot order incomparable values of classes {} and {}", a.class(), b.class()),
        }
    }

    /// The language's `sort`.
    pub fn sort(&self, items: Vec<Value>) -> Result<Vec<Value>> {
        merge_sort(items, &mut |a, b| {
            self.control.check()?;
            self.compare(a, b)
        })
    }
}
