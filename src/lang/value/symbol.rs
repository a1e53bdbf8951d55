//! Symbols, and the variables that hold their values.

use std::sync::{Arc, atomic::AtomicBool};

use super::{
    Type, Value,
    class::{KEYWORD, SYMBOL},
    content::Content,
};
use crate::lang::Name;

/// A global symbol is only its name, so `symbol x` is the same key for the user and the library.
#[derive(Clone)]
pub struct Symbol {
    pub name: Name,
    pub local: Option<Arc<Variable>>,
}

impl Symbol {
    pub fn global(name: Name) -> Self {
        Symbol { name, local: None }
    }

    /// A symbol equal to no other, whose value no global name shows.
    pub fn fresh(name: Name) -> Self {
        Variable::new(name, Scope::Local, None).symbol()
    }

    pub(super) fn class(&self) -> &'static Type {
        if self.name.as_str().starts_with(char::is_alphabetic) { &SYMBOL } else { &KEYWORD }
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.local.as_ref().map(Arc::as_ptr) == other.local.as_ref().map(Arc::as_ptr)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    Local,
    /// The user's global, which starts with the library's value of that name.
    User,
    Library,
    /// Private to the library file of this number.
    Private(usize),
}

pub struct Variable {
    pub name: Name,
    pub scope: Scope,
    pub value: Content,
    pub protected: AtomicBool,
}

impl Variable {
    pub fn new(name: Name, scope: Scope, value: Option<Value>) -> Arc<Self> {
        Arc::new(Variable { name, scope, value: Content::new(value), protected: false.into() })
    }

    pub fn symbol(self: &Arc<Self>) -> Symbol {
        let global = matches!(self.scope, Scope::User | Scope::Library);
        Symbol { name: self.name, local: (!global).then(|| self.clone()) }
    }
}
