//! Graphs with undirected, directed and bidirected edges, and what they say about independence.
//!
//! Vertices are the numbers `0..n`; labels belong to the language. A graph stands for the Gaussian
//! model `Σ = (I - Λ)^-T Ω (I - Λ)^-1`, where `Λ` is supported on the directed edges, and `Ω` on the
//! bidirected edges or `Ω^-1` on the undirected ones. What concerns that model expects no loops.

pub mod flow;
pub mod markov;
mod mixed;
pub mod picture;
mod separation;
#[cfg(test)]
mod tests;
pub mod trek;
mod undirected;

pub use mixed::{EdgeKind, MixedGraph, VertexSet};
