//! The rounds of F4.

use std::cmp::Reverse;

use super::domain::Domain;
use super::matrix::{Builder, Columns, NONE};
use super::pairs::{Pair, Pairs};
use super::reducer::{Reducer, Space};
use super::sparse::Reduced;
use super::store::{Shape, Store};
use crate::algebra::groebner::meter::{Attempt, Meter};
use crate::algebra::monomial::{HilbertSeries, MonomialIdeal};
use crate::algebra::poly::Poly;

/// Matrices with fewer columns than this are not reported as progress.
const REPORTED_COLUMNS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The reduced basis, by increasing leads.
    Basis,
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
    pub goal: Goal,
}

impl Job<'_> {
    pub fn run<D: Domain>(&self, domain: D, meter: &Meter) -> Attempt<Vec<Poly>> {
        self.space.with_layout(self.generators, self.weights, false, |store| {
            let (mut run, originals) = Run::new(self, domain, store, meter)?;
            let elements = run.complete()?;
            run.basis.interreduced(&self.space.ring, &elements, &originals, meter)
        })
    }
}

struct Run<'a, D: Domain> {
    job: &'a Job<'a>,
    meter: &'a Meter<'a>,
    basis: Reducer<D>,
    /// For each element, its sugar less the degree of its lead.
    excess: Vec<u64>,
    pairs: Pairs,
    /// The pairs of syzygies, which only serve to tell the minimal ones.
    syzygy_pairs: Pairs,
    /// The generators that have not yet entered, with their degrees, the lowest last.
    waiting: Vec<(u64, u32)>,
}

impl<'a, D: Domain> Run<'a, D> {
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
        let mut run = Run {
            job,
            meter,
            basis,
            excess: Vec::new(),
            pairs: Pairs::default(),
            syzygy_pairs: Pairs::default(),
            waiting,
        };
        run.excess = (0..run.basis.values.len() as u32).map(|element| run.excess_of(element, 0)).collect();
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
        let (mut minimal, mut deficit) = (Vec::new(), None);
        while let Some(degree) = self.next_degree() {
            let later = self.waiting.partition_point(|entry| entry.0 > degree);
            let generators: Vec<u32> = self.waiting.drain(later..).rev().map(|entry| entry.1).collect();
            let mut rank = usize::MAX;
            if let Some(series) = self.job.series {
                if deficit.is_none_or(|(lowest, _)| lowest < degree) {
                    deficit = self.deficit(series)?;
                }
                let Some((lowest, missing)) = deficit else { break };
                if degree < lowest {
                    self.pairs.discard(degree);
                    continue;
                }
                rank = missing;
            }
            let pairs = self.pairs.take(&self.basis.store, degree);
            if self.job.goal == Goal::MinimalGenerators {
                self.round(degree, &pairs, &[], rank)?;
                minimal.extend(self.round(degree, &[], &generators, rank)?.rev());
                continue;
            }
            while let Some(lower) = self.syzygy_pairs.next_degree().filter(|&lower| lower <= degree) {
                let pairs = self.syzygy_pairs.take(&self.basis.store, lower);
                self.round(lower, &pairs, &[], rank)?;
            }
            let new = self.round(degree, &pairs, &generators, rank)?;
            minimal.extend(new.rev().filter(|&element| self.is_syzygy(self.basis.store.lead(element))));
        }
        if matches!(self.job.goal, Goal::MinimalGenerators | Goal::Syzygies { .. }) {
            return Ok(minimal);
        }
        let store = &self.basis.store;
        let mut elements: Vec<u32> = store.reducers().collect();
        elements.sort_unstable_by(|&a, &b| store.layout.compare(store.lead(a), store.lead(b)));
        Ok(elements)
    }

    fn is_syzygy(&self, lead: &[u64]) -> bool {
        let component = self.basis.store.layout.component(lead);
        matches!(self.job.goal, Goal::Syzygies { rank } | Goal::Lifting { rank } if component >= rank)
    }

    fn next_degree(&self) -> Option<u64> {
        let store = &self.basis.store;
        let is_unit =
            !store.layout.is_module() && store.reducers().any(|e| store.layout.degree(store.lead(e)) == 0);
        if is_unit || (self.job.goal == Goal::MinimalGenerators && self.waiting.is_empty()) {
            return None;
        }
        let lowest =
            self.waiting.last().map(|entry| entry.0).into_iter().chain(self.pairs.next_degree()).min();
        lowest.filter(|&degree| self.job.degree_limit.is_none_or(|limit| degree <= limit))
    }

    /// The lowest degree in which leads are missing, and how many are.
    fn deficit(&self, series: &HilbertSeries) -> Attempt<Option<(u64, usize)>> {
        let store = &self.basis.store;
        let leads: Vec<_> =
            store.reducers().map(|element| store.layout.unpack(store.lead(element))).collect();
        self.meter.spend(2000 * leads.len() as u64)?;
        let leads = MonomialIdeal::new(self.job.space.ring.variables(), leads);
        let difference = leads.hilbert_series(series.weights(), self.meter.control)?.first_difference(series);
        Ok(difference.map(|(degree, count)| (degree as u64, count.abs().to_usize().unwrap_or(usize::MAX))))
    }

    /// Reduces one matrix, and returns the new elements.
    fn round(
        &mut self,
        degree: u64,
        pairs: &[Pair],
        generators: &[u32],
        rank: usize,
    ) -> Attempt<std::ops::Range<u32>> {
        let (first, meter) = (self.basis.values.len() as u32, self.meter);
        if pairs.is_empty() && generators.is_empty() {
            return Ok(first..first);
        }
        let mut builder = Builder::new(&self.basis.store, pairs.len() + generators.len());
        builder.add_pairs(pairs, meter)?;
        generators.iter().try_for_each(|&element| builder.add_element(element, meter))?;
        let (matrix, columns) = builder.finish(meter)?;
        if columns.len() >= REPORTED_COLUMNS {
            let (rows, size) =
                (matrix.reducers.len() + matrix.targets.len(), self.basis.store.reducers().count());
            meter.control.progress(|| {
                format!("Gröbner basis: {size} elements, degree {degree}, matrix {rows} x {}", columns.len())
            });
        }
        let mut rows = self.basis.system(&matrix).echelon(rank, meter)?;
        if matches!(self.job.goal, Goal::Lifting { .. }) {
            rows.retain(|row| !self.is_syzygy(columns.get(row.lead)));
        }
        self.store(rows, &columns);
        let new = first..self.basis.values.len() as u32;
        // The leads decrease, so none is divisible by an earlier one.
        for element in new.clone() {
            self.excess.push(self.excess_of(element, degree));
            let is_syzygy = self.is_syzygy(self.basis.store.lead(element));
            if !(is_syzygy && self.job.sugar) {
                let pairs = if is_syzygy { &mut self.syzygy_pairs } else { &mut self.pairs };
                meter.spend(pairs.update(&self.basis.store, element, &self.excess))?;
            }
            self.basis.store.promote(element);
        }
        Ok(new)
    }

    fn store(&mut self, rows: Vec<Reduced<D::Value>>, columns: &Columns) {
        let Reducer { store, values, .. } = &mut self.basis;
        let mut monomials = vec![NONE; columns.len()];
        let mut monomial = |column: u32| {
            let index = &mut monomials[column as usize];
            if *index == NONE {
                *index = store.table.intern(columns.get(column));
            }
            *index
        };
        for row in rows {
            let start = store.tails.len();
            store.tails.extend(row.tail.into_iter().map(&mut monomial));
            store.shapes.push(Shape {
                lead: monomial(row.lead),
                tail: start..store.tails.len(),
                shared_from: None,
            });
            values.push(row.values);
        }
    }
}
