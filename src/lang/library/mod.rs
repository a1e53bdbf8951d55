//! The library: the builtins and the embedded `stdlib`, as one index by name.
//!
//! `build.rs` cuts each file into declarations, so that only those that a program uses are ever parsed.

pub mod coverage;
pub mod docs;
mod load;

use std::{ops::Range, sync::LazyLock};

pub use load::Loader;
use rustc_hash::FxHashMap;

use super::{
    Name,
    builtins::{
        self,
        declare::{Builtin, Role},
    },
    value::{Scope, Type},
};

pub struct File {
    pub path: &'static str,
    pub text: &'static str,
}

/// A declaration in the `stdlib`.
pub struct Item {
    pub name: &'static str,
    pub kind: Kind,
    pub file: usize,
    /// Its `---` comment.
    pub doc: Range<usize>,
    pub code: Range<usize>,
}

#[derive(PartialEq)]
pub enum Kind {
    Global,
    Private,
    /// A method for the types of these names.
    Method(&'static [&'static str]),
}

include!(concat!(env!("OUT_DIR"), "/stdlib.rs"));

impl Item {
    pub(super) fn fits(&self, classes: &[Type]) -> bool {
        let Kind::Method(names) = self.kind else { return false };
        let descends = |(class, wanted): (&Type, &&str)| {
            class.ancestors().filter_map(Type::name).any(|name| name.as_str() == *wanted)
        };
        names.len() == classes.len() && classes.iter().zip(names).all(descends)
    }
}

/// All that is declared under one name.
#[derive(Default)]
pub struct Entry {
    pub builtins: Vec<&'static Builtin>,
    pub items: Vec<&'static Item>,
}

impl Entry {
    pub fn is_public(&self) -> bool {
        self.builtins.iter().any(|builtin| builtin.role != Role::Internal)
            || self.items.iter().any(|item| item.kind != Kind::Private && !item.doc.is_empty())
    }

    fn methods(&self) -> impl Iterator<Item = &'static Item> {
        self.items.iter().copied().filter(|item| matches!(item.kind, Kind::Method(_)))
    }
}

pub static INDEX: LazyLock<FxHashMap<&str, Entry>> = LazyLock::new(|| {
    let mut index = FxHashMap::<_, Entry>::with_capacity_and_hasher(2048, Default::default());
    builtins::all().for_each(|builtin| index.entry(builtin.name).or_default().builtins.push(builtin));
    ITEMS.iter().for_each(|item| index.entry(item.name).or_default().items.push(item));
    index
});

/// The declaration that assigns to a variable of the library.
pub fn definition(scope: Scope, name: Name) -> Option<&'static Item> {
    INDEX.get(name.as_str())?.items.iter().copied().find(|item| match item.kind {
        Kind::Global => scope == Scope::Library,
        Kind::Private => scope == Scope::Private(item.file),
        Kind::Method(_) => false,
    })
}

/// Whether a name is only that of methods, and so not that of a type.
fn is_function(name: &str) -> bool {
    INDEX.get(name).is_some_and(|entry| {
        entry.builtins.iter().all(|builtin| builtin.role != Role::Constant)
            && entry.items.iter().all(|item| item.kind != Kind::Global)
    })
}

/// The names and operators that users can see.
pub fn public_names() -> impl Iterator<Item = &'static str> {
    INDEX.iter().filter(|(_, entry)| entry.is_public()).map(|(name, _)| *name)
}

/// Whether a name of the index is one that can be typed as such, and not an operator.
pub fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name != "SPACE" && !super::method::is_operator_name(name)
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest_name(typed: &str, others: Vec<&'static str>) -> Option<&'static str> {
    let lower = typed.to_lowercase();
    let candidates = public_names().chain(others).filter(|name| *name != typed && name.len() > 1);
    let scored = candidates.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name));
    scored.min().filter(|(distance, _)| *distance <= typed.len() / 3).map(|(_, name)| name)
}
