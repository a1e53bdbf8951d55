//! Partial characters: what binomial equations say about points whose coordinates are not zero.
//!
//! The equations `x^u = c` hold for the `u` in a lattice, and `c` is a homomorphism on it. Their ideal is
//! prime when the lattice is saturated. Reference: Eisenbud and Sturmfels, *Binomial ideals*, section 2.

use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};

use super::Ideal;
use crate::algebra::arith::{Int, Rat};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Result, binomial, lattice};
use crate::control::Control;

/// The equation `x^exponents = value`, with the nonzero exponents by increasing variable.
#[derive(Clone)]
struct Equation {
    exponents: Vec<(usize, Int)>,
    value: Rat,
}

impl Equation {
    fn ratio(top: &Monomial, bottom: &Monomial, value: Rat) -> Equation {
        let signed = |m: &Monomial, sign: i64| {
            m.powers().map(|(v, e)| (v, Int::new(sign * i64::from(e)))).collect_vec()
        };
        Equation { exponents: add(&signed(top, 1), &Int::ONE, &signed(bottom, -1)), value }
    }

    /// The equation of a polynomial with two terms.
    fn of_binomial(f: &Poly) -> Result<Equation> {
        let (ground, first, second) = (f.ground(), &f.terms()[0], &f.terms()[1]);
        let value = ground.neg(&ground.mul(&second.coefficient, &ground.inverse(&first.coefficient)?));
        Ok(Equation::ratio(&first.monomial, &second.monomial, value))
    }

    /// Multiplies by a power of another equation.
    fn absorb(&mut self, other: &Equation, power: &Int, ground: Ground, control: &Control) -> Result<()> {
        self.exponents = add(&self.exponents, power, &other.exponents);
        if !other.value.is_one() {
            let factor = match ground {
                Ground::Prime(field) => {
                    ground.pow(&other.value, power.residue(field.characteristic() - 1), control)?
                }
                _ => other.value.checked_pow(power, control)?,
            };
            self.value = ground.mul(&self.value, &factor);
        }
        Ok(())
    }
}

/// `a + factor * b` for sparse vectors.
fn add(a: &[(usize, Int)], factor: &Int, b: &[(usize, Int)]) -> Vec<(usize, Int)> {
    let sums = a.iter().merge_join_by(b, |x, y| x.0.cmp(&y.0)).map(|pair| match pair {
        EitherOrBoth::Left(x) => x.clone(),
        EitherOrBoth::Right(y) => (y.0, factor * &y.1),
        EitherOrBoth::Both(x, y) => (x.0, &x.1 + factor * &y.1),
    });
    let mut sum = Vec::with_capacity(a.len() + b.len());
    sum.extend(sums.filter(|entry| !entry.1.is_zero()));
    sum
}

/// Equations in echelon form; clones share them.
#[derive(Clone)]
pub struct Character {
    ring: PolyRing,
    /// For each variable, the equation that begins with it.
    pivots: Vec<Option<Arc<Equation>>>,
    rank: usize,
}

impl Character {
    /// The character on the zero lattice, for a ring over a field.
    pub fn trivial(ring: &PolyRing) -> Character {
        Character { ring: ring.clone(), pivots: vec![None; ring.variables()], rank: 0 }
    }

    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Cancels leading exponents for as long as a pivot divides them.
    fn reduce(&self, equation: &mut Equation, control: &Control) -> Result<()> {
        while let Some((variable, exponent)) = equation.exponents.first()
            && let Some(pivot) = &self.pivots[*variable]
            && let Some(quotient) = exponent.div_exact(&pivot.exponents[0].1)
        {
            equation.absorb(pivot, &-quotient, self.ring.ground(), control)?;
        }
        Ok(())
    }

    /// Adds the equation of a polynomial with two terms; `false` if that contradicts the others.
    pub fn impose(&mut self, binomial: &Poly, control: &Control) -> Result<bool> {
        let mut equation = Equation::of_binomial(binomial)?;
        loop {
            control.check()?;
            self.reduce(&mut equation, control)?;
            let Some((variable, exponent)) = equation.exponents.first().cloned() else {
                return Ok(equation.value.is_one());
            };
            let Some(pivot) = self.pivots[variable].take() else {
                self.pivots[variable] = Some(Arc::new(equation));
                self.rank += 1;
                return Ok(true);
            };
            // A step of Euclid's algorithm on the two leading exponents.
            equation.absorb(&pivot, &-(exponent / &pivot.exponents[0].1), self.ring.ground(), control)?;
            self.pivots[variable] =
                Some(Arc::new(std::mem::replace(&mut equation, Arc::unwrap_or_clone(pivot))));
        }
    }

    /// Whether the equation of a polynomial with two terms is a product of powers of ours.
    pub fn implies(&self, binomial: &Poly, control: &Control) -> Result<bool> {
        let mut equation = Equation::of_binomial(binomial)?;
        self.reduce(&mut equation, control)?;
        Ok(equation.exponents.is_empty() && equation.value.is_one())
    }

    fn lattice(&self) -> Vec<Vec<Int>> {
        let dense = |equation: &Arc<Equation>| {
            let mut row = vec![Int::ZERO; self.pivots.len()];
            equation.exponents.iter().for_each(|(variable, exponent)| row[*variable] = exponent.clone());
            row
        };
        self.pivots.iter().flatten().map(dense).collect()
    }

    pub fn is_saturated(&self, control: &Control) -> Result<bool> {
        if self.pivots.iter().flatten().all(|equation| equation.exponents[0].1.abs().is_one()) {
            return Ok(true);
        }
        let (rows, columns) = (self.lattice(), self.pivots.len());
        let hermite = lattice::hermite(&rows, columns, control)?;
        Ok(lattice::saturation(&rows, columns, control)?.iter().all(|vector| hermite.contains(vector)))
    }

    /// The ideal of all the equations, with some variables that occur in none of them.
    pub fn ideal(&self, variables: impl IntoIterator<Item = usize>, control: &Control) -> Result<Ideal> {
        let mut generators =
            variables.into_iter().sorted().rev().map(|v| self.ring.variable(v)).collect_vec();
        // The generators for the trivial character serve for any other, since scaling the variables over the
        // algebraic closure turns one ideal into the other.
        for f in binomial::lattice_ideal(&self.ring, &self.lattice(), control)? {
            let (top, bottom) = (&f.terms()[0].monomial, &f.terms()[1].monomial);
            let mut equation = Equation::ratio(bottom, top, Rat::ONE);
            self.reduce(&mut equation, control)?;
            generators.push(self.ring.monomial(top.clone()) - self.ring.term(equation.value, bottom.clone()));
        }
        let ideal = Ideal::new(&self.ring, generators);
        Ok(if ideal.is_homogeneous(&vec![1; self.ring.variables()]) { ideal.known_minimal() } else { ideal })
    }
}
