//! Ideals, Gröbner bases, and what is computed from them.

mod bases;
mod components;
mod ideal;
mod invariants;
mod monomial;
mod operations;

pub use bases::{GROEBNER_BASIS, GroebnerBasis};
pub use ideal::{IDEAL, MONOMIAL_IDEAL};
pub use invariants::{basis_variables, laurent_element, window};

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[
    ideal::TYPES,
    ideal::BUILTINS,
    operations::BUILTINS,
    components::BUILTINS,
    invariants::BUILTINS,
    monomial::BUILTINS,
    bases::TYPES,
    bases::BUILTINS,
];
