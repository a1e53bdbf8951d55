//! Ideals of a polynomial ring.
