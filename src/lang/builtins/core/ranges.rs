//! Ranges and indexed variables.

use itertools::Itertools;

use super::lists::Items;
use crate::lang::prelude::*;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The position of a symbol in the order of `vars`: a to z, A to Z, then x0, x1 and so on.
fn symbol_position(symbol: &Symbol) -> Result<i64> {
    let name = symbol.name.as_str();
    let numbered = |prefix| name.strip_prefix(prefix)?.parse::<u32>().ok().map(i64::from);
    let letter = LETTERS.find(name).filter(|_| name.len() == 1).map(|i| i as i64);
    let position = letter.or(numbered('x').map(|n| n + 52)).or(numbered('X').map(|n| -n));
    position.ok_or_else(|| {
        Error::new(format!("the symbol {name} cannot be the end of a range"))
            .hint("use single letters, or x_1..x_n")
    })
}

fn symbol_at(position: i64) -> Value {
    match position {
        0..52 => Value::symbol(&LETTERS[position as usize..][..1]),
        52.. => Value::symbol(&format!("x{}", position - 52)),
        _ => Value::symbol(&format!("X{}", position.unsigned_abs())),
    }
}

fn integers(cx: &Cx, from: &Int, to: &Int, inclusive: bool) -> Result<Vec<Value>> {
    let count = (to - from + Int::new(inclusive.into())).max(Int::ZERO);
    cx.reserve_items(count.to_f64() as u128)?;
    Ok((0..count.to_u64().unwrap_or(0)).map(|i| (from + &Int::from(i)).into()).collect())
}

/// The range between two values, by the method for `..` or `..<`.
fn between(cx: &Cx, from: &Value, to: &Value, inclusive: bool) -> Result<Vec<Value>> {
    cx.nested(|| cx.call(if inclusive { ".." } else { "..<" }, &[from.clone(), to.clone()]))?.to()
}

/// All the tuples that take one item from each range, the last varying fastest.
fn tuples(cx: &Cx, from: &[Value], to: &[Value], inclusive: bool) -> Result<Vec<Vec<Value>>> {
    if from.len() != to.len() {
        bail!("expected the two ends of a range to have the same length");
    }
    let ranges: Vec<_> = from.iter().zip(to).map(|(a, b)| between(cx, a, b, inclusive)).try_collect()?;
    cx.reserve_items(
        ranges.iter().fold(4 + from.len() as u128, |size, range| size.saturating_mul(range.len() as u128)),
    )?;
    let tuples = ranges.into_iter().multi_cartesian_product();
    tuples.map(|tuple| Ok(cx.control.check().map(|()| tuple)?)).collect()
}

fn range(cx: &Cx, from: &Value, to: &Value, inclusive: bool) -> Result<Value> {
    if let (Some((a, first)), Some((b, last))) = (from.as_indexed(), to.as_indexed()) {
        let bases = if a == b {
            vec![a.clone().into()]
        } else {
            between(cx, &a.clone().into(), &b.clone().into(), true)?
        };
        let pairs = bases.into_iter().cartesian_product(between(cx, first, last, inclusive)?);
        return Ok(Value::sequence(
            pairs.map(|(base, index)| Value::list_of(&INDEXED_VARIABLE, vec![base, index])),
        ));
    }
    Ok(Value::sequence(match (from, to) {
        (Value::Symbol(a), Value::Symbol(b)) if a == b && inclusive => vec![from.clone()],
        (Value::Symbol(a), Value::Symbol(b)) => {
            let positions =
                integers(cx, &symbol_position(a)?.into(), &symbol_position(b)?.into(), inclusive)?;
            positions.iter().map(|position| position.to().map(symbol_at)).try_collect()?
        }
        (Value::String(a), Value::String(b)) if a.chars().count() == 1 && b.chars().count() == 1 => {
            let ends = a.chars().zip(b.chars());
            ends.flat_map(|(a, b)| (a..=b).filter(move |&c| inclusive || c != b))
                .map(|c| c.to_string().into())
                .collect()
        }
        (Value::String(a), Value::String(b)) => {
            let [a, b] =
                [a, b].map(|text| text.chars().map(|c| c.to_string().into()).collect::<Vec<Value>>());
            let words = tuples(cx, &a, &b, inclusive)?.into_iter();
            words.map(|letters| cx.call("concatenate", &[letters.into()])).try_collect()?
        }
        (Value::List(a), Value::List(b)) => {
            tuples(cx, &a.items, &b.items, inclusive)?.into_iter().map(|tuple| a.with(tuple)).collect()
        }
        _ => integers(cx, &from.to()?, &to.to()?, inclusive)?,
    }))
}

builtins! {
    /// The sequence from one integer, symbol, indexed variable, string or tuple to another.
    /// >>> x_(1,1) .. x_(2,2)
    /// (x_(1,1), x_(1,2), x_(2,1), x_(2,2))
    fn ".."(cx, from: &Value as ZZ, to: &Value as ZZ) -> Value { range(cx, from, to, true)? }
    fn ".."(cx, from: &Value as SYMBOL, to: &Value as SYMBOL) -> Value { range(cx, from, to, true)? }
    fn ".."(cx, from: &Value as STRING, to: &Value as STRING) -> Value { range(cx, from, to, true)? }
    fn ".."(cx, from: &Value as VISIBLE_LIST, to: &Value as VISIBLE_LIST) -> Value {
        range(cx, from, to, true)?
    }
    fn ".."(cx, from: &Value as INDEXED_VARIABLE, to: &Value as INDEXED_VARIABLE) -> Value {
        range(cx, from, to, true)?
    }
    fn ".."(cx, from: &Value, to: &Value) -> Value {
        range(cx, &cx.base_name(from)?, &cx.base_name(to)?, true)?
    }
    /// A range without its upper end.
    /// >>> 0 ..< 3
    /// (0, 1, 2)
    fn "..<"(cx, from: &Value as ZZ, to: &Value as ZZ) -> Value { range(cx, from, to, false)? }
    fn "..<"(cx, from: &Value as STRING, to: &Value as STRING) -> Value { range(cx, from, to, false)? }
    fn "..<"(cx, from: &Value as VISIBLE_LIST, to: &Value as VISIBLE_LIST) -> Value {
        range(cx, from, to, false)?
    }
    fn "..<"(cx, from: &Value, to: &Value) -> Value {
        range(cx, &cx.base_name(from)?, &cx.base_name(to)?, false)?
    }
    /// The variables of a ring, as a matrix; or the symbols at some positions of a..z, A..Z, x0, x1...
    /// >>> vars(0..2)
    /// (a, b, c)
    fn "vars"(_, position: i64) -> Value { symbol_at(position) }
    fn "vars"(cx, positions: Items as VISIBLE_LIST) -> Value {
        let flat: Vec<i64> = cx.call("splice", &[Value::list(&positions.items)])?.to()?;
        positions.with(flat.into_iter().map(symbol_at))
    }

    fn "_"(_, base: &Symbol, index: Value) -> Value { Value::indexed(base.clone(), index) }
    fn "_"(cx, table: &Value as INDEXED_VARIABLE_TABLE, index: Value) -> Value {
        match cx.find(table, &index)? {
            Some(value) => value,
            None => Value::indexed(cx.base_name(table)?.to::<&Symbol>()?.clone(), index),
        }
    }
    internal "(_,=)"(
        cx, base: &Value as SYMBOL | INDEXED_VARIABLE_TABLE, index: Value, value: Value
    ) -> Value {
        match base {
            Value::Symbol(symbol) => cx.assign(&Value::indexed(symbol.clone(), index), value.clone())?,
            _ => cx.store(base, index, value.clone())?,
        }
        value
    }
    /// The symbol or indexed variable by which a value is known.
    /// >>> x_1 = 5; baseName x
    /// x
    fn "baseName"(cx, x: &Value) -> Value {
        match x.name() {
            _ if x.is(&SYMBOL) || x.is(&INDEXED_VARIABLE_TABLE) => cx.base_name(x)?,
            Some(name) => Symbol::global(name).into(),
            None if x.is(&INDEXED_VARIABLE) => x.clone(),
            None => {
                return Err(x
                    .expected("a symbol or a variable")
                    .hint("`symbol x` is the name x, whatever its value"));
            }
        }
    }
}
