//! Rings, their elements, free modules, matrices and ring maps, as values of the language.
//!
//! [`Ring`](crate::algebra::ring::Ring), `Element`, `FreeModule` and `Matrix` are arguments and results of
//! builtins as they are. An element of ZZ, QQ, RR or CC is always a plain number.

mod arithmetic;
mod blocks;
mod construction;
mod element;
mod factoring;
mod formula;
mod free;
mod linear;
mod maps;
mod matrix;
mod monoid;
mod mutable;
mod operations;
mod order;
mod polynomials;
mod ring;

pub use construction::{degrees_ring, polynomial_ring};
pub use element::{common_elements, common_ring, promote};
pub use free::{MODULE, degree_argument};
pub use maps::{RING_MAP, substitution};
pub use matrix::MATRIX;
pub use ring::{POLYNOMIAL_RING, QUOTIENT_RING, use_ring, variable_names};

use super::declare::Builtin;

pub static TABLES: &[&[Builtin]] = &[
    arithmetic::BUILTINS,
    blocks::BUILTINS,
    construction::BUILTINS,
    factoring::BUILTINS,
    free::TYPES,
    free::BUILTINS,
    linear::BUILTINS,
    maps::TYPES,
    maps::BUILTINS,
    matrix::TYPES,
    matrix::BUILTINS,
    monoid::TYPES,
    monoid::BUILTINS,
    mutable::TYPES,
    mutable::BUILTINS,
    operations::BUILTINS,
    polynomials::BUILTINS,
    ring::TYPES,
    ring::BUILTINS,
];
