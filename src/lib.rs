//! An interpreter for Macaulay2's language, made for algebraic statistics.
//!
//! Each layer uses only those before it: [`control`], [`algebra`], [`stats`], [`lang`], [`shell`].

pub mod algebra;
pub mod control;
pub mod lang;
pub mod shell;
pub mod stats;
