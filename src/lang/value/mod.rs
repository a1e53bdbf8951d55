//! Values. They are cheap to clone and may be shared between threads.

pub mod class;
mod collections;
mod content;
mod convert;
mod function;
mod identity;
mod net;
pub mod number;
mod object;
mod symbol;
mod types;

use std::{any::Any, sync::Arc};

use class::*;
pub use collections::{Entries, List, Map, MutableList, Table};
pub use convert::{Arg, Rest};
pub use function::{Body, Function};
pub use identity::{merge_sort, sort_by_integers};
pub use net::Net;
use num_complex::Complex64;
pub use number::Infinity;
pub use object::{Cache, Object, Term};
pub use symbol::{Scope, Symbol, Variable};
pub use types::{Type, TypeData};

use crate::algebra::arith::{Int, Rat};

/// Rust's `==` and `Hash` on values are the language's `===` and `hash`.
#[derive(Clone, Default)]
#[repr(u64)] // With every payload on a word, values are copied by whole words.
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    /// An integer that does not fit in `Int`.
    Big(Int),
    Rat(Arc<Rat>),
    Real(f64),
    Complex(Complex64),
    String(Arc<String>),
    Net(Arc<Net>),
    Symbol(Symbol),
    /// Any immutable `BasicList`: a list, sequence, array, option, indexed variable...
    List(Arc<List>),
    MutableList(Arc<MutableList>),
    Table(Arc<Table>),
    Type(Type),
    Function(Arc<Function>),
    Object(Arc<dyn Object>),
}

impl Value {
    pub fn class(&self) -> Type {
        match self {
            Value::Null => NOTHING.clone(),
            Value::Bool(_) => BOOLEAN.clone(),
            Value::Int(_) | Value::Big(_) => ZZ.clone(),
            Value::Rat(_) => QQ.clone(),
            Value::Real(_) => RR.clone(),
            Value::Complex(_) => CC.clone(),
            Value::String(_) => STRING.clone(),
            Value::Net(_) => NET.clone(),
            Value::Symbol(symbol) => symbol.class().clone(),
            Value::List(list) => list.class.clone(),
            Value::MutableList(list) => list.class.clone(),
            Value::Table(table) => table.class.clone(),
            Value::Type(class) => class.class().clone(),
            Value::Function(function) => function.class().clone(),
            Value::Object(object) => object.class(),
        }
    }

    /// The `id` of its class.
    #[inline]
    pub fn class_id(&self) -> usize {
        match self {
            Value::Int(_) => ZZ.id(),
            Value::List(list) => list.class.id(),
            _ => self.class().id(),
        }
    }

    pub fn is_mutable(&self) -> bool {
        matches!(self, Value::MutableList(_) | Value::Type(_))
            || matches!(self, Value::Table(table) if table.mutable)
    }

    /// The language's `instance`.
    pub fn is(&self, class: &Type) -> bool {
        self.class().is(class)
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    /// Converts as for an argument of a builtin: `value.to::<Vec<usize>>()?`.
    pub fn to<'a, T: Arg<'a>>(&'a self) -> super::Result<T> {
        T::from_value(self)
    }

    pub fn symbol(name: &str) -> Value {
        Value::Symbol(Symbol::global(super::Name::new(name)))
    }

    /// An immutable list of any class.
    pub fn list_of(class: &Type, items: Vec<Value>) -> Value {
        Value::List(Arc::new(List { class: class.clone(), items }))
    }

    /// A list of any class, mutable if the class is.
    pub fn basic_list(class: &Type, items: Vec<Value>) -> Value {
        if class.is(&MUTABLE_LIST) {
            Value::MutableList(Arc::new(MutableList { class: class.clone(), items: items.into() }))
        } else {
            Value::list_of(class, items)
        }
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::list_of(&LIST, items.into_iter().map(Into::into).collect())
    }

    pub fn sequence(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::list_of(&SEQUENCE, items.into_iter().map(Into::into).collect())
    }

    /// `key => value`.
    pub fn option(key: Value, value: Value) -> Value {
        Value::list_of(&OPTION, vec![key, value])
    }

    /// The indexed variable `base_index`.
    pub fn indexed(base: Symbol, index: Value) -> Value {
        Value::list_of(&INDEXED_VARIABLE, vec![Value::Symbol(base), index])
    }

    /// A hash table of any class, mutable if the class is.
    pub fn table(class: &Type, entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
        Value::Table(Arc::new(Table::new(class, entries.into_iter().collect())))
    }

    pub fn set(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::table(&SET, items.into_iter().map(|item| (item.into(), Value::Int(1))))
    }

    /// The items of an immutable list of exactly this class.
    #[inline]
    pub fn items_of(&self, class: &Type) -> Option<&[Value]> {
        match self {
            Value::List(list) if list.class == *class => Some(&list.items),
            _ => None,
        }
    }

    /// The items of a list, sequence or array.
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Value::List(list) if list.class.is(&VISIBLE_LIST) => Some(&list.items),
            _ => None,
        }
    }

    #[inline]
    pub fn as_sequence(&self) -> Option<&[Value]> {
        self.items_of(&SEQUENCE)
    }

    pub fn as_option(&self) -> Option<(&Value, &Value)> {
        match self.items_of(&OPTION)? {
            [key, value] => Some((key, value)),
            _ => None,
        }
    }

    pub fn as_indexed(&self) -> Option<(&Symbol, &Value)> {
        match self.items_of(&INDEXED_VARIABLE)? {
            [Value::Symbol(base), index] => Some((base, index)),
            _ => None,
        }
    }

    /// The entries of a hash table or a type.
    pub fn entries(&self) -> Option<&Entries> {
        match self {
            Value::Table(table) => Some(&table.entries),
            Value::Type(class) => Some(class.entries()),
            _ => None,
        }
    }

    /// The native object, or the payload of a type.
    pub fn object(&self) -> Option<&dyn Object> {
        match self {
            Value::Object(object) => Some(&**object),
            Value::Type(class) => class.native(),
            _ => None,
        }
    }

    /// The native object, or the payload of a type, if it is a `T`.
    pub fn downcast<T: Object>(&self) -> Option<&T> {
        (self.object()? as &dyn Any).downcast_ref()
    }

    /// The name of a symbol, or the name that a function or a type has been given.
    pub fn name(&self) -> Option<super::Name> {
        match self {
            Value::Symbol(symbol) => Some(symbol.name),
            Value::Function(function) => function.name(),
            Value::Type(class) => class.name(),
            _ => None,
        }
    }
}
