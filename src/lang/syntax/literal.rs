//! The values of numbers and strings as they are written.

use num_bigint::BigInt;

use super::tree::Kind;
use crate::algebra::arith::Int;

pub fn number(text: &str) -> Option<Kind> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse::<i64>().map(Int::new).or_else(|_| text.parse()).ok().map(Kind::Integer);
    }
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.to_lowercase().strip_prefix(prefix) {
            return BigInt::parse_bytes(digits.as_bytes(), radix).map(|n| Kind::Integer(n.into()));
        }
    }
    // Reals are machine floats, so a stated precision, the `p100` of `1.5p100e3`, is dropped.
    let (mantissa, rest) = text.split_once('p').unwrap_or((text, ""));
    let exponent = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    format!("{mantissa}{exponent}").parse().ok().map(Kind::Real)
}

/// The string that a quoted literal stands for, or what is wrong with it.
pub fn string(literal: &str) -> Result<String, String> {
    let body = literal[1..literal.len() - 1].replace("\r\n", "\n");
    let mut text = String::with_capacity(body.len());
    let mut rest = body.as_str();
    while let Some((before, after)) = rest.split_once('\\') {
        text.push_str(before);
        let code = |skip: usize, length: usize, radix: u32| {
            let digits = after.get(skip..skip + length)?;
            Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, skip + length))
        };
        let letter = after.chars().next().unwrap_or_default();
        let escape = match letter {
            'u' => code(1, 4, 16),
            'x' => code(1, 2, 16),
            '0'..='7' => (1..=3).rev().find_map(|length| code(0, length, 8)),
            _ => "ntrfvabe\\\""
                .find(letter)
                .and_then(|i| "\n\t\r\x0c\x0b\x07\x08\x1b\\\"".chars().nth(i))
                .zip(Some(1)),
        };
        let (character, length) = escape.ok_or_else(|| format!("unknown escape sequence `\\{letter}`"))?;
        text.push(character);
        rest = &after[length..];
    }
    Ok(text + rest)
}

/// In a `///` string, an even run of 2n slashes stands for n + 1, and a closing run of 2n + 3 for n.
pub fn raw_string(literal: &str) -> String {
    let body = literal[3..literal.len() - 3].replace("\r\n", "\n");
    let mut text = String::with_capacity(body.len());
    let mut rest = body.as_str();
    while let Some(start) = rest.find('/') {
        text.push_str(&rest[..start]);
        let after = rest[start..].trim_start_matches('/');
        let run = rest.len() - start - after.len();
        text.push_str(&"/".repeat(run / 2 + usize::from(!after.is_empty())));
        rest = after;
    }
    text + rest
}
