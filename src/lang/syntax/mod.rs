//! From text to syntax trees: the grammar, then precedence.

mod literal;
pub mod operator;
mod precedence;
pub mod summands;
pub mod tree;

use std::{borrow::Cow, ops::Range, path::PathBuf};

use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
};

pub use precedence::NESTING_LIMIT;
use tree::Expr;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/cialg.pest"]
struct Grammar;

/// A program's text, and where it came from.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: Cow<'static, str>,
    pub path: Option<PathBuf>,
    /// How many lines of the same input came before this text.
    pub lines_before: usize,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Self {
        Source { name: name.into(), text: text.into(), path: None, lines_before: 0 }
    }
}

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Debug)]
pub struct SyntaxError {
    pub message: String,
    pub span: Span,
    /// More text could still make the statement valid.
    pub incomplete: bool,
}

impl SyntaxError {
    pub fn new(message: impl Into<String>, span: Span) -> Self {
        SyntaxError { message: message.into(), span, incomplete: false }
    }
}

#[derive(Debug)]
pub struct Statement {
    pub expr: Expr,
    /// It ends in a semicolon.
    pub silent: bool,
}

impl Statement {
    pub fn is_assignment(&self) -> bool {
        let tree::Kind::Binary(op, ..) = self.expr.kind else { return false };
        matches!(op.text, "=" | ":=" | "<-") || op.augments().is_some()
    }
}

/// The statements of a text, read one at a time. After an error it goes on at the next line.
pub struct Statements<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Statements<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_mark = text.strip_prefix('\u{feff}').unwrap_or(text);
        let shebang = if after_mark.starts_with("#!") { after_mark.lines().next() } else { None };
        Self::within(text, text.len() - after_mark.len() + shebang.map_or(0, str::len)..text.len())
    }

    pub fn within(text: &'a str, range: Range<usize>) -> Self {
        Statements { text: &text[..range.end], position: range.start }
    }

    /// How far it has read.
    pub fn position(&self) -> usize {
        self.position
    }

    fn read(&mut self) -> Result<Option<Statement>, SyntaxError> {
        let offset = self.position;
        let mut parsed = Grammar::parse(Rule::statement, &self.text[offset..])
            .map_err(|error| self.explain(error, offset))?;
        let Some(statement) = parsed.next() else { return Ok(None) };
        let end = offset + statement.as_span().end();
        let silent = statement.as_str().ends_with(';')
            && statement.clone().into_inner().next_back().is_some_and(|last| last.as_str() == ";");
        let expr = precedence::Builder::new(self.text, offset).statement(statement)?;
        self.position = end;
        Ok(expr.map(|expr| Statement { expr, silent }))
    }

    /// Whether only blanks and comments are left.
    fn is_blank(&self) -> bool {
        Grammar::parse(Rule::nothing, &self.text[self.position..]).is_ok()
    }

    fn explain(&self, error: pest::error::Error<Rule>, offset: usize) -> SyntaxError {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let start = offset + at;
        let ErrorVariant::ParsingError { positives: expected, .. } = error.variant else {
            return precedence::too_deep(Span { start, end: start });
        };
        let rest = &self.text[start..];
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let found = &rest[..word.max(rest.chars().next().map_or(0, char::len_utf8))];
        let wanted = [
            (Rule::unclosed, "a closing bracket, quote or comment mark"),
            (Rule::then_clause, "`then`"),
            (Rule::do_clause, "`do` or `list`"),
        ]
        .into_iter()
        .find(|(rule, _)| expected.contains(rule) && !expected.contains(&Rule::terminator));
        let subject =
            if found.is_empty() { "end of input".into() } else { format!("`{}`", found.escape_debug()) };
        let message = match wanted {
            Some((_, wanted)) => format!("syntax error: unexpected {subject}; expected {wanted}"),
            None if found == "else" => {
                "syntax error: unexpected `else`; outside brackets it cannot start a line or follow a `;`"
                    .into()
            }
            None => format!("syntax error: unexpected {subject}"),
        };
        SyntaxError { message, span: Span { start, end: start + found.len() }, incomplete: found.is_empty() }
    }
}

impl Iterator for Statements<'_> {
    type Item = Result<Statement, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.position < self.text.len() {
            if let Some(result) = self.read().transpose() {
                if let Err(error) = &result {
                    let line_end = self.text[error.span.end..].find('\n').filter(|_| !error.incomplete);
                    self.position = line_end.map_or(self.text.len(), |length| error.span.end + length + 1);
                }
                return Some(result);
            }
        }
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Name,
    Keyword,
    Number,
    String,
    Comment,
}

/// The words, literals and comments of any text, valid or not.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let pairs = Grammar::parse(Rule::tokens, text).into_iter().flatten().flat_map(|all| all.into_inner());
    pairs.map(|pair| {
        let token = match pair.as_rule() {
            Rule::name => Token::Name,
            Rule::reserved => Token::Keyword,
            Rule::number => Token::Number,
            Rule::remark => Token::Comment,
            _ => Token::String,
        };
        (token, pair.as_span().start()..pair.as_span().end())
    })
}

/// Whether `text` stops in the middle of a statement.
pub fn is_incomplete(text: &str) -> bool {
    Statements::new(text).any(|statement| statement.is_err_and(|error| error.incomplete))
}
