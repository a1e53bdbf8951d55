//! Finding, without running it, what a program needs that cialg lacks.

use std::{path::Path, sync::Arc};

use rustc_hash::FxHashSet;

use crate::lang::{
    Error, Name,
    library::coverage,
    syntax::{
        Source, Span, Statements,
        tree::{Bracket, Expr, Kind},
    },
    with_stack,
};

/// The names in some statements.
#[derive(Default)]
pub struct Usage {
    pub read: Vec<(Name, Span)>,
    /// Assigned to, or made the variables of a ring.
    pub assigned: FxHashSet<Name>,
    /// Parameters and the variables of loops.
    pub local: FxHashSet<Name>,
    /// Applied to something.
    called: Vec<Name>,
    options: Vec<(Name, Span)>,
    packages: Vec<(String, Span)>,
}

impl Usage {
    pub fn add(&mut self, expr: &Expr) {
        let mut children = expr.children();
        match &expr.kind {
            Kind::Name(name) => self.read.push((*name, expr.span)),
            Kind::Loop(form) => self.local.extend(form.variable),
            Kind::Binary(op, left, _) => match (op.text, &left.kind) {
                ("." | ".?", _) => children.truncate(1),
                ("->", _) => self.local.extend(names(children.remove(0))),
                ("=" | ":=", Kind::Name(_) | Kind::Bracket(..)) => {
                    self.assigned.extend(names(children.remove(0)))
                }
                ("=>", Kind::Name(key)) => self.options.push((*key, left.span)),
                _ => {}
            },
            Kind::Adjacent(left, right) => match (&left.kind, &right.kind) {
                (_, Kind::Bracket(Bracket::Square, variables)) => {
                    self.assigned.extend(names(variables));
                    let earlier = self.read.len();
                    self.add(right);
                    self.read.truncate(earlier);
                    children.truncate(1);
                }
                (Kind::Name(name), _) if matches!(name.as_str(), "needsPackage" | "loadPackage") => {
                    self.packages.extend(first_string(right).map(|package| (package.into(), expr.span)));
                }
                (Kind::Name(name), _) => self.called.push(*name),
                _ => {}
            },
            _ => {}
        }
        with_stack(|| children.into_iter().for_each(|child| self.add(child)));
    }

    fn is_free(&self, name: &Name, defined: &FxHashSet<Name>) -> bool {
        ![defined, &self.assigned, &self.local].iter().any(|bound| bound.contains(name))
    }

    /// A function that neither the program nor the library defines.
    pub fn unknown_function(&self, defined: &FxHashSet<Name>) -> Option<Name> {
        self.called
            .iter()
            .copied()
            .find(|name| self.is_free(name, defined) && !coverage::covers_name(name.as_str()))
    }

    /// The packages that are loaded, but are neither covered nor beside the program's file.
    pub fn missing_packages(&self, file: Option<&Path>) -> impl Iterator<Item = &(String, Span)> {
        let has_file = move |package: &str| {
            ["m2", "ci"].iter().any(|extension| {
                file.unwrap_or(Path::new("")).with_file_name(format!("{package}.{extension}")).is_file()
            })
        };
        self.packages
            .iter()
            .filter(move |(package, _)| !coverage::covers_package(package) && !has_file(package))
    }

    /// What is needed and lacking, given the names that the program defines and the file that it is in.
    pub fn lacks(&self, defined: &FxHashSet<Name>, file: Option<&Path>) -> Vec<(Error, Span)> {
        let names = self.read.iter().filter(|(name, _)| self.is_free(name, defined));
        let names = names.filter_map(|(name, span)| Some((coverage::missing_name(name.as_str())?, *span)));
        let options = self
            .options
            .iter()
            .filter_map(|(name, span)| Some((coverage::missing_option(name.as_str())?, *span)));
        let packages = self.missing_packages(file);
        names
            .chain(options)
            .chain(packages.map(|(package, span)| (coverage::missing_package(package), *span)))
            .collect()
    }
}

/// The names in a list of parameters or of variables.
fn names(expr: &Expr) -> Vec<Name> {
    match &expr.kind {
        Kind::Name(name) => vec![*name],
        Kind::Binary(op, base, _) if op.text == "_" => names(base),
        Kind::Binary(op, ..) if op.text != ".." => Vec::new(),
        _ => with_stack(|| expr.children().into_iter().flat_map(names).collect()),
    }
}

fn first_string(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        Kind::String(text) => Some(text),
        Kind::Bracket(..) | Kind::Commas(_) => first_string(expr.children().first()?),
        _ => None,
    }
}

/// Whether nothing after this statement is read.
pub fn ends_file(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Name(name) => matches!(name.as_str(), "end" | "beginDocumentation"),
        Kind::Adjacent(function, _) => ends_file(function),
        _ => false,
    }
}

/// The syntax errors of a program and what it lacks, in the order of the text.
pub fn check(source: Source) -> Vec<Error> {
    let source = Arc::new(source);
    let (mut usage, mut findings) = (Usage::default(), Vec::new());
    for statement in Statements::new(&source.text) {
        match statement {
            Ok(statement) if ends_file(&statement.expr) => break,
            Ok(statement) => usage.add(&statement.expr),
            Err(error) => findings.push((Error::new(error.message), error.span)),
        }
    }
    findings.extend(usage.lacks(&FxHashSet::default(), source.path.as_deref()));
    findings.sort_by_key(|(_, span)| span.start);
    findings.into_iter().map(|(error, span)| error.at(span, &source)).collect()
}
