//! Square-free monomial ideals as families of bit sets, and their minimal transversals.
//!
//! The minimal primes of such an ideal are the minimal sets of variables that meet every generator.
//! They are listed by Murakami and Uno's search (2014), which only extends a set while each of its
//! members is the sole cover of some edge.

use crate::algebra::Result;
use crate::control::Control;

/// Sets of vertices, the edges, of which none contains another.
#[derive(Clone)]
pub(super) struct Clutter {
    /// The number of words in an edge.
    pub width: usize,
    pub words: Vec<u64>,
}

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> + '_ {
    set.iter().enumerate().flat_map(|(i, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * i + rest.trailing_zeros() as usize)
    })
}

pub(super) fn has(set: &[u64], vertex: usize) -> bool {
    set[vertex / 64] >> (vertex % 64) & 1 == 1
}

pub(super) fn flip(set: &mut [u64], vertex: usize) {
    set[vertex / 64] ^= 1 << (vertex % 64);
}

pub(super) fn meets(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(x, y)| x & y != 0)
}

pub(super) fn is_subset(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).all(|(x, y)| x & !y == 0)
}

pub(super) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(x, y)| *x |= y);
}

fn common_count(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(x, y)| (x & y).count_ones()).sum()
}

impl Clutter {
    pub fn new<E: IntoIterator<Item = usize>>(
        vertices: usize,
        edges: impl IntoIterator<Item = E>,
    ) -> Clutter {
        let (width, mut words) = (vertices / 64 + 1, Vec::new());
        for edge in edges {
            let start = words.len();
            words.resize(start + width, 0);
            edge.into_iter().for_each(|vertex| flip(&mut words[start..], vertex));
        }
        Clutter { width, words }
    }

    pub fn edges(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.width)
    }

    /// A smallest transversal; `None` if an edge is empty.
    pub fn smallest_transversal(&self, control: &Control) -> Result<Option<Vec<usize>>> {
        Ok(self.search(true, control)?.pop())
    }

    pub fn minimal_transversals(&self, control: &Control) -> Result<Vec<Vec<usize>>> {
        self.search(false, control)
    }

    fn search(&self, improving: bool, control: &Control) -> Result<Vec<Vec<usize>>> {
        let mut search = Search { improving, chosen: Vec::new(), found: Vec::new(), control };
        search.extend(&self.edges().collect::<Vec<_>>(), &[], vec![u64::MAX; self.width])?;
        Ok(search.found)
    }
}

struct Search<'a> {
    /// Whether only transversals smaller than the last one found are wanted.
    improving: bool,
    chosen: Vec<usize>,
    found: Vec<Vec<usize>>,
    control: &'a Control,
}

impl Search<'_> {
    /// `critical` has the edges that exactly one chosen vertex covers, with that vertex's place in `chosen`.
    fn extend(
        &mut self,
        uncovered: &[&[u64]],
        critical: &[(usize, &[u64])],
        mut free: Vec<u64>,
    ) -> Result<()> {
        self.control.check()?;
        if self.improving
            && self
                .found
                .last()
                .is_some_and(|best| self.chosen.len() + disjoint_edges(uncovered, &free) >= best.len())
        {
            return Ok(());
        }
        let Some(edge) = uncovered.iter().min_by_key(|edge| common_count(edge, &free)) else {
            self.found.push(self.chosen.clone());
            return Ok(());
        };
        let mut branches: Vec<usize> = members(edge).filter(|&vertex| has(&free, vertex)).collect();
        branches.sort_by_cached_key(|&vertex| uncovered.iter().filter(|edge| !has(edge, vertex)).count());
        for vertex in branches {
            flip(&mut free, vertex);
            let (covered, rest): (Vec<_>, Vec<_>) = uncovered.iter().partition(|edge| has(edge, vertex));
            let mut critical: Vec<_> =
                critical.iter().filter(|(_, edge)| !has(edge, vertex)).copied().collect();
            if critical.chunk_by(|a, b| a.0 == b.0).count() == self.chosen.len() {
                critical.extend(covered.into_iter().map(|edge| (self.chosen.len(), edge)));
                self.chosen.push(vertex);
                stacker::maybe_grow(1 << 16, 1 << 20, || self.extend(&rest, &critical, free.clone()))?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}

/// The size of a family of edges that share no free vertex: a lower bound for any transversal.
fn disjoint_edges(edges: &[&[u64]], free: &[u64]) -> usize {
    let mut used = vec![0; free.len()];
    let mut take = |edge: &[u64]| {
        let is_new = !meets(edge, &used);
        if is_new {
            used.iter_mut().zip(edge).zip(free).for_each(|((word, edge), free)| *word |= edge & free);
        }
        is_new
    };
    edges.iter().filter(|edge| take(edge)).count()
}
