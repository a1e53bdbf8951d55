//! A polynomial map with a positively graded kernel, and its values and derivatives modulo a prime.
//!
//! Any rational map gives one: clear the denominators, make their multiple a further coordinate, and scale all
//! by a new parameter. That homogenises the kernel.

use itertools::Itertools;

use super::Map;
use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::ideal::Ideal;
use crate::algebra::linalg::{Dense, word_primes};
use crate::algebra::monomial::Order;
use crate::algebra::poly::{Ground, Poly, PolyRing, Substitution};
use crate::algebra::{Result, factor, lattice, lp};
use crate::control::Control;

/// Over a smaller field, random points say too little.
const SMALLEST_FIELD: u64 = 100;

pub struct Parametrisation {
    /// The source, in graded reverse lexicographic order for `weights`.
    pub ring: PolyRing,
    pub weights: Vec<u32>,
    /// Weight vectors for which the kernel is homogeneous.
    pub gradings: Vec<Vec<i64>>,
    pub field: PrimeField,
    /// A random point of the image, and independent rows in the span of the derivatives there. There are at
    /// most as many rows as the image has dimensions.
    pub point: Vec<u64>,
    pub tangents: Dense<u64>,
    map: Substitution,
}

impl Parametrisation {
    /// `None` if there is no suitable prime.
    pub fn new(map: Map, control: &Control) -> Result<Option<Self>> {
        let target = map.relations.ring();
        let mut graded = None;
        if map.denominators.iter().all(Poly::is_one) {
            graded = Self::graded(Substitution::new(target, map.numerators.to_vec()), control)?;
        }
        if graded.is_none() {
            graded = Self::graded(homogenised(map, control)?, control)?;
        }
        Ok(graded)
    }

    fn graded(map: Substitution, control: &Control) -> Result<Option<Self>> {
        let (target, n) = (map.target(), map.images().len());
        let field = match target.ground() {
            Ground::Prime(field) => Some(field).filter(|field| field.characteristic() >= SMALLEST_FIELD),
            _ => word_primes().find(|field| {
                map.images().iter().flat_map(Poly::coefficients).all(|c| field.of_int(c.denominator()) != 0)
            }),
        };
        let joint = PolyRing::grevlex(target.ground(), target.variables() + n);
        let equation = |(i, f): (usize, &Poly)| joint.variable(target.variables() + i) - f.in_ring(&joint);
        let equations = map.images().iter().enumerate().map(equation).collect_vec();
        let mut gradings = lattice::gradings(&joint, &equations, control)?;
        gradings.iter_mut().for_each(|weights| drop(weights.drain(..target.variables())));
        let (Some(field), Some(weights)) = (field, positive_combination(&gradings, n, control)?) else {
            return Ok(None);
        };

        let parameters = random_parameters(target, field, &mut control.rng());
        let value = |f: &Poly| f.evaluate_mod(field, &parameters).unwrap_or(0);
        let mut jacobian = Dense::zero(target.variables(), n);
        for (i, image) in map.images().iter().enumerate() {
            control.check()?;
            image.support().into_iter().for_each(|v| jacobian[(v, i)] = value(&image.derivative(v)));
        }
        Ok(Some(Parametrisation {
            ring: target.with_order(Order::weighted_grevlex(weights.clone())),
            weights,
            gradings,
            field,
            point: map.images().iter().map(value).collect(),
            tangents: jacobian.echelon(field, control)?.rows,
            map,
        }))
    }

    /// Small supports of non-negative gradings, which together cover the variables.
    pub fn grading_supports(&self, control: &Control) -> Result<Vec<Vec<usize>>> {
        let n = self.weights.len();
        let mut equations = balanced_exponents(&self.gradings, n, control)?;
        let rhs = [vec![Rat::ZERO; equations.len()], vec![Rat::ONE]].concat();
        let mut supports: Vec<Vec<usize>> = Vec::new();
        for v in 0..n {
            if !supports.iter().any(|support| support.contains(&v)) {
                equations.push((0..n).map(|w| u32::from(w == v).into()).collect());
                let outcome =
                    lp::minimise(&lp::columns_of(&equations, n), &rhs, &vec![Rat::ONE; n], control)?;
                if let lp::Outcome::Optimal { point, .. } = outcome {
                    supports.push(point.iter().positions(Rat::is_positive).collect());
                }
                equations.pop();
            }
        }
        Ok(supports)
    }

    /// Another random point of the image.
    pub fn sample(&self, rng: &mut fastrand::Rng) -> Vec<u64> {
        let parameters = random_parameters(self.map.target(), self.field, rng);
        self.map.images().iter().map(|f| f.evaluate_mod(self.field, &parameters).unwrap_or(0)).collect()
    }

    /// Whether the polynomial lies in the kernel, exactly.
    pub fn annihilates(&self, f: &Poly, control: &Control) -> Result<bool> {
        Ok(self.map.apply(f, control)?.is_zero())
    }

    /// Whether the point shows that the polynomial is outside the kernel.
    pub fn refutes(&self, f: &Poly) -> bool {
        f.evaluate_mod(self.field, &self.point).is_some_and(|value| value != 0)
    }

    /// The kernel of the original map, from that of this one.
    pub fn restore(&self, kernel: &Ideal, source: &PolyRing, control: &Control) -> Result<Ideal> {
        let affine =
            |f: &Poly| f.map_monomials(source, |m| Some(m.restrict(|v| v < source.variables()))).primitive();
        let ideal = Ideal::new(source, kernel.minimal_generators(control)?.iter().map(affine));
        Ok(if self.ring.variables() == source.variables() { ideal.known_minimal() } else { ideal })
    }
}

fn random_parameters(target: &PolyRing, field: PrimeField, rng: &mut fastrand::Rng) -> Vec<u64> {
    (0..target.variables()).map(|_| rng.u64(1..field.characteristic())).collect()
}

/// A basis of the exponent vectors of degree zero, which are the equations of the space of gradings.
fn balanced_exponents(gradings: &[Vec<i64>], n: usize, control: &Control) -> Result<Vec<Vec<Int>>> {
    let rows = gradings.iter().map(|weights| weights.iter().map(|&w| Int::new(w)).collect()).collect_vec();
    lattice::kernel(&rows, n, control)
}

fn positive_combination(gradings: &[Vec<i64>], n: usize, control: &Control) -> Result<Option<Vec<u32>>> {
    let weights = lattice::positive_orthogonal(&balanced_exponents(gradings, n, control)?, n, control)?;
    let small = |weight: &Int| u16::try_from(weight.to_u64()?).ok().map(u32::from);
    Ok(weights.and_then(|weights| weights.iter().map(small).collect()))
}

fn homogenised(map: Map, control: &Control) -> Result<Substitution> {
    let target = map.relations.ring();
    let mut multiple = target.one();
    for denominator in map.denominators.iter().unique() {
        let common = factor::gcd(&multiple, denominator, control)?;
        multiple = multiple.times(&denominator.div_rem(&common, control)?.0, control)?;
    }
    let (ring, one) = (PolyRing::grevlex(target.ground(), target.variables() + 1), target.one());
    let mut images = Vec::new();
    for (i, numerator) in map.numerators.iter().chain([&one]).enumerate() {
        let cofactor = multiple.div_rem(map.denominators.get(i).unwrap_or(&one), control)?.0;
        let image = numerator.times(&cofactor, control)?.in_ring(&ring);
        images.push(image.times(&ring.variable(target.variables()), control)?);
    }
    Ok(Substitution::new(&ring, images))
}
