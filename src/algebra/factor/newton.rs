//! What the Newton polytope of a polynomial without a monomial factor says about its factors, whose
//! polytopes add up to it (Ostrowski).

use itertools::Itertools;
use num_integer::Integer;

use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;

/// The number of lattice steps on the segment between two monomials.
fn steps(a: &Monomial, b: &Monomial) -> u32 {
    a.colon(b).powers().chain(b.colon(a).powers()).fold(0, |gcd, (_, e)| e.gcd(&gcd))
}

/// Whether the polytope is a pyramid that cannot be shrunk towards its apex, and so is no sum.
/// Reference: Gao, *Absolute irreducibility of polynomials via Newton polytopes* (2001), Theorem 4.2.
pub fn is_rigid_pyramid(f: &Poly) -> bool {
    let mut occurrences = vec![0usize; f.ring().variables()];
    f.monomials().flat_map(Monomial::support).for_each(|v| occurrences[v] += 1);
    f.monomials().filter(|apex| apex.support().any(|v| occurrences[v] == 1)).any(|apex| {
        // The first and the last term in a monomial order are vertices of the base.
        let mut base = f.monomials().filter(|&m| m != apex);
        let vertices = base.next().into_iter().chain(base.next_back());
        vertices.fold(0, |gcd, vertex| steps(apex, vertex).gcd(&gcd)) == 1
    })
}

/// A polytope that is a segment: the polynomial is a form in two coprime monomials.
pub struct Segment {
    up: Monomial,
    down: Monomial,
    /// A variable of `up`, which stands for `up / down`.
    variable: usize,
}

impl Segment {
    /// `None` also for a polynomial in one variable.
    pub fn of(f: &Poly) -> Option<Segment> {
        let (low, high) = f.monomials().minmax().into_option()?;
        let length = steps(low, high);
        let root = |m: &Monomial| Monomial::from_sorted(m.powers().map(|(v, e)| (v, e / length)));
        let variable = high.support().next().filter(|_| low.is_coprime_to(high))?;
        let segment = Segment { up: root(high), down: root(low), variable };
        let on_it = |m: &Monomial| segment.point(segment.position(m), length).as_ref() == Some(m);
        (low.support().len() + high.support().len() > 1 && f.monomials().all(on_it)).then_some(segment)
    }

    fn position(&self, monomial: &Monomial) -> u32 {
        monomial.exponent(self.variable) / self.up.exponent(self.variable)
    }

    fn point(&self, position: u32, length: u32) -> Option<Monomial> {
        self.up.pow(position).ok()?.times(&self.down.pow(length.checked_sub(position)?).ok()?).ok()
    }

    /// The polynomial in one variable that has the same factors.
    pub fn flatten(&self, f: &Poly) -> Poly {
        f.map_monomials(f.ring(), |m| Some(Monomial::power(self.variable, self.position(m)))).primitive()
    }

    pub fn restore(&self, factor: &Poly) -> Poly {
        let length = factor.degree_in(self.variable);
        factor.map_monomials(factor.ring(), |m| self.point(m.exponent(self.variable), length)).primitive()
    }
}
