//! `x#key`, `x.key`, and assignment to them and to symbols.

use crate::lang::{
    Cx, Error, Result, Value,
    error::bail,
    value::{Scope, Symbol, Variable, class::INDEXED_VARIABLE_TABLE},
};

/// The position that an index means; a negative one counts from the end.
#[inline]
fn position(index: i64, length: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index }).ok().filter(|&i| i < length)
}

impl Cx {
    /// `container#key`, if there is such an entry.
    #[inline]
    pub fn find(&self, container: &Value, key: &Value) -> Result<Option<Value>> {
        let item = |items: &[Value], index| position(index, items.len()).map(|i| items[i].clone());
        Ok(match (container, key) {
            (Value::List(list), Value::Int(index)) => item(&list.items, *index),
            (Value::MutableList(list), Value::Int(index)) => item(&list.items.read(), *index),
            (Value::Table(table), _) => table.entries.get(key),
            _ => self.find_elsewhere(container, key)?,
        })
    }

    fn find_elsewhere(&self, container: &Value, key: &Value) -> Result<Option<Value>> {
        if let (Value::String(text), Value::Int(index)) = (container, key) {
            let mut characters = text.chars();
            let skipped = usize::try_from(if *index < 0 { !*index } else { *index }).unwrap_or(usize::MAX);
            let found = match text.as_bytes().get(..=skipped) {
                _ if *index < 0 => characters.nth_back(skipped),
                Some(start) if start.is_ascii() => Some(start[skipped].into()),
                _ => characters.nth(skipped),
            };
            return Ok(found.map(|character| character.to_string().into()));
        }
        if let (Value::Net(net), Value::Int(index)) = (container, key) {
            return Ok(position(*index, net.rows.len()).map(|row| net.rows[row].as_str().into()));
        }
        let stored = container.entries().and_then(|entries| entries.get(key));
        let Some(object) = container.object().filter(|_| stored.is_none()) else { return Ok(stored) };
        match (object.cache(), key) {
            (Some(cache), Value::Symbol(symbol)) if symbol.name.as_str() == "cache" => {
                Ok(Some(cache.table().clone()))
            }
            _ => object.get(self, key),
        }
    }

    /// `container#key`.
    #[inline]
    pub fn get(&self, container: &Value, key: &Value) -> Result<Value> {
        self.find(container, key)?.ok_or_else(|| self.missing(container, key))
    }

    #[cold]
    fn missing(&self, container: &Value, key: &Value) -> Error {
        let length = match container {
            Value::List(list) => list.items.len(),
            Value::MutableList(list) => list.items.read().len(),
            Value::String(text) => text.chars().count(),
            Value::Net(net) => net.rows.len(),
            Value::Table(_) | Value::Type(_) | Value::Object(_) => {
                return Error::new(format!(
                    "key {} not found in this {}",
                    self.brief(key),
                    container.class()
                ));
            }
            _ => return container.expected("a list, a hash table or a string"),
        };
        match key {
            Value::Int(index) => {
                Error::new(format!("index {index} is out of bounds: the length is {length}"))
            }
            Value::Symbol(symbol) => {
                Error::new(format!("a {} has no key {}", container.class(), symbol.name))
            }
            _ => key.expected("a small integer as an index"),
        }
    }

    /// `container#key = value`. A mutable list grows as needed.
    pub fn store(&self, container: &Value, key: Value, value: Value) -> Result<()> {
        match container {
            Value::MutableList(list) => {
                let index: i64 = key.to()?;
                let mut items = list.items.write();
                if let Ok(index) = usize::try_from(index)
                    && index >= items.len()
                {
                    self.reserve_items(index as u128 + 1)?;
                    items.resize(index + 1, Value::Null);
                }
                let Some(i) = position(index, items.len()) else {
                    bail!("index {index} is out of bounds: the length is {}", items.len());
                };
                items[i] = value;
            }
            Value::Table(table) if table.mutable => table.entries.insert(key, value),
            Value::Type(class) => class.entries().insert(key, value),
            _ => {
                let error = Error::new(format!("cannot change a value of class {}", container.class()));
                return Err(error.hint("a MutableList, a MutableHashTable or a `.cache` can be changed"));
            }
        }
        Ok(())
    }

    /// `name <- value`, for a symbol, an indexed variable, or a sequence of them.
    pub fn assign(&self, name: &Value, value: Value) -> Result<()> {
        if let Some((base, index)) = name.as_indexed() {
            let table = match self.value_of(base) {
                Ok(table)
                    if table.is(&INDEXED_VARIABLE_TABLE)
                        && self.base_name(&table)? == base.clone().into() =>
                {
                    table
                }
                _ => {
                    let table = Value::table(&INDEXED_VARIABLE_TABLE, [(base_key(), base.clone().into())]);
                    self.assign(&base.clone().into(), table.clone())?;
                    table
                }
            };
            return self.store(&table, index.clone(), value);
        }
        if let Some(names) = name.as_sequence() {
            let mut pairs = names.iter().zip(super::assign::unpack(&value, names.len())?);
            return pairs.try_for_each(|(name, value)| self.assign(&self.base_name(name)?, value.clone()));
        }
        let symbol: &Symbol = name.to()?;
        self.write(&self.variable_of(symbol), value)
    }

    pub(in crate::lang) fn variable_of(&self, symbol: &Symbol) -> std::sync::Arc<Variable> {
        symbol.local.clone().unwrap_or_else(|| self.variable(Scope::User, symbol.name))
    }

    /// The value of a symbol.
    pub fn value_of(&self, symbol: &Symbol) -> Result<Value> {
        self.read(&self.variable_of(symbol))
    }

    /// The symbol or indexed variable by which a value is known.
    pub fn base_name(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Symbol(_) => Ok(value.clone()),
            Value::Table(table) if table.class == INDEXED_VARIABLE_TABLE => self.get(value, &base_key()),
            _ => self.call("baseName", std::slice::from_ref(value)),
        }
    }
}

/// Where an `IndexedVariableTable` keeps its symbol.
fn base_key() -> Value {
    Value::symbol("symbol$")
}
