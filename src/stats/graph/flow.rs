//! Maximum flow in a network whose nodes have capacity one: disjoint paths and Menger's cut.
//!
//! Each node has an entrance and an exit, and the flow is stored as each used node's predecessor.
//! One breadth-first search over entrances and exits finds each augmenting path, so the cost is
//! one search for each source. Reference: Ford and Fulkerson, *Flows in Networks*, section I.11.

use crate::control::{Control, Stop};

/// A directed graph on the nodes `0..n`.
#[derive(Clone, Debug)]
pub struct Network {
    arcs: Vec<Vec<usize>>,
}

/// A largest system of node-disjoint paths, with the proof that there is no larger one.
#[derive(Clone, Debug)]
pub struct Flow {
    /// Each runs from a source to a sink. A node that is both may be a path by itself.
    pub paths: Vec<Vec<usize>>,
    /// One node of each path; together they meet every path from a source to a sink.
    pub cut: Vec<usize>,
}

/// Where a unit of flow, or the search, came from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Nowhere,
    Source,
    Node(usize),
}

/// For each node, the exit that led the search to its entrance, and the entrance that led to its exit.
struct Search {
    entrance: Vec<Origin>,
    exit: Vec<Option<usize>>,
}

impl Network {
    pub fn new(nodes: usize) -> Self {
        Network { arcs: vec![Vec::new(); nodes] }
    }

    pub fn add_arc(&mut self, from: usize, to: usize) {
        if from != to {
            self.arcs[from].push(to);
        }
    }

    /// As many node-disjoint paths from `sources` to `sinks` as there can be. Earlier sources are preferred.
    pub fn max_flow(&self, sources: &[usize], sinks: &[usize], control: &Control) -> Result<Flow, Stop> {
        let n = self.arcs.len();
        let mut is_sink = vec![false; n];
        sinks.iter().for_each(|&v| is_sink[v] = true);
        let mut inflow = vec![Origin::Nowhere; n];
        let mut search = Search { entrance: vec![Origin::Nowhere; n], exit: vec![None; n] };
        let mut ends = Vec::new();
        for &source in sources {
            control.check()?;
            // What a failed search reached is closed under residual arcs, so it need not be searched again.
            let Some(end) = self.search(source, &is_sink, &inflow, &mut search) else { continue };
            ends.push(end);
            let mut exit = end;
            while let Some(v) = search.exit[exit] {
                let origin = search.entrance[v];
                inflow[v] = if origin == Origin::Node(v) { Origin::Nowhere } else { origin };
                let Origin::Node(previous) = origin else { break };
                exit = previous;
            }
            search.entrance.fill(Origin::Nowhere);
            search.exit.fill(None);
        }
        for &source in sources {
            self.search(source, &is_sink, &inflow, &mut search);
        }
        let cut =
            (0..n).filter(|&v| search.entrance[v] != Origin::Nowhere && search.exit[v].is_none()).collect();
        let trace = |end| {
            let back = |&v: &usize| if let Origin::Node(u) = inflow[v] { Some(u) } else { None };
            let mut path: Vec<usize> = std::iter::successors(Some(end), back).collect();
            path.reverse();
            path
        };
        Ok(Flow { paths: ends.into_iter().map(trace).collect(), cut })
    }

    /// Extends the search of the residual network from `source`, until it reaches the exit of a sink.
    fn search(
        &self,
        source: usize,
        is_sink: &[bool],
        inflow: &[Origin],
        search: &mut Search,
    ) -> Option<usize> {
        if search.entrance[source] != Origin::Nowhere {
            return None;
        }
        search.entrance[source] = Origin::Source;
        let mut queue = std::collections::VecDeque::from([source]);
        while let Some(v) = queue.pop_front() {
            let exit = match inflow[v] {
                Origin::Nowhere => v,
                Origin::Node(u) => u,
                Origin::Source => continue,
            };
            search.exit[exit] = Some(v);
            if is_sink[exit] {
                return Some(exit);
            }
            let backwards = (inflow[exit] != Origin::Nowhere).then_some(&exit);
            for &w in self.arcs[exit].iter().chain(backwards) {
                if search.entrance[w] == Origin::Nowhere {
                    search.entrance[w] = Origin::Node(exit);
                    queue.push_back(w);
                }
            }
        }
        None
    }
}
