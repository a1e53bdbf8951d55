//! Integer rows to their images modulo primes, and back.

use num_bigint::BigUint;

use super::domain::{Domain, Rationals};
use super::elimination::Reduced;
use crate::algebra::Error;
use crate::algebra::arith::{Int, PrimeField, primes_below, rational_reconstruction};
use crate::algebra::groebner::meter::{Attempt, Meter};

/// Every prime of [`primes`] exceeds 2 to this power.
pub const PRIME_BITS: u64 = 30;
/// A number is taken for lifted when it is this many bits shorter than the modulus.
const MARGIN_BITS: u64 = 24;

/// The largest primes of which the kernel can sum four products.
pub fn primes() -> impl Iterator<Item = PrimeField> {
    primes_below(1_518_500_249).take_while(|field| field.characteristic() >> PRIME_BITS != 0)
}

pub fn out_of_primes() -> Error {
    Error::unsupported("a Gröbner basis with coefficients of hundreds of millions of bits")
}

/// Some rows of a list, ready to be reduced modulo many primes.
pub struct Images<'a> {
    rows: &'a [Vec<Int>],
    used: Vec<usize>,
    /// The number of words that each row gives to each of its numbers.
    widths: Vec<usize>,
    /// The numbers in two's complement.
    limbs: Vec<u64>,
}

impl<'a> Images<'a> {
    pub fn new(rows: &'a [Vec<Int>], used: Vec<usize>) -> Self {
        let (mut limbs, mut widths) = (Vec::new(), Vec::with_capacity(used.len()));
        for row in used.iter().map(|&i| &rows[i]) {
            let width = row.iter().map(Int::bits).max().unwrap_or(0) as usize / 64 + 1;
            for value in row {
                let start = limbs.len();
                match value.to_i64() {
                    Some(small) => limbs.push(small.unsigned_abs()),
                    None => limbs.extend(value.big().iter_u64_digits()),
                }
                limbs.resize(start + width, 0);
                let mut borrow = false;
                for limb in limbs[start..].iter_mut().filter(|_| value.is_negative()) {
                    (*limb, borrow) =
                        (if borrow { !*limb } else { limb.wrapping_neg() }, borrow || *limb != 0);
                }
            }
            widths.push(width);
        }
        Images { rows, used, widths, limbs }
    }

    pub fn work(&self) -> u64 {
        (3 * self.used.iter().map(|&i| self.rows[i].len()).sum::<usize>()
            + self.limbs.len()
            + 10 * self.rows.len()) as u64
    }

    /// The rows made monic, or `None` if the prime divides a head. Rows that are not used are left empty.
    pub fn modulo(&self, field: PrimeField) -> Option<Vec<Vec<u64>>> {
        let word = field.add(field.reduce(u64::MAX), 1);
        // `powers` has a multiple of each power of the word, and one more for the sign.
        let residue = |number: &[u64], powers: &[u64]| {
            let sum: u128 = number.iter().zip(powers).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum();
            let sign = (number[number.len() - 1] >> 63) * field.neg(powers[number.len()]);
            field.reduce(field.reduce((sum >> 64) as u64) * word + field.reduce(sum as u64) + sign)
        };
        let powers = |first: u64, width: usize| -> Vec<u64> {
            std::iter::successors(Some(first), |&x| Some(field.mul(x, word))).take(width + 1).collect()
        };
        let (mut limbs, mut images) = (&self.limbs[..], vec![Vec::new(); self.rows.len()]);
        for (&i, &width) in self.used.iter().zip(&self.widths) {
            let own = limbs.split_off(..width * self.rows[i].len())?;
            let inverse = match residue(&own[..width], &powers(1, width)) {
                0 => return None,
                1 => 1,
                head => field.inverse(head),
            };
            let powers = powers(inverse, width);
            images[i] = own.chunks_exact(width).map(|number| residue(number, &powers)).collect();
        }
        Some(images)
    }
}

/// Monic rows that are known modulo more and more primes, and are lifted one after another.
pub struct Lift {
    fields: Vec<PrimeField>,
    /// The first `done` have their values.
    rows: Vec<Reduced<Int>>,
    done: usize,
    /// For each row and each prime, the residues of the tail.
    residues: Vec<Vec<Vec<u32>>>,
}

impl Lift {
    pub fn new(field: PrimeField, images: &[Reduced<u64>]) -> Self {
        let rows =
            images.iter().map(|row| Reduced { lead: row.lead, tail: row.tail.clone(), values: vec![] });
        let mut lift =
            Lift { fields: vec![], rows: rows.collect(), done: 0, residues: vec![vec![]; images.len()] };
        lift.push(field, images);
        lift
    }

    pub fn primes(&self) -> usize {
        self.fields.len()
    }

    /// Takes in another prime, unless it has other leads than the first, or more terms.
    pub fn push(&mut self, field: PrimeField, images: &[Reduced<u64>]) -> bool {
        self.fields.push(field);
        let mut triples = itertools::izip!(&self.rows, images, &mut self.residues).skip(self.done);
        images.len() == self.rows.len()
            && triples.all(|(row, image, residues)| {
                let mut entries = image.tail.iter().zip(&image.values[1..]).peekable();
                let residue =
                    |column| entries.next_if(|entry| entry.0 == column).map_or(0, |entry| *entry.1 as u32);
                residues.push(row.tail.iter().map(residue).collect());
                row.lead == image.lead && entries.next().is_none()
            })
    }

    /// Lifts as many more rows as the primes allow, and tells whether all are done.
    pub fn advance(&mut self, meter: &Meter) -> Attempt<bool> {
        let remainders = Remainders::new(&self.fields);
        while let Some(residues) = self.residues.get_mut(self.done) {
            // Neighbouring rows tend to have much the same denominator.
            let previous = self.done.checked_sub(1).map(|i| self.rows[i].values[0].clone());
            let mut guesses = previous.into_iter().chain([Int::ONE]);
            let Some(mut values) = guesses.find_map(|head| remainders.row(residues, head)) else {
                return Ok(false);
            };
            meter.spend(values.len() as u64 * (100 + (self.fields.len() as u64).pow(2) / 2))?;
            Rationals.normalise(&mut values);
            (self.rows[self.done].values, *residues) = (values, Vec::new());
            self.done += 1;
        }
        Ok(true)
    }

    pub fn into_rows(self) -> Vec<Reduced<Int>> {
        self.rows
    }
}

/// The Chinese remainder theorem for one list of primes, with product `M`.
struct Remainders<'a> {
    fields: &'a [PrimeField],
    modulus: Int,
    /// For each word, that word of every `M / p`.
    cofactors: Vec<Vec<u64>>,
    /// The inverse of `M / p` modulo `p`.
    inverses: Vec<u64>,
}

impl<'a> Remainders<'a> {
    fn new(fields: &'a [PrimeField]) -> Self {
        let modulus: Int = fields.iter().map(|field| Int::from(field.characteristic())).product();
        let mut cofactors = vec![vec![0; fields.len()]; modulus.bits().div_ceil(64) as usize + 1];
        let mut inverses = Vec::with_capacity(fields.len());
        for (i, field) in fields.iter().enumerate() {
            let cofactor = &modulus / Int::from(field.characteristic());
            cofactors
                .iter_mut()
                .zip(cofactor.big().iter_u64_digits())
                .for_each(|(words, word)| words[i] = word);
            inverses.push(field.inverse(field.of_int(&cofactor)));
        }
        Remainders { fields, modulus, cofactors, inverses }
    }

    /// What residues are multiplied by to lift their product with `head`.
    fn factors(&self, head: &Int) -> Vec<u64> {
        self.fields
            .iter()
            .zip(&self.inverses)
            .map(|(field, &inverse)| field.mul(field.of_int(head), inverse))
            .collect()
    }

    /// About the least integer with the residues of entry `i` times a head.
    fn integer(&self, residues: &[Vec<u32>], i: usize, factors: &[u64]) -> Int {
        let digit = |(field, residues, factor): (&PrimeField, &Vec<u32>, &u64)| {
            field.mul(residues[i].into(), *factor)
        };
        let digits: Vec<u64> = itertools::izip!(self.fields, residues, factors).map(digit).collect();
        let turns: f64 =
            digits.iter().zip(self.fields).map(|(&d, f)| d as f64 / f.characteristic() as f64).sum();
        let (mut halves, mut carry) = (Vec::with_capacity(2 * self.cofactors.len()), 0u128);
        for words in &self.cofactors {
            carry += words.iter().zip(&digits).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum::<u128>();
            halves.extend([carry as u32, (carry >> 32) as u32]);
            carry >>= 64;
        }
        Int::from(BigUint::new(halves)) - &self.modulus * Int::new(turns.round() as i64)
    }

    /// A multiple of `head` that is a common denominator of the entries, and then their numerators.
    fn row(&self, residues: &[Vec<u32>], mut head: Int) -> Option<Vec<Int>> {
        let is_short = |bits: u64| bits + MARGIN_BITS < self.modulus.bits();
        let (mut factors, mut values) = (self.factors(&head), Vec::new());
        // The last entries tend to be the largest, so they fail soonest.
        for i in (0..residues[0].len()).rev() {
            let mut value = self.integer(residues, i, &factors);
            if !is_short(value.bits()) {
                let fraction = rational_reconstruction(&value, &self.modulus)?;
                let (numerator, denominator) = (fraction.numerator(), fraction.denominator());
                head *= denominator;
                if !is_short(numerator.bits() + denominator.bits()) || !is_short(head.bits()) {
                    return None;
                }
                values.iter_mut().for_each(|value| *value *= denominator);
                (factors, value) = (self.factors(&head), numerator.clone());
            }
            values.push(value);
        }
        values.push(head);
        values.reverse();
        Some(values)
    }
}
