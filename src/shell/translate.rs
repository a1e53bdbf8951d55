//! From a Macaulay2 file or a transcript to a script.
//!
//! A statement that needs what cialg lacks becomes a comment under its reason, and so does each one that
//! needs its result. What is left can be run.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    audit::{Usage, ends_file},
    transcript::{self, Exchange},
};
use crate::lang::{
    Name,
    syntax::{self, Source, Statements, Token},
};

const MARK: &str = "-- LEFT OUT:";

pub fn script(source: &Source) -> String {
    let mut translator = Translator { file: source.path.as_deref(), ..Translator::default() };
    match transcript::exchanges(&source.text) {
        (_, exchanges) if exchanges.is_empty() => translator.program(&transcript::mended(&source.text)),
        (preamble, exchanges) => translator.dialogue(preamble, &exchanges),
    }
    translator.script
}

#[derive(Default)]
struct Translator<'a> {
    file: Option<&'a Path>,
    script: String,
    defined: FxHashSet<Name>,
    /// The names whose last assignment was left out.
    lost: FxHashSet<Name>,
    /// The packages whose loading was left out.
    packages: Vec<String>,
}

impl Translator<'_> {
    fn program(&mut self, text: &str) {
        let (mut statements, mut done) = (Statements::new(text), 0);
        while let Some(statement) = statements.next() {
            // The comments before a statement stay as they are.
            let first = statement.as_ref().map_or(done, |statement| statement.expr.span.start);
            let start = done + text[done..first].rfind('\n').map_or(0, |newline| newline + 1);
            let start = if syntax::is_incomplete(&text[done..start]) { first } else { start };
            self.script += &text[done..start];
            done = start;
            if statement.is_ok_and(|statement| ends_file(&statement.expr)) {
                break;
            }
            done = statements.position();
            self.code(&text[start..done], None);
        }
        self.script += &text[done..];
    }

    fn dialogue(&mut self, preamble: &str, exchanges: &[Exchange]) {
        self.comment(preamble);
        // A script numbers its statements anew, so an output that is used later gets a name.
        let numbers: FxHashSet<usize> = exchanges.iter().map(|exchange| exchange.number).collect();
        let mut used = FxHashSet::default();
        let inputs =
            exchanges.iter().map(|exchange| name_outputs(&exchange.input, &numbers, &mut used)).collect_vec();
        for (exchange, input) in exchanges.iter().zip(inputs).filter(|(_, input)| !input.is_empty()) {
            let failed =
                exchange.output.contains(": error: ").then(|| "it is an error in the transcript too".into());
            self.code(&(input + "\n"), failed);
            if used.contains(&exchange.number) {
                self.code(&format!("output{} = oo;\n", exchange.number), None);
            }
            self.comment(&exchange.output);
            self.script.push('\n');
        }
    }

    fn comment(&mut self, text: &str) {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        self.script.extend(lines.map(|line| format!("-- {}\n", line.trim_end().replace('\r', " "))));
    }

    /// How some statements depend on what was left out.
    fn dependence(&self, usage: &Usage) -> Option<String> {
        let mut read = usage.read.iter().map(|(name, _)| name);
        if let Some(name) = read.find(|name| self.lost.contains(name) && !usage.local.contains(name)) {
            return Some(format!("it needs {name}, which was left out"));
        }
        let name = usage.unknown_function(&self.defined).filter(|_| !self.packages.is_empty())?;
        Some(format!(
            "{name} is not defined, so it must come from {}",
            self.packages.iter().unique().join(" or ")
        ))
    }

    /// Writes some statements, or leaves them out.
    fn code(&mut self, code: &str, known_reason: Option<String>) {
        let (mut usage, mut reasons) = (Usage::default(), Vec::new());
        for statement in Statements::new(code) {
            match statement {
                Ok(statement) => usage.add(&statement.expr),
                Err(error) => reasons.push(error.message),
            }
        }
        reasons.extend(usage.lacks(&self.defined, self.file).into_iter().map(|(error, _)| {
            error
                .failure()
                .iter()
                .flat_map(|failure| [&failure.message].into_iter().chain(&failure.hints))
                .join("; ")
        }));
        self.packages.extend(usage.missing_packages(self.file).map(|(package, _)| package.clone()));
        if reasons.is_empty() {
            reasons.extend(known_reason.or_else(|| self.dependence(&usage)));
        }
        let results = usage.assigned.into_iter().chain([Name::new("oo")]);
        if reasons.is_empty() {
            self.script += code;
            for name in results {
                self.lost.remove(&name);
                self.defined.insert(name);
            }
            return;
        }
        self.lost.extend(results);
        if !self.script.is_empty() && !self.script.ends_with('\n') {
            self.script.push('\n');
        }
        self.script.extend(reasons.iter().unique().map(|reason| format!("{MARK} {reason}\n")));
        self.comment(code);
    }
}

/// Replaces `o5` by `output5` if 5 is among `numbers`, and notes that it is `used`.
fn name_outputs(input: &str, numbers: &FxHashSet<usize>, used: &mut FxHashSet<usize>) -> String {
    let mut renamed = input.to_owned();
    for (_, range) in
        syntax::tokens(input).filter(|(token, _)| *token == Token::Name).collect_vec().into_iter().rev()
    {
        if let Some(number) = input[range.clone()].strip_prefix('o').and_then(|digits| digits.parse().ok())
            && numbers.contains(&number)
        {
            used.insert(number);
            renamed.replace_range(range, &format!("output{number}"));
        }
    }
    renamed
}
