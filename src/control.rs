//! The one handle through which a computation is stopped, limited and observed.
//!
//! Every long loop calls [`Control::check`], which costs one atomic load. Clocks and memory are
//! read by a watchdog thread, which raises the same flag as Ctrl-C does.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// How often the watchdog looks at the clock and at memory.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// Requests below this size are granted without asking the system how much memory it has.
const SMALL_REQUEST: f64 = (1 << 24) as f64;

/// Why a computation ended early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Interrupted,
    #[error("alarm occurred")]
    Alarm,
    #[error("the time limit was reached")]
    Timeout,
    #[error("the memory limit was reached")]
    Memory,
    #[error("{0} would not fit in memory")]
    TooLarge(String),
}

const RUNNING: u8 = 0;
const INTERRUPTED: u8 = 1;
const ALARM: u8 = 2;
const TIMEOUT: u8 = 3;
const MEMORY: u8 = 4;

type Observer = Box<dyn Fn(&dyn Fn() -> String) + Send + Sync>;

/// A shared handle; clones control the same computation.
#[derive(Clone)]
pub struct Control {
    task: Arc<Task>,
    shared: Arc<Shared>,
}

/// What can be stopped by itself: the whole computation, or a [`Control::branch`] of it.
#[derive(Default)]
struct Task {
    flag: AtomicU8,
    alarm: Mutex<Option<Instant>>,
    parent: Option<Arc<Task>>,
}

#[derive(Default)]
struct Shared {
    whole: Arc<Task>,
    branches: Mutex<Vec<Weak<Task>>>,
    seed: AtomicU64,
    /// In bytes; zero stands for the default.
    memory_limit: AtomicU64,
    deadline: Mutex<Option<Instant>>,
    observer: OnceLock<Observer>,
    watchdog: OnceLock<()>,
}

impl Control {
    /// A handle with no time limit, on which memory is only checked by [`Control::reserve`].
    pub fn unlimited() -> Self {
        let shared = Arc::new(Shared::default());
        Control { task: shared.whole.clone(), shared }
    }

    /// A handle with an alarm of its own, for one of several tasks that run at once. Whatever stops this handle
    /// stops the branch too, but not the other way round.
    pub fn branch(&self) -> Self {
        self.watch();
        let task = Arc::new(Task { parent: Some(self.task.clone()), ..Task::default() });
        self.shared.branches.lock().push(Arc::downgrade(&task));
        Control { task, shared: self.shared.clone() }
    }

    /// Fails once the computation has to stop, and keeps failing until [`Control::clear`].
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        match self.task.flag.load(Relaxed) {
            RUNNING => Ok(()),
            INTERRUPTED => Err(Stop::Interrupted),
            ALARM => Err(Stop::Alarm),
            TIMEOUT => Err(Stop::Timeout),
            _ => Err(Stop::Memory),
        }
    }

    /// Asks the computation to stop, as Ctrl-C does.
    pub fn interrupt(&self) {
        self.task.flag.store(INTERRUPTED, Relaxed);
    }

    /// Lets work go on after a stop has been handled.
    pub fn clear(&self) {
        self.task.flag.store(RUNNING, Relaxed);
    }

    /// Raises [`Stop::Alarm`] once after `delay`, and returns what was left of the previous alarm.
    pub fn set_alarm(&self, delay: Option<Duration>) -> Option<Duration> {
        self.watch();
        let now = Instant::now();
        let previous =
            std::mem::replace(&mut *self.task.alarm.lock(), delay.and_then(|d| now.checked_add(d)));
        previous.map(|at| at.saturating_duration_since(now))
    }

    /// Raises [`Stop::Timeout`] from `limit` on, until the limit is set again.
    pub fn set_timeout(&self, limit: Option<Duration>) {
        self.watch();
        *self.shared.deadline.lock() = limit.and_then(|d| Instant::now().checked_add(d));
    }

    /// Raises [`Stop::Memory`] when the process grows past `bytes`, by default most of what is available.
    pub fn limit_memory(&self, bytes: Option<u64>) {
        self.shared.memory_limit.store(bytes.unwrap_or(0), Relaxed);
        self.watch();
    }

    /// Refuses, before any work is done, to build `what` if its estimated size exceeds the memory limit.
    pub fn reserve(&self, bytes: f64, what: &str) -> Result<(), Stop> {
        if bytes <= SMALL_REQUEST || bytes <= self.shared.memory_limit() as f64 {
            Ok(())
        } else {
            Err(Stop::TooLarge(what.to_owned()))
        }
    }

    pub fn set_seed(&self, seed: u64) {
        self.shared.seed.store(seed, Relaxed);
    }

    /// A generator that depends on the seed alone, so that threads cannot change what an algorithm draws.
    pub fn rng(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.shared.seed.load(Relaxed) ^ 0x9e37_79b9_7f4a_7c15)
    }

    /// Installs the receiver of progress reports. It calls its argument if it wants the text.
    pub fn observe(&self, observer: impl Fn(&dyn Fn() -> String) + Send + Sync + 'static) {
        self.shared.observer.get_or_init(|| Box::new(observer));
    }

    /// Says what a long computation is doing; `report` only runs if someone is watching.
    pub fn progress(&self, report: impl Fn() -> String) {
        if let Some(observer) = self.shared.observer.get() {
            observer(&report);
        }
    }

    fn watch(&self) {
        let state = Arc::downgrade(&self.shared);
        self.shared.watchdog.get_or_init(|| drop(std::thread::spawn(move || watchdog(&state))));
    }
}

impl Task {
    /// Raises the flag if the alarm is due, or if the parent has been stopped.
    fn update(&self, now: Instant) {
        // The flag is raised under the lock, so that no alarm goes off after it has been cancelled.
        let mut alarm = self.alarm.lock();
        match self.parent.as_ref().map_or(RUNNING, |parent| parent.flag.load(Relaxed)) {
            RUNNING if alarm.take_if(|at| *at <= now).is_some() => self.flag.store(ALARM, Relaxed),
            RUNNING => {}
            stop => self.flag.store(stop, Relaxed),
        }
    }
}

impl Shared {
    fn memory_limit(&self) -> u64 {
        static DEFAULT: OnceLock<u64> = OnceLock::new();
        match self.memory_limit.load(Relaxed) {
            0 => *DEFAULT.get_or_init(|| {
                let mut system = System::new();
                system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
                let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
                system.available_memory().min(container) / 4 * 3
            }),
            bytes => bytes,
        }
    }
}

fn watchdog(state: &Weak<Shared>) {
    let mut system = System::new();
    let mut previous = 0;
    loop {
        std::thread::sleep(WATCH_INTERVAL);
        let Some(state) = state.upgrade() else { return };
        let now = Instant::now();
        let resident = resident_bytes(&mut system).unwrap_or(0);
        state.whole.update(now);
        if state.deadline.lock().is_some_and(|at| at <= now) {
            state.whole.flag.store(TIMEOUT, Relaxed);
        } else if resident > state.memory_limit() && resident > previous {
            // Only growth counts: the allocator may hold on to what a stopped computation freed.
            state.whole.flag.store(MEMORY, Relaxed);
        }
        state.branches.lock().retain(|branch| branch.upgrade().inspect(|task| task.update(now)).is_some());
        previous = resident;
    }
}

fn resident_bytes(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    Some(system.process(pid)?.memory())
}
