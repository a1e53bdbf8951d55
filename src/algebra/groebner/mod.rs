//! Gröbner bases of ideals and of submodules of free modules, and normal forms.

mod basis;
mod f4;
mod fglm;
mod free;
mod homogenise;
mod integers;
mod meter;
mod strategy;
mod submodule;
#[cfg(test)]
mod tests;
mod vector;

use std::cell::Cell;

pub use basis::Basis;
pub use free::{FreeModule, ModuleOrder};
pub use submodule::{Division, Lifter, ModuleBasis};
pub use vector::Vector;

use super::Result;
use super::monomial::HilbertSeries;
use super::poly::{Poly, PolyRing};
use crate::control::Control;
use f4::{Goal, Space};
use meter::Meter;

/// What the caller knows about an ideal, and how much of its basis is wanted.
#[derive(Default, Clone)]
pub struct Hints<'a> {
    /// So many of the first generators already are a Gröbner basis in this order.
    pub known: usize,
    /// The Hilbert series of the quotient, or a proven lower bound on it. The generators must be homogeneous
    /// for its weights.
    pub series: Option<&'a HilbertSeries>,
    /// Positive weights to select pairs by, unless `series` has some. By default a grading is looked for.
    pub weights: Option<&'a [u32]>,
    /// Pairs and generators of a higher weighted degree are left out.
    pub degree_limit: Option<u64>,
    /// Asked before each degree that needs work, and within large ones. If it says no, [`basis_within`] gives up.
    pub review: Option<Review<'a>>,
    /// Asks for the basis of the saturation by the last variable, for homogeneous generators in reverse
    /// lexicographic order. What it is divided out of on the way is put here, and generates it with them.
    pub quotients: Option<&'a Cell<Vec<Poly>>>,
}

pub type Review<'a> = &'a dyn Fn(Milestone) -> Result<bool>;

/// How far a homogeneous run has come.
#[derive(Clone, Copy, Default)]
pub struct Milestone {
    /// The highest degree that has come up.
    pub degree: u64,
    /// The work so far, and a guess of what more that degree will take.
    pub spent: u64,
    pub expected: u64,
    /// Whether a lower degree was seen to have fewer leads than the series asks for.
    pub is_short: bool,
}

impl Milestone {
    pub fn promised(&self) -> u64 {
        self.spent.saturating_add(self.expected)
    }
}

/// The reduced Gröbner basis in the ring's order.
pub fn basis(ring: &PolyRing, generators: &[Poly], hints: &Hints, control: &Control) -> Result<Basis> {
    let space = Space::of_ring(ring);
    let elements =
        Meter::unlimited(control, |meter| strategy::reduced_basis(&space, generators, hints, meter))?;
    Ok(Basis::in_space(space, elements))
}

/// Like [`basis`], but `None` once `work` is spent. A unit of work is about a nanosecond, and its count
/// is the same on every run.
pub fn basis_within(
    ring: &PolyRing,
    generators: &[Poly],
    hints: &Hints,
    work: u64,
    control: &Control,
) -> Result<Option<Basis>> {
    let (space, meter) = (Space::of_ring(ring), Meter::new(work, control));
    let elements = meter.conclude(|meter| strategy::reduced_basis(&space, generators, hints, meter))?;
    Ok(elements.map(|elements| Basis::in_space(space, elements)))
}

/// Minimal generators of an ideal that is homogeneous for positive `weights`, by increasing degree.
/// Each is monic, and reduced modulo the others. Over ZZ they are only irredundant.
pub fn minimal_generators(
    ring: &PolyRing,
    generators: &[Poly],
    weights: &[u32],
    control: &Control,
) -> Result<Vec<Poly>> {
    let space = Space::of_ring(ring);
    Meter::unlimited(control, |meter| {
        strategy::reach(Goal::MinimalGenerators, &space, generators, 0, weights, meter)
    })
}
