//! The arithmetic of rows: in a prime field, and over QQ on integer rows without fractions.

use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::poly::Poly;

/// A row stands for all its nonzero scalar multiples. Its first coefficient is called its head.
pub trait Domain: Copy + Send + Sync {
    /// The default is zero.
    type Value: Clone + Default + PartialEq + Send + Sync;

    /// A common denominator of the coefficients, and then their numerators.
    fn fractions(self, f: &Poly) -> Vec<Self::Value>;

    /// An entry of a row, divided by the head.
    fn ratio(self, entry: &Self::Value, head: &Self::Value) -> Rat;

    /// Scales a row with a nonzero head to the canonical multiple, as every reducer must be.
    fn normalise(self, row: &mut [Self::Value]);

    /// `(s, t)` with `s * entry + t * head = 0`, for the head of a reducer; `None` stands for `s = 1`.
    fn cancel(self, entry: Self::Value, head: &Self::Value) -> (Option<Self::Value>, Self::Value);

    fn scale(self, value: &mut Self::Value, factor: &Self::Value);

    fn add_product(self, sum: &mut Self::Value, a: &Self::Value, b: &Self::Value);

    /// The value of a sum that [`Domain::add_product`] has left unreduced.
    #[inline]
    fn settle(self, sum: Self::Value) -> Self::Value {
        sum
    }

    fn is_swollen(_: &Self::Value) -> bool {
        false
    }

    /// The work in one [`Domain::add_product`] of numbers like these.
    fn cost(self, a: &Self::Value, b: &Self::Value) -> u64;

    /// The coefficients of a nonzero polynomial, normalised.
    fn row(self, f: &Poly) -> Vec<Self::Value> {
        let mut row = self.fractions(f);
        row.remove(0);
        self.normalise(&mut row);
        row
    }
}

impl Domain for PrimeField {
    type Value = u64;

    fn fractions(self, f: &Poly) -> Vec<u64> {
        std::iter::once(1).chain(f.coefficients().map(|c| self.of_int(c.numerator()))).collect()
    }

    /// Heads are 1, as no row is ever scaled.
    fn ratio(self, entry: &u64, _: &u64) -> Rat {
        Rat::from(*entry)
    }

    fn normalise(self, row: &mut [u64]) {
        let inverse = match row[0] {
            1 => return,
            head if head == self.neg(1) => head,
            head => self.inverse(head),
        };
        row.iter_mut().for_each(|value| *value = self.mul(*value, inverse));
    }

    #[inline]
    fn cancel(self, entry: u64, _: &u64) -> (Option<u64>, u64) {
        (None, self.neg(entry))
    }

    fn scale(self, value: &mut u64, factor: &u64) {
        *value = self.mul(self.reduce(*value), *factor);
    }

    /// Small primes only keep the sum below their square.
    #[inline]
    fn add_product(self, sum: &mut u64, a: &u64, b: &u64) {
        let p = self.characteristic();
        *sum = if p >> 31 == 0 {
            (*sum + a * b).min((*sum + a * b).wrapping_sub(p * p))
        } else {
            self.add(*sum, self.mul(*a, *b))
        };
    }

    #[inline]
    fn settle(self, sum: u64) -> u64 {
        self.reduce(sum)
    }

    #[inline]
    fn cost(self, _: &u64, _: &u64) -> u64 {
        4
    }
}

/// QQ, with primitive integer rows whose entries are machine words until they overflow.
#[derive(Clone, Copy)]
pub struct Rationals;

impl Domain for Rationals {
    type Value = Int;

    fn fractions(self, f: &Poly) -> Vec<Int> {
        let fractions = f.coefficients().filter(|c| !c.is_integer());
        let common = fractions.fold(Int::ONE, |lcm, c| lcm.lcm(c.denominator()));
        let unit = Rat::from_coprime(Int::ONE, common.clone());
        std::iter::once(common).chain(f.coefficients().map(|c| c.over_content(&unit))).collect()
    }

    fn ratio(self, entry: &Int, head: &Int) -> Rat {
        if head.is_one() { entry.clone().into() } else { Rat::new(entry.clone(), head.clone()) }
    }

    fn normalise(self, row: &mut [Int]) {
        let mut content = row[0].abs();
        for value in &row[1..] {
            if content.is_one() {
                break;
            }
            content = content.gcd(&(value % &content));
        }
        let content = if row[0].is_negative() { -content } else { content };
        if !content.is_one() {
            row.iter_mut().for_each(|value| *value /= &content);
        }
    }

    #[inline]
    fn cancel(self, entry: Int, head: &Int) -> (Option<Int>, Int) {
        if head.is_one() {
            return (None, -entry);
        }
        let common = entry.gcd(head);
        ((common != *head).then(|| head / &common), -(entry / common))
    }

    fn scale(self, value: &mut Int, factor: &Int) {
        *value *= factor;
    }

    #[inline]
    fn add_product(self, sum: &mut Int, a: &Int, b: &Int) {
        let small = || sum.to_i64()?.checked_add(a.to_i64()?.checked_mul(b.to_i64()?)?);
        *sum = small().map_or_else(|| &*sum + a * b, Int::new);
    }

    fn is_swollen(value: &Int) -> bool {
        value.to_i64().is_none() && value.bits() > 80
    }

    #[inline]
    fn cost(self, a: &Int, b: &Int) -> u64 {
        if a.to_i64().zip(b.to_i64()).is_some_and(|(a, b)| a.checked_mul(b).is_some()) {
            return 5;
        }
        200 + (a.bits() / 64 + 2) * (b.bits() / 64 + 2)
    }
}
