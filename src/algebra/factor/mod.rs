//! Greatest common divisors and factorisation over ZZ, QQ and prime fields, in any number of variables.
//!
//! Every result is proven; random choices only affect the time. `docs/factoring.md` gives the outline.

mod algebraic;
mod bivariate;
mod cantor_zassenhaus;
mod cyclotomic;
pub(super) mod euclid;
mod extension;
pub(super) mod field;
mod frame;
mod gcd;
mod hensel;
mod images;
mod irreducible;
mod kronecker;
mod lifting;
mod newton;
mod number_field;
mod rational;
mod square_free;
#[cfg(test)]
mod tests;
pub(super) mod univariate;
mod van_hoeij;
mod zech;
mod zippel;

pub use algebraic::SimpleExtension;

use super::arith::Rat;
use super::poly::{Ground, Poly};
use super::{Error, Result};
use crate::control::Control;

/// `unit` times the product of the powers of the factors, which are primitive, not constant, and in
/// increasing order. Over ZZ the unit is the content; the zero polynomial has unit 0 and no factors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Factorisation {
    pub unit: Rat,
    pub factors: Vec<(Poly, u32)>,
}

/// The greatest common divisor, `primitive()` over a field; over ZZ it includes the gcd of the contents.
pub fn gcd(f: &Poly, g: &Poly, control: &Control) -> Result<Poly> {
    require_exact(f)?;
    let content = match f.ground() {
        Ground::Integers => Rat::content(f.coefficients().chain(g.coefficients())),
        _ => Rat::ONE,
    };
    if f.is_zero() || g.is_zero() {
        return Ok((f + g).primitive().scale(&content));
    }
    let monomial = f.monomial_content().gcd(&g.monomial_content());
    gcd::common_factor(vec![f.clone(), g.clone()], control)?.times_term(&content, &monomial)
}

/// The factorisation into irreducible polynomials.
pub fn factor(f: &Poly, control: &Control) -> Result<Factorisation> {
    factor_by(irreducible::factors, f, control)
}

/// A factorisation into pairwise coprime square-free polynomials.
pub fn square_free(f: &Poly, control: &Control) -> Result<Factorisation> {
    factor_by(square_free::parts, f, control)
}

fn factor_by(
    split: impl Fn(Poly, &Control) -> Result<Vec<(Poly, u32)>>,
    f: &Poly,
    control: &Control,
) -> Result<Factorisation> {
    require_exact(f)?;
    let monomial = f.monomial_content();
    let mut factors = split(f.over_monomial(&monomial).primitive(), control)?;
    factors.extend(monomial.powers().map(|(v, e)| (f.ring().variable(v), e)));
    factors.sort_by(|a, b| a.0.compare(&b.0));
    Ok(Factorisation { unit: f.content(), factors })
}

fn require_exact(f: &Poly) -> Result<()> {
    match f.ground() {
        Ground::Reals => Err(Error::unsupported("factorisation with floating-point coefficients")),
        _ => Ok(()),
    }
}

fn out_of_primes() -> Error {
    Error::unsupported("a computation that uses up the primes of a machine word")
}

/// The classes of the first `width` columns under equality.
fn equal_columns<T: PartialEq>(rows: &[Vec<T>], width: usize) -> Vec<Vec<usize>> {
    let mut classes = Vec::<Vec<usize>>::new();
    for j in 0..width {
        match classes.iter_mut().find(|class| rows.iter().all(|row| row[class[0]] == row[j])) {
            Some(class) => class.push(j),
            None => classes.push(vec![j]),
        }
    }
    classes
}

/// The coefficients, constant first, of a polynomial in one variable whose degree the caller has bounded.
pub fn dense(f: &Poly, variable: usize) -> Vec<Rat> {
    let mut coefficients = vec![Rat::ZERO; f.degree_in(variable) as usize + usize::from(!f.is_zero())];
    for term in f.terms() {
        coefficients[term.monomial.exponent(variable) as usize] = term.coefficient.clone();
    }
    coefficients
}
