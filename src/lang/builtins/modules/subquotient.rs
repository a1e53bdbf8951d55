//! Modules that are not free, and maps to or from them, as values.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use crate::lang::builtins::rings::{MATRIX, MODULE};
use crate::lang::prelude::*;

types! {
    /// The modules that are given by generators or relations. `class` calls them all `Module`.
    /// >>> instance(coker matrix {{2}}, Subquotient)
    /// true
    SUBQUOTIENT = "Subquotient": MODULE;
    /// The maps whose source or target is a `Subquotient`. `class` calls them all `Matrix`.
    /// >>> instance(id_(coker matrix {{2}}), ModuleMap)
    /// true
    MODULE_MAP = "ModuleMap": MATRIX;
}

/// Named parts that decide what a value is, and its cache.
struct Parts {
    parts: Vec<(&'static str, Value)>,
    cache: Cache,
}

impl Parts {
    /// Those that are null are left out.
    fn new(parts: impl IntoIterator<Item = (&'static str, Value)>) -> Parts {
        Parts { parts: parts.into_iter().filter(|part| !part.1.is_null()).collect(), cache: Cache::default() }
    }

    fn get(&self, key: &Value) -> Option<Value> {
        let name = key.name()?;
        self.parts.iter().find(|part| part.0 == name.as_str()).map(|part| part.1.clone())
    }
}

/// `generators`, `relations` or both: matrices into one free module.
struct Subquotient(Parts);

impl Subquotient {
    /// The function that makes it, and its arguments.
    fn call(&self) -> (&'static str, impl Iterator<Item = &Value>) {
        let function = match self.0.parts[..] {
            [("generators", _)] => "image",
            [_] => "cokernel",
            _ => "subquotient",
        };
        (function, self.0.parts.iter().map(|part| &part.1))
    }
}

impl Object for Subquotient {
    fn base_class() -> &'static Type {
        &SUBQUOTIENT
    }

    fn class(&self) -> Type {
        SUBQUOTIENT.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        let (function, matrices) = self.call();
        let shown: Vec<String> = matrices.map(|matrix| cx.text(matrix)).try_collect()?;
        Ok(format!("{function}({})", shown.join(", ")))
    }

    fn net(&self, cx: &Cx) -> Result<Net> {
        let (function, matrices) = self.call();
        let shown: Vec<Net> = matrices.map(|matrix| cx.net(matrix)).try_collect()?;
        Ok(Net::beside(&match &shown[..] {
            [first, second] => {
                vec![function.into(), " (".into(), first.clone(), ", ".into(), second.clone(), ")".into()]
            }
            _ => [vec![function.into(), " ".into()], shown].concat(),
        }))
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        let (function, matrices) = self.call();
        let shown: Vec<String> = matrices.map(|matrix| cx.tex(matrix)).try_collect()?;
        Ok(format!("\\operatorname{{{function}}}{}", shown.join(",\\,")))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some_and(|other| self.0.parts == other.0.parts)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.0.parts.hash(&mut state);
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok(self.0.get(key))
    }

    fn cache(&self) -> Option<&Cache> {
        Some(&self.0.cache)
    }
}

/// `cover`, the matrix that writes the images of the generators of `source` in those of `target`.
struct ModuleMap(Parts);

impl ModuleMap {
    fn cover(&self) -> &Value {
        &self.0.parts[0].1
    }
}

impl Object for ModuleMap {
    fn base_class() -> &'static Type {
        &MODULE_MAP
    }

    fn class(&self) -> Type {
        MODULE_MAP.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        cx.text(self.cover())
    }

    fn net(&self, cx: &Cx) -> Result<Net> {
        cx.net(self.cover())
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        cx.tex(self.cover())
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some_and(|other| self.0.parts == other.0.parts)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.0.parts.hash(&mut state);
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok(self.0.get(key))
    }

    fn cache(&self) -> Option<&Cache> {
        Some(&self.0.cache)
    }
}

builtins! {
    internal "newSubquotient"(_, generators: Value as MATRIX | NOTHING, relations: Value as MATRIX | NOTHING) -> Value {
        Subquotient(Parts::new([("generators", generators), ("relations", relations)])).into()
    }
    internal "newModuleMap"(_, target: Value as MODULE, source: Value as MODULE, cover: Value as MATRIX) -> Value {
        ModuleMap(Parts::new([("cover", cover), ("target", target), ("source", source)])).into()
    }
}
