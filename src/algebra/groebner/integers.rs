//! Strong Gröbner bases over ZZ: the leading term of each member is a multiple of one in the basis.
//!
//! Buchberger's algorithm, where a pair gives both its S-polynomial and the combination whose leading
//! coefficient is the gcd. Coefficients are reduced to the remainder of least absolute value.
//! Reference: Kandri-Rody and Kapur, *Computing a Gröbner basis of a polynomial ideal over a Euclidean
//! domain*, 1988.

use std::collections::BTreeMap;

use super::f4::{Goal, Job};
use super::homogenise::Homogenisation;
use super::meter::{Attempt, Meter};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, Term};

/// The work of handling one term of a polynomial.
const TERM_WORK: u64 = 60;

pub fn run(job: &Job, meter: &Meter) -> Attempt<Vec<Poly>> {
    if job.goal == Goal::MinimalGenerators {
        return irredundant(job, meter);
    }
    let mut found = if job.known >= job.generators.len() {
        job.generators.iter().filter(|f| !f.is_zero()).cloned().map(with_positive_lead).collect()
    } else if job.sugar && job.degree_limit.is_none() {
        // Where degrees can fall, the coefficients explode.
        let homogenisation = Homogenisation::new(job.space, job.weights);
        let (space, weights) = (homogenisation.space(), homogenisation.weights());
        let generators = &homogenisation.apply(job.generators)?;
        homogenisation.undo(&complete(&Job { space, generators, weights, ..*job }, meter)?)
    } else {
        complete(job, meter)?
    };
    found.sort_by(Poly::compare);
    let mut basis: Vec<Poly> = Vec::new();
    for f in found {
        if !basis.iter().any(|g| lead_divides(g, lead(&f))) {
            basis.push(f);
        }
    }
    for i in 0..basis.len() {
        basis[i] = reduce_from(1, &basis[i], basis.iter(), meter)?;
    }
    if let Goal::Syzygies { rank } | Goal::Part { from: rank } = job.goal {
        basis.retain(|f| lead(f).1.support().next_back() >= Some(job.space.components.start + rank));
    }
    Ok(basis)
}

fn complete(job: &Job, meter: &Meter) -> Attempt<Vec<Poly>> {
    let mut run = Run { job, meter, elements: Vec::new(), tasks: BTreeMap::new(), count: 0 };
    job.generators.iter().for_each(|f| run.enqueue(f.clone()));
    while let Some(((degree, ..), task)) = run.tasks.pop_first()
        && job.degree_limit.is_none_or(|limit| degree as u64 <= limit)
    {
        match task {
            Task::Insert(f) => run.insert(&f)?,
            Task::Pair(i, j) => run.combine(i, j)?,
        }
    }
    Ok(run.elements.into_iter().flatten().collect())
}

fn with_positive_lead(f: Poly) -> Poly {
    if lead(&f).0.is_negative() { -f } else { f }
}

pub fn normal_form(f: &Poly, basis: &[Poly], meter: &Meter) -> Attempt<Poly> {
    reduce_from(0, f, basis.iter(), meter)
}

/// Reduces all terms but the first `kept`, by polynomials with positive leading coefficients.
fn reduce_from<'a>(
    mut kept: usize,
    f: &Poly,
    basis: impl Iterator<Item = &'a Poly> + Clone,
    meter: &Meter,
) -> Attempt<Poly> {
    let mut rest = f.clone();
    while let Some(Term { coefficient, monomial }) = rest.terms().get(kept).cloned() {
        meter.spend(TERM_WORK)?;
        if let Some(g) = basis.clone().filter(|g| lead(g).1.divides(&monomial)).min_by_key(|g| lead(g).0) {
            let (quotient, remainder) = coefficient.numerator().div_rem_euclid(lead(g).0);
            let quotient = if &remainder + &remainder > *lead(g).0 { quotient + Int::ONE } else { quotient };
            if !quotient.is_zero() {
                meter.spend((TERM_WORK + quotient.bits()) * (rest.size() + g.size()) as u64)?;
                rest -= g.times_term(&quotient.into(), &monomial.colon(lead(g).1))?;
                continue;
            }
        }
        kept += 1;
    }
    Ok(rest)
}

/// Of a nonzero polynomial.
fn lead(f: &Poly) -> (&Int, &Monomial) {
    (f.terms()[0].coefficient.numerator(), &f.terms()[0].monomial)
}

fn lead_lcm(f: &Poly, g: &Poly) -> (Int, Monomial) {
    (lead(f).0.lcm(lead(g).0), lead(f).1.lcm(lead(g).1))
}

fn lead_divides(f: &Poly, (coefficient, monomial): (&Int, &Monomial)) -> bool {
    lead(f).1.divides(monomial) && (coefficient % lead(f).0).is_zero()
}

enum Task {
    Insert(Poly),
    Pair(usize, usize),
}

struct Run<'a> {
    job: &'a Job<'a>,
    meter: &'a Meter<'a>,
    /// An element whose leading term becomes reducible leaves, and is inserted anew.
    elements: Vec<Option<Poly>>,
    /// By degree, then polynomials before pairs, then by age.
    tasks: BTreeMap<(i64, bool, usize), Task>,
    count: usize,
}

impl Run<'_> {
    fn schedule(&mut self, monomial: &Monomial, task: Task) {
        self.count += 1;
        let key = (monomial.weighted_degree(self.job.weights), matches!(task, Task::Pair(..)), self.count);
        self.tasks.insert(key, task);
    }

    fn enqueue(&mut self, f: Poly) {
        if let Some(monomial) = f.leading_monomial().cloned() {
            self.schedule(&monomial, Task::Insert(f));
        }
    }

    fn insert(&mut self, f: &Poly) -> Attempt<()> {
        let f = reduce_from(0, f, self.elements.iter().flatten(), self.meter)?;
        if f.is_zero() {
            return Ok(());
        }
        let f = with_positive_lead(f);
        let (new, components) = (self.elements.len(), &self.job.space.components);
        let position = |f: &Poly| lead(f).1.support().find(|v| components.contains(v));
        for old in 0..new {
            let Some(g) = self.elements[old].take() else { continue };
            if lead(&f).1.divides(lead(&g).1) && lead(&f).0 <= lead(&g).0 {
                self.enqueue(g);
                continue;
            }
            if position(&f) == position(&g) {
                self.schedule(&lead(&f).1.lcm(lead(&g).1), Task::Pair(old, new));
            }
            // Tails that are kept reduced keep the coefficients small.
            self.elements[old] = Some(reduce_from(1, &g, std::iter::once(&f), self.meter)?);
        }
        self.elements.push(Some(f));
        Ok(())
    }

    fn combine(&mut self, i: usize, j: usize) -> Attempt<()> {
        let (Some(f), Some(g)) = (self.elements[i].clone(), self.elements[j].clone()) else { return Ok(()) };
        self.meter.spend(TERM_WORK * self.elements.len() as u64)?;
        let (lcm, (gcd, s, t)) = (lead_lcm(&f, &g), lead(&f).0.extended_gcd(lead(&g).0));
        let multiple = |f: &Poly, factor: Int| f.times_term(&Rat::from(factor), &lcm.1.colon(lead(f).1));
        let links =
            |h: &Poly| lead_divides(h, (&lcm.0, &lcm.1)) && lead_lcm(&f, h) != lcm && lead_lcm(&g, h) != lcm;
        let is_needless = (gcd.is_one() && lead(&f).1.is_coprime_to(lead(&g).1))
            || self.elements.iter().flatten().any(links);
        if !self.elements.iter().flatten().any(|h| lead_divides(h, (&gcd, &lcm.1))) {
            self.enqueue(multiple(&f, s)? + multiple(&g, t)?);
        }
        if !is_needless {
            self.enqueue(multiple(&f, &lcm.0 / lead(&f).0)? - multiple(&g, &lcm.0 / lead(&g).0)?);
        }
        Ok(())
    }
}

/// The part of the reduced basis that remains when each element that the others generate is left out.
fn irredundant(job: &Job, meter: &Meter) -> Attempt<Vec<Poly>> {
    let degree = |f: &Poly| f.leading_monomial().map_or(0, |m| m.weighted_degree(job.weights) as u64);
    let basis_to = |generators: &[Poly], degree_limit| {
        run(&Job { generators, known: 0, degree_limit, goal: Goal::Basis, ..*job }, meter)
    };
    let mut kept = basis_to(job.generators, job.generators.iter().map(degree).max())?;
    kept.sort_by_key(degree);
    for i in (0..kept.len()).rev() {
        let others = [&job.generators[..job.known], &kept[..i], &kept[i + 1..]].concat();
        if normal_form(&kept[i], &basis_to(&others, Some(degree(&kept[i])))?, meter)?.is_zero() {
            kept.remove(i);
        }
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::super::{Hints, basis};
    use super::*;
    use crate::algebra::Result;
    use crate::algebra::poly::{Ground, PolyRing};
    use crate::control::Control;

    #[test]
    fn the_basis_depends_only_on_the_ideal_and_has_its_leading_terms() -> Result<()> {
        let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(4));
        let ring = PolyRing::grevlex(Ground::Integers, 3);
        for _ in 0..60 {
            let mut generators: Vec<Poly> = (0..3).map(|_| ring.random(2, 2, &mut rng)).collect();
            let found = basis(&ring, &generators, &Hints::default(), control)?;
            for i in 0..3 {
                generators[i] =
                    &generators[i] + generators[(i + 1) % 3].times(&ring.random(2, 1, &mut rng), control)?;
            }
            assert_eq!(basis(&ring, &generators, &Hints::default(), control)?.elements(), found.elements());
            for f in generators.iter().filter(|f| !f.is_zero()) {
                assert!(
                    found.elements().iter().any(|g| lead_divides(g, lead(f)))
                        && found.contains(f, control)?
                );
            }
        }
        Ok(())
    }
}
