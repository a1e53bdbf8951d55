//! Lattices, toric ideals and the ideals of parametrisations.

mod bases;
mod vanishing;

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[bases::BUILTINS, vanishing::BUILTINS];
