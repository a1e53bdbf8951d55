//! Ring elements on one line, as Macaulay2's `toString` writes them, or in LaTeX.

use std::fmt::Write;

use super::element::complex_value;
use super::ring::{names, variable_names};
use crate::algebra::poly::{Ground, Term};
use crate::algebra::ring::{Element, Kind, Ring};
use crate::lang::display::float::Format;
use crate::lang::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Text,
    Tex,
}

/// The loosest operation in a formula, apart from its sign.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Power,
    Product,
    Quotient,
    Sum,
}

struct Formula {
    text: String,
    shape: Shape,
}

impl Style {
    pub fn of_value(self, cx: &Cx, value: &Value) -> Result<String> {
        if self == Style::Text { cx.text(value) } else { cx.tex(value) }
    }

    pub fn bracketed(self, text: &str) -> String {
        if self == Style::Text { format!("({text})") } else { format!("\\left({text}\\right)") }
    }

    pub fn of_element(self, cx: &Cx, element: &Element) -> Result<String> {
        Ok(self.formula(cx, element)?.text)
    }

    fn formula(self, cx: &Cx, element: &Element) -> Result<Formula> {
        let ring = element.ring();
        match (ring.kind(), element.as_number()) {
            (Kind::Complex, None) => {
                let z = complex_value(element);
                let shape = if z.re == 0.0 { Shape::Product } else { Shape::Sum };
                Ok(Formula { text: self.of_value(cx, &z.into())?, shape })
            }
            (_, Some(number)) => self.number(cx, ring, &number),
            (Kind::Fraction(domain), _) => {
                let (numerator, denominator) = element.parts_in(domain, &cx.control)?;
                let above = self.formula(cx, &numerator)?;
                if denominator.is_one() {
                    Ok(above)
                } else {
                    Ok(self.quotient(above, self.formula(cx, &denominator)?))
                }
            }
            _ => self.polynomial(cx, element),
        }
    }

    fn number(self, cx: &Cx, ring: &Ring, number: &Rat) -> Result<Formula> {
        let number = ring.ground().balanced(number);
        let text = match ring.ground() {
            Ground::Reals if self == Style::Tex => cx.tex(&number.to_f64().into())?,
            Ground::Reals => Format::of_session(cx)?.real(number.to_f64()),
            _ if number.is_integer() => number.to_string(),
            _ if self == Style::Text => {
                return Ok(Formula { text: number.to_string(), shape: Shape::Quotient });
            }
            _ => {
                let sign = if number.is_negative() { "-" } else { "" };
                format!("{sign}\\frac{{{}}}{{{}}}", number.numerator().abs(), number.denominator())
            }
        };
        Ok(Formula { text, shape: Shape::Power })
    }

    fn quotient(self, above: Formula, below: Formula) -> Formula {
        let operand = |part: Formula| match part.shape {
            Shape::Power if !part.text.starts_with('-') => part.text,
            _ => self.bracketed(&part.text),
        };
        match self {
            Style::Text => {
                Formula { text: format!("{}/{}", operand(above), operand(below)), shape: Shape::Quotient }
            }
            Style::Tex => {
                Formula { text: format!("\\frac{{{}}}{{{}}}", above.text, below.text), shape: Shape::Power }
            }
        }
    }

    fn polynomial(self, cx: &Cx, element: &Element) -> Result<Formula> {
        let mut sum = Formula { text: String::new(), shape: Shape::Sum };
        for run in element.runs() {
            cx.control.check()?;
            let term = self.term(cx, element, run)?;
            sum.shape = if sum.text.is_empty() { term.shape } else { Shape::Sum };
            if !sum.text.is_empty() && !term.text.starts_with('-') {
                sum.text.push('+');
            }
            sum.text += &term.text;
        }
        Ok(sum)
    }

    fn term(self, cx: &Cx, element: &Element, run: &[Term]) -> Result<Formula> {
        let ring = element.ring();
        let coefficient = match run {
            [term] if ring.generator_count() == ring.flat().variables() => {
                self.number(cx, ring, &term.coefficient)?
            }
            _ => self.formula(cx, &element.coefficient_of(run, &cx.control)?)?,
        };
        let powers = element.exponents_of(run);
        if powers.is_empty() {
            return Ok(coefficient);
        }
        let times = if self == Style::Text { "*" } else { "\\," };
        let (sign, size) = coefficient.text.split_at(usize::from(coefficient.text.starts_with('-')));
        let mut text = match coefficient.shape {
            _ if size == "1" => sign.to_owned(),
            Shape::Sum => self.bracketed(&coefficient.text) + times,
            Shape::Quotient => format!("{sign}({size}){times}"),
            Shape::Power | Shape::Product => format!("{}{times}", coefficient.text),
        };
        let shape = if size == "1" && powers.len() == 1 { Shape::Power } else { Shape::Product };
        for (i, &(variable, exponent)) in powers.iter().enumerate() {
            text += if i > 0 { times } else { "" };
            match self {
                Style::Text => text += &names(ring).texts(cx)?[variable],
                Style::Tex => text += &cx.tex(&variable_names(ring)[variable])?,
            }
            // Writing to a string cannot fail.
            _ = match (self, exponent) {
                (_, 1) => Ok(()),
                (Style::Tex, _) => write!(text, "^{{{exponent}}}"),
                (Style::Text, ..=0) => write!(text, "^({exponent})"),
                (Style::Text, _) => write!(text, "^{exponent}"),
            };
        }
        Ok(Formula { text, shape })
    }
}
