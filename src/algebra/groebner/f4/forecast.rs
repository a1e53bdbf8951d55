//! How many new leads a degree can have, by the Hilbert series.
//!
//! If the series of the quotient is given, the number is exact. Otherwise that of a complete intersection
//! of the same degrees serves for as long as it has been met, since no series is lexicographically smaller
//! (Fröberg, *An inequality for Hilbert series of graded algebras*, 1985).

use super::run::{Goal, Job};
use super::store::Store;
use crate::algebra::groebner::meter::{Attempt, Meter};
use crate::algebra::monomial::{HilbertSeries, MonomialIdeal};

/// The work of a Hilbert series, for each generator.
const LEAD_WORK: u64 = 5000;
/// The least work between two comparisons with a series that is only a guess.
const GUESS_WORK: u64 = 2_000_000;

pub struct Forecast<'a> {
    job: &'a Job<'a>,
    meter: &'a Meter<'a>,
    /// The work that was left after the last comparison.
    start: u64,
    /// The lowest degree in which the leads were last seen to differ from the series, and by how many.
    deficit: Option<(u64, usize)>,
    is_useless: bool,
}

impl<'a> Forecast<'a> {
    pub fn new(job: &'a Job, meter: &'a Meter) -> Self {
        let is_useless =
            job.series.is_none() && (job.goal != Goal::Basis || !job.space.components.is_empty());
        Forecast { job, meter, start: meter.left(), deficit: None, is_useless }
    }

    /// An upper bound, when all lower degrees are complete. The series of the leads is only found again
    /// once the work since the last time, with what is `expected` in this degree, exceeds its own.
    pub fn missing_leads(&mut self, store: &Store, degree: u64, expected: u64) -> Attempt<usize> {
        let cost =
            LEAD_WORK * store.leads.elements().len() as u64 + self.job.series.map_or(GUESS_WORK, |_| 0);
        let is_due = expected.saturating_add(self.start - self.meter.left()) >= cost;
        if is_due && !self.is_useless && self.deficit.is_none_or(|(lowest, _)| lowest < degree) {
            self.deficit = match self.job.series {
                Some(series) => Some(self.compare(store, series)?),
                None => {
                    self.complete_intersection().map(|series| self.compare(store, &series)).transpose()?
                }
            };
            self.start = self.meter.left();
            self.is_useless = self.deficit.is_none_or(|(lowest, _)| lowest < degree);
        }
        Ok(match self.deficit {
            Some((lowest, _)) if lowest > degree => 0,
            Some((lowest, count)) if lowest == degree => count,
            _ => usize::MAX,
        })
    }

    fn complete_intersection(&self) -> Option<HilbertSeries> {
        let Job { generators, weights, .. } = self.job;
        let degrees = generators.iter().filter_map(|f| Some(f.leading_monomial()?.weighted_degree(weights)));
        let is_possible =
            generators.len() <= weights.len() && generators.iter().all(|f| f.is_homogeneous(weights));
        is_possible.then(|| HilbertSeries::of_complete_intersection(weights, degrees))
    }

    fn compare(&self, store: &Store, series: &HilbertSeries) -> Attempt<(u64, usize)> {
        let (Job { space, weights, .. }, control) = (self.job, self.meter.control);
        let mut leads = vec![Vec::new(); space.components.len().max(1)];
        for lead in store.leads.elements().map(|element| store.lead(element)) {
            let monomial = store.layout.unpack(lead).restrict(|v| !space.components.contains(&v));
            leads[store.layout.component(lead)].push(monomial);
            self.meter.spend(LEAD_WORK)?;
        }
        let mut sum = HilbertSeries::new(series.weights(), Vec::new());
        for (component, leads) in leads.into_iter().enumerate() {
            let shift = space.components.clone().nth(component).map_or(0, |v| weights[v].into());
            let part = MonomialIdeal::new(series.weights().len(), leads)
                .hilbert_series(series.weights(), control)?;
            sum = sum.plus(1, shift, &part);
        }
        let difference = sum.first_difference(series);
        Ok(difference.map_or((u64::MAX, 0), |(degree, count)| {
            (degree as u64, count.abs().to_usize().unwrap_or(usize::MAX))
        }))
    }
}
