//! The rational univariate representation of the points of a zero-dimensional ideal.
//!
//! A candidate is lifted from primes. It is proven when its points, as many as the dimension of the quotient
//! ring, are distinct and satisfy the generators. If a linear form has a minimal polynomial with repeated
//! factors, its square-free part joins the ideal first (Seidenberg's lemma).
//! Reference: Rouillier, *Solving zero-dimensional systems through the rational univariate representation* (1999).

use itertools::Itertools;

use super::Parametrisation;
use super::parametrisation::{cleared, univariate};
use super::quotient::Multiplication;
use crate::algebra::arith::{Int, Rat};
use crate::algebra::groebner::Basis;
use crate::algebra::ideal::Ideal;
use crate::algebra::linalg::word_primes;
use crate::algebra::monomial::{Monomial, MonomialIdeal, Order};
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result, factor};
use crate::control::Control;

/// The distinct complex points of an ideal over QQ, of which there must be finitely many.
pub fn parametrise(ideal: &Ideal, control: &Control) -> Result<Parametrisation> {
    let variables = ideal.ring().variables();
    if ideal.ring().ground() != Ground::Rationals {
        return Err(Error::invalid("expected equations with rational coefficients"));
    }
    let ring = ideal.ring().with_order(Order::grevlex(variables));
    let mut ideal = if ring == *ideal.ring() {
        ideal.clone()
    } else {
        Ideal::new(&ring, ideal.generators().iter().map(|f| f.in_ring(&ring)))
    };
    let (mut rng, mut primes, mut attempt) = (control.rng(), word_primes(), 0);
    loop {
        let basis = ideal.basis(control)?;
        if basis.is_unit() {
            return Ok(Parametrisation {
                polynomial: vec![Int::ONE],
                denominator: vec![Int::ONE],
                numerators: vec![Vec::new(); variables],
            });
        }
        let monomials = standard_monomials(&ideal, control)?;
        // The matrix of the last variable is usually read off the basis.
        let range = 8 * attempt * attempt;
        let form = match variables.checked_sub(1) {
            Some(v) if attempt == 0 => ring.variable(v),
            _ => ring.sum((0..variables).map(|v| ring.variable(v).scale(&rng.i64(-range..=range).into()))),
        };
        let multiplication = Multiplication::new(basis, &monomials, &form, control)?;
        let Some(first) =
            primes.find_map(|field| multiplication.image(field, control).transpose()).transpose()?
        else {
            continue;
        };
        if !first.is_square_free {
            let accept = |minimal: &[Rat], _: &[Rat]| nilpotent(&multiplication, minimal, control);
            if let Some(nilpotent) = multiplication.lift(&first, &mut primes, accept, control)? {
                ideal = ideal.plus([nilpotent]);
                attempt = 0;
                continue;
            }
        } else if first.minimal.len() > monomials.len() {
            let equations = equations(&ideal, basis, &form);
            let accept = |minimal: &[Rat], numerators: &[Rat]| {
                let mut candidate = candidate(minimal, numerators);
                let is_proven = candidate.solves(&equations, control)?;
                candidate.numerators.pop();
                Ok(is_proven.then_some(candidate))
            };
            if let Some(proven) = multiplication.lift(&first, &mut primes, accept, control)? {
                return Ok(proven);
            }
        }
        attempt += 1;
    }
}

fn standard_monomials(ideal: &Ideal, control: &Control) -> Result<Vec<Monomial>> {
    if let Some(dimension @ 1..) = ideal.dimension(control)? {
        return Err(Error::invalid(format!(
            "expected finitely many solutions, but the ideal has dimension {dimension}"
        )));
    }
    let entry = size_of::<(usize, Int)>() as f64;
    control.reserve(
        ideal.degree(control)?.to_f64().powi(2) * entry,
        "the multiplication table of these solutions",
    )?;
    let (variables, elements) = (ideal.ring().variables(), ideal.basis(control)?.elements());
    let initial = MonomialIdeal::new(variables, elements.iter().filter_map(Poly::leading_monomial).cloned());
    let mut monomials = initial.standard_monomials(&(0..variables).collect_vec(), control)?;
    monomials.sort();
    Ok(monomials)
}

/// The square-free part of a polynomial that annihilates the form, at the form, unless that is zero.
fn nilpotent(multiplication: &Multiplication, minimal: &[Rat], control: &Control) -> Result<Option<Poly>> {
    let f = univariate(minimal);
    let parts = factor::square_free(&f, control)?.factors;
    if parts.iter().all(|(_, multiplicity)| *multiplicity == 1)
        || !multiplication.evaluate(minimal, control)?.is_zero()
    {
        return Ok(None);
    }
    let radical = f.ring().product(parts.iter().map(|(g, _)| g), control)?;
    Ok(Some(multiplication.evaluate(&factor::dense(&radical, 0), control)?).filter(|value| !value.is_zero()))
}

/// The cheaper set of generators, and the equation that makes a further variable equal to the form.
fn equations(ideal: &Ideal, basis: &Basis, form: &Poly) -> Vec<Poly> {
    let cost = |equations: &&[Poly]| {
        equations.iter().map(|f| f.size() as f64 * (f.degree() as f64).powi(3)).sum::<f64>()
    };
    let generators =
        std::cmp::min_by(ideal.generators(), basis.elements(), |a, b| cost(a).total_cmp(&cost(b)));
    let last = ideal.ring().variables();
    let ring = PolyRing::grevlex(Ground::Rationals, last + 1);
    let nonzero = generators.iter().filter(|f| !f.is_zero()).map(|f| f.in_ring(&ring));
    std::iter::once(form.in_ring(&ring) - ring.variable(last)).chain(nonzero).collect()
}

/// With the root itself as a last coordinate, which tells the points apart. The polynomial is square-free, as
/// its images are.
fn candidate(minimal: &[Rat], numerators: &[Rat]) -> Parametrisation {
    let degree = minimal.len() - 1;
    let derivative = minimal.iter().zip(0..).skip(1).map(|(c, k): (_, usize)| c * Rat::from(k)).collect();
    let root = minimal[..degree].iter().zip(0..).map(|(c, k)| -c * Rat::from(degree - k)).collect();
    let mut numerators =
        cleared(&numerators.chunks(degree).map(<[Rat]>::to_vec).chain([root, derivative]).collect_vec());
    let denominator = numerators.pop().unwrap_or_default();
    Parametrisation { polynomial: cleared(&[minimal.to_vec()]).concat(), denominator, numerators }
}
