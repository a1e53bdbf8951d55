//! The graph algorithms against the ranks of random covariance matrices, and against exhaustive search.

use fastrand::Rng;
use itertools::Itertools;

use super::{
    EdgeKind::{self, *},
    MixedGraph, markov,
    markov::Separation,
    trek::Treks,
};
use crate::{
    algebra::{
        arith::{PrimeField, primes_below},
        linalg::Dense,
    },
    control::Control,
};

/// Each is the kinds of edge, and whether directed cycles are allowed.
const FAMILIES: [(&[EdgeKind], bool); 8] = [
    (&[Undirected], false),
    (&[Bidirected], false),
    (&[Directed], false),
    (&[Directed], true),
    (&[Directed, Bidirected], false),
    (&[Directed, Bidirected], true),
    (&[Directed, Undirected], false),
    (&[Directed, Bidirected, Undirected], true),
];

fn random_graph(rng: &mut Rng, n: usize, kinds: &[EdgeKind], cyclic: bool) -> MixedGraph {
    let density = 0.15 + 0.5 * rng.f64();
    let mut names = (0..n).collect_vec();
    rng.shuffle(&mut names);
    // No vertex has both undirected and bidirected edges.
    let lined =
        (0..n).map(|_| if kinds.contains(&Bidirected) { kinds.len() == 3 && rng.bool() } else { true });
    let lined = lined.collect_vec();
    let edges = itertools::iproduct!(kinds.iter().copied(), 0..n, 0..n).filter(|&(kind, u, v)| match kind {
        Directed => u < v || cyclic && u > v && rng.bool(),
        _ => u < v && lined[u] == (kind == Undirected) && lined[v] == lined[u],
    });
    let edges = edges.collect_vec().into_iter().filter(|_| rng.f64() < density);
    MixedGraph::new(n, edges.map(|(kind, u, v)| (kind, names[u], names[v])))
}

fn random_graphs(each: usize, largest: usize) -> impl Iterator<Item = MixedGraph> {
    let mut rng = Rng::with_seed(4);
    FAMILIES.into_iter().cartesian_product(0..each).map(move |((kinds, cyclic), _)| {
        let n = rng.usize(2..=largest);
        random_graph(&mut rng, n, kinds, cyclic)
    })
}

/// A random point of the model over a large prime field.
struct Covariance {
    field: PrimeField,
    matrix: Dense<u64>,
}

impl Covariance {
    fn new(graph: &MixedGraph, rng: &mut Rng) -> Self {
        let (n, control) = (graph.order(), Control::unlimited());
        let field = primes_below(1 << 61).next().unwrap();
        let mut random_on = |kind| {
            let values = Dense::from_fn(n, n, |_, _| rng.u64(1..field.characteristic()));
            Dense::from_fn(n, n, |u, v| match kind {
                _ if u != v && !graph.has_edge(kind, u, v) => 0,
                Directed => values.row(u)[v],
                _ => values.row(u.min(v))[u.max(v)],
            })
        };
        let [concentration, mixing, omega] = EdgeKind::ALL.map(&mut random_on);
        let [lines, paths] = [concentration, mixing].map(|m| m.inverse(field, &control).unwrap().unwrap());
        let errors = |x: usize, y: usize| {
            field.add(lines.row(x)[y], if graph.neighbors(x).is_empty() { omega.row(x)[y] } else { 0 })
        };
        let matrix = Dense::from_fn(n, n, |u, v| {
            let terms = (0..n).cartesian_product(0..n);
            terms.fold(0, |sum, (x, y)| {
                field.add(sum, field.mul(field.mul(paths.row(x)[u], errors(x, y)), paths.row(y)[v]))
            })
        });
        Covariance { field, matrix }
    }

    fn rank(&self, rows: &[usize], columns: &[usize]) -> usize {
        let block = Dense::from_fn(rows.len(), columns.len(), |i, j| self.matrix.row(rows[i])[columns[j]]);
        block.rank(self.field, &Control::unlimited()).unwrap()
    }
}

fn all_statements(n: usize) -> impl Iterator<Item = Separation> {
    (0..n).map(|_| 0..4).multi_cartesian_product().filter_map(|places| {
        let [a, b, given] = [0, 1, 2].map(|place| places.iter().positions(|&p| p == place).collect_vec());
        (!a.is_empty() && !b.is_empty() && a[0] < b[0]).then_some(Separation { a, b, given })
    })
}

fn inside(small: &[usize], large: &[usize]) -> bool {
    small.iter().all(|v| large.contains(v))
}

/// Those that follow from no other by decomposition and weak union.
fn maximal(statements: impl Iterator<Item = Separation>) -> Vec<Separation> {
    let all = statements.sorted().dedup().collect_vec();
    let follows = |s: &Separation, t: &Separation| {
        (inside(&s.a, &t.a) && inside(&s.b, &t.b) || inside(&s.a, &t.b) && inside(&s.b, &t.a))
            && inside(&t.given, &s.given)
            && inside(&s.given, &[&t.a[..], &t.b, &t.given].concat())
    };
    all.iter().filter(|s| !all.iter().any(|t| t != *s && follows(s, t))).cloned().collect()
}

fn minors(n: usize) -> impl Iterator<Item = (Vec<usize>, Vec<usize>)> {
    (1..=n).flat_map(move |size| (0..n).combinations(size).cartesian_product((0..n).combinations(size)))
}

#[test]
fn separation_and_trek_rank_agree_with_a_random_covariance_matrix() {
    let (mut rng, control) = (Rng::with_seed(1), Control::unlimited());
    for graph in random_graphs(25, 7) {
        let (covariance, treks) = (Covariance::new(&graph, &mut rng), Treks::new(&graph));
        for _ in 0..60 {
            let places = (0..graph.order()).map(|_| rng.u8(0..4)).collect_vec();
            let [a, b, given] = [0, 1, 2].map(|place| places.iter().positions(|&p| p == place).collect_vec());
            let (rows, columns) = ([&a[..], &given].concat(), [&b[..], &given].concat());
            let rank = covariance.rank(&rows, &columns);
            assert_eq!(treks.rank(&rows, &columns, &control), Ok(rank), "{graph:?} {rows:?} {columns:?}");
            assert_eq!(
                graph.separates(&a, &b, &given),
                rank == given.len(),
                "{graph:?} {a:?} {b:?} {given:?}"
            );
        }
    }
}

#[test]
fn global_statements_are_the_maximal_separations() {
    for graph in random_graphs(15, 6) {
        let separations = all_statements(graph.order()).filter(|s| graph.separates(&s.a, &s.b, &s.given));
        assert_eq!(markov::global(&graph, &Control::unlimited()), Ok(maximal(separations)), "{graph:?}");
    }
}

#[test]
fn local_and_connected_set_statements_follow_their_definitions() {
    let (mut rng, control) = (Rng::with_seed(2), Control::unlimited());
    for (kind, n) in EdgeKind::ALL.into_iter().cartesian_product(2..=6).cycle().take(120) {
        let graph = random_graph(&mut rng, n, &[kind], false);
        let is_rest = |a: &[usize], b: &[usize]| {
            let below = graph.descendants(a.iter().copied());
            (0..n)
                .filter(|&v| !below.contains(v) && !graph.adjacent(v).any(|w| a.contains(&w)))
                .eq(b.iter().copied())
        };
        let either_way = |test: &dyn Fn(&[usize], &[usize]) -> bool| {
            let fits = |a: &[usize], b: &[usize], given: &[usize]| is_rest(a, b) && test(a, given);
            maximal(all_statements(n).filter(|s| fits(&s.a, &s.b, &s.given) || fits(&s.b, &s.a, &s.given)))
        };
        let local = either_way(&|a, given| {
            a.len() == 1 && given == [graph.neighbors(a[0]), graph.parents(a[0])].concat()
        });
        assert_eq!(markov::local(&graph, kind, &control), Ok(local), "{graph:?}");
        assert!(
            markov::pairwise(&graph, kind, &control)
                .unwrap()
                .iter()
                .all(|s| graph.separates(&s.a, &s.b, &s.given))
        );
        if kind == Bidirected {
            let reach = |a: &[usize]| {
                graph.reach([a[0]], |v| graph.adjacent(v).filter(|w| a.contains(w))).count_ones(..)
            };
            let connected = either_way(&|a, given| given.is_empty() && reach(a) == a.len());
            assert_eq!(markov::connected_sets(&graph, &control), Ok(connected), "{graph:?}");
        }
    }
}

#[test]
fn trek_separations_give_exactly_the_vanishing_minors() {
    let (mut rng, control) = (Rng::with_seed(3), Control::unlimited());
    for graph in random_graphs(12, 6) {
        let (covariance, treks) = (Covariance::new(&graph, &mut rng), Treks::new(&graph));
        let has_cuts = graph.edges(Undirected).next().is_none();
        let separations = if has_cuts { treks.separations(&control).unwrap() } else { Vec::new() };
        assert!(separations.iter().all(|s| s.holds(&graph)) && separations.windows(2).all(|w| w[0] != w[1]));
        let mut circuits = Vec::new();
        for (a, b) in minors(graph.order()).filter(|(a, b)| a <= b) {
            let vanishes = covariance.rank(&a, &b) < a.len();
            let mut forcing = separations.iter().filter(|s| s.size() < a.len()).map(|s| &s.sets);
            let is_forced =
                forcing.any(|[x, y]| inside(&a, x) && inside(&b, y) || inside(&a, y) && inside(&b, x));
            assert_eq!(is_forced, has_cuts && vanishes, "{graph:?} {a:?} {b:?}");
            let is_minimal = |a: &[usize], b: &[usize]| {
                a.iter()
                    .copied()
                    .combinations(a.len() - 1)
                    .all(|fewer| covariance.rank(&fewer, b) == fewer.len())
            };
            if vanishes && is_minimal(&a, &b) && is_minimal(&b, &a) {
                circuits.push([a, b]);
            }
        }
        assert_eq!(treks.vanishing_minors(&control), Ok(circuits), "{graph:?}");
    }
}

#[test]
fn cliques_chords_and_connectivity_agree_with_exhaustive_search() {
    let (mut rng, control) = (Rng::with_seed(5), Control::unlimited());
    for n in (1..=7).cycle().take(140) {
        let graph = random_graph(&mut rng, n, &[Undirected], false);
        let degree = |v: usize, set: &[usize]| graph.adjacent(v).filter(|w| set.contains(w)).count();
        let is_connected = |set: &[usize]| {
            graph.reach([set[0]], |v| graph.adjacent(v).filter(|w| set.contains(w))).count_ones(..)
                == set.len()
        };
        let sets = (0..n).powerset().skip(1).collect_vec();
        let cliques = sets.iter().filter(|set| {
            (0..n).all(|v| set.contains(&v) == (degree(v, set) + usize::from(set.contains(&v)) == set.len()))
        });
        assert_eq!(graph.maximal_cliques(&control), Ok(cliques.cloned().sorted().collect()));
        let is_hole =
            |set: &Vec<usize>| set.len() > 3 && is_connected(set) && set.iter().all(|&v| degree(v, set) == 2);
        assert_eq!(graph.is_chordal(), !sets.iter().any(is_hole));
        let largest_broken = sets.iter().filter(|set| !is_connected(set)).map(Vec::len).max();
        assert_eq!(graph.vertex_connectivity(&control), Ok(n - largest_broken.unwrap_or(1)));
    }
}

#[test]
fn strong_components_are_the_mutual_ancestors_in_order() {
    for graph in random_graphs(10, 8) {
        let mut earlier = graph.vertex_set([]);
        for class in graph.strong_components() {
            let above = graph.ancestors([class[0]]);
            assert_eq!(class, above.intersection(&graph.descendants([class[0]])).collect_vec());
            earlier.extend(class);
            assert!(above.is_subset(&earlier));
        }
        assert_eq!(graph.topological_order().is_some(), graph.strong_components().len() == graph.order());
    }
}
