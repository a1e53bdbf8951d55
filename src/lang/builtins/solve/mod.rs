//! Solving equations.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
