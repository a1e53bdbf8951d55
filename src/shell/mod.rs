//! The command line and the REPL: thin clients of one [`Session`].

mod arguments;
pub mod diagnostic;

use std::{io, process::ExitCode};

use arguments::Arguments;
use clap::Parser;

use crate::{
    control::Control,
    lang::{Echo, Error, Output, Result, Session, Signal, Value, syntax::Source},
};

/// The stack of each thread. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 64 << 20;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match stacker::grow(STACK_BYTES, || run(&arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => match *error.0 {
            Signal::Exit(status) => status.into(),
            _ => {
                diagnostic::report(&error);
                ExitCode::FAILURE
            }
        },
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0)).stack_size(STACK_BYTES);
    threads.build_global().map_err(|error| Error::new(format!("cannot start the threads: {error}")))?;
    let control = Control::unlimited();
    control.set_seed(arguments.seed);
    control.limit_memory(arguments.memory);
    control.set_timeout(arguments.timeout);
    // Freeing the variables would only delay the exit.
    let session = Box::leak(Box::new(Session::new(control, Output::stream(io::stdout()))));
    session.cx().set_global("scriptCommandLine", Value::list(arguments.file.iter().map(String::as_str)))?;
    let echo = if arguments.script {
        Echo::Nothing
    } else if arguments.echo {
        Echo::Transcript
    } else {
        Echo::Values
    };
    for code in &arguments.evaluate {
        session.run(Source::new("-e", code.clone()), echo)?;
    }
    match arguments.file.first() {
        Some(file) => session.run(Source::read(file.as_ref(), &session.cx().control)?, echo),
        None => Ok(()),
    }
}
