//! Installing methods with `:=`, and `new`, whose methods are chosen by the type to be made.

use std::{borrow::Cow, sync::Arc};

use super::{Method, Rule, Target};
use crate::lang::{
    Cx, Error, Result, Value,
    error::bail,
    value::{List, Map, Type, class::*},
};

/// The name of the methods for `a op b = c`.
pub fn assignment_name(operator: &str) -> String {
    format!("({operator},=)")
}

/// The name of the methods for `new`, with or without its `of` and `from`.
pub fn new_name(of: bool, from: bool) -> &'static str {
    match (of, from) {
        (false, false) => "NewMethod",
        (true, false) => "NewOfMethod",
        (false, true) => "NewFromMethod",
        (true, true) => "NewOfFromMethod",
    }
}

impl Cx {
    /// The method function that a value stands for: itself, or that of an operator.
    pub fn method_of(&self, key: &Value) -> Result<Arc<Method>> {
        match (key, key.as_sequence()) {
            (Value::Function(function), _) => function
                .method()
                .cloned()
                .ok_or_else(|| Error::new("expected a method function").hint("make one with `f = method()`")),
            (Value::Symbol(symbol), _) if key.is(&KEYWORD) || is_operator_name(symbol.name.as_str()) => {
                self.method(symbol.name.as_str())
            }
            (Value::Symbol(symbol), _) => {
                Err(Error::new(format!("{} is not a method function", symbol.name))
                    .hint(format!("write `{} = method()` first", symbol.name)))
            }
            (_, Some([Value::Symbol(operator), _])) => self.method(&assignment_name(operator.name.as_str())),
            _ => Err(key.expected("a method function or an operator")),
        }
    }

    /// `function(classes) := value`.
    pub fn install(&self, function: &Value, classes: &[Value], value: &Value) -> Result<()> {
        match (function, Value::spread(classes)) {
            (Value::Type(_), [_]) => {
                return self.install(&Value::symbol("SPACE"), &[function.clone(), classes[0].clone()], value);
            }
            (Value::Symbol(operator), [base, index]) if operator.name.as_str() == "_" && !base.is(&TYPE) => {
                return self
                    .call(&assignment_name("_"), &[base.clone(), index.clone(), value.clone()])
                    .map(drop);
            }
            _ => {}
        }
        let method = self.method_of(function)?;
        let classes = Value::spread(classes).iter().map(|class| class.to::<&Type>().cloned());
        let classes = classes.collect::<Result<Vec<_>>>()?;
        // `Type => function` states a typical value, which only documents.
        let target = value.as_option().map_or(value, |(_, function)| function);
        if !matches!(target, Value::Function(_)) {
            return Err(target.expected("a function to install"));
        }
        if !self.is_loading() {
            // Else the library's rule for these types would replace this one later.
            method.lookup(self, &classes)?;
        }
        method.add(Rule { classes, rest: false, target: Target::Function(target.clone()) });
        Ok(())
    }

    /// `new class of parent from from`.
    pub fn construct(&self, class: &Type, parent: Option<&Value>, from: Option<&Value>) -> Result<Value> {
        let parent_type = parent.map(Value::to::<&Type>).transpose()?;
        let classes = [Some(class.clone()), parent_type.cloned(), from.map(Value::class)];
        let method = self.method(new_name(parent.is_some(), from.is_some()))?;
        let made = match method.lookup(self, &classes.into_iter().flatten().collect::<Vec<_>>())? {
            Some(target) => {
                let args = [Some(class.clone().into()), parent.cloned(), from.cloned()];
                Some(target.call(self, &args.into_iter().flatten().collect::<Vec<_>>())?)
            }
            None => from.cloned(),
        };
        self.convert(class, parent_type, made)
    }

    /// A value of the class with the given contents, or with none.
    pub fn convert(&self, class: &Type, parent: Option<&Type>, contents: Option<Value>) -> Result<Value> {
        let refusal = |from: &Value| {
            Error::new(format!("cannot make a {class} from a value of class {}", from.class()))
        };
        match &contents {
            Some(value) if value.class() == *class && parent.is_none() && !value.is_mutable() => {
                return Ok(value.clone());
            }
            Some(value @ Value::Object(_)) if value.is(class) => return Ok(value.clone()),
            _ => {}
        }
        if class.is(&BASIC_LIST) {
            let items = contents.map(|from| {
                Ok::<_, Error>(from.to::<Cow<List>>().map_err(|_| refusal(&from))?.items.clone())
            });
            return Ok(Value::basic_list(class, items.transpose()?.unwrap_or_default()));
        }
        if !class.is(&HASH_TABLE) {
            match contents {
                Some(from) => return Err(refusal(&from)),
                None => bail!("cannot make a new {class}"),
            }
        }
        let map = match &contents {
            None => Map::default(),
            Some(from) => match (from.entries(), from.as_list()) {
                (Some(entries), _) => entries.read().clone(),
                (_, Some(pairs)) => entries_of(pairs)?,
                _ => return Err(refusal(from)),
            },
        };
        if !class.is(&TYPE) {
            return Ok(Value::table(class, map));
        }
        let made = Type::new(class, parent.unwrap_or(&THING), None);
        *made.entries().write() = map;
        Ok(made.into())
    }
}

/// The operators that are spelt with letters.
pub fn is_operator_name(name: &str) -> bool {
    matches!(name, "SPACE" | "and" | "or" | "xor" | "not")
        || name.starts_with("New") && name.ends_with("Method")
}

/// The entries that a list of options or pairs stands for; `null` is skipped.
fn entries_of(pairs: &[Value]) -> Result<Map> {
    let entry = |pair: &Value| match pair {
        Value::List(list) if list.items.len() == 2 => Ok((list.items[0].clone(), list.items[1].clone())),
        _ => Err(pair.expected("a pair or an option `key => value`")),
    };
    pairs.iter().filter(|pair| !pair.is_null()).map(entry).collect()
}
