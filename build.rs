//! Embeds `stdlib/**/*.ci`, with an index of the declarations in each file.
//!
//! A declaration starts in column 0. Its head, the text before `=` or `:=`, says what it declares.

use std::{
    env,
    fmt::Write,
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
};

struct Declaration {
    /// Each name that it may declare something under, with the `Kind` of that something.
    heads: Vec<(String, String)>,
    doc: Range<usize>,
    code: Range<usize>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=stdlib");
    let (mut files, mut items) = (String::new(), String::new());
    for (file, path) in sources(Path::new("stdlib"))?.iter().enumerate() {
        writeln!(files, "File {{ path: {path:?}, text: include_str!({:?}) }},", path.canonicalize()?)?;
        let found = declarations(&fs::read_to_string(path)?)
            .map_err(|line| format!("{path:?} must begin with a declaration: {line}"))?;
        for Declaration { heads, doc, code } in found {
            for (name, kind) in heads {
                writeln!(
                    items,
                    "Item {{ name: {name:?}, kind: Kind::{kind}, file: {file}, doc: {doc:?}, code: {code:?} }},"
                )?;
            }
        }
    }
    let index = format!("pub static FILES: &[File] = &[{files}];\npub static ITEMS: &[Item] = &[{items}];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("stdlib.rs"), index)?)
}

fn sources(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            paths.extend(sources(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "ci") {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn declarations(text: &str) -> Result<Vec<Declaration>, &str> {
    let mut found: Vec<Declaration> = Vec::new();
    let (mut start, mut doc_start) = (0, None);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        if line.starts_with("---") {
            doc_start.get_or_insert(start);
        } else if !line.starts_with("--") && !line.trim().is_empty() {
            let heads = heads(line);
            if heads.is_empty() {
                found.last_mut().ok_or(line)?.code.end = end;
            } else {
                found.push(Declaration { heads, doc: doc_start.unwrap_or(start)..start, code: start..end });
            }
            doc_start = None;
        }
        start = end;
    }
    Ok(found)
}

/// What a line declares, if it begins a declaration.
fn heads(line: &str) -> Vec<(String, String)> {
    let is_word =
        |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "'$".contains(c));
    if let Some((name, _)) = line
        .split_once(" =")
        .filter(|(name, rest)| is_word(name.trim_end()) && rest.starts_with(char::is_whitespace))
    {
        return vec![(name.trim_end().into(), "Global".into())];
    }
    let Some((head, _)) = line.split_once(":=").filter(|_| !line.starts_with([' ', '\t', ')', '}'])) else {
        return Vec::new();
    };
    let head = head.replace(['(', ')', ','], " ");
    let tokens = tokens(&head, is_word);
    let method = |name: &str, types: &[&str]| (name.replace('⫫', "_||_"), format!("Method(&{types:?})"));
    let is_operator = |token: &str| !is_word(token) || ["and", "or", "xor", "not"].contains(&token);
    match tokens[..] {
        [name] => vec![(name.into(), "Private".into())],
        ["new", class] => vec![method("NewMethod", &[class])],
        ["new", class, "from", from] => vec![method("NewFromMethod", &[class, from])],
        [left, operator, right] if is_operator(operator) => vec![method(operator, &[left, right])],
        [class, operator] if is_operator(operator) => vec![method(operator, &[class])],
        // Only running it tells a function applied to a type from two adjacent types.
        [left, right] if left.starts_with(char::is_uppercase) => {
            vec![method(left, &[right]), method("SPACE", &[left, right])]
        }
        [name, ref types @ ..] if types.iter().all(|name| is_word(name)) => vec![method(name, types)],
        _ => Vec::new(),
    }
}

/// The words and the operators of a head.
fn tokens(head: &str, is_word: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut tokens = Vec::new();
    for mut chunk in head.split_whitespace() {
        while let Some(first) = chunk.chars().next() {
            let in_word = |c: char| is_word(c.encode_utf8(&mut [0; 4]));
            let (token, rest) =
                chunk.split_at(chunk.find(|c| in_word(c) != in_word(first)).unwrap_or(chunk.len()));
            tokens.push(token);
            chunk = rest;
        }
    }
    tokens
}
