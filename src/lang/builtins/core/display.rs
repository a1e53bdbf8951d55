//! Values as strings and nets.

use crate::lang::{
    display::{tex, text},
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
