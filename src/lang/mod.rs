//! The language: syntax, evaluation, values and builtins.
