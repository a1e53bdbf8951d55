//! The statistical kernels that need the speed of Rust.

pub mod graph;
pub mod independence;
pub mod sem;
