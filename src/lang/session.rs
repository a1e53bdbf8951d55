//! A session: the variables of one user, and the statements that they run.

use std::{path::Path, sync::Arc};

use super::{
    Cx, Error, Name, Output, Result, Signal, Value,
    eval::{self, FileScope},
    syntax::{Source, Statement, Statements, operator::Operator, tree::Kind},
    value::{Net, Scope},
};
use crate::control::Control;

/// What is shown of each top-level statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Echo {
    /// Only what the program prints.
    Nothing,
    /// The value of each expression that is no assignment and has no `;`.
    Values,
    /// `o1 = ...` and `o1 : ...`, as at the prompt.
    Labelled,
    /// The same, after the input as `i1 : ...`.
    Transcript,
}

/// An interpreter.
///
/// ```
/// use cialg::{control::Control, lang::{Output, Session}};
///
/// let mut session = Session::new(Control::unlimited(), Output::buffer());
/// let value = session.evaluate("n = 5; binomial(n, 2)")?;
/// assert_eq!(value.to::<i64>()?, 10);
/// # Ok::<(), cialg::lang::Error>(())
/// ```
pub struct Session {
    cx: Cx,
    scope: FileScope,
    line: usize,
}

impl Session {
    pub fn new(control: Control, output: Output) -> Self {
        Session { cx: Cx::new(control, output, Arc::default()), scope: FileScope::default(), line: 1 }
    }

    pub fn cx(&self) -> &Cx {
        &self.cx
    }

    /// The number of the next input.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Runs some statements and gives the value of the last.
    pub fn evaluate(&mut self, code: &str) -> Result<Value> {
        self.cx.run(Source::new("string", code.to_owned()), &mut self.scope)
    }

    /// Runs a program up to its `end` or its first error.
    pub fn run(&mut self, source: Source, echo: Echo) -> Result<()> {
        self.run_with(source, echo == Echo::Transcript, |cx, line, statement, value| match echo {
            Echo::Nothing => Ok(()),
            Echo::Values if statement.silent || is_assignment(statement) || !value.is_shown() => Ok(()),
            Echo::Values => cx.print(&format!("{}\n", cx.net(value)?)),
            Echo::Labelled | Echo::Transcript => cx.print(&cx.labelled(line, value, statement.silent, Ok)?),
        })
    }

    /// Like [`Session::run`], but `show` is given each statement, with its number and value.
    pub fn run_with(
        &mut self,
        source: Source,
        repeat_input: bool,
        mut show: impl FnMut(&Cx, usize, &Statement, &Value) -> Result<()>,
    ) -> Result<()> {
        let source = Arc::new(source);
        for statement in Statements::new(&source.text) {
            let line = self.line;
            self.line += 1;
            let statement = statement.map_err(|error| Error::syntax(error, &source))?;
            if repeat_input {
                let text = format!(
                    "{}{}",
                    &source.text[statement.expr.span.range()],
                    if statement.silent { ";" } else { "" }
                );
                self.cx.print(&format!(
                    "\n{}\n",
                    Net::beside(&[format!("i{line} : ").as_str().into(), text.as_str().into()])
                ))?;
            }
            match eval::statement(&self.cx, &statement.expr, &source, &mut self.scope) {
                Ok(value) => {
                    self.remember(line, &value);
                    show(&self.cx, line, &statement, &value)
                        .map_err(|error| error.at(statement.expr.span, &source))?;
                }
                Err(error) => match *error.0 {
                    Signal::End => break,
                    Signal::Restart => *self = Session::new(self.cx.control.clone(), self.cx.output.clone()),
                    _ => return Err(error.escaped().at(statement.expr.span, &source)),
                },
            }
        }
        self.cx.output.flush()
    }

    /// Sets `oo`, `ooo`, `oooo` and `o5`. Unlike an assignment, this gives no name to the value.
    fn remember(&self, line: usize, value: &Value) {
        if value.is_null() {
            return;
        }
        let replace = |name: &str, value| {
            std::mem::replace(&mut *self.cx.variable(Scope::User, Name::new(name)).value.write(), value)
        };
        replace(&format!("o{line}"), Some(value.clone()));
        ["oo", "ooo", "oooo"].into_iter().fold(Some(value.clone()), |newer, name| replace(name, newer));
    }
}

fn is_assignment(statement: &Statement) -> bool {
    let assigns = |op: &Operator| matches!(op.text, "=" | ":=" | "<-") || op.augments().is_some();
    matches!(statement.expr.kind, Kind::Binary(op, ..) if assigns(op))
}

impl Cx {
    /// Runs a program up to its `end`, and gives its last value.
    pub(super) fn run(&self, source: Source, scope: &mut FileScope) -> Result<Value> {
        let source = Arc::new(source);
        let mut last = Value::Null;
        for statement in Statements::new(&source.text) {
            let statement = statement.map_err(|error| Error::syntax(error, &source).leave())?;
            match self.nested(|| eval::statement(self, &statement.expr, &source, scope)) {
                Ok(value) => last = if statement.silent { Value::Null } else { value },
                Err(error) if matches!(*error.0, Signal::End) => break,
                Err(error) => return Err(error.leave()),
            }
        }
        Ok(last)
    }
}

impl Source {
    pub fn read(path: &Path) -> Result<Source> {
        Ok(Source {
            name: path.display().to_string(),
            text: read_text(path)?.into(),
            path: Some(path.into()),
        })
    }
}

/// The contents of a text file.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path)
        .map_err(|error| Error::new(format!("cannot read {}: {error}", path.display())))?;
    String::from_utf8(bytes).map_err(|error| {
        let line = 1 + error.as_bytes()[..error.utf8_error().valid_up_to()]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        Error::new(format!("{} is not UTF-8 text (see line {line})", path.display()))
            .hint("save it with the UTF-8 encoding")
    })
}
