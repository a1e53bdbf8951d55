//! Optional arguments: `Name => value` among the arguments of a call.

use itertools::Itertools;

use crate::lang::{
    Cx, Error, Result, Value,
    builtins::declare::Builtin,
    value::{Body, Map, class::OPTION_TABLE},
};

pub type Given = Vec<(Value, Value)>;

/// An option whose key is a name, or a table of options. `x => 1` for a ring's variable `x` is neither.
pub fn is_option(arg: &Value) -> bool {
    match arg {
        Value::Table(table) => table.class == OPTION_TABLE,
        _ => arg.as_option().is_some_and(|(key, _)| key.name().is_some() || matches!(key, Value::String(_))),
    }
}

/// The ordinary arguments, and the options.
pub fn split(args: &[Value]) -> (Vec<Value>, Given) {
    let (mut plain, mut given) = (Vec::new(), Vec::new());
    for arg in args {
        match (is_option(arg), arg.as_option(), arg.entries()) {
            (true, Some((key, value)), _) => given.push((key.clone(), value.clone())),
            (true, _, Some(entries)) => given.extend(entries.pairs()),
            _ => plain.push(arg.clone()),
        }
    }
    (plain, given)
}

/// The defaults, overridden by what was given.
pub fn table(defaults: Option<&Value>, given: Given) -> Result<Value> {
    let known = defaults.and_then(Value::entries);
    let mut options: Map = known.map(|entries| entries.read().clone()).unwrap_or_default();
    for (key, value) in given {
        // A key that is also the name of a function or a type stands for its symbol.
        let same_name =
            options.keys().find(|other| **other == key || key.name().is_some() && other.name() == key.name());
        match (same_name.cloned(), known) {
            (Some(key), _) => options.insert(key, value),
            (None, None) => options.insert(key, value),
            (None, Some(known)) => {
                return Err(unknown(
                    &key,
                    known.keys().iter().filter_map(Value::name).map(|name| name.as_str()),
                ));
            }
        };
    }
    Ok(Value::table(&OPTION_TABLE, options))
}

/// For a function made with `>>`, its table of defaults, or `true`.
pub fn defaults(function: &Value) -> Option<Value> {
    match function {
        Value::Function(function) => match &function.body {
            Body::WithOptions { defaults, .. } => Some(defaults.clone().unwrap_or(true.into())),
            _ => None,
        },
        _ => None,
    }
}

pub fn run_builtin(cx: &Cx, builtin: &Builtin, args: &[Value], given: &Given) -> Result<Value> {
    let named = given.iter().map(|(key, value)| {
        let name = key.name().filter(|name| builtin.options.contains(&name.as_str()));
        Ok((name.ok_or_else(|| unknown(key, builtin.options.iter().copied()))?, value.clone()))
    });
    (builtin.run)(cx, args, &named.collect::<Result<Vec<_>>>()?)
}

pub fn unknown<'a>(key: &Value, known: impl IntoIterator<Item = &'a str>) -> Error {
    let name = key.name().map_or(key.to().unwrap_or_default(), |name| name.as_str());
    let error = Error::new(format!("unknown option {name}"));
    match known.into_iter().join(", ") {
        known if known.is_empty() => error.hint("this method takes no options"),
        known => error.hint(format!("the options are {known}")),
    }
}
