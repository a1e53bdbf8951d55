//! Primes, radicals and primary decomposition.

use itertools::Itertools;

use super::ideal::{Bound, IDEAL};
use super::monomial::like;
use crate::algebra::presented::Ideal;
use crate::lang::prelude::*;

/// An option that only picks a strategy, or says how much to report.
type Advice<'a> = Option<&'a Value>;

builtins! {
    /// The minimal primes over an ideal, by increasing codimension: the irreducible components of its variety.
    /// >>> R = QQ[x,y,z]; minimalPrimes ideal(x*y, x*z)
    /// {ideal x, ideal(z, y)}
    fn "minimalPrimes"(cx, ideal: &Value as IDEAL;
        CodimensionLimit => limit: Bound = Bound(None), MinimalGenerators => _trimmed: bool = true,
        Strategy => _strategy: Advice = None, Verbosity => _verbosity: Advice = None) -> Vec<Value> {
        listed(cx, ideal, ideal.to::<Ideal>()?.minimal_primes(&cx.control)?, limit)?
    }
    /// Primary ideals with distinct radicals whose intersection is `I`, none of them redundant.
    /// >>> R = QQ[x,y]; primaryDecomposition ideal(x^2, x*y)
    /// {ideal x, ideal(y, x^2)}
    fn "primaryDecomposition"(cx, ideal: &Value as IDEAL;
        MinimalGenerators => _trimmed: bool = true, Strategy => _strategy: Advice = None) -> Vec<Value> {
        listed(cx, ideal, ideal.to::<Ideal>()?.primary_decomposition(&cx.control)?, Bound(None))?
    }
    /// The radicals of the components of `primaryDecomposition I`, in the same order.
    /// >>> R = QQ[x,y]; associatedPrimes ideal(x^2, x*y)
    /// {ideal x, ideal(y, x)}
    fn "associatedPrimes"(cx, ideal: &Value as IDEAL;
        CodimensionLimit => limit: Bound = Bound(None), MinimalGenerators => _trimmed: bool = true,
        Strategy => _strategy: Advice = None) -> Vec<Value> {
        listed(cx, ideal, ideal.to::<Ideal>()?.associated_primes(&cx.control)?, limit)?
    }
    /// The ideal of the elements that have a power in `I`.
    /// >>> R = QQ[x,y]; radical ideal(x^2*y, x*y^2)
    /// ideal(x*y)
    fn "radical"(cx, ideal: &Value as IDEAL; Strategy => _strategy: Advice = None, Unmixed => _unmixed: Advice = None,
        CompleteIntersection => _inside: Advice = None) -> Value {
        like(cx, ideal.to::<Ideal>()?.radical(&cx.control)?, &[ideal])?
    }
    /// Whether the quotient by an ideal is a domain.
    /// >>> R = QQ[x,y]; (isPrime ideal(x^2 + 1), isPrime ideal(x^2 + 1, y^2 + 1))
    /// (true, false)
    fn "isPrime"(cx, ideal: Ideal; Strategy => _strategy: Advice = None,
        Verbosity => _verbosity: Advice = None) -> bool {
        ideal.is_prime(&cx.control)?
    }
    /// Whether an ideal has exactly one associated prime; with a second ideal, whether that is the prime.
    /// >>> R = QQ[x,y]; (isPrimary ideal(x^2, y), isPrimary ideal(x^2, x*y))
    /// (true, false)
    fn "isPrimary"(cx, ideal: Ideal; Strategy => _strategy: Advice = None) -> bool { ideal.is_primary(&cx.control)? }
}

/// The components up to a codimension, of the class of the ideal that they come from.
fn listed(cx: &Cx, origin: &Value, components: Vec<Ideal>, limit: Bound) -> Result<Vec<Value>> {
    let mut listed: Vec<Value> =
        components.into_iter().map(|ideal| like(cx, ideal, &[origin])).try_collect()?;
    if let Bound(Some(limit)) = limit {
        let codimension = |ideal: &Value| cx.call("codim", std::slice::from_ref(ideal))?.to::<i64>();
        let codimensions: Vec<i64> = listed.iter().map(codimension).try_collect()?;
        listed.truncate(codimensions.partition_point(|&c| c <= limit));
    }
    Ok(listed)
}
