//! Integer lattices.
