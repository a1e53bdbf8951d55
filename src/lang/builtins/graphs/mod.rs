//! Graphs and their models.

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[];
