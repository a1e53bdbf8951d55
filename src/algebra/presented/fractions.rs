//! Gröbner bases and normal forms over a field of fractions.
//!
//! In an order that compares positions first and the parameters last, a flat Gröbner basis is also one over the
//! fractions of the parameters, and saturating by its leading coefficients gives the contraction.
//! A vector is reduced as a linear form in new variables, one for each position.
//! Reference: Gianni, Trager and Zacharias, *Gröbner bases and primary decomposition*, Section 3.

use itertools::Itertools;

use super::submodule::is_relation;
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::groebner::Vector;
use crate::algebra::monomial::{Monomial, Order};
use crate::algebra::poly::Poly;
use crate::algebra::ring::{Element, Monoid, Ring};
use crate::control::Control;

#[derive(Clone)]
pub(super) struct FractionBasis {
    ring: Ring,
    rank: usize,
    /// Here linear forms are in normal form.
    forms: Ring,
    /// The minimal leading terms, increasing.
    leads: Vec<Lead>,
}

#[derive(Clone)]
struct Lead {
    position: usize,
    /// Free of the parameters.
    monomial: Monomial,
    /// In the parameters alone.
    coefficient: Poly,
}

impl FractionBasis {
    /// From a reduced flat basis, by increasing leading terms, of a submodule that contains the relations.
    pub fn new(ring: &Ring, rank: usize, basis: &[Vector], control: &Control) -> Result<FractionBasis> {
        let free = ring.polynomial(Monoid::ungraded(Order::lex(rank)), control)?;
        let (mut leads, mut rules) = (Vec::<Lead>::new(), free.relations().to_vec());
        for vector in basis {
            control.check()?;
            let Some((position, f)) = vector.entries().last() else { continue };
            let is_new = f.leading_term().is_some_and(|term| !is_relation(ring, term));
            if let Some((monomial, coefficient)) = leading_part(f, ring.parameters().start).filter(|_| is_new)
                && !leads.iter().any(|lead| lead.position == *position && lead.monomial.divides(&monomial))
            {
                leads.push(Lead { position: *position, monomial, coefficient });
                rules.push(linear_form(&free, rank, vector)?);
            }
        }
        Ok(FractionBasis {
            ring: ring.clone(),
            rank,
            forms: free.quotient_by_basis(Vec::new(), rules),
            leads,
        })
    }

    /// For an ideal, whether it is the whole ring.
    pub fn contains_one(&self) -> bool {
        self.ring.is_zero() || self.leads.iter().any(|lead| lead.monomial.is_one())
    }

    /// All that reduction may divide by.
    pub fn leading_coefficients(&self) -> impl Iterator<Item = Poly> {
        let of_relations = self.ring.relations().iter().filter_map(|relation| {
            let (monomial, coefficient) = leading_part(relation, self.ring.parameters().start)?;
            (!monomial.is_one()).then_some(coefficient)
        });
        let own = self.leads.iter().map(|lead| lead.coefficient.clone());
        own.chain(of_relations).filter(|h| !h.is_constant()).map(|h| h.primitive()).unique()
    }

    /// The reduced basis: each leading monomial that is not zero in the ring, less its normal form.
    pub fn elements(&self, control: &Control) -> Result<Vec<Vec<Element>>> {
        let mut elements = Vec::new();
        for Lead { position, monomial, .. } in &self.leads {
            let power = self.ring.flat().monomial(monomial.clone());
            let lead = self.ring.element(power.clone(), control)?;
            if *lead.numerator() == power && lead.denominator().is_none() {
                let mut vector = vec![self.ring.zero(); self.rank];
                vector[*position] = lead;
                let form = self.reduce(&vector, control)?;
                elements.push(vector.iter().zip(&form).map(|(f, g)| f.minus(g, control)).try_collect()?);
            }
        }
        Ok(elements)
    }

    /// The normal form of a vector.
    pub fn reduce(&self, vector: &[Element], control: &Control) -> Result<Vec<Element>> {
        let (ring, rank) = (&self.ring, self.rank);
        let (numerators, denominator) = ring.clear_denominators(vector, control)?;
        let form = linear_form(&self.forms, rank, &Vector::from_dense(numerators))?;
        let form =
            self.forms.fraction(form, Some(denominator.rename(self.forms.flat(), |v| v + rank)), control)?;
        let down = |f: &Poly| f.rename(ring.flat(), |v| v - rank);
        let entry =
            |v| ring.fraction(down(&form.numerator().derivative(v)), form.denominator().map(down), control);
        (0..rank).rev().map(entry).collect()
    }
}

/// The first variable, which is the greatest, stands for the last position.
fn linear_form(forms: &Ring, rank: usize, vector: &Vector) -> Result<Poly> {
    let summands = vector.entries().iter().map(|(position, f)| {
        f.rename(forms.flat(), |v| v + rank).times_term(&Rat::ONE, &Monomial::variable(rank - 1 - position))
    });
    summands.process_results(|summands| forms.flat().sum(summands))
}

/// The leading monomial in the first `count` variables, and its coefficient, a polynomial in the others.
pub(super) fn leading_part(f: &Poly, count: usize) -> Option<(Monomial, Poly)> {
    let monomial = f.leading_monomial()?.restrict(|v| v < count);
    let coefficient =
        f.map_monomials(f.ring(), |m| m.over(&monomial).filter(|rest| rest.support().all(|v| v >= count)));
    Some((monomial, coefficient))
}
