//! Greatest common divisors and factorisation.
