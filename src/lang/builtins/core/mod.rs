//! The language's own builtins: numbers, collections, strings, types and files.

mod arithmetic;
mod combinatorics;
mod display;
mod functions;
mod integers;
mod iteration;
mod lists;
mod ranges;
mod reflection;
mod strings;
mod tables;

use crate::lang::{prelude::*, value::class};

pub static TABLES: &[&[Builtin]] = &[
    class::TYPES,
    arithmetic::BUILTINS,
    combinatorics::BUILTINS,
    display::BUILTINS,
    functions::BUILTINS,
    integers::BUILTINS,
    iteration::BUILTINS,
    lists::BUILTINS,
    ranges::BUILTINS,
    reflection::BUILTINS,
    strings::BUILTINS,
    tables::BUILTINS,
];
