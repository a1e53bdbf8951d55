//! Lattice ideals and their bases.
