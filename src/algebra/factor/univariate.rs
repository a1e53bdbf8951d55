//! Dense polynomials in one variable: coefficients from the constant on, without leading zeros.

use super::field::{Field, is_zero};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

pub type Coefficients<F> = Vec<<F as Field>::Element>;

/// Quotients longer than this are found by sums of products, each reduced once, and not row by row.
const SHORT_QUOTIENT: usize = 6;

/// The ring of polynomials in one variable over a field.
pub struct Univariate<'a, F> {
    pub field: &'a F,
    pub control: &'a Control,
}

/// A polynomial of degree `d` by which many others are reduced.
pub struct Modulus<F: Field> {
    pub polynomial: Coefficients<F>,
    /// The quotient of `x^(2d)` by it, if two products are faster than a division (Barrett, 1986).
    reciprocal: Option<Coefficients<F>>,
}

pub fn trimmed<E: Default + PartialEq>(mut a: Vec<E>) -> Vec<E> {
    a.truncate(a.iter().rposition(|c| !is_zero(c)).map_or(0, |last| last + 1));
    a
}

/// The pairs of coefficients whose degrees add up to `k`.
#[inline]
fn diagonal<'a, E>(a: &'a [E], b: &'a [E], k: usize) -> impl Iterator<Item = (&'a E, &'a E)> {
    let end = a.len().min(k + 1);
    let first = (k + 1).saturating_sub(b.len()).min(end);
    a[first..end].iter().zip(b.get(k + 1 - end..k + 1 - first).unwrap_or_default().iter().rev())
}

impl<'a, F: Field> Univariate<'a, F> {
    pub fn new(field: &'a F, control: &'a Control) -> Self {
        Univariate { field, control }
    }

    pub fn one(&self) -> Coefficients<F> {
        vec![self.field.one()]
    }

    pub fn variable(&self) -> Coefficients<F> {
        vec![F::Element::default(), self.field.one()]
    }

    /// `target += factor * source`.
    pub fn add_multiple(&self, target: &mut Coefficients<F>, source: &[F::Element], factor: &F::Element) {
        target.resize(target.len().max(source.len()), F::Element::default());
        self.field.add_multiple(target, source, factor);
        *target = trimmed(std::mem::take(target));
    }

    pub fn add(&self, a: &[F::Element], b: &[F::Element]) -> Coefficients<F> {
        let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
        let sums = short.iter().zip(long).map(|(x, y)| self.field.add(x, y));
        trimmed(sums.chain(long[short.len()..].iter().cloned()).collect())
    }

    pub fn sub(&self, a: &[F::Element], b: &[F::Element]) -> Coefficients<F> {
        self.add(a, &b.iter().map(|c| self.field.neg(c)).collect::<Vec<_>>())
    }

    pub fn scale(&self, a: &[F::Element], factor: &F::Element) -> Coefficients<F> {
        let mut multiple = Vec::new();
        self.add_multiple(&mut multiple, a, factor);
        multiple
    }

    pub fn monic(&self, a: &[F::Element]) -> Coefficients<F> {
        a.last().map_or_else(Vec::new, |lead| self.scale(a, &self.field.inverse(lead)))
    }

    pub fn derivative(&self, a: &[F::Element]) -> Coefficients<F> {
        trimmed(a.iter().zip(0..).skip(1).map(|(c, k)| self.field.mul(c, &self.field.integer(k))).collect())
    }

    pub fn evaluate(&self, a: &[F::Element], x: &F::Element) -> F::Element {
        a.iter().rfold(F::Element::default(), |value, c| self.field.add(&self.field.mul(&value, x), c))
    }

    /// The coefficient of degree `k` in `a * b`.
    #[inline]
    fn product_coefficient(&self, a: &[F::Element], b: &[F::Element], k: usize) -> F::Element {
        self.field.dot(diagonal(a, b, k))
    }

    pub fn mul(&self, a: &[F::Element], b: &[F::Element]) -> Result<Coefficients<F>> {
        if let Some(product) = self.field.long_product(a, b) {
            self.control.check()?;
            return Ok(trimmed(product));
        }
        self.tabulate((a.len() + b.len()).saturating_sub(1), |k| self.product_coefficient(a, b, k))
    }

    pub fn sum_of_products(&self, pairs: &[(&Coefficients<F>, &Coefficients<F>)]) -> Result<Coefficients<F>> {
        let length = pairs.iter().map(|(a, b)| (a.len() + b.len()).saturating_sub(1)).max().unwrap_or(0);
        self.tabulate(length, |k| self.field.dot(pairs.iter().flat_map(|(a, b)| diagonal(a, b, k))))
    }

    fn tabulate(&self, length: usize, coefficient: impl Fn(usize) -> F::Element) -> Result<Coefficients<F>> {
        let mut coefficients = Vec::with_capacity(length);
        for k in 0..length {
            self.control.check()?;
            coefficients.push(coefficient(k));
        }
        Ok(trimmed(coefficients))
    }

    pub fn product<'b>(
        &self,
        factors: impl IntoIterator<Item = &'b Coefficients<F>>,
    ) -> Result<Coefficients<F>> {
        factors.into_iter().try_fold(self.one(), |product, factor| self.mul(&product, factor))
    }

    /// The divisor must not be zero.
    pub fn div_rem(&self, a: &[F::Element], b: &[F::Element]) -> Result<(Coefficients<F>, Coefficients<F>)> {
        let (field, degree) = (self.field, b.len() - 1);
        if a.len() <= degree {
            return Ok((Vec::new(), a.to_vec()));
        }
        let (mut quotient, mut rest) = (vec![F::Element::default(); a.len() - degree], a.to_vec());
        let inverse = field.inverse(&b[degree]);
        let by_rows = quotient.len().min(degree) <= SHORT_QUOTIENT;
        for k in (0..quotient.len()).rev() {
            self.control.check()?;
            if by_rows {
                quotient[k] = field.mul(&rest[k + degree], &inverse);
                field.add_multiple(&mut rest[k..], &b[..degree], &field.neg(&quotient[k]));
            } else {
                let taken = self.product_coefficient(&quotient, &b[..degree], k + degree);
                quotient[k] = field.mul(&field.sub(&a[k + degree], &taken), &inverse);
            }
        }
        rest.truncate(degree);
        if !by_rows {
            for (k, c) in rest.iter_mut().enumerate() {
                self.control.check()?;
                *c = field.sub(c, &self.product_coefficient(&quotient, b, k));
            }
        }
        Ok((quotient, trimmed(rest)))
    }

    pub fn quotient(&self, a: &[F::Element], b: &[F::Element]) -> Result<Coefficients<F>> {
        Ok(self.div_rem(a, b)?.0)
    }

    pub fn rem(&self, a: &[F::Element], b: &[F::Element]) -> Result<Coefficients<F>> {
        Ok(self.div_rem(a, b)?.1)
    }

    pub fn mul_mod(
        &self,
        a: &[F::Element],
        b: &[F::Element],
        modulus: &[F::Element],
    ) -> Result<Coefficients<F>> {
        self.rem(&self.mul(a, b)?, modulus)
    }

    /// The polynomial must not be zero.
    pub fn modulus(&self, f: &[F::Element]) -> Result<Modulus<F>> {
        let power = || [vec![F::Element::default(); 2 * (f.len() - 1)], self.one()].concat();
        let reciprocal = self.field.is_long(f.len() / 2).then(|| self.quotient(&power(), f)).transpose()?;
        Ok(Modulus { polynomial: f.to_vec(), reciprocal })
    }

    /// As [`Univariate::mul_mod`].
    pub fn mul_reduced(
        &self,
        a: &[F::Element],
        b: &[F::Element],
        modulus: &Modulus<F>,
    ) -> Result<Coefficients<F>> {
        let (product, degree) = (self.mul(a, b)?, modulus.polynomial.len() - 1);
        match &modulus.reciprocal {
            Some(reciprocal) if (degree + degree / 2..=2 * degree).contains(&product.len()) => {
                let quotient = self.mul(&product[degree..], reciprocal)?.split_off(degree);
                Ok(self.sub(&product, &self.mul(&quotient, &modulus.polynomial)?))
            }
            _ => self.rem(&product, &modulus.polynomial),
        }
    }

    pub fn pow_mod(
        &self,
        a: &[F::Element],
        exponent: &Int,
        modulus: &[F::Element],
    ) -> Result<Coefficients<F>> {
        let (bits, modulus) = (exponent.big(), &self.modulus(modulus)?);
        (0..exponent.bits()).rev().try_fold(self.one(), |power, bit| {
            let square = self.mul_reduced(&power, &power, modulus)?;
            if bits.bit(bit) { self.mul_reduced(&square, a, modulus) } else { Ok(square) }
        })
    }

    /// The monic greatest common divisor.
    pub fn gcd(&self, a: &[F::Element], b: &[F::Element]) -> Result<Coefficients<F>> {
        let (mut a, mut b) = (a.to_vec(), b.to_vec());
        while b.len() > 1 {
            let rest = self.rem(&a, &b)?;
            a = std::mem::replace(&mut b, rest);
        }
        Ok(if b.is_empty() { self.monic(&a) } else { self.one() })
    }

    pub fn is_separable(&self, a: &[F::Element]) -> Result<bool> {
        Ok(self.gcd(a, &self.derivative(a))?.len() == 1)
    }

    /// `None` unless `a` is coprime to the modulus, which must not be constant.
    pub fn inverse_mod(&self, a: &[F::Element], modulus: &[F::Element]) -> Result<Option<Coefficients<F>>> {
        let (mut previous, mut current) =
            ((modulus.to_vec(), Vec::new()), (self.rem(a, modulus)?, self.one()));
        while current.0.len() > 1 {
            let (quotient, rest) = self.div_rem(&previous.0, &current.0)?;
            let cofactor = self.sub(&previous.1, &self.mul(&quotient, &current.1)?);
            previous = std::mem::replace(&mut current, (rest, cofactor));
        }
        Ok(current.0.first().map(|unit| self.scale(&current.1, &self.field.inverse(unit))))
    }

    /// The monic polynomial with these roots.
    pub fn with_roots(&self, roots: &[F::Element]) -> Result<Coefficients<F>> {
        roots.iter().try_fold(self.one(), |product, root| {
            self.control.check()?;
            let mut next = [&[F::Element::default()], &product[..]].concat();
            self.field.add_multiple(&mut next, &product, &self.field.neg(root));
            Ok(next)
        })
    }

    /// The polynomial of least degree that is 1 at `root` and 0 at the other roots of `master`, as a
    /// monic polynomial and a factor. `None` if the root is multiple.
    pub fn lagrange(
        &self,
        master: &[F::Element],
        root: &F::Element,
    ) -> Option<(Coefficients<F>, F::Element)> {
        let mut quotient = master[1..].to_vec();
        for k in (1..quotient.len()).rev() {
            quotient[k - 1] = self.field.add(&quotient[k - 1], &self.field.mul(&quotient[k], root));
        }
        let value = self.evaluate(&quotient, root);
        (!is_zero(&value)).then(|| (quotient, self.field.inverse(&value)))
    }
}
