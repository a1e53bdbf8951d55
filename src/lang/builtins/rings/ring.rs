//! A ring as a value: the type of its elements, with the names of its variables.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::formula::Style;
use super::monoid::{self, NamedMonoid};
use crate::algebra::ring::{Element, Kind, Ring};
use crate::lang::prelude::*;

types! {
    /// The class of polynomial rings.
    /// >>> class(QQ[x])
    /// PolynomialRing
    POLYNOMIAL_RING = "PolynomialRing": RING;
    /// The class of quotients of rings by ideals.
    /// >>> class(ZZ/7)
    /// QuotientRing
    QUOTIENT_RING = "QuotientRing": RING;
    /// The class of fields of fractions.
    /// >>> class frac(QQ[x])
    /// FractionField
    FRACTION_FIELD = "FractionField": RING;
    /// The class of the finite fields made by `GF`.
    /// >>> class GF 4
    /// GaloisField
    GALOIS_FIELD = "GaloisField": RING;
}

/// The names of the flat variables of a ring.
#[derive(Default)]
pub(super) struct Names {
    values: Vec<Value>,
    /// The symbols that were given to several of the ring's own variables, each with the last of those.
    shared: Vec<(usize, Value)>,
    texts: OnceLock<Vec<String>>,
    /// Of several variables with one name, the first.
    indices: OnceLock<FxHashMap<String, usize>>,
}

impl Names {
    /// The name of a variable, or the shared one that stands for it, so that a new ring can take that over.
    pub fn base_name(&self, index: usize) -> &Value {
        let shared = self.shared.iter().find(|(i, _)| *i == index);
        shared.map_or(&self.values[index], |(_, name)| name)
    }

    pub fn texts(&self, cx: &Cx) -> Result<&[String]> {
        if let Some(known) = self.texts.get() {
            return Ok(known);
        }
        let texts = self.values.iter().map(|name| cx.text(name)).try_collect()?;
        Ok(self.texts.get_or_init(|| texts))
    }

    pub fn index(&self, cx: &Cx, text: &str) -> Result<Option<usize>> {
        let texts = self.texts(cx)?;
        let indices = self.indices.get_or_init(|| texts.iter().cloned().zip(0..texts.len()).rev().collect());
        Ok(indices.get(text).copied())
    }
}

/// The payload of a ring's type.
struct Payload {
    ring: Ring,
    cache: Cache,
}

/// What a ring remembers of its value.
struct Label {
    class: Type,
    names: Arc<Names>,
}

/// Gives a new polynomial ring the names of its own variables.
pub(super) fn name_variables(ring: &Ring, given: Vec<Value>) -> Result<()> {
    let mut own = given.clone();
    monoid::distinguish(&mut own)?;
    let is_shared = |(i, name): &(usize, Value)| *name != own[*i] && matches!(name, Value::Symbol(_));
    let shared =
        given.into_iter().enumerate().rev().filter(is_shared).unique_by(|(_, name)| name.clone()).collect();
    ring.label().get_or_init(|| Box::new(Label::new(ring, own, shared)));
    Ok(())
}

impl Label {
    fn new(ring: &Ring, own: Vec<Value>, shared: Vec<(usize, Value)>) -> Label {
        let inherited = ring.base().map(|base| label(&base).names.clone()).unwrap_or_default();
        let names = match own.is_empty() {
            true => inherited,
            false => Arc::new(Names {
                values: [own, inherited.values.clone()].concat(),
                shared,
                ..Names::default()
            }),
        };
        let made = |class: &Type| {
            Type::new(
                class,
                &RING_ELEMENT,
                Some(Arc::new(Payload { ring: ring.clone(), cache: Cache::default() })),
            )
        };
        let class = match ring.kind() {
            Kind::Integers => ZZ.clone(),
            Kind::Rationals => QQ.clone(),
            Kind::Reals => RR.clone(),
            Kind::Complex => CC.clone(),
            Kind::Polynomial { .. } | Kind::Field(_) => made(&POLYNOMIAL_RING),
            Kind::Quotient { .. } => made(&QUOTIENT_RING),
            Kind::Fraction(_) => made(&FRACTION_FIELD),
            Kind::Galois { .. } => made(&GALOIS_FIELD),
        };
        Label { class, names }
    }
}

/// A ring that was made without names has the variables `p_0`, `p_1` and so on.
fn label(ring: &Ring) -> &Label {
    let label = ring.label().get_or_init(|| {
        let own = match ring.kind() {
            Kind::Polynomial { monoid, .. } => {
                monoid::numbered(&Symbol::global(Name::new("p")), monoid.variables())
            }
            Kind::Complex => vec![Value::symbol("ii")],
            _ => Vec::new(),
        };
        Box::new(Label::new(ring, own, Vec::new()))
    });
    label.downcast_ref().expect("only this file labels rings")
}

pub(super) fn class_of(ring: &Ring) -> &Type {
    &label(ring).class
}

pub(super) fn names(ring: &Ring) -> &Names {
    &label(ring).names
}

/// The symbols and indexed variables that name the flat variables; the ring's own come first.
pub fn variable_names(ring: &Ring) -> &[Value] {
    &names(ring).values
}

/// Makes the names of the ring's own variables stand for them. A shared name stands for the last that has it.
pub fn use_ring(cx: &Cx, ring: &Ring) -> Result<()> {
    let declared = ring.coefficient_ring().filter(|_| matches!(ring.kind(), Kind::Field(_)));
    let (own, Names { values, shared, .. }) = (declared.unwrap_or(ring).generator_count(), names(ring));
    let variables = ring.variables(&cx.control)?;
    let named = values.iter().enumerate().chain(shared.iter().map(|(i, name)| (*i, name)));
    named.filter(|(i, _)| *i < own).try_for_each(|(i, name)| cx.assign(name, variables[i].clone().into()))
}

impl From<Ring> for Value {
    fn from(ring: Ring) -> Value {
        class_of(&ring).clone().into()
    }
}

impl From<&Ring> for Value {
    fn from(ring: &Ring) -> Value {
        class_of(ring).clone().into()
    }
}

impl Arg<'_> for Ring {
    fn classes() -> Vec<&'static Type> {
        vec![&RING]
    }

    fn from_value(value: &Value) -> Result<Ring> {
        match value {
            Value::Type(class) if *class == ZZ => Ok(Ring::integers()),
            Value::Type(class) if *class == QQ => Ok(Ring::rationals()),
            Value::Type(class) if *class == RR => Ok(Ring::reals()),
            Value::Type(class) if *class == CC => Ok(Ring::complexes()),
            _ => Ok(value.downcast::<Payload>().ok_or_else(|| value.expected("a ring"))?.ring.clone()),
        }
    }
}

/// The ring's name or construction, in brackets unless it can stand to the left of `[`, `^` or `/`.
pub(super) fn operand(cx: &Cx, ring: &Ring, style: Style) -> Result<String> {
    let text = style.of_value(cx, &ring.into())?;
    Ok(if class_of(ring).name().is_some() { text } else { style.bracketed(&text) })
}

/// How a ring was made. `expand` also spells out the ambient ring of a quotient, and all options.
fn construction(cx: &Cx, ring: &Ring, style: Style, expand: bool) -> Result<String> {
    let function = |name: &str, argument: String| match style {
        Style::Text => format!("{name}({argument})"),
        Style::Tex => format!("\\operatorname{{{name}}}{}", style.bracketed(&argument)),
    };
    Ok(match ring.kind() {
        Kind::Polynomial { coefficients, monoid } => {
            let is_bare =
                matches!(coefficients.kind(), Kind::Polynomial { .. }) || coefficients.monoid().is_none();
            let base = if is_bare {
                style.of_value(cx, &coefficients.into())?
            } else {
                operand(cx, coefficients, style)?
            };
            base + &monoid::brackets(cx, &variable_names(ring)[..monoid.variables()], monoid, style, expand)?
        }
        Kind::Quotient { ambient, generators } => {
            let base = match ambient.kind() {
                Kind::Polynomial { .. } | Kind::Quotient { .. } if expand => {
                    construction(cx, ambient, style, true)?
                }
                _ => style.of_value(cx, &ambient.into())?,
            };
            let list = generators
                .iter()
                .map(|g| style.of_value(cx, &g.clone().into()))
                .collect::<Result<Vec<_>>>()?;
            let is_atom = matches!(&list[..], [only] if only.chars().all(|c| c.is_ascii_digit()));
            format!("{base}/{}", if is_atom { list.concat() } else { style.bracketed(&list.join(", ")) })
        }
        Kind::Fraction(base) | Kind::Field(base) => {
            let name = if matches!(ring.kind(), Kind::Field(_)) { "toField" } else { "frac" };
            match (class_of(base).name(), style) {
                _ if expand => function(name, construction(cx, base, style, true)?),
                (Some(base), Style::Text) => format!("{name} {base}"),
                _ => function(name, style.of_value(cx, &base.into())?),
            }
        }
        Kind::Galois { ambient, .. } if expand => function("GF", construction(cx, ambient, style, true)?),
        Kind::Galois { order, .. } if style == Style::Tex => format!("\\mathbb{{F}}_{{{order}}}"),
        Kind::Galois { order, .. } => format!("GF {order}"),
        _ => style.of_value(cx, &ring.into())?,
    })
}

/// A ring for an error message: its name, if it has one, and how it was made.
pub(super) fn described(cx: &Cx, ring: &Ring) -> String {
    let made =
        construction(cx, ring, Style::Text, false).map(|text| cx.brief(&text.into())).unwrap_or_default();
    match class_of(ring).name() {
        Some(name) if name.as_str() != made => format!("{name} = {made}"),
        _ => made,
    }
}

impl Object for Payload {
    fn base_class() -> &'static Type {
        &RING
    }

    fn class(&self) -> Type {
        class_of(&self.ring).class().clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        construction(cx, &self.ring, Style::Text, false)
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        construction(cx, &self.ring, Style::Tex, false)
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok(match (key.name().map(Name::as_str), self.ring.kind()) {
            (Some("order"), Kind::Galois { order, .. }) => Some(order.clone().into()),
            (Some("baseRings"), _) => {
                Some(Value::list(self.ring.tower().skip(1).collect_vec().into_iter().rev()))
            }
            _ => None,
        })
    }

    fn cache(&self) -> Option<&Cache> {
        Some(&self.cache)
    }

    fn named(&self, cx: &Cx, _: &Type) -> Result<()> {
        use_ring(cx, &self.ring)
    }
}

/// The flat variables that generate a ring over one in its tower.
fn generators_over(cx: &Cx, ring: &Ring, base: &Ring) -> Result<Vec<Element>> {
    if !ring.receives(base) {
        bail!("{} was not built from {}", described(cx, ring), described(cx, base));
    }
    let hidden = base.flat().variables().max(usize::from(ring.extends(&Ring::complexes())));
    Ok(ring.variables(&cx.control)?[..ring.flat().variables() - hidden].to_vec())
}

fn variable_named(cx: &Cx, ring: &Ring, name: &str) -> Result<Element> {
    let Some(index) = names(ring).index(cx, name)? else {
        bail!("{} has no variable {name}", described(cx, ring))
    };
    Ok(ring.variables(&cx.control)?[index].clone())
}

builtins! {
    /// Makes the names of a ring's variables stand for them again.
    /// >>> R = QQ[x]; S = ZZ[x]; use R; ring x
    /// R
    fn "use"(cx, ring: Ring) -> Ring { use_ring(cx, &ring)?; ring }

    /// The variables of a ring; with `CoefficientRing`, all those above that ring.
    /// >>> generators(QQ[a][x,y], CoefficientRing => QQ)
    /// {x, y, a}
    fn "generators"(cx, ring: Ring; CoefficientRing => base: Option<Ring> = None) -> Vec<Element> {
        match base {
            Some(base) => generators_over(cx, &ring, &base)?,
            None => ring.generators(&cx.control)?.to_vec(),
        }
    }
    /// The number of generators of a ring, an ideal or a module.
    /// >>> numgens(QQ[a..e])
    /// 5
    fn "numgens"(_, ring: Ring) -> usize { ring.generator_count() }

    fn "_"(cx, ring: Ring, index: i64) -> Element {
        let all = ring.variables(&cx.control)?;
        let place = if index < 0 { index + ring.generator_count() as i64 } else { index };
        match usize::try_from(place).ok().and_then(|place| all.get(place)) {
            Some(variable) => variable.clone(),
            None => bail!("index {index} is out of bounds: the ring has {} variables", all.len()),
        }
    }
    fn "_"(cx, ring: Ring, name: &str) -> Element { variable_named(cx, &ring, name)? }
    fn "_"(cx, name: &Value as SYMBOL | INDEXED_VARIABLE, ring: Ring) -> Element {
        variable_named(cx, &ring, &cx.text(name)?)?
    }
    fn "_"(cx, ring: Ring, exponents: Vec<i64> as LIST) -> Element {
        if exponents.len() > ring.flat().variables() {
            bail!("expected at most {} exponents, but got {}", ring.flat().variables(), exponents.len());
        }
        ring.monomial(&exponents.into_iter().enumerate().collect_vec(), &cx.control)?
    }

    /// The characteristic of a ring.
    /// >>> char(ZZ/101[x])
    /// 101
    fn "char"(_, ring: Ring) -> Int { ring.characteristic() }
    /// The ring of the coefficients of a polynomial ring, or of one made from it.
    /// >>> coefficientRing(QQ[a][x])
    /// QQ[a]
    fn "coefficientRing"(cx, ring: Ring) -> Ring {
        let Some(coefficients) = ring.coefficient_ring() else { bail!("{} has no coefficient ring", described(cx, &ring)) };
        coefficients.clone()
    }
    /// The ring from which a ring was made.
    /// >>> baseRing frac(QQ[x])
    /// QQ[x]
    fn "baseRing"(_, ring: Ring) -> Ring { ring.base().ok_or_else(|| Error::new("ZZ has no base ring"))? }
    /// The ring of which a ring is a quotient, or the free module around a module.
    /// >>> ambient(QQ[x]/x^2)
    /// QQ[x]
    fn "ambient"(_, ring: Ring) -> Ring {
        match ring.kind() {
            Kind::Quotient { ambient, .. } | Kind::Galois { ambient, .. } => ambient.clone(),
            _ => ring,
        }
    }
    internal "definingRelations"(_, ring: Ring) -> Vec<Element> {
        if let Kind::Quotient { generators, .. } = ring.kind() { generators.clone() } else { Vec::new() }
    }
    /// Whether a ring was made as a field. `toField` declares a quotient to be one.
    /// >>> isField(ZZ/7), isField(QQ[x]/(x^2+1))
    /// (true, false)
    fn "isField"(_, ring: Ring) -> bool { ring.is_field() }
    /// The degrees of the variables of a ring, or of the generators of a module.
    /// >>> degrees(QQ[x,y, Degrees => {2,3}])
    /// {{2}, {3}}
    fn "degrees"(_, ring: Ring) -> Vec<Vec<i64>> { ring.degrees()[..ring.generator_count()].to_vec() }
    /// The number of integers in a degree.
    /// >>> degreeLength(QQ[a][x])
    /// 2
    fn "degreeLength"(_, ring: Ring) -> usize { ring.degree_length() }
    /// A linear form that is positive on the degrees of all variables, or null.
    /// >>> heft(QQ[x,y, Degrees => {-1,-2}])
    /// {-1}
    fn "heft"(_, ring: Ring) -> Option<Vec<i64>> { ring.heft().map(<[i64]>::to_vec) }
    fn "isHomogeneous"(_, ring: Ring) -> bool { ring.is_graded() }
    fn "monoid"(cx, ring: Ring) -> NamedMonoid {
        let Some(monoid) = ring.monoid() else { bail!("{} has no monoid", described(cx, &ring)) };
        NamedMonoid::new(variable_names(&ring)[..monoid.variables()].to_vec(), monoid.clone())
    }
    fn "=="(_, ring: Ring, n: Int) -> bool { n.is_zero() && ring.is_zero() }
    fn "toExternalString"(cx, ring: Ring) -> String { construction(cx, &ring, Style::Text, true)? }
}
