//! The default `toString`, `toExternalString` and `net`.

use itertools::Itertools;

use super::float::Format;
use crate::algebra::arith::Rat;
use crate::lang::{
    Cx, Result, Value,
    value::{List, Net, Table, class::*, number},
};

/// A string as a literal.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match "\"\\\n\r\t".find(character) {
            Some(i) => literal.extend(['\\', char::from(b"\"\\nrt"[i])]),
            None if character.is_control() => literal.push_str(&format!("\\u{:04x}", u32::from(character))),
            None => literal.push(character),
        }
    }
    literal + "\""
}

/// What comes before, between and after the items of a list.
fn delimiters(list: &List) -> (String, &'static str, &'static str) {
    match &list.class {
        class if *class == LIST => ("{".into(), ", ", "}"),
        class if *class == SEQUENCE && list.items.len() == 1 => ("1 : (".into(), "", ")"),
        class if *class == SEQUENCE => ("(".into(), ",", ")"),
        class if class.is(&ARRAY) => ("[".into(), ", ", "]"),
        class if class.is(&OPTION) => (String::new(), " => ", ""),
        class if class.is(&LIST) => ("{".into(), ", ", "}"),
        class => (format!("{class}{{"), ", ", "}"),
    }
}

/// A value on one line, with its parts as `part` writes them.
pub fn line(cx: &Cx, value: &Value, part: &dyn Fn(&Value) -> Result<String>) -> Result<String> {
    let parts = |items: &[Value]| items.iter().map(part).collect::<Result<Vec<_>>>();
    if let Some((base, index)) = value.as_indexed() {
        let bare = matches!(index, Value::Int(0..) | Value::Symbol(_) | Value::String(_))
            || index.is(&LIST)
            || index.is(&ARRAY)
            || index.as_sequence().is_some_and(|items| items.len() != 1);
        return Ok(if bare {
            format!("{}_{}", base.name, part(index)?)
        } else {
            format!("{}_({})", base.name, part(index)?)
        });
    }
    Ok(match value {
        Value::Null => "null".into(),
        Value::Bool(truth) => truth.to_string(),
        Value::Int(n) => n.to_string(),
        Value::Big(_) | Value::Rat(_) => {
            let exact: Rat = value.to()?;
            cx.stoppable(number::bits(value), move || exact.to_string())?
        }
        Value::Real(x) => Format::of_session(cx)?.real(*x),
        Value::Complex(z) => Format::of_session(cx)?.complex(*z),
        Value::String(text) => text.to_string(),
        Value::Net(net) => net.to_string(),
        Value::Symbol(symbol) => symbol.name.to_string(),
        Value::List(list)
            if list.class == OPTION && list.items.first().is_some_and(|key| key.is(&OPTION)) =>
        {
            format!("({}", parts(&list.items)?.join(") => "))
        }
        Value::List(list) => {
            let (open, separator, close) = delimiters(list);
            format!("{open}{}{close}", parts(&list.items)?.join(separator))
        }
        Value::MutableList(list) => unopened(&list.class, list.items.read().len()),
        Value::Table(table) if table.class == INDEXED_VARIABLE_TABLE => part(&cx.base_name(value)?)?,
        Value::Table(table) if table.mutable => unopened(&table.class, table.entries.read().len()),
        Value::Table(table) if table.class.is(&SET) => {
            format!("set {{{}}}", parts(&table.entries.keys())?.join(", "))
        }
        Value::Table(table) => format!("new {} from {{{}}}", table.class, parts(&options(table))?.join(", ")),
        Value::Type(class) => match (class.name(), class.native()) {
            (Some(name), _) => name.to_string(),
            (None, Some(payload)) => payload.text(cx)?,
            (None, None) => unopened(class.class(), class.entries().read().len()),
        },
        Value::Function(function) => function.name().map_or("-*Function*-".into(), |name| name.to_string()),
        Value::Object(object) => object.text(cx)?,
    })
}

/// A mutable collection is not opened, since it may contain itself.
fn unopened(class: &crate::lang::value::Type, length: usize) -> String {
    if length == 0 { format!("{class}{{}}") } else { format!("{class}{{...{length}...}}") }
}

pub fn options(table: &Table) -> Vec<Value> {
    table.entries.pairs().into_iter().map(|(key, value)| Value::option(key, value)).collect()
}

/// The nets side by side, with `separator` between them.
pub fn joined(open: &str, nets: Vec<Net>, separator: &str, close: &str) -> Net {
    let inside = Itertools::intersperse(nets.into_iter(), separator.into());
    Net::beside(&[open.into()].into_iter().chain(inside).chain([close.into()]).collect::<Vec<_>>())
}

/// `Class{...}`, with one item on each row.
pub fn column(class: &str, nets: Vec<Net>) -> Net {
    let body = Net::stack(nets);
    Net::beside(&[format!("{class}{{").as_str().into(), body, "}".into()])
}

pub fn net(cx: &Cx, value: &Value) -> Result<Net> {
    let nets = |items: &[Value]| items.iter().map(|item| cx.net(item)).collect::<Result<Vec<_>>>();
    Ok(match value {
        Value::Null => "".into(),
        Value::String(_) | Value::Net(_) => value.to()?,
        Value::List(list) if list.class != INDEXED_VARIABLE => {
            let (open, separator, close) = delimiters(list);
            joined(&open, nets(&list.items)?, if separator == "," { ", " } else { separator }, close)
        }
        Value::Table(table) if table.class.is(&SET) => {
            joined("set {", nets(&table.entries.keys())?, ", ", "}")
        }
        Value::Table(table) if !table.mutable => column(&table.class.to_string(), nets(&options(table))?),
        Value::Object(object) => object.net(cx)?,
        _ => match value.object().filter(|_| value.name().is_none()) {
            Some(payload) => payload.net(cx)?,
            None => cx.text(value)?.as_str().into(),
        },
    })
}
