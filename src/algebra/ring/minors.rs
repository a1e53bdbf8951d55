//! Minors, permanents and Pfaffians by Laplace expansion, with each smaller one computed once.
//!
//! The minors on some rows are extended by one row at a time. Every product then has a single entry as one
//! factor and nothing is divided, which beats elimination on sparse entries in many variables.
//! Reference: Gentleman and Johnson, *Analysis of algorithms, a case study: determinants* (1976).

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Column, Element, Matrix};
use crate::algebra::arith::Rat;
use crate::algebra::linalg::Dense;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// From this many terms in the minors of one size on, the next size is shared among threads.
const PARALLEL_TERMS: usize = 4096;

/// The nonzero minors on some rows, by their increasing columns.
pub(super) type Layer = BTreeMap<Vec<usize>, Poly>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signs {
    Alternating,
    Positive,
}

/// The subsets of `0..n` with `size` elements, ordered by their largest elements first.
pub fn subsets(n: usize, size: usize, control: &Control) -> Result<Vec<Vec<usize>>> {
    if size > n {
        return Ok(Vec::new());
    }
    let count: f64 = (0..size.min(n - size)).map(|i| (n - i) as f64 / (i + 1) as f64).product();
    control.reserve(count * (size + 3) as f64 * size_of::<usize>() as f64, "this list of subsets")?;
    let mut all: Vec<Vec<usize>> = (0..n).rev().combinations(size).collect();
    all.iter_mut().for_each(|subset| subset.reverse());
    all.reverse();
    Ok(all)
}

pub(super) fn first_layer(ring: &PolyRing) -> Layer {
    Layer::from([(Vec::new(), ring.one())])
}

/// The minors with one more row at the bottom, on the sets of columns that are `wanted`.
pub(super) fn extend(
    layer: &Layer,
    row: &[Poly],
    signs: Signs,
    wanted: impl Fn(&[usize]) -> bool,
    control: &Control,
) -> Result<Layer> {
    let negated: Vec<Poly> = row.iter().map(|entry| -entry).collect();
    let mut products = BTreeMap::<Vec<usize>, Vec<(&Poly, &Poly)>>::new();
    for (columns, minor) in layer {
        control.check()?;
        for j in (0..row.len()).filter(|&j| !row[j].is_zero()) {
            let Err(place) = columns.binary_search(&j) else { continue };
            let larger = [&columns[..place], &[j], &columns[place..]].concat();
            if wanted(&larger) {
                let is_odd = signs == Signs::Alternating && (columns.len() - place) % 2 == 1;
                products.entry(larger).or_default().push((minor, if is_odd { &negated[j] } else { &row[j] }));
            }
        }
    }
    let expand = |(columns, pairs): (Vec<usize>, Vec<(&Poly, &Poly)>)| {
        control.check()?;
        let summands =
            pairs.iter().map(|(minor, entry)| minor.times(entry, control)).collect::<Result<Vec<_>>>()?;
        Ok((columns, pairs[0].0.ring().sum(summands)))
    };
    let mut next: Layer = if layer.values().map(Poly::size).sum::<usize>() >= PARALLEL_TERMS {
        products.into_par_iter().map(expand).collect::<Result<_>>()?
    } else {
        products.into_iter().map(expand).collect::<Result<_>>()?
    };
    next.retain(|_, minor| !minor.is_zero());
    Ok(next)
}

impl Matrix {
    /// Each row as flat polynomials, and the denominator that was cleared from it. Over QQ they have integer
    /// coefficients, which spares a gcd in each operation on them.
    pub(super) fn cleared_rows(&self, control: &Control) -> Result<(Vec<Vec<Poly>>, Vec<Poly>)> {
        let cleared = |row: Vec<Element>| {
            let (row, denominator) = self.ring().clear_denominators(&row, control)?;
            let scale = match self.ring().ground() {
                Ground::Rationals => {
                    Rat::content(row.iter().flat_map(Poly::coefficients)).denominator().clone().into()
                }
                _ => Rat::ONE,
            };
            Ok((row.iter().map(|entry| entry.scale(&scale)).collect(), denominator.scale(&scale)))
        };
        self.rows().map(cleared).collect()
    }

    /// The matrix of the minors of one size, with rows and columns in the order of [`subsets`].
    pub fn exterior_power(&self, size: usize, control: &Control) -> Result<Matrix> {
        self.expansions(size, Signs::Alternating, control)
    }

    /// Like [`Matrix::exterior_power`], with permanents for determinants.
    pub fn permanent_power(&self, size: usize, control: &Control) -> Result<Matrix> {
        self.expansions(size, Signs::Positive, control)
    }

    /// The nonzero minors of one size, column after column of the exterior power.
    pub fn minors(&self, size: usize, control: &Control) -> Result<Vec<Element>> {
        Ok(self.exterior_power(size, control)?.nonzero().cloned().collect())
    }

    /// The nonzero permanents of one size, in the order of [`Matrix::minors`].
    pub fn permanents(&self, size: usize, control: &Control) -> Result<Vec<Element>> {
        Ok(self.permanent_power(size, control)?.nonzero().cloned().collect())
    }

    fn expansions(&self, size: usize, signs: Signs, control: &Control) -> Result<Matrix> {
        let (rows, columns) = (subsets(self.height(), size, control)?, subsets(self.width(), size, control)?);
        let (target, source) = (self.target().products(&rows), self.source().products(&columns));
        let degree = self.degree().iter().map(|d| d.saturating_mul(size as i64)).collect();
        // Expansion passes through the minors of half the size, which may far outnumber those asked for.
        let is_direct = signs == Signs::Alternating && size > EXPANSION_SIZE && 2 * size > self.width();
        let power = if is_direct && (self.width() > EXPANSION_WIDTH || self.numbers().is_some()) {
            let minor =
                |i: usize, j: usize| self.submatrix(&rows[i], &columns[j], control)?.determinant(control);
            Matrix::from_fn(&target, &source, control, minor)?
        } else {
            Matrix::reserve(rows.len(), columns.len(), control)?;
            Matrix::sparse(&target, &source, self.expand(&rows, &columns, signs, control)?)
        };
        Ok(power.with_degree(degree))
    }

    /// Goes through the sets of rows in lexicographic order, keeping the layers of their common start.
    fn expand(
        &self,
        rows: &[Vec<usize>],
        columns: &[Vec<usize>],
        signs: Signs,
        control: &Control,
    ) -> Result<Vec<Column>> {
        let mut power = vec![Column::new(); columns.len()];
        let (ring, (cleared, denominators)) = (self.ring(), self.cleared_rows(control)?);
        let (mut layers, mut previous) = (vec![first_layer(ring.flat())], &[][..]);
        for (i, chosen) in
            rows.iter().enumerate().sorted_by_key(|&(_, chosen)| chosen).filter(|_| !columns.is_empty())
        {
            let shared = chosen.iter().zip(previous).take_while(|(a, b)| a == b).count();
            layers.truncate(shared + 1);
            for (depth, &row) in chosen.iter().enumerate().skip(shared) {
                layers.push(extend(&layers[depth], &cleared[row], signs, |_| true, control)?);
            }
            let below = ring.flat().product(chosen.iter().map(|&row| &denominators[row]), control)?;
            let below = (!below.is_one()).then_some(below);
            for (key, minor) in &layers[chosen.len()] {
                let j = columns.partition_point(|earlier| earlier.iter().rev().lt(key.iter().rev()));
                power[j].push((i, ring.fraction(minor.clone(), below.clone(), control)?));
            }
            previous = chosen;
        }
        power.iter_mut().for_each(|column| column.sort_unstable_by_key(|entry| entry.0));
        Ok(power)
    }

    /// The nonzero Pfaffians of the principal submatrices of one size, in the order of [`subsets`].
    pub fn pfaffians(&self, size: usize, control: &Control) -> Result<Vec<Element>> {
        let n = self.require_square()?;
        for (i, j) in iproduct!(0..n, 0..n).filter(|(i, j)| i <= j) {
            if self[(i, j)] != self[(j, i)].negate(control)? || i == j && !self[(i, i)].is_zero() {
                return Err(Error::invalid("expected a skew-symmetric matrix"));
            }
        }
        let mut known = FxHashMap::default();
        let chosen = if size.is_multiple_of(2) { subsets(n, size, control)? } else { Vec::new() };
        let numbers = self.numbers().filter(|_| size > EXPANSION_SIZE);
        let pfaffian = |indices: &Vec<usize>| match &numbers {
            Some(all) => {
                let part = Dense::from_fn(size, size, |i, j| all[(indices[i], indices[j])].clone());
                self.ring().number(eliminated_pfaffian(part, self.ring().ground(), control)?, control)
            }
            None => self.pfaffian_on(indices, &mut known, control),
        };
        chosen.iter().map(pfaffian).filter_ok(|p| !p.is_zero()).collect()
    }

    fn pfaffian_on(
        &self,
        indices: &[usize],
        known: &mut FxHashMap<Vec<usize>, Element>,
        control: &Control,
    ) -> Result<Element> {
        let Some((&last, rest)) = indices.split_last() else { return Ok(self.ring().one()) };
        if let Some(pfaffian) = known.get(indices) {
            return Ok(pfaffian.clone());
        }
        control.check()?;
        let mut summands = Vec::new();
        for (k, &i) in rest.iter().enumerate().filter(|&(_, &i)| !self[(i, last)].is_zero()) {
            let others = [&rest[..k], &rest[k + 1..]].concat();
            let smaller =
                stacker::maybe_grow(1 << 16, 1 << 20, || self.pfaffian_on(&others, known, control))?;
            summands.push(smaller.times(&self[if k % 2 == 0 { (i, last) } else { (last, i) }], control)?);
        }
        let pfaffian = self.ring().sum(summands, control)?;
        known.insert(indices.to_vec(), pfaffian.clone());
        Ok(pfaffian)
    }
}

/// The Pfaffian of a skew-symmetric matrix of even size. As in Bareiss's elimination, each entry stays a Pfaffian,
/// on its own row and column and those that are done, so that the division by the previous pivot is exact.
fn eliminated_pfaffian(mut a: Dense<Rat>, ground: Ground, control: &Control) -> Result<Rat> {
    let field = if let Ground::Prime(_) = ground { ground } else { Ground::Rationals };
    let (n, mut previous, mut is_odd) = (a.height(), Rat::ONE, false);
    for k in (0..n).step_by(2) {
        let Some(best) = (k + 1..n).find(|&j| !a[(k, j)].is_zero()) else { return Ok(Rat::ZERO) };
        a.swap_rows(k + 1, best);
        (0..n).for_each(|i| a.row_mut(i).swap(k + 1, best));
        is_odd ^= best != k + 1;
        let scale = field.inverse(&previous)?;
        for (i, j) in iproduct!(k + 2..n, k + 2..n).filter(|(i, j)| i < j) {
            control.check()?;
            let cross =
                &a[(k, k + 1)] * &a[(i, j)] - &a[(k, i)] * &a[(k + 1, j)] + &a[(k, j)] * &a[(k + 1, i)];
            a[(i, j)] = field.mul(&cross, &scale);
            a[(j, i)] = field.neg(&a[(i, j)]);
        }
        previous = a[(k, k + 1)].clone();
    }
    Ok(if is_odd { field.neg(&previous) } else { previous })
}

/// Minors up to this size always share their subminors.
const EXPANSION_SIZE: usize = 6;
/// Up to this many columns, all their subsets are few enough to pass through.
const EXPANSION_WIDTH: usize = 14;
