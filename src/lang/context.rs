//! The state of a session, and one thread's view of it.

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    time::{Duration, SystemTime},
};

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Error, Name, Output, Result, Value,
    error::bail,
    library::Loader,
    method::DispatchCache,
    value::{Scope, Variable},
};
use crate::control::Control;

/// What the threads of a session share.
#[derive(Default)]
pub(super) struct Runtime {
    variables: Mutex<FxHashMap<(Scope, Name), Arc<Variable>>>,
    pub loader: Loader,
    pub current_file: Mutex<Option<PathBuf>>,
    /// The files that have been loaded, each with the time of its last change.
    pub files_run: Mutex<FxHashSet<(PathBuf, Option<SystemTime>)>>,
}

/// What a builtin can ask of the interpreter.
pub struct Cx {
    pub control: Control,
    pub(super) runtime: Arc<Runtime>,
    pub(super) output: Output,
    random: RefCell<fastrand::Rng>,
    pub(super) depth: Cell<usize>,
    pub(super) dispatch: RefCell<DispatchCache>,
    /// The variables of the library that this thread has asked for by name.
    by_name: RefCell<FxHashMap<&'static str, Arc<Variable>>>,
}

impl Cx {
    pub(super) fn new(control: Control, output: Output, runtime: Arc<Runtime>) -> Self {
        let (random, dispatch, by_name) = (control.rng().into(), RefCell::default(), RefCell::default());
        Cx { control, runtime, output, random, depth: Cell::new(0), dispatch, by_name }
    }

    /// Runs `task` on each item, on all threads. What is printed, and the error if any, are those of a run in order.
    pub fn parallel_map(
        &self,
        items: &[Value],
        task: impl Fn(&Cx, &Value) -> Result<Value> + Sync,
    ) -> Result<Vec<Value>> {
        let (control, runtime, depth) = (&self.control, &self.runtime, self.depth.get());
        let seeds: Vec<u64> = self.random(|rng| items.iter().map(|_| rng.u64(..)).collect());
        const BAR_WIDTH: usize = 30;
        let (first_failure, finished) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let worker = || Cx::new(control.branch(), Output::buffer(), runtime.clone());
        let run = |cx: &mut Cx, (index, (item, seed))| {
            if index > first_failure.load(Ordering::Relaxed) {
                return (String::new(), Ok(Value::Null));
            }
            cx.random.get_mut().seed(seed);
            cx.depth.set(depth);
            cx.control.set_alarm(None);
            cx.control.clear();
            let result = control.check().map_err(Into::into).and_then(|()| task(cx, item));
            let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
            control.progress(|| {
                format!(
                    "[{:<BAR_WIDTH$}] {done} of {}",
                    "#".repeat(BAR_WIDTH * done / items.len()),
                    items.len()
                )
            });
            if result.is_err() {
                first_failure.fetch_min(index, Ordering::Relaxed);
            }
            (cx.output.take(), result)
        };
        let outcomes: Vec<_> = items.par_iter().zip(seeds).enumerate().map_init(worker, run).collect();
        let values = outcomes.into_iter().map(|(printed, result)| self.print(&printed).and(result));
        let values = values.collect::<Result<_>>()?;
        // A task's `try` may have caught a stop that was meant for them all.
        control.check()?;
        Ok(values)
    }

    pub(super) fn variable(&self, scope: Scope, name: Name) -> Arc<Variable> {
        let mut variables = self.runtime.variables.lock();
        variables.entry((scope, name)).or_insert_with(|| Variable::new(name, scope, None)).clone()
    }

    #[inline]
    pub(super) fn read(&self, variable: &Arc<Variable>) -> Result<Value> {
        variable.value.get().map_or_else(|| self.initialise(variable), Ok)
    }

    pub(super) fn write(&self, variable: &Variable, mut value: Value) -> Result<()> {
        if variable.protected.load(Ordering::Relaxed) {
            bail!("cannot assign to the protected symbol {}", variable.name);
        }
        let mut ring = None;
        match &value {
            _ if variable.scope == Scope::Local => {}
            Value::Type(class) => {
                class.christen(variable.name);
                ring = Some(class.clone()).filter(|_| variable.scope == Scope::User);
            }
            Value::Function(function) => {
                function.christen(variable.name);
                if variable.scope == Scope::Library && variable.value.get().is_none() {
                    value = self.complete(variable.name, value);
                }
            }
            _ => {}
        }
        let old = variable.value.replace(Some(value));
        if let Some(Value::Type(old)) = old
            && variable.scope == Scope::User
            && ring.as_ref() != Some(&old)
        {
            old.release(variable.name);
        }
        ring.as_ref().and_then(|ring| Some(ring.native()?.named(self, ring))).unwrap_or(Ok(()))
    }

    /// What a name means in the library, whatever the user has assigned to it.
    pub fn library(&self, name: &str) -> Result<Value> {
        if let Some(value) = self.by_name.borrow().get(name).and_then(|variable| variable.value.get()) {
            return Ok(value);
        }
        let name = Name::new(name);
        let variable = self.variable(Scope::Library, name);
        self.by_name.borrow_mut().insert(name.as_str(), variable.clone());
        self.read(&variable)
    }

    /// The value of one of the user's global variables.
    pub fn global(&self, name: &str) -> Result<Value> {
        self.read(&self.variable(Scope::User, Name::new(name)))
    }

    pub fn set_global(&self, name: &str, value: Value) -> Result<()> {
        self.write(&self.variable(Scope::User, Name::new(name)), value)
    }

    /// The user's global variables that have a value.
    pub fn user_names(&self) -> Vec<&'static str> {
        let variables = self.runtime.variables.lock();
        let assigned = |variable: &&Arc<Variable>| {
            variable.scope == Scope::User && !matches!(variable.value.get(), None | Some(Value::Symbol(_)))
        };
        variables.values().filter(assigned).map(|variable| variable.name.as_str()).collect()
    }

    /// Gives the user's global variables their first values again.
    pub fn clear_globals(&self) {
        let variables: Vec<_> = self.runtime.variables.lock().values().cloned().collect();
        for variable in variables.iter().filter(|variable| variable.scope == Scope::User) {
            if variable.name.as_str() != "scriptCommandLine" {
                variable.value.replace(None);
            }
        }
    }

    /// Adds to an error about an unknown name the known one that is nearest to it.
    pub fn suggest(&self, error: Error, typed: &str) -> Error {
        match super::library::nearest_name(typed, self.user_names()) {
            Some(name) => error.hint(format!("did you mean {name}?")),
            None => error,
        }
    }

    /// Draws from the session's generator, which `setRandomSeed` sets. `draw` must not call the interpreter.
    pub fn random<T>(&self, draw: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
        draw(&mut self.random.borrow_mut())
    }

    /// Writes text to the session's output.
    pub fn print(&self, text: &str) -> Result<()> {
        self.output.write(text)
    }

    /// Writes text to the session's stream for errors and warnings.
    pub fn print_aside(&self, text: &str) -> Result<()> {
        self.output.write_aside(text)
    }

    pub fn flush(&self) -> Result<()> {
        self.output.flush()
    }

    /// Does arithmetic on numbers of so many bits, which cannot poll. If that may take long, it gets a thread that
    /// is abandoned when the computation is stopped.
    pub fn stoppable<T: Send + 'static>(
        &self,
        bits: u64,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        const QUICK_BITS: u64 = 1 << 18;
        if bits <= QUICK_BITS {
            return Ok(work());
        }
        let (sender, receiver) = mpsc::channel();
        let worker = std::thread::Builder::new().spawn(move || drop(sender.send(work())));
        worker.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => return Ok(result),
                Err(mpsc::RecvTimeoutError::Timeout) => self.control.check()?,
                Err(mpsc::RecvTimeoutError::Disconnected) => bail!("internal error in arithmetic"),
            }
        }
    }

    /// Refuses a list too long for the memory limit.
    pub fn reserve_items(&self, count: u128) -> Result<()> {
        self.reserve(count.saturating_mul(size_of::<Value>() as u128), "the list")
    }

    /// Refuses a value too large for the memory limit.
    pub fn reserve(&self, bytes: u128, what: &str) -> Result<()> {
        Ok(self.control.reserve(bytes as f64, what)?)
    }
}
