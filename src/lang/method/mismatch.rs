//! What to say when a call has no method.

use itertools::Itertools;

use super::Method;
use crate::lang::{
    Cx, Error, Value,
    syntax::operator::Operator,
    value::{class::*, number},
};

/// How many signatures an error lists.
const LISTED: usize = 12;

impl Method {
    #[cold]
    pub(super) fn mismatch(&self, cx: &Cx, args: &[Value]) -> Error {
        let name = self.name.get().map_or("this function", |name| name.as_str());
        if let ("SPACE", [left, right]) = (name, args) {
            return not_a_function(cx, left, right);
        }
        let classes: Vec<String> = args.iter().take(LISTED).map(|arg| arg.class().to_string()).collect();
        let mut error = Error::new(format!("no method for {}", signature(name, &classes)));
        if let Some(Value::Symbol(symbol)) = args.iter().find(|arg| arg.class() == SYMBOL) {
            error = error.hint(format!("{} has no value", symbol.name));
        }
        let rules = self.rules(cx).unwrap_or_default();
        // An operator has too many methods to list them all.
        let related = rules.iter().filter(|rule| {
            Operator::named(name).is_none()
                || rule.classes.len() == args.len()
                    && args.iter().zip(&rule.classes).any(|(arg, class)| arg.is(class))
        });
        let signatures = related.map(|rule| {
            let classes = rule.classes.iter().map(ToString::to_string).chain(rule.rest.then(|| "...".into()));
            signature(name, &classes.collect::<Vec<_>>())
        });
        let signatures: Vec<String> = signatures.sorted().dedup().collect();
        if signatures.is_empty() {
            return error;
        }
        let more = if signatures.len() > LISTED { ", ..." } else { "" };
        error.hint(format!("there are methods for {}{more}", signatures.iter().take(LISTED).join(", ")))
    }
}

/// A call as it would be written.
pub fn signature(name: &str, classes: &[String]) -> String {
    match (Operator::named(name), classes) {
        (Some(_), [a, b]) => format!("{a} {name} {b}"),
        (Some(op), [a]) if op.postfix => format!("{a} {name}"),
        (Some(_), [a]) => format!("{name} {a}"),
        (None, [a, b]) if name == "SPACE" => format!("{a} {b}"),
        _ => format!("{name}({})", classes.join(", ")),
    }
}

fn not_a_function(cx: &Cx, left: &Value, right: &Value) -> Error {
    if let Value::Symbol(symbol) = left {
        return cx.suggest(
            Error::new(format!("{} is not a function: it has no value", symbol.name)),
            symbol.name.as_str(),
        );
    }
    let error = Error::new(format!(
        "no method for adjacent values of classes {} and {}",
        left.class(),
        right.class()
    ));
    if number::is_number(left) || left.is(&RING_ELEMENT) {
        let [a, b] = [left, right].map(|factor| cx.brief(factor));
        let plain = a.chars().chain(b.chars()).all(char::is_alphanumeric);
        return error.hint(if plain {
            format!("to multiply, write {a}*{b}")
        } else {
            "to multiply, write `*`".into()
        });
    }
    error.hint("is an operator, a comma or a semicolon missing?")
}
