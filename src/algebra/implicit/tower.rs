//! A proof that some relations determine a kernel `P`.
//!
//! A tower starts from `d` free variables. Each further variable `x` comes with a member `a x + b` of `P`,
//! where `a` and `b` involve earlier variables only and `a` lies outside `P`. One variable may instead come with
//! any irreducible member of `P` in itself and free variables. Once the `a` are inverted, these members
//! generate a prime of dimension `d`. If the Jacobian matrix of the map has rank `d`, that prime is `P`.
//! So any ideal that holds the tower saturates to an ideal that holds `P`, and to `P` if its dimension is `d`.

use indexmap::IndexSet;
use itertools::Itertools;

use super::parametrisation::Parametrisation;
use crate::algebra::ideal::Ideal;
use crate::algebra::linalg::{Dense, add_multiple};
use crate::algebra::poly::Poly;
use crate::algebra::{Result, factor};
use crate::control::Control;

/// How many choices of free variables are tried.
const ATTEMPTS: usize = 24;

pub struct Tower<'a> {
    map: &'a Parametrisation,
    steps: Vec<Poly>,
    /// The member that is not linear in its variable, if there is one.
    root: Option<Poly>,
    /// The `a`, up to constants and powers, are products of these.
    denominators: Vec<Poly>,
}

/// A relation, by what it can be used for.
struct Relation {
    support: Vec<usize>,
    /// The variables that it can be solved for, each with the parts of its coefficient.
    solvable: Vec<(usize, Vec<usize>)>,
}

struct Search<'a> {
    map: &'a Parametrisation,
    relations: Vec<Relation>,
    parts: IndexSet<Poly>,
    control: &'a Control,
}

/// A tower under construction, by indices.
struct Plan {
    is_known: Vec<bool>,
    free: Vec<usize>,
    steps: Vec<usize>,
    root: Option<usize>,
    is_inverted: Vec<bool>,
}

impl<'a> Tower<'a> {
    /// A tower among the relations, with few and small denominators.
    pub fn find(map: &'a Parametrisation, relations: &[Poly], control: &'a Control) -> Result<Option<Self>> {
        if relations.len() + map.tangents.height() < map.weights.len() {
            return Ok(None);
        }
        let search = Search::new(map, relations, control)?;
        let mut rng = control.rng();
        let mut plans = Vec::new();
        for _ in 0..ATTEMPTS {
            if let Some(first) = search.plan(&[], &mut rng)? {
                // With all free variables known from the start there is more to choose from.
                plans.extend(search.plan(&first.free, &mut rng)?);
                plans.push(first);
            }
        }
        let inverted = |plan: &Plan| plan.is_inverted.iter().positions(|&is| is).collect_vec();
        let best =
            plans.iter().min_by_key(|plan| inverted(plan).iter().map(|&part| search.cost(part)).sum::<u64>());
        Ok(best.map(|plan| Tower {
            map,
            steps: plan.steps.iter().map(|&k| relations[k].clone()).collect(),
            root: plan.root.map(|k| relations[k].clone()),
            denominators: inverted(plan).iter().map(|&part| search.parts[part].clone()).collect(),
        }))
    }

    /// The kernel, from candidates that include the tower; `None` if one of them proves false.
    pub fn kernel(&self, candidates: &[Poly], control: &Control) -> Result<Option<Ideal>> {
        for f in self.steps.iter().chain(&self.root) {
            if !self.map.annihilates(f, control)? {
                return Ok(None);
            }
        }
        if let Some(root) = &self.root
            && !matches!(factor::factor(root, control)?.factors[..], [(_, 1)])
        {
            return Ok(None);
        }
        let mut factors = IndexSet::new();
        for denominator in &self.denominators {
            factors.extend(
                factor::factor(denominator, control)?.factors.into_iter().map(|(f, _)| f.primitive()),
            );
        }
        let mut ideal = Ideal::new(&self.map.ring, candidates.to_vec());
        for f in factors.iter().sorted_by_key(|f| (f.degree(), f.size())) {
            let split = ideal.split(f, control)?;
            ideal = split.map_or(ideal, |split| split.saturation);
        }
        Ok((ideal.dimension(control)? == Some(self.map.tangents.height())).then_some(ideal))
    }
}

impl<'a> Search<'a> {
    fn new(map: &'a Parametrisation, relations: &[Poly], control: &'a Control) -> Result<Self> {
        let mut search = Search { map, relations: Vec::new(), parts: IndexSet::new(), control };
        for f in relations {
            control.check()?;
            let (support, mut solvable) = (f.support(), Vec::new());
            for &v in support.iter().filter(|&&v| f.degree_in(v) == 1) {
                let coefficient = f.derivative(v);
                if map.refutes(&coefficient) {
                    let content = coefficient.monomial_content();
                    let rest =
                        Some(coefficient.over_monomial(&content).primitive()).filter(|g| !g.is_constant());
                    let parts = content.support().map(|v| map.ring.variable(v)).chain(rest);
                    solvable.push((v, parts.map(|part| search.parts.insert_full(part).0).collect()));
                }
            }
            search.relations.push(Relation { support, solvable });
        }
        Ok(search)
    }

    fn cost(&self, part: usize) -> u64 {
        self.parts[part].degree() * 2 + self.parts[part].size() as u64
    }

    /// Solves for whatever can be solved, and otherwise frees a variable of a relation that lacks few.
    fn plan(&self, free: &[usize], rng: &mut fastrand::Rng) -> Result<Option<Plan>> {
        let n = self.map.weights.len();
        let is_inverted = vec![false; self.parts.len()];
        let mut plan =
            Plan { is_known: vec![false; n], free: Vec::new(), steps: Vec::new(), root: None, is_inverted };
        // What is left of the tangent space when the known variables are held fixed.
        let mut tangents = self.map.tangents.clone();
        free.iter().for_each(|&v| self.set_free(&mut plan, &mut tangents, v));
        while plan.is_known.contains(&false) {
            self.control.check()?;
            let is_independent = |&v: &usize| tangents.rows().any(|row| row[v] != 0);
            let unknown = |k: usize| self.relations[k].support.iter().copied().filter(|&v| !plan.is_known[v]);
            let lacking = (0..self.relations.len()).map(|k| unknown(k).count()).collect_vec();
            let ready = || lacking.iter().positions(|&count| count == 1);
            let solutions = ready().flat_map(|k| self.relations[k].solvable.iter().map(move |way| (k, way)));
            let price = |parts: &[usize]| {
                parts.iter().filter(|&&p| !plan.is_inverted[p]).map(|&p| self.cost(p)).sum::<u64>()
            };
            let solution = solutions
                .filter(|(_, (v, _))| !plan.is_known[*v])
                .min_by_key(|(_, (_, parts))| (price(parts), rng.u32(..)));
            if let Some((k, (v, parts))) = solution {
                parts.iter().for_each(|&part| plan.is_inverted[part] = true);
                plan.is_known[*v] = true;
                plan.steps.push(k);
                continue;
            }
            let independent = (0..n).map(|v| is_independent(&v)).collect_vec();
            let promising = (0..self.relations.len()).filter(|&k| lacking[k] > 1);
            let choices =
                promising.flat_map(|k| unknown(k).map(move |v| (k, v))).filter(|&(_, v)| independent[v]);
            let choice = choices.min_by_key(|&(k, _)| (lacking[k], rng.u32(..))).map(|(_, v)| v);
            if let Some(v) = choice.or_else(|| independent.iter().position(|&is| is)) {
                self.set_free(&mut plan, &mut tangents, v);
                continue;
            }
            let is_over_free = |&k: &usize| {
                self.relations[k].support.iter().all(|v| !plan.is_known[*v] || plan.free.contains(v))
            };
            let (None, Some(k)) = (plan.root, ready().find(is_over_free)) else { return Ok(None) };
            self.relations[k].support.iter().for_each(|&v| plan.is_known[v] = true);
            plan.root = Some(k);
        }
        Ok((plan.free.len() == self.map.tangents.height()).then_some(plan))
    }

    fn set_free(&self, plan: &mut Plan, tangents: &mut Dense<u64>, v: usize) {
        let field = self.map.field;
        let pivot = tangents.rows().find(|row| row[v] != 0).map(<[u64]>::to_vec);
        if let Some(pivot) = pivot {
            let scale = field.neg(field.inverse(pivot[v]));
            for i in 0..tangents.height() {
                let factor = field.mul(tangents[(i, v)], scale);
                add_multiple(field, tangents.row_mut(i), &pivot, factor);
            }
        }
        plan.is_known[v] = true;
        plan.free.push(v);
    }
}
