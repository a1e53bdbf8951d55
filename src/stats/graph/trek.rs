//! Trek separation: the ranks of the submatrices of a model's covariance matrix.
//!
//! A trek climbs directed edges backwards, may cross one bidirected edge or a path of undirected ones, and
//! descends directed edges. The generic rank of `Σ[A, B]` is the largest number of treks from `A` to `B` that
//! share no vertex on the same side, which is a flow through a left, a middle and a right copy of the graph.
//! Directed cycles are allowed.
//!
//! References: Sullivant, Talaska and Draisma, *Trek separation for Gaussian graphical models* (2010);
//! Draisma, Sullivant and Talaska, *Positivity for Gaussian graphical models* (2013).

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{EdgeKind, MixedGraph, flow::Network};
use crate::control::{Control, Stop};

/// Every trek from `sets[0]` to `sets[1]` meets `cuts[0]` on its left side or `cuts[1]` on its right.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TrekSeparation {
    pub cuts: [Vec<usize>; 2],
    pub sets: [Vec<usize>; 2],
}

impl TrekSeparation {
    /// The bound on the rank.
    pub fn size(&self) -> usize {
        self.cuts[0].len() + self.cuts[1].len()
    }

    /// Whether it is true of a graph without undirected edges.
    pub fn holds(&self, graph: &MixedGraph) -> bool {
        let [left, right] = [0, 1].map(|side| {
            let cut = graph.vertex_set(self.cuts[side].iter().copied());
            let open = |v: &usize| !cut.contains(*v);
            graph.reach(self.sets[side].iter().copied().filter(open), |v| {
                graph.parents(v).iter().copied().filter(open)
            })
        });
        left.is_disjoint(&right) && !left.ones().flat_map(|v| graph.siblings(v)).any(|&w| right.contains(w))
    }
}

/// The network whose paths are the treks of a graph.
pub struct Treks<'a> {
    graph: &'a MixedGraph,
    network: Network,
}

impl<'a> Treks<'a> {
    pub fn new(graph: &'a MixedGraph) -> Self {
        let n = graph.order();
        let (middle, right) = (n, 2 * n);
        let mut network = Network::new(3 * n);
        for v in 0..n {
            network.add_arc(v, middle + v);
            network.add_arc(middle + v, right + v);
            graph.parents(v).iter().for_each(|&w| network.add_arc(v, w));
            graph.neighbors(v).iter().for_each(|&w| network.add_arc(middle + v, middle + w));
            graph.siblings(v).iter().for_each(|&w| network.add_arc(v, right + w));
            graph.children(v).iter().for_each(|&w| network.add_arc(right + v, right + w));
        }
        Treks { graph, network }
    }

    /// The generic rank of `Σ[rows, columns]`.
    pub fn rank(&self, rows: &[usize], columns: &[usize], control: &Control) -> Result<usize, Stop> {
        let sinks = columns.iter().map(|v| 2 * self.graph.order() + v).collect_vec();
        Ok(self.network.max_flow(rows, &sinks, control)?.paths.len())
    }

    /// Up to transposition, the separations that make some minor vanish, whose cuts are as small as can be, and
    /// whose sets are maximal for their cuts. The graph must have no undirected edge.
    pub fn separations(&self, control: &Control) -> Result<Vec<TrekSeparation>, Stop> {
        let mut found = Vec::new();
        for essential in self.essential_separations(control)? {
            // One more row or column, put in its own cut, raises the bound by one.
            let [lefts, rights] = [0, 1].map(|side| {
                let spare = essential.sets[1 - side].len() - essential.size() - 1;
                let outside =
                    (0..self.graph.order()).filter(|v| !essential.sets[side].contains(v)).collect_vec();
                outside.into_iter().powerset().take_while(move |extra| extra.len() <= spare)
            });
            for extras in lefts.cartesian_product(rights).map(<[_; 2]>::from) {
                control.check()?;
                let pad = |lists: &[Vec<usize>; 2]| {
                    [0, 1].map(|i| lists[i].iter().merge(&extras[i]).copied().collect())
                };
                let mut padded = TrekSeparation { cuts: pad(&essential.cuts), sets: pad(&essential.sets) };
                if self.is_maximal(&padded) && self.is_tight(&padded, control)? {
                    if padded
                        .cuts
                        .iter()
                        .zip(&padded.sets)
                        .map(|(cut, set)| (cut.len(), cut, set))
                        .rev()
                        .is_sorted()
                    {
                        padded.cuts.reverse();
                        padded.sets.reverse();
                    }
                    found.push(padded);
                }
            }
        }
        found.sort_unstable_by(|s, t| (s.size(), s).cmp(&(t.size(), t)));
        Ok(found)
    }

    /// The rows and columns of minors that generate the ideal of all vanishing minors: up to transposition,
    /// those that do not vanish by expansion along a row or a column.
    pub fn vanishing_minors(&self, control: &Control) -> Result<Vec<[Vec<usize>; 2]>, Stop> {
        let mut minors = FxHashSet::default();
        if self.graph.edges(EdgeKind::Undirected).next().is_some() {
            let all = (0..self.graph.order()).collect_vec();
            for columns in all.iter().copied().powerset().skip(1) {
                for rows in self.circuits(&all, columns.len(), &columns, control)? {
                    if rows < columns && self.is_circuit(&columns, &rows, control)? {
                        minors.insert([rows, columns.clone()]);
                    }
                }
            }
        } else {
            // A block of rank r has such minors of size r + 1 just where circuits of its rows and columns meet.
            for separation in self.essential_separations(control)? {
                let ([a, b], size) = (&separation.sets, separation.size() + 1);
                let (rows, columns) =
                    (self.circuits(a, size, b, control)?, self.circuits(b, size, a, control)?);
                for (rows, columns) in rows.iter().cartesian_product(&columns) {
                    control.check()?;
                    minors.insert([rows.min(columns).clone(), rows.max(columns).clone()]);
                }
            }
        }
        Ok(minors.into_iter().sorted_unstable_by(|s, t| (s[0].len(), s).cmp(&(t[0].len(), t))).collect())
    }

    /// The circuits of one size among the rows of `Σ[rows, columns]`, grown from independent sets.
    fn circuits(
        &self,
        rows: &[usize],
        size: usize,
        columns: &[usize],
        control: &Control,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        let mut found = Vec::new();
        let mut branches = vec![(Vec::new(), 0)];
        while let Some((independent, next)) = branches.pop() {
            let with_room_left = (rows.len() + independent.len() + 1).saturating_sub(size);
            for (i, &row) in rows.iter().enumerate().take(with_room_left).skip(next) {
                let larger = [&independent[..], &[row]].concat();
                if larger.len() == size {
                    if self.is_circuit(&larger, columns, control)? {
                        found.push(larger);
                    }
                } else if self.rank(&larger, columns, control)? == larger.len() {
                    branches.push((larger, i + 1));
                }
            }
        }
        Ok(found)
    }

    /// Whether the rows of `Σ[rows, columns]` are dependent, and no fewer of them are.
    fn is_circuit(&self, rows: &[usize], columns: &[usize], control: &Control) -> Result<bool, Stop> {
        if self.rank(rows, columns, control)? + 1 != rows.len() {
            return Ok(false);
        }
        for fewer in rows.iter().copied().combinations(rows.len() - 1) {
            if self.rank(&fewer, columns, control)? < fewer.len() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_tight(&self, separation: &TrekSeparation, control: &Control) -> Result<bool, Stop> {
        Ok(self.rank(&separation.sets[0], &separation.sets[1], control)? == separation.size())
    }

    fn is_maximal(&self, separation: &TrekSeparation) -> bool {
        (0..2).cartesian_product(0..self.graph.order()).all(|(side, v)| {
            separation.sets[side].contains(&v) || {
                let mut larger = separation.clone();
                larger.sets[side].push(v);
                !larger.holds(self.graph)
            }
        })
    }

    /// Those of [`Treks::separations`] in which every cut vertex is a parent of an uncut one of its set.
    fn essential_separations(&self, control: &Control) -> Result<Vec<TrekSeparation>, Stop> {
        let order = self.graph.strong_components().into_iter().flatten().rev().collect_vec();
        let mut cores = Cores::new(self.graph);
        let mut found = Vec::new();
        let mut choices = vec![(0, Place::Neither), (0, Place::Core(0))];
        let mut depth = 0;
        while let Some((level, place)) = choices.pop() {
            control.check()?;
            let Some(&v) = order.get(level) else { break };
            order[level..depth].iter().for_each(|&u| cores.set(u, Place::Open));
            cores.set(v, place);
            depth = level + 1;
            if !cores.is_promising() {
                continue;
            }
            if depth < order.len() {
                choices.extend([(depth, Place::Neither), (depth, Place::Core(0))]);
                // By symmetry, the first vertex that is placed goes to the left.
                choices.extend(cores.places.contains(&Place::Core(0)).then_some((depth, Place::Core(1))));
            } else {
                let separation = cores.separation();
                if self.is_tight(&separation, control)? {
                    found.push(separation);
                }
            }
        }
        Ok(found)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Open,
    Core(usize),
    Neither,
}

/// A partial choice of the two *cores*, which are the sets of a maximal separation without their cuts.
///
/// The cores are disjoint with no bidirected edge between them, and a cut holds the parents of its core that
/// lie outside it. Some minor vanishes exactly if each core is larger than the other one's cut.
struct Cores<'a> {
    graph: &'a MixedGraph,
    places: Vec<Place>,
    /// For each vertex, how many of its children lie in each core.
    children: Vec<[usize; 2]>,
}

impl<'a> Cores<'a> {
    fn new(graph: &'a MixedGraph) -> Self {
        Cores { graph, places: vec![Place::Open; graph.order()], children: vec![[0; 2]; graph.order()] }
    }

    fn set(&mut self, v: usize, place: Place) {
        if let Place::Core(side) = std::mem::replace(&mut self.places[v], place) {
            self.graph.parents(v).iter().for_each(|&u| self.children[u][side] -= 1);
        }
        if let Place::Core(side) = place {
            self.graph.parents(v).iter().for_each(|&u| self.children[u][side] += 1);
        }
    }

    fn in_set(&self, v: usize, side: usize) -> bool {
        self.places[v] == Place::Core(side) || self.children[v][side] > 0
    }

    /// False if no completion is a maximal separation that makes a minor vanish; exact for a complete choice.
    fn is_promising(&self) -> bool {
        (0..2).all(|side| {
            let other = 1 - side;
            let mut excess = 0;
            for (v, &place) in self.places.iter().enumerate() {
                let sibling_in = |place| self.graph.siblings(v).iter().any(|&w| self.places[w] == place);
                let is_barred = sibling_in(Place::Core(other));
                let is_cut = self.children[v][other] > 0 && place != Place::Core(other);
                let could_join = || {
                    !is_barred
                        && !sibling_in(Place::Open)
                        && self.graph.parents(v).iter().all(|&u| self.in_set(u, side))
                };
                excess += match place {
                    Place::Core(own) if own == side && is_barred => return false,
                    Place::Neither if could_join() => return false,
                    Place::Open => isize::from(!is_barred && !is_cut),
                    _ => isize::from(place == Place::Core(side)) - isize::from(is_cut),
                };
            }
            excess > 0
        })
    }

    fn separation(&self) -> TrekSeparation {
        let sets = [0, 1].map(|side| (0..self.places.len()).filter(|&v| self.in_set(v, side)).collect_vec());
        let cuts = [0, 1].map(|side| {
            sets[side].iter().copied().filter(|&v| self.places[v] != Place::Core(side)).collect()
        });
        TrekSeparation { cuts, sets }
    }
}
