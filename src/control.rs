//! The one handle through which a computation is stopped, limited and observed.
//!
//! Every long loop calls [`Control::check`], which costs one atomic load. Clocks and memory are
//! read by a watchdog thread, which raises the same flag as Ctrl-C does.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once, OnceLock, Weak};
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
pub struct Control(Arc<State>);

struct State {
    flag: AtomicU8,
    seed: AtomicU64,
    /// In bytes; zero stands for the default.
    memory_limit: AtomicU64,
    alarm: Mutex<Option<Instant>>,
    deadline: Mutex<Option<Instant>>,
    observer: OnceLock<Observer>,
    watchdog: Once,
}

impl Control {
    /// A handle with no time limit, on which memory is only checked by [`Control::reserve`].
    pub fn unlimited() -> Self {
        Control(Arc::new(State {
            flag: AtomicU8::new(RUNNING),
            seed: AtomicU64::new(0),
            memory_limit: AtomicU64::new(0),
            alarm: Mutex::new(None),
            deadline: Mutex::new(None),
            observer: OnceLock::new(),
            watchdog: Once::new(),
        }))
    }

    /// Fails once the computation has to stop, and keeps failing until [`Control::clear`].
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        match self.0.flag.load(Relaxed) {
            RUNNING => Ok(()),
            INTERRUPTED => Err(Stop::Interrupted),
            ALARM => Err(Stop::Alarm),
            TIMEOUT => Err(Stop::Timeout),
            _ => Err(Stop::Memory),
        }
    }

    /// Asks the computation to stop, as Ctrl-C does.
    pub fn interrupt(&self) {
        self.0.flag.store(INTERRUPTED, Relaxed);
    }

    /// Lets work go on after a stop has been handled.
    pub fn clear(&self) {
        self.0.flag.store(RUNNING, Relaxed);
    }

    /// Raises [`Stop::Alarm`] once after `delay`, and returns what was left of the previous alarm.
    pub fn set_alarm(&self, delay: Option<Duration>) -> Option<Duration> {
        self.watch();
        let now = Instant::now();
        let previous = std::mem::replace(&mut *self.0.alarm.lock(), delay.and_then(|d| now.checked_add(d)));
        previous.map(|at| at.saturating_duration_since(now))
    }

    /// Raises [`Stop::Timeout`] from `limit` on, until the limit is set again.
    pub fn set_timeout(&self, limit: Option<Duration>) {
        self.watch();
        *self.0.deadline.lock() = limit.and_then(|d| Instant::now().checked_add(d));
    }

    /// Raises [`Stop::Memory`] when the process grows past `bytes`, by default most of what is available.
    pub fn limit_memory(&self, bytes: Option<u64>) {
        self.0.memory_limit.store(bytes.unwrap_or(0), Relaxed);
        self.watch();
    }

    /// Refuses, before any work is done, to build `what` if its estimated size exceeds the memory limit.
    pub fn reserve(&self, bytes: f64, what: &str) -> Result<(), Stop> {
        if bytes <= SMALL_REQUEST || bytes <= self.0.memory_limit() as f64 {
            Ok(())
        } else {
            Err(Stop::TooLarge(what.to_owned()))
        }
    }

    pub fn set_seed(&self, seed: u64) {
        self.0.seed.store(seed, Relaxed);
    }

    /// A generator that depends on the seed alone, so that threads cannot change what an algorithm draws.
    pub fn rng(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.0.seed.load(Relaxed) ^ 0x9e37_79b9_7f4a_7c15)
    }

    /// Installs the receiver of progress reports. It calls its argument if it wants the text.
    pub fn observe(&self, observer: impl Fn(&dyn Fn() -> String) + Send + Sync + 'static) {
        self.0.observer.get_or_init(|| Box::new(observer));
    }

    /// Says what a long computation is doing; `report` only runs if someone is watching.
    pub fn progress(&self, report: impl Fn() -> String) {
        if let Some(observer) = self.0.observer.get() {
            observer(&report);
        }
    }

    fn watch(&self) {
        let state = Arc::downgrade(&self.0);
        self.0.watchdog.call_once(|| drop(std::thread::spawn(move || watchdog(&state))));
    }
}

impl State {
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

fn watchdog(state: &Weak<State>) {
    let mut system = System::new();
    let mut previous = 0;
    loop {
        std::thread::sleep(WATCH_INTERVAL);
        let Some(state) = state.upgrade() else { return };
        let now = Instant::now();
        let resident = resident_bytes(&mut system).unwrap_or(0);
        if state.deadline.lock().is_some_and(|at| at <= now) {
            state.flag.store(TIMEOUT, Relaxed);
        } else if state.alarm.lock().take_if(|at| *at <= now).is_some() {
            state.flag.store(ALARM, Relaxed);
        } else if resident > state.memory_limit() && resident > previous {
            // Only growth counts: the allocator may hold on to what a stopped computation freed.
            state.flag.store(MEMORY, Relaxed);
        }
        previous = resident;
    }
}

fn resident_bytes(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    Some(system.process(pid)?.memory())
}
