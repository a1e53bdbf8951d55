//! Exact discrete distributions and covariance matrices.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::labels::Labels;
use crate::algebra::{self, linalg::Dense};
use crate::lang::prelude::*;
use crate::stats::independence::{Covariance, Table, projection};

/// A larger table is shown without its zeros.
const CELLS_SHOWN: usize = 36;

types! {
    /// An exact distribution of the discrete variables `1..n`, whose numbers of states are `P.states`.
    /// >>> distribution((2,2), {1,2,2,3})
    /// P(1,1) = 1/8   P(1,2) = 2/8
    /// P(2,1) = 2/8   P(2,2) = 3/8
    DISTRIBUTION = "Distribution": THING;
}

impl Object for Table {
    fn base_class() -> &'static Type {
        &DISTRIBUTION
    }

    fn class(&self) -> Type {
        DISTRIBUTION.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        let states = cx.text(&Value::sequence(self.states().iter().copied()))?;
        Ok(format!("distribution({states}, {{{}}})", self.weights().iter().join(", ")))
    }

    /// The probabilities over their common denominator, which makes them easy to add up.
    fn net(&self, _: &Cx) -> Result<Net> {
        let (states, total) = (self.states(), self.weights().iter().cloned().sum::<Int>());
        let is_brief = self.weights().len() > CELLS_SHOWN && !self.is_positive();
        let cells = self.weights().iter().enumerate().filter(|(_, weight)| !(is_brief && weight.is_zero()));
        let shown = cells.map(|(cell, weight)| {
            let value = if weight.is_zero() || total.is_one() {
                weight.to_string()
            } else {
                format!("{weight}/{total}")
            };
            Net::from(format!("P({}) = {value}", outcome(states, cell).iter().join(",")).as_str())
        });
        let width = match states {
            [_, .., 2, 2] => 4,
            _ => states.last().map_or(1, |&last| last.min(6)),
        };
        let mut rows = shown.chunks(width).into_iter().map(Iterator::collect).collect_vec();
        rows.iter_mut().for_each(|row: &mut Vec<Net>| row.resize(width, "".into()));
        let grid = Net::grid(&rows, 3);
        Ok(if is_brief { Net::stack([grid, "and 0 elsewhere".into()]) } else { grid })
    }

    fn json(&self, _: &Cx) -> Result<Value> {
        let (states, probabilities) = (self.states().to_vec().into(), self.probabilities().into());
        Ok(Value::table(&HASH_TABLE, [("states".into(), states), ("probabilities".into(), probabilities)]))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok((*key == Value::symbol("states")).then(|| Value::sequence(self.states().iter().copied())))
    }
}

/// The states, counted from 1, that a cell stands for.
pub fn outcome(states: &[usize], mut cell: usize) -> Vec<usize> {
    let mut outcome = vec![0; states.len()];
    for (state, d) in outcome.iter_mut().zip(states).rev() {
        (*state, cell) = (cell % d + 1, cell / d);
    }
    outcome
}

fn dense(rows: Vec<Vec<Rat>>) -> Dense<Rat> {
    Dense::from_rows(rows.first().map_or(0, Vec::len), rows)
}

pub fn covariance(cx: &Cx, rows: Vec<Vec<Rat>>) -> Result<Covariance> {
    Ok(Covariance::new(dense(rows), &cx.control)?)
}

fn variables(p: &Table) -> Labels {
    Labels::numbered(p.states().len())
}

builtins! {
    internal "distributionOfWeights"(_, states: Vec<usize>, weights: Vec<Rat>) -> Table { Table::new(states, &weights)? }

    /// The probabilities of all outcomes, in the order of the variables of `markovRing`.
    /// >>> probabilities distribution((2,2), {1,2,2,3})
    /// {1/8, 1/4, 1/4, 3/8}
    fn "probabilities"(_, p: &Table) -> Vec<Rat> { p.probabilities() }

    /// Whether no outcome has probability zero.
    /// >>> isPositive distribution((2,2), {1,0,0,1})
    /// false
    fn "isPositive"(_, p: &Table) -> bool { p.is_positive() }

    /// The distribution of some of the variables, which become `1, 2, ...` in increasing order.
    /// >>> marginal(distribution((2,2), {1,2,2,3}), {2})
    /// P(1) = 3/8   P(2) = 5/8
    fn "marginal"(cx, p: &Table, variables: &Value) -> Table {
        let kept = self::variables(p).positions(cx, variables)?;
        let weights = p.margin(&kept).into_iter().map(Rat::from).collect_vec();
        Table::new(kept.iter().map(|&v| p.states()[v]).collect(), &weights)?
    }

    fn "=="(_, p: &Table, q: &Table) -> bool { p == q }

    internal "marginWeights"(_, p: &Table, positions: Vec<usize>) -> Vec<Int> { p.margin(&positions) }

    internal "cellsOfMargin"(cx, states: Vec<usize>, positions: Vec<usize>) -> Vec<usize> {
        cx.reserve_items(states.iter().fold(1, |cells: u128, &d| cells.saturating_mul(d as u128)))?;
        projection(&states, &positions)
    }

    internal "holdsInDistribution"(cx, p: &Table, statements: &Value) -> bool {
        variables(p).triples(cx, statements)?.iter().all(|[left, right, given]| p.is_independent(left, right, given))
    }

    internal "holdsInCovariance"(cx, rows: Vec<Vec<Rat>>, statements: &Value) -> bool {
        let sigma = covariance(cx, rows)?;
        for [left, right, given] in Labels::numbered(sigma.matrix().height()).triples(cx, statements)? {
            if !sigma.is_independent(&left, &right, &given, &cx.control)? {
                return Ok(false);
            }
        }
        true
    }

    internal "isCovariance"(cx, rows: Vec<Vec<Rat>>) -> bool {
        match Covariance::new(dense(rows), &cx.control) {
            Err(algebra::Error::Invalid(_)) => false,
            outcome => outcome.map(|_| true)?,
        }
    }

    internal "factorizesOver"(cx, p: &Table, facets: Vec<Vec<usize>>) -> bool { p.factorizes(&facets, &cx.control)? }
}
