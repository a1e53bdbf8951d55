//! Dimension, degree, Hilbert series and minimal generators.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Chart, Ideal, cached};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::groebner::{self, Basis, Hints};
use crate::algebra::monomial::{HilbertSeries, MonomialIdeal};
use crate::algebra::poly::Poly;
use crate::control::Control;

/// The work allowed for each basis that tests whether an inhomogeneous generator is needed.
const TRIMMING_WORK: u64 = 2_000_000;

impl Ideal {
    /// The leading monomials in the ring's order.
    pub fn initial_ideal(&self, control: &Control) -> Result<MonomialIdeal> {
        let leading = self.basis(control)?.elements().iter().filter_map(Poly::leading_monomial);
        Ok(MonomialIdeal::new(self.ring().variables(), leading.cloned()))
    }

    /// The twin, if it saves computing a basis.
    fn useful_twin(&self) -> Option<&Ideal> {
        self.0.twin.get().filter(|_| self.0.chart.get().is_none())
    }

    /// The series for the weights of [`Ideal::grading`], if there are any.
    pub fn series(&self, control: &Control) -> Result<Option<&HilbertSeries>> {
        let Some(weights) = self.grading(control)? else { return Ok(None) };
        let series = cached(&self.0.series, || match self.useful_twin() {
            Some(twin) if weights.iter().all_equal() => twin.hilbert_series(weights, control),
            _ => self.chart(control)?.initial_ideal().hilbert_series(weights, control),
        });
        series.map(Some)
    }

    /// [`Ideal::series`], unless that would need a first basis of this ideal.
    pub(super) fn series_at_hand(&self, control: &Control) -> Result<Option<&HilbertSeries>> {
        let has_twin =
            self.0.twin.get().is_some() && self.grading(control)?.is_some_and(|w| w.iter().all_equal());
        let is_at_hand = has_twin || self.0.series.get().is_some() || self.0.chart.get().is_some();
        if is_at_hand { self.series(control) } else { Ok(None) }
    }

    /// The series of the quotient ring. If the ideal is not homogeneous for the weights, it is the series of
    /// the initial ideal in the ring's order.
    pub fn hilbert_series(&self, weights: &[u32], control: &Control) -> Result<HilbertSeries> {
        if !self.is_homogeneous(weights) {
            return self.initial_ideal(control)?.hilbert_series(weights, control);
        }
        if self.grading(control)? == Some(weights)
            && let Some(series) = self.series(control)?
        {
            return Ok(series.clone());
        }
        self.chart(control)?.initial_ideal().hilbert_series(weights, control)
    }

    /// `None` for the unit ideal. The ground ring must be a field.
    pub fn codimension(&self, control: &Control) -> Result<Option<usize>> {
        if let Some(series) = self.0.series.get() {
            return Ok(series.codimension_and_degree().map(|(codimension, _)| codimension));
        }
        if let Some(twin) = self.useful_twin() {
            return twin.codimension(control);
        }
        Ok(self.dependent_variables(control)?.map(|variables| variables.len()))
    }

    /// The Krull dimension of the quotient ring; `None` for the unit ideal.
    pub fn dimension(&self, control: &Control) -> Result<Option<usize>> {
        Ok(self.codimension(control)?.map(|codimension| self.ring().variables() - codimension))
    }

    /// The complement of a largest set of variables that are algebraically independent modulo the ideal.
    pub fn dependent_variables(&self, control: &Control) -> Result<Option<Vec<usize>>> {
        self.chart(control)?.initial_ideal().smallest_prime(control)
    }

    /// The degree for the standard grading, read from [`Ideal::hilbert_series`]; 0 for the unit ideal.
    pub fn degree(&self, control: &Control) -> Result<Int> {
        let series = self.hilbert_series(&vec![1; self.ring().variables()], control)?;
        Ok(series.codimension_and_degree().map_or(Int::ZERO, |(_, degree)| degree))
    }

    /// A minimal set of generators if the ideal has a positive grading; otherwise a short one.
    pub fn minimal_generators(&self, control: &Control) -> Result<&[Poly]> {
        let generators = cached(&self.0.minimal_generators, || {
            if let Some(monomials) = self.as_monomial_ideal() {
                return Ok(Ideal::from_monomials(self.ring(), &monomials).generators().to_vec());
            }
            match self.grading(control)? {
                Some(weights) => groebner::minimal_generators(
                    self.ring(),
                    &self.fewer_generators(weights, control)?,
                    weights,
                    control,
                ),
                None => self.short_generators(control),
            }
        });
        Ok(generators?)
    }

    /// Minimal generators are found by a run up to the highest degree of those that are given. If these are
    /// many, and a basis was found in another order than the ring's, the run is likely to be cheaper there.
    fn fewer_generators(&self, weights: &[u32], control: &Control) -> Result<Cow<'_, [Poly]>> {
        let is_better = |chart: &&Chart| {
            !chart.is_for(self.ring()) && 2 * self.generators().len() > chart.basis().elements().len()
        };
        let Some(frame) = self.0.chart.get().filter(is_better).map(Chart::frame) else {
            return Ok(self.generators().into());
        };
        let (generators, weights) = (frame.enter_all(self.generators()), frame.arrange(weights));
        let minimal = groebner::minimal_generators(frame.ring(), &generators, &weights, control)?;
        Ok(minimal.iter().map(|f| frame.leave(f)).collect())
    }

    /// The same ideal on [`Ideal::minimal_generators`].
    pub fn trim(&self, control: &Control) -> Result<Ideal> {
        Ok(self.regenerated(self.minimal_generators(control)?.to_vec()))
    }

    /// The shorter of what remains of the generators and of the basis when each polynomial that the smaller
    /// ones are seen to generate is dropped.
    fn short_generators(&self, control: &Control) -> Result<Vec<Poly>> {
        let basis = self.basis(control)?.elements();
        let from_basis = self.without_consequences(basis, control)?;
        if basis == self.generators() {
            return Ok(from_basis);
        }
        let from_generators = self.without_consequences(self.generators(), control)?;
        Ok(if from_generators.len() < from_basis.len() { from_generators } else { from_basis })
    }

    fn without_consequences(&self, polynomials: &[Poly], control: &Control) -> Result<Vec<Poly>> {
        let (mut kept, mut span) = (Vec::new(), Some(Basis::from_reduced(self.ring(), Vec::new())));
        for f in polynomials.iter().sorted_by(|f, g| f.degree().cmp(&g.degree()).then_with(|| f.compare(g))) {
            if let Some(basis) = &span {
                if basis.contains(f, control)? {
                    continue;
                }
                let generators = [basis.elements(), std::slice::from_ref(f)].concat();
                let hints = Hints { known: basis.elements().len(), ..Hints::default() };
                span = groebner::basis_within(self.ring(), &generators, &hints, TRIMMING_WORK, control)?;
            }
            kept.push(f.clone());
        }
        Ok(kept)
    }
}
