//! Answers to a notebook's requests: execution, completion and help.

use std::{
    io::{self, LineWriter, Write},
    sync::Arc,
    time::Duration,
};

use jupyter_protocol::{JupyterMessage, JupyterMessageContent as Content};
use parking_lot::Mutex;
use serde_json::{Value as Json, json};

use super::{Outbox, Socket};
use crate::{
    control::Control,
    lang::{
        Cx, Error, Output, Result, Session, Signal, Value,
        display::tex,
        library,
        syntax::{self, Source, Statements},
        value::class::{LIST, QQ},
    },
    shell::{completion, diagnostic, transcript},
};

/// A longer formula, in bytes, is shown as plain text: browsers typeset it too slowly.
const LONGEST_FORMULA: usize = 20_000;

pub fn description() -> Json {
    let version = env!("CARGO_PKG_VERSION");
    json!({
        "status": "ok",
        "protocol_version": "5.3",
        "implementation": "cialg",
        "implementation_version": version,
        "language_info": {"name": "macaulay2", "version": version, "file_extension": ".ci"},
        "banner": format!("cialg {version}"),
        "help_links": [],
    })
}

/// The way to the cell that is running.
#[derive(Clone)]
struct Cell {
    outbox: Outbox,
    request: Arc<Mutex<Option<JupyterMessage>>>,
}

impl Cell {
    fn publish(&self, kind: &str, content: Json) -> Result<()> {
        self.request
            .lock()
            .as_ref()
            .map_or(Ok(()), |request| self.outbox.send(Socket::Broadcast, request, kind, content))
    }
}

/// A cell's `stdout` or `stderr`.
struct Stream(Cell, &'static str);

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let content = json!({"name": self.1, "text": String::from_utf8_lossy(bytes)});
        self.0.publish("stream", content).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Kernel {
    session: Session,
    cell: Cell,
    count: usize,
    timeout: Option<Duration>,
}

impl Kernel {
    pub fn new(control: Control, outbox: Outbox, timeout: Option<Duration>) -> Self {
        let cell = Cell { outbox, request: Arc::default() };
        let stream = |name| LineWriter::new(Stream(cell.clone(), name));
        let session = Session::new(control, Output::streams(stream("stdout"), stream("stderr")));
        Kernel { session, cell, count: 0, timeout }
    }

    pub fn answer(&mut self, request: &JupyterMessage) -> Result<()> {
        *self.cell.request.lock() = Some(request.clone());
        self.cell.publish("status", json!({"execution_state": "busy"}))?;
        if let Some(mut reply) = self.reply(&request.content)? {
            if reply["status"].is_null() {
                reply["status"] = "ok".into();
            }
            let kind = request.header.msg_type.replace("_request", "_reply");
            self.cell.outbox.send(Socket::Shell, request, &kind, reply)?;
        }
        self.cell.publish("status", json!({"execution_state": "idle"}))
    }

    fn reply(&mut self, request: &Content) -> Result<Option<Json>> {
        Ok(Some(match request {
            Content::KernelInfoRequest(_) => description(),
            Content::ExecuteRequest(request) => self.execute(&request.code, request.silent)?,
            Content::CompleteRequest(request) => {
                let before: String = request.code.chars().take(request.cursor_pos).collect();
                let (ahead, word) = before.split_at(completion::word_start(&before));
                let matches = completion::names(word, &self.session.cx().user_names());
                let (start, end) = (ahead.chars().count(), request.cursor_pos);
                json!({"matches": matches, "cursor_start": start, "cursor_end": end, "metadata": {}})
            }
            Content::InspectRequest(request) => {
                let cursor = request.code.chars().take(request.cursor_pos).map(char::len_utf8).sum::<usize>();
                let names = syntax::tokens(&request.code)
                    .map(|(_, range)| range)
                    .take_while(|range| range.start <= cursor);
                let page = names.filter_map(|range| library::docs::page(&request.code[range])).last();
                let data = page.as_ref().map_or(json!({}), |page| json!({"text/plain": page}));
                json!({"found": page.is_some(), "data": data, "metadata": {}})
            }
            Content::IsCompleteRequest(request) => {
                let status = if syntax::is_incomplete(&request.code) { "incomplete" } else { "complete" };
                json!({"status": status, "indent": ""})
            }
            Content::HistoryRequest(_) => json!({"history": []}),
            Content::CommInfoRequest(_) => json!({"comms": {}}),
            Content::ShutdownRequest(request) => json!({"restart": request.restart}),
            _ => return Ok(None),
        }))
    }

    fn execute(&mut self, code: &str, silent: bool) -> Result<Json> {
        if !silent {
            self.count += 1;
            self.cell.publish("execute_input", json!({"code": code, "execution_count": self.count}))?;
        }
        let control = &self.session.cx().control;
        control.set_timeout(self.timeout);
        control.clear();
        let result = self.run(Source::new(format!("cell {}", self.count), transcript::pasted(code)), silent);
        self.session.cx().flush()?;
        let mut reply = match result {
            Err(error) if !matches!(*error.0, Signal::End) => {
                let error = if error.failure().is_some() {
                    error
                } else {
                    Error::new("a notebook is left from its own menu")
                };
                let report = diagnostic::render(&error, true);
                let lines: Vec<_> = report.lines().collect();
                let mut failure = json!({"ename": "error", "evalue": error.to_string(), "traceback": lines});
                self.cell.publish("error", failure.clone())?;
                failure["status"] = "error".into();
                failure
            }
            _ => json!({"payload": [], "user_expressions": {}}),
        };
        reply["execution_count"] = self.count.into();
        Ok(reply)
    }

    /// Shows the value of each statement that does not end in a semicolon.
    fn run(&mut self, source: Source, silent: bool) -> Result<()> {
        let source = Arc::new(source);
        for statement in Statements::new(&source.text) {
            let statement = statement.map_err(|error| Error::syntax(error, &source))?;
            let value = self.session.execute(&source, &statement)?;
            if value.is_shown() && !statement.silent && !silent {
                let data = media(self.session.cx(), &value)?;
                self.session.cx().flush()?;
                self.cell.publish(
                    "execute_result",
                    json!({"data": data, "metadata": {}, "execution_count": self.count}),
                )?;
            }
        }
        Ok(())
    }
}

/// A value as text, and as a picture or a formula if it has one.
fn media(cx: &Cx, value: &Value) -> Result<Json> {
    let mut data = json!({"text/plain": cx.net(value)?.to_string()});
    if cx.method("toSVG")?.lookup(cx, &[value.class()])?.is_some() {
        data["image/svg+xml"] = cx.call_on("toSVG", value)?.to::<&str>()?.into();
    } else if is_formula(value, 0) {
        let formula = cx.tex(value)?;
        if formula.len() <= LONGEST_FORMULA && formula != tex::verbatim(&cx.text(value)?) {
            data["text/latex"] = format!(r"$\displaystyle {formula}$").into();
        }
    }
    Ok(data)
}

/// Whether it is an algebraic object, or a shallow list of them.
fn is_formula(value: &Value, depth: usize) -> bool {
    match value.items_of(&LIST).or(value.as_sequence()) {
        Some(items) => depth < 3 && items.iter().any(|item| is_formula(item, depth + 1)),
        None => {
            value.is(&QQ)
                || value.object().is_some()
                || value.class().ancestors().any(|class| class.to_string() == "Expression")
        }
    }
}
