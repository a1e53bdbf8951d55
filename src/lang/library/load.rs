//! Gives each variable of the library its value when it is first read.

use std::{cell::RefCell, sync::Arc};

use parking_lot::ReentrantMutex;
use rustc_hash::FxHashSet;

use super::{FILES, INDEX, ITEMS, Item, coverage, definition};
use crate::lang::{
    Cx, Name, Result, Value,
    builtins::declare::Role,
    error::bail,
    eval::{self, FileScope},
    method::{Method, Optional, Rule, Settings, Target},
    syntax::{Source, Statements, operator::Operator},
    value::{Scope, Variable},
};

/// The declarations that have been run, by file and position. One thread loads at a time.
#[derive(Default)]
pub struct Loader(ReentrantMutex<RefCell<FxHashSet<(usize, usize)>>>);

impl Cx {
    pub(in crate::lang) fn is_loading(&self) -> bool {
        self.runtime.loader.0.is_owned_by_current_thread()
    }

    /// Runs a declaration, unless it has been run.
    pub fn load(&self, item: &Item) -> Result<()> {
        let loaded = self.runtime.loader.0.lock();
        let key = (item.file, item.code.start);
        if !loaded.borrow_mut().insert(key) {
            return Ok(());
        }
        let file = &FILES[item.file];
        let source = Arc::new(Source::new(file.path, file.text));
        let mut scope = FileScope::of_library(item.file);
        let result = Statements::within(file.text, item.code.clone()).try_for_each(|statement| {
            let statement = statement.map_err(|error| crate::lang::Error::syntax(error, &source))?;
            eval::statement(self, &statement.expr, &source, &mut scope).map(drop)
        });
        result.map_err(|error| {
            loaded.borrow_mut().remove(&key);
            error.leave()
        })
    }

    /// Runs every declaration of the library.
    pub fn load_all(&self) -> Result<()> {
        ITEMS.iter().try_for_each(|item| self.load(item))
    }

    /// The value of a variable that has none yet.
    #[cold]
    pub(in crate::lang) fn initialise(&self, variable: &Arc<Variable>) -> Result<Value> {
        let _loading = self.runtime.loader.0.lock();
        let name = variable.name;
        if let Some(item) = definition(variable.scope, name) {
            self.load(item)?;
            let Some(value) = variable.value.get() else { bail!("{name} is needed in its own definition") };
            return Ok(value);
        }
        let entry = INDEX.get(name.as_str());
        let value = match (variable.scope, entry) {
            (Scope::User, Some(entry)) if entry.is_public() => self.library(name.as_str())?,
            (Scope::Library, Some(entry))
                if entry.methods().next().is_some() || !entry.builtins.is_empty() =>
            {
                match entry.builtins.iter().find(|builtin| builtin.role == Role::Constant) {
                    Some(constant) => (constant.run)(self, &[], &[])?,
                    None => library_method(name).into(),
                }
            }
            (Scope::User, _) => {
                coverage::missing_name(name.as_str()).map_or(Ok(variable.symbol().into()), Err)?
            }
            _ => variable.symbol().into(),
        };
        Ok(variable.value.fill(|_| false, || value))
    }

    /// Joins a function that the library defines to the methods that are declared under its name.
    pub(in crate::lang) fn complete(&self, name: Name, value: Value) -> Value {
        let entry = INDEX
            .get(name.as_str())
            .filter(|entry| entry.methods().next().is_some() || !entry.builtins.is_empty());
        let (Some(entry), Value::Function(function)) = (entry, &value) else { return value };
        if let Some(method) = function.method() {
            method.adopt(&entry.builtins, entry.methods());
            return value;
        }
        let method = library_method(name);
        method.add(Rule { classes: Vec::new(), rest: true, target: Target::Function(value) });
        method.into()
    }

    /// The method function of a name or an operator, which is made if there is none.
    pub fn method(&self, name: &str) -> Result<Arc<Method>> {
        match self.library(name)? {
            Value::Symbol(symbol) => {
                let variable = self.variable(Scope::Library, symbol.name);
                let is_symbol = |value: &Value| matches!(value, Value::Symbol(_));
                self.method_of(&variable.value.fill(is_symbol, || library_method(symbol.name).into()))
            }
            function => self.method_of(&function),
        }
    }
}

fn library_method(name: Name) -> Arc<Method> {
    let text = name.as_str();
    let operator = Operator::named(text).is_some() || text == "SPACE" || text.starts_with('(');
    let options = if operator { Optional::None } else { Optional::PerRule };
    let method = Method::new(Settings { options, whole: !operator, operator, ..Settings::default() });
    method.name.get_or_init(|| name);
    if let Some(entry) = INDEX.get(text) {
        method.adopt(&entry.builtins, entry.methods());
    }
    method
}
