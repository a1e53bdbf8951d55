//! Division and modular inverses of polynomials in one variable, on dense coefficients.

use itertools::Itertools;

use super::univariate::{Univariate, trimmed};
use super::{dense, gcd, out_of_primes};
use crate::algebra::Result;
use crate::algebra::arith::{PrimeField, Rat};
use crate::algebra::linalg::{Residues, word_primes};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, Term};
use crate::control::Control;

/// Below this degree the sparse algorithms are as fast.
const LEAST_DEGREE: u64 = 6;
/// A dense form may have this many coefficients for each term.
const SPREAD: u64 = 32;

/// The one variable of two polynomials, if they have terms enough, and the second a degree high enough, to repay a
/// dense form.
pub fn dense_variable(f: &Poly, g: &Poly) -> Option<usize> {
    let variable = g.leading_monomial()?.support().next()?;
    let is_dense =
        g.degree() >= LEAST_DEGREE && f.degree().max(g.degree()) <= SPREAD * (f.size() + g.size()) as u64;
    let is_alone = || f.monomials().chain(g.monomials()).flat_map(Monomial::support).all(|v| v == variable);
    (is_dense && f.ground().is_exact_field() && is_alone()).then_some(variable)
}

fn words(f: &Poly, variable: usize, field: PrimeField) -> Vec<u64> {
    trimmed(dense(f, variable).iter().map(|c| field.of_int(c.numerator())).collect())
}

/// The polynomial with these coefficients, in the ring of another.
fn sparse(like: &Poly, variable: usize, coefficients: Vec<impl Into<Rat>>) -> Poly {
    let term = |(c, k)| Term { coefficient: Into::into(c), monomial: Monomial::power(variable, k) };
    Poly::from_terms(like.ring(), coefficients.into_iter().zip(0..).map(term).collect())
}

/// Quotient and remainder over a prime field, if the polynomials have a [`dense_variable`] and the divisor has many terms.
pub fn dense_div_rem(f: &Poly, g: &Poly, control: &Control) -> Result<Option<(Poly, Poly)>> {
    let Ground::Prime(field) = f.ground() else { return Ok(None) };
    let is_full = g.size() as u64 > LEAST_DEGREE.max(g.degree() / SPREAD);
    let Some(v) = is_full.then(|| dense_variable(f, g)).flatten() else { return Ok(None) };
    let (quotient, rest) =
        Univariate::new(&field, control).div_rem(&words(f, v, field), &words(g, v, field))?;
    Ok(Some((sparse(f, v, quotient), sparse(f, v, rest))))
}

/// The inverse of `f` modulo a polynomial with which it has a [`dense_variable`], if they are coprime.
/// Over QQ it is lifted from its images until it passes the exact check.
pub fn dense_inverse(f: &Poly, modulus: &Poly, v: usize, control: &Control) -> Result<Option<Poly>> {
    let image = |f: &Poly, modulus: &Poly, field| {
        Univariate::new(&field, control).inverse_mod(&words(f, v, field), &words(modulus, v, field))
    };
    if let Ground::Prime(field) = f.ground() {
        return Ok(image(f, modulus, field)?.map(|inverse| sparse(f, v, inverse)));
    }
    if !gcd(f, modulus, control)?.is_constant() {
        return Ok(None);
    }
    let (primitive, modulus, length) = (f.primitive(), modulus.primitive(), modulus.degree() as usize);
    let (mut residues, mut next_attempt) = (Residues::new(length), 0);
    for field in word_primes().filter(|field| field.of_int(modulus.leading_coefficient().numerator()) != 0) {
        let Some(inverse) = image(&primitive, &modulus, field)? else { continue };
        residues.push(field, &inverse.into_iter().pad_using(length, |_| 0).collect_vec());
        if residues.modulus().bits() < next_attempt {
            continue;
        }
        next_attempt = residues.modulus().bits() * 5 / 4;
        let Some(inverse) = residues.rationals().map(|coefficients| sparse(f, v, coefficients)) else {
            continue;
        };
        if (inverse.times(&primitive, control)? - f.ring().one()).divide_exact(&modulus, control)?.is_some() {
            return Ok(Some(inverse.scale(&f.content().inverse()?)));
        }
    }
    Err(out_of_primes())
}
