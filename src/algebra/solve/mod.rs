//! The points of zero-dimensional ideals.
