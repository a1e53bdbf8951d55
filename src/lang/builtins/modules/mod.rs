//! Modules and homological algebra. These are the values and the computations; `stdlib/modules` has the rest.

mod computations;
mod subquotient;

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[subquotient::TYPES, subquotient::BUILTINS, computations::BUILTINS];
