//! Small finite fields as tables of logarithms, where polynomials over a tiny prime find their points.

use std::sync::Arc;

use fastrand::Rng;
use parking_lot::Mutex;

use super::cantor_zassenhaus::{is_primitive, random_irreducible};
use super::field::{Contains, Field, Finite, Sample};
use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField};
use crate::control::Control;

/// The order of the largest field that is tabulated.
pub const LARGEST_TABLE: u64 = 1 << 20;

/// An element is 0, or `k + 1` for the `k`-th power of a generator.
#[derive(Clone)]
pub struct Zech {
    prime: PrimeField,
    units: u32,
    /// `a + 1` for each element `a`.
    successors: Arc<[u32]>,
    /// The elements `0, 1, ..., p - 1`.
    integers: Arc<[u32]>,
}

impl Zech {
    /// The tables are built once, from a fixed seed. The order must not exceed [`LARGEST_TABLE`].
    pub fn new(prime: PrimeField, degree: usize, control: &Control) -> Result<Zech> {
        static BUILT: Mutex<Vec<Zech>> = Mutex::new(Vec::new());
        let units = prime.characteristic().pow(degree as u32) as u32 - 1;
        let mut built = BUILT.lock();
        if let Some(field) = built.iter().find(|field| field.units == units) {
            return Ok(field.clone());
        }
        let mut rng = Rng::with_seed(0);
        loop {
            let modulus = random_irreducible(&prime, degree, &mut rng, control)?;
            if is_primitive(prime, &modulus, control)? {
                let field = Zech::tabulate(prime, &modulus, units);
                built.push(field.clone());
                return Ok(field);
            }
        }
    }

    fn tabulate(prime: PrimeField, modulus: &[u64], units: u32) -> Zech {
        let p = prime.characteristic() as usize;
        // The element for each remainder, whose coefficients are read as digits.
        let mut elements = vec![0; units as usize + 1];
        let mut power = vec![0; modulus.len()];
        power[0] = 1;
        for element in 1..=units {
            elements[power.iter().rfold(0, |index, &digit| index * p + digit as usize)] = element;
            power.rotate_right(1);
            let lead = prime.neg(power[modulus.len() - 1]);
            prime.add_multiple(&mut power, modulus, &lead);
        }
        let mut successors = vec![0; elements.len()];
        for line in elements.chunks(p) {
            (0..p).for_each(|k| successors[line[k] as usize] = line[(k + 1) % p]);
        }
        Zech { prime, units, successors: successors.into(), integers: elements[..p].into() }
    }
}

impl Field for Zech {
    type Element = u32;

    fn integer(&self, n: u64) -> u32 {
        self.integers[self.prime.reduce(n) as usize]
    }

    #[inline]
    fn add(&self, &a: &u32, &b: &u32) -> u32 {
        let (low, high) = (a.min(b), a.max(b));
        if low == 0 { high } else { self.mul(&low, &self.successors[(high - low + 1) as usize]) }
    }

    #[inline]
    fn neg(&self, a: &u32) -> u32 {
        self.mul(a, &self.integers[self.integers.len() - 1])
    }

    #[inline]
    fn mul(&self, &a: &u32, &b: &u32) -> u32 {
        if a == 0 || b == 0 { 0 } else { (a + b - 2).min((a + b - 2).wrapping_sub(self.units)) + 1 }
    }

    fn inverse(&self, &a: &u32) -> u32 {
        if a == 1 { 1 } else { self.units + 2 - a }
    }
}

impl Sample for Zech {
    fn random(&self, rng: &mut Rng) -> u32 {
        rng.u32(..=self.units)
    }
}

impl Finite for Zech {
    fn order(&self) -> Int {
        (self.units + 1).into()
    }
}

impl Contains<u64> for Zech {
    fn embed(&self, c: &u64) -> u32 {
        self.integer(*c)
    }

    fn restrict(&self, a: &u32) -> Option<u64> {
        self.integers.iter().position(|integer| integer == a).map(|n| n as u64)
    }
}
