//! Isolating the complex roots of a square-free polynomial `f` of degree `n`.
//!
//! For distinct points `z_i` let `W_i = f(z_i) / (lead * prod (z_i - z_j))`. The roots are the eigenvalues of
//! a matrix whose Gershgorin discs lie within `n |W_i|` of the `z_i`, so disjoint discs hold one root each.
//! They also solve `1 + sum W_j / (x - z_j) = 0`, an equation whose conditioning improves as the points near
//! them. Aberth's iteration runs on it in floats, and only the `W_i` need more precision.
//! Reference: Bini and Robol, *Solving secular and polynomial equations* (2014).

use std::f64::consts::TAU;

use itertools::Itertools;
use rayon::prelude::*;

use super::ball::{Ball, log_sum};
use super::wide::Wide;
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

/// The most sweeps of Aberth's iteration before the equation is renewed.
const SWEEPS: usize = 40;
/// The bits of a float that the iteration trusts, and those to which each `W_i` is computed.
const TRUSTED_BITS: i64 = 44;
const WEIGHT_BITS: f64 = 54.0;
/// Three doublings of this show a number to round to 0.
pub const FIRST_PRECISION: u64 = 160;

/// A polynomial with exact coefficients, constant first.
pub struct Polynomial {
    coefficients: Vec<Ball>,
    derivative: Vec<Ball>,
}

/// A disc around one root, so small that Newton's iteration converges from its centre.
#[derive(Clone)]
pub struct Root {
    pub disc: Ball,
    /// The logarithm of a distance from the root within which there is no other.
    clearance: f64,
}

impl Root {
    /// For a real polynomial: the conjugate root is then too near to be another one.
    pub fn is_real(&self) -> bool {
        self.disc.imaginary_part().log() <= self.disc.radius + 1.0
    }

    /// For a real root, which the real part of the centre is no farther from.
    pub fn on_real_line(self) -> Root {
        Root { disc: self.disc.real_part(), ..self }
    }
}

impl Polynomial {
    pub fn new(coefficients: Vec<Ball>) -> Self {
        let term = |(k, c): (usize, &Ball)| Ball::exact(&c.re * Int::from(k), &c.im * Int::from(k));
        Polynomial { derivative: coefficients.iter().enumerate().skip(1).map(term).collect(), coefficients }
    }

    fn degree(&self) -> usize {
        self.derivative.len()
    }

    pub fn roots(&self, control: &Control) -> Result<Vec<Root>> {
        let n = self.degree();
        control
            .reserve((n as f64).powi(2) * size_of::<Wide>() as f64, "the distances between these roots")?;
        let (mut nodes, mut precisions, log_n) =
            (self.starting_points(), vec![FIRST_PRECISION; n], (n as f64).log2());
        let mut values: Vec<Option<Ball>> = vec![None; n];
        loop {
            (&nodes, &mut precisions, &mut values).into_par_iter().try_for_each(
                |(z, precision, value)| {
                    while value.is_none() {
                        *value = Some(z.evaluate(&self.coefficients, *precision, control)?)
                            .filter(|v| v.is_known_to(WEIGHT_BITS));
                        *precision += if value.is_none() { *precision / 2 } else { 0 };
                    }
                    Result::Ok(())
                },
            )?;
            let equation = Secular::new(&nodes, values.iter().flatten(), &self.coefficients[n], control)?;
            let root = |i: usize| {
                let distances = (0..n).filter(|&j| j != i).map(|j| equation.differences[i][j].log());
                let disc = Ball { radius: equation.weights[i].log() + log_n + 0.1, ..nodes[i].clone() };
                Root { disc, clearance: distances.fold(f64::INFINITY, f64::min) - 1.0 }
            };
            let roots = (0..n).map(root).collect_vec();
            let open =
                roots.iter().positions(|root| root.disc.radius >= root.clearance - log_n - 4.0).collect_vec();
            if open.is_empty() {
                return Ok(roots);
            }
            let offsets = equation.solve(open.clone(), control)?;
            for i in open {
                // Points that coincide have no equation to part them.
                let offset = if roots[i].clearance.is_finite() || n == 1 {
                    offsets[i]
                } else {
                    Wide::polar(nodes[i].exponent as f64, i as f64)
                };
                (nodes[i], values[i]) = (nodes[i].add(&offset.into(), Ball::EXACT), None);
            }
        }
    }

    /// Points on circles whose radii are the slopes of the upper hull of the coefficients' logarithms.
    fn starting_points(&self) -> Vec<Ball> {
        let slope = |a: (usize, f64), b: (usize, f64)| (b.1 - a.1) / (b.0 - a.0) as f64;
        let mut hull = Vec::new();
        for point in self.coefficients.iter().map(Ball::log).enumerate().filter(|(_, log)| log.is_finite()) {
            while matches!(hull[..], [.., a, b] if slope(a, b) <= slope(b, point) + 1e-3) {
                hull.pop();
            }
            hull.push(point);
        }
        let mut points = vec![Ball::from(&Int::ZERO); hull[0].0];
        for (&a, &b) in hull.iter().tuple_windows() {
            let angle = |k: usize| TAU * k as f64 / (b.0 - a.0) as f64 + 0.7 + a.0 as f64;
            points.extend((0..b.0 - a.0).map(|k| Ball::from(Wide::polar(-slope(a, b), angle(k)))));
        }
        points
    }

    /// Shrinks the disc as far as this precision allows. Some root lies within `n |f/f'|` of any point.
    pub fn refine(&self, root: &mut Root, precision: u64, control: &Control) -> Result<()> {
        let mut z = root.disc.centre();
        // Each step doubles the number of correct bits, once the first few are there.
        for _ in 0..precision.ilog2() + 2 {
            let value = z.evaluate(&self.coefficients, precision, control)?;
            let Some(step) = value.div(&z.evaluate(&self.derivative, precision, control)?, precision) else {
                break;
            };
            let radius = log_sum(step.log(), step.radius) + (self.degree() as f64).log2() + 0.1;
            let moved = z.add(&root.disc.negated(), Ball::EXACT);
            if radius < root.disc.radius
                && log_sum(log_sum(moved.log(), moved.radius), radius) < root.clearance
            {
                root.disc = Ball { radius, ..z.clone() };
            }
            if !step.is_known_to(2.0) || step.log() <= z.log() + 4.0 - precision as f64 {
                break;
            }
            z = z.add(&step.negated(), precision).centre();
        }
        Ok(())
    }
}

/// The equation `1 + sum W_j / (x - z_j) = 0`.
struct Secular {
    /// `z_i - z_j`.
    differences: Vec<Vec<Wide>>,
    weights: Vec<Wide>,
}

impl Secular {
    fn new<'a>(
        nodes: &[Ball],
        values: impl Iterator<Item = &'a Ball>,
        lead: &Ball,
        control: &Control,
    ) -> Result<Self> {
        let mut differences = vec![vec![Wide::ZERO; nodes.len()]; nodes.len()];
        for (i, z) in nodes.iter().enumerate() {
            control.check()?;
            let opposite = z.negated();
            for (j, other) in nodes[..i].iter().enumerate() {
                differences[j][i] = other.add(&opposite, Ball::EXACT).rough();
                differences[i][j] = -differences[j][i];
            }
        }
        let weight = |(i, value): (usize, &Ball)| {
            let others = differences[i].iter().enumerate().filter(|&(j, _)| j != i);
            value.rough() * others.fold(lead.rough(), |product, (_, &d)| product * d).inverse()
        };
        Ok(Secular { weights: values.enumerate().map(weight).collect(), differences })
    }

    /// Better approximations, as offsets from the points; only the `open` ones move.
    fn solve(&self, mut open: Vec<usize>, control: &Control) -> Result<Vec<Wide>> {
        let mut offsets = vec![Wide::ZERO; self.weights.len()];
        for _ in 0..SWEEPS {
            for i in std::mem::take(&mut open) {
                control.check()?;
                if let Some(step) = self.aberth_step(i, &offsets) {
                    offsets[i] = offsets[i] - step;
                    open.push(i);
                }
            }
        }
        Ok(offsets)
    }

    /// `None` once the equation holds to within rounding. It is multiplied by `x - z_i`, to remove that pole.
    fn aberth_step(&self, i: usize, offsets: &[Wide]) -> Option<Wide> {
        let (offset, mut largest) = (offsets[i], 0);
        let (mut sum, mut slope, mut repulsion) = (Wide::ONE, Wide::ZERO, Wide::ZERO);
        for j in (0..offsets.len()).filter(|&j| j != i) {
            let distance = self.differences[i][j] + offset;
            let pole = distance.inverse();
            let term = self.weights[j] * pole;
            (sum, slope, largest) = (sum + term, slope - term * pole, largest.max(term.exponent));
            repulsion = repulsion + pole - (distance - offsets[j]).inverse();
        }
        let value = offset * sum + self.weights[i];
        let noise = (offset.exponent + largest).max(self.weights[i].exponent) - TRUSTED_BITS;
        (value.exponent > noise).then(|| value * (sum + offset * slope + value * repulsion).inverse())
    }
}
