//! A session: the variables of one user, and the statements that they run.

use std::sync::Arc;

use super::{
    Cx, Error, Name, Output, Result, Signal, Value,
    eval::{self, FileScope},
    syntax::{Source, Statement, Statements, tree::Kind},
    value::{Net, Scope},
};
use crate::control::Control;

/// The functions that are called when their name is a whole statement.
const COMMANDS: [&str; 5] = ["exit", "quit", "help", "viewHelp", "clearAll"];

/// What is shown of each top-level statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Echo {
    /// Only what the program prints.
    Nothing,
    /// The value of each expression that is no assignment and has no `;`.
    Values,
    /// Each input as `i1 : ...`, then `o1 = ...` and `o1 : ...`.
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
        self.cx.run(Source::new("string", code.to_owned()), &mut self.scope, false)
    }

    /// Runs a program up to its `end` or its first error.
    pub fn run(&mut self, source: Source, echo: Echo) -> Result<()> {
        let source = Arc::new(source);
        for statement in Statements::new(&source.text) {
            let statement = statement.map_err(|error| Error::syntax(error, &source))?;
            let line = self.line;
            if echo == Echo::Transcript {
                self.cx.echo(&format!("i{line}"), &source, &statement)?;
            }
            let value = match self.execute(&source, &statement) {
                Err(error) if matches!(*error.0, Signal::End) => break,
                result => result?,
            };
            let shown = match echo {
                Echo::Values if value.is_shown() && !statement.silent && !statement.is_assignment() => {
                    self.cx.net(&value).map(|net| format!("{net}\n"))
                }
                Echo::Transcript => self.cx.labelled(&format!("o{line}"), &value, statement.silent),
                _ => continue,
            };
            self.cx.print(&shown.map_err(|error| error.at(statement.expr.span, &source))?)?;
        }
        self.cx.flush()
    }

    /// Runs one statement of `source` as the next input.
    pub fn execute(&mut self, source: &Arc<Source>, statement: &Statement) -> Result<Value> {
        let line = self.line;
        self.line += 1;
        match self.cx.within(source, || self.cx.top_level(source, statement, &mut self.scope)) {
            Ok(value) => {
                self.remember(line, &value);
                Ok(value)
            }
            Err(error) if matches!(*error.0, Signal::Restart) => {
                let arguments = self.cx.global("scriptCommandLine")?;
                *self = Session::new(self.cx.control.clone(), self.cx.output.clone());
                self.cx.set_global("scriptCommandLine", arguments).map(Value::from)
            }
            Err(error) => Err(error.escaped().at(statement.expr.span, source)),
        }
    }

    /// Sets `oo`, `ooo`, `oooo` and `o5`. Unlike an assignment, this gives no name to the value.
    fn remember(&self, line: usize, value: &Value) {
        if value.is_null() {
            return;
        }
        let replace = |name: &str, value| self.cx.variable(Scope::User, Name::new(name)).value.replace(value);
        replace(&format!("o{line}"), Some(value.clone()));
        let previous = replace("oo", Some(value.clone()));
        replace("oooo", replace("ooo", previous));
    }
}

impl Cx {
    pub(super) fn top_level(
        &self,
        source: &Arc<Source>,
        statement: &Statement,
        scope: &mut FileScope,
    ) -> Result<Value> {
        let value = self.nested(|| eval::statement(self, &statement.expr, source, scope))?;
        match statement.expr.kind {
            Kind::Name(name)
                if COMMANDS.contains(&name.as_str()) && value == self.library(name.as_str())? =>
            {
                self.apply(&value, &[])
            }
            _ => Ok(value),
        }
    }

    /// Prints a statement after its prompt.
    pub fn echo(&self, label: &str, source: &Source, statement: &Statement) -> Result<()> {
        let text = source.text[statement.expr.span.range()].replace('\r', "")
            + if statement.silent { ";" } else { "" };
        self.print(&format!(
            "\n{}\n",
            Net::beside(&[format!("{label} : ").as_str().into(), text.as_str().into()])
        ))
    }
}
