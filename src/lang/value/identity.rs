//! Strict equality, hashing, and the fixed order in which sets and hash tables are listed.

use std::{
    cmp::Ordering,
    convert::Infallible,
    hash::{BuildHasher, Hash, Hasher},
    sync::Arc,
};

use rustc_hash::FxBuildHasher;

use super::{Table, Value, class::CACHE_TABLE, number};
use crate::lang::with_stack;

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        use Value::*;
        match (self, other) {
            (Int(a), Int(b)) => a == b,
            (Null, Null) => true,
            (Bool(a), Bool(b)) => a == b,
            (Big(a), Big(b)) => a == b,
            (Rat(a), Rat(b)) => a == b,
            (Real(a), Real(b)) => bits(*a) == bits(*b),
            (Complex(a), Complex(b)) => (bits(a.re), bits(a.im)) == (bits(b.re), bits(b.im)),
            (String(a), String(b)) => a == b,
            (Net(a), Net(b)) => a == b,
            (Symbol(a), Symbol(b)) => a == b,
            (List(a), List(b)) => {
                Arc::ptr_eq(a, b) || a.class == b.class && with_stack(|| a.items == b.items)
            }
            (MutableList(a), MutableList(b)) => Arc::ptr_eq(a, b),
            (Table(a), Table(b)) => Arc::ptr_eq(a, b) || a.class == b.class && same_entries(a, b),
            (Type(a), Type(b)) => a == b,
            (Function(a), Function(b)) => Arc::ptr_eq(a, b),
            (Object(a), Object(b)) => Arc::ptr_eq(a, b) || a.same(other),
            _ => false,
        }
    }
}

impl Eq for Value {}

/// The two zeros are one number.
fn bits(x: f64) -> u64 {
    (x + 0.0).to_bits()
}

fn same_entries(a: &Table, b: &Table) -> bool {
    if a.mutable { a.class == CACHE_TABLE } else { with_stack(|| *a.entries.read() == *b.entries.read()) }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Null => {}
            Value::Bool(b) => b.hash(state),
            Value::Int(n) => n.hash(state),
            Value::Big(n) => n.hash(state),
            Value::Rat(q) => q.hash(state),
            Value::Real(x) => bits(*x).hash(state),
            Value::Complex(z) => (bits(z.re), bits(z.im)).hash(state),
            Value::String(s) => s.hash(state),
            Value::Net(net) => net.hash(state),
            Value::Symbol(symbol) => symbol.name.hash(state),
            Value::List(list) => with_stack(|| list.items.hash(state)),
            Value::MutableList(list) => Arc::as_ptr(list).hash(state),
            Value::Table(table) if table.class == CACHE_TABLE => {}
            Value::Table(table) if table.mutable => Arc::as_ptr(table).hash(state),
            Value::Table(table) => with_stack(|| {
                let entries = table.entries.read();
                entries
                    .iter()
                    .map(|entry| FxBuildHasher.hash_one(entry))
                    .fold(0, u64::wrapping_add)
                    .hash(state);
            }),
            Value::Type(class) => class.id().hash(state),
            Value::Function(function) => Arc::as_ptr(function).hash(state),
            Value::Object(object) => object.hash_into(state),
        }
    }
}

impl Value {
    /// An order on all values that runs no code of the user. What it cannot tell apart is `Equal`.
    pub fn canonical_cmp(&self, other: &Value) -> Ordering {
        use Value::*;
        let by_class = || self.class().name().cmp(&other.class().name());
        let by_items = |a: &[Value], b: &[Value]| {
            let first =
                with_stack(|| a.iter().zip(b).map(|(x, y)| x.canonical_cmp(y)).find(|order| order.is_ne()));
            first.unwrap_or(a.len().cmp(&b.len()))
        };
        let flat = |table: &super::Table| {
            table.entries.pairs().into_iter().flat_map(<[_; 2]>::from).collect::<Vec<_>>()
        };
        match (self, other) {
            (Int(a), Int(b)) => a.cmp(b),
            (Bool(a), Bool(b)) => a.cmp(b),
            (String(a), String(b)) => a.cmp(b),
            (Symbol(a), Symbol(b)) => a.name.cmp(&b.name),
            (List(a), List(b)) if a.class == b.class => by_items(&a.items, &b.items),
            (Table(a), Table(b)) if a.class == b.class && !a.mutable => by_items(&flat(a), &flat(b)),
            (Type(a), Type(b)) => (a.name(), a.serial()).cmp(&(b.name(), b.serial())),
            (Function(a), Function(b)) => a.name().cmp(&b.name()),
            _ => match (number::is_number(self), number::is_number(other)) {
                (true, true) => number::compare(self, other).unwrap_or(Ordering::Equal).then_with(by_class),
                (false, false) => by_class().then_with(|| {
                    self.object().and_then(|object| object.compare(other)).unwrap_or(Ordering::Equal)
                }),
                (first, second) => second.cmp(&first),
            },
        }
    }
}

pub(super) fn sort_canonically<T>(items: Vec<T>, key: impl Fn(&T) -> &Value) -> Vec<T> {
    let Ok(sorted) = merge_sort(items, &mut |a, b| Ok::<_, Infallible>(key(a).canonical_cmp(key(b))));
    sorted
}

/// A stable sort whose comparison may fail, and need not be a total order as the standard one must.
pub fn merge_sort<T, E>(
    mut items: Vec<T>,
    compare: &mut impl FnMut(&T, &T) -> Result<Ordering, E>,
) -> Result<Vec<T>, E> {
    const SHORT: usize = 8;
    if items.len() <= SHORT {
        for sorted in 1..items.len() {
            let mut i = sorted;
            while i > 0 && compare(&items[i - 1], &items[i])?.is_gt() {
                items.swap(i - 1, i);
                i -= 1;
            }
        }
        return Ok(items);
    }
    let mut merged = Vec::with_capacity(items.len());
    let mut right = merge_sort(items.split_off(items.len() / 2), compare)?.into_iter().peekable();
    for item in merge_sort(items, compare)? {
        while let Some(next) = right.peek()
            && compare(&item, next)?.is_gt()
        {
            merged.extend(right.next());
        }
        merged.push(item);
    }
    merged.extend(right);
    Ok(merged)
}
