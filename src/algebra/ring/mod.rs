//! The rings that users see, with their elements, matrices and maps.
//!
//! Every [`Ring`] is presented over one flat polynomial ring. A ring's own variables come first, then those
//! of its coefficient ring, and so on down the tower; the monomial order compares them in that order too.

mod calculus;
mod construct;
mod determinant;
mod division;
mod element;
mod elimination;
mod factoring;
mod fraction;
mod free;
mod galois;
mod heft;
mod map;
mod matrix;
mod minors;
mod monoid;
mod presentation;
mod products;
mod promotion;
mod rank;
mod relations;
mod terms;
#[cfg(test)]
mod tests;

pub use element::Element;
pub use free::FreeModule;
pub use map::RingMap;
pub use matrix::{Column, Matrix, map_column};
pub use minors::subsets;
pub use monoid::{Degree, Monoid, Position, add_degrees, subtract_degrees};
pub use presentation::{Kind, Ring};
pub use terms::Exponents;
