//! Lists and hash tables.

use indexmap::IndexMap;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};
use rustc_hash::FxBuildHasher;

use super::{Type, Value, class::MUTABLE_HASH_TABLE, identity::sort_canonically};
use crate::lang::with_stack;

#[derive(Clone)]
pub struct List {
    pub class: Type,
    pub items: Vec<Value>,
}

pub struct MutableList {
    pub class: Type,
    pub items: RwLock<Vec<Value>>,
}

pub type Map = IndexMap<Value, Value, FxBuildHasher>;

pub struct Table {
    pub class: Type,
    pub mutable: bool,
    pub entries: Entries,
}

impl Table {
    pub fn new(class: &Type, map: Map) -> Self {
        Table { class: class.clone(), mutable: class.is(&MUTABLE_HASH_TABLE), entries: Entries(map.into()) }
    }
}

/// The contents of a hash table or a type.
pub struct Entries(RwLock<Map>);

impl Entries {
    pub const fn empty() -> Self {
        Entries(RwLock::new(Map::with_hasher(FxBuildHasher)))
    }

    pub fn get(&self, key: &Value) -> Option<Value> {
        self.read().get(key).cloned()
    }

    pub fn insert(&self, key: Value, value: Value) {
        self.write().insert(key, value);
    }

    /// The entries in the order of their keys, whatever the order in which they were made.
    pub fn pairs(&self) -> Vec<(Value, Value)> {
        let pairs = self.read().iter().map(|(key, value)| (key.clone(), value.clone())).collect();
        sort_canonically(pairs, |pair| &pair.0)
    }

    /// The keys, in order.
    pub fn keys(&self) -> Vec<Value> {
        sort_canonically(self.read().keys().cloned().collect(), |key| key)
    }

    /// The guard must be dropped before any code of the user runs.
    pub fn read(&self) -> RwLockReadGuard<'_, Map> {
        self.0.read_recursive()
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Map> {
        self.0.write()
    }
}

// A loop can nest collections deeper than the stack would let them be dropped.

impl Drop for List {
    fn drop(&mut self) {
        with_stack(|| self.items.clear());
    }
}

impl Drop for MutableList {
    fn drop(&mut self) {
        with_stack(|| self.items.get_mut().clear());
    }
}

impl Drop for Entries {
    fn drop(&mut self) {
        with_stack(|| self.0.get_mut().clear());
    }
}
