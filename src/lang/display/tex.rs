//! The default `texMath`.

use super::float::Format;
use crate::lang::{Cx, Result, Value, value::class::*};

const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi \
    rho sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega";

/// Text with no character left that LaTeX would act on.
pub fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '{' | '}' | '$' | '&' | '#' | '%' | '_' => format!("\\{character}"),
        '\\' | '^' | '~' => format!("{{\\char{}}}", u32::from(character)),
        _ if character.is_control() => " ".into(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

/// Text in typewriter type, for use in a formula.
pub fn verbatim(text: &str) -> String {
    format!(r"\texttt{{{}}}", escaped(text))
}

fn name(text: &str) -> String {
    match text {
        "ZZ" | "QQ" | "RR" | "CC" => format!(r"{{\mathbb {}}}", &text[..1]),
        _ if GREEK.split(' ').any(|letter| letter == text) => format!("\\{text}"),
        _ if text.trim_end_matches('\'').len() == 1 && text.starts_with(char::is_alphabetic) => text.into(),
        _ => format!(r"\mathit{{{}}}", escaped(text)),
    }
}

pub fn formula(cx: &Cx, value: &Value) -> Result<String> {
    let parts = |items: &[Value], separator: &str| {
        Ok::<_, crate::lang::Error>(
            items.iter().map(|item| cx.tex(item)).collect::<Result<Vec<_>>>()?.join(separator),
        )
    };
    let between = |open: &str, items: &[Value], close: &str| {
        Ok(format!(r"\left{open}{}\right{close}", parts(items, r",\:")?))
    };
    if let Some((base, index)) = value.as_indexed() {
        return Ok(format!(
            "{}_{{{}}}",
            name(base.name.as_str()),
            parts(Value::spread(std::slice::from_ref(index)), ",")?
        ));
    }
    match value {
        Value::Rat(q) if !q.is_integer() => {
            let sign = if q.is_negative() { "-" } else { "" };
            Ok(format!(r"{sign}\frac{{{}}}{{{}}}", q.numerator().abs(), q.denominator()))
        }
        Value::Int(_) | Value::Big(_) | Value::Rat(_) => cx.text(value),
        Value::Real(_) | Value::Complex(_) => {
            let format = Format { separator: "E", ..Format::of_session(cx)? };
            let z: num_complex::Complex64 = value.to()?;
            let part = |x: f64| match format.real(x).split_once('E') {
                Some((mantissa, exponent)) => format!(r"{mantissa}\cdot 10^{{{exponent}}}"),
                None => format.real(x).replace("infinity", r"\infty"),
            };
            let sign = if z.im < 0.0 { "" } else { "+" };
            Ok(if z.im == 0.0 {
                part(z.re)
            } else {
                format!(r"{}{sign}{}\,\mathbf{{i}}", part(z.re), part(z.im))
            })
        }
        Value::List(list) if list.class.is(&OPTION) => parts(&list.items, r"\ \Rightarrow \ "),
        Value::List(list) if list.class.is(&SEQUENCE) => between("(", &list.items, ")"),
        Value::List(list) if list.class.is(&ARRAY) => between("[", &list.items, "]"),
        Value::List(list) => between(r"\{", &list.items, r"\}"),
        Value::Table(table) if table.class.is(&SET) => between(r"\{", &table.entries.keys(), r"\}"),
        Value::Table(table) if !table.mutable => between(r"\{", &super::text::options(table), r"\}"),
        _ => match (value.name(), value.object()) {
            (Some(given), _) => Ok(name(given.as_str())),
            (None, Some(object)) => object.tex(cx),
            (None, None) => Ok(verbatim(&cx.text(value)?)),
        },
    }
}
