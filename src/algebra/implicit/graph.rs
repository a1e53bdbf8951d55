//! Graphs of maps: building and projecting them, and recognising one in an ideal.

use itertools::Itertools;

use super::Map;
use crate::algebra::Result;
use crate::algebra::groebner::{self, Hints};
use crate::algebra::ideal::Ideal;
use crate::algebra::monomial::{HilbertSeries, Monomial, Order};
use crate::algebra::poly::{Poly, PolyRing, Substitution};
use crate::control::Control;

/// Solving for variables is given up before it could expand to more terms than this.
const LARGEST_SOLUTION: f64 = 1e6;

/// An ideal whose first variables are to be eliminated; the others are those of the source.
pub struct Graph {
    ideal: Ideal,
    parameters: usize,
    /// Known beforehand for the graph of a graded polynomial map, which is a complete intersection.
    series: Option<HilbertSeries>,
}

impl Graph {
    pub fn of_map(source: &PolyRing, map: Map, control: &Control) -> Result<Graph> {
        let target = map.relations.ring();
        let inverted = map.denominators.iter().filter(|d| !d.is_one()).unique().collect_vec();
        let parameters = target.variables() + inverted.len();
        let ring = PolyRing::grevlex(target.ground(), parameters + source.variables());
        let mut generators = map.relations.generators().iter().map(|f| f.in_ring(&ring)).collect_vec();
        for (k, denominator) in inverted.iter().enumerate() {
            let inverse = ring.variable(target.variables() + k);
            generators.push(denominator.in_ring(&ring).times(&inverse, control)? - ring.one());
        }
        for (i, numerator) in map.numerators.iter().enumerate() {
            let denominator = map.denominators.get(i).map_or(ring.one(), |d| d.in_ring(&ring));
            generators
                .push(denominator.times(&ring.variable(parameters + i), control)? - numerator.in_ring(&ring));
        }
        let is_polynomial = inverted.is_empty() && map.relations.is_zero();
        Graph::new(Ideal::new(&ring, generators), parameters, is_polynomial, control)
    }

    /// For an ideal that [`solve`] has accepted.
    pub fn of_ideal(ideal: &Ideal, kept: &[usize], control: &Control) -> Result<Graph> {
        let n = ideal.ring().variables();
        let mut positions = vec![0; n];
        let sequence = (0..n).filter(|v| !kept.contains(v)).chain(kept.iter().copied());
        sequence.enumerate().for_each(|(position, v)| positions[v] = position);
        let ring = PolyRing::grevlex(ideal.ring().ground(), n);
        let generators = ideal.generators().iter().map(|f| f.rename(&ring, |v| positions[v]));
        Graph::new(Ideal::new(&ring, generators), n - kept.len(), true, control)
    }

    fn new(ideal: Ideal, parameters: usize, is_regular_sequence: bool, control: &Control) -> Result<Graph> {
        let series = ideal.grading(control)?.filter(|_| is_regular_sequence).map(|weights| {
            let leading = ideal.generators().iter().filter_map(Poly::leading_monomial);
            HilbertSeries::of_complete_intersection(weights, leading.map(|m| m.weighted_degree(weights)))
        });
        Ok(Graph { ideal: series.iter().cloned().fold(ideal, Ideal::known_series), parameters, series })
    }

    /// How many of the variables to be eliminated occur.
    pub fn parameters_in_use(&self) -> usize {
        self.ideal
            .generators()
            .iter()
            .flat_map(Poly::support)
            .filter(|&v| v < self.parameters)
            .unique()
            .count()
    }

    /// The kernel, by plain elimination.
    pub fn project(&self, source: &PolyRing, control: &Control) -> Result<Ideal> {
        let projection = self.ideal.eliminate(&(0..self.parameters).collect_vec(), control)?;
        Ok(self.in_source(projection.generators(), source))
    }

    /// Like [`Graph::project`], but `None` once `work` is spent.
    pub fn project_within(&self, source: &PolyRing, work: u64, control: &Control) -> Result<Option<Ideal>> {
        let ones = vec![1; self.ideal.ring().variables()];
        let weights = self.ideal.grading(control)?;
        let ring =
            self.ideal.ring().with_order(Order::elimination(self.parameters, weights.unwrap_or(&ones)));
        let generators = self.ideal.generators().iter().map(|f| f.in_ring(&ring)).collect_vec();
        let hints = Hints { series: self.series.as_ref(), weights, ..Hints::default() };
        let basis = groebner::basis_within(&ring, &generators, &hints, work, control)?;
        Ok(basis.map(|basis| self.in_source(basis.elements(), source)))
    }

    fn in_source(&self, polynomials: &[Poly], source: &PolyRing) -> Ideal {
        let is_free = |f: &&Poly| f.monomials().all(|m| m.support().all(|v| v >= self.parameters));
        let free = polynomials.iter().filter(is_free);
        Ideal::new(source, free.map(|f| f.rename(source, |v| v - self.parameters).primitive()))
    }
}

/// The value of each variable in terms of those that stay free, if the generators can be solved in turn, each
/// for a variable of its own that occurs in it only as a term. Variables that are kept are solved for first.
pub fn solve(ideal: &Ideal, eliminated: &[usize], control: &Control) -> Result<Option<Vec<Poly>>> {
    let (ring, generators) = (ideal.ring(), ideal.generators());
    if !ring.ground().is_exact_field() || generators.len() > ring.variables() {
        return Ok(None);
    }
    let supports = generators.iter().map(Poly::support).collect_vec();
    let lone = |f: &Poly| {
        let is_lone = |&v: &usize| f.monomials().filter(|m| m.exponent(v) > 0).count() == 1;
        f.monomials().filter_map(Monomial::as_variable).filter(is_lone).collect_vec()
    };
    let solvable = generators.iter().map(lone).collect_vec();
    let mut occurrences = vec![0; ring.variables()];
    supports.iter().flatten().for_each(|&v| occurrences[v] += 1);

    // A variable that occurs in one generator only can be solved for last.
    let (mut open, mut steps) = ((0..generators.len()).collect_vec(), Vec::new());
    while !open.is_empty() {
        control.check()?;
        let choices = open.iter().flat_map(|&k| solvable[k].iter().map(move |&v| (k, v)));
        let choice =
            choices.filter(|&(_, v)| occurrences[v] == 1).min_by_key(|(_, v)| eliminated.contains(v));
        let Some((k, variable)) = choice else { return Ok(None) };
        supports[k].iter().for_each(|&v| occurrences[v] -= 1);
        open.retain(|&other| other != k);
        steps.push((&generators[k], variable));
    }

    let mut values = (0..ring.variables()).map(|v| ring.variable(v)).collect_vec();
    for (f, variable) in steps.into_iter().rev() {
        let size =
            |m: &Monomial| m.powers().map(|(v, e)| (values[v].size() as f64).powf(e.into())).product::<f64>();
        let degree =
            |m: &Monomial| m.powers().map(|(v, e)| values[v].degree() as f64 * f64::from(e)).sum::<f64>();
        if f.monomials().map(size).sum::<f64>() > LARGEST_SOLUTION
            || f.monomials().any(|m| degree(m) > LARGEST_SOLUTION)
        {
            return Ok(None);
        }
        let scale = ring.ground().inverse(&f.coefficient(&Monomial::variable(variable)))?;
        let value = ring.variable(variable) - f.scale(&scale);
        values[variable] = Substitution::new(ring, values.clone()).apply(&value, control)?;
    }
    Ok(Some(values))
}
