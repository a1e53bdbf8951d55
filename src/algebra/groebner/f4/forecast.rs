//! How many new leads a degree can have, by the Hilbert series.
//!
//! If the series of the quotient is given, the number is exact. Otherwise that of a complete intersection
//! of the same degrees serves for as long as it has been met, since no series is lexicographically smaller
//! (Fröberg, *An inequality for Hilbert series of graded algebras*, 1985).

use itertools::Itertools;

use super::run::{Goal, Job};
use super::store::Store;
use crate::algebra::groebner::meter::{Attempt, Meter};
use crate::algebra::monomial::{HilbertSeries, Monomial, MonomialIdeal};

/// For each lead there is, the work of updating their series for one more.
const UPDATE_WORK: u64 = 120;
/// For more new leads than this, it is cheaper to find the series afresh.
const MOST_UPDATES: usize = 80;
/// The work after which a run without a series starts to compare with a complete intersection.
const GUESS_WORK: u64 = 2_000_000;

pub struct Forecast<'a> {
    job: &'a Job<'a>,
    meter: &'a Meter<'a>,
    /// The work that was left after the last comparison.
    start: u64,
    /// The leads in each component at that time, their series, and the first element that came later.
    leads: Vec<Vec<Monomial>>,
    series: Option<HilbertSeries>,
    unseen: u32,
    /// The lowest degree in which they fell short, and by how many.
    deficit: Option<(u64, usize)>,
    is_useless: bool,
}

impl<'a> Forecast<'a> {
    pub fn new(job: &'a Job, meter: &'a Meter) -> Self {
        let is_useless =
            job.series.is_none() && (job.goal != Goal::Basis || !job.space.components.is_empty());
        Forecast {
            job,
            meter,
            start: meter.left(),
            leads: vec![],
            series: None,
            unseen: 0,
            deficit: None,
            is_useless,
        }
    }

    /// An upper bound, when all lower degrees are complete. The series of the leads is only brought up to
    /// date once the work since the last time, with what is `expected` in this degree, exceeds its own.
    pub fn missing_leads(&mut self, store: &Store, degree: u64, expected: u64) -> Attempt<usize> {
        let new = (store.shapes.len() - self.unseen as usize).min(MOST_UPDATES);
        let cost = UPDATE_WORK * (new * store.leads.elements().len()) as u64;
        let least =
            if self.job.series.is_none() && self.series.is_none() { cost.max(GUESS_WORK) } else { cost };
        let is_due = expected.saturating_add(self.start - self.meter.left()) >= least;
        if is_due && !self.is_useless && self.deficit.is_none_or(|(lowest, _)| lowest < degree) {
            self.deficit = None;
            if let Some(goal) = self.job.series.cloned().or_else(|| self.complete_intersection()) {
                self.meter.spend(cost)?;
                let difference = self.update(store, goal.weights())?.first_difference(&goal);
                self.deficit = Some(match difference {
                    Some((degree, count)) => (degree as u64, count.abs().to_usize().unwrap_or(usize::MAX)),
                    None => (u64::MAX, 0),
                });
            }
            self.start = self.meter.left();
            self.is_useless = self.deficit.is_none_or(|(lowest, _)| lowest < degree);
        }
        Ok(match self.deficit {
            Some((lowest, _)) if lowest > degree => 0,
            Some((lowest, count)) if lowest == degree => count,
            _ => usize::MAX,
        })
    }

    pub fn is_useless(&self) -> bool {
        self.is_useless
    }

    fn complete_intersection(&self) -> Option<HilbertSeries> {
        let Job { generators, weights, .. } = self.job;
        let degrees = generators.iter().filter_map(|f| Some(f.leading_monomial()?.weighted_degree(weights)));
        let is_possible =
            generators.len() <= weights.len() && generators.iter().all(|f| f.is_homogeneous(weights));
        is_possible.then(|| HilbertSeries::of_complete_intersection(weights, degrees))
    }

    /// The series of the quotient by the leads. A new lead `m` takes away `t^deg(m)` times that of the
    /// quotient by `(earlier leads) : m`.
    fn update(&mut self, store: &Store, weights: &[u32]) -> Attempt<&HilbertSeries> {
        let (Job { space, .. }, control, layout) = (self.job, self.meter.control, &store.layout);
        let series_of =
            |leads: Vec<Monomial>| MonomialIdeal::new(weights.len(), leads).hilbert_series(weights, control);
        let new: Vec<u32> = store.leads.elements().filter(|&element| element >= self.unseen).collect();
        self.leads.resize(space.components.len().max(1), Vec::new());
        self.unseen = store.shapes.len() as u32;
        let mut places = Vec::with_capacity(new.len());
        for lead in new.into_iter().map(|element| store.lead(element)) {
            let earlier = &mut self.leads[layout.component(lead)];
            places.push((layout.component(lead), earlier.len(), layout.degree(lead) as i64));
            earlier.push(layout.unpack(lead).restrict(|v| !space.components.contains(&v)));
        }
        if let Some(series) = self.series.take().filter(|_| places.len() <= MOST_UPDATES) {
            let (leads, work) = (&self.leads, UPDATE_WORK * store.leads.elements().len() as u64);
            let losses = self.meter.share(places, work, |(component, index, degree), _| {
                let (earlier, lead) = (&leads[component][..index], &leads[component][index]);
                // The quotients that are variables divide most others, which then need not be formed.
                let is_linear = |other: &&Monomial| (other.mask() & !lead.mask()).count_ones() == 1;
                let variables =
                    earlier.iter().filter(is_linear).filter_map(|other| other.colon(lead).as_variable());
                let variables: Vec<usize> = variables.filter(|&v| lead.exponent(v) == 0).collect();
                let others = earlier.iter().filter(|other| !other.support().any(|v| variables.contains(&v)));
                let quotients = others
                    .map(|other| other.colon(lead))
                    .chain(variables.iter().map(|&v| Monomial::variable(v)));
                Ok(series_of(quotients.collect())?.shifted(degree))
            })?;
            let loss = losses.into_iter().tree_reduce(|a, b| a.plus(1, 0, &b));
            return Ok(self.series.insert(loss.map_or(series.clone(), |loss| series.plus(-1, 0, &loss))));
        }
        let mut sum = HilbertSeries::new(weights, Vec::new());
        for (component, leads) in self.leads.iter().enumerate() {
            let shift = space.components.clone().nth(component).map_or(0, |v| self.job.weights[v].into());
            sum = sum.plus(1, shift, &series_of(leads.clone())?);
        }
        Ok(self.series.insert(sum))
    }
}
