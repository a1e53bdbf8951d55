//! Strings. Positions and lengths count characters.

use crate::lang::prelude::*;

fn concatenate(cx: &Cx, part: &Value, text: &mut String) -> Result<()> {
    match part {
        Value::Null => {}
        Value::String(more) => {
            cx.reserve((text.len() + more.len()) as u128, "the string")?;
            text.push_str(more);
        }
        Value::Symbol(symbol) => text.push_str(symbol.name.as_str()),
        Value::Int(blanks) => {
            let blanks = usize::try_from(*blanks).unwrap_or(0);
            cx.reserve(blanks as u128, "the string")?;
            text.push_str(&" ".repeat(blanks));
        }
        _ => {
            let list =
                part.to::<super::lists::Items>().map_err(|_| part.expected("strings to concatenate"))?;
            cx.nested(|| list.items.iter().try_for_each(|item| concatenate(cx, item, text)))?;
        }
    }
    Ok(())
}

/// `count` characters from `start`, which counts from the end if it is negative.
fn substring(text: &str, start: i64, count: i64) -> String {
    let start = if start < 0 { start + text.chars().count() as i64 } else { start };
    let count = count.saturating_add(start.min(0));
    let rest = without_first(text, start);
    rest[..rest.len() - without_first(rest, count).len()].to_owned()
}

fn without_first(text: &str, count: i64) -> &str {
    let mut characters = text.chars();
    if count > 0 {
        characters.nth(count as usize - 1);
    }
    characters.as_str()
}

builtins! {
    /// Joins strings, symbols and nested lists of them; an integer stands for so many blanks.
    /// >>> concatenate("a", {1, "b"})
    /// a b
    fn "concatenate"(cx, parts: Rest) -> String {
        let mut text = String::new();
        parts.iter().try_for_each(|part| concatenate(cx, part, &mut text))?;
        text
    }
    fn "|"(cx, a: &str, b: &str) -> String {
        cx.reserve((a.len() + b.len()) as u128, "the string")?;
        [a, b].concat()
    }
    fn "|"(_, a: &str, b: Int) -> String { format!("{a}{b}") }
    fn "|"(_, a: Int, b: &str) -> String { format!("{a}{b}") }
    /// The part of a string from a position, or of a given length from there.
    /// >>> substring(1, 2, "abcd")
    /// bc
    fn "substring"(_, start: i64, count: i64, text: &str) -> String { substring(text, start, count) }
    fn "substring"(_, start: i64, text: &str) -> String { substring(text, start, i64::MAX) }
    fn "reverse"(_, text: &str) -> String { text.chars().rev().collect() }
    /// The characters of a string.
    /// >>> characters "ab"
    /// {a, b}
    fn "characters"(_, text: &str) -> Value { Value::list(text.chars().map(String::from)) }
    /// The bytes of a string, or the string with some bytes.
    /// >>> ascii "AB"
    /// {65, 66}
    fn "ascii"(_, text: &str) -> Value { Value::list(text.bytes().map(u32::from)) }
    fn "ascii"(_, bytes: Vec<u32>) -> String {
        let bytes: Option<Vec<u8>> = bytes.into_iter().map(|byte| byte.try_into().ok()).collect();
        bytes
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .ok_or_else(|| Error::new("expected the bytes of UTF-8 text"))?
    }
    /// The lines of a string, or its parts between the matches of a pattern.
    /// >>> lines "a\nb\n"
    /// {a, b}
    fn "lines"(_, text: &str) -> Value { Value::list(text.lines()) }
    /// A string in lower case.
    /// >>> toLower "AbC"
    /// abc
    fn "toLower"(_, text: &str) -> String { text.to_lowercase() }
    /// A string in upper case.
    /// >>> toUpper "AbC"
    /// ABC
    fn "toUpper"(_, text: &str) -> String { text.to_uppercase() }
}
