//! Structural equation models. Formulas, reports and maximum likelihood are in `stdlib/sem`.

mod data;
mod identifiability;

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[identifiability::BUILTINS, data::BUILTINS];
