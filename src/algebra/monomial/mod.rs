//! Monomials, their orders, and what can be read off a monomial ideal.

mod order;
mod product;

pub use order::{Block, Order};
pub use product::{MAX_EXPONENT, Monomial, Power};
