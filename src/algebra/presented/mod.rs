//! Ideals and submodules over a presented [`Ring`](super::ring::Ring), computed in its flat ring.
//!
//! An ideal becomes the flat ideal of its numerators and of the ring's relations, which for a plain polynomial
//! ring is the ideal itself. Inverting the parameters commutes with sums, intersections, quotients and
//! elimination, so only membership, dimension and decomposition have to know about them.

mod components;
mod fractions;
mod ideal;
mod integers;
mod invariants;
mod linear_forms;
mod maps;
pub mod series;
mod staircase;
pub(super) mod submodule;
#[cfg(test)]
mod tests;

pub use ideal::Ideal;
pub use staircase::{Staircase, Window};
pub use submodule::{Submodule, integer};
