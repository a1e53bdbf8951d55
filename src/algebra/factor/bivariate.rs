//! Dense polynomials and power series in `y` whose coefficients are polynomials in the main variable:
//! Hensel lifting, and the recombination of lifted factors.
//!
//! Reference: Lecerf, *New recombination algorithms for bivariate polynomial factorization* (2010).

use itertools::Itertools;

use super::field::{Field, is_zero};
use super::univariate::{Coefficients, Univariate};
use crate::algebra::Result;

/// The coefficients of `1, y, y^2, ...`
pub type Bivariate<F> = Vec<Coefficients<F>>;
type LiftedFactors<F> = Option<Vec<Bivariate<F>>>;

/// Expands around `y = centre` the factors of a polynomial that leads with a multiple of `y^lead`.
pub struct Expansion<'a, F: Field> {
    pub ring: &'a Univariate<'a, F>,
    pub centre: &'a F::Element,
    pub lead: usize,
}

impl<F: Field> Univariate<'_, F> {
    pub fn evaluate_rows(&self, f: &[Coefficients<F>], y: &F::Element) -> Coefficients<F> {
        let mut value = Vec::new();
        f.iter()
            .zip(self.field.powers(y))
            .for_each(|(row, power)| self.add_multiple(&mut value, row, &power));
        value
    }

    /// `f(y + offset)`.
    fn shift(&self, mut f: Bivariate<F>, offset: &F::Element) -> Result<Bivariate<F>> {
        for start in 1..f.len() {
            self.control.check()?;
            for k in (start..f.len()).rev() {
                let (low, high) = f.split_at_mut(k);
                self.add_multiple(&mut low[k - 1], &high[0], offset);
            }
        }
        Ok(f)
    }

    /// The coefficient of `y^k` in the product of two series, of which missing terms count as zero.
    fn convolution(&self, a: &[Coefficients<F>], b: &[Coefficients<F>], k: usize) -> Result<Coefficients<F>> {
        let pairs = a.iter().take(k + 1).enumerate().filter_map(|(i, row)| Some((row, b.get(k - i)?)));
        self.sum_of_products(&pairs.collect_vec())
    }

    /// The monic series with the given constant terms whose product is the monic series `f`. `None` if the
    /// constant terms are not coprime, or have another product.
    fn lift(&self, f: Bivariate<F>, factors: &[Coefficients<F>]) -> Result<Option<Vec<Bivariate<F>>>> {
        if let [factor] = factors {
            return Ok((f[0] == *factor).then(|| vec![f]));
        }
        let (left, right) = factors.split_at(factors.len() / 2);
        let (mut g, mut h) = (vec![self.product(left)?], vec![]);
        let (cofactor, rest) = self.div_rem(&f[0], &g[0])?;
        let Some(inverse) = self.inverse_mod(&cofactor, &g[0])?.filter(|_| rest.is_empty()) else {
            return Ok(None);
        };
        h.push(cofactor);
        for (k, row) in f.iter().enumerate().skip(1) {
            let error = self.sub(row, &self.convolution(&g, &h, k)?);
            g.push(self.mul_mod(&self.rem(&error, &g[0])?, &inverse, &g[0])?);
            h.push(self.quotient(&self.sub(&error, &self.mul(&g[k], &h[0])?), &g[0])?);
        }
        Ok(self.lift(g, left)?.zip(self.lift(h, right)?).map(|(g, h)| [g, h].concat()))
    }
}

impl<F: Field> Expansion<'_, F> {
    /// The first `precision` terms of `f`, and of its monic factors.
    fn series(
        &self,
        f: &Bivariate<F>,
        factors: &[Coefficients<F>],
        precision: usize,
    ) -> Result<(Bivariate<F>, LiftedFactors<F>)> {
        let (ring, field) = (self.ring, self.ring.field);
        let mut shifted = ring.shift(f.clone(), self.centre)?;
        shifted.resize(precision, Vec::new());
        let (mut monic, inverse) = (shifted.clone(), field.inverse(self.centre));
        for _ in 0..self.lead {
            ring.control.check()?;
            for k in 1..precision {
                let (low, high) = monic.split_at_mut(k);
                ring.add_multiple(&mut high[0], &low[k - 1], &field.neg(&inverse));
            }
        }
        let Some(scale) = monic[0].last().map(|lead| field.inverse(lead)) else { return Ok((shifted, None)) };
        Ok((shifted, ring.lift(monic.iter().map(|row| ring.scale(row, &scale)).collect(), factors)?))
    }

    /// The polynomial factors of `f` above those at the centre, each leading with `y^lead`, if they exist.
    pub fn factors(
        &self,
        f: &Bivariate<F>,
        factors: &[Coefficients<F>],
    ) -> Result<Option<Vec<Bivariate<F>>>> {
        let (ring, field) = (self.ring, self.ring.field);
        let Some(lifted) = self.series(f, factors, f.len())?.1 else { return Ok(None) };
        let mut polynomials = Vec::new();
        for mut series in lifted {
            for _ in 0..self.lead {
                ring.control.check()?;
                let mut previous = Vec::new();
                for row in &mut series {
                    ring.add_multiple(&mut previous, row, self.centre);
                    std::mem::swap(row, &mut previous);
                }
            }
            polynomials.push(ring.shift(series, &field.neg(self.centre))?);
        }
        let span = |g: &Bivariate<F>| {
            g.iter()
                .positions(|row| !row.is_empty())
                .minmax()
                .into_option()
                .map_or(0, |(low, high)| high - low)
        };
        Ok((polynomials.iter().map(span).sum::<usize>() < f.len()).then_some(polynomials))
    }

    /// Multiplies together factors at the centre that must lie under one irreducible factor `g` of `f`.
    ///
    /// `f g'/g` has no higher degree in `y` than `f`, and is the sum of the like series of the lifted factors.
    /// The next `surplus` terms of these give linear equations on the subsets.
    pub fn recombine(
        &self,
        f: &Bivariate<F>,
        factors: Vec<Coefficients<F>>,
        surplus: usize,
    ) -> Result<Vec<Coefficients<F>>> {
        let (ring, field, degree) = (self.ring, self.ring.field, factors.iter().map(|g| g.len() - 1).sum());
        let (shifted, Some(lifted)) = self.series(f, &factors, f.len() + surplus)? else {
            return Ok(factors);
        };
        let mut tails = Vec::new();
        for g in &lifted {
            let mut cofactor = Vec::new();
            for (k, row) in shifted.iter().enumerate() {
                cofactor.push(ring.quotient(&ring.sub(row, &ring.convolution(&cofactor, g, k)?), &g[0])?);
            }
            let derivative = g.iter().map(|row| ring.derivative(row)).collect_vec();
            let tail: Bivariate<F> = (f.len()..shifted.len())
                .map(|k| ring.convolution(&cofactor, &derivative, k))
                .try_collect()?;
            tails.push(tail);
        }
        let count = factors.len();
        let mut solutions = (0..count)
            .map(|i| (0..count).map(|j| field.integer((i == j).into())).collect_vec())
            .collect_vec();
        for (k, level) in (0..surplus).cartesian_product(0..degree) {
            ring.control.check()?;
            let equation =
                tails.iter().map(|tail| tail[k].get(level).cloned().unwrap_or_default()).collect_vec();
            let value = |solution: &[F::Element]| field.dot(solution.iter().zip(&equation));
            if let Some(failed) = solutions.iter().position(|solution| !is_zero(&value(solution))) {
                let pivot = solutions.swap_remove(failed);
                let scale = field.neg(&field.inverse(&value(&pivot)));
                for solution in &mut solutions {
                    let factor = field.mul(&value(solution), &scale);
                    field.add_multiple(solution, &pivot, &factor);
                }
            }
        }
        super::equal_columns(&solutions, count)
            .iter()
            .map(|class| ring.product(class.iter().map(|&i| &factors[i])))
            .collect()
    }
}
