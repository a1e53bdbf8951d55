//! Passing between polynomials over a ground ring and their images over prime fields.

use itertools::Itertools;

use super::frame::Sparse;
use crate::algebra::Result;
use crate::algebra::arith::{PrimeField, Rat};
use crate::algebra::linalg::Residues;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing, Term};

/// The coefficients, which must be integers, modulo a prime.
pub fn residues(f: &Poly, field: PrimeField) -> Vec<u64> {
    f.coefficients().map(|c| field.of_int(c.numerator())).collect()
}

/// The primitive polynomial that is a multiple of these terms.
pub fn assemble<C: Into<Rat>>(ring: &PolyRing, terms: impl IntoIterator<Item = (Monomial, C)>) -> Poly {
    let mut terms =
        terms.into_iter().map(|(monomial, c)| Term { coefficient: c.into(), monomial }).collect_vec();
    if ring.ground() == Ground::Integers {
        let content = Rat::content(terms.iter().map(|term| &term.coefficient));
        terms.iter_mut().for_each(|term| term.coefficient = term.coefficient.over_content(&content).into());
    }
    Poly::from_terms(ring, terms).primitive()
}

/// Lifts monic divisors of `f` from their images, `first` and then those that `next` gives, until `accept`
/// proves them. `None` if the images do not fit together.
pub fn lift_divisors<T>(
    f: &Poly,
    (mut field, first): (PrimeField, Vec<Sparse<u64>>),
    mut next: impl FnMut() -> Result<Option<(PrimeField, Vec<Sparse<u64>>)>>,
    accept: impl Fn(Vec<Poly>) -> Result<Option<T>>,
) -> Result<Option<T>> {
    // Mahler's bound on the coefficients of a divisor, for a numerator and a denominator.
    let height = f.coefficients().map(|c| c.numerator().bits()).max().unwrap_or(0);
    let enough = 2 * (height + f.degrees().into_iter().map(u64::from).sum::<u64>() + 64);
    let supports = |images: &[Sparse<u64>]| {
        images.iter().map(|g| g.iter().map(|(m, _)| m.clone()).collect_vec()).collect_vec()
    };
    let (support, mut residues) = (supports(&first), Residues::new(first.iter().map(Vec::len).sum()));
    let (mut images, mut next_attempt) = (first, 0);
    loop {
        residues.push(field, &images.iter().flatten().map(|&(_, c)| c).collect_vec());
        let bits = residues.modulus().bits();
        if bits >= next_attempt {
            if let Some(mut coefficients) = residues.rationals().map(Vec::into_iter) {
                let divisor = |monomials: &Vec<Monomial>| {
                    assemble(f.ring(), monomials.iter().cloned().zip(&mut coefficients))
                };
                if let Some(proven) = accept(support.iter().map(divisor).collect())? {
                    return Ok(Some(proven));
                }
            }
            if bits > enough {
                return Ok(None);
            }
            next_attempt = bits * 5 / 4;
        }
        let Some(image) = next()?.filter(|(_, images)| supports(images) == support) else { return Ok(None) };
        (field, images) = image;
    }
}
