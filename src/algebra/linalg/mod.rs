//! Linear algebra over prime fields and over the rationals.
