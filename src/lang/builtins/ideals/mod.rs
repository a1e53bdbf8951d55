//! Ideals and their operations.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
