//! Strict equality, hashing, and the fixed order in which sets and hash tables are listed.

use std::{
    cmp::Ordering,
    convert::Infallible,
    hash::{Hash, Hasher},
    sync::Arc,
};

use rustc_hash::{FxHashSet, FxHasher};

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
            (List(_), List(_)) | (Table(_), Table(_)) => Comparison::default().same(self, other),
            (MutableList(a), MutableList(b)) => Arc::ptr_eq(a, b),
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

/// One comparison of nested collections. Shared parts can make them exponentially larger as trees than they are in
/// memory, so a long comparison remembers the pairs that it has met. Those were equal, or it would have ended.
#[derive(Default)]
struct Comparison {
    steps: usize,
    met: FxHashSet<(usize, usize)>,
}

impl Comparison {
    const STEPS_UNRECORDED: usize = 1 << 12;

    fn same(&mut self, a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::List(a), Value::List(b)) => {
                self.is_known(a, b)
                    || (&a.class, a.items.len()) == (&b.class, b.items.len())
                        && with_stack(|| a.items.iter().zip(&b.items).all(|(x, y)| self.same(x, y)))
            }
            (Value::Table(a), Value::Table(b)) => {
                self.is_known(a, b) || a.class == b.class && with_stack(|| self.same_entries(a, b))
            }
            _ => a == b,
        }
    }

    fn same_entries(&mut self, a: &Table, b: &Table) -> bool {
        if a.mutable {
            return a.class == CACHE_TABLE;
        }
        let (a, b) = (a.entries.read(), b.entries.read());
        a.len() == b.len() && a.iter().all(|(key, x)| b.get(key).is_some_and(|y| self.same(x, y)))
    }

    fn is_known<T>(&mut self, a: &Arc<T>, b: &Arc<T>) -> bool {
        self.steps += 1;
        Arc::ptr_eq(a, b)
            || self.steps > Self::STEPS_UNRECORDED
                && Arc::strong_count(a).max(Arc::strong_count(b)) > 1
                && !self.met.insert((Arc::as_ptr(a).addr(), Arc::as_ptr(b).addr()))
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_within(1 << 20, state);
    }
}

impl Value {
    /// A collection divides its allowance of items among its parts, which bounds the work however they are shared.
    fn hash_within<H: Hasher>(&self, allowance: usize, state: &mut H) {
        let share = |length: usize| allowance >> length.max(2).next_power_of_two().ilog2();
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
            Value::List(list) => {
                let share = share(list.items.len());
                list.items.len().hash(state);
                list.items.iter().take(allowance).for_each(|item| item.hash_within(share, state));
            }
            Value::MutableList(list) => Arc::as_ptr(list).hash(state),
            Value::Table(table) if table.class == CACHE_TABLE => {}
            Value::Table(table) if table.mutable => Arc::as_ptr(table).hash(state),
            Value::Table(table) => {
                let entries = table.entries.read();
                let entry = |(key, value): (&Value, &Value)| {
                    let mut state = FxHasher::default();
                    [key, value].iter().for_each(|part| part.hash_within(share(entries.len()), &mut state));
                    state.finish()
                };
                let counted = if entries.len() <= allowance { entries.len() } else { 0 };
                entries
                    .iter()
                    .take(counted)
                    .map(entry)
                    .fold(entries.len() as u64, u64::wrapping_add)
                    .hash(state);
            }
            Value::Type(class) => class.id().hash(state),
            Value::Function(function) => Arc::as_ptr(function).hash(state),
            Value::Object(object) => object.hash_into(state),
        }
    }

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
            (List(a), List(b)) if Arc::ptr_eq(a, b) => Ordering::Equal,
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

/// Sorts by keys that are all small integers, and tells whether they are. Items with one key come in any order.
pub fn sort_by_integers<T>(items: &mut [T], key: impl Fn(&T) -> &Value) -> bool {
    let integer = |item: &T| if let Value::Int(n) = key(item) { Some(*n) } else { None };
    let are_integers = items.iter().all(|item| integer(item).is_some());
    if are_integers {
        items.sort_unstable_by_key(integer);
    }
    are_integers
}

pub(super) fn sort_canonically<T>(mut items: Vec<T>, key: impl Fn(&T) -> &Value) -> Vec<T> {
    if sort_by_integers(&mut items, &key) {
        return items;
    }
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
