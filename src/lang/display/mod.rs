//! Showing values. Each form goes through its method function, so that types can override it.

pub mod float;
pub mod tex;
pub mod text;
pub mod wrap;

use super::{
    Cx, Error, Result, Value,
    value::{Net, class::*},
};

/// How many characters of a value an error message quotes.
const BRIEF: usize = 40;
/// How many digits are shown of a real that is a whole result.
const RESULT_DIGITS: usize = 15;

impl Value {
    /// Whether it is worth showing as the result of a statement.
    pub fn is_shown(&self) -> bool {
        !self.is_null() && self.class().name().is_none_or(|name| name.as_str() != "File")
    }
}

impl Cx {
    /// Calls a function on one value, even if that is a sequence.
    pub fn call_on(&self, function: &str, value: &Value) -> Result<Value> {
        let method = self.method(function)?;
        self.nested(|| method.call_exactly(self, std::slice::from_ref(value)))
    }

    /// `toString value`.
    pub fn text(&self, value: &Value) -> Result<String> {
        Ok(self.call_on("toString", value)?.to::<&str>()?.into())
    }

    /// `net value`.
    pub fn net(&self, value: &Value) -> Result<Net> {
        self.call_on("net", value)?.to()
    }

    /// `texMath value`.
    pub fn tex(&self, value: &Value) -> Result<String> {
        Ok(self.call_on("texMath", value)?.to::<&str>()?.into())
    }

    /// The beginning of `toString value`, for an error message.
    pub fn brief(&self, value: &Value) -> String {
        let text = self.text(value).unwrap_or_else(|_| format!("a {}", value.class()));
        text.char_indices().nth(BRIEF).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
    }

    /// The lines `o1 = value` and `o1 : class`.
    pub fn labelled(&self, label: &str, value: &Value, silent: bool) -> Result<String> {
        if !value.is_shown() {
            return Ok(String::new());
        }
        let line = |mark: &str, net| {
            format!("\n{}\n", Net::beside(&[format!("{label} {mark} ").as_str().into(), net]))
        };
        let shown = match value {
            _ if silent => String::new(),
            Value::Real(x) => line("=", float::Format::with_digits(RESULT_DIGITS).real(*x).as_str().into()),
            _ => line("=", self.fitted(value, label)?),
        };
        let kind = match self.call_on("afterPrint", value)? {
            Value::Null if silent || [&ZZ, &BOOLEAN, &STRING, &NET].contains(&&value.class()) => {
                return Ok(shown);
            }
            Value::Null => self.net(&value.class().into())?,
            description => description.to()?,
        };
        Ok(shown + &line(":", self.fitted(&kind.into(), label)?))
    }

    /// Wraps a labelled value at `printWidth`, and then cuts it at `printHeight`; 0 is no limit.
    fn fitted(&self, value: &Value, label: &str) -> Result<Net> {
        let limit = |name| Ok::<_, Error>(self.global(name)?.to::<usize>().ok().filter(|&limit| limit > 0));
        let Some(width) = limit("printWidth")? else { return self.net(value) };
        let most_rows = limit("printHeight")?.unwrap_or(usize::MAX);
        let mut net = wrap::value(self, value, width.saturating_sub(label.len() + 3), most_rows)?;
        if net.rows.len() > most_rows {
            net.rows.truncate(most_rows);
            net.rows.push(format!("... (`print {label}` shows it all)"));
            net.height = net.height.min(most_rows as isize);
        }
        Ok(net)
    }
}
