//! Errors, and the other ways in which evaluation leaves an expression early.

use std::{fmt, sync::Arc};

use super::{
    Value,
    syntax::{Source, Span, SyntaxError},
};
use crate::{algebra, control::Stop};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A boxed [`Signal`], so that a `Result<Value>` is no larger than a value.
pub struct Error(pub Box<Signal>);

pub enum Signal {
    Failure(Failure),
    Return(Value),
    Break(Option<Value>),
    Continue(Option<Value>),
    Throw(Value),
    /// `end`: stop reading the current file.
    End,
    Restart,
    Exit(u8),
}

#[derive(Default)]
pub struct Failure {
    pub message: String,
    pub hints: Vec<String>,
    /// Set if the computation was stopped from outside.
    pub stop: Option<Stop>,
    /// Where it happened, then the calls that led there.
    pub trace: Vec<Location>,
    /// The trace already has a place in the function that is being left.
    located: bool,
}

#[derive(Clone)]
pub struct Location {
    pub source: Arc<Source>,
    pub span: Span,
}

/// Returns an error with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::lang::Error::new(format!($($message)*))) };
}
pub(crate) use bail;

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Signal::Failure(Failure { message: message.into(), ..Failure::default() }).into()
    }

    /// Adds advice on what to do instead.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        if let Signal::Failure(failure) = &mut *self.0 {
            failure.hints.push(hint.into());
        }
        self
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &*self.0 {
            Signal::Failure(failure) => Some(failure),
            _ => None,
        }
    }

    pub fn syntax(error: SyntaxError, source: &Arc<Source>) -> Self {
        Error::new(error.message).at(error.span, source)
    }

    /// Records the place, unless an expression inside this one already has.
    #[cold]
    pub fn at(mut self, span: Span, source: &Arc<Source>) -> Self {
        if let Signal::Failure(failure) = &mut *self.0
            && !std::mem::replace(&mut failure.located, true)
        {
            failure.trace.push(Location { source: source.clone(), span });
        }
        self
    }

    /// At the top level, a jump that nothing has taken is a failure.
    pub(super) fn escaped(self) -> Self {
        if matches!(*self.0, Signal::Failure(_) | Signal::Exit(_) | Signal::End) {
            self
        } else {
            Error::new(self.to_string())
        }
    }

    /// Passes from a function or a file to its caller, which adds its own place.
    pub(super) fn leave(mut self) -> Self {
        if let Signal::Failure(failure) = &mut *self.0 {
            failure.located = false;
        }
        self
    }
}

impl From<Signal> for Error {
    fn from(signal: Signal) -> Self {
        Error(Box::new(signal))
    }
}

impl From<Stop> for Error {
    #[cold]
    fn from(stop: Stop) -> Self {
        Signal::Failure(Failure { message: stop.to_string(), stop: Some(stop), ..Failure::default() }).into()
    }
}

impl From<algebra::Error> for Error {
    fn from(error: algebra::Error) -> Self {
        match error {
            algebra::Error::Stopped(stop) => stop.into(),
            other => Error::new(other.to_string()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &*self.0 {
            Signal::Failure(failure) => &failure.message,
            Signal::Return(_) => "`return` outside a function",
            Signal::Break(_) => "`break` outside a loop",
            Signal::Continue(_) => "`continue` outside a loop",
            Signal::Throw(_) => "`throw` without a `catch`",
            Signal::End => "end of input",
            Signal::Restart => "restart",
            Signal::Exit(_) => "exit",
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
