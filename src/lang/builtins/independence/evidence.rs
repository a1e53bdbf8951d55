//! The numbers that show a statement to fail at a point.

use itertools::{Itertools, iproduct};

use super::distributions::outcome;
use super::frame::Frame;
use crate::lang::prelude::*;
use crate::stats::independence::implication::Point;
use crate::stats::independence::{Couple, Statement, Table};

/// A sentence about the first couple of `statement` that fails, if one does.
pub fn dependence(cx: &Cx, frame: &Frame, point: &Point, statement: Statement) -> Result<Option<String>> {
    for couple in statement.couples().sorted_by_key(|couple| couple.given.len()) {
        let name = |v| frame.label(v).map(|label| format!("X_{label}"));
        let (u, v) = (name(couple.u)?, name(couple.v)?);
        let given: Vec<String> = couple.given.iter().map(name).try_collect()?;
        let bar = if given.is_empty() { "" } else { " | " };
        let sentence = match point {
            Point::Covariance(sigma) => {
                let value =
                    &sigma.conditional(&[couple.u], &[couple.v], &couple.given.to_vec(), &cx.control)?
                        [(0, 0)];
                (!value.is_zero()).then(|| format!("Cov({u}, {v}{bar}{}) = {value}", given.join(", ")))
            }
            Point::Table(table) => failing_cell(table, couple).map(|(states, [both, first, second])| {
                let condition =
                    given.iter().zip(&states).map(|(name, state)| format!("{name}={state}")).join(", ");
                let (i, j) = (states[given.len()], states[given.len() + 1]);
                format!("P({u}={i}, {v}={j}{bar}{condition}) = {both}, not {first} * {second}")
            }),
        };
        if sentence.is_some() {
            return Ok(sentence);
        }
    }
    Ok(None)
}

/// States of the conditioning set, `u` and `v`, with the conditional probability of the last two and of each,
/// such that the first is not the product of the others.
fn failing_cell(table: &Table, couple: Couple) -> Option<(Vec<usize>, [Rat; 3])> {
    let variables = couple.given.iter().chain([couple.u, couple.v]).collect_vec();
    let states = variables.iter().map(|&v| table.states()[v]).collect_vec();
    let (height, width) = (table.states()[couple.u], table.states()[couple.v]);
    let margin = table.margin(&variables);
    iproduct!(margin.chunks(height * width).enumerate(), 0..height * width).find_map(|((k, slice), cell)| {
        let total = Some(slice.iter().cloned().sum::<Int>()).filter(Int::is_positive)?;
        let row = slice[cell - cell % width..][..width].iter().cloned().sum();
        let column = slice[cell % width..].iter().step_by(width).cloned().sum();
        let chances = [slice[cell].clone(), row, column].map(|weight| Rat::new(weight, total.clone()));
        (chances[0] != &chances[1] * &chances[2]).then(|| (outcome(&states, k * slice.len() + cell), chances))
    })
}
