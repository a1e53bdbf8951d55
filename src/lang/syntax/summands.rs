//! The terms of a long sum, stored compactly: a factor that recurs, such as `p_(1,2)^3`, is parsed once.

use std::{collections::hash_map::Entry, sync::Arc};

use rustc_hash::FxHashMap;

use super::{Span, SyntaxError, tree::Expr};

/// A run such as `+ 3*x^2*y - x^2/5`. It occurs only as an operand of `+` in a chain, into which it is spliced.
#[derive(Debug)]
pub struct Summands {
    /// The distinct factors, each at its first place in the text.
    pub factors: Vec<Expr>,
    pub steps: Arc<[Step]>,
}

/// An operator, and the factor that follows it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub link: Link,
    pub factor: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Plus,
    Minus,
    Times,
    Over,
}

impl Link {
    /// The operators, in the order of the variants.
    pub const OPERATORS: [&str; 4] = ["+", "-", "*", "/"];

    fn of(byte: u8) -> Option<Link> {
        match byte {
            b'+' => Some(Link::Plus),
            b'-' => Some(Link::Minus),
            b'*' => Some(Link::Times),
            b'/' => Some(Link::Over),
            _ => None,
        }
    }

    pub fn begins_term(self) -> bool {
        matches!(self, Link::Plus | Link::Minus)
    }
}

impl Summands {
    /// Reads what the grammar's `summands` has matched at `span`.
    pub fn read(
        text: &str,
        span: Span,
        mut parse: impl FnMut(Span) -> Result<Expr, SyntaxError>,
    ) -> Result<Self, SyntaxError> {
        let (mut factors, mut steps, mut seen) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut add = |link, span: Span| {
            let factor = match seen.entry(&text[span.range()]) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let index = u32::try_from(factors.len());
                    factors.push(parse(span)?);
                    *new.insert(index.map_err(|_| SyntaxError::new("the sum is too long", span))?)
                }
            };
            steps.push(Step { link, factor });
            Ok::<(), SyntaxError>(())
        };
        for (link, factor) in split(text, span) {
            // Coefficients seldom recur, but their parts do, and `(a/b)*x` is `a/b*x`.
            match fraction(text, factor).filter(|_| link.begins_term()) {
                Some((above, below)) => add(link, above).and_then(|()| add(Link::Over, below))?,
                None => add(link, factor)?,
            }
        }
        Ok(Summands { factors, steps: steps.into() })
    }
}

/// The operators outside brackets, each with what stands between it and the next.
fn split(text: &str, span: Span) -> impl Iterator<Item = (Link, Span)> {
    let mut bracketed = false;
    let links = text[span.range()].bytes().zip(span.range()).filter_map(move |(byte, at)| {
        match byte {
            b'(' | b'{' => bracketed = true,
            b')' | b'}' => bracketed = false,
            _ => {}
        }
        Link::of(byte).filter(|_| !bracketed).map(|link| (link, at))
    });
    let mut links = links.peekable();
    std::iter::from_fn(move || {
        let (link, at) = links.next()?;
        let end = links.peek().map_or(span.end, |next| next.1);
        let factor = text[at + 1..end].trim_ascii_start();
        let start = end - factor.len();
        Some((link, Span { start, end: start + factor.trim_ascii_end().len() }))
    })
}

/// The two numbers of a factor such as `(3/4)`.
fn fraction(text: &str, factor: Span) -> Option<(Span, Span)> {
    let (above, below) = text[factor.range()].strip_prefix('(')?.strip_suffix(')')?.split_once('/')?;
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let slash = factor.start + 1 + above.len();
    (is_number(above) && is_number(below)).then_some((
        Span { start: factor.start + 1, end: slash },
        Span { start: slash + 1, end: factor.end - 1 },
    ))
}
