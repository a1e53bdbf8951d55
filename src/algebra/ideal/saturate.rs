//! Saturation, factor by factor.
//!
//! In reverse lexicographic order with `x` last, `x` divides a homogeneous polynomial exactly when it divides
//! the leading term. So a run that divides it out of each new element ends with a basis of `I : x^∞`, and never
//! completes one for the components that go (Bayer; Sturmfels, *Gröbner Bases and Convex Polytopes*, Lemma 12.1).
//! A homogeneous `f` is made a new last variable. Without a grading, `t` is eliminated from `I + (t f - 1)`.

use itertools::Itertools;

use super::{Character, Chart, Frame, Ideal};
use crate::algebra::groebner::Basis;
use crate::algebra::monomial::{Monomial, Order};
use crate::algebra::poly::Poly;
use crate::algebra::{Error, Result, factor};
use crate::control::Control;

impl Ideal {
    /// `I : J^∞`.
    pub fn saturate(&self, other: &Ideal, control: &Control) -> Result<Ideal> {
        let mut meet = Ideal::unit(self.ring());
        for f in other.generators() {
            meet = meet.intersect(&self.saturate_by(f, control)?, control)?;
            if meet.is_subset(self, control)? {
                return Ok(self.clone());
            }
        }
        Ok(meet)
    }

    /// `I : f^∞`.
    pub fn saturate_by(&self, f: &Poly, control: &Control) -> Result<Ideal> {
        if f.is_zero() {
            return Ok(Ideal::unit(self.ring()));
        }
        if !self.ring().ground().is_exact_field() {
            return self.saturate_by_inverting(f, control);
        }
        let variables = f.monomial_content();
        if let Some(monomials) = self.as_monomial_ideal().filter(|_| f.size() == 1) {
            let stripped = monomials.map(|m| m.restrict(|v| variables.exponent(v) == 0));
            return Ok(Ideal::from_monomials(self.ring(), &stripped));
        }
        let factors = factor::factor(f, control)?.factors;
        let start = self.as_lattice_ideal(&variables, control)?;
        let remaining = factors.iter().map(|(g, _)| g).filter(|g| start.is_none() || g.size() > 1);
        remaining.rev().try_fold(start.clone().unwrap_or_else(|| self.clone()), |ideal, g| {
            Ok(ideal.proper_saturation(g, control)?.unwrap_or(ideal))
        })
    }

    /// The saturation by `inverted`, if the generators are binomials in its variables alone.
    fn as_lattice_ideal(&self, inverted: &Monomial, control: &Control) -> Result<Option<Ideal>> {
        let is_inverted = |m: &Monomial| m.support().all(|v| inverted.exponent(v) > 0);
        if !self.generators().iter().all(|f| f.size() == 2 && f.monomials().all(is_inverted)) {
            return Ok(None);
        }
        let mut character = Character::trivial(self.ring());
        for f in self.generators() {
            if !character.impose(f, control)? {
                return Ok(Some(Ideal::unit(self.ring())));
            }
        }
        character.ideal([], control).map(Some)
    }

    /// `I : f^∞` for a nonzero `f`, over a field; `None` if `f` is a nonzerodivisor.
    pub fn proper_saturation(&self, f: &Poly, control: &Control) -> Result<Option<Ideal>> {
        if self.is_visibly_regular(f) {
            return Ok(None);
        }
        if self.separating_chart(f).is_none() && self.proves_regular(f, control)? {
            self.note_regular([f.clone()]);
            return Ok(None);
        }
        self.saturation_by_zerodivisor(f, control)
    }

    /// Like [`Ideal::proper_saturation`], for an `f` that is likely to be a zerodivisor.
    pub fn saturation_by_zerodivisor(&self, f: &Poly, control: &Control) -> Result<Option<Ideal>> {
        let saturation =
            match (self.grading(control)?.filter(|weights| f.is_homogeneous(weights)), f.as_variable()) {
                (Some(weights), Some(variable)) => self.saturate_by_variable(variable, weights, control)?,
                (Some(weights), None) => self.saturate_by_form(f, weights, control)?,
                (None, _) => {
                    let saturation = self.saturate_by_inverting(f, control)?;
                    (!saturation.is_subset(self, control)?).then_some(saturation)
                }
            };
        // A saturation only loses associated primes.
        saturation.iter().for_each(|saturation| saturation.note_regular(self.known_regular()));
        saturation.as_ref().unwrap_or(self).note_regular([f.clone()]);
        Ok(saturation)
    }

    /// The basis at hand, if `f` is a variable whose power in each lead divides the whole element.
    fn separating_chart(&self, f: &Poly) -> Option<&Chart> {
        let chart = self.0.chart.get()?;
        let x = chart.frame().position(f.as_variable()?);
        let divides = |g: &Poly| g.monomials().all(|m| power_of(x, g).divides(m));
        chart.basis().elements().iter().all(divides).then_some(chart)
    }

    fn saturate_by_variable(
        &self,
        variable: usize,
        weights: &[u32],
        control: &Control,
    ) -> Result<Option<Ideal>> {
        if let Some(chart) = self.separating_chart(&self.ring().variable(variable)) {
            let (frame, elements) = (chart.frame(), chart.basis().elements());
            let divided = elements
                .iter()
                .map(|g| g.over_monomial(&power_of(frame.position(variable), g)))
                .collect_vec();
            if divided == elements {
                return Ok(None);
            }
            let chart = Chart::new(frame.clone(), Basis::from_groebner(frame.ring(), &divided, control)?);
            return Ok(Some(Ideal::from_chart(self.ring(), chart).graded_by(weights)));
        }
        // Staying close to the order of a known basis keeps most of its leading terms.
        let known = self.0.chart.get().map_or((0..weights.len()).collect(), |chart| chart.frame().sequence());
        let sequence = known.into_iter().filter(|&v| v != variable).chain([variable]).collect();
        let start = (Frame::revlex(self.ring(), weights, sequence), 0);
        let (chart, gained) = self.saturated_chart(weights, start, control)?;
        if gained.is_empty() {
            self.0.chart.get_or_init(|| chart);
            return Ok(None);
        }
        let generators = [self.leanest_generators(), &gained].concat();
        Ok(Some(Ideal::from_chart(self.ring(), chart).graded_by(weights).regenerated(generators)))
    }

    fn saturate_by_form(&self, f: &Poly, weights: &[u32], control: &Control) -> Result<Option<Ideal>> {
        let degree = f.leading_monomial().map_or(0, |m| m.weighted_degree(weights));
        let Ok(weight @ 1..) = u32::try_from(degree) else {
            return if degree == 0 { Ok(None) } else { Err(Error::ExponentOverflow) };
        };
        let (known, last) = (self.chart(control)?, weights.len());
        let extended_weights = [weights, &[weight]].concat();
        let extended = self.ring().with_order(Order::weighted_grevlex(extended_weights.clone()));
        let (value, generators) =
            (f.in_ring(&extended), known.elements().iter().map(|g| g.in_ring(&extended)));
        let series = self.series(control)?.map(|series| series.cut(degree).with_weights(&extended_weights));
        let graph = Ideal::new(&extended, generators.chain([&value - extended.variable(last)]));
        let graph = series.into_iter().fold(graph, Ideal::known_series);
        let frame =
            Frame::revlex(&extended, &extended_weights, [known.frame().sequence(), vec![last]].concat());
        let count = if known.weights().as_deref() == Some(weights) { known.elements().len() } else { 0 };
        let (chart, gained) = graph.saturated_chart(&extended_weights, (frame, count), control)?;
        if gained.is_empty() {
            return Ok(None);
        }
        let series = chart.initial_ideal().hilbert_series(&extended_weights, control)?;
        let gained = gained.iter().map(|g| Ok(g.substitute(last, &value, control)?.in_ring(self.ring())));
        let saturation = self.plus(gained.collect::<Result<Vec<_>>>()?);
        Ok(Some(saturation.known_series(series.uncut(degree).with_weights(weights))))
    }

    fn saturate_by_inverting(&self, f: &Poly, control: &Control) -> Result<Ideal> {
        let (ring, last) = (self.ring(), self.ring().variables());
        let extended = ring.with_order(Order::grevlex(last + 1));
        let inverse = f.in_ring(&extended).times(&extended.variable(last), control)? - extended.one();
        let generators = self.generators().iter().map(|g| g.in_ring(&extended)).chain([inverse]);
        let localisation = Ideal::new(&extended, generators);
        localisation.0.grading.get_or_init(|| None);
        let graded = ring.with_order(Order::grevlex(last));
        let elements = localisation
            .eliminate(&[last], control)?
            .generators()
            .iter()
            .map(|g| g.in_ring(&graded))
            .collect();
        let frame = Frame::new(ring, graded.order().clone(), None);
        Ok(Ideal::from_chart(ring, Chart::new(frame, Basis::from_reduced(&graded, elements))))
    }

    /// Passes on a grading, so that a derived ideal need not search for one.
    fn graded_by(self, weights: &[u32]) -> Ideal {
        self.0.grading.get_or_init(|| Some(weights.to_vec()));
        self
    }
}

/// The power of a variable in the leading monomial.
fn power_of(variable: usize, f: &Poly) -> Monomial {
    Monomial::power(variable, f.leading_monomial().map_or(0, |m| m.exponent(variable)))
}
