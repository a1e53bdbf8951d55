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

#[derive(Clone)]
enum Sink {
    Buffer(Arc<Mutex<String>>),
    Stream(Arc<Mutex<dyn Write + Send>>),
}

impl Output {
    pub fn stream(writer: impl Write + Send + 'static) -> Self {
        Output(Sink::Stream(Arc::new(Mutex::new(writer))))
    }

    /// Keeps what is printed for [`Output::take`].
    pub fn buffer() -> Self {
        Output(Sink::Buffer(Arc::default()))
    }

    /// What a buffer has received since the last call.
    pub fn take(&self) -> String {
        match &self.0 {
            Sink::Buffer(text) => std::mem::take(&mut text.lock()),
            Sink::Stream(_) => String::new(),
        }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        match &self.0 {
            Sink::Buffer(buffer) => buffer.lock().push_str(text),
            Sink::Stream(stream) => stream.lock().write_all(text.as_bytes()).map_err(failure)?,
        }
        Ok(())
    }

    /// Writes to standard error, unless this is a buffer.
    pub fn write_aside(&self, text: &str) -> Result<()> {
        match self.0 {
            Sink::Buffer(_) => self.write(text),
            Sink::Stream(_) => {
                self.flush().and_then(|()| io::stderr().write_all(text.as_bytes()).map_err(failure))
            }
        }
    }

    pub fn flush(&self) -> Result<()> {
        if let Sink::Stream(stream) = &self.0 { stream.lock().flush().map_err(failure) } else { Ok(()) }
    }
}

/// A closed pipe ends the program quietly.
fn failure(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::BrokenPipe => Signal::Exit(0).into(),
        _ => Error::new(format!("cannot write the output: {error}")),
    }
}
