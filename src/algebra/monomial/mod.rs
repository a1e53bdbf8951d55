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
