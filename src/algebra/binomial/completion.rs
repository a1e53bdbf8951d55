//! Buchberger's algorithm on lattice vectors.
//!
//! Requires vectors that generate the lattice ideal in the frame's variables, and an order under which
//! every fibre is well ordered. If that ideal has a positive grading, a binomial whose terms share a factor
//! is a multiple of one from a lower fibre; by induction on fibres it reduces to zero in the end. So a
//! reduction stops at its first cancellation, which extends Criterion 2 of Hemmecke and Malkin (2009).

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::moves::{Accumulator, Frame, Move, Side, Vector};
use super::pairs::{Leads, Pair, Scratch};
use super::trie::Trie;
use crate::algebra::Result;
use crate::control::Control;

/// How many reductions, and how many moves in need of pairs, make one task for a thread.
const REDUCTIONS_PER_TASK: usize = 1024;
const MOVES_PER_TASK: usize = 64;

/// The work of one degree.
#[derive(Default)]
struct Batch {
    pairs: Vec<[u32; 2]>,
    generators: Vec<Vector>,
}

pub struct Completion<'a> {
    frame: &'a Frame,
    is_graded: bool,
    control: &'a Control,
    moves: Vec<Move>,
    reducers: Trie,
    leads: Leads,
    queue: BTreeMap<i128, Batch>,
}

impl<'a> Completion<'a> {
    /// `is_graded` promises that the generators are homogeneous for a positive grading of the variables.
    pub fn new(frame: &'a Frame, is_graded: bool, generators: Vec<Vector>, control: &'a Control) -> Self {
        let mut queue = BTreeMap::<_, Batch>::new();
        for generator in generators {
            let degree = |sign: i64| frame.degree(generator.iter().map(|&(j, x)| (j, sign * x)));
            queue.entry(degree(1).max(degree(-1))).or_default().generators.push(generator);
        }
        let leads = Leads::new(frame.coordinates());
        Completion { frame, is_graded, control, moves: Vec::new(), reducers: Trie::default(), leads, queue }
    }

    /// The reduced Gröbner basis, with the positive parts leading.
    pub fn groebner_basis(mut self) -> Result<Vec<Vector>> {
        while let Some((_, batch)) = self.queue.pop_first() {
            self.advance(batch, i128::MAX)?;
        }
        let mut vector = Accumulator::new(self.frame);
        let mut basis = Vec::new();
        for index in (0..self.moves.len()).filter(|&index| self.leads.is_live(index)) {
            vector.set(&self.moves[index].entries, &[])?;
            self.reduce_tail(&mut vector, Side::Negative)?;
            basis.push(vector.to_move(Side::Positive).entries);
        }
        Ok(basis)
    }

    /// Minimal generators, by rising degree. The frame's weights must be a positive grading.
    pub fn minimal_generators(mut self) -> Result<Vec<Vector>> {
        let top = self.queue.last_key_value().map_or(0, |(&degree, _)| degree);
        let mut minimal = Vec::new();
        while let Some((_, batch)) = self.queue.pop_first() {
            let first = self.advance(batch, top)?;
            minimal.extend(self.moves[first..].iter().map(|step| step.entries.clone()));
        }
        Ok(minimal)
    }

    /// Does the work of one degree and queues the new pairs up to degree `top`. Returns the index from which
    /// on the moves come from generators that the pairs did not account for.
    fn advance(&mut self, batch: Batch, top: i128) -> Result<usize> {
        let start = self.moves.len();
        let remainders = batch.pairs.par_chunks(REDUCTIONS_PER_TASK).map(|pairs| self.remainders(pairs));
        let remainders: Vec<Vec<Vector>> = remainders.collect::<Result<_>>()?;
        self.insert(remainders.into_iter().flatten())?;
        let first_generator = self.moves.len();
        self.insert(batch.generators)?;

        let new: Vec<usize> = (start..self.moves.len()).collect();
        let pairs = new.par_chunks(MOVES_PER_TASK).map(|new| self.pairs(new));
        for pair in pairs.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            if pair.degree <= top {
                self.queue.entry(pair.degree).or_default().pairs.push(pair.moves);
            }
        }
        new.iter().for_each(|&index| self.leads.retire_multiples(&self.moves, index));
        self.control.progress(|| format!("lattice basis: {} moves", self.moves.len()));
        Ok(first_generator)
    }

    fn remainders(&self, pairs: &[[u32; 2]]) -> Result<Vec<Vector>> {
        let (mut vector, mut remainders) = (Accumulator::new(self.frame), Vec::new());
        for &[a, b] in pairs {
            vector.set(&self.moves[a as usize].entries, &self.moves[b as usize].entries)?;
            if let Some(side) = self.reduce(&mut vector)? {
                remainders.push(vector.to_move(side).entries);
            }
        }
        Ok(remainders)
    }

    fn pairs(&self, new: &[usize]) -> Result<Vec<Pair>> {
        let (mut scratch, mut pairs) = (Scratch::default(), Vec::new());
        for &index in new {
            self.control.check()?;
            self.leads.pairs((self.frame, self.is_graded), &self.moves, index, &mut scratch, &mut pairs);
        }
        Ok(pairs)
    }

    fn insert(&mut self, vectors: impl IntoIterator<Item = Vector>) -> Result<()> {
        let mut vector = Accumulator::new(self.frame);
        for entries in vectors {
            vector.set(&entries, &[])?;
            if let Some(side) = self.reduce(&mut vector)? {
                let step = vector.to_move(side);
                self.reducers.insert(step.lead_mask, self.moves.len() as u32);
                self.leads.push(&step);
                self.moves.push(step);
            }
        }
        Ok(())
    }

    fn reducer(&self, vector: &Accumulator, side: Side) -> Option<&Move> {
        let mut admits = |index: u32| vector.admits(side, &self.moves[index as usize]);
        self.reducers.find(vector.mask(side), &mut admits).map(|index| &self.moves[index as usize])
    }

    /// Reduces both monomials, and returns the leading one unless the vector is known to be needless.
    fn reduce(&self, vector: &mut Accumulator) -> Result<Option<Side>> {
        while let Some(leading) = vector.leading_side() {
            self.control.check()?;
            let step = |side| Some((side, self.reducer(vector, side)?));
            let Some((side, step)) = step(leading).or_else(|| step(leading.opposite())) else {
                return Ok(Some(leading));
            };
            if self.is_graded && vector.cancels(side, step) {
                break;
            }
            vector.apply(side, step)?;
        }
        Ok(None)
    }

    fn reduce_tail(&self, vector: &mut Accumulator, tail: Side) -> Result<()> {
        while let Some(step) = self.reducer(vector, tail) {
            self.control.check()?;
            vector.apply(tail, step)?;
        }
        Ok(())
    }
}
