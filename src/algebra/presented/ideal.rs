//! Ideals of a presented ring: generators, bases, and the operations that make new ideals.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::fractions::FractionBasis;
use super::integers;
use super::invariants::heft_weights;
use super::submodule::{is_relation, tidy};
use crate::algebra::groebner::{Basis, FreeModule, Vector};
use crate::algebra::ideal::{self as flat, cached};
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::ring::{Element, Ring};
use crate::algebra::{Error, Result, implicit};
use crate::control::Control;

/// A cheap handle; clones share their caches. The operands of an operation must lie in one ring.
#[derive(Clone)]
pub struct Ideal(Arc<Shared>);

struct Shared {
    ring: Ring,
    generators: Vec<Element>,
    flat: OnceLock<flat::Ideal>,
    /// These two are for rings with parameters.
    over_fractions: OnceLock<FractionBasis>,
    contraction: OnceLock<flat::Ideal>,
}

impl Ideal {
    /// The generators are kept as they are, with zeros and repetitions.
    pub fn new(ring: &Ring, generators: Vec<Element>) -> Ideal {
        Ideal(Arc::new(Shared {
            ring: ring.clone(),
            generators,
            flat: OnceLock::new(),
            over_fractions: OnceLock::new(),
            contraction: OnceLock::new(),
        }))
    }

    /// The image of an ideal of the flat ring. In a plain ring it keeps its generators and its caches.
    pub fn from_flat(ring: &Ring, ideal: flat::Ideal, control: &Control) -> Result<Ideal> {
        let image = Ideal::new(ring, nonzero_elements(ring, ideal.generators(), control)?);
        Ok(if ring.is_plain() { image.with_flat(ideal) } else { image })
    }

    /// The image of a flat ideal that contains the relations, on few generators if `trimmed`.
    pub(super) fn derived(
        ring: &Ring,
        ideal: flat::Ideal,
        trimmed: bool,
        control: &Control,
    ) -> Result<Ideal> {
        if trimmed && ring.is_plain() {
            return Ideal::new(ring, Vec::new()).with_flat(ideal).trim(control);
        }
        let generators = nonzero_elements(ring, ideal.generators(), control)?;
        let image = Ideal::new(ring, generators.iter().map(|f| tidy_element(f, control)).try_collect()?);
        let image = image.with_flat(ideal);
        if trimmed { image.trim(control) } else { Ok(image) }
    }

    fn with_flat(self, ideal: flat::Ideal) -> Ideal {
        self.0.flat.get_or_init(|| ideal);
        self
    }

    /// Records that the flat ideal is its own contraction. The caller has proven it.
    pub(super) fn known_contracted(self) -> Ideal {
        if let Some(ideal) = self.0.flat.get() {
            self.0.contraction.get_or_init(|| ideal.clone());
        }
        self
    }

    pub fn ring(&self) -> &Ring {
        &self.0.ring
    }

    pub fn generators(&self) -> &[Element] {
        &self.0.generators
    }

    /// A flat ideal that contains the relations and has this one as its image.
    pub fn flat(&self) -> Result<&flat::Ideal> {
        cached(&self.0.flat, || {
            self.ring().require_global_order()?;
            let (ring, numerators) = (self.ring(), numerators(self.generators()));
            if ring.relations().is_empty() {
                return Ok(flat::Ideal::new(ring.flat(), numerators));
            }
            let relations =
                flat::Ideal::from_basis(Basis::from_reduced(ring.flat(), ring.relations().to_vec()));
            Ok(if self.is_zero() { relations } else { relations.plus(numerators) })
        })
    }

    /// All the flat polynomials whose images lie in this ideal.
    pub fn contraction(&self, control: &Control) -> Result<&flat::Ideal> {
        let Some(basis) = self.over_fractions(control)? else { return self.flat() };
        cached(&self.0.contraction, || {
            if basis.contains_one() {
                return Ok(flat::Ideal::unit(self.ring().flat()));
            }
            basis
                .leading_coefficients()
                .try_fold(self.flat()?.clone(), |ideal, h| ideal.saturate_by(&h, control))
        })
    }

    /// The basis over the field of fractions, if the ring has parameters.
    pub(super) fn over_fractions(&self, control: &Control) -> Result<Option<&FractionBasis>> {
        if self.ring().parameters().is_empty() {
            return Ok(None);
        }
        let basis = cached(&self.0.over_fractions, || {
            Ok(FractionBasis::new(self.ring(), self.flat()?.basis(control)?.elements()))
        });
        basis.map(Some)
    }

    /// The reduced Gröbner basis without the relations, by increasing leading terms.
    pub fn basis(&self, control: &Control) -> Result<Vec<Element>> {
        if let Some(basis) = self.over_fractions(control)? {
            return basis.elements(control);
        }
        let (ring, elements) = (self.ring(), self.flat()?.basis(control)?.elements());
        let own = elements.iter().filter(|g| !g.leading_term().is_some_and(|lead| is_relation(ring, lead)));
        own.map(|g| tidy_element(&ring.element(g.clone(), control)?, control)).collect()
    }

    /// The normal forms.
    pub fn reduce_all(&self, elements: &[Element], control: &Control) -> Result<Vec<Element>> {
        if let Some(basis) = self.over_fractions(control)? {
            return elements.iter().map(|f| basis.reduce(f, control)).collect();
        }
        let forms = self.flat()?.basis(control)?.reduce_all(&numerators(elements), control)?;
        forms.into_iter().map(|f| self.ring().element(f, control)).collect()
    }

    pub fn contains_all(&self, elements: &[Element], control: &Control) -> Result<bool> {
        if self.ring().parameters().is_empty() {
            self.flat()?.contains_all(&numerators(elements), control)
        } else {
            Ok(self.reduce_all(elements, control)?.iter().all(Element::is_zero))
        }
    }

    pub fn is_subset(&self, other: &Ideal, control: &Control) -> Result<bool> {
        other.contains_all(self.generators(), control)
    }

    pub fn equals(&self, other: &Ideal, control: &Control) -> Result<bool> {
        if self.generators() == other.generators() {
            Ok(true)
        } else if self.ring().parameters().is_empty() {
            self.flat()?.equals(other.flat()?, control)
        } else {
            Ok(self.is_subset(other, control)? && other.is_subset(self, control)?)
        }
    }

    pub fn is_zero(&self) -> bool {
        self.generators().iter().all(Element::is_zero)
    }

    pub fn is_unit(&self, control: &Control) -> Result<bool> {
        match self.over_fractions(control)? {
            Some(basis) => Ok(basis.contains_one()),
            None => self.flat()?.is_unit(control),
        }
    }

    /// A new quotient ring, or the ring itself for the zero ideal.
    pub fn quotient_ring(&self, control: &Control) -> Result<Ring> {
        let ring = self.ring();
        if self.is_zero() || self.generators().len() == 1 || *ring == Ring::integers() {
            return ring.quotient(self.generators(), control);
        }
        Ok(ring
            .quotient_by_basis(self.generators().to_vec(), self.flat()?.basis(control)?.elements().to_vec()))
    }

    /// On the generators of both.
    pub fn plus(&self, other: &Ideal) -> Ideal {
        Ideal::new(self.ring(), [self.generators(), other.generators()].concat())
    }

    /// Becomes the sum, in place unless the handle is shared.
    pub fn absorb(&mut self, other: &Ideal) {
        let mut generators = match Arc::get_mut(&mut self.0) {
            Some(own) => std::mem::take(&mut own.generators),
            None => self.generators().to_vec(),
        };
        generators.extend_from_slice(other.generators());
        *self = Ideal::new(self.ring(), generators);
    }

    /// On all the products of a generator of each.
    pub fn product(&self, other: &Ideal, control: &Control) -> Result<Ideal> {
        reserve_generators(self.generators().len() as f64 * other.generators().len() as f64, control)?;
        let pairs = self.generators().iter().cartesian_product(other.generators());
        let products = pairs.map(|(f, g)| control.check().map(|()| f.times(g, control))?);
        Ok(Ideal::new(self.ring(), products.try_collect()?))
    }

    /// On the products of so many generators, in lexicographic order.
    pub fn pow(&self, exponent: u64, control: &Control) -> Result<Ideal> {
        let generators = self.generators();
        if generators.len() <= 1 && exponent > 0 {
            let powers = generators.iter().map(|f| f.pow(&exponent.into(), control));
            return Ok(Ideal::new(self.ring(), powers.try_collect()?));
        }
        let count = (1..generators.len()).map(|k| 1.0 + exponent as f64 / k as f64).product();
        reserve_generators(count, control)?;
        // Each product remembers its last factor, so that it is formed in one order only.
        let mut products = vec![(0, self.ring().one())];
        for _ in 0..exponent {
            let longer = products.iter().flat_map(|(last, f)| (*last..generators.len()).map(move |i| (i, f)));
            products = longer
                .map(|(i, f)| {
                    control.check()?;
                    Ok((i, f.times(&generators[i], control)?))
                })
                .collect::<Result<_>>()?;
        }
        Ok(Ideal::new(self.ring(), products.into_iter().map(|(_, f)| f).collect()))
    }

    /// The intersection of ideals of `ring`, on few generators if `trimmed`.
    pub fn intersect_all(ring: &Ring, ideals: &[Ideal], trimmed: bool, control: &Control) -> Result<Ideal> {
        let flats: Vec<_> = ideals.iter().map(|ideal| ideal.flat().cloned()).try_collect()?;
        Ideal::derived(ring, flat::Ideal::intersect_all(ring.flat(), &flats, control)?, trimmed, control)
    }

    /// `I : J`, on few generators if `trimmed`.
    pub fn quotient(&self, other: &Ideal, trimmed: bool, control: &Control) -> Result<Ideal> {
        Ideal::derived(
            self.ring(),
            self.flat()?.quotient(&other.without_relations(), control)?,
            trimmed,
            control,
        )
    }

    /// `I : J^∞`, on few generators if `trimmed`.
    pub fn saturate(&self, other: &Ideal, trimmed: bool, control: &Control) -> Result<Ideal> {
        Ideal::derived(
            self.ring(),
            self.flat()?.saturate(&other.without_relations(), control)?,
            trimmed,
            control,
        )
    }

    fn without_relations(&self) -> flat::Ideal {
        flat::Ideal::new(self.ring().flat(), numerators(self.generators()))
    }

    /// The ideal of the members that are free of some flat variables, none of them a scalar.
    pub fn eliminate(&self, variables: &[usize], control: &Control) -> Result<Ideal> {
        let ring = self.ring();
        if variables.iter().any(|v| ring.scalars().contains(v)) {
            return Err(Error::invalid("cannot eliminate a generator of the field of coefficients"));
        }
        let eliminate =
            if ring.ground() == Ground::Integers { integers::eliminate } else { implicit::eliminate };
        let part = eliminate(self.flat()?, variables, control)?;
        let part = if ring.relations().is_empty() { part } else { part.plus(ring.relations().to_vec()) };
        Ideal::derived(ring, part, !ring.scalars().is_empty(), control)
    }

    /// The same ideal on minimal generators if it has a positive grading, and otherwise on few.
    pub fn trim(&self, control: &Control) -> Result<Ideal> {
        let (ring, ideal) = (self.ring(), self.flat()?);
        let tidy_all = |polynomials: &[Poly]| -> Result<Vec<Element>> {
            let elements = nonzero_elements(ring, polynomials, control)?;
            by_degree(ring, &elements).map(|f| tidy_element(f, control)).collect()
        };
        if ring.is_plain() {
            let generators = tidy_all(ideal.minimal_generators(control)?)?;
            let ideal = ideal.regenerated(numerators(&generators));
            return Ok(Ideal::new(ring, generators).with_flat(ideal));
        }
        let generators = match ideal.grading(control)?.filter(|_| ring.scalars().is_empty()) {
            Some(weights) => {
                let free = FreeModule::graded(ring.flat(), weights.to_vec(), vec![0]);
                let own = as_vectors(ideal.generators());
                let minimal = free.minimal_generators(&own, &as_vectors(ring.relations()), control)?;
                tidy_all(&minimal.iter().filter_map(|vector| vector.get(0).cloned()).collect_vec())?
            }
            None => {
                let from_basis = without_consequences(ring, &self.basis(control)?, control)?;
                let from_generators = without_consequences(ring, self.generators(), control)?;
                if from_generators.len() < from_basis.len() { from_generators } else { from_basis }
            }
        };
        Ok(Ideal(Arc::new(Shared {
            ring: ring.clone(),
            generators,
            flat: self.0.flat.clone(),
            over_fractions: self.0.over_fractions.clone(),
            contraction: self.0.contraction.clone(),
        })))
    }
}

/// What remains when each element that those of lower degree generate is dropped.
fn without_consequences(ring: &Ring, elements: &[Element], control: &Control) -> Result<Vec<Element>> {
    let mut span = Ideal::new(ring, Vec::new());
    for f in by_degree(ring, elements) {
        if !span.contains_all(std::slice::from_ref(f), control)? {
            let larger = span.flat()?.plus([f.numerator().clone()]);
            span = Ideal::new(ring, [span.generators(), &[tidy_element(f, control)?]].concat())
                .with_flat(larger);
        }
    }
    Ok(span.generators().to_vec())
}

/// By increasing degree under the heft, and then in the ring's order.
fn by_degree<'a>(ring: &Ring, elements: &'a [Element]) -> impl Iterator<Item = &'a Element> + use<'a> {
    let mut weights = heft_weights(ring);
    weights.resize(ring.flat().variables(), 0);
    let degree = |f: &&Element| f.numerator().monomials().map(|m| m.weighted_degree(&weights)).max();
    elements.iter().sorted_by(|f, g| f.compare(g)).sorted_by_cached_key(degree)
}

fn tidy_element(f: &Element, control: &Control) -> Result<Element> {
    let tidied = tidy(f.ring(), vec![(0, f.clone())], 0, control)?;
    Ok(tidied.into_iter().next().map_or_else(|| f.clone(), |(_, tidied)| tidied))
}

fn nonzero_elements(ring: &Ring, polynomials: &[Poly], control: &Control) -> Result<Vec<Element>> {
    polynomials.iter().map(|f| ring.element(f.clone(), control)).filter_ok(|f| !f.is_zero()).collect()
}

fn numerators(elements: &[Element]) -> Vec<Poly> {
    elements.iter().map(|f| f.numerator().clone()).collect()
}

fn as_vectors(polynomials: &[Poly]) -> Vec<Vector> {
    polynomials.iter().map(|f| Vector::from_dense([f.clone()])).collect()
}

fn reserve_generators(count: f64, control: &Control) -> Result<()> {
    /// A generator takes at least this many bytes.
    const GENERATOR: f64 = 200.0;
    Ok(control.reserve(count * GENERATOR, "the generators of this ideal")?)
}
