//! Factorisation in one variable over the integers.
//!
//! A factor `g` of `f` is the product of some of the factors `f_i` modulo a prime power, and then
//! `f g'/g`, whose coefficients are at most `deg f * |f|_1`, is the sum of their `f f_i'/f_i`. So the
//! subset is a short vector of a lattice, which shrinks as digits of these coefficients are fed in. Local
//! factors that no remaining vector tells apart belong together; a class that gives a divisor therefore
//! gives an irreducible one.
//! Reference: van Hoeij, *Factoring polynomials and the knapsack problem* (2002).

use fastrand::Rng;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::cantor_zassenhaus::Frobenius;
use super::cyclotomic;
use super::field::Field;
use super::hensel::{self, Modulo};
use super::univariate::{Univariate, trimmed};
use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::linalg::keep_short_vectors;
use crate::control::Control;

/// How many primes are compared, for the degrees that they allow and for the fewest factors.
const PRIMES: usize = 4;
/// How many bits of one coefficient enter the lattice at a time; floats must be able to follow.
const SLICE: u64 = 30;

/// The irreducible factors of a primitive square-free polynomial of positive degree, up to sign.
pub fn factor(f: &[Int], rng: &mut Rng, control: &Control) -> Result<Vec<Vec<Int>>> {
    if let Some(factors) = cyclotomic::factor_binomial(f, control)? {
        return Ok(factors);
    }
    let Some((field, local)) = local_factors(f, rng, control)? else { return Ok(vec![f.to_vec()]) };
    let noise = (f.iter().map(Int::abs).sum::<Int>() * Int::from(f.len())).bits();
    let (mut knapsack, mut bits) = (Knapsack::new(local.len()), noise + SLICE + 1);
    loop {
        let p = field.characteristic();
        let exponent = (bits as f64 / (p as f64).log2()) as u32 + 1;
        let modulo = Modulo(Int::from(p).pow(exponent));
        let ring = Univariate::new(&modulo, control);
        let (lifted, image) = (hensel::lift(f, &local, field, exponent, control)?, modulo.reduce(f));
        if let Some(factors) = divisors(f, &lifted, &knapsack.classes(), &ring)? {
            return Ok(factors);
        }
        let logarithmic = |g: &Vec<Int>| ring.mul(&ring.quotient(&image, g)?, &ring.derivative(g));
        let derivatives: Vec<Vec<Int>> = lifted.iter().map(logarithmic).try_collect()?;
        let slices = (modulo.0.bits() - 1 - noise) / SLICE;
        for (slice, k) in (1..=slices).cartesian_product((0..f.len() - 2).rev()) {
            let digits = |g: &Vec<Int>| {
                let scaled = g.get(k).map_or(Int::ZERO, |c| (c << (slice * SLICE)) / &modulo.0);
                scaled.residue(1 << SLICE) as i64
            };
            if knapsack.constrain(&derivatives.iter().map(digits).collect_vec(), control)?
                && let classes = knapsack.classes()
                && classes.len() <= knapsack.rows.len()
                && let Some(factors) = divisors(f, &lifted, &classes, &ring)?
            {
                return Ok(factors);
            }
        }
        bits *= 2;
    }
}

/// The factors modulo a good prime; `None` if their degrees prove `f` irreducible.
fn local_factors(f: &[Int], rng: &mut Rng, control: &Control) -> Result<Option<(PrimeField, Vec<Vec<u64>>)>> {
    let mut possible = FixedBitSet::with_capacity(f.len());
    possible.insert_range(1..f.len() - 1);
    let (mut best, mut tried) = (None::<(PrimeField, usize, Vec<(usize, Vec<u64>)>)>, 0);
    for field in (11..).filter_map(PrimeField::new) {
        if possible.is_clear() {
            return Ok(None);
        } else if tried == PRIMES {
            break;
        }
        let image = trimmed(f.iter().map(|c| field.of_int(c)).collect());
        if image.len() < f.len() || !Univariate::new(&field, control).is_separable(&image)? {
            continue;
        }
        let parts = Frobenius::new(&field, &image, control)?.distinct_degrees()?;
        let degrees =
            parts.iter().flat_map(|(d, part)| std::iter::repeat_n(*d, (part.len() - 1) / d)).collect_vec();
        let mut sums = FixedBitSet::with_capacity(f.len());
        sums.insert(0);
        for degree in &degrees {
            sums.extend(sums.ones().map(|sum| sum + degree).collect_vec());
        }
        possible.intersect_with(&sums);
        if best.as_ref().is_none_or(|(_, count, _)| degrees.len() < *count) {
            best = Some((field, degrees.len(), parts));
        }
        tried += 1;
    }
    let Some((field, _, parts)) = best else { return Ok(None) };
    let mut local = Vec::new();
    for (degree, part) in parts {
        if part.len() == degree + 1 {
            local.push(part);
        } else {
            local.extend(Frobenius::new(&field, &part, control)?.split(vec![(degree, part)], rng)?);
        }
    }
    Ok(Some((field, local)))
}

/// A lattice that has a short vector for each true factor: `weight` times the indicator of its local
/// factors, followed by the rounding errors of the constraints.
struct Knapsack {
    rows: Vec<Vec<i64>>,
    factors: usize,
    weight: i64,
    /// Bounds the squared lengths of those vectors.
    bound: u64,
}

impl Knapsack {
    fn new(factors: usize) -> Self {
        let weight = factors as i64 / 2 + 1;
        let rows = (0..factors).map(|i| (0..factors).map(|j| weight * i64::from(i == j)).collect()).collect();
        Knapsack { rows, factors, weight, bound: (weight * weight) as u64 * factors as u64 }
    }

    /// Demands that the digits of a subset sum to nearly 0 modulo `2^SLICE`. Tells whether that was news.
    fn constrain(&mut self, digits: &[i64], control: &Control) -> Result<bool> {
        // Each digit is rounded down by less than 1, and the true coefficient adds less than 1.
        let error = self.factors as i64 + 1;
        let sum = |row: &Vec<i64>| {
            let sum = row
                .iter()
                .zip(digits)
                .fold(0i64, |sum, (u, d)| sum.wrapping_add((u / self.weight).wrapping_mul(*d)));
            sum << (64 - SLICE) >> (64 - SLICE)
        };
        let column = self.rows.iter().map(sum).collect_vec();
        if column.iter().all(|entry| entry.abs() <= error * error) {
            return Ok(false);
        }
        let mut modulus = vec![0; self.rows[0].len()];
        modulus.push(1 << SLICE);
        self.rows.iter_mut().zip(column).for_each(|(row, entry)| row.push(entry));
        self.rows.insert(0, modulus);
        self.bound += (error * error) as u64;
        keep_short_vectors(&mut self.rows, self.bound, control)?;
        Ok(true)
    }

    fn classes(&self) -> Vec<Vec<usize>> {
        super::equal_columns(&self.rows, self.factors)
    }
}

/// The factors that the classes stand for, if they are true ones.
fn divisors(
    f: &[Int],
    lifted: &[Vec<Int>],
    classes: &[Vec<usize>],
    ring: &Univariate<Modulo>,
) -> Result<Option<Vec<Vec<Int>>>> {
    let degree = |class: &&Vec<usize>| class.iter().map(|&i| lifted[i].len() - 1).sum::<usize>();
    let (mut rest, mut factors) = (f.to_vec(), Vec::new());
    for class in classes.iter().sorted_by_key(degree).take(classes.len() - 1) {
        let monic = ring.product(class.iter().map(|&i| &lifted[i]))?;
        let lead = rest[rest.len() - 1].rem_euclid(&ring.field.0);
        let multiple = monic.iter().map(|c| ring.field.balanced(&ring.field.mul(c, &lead))).collect_vec();
        let candidate = primitive(&multiple);
        let Some(quotient) = divide(&rest, &candidate, ring.control)? else { return Ok(None) };
        rest = quotient;
        factors.push(candidate);
    }
    factors.push(rest);
    Ok(Some(factors))
}

/// A nonzero polynomial over the gcd of its coefficients.
pub fn primitive(f: &[Int]) -> Vec<Int> {
    let content = f.iter().fold(Int::ZERO, |gcd, c| if gcd.is_one() { gcd } else { gcd.gcd(c) });
    f.iter().map(|c| c / &content).collect()
}

fn divide(f: &[Int], g: &[Int], control: &Control) -> Result<Option<Vec<Int>>> {
    if !f[0].is_zero() && f[0].div_exact(&g[0]).is_none() {
        return Ok(None);
    }
    let (mut rest, degree) = (f.to_vec(), g.len() - 1);
    for k in (degree..f.len()).rev() {
        control.check()?;
        let Some(quotient) = rest[k].div_exact(&g[degree]) else { return Ok(None) };
        rest[k - degree..k].iter_mut().zip(g).for_each(|(r, c)| *r -= c * &quotient);
        rest[k] = quotient;
    }
    let quotient = rest.split_off(degree);
    Ok(rest.iter().all(Int::is_zero).then_some(quotient))
}
