//! The syntax tree. Runs are n-ary, so that a long sum is wide and not deep.

use super::{Span, operator::Operator, summands::Summands};
use crate::{algebra::arith::Int, lang::Name};

#[derive(Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

pub type Clause = Option<Box<Expr>>;

#[derive(Debug)]
pub enum Kind {
    /// An empty slot, as in `(a,,b)`.
    Empty,
    Integer(Int),
    Real(f64),
    String(String),
    Name(Name),
    Quote(Quote, Name),
    Bracket(Bracket, Box<Expr>),
    Commas(Vec<Expr>),
    Block(Vec<Expr>),
    Adjacent(Box<Expr>, Box<Expr>),
    Binary(&'static Operator, Box<Expr>, Box<Expr>),
    /// Two or more left-associative operators of one precedence.
    Chain(Box<Expr>, Vec<(&'static Operator, Expr)>),
    Summands(Box<Summands>),
    /// A prefix or postfix operator; none is both.
    Unary(&'static Operator, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Clause,
        otherwise: Clause,
    },
    Try {
        body: Box<Expr>,
        then: Clause,
        otherwise: Clause,
    },
    Loop(Box<Loop>),
    New {
        class: Box<Expr>,
        parent: Clause,
        from: Clause,
    },
    Jump(Jump, Clause),
    Catch(Box<Expr>),
    /// `time` and its kin, by keyword.
    Timed(Name, Box<Expr>),
}

/// A `for` loop, or without a variable a `while` loop.
#[derive(Debug, Default)]
pub struct Loop {
    pub variable: Option<Name>,
    pub items: Clause,
    pub from: Clause,
    pub to: Clause,
    pub condition: Clause,
    pub list: Clause,
    pub body: Clause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Curly,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quote {
    Symbol,
    Global,
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Return,
    Break,
    Continue,
    Throw,
}

impl Expr {
    /// The expressions directly inside this one, in the order of the text.
    pub fn children(&self) -> Vec<&Expr> {
        fn present<'a>(first: Option<&'a Expr>, clauses: &[&'a Clause]) -> Vec<&'a Expr> {
            first.into_iter().chain(clauses.iter().filter_map(|clause| clause.as_deref())).collect()
        }
        match &self.kind {
            Kind::Empty
            | Kind::Integer(_)
            | Kind::Real(_)
            | Kind::String(_)
            | Kind::Name(_)
            | Kind::Quote(..) => Vec::new(),
            Kind::Bracket(_, a) | Kind::Unary(_, a) | Kind::Catch(a) | Kind::Timed(_, a) => vec![a],
            Kind::Commas(items) | Kind::Block(items) => items.iter().collect(),
            Kind::Summands(summands) => summands.factors.iter().collect(),
            Kind::Adjacent(a, b) | Kind::Binary(_, a, b) => vec![a, b],
            Kind::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect()
            }
            Kind::If { condition: a, then: b, otherwise: c }
            | Kind::Try { body: a, then: b, otherwise: c }
            | Kind::New { class: a, parent: b, from: c } => present(Some(a), &[b, c]),
            Kind::Loop(form) => {
                present(None, &[&form.items, &form.from, &form.to, &form.condition, &form.list, &form.body])
            }
            Kind::Jump(_, operand) => present(None, &[operand]),
        }
    }
}
