//! Solving equations.

mod equations;

use super::declare::Builtin;

pub static TABLES: &[&[Builtin]] = &[equations::BUILTINS];
