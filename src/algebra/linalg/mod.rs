//! Dense linear algebra, modulo a prime and exactly over the rationals.
//!
//! Each operation of [`Dense`] takes its [`Scalars`]: a `PrimeField` for entries that are words, or a
//! `Ground` for entries that are `Rat`s.

mod dense;
mod dense_float;
mod dense_modular;
mod dense_rational;
mod lll;
mod residues;

pub use dense::{Dense, Echelon, Scalars};
pub use dense_modular::{Sums, add_multiple, dot};
pub use lll::keep_short_vectors;
pub use residues::{Residues, word_primes};
