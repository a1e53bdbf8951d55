//! Completing a name.

use itertools::Itertools;

use crate::lang::library;

/// Where the name that ends `text` begins.
pub fn word_start(text: &str) -> usize {
    text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '\'').len()
}

/// The names of the library, of its options and of `variables` that begin with `prefix`.
pub fn names(prefix: &str, variables: &[&'static str]) -> Vec<&'static str> {
    let public = library::INDEX.iter().filter(|(name, entry)| entry.is_public() && library::is_word(name));
    let known = public.flat_map(|(name, entry)| {
        entry.describe().into_iter().flat_map(|entry| entry.options).chain([*name])
    });
    known.chain(variables.iter().copied()).filter(|name| name.starts_with(prefix)).sorted().dedup().collect()
}
