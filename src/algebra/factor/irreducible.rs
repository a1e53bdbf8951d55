//! Factorisation over a ground ring: the cases that the support decides, and then lifting from one variable.

use fastrand::Rng;
use itertools::Itertools;

use super::frame::Frame;
use super::gcd::{common_factor, content_in, quotient};
use super::images::{Problem, Splitting};
use super::lifting::Lifting;
use super::newton::{Segment, is_rigid_pyramid};
use super::rational::{assemble, lift_divisors, residues};
use super::square_free::frobenius_root;
use super::univariate::Univariate;
use super::van_hoeij;
use super::zippel::Images;
use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::linalg::word_primes;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, Term};
use crate::control::Control;

/// The irreducible factors of a primitive polynomial that no variable divides.
pub fn factors(f: Poly, control: &Control) -> Result<Vec<(Poly, u32)>> {
    OverGround { primes: word_primes(), control }.factors(f)
}

/// Primitive polynomials. Over the integers, each attempt takes new primes.
struct OverGround<'a, P> {
    primes: P,
    control: &'a Control,
}

impl<P: Iterator<Item = PrimeField>> Lifting for OverGround<'_, P> {
    type Polynomial = Poly;

    fn control(&self) -> &Control {
        self.control
    }

    fn support<'a>(&self, f: &'a Poly) -> Vec<&'a Monomial> {
        f.monomials().collect()
    }

    fn derivative(&self, f: &Poly, levels: &[usize]) -> Poly {
        let term = |(term, &level): (&Term, &usize)| Term {
            coefficient: f.ground().mul(&term.coefficient, &Rat::from(level)),
            monomial: term.monomial.clone(),
        };
        Poly::from_terms(f.ring(), f.terms().iter().zip(levels).map(term).collect())
    }

    fn gcd(&self, f: &Poly, g: &Poly) -> Result<Poly> {
        common_factor(vec![f.clone(), g.clone()], self.control)
    }

    fn divide(&self, f: &Poly, divisor: &Poly) -> Result<Option<Poly>> {
        f.divide_exact(divisor, self.control)
    }

    fn split(
        &mut self,
        f: &Poly,
        frame: &Frame,
        attempt: usize,
        rng: &mut Rng,
    ) -> Result<Splitting<Vec<Poly>>> {
        match f.ground() {
            Ground::Prime(field) => over_prime_field(f, field, frame, attempt, rng, self.control),
            _ => over_integers(f, &mut self.primes, frame, attempt, rng, self.control),
        }
    }

    fn factors(&mut self, f: Poly) -> Result<Vec<(Poly, u32)>> {
        self.control.check()?;
        Ok(if f.is_constant() {
            Vec::new()
        } else if is_rigid_pyramid(&f) {
            vec![(f, 1)]
        } else if let Some(variable) = f.degrees().iter().position(|&degree| degree == 1) {
            let content = content_in(&f, variable, self.control)?;
            let linear = quotient(&f, &content, self.control)?;
            self.factors(content)?.into_iter().chain([(linear, 1)]).collect()
        } else if let Some((root, p)) = frobenius_root(&f) {
            self.factors(root)?.into_iter().map(|(g, e)| (g, e * p)).collect()
        } else if let Some(segment) = Segment::of(&f) {
            self.factors(segment.flatten(&f))?.iter().map(|(g, e)| (segment.restore(g), *e)).collect()
        } else {
            self.lifted_factors(f)?
        })
    }
}

fn proven(f: &Poly, factors: Vec<Poly>, control: &Control) -> Result<Option<Vec<Poly>>> {
    Ok((f.ring().product(&factors, control)? == *f).then_some(factors))
}

fn over_prime_field(
    f: &Poly,
    field: PrimeField,
    frame: &Frame,
    attempt: usize,
    rng: &mut Rng,
    control: &Control,
) -> Result<Splitting<Vec<Poly>>> {
    let problem = Problem { frame, coefficients: &[residues(f, field)], attempt, control };
    let splitting = problem.workspace(field, rng)?.factor(&problem, rng)?;
    splitting
        .and_then(|factors| proven(f, factors.into_iter().map(|g| assemble(f.ring(), g)).collect(), control))
}

/// By Hilbert's irreducibility theorem, the factors stay irreducible at most integer points.
fn over_integers(
    f: &Poly,
    primes: &mut impl Iterator<Item = PrimeField>,
    frame: &Frame,
    attempt: usize,
    rng: &mut Rng,
    control: &Control,
) -> Result<Splitting<Vec<Poly>>> {
    let range = (8 * frame.variables.len() as u64 + 24) << (2 * attempt).min(32);
    let point = (0..frame.width()).map(|_| rng.u64(2..range)).collect_vec();
    let mut next_field = || primes.next().ok_or_else(super::out_of_primes);
    let field = next_field()?;
    let images = |field| Images {
        ring: Univariate::new(field, control),
        frame,
        coefficients: vec![residues(f, *field)],
        base: point.clone(),
    };
    if images(&field).separable_image()?.is_none() {
        return Ok(Splitting::Inseparable);
    }
    let on_line =
        van_hoeij::factor(&van_hoeij::primitive(&integer_image(f, frame, &point, control)?), rng, control)?;
    if on_line.len() == 1 {
        return Ok(Splitting::Irreducible);
    } else if frame.variables.is_empty() {
        let levels = |g: Vec<Int>| g.into_iter().map(|c| vec![(Monomial::one(), c)]).collect();
        return Ok(Splitting::Factors(
            on_line.into_iter().map(|g| assemble(f.ring(), frame.restore(levels(g)))).collect(),
        ));
    }
    let mut lift = |field: PrimeField| {
        let coefficients = vec![residues(f, field)];
        let images =
            Images { ring: Univariate::new(&field, control), frame, coefficients, base: point.clone() };
        if images.coefficients[0][frame.layouts[0].lead()] == 0 {
            return Ok(None);
        }
        let monic = |g: &Vec<Int>| images.ring.monic(&g.iter().map(|c| field.of_int(c)).collect_vec());
        Ok(images.lift(on_line.iter().map(monic).collect(), rng)?.map(|factors| (field, factors)))
    };
    let Some(first) = lift(field)? else { return Ok(Splitting::Unlucky) };
    let factors = lift_divisors(f, first, || lift(next_field()?), |factors| proven(f, factors, control))?;
    Ok(factors.map_or(Splitting::Unlucky, Splitting::Factors))
}

fn integer_image(f: &Poly, frame: &Frame, point: &[u64], control: &Control) -> Result<Vec<Int>> {
    let layout = &frame.layouts[0];
    let mut image = vec![Int::ZERO; layout.degree + 1];
    for ((monomial, &level), c) in layout.monomials.iter().zip(&layout.levels).zip(f.coefficients()) {
        control.check()?;
        image[level] +=
            monomial.powers().fold(c.numerator().clone(), |value, (v, e)| value * Int::from(point[v]).pow(e));
    }
    Ok(image)
}
