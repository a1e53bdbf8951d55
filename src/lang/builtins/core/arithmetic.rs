//! The operators on numbers, and comparison.

use std::cmp::Ordering;

use crate::lang::{
    prelude::*,
    value::number::{self, Arithmetic::*},
};

/// The symbol that `?` gives for an order.
pub fn verdict(order: Option<Ordering>) -> Value {
    Value::symbol(match order {
        Some(Ordering::Less) => "<",
        Some(Ordering::Equal) => "==",
        Some(Ordering::Greater) => ">",
        None => "incomparable",
    })
}

/// The greatest of the arguments, or of the items of a lone list; with `Less`, the least.
fn extreme(cx: &Cx, args: &[Value], wanted: Ordering) -> Result<Value> {
    let items = if let [list] = args { list.to()? } else { args };
    let Some((mut best, rest)) = items.split_first() else {
        return Ok(if wanted.is_gt() { Infinity::Negative } else { Infinity::Positive }.into());
    };
    for item in rest {
        if cx.compare(item, best)? == wanted {
            best = item;
        }
    }
    Ok(best.clone())
}

fn compare_lists(cx: &Cx, a: &[Value], b: &[Value]) -> Result<Option<Ordering>> {
    for (x, y) in a.iter().zip(b) {
        match cx.nested(|| cx.partial_compare(x, y))? {
            Some(Ordering::Equal) => {}
            other => return Ok(other),
        }
    }
    Ok(Some(a.len().cmp(&b.len())))
}

/// Punctuation, then numbers by size, then letters in alphabetical order. Case only breaks ties.
fn compare_text(a: &str, b: &str) -> Ordering {
    let tokens = |text| {
        let runs = str::as_bytes(text).chunk_by(|x, y| x.is_ascii_digit() && y.is_ascii_digit());
        runs.map(|run| {
            (
                run[0].is_ascii_alphabetic(),
                run[0].is_ascii_digit(),
                run.len(),
                run[0].to_ascii_uppercase(),
                &run[1..],
            )
        })
    };
    tokens(a).cmp(tokens(b)).then_with(|| a.cmp(b))
}

builtins! {
    /// Addition.
    /// >>> 1/2 + 1/3
    /// 5/6
    fn "+"(cx, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { Add.apply(cx, a, b)? }
    fn "+"(_, a: Value as NUMBER) -> Value { a }
    /// Subtraction, or negation.
    /// >>> -2 - 3
    /// -5
    fn "-"(cx, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { Subtract.apply(cx, a, b)? }
    fn "-"(cx, a: &Value as NUMBER) -> Value { Multiply.apply(cx, &Value::Int(-1), a)? }
    /// Multiplication.
    /// >>> 6 * 7
    /// 42
    fn "*"(cx, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { Multiply.apply(cx, a, b)? }
    /// Exact division.
    /// >>> 6 / 4
    /// 3/2
    fn "/"(cx, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { Divide.apply(cx, a, b)? }
    /// The quotient of a division with remainder.
    /// >>> (-7) // 2
    /// -4
    fn "//"(cx, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { Quotient.apply(cx, a, b)? }
    /// The remainder of a division.
    /// >>> (-7) % 2
    /// 1
    fn "%"(cx, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { Remainder.apply(cx, a, b)? }
    /// A power.
    /// >>> 2^-3
    /// 1/8
    fn "^"(cx, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { number::power(cx, a, b)? }

    /// Mathematical equality. `===` asks whether two values are the same in every way.
    /// >>> (1 == 2/2, 1 === 2/2)
    /// (true, false)
    fn "=="(_, a: &Value as NUMBER, b: &Value as NUMBER) -> bool {
        number::compare(a, b) == Some(Ordering::Equal)
    }
    fn "=="(_, a: bool, b: bool) -> bool { a == b }
    fn "=="(_, a: Net, b: Net) -> bool { a == b }
    fn "=="(_, a: &Value as SYMBOL | INDEXED_VARIABLE, b: &Value as SYMBOL | INDEXED_VARIABLE) -> bool {
        a == b
    }
    fn "=="(_, _a: &Value as NOTHING, _b: &Value as NOTHING) -> bool { true }
    fn "=="(cx, a: &Value as VISIBLE_LIST, b: &Value as VISIBLE_LIST) -> bool {
        let (left, right): (&[Value], &[Value]) = (a.to()?, b.to()?);
        if a.class() != b.class() || left.len() != right.len() {
            return Ok(false);
        }
        for (x, y) in left.iter().zip(right) {
            if !cx.nested(|| cx.equal(x, y))? {
                return Ok(false);
            }
        }
        true
    }
    /// The negation of `==`.
    /// >>> 1 != 2
    /// true
    fn "!="(cx, a: &Value, b: &Value) -> bool { !cx.equal(a, b)? }

    /// How two values compare: the symbol `<`, `>`, `==` or `incomparable`.
    /// >>> {1, 2} ? {1, 3}
    /// <
    fn "?"(_, a: &Value as NUMBER, b: &Value as NUMBER) -> Value { verdict(number::compare(a, b)) }
    fn "?"(_, a: &str, b: &str) -> Value { verdict(Some(compare_text(a, b))) }
    fn "?"(_, a: Net, b: Net) -> Value { verdict(Some(a.cmp(&b))) }
    fn "?"(_, a: bool, b: bool) -> Value { verdict(Some(a.cmp(&b))) }
    fn "?"(_, a: &Symbol, b: &Symbol) -> Value {
        verdict(Some(compare_text(a.name.as_str(), b.name.as_str())))
    }
    fn "?"(cx, a: std::borrow::Cow<List>, b: std::borrow::Cow<List>) -> Value {
        verdict(compare_lists(cx, &a.items, &b.items)?)
    }
    fn "?"(cx, a: &Value as SYMBOL, b: std::borrow::Cow<List> as INDEXED_VARIABLE) -> Value {
        verdict(compare_lists(cx, std::slice::from_ref(a), &b.items)?)
    }
    fn "?"(cx, a: std::borrow::Cow<List> as INDEXED_VARIABLE, b: &Value as SYMBOL) -> Value {
        verdict(compare_lists(cx, &a.items, std::slice::from_ref(b))?)
    }
    fn "?"(cx, a: &Value, b: &Value) -> Value {
        let order = a.object().and_then(|a| a.compare(b));
        match order.or_else(|| b.object()?.compare(a).map(Ordering::reverse)) {
            None if a != b => bail!(
                "cannot compare {} with {}: no method for {} ? {}",
                cx.brief(a),
                cx.brief(b),
                a.class(),
                b.class()
            ),
            order => verdict(order.or(Some(Ordering::Equal))),
        }
    }
    /// Less than, as `?` decides.
    /// >>> 1/3 < .5
    /// true
    fn "<"(cx, a: &Value, b: &Value) -> bool { cx.partial_compare(a, b)?.is_some_and(Ordering::is_lt) }
    /// At most.
    /// >>> "a" <= "b"
    /// true
    fn "<="(cx, a: &Value, b: &Value) -> bool { cx.partial_compare(a, b)?.is_some_and(Ordering::is_le) }
    /// Greater than.
    /// >>> infinity > 10^400
    /// true
    fn ">"(cx, a: &Value, b: &Value) -> bool { cx.partial_compare(a, b)?.is_some_and(Ordering::is_gt) }
    /// At least.
    /// >>> 2 >= 3
    /// false
    fn ">="(cx, a: &Value, b: &Value) -> bool { cx.partial_compare(a, b)?.is_some_and(Ordering::is_ge) }
    /// The greatest of some values, or of the items of a list.
    /// >>> max {1, 5, 2}
    /// 5
    fn "max"(cx, values: Rest) -> Value { extreme(cx, &values, Ordering::Greater)? }
    /// The least of some values, or of the items of a list.
    /// >>> min(3, 1/2)
    /// 1/2
    fn "min"(cx, values: Rest) -> Value { extreme(cx, &values, Ordering::Less)? }
    /// Exclusive or.
    /// >>> true xor true
    /// false
    fn "xor"(_, a: bool, b: bool) -> bool { a != b }
    /// A number greater than all others.
    /// >>> min(infinity, 3)
    /// 3
    const "infinity"(_) -> Infinity { Infinity::Positive }
}
