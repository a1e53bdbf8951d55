//! Types, symbols, evaluation and errors.

use std::{hash::BuildHasher, sync::atomic::Ordering};

use crate::lang::{
    eval::FileScope,
    library::{Entry, INDEX},
    prelude::*,
    syntax::Source,
};

builtins! {
    /// The type of a value.
    /// >>> class {1}
    /// List
    fn "class"(_, x: &Value) -> Type { x.class() }
    /// The type from which a type inherits.
    /// >>> parent List
    /// VisibleList
    fn "parent"(_, x: &Value) -> Type { x.to::<&Type>().map_or(&NOTHING, Type::parent).clone() }
    /// Whether the class of a value is a given type, or descends from it.
    /// >>> instance({1}, BasicList)
    /// true
    fn "instance"(_, x: &Value, class: &Type) -> bool { x.is(class) }
    /// Whether the first type is the second or one of its ancestors.
    /// >>> ancestor(BasicList, List)
    /// true
    fn "ancestor"(_, ancestor: &Type, class: &Type) -> bool { class.is(ancestor) }
    /// A type, its parent, and so on.
    /// >>> ancestors List
    /// {List, VisibleList, BasicList, Thing}
    fn "ancestors"(_, class: &Type) -> Value { Value::list(class.ancestors().cloned()) }
    /// The contents of a list or a hash table, under another class.
    /// >>> newClass(Array, {1, 2})
    /// [1, 2]
    fn "newClass"(cx, class: &Type, contents: Value) -> Value { cx.convert(class, None, Some(contents))? }
    fn "newClass"(cx, class: &Type, parent: &Type, contents: Value) -> Value {
        cx.convert(class, Some(parent), Some(contents))?
    }
    /// Whether a value can be changed, or a symbol assigned to.
    /// >>> isMutable new MutableList
    /// true
    fn "isMutable"(cx, x: &Value) -> bool {
        match x {
            Value::Symbol(symbol) => !cx.variable_of(symbol).protected.load(Ordering::Relaxed),
            _ => x.is_mutable(),
        }
    }
    /// A number that is the same for values that are `===`.
    /// >>> hash {1, 2} == hash {1, 1 + 1}
    /// true
    fn "hash"(_, x: &Value) -> u64 { rustc_hash::FxBuildHasher.hash_one(x) }

    /// The value of a symbol, of an indexed variable, or of the program in a string.
    /// >>> value "1 + 2"
    /// 3
    fn "value"(cx, code: &str) -> Value {
        cx.run(Source::new("string", code.to_owned()), &mut FileScope::default(), false)?
    }
    fn "value"(cx, x: &Value) -> Value {
        match (x, x.as_indexed()) {
            (Value::Symbol(symbol), _) => cx.value_of(symbol)?,
            (_, Some((base, index))) => match cx.value_of(base)? {
                table if table.is(&INDEXED_VARIABLE_TABLE) => {
                    cx.find(&table, index)?.unwrap_or_else(|| x.clone())
                }
                _ => x.clone(),
            },
            _ => x.clone(),
        }
    }
    /// The global symbol with a given name.
    /// >>> getSymbol "abc"
    /// abc
    fn "getSymbol"(_, name: &str) -> Value { Value::symbol(name) }
    /// The global symbols to which you have given a value.
    /// >>> b = 1; a = 2; userSymbols()
    /// {a, b}
    fn "userSymbols"(cx) -> Value {
        let is_output = |name: &str| {
            name.strip_prefix('o')
                .is_some_and(|rest| !rest.is_empty() && rest.bytes().all(|c| c == b'o' || c.is_ascii_digit()))
        };
        let mut names = cx.user_names();
        names.retain(|name| !is_output(name) && !INDEX.get(name).is_some_and(Entry::is_public));
        names.sort_unstable();
        Value::list(names.into_iter().map(Value::symbol))
    }
    /// Forbids assignment to a symbol.
    /// >>> protect Speed; try Speed = 1 else "refused"
    /// refused
    fn "protect"(cx, x: &Value) -> Value {
        let name = cx.base_name(x)?;
        cx.variable_of(name.to()?).protected.store(true, Ordering::Relaxed);
        name
    }

    /// Stops with a message made of the arguments.
    /// >>> error("expected ", 2, " items")
    /// error: expected 2 items
    fn "error"(cx, parts: Rest) -> () {
        return Err(Error::new(parts.iter().map(|part| cx.text(part)).collect::<Result<String>>()?));
    }
    /// Stops with an error unless its argument is true.
    /// >>> assert(1 > 2)
    /// error: assertion failed
    fn "assert"(_, claim: bool) -> () {
        if !claim {
            bail!("assertion failed");
        }
    }
}
