//! Decomposition in a presented ring.
//!
//! The components of an ideal correspond to those of its contraction to the flat ring: these contain the
//! relations, and no polynomial in the parameters is a zerodivisor modulo them unless it is a relation.

use super::{Ideal, integers};
use crate::algebra::decompose::{self, Component};
use crate::algebra::poly::Ground;
use crate::algebra::{Result, ideal as flat};
use crate::control::Control;

impl Ideal {
    fn is_over_integers(&self) -> bool {
        self.ring().ground() == Ground::Integers
    }

    fn flat_primes(&self, control: &Control) -> Result<Vec<flat::Ideal>> {
        let primes =
            if self.is_over_integers() { integers::minimal_primes } else { decompose::minimal_primes };
        primes(self.contraction(control)?, control)
    }

    fn flat_components(&self, control: &Control) -> Result<Vec<Component>> {
        let components = if self.is_over_integers() {
            integers::primary_decomposition
        } else {
            decompose::primary_decomposition
        };
        components(self.contraction(control)?, control)
    }

    fn component(&self, ideal: flat::Ideal, control: &Control) -> Result<Ideal> {
        Ok(Ideal::derived(self.ring(), ideal, true, control)?.known_contracted())
    }

    /// Over a field, by increasing codimension.
    pub fn minimal_primes(&self, control: &Control) -> Result<Vec<Ideal>> {
        self.flat_primes(control)?.into_iter().map(|prime| self.component(prime, control)).collect()
    }

    /// An irredundant primary decomposition, by increasing codimension.
    pub fn primary_decomposition(&self, control: &Control) -> Result<Vec<Ideal>> {
        self.flat_components(control)?.into_iter().map(|part| self.component(part.primary, control)).collect()
    }

    /// In the order of [`Ideal::primary_decomposition`].
    pub fn associated_primes(&self, control: &Control) -> Result<Vec<Ideal>> {
        self.flat_components(control)?.into_iter().map(|part| self.component(part.prime, control)).collect()
    }

    pub fn radical(&self, control: &Control) -> Result<Ideal> {
        let radical = if self.is_over_integers() {
            flat::Ideal::intersect_all(self.ring().flat(), &self.flat_primes(control)?, control)?
        } else {
            decompose::radical(self.contraction(control)?, control)?
        };
        self.component(radical, control)
    }

    pub fn is_prime(&self, control: &Control) -> Result<bool> {
        if !self.is_over_integers() {
            return decompose::is_prime(self.contraction(control)?, control);
        }
        match &self.flat_primes(control)?[..] {
            [prime] => prime.is_subset(self.flat()?, control),
            _ => Ok(false),
        }
    }

    pub fn is_primary(&self, control: &Control) -> Result<bool> {
        if !self.is_over_integers() {
            return decompose::is_primary(self.contraction(control)?, control);
        }
        Ok(self.flat_primes(control)?.len() == 1
            && (self.is_prime(control)? || self.flat_components(control)?.len() == 1))
    }
}
