//! The rounds of F4.

use std::cell::Cell;
use std::cmp::Reverse;

use itertools::Itertools;

use super::blocks::{Block, Grading};
use super::domain::Domain;
use super::elimination::{Field, Reduced};
use super::forecast::Forecast;
use super::matrix::{Builder, Columns};
use super::pairs::Pairs;
use super::reducer::{Reducer, Space};
use super::store::Store;
use crate::algebra::groebner::meter::{Attempt, Halt, Meter};
use crate::algebra::groebner::{Milestone, Review};
use crate::algebra::monomial::{HilbertSeries, Monomial};
use crate::algebra::poly::Poly;

/// Blocks are joined until they have this many pairs and generators, or are expected to take this much work.
const BLOCK_SIZE: u64 = 48;
const BLOCK_WORK: u64 = 100_000;
/// A round is only split if it could give so many blocks.
const FEWEST_BLOCKS: usize = 8;
/// The blocks go in so many waves if the round may end early, since all new leads are found or a review says so.
const WAVES: usize = 6;
const SMALLEST_WAVE: usize = 8;
/// Matrices with fewer columns than this are not reported as progress.
const REPORTED_COLUMNS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The reduced basis, by increasing leads.
    Basis,
    /// The elements of the reduced basis that lie in the components from this one on, when the order
    /// eliminates the earlier ones.
    Part { from: usize },
    /// Minimal generators, by increasing degree, of a graded submodule modulo the known part.
    MinimalGenerators,
    /// Generators, minimal in the graded case, of the part that is zero in the first `rank` components,
    /// which the order eliminates. By Schreyer's theorem, only pairs in those components can give one.
    Syzygies { rank: usize },
    /// The elements of the reduced basis that lead in the first `rank` components, up to the others.
    Lifting { rank: usize },
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub space: &'a Space,
    pub generators: &'a [Poly],
    /// So many of the first generators are a Gröbner basis.
    pub known: usize,
    /// The degrees of the variables, by which pairs are selected.
    pub weights: &'a [u32],
    /// Whether a polynomial counts with the degree that it would have if all were homogenised.
    pub sugar: bool,
    pub series: Option<&'a HilbertSeries>,
    pub degree_limit: Option<u64>,
    pub review: Option<Review<'a>>,
    /// If given, powers of the last variable are divided out as they appear, and the quotients are put here.
    pub quotients: Option<&'a Cell<Vec<Poly>>>,
    pub goal: Goal,
    /// Whether to give up, as if the work were spent, when a coefficient grows far beyond a word.
    pub stops_at_swell: bool,
}

impl Job<'_> {
    pub fn run<D: Field>(&self, domain: D, meter: &Meter) -> Attempt<Vec<Poly>> {
        self.space.with_layout(self.generators, self.weights, false, |store| {
            let (mut run, originals) = Run::new(self, domain, store, meter)?;
            let elements = run.complete()?;
            if let Some(quotients) = self.quotients {
                quotients
                    .set(run.quotients.iter().map(|&q| run.basis.polynomial(&self.space.ring, q)).collect());
            }
            run.basis.interreduced(&self.space.ring, &elements, &originals, meter)
        })
    }
}

struct Run<'a, D: Field> {
    job: &'a Job<'a>,
    meter: &'a Meter<'a>,
    basis: Reducer<D>,
    /// The number of elements that the run began with.
    given: usize,
    /// For each element, its sugar less the degree of its lead.
    excess: Vec<u64>,
    pairs: Pairs,
    /// The pairs of syzygies, which only serve to tell the minimal ones.
    syzygy_pairs: Pairs,
    /// The generators that have not yet entered, with their degrees, the lowest last.
    waiting: Vec<(u64, u32)>,
    /// Looked for when the first large matrix comes up.
    grading: Option<Option<Grading>>,
    /// The work for each pair in the last round.
    pair_work: u64,
    /// The elements that the last variable was divided out of.
    quotients: Vec<u32>,
    is_unit: bool,
    /// The work that was left at the start, and what a review was last told.
    start: u64,
    reached: Milestone,
}

impl<'a, D: Field> Run<'a, D> {
    fn new(job: &'a Job, domain: D, store: Store, meter: &'a Meter) -> Attempt<(Self, Vec<&'a Poly>)> {
        meter.spend(job.generators.iter().map(|f| 100 + 50 * f.size() as u64).sum())?;
        let (known, others) = job.generators.split_at(job.known.min(job.generators.len()));
        let (mut basis, originals) = Reducer::new(domain, store, known)?;
        let mut waiting = Vec::with_capacity(others.len());
        for f in others.iter().filter(|f| !f.is_zero()) {
            let element = basis.store.add(f)?;
            basis.values.push(domain.row(f));
            waiting.push((basis.store.degree(element), element));
        }
        waiting.sort_unstable_by_key(|&entry| Reverse(entry));
        let given = basis.values.len();
        let mut run = Run {
            job,
            meter,
            basis,
            given,
            excess: Vec::new(),
            pairs: Pairs::default(),
            syzygy_pairs: Pairs::default(),
            waiting,
            grading: None,
            pair_work: 0,
            quotients: Vec::new(),
            is_unit: false,
            start: meter.left(),
            reached: Milestone::default(),
        };
        run.excess = (0..given as u32).map(|element| run.excess_of(element, 0)).collect();
        Ok((run, originals))
    }

    fn excess_of(&self, element: u32, sugar: u64) -> u64 {
        let store = &self.basis.store;
        if self.job.sugar {
            sugar.max(store.degree(element)) - store.layout.degree(store.lead(element))
        } else {
            0
        }
    }

    /// Runs all rounds, and returns the elements that make up the answer.
    fn complete(&mut self) -> Attempt<Vec<u32>> {
        let (mut minimal, mut forecast) = (Vec::new(), Forecast::new(self.job, self.meter));
        while let Some(degree) = self.next_degree() {
            let later = self.waiting.partition_point(|entry| entry.0 > degree);
            let generators: Vec<u32> = self.waiting.drain(later..).rev().map(|entry| entry.1).collect();
            let expected =
                self.pair_work.saturating_mul((self.pairs.count(degree) + generators.len()) as u64);
            // The first quotient makes the ideal larger than the one that the series is for.
            let rank = match self.quotients.is_empty() {
                true => forecast.missing_leads(&self.basis.store, degree, expected)?,
                false => usize::MAX,
            };
            if rank == 0 {
                self.pairs.discard(degree);
                continue;
            }
            (self.reached.degree, self.reached.is_short) =
                (degree.max(self.reached.degree), forecast.is_useless());
            self.review(expected)?;
            let pairs = self.pairs.take(&self.basis.store, degree, self.meter)?;
            if self.job.goal == Goal::MinimalGenerators {
                self.round(degree, Block { pairs, generators: Vec::new() }, rank)?;
                minimal.extend(
                    self.round(degree, Block { pairs: Vec::new(), generators }, rank)?.into_iter().rev(),
                );
                continue;
            }
            while let Some(lower) = self.syzygy_pairs.next_degree().filter(|&lower| lower <= degree) {
                let pairs = self.syzygy_pairs.take(&self.basis.store, lower, self.meter)?;
                self.round(lower, Block { pairs, generators: Vec::new() }, rank)?;
            }
            let new = self.round(degree, Block { pairs, generators }, rank)?.into_iter().rev();
            minimal.extend(new.filter(|&element| self.is_syzygy(self.basis.store.lead(element))));
        }
        if matches!(self.job.goal, Goal::MinimalGenerators | Goal::Syzygies { .. }) {
            return Ok(minimal);
        }
        let store = &self.basis.store;
        let mut elements: Vec<u32> = store.leads.elements().collect();
        if let Goal::Part { from } = self.job.goal {
            elements.retain(|&element| store.layout.component(store.lead(element)) >= from);
        }
        elements.sort_unstable_by(|&a, &b| store.layout.compare(store.lead(a), store.lead(b)));
        Ok(elements)
    }

    /// Ends the run if the caller's review, told what more is `expected` in this degree, says so.
    fn review(&self, expected: u64) -> Attempt<()> {
        let reached = Milestone { spent: self.start - self.meter.left(), expected, ..self.reached };
        if self.job.review.map_or(Ok(true), |review| review(reached))? { Ok(()) } else { Err(Halt::Spent) }
    }

    fn is_syzygy(&self, lead: &[u64]) -> bool {
        let component = self.basis.store.layout.component(lead);
        matches!(self.job.goal, Goal::Syzygies { rank } | Goal::Lifting { rank } if component >= rank)
    }

    fn next_degree(&self) -> Option<u64> {
        if self.is_unit || (self.job.goal == Goal::MinimalGenerators && self.waiting.is_empty()) {
            return None;
        }
        let lowest =
            self.waiting.last().map(|entry| entry.0).into_iter().chain(self.pairs.next_degree()).min();
        lowest.filter(|&degree| self.job.degree_limit.is_none_or(|limit| degree <= limit))
    }

    /// Reduces what is due in one degree, and returns the new elements, of which there are at most `rank`,
    /// by decreasing leads.
    fn round(&mut self, degree: u64, whole: Block, rank: usize) -> Attempt<Vec<u32>> {
        let (size, start) = (whole.len() as u64, self.meter.left());
        if size == 0 {
            return Ok(Vec::new());
        }
        let (blocks, mut outcomes) = (self.split(whole)?, Vec::new());
        let (basis, count, work) = (&self.basis, blocks.len(), self.pair_work * size / blocks.len() as u64);
        let may_stop = rank < size as usize || self.job.review.is_some();
        let (mut missing, mut done) = (rank, 0);
        for wave in blocks.chunks(if may_stop { SMALLEST_WAVE.max(count / WAVES) } else { count }) {
            if let Some(each) = (start - self.meter.left()).checked_div(done) {
                self.review(each * (size - done))?;
            }
            let reduce = |block, meter: &Meter| reduce(basis, (block, count), degree, missing, meter);
            let found = self.meter.share(wave.iter().collect(), work, reduce)?;
            done += wave.iter().map(Block::len).sum::<usize>() as u64;
            missing -= found.iter().flatten().map(|(rows, _)| rows.len()).sum::<usize>().min(missing);
            outcomes.extend(found.into_iter().flatten());
            if missing == 0 {
                break;
            }
        }
        self.pair_work = (start - self.meter.left()) / done;

        let (first, mut values) = (self.basis.values.len(), Vec::new());
        for (rows, columns) in outcomes {
            values.extend(self.keep(rows, &columns)?);
        }
        // The leads are to decrease, so that none is divisible by an earlier one.
        let Store { shapes, table, layout, .. } = &mut self.basis.store;
        let mut new: Vec<_> = shapes.drain(first..).zip(values).collect();
        new.sort_by(|a, b| layout.compare(table.get(b.0.lead), table.get(a.0.lead)));
        for (shape, values) in new {
            self.basis.store.shapes.push(shape);
            self.basis.values.push(values);
            self.admit(self.basis.values.len() as u32 - 1, degree)?;
        }
        Ok((first as u32..self.basis.values.len() as u32).collect())
    }

    /// Stores the monomials of the rows that are wanted, and returns their coefficients.
    fn keep(&mut self, mut rows: Vec<Reduced<D::Value>>, columns: &Columns) -> Attempt<Vec<Vec<D::Value>>> {
        if matches!(self.job.goal, Goal::Lifting { .. }) {
            rows.retain(|row| !self.is_syzygy(columns.get(row.lead)));
        }
        let (store, mut values) = (&mut self.basis.store, Vec::new());
        let last = self.job.quotients.map(|_| self.job.space.ring.variables() - 1);
        let power = |row: &Reduced<D::Value>| match last {
            Some(last) => store.layout.unpack(columns.get(row.lead)).restrict(|v| v == last),
            None => Monomial::one(),
        };
        let (powers, mut divisor) = (rows.iter().map(power).collect_vec(), store.layout.one());
        for (power, rows) in &rows.into_iter().zip(&powers).chunk_by(|(_, power)| *power) {
            store.layout.pack(power, &mut divisor)?;
            values.extend(store.add_rows(rows.map(|(row, _)| row).collect(), columns, &divisor));
        }
        Ok(values)
    }

    fn split(&mut self, whole: Block) -> Attempt<Vec<Block>> {
        let size = (BLOCK_WORK / self.pair_work.max(1)).clamp(1, BLOCK_SIZE) as usize;
        if whole.len() < FEWEST_BLOCKS * size {
            return Ok(vec![whole]);
        }
        if self.grading.is_none() {
            self.grading = Some(Grading::new(&self.basis.store, self.given, self.meter)?);
        }
        Ok(match &self.grading {
            Some(Some(grading)) => grading.split(&self.basis.store, whole, size),
            _ => vec![whole],
        })
    }

    /// Forms the pairs of the newest element, and makes it a reducer.
    fn admit(&mut self, element: u32, degree: u64) -> Attempt<()> {
        if self.job.stops_at_swell && self.basis.values[element as usize].iter().any(D::is_swollen) {
            return Err(Halt::Spent);
        }
        self.excess.push(self.excess_of(element, degree));
        let store = &self.basis.store;
        let is_syzygy = self.is_syzygy(store.lead(element));
        if self.job.quotients.is_some() && store.layout.degree(store.lead(element)) < degree {
            self.quotients.push(element);
        }
        self.is_unit |= store.layout.degree(store.lead(element)) == 0;
        if !(is_syzygy && self.job.sugar) {
            let pairs = if is_syzygy { &mut self.syzygy_pairs } else { &mut self.pairs };
            self.meter.spend(pairs.update(store, element, &self.excess))?;
        }
        self.basis.store.promote(element);
        Ok(())
    }
}

type NewRows<D> = (Vec<Reduced<<D as Domain>::Value>>, Columns);

/// The rows with new leads in one of so many blocks, if there are any.
fn reduce<D: Field>(
    basis: &Reducer<D>,
    (block, siblings): (&Block, usize),
    degree: u64,
    rank: usize,
    meter: &Meter,
) -> Attempt<Option<NewRows<D>>> {
    let mut builder = Builder::new(&basis.store, block.len()).one_of(siblings);
    builder.add_pairs(&block.pairs, meter)?;
    block.generators.iter().try_for_each(|&element| builder.add_element(element, meter))?;
    let (matrix, columns) = builder.finish(meter)?;
    if columns.len() >= REPORTED_COLUMNS {
        meter.control.progress(|| {
            let (rows, size) =
                (matrix.reducers.len() + matrix.targets.len(), basis.store.leads.elements().len());
            format!("Gröbner basis: {size} elements, degree {degree}, matrix {rows} x {}", columns.len())
        });
    }
    let rows = D::echelon(&basis.system(&matrix), rank, meter)?;
    Ok((!rows.is_empty()).then_some((rows, columns)))
}
