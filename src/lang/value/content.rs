//! What a variable holds, where several threads may see it.
//!
//! Locks and reference counts are most of the cost of a small loop. So a machine integer is read and replaced
//! without the lock, and a caller that has kept a value can tell that it is still the current one.

use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use parking_lot::RwLock;

use super::Value;

/// Stands for any other content than a machine integer. That integer itself goes under the lock.
const ELSEWHERE: i64 = i64::MIN;

/// Empty until the variable is first read or assigned.
pub struct Content {
    integer: AtomicI64,
    /// Counts only while `integer` is [`ELSEWHERE`].
    other: RwLock<Option<Value>>,
    version: AtomicU64,
}

impl Content {
    pub fn new(value: Option<Value>) -> Self {
        Content { integer: integer_in(&value).into(), other: value.into(), version: 0.into() }
    }

    #[inline(always)]
    pub fn get(&self) -> Option<Value> {
        match self.integer.load(Relaxed) {
            ELSEWHERE => self.other.read().clone(),
            n => Some(Value::Int(n)),
        }
    }

    /// Changes whenever content other than an integer is replaced.
    #[inline(always)]
    pub fn version(&self) -> u64 {
        self.version.load(Relaxed)
    }

    /// Replaces one integer by another and says so, or changes nothing.
    #[inline(always)]
    pub fn replace_integer(&self, n: i64) -> bool {
        let is_possible = n != ELSEWHERE && self.integer.load(Relaxed) != ELSEWHERE;
        if is_possible {
            self.integer.store(n, Relaxed);
        }
        is_possible
    }

    /// Returns the old content.
    pub fn replace(&self, value: Option<Value>) -> Option<Value> {
        self.exchange(&mut self.other.write(), value)
    }

    /// Stores a value if the content is empty or `is_blank`, and returns the content.
    pub fn fill(&self, is_blank: impl Fn(&Value) -> bool, value: impl FnOnce() -> Value) -> Value {
        let mut other = self.other.write();
        match (self.integer.load(Relaxed), &*other) {
            (ELSEWHERE, Some(old)) if !is_blank(old) => old.clone(),
            (ELSEWHERE, _) => {
                let new = value();
                self.exchange(&mut other, Some(new.clone()));
                new
            }
            (n, _) => Value::Int(n),
        }
    }

    fn exchange(&self, other: &mut Option<Value>, value: Option<Value>) -> Option<Value> {
        let previous = self.integer.load(Relaxed);
        self.integer.store(integer_in(&value), Relaxed);
        self.version.store(self.version() + 1, Relaxed);
        let old = std::mem::replace(other, value);
        if previous == ELSEWHERE { old } else { Some(Value::Int(previous)) }
    }
}

fn integer_in(value: &Option<Value>) -> i64 {
    if let Some(Value::Int(n)) = value { *n } else { ELSEWHERE }
}
