//! Results for other programs.

use crate::lang::prelude::*;

fn write(cx: &Cx, value: &Value, json: &mut String) -> Result<()> {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    match &cx.call_on("jsonValue", value)? {
        plain @ (Value::Null | Value::Bool(_) | Value::Int(_) | Value::Big(_)) => {
            json.push_str(&cx.text(plain)?)
        }
        Value::Rat(q) if q.is_integer() => json.push_str(&q.to_string()),
        Value::Real(x) if x.is_finite() => json.push_str(&serde_json::Value::from(*x).to_string()),
        Value::Complex(z) => write(
            cx,
            &Value::table(&HASH_TABLE, [("re".into(), z.re.into()), ("im".into(), z.im.into())]),
            json,
        )?,
        Value::Table(table) if table.class.is(&SET) => write(cx, &table.entries.keys().into(), json)?,
        Value::Table(table) => enclose(json, "{}", &table.entries.pairs(), |(key, value), json| {
            json.push_str(&(string(&cx.text(key)?) + ": "));
            cx.nested(|| write(cx, value, json))
        })?,
        list if list.is(&BASIC_LIST) && !list.is(&INDEXED_VARIABLE) => {
            let list: super::lists::Items = list.to()?;
            enclose(json, "[]", &list.items, |item, json| cx.nested(|| write(cx, item, json)))?;
        }
        other => json.push_str(&string(&cx.text(other)?)),
    }
    Ok(())
}

fn enclose<T>(
    json: &mut String,
    brackets: &str,
    items: &[T],
    write: impl Fn(&T, &mut String) -> Result<()>,
) -> Result<()> {
    json.push_str(&brackets[..1]);
    for (i, item) in items.iter().enumerate() {
        json.push_str(if i == 0 { "" } else { ", " });
        write(item, json)?;
    }
    json.push_str(&brackets[1..]);
    Ok(())
}

builtins! {
    /// A value as JSON. Lists and sets are arrays, hash tables are objects, and what JSON has no exact form
    /// for,
    /// such as a fraction or a polynomial, is the string that `toString` gives.
    /// >>> toJSON hashTable {"p" => {1, 1/2, x_1}, "ok" => true}
    /// {"ok": true, "p": [1, "1/2", "x_1"]}
    fn "toJSON"(cx, value: &Value) -> String {
        let mut json = String::new();
        write(cx, value, &mut json).map(|()| json)?
    }
    /// The plain data that stands for a value.
    internal "jsonValue"(cx, value: &Value) -> Value {
        value.object().map_or_else(|| Ok(value.clone()), |object| object.json(cx))?
    }
}
