//! Monomial orders, as a sequence of comparisons of which the first that differs decides.

use std::cmp::Ordering;

use super::product::lex;
use super::{Monomial, Power};

/// One comparison. `Lex` and `GRevLex` look at the next variables that no earlier block has taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    /// The larger weighted degree wins. It has one weight for each variable of the ring, and takes none.
    Weights(Vec<i32>),
    /// Lexicographic order on this many variables.
    Lex(usize),
    /// Degree by these positive weights, one for each variable taken, then reverse lexicographic order.
    GRevLex(Vec<u32>),
}

/// A total order on the monomials of a ring, compatible with products, with variable 0 first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    blocks: Vec<Block>,
    variables: usize,
    is_standard: bool,
}

impl Order {
    /// The ring has the variables that the blocks take. Weight vectors are cut or padded to that number.
    pub fn new(mut blocks: Vec<Block>) -> Self {
        blocks.retain(|block| matches!(block, Block::Weights(_)) || block.width() > 0);
        let variables = blocks.iter().map(Block::width).sum();
        for block in &mut blocks {
            if let Block::Weights(weights) = block {
                weights.resize(variables, 0);
            }
        }
        let is_standard = matches!(&blocks[..], [Block::GRevLex(weights)] if weights.iter().all(|&w| w == 1));
        Order { blocks, variables, is_standard }
    }

    pub fn grevlex(variables: usize) -> Self {
        Order::weighted_grevlex(vec![1; variables])
    }

    pub fn weighted_grevlex(weights: Vec<u32>) -> Self {
        Order::new(vec![Block::GRevLex(weights)])
    }

    pub fn lex(variables: usize) -> Self {
        Order::new(vec![Block::Lex(variables)])
    }

    /// The product of two weighted reverse lexicographic orders; it eliminates the first `count` variables.
    pub fn elimination(count: usize, weights: &[u32]) -> Self {
        Order::new(vec![Block::GRevLex(weights[..count].to_vec()), Block::GRevLex(weights[count..].to_vec())])
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The weights, if the order is one block of graded reverse lexicographic order.
    pub fn grevlex_weights(&self) -> Option<&[u32]> {
        match &self.blocks[..] {
            [] => Some(&[]),
            [Block::GRevLex(weights)] => Some(weights),
            _ => None,
        }
    }

    /// Whether every variable exceeds 1, as Gröbner bases need.
    pub fn is_global(&self) -> bool {
        (0..self.variables).all(|v| self.compare(&Monomial::variable(v), &Monomial::one()).is_gt())
    }

    #[inline]
    pub fn compare(&self, a: &Monomial, b: &Monomial) -> Ordering {
        if self.is_standard {
            a.degree().cmp(&b.degree()).then_with(|| revlex(a.as_slice(), b.as_slice()))
        } else {
            self.compare_by_blocks(a.as_slice(), b.as_slice())
        }
    }

    fn compare_by_blocks(&self, a: &[Power], b: &[Power]) -> Ordering {
        let (mut rest_a, mut rest_b, mut start) = (a, b, 0);
        for block in &self.blocks {
            let end = start + block.width();
            let (part_a, part_b) = (take_below(&mut rest_a, end), take_below(&mut rest_b, end));
            let ordering = match block {
                Block::Weights(weights) => weigh(a, weights, 0).cmp(&weigh(b, weights, 0)),
                Block::Lex(_) => lex(part_a, part_b),
                Block::GRevLex(weights) => weigh(part_a, weights, start)
                    .cmp(&weigh(part_b, weights, start))
                    .then_with(|| revlex(part_a, part_b)),
            };
            if ordering.is_ne() {
                return ordering;
            }
            start = end;
        }
        Ordering::Equal
    }
}

impl Block {
    /// The number of variables that the block takes.
    pub fn width(&self) -> usize {
        match self {
            Block::Weights(_) => 0,
            Block::Lex(count) => *count,
            Block::GRevLex(weights) => weights.len(),
        }
    }
}

fn take_below<'a>(powers: &mut &'a [Power], end: usize) -> &'a [Power] {
    let (taken, rest) = powers.split_at(powers.iter().take_while(|p| (p.variable as usize) < end).count());
    *powers = rest;
    taken
}

fn weigh<W: Copy + Into<i64>>(powers: &[Power], weights: &[W], start: usize) -> i128 {
    powers
        .iter()
        .map(|p| i128::from(weights[p.variable as usize - start].into() * i64::from(p.exponent)))
        .sum()
}

/// The smaller exponent wins at the last variable where the two differ.
#[inline]
fn revlex(a: &[Power], b: &[Power]) -> Ordering {
    match a.iter().rev().zip(b.iter().rev()).find(|(x, y)| x != y) {
        Some((x, y)) => y.variable.cmp(&x.variable).then(y.exponent.cmp(&x.exponent)),
        None => b.len().cmp(&a.len()),
    }
}
