//! Minimal primes, radicals and primary decomposition, over QQ and the prime fields.
//!
//! This file chooses the route. Monomial ideals are combinatorial. Otherwise [`coordinates`] looks for a
//! linear change that makes the ideal sparse, binomial ideals go to [`cells`], and all others are cut along
//! zerodivisors by [`splitting`] until [`primality`] certifies each piece. [`primary`] builds on the minimal
//! primes. Every result is proven.

mod cells;
mod coordinates;
mod generic_fibre;
mod primality;
mod primary;
mod sections;
mod splitting;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::coordinates::Coordinates;
use super::ideal::{Ideal, cached};
use super::poly::Poly;
use super::{Error, Result};
use crate::control::Control;

/// A primary ideal with its radical.
#[derive(Clone, Debug)]
pub struct Component {
    pub primary: Ideal,
    pub prime: Ideal,
}

/// The minimal primes, on minimal generators and by increasing codimension.
pub fn minimal_primes(ideal: &Ideal, control: &Control) -> Result<Vec<Ideal>> {
    require_field(ideal)?;
    let structure = ideal.structure();
    if structure.is_prime.get() == Some(&true) {
        return Ok(vec![ideal.trim(control)?]);
    }
    let primes = cached(&structure.minimal_primes, || {
        let coordinates = Coordinates::sparse_for(ideal, control)?;
        let primes = splitting::minimal_primes(coordinates.ideal(), control)?;
        let restored = primes.iter().map(|prime| Ok(coordinates.restore(prime, control)?.known_prime()));
        sorted(restored.collect::<Result<_>>()?, |prime| prime, control)
    });
    primes.cloned()
}

/// An irredundant primary decomposition, by increasing codimension.
pub fn primary_decomposition(ideal: &Ideal, control: &Control) -> Result<Vec<Component>> {
    require_field(ideal)?;
    let structure = ideal.structure();
    if structure.is_prime.get() == Some(&true) {
        let prime = ideal.trim(control)?;
        return Ok(vec![Component { primary: prime.clone(), prime }]);
    }
    let pairs = cached(&structure.components, || {
        let coordinates = Coordinates::sparse_for(ideal, control)?;
        let mut pairs = Vec::new();
        for Component { primary, prime } in primary::components(coordinates.ideal(), control)? {
            let is_reduced = prime.is_subset(&primary, control)?;
            let prime = coordinates.restore(&prime, control)?.known_prime();
            let primary = if is_reduced { prime.clone() } else { coordinates.restore(&primary, control)? };
            if !is_reduced {
                primary.structure().minimal_primes.get_or_init(|| vec![prime.clone()]);
            }
            pairs.push((primary, prime));
        }
        sorted(pairs, |pair| &pair.1, control)
    })?;
    Ok(pairs.iter().cloned().map(|(primary, prime)| Component { primary, prime }).collect())
}

/// The radicals of the components of [`primary_decomposition`], in the same order.
pub fn associated_primes(ideal: &Ideal, control: &Control) -> Result<Vec<Ideal>> {
    Ok(primary_decomposition(ideal, control)?.into_iter().map(|component| component.prime).collect())
}

pub fn radical(ideal: &Ideal, control: &Control) -> Result<Ideal> {
    require_field(ideal)?;
    if let Some(monomials) = ideal.as_monomial_ideal() {
        return Ok(Ideal::from_monomials(ideal.ring(), &monomials.radical()));
    }
    if ideal.structure().is_prime.get() == Some(&true) {
        return ideal.trim(control);
    }
    if let Some([prime]) = ideal.structure().minimal_primes.get().map(Vec::as_slice) {
        return Ok(prime.clone());
    }
    if let [f] = ideal.generators() {
        let factors = super::factor::square_free(f, control)?.factors;
        return Ok(Ideal::new(
            ideal.ring(),
            [ideal.ring().product(factors.iter().map(|(g, _)| g), control)?],
        ));
    }
    let coordinates = Coordinates::sparse_for(ideal, control)?;
    let sparse = coordinates.ideal();
    if primary::is_visibly_radical(sparse, control)? {
        return ideal.trim(control);
    }
    let primes = splitting::minimal_primes(sparse, control)?;
    coordinates.restore(&Ideal::intersect_all(ideal.ring(), &primes, control)?, control)
}

pub fn is_prime(ideal: &Ideal, control: &Control) -> Result<bool> {
    require_field(ideal)?;
    let answer = cached(&ideal.structure().is_prime, || {
        splitting::is_prime(Coordinates::sparse_for(ideal, control)?.ideal(), control)
    });
    answer.copied()
}

pub fn is_primary(ideal: &Ideal, control: &Control) -> Result<bool> {
    match &minimal_primes(ideal, control)?[..] {
        [prime] if prime.is_subset(ideal, control)? => Ok(true),
        [prime] => primary::without_embedded(ideal, prime, control)?.is_subset(ideal, control),
        _ => Ok(false),
    }
}

fn require_field(ideal: &Ideal) -> Result<()> {
    if ideal.ring().ground().is_exact_field() {
        Ok(())
    } else {
        Err(Error::unsupported("decomposition over a coefficient ring that is not an exact field"))
    }
}

/// Orders by the codimension of a prime, then by its generators.
fn sorted<T>(items: Vec<T>, prime: impl Fn(&T) -> &Ideal, control: &Control) -> Result<Vec<T>> {
    let codimensions: Vec<_> = items.iter().map(|item| prime(item).codimension(control)).try_collect()?;
    let by_generators = |a: &Ideal, b: &Ideal| {
        let mut orderings = a.generators().iter().zip(b.generators()).map(|(f, g)| Poly::compare(g, f));
        orderings.find(|ordering| ordering.is_ne()).unwrap_or(a.generators().len().cmp(&b.generators().len()))
    };
    let pairs = codimensions.into_iter().zip(items);
    let pairs = pairs.sorted_by(|a, b| a.0.cmp(&b.0).then_with(|| by_generators(prime(&a.1), prime(&b.1))));
    Ok(pairs.map(|(_, item)| item).collect())
}
