//! The line on a terminal that says how long a computation has run, and what it last reported.

use std::{
    io::{self, IsTerminal, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use crate::control::Control;

/// How long the terminal must have been quiet for the line to appear.
const QUIET: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);
/// A report of this age may be of a step that is over, and so is shown with its age.
const STALE: Duration = Duration::from_secs(3);
const ERASE_LINE: &str = "\r\x1b[K";

/// As a writer it is the standard output, which first erases the line.
#[derive(Clone)]
pub struct Progress(Arc<Mutex<State>>);

struct State {
    /// When the computation began, if one is running.
    start: Option<Instant>,
    report: Option<(String, Instant)>,
    last_output: Instant,
    showing: bool,
    /// The program has printed part of a line, which ours would overwrite.
    mid_line: bool,
}

impl State {
    fn show(&mut self) {
        let Some(start) = self.start.filter(|_| !self.mid_line && self.last_output.elapsed() >= QUIET) else {
            return;
        };
        let doing = match &self.report {
            None => String::new(),
            Some((text, at)) if at.elapsed() < STALE => format!(": {text}"),
            Some((text, at)) => format!("; {} s ago: {text}", at.elapsed().as_secs()),
        };
        let line = format!("-- {} s{doing}", start.elapsed().as_secs());
        let line: String = line.chars().take(super::editor::columns() - 1).collect();
        self.showing = io::stderr().write_all(format!("{ERASE_LINE}{line}").as_bytes()).is_ok();
    }

    /// Removes the line, and shows no other for a while.
    fn erase(&mut self) {
        self.last_output = Instant::now();
        if self.showing {
            self.showing = write!(io::stderr(), "{ERASE_LINE}").is_err();
        }
    }
}

impl Progress {
    pub fn watch(control: &Control) -> Self {
        let state =
            State { start: None, report: None, last_output: Instant::now(), showing: false, mid_line: false };
        let state = Arc::new(Mutex::new(state));
        if io::stderr().is_terminal() {
            let (observer, clock) = (state.clone(), state.clone());
            control.observe(move |report| {
                if let Some(mut state) = observer.try_lock() {
                    state.report = Some((report(), Instant::now()));
                }
            });
            std::thread::spawn(move || {
                loop {
                    std::thread::sleep(REFRESH);
                    clock.lock().show();
                }
            });
        }
        Progress(state)
    }

    /// Runs a computation, and leaves no line behind.
    pub fn during<T>(&self, computation: impl FnOnce() -> T) -> T {
        let reset = |start| {
            let mut state = self.0.lock();
            state.erase();
            (state.start, state.report) = (start, None);
        };
        reset(Some(Instant::now()));
        let result = computation();
        reset(None);
        result
    }
}

/// The lock is held while writing, so that no line appears while a pager keeps the output waiting.
impl Write for Progress {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.0.lock();
        state.erase();
        if let Some(&last) = bytes.last() {
            state.mid_line = last != b'\n';
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut state = self.0.lock();
        state.erase();
        io::stdout().flush()
    }
}
