//! Identifiability of linear structural equation models: whether `Λ` can be recovered from `Σ`.
//!
//! The graphs have directed and bidirected edges, and may have directed cycles.

mod census;
mod components;
mod fibre;
mod half_trek;
mod plan;
#[cfg(test)]
mod tests;

pub use census::{Family, census};
pub use components::{Component, is_globally_identifiable, mixed_components};
pub use fibre::{Degree, identifiability_degree};
pub use half_trek::{is_half_trek_identifiable, is_half_trek_infinite};
pub use plan::{Criterion, Plan, Step};

/// A directed edge, from its first vertex to its second.
pub type Arrow = (usize, usize);
