//! Monomials, their orders, and what can be read off a monomial ideal.

mod clutter;
mod hilbert;
mod ideal;
mod order;
mod product;
mod series;

pub use ideal::MonomialIdeal;
pub use order::{Block, Order};
pub use product::{MAX_EXPONENT, Monomial, Power};
pub use series::HilbertSeries;

/// About the number of monomials of one degree in so many variables, for estimates of size.
pub fn monomial_count(variables: usize, degree: f64) -> f64 {
    (1..variables).map(|i| (degree + i as f64) / i as f64).product()
}
