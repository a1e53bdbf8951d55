//! Ideals of presented rings.
