//! Lattices and toric ideals.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
