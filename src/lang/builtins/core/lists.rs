//! Taking lists apart and putting them together. A result has the class of the list that it came from.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::lang::prelude::*;

/// A list of any class; a mutable one is copied.
pub type Items<'a> = Cow<'a, List>;

impl List {
    /// A list of the same class with other items.
    pub fn with(&self, items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::basic_list(&self.class, items.into_iter().map(Into::into).collect())
    }
}

/// The positions that `take(list, which)` keeps.
fn taken(length: usize, which: &Value) -> Result<std::ops::Range<usize>> {
    let clamp = |i: i64| i.clamp(0, length as i64) as usize;
    Ok(match (which, which.as_list()) {
        (Value::Int(count @ 0..), _) => 0..clamp(*count),
        (Value::Int(count), _) => clamp(length as i64 + count)..length,
        (_, Some([Value::Int(first), Value::Int(last)])) => {
            clamp(*first)..clamp(last.saturating_add(1)).max(clamp(*first))
        }
        _ => return Err(which.expected("a count, or a list of two positions")),
    })
}

/// Replaces each item that `opens` by its own items, to the given depth.
fn open(cx: &Cx, items: &[Value], opens: &Type, depth: usize, into: &mut Vec<Value>) -> Result<()> {
    for item in items {
        match item {
            Value::List(inner) if depth > 0 && inner.class.is(opens) => {
                cx.reserve_items((into.len() + inner.items.len()) as u128)?;
                cx.nested(|| open(cx, &inner.items, opens, depth - 1, into))?;
            }
            _ => into.push(item.clone()),
        }
    }
    Ok(())
}

fn opened(cx: &Cx, list: &List, opens: &Type, depth: usize) -> Result<Value> {
    let mut items = Vec::new();
    open(cx, &list.items, opens, depth, &mut items)?;
    Ok(list.with(items))
}

fn join(cx: &Cx, first: &List, others: &[Value]) -> Result<Value> {
    let mut items = first.items.clone();
    for other in others {
        let other: Items = other.to()?;
        cx.reserve_items((items.len() + other.items.len()) as u128)?;
        items.extend_from_slice(&other.items);
    }
    Ok(first.with(items))
}

builtins! {
    /// The number of items of a list, a hash table or a string.
    /// >>> #{a, b}
    /// 2
    fn "#"(_, x: &Value as BASIC_LIST | HASH_TABLE | NET) -> usize {
        match x {
            Value::List(list) => list.items.len(),
            Value::MutableList(list) => list.items.read().len(),
            Value::String(text) => text.chars().count(),
            Value::Net(net) => net.rows.len(),
            _ => x.to::<&Entries>()?.read().len(),
        }
    }
    /// A subscript: an item of a list, the items at a list of positions, or an indexed variable.
    /// >>> {a, b, c}_{0, -1}
    /// {a, c}
    fn "_"(cx, list: &Value as VISIBLE_LIST | STRING, index: &Value as ZZ) -> Value { cx.get(list, index)? }
    fn "_"(cx, list: &Value as VISIBLE_LIST, indices: &[Value] as LIST) -> Value {
        let mut positions = Vec::new();
        open(cx, indices, &SEQUENCE, 1, &mut positions)?;
        list.to::<Items>()?.with(positions.iter().map(|i| cx.get(list, i)).collect::<Result<Vec<_>>>()?)
    }
    /// The first item.
    /// >>> first {a, b}
    /// a
    fn "first"(cx, list: &Value as BASIC_LIST | STRING) -> Value { cx.get(list, &Value::Int(0))? }
    /// The last item.
    /// >>> last {a, b}
    /// b
    fn "last"(cx, list: &Value as BASIC_LIST | STRING) -> Value { cx.get(list, &Value::Int(-1))? }
    /// The items of a list of any class, a set or a string, as a `List`.
    /// >>> toList(1..3)
    /// {1, 2, 3}
    fn "toList"(_, list: Items) -> Value { Value::list(&list.items) }
    /// The items of a list of any class, as a `Sequence`.
    /// >>> toSequence {1, 2}
    /// (1, 2)
    fn "toSequence"(_, list: Items) -> Value { Value::sequence(&list.items) }
    /// A sequence itself; anything else as a sequence of one item.
    /// >>> sequence 3
    /// 1 : (3)
    fn "sequence"(_, items: Rest) -> Value { Value::sequence(items.0) }
    /// A list with one more item at its end.
    /// >>> append({1}, 2)
    /// {1, 2}
    fn "append"(_, list: Items, item: &Value) -> Value { list.with(list.items.iter().chain([item])) }
    /// A list with one more item at its start.
    /// >>> prepend(0, {1})
    /// {0, 1}
    fn "prepend"(_, item: &Value, list: Items) -> Value { list.with([item].into_iter().chain(&list.items)) }
    /// The items of several lists, one after another.
    /// >>> join({1}, (2, 3), [4])
    /// {1, 2, 3, 4}
    fn "join"(cx, first: Items, others: Rest) -> Value { join(cx, &first, &others)? }
    /// Joins lists or strings, and sets nets or matrices side by side.
    /// >>> {1} | {2}
    /// {1, 2}
    fn "|"(cx, a: Items as VISIBLE_LIST, b: &Value as VISIBLE_LIST) -> Value {
        join(cx, &a, std::slice::from_ref(b))?
    }
    /// The first `n` items, the last `-n`, or those from position `i` to `j`.
    /// >>> take({a, b, c, d}, {1, 2})
    /// {b, c}
    fn "take"(_, list: Items, which: &Value as ZZ | LIST) -> Value {
        list.with(&list.items[taken(list.items.len(), which)?])
    }
    /// The items that `take` leaves.
    /// >>> drop({a, b, c}, -1)
    /// {a, b}
    fn "drop"(_, list: Items, which: &Value as ZZ | LIST) -> Value {
        let gap = taken(list.items.len(), which)?;
        list.with(list.items[..gap.start].iter().chain(&list.items[gap.end..]))
    }
    /// A list without the items that are `===` to a value.
    /// >>> delete(1, {1, 2, 1})
    /// {2}
    fn "delete"(_, unwanted: &Value, list: Items) -> Value {
        list.with(list.items.iter().filter(|item| *item != unwanted))
    }
    /// Whether a list or a set has an item that is `===` to a value.
    /// >>> member(2, {1, 2})
    /// true
    fn "member"(_, item: &Value, list: Items) -> bool { list.items.contains(item) }
    /// The items in reverse order.
    /// >>> reverse {1, 2}
    /// {2, 1}
    fn "reverse"(_, list: Items) -> Value { list.with(list.items.iter().rev()) }
    /// The items in increasing order, or in that of their images under a function.
    /// >>> sort {3, 1, 2}
    /// {1, 2, 3}
    fn "sort"(cx, list: Items as VISIBLE_LIST) -> Value {
        let mut items = list.items.clone();
        list.with(if crate::lang::value::sort_by_integers(&mut items, |item| item) { items } else { cx.sort(items)? })
    }
    /// The first items of several lists, then the second ones, and so on.
    /// >>> mingle {{a, b}, {1}}
    /// {a, 1, b}
    fn "mingle"(_, lists: Items) -> Value {
        let mut lists = lists.items.iter().map(Value::to::<Items>).collect::<Result<Vec<_>>>()?;
        let mut mingled = Vec::new();
        for i in 0..lists.iter().map(|list| list.items.len()).max().unwrap_or(0) {
            lists.retain(|list| i < list.items.len());
            mingled.extend(lists.iter().map(|list| list.items[i].clone()));
        }
        mingled.into()
    }
    /// The first occurrence of each item.
    /// >>> unique {2, 1, 2}
    /// {2, 1}
    fn "unique"(_, list: Items) -> Value {
        list.with(list.items.iter().collect::<IndexSet<_, FxBuildHasher>>())
    }
    /// Replaces each item that is a list by its items.
    /// >>> flatten {{1, 2}, 3, {{4}}}
    /// {1, 2, 3, {4}}
    fn "flatten"(cx, list: Items as VISIBLE_LIST) -> Value { opened(cx, &list, &LIST, 1)? }
    /// Replaces each item that is a sequence by its items.
    /// >>> splice {1..3, 2:0}
    /// {1, 2, 3, 0, 0}
    fn "splice"(cx, list: Items) -> Value { opened(cx, &list, &SEQUENCE, 1)? }
    fn "splice"(_, other: Value) -> Value { other }
    /// Splices until no item is a sequence.
    /// >>> deepSplice {(1, (2, 3))}
    /// {1, 2, 3}
    fn "deepSplice"(cx, list: Items) -> Value { opened(cx, &list, &SEQUENCE, usize::MAX)? }
    /// `n : x` is the sequence of `n` copies of `x`.
    /// >>> 3 : a
    /// (a, a, a)
    fn ":"(cx, count: i64, item: &Value) -> Value {
        cx.reserve_items(count.max(0) as u128)?;
        Value::sequence((0..count).map(|_| item))
    }
}
