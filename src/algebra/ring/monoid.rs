//! The variables of one level of a polynomial ring: their degrees and their order.

use std::iter::zip;

use crate::algebra::monomial::{Block, Order};

pub type Degree = Vec<i64>;

pub fn add_degrees(a: &[i64], b: &[i64]) -> Degree {
    zip(a, b).map(|(a, b)| a.saturating_add(*b)).collect()
}

pub fn subtract_degrees(a: &[i64], b: &[i64]) -> Degree {
    zip(a, b).map(|(a, b)| a.saturating_sub(*b)).collect()
}

/// Where the terms of a free module compare their components, and whether a later component is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The number of blocks of the order that are compared first.
    pub after: usize,
    pub up: bool,
}

#[derive(Clone, Debug)]
pub struct Monoid {
    pub order: Order,
    pub position: Position,
    /// One for each variable, each of `degree_length` entries.
    pub degrees: Vec<Degree>,
    pub degree_length: usize,
    /// A linear form that is positive on all the degrees.
    pub heft: Option<Degree>,
    /// Whether exponents may be negative.
    pub inverses: bool,
    /// The images of the unit degrees of the coefficient ring; `None` appends its grading to this one.
    pub degree_map: Option<Vec<Degree>>,
}

impl Monoid {
    /// Variables of degree 1 in the given order.
    pub fn standard(order: Order) -> Monoid {
        Monoid {
            position: Position { after: order.blocks().len(), up: true },
            degrees: vec![vec![1]; order.variables()],
            degree_length: 1,
            heft: Some(vec![1]),
            inverses: false,
            degree_map: None,
            order,
        }
    }

    /// Variables that have no degree.
    pub fn ungraded(order: Order) -> Monoid {
        let degrees = vec![Vec::new(); order.variables()];
        Monoid { degrees, degree_length: 0, heft: None, ..Monoid::standard(order) }
    }

    /// The Laurent monomials of Hilbert series, graded by weights, in which terms of low weight come first.
    pub fn of_degrees(weights: &[i32]) -> Monoid {
        let descending = Block::Weights(weights.iter().map(|w| w.saturating_neg()).collect());
        Monoid {
            inverses: true,
            degrees: weights.iter().map(|&w| vec![w.into()]).collect(),
            heft: None,
            ..Monoid::standard(Order::new(vec![descending, Block::Lex(weights.len())]))
        }
    }

    pub fn variables(&self) -> usize {
        self.degrees.len()
    }

    /// The value of a linear form on a degree.
    pub fn weigh(form: &[i64], degree: &[i64]) -> i64 {
        zip(form, degree).fold(0, |sum: i64, (a, b)| sum.saturating_add(a.saturating_mul(*b)))
    }
}

/// The order that compares by `first` on its variables, then by `second` on the variables after them.
pub(super) fn product_order(first: &Order, second: &Order) -> Order {
    let shifted = second.blocks().iter().map(|block| match block {
        Block::Weights(weights) => Block::Weights([&vec![0; first.variables()][..], weights].concat()),
        other => other.clone(),
    });
    Order::new(first.blocks().iter().cloned().chain(shifted).collect())
}
