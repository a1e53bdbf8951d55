//! Where a session prints.

use std::{
    io::{self, ErrorKind, Write},
    sync::Arc,
};

use parking_lot::Mutex;

use super::{Error, Result, Signal};

/// Clones print to the same place.
#[derive(Clone)]
pub struct Output(Sink);

type Stream = Arc<Mutex<dyn Write + Send>>;

#[derive(Clone)]
enum Sink {
    Buffer(Arc<Mutex<String>>),
    Streams { main: Stream, aside: Stream },
}

impl Output {
    /// `aside` receives what is written to `stderr`.
    pub fn streams(main: impl Write + Send + 'static, aside: impl Write + Send + 'static) -> Self {
        Output(Sink::Streams { main: Arc::new(Mutex::new(main)), aside: Arc::new(Mutex::new(aside)) })
    }

    /// Keeps what is printed for [`Output::take`].
    pub fn buffer() -> Self {
        Output(Sink::Buffer(Arc::default()))
    }

    /// What a buffer has received since the last call.
    pub fn take(&self) -> String {
        match &self.0 {
            Sink::Buffer(text) => std::mem::take(&mut text.lock()),
            Sink::Streams { .. } => String::new(),
        }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        match &self.0 {
            Sink::Buffer(buffer) => buffer.lock().push_str(text),
            Sink::Streams { main, .. } => main.lock().write_all(text.as_bytes()).map_err(failure)?,
        }
        Ok(())
    }

    /// A buffer keeps this text with the rest.
    pub fn write_aside(&self, text: &str) -> Result<()> {
        let Sink::Streams { main, aside } = &self.0 else { return self.write(text) };
        main.lock().flush().and_then(|()| aside.lock().write_all(text.as_bytes())).map_err(failure)
    }

    pub fn flush(&self) -> Result<()> {
        let Sink::Streams { main, aside } = &self.0 else { return Ok(()) };
        main.lock().flush().and_then(|()| aside.lock().flush()).map_err(failure)
    }
}

/// A closed pipe ends the program quietly.
fn failure(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::BrokenPipe => Signal::Exit(0).into(),
        _ => Error::new(format!("cannot write the output: {error}")),
    }
}
