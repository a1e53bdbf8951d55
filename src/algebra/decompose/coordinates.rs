//! A linear change of coordinates that makes an ideal sparse.
//!
//! A marginal statement mentions some variables only through their sums. Taking each sum as a coordinate, in
//! place of its last variable, is unitriangular, and often makes every generator a binomial. The sums are
//! found in the generators, as sets of variables with equal derivatives, so an ideal typed by hand gains too.
//! Any choice is correct; the one with the fewest terms after linear interreduction is kept.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::algebra::Result;
use crate::algebra::ideal::Ideal;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, PolyRing, Substitution, term_count};
use crate::control::Control;

/// Sets of variables, each in increasing order.
type Sums = BTreeSet<Vec<usize>>;

pub(super) struct Coordinates {
    ideal: Ideal,
    /// Writes the new coordinates in the old; `None` if they are the same.
    back: Option<Substitution>,
}

impl Coordinates {
    pub fn sparse_for(ideal: &Ideal, control: &Control) -> Result<Coordinates> {
        let mut best = Coordinates { ideal: ideal.clone(), back: None };
        let ring = ideal.ring();
        if ideal.has_binomial_generators() || !ideal.is_homogeneous(&vec![1; ring.variables()]) {
            return Ok(best);
        }
        let sums: Sums = ideal.generators().iter().flat_map(sums_in).collect();
        let mut fewest = term_count(ideal.generators());
        for candidate in candidates(&sums) {
            let (forth, back) = substitutions(ring, &candidate);
            let generators = interreduce(forth.apply_all(ideal.generators(), control)?, control)?;
            if term_count(&generators) < fewest {
                fewest = term_count(&generators);
                best = Coordinates { ideal: Ideal::new(ring, generators), back: Some(back) };
            }
            if best.ideal.has_binomial_generators() {
                break;
            }
        }
        Ok(best)
    }

    /// The ideal in the new coordinates.
    pub fn ideal(&self) -> &Ideal {
        &self.ideal
    }

    /// An ideal in the original coordinates, on minimal generators.
    pub fn restore(&self, ideal: &Ideal, control: &Control) -> Result<Ideal> {
        let Some(back) = &self.back else { return ideal.trim(control) };
        let generators = back.apply_all(ideal.minimal_generators(control)?, control)?;
        let restored = Ideal::new(ideal.ring(), generators).known_twin(ideal.clone());
        restored.trim(control)
    }
}

/// The sets of two or more variables on which `f` depends only through their sum.
fn sums_in(f: &Poly) -> Vec<Vec<usize>> {
    let classes = f.support().into_iter().into_group_map_by(|&variable| f.derivative(variable));
    classes.into_values().filter(|class| class.len() > 1).collect()
}

/// The sums as found, and then with the long ones read as tables and summed along each axis in turn.
fn candidates(sums: &Sums) -> Vec<Sums> {
    let lengths = sums.iter().map(Vec::len).sorted().dedup();
    let tables = lengths
        .flat_map(|length| (2..length).filter(move |row| length % row == 0).map(move |row| (length, row)));
    let with_rows = |(length, row): (usize, usize)| {
        let rows = sums
            .iter()
            .filter(|sum| sum.len() == length)
            .flat_map(|sum| sum.chunks(row).map(<[usize]>::to_vec));
        with_crosswise(sums.iter().cloned().chain(rows).collect())
    };
    let all = [with_crosswise(sums.clone()), innermost(sums)].into_iter().chain(tables.map(with_rows));
    all.filter(|candidate| !candidate.is_empty()).unique().collect()
}

fn is_inside(part: &[usize], whole: &[usize]) -> bool {
    part.len() < whole.len() && part.iter().all(|variable| whole.binary_search(variable).is_ok())
}

fn innermost(sums: &Sums) -> Sums {
    sums.iter().filter(|sum| !sums.iter().any(|part| is_inside(part, sum))).cloned().collect()
}

/// Where shorter sums are the rows of a table that makes up a longer one, adds the sums of its columns.
fn with_crosswise(mut sums: Sums) -> Sums {
    let mut columns = Vec::new();
    for whole in &sums {
        let shape = |part: &&Vec<usize>| part.iter().map(|variable| variable - part[0]).collect_vec();
        let parts = sums.iter().filter(|part| is_inside(part, whole)).into_group_map_by(shape);
        for rows in parts.values().filter(|rows| rows.iter().copied().flatten().sorted().eq(whole)) {
            columns.extend((0..rows[0].len()).map(|j| rows.iter().map(|row| row[j]).collect_vec()));
        }
    }
    sums.extend(columns);
    sums
}

/// The old variables in the new coordinates, and the reverse. The new coordinate of a variable sums the
/// variables that are reached from it by passing, again and again, from the last of a sum to the others.
fn substitutions(ring: &PolyRing, sums: &Sums) -> (Substitution, Substitution) {
    let mut reach: Vec<BTreeSet<usize>> = (0..ring.variables()).map(|variable| [variable].into()).collect();
    for sum in sums.iter().sorted_by_key(|sum| sum.last()) {
        let reached = sum.iter().flat_map(|&variable| reach[variable].clone()).collect_vec();
        reach[sum[sum.len() - 1]].extend(reached);
    }
    let mut forth = Vec::<Poly>::new();
    for (variable, reached) in reach.iter().enumerate() {
        forth.push(
            ring.variable(variable) - ring.sum(reached.range(..variable).map(|&other| forth[other].clone())),
        );
    }
    let back = reach.iter().map(|reached| ring.sum(reached.iter().map(|&variable| ring.variable(variable))));
    (Substitution::new(ring, forth), Substitution::new(ring, back.collect()))
}

/// The reduced echelon basis of the linear span.
fn interreduce(mut polynomials: Vec<Poly>, control: &Control) -> Result<Vec<Poly>> {
    fn reduce(f: &Poly, skipped: usize, pivots: &FxHashMap<Monomial, Poly>) -> Poly {
        let multiples = f
            .terms()
            .iter()
            .skip(skipped)
            .filter_map(|t| Some(-pivots.get(&t.monomial)?.scale(&t.coefficient)));
        f.ring().sum(multiples.chain([f.clone()]))
    }
    let mut pivots = FxHashMap::<Monomial, Poly>::default();
    polynomials.sort_by_key(Poly::size);
    for mut f in polynomials {
        while f.monomials().any(|m| pivots.contains_key(m)) {
            control.check()?;
            f = reduce(&f, 0, &pivots);
        }
        pivots.extend(f.leading_monomial().map(|lead| (lead.clone(), f.monic())));
    }
    let mut rows = pivots.values().cloned().sorted_by(Poly::compare).collect_vec();
    for row in &mut rows {
        control.check()?;
        *row = reduce(row, 1, &pivots);
        pivots.extend(row.leading_monomial().map(|lead| (lead.clone(), row.clone())));
    }
    Ok(rows)
}
