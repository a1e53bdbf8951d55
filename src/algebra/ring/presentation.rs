//! A ring, as a quotient of a flat polynomial ring in which the last variables may be inverted.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::relations::Relations;
use super::{Degree, Element, Monoid};
use crate::algebra::arith::Int;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing};

/// A cheap handle. Two rings are equal only if they come from the same call of a constructor.
#[derive(Clone)]
pub struct Ring(Arc<(Presentation, Cached)>);

/// How a ring was made.
#[derive(Clone)]
pub enum Kind {
    Integers,
    Rationals,
    Reals,
    /// Its one flat variable is the imaginary unit.
    Complex,
    Polynomial {
        coefficients: Ring,
        monoid: Monoid,
    },
    /// `ZZ/p` is one too.
    Quotient {
        ambient: Ring,
        generators: Vec<Element>,
    },
    Fraction(Ring),
    /// A ring that its user declares to be a field.
    Field(Ring),
    Galois {
        ambient: Ring,
        order: Int,
    },
}

#[derive(Clone)]
pub(super) struct Presentation {
    pub kind: Kind,
    pub flat: PolyRing,
    pub relations: Relations,
    /// The first flat variable that belongs to a field.
    pub scalars: usize,
    /// The first flat variable that belongs to a field of fractions.
    pub parameters: usize,
    /// The flat variables that may have negative exponents.
    pub laurent: Vec<Range<usize>>,
    pub degrees: Arc<Vec<Degree>>,
    pub degree_length: usize,
    pub heft: Option<Degree>,
}

#[derive(Default)]
struct Cached {
    fractions: OnceLock<Ring>,
    variables: OnceLock<Vec<Element>>,
    label: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Ring {
    pub(super) fn new(presentation: Presentation) -> Ring {
        Ring(Arc::new((presentation, Cached::default())))
    }

    #[inline]
    pub(super) fn presentation(&self) -> &Presentation {
        &self.0.0
    }

    pub(super) fn cached_fractions(&self) -> &OnceLock<Ring> {
        &self.0.1.fractions
    }

    pub(super) fn cached_variables(&self) -> &OnceLock<Vec<Element>> {
        &self.0.1.variables
    }

    /// A place for what the layers above know about this ring, such as the names of its variables.
    pub fn label(&self) -> &OnceLock<Box<dyn Any + Send + Sync>> {
        &self.0.1.label
    }

    pub fn kind(&self) -> &Kind {
        &self.presentation().kind
    }

    /// The polynomial ring in all the variables of the tower, in which numerators and denominators lie.
    #[inline]
    pub fn flat(&self) -> &PolyRing {
        &self.presentation().flat
    }

    #[inline]
    pub fn ground(&self) -> Ground {
        self.flat().ground()
    }

    /// A Gröbner basis of the flat ideal that is divided out. It need not be saturated by the parameters.
    pub fn relations(&self) -> &[Poly] {
        self.presentation().relations.basis()
    }

    /// The last flat variables, in which every nonzero polynomial is inverted. The order eliminates the others.
    pub fn parameters(&self) -> Range<usize> {
        self.presentation().parameters..self.flat().variables()
    }

    /// The last flat variables, which generate the field of coefficients: the parameters, and before them
    /// the generators of `GF`, `toField` and `CC`. They do not count towards dimensions and degrees.
    pub fn scalars(&self) -> Range<usize> {
        self.presentation().scalars..self.flat().variables()
    }

    /// Whether some variables may have negative exponents.
    pub fn is_laurent(&self) -> bool {
        !self.presentation().laurent.is_empty()
    }

    /// Whether the ring is just its flat ring: it has no relations and no denominators.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.relations().is_empty() && self.parameters().is_empty() && !self.is_laurent()
    }

    /// Whether the ring is known, or declared, to be a field.
    pub fn is_field(&self) -> bool {
        match self.kind() {
            Kind::Integers | Kind::Polynomial { .. } => false,
            Kind::Quotient { ambient, .. } => {
                *ambient == Ring::integers() && self.characteristic().is_prime()
            }
            _ => true,
        }
    }

    pub fn is_zero(&self) -> bool {
        self.relations().iter().any(Poly::is_one)
    }

    pub fn characteristic(&self) -> Int {
        match self.relations().iter().find_map(Poly::as_constant) {
            Some(constant) => constant.numerator().abs(),
            None => self.ground().characteristic().into(),
        }
    }

    /// The ring that this one was made from.
    pub fn base(&self) -> Option<Ring> {
        match self.kind() {
            Kind::Integers => None,
            Kind::Rationals => Some(Ring::integers()),
            Kind::Reals => Some(Ring::rationals()),
            Kind::Complex => Some(Ring::reals()),
            Kind::Polynomial { coefficients: base, .. }
            | Kind::Quotient { ambient: base, .. }
            | Kind::Galois { ambient: base, .. }
            | Kind::Fraction(base)
            | Kind::Field(base) => Some(base.clone()),
        }
    }

    /// This ring, its base, and so on down to the integers.
    pub fn tower(&self) -> impl Iterator<Item = Ring> + use<> {
        std::iter::successors(Some(self.clone()), Ring::base)
    }

    /// The nearest polynomial ring or declared field in the tower, whose variables generate this ring.
    fn level(&self) -> Option<&Ring> {
        match self.kind() {
            Kind::Polynomial { .. } | Kind::Field(_) => Some(self),
            Kind::Quotient { ambient: base, .. }
            | Kind::Galois { ambient: base, .. }
            | Kind::Fraction(base) => base.level(),
            _ => None,
        }
    }

    pub fn coefficient_ring(&self) -> Option<&Ring> {
        match self.level()?.kind() {
            Kind::Polynomial { coefficients, .. } | Kind::Field(coefficients) => Some(coefficients),
            _ => None,
        }
    }

    pub fn monoid(&self) -> Option<&Monoid> {
        match self.level()?.kind() {
            Kind::Polynomial { monoid, .. } => Some(monoid),
            _ => None,
        }
    }

    /// The number of the ring's own variables, which are the first flat ones.
    pub fn generator_count(&self) -> usize {
        self.monoid().map_or(0, Monoid::variables)
    }

    /// The degree of each flat variable.
    pub fn degrees(&self) -> &[Degree] {
        &self.presentation().degrees
    }

    pub fn degree_length(&self) -> usize {
        self.presentation().degree_length
    }

    pub fn zero_degree(&self) -> Degree {
        vec![0; self.degree_length()]
    }

    /// A linear form that is positive on the degrees of the flat variables before the scalars.
    pub fn heft(&self) -> Option<&[i64]> {
        self.presentation().heft.as_deref()
    }

    /// The degree of a flat monomial.
    pub fn degree_of(&self, monomial: &Monomial) -> Degree {
        let mut degree = self.zero_degree();
        for (variable, exponent) in monomial.powers() {
            for (sum, part) in degree.iter_mut().zip(&self.degrees()[variable]) {
                *sum = sum.saturating_add(part.saturating_mul(exponent.into()));
            }
        }
        degree
    }

    /// Whether all the relations are homogeneous.
    pub fn is_graded(&self) -> bool {
        self.relations().iter().all(|relation| self.is_homogeneous(relation))
    }

    pub(super) fn is_homogeneous(&self, f: &Poly) -> bool {
        (0..self.degree_length()).all(|k| itertools::Itertools::all_equal(&mut self.term_degrees(f, k)))
    }

    /// One component of the degree of each term.
    pub(super) fn term_degrees(&self, f: &Poly, component: usize) -> impl Iterator<Item = i64> {
        let degrees = self.degrees();
        let add = move |sum: i64, (v, e): (usize, u32)| {
            sum.saturating_add(degrees[v][component].saturating_mul(e.into()))
        };
        f.monomials().map(move |monomial| monomial.powers().fold(0, add))
    }
}

impl PartialEq for Ring {
    #[inline]
    fn eq(&self, other: &Ring) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Ring {}

/// Not by address, so that hashes are the same in every run.
impl Hash for Ring {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.flat().variables().hash(state);
    }
}

impl fmt::Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} / {:?}", self.flat(), self.relations())
    }
}
