//! The generic fibre of the parametrisation, at a random point modulo a prime near 2^62.
//!
//! The fibre over `Σ` has the `Λ` with `det(I - Λ) ≠ 0` and `[(I - Λ)^T Σ (I - Λ)]_ij = 0` wherever `i` and `j`
//! are no siblings. The special points lie on a hypersurface, whose degree Bézout's theorem bounds by about `2^m`
//! times a small polynomial for `m` unknowns. By Schwartz and Zippel's lemma a draw misleads with at most that
//! degree over the prime for its chance, and an answer is drawn often enough to bring this below 2^-40.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Arrow, Component, half_trek, mixed_components};
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::ideal::Ideal;
use crate::algebra::linalg::{Dense, dot, word_primes};
use crate::algebra::monomial::Order;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::ring::{Matrix, Monoid, Ring};
use crate::algebra::{Error, Result};
use crate::control::Control;
use crate::stats::graph::{EdgeKind, MixedGraph};

/// The number of complex points in a generic fibre.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Degree {
    Finite(Int),
    Infinite,
}

impl Degree {
    pub(super) fn times(self, other: Degree) -> Degree {
        match (self, other) {
            (Degree::Finite(a), Degree::Finite(b)) => Degree::Finite(a * b),
            _ => Degree::Infinite,
        }
    }
}

/// A random point of a model.
pub(super) struct Point {
    pub field: PrimeField,
    pub lambda: Dense<u64>,
    pub sigma: Dense<u64>,
}

impl Point {
    pub fn random(
        graph: &MixedGraph,
        field: PrimeField,
        rng: &mut fastrand::Rng,
        control: &Control,
    ) -> Result<Point> {
        let n = graph.order();
        control.reserve(64.0 * (n as f64).powi(2), "a covariance matrix of this size")?;
        let mut random = || rng.u64(..field.characteristic());
        let (mut lambda, mut omega) = (Dense::zero(n, n), Dense::zero(n, n));
        for (u, v) in graph.edges(EdgeKind::Bidirected).chain((0..n).map(|v| (v, v))) {
            omega[(u, v)] = random();
            omega[(v, u)] = omega[(u, v)];
        }
        loop {
            graph.edges(EdgeKind::Directed).for_each(|arrow| lambda[arrow] = random());
            let transposed = Dense::from_fn(n, n, |i, j| field.sub(u64::from(i == j), lambda[(j, i)]));
            if let Some(paths) = transposed.inverse(field, control)? {
                let times_transpose = |a: &Dense<u64>, b: &Dense<u64>| {
                    Dense::from_fn(n, n, |i, j| {
                        dot(field, a.row(i).iter().copied().zip(b.row(j).iter().copied()))
                    })
                };
                return Ok(Point {
                    field,
                    sigma: times_transpose(&times_transpose(&paths, &omega), &paths),
                    lambda,
                });
            }
        }
    }

    /// The covariance of `X_w` with what remains of `X_y` when the effects of some of its parents are removed.
    pub fn residual_covariance(&self, y: usize, parents: &[usize], w: usize) -> u64 {
        let effects = parents.iter().map(|&p| (self.lambda[(p, y)], self.sigma[(p, w)]));
        self.field.sub(self.sigma[(y, w)], dot(self.field, effects))
    }
}

/// The fibre of one component, where some edges are known to be identified and keep their values.
pub(super) struct Fibre<'a> {
    graph: &'a MixedGraph,
    unknown: Vec<Arrow>,
    /// The pairs that give an equation.
    pairs: Vec<(usize, usize)>,
    control: &'a Control,
}

impl<'a> Fibre<'a> {
    pub fn new(component: &'a Component, identified: &FxHashSet<Arrow>, control: &'a Control) -> Self {
        let graph = &component.graph;
        let unknown = graph
            .edges(EdgeKind::Directed)
            .filter(|&arrow| !identified.contains(&component.original(arrow)))
            .collect_vec();
        let heads = unknown.iter().map(|arrow| arrow.1).sorted().dedup();
        let pairs = heads
            .flat_map(|v| half_trek::strangers(graph, v).map(move |y| (v.min(y), v.max(y))))
            .unique()
            .collect();
        Fibre { graph, unknown, pairs, control }
    }

    pub fn degree(&self) -> Result<Degree> {
        if self.unknown.is_empty() {
            return Ok(Degree::Finite(Int::ONE));
        }
        self.generic(|point| {
            if !self.is_isolated(point)? {
                return Ok(Degree::Infinite);
            }
            let ideal = self.ideal(point)?;
            let is_finite = ideal.dimension(self.control)? == Some(0);
            Ok(if is_finite { Degree::Finite(ideal.degree(self.control)?) } else { Degree::Infinite })
        })
    }

    /// The unknown edges that have one value on the whole fibre. A generic fibre is reduced, so membership decides.
    pub fn constant_edges(&self) -> Result<Vec<Arrow>> {
        if self.unknown.is_empty() {
            return Ok(Vec::new());
        }
        self.generic(|point| {
            let (ideal, mut constant) = (self.ideal(point)?, Vec::new());
            for (i, &arrow) in self.unknown.iter().enumerate() {
                if ideal.contains(
                    &(ideal.ring().variable(i) - ideal.ring().integer(point.lambda[arrow])),
                    self.control,
                )? {
                    constant.push(arrow);
                }
            }
            Ok(constant)
        })
    }

    /// The first answer that enough random points give.
    fn generic<T: PartialEq>(&self, answer: impl Fn(&Point) -> Result<T>) -> Result<T> {
        let size = (self.graph.order() + self.unknown.len()) as f64;
        let safe_bits = 61.0 - self.unknown.len() as f64 - 3.0 * size.log2();
        let needed = (40.0 / safe_bits.max(4.0)).ceil() as usize;
        let (mut rng, mut answers) = (self.control.rng(), Vec::new());
        for field in word_primes() {
            let found = answer(&Point::random(self.graph, field, &mut rng, self.control)?)?;
            if answers.iter().filter(|earlier| **earlier == found).count() + 1 >= needed {
                return Ok(found);
            }
            answers.push(found);
        }
        Err(Error::invalid("no two random points agree"))
    }

    /// Whether the Jacobian of the equations has full rank at the point itself.
    fn is_isolated(&self, point: &Point) -> Result<bool> {
        let jacobian = Dense::from_fn(self.pairs.len(), self.unknown.len(), |row, column| {
            let ((i, j), (tail, head)) = (self.pairs[row], self.unknown[column]);
            let other = [(i, j), (j, i)].into_iter().find(|pair| pair.0 == head);
            other.map_or(0, |(_, y)| point.residual_covariance(y, self.graph.parents(y), tail))
        });
        Ok(jacobian.rank(point.field, self.control)? == self.unknown.len())
    }

    /// With a directed cycle, one more variable inverts the determinant.
    fn ideal(&self, point: &Point) -> Result<Ideal> {
        let (n, control, is_cyclic) =
            (self.graph.order(), self.control, self.graph.topological_order().is_none());
        let ring = PolyRing::grevlex(Ground::Prime(point.field), self.unknown.len() + usize::from(is_cyclic));
        // The entries of I - Λ.
        let entry = |u: usize, v: usize| match self.unknown.binary_search(&(u, v)) {
            Ok(i) => -ring.variable(i),
            Err(_) => ring.integer(point.field.sub(u64::from(u == v), point.lambda[(u, v)])),
        };
        let column = |v: usize| {
            self.graph.parents(v).iter().copied().chain([v]).map(|u| (u, entry(u, v))).collect_vec()
        };
        let mut equations = Vec::new();
        for &(i, j) in &self.pairs {
            let (left, right) = (column(i), column(j));
            let covariance =
                |u: usize| ring.sum(right.iter().map(|(w, f)| f.scale(&point.sigma[(u, *w)].into())));
            let products: Vec<Poly> =
                left.iter().map(|(u, f)| f.times(&covariance(*u), control)).try_collect()?;
            equations.push(ring.sum(products));
        }
        if is_cyclic {
            let scalars = Ring::integers_modulo(&point.field.characteristic().into());
            let presented =
                scalars.polynomial(Monoid::standard(Order::grevlex(ring.variables())), control)?;
            let entries =
                (0..n).cartesian_product(0..n).map(|(u, v)| presented.normal_element(entry(u, v))).collect();
            let determinant = Matrix::of_shape(&presented, n, n, entries).determinant(control)?;
            equations.push(
                determinant.numerator().times(&ring.variable(self.unknown.len()), control)? - ring.one(),
            );
        }
        Ok(Ideal::new(&ring, equations))
    }
}

/// The product over the components, in which the edges that half-treks identify are no unknowns.
pub fn identifiability_degree(graph: &MixedGraph, control: &Control) -> Result<Degree> {
    let mut degree = Degree::Finite(Int::ONE);
    for component in mixed_components(graph) {
        if degree == Degree::Infinite || component.graph.edges(EdgeKind::Directed).next().is_none() {
            continue;
        }
        let mut solved = component.graph.vertex_set([]);
        half_trek::solve(&component.graph, &mut solved, control)?;
        let identified = component.graph.edges(EdgeKind::Directed).filter(|arrow| solved.contains(arrow.1));
        let identified = identified.map(|arrow| component.original(arrow)).collect();
        degree = degree.times(Fibre::new(&component, &identified, control).degree()?);
    }
    Ok(degree)
}
