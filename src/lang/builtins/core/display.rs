//! Values as strings and nets.

use crate::lang::{
    display::{float::Format, tex, text, wrap},
    prelude::*,
};

/// The nets among some nested lists.
fn nets(cx: &Cx, parts: &[Value], found: &mut Vec<Net>) -> Result<()> {
    for part in parts.iter().filter(|part| !part.is_null()) {
        match part.as_list() {
            Some(inner) => cx.nested(|| nets(cx, inner, found))?,
            None if part.is(&SYMBOL) => found.push(cx.net(part)?),
            None => found.push(part.to()?),
        }
    }
    Ok(())
}

fn flat_nets(cx: &Cx, parts: &[Value]) -> Result<Vec<Net>> {
    let mut found = Vec::new();
    nets(cx, parts, &mut found).map(|()| found)
}

/// Text that reads back as the same value.
fn external(cx: &Cx, x: &Value) -> Result<String> {
    let part = |part: &Value| Ok(cx.call_on("toExternalString", part)?.to::<&str>()?.into());
    let real = |x: f64| {
        let text = Format::with_digits(0).real(x);
        if text.contains(['.', 'e', 'y']) { text } else { text + "." }
    };
    Ok(match x {
        Value::String(text) => text::quoted(text),
        Value::Net(net) => format!("(stack {})^{}", part(&net.rows.clone().into())?, net.height - 1),
        Value::Rat(q) => format!("{}/{}", q.numerator(), q.denominator()),
        Value::Real(x) => real(*x),
        Value::Complex(z) => format!("toCC({},{})", real(z.re), real(z.im)),
        Value::Symbol(symbol) if x.is(&KEYWORD) || cx.value_of(symbol).ok().as_ref() != Some(x) => {
            format!("symbol {}", symbol.name)
        }
        Value::List(list)
            if ![&LIST, &SEQUENCE, &ARRAY, &OPTION, &INDEXED_VARIABLE].contains(&&list.class) =>
        {
            format!("new {} from {}", list.class, part(&Value::list(&list.items))?)
        }
        _ if x.name().is_none() && x.object().is_none() && (x.is_mutable() || x.is(&FUNCTION)) => {
            bail!("a {} without a name has no text that reads back as itself", x.class())
        }
        _ => text::line(cx, x, &part)?,
    })
}

/// A net of one row on the baseline is a string.
fn simplest(mut net: Net) -> Value {
    if net.rows.len() == 1 && net.height == 1 { net.rows.swap_remove(0).into() } else { net.into() }
}

builtins! {
    /// A value as one line of text.
    /// >>> toString {1/2, (a, b)}
    /// {1/2, (a,b)}
    fn "toString"(cx, x: &Value) -> String { text::line(cx, x, &|part| cx.text(part))? }
    /// A value as it is shown at the prompt.
    /// >>> net {"a" || "b", 1}
    /// {a, 1}
    ///  b
    fn "net"(cx, x: &Value) -> Value { simplest(text::net(cx, x)?) }
    /// A value as a LaTeX formula.
    /// >>> texMath(x_1 => 1/2)
    /// x_{1}\ \Rightarrow \ \frac{1}{2}
    fn "texMath"(cx, x: &Value) -> String { tex::formula(cx, x)? }
    /// A value as text that `value` reads back.
    /// >>> toExternalString {"a", 2/1, 1/3.}
    /// {"a", 2/1, .3333333333333333}
    fn "toExternalString"(cx, x: &Value) -> String { external(cx, x)? }
    /// A string with LaTeX's special characters made plain; any other value as a formula between dollars.
    /// >>> tex "a_b", tex(1/2)
    /// (a\_b, $\frac{1}{2}$)
    fn "tex"(_, text: &str) -> String { tex::escaped(text) }
    fn "tex"(cx, x: &Value) -> String { format!("${}$", cx.tex(x)?) }
    /// A net broken into pieces of at most a given width.
    /// >>> wrap(12, "one two three four")
    /// one two
    /// three four
    fn "wrap"(_, width: usize, net: Net) -> Net {
        if width == 0 { net } else { wrap::wrapped(net, width, usize::MAX) }
    }
    /// The text after `o1 :`, if it is not just the class.
    internal "afterPrint"(cx, x: &Value) -> Option<String> {
        x.object().map(|object| object.after_print(cx)).transpose()?.flatten()
    }
    /// A string as a literal.
    /// >>> format "a\"b"
    /// "a\"b"
    fn "format"(_, text: &str) -> String { text::quoted(text) }
    /// Shows a value, and ends the line.
    /// >>> print(1/2)
    /// 1/2
    fn "print"(cx, x: Rest) -> () { cx.print(&format!("{}\n", cx.net(&Value::packed(&x))?))? }

    fn "|"(_, left: Net, right: Net) -> Net { Net::beside(&[left, right]) }
    /// Sets nets or matrices one above another.
    /// >>> "a" || "bc"
    /// a
    /// bc
    fn "||"(_, top: Net, bottom: Net) -> Net { Net::stack([top, bottom]) }
    fn "^"(cx, net: Net, rows: i32) -> Net {
        cx.reserve_items(rows.unsigned_abs().into())?;
        Net { height: net.height + rows as isize, ..net }
    }
    /// Sets nets side by side.
    /// >>> horizontalJoin {"a", "b"}
    /// ab
    fn "horizontalJoin"(cx, parts: Rest) -> Net { Net::beside(&flat_nets(cx, &parts)?) }
    /// Sets nets one above another.
    /// >>> stack {"a", "b"}
    /// a
    /// b
    fn "stack"(cx, parts: Rest) -> Net { Net::stack(flat_nets(cx, &parts)?) }
    /// The rows of a net.
    /// >>> unstack("a" || "b")
    /// {a, b}
    fn "unstack"(_, net: Net) -> Vec<String> { net.rows }
    /// The number of columns of a net.
    /// >>> width "abc"
    /// 3
    fn "width"(_, net: Net) -> usize { net.width() }
    /// The number of rows of a net on or above its baseline.
    /// >>> height "a"^2
    /// 3
    fn "height"(_, net: Net) -> isize { net.height }
    /// The number of rows of a net below its baseline.
    /// >>> depth("a" || "b")
    /// 1
    fn "depth"(_, net: Net) -> isize { net.depth() }
}
