//! Flat polynomial rings over ZZ, QQ, a prime field or the floats, and their sparse polynomials.

mod divide;
mod ground;
mod multiply;
mod packing;
mod polynomial;
mod ring;
mod substitute;
mod text;

pub use ground::Ground;
pub use polynomial::{Poly, Term};
pub use ring::PolyRing;
pub use substitute::Substitution;

/// The number of terms in all.
pub fn term_count(polynomials: &[Poly]) -> usize {
    polynomials.iter().map(Poly::size).sum()
}
