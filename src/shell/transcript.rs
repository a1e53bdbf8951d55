//! Reading a dialogue that was copied from a terminal, a web page or a paper.

use itertools::Itertools;

use crate::lang::syntax::{self, Statements, Token};

/// One input, with what followed it up to the next prompt.
pub struct Exchange {
    pub number: usize,
    pub input: String,
    pub output: String,
}

/// What typesetting makes of code, and what was typed.
const TYPESET: &[(&str, &str)] = &[
    ("−‐‑–", "-"),
    ("—", "--"),
    ("“”„″", "\""),
    ("‘’′", "'"),
    ("\u{a0}\u{2002}\u{2003}\u{2007}\u{2009}\u{200a}\u{202f}", " "),
    ("\u{ad}\u{200b}\u{feff}\r", ""),
    ("∗⋅·×", "*"),
    ("ˆ", "^"),
    ("˜∼", "~"),
    ("∣", "|"),
    ("→", "->"),
    ("⇒", "=>"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("ﬀ", "ff"),
    ("ﬁ", "fi"),
    ("ﬂ", "fl"),
    ("ﬃ", "ffi"),
];

fn replaced(text: &str, applies: impl Fn(&str) -> bool) -> String {
    let typed = |c: char| TYPESET.iter().find(|(typeset, typed)| typeset.contains(c) && applies(typed));
    text.chars().map(|c| typed(c).map_or(c.to_string(), |(_, typed)| (*typed).into())).collect()
}

/// Undoes typesetting, but not inside strings and comments.
pub fn mended(text: &str) -> String {
    // First the marks that begin strings and comments, since they decide what else is code.
    let stages: [fn(&str) -> bool; 2] = [|typed| matches!(typed, "\"" | "--"), |_| true];
    stages.iter().fold(text.replace('\r', ""), |text, applies| {
        let (mut result, mut done) = (String::new(), 0);
        for (_, kept) in
            syntax::tokens(&text).filter(|(token, _)| matches!(token, Token::String | Token::Comment))
        {
            result.extend([&replaced(&text[done..kept.start], applies), &text[kept.clone()]]);
            done = kept.end;
        }
        result + &replaced(&text[done..], applies)
    })
}

/// The number and the length of a label such as `i12 :` or `o12 =` at the start of `text`.
fn label(text: &str, letter: char, marks: &[char]) -> Option<(usize, usize)> {
    let digits = text.strip_prefix(letter)?;
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after.strip_prefix(char::is_whitespace)?.trim_start_matches(' ').strip_prefix(marks)?;
    let rest = if rest.is_empty() || rest.starts_with(['\n', '\r']) {
        rest
    } else {
        rest.strip_prefix(char::is_whitespace)?
    };
    Some((digits[..digits.len() - after.len()].parse().ok()?, text.len() - rest.len()))
}

/// Each label that follows a blank: where it is, its number and its length.
fn labels<'a>(
    text: &'a str,
    letter: char,
    marks: &'a [char],
) -> impl Iterator<Item = (usize, usize, usize)> + 'a {
    let starts =
        text.match_indices(letter).filter(|(i, _)| *i == 0 || text[..*i].ends_with(char::is_whitespace));
    starts.filter_map(move |(i, _)| {
        label(&text[i..], letter, marks).map(|(number, length)| (i, number, length))
    })
}

fn starts_line(text: &str, position: usize) -> bool {
    let before = text[..position].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

pub fn without_prompt(line: &str) -> &str {
    label(line, 'i', &[':']).map_or(line, |(_, length)| &line[length..])
}

/// The code in what was typed or pasted at the prompt.
pub fn pasted(text: &str) -> String {
    if label(text.trim_start(), 'i', &[':']).is_none() {
        return text.into();
    }
    exchanges(text).1.into_iter().map(|exchange| exchange.input).join("\n")
}

/// The text before the first prompt, and the exchanges; none if `text` is no transcript.
pub fn exchanges(text: &str) -> (&str, Vec<Exchange>) {
    /// In the middle of a line, a prompt counts only if its number is at most this far ahead.
    const GREATEST_STEP: usize = 20;
    let mut prompts: Vec<(usize, usize, usize)> = Vec::new();
    for (position, number, length) in labels(text, 'i', &[':']) {
        let follows = prompts.last().map_or_else(
            || number == 1 && labels(&text[position..], 'o', &['=']).next().is_some(),
            |last| number > last.1 && number - last.1 <= GREATEST_STEP,
        );
        if follows || starts_line(text, position) {
            prompts.push((position, number, length));
        }
    }
    let ends = prompts.iter().skip(1).map(|prompt| prompt.0).chain([text.len()]);
    let exchanges = prompts.iter().zip(ends).map(|(&(position, number, length), end)| {
        let body = &text[(position + length).min(end)..end];
        let (input, output) = body.split_at(input_length(body, number));
        let indent = " ".repeat(length);
        let input = input.trim().lines().map(|line| line.strip_prefix(&indent).unwrap_or(line)).join("\n");
        Exchange { number, input: mended(&input), output: output.into() }
    });
    (&text[..prompts.first().map_or(0, |prompt| prompt.0)], exchanges.collect())
}

/// An input ends at the first line that completes it, or where its output's label stands.
fn input_length(body: &str, number: usize) -> usize {
    let output = labels(body, 'o', &['=', ':']).find(|label| label.1 >= number).map(|label| label.0);
    let limit = output.unwrap_or(body.len());
    let line_ends = body[..limit].match_indices('\n').map(|(end, _)| end);
    let complete = |end: &usize| {
        let code = mended(&body[..*end]);
        Statements::new(&code).next().is_some() && !syntax::is_incomplete(&code)
    };
    line_ends
        .into_iter()
        .find(complete)
        .unwrap_or_else(|| output.map_or(limit, |_| without_exponents(&body[..limit]).len()))
}

/// When lines are run together, the exponents above an output land at the end of its input.
fn without_exponents(mut input: &str) -> &str {
    loop {
        let before = input.trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
        let word = before.trim_end().rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let ahead = before.trim_end().strip_suffix(word).unwrap_or_default().trim_end();
        // A number can follow the name of a function, but not a number, a bracket or a variable in a formula.
        let ends_operand = match word.chars().next() {
            None => ahead.ends_with([')', '}', ']', ';', '"']),
            Some(first) => {
                first.is_ascii_digit()
                    || word.len() == 1 && (first.is_uppercase() || ahead.ends_with(['+', '-', '*', '/', '^']))
            }
        };
        if before.len() == input.trim_end().len() || !before.ends_with(' ') || !ends_operand {
            return input;
        }
        input = before;
    }
}
