//! A submodule as an ideal: its vectors are linear forms in new variables, whose products vanish.
//!
//! The new variables can stand anywhere in the monomial order, and before the generators of the field of
//! coefficients. That gives the orders that the engine's own free modules lack, at the price of those products.

use itertools::Itertools;

use super::Ideal;
use crate::algebra::arith::Rat;
use crate::algebra::monomial::{Block, Monomial, Order};
use crate::algebra::poly::Poly;
use crate::algebra::ring::{Element, Matrix, Monoid, Position, Ring};
use crate::algebra::{Error, Result};
use crate::control::Control;

pub(super) struct LinearForms {
    ring: Ring,
    /// The new variables are consecutive from this one on.
    start: usize,
    /// The variable of each position.
    units: Vec<usize>,
    ideal: Ideal,
}

impl LinearForms {
    pub fn new(generators: &Matrix, position: Position, control: &Control) -> Result<LinearForms> {
        let (ring, rank) = (generators.ring(), generators.height());
        let is_field = |base: &Ring| base.scalars() == (0..ring.scalars().len());
        let field =
            ring.tower().find(is_field).ok_or_else(|| Error::unsupported("a module over this ring"))?;
        let (order, start) = with_positions(ring, rank, position);
        let forms = field.polynomial(Monoid::ungraded(order), control)?;
        let units = (0..rank).map(|i| start + if position.up { rank - 1 - i } else { i }).collect();
        let mut this =
            LinearForms { ring: ring.clone(), start, units, ideal: Ideal::new(&forms, Vec::new()) };
        let pairs = this.units.iter().combinations_with_replacement(2);
        let products = pairs
            .map(|pair| Ok(forms.flat().monomial(Monomial::from_powers(pair.into_iter().map(|&v| (v, 1)))?)));
        let relations = ring.relations().iter().map(|f| Ok(this.raise(f))).chain(products);
        let relations = relations.map(|f: Result<Poly>| forms.element(f?, control));
        let all = relations
            .chain((0..generators.width()).map(|j| this.form(generators, j, control)))
            .try_collect()?;
        this.ideal = Ideal::new(&forms, all);
        Ok(this)
    }

    /// The reduced Gröbner basis without the relations, by increasing leading terms.
    pub fn basis(&self, control: &Control) -> Result<Vec<Vec<Element>>> {
        let is_linear = |m: &Monomial| self.units.iter().map(|&v| m.exponent(v)).sum::<u32>() == 1;
        let basis = self.ideal.basis(control)?;
        let linear = basis.iter().filter(|g| g.numerator().leading_monomial().is_some_and(is_linear));
        linear.map(|form| self.vector(form, control)).collect()
    }

    /// The normal form of each column.
    pub fn reduce(&self, matrix: &Matrix, control: &Control) -> Result<Vec<Vec<Element>>> {
        let forms: Vec<Element> = (0..matrix.width()).map(|j| self.form(matrix, j, control)).try_collect()?;
        self.ideal.reduce_all(&forms, control)?.iter().map(|form| self.vector(form, control)).collect()
    }

    fn raise(&self, f: &Poly) -> Poly {
        f.rename(self.ideal.ring().flat(), |v| if v < self.start { v } else { v + self.units.len() })
    }

    fn form(&self, matrix: &Matrix, column: usize, control: &Control) -> Result<Element> {
        let (numerators, denominator) =
            self.ring.clear_denominators(&matrix.column(column).cloned().collect_vec(), control)?;
        let summands = numerators
            .iter()
            .zip(&self.units)
            .map(|(f, &v)| self.raise(f).times_term(&Rat::ONE, &Monomial::variable(v)));
        let forms = self.ideal.ring();
        forms.fraction(
            summands.process_results(|all| forms.flat().sum(all))?,
            Some(self.raise(&denominator)),
            control,
        )
    }

    fn vector(&self, form: &Element, control: &Control) -> Result<Vec<Element>> {
        let lower =
            |f: &Poly| f.rename(self.ring.flat(), |v| if v < self.start { v } else { v - self.units.len() });
        let entry = |&v: &usize| {
            self.ring.fraction(lower(&form.numerator().derivative(v)), form.denominator().map(lower), control)
        };
        self.units.iter().map(entry).collect()
    }
}

/// The order of the variables before the scalars with `rank` more among them, and the first of those.
fn with_positions(ring: &Ring, rank: usize, position: Position) -> (Order, usize) {
    let mut taken = 0;
    let is_before_scalars = |block: &&Block| {
        taken += block.width();
        taken <= ring.scalars().start
    };
    let mut blocks = ring.flat().order().blocks().iter().take_while(is_before_scalars).cloned().collect_vec();
    let after = position.after.min(blocks.len());
    let start = blocks[..after].iter().map(Block::width).sum();
    for block in &mut blocks {
        if let Block::Weights(weights) = block {
            weights.splice(start..start, vec![0; rank]);
        }
    }
    blocks.insert(after, Block::Lex(rank));
    (Order::new(blocks), start)
}
