//! Ideals of a flat polynomial ring, with what has been learnt about each.
//!
//! An [`Ideal`] remembers its bases, a positive grading and its Hilbert series. Questions that do not depend
//! on the order are answered from whichever basis came first, and that basis's series drives the next.
//! A cache is filled only with a finished result, so a cancelled computation leaves none half done.

mod character;
mod chart;
mod contest;
mod eliminate;
mod intersect;
mod invariants;
mod regular;
mod saturate;
mod sequence;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use parking_lot::Mutex;

pub use character::Character;
pub use chart::{Chart, Frame};
pub use sequence::frequencies;

use super::groebner::{self, Basis, Hints};
use super::monomial::{HilbertSeries, Monomial, MonomialIdeal, Order};
use super::poly::{Poly, PolyRing, term_count};
use super::{Result, lattice};
use crate::control::Control;

/// A cheap handle; clones share their caches.
#[derive(Clone)]
pub struct Ideal(Arc<Known>);

struct Known {
    ring: PolyRing,
    generators: Vec<Poly>,
    /// A basis whose elements are the first generators, and which ours can extend.
    part: Option<Chart>,
    /// An ideal that differs from ours by a linear change of coordinates, and is easier to compute with.
    twin: OnceLock<Ideal>,
    grading: OnceLock<Option<Vec<u32>>>,
    /// For the weights in `grading`.
    series: OnceLock<HilbertSeries>,
    basis: OnceLock<Basis>,
    chart: OnceLock<Chart>,
    minimal_generators: OnceLock<Vec<Poly>>,
    /// Polynomials that are proven nonzerodivisors.
    regular: Mutex<Vec<Poly>>,
    structure: Structure,
}

/// What decomposition has found. It is kept here so that it lives as long as the ideal.
#[derive(Default)]
pub(super) struct Structure {
    pub is_prime: OnceLock<bool>,
    pub minimal_primes: OnceLock<Vec<Ideal>>,
    /// Each primary component with its radical.
    pub components: OnceLock<Vec<(Ideal, Ideal)>>,
}

/// `OnceLock::get_or_init` for a computation that can fail. No lock is held meanwhile.
pub(super) fn cached<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => compute().map(|value| cell.get_or_init(|| value)),
    }
}

impl Ideal {
    /// Zeros among the generators are dropped.
    pub fn new(ring: &PolyRing, generators: impl IntoIterator<Item = Poly>) -> Ideal {
        Ideal::extending(ring, None, generators)
    }

    fn extending(ring: &PolyRing, part: Option<Chart>, generators: impl IntoIterator<Item = Poly>) -> Ideal {
        let known = part.iter().flat_map(|chart| chart.elements().iter().cloned());
        Ideal(Arc::new(Known {
            ring: ring.clone(),
            generators: known.chain(generators.into_iter().filter(|f| !f.is_zero())).collect(),
            part,
            twin: OnceLock::new(),
            grading: OnceLock::new(),
            series: OnceLock::new(),
            basis: OnceLock::new(),
            chart: OnceLock::new(),
            minimal_generators: OnceLock::new(),
            regular: Mutex::default(),
            structure: Structure::default(),
        }))
    }

    pub fn zero(ring: &PolyRing) -> Ideal {
        Ideal::from_basis(Basis::from_reduced(ring, Vec::new()))
    }

    pub fn unit(ring: &PolyRing) -> Ideal {
        Ideal::from_basis(Basis::from_reduced(ring, vec![ring.one()]))
    }

    pub fn from_basis(basis: Basis) -> Ideal {
        Ideal::from_chart(&basis.ring().clone(), Chart::plain(basis))
    }

    /// The ideal of `ring` that has this basis in some order.
    pub fn from_chart(ring: &PolyRing, chart: Chart) -> Ideal {
        let ideal = Ideal::new(ring, chart.elements().to_vec());
        if chart.is_for(ring) {
            ideal.0.basis.get_or_init(|| chart.basis().clone());
        }
        ideal.0.chart.get_or_init(|| chart);
        ideal
    }

    pub fn from_monomials(ring: &PolyRing, monomials: &MonomialIdeal) -> Ideal {
        let generators = monomials.generators().iter().map(|m| ring.monomial(m.clone()));
        Ideal::from_basis(Basis::from_reduced(ring, generators.sorted_by(Poly::compare).collect()))
    }

    /// The ideal of some variables.
    pub fn of_variables(ring: &PolyRing, variables: impl IntoIterator<Item = usize>) -> Ideal {
        Ideal::from_monomials(
            ring,
            &MonomialIdeal::new(ring.variables(), variables.into_iter().map(Monomial::variable)),
        )
    }

    /// Records that the generators are a minimal set. The caller has proven it.
    pub fn known_minimal(self) -> Ideal {
        self.0.minimal_generators.get_or_init(|| self.0.generators.clone());
        self
    }

    /// Records that the ideal is prime. The caller has proven it.
    pub fn known_prime(self) -> Ideal {
        self.0.structure.is_prime.get_or_init(|| true);
        self
    }

    /// Records the Hilbert series, for weights that make the generators homogeneous. The caller has proven it.
    pub fn known_series(self, series: HilbertSeries) -> Ideal {
        if self.0.grading.get_or_init(|| Some(series.weights().to_vec())).as_deref() == Some(series.weights())
        {
            self.0.series.get_or_init(|| series);
        }
        self
    }

    /// Records an ideal that an invertible linear substitution turns into this one. Its dimension and
    /// Hilbert series then serve for ours.
    pub fn known_twin(self, twin: Ideal) -> Ideal {
        self.0.twin.get_or_init(|| twin);
        self
    }

    /// The same ideal on other generators, with everything that is known about it.
    pub fn regenerated(&self, generators: Vec<Poly>) -> Ideal {
        let (known, structure) = (&self.0, &self.0.structure);
        let is_graded = |weights: &&Vec<u32>| generators.iter().all(|f| f.is_homogeneous(weights));
        let grading = known.grading.get().and_then(|weights| weights.as_ref().filter(is_graded));
        Ideal(Arc::new(Known {
            ring: known.ring.clone(),
            part: None,
            twin: known.twin.clone(),
            grading: grading.map_or_else(OnceLock::new, |_| known.grading.clone()),
            series: grading.map_or_else(OnceLock::new, |_| known.series.clone()),
            basis: known.basis.clone(),
            chart: known.chart.clone(),
            minimal_generators: known.minimal_generators.clone(),
            regular: self.known_regular().into(),
            structure: Structure {
                is_prime: structure.is_prime.clone(),
                minimal_primes: structure.minimal_primes.clone(),
                components: structure.components.clone(),
            },
            generators: generators.into_iter().filter(|f| !f.is_zero()).collect(),
        }))
    }

    /// The same ideal on the same generators, to be worked with in this basis of it.
    pub fn with_chart(&self, chart: Chart) -> Ideal {
        let ideal = Ideal::from_chart(self.ring(), chart).regenerated(self.generators().to_vec());
        ideal.note_regular(self.known_regular());
        ideal
    }

    pub fn ring(&self) -> &PolyRing {
        &self.0.ring
    }

    /// The nonzero generators.
    pub fn generators(&self) -> &[Poly] {
        &self.0.generators
    }

    /// Of the generating sets at hand, the one with the fewest terms.
    fn leanest_generators(&self) -> &[Poly] {
        let minimal = self.0.minimal_generators.get().map(Vec::as_slice);
        let given = minimal.filter(|minimal| term_count(minimal) < term_count(self.generators()));
        let given = given.unwrap_or(self.generators());
        let is_leaner = |chart: &&Chart| term_count(chart.basis().elements()) < term_count(given);
        self.0.chart.get().filter(is_leaner).map_or(given, Chart::elements)
    }

    pub(super) fn structure(&self) -> &Structure {
        &self.0.structure
    }

    /// Positive weights for which the generators are homogeneous, if the ground ring is a field and there
    /// are any. Those of the ring's order come first.
    pub fn grading(&self, control: &Control) -> Result<Option<&[u32]>> {
        let grading = cached(&self.0.grading, || {
            if !self.ring().ground().is_exact_field() {
                return Ok(None);
            }
            let part = self.0.part.as_ref().and_then(Chart::weights);
            let mut at_hand =
                self.ring().order().grevlex_weights().map(<[u32]>::to_vec).into_iter().chain(part);
            match at_hand.find(|weights| self.is_homogeneous(weights)) {
                Some(weights) => Ok(Some(weights)),
                None => lattice::positive_grading(self.ring(), self.generators(), control),
            }
        });
        Ok(grading?.as_deref())
    }

    /// Whether every generator is homogeneous.
    pub fn is_homogeneous(&self, weights: &[u32]) -> bool {
        self.generators().iter().all(|f| f.is_homogeneous(weights))
    }

    /// The reduced basis in the ring's order.
    pub fn basis(&self, control: &Control) -> Result<&Basis> {
        cached(&self.0.basis, || {
            let known = self.0.part.as_ref().filter(|part| part.is_for(self.ring()));
            let frame = Frame::new(self.ring(), self.ring().order().clone(), None);
            let chart = self.complete(frame, known.map_or(0, |part| part.elements().len()), control)?;
            self.0.chart.get_or_init(|| chart.clone());
            Ok(chart.basis().clone())
        })
    }

    /// A basis in some order: the first that was computed, or else one that is likely to be cheap.
    pub fn chart(&self, control: &Control) -> Result<&Chart> {
        cached(&self.0.chart, || {
            let grading = self.grading(control)?;
            let (frame, known) = match &self.0.part {
                Some(part) => (part.frame().clone(), part.elements().len()),
                None => {
                    let ones = vec![1; self.ring().variables()];
                    let weights = self.ring().order().grevlex_weights().or(grading).unwrap_or(&ones);
                    (Frame::new(self.ring(), Order::weighted_grevlex(weights.to_vec()), None), 0)
                }
            };
            let chart = match grading {
                Some(weights) => self.cheap_chart(weights, (frame, known), 0, control)?,
                None => self.complete(frame, known, control)?,
            };
            if chart.is_for(self.ring()) {
                self.0.basis.get_or_init(|| chart.basis().clone());
            }
            Ok(chart)
        })
    }

    /// A new basis, in `order` on the variables as `sequence` lists them. It is driven by the Hilbert series
    /// if that can be had without another basis.
    pub fn chart_in(&self, order: Order, sequence: Option<Vec<usize>>, control: &Control) -> Result<Chart> {
        self.complete(Frame::new(self.ring(), order, sequence), 0, control)
    }

    /// The first `known` generators are a basis in the frame.
    fn complete(&self, frame: Frame, known: usize, control: &Control) -> Result<Chart> {
        let weights = self.grading(control)?.map(|weights| frame.arrange(weights));
        let series = self.series_at_hand(control)?.zip(weights.as_ref());
        let series = series.map(|(series, weights)| series.with_weights(weights));
        let hints = Hints { known, series: series.as_ref(), weights: weights.as_deref(), ..Hints::default() };
        let basis = groebner::basis(frame.ring(), &frame.enter_all(self.generators()), &hints, control)?;
        Ok(Chart::new(frame, basis))
    }

    pub fn is_zero(&self) -> bool {
        self.generators().is_empty()
    }

    pub fn is_unit(&self, control: &Control) -> Result<bool> {
        let vanishes_at_origin = self.generators().iter().all(|f| f.monomials().all(|m| !m.is_one()));
        Ok(!vanishes_at_origin && self.chart(control)?.basis().is_unit())
    }

    /// The generators' monomials, if each generator is a term with a unit for its coefficient.
    pub fn as_monomial_ideal(&self) -> Option<MonomialIdeal> {
        let is_monomial = |f: &Poly| f.size() == 1 && f.ground().inverse(&f.leading_coefficient()).is_ok();
        let monomials = self.generators().iter().flat_map(Poly::monomials).cloned();
        self.generators()
            .iter()
            .all(is_monomial)
            .then(|| MonomialIdeal::new(self.ring().variables(), monomials))
    }

    /// Whether every generator has at most two terms.
    pub fn has_binomial_generators(&self) -> bool {
        self.generators().iter().all(|f| f.size() <= 2)
    }

    /// The normal form in the ring's order.
    pub fn reduce(&self, f: &Poly, control: &Control) -> Result<Poly> {
        self.basis(control)?.reduce(f, control)
    }

    pub fn contains(&self, f: &Poly, control: &Control) -> Result<bool> {
        self.contains_all(std::slice::from_ref(f), control)
    }

    pub fn contains_all(&self, polynomials: &[Poly], control: &Control) -> Result<bool> {
        if polynomials.iter().all(Poly::is_zero) || polynomials == self.generators() {
            return Ok(true);
        }
        // Most failures show at once, before the others are written in the frame.
        let (chart, (first, rest)) = (self.chart(control)?, polynomials.split_at(1));
        let contains = |part| chart.basis().contains_all(&chart.frame().enter_all(part), control);
        Ok(contains(first)? && contains(rest)?)
    }

    pub fn is_subset(&self, other: &Ideal, control: &Control) -> Result<bool> {
        Ok(self.generators() == other.generators()
            || other.contains_all(self.leanest_generators(), control)?)
    }

    pub fn equals(&self, other: &Ideal, control: &Control) -> Result<bool> {
        if let (Some(ours), Some(theirs)) = (self.0.basis.get(), other.0.basis.get()) {
            return Ok(ours.elements() == theirs.elements());
        }
        Ok(self.is_subset(other, control)? && other.is_subset(self, control)?)
    }

    /// The sum with more generators. If a basis is known, it stands first among the generators of the sum,
    /// and is extended without its own pairs.
    pub fn plus(&self, generators: impl IntoIterator<Item = Poly>) -> Ideal {
        match self.0.chart.get() {
            Some(chart) => Ideal::extending(self.ring(), Some(chart.clone()), generators),
            None => Ideal::new(self.ring(), self.generators().iter().cloned().chain(generators)),
        }
    }

    pub fn product(&self, other: &Ideal, control: &Control) -> Result<Ideal> {
        let pairs = self.generators().iter().cartesian_product(other.generators());
        let products: Vec<Poly> =
            pairs.map(|(f, g)| control.check().map(|()| f.times(g, control))?).try_collect()?;
        Ok(Ideal::new(self.ring(), products.into_iter().unique()))
    }
}

impl fmt::Debug for Ideal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ideal{:?}", self.generators())
    }
}
