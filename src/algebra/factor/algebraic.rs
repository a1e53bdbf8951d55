//! Gcd and factorisation over a finite field or a number field, given as `ground[a] / (m(a))`.
//!
//! The images and their interpolation are those used over a ground ring, computed in the field itself.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use super::extension::Extension;
use super::field::{Field, Finite, is_zero};
use super::frame::{Frame, Sparse};
use super::images::{Candidate, Problem, Splitting, Workspace};
use super::lifting::Lifting;
use super::number_field::{self, NumberField, Rationals};
use super::univariate::Univariate;
use super::zippel::Images;
use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, Term};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// The field that one variable of a flat ring generates. The ring's polynomials are read as polynomials over
/// it in the other variables; results are reduced, and monic in that reading.
pub struct SimpleExtension {
    modulus: Poly,
    variable: usize,
}

impl SimpleExtension {
    /// Fails unless the modulus is an irreducible polynomial in one variable, over QQ or a prime field.
    pub fn new(modulus: &Poly, control: &Control) -> Result<Self> {
        match modulus.support()[..] {
            [variable] if modulus.ground().is_exact_field() => {
                match super::factor(modulus, control)?.factors[..] {
                    [(_, 1)] => Ok(SimpleExtension { modulus: modulus.clone(), variable }),
                    _ => Err(Error::invalid("the coefficients are not a field: their relation is reducible")),
                }
            }
            _ => Err(Error::unsupported(
                "factorisation over a field without a single generator over QQ or ZZ/p",
            )),
        }
    }

    pub fn gcd(&self, f: &Poly, g: &Poly, control: &Control) -> Result<Poly> {
        match self.modulus.ground() {
            Ground::Prime(field) => self.over(field, control)?.monic_gcd(f, g),
            _ => self.over(Rationals { range: 0 }, control)?.monic_gcd(f, g),
        }
    }

    /// The leading coefficient, and the irreducible factors in increasing order.
    pub fn factor(&self, f: &Poly, control: &Control) -> Result<(Poly, Vec<(Poly, u32)>)> {
        match self.modulus.ground() {
            Ground::Prime(field) => self.over(field, control)?.monic_factors(f),
            _ => self.over(Rationals { range: 0 }, control)?.monic_factors(f),
        }
    }

    fn over<'a, B: Base>(&'a self, base: B, control: &'a Control) -> Result<Over<'a, B>> {
        control.reserve((self.modulus.degree() as f64).powi(2), "this field")?;
        let modulus = super::dense(&self.modulus, self.variable).iter().map(|c| base.read(c)).collect_vec();
        Ok(Over { field: Extension::new(base, &modulus), given: self, control })
    }
}

type Number<B> = Vec<<B as Field>::Element>;
type Polynomial<B> = Sparse<Number<B>>;

/// A prime field, with what is special to its extensions.
trait Base: Field {
    fn read(&self, c: &Rat) -> Self::Element;
    fn write(c: &Self::Element) -> Rat;
    /// The exponent that inverts the Frobenius map, if there is one.
    fn root_exponent(field: &Extension<Self>) -> Option<Int>;
    fn gcd(
        field: &Extension<Self>,
        problem: &Problem<Number<Self>>,
        rng: &mut Rng,
    ) -> Result<Option<(Candidate, Vec<Polynomial<Self>>)>>;
    fn split(
        field: &Extension<Self>,
        problem: &Problem<Number<Self>>,
        rng: &mut Rng,
    ) -> Result<Splitting<Vec<Polynomial<Self>>>>;
}

impl Base for PrimeField {
    fn read(&self, c: &Rat) -> u64 {
        self.of_int(c.numerator())
    }

    fn write(c: &u64) -> Rat {
        (*c).into()
    }

    fn root_exponent(field: &Extension<Self>) -> Option<Int> {
        Some(field.order() / field.base.order())
    }

    fn gcd(
        field: &Extension<Self>,
        problem: &Problem<Vec<u64>>,
        rng: &mut Rng,
    ) -> Result<Option<(Candidate, Vec<Polynomial<Self>>)>> {
        problem.workspace(field, rng)?.gcd(problem, rng)
    }

    fn split(
        field: &Extension<Self>,
        problem: &Problem<Vec<u64>>,
        rng: &mut Rng,
    ) -> Result<Splitting<Vec<Polynomial<Self>>>> {
        problem.workspace(field, rng)?.factor(problem, rng)
    }
}

impl Base for Rationals {
    fn read(&self, c: &Rat) -> Rat {
        c.clone()
    }

    fn write(c: &Rat) -> Rat {
        c.clone()
    }

    fn root_exponent(_: &NumberField) -> Option<Int> {
        None
    }

    fn gcd(
        field: &NumberField,
        problem: &Problem<Vec<Rat>>,
        rng: &mut Rng,
    ) -> Result<Option<(Candidate, Vec<Polynomial<Self>>)>> {
        let field = with_enough_points(field, problem);
        Images::at_random(&field, problem.frame, problem.coefficients.to_vec(), rng, problem.control).gcd(rng)
    }

    fn split(
        field: &NumberField,
        problem: &Problem<Vec<Rat>>,
        rng: &mut Rng,
    ) -> Result<Splitting<Vec<Polynomial<Self>>>> {
        let field = with_enough_points(field, problem);
        let images =
            Images::at_random(&field, problem.frame, problem.coefficients.to_vec(), rng, problem.control);
        images.factor(problem.attempt, rng, |f, _| number_field::factor(&field, f, problem.control))
    }
}

fn with_enough_points(field: &NumberField, problem: &Problem<Vec<Rat>>) -> NumberField {
    Extension::new(Rationals { range: problem.bits_of_points().min(60.0).exp2() as u64 + 2 }, &field.modulus)
}

struct Over<'a, B: Base> {
    field: Extension<B>,
    given: &'a SimpleExtension,
    control: &'a Control,
}

fn monomial_content<E>(f: &Sparse<E>) -> Monomial {
    f.iter().map(|(m, _)| m.clone()).reduce(|a, b| a.gcd(&b)).unwrap_or_default()
}

fn without_monomial<E: Clone>(f: &Sparse<E>) -> Sparse<E> {
    let content = monomial_content(f);
    f.iter().map(|(m, c)| (m.colon(&content), c.clone())).collect()
}

fn coefficients<E: Clone>(f: &Sparse<E>) -> Vec<E> {
    f.iter().map(|(_, c)| c.clone()).collect()
}

impl<B: Base> Over<'_, B> {
    fn read(&self, f: &Poly) -> Result<Polynomial<B>> {
        let SimpleExtension { modulus, variable } = self.given;
        let number = |c: &Poly| super::dense(c, *variable).iter().map(|c| self.field.base.read(c)).collect();
        let reduced = f.div_rem(modulus, self.control)?.1;
        Ok(reduced.coefficients_by(|v| v != *variable).into_iter().map(|(m, c)| (m, number(&c))).collect())
    }

    fn write(&self, f: &Polynomial<B>) -> Result<Poly> {
        let mut terms = Vec::new();
        for (monomial, number) in f {
            for (c, k) in number.iter().zip(0..) {
                terms.push(Term {
                    coefficient: B::write(c),
                    monomial: monomial.times(&Monomial::power(self.given.variable, k))?,
                });
            }
        }
        Ok(Poly::from_terms(self.given.modulus.ring(), terms))
    }

    fn leading_coefficient(&self, f: &Polynomial<B>) -> Number<B> {
        let order = self.given.modulus.ring().order();
        f.iter().max_by(|a, b| order.compare(&a.0, &b.0)).map(|(_, c)| c.clone()).unwrap_or_default()
    }

    fn write_monic(&self, f: &Polynomial<B>) -> Result<Poly> {
        let scale = self.field.inverse(&self.leading_coefficient(f));
        self.write(&f.iter().map(|(m, c)| (m.clone(), self.field.mul(c, &scale))).collect())
    }

    fn monic_gcd(&self, f: &Poly, g: &Poly) -> Result<Poly> {
        let (f, g) = (self.read(f)?, self.read(g)?);
        if f.is_empty() || g.is_empty() {
            return self.write_monic(&[f, g].concat());
        }
        self.write_monic(&self.gcd(&f, &g)?)?
            .times_term(&Rat::ONE, &monomial_content(&f).gcd(&monomial_content(&g)))
    }

    fn monic_factors(&mut self, f: &Poly) -> Result<(Poly, Vec<(Poly, u32)>)> {
        let (ring, f) = (f.ring(), self.read(f)?);
        let mut factors = monomial_content(&f).powers().map(|(v, e)| (ring.variable(v), e)).collect_vec();
        for (factor, multiplicity) in self.factors(without_monomial(&f))? {
            factors.push((self.write_monic(&factor)?, multiplicity));
        }
        factors.sort_by(|a, b| a.0.compare(&b.0));
        Ok((self.write(&vec![(Monomial::one(), self.leading_coefficient(&f))])?, factors))
    }
}

impl<B: Base> Lifting for Over<'_, B> {
    type Polynomial = Polynomial<B>;

    fn control(&self) -> &Control {
        self.control
    }

    fn support<'a>(&self, f: &'a Polynomial<B>) -> Vec<&'a Monomial> {
        f.iter().map(|(m, _)| m).collect()
    }

    fn derivative(&self, f: &Polynomial<B>, levels: &[usize]) -> Polynomial<B> {
        let terms = f
            .iter()
            .zip(levels)
            .map(|((m, c), &level)| (m.clone(), self.field.mul(c, &self.field.integer(level as u64))));
        terms.filter(|(_, c)| !is_zero(c)).collect()
    }

    fn gcd(&self, f: &Polynomial<B>, g: &Polynomial<B>) -> Result<Polynomial<B>> {
        let one = vec![(Monomial::one(), self.field.one())];
        if f.len() == 1 || g.len() == 1 {
            return Ok(one);
        }
        let (f, g, mut rng) = (without_monomial(f), without_monomial(g), self.control.rng());
        let frame = Frame::new(&[self.support(&f), self.support(&g)], 0, &mut rng, self.control)?;
        let mut problem = Problem {
            frame: &frame,
            coefficients: &[coefficients(&f), coefficients(&g)],
            attempt: 0,
            control: self.control,
        };
        loop {
            if let Some((candidate, mut divisors)) = B::gcd(&self.field, &problem, &mut rng)? {
                let Some(divisor) = divisors.pop() else { return Ok(one) };
                if let Some(cofactor) = self.divide(&f, &divisor)? {
                    let gcd = if candidate == Candidate::Gcd { divisor } else { cofactor };
                    if self.divide(&g, &gcd)?.is_some() {
                        return Ok(gcd);
                    }
                }
            }
            problem.attempt += 1;
        }
    }

    fn divide(&self, f: &Polynomial<B>, divisor: &Polynomial<B>) -> Result<Option<Polynomial<B>>> {
        let [mut rest, mut tail] = [f, divisor].map(|f| f.iter().cloned().collect::<BTreeMap<_, _>>());
        let (lead, leading_coefficient) = tail.pop_last().ok_or(Error::DivisionByZero)?;
        let (field, bound) = (&self.field, f.iter().fold(Monomial::one(), |lcm, (m, _)| lcm.lcm(m)));
        let (inverse, mut quotient) = (field.inverse(&leading_coefficient), Vec::new());
        while let Some((monomial, c)) = rest.pop_last() {
            self.control.check()?;
            if !is_zero(&c) {
                let Some(shift) = monomial.over(&lead).filter(|_| monomial.divides(&bound)) else {
                    return Ok(None);
                };
                let factor = field.mul(&c, &inverse);
                for (m, c) in &tail {
                    let entry = rest.entry(m.times(&shift)?).or_default();
                    *entry = field.sub(entry, &field.mul(c, &factor));
                }
                quotient.push((shift, factor));
            }
        }
        Ok(Some(quotient))
    }

    fn split(
        &mut self,
        f: &Polynomial<B>,
        frame: &Frame,
        attempt: usize,
        rng: &mut Rng,
    ) -> Result<Splitting<Vec<Polynomial<B>>>> {
        let problem = Problem { frame, coefficients: &[coefficients(f)], attempt, control: self.control };
        B::split(&self.field, &problem, rng)?.and_then(|factors| {
            let mut rest = f.clone();
            for factor in &factors {
                let Some(quotient) = self.divide(&rest, factor)? else { return Ok(None) };
                rest = quotient;
            }
            Ok((rest.len() == 1).then_some(factors))
        })
    }

    fn factors(&mut self, f: Polynomial<B>) -> Result<Vec<(Polynomial<B>, u32)>> {
        if f.len() <= 1 {
            return Ok(Vec::new());
        }
        let p = self.given.modulus.ground().characteristic();
        let is_power = f.iter().flat_map(|(m, _)| m.powers()).all(|(_, e)| u64::from(e).is_multiple_of(p));
        let Some(exponent) = B::root_exponent(&self.field).filter(|_| is_power) else {
            return self.lifted_factors(f);
        };
        let (ring, p) = (Univariate::new(&self.field.base, self.control), p as u32);
        let root = |(m, c): &(Monomial, Number<B>)| {
            Ok((
                Monomial::from_sorted(m.powers().map(|(v, e)| (v, e / p))),
                ring.pow_mod(c, &exponent, &self.field.modulus)?,
            ))
        };
        let root = f.iter().map(root).collect::<Result<_>>()?;
        Ok(self.factors(root)?.into_iter().map(|(g, e)| (g, e * p)).collect())
    }
}
