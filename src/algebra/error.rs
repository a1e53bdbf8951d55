//! What can go wrong in a computation.

use crate::control::Stop;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error("division by zero")]
    DivisionByZero,
    #[error("an exponent exceeds {}", super::monomial::MAX_EXPONENT)]
    ExponentOverflow,
    /// The input does not meet a precondition; the text names the cause.
    #[error("{0}")]
    Invalid(String),
    /// The question makes sense, but no algorithm here answers it with proof.
    #[error("{0} is not supported")]
    Unsupported(String),
}

impl Error {
    pub fn invalid(cause: impl Into<String>) -> Self {
        Error::Invalid(cause.into())
    }

    pub fn unsupported(what: impl Into<String>) -> Self {
        Error::Unsupported(what.into())
    }
}
