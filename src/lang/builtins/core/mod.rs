//! The language's own builtins: numbers, collections, strings, types and files.

mod arithmetic;
mod combinatorics;
mod display;
mod files;
mod floats;
mod functions;
mod help;
mod integers;
mod iteration;
mod json;
mod lists;
mod patterns;
mod primes;
mod random;
mod ranges;
mod reflection;
mod strings;
mod tables;
mod worksheets;

pub(in crate::lang) use files::directory_name;

use crate::lang::{prelude::*, value::class};

pub static TABLES: &[&[Builtin]] = &[
    class::TYPES,
    arithmetic::BUILTINS,
    combinatorics::BUILTINS,
    display::BUILTINS,
    files::TYPES,
    files::BUILTINS,
    floats::BUILTINS,
    functions::BUILTINS,
    help::BUILTINS,
    integers::BUILTINS,
    iteration::BUILTINS,
    json::BUILTINS,
    lists::BUILTINS,
    patterns::BUILTINS,
    primes::BUILTINS,
    random::BUILTINS,
    ranges::BUILTINS,
    reflection::BUILTINS,
    strings::BUILTINS,
    tables::BUILTINS,
    worksheets::BUILTINS,
];
