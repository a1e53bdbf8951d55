//! Saturation, factor by factor.
//!
//! In reverse lexicographic order with `x` last, `x` divides a homogeneous polynomial exactly when it divides
//! the leading term. So one Hilbert-driven basis of `I` gives those of `I : x^∞` and of `I + (x)`, and shows
//! whether `x` is a zerodivisor (Bayer; Sturmfels, *Gröbner Bases and Convex Polytopes*, Lemma 12.1).
//! A homogeneous `f` is made a new last variable. Without a grading, `t` is eliminated from `I + (t f - 1)`.

use itertools::Itertools;

use super::{Character, Chart, Frame, Ideal};
use crate::algebra::groebner::{self, Basis, Hints};
use crate::algebra::monomial::{Monomial, Order};
use crate::algebra::poly::Poly;
use crate::algebra::{Result, factor};
use crate::control::Control;

/// The two ideals whose varieties cover that of `I`, for a zerodivisor `f`.
pub struct Split {
    /// `I : f^∞`.
    pub saturation: Ideal,
    /// `I + (f)`.
    pub section: Ideal,
}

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
            Ok(ideal.split(g, control)?.map_or(ideal, |split| split.saturation))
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

    /// Splits along a nonzero `f`, over a field; `None` if it is a nonzerodivisor.
    pub fn split(&self, f: &Poly, control: &Control) -> Result<Option<Split>> {
        if self.0.chart.get().is_some_and(|chart| chart.shows_regular(f)) {
            return Ok(None);
        }
        match (self.grading(control)?.filter(|weights| f.is_homogeneous(weights)), f.as_variable()) {
            (Some(weights), Some(variable)) => self.split_by_variable(variable, weights, control),
            (Some(weights), None) => self.split_by_form(f, weights, control),
            (None, _) => {
                let saturation = self.saturate_by_inverting(f, control)?;
                let is_regular = saturation.is_subset(self, control)?;
                Ok((!is_regular).then(|| Split { saturation, section: self.plus([f.clone()]) }))
            }
        }
    }

    fn split_by_variable(
        &self,
        variable: usize,
        weights: &[u32],
        control: &Control,
    ) -> Result<Option<Split>> {
        // Staying close to the order of a known basis keeps most of its leading terms.
        let known = |position| self.0.chart.get().map_or(position, |chart| chart.frame().variable(position));
        let others = (0..weights.len()).map(known).filter(|&v| v != variable);
        let sequence = others.chain([variable]).collect_vec();
        let order = Order::weighted_grevlex(sequence.iter().map(|&v| weights[v]).collect());
        let chart = self.chart_in(order, Some(sequence), control)?;
        self.0.chart.get_or_init(|| chart.clone());
        let (frame, last) = (chart.frame(), weights.len() - 1);
        let elements = chart.basis().elements();
        if elements.iter().all(|g| power_of(last, g).is_one()) {
            return Ok(None);
        }
        let ideal_of = |elements: Vec<Poly>| -> Result<Ideal> {
            let basis = Basis::from_groebner(frame.ring(), &elements, control)?;
            Ok(Ideal::from_chart(self.ring(), Chart::new(frame.clone(), basis)).graded_by(weights))
        };
        Ok(Some(Split {
            saturation: ideal_of(elements.iter().map(|g| g.over_monomial(&power_of(last, g))).collect())?,
            section: ideal_of(at_zero(last, elements).chain([frame.ring().variable(last)]).collect())?,
        }))
    }

    fn split_by_form(&self, f: &Poly, weights: &[u32], control: &Control) -> Result<Option<Split>> {
        let degree = f.leading_monomial().map_or(0, |m| m.weighted_degree(weights));
        let Ok(weight @ 1..) = u32::try_from(degree) else {
            return if degree == 0 { Ok(None) } else { Err(crate::algebra::Error::ExponentOverflow) };
        };
        let (chart, last) = (self.chart(control)?, weights.len());
        let frame = chart.frame();
        let extended_weights = [&frame.arrange(weights)[..], &[weight]].concat();
        let extended = self.ring().with_order(Order::weighted_grevlex(extended_weights.clone()));
        let is_same_order = chart.weights().as_deref() == Some(weights);
        let mut generators = chart.basis().elements().iter().map(|g| g.in_ring(&extended)).collect_vec();
        let known = if is_same_order { generators.len() } else { 0 };
        generators.push(frame.enter(f).in_ring(&extended) - extended.variable(last));
        let series = self.series(control)?.map(|series| series.cut(degree).with_weights(&extended_weights));
        let hints = Hints { known, series: series.as_ref(), ..Hints::default() };
        let basis = groebner::basis(&extended, &generators, &hints, control)?;

        if basis.elements().iter().all(|g| power_of(last, g).is_one()) {
            return Ok(None);
        }
        let divided = basis.elements().iter().map(|g| g.over_monomial(&power_of(last, g))).collect_vec();
        let divided = Chart::plain(Basis::from_groebner(&extended, &divided, control)?);
        let series = divided.initial_ideal().hilbert_series(&extended_weights, control)?;
        // Only the elements with new leading terms add to the ideal; the known series then drives its basis.
        let (value, old) = (frame.enter(f).in_ring(&extended), Chart::plain(basis.clone()).initial_ideal());
        let mut gained = Vec::new();
        for g in divided.elements().iter().filter(|g| g.leading_monomial().is_some_and(|m| !old.contains(m)))
        {
            gained.push(frame.leave(&g.substitute(last, &value, control)?.in_ring(frame.ring())));
        }
        let saturation = self.plus(gained).known_series(series.uncut(degree).with_weights(weights));
        let section = if is_same_order {
            let elements = at_zero(last, basis.elements()).map(|g| g.in_ring(frame.ring())).collect();
            Ideal::from_chart(
                self.ring(),
                Chart::new(frame.clone(), Basis::from_reduced(frame.ring(), elements)),
            )
        } else {
            self.plus([f.clone()])
        };
        Ok(Some(Split { saturation, section: section.graded_by(weights) }))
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

/// The power of the last variable that divides a homogeneous polynomial in reverse lexicographic order.
fn power_of(last: usize, f: &Poly) -> Monomial {
    Monomial::power(last, f.leading_monomial().map_or(0, |m| m.exponent(last)))
}

/// What remains of the polynomials when a variable is set to zero.
fn at_zero(variable: usize, polynomials: &[Poly]) -> impl Iterator<Item = Poly> + '_ {
    polynomials
        .iter()
        .map(move |f| f.filter(|term| term.monomial.exponent(variable) == 0))
        .filter(|f| !f.is_zero())
}
