//! Faugère's F4 over a field, for ideals and for submodules of free modules.
//!
//! Each round takes the pairs and generators of the lowest degree, reduces them together in one matrix,
//! and adds the rows with new leads to the basis. A known Hilbert series tells how many there will be.
//! References: Faugère, *A new efficient algorithm for computing Gröbner bases*, 1999; Giovini and others,
//! *"One sugar cube, please"*, 1991; Traverso, *Hilbert functions and the Buchberger algorithm*, 1996.

mod blocks;
mod dense;
mod domain;
mod elimination;
mod forecast;
mod height;
mod kernel;
mod layout;
mod leads;
mod lift;
mod matrix;
mod modular;
mod pairs;
mod reducer;
mod run;
mod sieve;
mod sparse;
mod store;
mod sweep;
mod table;

pub use domain::{Domain, Rationals};
pub use elimination::Field;
pub use reducer::{Reducer, Space};
pub use run::{Goal, Job};
