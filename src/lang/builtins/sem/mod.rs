//! Structural equation models.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
