//! The account of work done, and the reasons for which an attempt is given up.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::algebra::{Error, Result};
use crate::control::{Control, Stop};

/// Less work than this is not worth waking other threads for.
const PARALLEL_WORK: u64 = 500_000;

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

    /// Runs independent jobs, on all threads if each is expected to take enough `work`.
    pub fn share<S: Send, T: Send>(
        &self,
        inputs: Vec<S>,
        work: u64,
        job: impl Fn(S, &Meter) -> Attempt<T> + Sync,
    ) -> Attempt<Vec<T>> {
        if inputs.len() < 2 || work.saturating_mul(inputs.len() as u64) < PARALLEL_WORK {
            return inputs.into_iter().map(|input| job(input, self)).collect();
        }
        let (allowance, control) = (self.left(), self.control);
        // The jobs stop once they have spent the allowance between them, so then any order would.
        let spent = AtomicU64::new(0);
        let run = |input| {
            let part = Meter::new(allowance.saturating_sub(spent.load(Relaxed)), control);
            let (before, outcome) = (part.left(), job(input, &part));
            let used = before - part.left();
            spent.fetch_add(used, Relaxed);
            (used, outcome)
        };
        let outcomes: Vec<(u64, Attempt<T>)> = inputs
            .into_par_iter()
            .with_max_len((PARALLEL_WORK / 16 / work.max(1)).max(1) as usize)
            .map(run)
            .collect();
        self.spend(outcomes.iter().fold(0, |sum, outcome| outcome.0.saturating_add(sum)))?;
        if self.left() == 0 {
            return Err(Halt::Spent);
        }
        outcomes.into_iter().map(|outcome| outcome.1).collect()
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
