//! The reference manual, made from the documentation at each definition.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::lang::library::{self, INDEX, docs::TOPICS};

/// The first topic in which a name is documented.
fn topic(name: &str) -> usize {
    let described = INDEX[name].describe().into_iter().filter(|entry| !entry.example.is_empty());
    described.filter_map(|entry| entry.topic()).min().unwrap_or(0)
}

pub fn markdown() -> String {
    let mut topics = BTreeMap::<usize, Vec<&str>>::new();
    for name in
        library::public_names().sorted_by_key(|name| (!library::is_word(name), name.to_lowercase(), *name))
    {
        topics.entry(topic(name)).or_default().push(name);
    }
    let mut text = String::from(
        "# Reference\n\nWhat `help` says of each name. The tests run every example. \
         `cialg --reference > docs/reference.md` writes this page.\n",
    );
    for (topic, names) in topics {
        text += &format!("\n## {}\n", TOPICS[topic].0);
        for (name, page) in names.into_iter().filter_map(|name| Some((name, library::docs::page(name)?))) {
            let (signatures, rest) = page.split_once("\n\n").unwrap_or((&page, ""));
            let signatures =
                signatures.lines().filter(|line| *line != name).map(|line| format!("`{line}`")).join(", ");
            text += &[format!("\n### `{name}`"), signatures, rest.into()]
                .iter()
                .filter(|part| !part.is_empty())
                .join("\n\n");
            text.push('\n');
        }
    }
    text
}
