//! Hash tables, sets and tallies. Their entries are always listed in the order of their keys.

use super::lists::Items;
use crate::lang::prelude::*;

/// Adds an entry; if the key is there, `collide` combines the old value with the new.
fn enter(cx: &Cx, map: &mut Map, key: Value, value: Value, collide: &Value) -> Result<()> {
    let value = match map.get(&key) {
        Some(old) => match cx.apply(collide, &[old.clone(), value]) {
            Err(error) if matches!(*error.0, crate::lang::Signal::Continue(_)) => {
                map.swap_remove(&key);
                return Ok(());
            }
            combined => combined?,
        },
        None => value,
    };
    map.insert(key, value);
    Ok(())
}

fn filtered(table: &Value, keep: impl Fn(&Value) -> bool) -> Result<Value> {
    let entries = table.to::<&Entries>()?.read();
    Ok(Value::table(
        &table.class(),
        entries.iter().filter(|(key, _)| keep(key)).map(|(k, v)| (k.clone(), v.clone())),
    ))
}

builtins! {
    /// A hash table from a list of options or pairs. A function, given first, combines the values of a
    /// repeated key.
    /// >>> (hashTable {a => 1, b => 2})#b
    /// 2
    fn "hashTable"(cx, pairs: Value as VISIBLE_LIST) -> Value { cx.convert(&HASH_TABLE, None, Some(pairs))? }
    fn "hashTable"(cx, collide: &Value as FUNCTION, pairs: Vec<Items>) -> Value {
        let mut map = Map::default();
        for pair in pairs {
            let [key, value] = &pair.items[..] else { bail!("expected pairs of a key and a value") };
            enter(cx, &mut map, key.clone(), value.clone(), collide)?;
        }
        Value::table(&HASH_TABLE, map)
    }
    /// The keys of a hash table, in order.
    /// >>> keys hashTable {b => 1, a => 2}
    /// {a, b}
    fn "keys"(_, table: &Entries) -> Vec<Value> { table.keys() }
    /// The values of a hash table, in the order of its keys.
    /// >>> values hashTable {b => 1, a => 2}
    /// {2, 1}
    fn "values"(_, table: &Entries) -> Value {
        Value::list(table.pairs().into_iter().map(|(_, value)| value))
    }
    /// The keys of a hash table, or the positions of a list, each with its value.
    /// >>> pairs {a, b}
    /// {(0, a), (1, b)}
    fn "pairs"(_, table: &Entries) -> Vec<(Value, Value)> { table.pairs() }
    fn "pairs"(_, list: Items) -> Value { list.with(list.items.iter().enumerate()) }
    /// A hash table with a function applied to each value.
    /// >>> applyValues(hashTable {a => 1}, x -> x + 1)
    /// HashTable{a => 2}
    fn "applyValues"(cx, table: &Value as HASH_TABLE, f: &Value as FUNCTION) -> Value {
        let mut entries = table.to::<&Entries>()?.pairs();
        for (_, value) in &mut entries {
            cx.control.check()?;
            *value = cx.apply(f, std::slice::from_ref(value))?;
        }
        cx.convert(&table.class(), None, Some(Value::table(&HASH_TABLE, entries)))?
    }
    /// Removes an entry from a mutable hash table or list, and gives its value.
    /// >>> H = new MutableHashTable from {a => 1}; remove(H, a); #H
    /// 0
    fn "remove"(_, table: &Entries as MUTABLE_HASH_TABLE, key: &Value) -> Option<Value> {
        table.write().swap_remove(key)
    }
    fn "remove"(cx, list: &Value as MUTABLE_LIST, index: i64) -> Value {
        let removed = cx.get(list, &index.into())?;
        if let Value::MutableList(list) = list {
            let mut items = list.items.write();
            if let Some(position) = index.checked_rem_euclid(items.len() as i64) {
                items.remove(position as usize);
            }
        }
        removed
    }
    /// The entries of two hash tables; a function combines the values of a key that is in both.
    /// >>> pairs merge(hashTable {a => 1}, hashTable {a => 2, b => 5}, plus)
    /// {(a, 3), (b, 5)}
    fn "merge"(cx, a: &Value as HASH_TABLE, b: &Value as HASH_TABLE, collide: &Value as FUNCTION) -> Value {
        let mut map = a.to::<&Entries>()?.read().clone();
        for (key, value) in b.to::<&Entries>()?.pairs() {
            enter(cx, &mut map, key, value, collide)?;
        }
        Value::table(a.class().ancestors().find(|class| b.is(class)).unwrap_or(&HASH_TABLE), map)
    }

    /// The set of the items of a list.
    /// >>> set {2, 1, 2}
    /// set {1, 2}
    fn "set"(_, items: &[Value]) -> Value { Value::set(items) }
    fn "set"(_, set: Value as SET) -> Value { set }
    /// How often each item occurs in a list.
    /// >>> pairs tally {a, b, a}
    /// {(a, 2), (b, 1)}
    fn "tally"(_, items: &[Value]) -> Value {
        let mut counts = indexmap::IndexMap::<_, usize, rustc_hash::FxBuildHasher>::default();
        items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
        Value::table(&TALLY, counts.into_iter().map(|(item, count)| (item.clone(), count.into())))
    }
    fn "toList"(_, set: &Entries as SET) -> Vec<Value> { set.keys() }
    fn "member"(_, item: &Value, set: &Entries as SET) -> bool { set.read().contains_key(item) }
    fn "+"(_, a: &Entries as SET, b: &Entries as SET) -> Value {
        Value::set(a.read().keys().chain(b.read().keys()))
    }
    fn "*"(_, a: &Value as SET, b: &Entries as SET) -> Value {
        filtered(a, |key| b.read().contains_key(key))?
    }
    fn "-"(_, a: &Value as SET, b: &Entries as SET) -> Value {
        filtered(a, |key| !b.read().contains_key(key))?
    }
    fn "-"(_, a: Items as LIST, b: &Entries as SET) -> Value {
        a.with(a.items.iter().filter(|item| !b.read().contains_key(*item)))
    }
    /// Whether every item of one set or list is in another.
    /// >>> isSubset({1}, set {1, 2})
    /// true
    fn "isSubset"(_, a: &Value as SET | VISIBLE_LIST, b: &Value as SET | VISIBLE_LIST) -> bool {
        let [a, b] = [a, b].map(|x| x.as_list().map_or_else(|| x.clone(), Value::set));
        let (a, b) = (a.to::<&Entries>()?.read(), b.to::<&Entries>()?.read());
        a.keys().all(|key| b.contains_key(key))
    }
}
