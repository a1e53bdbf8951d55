//! The account of work done, and the reasons for which an attempt is given up.

use std::cell::Cell;

use crate::algebra::{Error, Result};
use crate::control::{Control, Stop};

/// Why an attempt ended without an answer.
#[derive(Debug)]
pub enum Halt {
    Failed(Error),
    /// An exponent left its lane; the attempt is repeated with wider ones.
    Overflow,
    /// The allowance of work is spent.
    Spent,
}

pub type Attempt<T> = std::result::Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Failed(error)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Failed(stop.into())
    }
}

/// Counts work in units of about a nanosecond. The count depends on neither clock nor threads.
pub struct Meter<'a> {
    pub control: &'a Control,
    left: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(work: u64, control: &'a Control) -> Self {
        Meter { control, left: Cell::new(work) }
    }

    pub fn unlimited<T>(control: &'a Control, job: impl FnOnce(&Meter) -> Attempt<T>) -> Result<T> {
        let outcome = Meter::new(u64::MAX, control).conclude(job)?;
        outcome.ok_or_else(|| Stop::TooLarge("this Gröbner basis".into()).into())
    }

    /// The result of `job`, or `None` if it ran out of work.
    pub fn conclude<T>(&self, job: impl FnOnce(&Meter) -> Attempt<T>) -> Result<Option<T>> {
        match job(self) {
            Ok(value) => Ok(Some(value)),
            Err(Halt::Spent) => Ok(None),
            Err(Halt::Overflow) => Err(Error::ExponentOverflow),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    #[inline]
    pub fn spend(&self, work: u64) -> Attempt<()> {
        self.control.check()?;
        let left = self.left.get().checked_sub(work);
        self.left.set(left.unwrap_or(0));
        left.map(drop).ok_or(Halt::Spent)
    }

    /// Lets `job` use at most `work` of what is left; `None` if that was not enough.
    pub fn within<T>(&self, work: u64, job: impl FnOnce(&Meter) -> Attempt<T>) -> Attempt<Option<T>> {
        let allowance = work.min(self.left());
        let part = Meter::new(allowance, self.control);
        let outcome = job(&part);
        self.spend(allowance - part.left())?;
        match outcome {
            Err(Halt::Spent) if self.left() > 0 => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}
