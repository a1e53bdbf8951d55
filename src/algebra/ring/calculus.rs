//! Differentiation, contraction and homogenisation.

use super::{Element, Matrix, subtract_degrees};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::monomial::{MAX_EXPONENT, Monomial};
use crate::algebra::poly::{Poly, Term};
use crate::algebra::{Error, Result};
use crate::control::Control;

impl Element {
    /// The partial derivative by a flat variable, of the normal form if the ring has relations.
    pub fn derivative(&self, variable: usize, control: &Control) -> Result<Element> {
        let (numerator, slope) = (self.numerator(), self.numerator().derivative(variable));
        match self.denominator() {
            Some(below) if below.degree_in(variable) > 0 => {
                let above =
                    slope.times(below, control)? - numerator.times(&below.derivative(variable), control)?;
                self.ring().fraction(above, Some(below.times(below, control)?), control)
            }
            _ => self.with_numerator(slope, control),
        }
    }

    /// Applies a polynomial as a differential operator.
    pub fn differentiate(&self, operator: &Element, control: &Control) -> Result<Element> {
        if let Some(variable) = operator.as_variable() {
            return self.derivative(variable, control);
        }
        self.apply_operator(operator, control, |monomial| {
            let mut value = self.clone();
            for variable in monomial.powers().flat_map(|(v, e)| std::iter::repeat_n(v, e as usize)) {
                control.check()?;
                if value.is_zero() {
                    break;
                }
                value = value.derivative(variable, control)?;
            }
            Ok(value)
        })
    }

    /// Like differentiation, but a monomial simply divides the terms that it can.
    pub fn contract(&self, operator: &Element, control: &Control) -> Result<Element> {
        let quotient =
            |divisor: &Monomial| self.numerator().map_monomials(self.ring().flat(), |m| m.over(divisor));
        self.apply_operator(operator, control, |monomial| self.with_numerator(quotient(monomial), control))
    }

    /// Extends an action of monomials linearly over the field of coefficients.
    fn apply_operator(
        &self,
        operator: &Element,
        control: &Control,
        act: impl Fn(&Monomial) -> Result<Element>,
    ) -> Result<Element> {
        let ring = self.ring();
        let acting = if ring.is_field() { ring.generator_count() } else { ring.scalars().start };
        if operator.denominator().is_some_and(|below| below.support().iter().any(|&v| v < acting)) {
            return Err(Error::invalid("expected a polynomial as the operator, but got a fraction"));
        }
        let groups = operator.numerator().coefficients_by(|v| v < acting);
        let parts =
            groups.into_iter().map(|(m, c)| act(&m)?.times(&operator.with_numerator(c, control)?, control));
        ring.sum(parts.collect::<Result<Vec<_>>>()?, control)
    }

    /// The least and the greatest weight of a term, with a weight for each flat variable; `None` for zero.
    pub fn weight_range(&self, weights: &[i64]) -> Option<(i64, i64)> {
        let values = self.numerator().monomials().map(|m| self.weight_of(m, weights));
        itertools::Itertools::minmax(values).into_option()
    }

    /// The weight of a term of the numerator, less that of the denominator.
    pub fn weight_of(&self, monomial: &Monomial, weights: &[i64]) -> i64 {
        let below =
            self.denominator().and_then(Poly::leading_monomial).map_or(0, |m| m.weighted_degree(weights));
        monomial.weighted_degree(weights).saturating_sub(below)
    }

    /// Multiplies each term by the power of a variable that brings its weight to `goal`.
    pub fn homogenize(
        &self,
        variable: usize,
        weights: &[i64],
        goal: i64,
        control: &Control,
    ) -> Result<Element> {
        let raise = |term: &Term| {
            let gap = Int::from(goal) - Int::from(self.weight_of(&term.monomial, weights));
            let exponent = gap.div_exact(&weights[variable].into()).filter(|e| !e.is_negative());
            let exponent = exponent.ok_or_else(|| {
                Error::invalid("cannot homogenize: the degrees do not differ by multiples of the variable's")
            })?;
            let exponent =
                exponent.to_u64().filter(|&e| e <= MAX_EXPONENT.into()).ok_or(Error::ExponentOverflow)?;
            let coefficient: Rat = term.coefficient.clone();
            Ok(Term {
                monomial: term.monomial.times(&Monomial::power(variable, exponent as u32))?,
                coefficient,
            })
        };
        let terms = self.numerator().terms().iter().map(raise).collect::<Result<_>>()?;
        self.with_numerator(Poly::from_terms(self.ring().flat(), terms), control)
    }
}

impl Matrix {
    /// Applies `act(entry, operator)` for each entry of `operators` to the whole matrix, block by block.
    pub fn acted_on(
        &self,
        operators: &Matrix,
        control: &Control,
        act: impl Fn(&Element, &Element) -> Result<Element>,
    ) -> Result<Matrix> {
        let target = operators.target().dual().tensor(self.target(), control)?;
        let source = operators.source().dual().tensor(self.source(), control)?;
        let (height, width) = (self.height(), self.width());
        let column = |j: usize| {
            let pairs = itertools::iproduct!(
                &operators.sparse_columns()[j / width],
                &self.sparse_columns()[j % width]
            );
            let entry = |((k, operator), (i, f)): (&(usize, Element), &(usize, Element))| {
                control.check()?;
                Ok((k * height + i, act(f, operator)?))
            };
            pairs.map(entry).collect()
        };
        let degree = subtract_degrees(self.degree(), operators.degree());
        Ok(Matrix::by_columns(&target, &source, control, column)?.with_degree(degree))
    }

    /// The derivatives by the ring's own variables, one block of rows for each.
    pub fn jacobian(&self, control: &Control) -> Result<Matrix> {
        let ring = self.ring();
        let variables = super::FreeModule::new(ring, ring.degrees()[..ring.generator_count()].to_vec());
        let (target, height) = (variables.tensor(self.target(), control)?, self.height());
        let entry = |i: usize, j: usize| self[(i % height, j)].derivative(i / height, control);
        Ok(Matrix::from_fn(&target, self.source(), control, entry)?.with_degree(self.degree().to_vec()))
    }
}
