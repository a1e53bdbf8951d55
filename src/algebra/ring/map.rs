//! Homomorphisms between rings.

use indexmap::IndexSet;

use super::{Degree, Element, Matrix, Monoid, Ring};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, PolyRing, Substitution, Term};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// Given by the image of each flat variable of the source; numbers go to numbers.
/// It need not respect the source's relations: see [`RingMap::is_well_defined`].
#[derive(Clone, Debug)]
pub struct RingMap {
    source: Ring,
    target: Ring,
    images: Vec<Element>,
    /// The images of the unit degrees.
    degree_map: Vec<Degree>,
    /// Sends the variables to the numerators of their images, and further ones to the distinct denominators.
    flat: Substitution,
    /// For each variable whose image has a denominator, the number of that further variable.
    denominators: Vec<Option<usize>>,
}

impl RingMap {
    /// `images` are elements of the target, one for each flat variable of the source.
    pub fn new(target: &Ring, source: &Ring, images: Vec<Element>) -> RingMap {
        debug_assert_eq!(images.len(), source.flat().variables());
        let mut distinct = IndexSet::new();
        let denominators =
            images.iter().map(|f| Some(distinct.insert_full(f.denominator()?.clone()).0)).collect();
        let flat = images.iter().map(|f| f.numerator().clone()).chain(distinct).collect();
        let length = source.degree_length();
        let degree_map = (0..length).map(|i| {
            let unit: Degree = (0..length).map(|j| i64::from(i == j)).collect();
            if length == target.degree_length() { unit } else { target.promote_degree(source, &unit) }
        });
        RingMap {
            degree_map: degree_map.collect(),
            flat: Substitution::new(target.flat(), flat),
            source: source.clone(),
            target: target.clone(),
            images,
            denominators,
        }
    }

    /// With other images of the unit degrees.
    pub fn with_degree_map(self, degree_map: Vec<Degree>) -> RingMap {
        RingMap { degree_map, ..self }
    }

    pub fn source(&self) -> &Ring {
        &self.source
    }

    pub fn target(&self) -> &Ring {
        &self.target
    }

    /// One for each flat variable of the source.
    pub fn images(&self) -> &[Element] {
        &self.images
    }

    pub fn apply_to_degree(&self, degree: &[i64]) -> Degree {
        let column = |i: usize| self.degree_map.iter().map(|image| image[i]).collect::<Degree>();
        (0..self.target.degree_length()).map(|i| Monoid::weigh(&column(i), degree)).collect()
    }

    /// The image of an element of the source.
    pub fn apply(&self, f: &Element, control: &Control) -> Result<Element> {
        let numerator = self.apply_flat(f.numerator(), control)?;
        let Some(denominator) = f.denominator() else { return Ok(numerator) };
        let denominator = self.apply_flat(denominator, control)?;
        if denominator.is_zero() {
            return Err(Error::invalid("division by zero: the substitution makes a denominator vanish"));
        }
        if self.target.is_field() {
            return numerator.divide(&denominator, control);
        }
        let (quotient, remainder) = numerator.div_rem(&denominator, control)?;
        let is_exact =
            remainder.is_zero() && (self.target.is_plain() || denominator.try_inverse(control)?.is_some());
        is_exact
            .then_some(quotient)
            .ok_or_else(|| Error::invalid("the image of a denominator is not a unit of the target"))
    }

    /// The image of a polynomial of the source's flat ring.
    pub fn apply_flat(&self, f: &Poly, control: &Control) -> Result<Element> {
        let (variables, all) = (self.images.len(), self.flat.images().len());
        if all == variables {
            return self.target.element(self.flat.apply(f, control)?, control);
        }
        // Homogenising with one variable for each denominator puts all the terms over a common one.
        let powers = |m: &Monomial| {
            Monomial::from_powers(
                m.powers().filter_map(|(v, e)| Some((variables + self.denominators[v]?, e))),
            )
        };
        let common = f.monomials().try_fold(Monomial::one(), |lcm, m| powers(m).map(|own| lcm.lcm(&own)))?;
        let homogenize = |term: &Term| {
            Ok(Term {
                monomial: term.monomial.times(&common.colon(&powers(&term.monomial)?))?,
                ..term.clone()
            })
        };
        let larger = PolyRing::grevlex(f.ground(), all);
        let numerator = Poly::from_terms(&larger, f.terms().iter().map(homogenize).collect::<Result<_>>()?);
        let denominator = self.flat.apply(&larger.monomial(common), control)?;
        self.target.fraction(self.flat.apply(&numerator, control)?, Some(denominator), control)
    }

    pub fn apply_to_matrix(&self, matrix: &Matrix, control: &Control) -> Result<Matrix> {
        matrix.transport(
            &self.target,
            |degree| self.apply_to_degree(degree),
            |entry| self.apply(entry, control),
        )
    }

    /// This map after `first`, whose target must be this one's source.
    pub fn compose(&self, first: &RingMap, control: &Control) -> Result<RingMap> {
        let images = first.images.iter().map(|image| self.apply(image, control)).collect::<Result<_>>()?;
        let degree_map = first.degree_map.iter().map(|degree| self.apply_to_degree(degree)).collect();
        Ok(RingMap::new(&self.target, &first.source, images).with_degree_map(degree_map))
    }

    /// Whether the relations of the source, and its characteristic, go to zero, and numbers have images.
    pub fn is_well_defined(&self, control: &Control) -> Result<bool> {
        use crate::algebra::poly::Ground::{Integers, Prime, Rationals, Reals};
        let numbers_map = match self.source.ground() {
            _ if self.target.is_zero() => true,
            Integers => true,
            Rationals => matches!(self.target.ground(), Rationals | Reals),
            Prime(_) => self.source.characteristic() == self.target.characteristic(),
            Reals => self.target.ground() == Reals,
        };
        for relation in self.source.relations().iter().filter(|_| numbers_map) {
            if !self.apply_flat(relation, control)?.is_zero() {
                return Ok(false);
            }
        }
        Ok(numbers_map)
    }

    /// Whether each variable goes to zero or to a homogeneous element of the degree that its own goes to.
    pub fn is_homogeneous(&self) -> bool {
        let fits = |(image, degree): (&Element, &Degree)| {
            image.is_homogeneous() && image.degree().is_none_or(|own| own == self.apply_to_degree(degree))
        };
        self.source.is_graded()
            && self.target.is_graded()
            && self.images.iter().zip(self.source.degrees()).all(fits)
    }
}

impl PartialEq for RingMap {
    fn eq(&self, other: &RingMap) -> bool {
        (&self.source, &self.target, &self.images) == (&other.source, &other.target, &other.images)
    }
}
