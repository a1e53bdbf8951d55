//! Lattice vectors as moves between monomials, and the accumulator in which they are reduced.
//!
//! A vector stands for the binomial of its positive and negative parts, so common factors cancel for free.

use crate::algebra::arith::Int;
use crate::algebra::{Error, Result};

/// Entries stay below this bound, so that degrees and costs fit 128 bits.
const ENTRY_BOUND: u64 = 1 << 47;

/// The nonzero entries of an integer vector, each with its coordinate.
pub type Vector = Vec<(usize, i64)>;

/// A set of coordinates, folded onto 128 bits. A divisor's mask is a subset of its multiple's.
pub type Mask = u128;

/// The positions of the bits that are set.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

fn overflow() -> Error {
    Error::unsupported("a lattice computation with entries beyond 2^47")
}

pub fn to_word(entry: &Int) -> Result<i64> {
    entry.to_i64().filter(|x| x.unsigned_abs() < ENTRY_BOUND).ok_or_else(overflow)
}

/// The nonzero entries of a row.
pub fn sparse(row: &[Int]) -> Result<Vector> {
    row.iter().enumerate().filter(|(_, x)| !x.is_zero()).map(|(j, x)| Ok((j, to_word(x)?))).collect()
}

/// The coordinates that count as variables, and the order on their monomials. The other coordinates of a
/// vector are carried along, and may have any sign.
pub struct Frame {
    /// Each variable's place from the cheapest up, which reverse lexicographic order compares first.
    places: Vec<u32>,
    /// Zero for a coordinate that is no variable.
    bits: Vec<Mask>,
    /// Compared in turn before reverse lexicographic order.
    costs: Vec<Vec<i64>>,
    /// The degrees by which work is scheduled; zero off the variables.
    pub weights: Vec<i64>,
    /// Whether no two variables share a bit.
    pub has_exact_masks: bool,
}

impl Frame {
    /// `variables` lists them from the dearest to the cheapest.
    pub fn new(variables: &[usize], weights: Vec<i64>, costs: Vec<Vec<i64>>) -> Self {
        let (mut places, mut bits) = (vec![u32::MAX; weights.len()], vec![0; weights.len()]);
        for (k, &j) in variables.iter().enumerate() {
            places[j] = (variables.len() - 1 - k) as u32;
            bits[j] = 1 << (k % Mask::BITS as usize);
        }
        Frame { places, bits, costs, weights, has_exact_masks: variables.len() <= Mask::BITS as usize }
    }

    pub fn coordinates(&self) -> usize {
        self.places.len()
    }

    pub fn is_variable(&self, coordinate: usize) -> bool {
        self.places[coordinate] != u32::MAX
    }

    /// The degree of the positive part.
    pub fn degree(&self, entries: impl IntoIterator<Item = (usize, i64)>) -> i128 {
        entries.into_iter().map(|(j, x)| i128::from(self.weights[j]) * i128::from(x.max(0))).sum()
    }
}

/// A vector whose positive part leads.
pub struct Move {
    /// The lead, then the tail, then the coordinates that are no variables.
    pub entries: Vector,
    lead_end: u32,
    tail_end: u32,
    pub lead_mask: Mask,
    pub tail_mask: Mask,
    /// Whether a monomial is a multiple of the lead as soon as the masks say so.
    pub mask_decides: bool,
}

impl Move {
    pub fn lead(&self) -> &[(usize, i64)] {
        &self.entries[..self.lead_end as usize]
    }

    /// With negative entries.
    pub fn tail(&self) -> &[(usize, i64)] {
        &self.entries[self.lead_end as usize..self.tail_end as usize]
    }
}

/// One of the two monomials of a vector.
#[derive(Clone, Copy)]
pub enum Side {
    Positive,
    Negative,
}

impl Side {
    pub fn opposite(self) -> Side {
        match self {
            Side::Positive => Side::Negative,
            Side::Negative => Side::Positive,
        }
    }

    fn sign(self) -> i64 {
        match self {
            Side::Positive => 1,
            Side::Negative => -1,
        }
    }
}

/// A dense vector that knows its support, so that no operation costs more than the entries it meets.
pub struct Accumulator<'a> {
    frame: &'a Frame,
    values: Vec<i64>,
    support: Vec<usize>,
    masks: [Mask; 2],
    /// The cheapest variable in the support.
    cheapest: Option<usize>,
}

impl<'a> Accumulator<'a> {
    pub fn new(frame: &'a Frame) -> Self {
        let values = vec![0; frame.coordinates()];
        Accumulator { frame, values, support: Vec::new(), masks: [0; 2], cheapest: None }
    }

    /// Starts again from the difference of two vectors.
    pub fn set(&mut self, plus: &[(usize, i64)], minus: &[(usize, i64)]) -> Result<()> {
        self.support.drain(..).for_each(|j| self.values[j] = 0);
        for &(j, x) in plus {
            self.values[j] = x;
            self.support.push(j);
        }
        self.add(-1, minus)
    }

    pub fn add(&mut self, factor: i64, entries: &[(usize, i64)]) -> Result<()> {
        for &(j, x) in entries {
            let value = &mut self.values[j];
            if *value == 0 {
                self.support.push(j);
            }
            *value = value.saturating_add(x.saturating_mul(factor));
        }
        let (mut kept, mut masks, mut first, mut size) = (0, [0; 2], u64::MAX, 0);
        for k in 0..self.support.len() {
            let j = self.support[k];
            let value = self.values[j];
            self.support[kept] = j;
            kept += usize::from(value != 0);
            size |= value.unsigned_abs();
            masks[0] |= if value > 0 { self.frame.bits[j] } else { 0 };
            masks[1] |= if value < 0 { self.frame.bits[j] } else { 0 };
            let place = if value == 0 { u32::MAX } else { self.frame.places[j] };
            first = first.min(u64::from(place) << 32 | j as u64);
        }
        self.support.truncate(kept);
        self.masks = masks;
        self.cheapest = (masks != [0; 2]).then_some(first as u32 as usize);
        if size < ENTRY_BOUND { Ok(()) } else { Err(overflow()) }
    }

    pub fn mask(&self, side: Side) -> Mask {
        self.masks[side as usize]
    }

    /// The greater monomial, unless the two are equal.
    pub fn leading_side(&self) -> Option<Side> {
        let cheapest = self.cheapest?;
        let cost = |row: &Vec<i64>| self.entries().map(|(j, x)| i128::from(row[j]) * i128::from(x)).sum();
        let deciding = self.frame.costs.iter().map(cost).find(|&cost: &i128| cost != 0);
        let is_positive = deciding.map_or(self.values[cheapest] < 0, |cost| cost > 0);
        Some(if is_positive { Side::Positive } else { Side::Negative })
    }

    /// Whether a move whose lead passes the test of masks applies to that side.
    pub fn admits(&self, side: Side, step: &Move) -> bool {
        step.mask_decides || step.lead().iter().all(|&(j, x)| side.sign() * self.values[j] >= x)
    }

    /// Whether applying the move to that side would leave a factor in common with the other side.
    pub fn cancels(&self, side: Side, step: &Move) -> bool {
        step.tail_mask & self.mask(side.opposite()) != 0
            && (self.frame.has_exact_masks
                || step.tail().iter().any(|&(j, _)| side.sign() * self.values[j] < 0))
    }

    /// Applies an admitted move to that side as often as it can be.
    pub fn apply(&mut self, side: Side, step: &Move) -> Result<()> {
        let available = |j: usize| side.sign() * self.values[j];
        let times = if step.lead().iter().any(|&(j, x)| available(j) < 2 * x) {
            1
        } else {
            step.lead().iter().map(|&(j, x)| available(j) / x).min().unwrap_or(1)
        };
        self.add(-side.sign() * times, &step.entries)
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, i64)> {
        self.support.iter().map(|&j| (j, self.values[j]))
    }

    pub fn to_move(&self, leading: Side) -> Move {
        let part = |&(j, x): &(usize, i64)| if self.frame.is_variable(j) { u8::from(x < 0) } else { 2 };
        let mut entries: Vector = self.entries().map(|(j, x)| (j, leading.sign() * x)).collect();
        entries.sort_unstable_by_key(part);
        let [lead_end, tail_end] = [1, 2].map(|next| entries.partition_point(|entry| part(entry) < next));
        Move {
            mask_decides: self.frame.has_exact_masks && entries[..lead_end].iter().all(|&(_, x)| x == 1),
            entries,
            lead_end: lead_end as u32,
            tail_end: tail_end as u32,
            lead_mask: self.mask(leading),
            tail_mask: self.mask(leading.opposite()),
        }
    }
}
