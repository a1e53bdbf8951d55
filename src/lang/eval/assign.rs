//! The forms of assignment.

use std::sync::Arc;

use super::{
    frame::{Frame, copy},
    node::{Node, Operation, Place},
};
use crate::lang::{
    Result, Value,
    error::bail,
    method::Method,
    value::{Term, class::*},
};

impl Frame<'_> {
    #[inline(never)]
    pub(super) fn assign(&mut self, node: &Node, place: &Place, value: &Node) -> Result<Value> {
        let value = self.eval(value)?;
        self.write(place, copy(&value)).map_err(|error| self.locate(error, node))?;
        Ok(value)
    }

    pub(super) fn assign_each(&mut self, places: &[Place], values: &Node) -> Result<Value> {
        let values = self.eval(values)?;
        for (place, value) in places.iter().zip(unpack(&values, places.len())?) {
            self.write(place, value.clone())?;
        }
        Ok(values)
    }

    pub(super) fn store(
        &mut self,
        table: &Node,
        key: &Node,
        operation: Option<&Operation>,
        value: &Node,
    ) -> Result<Value> {
        let (table, key) = (self.eval(table)?, self.eval(key)?);
        let value = match operation {
            Some(operation) => operation.apply(self.cx, self.cx.get(&table, &key)?, self.eval(value)?)?,
            None => self.eval(value)?,
        };
        self.cx.store(&table, key, copy(&value)).map(|()| value)
    }

    pub(super) fn assign_by_method(&mut self, method: &Arc<Method>, operands: &[Node]) -> Result<Value> {
        match &self.eval_all(operands)?[..] {
            [classes @ .., function]
                if function.is(&FUNCTION) && classes.iter().all(|class| class.is(&TYPE)) =>
            {
                let classes = [classes, &[THING.clone().into()]].concat();
                self.cx.install(&method.clone().into(), &classes, function).map(|()| function.clone())
            }
            operands => method.call(self.cx, operands),
        }
    }

    pub(super) fn install(&mut self, function: &Node, classes: &[Node], value: &Node) -> Result<Value> {
        let (function, classes, value) = (self.eval(function)?, self.eval_all(classes)?, self.eval(value)?);
        self.cx.install(&function, &classes, &value).map(|()| value)
    }

    #[inline(never)]
    pub(super) fn update(&mut self, place: &Place, operation: &Operation, more: &Node) -> Result<Value> {
        let old = self.read(place)?;
        let more = self.eval(more)?;
        if let (Some(arithmetic), Value::Int(a), Value::Int(b)) = (operation.arithmetic, &old, &more)
            && let Some(Value::Int(new)) = arithmetic.small(*a, *b)
        {
            return self.write(place, Value::Int(new)).map(|()| Value::Int(new));
        }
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
            steps
                .try_fold(start, |left, ((operation, _), term)| operation.apply(cx, left, term.value.clone()))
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
        let new = operation.apply(self.cx, old, more)?;
        self.write(place, copy(&new))?;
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

/// The values for a parallel assignment to `count` variables.
pub(super) fn unpack(values: &Value, count: usize) -> Result<&[Value]> {
    let items = match values.as_list() {
        Some(items) if count != 1 || values.as_sequence().is_some() => items,
        _ => std::slice::from_ref(values),
    };
    if items.len() != count {
        bail!("expected {count} values to assign, but got {}", items.len());
    }
    Ok(items)
}
