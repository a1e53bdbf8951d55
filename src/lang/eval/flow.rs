//! Loops, jumps and handlers.

use std::{borrow::Cow, time::Instant};

use super::{
    frame::{Frame, Slot},
    node::{Loop, Node, Place},
};
use crate::{
    control::Stop,
    lang::{Error, Name, Result, Signal, Value, syntax::tree::Jump, value::List},
};

/// The processor time of all threads so far.
pub fn cpu_seconds() -> f64 {
    cpu_time::ProcessTime::try_now().map_or(0.0, |time| time.as_duration().as_secs_f64())
}

pub(super) fn signal(jump: Jump, operand: Option<Value>) -> Error {
    Error::from(match jump {
        Jump::Return => Signal::Return(operand.unwrap_or_default()),
        Jump::Throw => Signal::Throw(operand.unwrap_or_default()),
        Jump::Break => Signal::Break(operand),
        Jump::Continue => Signal::Continue(operand),
    })
}

/// What `catch` makes of an error.
pub(super) fn caught(error: Error) -> Result<Value> {
    match *error.0 {
        Signal::Throw(value) => Ok(value),
        _ => Err(error),
    }
}

impl Frame<'_> {
    pub(super) fn try_then_else(
        &mut self,
        body: &Node,
        then: Option<&Node>,
        otherwise: &Node,
    ) -> Result<Value> {
        match (self.attempt(body)?, then) {
            (None, _) => self.eval(otherwise),
            (Some(_), Some(then)) => self.eval(then),
            (Some(value), None) => Ok(value),
        }
    }

    pub(super) fn or_else(&mut self, first: &Node, second: &Node) -> Result<Value> {
        self.attempt(first)?.filter(|value| !value.is_null()).map_or_else(|| self.eval(second), Ok)
    }

    pub(super) fn timed(&mut self, keyword: Name, body: &Node) -> Result<Value> {
        let (start, used) = (Instant::now(), cpu_seconds());
        let value = self.eval(body)?;
        let elapsed = keyword.as_str().starts_with("elapsed");
        let seconds = if elapsed { start.elapsed().as_secs_f64() } else { cpu_seconds() - used };
        self.cx.call("reportTime", &[keyword.as_str().into(), seconds.into(), value])
    }

    /// `None` after an error. An alarm counts as one; Ctrl-C and the time limit cannot be caught.
    fn attempt(&mut self, body: &Node) -> Result<Option<Value>> {
        self.eval(body).map(Some).or_else(|error| match error.failure().map(|failure| &failure.stop) {
            Some(Some(Stop::Interrupted | Stop::Timeout)) | None => Err(error),
            Some(_) => {
                // An alarm may also have gone off on the way to another error.
                if let Err(Stop::Alarm | Stop::Memory) = self.cx.control.check() {
                    self.cx.control.clear();
                }
                Ok(None)
            }
        })
    }

    #[inline(never)]
    pub(super) fn repeat(&mut self, form: &Loop) -> Result<Value> {
        if let Some(items) = &form.items {
            let items = self.eval(items)?;
            return match items.to::<Cow<List>>() {
                Ok(list) => self.iterate(form, list.items.iter().cloned()),
                Err(_) => {
                    self.iterate(form, self.cx.call("toList", &[items])?.to::<&[Value]>()?.iter().cloned())
                }
            };
        }
        let from = self.optional(&form.from)?.map_or(Ok(0), |from| from.to())?;
        let to = self.optional(&form.to)?.map_or(Ok(i64::MAX), |to| to.to())?;
        self.iterate(form, (from..=to).map(Value::Int))
    }

    fn iterate(&mut self, form: &Loop, items: impl Iterator<Item = Value>) -> Result<Value> {
        // Closures made during an earlier run of this loop keep that run's variables.
        self.slots[form.slots.clone()].fill_with(|| Slot::Own(Value::Null));
        let mut collected = Vec::new();
        for item in items {
            self.cx.control.check()?;
            if !form.slots.is_empty() {
                self.write(&Place::Local(form.slots.start), item)?;
            }
            match self.turn(form, &mut collected) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => match *error.0 {
                    Signal::Break(Some(value)) => return Ok(value),
                    Signal::Break(None) => break,
                    Signal::Continue(value) => collected.extend(value),
                    _ => return Err(error),
                },
            }
        }
        Ok(form.list.is_some().then_some(collected).into())
    }

    /// Runs the clauses of a loop once, unless its condition fails.
    #[inline]
    fn turn(&mut self, form: &Loop, collected: &mut Vec<Value>) -> Result<bool> {
        if let Some(condition) = &form.condition
            && !self.test(condition)?
        {
            return Ok(false);
        }
        if let Some(list) = &form.list {
            collected.push(self.eval(list)?);
        }
        if let Some(body) = &form.body {
            self.eval(body)?;
        }
        Ok(true)
    }
}
