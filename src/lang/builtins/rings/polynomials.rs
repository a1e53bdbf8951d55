//! The parts of a polynomial: degrees, terms, coefficients and derivatives.

use indexmap::IndexMap;
use itertools::Itertools;

use super::element::{pair, promote_element, variable_in};
use super::operations;
use super::order::compare_by_first;
use crate::algebra::poly::Term;
use crate::algebra::ring::{Element, Exponents, Kind, Matrix, Ring};
use crate::lang::prelude::*;

/// The ring of the coefficients, for an element that has terms.
fn coefficient_ring(f: &Element) -> Result<&Ring> {
    let ring = f.ring().coefficient_ring().filter(|_| !matches!(f.ring().kind(), Kind::Fraction(_)));
    ring.ok_or_else(|| Error::new("expected an element of a polynomial ring or of a quotient of one"))
}

fn runs(f: &Element) -> Result<impl Iterator<Item = &[Term]>> {
    coefficient_ring(f).map(|_| f.runs())
}

fn dense(f: &Element, exponents: &Exponents) -> Vec<i64> {
    let mut all = vec![0; f.ring().generator_count()];
    exponents.iter().for_each(|&(variable, exponent)| all[variable] = exponent);
    all
}

/// One weight for each flat variable; those that are not given are zero.
fn flat_weights(ring: &Ring, mut weights: Vec<i64>) -> Result<Vec<i64>> {
    if weights.len() > ring.flat().variables() {
        bail!("expected at most {} weights, but got {}", ring.flat().variables(), weights.len());
    }
    weights.resize(ring.flat().variables(), 0);
    Ok(weights)
}

/// Marks the flat variables that a list of variables or indices names; by default the ring's own.
fn chosen(cx: &Cx, ring: &Ring, variables: Option<&[Value]>) -> Result<Vec<bool>> {
    let count = ring.flat().variables();
    let mut marks: Vec<bool> =
        (0..count).map(|v| variables.is_none() && v < ring.generator_count()).collect();
    for item in
        variables.into_iter().flatten().flat_map(|v| v.as_sequence().unwrap_or(std::slice::from_ref(v)))
    {
        let index = if item.is(&ZZ) { item.to()? } else { variable_in(cx, ring, &item.to()?)? };
        *marks.get_mut(index).ok_or_else(|| item.expected("the index of a variable"))? = true;
    }
    Ok(marks)
}

/// `(M, C)` with the monomials as the columns of `M`, and `M * C = m` unless `wanted` leaves some out.
fn coefficients(
    cx: &Cx,
    m: &Matrix,
    variables: Option<&[Value]>,
    wanted: Option<Matrix>,
) -> Result<(Matrix, Matrix)> {
    let (ring, control) = (m.ring(), &cx.control);
    let is_main = chosen(cx, ring, variables)?;
    let mut found = IndexMap::<(usize, Element), Vec<(usize, Element)>>::new();
    for (j, column) in m.sparse_columns().iter().enumerate() {
        for (i, f) in column {
            for (monomial, coefficient) in f.coefficients_by(|v| is_main[v], control)? {
                found.entry((*i, monomial)).or_default().push((j, coefficient));
            }
        }
    }
    let keys: Vec<(usize, Element)> = match wanted {
        None => {
            found.keys().cloned().sorted_by(|a, b| b.0.cmp(&a.0).then_with(|| b.1.compare(&a.1))).collect()
        }
        Some(wanted) => {
            let wanted = operations::promote_matrix(cx, &wanted, ring)?;
            let key = |j: usize| match wanted.sparse_columns()[j][..] {
                [(i, ref f)]
                    if f.numerator().size() == 1
                        && f.numerator().leading_coefficient().is_one()
                        && i < m.height() =>
                {
                    Ok((i, f.clone()))
                }
                _ => bail!("expected monomials in the option Monomials"),
            };
            (0..wanted.width()).map(key).try_collect()?
        }
    };
    let monomials = Matrix::of_columns(m.target(), keys.iter().map(|key| vec![key.clone()]).collect());
    let mut table = Matrix::zero(monomials.source(), m.source(), control)?.with_degree(m.degree().to_vec());
    for (k, key) in keys.iter().enumerate() {
        found
            .get(key)
            .into_iter()
            .flatten()
            .for_each(|(j, coefficient)| table.set(k, *j, coefficient.clone()));
    }
    Ok((monomials, table))
}

/// The greatest term of each column, or all the terms that tie with it in the first `count` blocks of the order.
fn leading_terms(cx: &Cx, m: &Matrix, count: Option<usize>) -> Result<Matrix> {
    let ring = m.ring();
    let Some(monoid) = ring.monoid() else { bail!("expected a matrix over a polynomial ring") };
    let (blocks, position) = (ring.flat().order().blocks(), monoid.position);
    let compare = |count: usize, a: &Term, b: &Term| {
        compare_by_first(&blocks[..count.min(blocks.len())], &a.monomial, &b.monomial)
    };
    let spans_rows = count.is_some_and(|count| count <= position.after);
    let count = count.unwrap_or(blocks.len());
    let mut result = m.clone();
    for j in 0..m.width() {
        let leads =
            m.sparse_columns()[j].iter().filter_map(|(i, f)| Some((*i, f.numerator().leading_term()?)));
        let by_row = |a: usize, b: usize| if position.up { a.cmp(&b) } else { b.cmp(&a) };
        let Some((row, lead)) = leads.max_by(|a, b| compare(position.after, a.1, b.1).then(by_row(a.0, b.0)))
        else {
            continue;
        };
        for &(i, ref f) in m.sparse_columns()[j].iter().rev() {
            let terms = f.numerator().terms();
            let kept =
                terms.partition_point(|term| (i == row || spans_rows) && compare(count, term, lead).is_eq());
            result.set(i, j, f.with_terms(&terms[..kept], &cx.control)?);
        }
    }
    Ok(result)
}

fn homogenize(cx: &Cx, m: &Matrix, variable: &Element, weights: Option<Vec<i64>>) -> Result<Matrix> {
    let ring = m.ring();
    let variable = variable_in(cx, ring, variable)?;
    let (weights, shifts) = match weights {
        Some(weights) => (flat_weights(ring, weights)?, vec![0; m.height()]),
        None if ring.degree_length() == 1 => (ring.degrees().concat(), m.target().degrees().concat()),
        None => bail!("expected degrees of length 1, or a list of weights"),
    };
    if weights[variable] == 0 {
        bail!("cannot homogenize with a variable of degree 0");
    }
    let mut result = m.clone();
    for j in 0..m.width() {
        let ranges =
            m.column(j).zip(&shifts).filter_map(|(f, shift)| Some((f.weight_range(&weights)?, shift)));
        let ends = ranges.flat_map(|((low, high), &shift)| [low, high].map(|end| end.saturating_add(shift)));
        let goal = if weights[variable] > 0 { ends.max() } else { ends.min() }.unwrap_or(0);
        for (i, f) in m.column(j).enumerate() {
            result.set(i, j, f.homogenize(variable, &weights, goal.saturating_sub(shifts[i]), &cx.control)?);
        }
    }
    Ok(result.inferred())
}

fn support(m: &Matrix) -> Vec<usize> {
    let scalars = if m.ring().is_field() { m.ring().generator_count() } else { m.ring().scalars().start };
    let mut occurs = vec![false; m.ring().flat().variables()];
    for f in m.nonzero().flat_map(|f| std::iter::once(f.numerator()).chain(f.denominator())) {
        f.monomials().flat_map(|monomial| monomial.support()).for_each(|v| occurs[v] = true);
    }
    occurs.iter().take(scalars).positions(|&occurs| occurs).collect()
}

builtins! {
    /// The degree of an element, as a list; or its degree in one variable.
    /// >>> R = QQ[x,y]; degree(x^2*y + 1), degree(y, x^2*y + 1)
    /// ({3}, 1)
    fn "degree"(_, f: Element) -> Value { f.degree().map_or(Infinity::Negative.into(), Value::from) }
    fn "degree"(_, _number: &Value as NUMBER) -> Vec<i64> { Vec::new() }
    fn "degree"(cx, variable: Element, f: Element as RING_ELEMENT | NUMBER) -> Value {
        let (variable, f) = pair(cx, variable, f)?;
        let index = variable_in(cx, f.ring(), &variable)?;
        let below = f.denominator().map_or(0, |denominator| denominator.degree_in(index));
        if f.is_zero() { Infinity::Negative.into() } else { (i64::from(f.numerator().degree_in(index)) - i64::from(below)).into() }
    }
    /// Whether all the terms have one degree; for a matrix, the degree that its source and target ask for.
    /// >>> R = QQ[x,y]; isHomogeneous(x^2 + y)
    /// false
    fn "isHomogeneous"(_, f: Element as RING_ELEMENT | NUMBER) -> bool { f.ring().is_graded() && f.is_homogeneous() }
    /// The position of a variable in its ring, or null for another element.
    /// >>> R = QQ[x,y]; index y
    /// 1
    fn "index"(cx, f: Element) -> Option<usize> { variable_in(cx, f.ring(), &f).ok() }
    /// The positions of the variables that occur.
    /// >>> R = QQ[x,y,z]; indices(x*z + 1)
    /// {0, 2}
    fn "indices"(_, m: Matrix) -> Vec<usize> { support(&m) }

    /// The number of terms.
    /// >>> R = QQ[x,y]; size (x + y)^3
    /// 4
    fn "size"(_, f: Element) -> usize { runs(&f)?.count() }
    /// The terms, greatest first; with a ring, the terms that have their coefficients in it.
    /// >>> R = QQ[x,y]; terms(x + 2*y^2)
    /// {2*y^2, x}
    fn "terms"(cx, f: Element) -> Vec<Element> { runs(&f)?.map(|run| f.with_terms(run, &cx.control)).try_collect()? }
    fn "terms"(cx, base: Ring, f: Element) -> Vec<Element> {
        promote_element(cx, &base.one(), f.ring())?;
        let above = f.ring().flat().variables() - base.flat().variables();
        let pairs = f.coefficients_by(|v| v < above, &cx.control)?;
        pairs.iter().map(|(monomial, coefficient)| monomial.times(coefficient, &cx.control)).try_collect()?
    }
    /// The sum of `count` terms from a position on; a negative position counts from the end.
    /// >>> R = QQ[x]; someTerms((x + 1)^3, 1, 2)
    /// 3*x^2+3*x
    fn "someTerms"(cx, f: Element, first: i64, count: i64) -> Element {
        let all = runs(&f)?.collect_vec();
        let first = if first < 0 { first.saturating_add(all.len() as i64) } else { first };
        let end = if count < 0 { i64::MAX } else { first.saturating_add(count) };
        let [first, end] = [first, end].map(|i| i.clamp(0, all.len() as i64) as usize);
        f.with_terms(&all[first..end].concat(), &cx.control)?
    }
    /// The exponents and the coefficient of each term.
    /// >>> R = QQ[x,y]; listForm(3*x*y^2 + 1)
    /// {({1, 2}, 3), ({0, 0}, 1)}
    fn "listForm"(cx, f: Element) -> Value {
        Value::list(f.terms(&cx.control)?.into_iter().map(|(exponents, coefficient)| (dense(&f, &exponents), coefficient)))
    }
    /// The exponents of each term.
    /// >>> R = QQ[x,y]; exponents(x*y^2 + x)
    /// {{1, 2}, {1, 0}}
    fn "exponents"(_, f: Element) -> Vec<Vec<i64>> { runs(&f)?.map(|run| dense(&f, &f.exponents_of(run))).collect() }
    /// The coefficient of the greatest term.
    /// >>> R = QQ[x]; leadCoefficient(3*x^2 + x)
    /// 3
    fn "leadCoefficient"(cx, f: Element) -> Element {
        if f.ring().monoid().is_none() && f.ring().coefficient_ring().is_none() {
            return Ok(f);
        }
        runs(&f)?.next().map_or(Ok(coefficient_ring(&f)?.zero()), |run| f.coefficient_of(run, &cx.control))?
    }
    /// The monomial of the greatest term.
    /// >>> R = QQ[x]; leadMonomial(3*x^2 + x)
    /// x^2
    fn "leadMonomial"(cx, f: Element) -> Element {
        let Some(run) = runs(&f)?.next() else { bail!("the zero polynomial has no leading monomial") };
        f.ring().monomial(&f.exponents_of(run), &cx.control)?
    }
    /// The greatest term; `leadTerm(n, f)` keeps all the terms that tie with it in the first n parts of the order.
    /// >>> R = QQ[x,y, MonomialOrder => Lex]; leadTerm(2*x + y^2)
    /// 2*x
    fn "leadTerm"(cx, f: Element) -> Element { f.with_terms(runs(&f)?.next().unwrap_or_default(), &cx.control)? }
    fn "leadTerm"(cx, m: Matrix) -> Matrix { leading_terms(cx, &m, None)? }
    fn "leadTerm"(cx, blocks: i64, m: Matrix) -> Matrix { leading_terms(cx, &m, usize::try_from(blocks).ok())? }
    /// The coefficient of a monomial, in the coefficient ring.
    /// >>> R = QQ[x,y]; coefficient(x*y, (x + y)^2)
    /// 2
    fn "coefficient"(cx, monomial: Element as RING_ELEMENT | NUMBER, f: Element) -> Element {
        let monomial = promote_element(cx, &monomial, f.ring())?;
        let wanted = match &monomial.terms(&cx.control)?[..] {
            [(exponents, coefficient)] if coefficient.is_one() => exponents.clone(),
            _ => bail!("expected a monomial, but got {}", cx.brief(&monomial.into())),
        };
        f.run_with(&wanted).map_or(Ok(coefficient_ring(&f)?.zero()), |run| f.coefficient_of(run, &cx.control))?
    }
    internal "coefficientTable"(cx, m: Matrix, variables: Option<&[Value]>, monomials: Option<Matrix>) -> (Matrix, Matrix) {
        coefficients(cx, &m, variables, monomials)?
    }
    /// The least and the greatest weight of a term.
    /// >>> R = QQ[x,y]; weightRange({1, 5}, x^2 + y)
    /// (2, 5)
    fn "weightRange"(_, weights: Vec<i64>, f: Element) -> (i64, i64) {
        f.weight_range(&flat_weights(f.ring(), weights)?).ok_or_else(|| Error::new("the zero polynomial has no weights"))?
    }
    internal "termsOfWeight"(cx, f: Element, weights: Vec<i64>, low: Option<i64>, high: Option<i64>) -> Element {
        let (weights, range) = (flat_weights(f.ring(), weights)?, low.unwrap_or(i64::MIN)..=high.unwrap_or(i64::MAX));
        f.with_numerator(f.numerator().filter(|term| range.contains(&f.weight_of(&term.monomial, &weights))), &cx.control)?
    }
    internal "allDegrees"(_, ring: Ring) -> Vec<Vec<i64>> { ring.degrees().to_vec() }

    /// `diff(x, f)` is a partial derivative. Any polynomial acts as an operator, and matrices act entry by entry.
    /// >>> R = QQ[x,y]; diff(x*y, x^3*y^2)
    /// 6*x^2*y
    fn "diff"(cx, operator: Element as RING_ELEMENT | NUMBER, f: Element as RING_ELEMENT | NUMBER) -> Element {
        let (operator, f) = pair(cx, operator, f)?;
        f.differentiate(&operator, &cx.control)?
    }
    fn "diff"(cx, operators: Matrix, m: Matrix) -> Matrix {
        let (operators, m) = operations::pair(cx, &operators, &m)?;
        m.acted_on(&operators, &cx.control, |f, operator| f.differentiate(operator, &cx.control))?
    }
    /// Like `diff`, but a monomial divides the terms that it can, with no factor from their exponents.
    /// >>> R = QQ[x,y]; contract(x, x^3*y + y)
    /// x^2*y
    fn "contract"(cx, operator: Element as RING_ELEMENT | NUMBER, f: Element as RING_ELEMENT | NUMBER) -> Element {
        let (operator, f) = pair(cx, operator, f)?;
        f.contract(&operator, &cx.control)?
    }
    fn "contract"(cx, operators: Matrix, m: Matrix) -> Matrix {
        let (operators, m) = operations::pair(cx, &operators, &m)?;
        m.acted_on(&operators, &cx.control, |f, operator| f.contract(operator, &cx.control))?
    }
    /// Multiplies the terms by powers of a variable until all have one degree, or one weight.
    /// >>> R = QQ[x,h]; homogenize(x^2 + x + 1, h)
    /// x^2+x*h+h^2
    fn "homogenize"(cx, m: Matrix, variable: Element) -> Matrix { homogenize(cx, &m, &variable, None)? }
    fn "homogenize"(cx, m: Matrix, variable: Element, weights: Vec<i64>) -> Matrix { homogenize(cx, &m, &variable, Some(weights))? }
}
