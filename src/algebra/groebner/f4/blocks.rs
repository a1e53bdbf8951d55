//! The finest grading of the generators splits each matrix into independent blocks.
//!
//! Blocks fit the cache, are dense where the whole is not, and go to different threads. The grading is a
//! random one modulo a prime; a chance collision only joins two blocks.

use super::layout::Layout;
use super::pairs::Pair;
use super::store::Store;
use crate::algebra::arith::PrimeField;
use crate::algebra::groebner::meter::{Attempt, Meter};
use crate::algebra::linalg::{add_multiple, word_primes};

/// With more variables, finding the grading could cost more than it saves.
const MAX_VARIABLES: usize = 1000;

/// What one matrix reduces.
#[derive(Default)]
pub struct Block {
    pub pairs: Vec<Pair>,
    pub generators: Vec<u32>,
}

impl Block {
    pub fn len(&self) -> usize {
        self.pairs.len() + self.generators.len()
    }
}

/// A weight for each place of the layout.
pub struct Grading {
    field: PrimeField,
    weights: Vec<u64>,
}

impl Grading {
    /// A grading under which the first `count` elements of the store are homogeneous.
    pub fn new(store: &Store, count: usize, meter: &Meter) -> Attempt<Option<Grading>> {
        let (layout, places) = (&store.layout, store.layout.places());
        let Some(field) = word_primes().next().filter(|_| places <= MAX_VARIABLES) else { return Ok(None) };
        // The rows span all gradings that the terms so far allow, and `weights` is a random one of them.
        let mut rows: Vec<Vec<u64>> =
            (0..places).map(|i| (0..places).map(|j| u64::from(i == j)).collect()).collect();
        let mut rng = fastrand::Rng::with_seed(0);
        let mut weights: Vec<u64> = (0..places).map(|_| rng.u64(..field.characteristic())).collect();
        for element in 0..count as u32 {
            for &monomial in store.tail(element) {
                let gap = |weights: &[u64]| {
                    let degree = |monomial| weigh(layout, field, weights, monomial);
                    field.sub(degree(store.lead(element)), degree(store.table.get(monomial)))
                };
                // The test by `weights` alone would be only probable, and the blocks must be right.
                meter.spend(20 * rows.len() as u64)?;
                let Some(index) = rows.iter().position(|row| gap(row) != 0) else { continue };
                let pivot = rows.swap_remove(index);
                let scale = field.neg(field.inverse(gap(&pivot)));
                for row in rows.iter_mut().chain([&mut weights]) {
                    let factor = field.mul(gap(row), scale);
                    if factor != 0 {
                        add_multiple(field, row, &pivot, factor);
                    }
                }
                if rows.is_empty() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(Grading { field, weights }))
    }

    /// Smaller blocks are joined until they have this `size`.
    pub fn split(&self, store: &Store, whole: Block, size: usize) -> Vec<Block> {
        let (layout, mut lcm) = (&store.layout, store.layout.one());
        let degree = |monomial: &[u64]| weigh(layout, self.field, &self.weights, monomial);
        let mut members: Vec<(u64, Pair)> =
            whole.generators.iter().map(|&g| (degree(store.lead(g)), [g, g])).collect();
        for pair in whole.pairs {
            layout.lcm(store.lead(pair[0]), store.lead(pair[1]), &mut lcm);
            members.push((degree(&lcm), pair));
        }
        members.sort_unstable();
        let (mut blocks, mut small) = (Vec::new(), Block::default());
        for class in members.chunk_by(|a, b| a.0 == b.0) {
            let mut own = Block::default();
            let block = if class.len() < size { &mut small } else { &mut own };
            for &(_, [a, b]) in class {
                if a == b { block.generators.push(a) } else { block.pairs.push([a, b]) }
            }
            if block.len() >= size {
                blocks.push(std::mem::take(block));
            }
        }
        blocks.extend((small.len() > 0).then_some(small));
        blocks
    }
}

fn weigh(layout: &Layout, field: PrimeField, weights: &[u64], monomial: &[u64]) -> u64 {
    let mut sum = 0;
    layout
        .for_each_place(monomial, |place, exponent| sum += u128::from(weights[place]) * u128::from(exponent));
    if sum == 0 { 0 } else { (sum % u128::from(field.characteristic())) as u64 }
}
