//! Sparse polynomials, and the operations on them that cannot grow much.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};

use super::{Ground, PolyRing};
use crate::algebra::Result;
use crate::algebra::arith::{Rat, forward_operator};
use crate::algebra::monomial::Monomial;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub coefficient: Rat,
    pub monomial: Monomial,
}

/// Nonzero terms in decreasing order, shared between clones. The operands of an operation must lie in
/// one ring. `+` and `-` are operators; products can overflow or be cancelled, so they are methods.
#[derive(Clone)]
pub struct Poly {
    ring: PolyRing,
    terms: Arc<Vec<Term>>,
}

impl Poly {
    /// From nonzero terms in strictly decreasing order.
    pub fn from_sorted_terms(ring: &PolyRing, terms: Vec<Term>) -> Poly {
        debug_assert!(terms.is_sorted_by(|a, b| ring.order().compare(&a.monomial, &b.monomial).is_gt()));
        debug_assert!(terms.iter().all(|term| !term.coefficient.is_zero()));
        Poly { ring: ring.clone(), terms: Arc::new(terms) }
    }

    /// From terms in any order, with repetitions and zeros. Coefficients must lie in the ground ring.
    pub fn from_terms(ring: &PolyRing, mut terms: Vec<Term>) -> Poly {
        // The stable sort merges runs that are already in order, as the terms of summands are.
        terms.sort_by(|a, b| ring.order().compare(&b.monomial, &a.monomial));
        terms.dedup_by(|next, kept| {
            let same = next.monomial == kept.monomial;
            if same {
                kept.coefficient = ring.ground().add(&kept.coefficient, &next.coefficient);
            }
            same
        });
        terms.retain(|term| !term.coefficient.is_zero());
        Poly::from_sorted_terms(ring, terms)
    }

    #[inline]
    pub fn ring(&self) -> &PolyRing {
        &self.ring
    }

    #[inline]
    pub fn ground(&self) -> Ground {
        self.ring.ground()
    }

    #[inline]
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn into_terms(self) -> Vec<Term> {
        Arc::unwrap_or_clone(self.terms)
    }

    pub fn monomials(&self) -> impl DoubleEndedIterator<Item = &Monomial> + ExactSizeIterator + Clone {
        self.terms.iter().map(|term| &term.monomial)
    }

    pub fn coefficients(&self) -> impl DoubleEndedIterator<Item = &Rat> + ExactSizeIterator + Clone {
        self.terms.iter().map(|term| &term.coefficient)
    }

    /// The number of terms.
    #[inline]
    pub fn size(&self) -> usize {
        self.terms.len()
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn is_one(&self) -> bool {
        self.as_constant().is_some_and(|value| value.is_one())
    }

    /// Whether no variable occurs; zero is constant.
    pub fn is_constant(&self) -> bool {
        self.monomials().all(Monomial::is_one)
    }

    pub fn as_constant(&self) -> Option<Rat> {
        self.is_constant().then(|| self.leading_coefficient())
    }

    /// The variable, if the polynomial is one.
    pub fn as_variable(&self) -> Option<usize> {
        match self.terms() {
            [term] if term.coefficient.is_one() => term.monomial.as_variable(),
            _ => None,
        }
    }

    #[inline]
    pub fn leading_term(&self) -> Option<&Term> {
        self.terms.first()
    }

    #[inline]
    pub fn leading_monomial(&self) -> Option<&Monomial> {
        self.monomials().next()
    }

    /// Zero for the zero polynomial.
    pub fn leading_coefficient(&self) -> Rat {
        self.coefficients().next().cloned().unwrap_or_default()
    }

    pub fn coefficient(&self, monomial: &Monomial) -> Rat {
        let place = self.terms.binary_search_by(|term| self.ring.order().compare(monomial, &term.monomial));
        place.map_or(Rat::ZERO, |i| self.terms[i].coefficient.clone())
    }

    /// The total degree; 0 for the zero polynomial.
    pub fn degree(&self) -> u64 {
        self.monomials().map(Monomial::degree).max().unwrap_or(0)
    }

    /// The degree in one variable; 0 for the zero polynomial.
    pub fn degree_in(&self, variable: usize) -> u32 {
        self.monomials().map(|m| m.exponent(variable)).max().unwrap_or(0)
    }

    /// The degree in each variable of the ring.
    pub fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.ring.variables()];
        self.monomials().flat_map(Monomial::powers).for_each(|(v, e)| degrees[v] = degrees[v].max(e));
        degrees
    }

    /// The variables that occur, in increasing order.
    pub fn support(&self) -> Vec<usize> {
        self.monomials().flat_map(Monomial::support).sorted_unstable().dedup().collect()
    }

    pub fn is_homogeneous<W: Copy + Into<i64>>(&self, weights: &[W]) -> bool {
        self.monomials().map(|m| m.weighted_degree(weights)).all_equal()
    }

    /// The greatest monomial that divides every term.
    pub fn monomial_content(&self) -> Monomial {
        let mut monomials = self.monomials();
        let first = monomials.next().cloned().unwrap_or_default();
        monomials.fold(first, |gcd, m| if gcd.divides(m) { gcd } else { gcd.gcd(m) })
    }

    /// The terms that `keep` accepts.
    pub fn filter(&self, keep: impl Fn(&Term) -> bool) -> Poly {
        Poly::from_sorted_terms(&self.ring, self.terms.iter().filter(|term| keep(term)).cloned().collect())
    }

    /// Replaces each coefficient by an element of the ground ring, which may be zero.
    pub fn map_coefficients(&self, map: impl Fn(&Rat) -> Rat) -> Poly {
        let terms = self
            .terms
            .iter()
            .map(|t| Term { coefficient: map(&t.coefficient), monomial: t.monomial.clone() });
        Poly::from_sorted_terms(&self.ring, terms.filter(|term| !term.coefficient.is_zero()).collect())
    }

    /// Replaces each monomial by one of `target`, which has the same ground ring, or drops its term.
    pub fn map_monomials(&self, target: &PolyRing, map: impl Fn(&Monomial) -> Option<Monomial>) -> Poly {
        let image = |t: &Term| Some(Term { monomial: map(&t.monomial)?, coefficient: t.coefficient.clone() });
        Poly::from_terms(target, self.terms.iter().filter_map(image).collect())
    }

    /// The same terms in a ring over the same ground, which has at least the variables that occur.
    pub fn in_ring(&self, target: &PolyRing) -> Poly {
        if self.ring == *target { self.clone() } else { Poly::from_terms(target, self.terms.to_vec()) }
    }

    /// Moves to a ring over the same ground by a map that is injective on the variables that occur.
    pub fn rename(&self, target: &PolyRing, new_index: impl Fn(usize) -> usize) -> Poly {
        self.map_monomials(target, |m| Some(m.rename(&new_index)))
    }

    /// Moves to a ring over another ground. Elements of a prime field lift to balanced integers.
    pub fn change_ground(&self, target: &PolyRing) -> Result<Poly> {
        let image = |term: &Term| {
            let coefficient = target.ground().element(self.ground().balanced(&term.coefficient))?;
            Ok(Term { coefficient, monomial: term.monomial.clone() })
        };
        Ok(Poly::from_terms(target, self.terms.iter().map(image).collect::<Result<_>>()?))
    }

    /// The product with an element of the ground ring.
    pub fn scale(&self, factor: &Rat) -> Poly {
        if factor.is_one() { self.clone() } else { self.map_coefficients(|c| self.ground().mul(c, factor)) }
    }

    /// Divided by the leading coefficient, if that is a unit.
    pub fn monic(&self) -> Poly {
        self.ground().inverse(&self.leading_coefficient()).map_or_else(|_| self.clone(), |c| self.scale(&c))
    }

    /// The constant `c` with `self = c * self.primitive()`.
    pub fn content(&self) -> Rat {
        match self.ground() {
            Ground::Integers | Ground::Rationals if self.leading_coefficient().is_negative() => {
                -Rat::content(self.coefficients())
            }
            Ground::Integers | Ground::Rationals => Rat::content(self.coefficients()),
            Ground::Prime(_) | Ground::Reals => self.leading_coefficient(),
        }
    }

    /// The canonical scalar multiple: over ZZ and QQ, coprime integer coefficients of which the first is
    /// positive; otherwise monic.
    pub fn primitive(&self) -> Poly {
        match (self.ground(), self.content()) {
            (_, content) if content.is_one() => self.clone(),
            (Ground::Integers | Ground::Rationals, content) => {
                self.map_coefficients(|c| c.over_content(&content).into())
            }
            _ => self.monic(),
        }
    }

    pub fn derivative(&self, variable: usize) -> Poly {
        let x = Monomial::variable(variable);
        let terms = self.terms.iter().filter_map(|term| {
            let coefficient = self.ground().mul(&term.coefficient, &term.monomial.exponent(variable).into());
            (!coefficient.is_zero()).then(|| Term { coefficient, monomial: term.monomial.colon(&x) })
        });
        Poly::from_sorted_terms(&self.ring, terms.collect())
    }

    /// As a polynomial in the variables that `is_main` accepts: each monomial in them with its coefficient,
    /// a polynomial in the others. The monomials come in decreasing lexicographic order.
    pub fn coefficients_by(&self, is_main: impl Fn(usize) -> bool) -> Vec<(Monomial, Poly)> {
        let mut groups = BTreeMap::<Monomial, Vec<Term>>::new();
        for Term { coefficient, monomial } in self.terms() {
            let rest =
                Term { coefficient: coefficient.clone(), monomial: monomial.restrict(|v| !is_main(v)) };
            groups.entry(monomial.restrict(&is_main)).or_default().push(rest);
        }
        groups.into_iter().rev().map(|(m, terms)| (m, Poly::from_sorted_terms(&self.ring, terms))).collect()
    }

    /// The nonzero coefficients of the powers of one variable, highest power first.
    pub fn coefficients_in(&self, variable: usize) -> Vec<(u32, Poly)> {
        self.coefficients_by(|v| v == variable).into_iter().map(|(m, c)| (m.exponent(variable), c)).collect()
    }

    /// The ring's order on the first terms that differ, then their coefficients.
    pub fn compare(&self, other: &Poly) -> Ordering {
        let compare = |(a, b): (&Term, &Term)| {
            self.ring
                .order()
                .compare(&a.monomial, &b.monomial)
                .then_with(|| a.coefficient.cmp(&b.coefficient))
        };
        let first_difference =
            self.terms.iter().zip(other.terms()).map(compare).find(|ordering| ordering.is_ne());
        first_difference.unwrap_or(self.size().cmp(&other.size()))
    }

    fn merge(&self, other: &Poly, combine: impl Fn(Ground, &Rat, &Rat) -> Rat) -> Poly {
        debug_assert!(self.ring == other.ring);
        let order = self.ring.order();
        let pairs =
            self.terms.iter().merge_join_by(other.terms(), |a, b| order.compare(&b.monomial, &a.monomial));
        let terms = pairs.filter_map(|pair| {
            let (coefficient, term) = match pair {
                EitherOrBoth::Left(a) => return Some(a.clone()),
                EitherOrBoth::Right(b) => (combine(self.ground(), &Rat::ZERO, &b.coefficient), b),
                EitherOrBoth::Both(a, b) => (combine(self.ground(), &a.coefficient, &b.coefficient), b),
            };
            (!coefficient.is_zero()).then(|| Term { coefficient, monomial: term.monomial.clone() })
        });
        Poly::from_sorted_terms(&self.ring, terms.collect())
    }
}

impl Add for &Poly {
    type Output = Poly;
    fn add(self, other: &Poly) -> Poly {
        self.merge(other, Ground::add)
    }
}

impl Sub for &Poly {
    type Output = Poly;
    fn sub(self, other: &Poly) -> Poly {
        self.merge(other, Ground::sub)
    }
}

forward_operator!(Poly: Add add AddAssign add_assign, Sub sub SubAssign sub_assign);

impl Neg for &Poly {
    type Output = Poly;
    fn neg(self) -> Poly {
        self.map_coefficients(|c| self.ground().neg(c))
    }
}

impl Neg for Poly {
    type Output = Poly;
    fn neg(self) -> Poly {
        -&self
    }
}

impl PartialEq for Poly {
    fn eq(&self, other: &Poly) -> bool {
        self.terms == other.terms
    }
}

impl Eq for Poly {}

impl Hash for Poly {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.hash(state);
    }
}
