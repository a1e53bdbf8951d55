//! Native values: what a Rust type must say to be a value of the language.

use std::{any::Any, cmp::Ordering, hash::Hasher, sync::OnceLock};

use super::{Net, Type, Value, class::CACHE_TABLE};
use crate::lang::{Cx, Result, display};

/// One operand of a run `a + b - c`.
pub struct Term {
    pub negated: bool,
    pub value: Value,
}

/// A native value, or the payload of a [`Type`]. Its operators and functions are ordinary builtins.
pub trait Object: Any + Send + Sync {
    /// The type under which a builtin with an argument `&Self` is installed.
    fn base_class() -> &'static Type
    where
        Self: Sized;

    /// `class x`: the base class or a descendant of it.
    fn class(&self) -> Type;

    /// `toString x`.
    fn text(&self, cx: &Cx) -> Result<String>;

    /// `net x`, which is what the prompt and `print` show.
    fn net(&self, cx: &Cx) -> Result<Net> {
        Ok(self.text(cx)?.as_str().into())
    }

    /// `texMath x`.
    fn tex(&self, cx: &Cx) -> Result<String> {
        Ok(display::tex::verbatim(&self.text(cx)?))
    }

    /// The lists, tables, strings and numbers that `toJSON` writes for it.
    fn json(&self, cx: &Cx) -> Result<Value> {
        Ok(self.text(cx)?.into())
    }

    /// What follows `o1 :`, if not just the class.
    fn after_print(&self, _cx: &Cx) -> Result<Option<String>> {
        Ok(None)
    }

    /// `===`, for two objects that are not the very same one.
    fn same(&self, _other: &Value) -> bool {
        false
    }

    /// Must agree with [`Object::same`].
    fn hash_into(&self, _state: &mut dyn Hasher) {}

    /// The order for `?`, `<` and `sort`, and in which sets are listed.
    fn compare(&self, _other: &Value) -> Option<Ordering> {
        None
    }

    /// `x#key`; for `x.key`, the key is a symbol.
    fn get(&self, _cx: &Cx, _key: &Value) -> Result<Option<Value>> {
        Ok(None)
    }

    /// `x.cache`.
    fn cache(&self) -> Option<&Cache> {
        None
    }

    /// The sum of all the terms, among which is `self`; or `None` to have them added one by one.
    fn sum(&self, _cx: &Cx, _terms: &[Term]) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Adds a term in place and says so, or changes nothing. It serves `s = s + t`.
    fn absorb(&mut self, _term: &Term) -> bool {
        false
    }

    /// Called on the payload of the type `this` whenever that type is assigned to a user's global variable.
    fn named(&self, _cx: &Cx, _this: &Type) -> Result<()> {
        Ok(())
    }
}

/// A `CacheTable` that is made when it is first asked for.
#[derive(Clone, Default)]
pub struct Cache(OnceLock<Value>);

impl Cache {
    pub fn table(&self) -> &Value {
        self.0.get_or_init(|| Value::table(&CACHE_TABLE, []))
    }
}
