//! Rings, their elements, matrices and ring maps.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
