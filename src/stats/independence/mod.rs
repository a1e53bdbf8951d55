//! Reasoning about conditional independence.
