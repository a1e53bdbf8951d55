//! The statistical kernels that need the speed of Rust.
