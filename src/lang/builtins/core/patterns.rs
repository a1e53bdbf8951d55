//! Regular expressions, in Perl's syntax. `^` and `$` match at each line.

use std::{cell::RefCell, rc::Rc};

use fancy_regex::{Regex, RegexBuilder};

use crate::lang::prelude::*;

type Captures<'t> = fancy_regex::Captures<'t, str>;

fn failure(error: fancy_regex::Error) -> Error {
    Error::new(format!("in the regular expression: {error}"))
}

fn compile(pattern: &str) -> Result<Rc<Regex>> {
    const KEPT: usize = 16;
    thread_local!(static RECENT: RefCell<Vec<(String, Rc<Regex>)>> = RefCell::default());
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, regex)) = recent.iter().find(|(known, _)| known == pattern) {
            return Ok(regex.clone());
        }
        let regex = Rc::new(RegexBuilder::new(pattern).multi_line(true).crlf(true).build().map_err(failure)?);
        recent.truncate(KEPT - 1);
        recent.insert(0, (pattern.into(), regex.clone()));
        Ok(regex)
    })
}

fn matches<'t>(cx: &Cx, pattern: &str, text: &'t str) -> Result<Vec<Captures<'t>>> {
    let regex = compile(pattern)?;
    let found = regex.captures_iter(text).map(|captures| {
        cx.control.check()?;
        captures.map_err(failure)
    });
    found.collect()
}

/// Fills in a template: `\1` or `$1` is a group, `$&` the match, and `\U`, `\L` and `\E` set the case.
fn expand(template: &str, captures: &Captures) -> String {
    let group = |i: usize| captures.get(i).map_or("", |found| found.as_str());
    let (mut text, mut case) = (String::new(), 'E');
    let mut characters = template.chars().peekable();
    while let Some(character) = characters.next() {
        let next = characters
            .next_if(|&next| character == '\\' || character == '$' && "0123456789&$".contains(next));
        let piece = match (character, next) {
            (_, Some(digit @ '0'..='9')) => group(digit as usize - '0' as usize).into(),
            ('$', Some('&')) => group(0).into(),
            (_, Some(mode @ ('U' | 'L' | 'E'))) => {
                case = mode;
                continue;
            }
            (_, Some('n')) => "\n".into(),
            (_, Some('t')) => "\t".into(),
            _ => String::from(next.unwrap_or(character)),
        };
        text += &match case {
            'U' => piece.to_uppercase(),
            'L' => piece.to_lowercase(),
            _ => piece,
        };
    }
    text
}

/// The template, filled in for each match.
fn expand_all(cx: &Cx, template: &str, found: &[Captures]) -> Result<Vec<String>> {
    found.iter().map(|captures| Ok(cx.control.check().map(|()| expand(template, captures))?)).collect()
}

/// The parts of `text` between the matches of one group.
fn split<'t>(text: &'t str, found: &[Captures], group: usize) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for cut in found.iter().filter_map(|captures| captures.get(group)) {
        if cut.start() >= start {
            parts.push(&text[start..cut.start()]);
            start = cut.end();
        }
    }
    parts.push(&text[start..]);
    parts
}

fn separate<'t>(cx: &Cx, pattern: &str, group: usize, text: &'t str) -> Result<Vec<&'t str>> {
    // A lone special character can only have been meant literally.
    let pattern = if pattern.len() == 1 { fancy_regex::escape(pattern) } else { pattern.into() };
    let mut found = matches(cx, &pattern, text)?;
    found.retain(|captures| captures.get(0).is_some_and(|all| all.end() > 0 && all.start() < text.len()));
    Ok(split(text, &found, group))
}

/// The position and length of each group of the first match at or after a position, all in characters.
fn locate(pattern: &str, start: usize, text: &str) -> Result<Option<Vec<(usize, usize)>>> {
    let offset = text.char_indices().nth(start).map_or(text.len(), |(offset, _)| offset);
    let captures = compile(pattern)?.captures_from_pos(text, offset).map_err(failure)?;
    let place =
        |group: fancy_regex::Match| (text[..group.start()].chars().count(), group.as_str().chars().count());
    Ok(captures.map(|captures| captures.iter().map(|group| group.map_or((0, 0), place)).collect()))
}

builtins! {
    /// Whether a pattern, or one of a list of them, matches somewhere in a string.
    /// >>> match("^a.c$", "abc")
    /// true
    fn "match"(_, pattern: &str, text: &str) -> bool { locate(pattern, 0, text)?.is_some() }
    /// The position and length of the first match of a pattern and of each of its groups, or `null`.
    /// >>> regex("b(c)", "abc")
    /// {(1, 2), (2, 1)}
    fn "regex"(_, pattern: &str, text: &str) -> Option<Vec<(usize, usize)>> { locate(pattern, 0, text)? }
    fn "regex"(_, pattern: &str, start: usize, text: &str) -> Option<Vec<(usize, usize)>> {
        locate(pattern, start, text)?
    }
    fn "replace"(cx, pattern: &str, template: &str, text: &str) -> String {
        let found = matches(cx, pattern, text)?;
        let replacements = expand_all(cx, template, &found)?;
        itertools::interleave(split(text, &found, 0).into_iter().map(String::from), replacements).collect()
    }
    fn "select"(cx, pattern: &str, text: &str) -> Value {
        Value::list(expand_all(cx, "$&", &matches(cx, pattern, text)?)?)
    }
    fn "select"(cx, pattern: &str, template: &str, text: &str) -> Value {
        Value::list(expand_all(cx, template, &matches(cx, pattern, text)?)?)
    }
    /// The parts of a string between the matches of a pattern, or of one of its groups; by default, between
    /// lines.
    /// >>> separate(", *", "a, b,c")
    /// {a, b, c}
    fn "separate"(cx, pattern: &str, text: &str) -> Value { separate(cx, pattern, 0, text)?.into() }
    fn "separate"(cx, pattern: &str, group: usize, text: &str) -> Value {
        separate(cx, pattern, group, text)?.into()
    }
    fn "separate"(cx, text: &str) -> Value { separate(cx, "\r?\n", 0, text)?.into() }
    fn "lines"(cx, pattern: &str, text: &str) -> Value {
        let mut parts = separate(cx, pattern, 0, text)?;
        parts.pop_if(|last| last.is_empty());
        parts.into()
    }
    /// A pattern that matches just the given text.
    /// >>> regexQuote "a.b"
    /// a\.b
    fn "regexQuote"(_, text: &str) -> String { fancy_regex::escape(text).into_owned() }
}
