//! Arithmetic on ideals, comparisons, elimination, and kernels of ring maps.

use itertools::Itertools;

use super::ideal::{Bound, IDEAL, generated_by, in_one_ring, pair};
use super::monomial::{is_monomial, like};
use crate::algebra::presented::Ideal;
use crate::algebra::ring::{Element, Matrix, Monoid, Ring, RingMap};
use crate::lang::prelude::*;

builtins! {
    /// The ideal on the generators of both.
    /// >>> R = QQ[x,y]; ideal(x^2) + ideal(y)
    /// ideal(x^2, y)
    fn "+"(cx, a: &Value as IDEAL, b: &Value as IDEAL | RING_ELEMENT | NUMBER) -> Value { sum(cx, a, b)? }
    fn "+"(cx, a: &Value as RING_ELEMENT | NUMBER, b: &Value as IDEAL) -> Value { sum(cx, a, b)? }
    /// The ideal on the products of the generators.
    /// >>> R = QQ[x,y]; ideal(x, y) * ideal(x)
    /// ideal(x^2, x*y)
    fn "*"(cx, a: &Value as IDEAL, b: &Value as IDEAL | RING_ELEMENT | NUMBER) -> Value { product(cx, a, b)? }
    fn "*"(cx, a: &Value as RING_ELEMENT | NUMBER, b: &Value as IDEAL) -> Value { product(cx, a, b)? }
    fn "^"(cx, base: &Value as IDEAL, exponent: u64) -> Value {
        if !is_monomial(base) || exponent < 2 {
            return like(cx, base.to::<Ideal>()?.pow(exponent, &cx.control)?, &[base]);
        }
        // Minimalising on the way keeps the number of generators down.
        let half = cx.call("^", &[base.clone(), (exponent / 2).into()])?;
        let square = product(cx, &half, &half)?;
        if exponent.is_multiple_of(2) { square } else { product(cx, &square, base)? }
    }
    /// Whether two ideals have the same elements. The integers 0 and 1 stand for their ideals.
    /// >>> R = QQ[x,y]; (ideal(x + y, y) == ideal(x, y), ideal(x, x - 1) == 1)
    /// (true, true)
    fn "=="(cx, a: &Value as IDEAL, b: &Value as IDEAL) -> bool {
        let (a, b) = pair(cx, a, b)?;
        a.equals(&b, &cx.control)?
    }
    fn "=="(cx, ideal: Ideal, n: Int) -> bool { equals_integer(cx, &ideal, &n)? }
    fn "=="(cx, n: Int, ideal: Ideal) -> bool { equals_integer(cx, &ideal, &n)? }
    fn "isSubset"(cx, a: &Value as IDEAL, b: &Value as IDEAL) -> bool {
        let (a, b) = pair(cx, a, b)?;
        a.is_subset(&b, &cx.control)?
    }
    /// The normal form modulo an ideal, which is zero exactly for its members.
    /// >>> R = QQ[x,y]; x^3 % ideal(x^2 - y)
    /// x*y
    fn "%"(cx, f: &Value as RING_ELEMENT | NUMBER, ideal: &Value as IDEAL) -> Element {
        let (f, ideal) = pair(cx, f, ideal)?;
        ideal.reduce_all(f.generators(), &cx.control)?.swap_remove(0)
    }
    fn "%"(cx, matrix: Matrix, ideal: &Value as IDEAL) -> Matrix {
        let ideal = pair(cx, &matrix.ring().zero().into(), ideal)?.1;
        let matrix = matrix.promote(ideal.ring(), &cx.control)?;
        let mut forms = ideal.reduce_all(&matrix.nonzero().cloned().collect::<Vec<_>>(), &cx.control)?.into_iter();
        matrix.map(|entry| Ok(forms.next().unwrap_or_else(|| entry.clone())))?
    }
    /// The same ideal on minimal generators if it is homogeneous, and otherwise on few.
    /// >>> R = QQ[x,y]; trim ideal(x^2, x^2 + y^2, x^3)
    /// ideal(y^2, x^2)
    fn "trim"(cx, ideal: &Value as IDEAL; Strategy => _strategy: Option<&Value> = None) -> Value {
        if is_monomial(ideal) { ideal.clone() } else { ideal.to::<Ideal>()?.trim(&cx.control)?.into() }
    }
    /// The generators of `trim I`, as a matrix.
    /// >>> R = QQ[x,y]; entries mingens ideal(x, x*y)
    /// {{x}}
    fn "mingens"(cx, ideal: Ideal; Strategy => _strategy: Option<&Value> = None) -> Matrix {
        Matrix::of_row(ideal.ring(), ideal.trim(&cx.control)?.generators().to_vec())
    }
    /// The intersection of any number of ideals, or of a list of them.
    /// >>> R = QQ[x,y,z]; intersect(ideal(x, y), ideal z)
    /// ideal(y*z, x*z)
    fn "intersect"(cx, first: &Value as IDEAL, others: Rest;
        MinimalGenerators => trimmed: bool = true, Strategy => _strategy: Option<&Value> = None) -> Value {
        let operands = std::iter::once(first).chain(others.iter()).collect_vec();
        let (ring, ideals) = in_one_ring(cx, operands.iter().map(|value| value.to()).try_collect()?)?;
        like(cx, Ideal::intersect_all(&ring, &ideals, trimmed, &cx.control)?, &operands)?
    }
    /// The ideal `I : J` of all `f` such that `f*J` lies in `I`.
    /// >>> R = QQ[x,y]; quotient(ideal(x^2*y), x)
    /// ideal(x*y)
    fn "quotient"(cx, a: &Value as IDEAL, b: &Value as IDEAL | RING_ELEMENT | NUMBER;
        MinimalGenerators => trimmed: bool = true, DegreeLimit => limit: Bound = Bound(None),
        Strategy => _strategy: Option<&Value> = None) -> Value {
        let (ideal, divisor) = pair(cx, a, b)?;
        like(cx, up_to(ideal.quotient(&divisor, trimmed, &cx.control)?, limit), &[a, b])?
    }
    fn ":"(cx, a: &Value as IDEAL, b: &Value as IDEAL | RING_ELEMENT | NUMBER) -> Value {
        cx.call("quotient", &[a.clone(), b.clone()])?
    }
    /// The ideal of all `f` such that `f*J^k` lies in `I` for some `k`. A list is taken one member after
    /// another, and without `J` the ideal of the variables is meant.
    /// >>> R = QQ[x,y]; saturate(ideal(x^2*y), x)
    /// ideal y
    fn "saturate"(cx, a: &Value as IDEAL, others: Rest;
        MinimalGenerators => trimmed: bool = true, DegreeLimit => limit: Bound = Bound(None),
        Strategy => _strategy: Option<&Value> = None) -> Value {
        let mut ideal: Ideal = a.to()?;
        let variables = [Value::list(ideal.ring().generators(&cx.control)?.to_vec())];
        let divisors = match others.0 {
            [] => &variables,
            [only] => only.as_list().unwrap_or(others.0),
            _ => bail!("expected an ideal, an element or a list to saturate by, but got {} arguments", others.len()),
        };
        for (i, divisor) in divisors.iter().enumerate() {
            let (_, both) = in_one_ring(cx, vec![ideal, generated_by(cx, divisor)?])?;
            ideal = both[0].saturate(&both[1], trimmed && i + 1 == divisors.len(), &cx.control)?;
        }
        like(cx, up_to(ideal, limit), &std::iter::once(a).chain(others.iter()).collect_vec())?
    }
    /// The ideal of the members of `I` that are free of a variable, or of a list of them.
    /// >>> R = QQ[t,x,y]; eliminate(t, ideal(x - t^2, y - t^3))
    /// ideal(x^3-y^2)
    fn "eliminate"(cx, variables: &Value as RING_ELEMENT | VISIBLE_LIST, ideal: Ideal) -> Ideal {
        ideal.eliminate(&variable_indices(cx, variables, ideal.ring())?, &cx.control)?
    }
    fn "eliminate"(cx, ideal: Ideal, variables: &Value as RING_ELEMENT | VISIBLE_LIST) -> Ideal {
        ideal.eliminate(&variable_indices(cx, variables, ideal.ring())?, &cx.control)?
    }
    /// The ideal of the elements that a ring map sends to zero. `SubringLimit` bounds the number of generators.
    /// >>> R = QQ[x,y]; S = QQ[t]; kernel map(S, R, {t^2, t^3})
    /// ideal(x^3-y^2)
    fn "kernel"(cx, map: &RingMap;
        SubringLimit => limit: Bound = Bound(None), Strategy => _strategy: Option<&Value> = None) -> Ideal {
        let kernel = Ideal::kernel(map, &cx.control)?;
        match kernel.generators().split_at_checked(limit.count()) {
            Some((first, [_, ..])) => Ideal::new(map.source(), first.to_vec()),
            _ => kernel,
        }
    }
    /// The ideal of the elements that a ring map sends into an ideal.
    /// >>> R = QQ[x,y]; S = QQ[t]; preimage(map(S, R, {t^2, t^3}), ideal(t - 1))
    /// ideal(y-1, x-1)
    fn "preimage"(cx, map: &RingMap, ideal: Ideal) -> Ideal {
        if ideal.ring() != map.target() {
            bail!("expected an ideal of the target of the map");
        }
        ideal.preimage(map, &cx.control)?
    }
    /// Whether every element of the target is an image.
    /// >>> R = QQ[x,y]; S = QQ[t]; (isSurjective map(S, R, {t^2, t^3}), isSurjective map(S, R, {t^2, t^2 + t}))
    /// (false, true)
    fn "isSurjective"(cx, map: &RingMap) -> bool { map.is_surjective(&cx.control)? }
}

fn sum(cx: &Cx, a: &Value, b: &Value) -> Result<Value> {
    let (first, second) = pair(cx, a, b)?;
    like(cx, first.plus(&second), &[a, b])
}

fn product(cx: &Cx, a: &Value, b: &Value) -> Result<Value> {
    let (first, second) = pair(cx, a, b)?;
    like(cx, first.product(&second, &cx.control)?, &[a, b])
}

fn equals_integer(cx: &Cx, ideal: &Ideal, n: &Int) -> Result<bool> {
    match n.to_i64() {
        Some(0) => Ok(ideal.is_zero()),
        Some(1) => Ok(ideal.is_unit(&cx.control)?),
        _ => {
            Err(Error::new(format!("cannot compare an ideal with {n}")).hint("only 0 and 1 stand for ideals"))
        }
    }
}

/// The ideal of the generators up to a degree.
fn up_to(ideal: Ideal, limit: Bound) -> Ideal {
    let (Bound(Some(limit)), ring) = (limit, ideal.ring()) else { return ideal };
    let is_low =
        |f: &&Element| f.degree().is_some_and(|d| Monoid::weigh(ring.heft().unwrap_or(&[1]), &d) <= limit);
    Ideal::new(ring, ideal.generators().iter().filter(is_low).cloned().collect())
}

/// The flat indices of a variable of the ring, or of a list of them.
pub(super) fn variable_indices(cx: &Cx, variables: &Value, ring: &Ring) -> Result<Vec<usize>> {
    let index = |value: &Value| {
        let element = value.to::<Element>().ok().filter(|f| ring.extends(f.ring()));
        let offset = |f: &Element| ring.flat().variables() - f.ring().flat().variables();
        element.and_then(|f| Some(f.as_variable()? + offset(&f))).ok_or_else(|| {
            Error::new(format!("{} is not a variable of {}", cx.brief(value), cx.brief(&ring.clone().into())))
                .hint("after another ring is made, `use R` gives the names back to the variables of R")
        })
    };
    variables.as_list().unwrap_or(std::slice::from_ref(variables)).iter().map(index).collect()
}
