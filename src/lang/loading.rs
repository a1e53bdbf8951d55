//! Running a file or a string from within a program.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Cx, Error, Result, Signal, Value,
    builtins::core::directory_name,
    eval::FileScope,
    syntax::{Source, Statements},
};
use crate::control::Control;

impl Cx {
    /// Runs a program up to its `end`, and gives its last value.
    pub(super) fn run(&self, source: Source, scope: &mut FileScope, echo: bool) -> Result<Value> {
        let source = Arc::new(source);
        let mut last = Value::Null;
        let result = self.within(&source, || {
            Statements::new(&source.text).zip(1..).try_for_each(|(statement, line)| {
                let statement = statement.map_err(|error| Error::syntax(error, &source))?;
                if echo {
                    self.echo(&format!("ii{line}"), &source, &statement)?;
                }
                let value = self.top_level(&source, &statement, scope)?;
                if echo {
                    self.print(&self.labelled(&format!("oo{line}"), &value, statement.silent)?)?;
                }
                last = if statement.silent { Value::Null } else { value };
                Ok(())
            })
        });
        match result {
            Err(error) if !matches!(*error.0, Signal::End) => Err(error.leave()),
            _ => Ok(last),
        }
    }

    /// Does some work with `source` as the current file, if it is a file.
    pub(super) fn within<T>(&self, source: &Source, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let Some(path) = &source.path else { return work() };
        let outer = self.runtime.current_file.lock().replace(path.clone());
        self.announce_file()?;
        let result = work();
        *self.runtime.current_file.lock() = outer;
        self.announce_file().and(result)
    }

    fn announce_file(&self) -> Result<()> {
        let name = self
            .runtime
            .current_file
            .lock()
            .as_ref()
            .map_or("stdio".into(), |path| path.display().to_string());
        self.set_global("currentFileName", name.into())?;
        self.set_global(
            "currentFileDirectory",
            directory_name(&self.current_directory().unwrap_or(".".into())).into(),
        )
    }

    /// The directory of the file that is being run.
    pub(super) fn current_directory(&self) -> Option<PathBuf> {
        Some(self.runtime.current_file.lock().as_ref()?.parent()?.into())
    }

    /// Runs a file; unless `again`, only if it is new or has changed.
    pub(super) fn run_file(&self, path: &Path, again: bool) -> Result<()> {
        let source = Source::read(path, &self.control)?;
        let key = (
            path.canonicalize().unwrap_or(path.into()),
            fs::metadata(path).and_then(|file| file.modified()).ok(),
        );
        if !self.runtime.files_run.lock().insert(key.clone()) && !again {
            return Ok(());
        }
        let result = self.run(source, &mut FileScope::default(), false);
        result.map(drop).inspect_err(|_| _ = self.runtime.files_run.lock().remove(&key))
    }

    pub(super) fn echo_file(&self, path: &Path) -> Result<()> {
        self.run(Source::read(path, &self.control)?, &mut FileScope::default(), true).map(drop)
    }
}

impl Source {
    pub fn read(path: &Path, control: &Control) -> Result<Source> {
        let source = Source::new(path.display().to_string(), read_text(path, control)?);
        Ok(Source { path: std::path::absolute(path).ok(), ..source })
    }
}

/// The contents of a text file.
pub fn read_text(path: &Path, control: &Control) -> Result<String> {
    const CHUNK: u64 = 1 << 20;
    let failure = |error| Error::new(format!("cannot read {}: {error}", path.display()));
    let (file, mut bytes) = (fs::File::open(path).map_err(failure)?, Vec::new());
    while (&file).take(CHUNK).read_to_end(&mut bytes).map_err(failure)? > 0 {
        control.check()?;
    }
    decode(bytes, &path.display().to_string())
}

/// Bytes as text; `name` says where they are from.
pub fn decode(bytes: Vec<u8>, name: &str) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        Error::new(format!("{name} is not UTF-8 text (see line {line})"))
            .hint("save it with the UTF-8 encoding")
    })
}
