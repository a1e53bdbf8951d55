//! Determinants and inverses, and the choice of how to compute them.
//!
//! Numbers go to `linalg`, and elements of algebraic fields to Gaussian elimination. Anything else is cleared
//! of denominators, computed in the flat ring, which is a domain, and brought to normal form at the end.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::elimination::{Sweep, bareiss};
use super::minors::{Signs, extend, first_layer};
use super::{Element, Matrix, subtract_degrees};
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// Expansion is never tried through more sets of columns than this.
const MOST_SUBSETS: f64 = 4e6;

impl Matrix {
    pub fn determinant(&self, control: &Control) -> Result<Element> {
        self.require_square()?;
        let ring = self.ring();
        if let Some(numbers) = self.numbers() {
            return ring.number(numbers.determinant(ring.ground(), control)?, control);
        }
        if self.is_over_algebraic_field() {
            return Ok(self.gauss(control)?.determinant);
        }
        let (rows, denominators) = self.cleared_rows(control)?;
        let below = ring.flat().product(&denominators, control)?;
        ring.fraction(
            flat_determinant(ring.flat(), rows, control)?,
            (!below.is_one()).then_some(below),
            control,
        )
    }

    /// Whether entries are divided in the ring itself, where they cannot swell as fractions do.
    pub(super) fn is_over_algebraic_field(&self) -> bool {
        self.ring().is_field() && self.ring().parameters().is_empty()
    }

    pub fn inverse(&self, control: &Control) -> Result<Matrix> {
        let (n, ring) = (self.require_square()?, self.ring());
        let (target, source) = (self.source(), self.target());
        let singular =
            || Error::invalid("the matrix is not invertible: its determinant is not a unit of its ring");
        let inverse = if let Some(numbers) = self.numbers() {
            let field = if ring.ground() == Ground::Integers { Ground::Rationals } else { ring.ground() };
            let inverse = numbers.inverse(field, control)?.ok_or_else(singular)?;
            Matrix::from_fn(target, source, control, |i, j| {
                ring.number(ring.ground().element(inverse[(i, j)].clone()).map_err(|_| singular())?, control)
            })?
        } else if self.is_over_algebraic_field() {
            self.solve(&Matrix::identity(source, control)?, control)?.ok_or_else(singular)?
        } else {
            let (rows, denominators) = self.cleared_rows(control)?;
            let (determinant, adjugate) = adjugate(ring.flat(), rows, control)?.ok_or_else(singular)?;
            let scale = ring.element(determinant, control)?.try_inverse(control)?.ok_or_else(singular)?;
            Matrix::from_fn(target, source, control, |i, j| {
                ring.element(adjugate[i * n + j].times(&denominators[j], control)?, control)?
                    .times(&scale, control)
            })?
        };
        Ok(inverse.with_degree(subtract_degrees(&ring.zero_degree(), self.degree())))
    }
}

fn flat_determinant(ring: &PolyRing, mut rows: Vec<Vec<Poly>>, control: &Control) -> Result<Poly> {
    if !prefers_expansion(ring, &rows, control)? {
        let echelon = bareiss(ring, &mut rows, Sweep::Below, control)?;
        return Ok(if echelon.pivots.len() == rows.len() { echelon.signed_minor() } else { ring.zero() });
    }
    let last_rows = last_rows(&rows);
    let mut layer = first_layer(ring);
    for (i, row) in rows.iter().enumerate() {
        let needed = exhausted(&last_rows, i);
        layer = extend(&layer, row, Signs::Alternating, |columns| includes(columns, &needed), control)?;
    }
    Ok(layer.into_values().next().unwrap_or_else(|| ring.zero()))
}

/// `d` and, row after row, the entries of `d` times the inverse; `None` if the matrix is singular.
fn adjugate(ring: &PolyRing, rows: Vec<Vec<Poly>>, control: &Control) -> Result<Option<(Poly, Vec<Poly>)>> {
    let n = rows.len();
    if !prefers_expansion(ring, &rows, control)? {
        let unit = |i: usize| (0..n).map(move |j| if i == j { ring.one() } else { ring.zero() });
        let mut rows: Vec<Vec<Poly>> =
            rows.into_iter().enumerate().map(|(i, row)| row.into_iter().chain(unit(i)).collect()).collect();
        let echelon = bareiss(ring, &mut rows, Sweep::Everywhere, control)?;
        let entries = rows.into_iter().flat_map(|row| row.into_iter().skip(n)).collect();
        return Ok(echelon.pivots.iter().all(|&j| j < n).then_some((echelon.minor, entries)));
    }
    let (mut entries, mut above) = (vec![ring.zero(); n * n], first_layer(ring));
    let step = |layer: &_, row: &Vec<Poly>| extend(layer, row, Signs::Alternating, |_| true, control);
    for j in 0..n {
        let cofactors = rows[j + 1..].iter().try_fold(above.clone(), |layer, row| step(&layer, row))?;
        for (columns, minor) in cofactors {
            let i = columns.iter().enumerate().take_while(|&(k, &column)| k == column).count();
            entries[i * n + j] = if (i + j) % 2 == 0 { minor } else { -minor };
        }
        above = step(&above, &rows[j])?;
    }
    Ok(above.into_values().next().map(|determinant| (determinant, entries)))
}

/// For each column, the last row in which it is not zero.
fn last_rows(rows: &[Vec<Poly>]) -> Vec<usize> {
    (0..rows.len()).map(|j| rows.iter().rposition(|row| !row[j].is_zero()).unwrap_or(0)).collect()
}

/// The columns that have no entry below a row, so that a minor down to that row must use them.
fn exhausted(last_rows: &[usize], row: usize) -> Vec<usize> {
    last_rows.iter().positions(|&last| last <= row).collect()
}

fn includes(columns: &[usize], needed: &[usize]) -> bool {
    needed.iter().all(|j| columns.binary_search(j).is_ok())
}

/// Expansion multiplies a minor by an entry about `n` times for each set of columns that it reaches;
/// elimination multiplies two minors about `n^3` times.
fn prefers_expansion(ring: &PolyRing, rows: &[Vec<Poly>], control: &Control) -> Result<bool> {
    let (n, entries) = (rows.len() as f64, || rows.iter().flatten());
    let variables = entries().flat_map(Poly::support).unique().count();
    let degree = entries().map(Poly::degree).max().unwrap_or(0) as f64 * n / 2.0;
    let minor_terms: f64 = (1..=variables).map(|i| (degree + i as f64) / i as f64).product();
    let entry_terms = entries().map(Poly::size).max().unwrap_or(0).max(1) as f64;
    let budget = (n * n * minor_terms / entry_terms).min(MOST_SUBSETS);
    if n.exp2() <= budget || ring.ground() == Ground::Reals || !ring.order().is_global() {
        return Ok(true);
    }
    let (last_rows, mut reached, mut count) = (last_rows(rows), BTreeSet::from([Vec::new()]), 0.0);
    for (i, row) in rows.iter().enumerate() {
        let (needed, mut next) = (exhausted(&last_rows, i), BTreeSet::new());
        for (columns, j) in reached.iter().cartesian_product(row.iter().positions(|entry| !entry.is_zero())) {
            control.check()?;
            let Err(place) = columns.binary_search(&j) else { continue };
            let larger = [&columns[..place], &[j], &columns[place..]].concat();
            count += f64::from(includes(&larger, &needed) && next.insert(larger));
            if count > budget {
                return Ok(false);
            }
        }
        reached = next;
    }
    Ok(true)
}
