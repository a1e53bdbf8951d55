//! Heft vectors: linear forms that are positive on the degrees of all the variables.
//!
//! The choice shows in the default monomial order, so it follows Macaulay2's where that is cheap: the first
//! component if it will do, and otherwise the sum of the extreme rays of the cone of all such forms.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Degree, Monoid};
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::linalg::Dense;
use crate::algebra::lp::{self, Column};
use crate::algebra::poly::Ground;
use crate::control::Control;

/// Extreme rays are enumerated for at most this many distinct degrees.
const MOST_DEGREES: usize = 12;

impl Monoid {
    pub fn find_heft(degrees: &[Degree], length: usize, control: &Control) -> Result<Option<Degree>> {
        let distinct: Vec<&Degree> = degrees.iter().unique().collect();
        let is_heft = |form: &Degree| distinct.iter().all(|degree| Monoid::weigh(form, degree) > 0);
        let first = |sign: i64| (0..length).map(|i| if i == 0 { sign } else { 0 }).collect();
        let simple = [first(1), first(-1)].into_iter().find(is_heft);
        if simple.is_some() || length <= 1 {
            return Ok(simple);
        }
        if distinct.iter().all(|degree| degree.iter().all(|&d| d >= 0) && Monoid::weigh(degree, degree) == 1)
        {
            return Ok(Some(vec![1; length]));
        }
        let form =
            if distinct.len() <= MOST_DEGREES { sum_of_rays } else { vertex }(&distinct, length, control)?;
        Ok(primitive(&form)
            .iter()
            .map(|entry| entry.numerator().to_i64())
            .collect::<Option<Degree>>()
            .filter(is_heft))
    }
}

fn primitive(vector: &[Rat]) -> Vec<Rat> {
    let content = Rat::content(vector);
    vector.iter().map(|entry| if content.is_zero() { Rat::ZERO } else { entry / &content }).collect()
}

/// In the last coordinates that are independent on the degrees; the others stay zero.
fn sum_of_rays(degrees: &[&Degree], length: usize, control: &Control) -> Result<Vec<Rat>> {
    let reversed = Dense::from_fn(degrees.len(), length, |i, j| Rat::from(degrees[i][length - 1 - j]));
    let pivots = reversed.echelon(Ground::Rationals, control)?.pivots;
    let rows: Vec<Vec<Rat>> =
        reversed.rows().map(|row| pivots.iter().map(|&j| row[j].clone()).collect()).collect();
    let mut rays = BTreeSet::new();
    for facet in rows.iter().cloned().combinations(pivots.len().saturating_sub(1)) {
        let kernel = Dense::from_rows(pivots.len(), facet).kernel(Ground::Rationals, control)?;
        let Ok(normal) = kernel.rows().exactly_one() else { continue };
        let signs = rows.iter().map(|row| row.iter().zip(normal).map(|(a, b)| a * b).sum::<Rat>().signum());
        if let Ok(sign) = signs.filter(|&sign| sign != 0).all_equal_value() {
            rays.insert(primitive(normal).iter().map(|entry| entry * &Rat::from(sign)).collect_vec());
        }
    }
    let mut form = vec![Rat::ZERO; length];
    for (k, j) in pivots.iter().enumerate() {
        form[length - 1 - j] = rays.iter().map(|ray| ray[k].clone()).sum();
    }
    Ok(form)
}

/// A form that is at least 1 on each degree, as a difference of two non-negative vectors; zero if there is none.
fn vertex(degrees: &[&Degree], length: usize, control: &Control) -> Result<Vec<Rat>> {
    let column = |i: usize, sign: i64| -> Column {
        let nonzero = degrees.iter().enumerate().filter(|(_, degree)| degree[i] != 0);
        nonzero.map(|(row, degree)| (row, Rat::from(degree[i]) * Rat::from(sign))).collect()
    };
    let signed = (0..length).flat_map(|i| [column(i, 1), column(i, -1)]);
    let columns: Vec<Column> = signed.chain((0..degrees.len()).map(|row| vec![(row, -Rat::ONE)])).collect();
    let point = lp::feasible_point(&columns, &vec![Rat::ONE; degrees.len()], control)?;
    Ok((0..length)
        .map(|i| point.as_ref().map_or(Rat::ZERO, |point| &point[2 * i] - &point[2 * i + 1]))
        .collect())
}
