//! Cancellation and limits.
