//! Gröbner bases and normal forms over a field of fractions.
//!
//! In an order that compares the parameters last, a flat Gröbner basis is also one over their fractions, and
//! saturating by its leading coefficients gives the contraction.
//! Reference: Gianni, Trager and Zacharias, *Gröbner bases and primary decomposition*, Section 3.

use itertools::Itertools;

use super::submodule::is_relation;
use crate::algebra::Result;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::algebra::ring::{Element, Ring};
use crate::control::Control;

#[derive(Clone)]
pub(super) struct FractionBasis {
    ring: Ring,
    /// Its elements are the normal forms.
    quotient: Ring,
    /// The minimal leading monomials, increasing, each with its coefficient in the parameters.
    leads: Vec<(Monomial, Poly)>,
}

impl FractionBasis {
    /// From a reduced flat basis, by increasing leading terms, of an ideal that contains the relations.
    pub fn new(ring: &Ring, basis: &[Poly]) -> FractionBasis {
        let (mut leads, mut rules) = (Vec::<(Monomial, Poly)>::new(), ring.relations().to_vec());
        for f in basis.iter().filter(|f| f.leading_term().is_some_and(|term| !is_relation(ring, term))) {
            if let Some(part) = leading_part(f, ring.parameters().start)
                && !leads.iter().any(|(monomial, _)| monomial.divides(&part.0))
            {
                leads.push(part);
                rules.push(f.clone());
            }
        }
        FractionBasis { ring: ring.clone(), quotient: ring.quotient_by_basis(Vec::new(), rules), leads }
    }

    pub fn contains_one(&self) -> bool {
        self.quotient.is_zero()
    }

    /// All that reduction may divide by.
    pub fn leading_coefficients(&self) -> impl Iterator<Item = Poly> {
        let parts =
            self.quotient.relations().iter().filter_map(|f| leading_part(f, self.ring.parameters().start));
        parts
            .filter(|(monomial, h)| !monomial.is_one() && !h.is_constant())
            .map(|(_, h)| h.primitive())
            .unique()
    }

    /// The reduced basis: each leading monomial that the relations leave alone, less its normal form.
    pub fn elements(&self, control: &Control) -> Result<Vec<Element>> {
        let mut elements = Vec::new();
        for (monomial, _) in &self.leads {
            let power = self.ring.flat().monomial(monomial.clone());
            let lead = self.ring.element(power.clone(), control)?;
            if *lead.numerator() == power && lead.denominator().is_none() {
                elements.push(lead.minus(&self.reduce(&lead, control)?, control)?);
            }
        }
        Ok(elements)
    }

    /// The normal form.
    pub fn reduce(&self, f: &Element, control: &Control) -> Result<Element> {
        let moved = |f: &Element, ring: &Ring| {
            ring.fraction(f.numerator().clone(), f.denominator().cloned(), control)
        };
        moved(&moved(f, &self.quotient)?, &self.ring)
    }
}

/// The leading monomial in the first `count` variables, and its coefficient, a polynomial in the others.
pub(super) fn leading_part(f: &Poly, count: usize) -> Option<(Monomial, Poly)> {
    let monomial = f.leading_monomial()?.restrict(|v| v < count);
    let coefficient =
        f.map_monomials(f.ring(), |m| m.over(&monomial).filter(|rest| rest.support().all(|v| v >= count)));
    Some((monomial, coefficient))
}
