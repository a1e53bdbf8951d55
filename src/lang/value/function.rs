//! Functions.

use std::sync::{Arc, OnceLock};

use super::{
    Type, Value,
    class::{FUNCTION_CLOSURE, METHOD_FUNCTION},
};
use crate::lang::{Cx, Name, Result, eval::Closure, method::Method};

pub struct Function {
    pub(crate) name: OnceLock<Name>,
    pub(crate) body: Body,
}

type Native = dyn Fn(&Cx, &[Value]) -> Result<Value> + Send + Sync;

pub enum Body {
    Closure(Closure),
    Method(Arc<Method>),
    /// `defaults >> function`. Without a table of defaults, every option is accepted.
    WithOptions {
        defaults: Option<Value>,
        function: Value,
    },
    Native(Box<Native>),
}

impl Function {
    pub fn name(&self) -> Option<Name> {
        self.method().map_or(&self.name, |method| &method.name).get().copied()
    }

    /// Names the function, unless it has a name.
    pub(crate) fn christen(&self, name: Name) {
        self.method().map_or(&self.name, |method| &method.name).get_or_init(|| name);
    }

    /// Its definition, if it is written in the language.
    pub fn text(&self) -> Option<&str> {
        match &self.body {
            Body::Closure(closure) => Some(closure.text()),
            _ => None,
        }
    }

    pub(crate) fn method(&self) -> Option<&Arc<Method>> {
        match &self.body {
            Body::Method(method) => Some(method),
            _ => None,
        }
    }

    pub(super) fn class(&self) -> &'static Type {
        if self.method().is_some() { &METHOD_FUNCTION } else { &FUNCTION_CLOSURE }
    }
}

impl From<Body> for Value {
    fn from(body: Body) -> Self {
        Value::Function(Arc::new(Function { name: OnceLock::new(), body }))
    }
}

impl Value {
    /// A function of the language that runs a Rust closure.
    pub fn function(run: impl Fn(&Cx, &[Value]) -> Result<Value> + Send + Sync + 'static) -> Value {
        Body::Native(Box::new(run)).into()
    }
}
