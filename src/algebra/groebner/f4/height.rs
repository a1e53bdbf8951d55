//! A bound on the numerators of remainders over QQ, without computing them.
//!
//! An entry of a remainder is a sum, over paths through the reducers, of products of entries divided by
//! heads. The heads are gathered into a few common multiples; a product of powers of these, as high as any
//! path needs, clears the denominator. The absolute value is bounded along the same paths.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::domain::Rationals;
use super::elimination::System;
use super::matrix::NONE;
use crate::algebra::arith::Int;
use crate::algebra::groebner::meter::{Attempt, Meter};

/// The number of common multiples.
const MULTIPLES: usize = 16;

/// What is known of the entries in one column.
#[derive(Clone, Copy, Default)]
struct Bound {
    /// The exponents of the common multiples in a denominator.
    exponents: [i32; MULTIPLES],
    /// The entry is a sum of so many terms, each below `2^bits`.
    terms: u64,
    bits: i64,
}

impl Bound {
    #[inline]
    fn add(&mut self, exponents: &[i32; MULTIPLES], bits: i64) {
        self.exponents.iter_mut().zip(exponents).for_each(|(own, &other)| *own = other.max(*own));
        self.bits = if self.terms == 0 { bits } else { self.bits.max(bits) };
        self.terms += 1;
    }

    fn size(&self) -> i64 {
        self.bits + i64::from(self.terms.next_power_of_two().ilog2())
    }
}

/// In lowest terms, every entry of the remainder of every target has a numerator below 2 to this power.
pub fn remainder_bits(system: &System<Rationals>, meter: &Meter) -> Attempt<u64> {
    let matrix = system.matrix;
    let (multiples, owners) =
        gather(matrix.reducers.iter().map(|row| &system.reducers[row.source as usize][0]), meter)?;
    let mut bounds = vec![Bound::default(); matrix.pivots.len()];
    for row in system.rows {
        let columns = std::iter::once(&row.lead).chain(&matrix.entries[row.tail.clone()]);
        for (&column, value) in
            columns.zip(&system.targets[row.source as usize]).filter(|entry| !entry.1.is_zero())
        {
            // The targets are reduced one at a time, so their entries do not add up.
            let bound = &mut bounds[column as usize];
            (bound.terms, bound.bits) = (1, bound.bits.max(value.bits() as i64));
        }
    }
    let mut highest = 0;
    for (column, &pivot) in matrix.pivots.iter().enumerate() {
        let mut bound = bounds[column];
        if bound.terms == 0 {
            continue;
        }
        if pivot == NONE {
            let powers = multiples.iter().zip(bound.exponents).map(|(m, e)| m.bits() as i64 * i64::from(e));
            highest = highest.max(bound.size() + powers.sum::<i64>());
            continue;
        }
        let row = &matrix.reducers[pivot as usize];
        let values = &system.reducers[row.source as usize];
        meter.spend(5 * values.len() as u64)?;
        if let Some(&owner) = owners.get(&values[0]) {
            bound.exponents[owner] += 1;
        }
        let factor = bound.size() - (values[0].bits() as i64 - 1);
        for (&column, value) in matrix.entries[row.tail.clone()].iter().zip(&values[1..]) {
            if !value.is_zero() {
                bounds[column as usize].add(&bound.exponents, factor + value.bits() as i64);
            }
        }
    }
    Ok(highest as u64)
}

/// A few numbers, and for each head other than 1 the index of one that it divides.
fn gather<'a>(
    heads: impl Iterator<Item = &'a Int>,
    meter: &Meter,
) -> Attempt<(Vec<Int>, FxHashMap<&'a Int, usize>)> {
    let (mut multiples, mut owners) = (Vec::<Int>::new(), FxHashMap::default());
    for head in heads.filter(|head| !head.is_one()).sorted_unstable().dedup() {
        meter.spend((100 + 5 * head.bits()) * multiples.len() as u64)?;
        let joined = multiples.iter().map(|multiple| multiple.lcm(head)).enumerate();
        // A small head in a large multiple would count for too much, and so would a multiple that grows.
        let best = joined.min_by_key(|(_, lcm)| lcm.bits());
        match best.filter(|(_, lcm)| multiples.len() == MULTIPLES || lcm.bits() <= head.bits() * 5 / 4 + 8) {
            Some((index, lcm)) => {
                multiples[index] = lcm;
                owners.insert(head, index);
            }
            None => {
                owners.insert(head, multiples.len());
                multiples.push(head.clone());
            }
        }
    }
    Ok((multiples, owners))
}
