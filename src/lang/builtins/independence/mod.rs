//! Conditional independence.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
