//! Finite fields, as quotients by Conway polynomials.
//!
//! The Conway polynomial of degree `n` is the first primitive one, in a fixed order, whose root has as its norm
//! to each subfield the root chosen for that subfield. It is found by search. Where that would take too long,
//! the first primitive polynomial is used instead, and for fields past 2^80 the first irreducible one.

use num_prime::nt_funcs::factorize128;

use super::{Element, Kind, Ring};
use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, Term};
use crate::algebra::{Error, Result, factor};
use crate::control::Control;

/// The search for compatible polynomials tries about the square root of the field's order.
const CONWAY_BITS: u64 = 22;
/// Primitivity needs the prime factors of the number of units.
const PRIMITIVE_BITS: u64 = 80;

impl Ring {
    /// The finite field of a given degree, as a quotient of this ring, which is `ZZ/p[a]`.
    pub fn galois_extension(&self, field: PrimeField, degree: u32, control: &Control) -> Result<Ring> {
        control.reserve(f64::from(degree).powi(3), "this finite field")?;
        let modulus = self.defining_polynomial(field, degree, control)?;
        self.quotient(&[self.element(modulus, control)?], control)?.galois_field(control)
    }

    /// This ring as a finite field. It must be `ZZ/p[a]` modulo an irreducible polynomial.
    pub fn galois_field(&self, control: &Control) -> Result<Ring> {
        let p = self.ground().characteristic();
        match self.relations() {
            [modulus] if p != 0 && self.flat().variables() == 1 && is_irreducible(modulus, control)? => {
                let order = Int::from(p).checked_pow(&modulus.degree().into(), control)?;
                Ok(self.ungraded_field(Kind::Galois { ambient: self.clone(), order }))
            }
            _ => Err(Error::invalid("expected a quotient of ZZ/p[a] by an irreducible polynomial")),
        }
    }

    fn defining_polynomial(&self, field: PrimeField, degree: u32, control: &Control) -> Result<Poly> {
        let p = field.characteristic();
        let units = |degree: u32| Int::from(p).pow(degree) - Int::ONE;
        let bits = units(degree).bits();
        let is_primitive = bits <= PRIMITIVE_BITS;
        let primes = units(degree).to_i128().filter(|_| is_primitive).map(|n| factorize128(n as u128));
        let primes: Vec<Int> =
            primes.into_iter().flat_map(|factors| factors.into_keys()).map(Int::from).collect();
        let proper = (1..degree)
            .filter(|&d| degree.is_multiple_of(d) && (bits <= CONWAY_BITS || d == 1 && is_primitive));
        let subfields = proper
            .map(|d| Ok((d, self.defining_polynomial(field, d, control)?)))
            .collect::<Result<Vec<_>>>()?;
        // The norm to the prime field is the constant term, up to sign, so that term needs no search.
        let norm = subfields
            .first()
            .map(|(_, linear)| field.neg(field.of_int(linear.coefficient(&Monomial::one()).numerator())));
        for index in 0.. {
            control.check()?;
            let candidate = self.candidate(field, degree, norm, index);
            if candidate.coefficient(&Monomial::one()).is_zero() || !is_irreducible(&candidate, control)? {
                continue;
            }
            let quotient = self.quotient(&[self.element(candidate.clone(), control)?], control)?;
            let root = quotient.element(self.flat().variable(0), control)?;
            let power = |divisor: &Int| root.pow(&(units(degree) / divisor), control);
            let mut fits = true;
            for (d, polynomial) in &subfields {
                fits = fits && vanishes_at(polynomial, &power(&units(*d))?, control)?;
            }
            for prime in &primes {
                fits = fits && !power(prime)?.is_one();
            }
            if fits {
                return Ok(candidate);
            }
        }
        Err(Error::invalid("no polynomial defines this field"))
    }

    /// The monic polynomial whose coefficients, with alternating signs, are the digits of `index`,
    /// after `last` if that is given.
    fn candidate(&self, field: PrimeField, degree: u32, last: Option<u64>, mut index: u64) -> Poly {
        let p = field.characteristic();
        let mut next_digit = || {
            let digit = index % p;
            index /= p;
            digit
        };
        let lower = (0..degree).map(|power| {
            let digit = last.filter(|_| power == 0).unwrap_or_else(&mut next_digit);
            let coefficient = if (degree - power).is_multiple_of(2) { digit } else { field.neg(digit) };
            Term { coefficient: coefficient.into(), monomial: Monomial::power(0, power) }
        });
        let lead = Term { coefficient: Rat::ONE, monomial: Monomial::power(0, degree) };
        Poly::from_terms(self.flat(), lower.chain([lead]).collect())
    }
}

fn is_irreducible(f: &Poly, control: &Control) -> Result<bool> {
    Ok(matches!(factor::factor(f, control)?.factors[..], [(_, 1)]))
}

fn vanishes_at(f: &Poly, point: &Element, control: &Control) -> Result<bool> {
    Ok(point.ring().element(f.substitute(0, point.numerator(), control)?, control)?.is_zero())
}
