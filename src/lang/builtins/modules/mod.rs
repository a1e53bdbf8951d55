//! Modules and homological algebra.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
