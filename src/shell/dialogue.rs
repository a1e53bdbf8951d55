//! The dialogue: numbered inputs and outputs, which goes on after an error.

use std::{
    io::{self, BufRead, BufReader, IsTerminal},
    sync::Arc,
};

use super::{arguments::Arguments, diagnostic, progress::Progress, transcript};
use crate::{
    control::Stop,
    lang::{
        Error, Result, Session,
        loading::decode,
        syntax::{Source, Statement, Statements},
    },
};

/// Piped input is taken in pieces of up to this size, so a long statement is not parsed anew at each line.
const PIECE_BYTES: usize = 1 << 20;

pub struct Dialogue<'a> {
    pub session: &'a mut Session,
    pub arguments: &'a Arguments,
    progress: Progress,
    lines_read: usize,
}

impl<'a> Dialogue<'a> {
    pub fn new(session: &'a mut Session, progress: Progress, arguments: &'a Arguments) -> Result<Self> {
        super::catch_interrupts(&session.cx().control)?;
        if io::stdin().is_terminal() && !arguments.silent {
            session.cx().print(concat!(
                "cialg ",
                env!("CARGO_PKG_VERSION"),
                ". Type `help` to begin, and `exit` to leave.\n"
            ))?;
        }
        Ok(Dialogue { session, arguments, progress, lines_read: 0 })
    }

    /// Runs the statements of `text`. If `more` may follow, an unfinished last one is given back.
    pub fn feed(&mut self, text: String, more: bool) -> Result<String> {
        let source = Arc::new(Source { lines_before: self.lines_read, ..Source::new("stdio", text) });
        let mut statements = Statements::new(&source.text);
        let mut done = 0;
        while let Some(statement) = statements.next() {
            let result = match statement {
                Err(error) if error.incomplete && more => break,
                Err(error) => Err(Error::syntax(error, &source)),
                Ok(statement) => self.answer(&source, &statement),
            };
            done = statements.position();
            if let Err(error) = result {
                let Some(failure) = error.failure().filter(|_| !self.arguments.stop) else {
                    return Err(error);
                };
                let interrupted = failure.stop == Some(Stop::Interrupted) && io::stdin().is_terminal();
                if interrupted {
                    // The terminal has written `^C`.
                    self.session.cx().print("\n")?;
                }
                diagnostic::report(&error);
                if interrupted {
                    // The rest of what was pasted is dropped too.
                    done = source.text.len();
                    break;
                }
            }
        }
        let unfinished = more && crate::lang::syntax::is_incomplete(&source.text[done..]);
        let (read, rest) = source.text.split_at(if unfinished { done } else { source.text.len() });
        self.lines_read += read.matches('\n').count();
        Ok(rest.into())
    }

    fn answer(&mut self, source: &Arc<Source>, statement: &Statement) -> Result<()> {
        let (line, control) = (self.session.line(), self.session.cx().control.clone());
        if !io::stdin().is_terminal() {
            self.session.cx().echo(&format!("i{line}"), source, statement)?;
        }
        control.set_timeout(self.arguments.timeout);
        control.clear();
        let shown = self.progress.during(|| {
            let value = self.session.execute(source, statement)?;
            self.session.cx().labelled(&format!("o{line}"), &value, statement.silent)
        })?;
        self.session.cx().print(&shown)?;
        self.session.cx().flush()
    }

    /// Holds the dialogue on standard input, without editing.
    pub fn read_piped(mut self) -> Result<()> {
        let mut input = BufReader::with_capacity(PIECE_BYTES, io::stdin());
        let mut pending = String::new();
        loop {
            if io::stdin().is_terminal() && pending.is_empty() {
                self.session.cx().print(&format!("\ni{} : ", self.session.line()))?;
                self.session.cx().flush()?;
            }
            let mut bytes = Vec::new();
            let failure = |error| Error::new(format!("cannot read the input: {error}"));
            while input.read_until(b'\n', &mut bytes).map_err(failure)? > 0 && input.buffer().contains(&b'\n')
            {
            }
            let more = !bytes.is_empty();
            pending.extend(decode(bytes, "the input")?.split_inclusive('\n').map(transcript::without_prompt));
            pending = self.feed(pending, more)?;
            if !more {
                return Ok(());
            }
        }
    }
}
