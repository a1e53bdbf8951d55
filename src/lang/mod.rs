//! The language: syntax, name resolution, evaluation, values and builtins.
//!
//! A [`Session`] runs programs. `docs/extending.md` shows how to add to the language.

pub mod builtins;
mod context;
pub mod display;
mod error;
mod eval;
pub mod library;
pub mod loading;
mod method;
mod name;
mod output;
mod session;
pub mod syntax;
pub mod value;

pub use context::Cx;
pub use error::{Error, Failure, Location, Result, Signal};
pub use name::Name;
pub use output::Output;
pub use session::{Echo, Session};
pub use value::Value;

/// What a file of builtins needs.
pub mod prelude {
    pub use super::{
        Cx, Error, Name, Result,
        builtins::declare::Builtin,
        value::{
            Arg, Cache, Entries, Infinity, List, Map, Net, Object, Rest, Symbol, Term, Type, Value, class::*,
        },
    };
    pub(crate) use super::{
        builtins::declare::{builtins, types},
        error::bail,
    };
    pub use crate::algebra::arith::{Int, Rat};
}

/// Runs one step of a recursion whose depth the user controls, on a new stack if this one is low.
#[inline]
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 16 << 20, step)
}
