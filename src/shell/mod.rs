//! The command line and the dialogue: thin clients of one [`Session`].

mod arguments;
mod audit;
mod completion;
pub mod diagnostic;
mod dialogue;
mod editor;
#[cfg(feature = "notebook")]
mod notebook;
mod progress;
pub mod reference;
pub mod transcript;
pub mod translate;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use arguments::Arguments;
use clap::Parser;
use dialogue::Dialogue;
use progress::Progress;

use crate::{
    control::Control,
    lang::{Echo, Error, Output, Result, Session, Signal, Value, syntax::Source},
};

/// The stacks of the interpreter and of each other thread. Pages that are never touched cost nothing.
const MAIN_STACK_BYTES: usize = 256 << 20;
const THREAD_STACK_BYTES: usize = 16 << 20;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match stacker::grow(MAIN_STACK_BYTES, || run(&arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => match *error.0 {
            Signal::Exit(status) => status.into(),
            Signal::End => ExitCode::SUCCESS,
            _ => {
                diagnostic::report(&error);
                ExitCode::FAILURE
            }
        },
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    let control = start(arguments)?;
    let progress = Progress::watch(&control);
    let output = Output::streams(progress.clone(), io::stderr());
    if arguments.reference {
        return output.write(&reference::markdown());
    }
    if arguments.install_kernel || arguments.kernel.is_some() {
        return run_notebook(arguments, control, &output);
    }
    if let Some(file) = &arguments.translate {
        return output.write(&translate::script(&Source::read(file, &control)?));
    }
    if let Some(file) = &arguments.check {
        let findings = audit::check(Source::read(file, &control)?);
        findings.iter().for_each(diagnostic::report);
        return Err(Signal::Exit((!findings.is_empty()).into()).into());
    }
    // Freeing the variables would only delay the exit.
    let session = Box::leak(Box::new(Session::new(control, output)));
    session.cx().set_global("scriptCommandLine", Value::list(arguments.file.iter().map(String::as_str)))?;
    if !arguments.file.is_empty() || !arguments.evaluate.is_empty() {
        return progress.during(|| run_scripts(session, arguments));
    }
    let dialogue = Dialogue::new(session, progress, arguments)?;
    if io::stdin().is_terminal() && !arguments.no_readline {
        editor::converse(dialogue)
    } else {
        dialogue.read_piped()
    }
}

/// Sets up the threads and the limits.
fn start(arguments: &Arguments) -> Result<Control> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0));
    let started = threads.stack_size(THREAD_STACK_BYTES).build_global();
    started.map_err(|error| Error::new(format!("cannot start the threads: {error}")))?;
    let control = Control::unlimited();
    control.set_seed(arguments.seed);
    control.limit_memory(arguments.memory);
    Ok(control)
}

/// Makes Ctrl-C stop the computation and not the program.
fn catch_interrupts(control: &Control) -> Result<()> {
    let control = control.clone();
    ctrlc::set_handler(move || control.interrupt())
        .map_err(|error| Error::new(format!("cannot catch Ctrl-C: {error}")))
}

#[cfg(feature = "notebook")]
fn run_notebook(arguments: &Arguments, control: Control, output: &Output) -> Result<()> {
    match &arguments.kernel {
        Some(connection_file) => notebook::serve(connection_file, control, arguments.timeout),
        None => output.write(&notebook::install()?),
    }
}

#[cfg(not(feature = "notebook"))]
fn run_notebook(_: &Arguments, _: Control, _: &Output) -> Result<()> {
    Err(Error::new("this build has no Jupyter kernel")
        .hint("install with `cargo install --path . --features notebook`"))
}

fn run_scripts(session: &mut Session, arguments: &Arguments) -> Result<()> {
    session.cx().control.set_timeout(arguments.timeout);
    let echo = match (arguments.script, arguments.echo) {
        (true, _) => Echo::Nothing,
        (_, true) => Echo::Transcript,
        _ => Echo::Values,
    };
    for code in &arguments.evaluate {
        session.run(Source::new("-e", code.clone()), echo)?;
    }
    match arguments.file.first() {
        Some(file) => session.run(Source::read(file.as_ref(), &session.cx().control)?, echo),
        None => Ok(()),
    }
}
