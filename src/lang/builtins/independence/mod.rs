//! Distributions, relations, marginal models and implications.

mod argument;
mod distributions;
mod evidence;
mod frame;
mod implications;
mod labels;
mod marginal;
mod relations;

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] = &[
    distributions::TYPES,
    distributions::BUILTINS,
    relations::TYPES,
    relations::BUILTINS,
    marginal::TYPES,
    marginal::BUILTINS,
    implications::BUILTINS,
];
