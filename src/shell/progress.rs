//! The line on a terminal that says what a long computation is doing.

use std::{
    io::{self, IsTerminal, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use crate::control::Control;

const FIRST_REPORT: Duration = Duration::from_secs(1);
const LATER_REPORTS: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";

/// As a writer it is the standard output, which first erases the line.
#[derive(Clone)]
pub struct Progress(Arc<Mutex<State>>);

struct State {
    next_report: Instant,
    showing: bool,
    /// The program has printed part of a line, which a report would overwrite.
    mid_line: bool,
}

impl Progress {
    pub fn watch(control: &Control) -> Self {
        let state = State { next_report: Instant::now() + FIRST_REPORT, showing: false, mid_line: false };
        let progress = Progress(Arc::new(state.into()));
        if io::stderr().is_terminal() {
            let observer = progress.clone();
            control.observe(move |report| observer.show(report));
        }
        progress
    }

    fn show(&self, report: &dyn Fn() -> String) {
        let Some(mut state) = self.0.try_lock() else { return };
        if Instant::now() >= state.next_report && !state.mid_line {
            state.next_report = Instant::now() + LATER_REPORTS;
            let line: String =
                format!("-- {}", report()).chars().take(super::editor::columns() - 1).collect();
            state.showing = write!(io::stderr(), "{ERASE_LINE}{line}").is_ok();
        }
    }

    /// Removes the line, and shows no other for a while.
    pub fn erase(&self) {
        let mut state = self.0.lock();
        state.next_report = Instant::now() + FIRST_REPORT;
        if state.showing {
            state.showing = write!(io::stderr(), "{ERASE_LINE}").is_err();
        }
    }
}

impl Write for Progress {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.erase();
        if let Some(&last) = bytes.last() {
            self.0.lock().mid_line = last != b'\n';
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.erase();
        io::stdout().flush()
    }
}
