//! The tests of the whole product: the transcripts in `tests/cases`, every example in the documentation,
//! the scripts, and the modules below. They are one program, so that they are built once.

/// Trials from functions that panic on failure.
macro_rules! named {
    ($group:literal: $($test:ident),* $(,)?) => {
        vec![$(crate::trial(concat!($group, "::", stringify!($test)).into(), || {
            $test();
            Ok(())
        })),*]
    };
}

mod command;
mod fuzz;
mod layers;
#[cfg(feature = "notebook")]
mod notebook;
#[cfg(unix)]
mod terminal;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use cialg::{
    control::Control,
    lang::{Echo, Output, Session, library, syntax::Source},
    shell::{diagnostic, reference},
};
use itertools::Itertools;
use libtest_mimic::{Arguments, Failed, Trial};

/// Only there so that a test that hangs fails.
const PATIENCE: Duration = Duration::from_secs(300);
const STACK_BYTES: usize = 64 << 20;

fn main() {
    let trials = cases().chain(examples()).chain(scripts()).chain(library_checks());
    let trials = trials.chain(command::trials()).chain(fuzz::trials()).chain(layers::trials());
    #[cfg(unix)]
    let trials = trials.chain(terminal::trials());
    #[cfg(feature = "notebook")]
    let trials = trials.chain(notebook::trials());
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn trial(name: String, test: impl FnOnce() -> Result<(), Failed> + Send + 'static) -> Trial {
    Trial::test(name, || stacker::grow(STACK_BYTES, test))
}

fn session() -> (Session, Output) {
    let (control, output) = (Control::unlimited(), Output::buffer());
    control.set_timeout(Some(PATIENCE));
    (Session::new(control, output.clone()), output)
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).sorted().collect()
}

fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap().to_string_lossy().into()
}

fn cases() -> impl Iterator<Item = Trial> {
    files("tests/cases", "txt").into_iter().flat_map(|path| {
        let mut cases: Vec<(String, String)> = Vec::new();
        for line in fs::read_to_string(&path).unwrap().lines() {
            if let Some(name) = line.strip_prefix("--- ").and_then(|line| line.strip_suffix(" ---")) {
                cases.push((format!("case::{}::{name}", stem(&path)), String::new()));
            } else if let Some((_, transcript)) = cases.last_mut() {
                transcript.extend([line, "\n"]);
            }
        }
        cases.into_iter().map(|(name, transcript)| trial(name, move || replay(&transcript)))
    })
}

fn examples() -> impl Iterator<Item = Trial> {
    library::INDEX.iter().sorted_by_key(|(name, _)| **name).flat_map(|(name, entry)| {
        let described = entry.describe().into_iter().filter(|described| !described.example.is_empty());
        described.enumerate().map(move |(i, described)| {
            let topic = stem(Path::new(described.file).parent().unwrap());
            trial(format!("example::{topic}/{}::{name}::{i}", stem(described.file)), move || {
                replay(&described.example)
            })
        })
    })
}

fn scripts() -> impl Iterator<Item = Trial> {
    ["tests/acceptance", "tests/traps", "examples"].into_iter().flat_map(|folder| {
        files(folder, "ci").into_iter().map(move |path| {
            trial(format!("script::{}::{}", stem(folder), stem(&path)), move || {
                let result = Source::read(&path, &Control::unlimited())
                    .and_then(|source| session().0.run(source, Echo::Values));
                result.map_err(|error| diagnostic::render(&error, false).into())
            })
        })
    })
}

/// The code blocks of the tutorial are one transcript.
fn tutorial() -> Result<(), Failed> {
    replay(&fs::read_to_string("docs/tutorial.md")?.split("```\n").skip(1).step_by(2).join(""))
}

fn library_checks() -> [Trial; 4] {
    let loads = || session().0.cx().load_all().map_err(|error| diagnostic::render(&error, false).into());
    let documented = || {
        let has_example =
            |name: &&str| library::INDEX[name].describe().iter().any(|entry| !entry.example.is_empty());
        let bare = library::public_names().filter(|name| library::is_word(name));
        let bare = bare.filter(|name| !has_example(name)).sorted().join(" ");
        if bare.is_empty() { Ok(()) } else { Err(format!("no example for: {bare}").into()) }
    };
    let current = || match fs::read_to_string("docs/reference.md")?.lines().eq(reference::markdown().lines())
    {
        true => Ok(()),
        false => Err("run `cargo run -- --reference > docs/reference.md`".into()),
    };
    [
        trial("library::reference-is-current".into(), current),
        trial("library::loads".into(), loads),
        trial("library::tutorial-is-true".into(), tutorial),
        trial("library::every-name-has-an-example".into(), documented),
    ]
}

/// Runs each input of a transcript, and compares what it prints with the lines that follow it.
fn replay(transcript: &str) -> Result<(), Failed> {
    let (mut session, output) = session();
    let tidy = |text: &str| text.trim_end().lines().map(str::trim_end).join("\n");
    for step in format!("\n{transcript}").split("\n>>> ").skip(1) {
        let mut lines = step.lines().peekable();
        let mut input = lines.next().unwrap_or_default().to_owned();
        while let Some(line) = lines.next_if(|line| line.starts_with("... ")) {
            input.extend(["\n", &line[4..]]);
        }
        let expected = tidy(&lines.join("\n"));
        let result = session.run(Source::new("test", input.clone()), Echo::Values);
        let mut actual = output.take();
        let agrees = match &result {
            Ok(()) => tidy(&actual) == expected,
            Err(error) => {
                let hints = error.failure().into_iter().flat_map(|failure| &failure.hints);
                let summary =
                    format!("{actual}error: {error}{}", hints.map(|hint| format!("\nhint: {hint}")).join(""));
                actual += &diagnostic::render(error, false);
                expected.contains("error:") && summary.starts_with(&expected)
            }
        };
        if !agrees {
            return Err(format!(">>> {input}\nexpected:\n{expected}\nbut got:\n{actual}").into());
        }
    }
    Ok(())
}
