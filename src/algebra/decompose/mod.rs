//! Minimal primes, radicals and primary decomposition.
