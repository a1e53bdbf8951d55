//! Greatest common divisors: the cases that the supports decide, and then sparse interpolation.

use itertools::Itertools;
use num_integer::Integer;

use super::frame::Frame;
use super::images::{Candidate, Problem, Workspace};
use super::rational::{assemble, lift_divisors, residues};
use crate::algebra::linalg::word_primes;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::{Error, Result};
use crate::control::Control;

pub fn without_monomial(f: &Poly) -> Poly {
    f.over_monomial(&f.monomial_content())
}

/// The quotient by a polynomial that is known to divide.
pub fn quotient(f: &Poly, divisor: &Poly, control: &Control) -> Result<Poly> {
    if divisor.is_one() {
        return Ok(f.clone());
    }
    f.divide_exact(divisor, control)?.ok_or_else(|| Error::invalid("a divisor left a remainder"))
}

/// The primitive gcd of one or more nonzero polynomials, without its monomial factor.
pub fn common_factor(mut polynomials: Vec<Poly>, control: &Control) -> Result<Poly> {
    let ring = polynomials[0].ring().clone();
    // A variable that one polynomial lacks is not in the gcd, which thus divides its coefficients in the others.
    loop {
        control.check()?;
        if polynomials.iter().any(|f| f.size() == 1) {
            return Ok(ring.one());
        }
        polynomials = polynomials.iter().map(without_monomial).collect();
        let mut occurrences = vec![0; ring.variables()];
        polynomials.iter().flat_map(Poly::support).for_each(|v| occurrences[v] += 1);
        let count = polynomials.len();
        if !occurrences.contains(&count) {
            return Ok(ring.one());
        } else if occurrences.iter().all(|&n| n == 0 || n == count) {
            break;
        }
        let mut parts = Vec::new();
        for f in polynomials.iter().sorted_by_key(|f| f.size()) {
            let coefficients = f.coefficients_by(|v| occurrences[v] < count);
            if coefficients.iter().any(|(_, c)| c.size() == 1) {
                return Ok(ring.one());
            }
            parts.extend(coefficients.into_iter().map(|(_, c)| c));
        }
        polynomials = parts;
    }
    polynomials.sort_by_key(Poly::size);
    match &polynomials[..] {
        [f] => Ok(f.primitive()),
        [f, g] => of_pair(&f.primitive(), &g.primitive(), control),
        _ => polynomials[1..]
            .iter()
            .try_fold(polynomials[0].clone(), |gcd, f| common_factor(vec![gcd, f.clone()], control)),
    }
}

/// The content of `f` as a polynomial in one variable, without its monomial factor.
pub fn content_in(f: &Poly, variable: usize, control: &Control) -> Result<Poly> {
    common_factor(f.coefficients_in(variable).into_iter().map(|(_, c)| c).collect(), control)
}

/// For primitive polynomials without monomial factors, in the same variables.
fn of_pair(f: &Poly, g: &Poly, control: &Control) -> Result<Poly> {
    if f == g {
        return Ok(f.clone());
    }
    let ring = f.ring();
    for (f, g) in [(f, g), (g, f)] {
        // A polynomial of degree 1 in a variable is its content times an irreducible one.
        if let Some(variable) = f.degrees().iter().position(|&degree| degree == 1) {
            let content = content_in(f, variable, control)?;
            let irreducible = quotient(f, &content, control)?;
            let common = common_factor(vec![content, g.clone()], control)?;
            let divides = g.divide_exact(&irreducible, control)?.is_some();
            return if divides { common.times(&irreducible, control) } else { Ok(common) };
        }
    }
    let mut strides = vec![0; ring.variables()];
    f.monomials()
        .chain(g.monomials())
        .flat_map(Monomial::powers)
        .for_each(|(v, e)| strides[v] = e.gcd(&strides[v]));
    if strides.iter().all(|&stride| stride <= 1) {
        return interpolated(f, g, control);
    }
    let scaled = |f: &Poly, scale: fn(u32, u32) -> u32| {
        f.map_monomials(ring, |m| {
            Some(Monomial::from_sorted(m.powers().map(|(v, e)| (v, scale(e, strides[v])))))
        })
        .primitive()
    };
    let deflated = of_pair(&scaled(f, |e, stride| e / stride), &scaled(g, |e, stride| e / stride), control)?;
    Ok(scaled(&deflated, |e, stride| e * stride))
}

fn interpolated(f: &Poly, g: &Poly, control: &Control) -> Result<Poly> {
    let (ring, mut rng, mut primes) = (f.ring(), control.rng(), word_primes());
    let frame = Frame::new(&[f.monomials().collect(), g.monomials().collect()], 0, &mut rng, control)?;
    let mut attempt = 0;
    loop {
        let mut image = || {
            let field = match ring.ground() {
                Ground::Prime(field) => field,
                _ => primes.next().ok_or_else(super::out_of_primes)?,
            };
            let coefficients = [residues(f, field), residues(g, field)];
            let problem = Problem { frame: &frame, coefficients: &coefficients, attempt, control };
            let found = match ring.ground() {
                Ground::Prime(_) => problem.workspace(field, &mut rng)?.gcd(&problem, &mut rng)?,
                _ => field.gcd(&problem, &mut rng)?,
            };
            Ok::<_, Error>(found.map(|(candidate, divisors)| (candidate, (field, divisors))))
        };
        if let Some((candidate, first)) = image()? {
            let accept = |divisors: Vec<Poly>| {
                let Some(divisor) = divisors.first() else { return Ok(Some(ring.one())) };
                let Some(cofactor) = f.divide_exact(divisor, control)? else { return Ok(None) };
                let gcd = if candidate == Candidate::Gcd { divisor.clone() } else { cofactor };
                Ok(g.divide_exact(&gcd, control)?.map(|_| gcd))
            };
            let proven = match ring.ground() {
                _ if candidate == Candidate::Coprime => Some(ring.one()),
                Ground::Prime(_) => accept(first.1.into_iter().map(|terms| assemble(ring, terms)).collect())?,
                _ => {
                    let next = || Ok(image()?.filter(|found| found.0 == candidate).map(|found| found.1));
                    lift_divisors(f, first, next, accept)?
                }
            };
            if let Some(gcd) = proven {
                return Ok(gcd);
            }
        }
        attempt += 1;
    }
}
