//! The value of an ideal: how it is made, taken apart and shown.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use itertools::Itertools;

use super::GroebnerBasis;
use crate::algebra::presented::{Ideal, Submodule};
use crate::algebra::ring::{Element, Kind, Matrix, Ring};
use crate::lang::builtins::rings::{MATRIX, common_ring};
use crate::lang::prelude::*;

types! {
    /// The class of the ideals of all rings.
    /// >>> R = QQ[x,y]; class ideal(x^2, y)
    /// Ideal
    IDEAL = "Ideal": HASH_TABLE;
    /// The class of the ideals made by `monomialIdeal`, which are kept on minimal generators.
    /// >>> R = QQ[x,y]; class radical monomialIdeal(x^2, y)
    /// MonomialIdeal
    MONOMIAL_IDEAL = "MonomialIdeal": IDEAL;
}

/// Builtins take and return the [`Ideal`] itself.
pub(super) struct IdealValue {
    pub ideal: Ideal,
    pub is_monomial: bool,
    matrix: OnceLock<Value>,
    cache: Cache,
}

impl IdealValue {
    pub fn new(ideal: Ideal, is_monomial: bool) -> Self {
        IdealValue { ideal, is_monomial, matrix: OnceLock::new(), cache: Cache::default() }
    }

    /// The row of generators, which shares the ideal's basis.
    pub fn matrix(&self) -> &Value {
        self.matrix.get_or_init(|| {
            let span = Submodule::of_ideal(&self.ideal);
            let matrix = span.generators().clone().into();
            GroebnerBasis::new(span).attach(&matrix);
            matrix
        })
    }

    /// The ideal in a term, if adding it to this one only appends its generators.
    fn summand<'a>(&self, term: &'a Term) -> Option<&'a Ideal> {
        let other = term.value.downcast::<IdealValue>().filter(|_| !term.negated)?;
        (!self.is_monomial && !other.is_monomial && other.ideal.ring() == self.ideal.ring())
            .then_some(&other.ideal)
    }

    fn constructor(&self) -> &'static str {
        if self.is_monomial { "monomialIdeal" } else { "ideal" }
    }

    fn shown(&self, show: impl Fn(&Value) -> Result<String>) -> Result<Vec<String>> {
        self.ideal.generators().iter().map(|f| show(&f.clone().into())).collect()
    }

    /// A call of the constructor; a lone power of a variable needs no brackets.
    fn call(&self, generators: &[String], separator: &str) -> String {
        let is_atom = |f: &Element| match f.numerator().terms() {
            _ if f.denominator().is_some() => false,
            [term] if !term.monomial.is_one() => {
                term.coefficient.is_one() && term.monomial.support().len() == 1
            }
            _ => generators[0].bytes().all(|byte| byte.is_ascii_digit()),
        };
        match self.ideal.generators() {
            [only] if is_atom(only) => format!("{} {}", self.constructor(), generators[0]),
            _ => format!("{}({})", self.constructor(), generators.join(separator)),
        }
    }
}

impl Object for IdealValue {
    fn base_class() -> &'static Type {
        &IDEAL
    }

    fn class(&self) -> Type {
        if self.is_monomial { MONOMIAL_IDEAL.clone() } else { IDEAL.clone() }
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        Ok(self.call(&self.shown(|f| cx.text(f))?, ","))
    }

    fn net(&self, cx: &Cx) -> Result<Net> {
        Ok(self.call(&self.shown(|f| Ok(cx.net(f)?.rows.concat()))?, ", ").as_str().into())
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        let generators = self.shown(|f| cx.tex(f))?.join(",\\,");
        Ok(format!("\\texttt{{{}}}{{}}\\left({generators}\\right)", self.constructor()))
    }

    fn json(&self, cx: &Cx) -> Result<Value> {
        Ok(self.shown(|f| cx.text(f))?.into())
    }

    fn after_print(&self, cx: &Cx) -> Result<Option<String>> {
        Ok(Some(format!("{} of {}", self.class(), cx.text(&self.ideal.ring().clone().into())?)))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast::<IdealValue>().is_some_and(|other| {
            (self.is_monomial, self.ideal.ring(), self.ideal.generators())
                == (other.is_monomial, other.ideal.ring(), other.ideal.generators())
        })
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.ideal.generators().hash(&mut state);
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok(match key.name().map(|name| name.as_str()) {
            Some("ring") => Some(self.ideal.ring().clone().into()),
            Some("generators") => Some(self.matrix().clone()),
            _ => None,
        })
    }

    fn cache(&self) -> Option<&Cache> {
        Some(&self.cache)
    }

    fn sum(&self, _: &Cx, terms: &[Term]) -> Result<Option<Value>> {
        let summands: Option<Vec<_>> =
            terms.iter().map(|term| Some(self.summand(term)?.generators())).collect();
        Ok(summands.map(|all| Ideal::new(self.ideal.ring(), all.concat()).into()))
    }

    fn absorb(&mut self, term: &Term) -> bool {
        let Some(summand) = self.summand(term) else { return false };
        (self.matrix, self.cache) = Default::default();
        self.ideal.absorb(summand);
        true
    }
}

impl<'a> Arg<'a> for Ideal {
    fn classes() -> Vec<&'static Type> {
        vec![&IDEAL]
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        Ok(value.downcast::<IdealValue>().ok_or_else(|| value.expected("an ideal"))?.ideal.clone())
    }
}

impl From<Ideal> for Value {
    fn from(ideal: Ideal) -> Value {
        IdealValue::new(ideal, false).into()
    }
}

/// The ideal that an ideal, a matrix, an element or a list of such generates.
pub(super) fn generated_by(cx: &Cx, value: &Value) -> Result<Ideal> {
    if let Some(items) = value.as_list() {
        let parts: Vec<Ideal> =
            items.iter().map(|item| cx.nested(|| generated_by(cx, item))).try_collect()?;
        let (ring, parts) = in_one_ring(cx, parts)?;
        Ok(Ideal::new(&ring, parts.iter().flat_map(Ideal::generators).cloned().collect()))
    } else if value.is(&IDEAL) {
        value.to()
    } else if value.is(&MATRIX) {
        let matrix: Matrix = value.to()?;
        Ok(Ideal::new(matrix.ring(), (0..matrix.width()).flat_map(|j| matrix.column(j)).cloned().collect()))
    } else {
        let f: Element = value.to().map_err(|_| not_a_generator(value))?;
        Ok(Ideal::new(&f.ring().clone(), vec![f]))
    }
}

fn not_a_generator(value: &Value) -> Error {
    let error = value.expected("an element of a ring");
    match value {
        Value::Symbol(symbol) => {
            error.hint(format!("first make a ring in which it is a variable: R = QQ[{}]", symbol.name))
        }
        _ => error,
    }
}

/// The ring that receives all the ideals, and their images in it.
pub(super) fn in_one_ring(cx: &Cx, ideals: Vec<Ideal>) -> Result<(Ring, Vec<Ideal>)> {
    let ring = common_ring(cx, ideals.iter().map(Ideal::ring))?;
    let promote = |ideal: Ideal| -> Result<Ideal> {
        if *ideal.ring() == ring {
            return Ok(ideal);
        }
        Ok(Ideal::new(&ring, ideal.generators().iter().map(|f| f.promote(&ring, &cx.control)).try_collect()?))
    };
    let ideals = ideals.into_iter().map(promote).try_collect()?;
    Ok((ring, ideals))
}

/// The ideals that two values generate, in one ring.
pub(super) fn pair(cx: &Cx, a: &Value, b: &Value) -> Result<(Ideal, Ideal)> {
    let (_, both) = in_one_ring(cx, vec![generated_by(cx, a)?, generated_by(cx, b)?])?;
    Ok((both[0].clone(), both[1].clone()))
}

builtins! {
    /// The ideal generated by elements, or by the entries of a matrix.
    /// >>> R = QQ[x,y]; ideal(x^2 - y, x*y)
    /// ideal(x^2-y, x*y)
    fn "ideal"(cx, generators: &Value as VISIBLE_LIST | RING_ELEMENT | NUMBER | MATRIX | IDEAL) -> Ideal {
        generated_by(cx, generators)?
    }
    fn "ideal"(_, name: &Value as SYMBOL) -> Ideal { return Err(not_a_generator(name)) }
    /// The ideal that a quotient ring divides out.
    /// >>> ideal(QQ[x,y]/(x*y))
    /// ideal(x*y)
    fn "ideal"(_, ring: Ring) -> Ideal {
        match ring.kind() {
            Kind::Quotient { ambient, generators } => Ideal::new(ambient, generators.clone()),
            _ => Ideal::new(&ring, Vec::new()),
        }
    }
    fn "ring"(_, ideal: Ideal) -> Ring { ideal.ring().clone() }
    fn "generators"(_, ideal: &IdealValue) -> Value { ideal.matrix().clone() }
    fn "numgens"(_, ideal: Ideal) -> usize { ideal.generators().len() }
    /// The list of the generators.
    /// >>> R = QQ[x,y]; (ideal(x, y^2))_*
    /// {x, y^2}
    fn "_*"(_, ideal: Ideal) -> Vec<Element> { ideal.generators().to_vec() }
    fn "_"(_, ideal: Ideal, index: usize) -> Element {
        let count = ideal.generators().len();
        let missing = || Error::new(format!("there is no generator {index}: the ideal has {count}, counted from 0"));
        ideal.generators().get(index).ok_or_else(missing)?.clone()
    }
    /// The quotient ring.
    /// >>> R = QQ[x,y]; S = R/ideal(x^2 - y); x^3
    /// x*y
    fn "/"(cx, ring: Ring, ideal: &Value as IDEAL) -> Ring {
        let ideal = pair(cx, &ring.zero().into(), ideal)?.1;
        if *ideal.ring() != ring {
            bail!("expected an ideal of the ring that is divided");
        }
        if ring == Ring::integers() {
            return cx.call("/", &[ring.into(), Value::sequence(ideal.generators().to_vec())])?.to();
        }
        ideal.quotient_ring(&cx.control)?
    }
    /// The ideal of the minors of one size.
    /// >>> R = QQ[a..d]; minors(2, matrix {{a,b,c},{b,c,d}})
    /// ideal(-b^2+a*c, -b*c+a*d, -c^2+b*d)
    fn "minors"(cx, size: i64, matrix: Matrix;
        Limit => limit: Bound = Bound(None), Strategy => _strategy: Option<&Value> = None) -> Ideal {
        let size = size.max(0) as usize;
        let minors = match limit.0 {
            Some(_) => first_minors(cx, &matrix, size, limit.count())?,
            None => matrix.minors(size, &cx.control)?,
        };
        Ideal::new(matrix.ring(), minors)
    }
    /// The ideal of the permanents of one size.
    /// >>> R = QQ[a..d]; permanents(2, matrix {{a,b},{c,d}})
    /// ideal(b*c+a*d)
    fn "permanents"(cx, size: i64, matrix: Matrix) -> Ideal {
        Ideal::new(matrix.ring(), matrix.permanents(size.max(0) as usize, &cx.control)?)
    }
    /// The ideal of the Pfaffians of one size, of a skew-symmetric matrix.
    /// >>> R = QQ[a..f]; pfaffians(4, genericSkewMatrix(R, a, 4))
    /// ideal(c*d-b*e+a*f)
    fn "pfaffians"(cx, size: usize, matrix: Matrix) -> Ideal {
        Ideal::new(matrix.ring(), matrix.pfaffians(size, &cx.control)?)
    }
}

/// The first nonzero minors, without computing or listing the others.
fn first_minors(cx: &Cx, matrix: &Matrix, size: usize, count: usize) -> Result<Vec<Element>> {
    let subsets = |n: usize| {
        std::iter::successors((size <= n).then(|| (0..size).collect_vec()), move |set| {
            let raised = (0..size).find(|&i| set[i] + 1 < set.get(i + 1).copied().unwrap_or(n))?;
            Some((0..raised).chain([set[raised] + 1]).chain(set[raised + 1..].iter().copied()).collect())
        })
    };
    let choices = subsets(matrix.width())
        .flat_map(|columns| subsets(matrix.height()).map(move |rows| (rows, columns.clone())));
    let minors = choices.map(|(rows, columns)| -> Result<Element> {
        cx.control.check()?;
        Ok(matrix.submatrix(&rows, &columns, &cx.control)?.determinant(&cx.control)?)
    });
    minors.filter_ok(|minor| !minor.is_zero()).take(count).collect()
}

/// The value of an option such as `Limit`: an integer, alone or in a list, or no bound at all.
#[derive(Clone, Copy)]
pub(super) struct Bound(pub Option<i64>);

impl Bound {
    pub fn count(self) -> usize {
        self.0.and_then(|n| usize::try_from(n).ok()).unwrap_or(usize::MAX)
    }
}

impl<'a> Arg<'a> for Bound {
    fn classes() -> Vec<&'static Type> {
        vec![&ZZ, &INFINITE_NUMBER]
    }

    fn from_value(value: &'a Value) -> Result<Self> {
        Ok(Bound(match value.as_list() {
            _ if value.is_null() || matches!(value.downcast(), Some(Infinity::Positive)) => None,
            Some([]) => None,
            Some([only]) => Some(only.to()?),
            _ => Some(value.to()?),
        }))
    }
}
