//! Primary decomposition, from the minimal primes.
//!
//! Keep one primary ideal above `I` for each associated prime found so far, at first the minimal primes
//! themselves, and their intersection `Q`. While some `q` in `Q` is not in `I`, each minimal prime `P` of
//! `I : q` is associated to `I`, and its component is missing or too large. An isolated component is the
//! localisation of `I`; an embedded one is that of `I` plus powers of the generators of `P`, raised until `q`
//! is excluded, which the Artin-Rees lemma guarantees. The loop ends with `Q = I`, which proves the result,
//! and no component is redundant because the primes are distinct and associated.
//! The idea of reading new primes from `I : Q` is Noro's (2010), after Shimoyama and Yokoyama (1996).

use itertools::Itertools;

use super::generic_fibre::Fibre;
use super::{Component, splitting};
use crate::algebra::Result;
use crate::algebra::ideal::Ideal;
use crate::algebra::monomial::{Monomial, MonomialIdeal};
use crate::algebra::poly::Poly;
use crate::control::Control;

/// The components, in no particular order.
pub(super) fn components(ideal: &Ideal, control: &Control) -> Result<Vec<Component>> {
    if let Some(monomials) = ideal.as_monomial_ideal() {
        return monomial_components(ideal, &monomials, control);
    }
    let minimal = splitting::minimal_primes(ideal, control)?;
    let mut found =
        minimal.iter().map(|prime| Component { primary: prime.clone(), prime: prime.clone() }).collect_vec();
    if is_reduced_complete_intersection(ideal, &minimal, control)? || is_visibly_radical(ideal, control)? {
        return Ok(found);
    }
    let mut meet = Ideal::intersect_all(ideal.ring(), &minimal, control)?;
    loop {
        let mut changed = Vec::<Ideal>::new();
        for q in meet.generators() {
            let is_excluded = changed
                .iter()
                .map(|primary| primary.contains(q, control))
                .collect::<Result<Vec<_>>>()?
                .contains(&false);
            if is_excluded || ideal.contains(q, control)? {
                continue;
            }
            for prime in splitting::minimal_primes(&ideal.quotient_by(q, control)?, control)? {
                let same: Vec<bool> =
                    found.iter().map(|known| known.prime.equals(&prime, control)).try_collect()?;
                let place = same.iter().position(|&same| same).unwrap_or(found.len());
                let primary = if place < minimal.len() {
                    isolated(ideal, &minimal, place, control)?
                } else {
                    embedded(ideal, &prime, found.get(place), q, control)?
                };
                changed.push(primary.clone());
                found.splice(place..found.len().min(place + 1), [Component { primary, prime }]);
                control.progress(|| format!("{} associated primes found", found.len()));
            }
        }
        if changed.is_empty() {
            return Ok(found);
        }
        changed.insert(0, meet);
        meet = Ideal::intersect_all(ideal.ring(), &changed, control)?;
    }
}

fn monomial_components(
    ideal: &Ideal,
    monomials: &MonomialIdeal,
    control: &Control,
) -> Result<Vec<Component>> {
    let (ring, mut irreducible) = (ideal.ring(), monomials.irreducible_components(control)?);
    irreducible.sort_by_key(Monomial::radical);
    let component = |group: &[Monomial]| {
        let ideals = group
            .iter()
            .map(|m| MonomialIdeal::new(ring.variables(), m.powers().map(|(v, e)| Monomial::power(v, e))));
        let primary = Ideal::from_monomials(ring, &ideals.reduce(|a, b| a.intersect(&b))?);
        Some(Component { primary, prime: Ideal::of_variables(ring, group[0].support()) })
    };
    Ok(irreducible.chunk_by(|a, b| a.radical() == b.radical()).filter_map(component).collect())
}

/// An ideal with a square-free initial ideal is radical.
pub(super) fn is_visibly_radical(ideal: &Ideal, control: &Control) -> Result<bool> {
    Ok(ideal.chart(control)?.leading_monomials().all(|m| m.is_square_free()))
}

/// A complete intersection has no embedded primes, so it is radical if its primes account for its degree.
fn is_reduced_complete_intersection(ideal: &Ideal, primes: &[Ideal], control: &Control) -> Result<bool> {
    let Some(series) = ideal.series(control)? else { return Ok(false) };
    if ideal.codimension(control)? != Some(ideal.minimal_generators(control)?.len()) {
        return Ok(false);
    }
    let parts =
        primes.iter().map(|prime| Ok(prime.hilbert_series(series.weights(), control)?.multiplicity()));
    Ok(series.multiplicity() == parts.sum::<Result<_>>()?)
}

/// The component at one of the minimal primes.
fn isolated(ideal: &Ideal, minimal: &[Ideal], place: usize, control: &Control) -> Result<Ideal> {
    let (prime, mut separators) = (&minimal[place], Vec::<&Poly>::new());
    for other in minimal[..place].iter().chain(&minimal[place + 1..]) {
        for f in separators
            .clone()
            .into_iter()
            .chain(other.generators().iter().sorted_by_key(|f| (f.size(), f.degree())))
        {
            if other.contains(f, control)? && !prime.contains(f, control)? {
                separators.push(f);
                break;
            }
        }
    }
    let pseudo_primary =
        separators.into_iter().unique().try_fold(ideal.clone(), |ideal, f| ideal.saturate_by(f, control))?;
    without_embedded(&pseudo_primary, prime, control)
}

/// A component at an embedded prime that lies inside the previous one and does not contain `q`.
fn embedded(
    ideal: &Ideal,
    prime: &Ideal,
    previous: Option<&Component>,
    q: &Poly,
    control: &Control,
) -> Result<Ideal> {
    let (generators, mut exponent) = (prime.minimal_generators(control)?, 2);
    loop {
        let powers: Vec<Poly> = generators.iter().map(|f| f.pow(exponent, control)).try_collect()?;
        let primary = without_embedded(&ideal.plus(powers), prime, control)?;
        let is_smaller =
            previous.map_or(Ok(true), |previous| primary.is_subset(&previous.primary, control))?;
        if is_smaller && !primary.contains(q, control)? {
            return Ok(primary);
        }
        exponent += exponent / 2;
    }
}

/// The primary component of an ideal whose radical is `prime`. Every embedded prime meets the polynomials in
/// a set of variables that is independent modulo `prime`, so contracting from their field removes them all.
pub(super) fn without_embedded(ideal: &Ideal, prime: &Ideal, control: &Control) -> Result<Ideal> {
    let fibre = Fibre::new(ideal, prime.dependent_variables(control)?.unwrap_or_default(), control)?;
    fibre.denominators.iter().try_fold(ideal.clone(), |ideal, f| ideal.saturate_by(f, control))
}
