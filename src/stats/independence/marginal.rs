//! Marginal independence models, held by their connected sets.
//!
//! A set of variables is connected if no member of the model has it as its ground set. Overlapping
//! connected sets have a connected union, so every set falls into maximal connected pieces. These are
//! mutually independent, and they form the finest member on that set.

use itertools::Itertools;

use super::{Skeleton, Table, Variables};
use crate::algebra::Result;
use crate::algebra::arith::{Int, Rat};
use crate::control::Control;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MarginalModel {
    /// For each set, the piece that holds its least variable.
    first_piece: Vec<Variables>,
}

impl MarginalModel {
    /// `connected` is asked about the sets of two or more variables.
    pub(super) fn from_connected(n: usize, connected: impl Fn(Variables) -> bool) -> Self {
        let mut first_piece: Vec<Variables> = Vec::with_capacity(1 << n);
        for set in Variables::first(n).subsets() {
            let smaller = set.iter().skip(1).map(|v| first_piece[set.without(v).index()]);
            let is_connected = set.len() < 2 || connected(set);
            first_piece.push(if is_connected { set } else { smaller.fold(Variables::NONE, |a, b| a | b) });
        }
        MarginalModel { first_piece }
    }

    /// The least model with these members, each a list of disjoint blocks. Splitting makes no new ground
    /// set, so a set is disconnected just when it lies in a given member and meets two of its blocks.
    pub fn generated_by(n: usize, members: &[Vec<Variables>], control: &Control) -> Result<Self> {
        Variables::checked(n, "a marginal model")?;
        let mut connected = vec![true; 1 << n];
        for blocks in members {
            control.check()?;
            let ground = blocks.iter().fold(Variables::NONE, |all, &block| all | block);
            for set in ground.subsets().filter(|set| !blocks.iter().any(|&b| set.is_subset(b))) {
                connected[set.index()] = false;
            }
        }
        Ok(Self::from_connected(n, |set| connected[set.index()]))
    }

    /// The model whose connected sets are those of a graph on `n` vertices.
    pub fn of_graph(n: usize, graph: &Skeleton) -> Self {
        Self::from_connected(n, |set| set.least().is_some_and(|v| graph.component(v, set) == set))
    }

    pub fn variables(&self) -> usize {
        self.first_piece.len().ilog2() as usize
    }

    fn is_connected(&self, set: Variables) -> bool {
        self.first_piece[set.index()] == set
    }

    fn sets(&self) -> impl Iterator<Item = Variables> + use<> {
        Variables::first(self.variables()).subsets().skip(1)
    }

    pub fn connected_sets(&self) -> Vec<Variables> {
        self.sets().filter(|&set| self.is_connected(set)).sorted_by_key(|s| (s.len(), s.to_vec())).collect()
    }

    /// The maximal connected subsets, by their least variables.
    pub fn pieces(&self, mut set: Variables) -> impl Iterator<Item = Variables> {
        std::iter::from_fn(move || {
            let piece = self.first_piece[set.index()];
            set = set - piece;
            (!piece.is_empty()).then_some(piece)
        })
    }

    /// Whether `left ⫫ right | given` throughout the model: `given` divides between the two independent sides.
    pub fn separates(&self, left: Variables, right: Variables, given: Variables) -> bool {
        !self.pieces(left | right | given).any(|piece| piece.meets(left) && piece.meets(right))
    }

    /// The maximal members.
    pub fn generators(&self, control: &Control) -> Result<Vec<Vec<Variables>>> {
        let all = Variables::first(self.variables());
        let mut generators = Vec::new();
        for set in self.sets().filter(|&set| !self.is_connected(set)) {
            control.check()?;
            let blocks = self.pieces(set).collect_vec();
            let stays_apart =
                |v| self.pieces(set.with(v)).filter(|piece| piece.meets(set)).count() == blocks.len();
            if !(all - set).iter().any(stays_apart) {
                generators.push(blocks);
            }
        }
        generators.sort_by_cached_key(|blocks| blocks.iter().map(|block| block.to_vec()).collect_vec());
        Ok(generators)
    }

    pub fn is_graphical(&self) -> Result<bool> {
        let graph =
            Skeleton::from_fn(self.variables(), |u, v| self.is_connected(Variables::only(u).with(v)))?;
        Ok(*self == Self::of_graph(self.variables(), &graph))
    }

    pub fn is_simplicial(&self) -> bool {
        self.sets().all(|set| self.is_connected(set) || self.pieces(set).count() == set.len())
    }

    /// A positive binary distribution with exactly these marginal independences.
    ///
    /// With states ±1, let the mean of the product over a connected set be 0 for one variable and ε for more,
    /// and let it be multiplicative over pieces. A division of a connected set gives 0 or a higher power of ε,
    /// so it is never independent. ε is halved until the table is positive.
    pub fn faithful_distribution(&self, control: &Control) -> Result<Table> {
        let n = self.variables();
        let mut scale = Int::ONE;
        loop {
            scale *= Int::from(2);
            let moment = |set| match self.pieces(set).all(|piece| piece.len() > 1) {
                true => scale.pow((n / 2 - self.pieces(set).count()) as u32),
                false => Int::ZERO,
            };
            // In a table the first variable is the most significant.
            let reversed = (0..n).rev().collect_vec();
            let mut weights =
                Variables::first(n).subsets().map(|s| moment(s.renamed(&reversed))).collect_vec();
            for v in 0..n {
                control.check()?;
                for i in (0..weights.len()).filter(|i| i >> v & 1 == 0) {
                    let (a, b) = (&weights[i], &weights[i | 1 << v]);
                    (weights[i], weights[i | 1 << v]) = (a + b, a - b);
                }
            }
            if weights.iter().all(Int::is_positive) {
                return Table::new(vec![2; n], &weights.into_iter().map(Rat::from).collect_vec());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Counting;
    use super::*;

    #[test]
    fn every_model_on_four_variables_is_generated_and_realised() {
        let control = Control::unlimited();
        let all = Variables::first(4);
        for model in MarginalModel::census(4).unwrap().list(Counting::Labelled, &control).unwrap() {
            let generators = model.generators(&control).unwrap();
            assert_eq!(MarginalModel::generated_by(4, &generators, &control).unwrap(), model);
            let table = model.faithful_distribution(&control).unwrap();
            for (a, b) in all.subsets().flat_map(|a| (all - a).subsets().map(move |b| (a, b))) {
                assert_eq!(
                    table.is_independent(&a.to_vec(), &b.to_vec(), &[]),
                    model.separates(a, b, Variables::NONE)
                );
            }
        }
    }
}
