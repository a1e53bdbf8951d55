//! Decomposition in a presented ring.
//!
//! The components of an ideal correspond to those of its contraction to the flat ring: these contain the
//! relations, and no polynomial in the parameters is a zerodivisor modulo them unless it is a relation.

use super::Ideal;
use crate::algebra::{Result, decompose, ideal as flat};
use crate::control::Control;

impl Ideal {
    fn component(&self, ideal: flat::Ideal, control: &Control) -> Result<Ideal> {
        Ok(Ideal::derived(self.ring(), ideal, true, control)?.known_contracted())
    }

    fn components(&self, ideals: Vec<flat::Ideal>, control: &Control) -> Result<Vec<Ideal>> {
        ideals.into_iter().map(|ideal| self.component(ideal, control)).collect()
    }

    /// By increasing codimension.
    pub fn minimal_primes(&self, control: &Control) -> Result<Vec<Ideal>> {
        self.components(decompose::minimal_primes(self.contraction(control)?, control)?, control)
    }

    /// An irredundant primary decomposition, by increasing codimension.
    pub fn primary_decomposition(&self, control: &Control) -> Result<Vec<Ideal>> {
        let components = decompose::primary_decomposition(self.contraction(control)?, control)?;
        self.components(components.into_iter().map(|component| component.primary).collect(), control)
    }

    /// In the order of [`Ideal::primary_decomposition`].
    pub fn associated_primes(&self, control: &Control) -> Result<Vec<Ideal>> {
        self.components(decompose::associated_primes(self.contraction(control)?, control)?, control)
    }

    pub fn radical(&self, control: &Control) -> Result<Ideal> {
        self.component(decompose::radical(self.contraction(control)?, control)?, control)
    }

    pub fn is_prime(&self, control: &Control) -> Result<bool> {
        decompose::is_prime(self.contraction(control)?, control)
    }

    pub fn is_primary(&self, control: &Control) -> Result<bool> {
        decompose::is_primary(self.contraction(control)?, control)
    }
}
