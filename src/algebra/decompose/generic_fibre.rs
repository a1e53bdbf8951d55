//! The general test for primality, over the field of a largest independent set of variables `u`.
//!
//! `I` is prime exactly when no polynomial in `u` is a zerodivisor, which a basis in a block order decides,
//! and the finite algebra `A = k(u)[x]/I` is a field (Gianni, Trager and Zacharias, 1988). An element whose
//! minimal polynomial is reducible shows that it is not; one whose minimal polynomial is irreducible of
//! degree `dim A` shows that it is. Once every variable has an irreducible and separable minimal polynomial,
//! `A` is a product of separable fields, and most elements do one or the other. If a variable is inseparable,
//! it changes places with one of `u`; the ground field is perfect, so that lowers the inseparable degree.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::primality::{Obstruction, distinct_factors, first_zerodivisor};
use crate::algebra::arith::Rat;
use crate::algebra::groebner::Basis;
use crate::algebra::ideal::{Chart, Ideal};
use crate::algebra::linalg::Dense;
use crate::algebra::monomial::{Monomial, MonomialIdeal, Order};
use crate::algebra::poly::{Poly, PolyRing, Substitution, Term};
use crate::algebra::{Result, factor};
use crate::control::Control;

/// How many specialisations of `u` are tried before a minimal polynomial is computed over `k(u)`.
const SPECIALISATIONS: u32 = 4;

/// An ideal over the field of the variables that are not `dependent`.
pub(super) struct Fibre {
    dependent: Vec<usize>,
    chart: Chart,
    /// The leading monomials in the dependent variables.
    staircase: MonomialIdeal,
    /// The factors of their coefficients. Saturating by them gives the contraction from `k(u)[x]`.
    pub denominators: Vec<Poly>,
}

impl Fibre {
    pub fn new(ideal: &Ideal, dependent: Vec<usize>, control: &Control) -> Result<Fibre> {
        let occurs = |v: usize| ideal.generators().iter().any(|f| f.degree_in(v) > 0);
        let has_parameters = (0..ideal.ring().variables()).any(|v| !dependent.contains(&v) && occurs(v));
        let chart = if has_parameters {
            ideal.elimination_chart(&dependent, control)?
        } else {
            ideal.chart(control)?.clone()
        };
        let is_dependent = |v: usize| dependent.contains(&v);
        let leading = chart.leading_monomials().map(|m| m.restrict(is_dependent)).collect_vec();
        let staircase = MonomialIdeal::new(ideal.ring().variables(), leading.iter().cloned());
        let mut denominators = Vec::new();
        for corner in staircase.generators() {
            let elements = chart.elements().iter().zip(&leading).filter(|(_, lead)| *lead == corner);
            let coefficients =
                elements.flat_map(|(f, _)| f.coefficients_by(is_dependent)).filter(|(m, _)| m == corner);
            if let Some((_, simplest)) = coefficients.min_by_key(|(_, c)| (c.size(), c.degree())) {
                denominators.extend(distinct_factors(&simplest, control)?);
            }
        }
        let denominators = denominators.into_iter().unique().sorted_by_key(Poly::size).collect();
        Ok(Fibre { dependent, chart, staircase, denominators })
    }
}

/// `None` if the ideal, which must be proper, is prime.
pub(super) fn obstruction(ideal: &Ideal, control: &Control) -> Result<Option<Obstruction>> {
    let (ring, mut rng) = (ideal.ring(), control.rng());
    let support = ideal.generators().iter().flat_map(Poly::support).sorted().dedup().collect_vec();
    let mut dependent = ideal.dependent_variables(control)?.unwrap_or_default();
    'basis: loop {
        let fibre = Fibre::new(ideal, dependent.clone(), control)?;
        if let Some(obstruction) = first_zerodivisor(ideal, &fibre.denominators, control)? {
            return Ok(Some(obstruction));
        }
        let parameters = support.iter().copied().filter(|v| !dependent.contains(v)).collect_vec();
        let standard = fibre.staircase.standard_monomials(&dependent, control)?;
        let algebra = Algebra { ideal, fibre: &fibre, parameters, standard, control };
        if algebra.has_field_as_specialisation(&mut rng)? {
            return Ok(None);
        }
        for attempt in 0usize.. {
            let variable = dependent.iter().rev().nth(attempt).copied();
            let element = variable.map_or_else(
                || algebra.random_element(attempt - dependent.len(), &mut rng),
                |v| ring.variable(v),
            );
            let minimal = match algebra.minimal_polynomial(&element)? {
                Minimal::Irreducible(polynomial) => polynomial,
                Minimal::Factors(factors) => return Ok(Some(Obstruction::Factors(factors))),
            };
            if minimal.degree_in(ring.variables()) as usize == algebra.standard.len() {
                return Ok(None);
            }
            if let Some(inseparable) = variable.filter(|_| minimal.derivative(ring.variables()).is_zero()) {
                dependent.retain(|&v| v != inseparable);
                dependent.extend(algebra.parameters.iter().find(|&&u| !minimal.derivative(u).is_zero()));
                continue 'basis;
            }
        }
    }
}

enum Minimal {
    /// In the parameters and a new last variable.
    Irreducible(Poly),
    /// The minimal polynomial is reducible; these are its distinct factors at the element.
    Factors(Vec<Poly>),
}

/// A fibre with no torsion over its parameters.
struct Algebra<'a> {
    ideal: &'a Ideal,
    fibre: &'a Fibre,
    parameters: Vec<usize>,
    /// A basis of the algebra.
    standard: Vec<Monomial>,
    control: &'a Control,
}

impl Algebra<'_> {
    /// Linear forms at first. A small field has too few of them, so later attempts range over the algebra.
    fn random_element(&self, attempt: usize, rng: &mut fastrand::Rng) -> Poly {
        let (ring, bound) = (self.ideal.ring(), 2 + 3 * attempt as i64);
        let is_wide = ring.ground().characteristic() != 0 && attempt >= 3;
        ring.sum(self.standard.iter().filter(|m| is_wide || m.degree() == 1).map(|m| {
            let twist = self
                .parameters
                .first()
                .filter(|_| is_wide)
                .map(|&u| Monomial::power(u, rng.u32(..=attempt as u32 / 4)));
            ring.term(ring.ground().integer(rng.i64(-bound..=bound)), m.lcm(&twist.unwrap_or_default()))
        }))
    }

    /// Where no denominator vanishes, the basis specialises, and so does every characteristic polynomial.
    /// One that is irreducible there was irreducible before.
    fn has_field_as_specialisation(&self, rng: &mut fastrand::Rng) -> Result<bool> {
        let (ring, frame) = (self.ideal.ring(), self.fibre.chart.frame());
        for attempt in (0..SPECIALISATIONS).filter(|_| !self.parameters.is_empty()) {
            let values = self.parameters.iter().map(|&u| (u, ring.integer(rng.i64(1..8 << attempt))));
            let specialise = Substitution::replacing(ring, values.collect_vec());
            if specialise.apply_all(&self.fibre.denominators, self.control)?.iter().any(Poly::is_zero) {
                continue;
            }
            let elements = frame.enter_all(&specialise.apply_all(self.fibre.chart.elements(), self.control)?);
            let basis = Basis::from_groebner(frame.ring(), &elements, self.control)?;
            let element = specialise.apply(&self.random_element(attempt as usize + 1, rng), self.control)?;
            if matches!(self.characteristic_factors(&basis, &element)?[..], [(_, 1)]) {
                return Ok(true);
            }
        }
        Ok(self.standard.len() == 1)
    }

    /// The factors of the characteristic polynomial of an element, modulo a basis that is free of parameters.
    fn characteristic_factors(&self, basis: &Basis, element: &Poly) -> Result<Vec<(Poly, u32)>> {
        let (frame, ring) = (self.fibre.chart.frame(), self.extended_ring());
        let standard = self.standard.iter().map(|m| m.rename(|v| frame.position(v))).collect_vec();
        let factors = characteristic_factors(basis, &standard, &frame.enter(element), self.control)?;
        Ok(factors.into_iter().map(|(f, e)| (f.rename(&ring, |_| ring.variables() - 1), e)).collect())
    }

    fn extended_ring(&self) -> PolyRing {
        self.ideal.ring().with_order(Order::grevlex(self.ideal.ring().variables() + 1))
    }

    fn minimal_polynomial(&self, element: &Poly) -> Result<Minimal> {
        let (ring, extended, control) = (self.ideal.ring(), self.extended_ring(), self.control);
        let factors = if self.parameters.is_empty() {
            self.characteristic_factors(self.fibre.chart.basis(), element)?
        } else {
            let graph = extended.variable(ring.variables()) - element.in_ring(&extended);
            let generators = self.ideal.generators().iter().map(|f| f.in_ring(&extended)).chain([graph]);
            // Without torsion the image is a hypersurface, so its ideal is principal.
            let image = Ideal::new(&extended, generators).eliminate(&self.fibre.dependent, control)?;
            factor::factor(&image.generators()[0], control)?.factors
        };
        let values: Vec<Poly> = factors.iter().map(|(f, _)| self.value_at(f, element)).try_collect()?;
        Ok(match &values[..] {
            [value] if value.is_zero() => Minimal::Irreducible(factors[0].0.clone()),
            _ => Minimal::Factors(values),
        })
    }

    /// The normal form of `f` with the element for its last variable, by Horner's rule.
    fn value_at(&self, f: &Poly, element: &Poly) -> Result<Poly> {
        let (ring, chart) = (self.ideal.ring(), self.ideal.chart(self.control)?);
        let (frame, element) = (chart.frame(), chart.frame().enter(element));
        let coefficients: FxHashMap<_, _> = f.coefficients_in(ring.variables()).into_iter().collect();
        let mut value = frame.ring().zero();
        for exponent in (0..=f.degree_in(ring.variables())).rev() {
            let coefficient = coefficients.get(&exponent).map_or(frame.ring().zero(), |c| frame.enter(c));
            value =
                chart.basis().reduce(&(value.times(&element, self.control)? + coefficient), self.control)?;
        }
        Ok(frame.leave(&value).primitive())
    }
}

/// The factors, in one variable, of the characteristic polynomial of multiplication by an element on the
/// algebra that the standard monomials of a basis span.
pub(super) fn characteristic_factors(
    basis: &Basis,
    standard: &[Monomial],
    element: &Poly,
    control: &Control,
) -> Result<Vec<(Poly, u32)>> {
    let size = standard.len();
    control.reserve((size as f64).powi(2) * size_of::<Rat>() as f64, "a multiplication matrix")?;
    let place: FxHashMap<_, _> = standard.iter().zip(0..).collect();
    let products: Vec<_> = standard.iter().map(|m| element.times_term(&Rat::ONE, m)).try_collect()?;
    let mut matrix = Dense::zero(size, size);
    for (i, product) in basis.reduce_all(&products, control)?.iter().enumerate() {
        product.terms().iter().for_each(|term| matrix[(i, place[&term.monomial])] = term.coefficient.clone());
    }
    let line = PolyRing::grevlex(element.ground(), 1);
    let coefficients = matrix.characteristic_polynomial(line.ground(), control)?.into_iter().zip(0..);
    let terms = coefficients.map(|(coefficient, e)| Term { coefficient, monomial: Monomial::power(0, e) });
    Ok(factor::factor(&Poly::from_terms(&line, terms.collect()), control)?.factors)
}
