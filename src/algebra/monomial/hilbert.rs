//! The numerator of the Hilbert series of a square-free monomial ideal.
//!
//! For a variable `x`, `K(I) = (1 - t^x) K(generators without x) + t^x K(I : x)`, and `K` is multiplicative
//! on ideals in disjoint variables. The pivot is the most frequent variable, and small ideals, which recur
//! on many branches, are remembered. Reference: Bigatti, *Computation of Hilbert-Poincaré series*, 1997.

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashMap;

use super::clutter::{Clutter, flip, has, is_subset, meets, members, unite};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

/// The numbers of generators for which a numerator is remembered.
const REMEMBERED_SIZES: std::ops::Range<usize> = 3..100;
/// The table is emptied when it has this many entries.
const MAX_REMEMBERED: usize = 1 << 18;

/// A degree or a multidegree, in an order that sums preserve.
pub(super) trait Degree: Clone + Ord {
    fn plus(&self, other: &Self) -> Self;
}

impl Degree for i64 {
    fn plus(&self, other: &i64) -> i64 {
        self + other
    }
}

impl Degree for Vec<i64> {
    fn plus(&self, other: &Self) -> Self {
        self.iter().zip(other).map(|(a, b)| a + b).collect()
    }
}

/// Nonzero coefficients by increasing degree.
pub(super) type Numerator<D> = Vec<(D, Int)>;

/// `f + factor * t^shift * g`.
pub(super) fn add_multiple<D: Degree>(
    f: &[(D, Int)],
    factor: &Int,
    shift: &D,
    g: &[(D, Int)],
) -> Numerator<D> {
    let shifted = g.iter().map(|(degree, c)| (degree.plus(shift), c * factor));
    let mut sum = Vec::with_capacity(f.len() + g.len());
    for pair in f.iter().merge_join_by(shifted, |a, b| a.0.cmp(&b.0)) {
        let term = match pair {
            EitherOrBoth::Left(a) => a.clone(),
            EitherOrBoth::Right(b) => b,
            EitherOrBoth::Both(a, b) => (b.0, &a.1 + b.1),
        };
        if !term.1.is_zero() {
            sum.push(term);
        }
    }
    sum
}

pub(super) fn numerator<D: Degree>(
    ideal: Clutter,
    zero: D,
    degrees: &[D],
    control: &Control,
) -> Result<Numerator<D>> {
    Pivoting { zero, degrees, known: FxHashMap::default(), control }.numerator(ideal)
}

struct Pivoting<'a, D> {
    zero: D,
    /// The degree of each variable.
    degrees: &'a [D],
    known: FxHashMap<Vec<u64>, Numerator<D>>,
    control: &'a Control,
}

impl<D: Degree> Pivoting<'_, D> {
    fn numerator(&mut self, mut ideal: Clutter) -> Result<Numerator<D>> {
        let mut product = vec![(self.zero.clone(), Int::ONE)];
        while !ideal.words.is_empty() {
            self.control.check()?;
            let component = take_component(&mut ideal);
            if component.words.len() == component.width {
                let degree =
                    members(&component.words).fold(self.zero.clone(), |sum, v| sum.plus(&self.degrees[v]));
                product = add_multiple(&product, &Int::new(-1), &degree, &product);
            } else {
                let factor = stacker::maybe_grow(1 << 16, 1 << 20, || self.connected(component))?;
                let (short, long) =
                    if factor.len() < product.len() { (&factor, &product) } else { (&product, &factor) };
                product =
                    short.iter().fold(Vec::new(), |sum, (degree, c)| add_multiple(&sum, c, degree, long));
            }
        }
        Ok(product)
    }

    fn connected(&mut self, ideal: Clutter) -> Result<Numerator<D>> {
        let is_remembered = REMEMBERED_SIZES.contains(&ideal.edges().len());
        if is_remembered && let Some(known) = self.known.get(&ideal.words) {
            return Ok(known.clone());
        }
        let mut counts = vec![0u32; self.degrees.len()];
        ideal.edges().flat_map(members).for_each(|vertex| counts[vertex] += 1);
        let pivot = counts.iter().position_max().unwrap_or(0);
        let (without, colon) = split(&ideal, pivot);
        let (without, colon) = (self.numerator(without)?, self.numerator(colon)?);
        let difference = add_multiple(&colon, &Int::new(-1), &self.zero, &without);
        let numerator = add_multiple(&without, &Int::ONE, &self.degrees[pivot], &difference);
        if is_remembered {
            if self.known.len() >= MAX_REMEMBERED {
                self.known.clear();
            }
            self.known.insert(ideal.words, numerator.clone());
        }
        Ok(numerator)
    }
}

/// Removes and returns the generators that are linked to the first by shared variables.
fn take_component(ideal: &mut Clutter) -> Clutter {
    let mut reach = ideal.words[..ideal.width].to_vec();
    let mut grown = true;
    while std::mem::take(&mut grown) {
        for edge in ideal.edges() {
            if meets(edge, &reach) && !is_subset(edge, &reach) {
                unite(&mut reach, edge);
                grown = true;
            }
        }
    }
    let (mut inside, mut outside) = (Vec::with_capacity(ideal.words.len()), Vec::new());
    for edge in ideal.edges() {
        if is_subset(edge, &reach) { &mut inside } else { &mut outside }.extend(edge);
    }
    ideal.words = outside;
    Clutter { width: ideal.width, words: inside }
}

/// The generators without `pivot`, and the minimal generators of the colon by it.
fn split(ideal: &Clutter, pivot: usize) -> (Clutter, Clutter) {
    let width = ideal.width;
    let (mut without, mut shortened) = (Vec::with_capacity(ideal.words.len()), Vec::new());
    let mut variables = vec![0; width];
    let mut colon = Vec::with_capacity(ideal.words.len());
    for edge in ideal.edges() {
        if !has(edge, pivot) {
            without.extend(edge);
            continue;
        }
        let start = colon.len();
        colon.extend(edge);
        flip(&mut colon[start..], pivot);
        if members(edge).nth(2).is_none() {
            unite(&mut variables, &colon[start..]);
        } else {
            shortened.extend(&colon[start..]);
        }
    }
    for edge in without.chunks_exact(width) {
        if !meets(edge, &variables) && !shortened.chunks_exact(width).any(|divisor| is_subset(divisor, edge))
        {
            colon.extend(edge);
        }
    }
    (Clutter { width, words: without }, Clutter { width, words: colon })
}
