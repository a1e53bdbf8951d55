//! Normal forms modulo the relations of a ring.
//!
//! The flat order compares the other variables before the parameters, so a flat Gröbner basis is also one
//! over the field of fractions of the parameters (Gianni, Trager and Zacharias, 1988). Its elements in the
//! parameters alone reduce coefficients; the others rewrite monomials, at the price of a denominator.

use std::sync::{Arc, OnceLock};

use super::division::divide_with_remainder;
use super::fraction::cofactors;
use crate::algebra::Result;
use crate::algebra::groebner::{self, Basis, Hints};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::control::Control;

#[derive(Clone, Default)]
pub(super) struct Relations {
    basis: Vec<Poly>,
    /// The elements that reduce without denominators: all of them, unless the ring has parameters.
    integral: Vec<Poly>,
    reducer: Arc<OnceLock<Basis>>,
    rules: Vec<Rule>,
    parameters: usize,
}

/// A relation that leads with `coefficient * monomial`, where the coefficient is in the parameters alone.
#[derive(Clone)]
struct Rule {
    monomial: Monomial,
    coefficient: Poly,
    relation: Poly,
}

impl Relations {
    /// From a flat Gröbner basis and the first variable that is a parameter.
    pub fn of_basis(basis: Vec<Poly>, parameters: usize) -> Relations {
        let (mut integral, mut rules) = (Vec::new(), Vec::new());
        for relation in &basis {
            let Some(lead) = relation.leading_monomial() else { continue };
            let monomial = lead.restrict(|v| v < parameters);
            if monomial.is_one() || parameters == relation.ring().variables() {
                integral.push(relation.clone());
            } else {
                let coefficient = coefficient_of(relation, &monomial, parameters);
                rules.push(Rule { monomial, coefficient, relation: relation.clone() });
            }
        }
        rules.sort_by_key(|rule| rule.coefficient.degree());
        Relations { basis, integral, reducer: Arc::default(), rules, parameters }
    }

    /// A Gröbner basis of the ideal of some polynomials.
    pub fn complete(ring: &PolyRing, generators: &[Poly], control: &Control) -> Result<Vec<Poly>> {
        let nonzero: Vec<Poly> = generators.iter().filter(|g| !g.is_zero()).cloned().collect();
        Ok(match &nonzero[..] {
            [] => nonzero,
            [only] if ring.ground() != Ground::Integers => vec![only.monic()],
            [only] => vec![if only.leading_coefficient().is_negative() { -only } else { only.clone() }],
            _ => groebner::basis(ring, &nonzero, &Hints::default(), control)?.elements().to_vec(),
        })
    }

    pub fn basis(&self) -> &[Poly] {
        &self.basis
    }

    /// The relations among the parameters, if the ring has parameters.
    pub fn integral(&self) -> &[Poly] {
        &self.integral
    }

    /// The product of all that reduction may divide by.
    pub fn leading_coefficients(&self, ring: &PolyRing, control: &Control) -> Result<Poly> {
        ring.product(self.rules.iter().map(|rule| &rule.coefficient), control)
    }

    /// The normal form modulo the relations that need no denominators.
    pub fn reduce(&self, f: Poly, control: &Control) -> Result<Poly> {
        let leads = || self.integral.iter().filter_map(Poly::leading_monomial);
        if self.integral.is_empty() || !f.monomials().any(|m| leads().any(|lead| lead.divides(m))) {
            return Ok(f);
        }
        if let [only] = &self.integral[..] {
            return Ok(divide_with_remainder(&f, only, control)?.1);
        }
        self.reducer.get_or_init(|| Basis::from_reduced(f.ring(), self.integral.clone())).reduce(&f, control)
    }

    /// The normal form of a fraction, not yet in lowest terms.
    pub fn reduce_fraction(
        &self,
        mut numerator: Poly,
        mut denominator: Option<Poly>,
        control: &Control,
    ) -> Result<(Poly, Option<Poly>)> {
        let rewritable = |m: &Monomial| {
            let rule = self.rules.iter().find(|rule| rule.monomial.divides(m))?;
            Some((rule, m.restrict(|v| v < self.parameters)))
        };
        while !self.rules.is_empty() {
            control.check()?;
            let Some((rule, monomial)) = numerator.monomials().find_map(rewritable) else { break };
            let coefficient = coefficient_of(&numerator, &monomial, self.parameters);
            let (factor, scale) = cofactors(&coefficient, &rule.coefficient, control)?;
            let multiplier =
                factor.times(&factor.ring().monomial(monomial.colon(&rule.monomial)), control)?;
            numerator = numerator.times(&scale, control)? - rule.relation.times(&multiplier, control)?;
            denominator = Some(denominator.map_or(Ok(scale.clone()), |d| d.times(&scale, control))?);
        }
        Ok((self.reduce(numerator, control)?, denominator.map(|d| self.reduce(d, control)).transpose()?))
    }
}

/// The coefficient, a polynomial in the parameters, of a monomial in the other variables.
fn coefficient_of(f: &Poly, monomial: &Monomial, parameters: usize) -> Poly {
    f.map_monomials(f.ring(), |m| m.over(monomial).filter(|rest| rest.support().all(|v| v >= parameters)))
}
