//! Which variable a name means, at each point of the text.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::node::Place;
use crate::lang::{
    Cx, Name, Value,
    value::{Scope, Variable},
};

/// The variables declared with `:=` at the top level of a file, or at the prompt.
#[derive(Default)]
pub struct FileScope {
    /// The number of the library file, if it is one.
    library: Option<usize>,
    variables: FxHashMap<Name, Arc<Variable>>,
}

impl FileScope {
    pub fn of_library(file: usize) -> Self {
        FileScope { library: Some(file), variables: FxHashMap::default() }
    }
}

#[derive(Default)]
pub struct FunctionScope {
    /// The names in sight, innermost last, with their slots.
    visible: Vec<(Name, usize)>,
    pub slots: usize,
    pub captures: Vec<(Place, Name)>,
}

pub struct Scopes<'a> {
    cx: &'a Cx,
    file: &'a mut FileScope,
    current: FunctionScope,
    enclosing: Vec<FunctionScope>,
    /// Where in `visible` each open function or loop begins.
    blocks: Vec<usize>,
}

impl<'a> Scopes<'a> {
    pub fn new(cx: &'a Cx, file: &'a mut FileScope) -> Self {
        Scopes { cx, file, current: FunctionScope::default(), enclosing: Vec::new(), blocks: Vec::new() }
    }

    pub fn slots(&self) -> usize {
        self.current.slots
    }

    pub fn open_loop(&mut self) {
        self.blocks.push(self.current.visible.len());
    }

    pub fn close_loop(&mut self) {
        self.current.visible.truncate(self.blocks.pop().unwrap_or(0));
    }

    pub fn open_function(&mut self) {
        self.enclosing.push(std::mem::take(&mut self.current));
        self.blocks.push(0);
    }

    pub fn close_function(&mut self) -> FunctionScope {
        self.blocks.pop();
        std::mem::replace(&mut self.current, self.enclosing.pop().unwrap_or_default())
    }

    /// A new variable, which hides any other of its name.
    pub fn declare(&mut self, name: Name) -> Place {
        if !self.blocks.is_empty() {
            self.current.visible.push((name, self.current.slots));
            self.current.slots += 1;
            return Place::Local(self.current.slots - 1);
        }
        let variable =
            self.private(name).unwrap_or_else(|| Variable::new(name, Scope::Local, Some(Value::Null)));
        self.file.variables.insert(name, variable.clone());
        Place::Fixed(variable)
    }

    /// `local name`: the variable of the innermost scope, declared if there is none.
    pub fn local(&mut self, name: Name) -> Place {
        let declared = match self.blocks.last() {
            Some(&start) => self.current.visible[start..].iter().any(|(other, _)| *other == name),
            None => self.file.variables.contains_key(&name),
        };
        if declared { self.find(name) } else { self.declare(name) }
    }

    pub fn find(&mut self, name: Name) -> Place {
        find_in(&mut self.current, &mut self.enclosing, name).unwrap_or_else(|| {
            let in_file = self.file.variables.get(&name).cloned().or_else(|| self.private(name));
            Place::Fixed(in_file.unwrap_or_else(|| {
                self.cx.variable(if self.file.library.is_some() { Scope::Library } else { Scope::User }, name)
            }))
        })
    }

    fn private(&self, name: Name) -> Option<Arc<Variable>> {
        let scope = Scope::Private(self.file.library?);
        crate::lang::library::definition(scope, name).map(|_| self.cx.variable(scope, name))
    }
}

/// Looks in `function`, and then in those around it, capturing the variable on the way back in.
fn find_in(function: &mut FunctionScope, enclosing: &mut [FunctionScope], name: Name) -> Option<Place> {
    if let Some((_, slot)) = function.visible.iter().rfind(|(other, _)| *other == name) {
        return Some(Place::Local(*slot));
    }
    if let Some(index) = function.captures.iter().position(|(_, other)| *other == name) {
        return Some(Place::Captured(index));
    }
    let (outer, further) = enclosing.split_last_mut()?;
    function.captures.push((find_in(outer, further, name)?, name));
    Some(Place::Captured(function.captures.len() - 1))
}
