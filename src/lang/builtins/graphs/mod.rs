//! Graphs and their models. The constructors are in `stdlib/graphs` and `stdlib/models`.

mod labelled;
mod markov;
mod pictures;
mod structure;

pub use labelled::{BIGRAPH, DIGRAPH, GRAPH, Graph, MIXED_GRAPH};

use crate::lang::prelude::*;

pub static TABLES: &[&[Builtin]] =
    &[labelled::TYPES, labelled::BUILTINS, structure::BUILTINS, markov::BUILTINS, pictures::BUILTINS];
