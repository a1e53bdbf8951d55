//! A reduced Gröbner basis, and normal forms modulo it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::f4::{Field, Rationals, Reducer, Space};
use super::meter::{Attempt, Halt, Meter};
use super::{Hints, basis, integers};
use crate::algebra::arith::PrimeField;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// In a ring with more variables, the packed form that is kept has only those of the basis.
const PACKED_VARIABLES: usize = 512;

/// A cheap handle to a reduced Gröbner basis.
#[derive(Clone)]
pub struct Basis(Arc<Shared>);

struct Shared {
    space: Space,
    elements: Vec<Poly>,
    modular: OnceLock<Reducer<PrimeField>>,
    rational: OnceLock<Reducer<Rationals>>,
}

impl Basis {
    /// From the elements of a reduced basis, as [`Basis::elements`] gives them.
    pub fn from_reduced(ring: &PolyRing, elements: Vec<Poly>) -> Basis {
        Basis::in_space(Space::of_ring(ring), elements)
    }

    pub(super) fn in_space(space: Space, elements: Vec<Poly>) -> Basis {
        Basis(Arc::new(Shared { space, elements, modular: OnceLock::new(), rational: OnceLock::new() }))
    }

    /// From any Gröbner basis, which is only minimalised and interreduced.
    pub fn from_groebner(ring: &PolyRing, elements: &[Poly], control: &Control) -> Result<Basis> {
        basis(ring, elements, &Hints { known: elements.len(), ..Hints::default() }, control)
    }

    pub fn ring(&self) -> &PolyRing {
        &self.0.space.ring
    }

    /// By increasing leading terms; monic over a field.
    pub fn elements(&self) -> &[Poly] {
        &self.0.elements
    }

    pub fn is_unit(&self) -> bool {
        self.elements().first().is_some_and(Poly::is_one)
    }

    /// The normal form: the one polynomial congruent to `f` of which no term can be reduced.
    pub fn reduce(&self, f: &Poly, control: &Control) -> Result<Poly> {
        Ok(self.reduce_all(std::slice::from_ref(f), control)?.swap_remove(0))
    }

    /// The normal forms, found together.
    pub fn reduce_all(&self, polynomials: &[Poly], control: &Control) -> Result<Vec<Poly>> {
        if self.elements().is_empty() || polynomials.iter().all(Poly::is_zero) {
            return Ok(polynomials.to_vec());
        }
        Meter::unlimited(control, |meter| match self.ring().ground() {
            Ground::Prime(field) => self.normal_forms(field, &self.0.modular, polynomials, meter),
            Ground::Rationals => self.normal_forms(Rationals, &self.0.rational, polynomials, meter),
            Ground::Integers => {
                polynomials.iter().map(|f| integers::normal_form(f, self.elements(), meter)).collect()
            }
            Ground::Reals => Err(Error::unsupported("a normal form over the inexact field RR").into()),
        })
    }

    pub fn contains(&self, f: &Poly, control: &Control) -> Result<bool> {
        self.contains_all(std::slice::from_ref(f), control)
    }

    pub fn contains_all(&self, polynomials: &[Poly], control: &Control) -> Result<bool> {
        // Most failures show early, so the batches start small.
        let (mut rest, mut size) = (polynomials, 1);
        while !rest.is_empty() {
            let (batch, later) = rest.split_at(size.min(rest.len()));
            if !self.reduce_all(batch, control)?.iter().all(Poly::is_zero) {
                return Ok(false);
            }
            (rest, size) = (later, 8 * size);
        }
        Ok(true)
    }

    fn normal_forms<D: Field>(
        &self,
        domain: D,
        kept: &OnceLock<Reducer<D>>,
        polynomials: &[Poly],
        meter: &Meter,
    ) -> Attempt<Vec<Poly>> {
        match kept.get().map(|reducer| reducer.normal_forms(polynomials, meter)) {
            None | Some(Err(Halt::Overflow)) => {}
            Some(outcome) => return outcome,
        }
        let (Shared { space, elements, .. }, variables) = (&*self.0, self.ring().variables());
        let everything = elements.iter().chain(polynomials);
        space.with_layout(everything, &vec![1; variables], variables <= PACKED_VARIABLES, |store| {
            let reducer = Reducer::new(domain, store, elements)?.0;
            let forms = reducer.normal_forms(polynomials, meter)?;
            kept.get_or_init(|| reducer);
            Ok(forms)
        })
    }
}

impl fmt::Debug for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.elements().fmt(f)
    }
}
