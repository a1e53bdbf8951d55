//! Between values and Rust types: [`Arg`] one way, `From` the other.

use std::{any::Any, borrow::Cow, ops::Deref, sync::Arc};

use num_complex::Complex64;

use super::{Entries, List, Net, Object, Symbol, Type, Value, class::*, number};
use crate::{
    algebra::arith::{Int, Rat},
    lang::{Error, Result},
};

/// A type that a builtin can take as an argument.
pub trait Arg<'a>: Sized {
    /// It stands for all the remaining arguments.
    const REST: bool = false;

    /// The types under which the builtin is installed.
    fn classes() -> Vec<&'static Type>;

    fn from_value(value: &'a Value) -> Result<Self>;

    /// Takes this argument off the front of those of a call.
    fn take(args: &mut &'a [Value]) -> Result<Self> {
        Self::from_value(args.split_off_first().ok_or_else(|| Error::new("too few arguments"))?)
    }
}

impl Value {
    /// The error "expected `wanted`, but got a value of class ...".
    pub fn expected(&self, wanted: &str) -> Error {
        match self {
            Value::Int(n) => Error::new(format!("expected {wanted}, but got {n}")),
            Value::Symbol(symbol) => {
                Error::new(format!("expected {wanted}, but got the symbol {}", symbol.name))
            }
            _ => Error::new(format!("expected {wanted}, but got a value of class {}", self.class())),
        }
    }
}

macro_rules! args {
    ($($rust:ty: $($class:ident)|+, $wanted:literal, $value:ident => $convert:expr;)*) => {$(
        impl<'a> Arg<'a> for $rust {
            fn classes() -> Vec<&'static Type> {
                vec![$(&$class),+]
            }

            #[inline]
            fn from_value($value: &'a Value) -> Result<Self> {
                $convert.ok_or_else(|| $value.expected($wanted))
            }
        }
    )*};
}

macro_rules! matched {
    ($value:ident, $pattern:pat => $result:expr) => {
        if let $pattern = $value { Some($result) } else { None }
    };
}

fn small<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    matched!(value, Value::Int(n) => *n)?.try_into().ok()
}

args! {
    &'a Value: THING, "a value", value => Some(value);
    Value: THING, "a value", value => Some(value.clone());
    bool: BOOLEAN, "true or false", value => matched!(value, Value::Bool(b) => *b);
    i64: ZZ, "a small integer", value => small(value);
    i32: ZZ, "a small integer", value => small(value);
    usize: ZZ, "a small non-negative integer", value => small(value);
    u64: ZZ, "a small non-negative integer", value => small(value);
    u32: ZZ, "a small non-negative integer", value => small(value);
    Int: ZZ, "an integer", value => number::integer(value);
    Rat: ZZ | QQ, "a rational number", value => number::rational(value).map(Cow::into_owned);
    f64: ZZ | QQ | RR, "a real number", value => number::real(value);
    Complex64: ZZ | QQ | RR | CC, "a number", value => number::complex(value);
    &'a str: STRING, "a string", value => matched!(value, Value::String(s) => s.as_str());
    Net: NET, "a string or a net", value => match value {
        Value::String(s) => Some(s.as_str().into()),
        _ => matched!(value, Value::Net(net) => Net::clone(net)),
    };
    &'a Symbol: SYMBOL, "a symbol", value => matched!(value, Value::Symbol(symbol) => symbol);
    &'a Type: TYPE, "a type", value => matched!(value, Value::Type(class) => class);
    &'a Entries: HASH_TABLE, "a hash table", value => value.entries();
    &'a [Value]: VISIBLE_LIST, "a list", value => value.as_list();
    Cow<'a, List>: BASIC_LIST, "a list", value => match value {
        Value::MutableList(list) => {
            Some(Cow::Owned(List { class: list.class.clone(), items: list.items.read().clone() }))
        }
        _ => matched!(value, Value::List(list) => Cow::Borrowed(&**list)),
    };
}

impl<'a, T: Arg<'a>> Arg<'a> for Vec<T> {
    fn classes() -> Vec<&'static Type> {
        vec![&VISIBLE_LIST]
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        value.to::<&[Value]>()?.iter().map(T::from_value).collect()
    }
}

/// `null` is `None`.
impl<'a, T: Arg<'a>> Arg<'a> for Option<T> {
    fn classes() -> Vec<&'static Type> {
        [T::classes(), vec![&NOTHING]].concat()
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        (!value.is_null()).then(|| value.to()).transpose()
    }
}

impl<'a, T: Object> Arg<'a> for &'a T {
    fn classes() -> Vec<&'static Type> {
        vec![T::base_class()]
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        value.downcast().ok_or_else(|| not_native(value, T::base_class()))
    }
}

impl<'a, T: Object> Arg<'a> for Arc<T> {
    fn classes() -> Vec<&'static Type> {
        vec![T::base_class()]
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        matched!(value, Value::Object(object) => object.clone() as Arc<dyn Any + Send + Sync>)
            .and_then(|object| object.downcast().ok())
            .ok_or_else(|| not_native(value, T::base_class()))
    }
}

fn not_native(value: &Value, class: &Type) -> Error {
    value.expected(&format!("a value of class {class}"))
}

/// All the remaining arguments, however many. A method with fixed arguments is preferred to one with these.
#[derive(Clone, Copy)]
pub struct Rest<'a>(pub &'a [Value]);

impl<'a> Arg<'a> for Rest<'a> {
    const REST: bool = true;

    fn classes() -> Vec<&'static Type> {
        Vec::new()
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        Ok(Rest(value.as_sequence().unwrap_or(std::slice::from_ref(value))))
    }

    fn take(args: &mut &'a [Value]) -> Result<Self> {
        Ok(Rest(std::mem::take(args)))
    }
}

impl Deref for Rest<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.0
    }
}

macro_rules! into_value {
    ($($x:tt: $rust:ty => $value:expr;)*) => {$(
        impl From<$rust> for Value {
            #[inline]
            fn from($x: $rust) -> Value {
                $value
            }
        }
    )*};
}

into_value! {
    _: () => Value::Null;
    value: &Value => value.clone();
    b: bool => Value::Bool(b);
    n: i64 => Value::Int(n);
    n: i32 => Value::Int(n.into());
    n: u32 => Value::Int(n.into());
    n: isize => Value::Int(n as i64);
    n: usize => (n as u64).into();
    n: u64 => i64::try_from(n).map_or_else(|_| Int::from(n).into(), Value::Int);
    n: Int => n.to_i64().map_or_else(|| Value::Big(n), Value::Int);
    q: Rat => Value::Rat(Arc::new(q));
    x: f64 => Value::Real(x);
    z: Complex64 => Value::Complex(z);
    s: String => Value::String(Arc::new(s));
    s: &str => s.to_owned().into();
    net: Net => Value::Net(Arc::new(net));
    symbol: Symbol => Value::Symbol(symbol);
    class: Type => Value::Type(class);
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::list(items)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    fn from((a, b): (A, B)) -> Value {
        Value::sequence([a.into(), b.into()])
    }
}

impl<A: Into<Value>, B: Into<Value>, C: Into<Value>> From<(A, B, C)> for Value {
    fn from((a, b, c): (A, B, C)) -> Value {
        Value::sequence([a.into(), b.into(), c.into()])
    }
}

impl<T: Object> From<T> for Value {
    fn from(object: T) -> Value {
        Value::Object(Arc::new(object))
    }
}

impl<T: Object> From<Arc<T>> for Value {
    fn from(object: Arc<T>) -> Value {
        Value::Object(object)
    }
}
