//! The variables of one level of a polynomial ring: their degrees and their order.

use std::iter::zip;

use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::lp::{self, Column};
use crate::algebra::monomial::{Block, Order};
use crate::control::Control;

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

    /// The Laurent monomials of Hilbert series, in which terms of low weight come first.
    pub fn of_degrees(weights: &[i32]) -> Monoid {
        let descending = Block::Weights(weights.iter().map(|w| w.saturating_neg()).collect());
        Monoid { inverses: true, ..Monoid::ungraded(Order::new(vec![descending, Block::Lex(weights.len())])) }
    }

    pub fn variables(&self) -> usize {
        self.degrees.len()
    }

    /// The value of a linear form on a degree.
    pub fn weigh(form: &[i64], degree: &[i64]) -> i64 {
        zip(form, degree).fold(0, |sum: i64, (a, b)| sum.saturating_add(a.saturating_mul(*b)))
    }

    /// A linear form that is positive on all the degrees, if there is one; a simple one if possible.
    pub fn find_heft(degrees: &[Degree], length: usize, control: &Control) -> Result<Option<Degree>> {
        let first = |sign: i64| (0..length).map(|i| if i == 0 { sign } else { 0 }).collect();
        let is_heft = |form: &Degree| degrees.iter().all(|degree| Monoid::weigh(form, degree) > 0);
        let simple = [first(1), first(-1), vec![1; length]].into_iter().find(is_heft);
        if simple.is_some() || length <= 1 || degrees.iter().any(|degree| degree.iter().all(|&d| d == 0)) {
            return Ok(simple);
        }
        // The form is a difference of two non-negative vectors, and each inequality has a slack variable.
        let column = |i: usize, sign: i64| -> Column {
            let nonzero = degrees.iter().enumerate().filter(|(_, degree)| degree[i] != 0);
            nonzero.map(|(row, degree)| (row, Rat::from(sign * degree[i]))).collect()
        };
        let signed = (0..length).flat_map(|i| [column(i, 1), column(i, -1)]);
        let columns: Vec<Column> =
            signed.chain((0..degrees.len()).map(|row| vec![(row, -Rat::ONE)])).collect();
        let point = lp::feasible_point(&columns, &vec![Rat::ONE; degrees.len()], control)?;
        Ok(point.and_then(|point| {
            let form: Vec<Rat> = point.chunks(2).take(length).map(|pair| &pair[0] - &pair[1]).collect();
            let content = Rat::content(&form);
            form.iter().map(|entry| entry.over_content(&content).to_i64()).collect()
        }))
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
