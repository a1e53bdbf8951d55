//! Interned names.

use std::{cmp::Ordering, fmt, hash::Hash, hash::Hasher, sync::LazyLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// The spelling of a symbol or an operator. Equality is one comparison of addresses.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Name(&'static String);

impl Name {
    pub fn new(text: &str) -> Self {
        static NAMES: LazyLock<Mutex<FxHashMap<&str, Name>>> = LazyLock::new(Mutex::default);
        let mut names = NAMES.lock();
        if let Some(known) = names.get(text) {
            return *known;
        }
        let name = Name(Box::leak(Box::new(text.into())));
        names.insert(name.as_str(), name);
        name
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(other.0)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
