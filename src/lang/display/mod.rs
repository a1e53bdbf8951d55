//! Showing values. Each form goes through its method function, so that types can override it.

pub mod tex;
pub mod text;

use super::{
    Cx, Result, Value,
    value::{Net, class::*},
};

/// How many characters of a value an error message quotes.
const BRIEF: usize = 40;

impl Value {
    /// Whether it is worth showing as the result of a statement.
    pub fn is_shown(&self) -> bool {
        !self.is_null() && self.class().name().is_none_or(|name| name.as_str() != "File")
    }
}

impl Cx {
    /// Calls a function on one value, even if that is a sequence.
    fn shown_by(&self, function: &str, value: &Value) -> Result<Value> {
        let method = self.method(function)?;
        self.nested(|| method.call_exactly(self, std::slice::from_ref(value)))
    }

    /// `toString value`.
    pub fn text(&self, value: &Value) -> Result<String> {
        Ok(self.shown_by("toString", value)?.to::<&str>()?.into())
    }

    /// `net value`.
    pub fn net(&self, value: &Value) -> Result<Net> {
        self.shown_by("net", value)?.to()
    }

    /// `texMath value`.
    pub fn tex(&self, value: &Value) -> Result<String> {
        Ok(self.shown_by("texMath", value)?.to::<&str>()?.into())
    }

    /// The beginning of `toString value`, for an error message.
    pub fn brief(&self, value: &Value) -> String {
        let text = self.text(value).unwrap_or_else(|_| format!("a {}", value.class()));
        text.char_indices().nth(BRIEF).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
    }

    /// The lines `o1 = value` and `o1 : class`. `fit` may wrap or shorten the value.
    pub fn labelled(
        &self,
        line: usize,
        value: &Value,
        silent: bool,
        fit: impl Fn(Net) -> Result<Net>,
    ) -> Result<String> {
        if !value.is_shown() {
            return Ok(String::new());
        }
        let label = |mark: &str, net| {
            format!("\n{}\n", Net::beside(&[format!("o{line} {mark} ").as_str().into(), net]))
        };
        let shown = if silent { String::new() } else { label("=", fit(self.net(value)?)?) };
        let kind = match self.shown_by("afterPrint", value)? {
            Value::Null if silent || [&ZZ, &BOOLEAN, &STRING, &NET].contains(&&value.class()) => {
                return Ok(shown);
            }
            Value::Null => self.net(&value.class().into())?,
            description => description.to()?,
        };
        Ok(shown + &label(":", kind))
    }
}
