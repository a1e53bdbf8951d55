//! The polynomial core. It knows nothing of the language or of statistics.
//!
//! Everything from [`poly`] to [`decompose`] works in one flat polynomial ring. Quotients, towers and
//! fraction fields are presentations over such a ring, in [`ring`] and [`presented`].

pub mod arith;
pub mod binomial;
pub mod decompose;
mod error;
pub mod factor;
pub mod groebner;
pub mod homology;
pub mod ideal;
pub mod implicit;
pub mod lattice;
pub mod linalg;
pub mod lp;
pub mod monomial;
pub mod poly;
pub mod presented;
pub mod ring;
pub mod solve;

pub use error::{Error, Result};
