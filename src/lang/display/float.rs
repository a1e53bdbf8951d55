//! Real and complex numbers as text.

use num_complex::Complex64;

use crate::lang::{Cx, Result};

/// No float has more significant digits than this that matter.
const MOST_DIGITS: usize = 17;

pub struct Format<'a> {
    /// The most significant digits; with 0, as many as identify the number.
    pub digits: usize,
    /// The most digits after the point.
    pub decimals: Option<usize>,
    /// With more zeros than this after the point, an exponent is used.
    pub leading_zeros: usize,
    /// Likewise, with more zeros than this before the point.
    pub trailing_zeros: usize,
    /// What stands before the exponent.
    pub separator: &'a str,
}

impl Default for Format<'_> {
    fn default() -> Self {
        Format { digits: 6, decimals: None, leading_zeros: 5, trailing_zeros: 5, separator: "e" }
    }
}

impl Format<'_> {
    pub fn with_digits(digits: usize) -> Self {
        Format { digits, ..Format::default() }
    }

    /// The format that `printingPrecision` asks for.
    pub fn of_session(cx: &Cx) -> Result<Self> {
        Ok(cx.global("printingPrecision")?.to().map_or_else(|_| Format::default(), Format::with_digits))
    }

    pub fn real(&self, x: f64) -> String {
        let sign = if x < 0.0 { "-" } else { "" };
        if !x.is_finite() {
            return format!("{sign}{}", if x.is_nan() { "NotANumber" } else { "infinity" });
        }
        let rounded = |decimals: usize| format!("{:.*}", decimals.min(400), x.abs()).parse().ok();
        let size = self.decimals.and_then(rounded).unwrap_or(x.abs());
        let scientific = match self.digits {
            0 => format!("{size:e}"),
            digits => format!("{size:.*e}", digits.min(MOST_DIGITS) - 1),
        };
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
        let figures = mantissa.replace('.', "");
        let figures = figures.trim_end_matches('0');
        let point = exponent.parse::<isize>().unwrap_or(0) + 1;
        let (shift, length) = (point.unsigned_abs(), figures.len());
        match point {
            _ if figures.is_empty() => "0".into(),
            ..=0 if shift <= self.leading_zeros => format!("{sign}.{}{figures}", "0".repeat(shift)),
            1.. if shift < length => format!("{sign}{}.{}", &figures[..shift], &figures[shift..]),
            1.. if shift - length <= self.trailing_zeros => {
                format!("{sign}{figures}{}", "0".repeat(shift - length))
            }
            _ => {
                let (first, rest) = figures.split_at(1);
                format!(
                    "{sign}{first}{}{rest}{}{exponent}",
                    if rest.is_empty() { "" } else { "." },
                    self.separator
                )
            }
        }
    }

    pub fn complex(&self, z: Complex64) -> String {
        // A part that is lost in the digits of the other is not shown.
        let noise = if self.digits == 0 || !z.is_finite() {
            0.0
        } else {
            z.norm() / 10f64.powi(self.digits.min(MOST_DIGITS) as i32 + 1)
        };
        let [re, im] = [z.re, z.im].map(|part| self.real(if part.abs() < noise { 0.0 } else { part }));
        let imaginary = match im.as_str() {
            "0" => return re,
            "1" | "-1" => im.replace('1', "ii"),
            _ => format!("{im}*ii"),
        };
        if re == "0" { imaginary } else { format!("{re}{}{imaginary}", if z.im < 0.0 { "" } else { "+" }) }
    }
}
