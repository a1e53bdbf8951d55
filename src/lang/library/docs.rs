//! The documentation that stands at each definition.

use itertools::Itertools;

use super::{Entry, FILES, INDEX, Kind};
use crate::lang::{builtins::declare::Role, method::signature};

/// The folders of builtins and of the `stdlib`, in order, under their headings.
pub const TOPICS: &[(&str, &str)] = &[
    ("The language", "core value"),
    ("Rings and matrices", "rings"),
    ("Ideals", "ideals"),
    ("Solving", "solve"),
    ("Lattices and toric ideals", "toric"),
    ("Modules", "modules"),
    ("Graphs", "graphs"),
    ("Statistical models", "models"),
    ("Conditional independence", "independence"),
    ("Structural equation models", "sem"),
];

/// One declaration, as the manual describes it.
pub struct Described {
    pub file: &'static str,
    /// How it is called; none for a constant or a plain function.
    pub signature: Option<String>,
    pub options: Vec<&'static str>,
    pub text: String,
    /// A transcript: inputs after `>>> `, each followed by its output.
    pub example: String,
}

impl Described {
    fn new(file: &'static str, comment: &str, signature: Option<String>, options: Vec<&'static str>) -> Self {
        let lines = comment.lines().map(|line| line.strip_prefix("---").unwrap_or(line));
        let lines: Vec<_> = lines
            .filter(|line| !line.starts_with("--"))
            .map(|line| line.strip_prefix(' ').unwrap_or(line))
            .collect();
        let (text, example) =
            lines.split_at(lines.iter().position(|line| line.starts_with(">>>")).unwrap_or(lines.len()));
        Described {
            file,
            signature,
            options,
            text: text.join("\n").trim().into(),
            example: example.join("\n").trim_end().into(),
        }
    }

    /// Its place among the [`TOPICS`].
    pub fn topic(&self) -> Option<usize> {
        let parts = self.file.split(['/', '\\']);
        TOPICS.iter().position(|(_, folders)| parts.clone().any(|part| folders.split(' ').contains(&part)))
    }
}

impl Entry {
    pub fn describe(&self) -> Vec<Described> {
        let builtins = self.builtins.iter().filter(|builtin| builtin.role != Role::Internal).map(|builtin| {
            let classes = builtin.parameters.iter().map(|parameter| {
                if parameter.rest { "...".into() } else { parameter.classes().iter().join("|") }
            });
            let signature =
                (builtin.role == Role::Method).then(|| signature(builtin.name, &classes.collect::<Vec<_>>()));
            Described::new(builtin.file, builtin.doc, signature, builtin.options.to_vec())
        });
        let items = self.items.iter().filter_map(|item| {
            let file = &FILES[item.file];
            let signature = match item.kind {
                Kind::Private => return None,
                Kind::Global => None,
                // The index guesses at adjacency whenever a name with a capital is applied to one type.
                Kind::Method([left, _]) if item.name == "SPACE" && super::is_function(left) => return None,
                Kind::Method(names) => {
                    Some(signature(item.name, &names.iter().map(ToString::to_string).collect::<Vec<_>>()))
                }
            };
            Some(Described::new(
                file.path,
                &file.text[item.doc.clone()],
                signature,
                options_in(&file.text[item.code.clone()]),
            ))
        });
        builtins.chain(items).collect()
    }
}

/// The keys of the list of defaults before a `>>` or after `Options =>`.
fn options_in(code: &'static str) -> Vec<&'static str> {
    let before_arrow = code.split("->").next().unwrap_or_default();
    let defaults = before_arrow.split_once('{').map_or("", |(_, defaults)| defaults);
    let keys = defaults.split("=>").collect::<Vec<_>>();
    let last_word = |text: &'static str| text.trim_end().rsplit(|c: char| !c.is_alphanumeric()).next();
    keys[..keys.len() - 1].iter().filter_map(|text| last_word(text)).collect()
}

/// The help for a public name: its signatures and options, then each description with its example.
pub fn page(name: &str) -> Option<String> {
    let mut described = INDEX.get(name).filter(|entry| entry.is_public())?.describe();
    described.sort_by_key(Described::topic);
    let mut head: Vec<String> =
        described.iter().filter_map(|entry| entry.signature.clone()).unique().collect();
    if head.is_empty() {
        head.push(name.into());
    }
    let options = described.iter().flat_map(|entry| &entry.options).unique().join(", ");
    head.extend((!options.is_empty()).then(|| format!("Options: {options}")));
    let paragraphs = described.iter().flat_map(|entry| {
        [
            entry.text.clone(),
            entry.example.lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n"),
        ]
    });
    Some([head.join("\n")].into_iter().chain(paragraphs.filter(|text| !text.is_empty())).join("\n\n"))
}

/// The declarations of a name in the `stdlib`.
pub fn code(name: &str) -> Option<String> {
    let items = INDEX.get(name)?.items.iter().filter(|item| item.kind != Kind::Private);
    Some(items.map(|item| FILES[item.file].text[item.code.clone()].trim_end()).join("\n"))
        .filter(|code| !code.is_empty())
}
