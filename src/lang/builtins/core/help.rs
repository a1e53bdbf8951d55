//! Help, from the documentation at each definition.

use itertools::Itertools;

use crate::lang::{
    library::{self, coverage},
    prelude::*,
};

const INTRODUCTION: &str = "\
cialg reads Macaulay2's language. For example:
    S = markovRing(2,2,2)
    I = ciIdeal(S, {1 _||_ 3 | 2, 1 _||_ 3})
    primaryDecomposition I
`help name` or `?name` describes a name, and `apropos \"pattern\"` lists the names that match.
Tab completes, Ctrl-R searches the history, Ctrl-C stops a computation, and `exit` or Ctrl-D leaves.";

builtins! {
    /// What a name or an operator does, with an example. `?name` is the same.
    /// >>> first unstack help even
    /// even(ZZ)
    fn "help"(cx, topic: &Value) -> Net {
        let name = topic
            .name()
            .map_or_else(|| topic.to().map(|text: &str| text.into()), |name| Ok(name.to_string()));
        let name: String = name.unwrap_or_else(|_| topic.class().to_string());
        match library::docs::page(&name) {
            Some(page) => page.as_str().into(),
            None => {
                return Err(coverage::missing_name(&name).unwrap_or_else(|| {
                    cx.suggest(Error::new(format!("there is no help for {name}")), &name)
                }));
            }
        }
    }
    fn "help"(_) -> Net { INTRODUCTION.into() }
    /// The names that match a pattern; in lower case, it matches capitals too.
    /// >>> apropos "^tolower"
    /// {toLower}
    fn "apropos"(cx, pattern: &str) -> Vec<Value> {
        let flags = if pattern.contains(char::is_uppercase) { "" } else { "(?i)" };
        let pattern = Value::from(format!("{flags}{pattern}"));
        let mut found = Vec::new();
        for name in library::public_names().filter(|name| library::is_word(name)).sorted() {
            if cx.call("match", &[pattern.clone(), name.into()])?.to()? {
                found.push(Value::symbol(name));
            }
        }
        found
    }
    /// The lists of types for which a method function has a method.
    /// >>> f = method(); f(ZZ, List) := identity; methods f
    /// {(f, ZZ, List)}
    fn "methods"(cx, function: &Value as FUNCTION | KEYWORD) -> Value {
        let rules = cx.method_of(function)?.rules(cx)?;
        let signatures = rules.into_iter().map(|rule| rule.classes.into_iter().map(Value::from));
        let signatures =
            signatures.map(|classes| Value::sequence([function.clone()].into_iter().chain(classes)));
        Value::set(signatures).to::<&Entries>()?.keys().into()
    }
    /// The text of a function that is written in the language.
    /// >>> code(x -> x + 1)
    /// x -> x + 1
    fn "code"(_, function: &Value as FUNCTION) -> String {
        let written = if let Value::Function(function) = function { function.text() } else { None };
        let declared = || library::docs::code(function.name()?.as_str());
        written
            .map(String::from)
            .or_else(declared)
            .ok_or_else(|| Error::new("this function is not written in the language"))?
    }
}
