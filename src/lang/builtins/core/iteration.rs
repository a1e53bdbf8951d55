//! Applying a function to the items of a list. An integer `n` stands for the list of 0 to `n - 1`.

use std::{borrow::Cow, slice::from_ref};

use super::lists::Items;
use crate::lang::prelude::*;

/// What a function can be applied over.
enum Domain<'a> {
    Count(usize),
    List(Items<'a>),
}

impl<'a> Arg<'a> for Domain<'a> {
    fn classes() -> Vec<&'static Type> {
        vec![&BASIC_LIST, &ZZ]
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        match value {
            Value::Int(count) => Ok(Domain::Count(usize::try_from(*count).unwrap_or(0))),
            Value::Big(_) => Err(value.expected("a small integer")),
            _ => value.to().map(Domain::List),
        }
    }
}

impl Domain<'_> {
    fn iter(&self) -> impl ExactSizeIterator<Item = Cow<'_, Value>> + DoubleEndedIterator {
        let length = match self {
            Domain::Count(count) => *count,
            Domain::List(list) => list.items.len(),
        };
        (0..length).map(move |i| match self {
            Domain::Count(_) => Cow::Owned(i.into()),
            Domain::List(list) => Cow::Borrowed(&list.items[i]),
        })
    }

    fn with(&self, items: Vec<Value>) -> Value {
        match self {
            Domain::Count(_) => items.into(),
            Domain::List(list) => list.with(items),
        }
    }

    fn map(&self, cx: &Cx, f: &Value) -> Result<Vec<Value>> {
        cx.reserve_items(self.iter().len() as u128)?;
        self.iter().map(|item| step(cx, f, from_ref(&item))).collect()
    }

    fn position(&self, cx: &Cx, test: &Value, reverse: bool) -> Result<Option<usize>> {
        let items = self.iter().enumerate();
        if reverse { find(cx, items.rev(), test, true) } else { find(cx, items, test, true) }
    }

    fn all(&self, cx: &Cx, test: &Value) -> Result<bool> {
        Ok(find(cx, self.iter().enumerate(), test, false)?.is_none())
    }

    fn select(&self, cx: &Cx, test: &Value, most: usize) -> Result<Value> {
        let mut chosen = Vec::new();
        for item in self.iter() {
            if chosen.len() == most {
                break;
            }
            if step(cx, test, from_ref(&item))?.to()? {
                chosen.push(item.into_owned());
            }
        }
        Ok(self.with(chosen))
    }
}

fn step(cx: &Cx, f: &Value, args: &[Value]) -> Result<Value> {
    cx.control.check()?;
    cx.apply(f, args)
}

/// The position of the first item on which `test` gives `wanted`.
fn find<'a>(
    cx: &Cx,
    items: impl Iterator<Item = (usize, Cow<'a, Value>)>,
    test: &Value,
    wanted: bool,
) -> Result<Option<usize>> {
    for (i, item) in items {
        if step(cx, test, from_ref(&item))?.to::<bool>()? == wanted {
            return Ok(Some(i));
        }
    }
    Ok(None)
}

/// A `break` in the function ends the whole loop, with its value.
fn breakable(result: Result<Value>) -> Result<Value> {
    result.or_else(|error| match *error.0 {
        crate::lang::Signal::Break(value) => Ok(value.unwrap_or_default()),
        _ => Err(error),
    })
}

/// The pairs of corresponding items.
fn zipped<'a>(a: &List, b: &List) -> Result<Domain<'a>> {
    if a.items.len() != b.items.len() {
        bail!("expected lists of the same length, but got {} and {} items", a.items.len(), b.items.len());
    }
    let class = if a.class == SEQUENCE { &b.class } else { &a.class };
    let items = a.items.iter().zip(&b.items).map(Value::from).collect();
    Ok(Domain::List(Cow::Owned(List { class: class.clone(), items })))
}

fn scan(cx: &Cx, domain: &Domain, f: &Value) -> Result<Value> {
    breakable(domain.iter().try_for_each(|item| step(cx, f, from_ref(&item)).map(drop)).map(Value::from))
}

fn product(cx: &Cx, factors: &[Value]) -> Result<Value> {
    // Halving keeps the operands of one size, which is what fast multiplication needs.
    match factors {
        [] => Ok(Value::Int(1)),
        [Value::Int(a), Value::Int(b)] => Ok((Int::new(*a) * Int::new(*b)).into()),
        [_, _, _, ..] if factors.iter().all(|factor| factor.is(&ZZ) || factor.is(&QQ)) => {
            let (left, right) = factors.split_at(factors.len() / 2);
            product(cx, &[product(cx, left)?, product(cx, right)?])
        }
        [first, rest @ ..] => fold(cx, &cx.library("*")?, first, rest),
    }
}

fn fold(cx: &Cx, f: &Value, start: &Value, items: &[Value]) -> Result<Value> {
    items.iter().try_fold(start.clone(), |left, right| step(cx, f, &[left, right.clone()]))
}

builtins! {
    /// The results of a function on each item of a list, or on corresponding items of two.
    /// >>> apply({1, 2}, {10, 20}, (x, y) -> x + y)
    /// {11, 22}
    fn "apply"(cx, domain: Domain, f: &Value as FUNCTION) -> Value {
        breakable(domain.map(cx, f).map(|items| domain.with(items)))?
    }
    fn "apply"(cx, a: Items, b: Items, f: &Value as FUNCTION) -> Value {
        let pairs = zipped(&a, &b)?;
        breakable(pairs.map(cx, f).map(|items| pairs.with(items)))?
    }
    /// The same list as `apply` gives, computed on all threads.
    /// >>> parallelApply(1..4, n -> n^2)
    /// (1, 4, 9, 16)
    fn "parallelApply"(
        cx, domain: Domain, f: &Value as FUNCTION;
        Strategy => _strategy: Option<&Value> = None
    ) -> Value {
        cx.reserve_items(domain.iter().len() as u128)?;
        let items: Vec<Value> = domain.iter().map(Cow::into_owned).collect();
        breakable(
            cx.parallel_map(&items, |cx, item| step(cx, f, from_ref(item))).map(|items| domain.with(items)),
        )?
    }
    /// Calls a function on each item of a list, or on corresponding items of two.
    /// >>> scan({1, 2}, print)
    /// 1
    /// 2
    fn "scan"(cx, domain: Domain, f: &Value as FUNCTION) -> Value { scan(cx, &domain, f)? }
    fn "scan"(cx, a: Items, b: Items, f: &Value as FUNCTION) -> Value { scan(cx, &zipped(&a, &b)?, f)? }
    /// The items that pass a test; with a count, at most so many. For strings, the matches of a pattern.
    /// >>> select(1..6, even)
    /// (2, 4, 6)
    fn "select"(cx, domain: Domain, test: &Value as FUNCTION) -> Value {
        domain.select(cx, test, usize::MAX)?
    }
    fn "select"(cx, most: usize, list: Items, test: &Value as FUNCTION) -> Value {
        Domain::List(list).select(cx, test, most)?
    }
    /// Whether some item passes a test.
    /// >>> any({1, 2}, even)
    /// true
    fn "any"(cx, domain: Domain, test: &Value as FUNCTION) -> bool {
        domain.position(cx, test, false)?.is_some()
    }
    fn "any"(cx, a: Items, b: Items, test: &Value as FUNCTION) -> bool {
        zipped(&a, &b)?.position(cx, test, false)?.is_some()
    }
    /// Whether every item passes a test.
    /// >>> all({1, 2}, even)
    /// false
    fn "all"(cx, domain: Domain, test: &Value as FUNCTION) -> bool { domain.all(cx, test)? }
    fn "all"(cx, a: Items, b: Items, test: &Value as FUNCTION) -> bool { zipped(&a, &b)?.all(cx, test)? }
    /// The position of the first item that passes a test, or `null`; with `Reverse => true`, of the last.
    /// >>> position({1, 2, 4}, even)
    /// 1
    fn "position"(
        cx, list: Items, test: &Value as FUNCTION;
        Reverse => reverse: bool = false
    ) -> Option<usize> {
        Domain::List(list).position(cx, test, reverse)?
    }
    fn "position"(
        cx, a: Items, b: Items, test: &Value as FUNCTION;
        Reverse => reverse: bool = false
    ) -> Option<usize> {
        zipped(&a, &b)?.position(cx, test, reverse)?
    }
    /// The sum of the items of a list, or of the results of a function on them.
    /// >>> sum(4, i -> i^2)
    /// 14
    fn "sum"(cx, list: &[Value]) -> Value { cx.sum(list.iter().cloned())? }
    fn "sum"(cx, domain: Domain, f: &Value as FUNCTION) -> Value { cx.sum(domain.map(cx, f)?)? }
    fn "sum"(cx, a: Items, b: Items, f: &Value as FUNCTION) -> Value { cx.sum(zipped(&a, &b)?.map(cx, f)?)? }
    /// The product of the items of a list, or of the results of a function on them.
    /// >>> product {2, 3, 4}
    /// 24
    fn "product"(cx, list: &[Value]) -> Value { product(cx, list)? }
    fn "product"(cx, domain: Domain, f: &Value as FUNCTION) -> Value { product(cx, &domain.map(cx, f)?)? }
    fn "product"(cx, a: Items, b: Items, f: &Value as FUNCTION) -> Value {
        product(cx, &zipped(&a, &b)?.map(cx, f)?)?
    }
    /// The sum of its arguments.
    /// >>> plus(1, 2, 3)
    /// 6
    fn "plus"(cx, terms: Rest) -> Value {
        match terms.0 {
            [Value::Int(a), Value::Int(b)] => (Int::new(*a) + Int::new(*b)).into(),
            _ => cx.sum(terms.0.iter().cloned())?,
        }
    }
    /// The product of its arguments.
    /// >>> times(2, 3, 4)
    /// 24
    fn "times"(cx, factors: Rest) -> Value { product(cx, factors.0)? }
    /// Combines the items of a list: from the left if the function comes first, else from the right.
    /// >>> fold((x, y) -> 10*x + y, {1, 2, 3})
    /// 123
    fn "fold"(cx, f: &Value as FUNCTION, start: &Value, list: &[Value]) -> Value { fold(cx, f, start, list)? }
    fn "fold"(cx, f: &Value as FUNCTION, list: &[Value]) -> Value {
        let Some((first, rest)) = list.split_first() else { bail!("expected a nonempty list") };
        fold(cx, f, first, rest)?
    }
}
