//! Operators: the fast paths for numbers, whole sums, and values that grow in place.

use std::{cmp::Ordering, sync::Arc};

use super::{
    frame::Frame,
    node::{Node, Operation, Place},
};
use crate::lang::{
    Cx, Result, Value,
    error::bail,
    method::Method,
    value::{
        Term,
        class::{LIST, RING_ELEMENT, SEQUENCE, SET},
        merge_sort,
        number::{self, Arithmetic},
    },
};

impl Operation {
    #[inline]
    pub(super) fn apply(&self, cx: &Cx, operands: &[Value; 2]) -> Result<Value> {
        if let (Some(arithmetic), [Value::Int(a), Value::Int(b)]) = (self.arithmetic, operands)
            && let Some(result) = arithmetic.small(*a, *b)
        {
            return Ok(result);
        }
        self.method.call(cx, operands)
    }

    /// For `+` and `-`, whether it negates its right operand.
    fn sign(&self) -> Option<bool> {
        match self.arithmetic? {
            Arithmetic::Add => Some(false),
            Arithmetic::Subtract => Some(true),
            _ => None,
        }
    }

    /// Whether `old op more` may be worth computing in the storage of `old`.
    fn may_grow(&self, old: &Value, more: &Value) -> bool {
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

    fn joins(&self) -> bool {
        self.method.name.get().is_some_and(|name| name.as_str() == "|")
    }

    /// Turns `old` into `old op more` and says so, or changes nothing.
    fn grow(&self, old: &mut Value, more: &Value) -> bool {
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
    pub(super) fn chain(&mut self, first: &Node, rest: &[(Operation, Node)]) -> Result<Value> {
        let mut left = self.eval(first)?;
        for (done, (operation, node)) in rest.iter().enumerate() {
            if matches!(left, Value::Object(_)) && rest[done..].iter().all(|(next, _)| next.sign().is_some())
            {
                let mut terms = vec![Term { negated: false, value: left }];
                for (operation, node) in &rest[done..] {
                    terms.push(Term { negated: operation.sign() == Some(true), value: self.eval(node)? });
                }
                return self.cx.add_terms(&terms);
            }
            let right = self.eval(node)?;
            if !operation.grow(&mut left, &right) {
                left = operation.apply(self.cx, &[left, right])?;
            }
        }
        Ok(left)
    }

    #[inline(never)]
    pub(super) fn update(&mut self, place: &Place, operation: &Operation, more: &Node) -> Result<Value> {
        let old = self.read(place)?;
        let more = self.eval(more)?;
        self.combine(place, old, operation, more)
    }

    /// `x = x op a op b ...`. Where the operation is associative, the small operands are put together first.
    pub(super) fn update_run(&mut self, place: &Place, run: &[(Operation, Node)]) -> Result<Value> {
        let old = self.read(place)?;
        let mut terms = Vec::with_capacity(run.len());
        for (operation, node) in run {
            terms.push(Term { negated: operation.sign() == Some(true), value: self.eval(node)? });
        }
        let cx = self.cx;
        let fold = |start: Value, skip: usize| {
            let mut steps = run.iter().zip(&terms).skip(skip);
            steps.try_fold(start, |left, ((operation, _), term)| {
                operation.apply(cx, &[left, term.value.clone()])
            })
        };
        let steps = || run.iter().map(|(operation, _)| operation).zip(&terms);
        if steps().all(|(operation, term)| operation.joins() && operation.may_grow(&old, &term.value)) {
            return self.combine(place, old, &run[0].0, fold(terms[0].value.clone(), 1)?);
        }
        let adds = |(operation, term): (&Operation, &Term)| {
            operation.sign().is_some() && term.value.class() == old.class()
        };
        if old.is(&RING_ELEMENT) && steps().all(adds) {
            let outer_sign = terms[0].negated;
            terms.iter_mut().for_each(|term| term.negated ^= outer_sign);
            return self.combine(place, old, &run[0].0, cx.add_terms(&terms)?);
        }
        let new = fold(old, 0)?;
        self.write(place, new.clone()).map(|()| new)
    }

    /// Assigns `old op more`, where `old` is what the variable held.
    #[inline]
    fn combine(
        &mut self,
        place: &Place,
        mut old: Value,
        operation: &Operation,
        more: Value,
    ) -> Result<Value> {
        if operation.may_grow(&old, &more) {
            // The variable lets go, so that `old` is the only holder if nobody else is.
            self.write(place, Value::Null)?;
            let grown = operation.grow(&mut old, &more);
            self.write(place, old.clone())?;
            if grown {
                return Ok(old);
            }
        }
        let new = operation.apply(self.cx, &[old, more])?;
        self.write(place, new.clone())?;
        Ok(new)
    }

    pub(super) fn append(
        &mut self,
        place: &Place,
        function: &Node,
        append: &Arc<Method>,
        item: &Node,
    ) -> Result<Value> {
        let function = self.eval(function)?;
        let (old, item) = (self.read(place)?, self.eval(item)?);
        let is_append =
            matches!(&function, Value::Function(f) if f.method().is_some_and(|m| Arc::ptr_eq(m, append)));
        let new = match old {
            Value::List(mut list) if is_append && (list.class == LIST || list.class == SEQUENCE) => {
                self.write(place, Value::Null)?;
                Arc::make_mut(&mut list).items.push(item);
                Value::List(list)
            }
            _ => self.cx.apply(&function, &[old, item])?,
        };
        self.write(place, new.clone())?;
        Ok(new)
    }
}

impl Cx {
    /// The sum of the values; 0 if there are none.
    pub fn sum(&self, values: impl IntoIterator<Item = Value>) -> Result<Value> {
        self.add_terms(&values.into_iter().map(|value| Term { negated: false, value }).collect::<Vec<_>>())
    }

    /// The first term is not negated.
    fn add_terms(&self, terms: &[Term]) -> Result<Value> {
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
            if term.negated { &minus } else { &plus }.apply(self, &[sum, term.value.clone()])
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
