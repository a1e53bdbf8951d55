//! Monomials packed into words, so that a product is a sum and a comparison is a few masked words.
//!
//! A packed monomial starts with linear forms in the exponents: a hash, the degree, and the weights of the
//! order. Its exponents follow in lanes, whose top bits stay clear to catch carries and borrows.
//! The basis vectors of a free module are variables that have weights but take no lane.

use std::cmp::Ordering;
use std::ops::Range;

use smallvec::SmallVec;

use super::table::Table;
use crate::algebra::groebner::meter::{Attempt, Halt};
use crate::algebra::monomial::{Block, Monomial, Order};
use crate::algebra::{Error, Result};

/// The widths of a lane, in the order in which they are tried.
pub const LANE_BITS: [u32; 4] = [4, 8, 16, 32];
pub const HASH: usize = 0;
const DEGREE: usize = 1;
const ABSENT: u32 = u32::MAX;
const SIGN: u64 = 1 << 63;

/// Room for one packed monomial.
pub type Packed = SmallVec<[u64; 16]>;

/// One step of a comparison: the greater `(monomial[word] & mask) ^ flip` wins.
#[derive(Clone)]
struct Key {
    word: usize,
    mask: u64,
    flip: u64,
}

#[derive(Clone)]
pub struct Layout {
    bits: u32,
    /// The top bit of every lane.
    guard: u64,
    /// The number of linear forms.
    forms: usize,
    words: usize,
    /// The variable in each lane, from the top of the first word on, and then the basis vectors.
    variables: Vec<usize>,
    lanes: usize,
    /// The inverse of `variables`.
    places: Vec<u32>,
    /// The coefficients of the linear forms, `forms` for each place.
    weights: Vec<u64>,
    keys: Vec<Key>,
    /// The form that tells the basis vector.
    component: Option<usize>,
}

impl Layout {
    /// A layout for the `used` variables. `components`, if not empty, must be a `Lex` block of the order.
    pub fn new(
        order: &Order,
        components: &Range<usize>,
        grading: &[u32],
        used: &[bool],
        bits: u32,
    ) -> Result<Layout> {
        let (mut variables, mut spans, mut start) = (Vec::with_capacity(used.len()), Vec::new(), 0);
        for block in order.blocks() {
            let (first, taken) = (variables.len(), start..start + block.width());
            variables.extend(taken.clone().filter(|&v| used[v] && !components.contains(&v)));
            if matches!(block, Block::GRevLex(_)) {
                variables[first..].reverse();
            }
            start = taken.end;
            spans.push((taken, first..variables.len()));
        }
        let lanes = variables.len();
        variables.extend(components.clone());

        let form = |weight: &dyn Fn(usize) -> i64| variables.iter().map(|&v| weight(v)).collect::<Vec<_>>();
        let mut forms = vec![form(&|v| scramble(v) as i64), form(&|v| grading[v].into())];
        let (mut keys, mut component) = (Vec::new(), None);
        for (block, (taken, span)) in order.blocks().iter().zip(spans) {
            let is_position = taken == *components && !taken.is_empty();
            let inside = |weight: &dyn Fn(usize) -> i64| {
                form(&|v| if taken.contains(&v) { weight(v - taken.start) } else { 0 })
            };
            let weights = match block {
                Block::Weights(weights) => Some(form(&|v| weights[v].into())),
                Block::GRevLex(weights) => Some(inside(&|i| weights[i].into())),
                Block::Lex(_) => is_position.then(|| inside(&|i| -(i as i64))),
            };
            if let Some(weights) = weights {
                let word = forms.iter().position(|known| *known == weights).unwrap_or_else(|| {
                    forms.push(weights);
                    forms.len() - 1
                });
                component = if is_position { Some(word) } else { component };
                keys.push((false, Key { word, mask: u64::MAX, flip: SIGN }));
            }
            keys.extend(lane_keys(span, bits, matches!(block, Block::GRevLex(_))).map(|key| (true, key)));
        }
        let fits = |form: &Vec<i64>| form.iter().map(|w| w.unsigned_abs()).sum::<u64>() >> (63 - bits) == 0;
        if !forms[DEGREE..].iter().all(fits) {
            return Err(Error::unsupported("a Gröbner basis with weighted degrees near 2^63"));
        }

        let mut places = vec![ABSENT; used.len()];
        variables.iter().enumerate().for_each(|(place, &v)| places[v] = place as u32);
        let after_forms = |(in_lanes, key): (bool, Key)| {
            if in_lanes { Key { word: key.word + forms.len(), ..key } } else { key }
        };
        Ok(Layout {
            bits,
            guard: (u64::MAX / ((1 << bits) - 1)) << (bits - 1),
            forms: forms.len(),
            words: forms.len() + lanes.div_ceil(64 / bits as usize),
            weights: (0..variables.len()).flat_map(|i| forms.iter().map(move |f| f[i] as u64)).collect(),
            keys: keys.into_iter().map(after_forms).collect(),
            variables,
            lanes,
            places,
            component,
        })
    }

    /// The length of a packed monomial.
    #[inline]
    pub fn words(&self) -> usize {
        self.words
    }

    pub fn is_module(&self) -> bool {
        self.component.is_some()
    }

    pub fn one(&self) -> Packed {
        SmallVec::from_elem(0, self.words)
    }

    /// Fails if an exponent is too large for its lane, or a variable has none.
    pub fn pack(&self, monomial: &Monomial, packed: &mut [u64]) -> Attempt<()> {
        packed.fill(0);
        for (variable, exponent) in monomial.powers() {
            let place = self.places[variable];
            if place == ABSENT || exponent >> (self.bits - 1) != 0 {
                return Err(Halt::Overflow);
            }
            self.weigh(place as usize, exponent, packed);
            if (place as usize) < self.lanes {
                let end = (place as usize + 1) * self.bits as usize;
                packed[self.forms + (end - 1) / 64] |= u64::from(exponent) << (end.wrapping_neg() % 64);
            }
        }
        Ok(())
    }

    #[inline]
    fn weigh(&self, place: usize, exponent: u32, packed: &mut [u64]) {
        for (form, weight) in packed.iter_mut().zip(&self.weights[place * self.forms..][..self.forms]) {
            *form = form.wrapping_add(weight.wrapping_mul(exponent.into()));
        }
    }

    pub fn unpack(&self, packed: &[u64]) -> Monomial {
        let mut powers = SmallVec::<[(usize, u32); 16]>::new();
        self.for_each_place(packed, |place, exponent| powers.push((self.variables[place], exponent)));
        powers.sort_unstable();
        Monomial::from_sorted(powers)
    }

    /// The number of lanes and basis vectors.
    pub fn places(&self) -> usize {
        self.variables.len()
    }

    /// Visits the nonzero lanes, and then the basis vector.
    #[inline]
    pub fn for_each_place(&self, packed: &[u64], mut visit: impl FnMut(usize, u32)) {
        self.for_each_power(self.exponents(packed), &mut visit);
        if self.is_module() {
            visit(self.lanes + self.component(packed), 1);
        }
    }

    /// Visits the nonzero lanes, in increasing order.
    #[inline]
    pub fn for_each_power(&self, exponents: &[u64], mut visit: impl FnMut(usize, u32)) {
        let log = self.bits.trailing_zeros();
        for (i, &word) in exponents.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                let lane = rest.leading_zeros() >> log;
                let shift = 64 - ((lane + 1) << log);
                visit((i << (6 - log)) + lane as usize, (rest >> shift) as u32);
                rest &= (1 << shift) - 1;
            }
        }
    }

    #[inline]
    pub fn exponents<'a>(&self, packed: &'a [u64]) -> &'a [u64] {
        &packed[self.forms..]
    }

    #[inline]
    pub fn degree(&self, packed: &[u64]) -> u64 {
        packed[DEGREE]
    }

    /// The index of the basis vector; 0 in a ring.
    #[inline]
    pub fn component(&self, packed: &[u64]) -> usize {
        self.component.map_or(0, |word| packed[word].wrapping_neg() as usize)
    }

    #[inline]
    pub fn compare(&self, a: &[u64], b: &[u64]) -> Ordering {
        for key in &self.keys {
            let (x, y) = (a[key.word] & key.mask, b[key.word] & key.mask);
            if x != y {
                return (x ^ key.flip).cmp(&(y ^ key.flip));
            }
        }
        Ordering::Equal
    }

    /// The indices of all monomials of a table, from the greatest to the least.
    pub fn decreasing(&self, table: &Table) -> Vec<u32> {
        let mut entries: Vec<(u64, u32)> = (0..table.len() as u32).map(|index| (0, index)).collect();
        // Sorts by one key at a time, so that the comparisons need not look into the table.
        let mut ties = SmallVec::<[(Range<usize>, usize); 8]>::new();
        ties.push((0..entries.len(), 0));
        while let Some((range, depth)) = ties.pop() {
            let (mut start, run, Some(key)) = (range.start, &mut entries[range], self.keys.get(depth)) else {
                continue;
            };
            run.iter_mut()
                .for_each(|entry| entry.0 = !((table.get(entry.1)[key.word] & key.mask) ^ key.flip));
            run.sort_unstable_by_key(|entry| entry.0);
            for equal in run.chunk_by(|a, b| a.0 == b.0) {
                if equal.len() > 1 {
                    ties.push((start..start + equal.len(), depth + 1));
                }
                start += equal.len();
            }
        }
        entries.into_iter().map(|entry| entry.1).collect()
    }

    /// One word of exponents, with the greatest possible one in each lane whose lowest bit `kept` lacks.
    #[inline]
    pub fn saturate(&self, word: u64, kept: u64) -> u64 {
        let others = self.units() & !kept;
        word | ((others << (self.bits - 1)) - others)
    }

    /// Whether a sum of two packed monomials has left a lane.
    #[inline]
    pub fn overflows(&self, packed: &[u64]) -> bool {
        self.exponents(packed).iter().fold(0, |all, word| all | word) & self.guard != 0
    }

    /// Divisibility of two runs of exponents.
    #[inline]
    pub fn divides(&self, a: &[u64], b: &[u64]) -> bool {
        (0..a.len()).fold(self.guard, |all, i| all & ((b[i] | self.guard) - a[i])) == self.guard
    }

    /// One word of the exponents of `a / gcd(a, b)`.
    #[inline]
    pub fn colon(&self, a: u64, b: u64) -> u64 {
        let difference = (a | self.guard) - b;
        let kept = difference & self.guard;
        difference & (kept - (kept >> (self.bits - 1)))
    }

    /// The lowest bit of every lane.
    #[inline]
    pub fn units(&self) -> u64 {
        self.guard >> (self.bits - 1)
    }

    /// The lowest bits of the nonzero lanes of a word.
    #[inline]
    pub fn support(&self, word: u64) -> u64 {
        ((word + (self.guard - self.units())) & self.guard) >> (self.bits - 1)
    }

    /// The least common multiple of two monomials in one component.
    pub fn lcm(&self, a: &[u64], b: &[u64], lcm: &mut [u64]) {
        let (forms, exponents) = lcm.split_at_mut(self.forms);
        for ((word, &a), &b) in exponents.iter_mut().zip(self.exponents(a)).zip(self.exponents(b)) {
            *word = self.colon(a, b);
        }
        forms.fill(0);
        self.for_each_power(exponents, |lane, exponent| self.weigh(lane, exponent, forms));
        lcm.iter_mut().zip(b).for_each(|(word, b)| *word = word.wrapping_add(*b));
    }

    /// A summary of the exponents: a divisor's bits are among its multiple's. Each variable has a bit for
    /// being present, and as many for the exponents 2, 3, ... as there is room for.
    #[inline]
    pub fn mask(&self, exponents: &[u64]) -> u64 {
        let (mut mask, mut shift, mut offset) = (0, 0, self.guard);
        while shift < self.bits && !exponents.is_empty() {
            offset -= self.units();
            for word in exponents {
                mask |= ((word + offset) & self.guard) >> (shift & (self.bits - 1));
                shift += 1;
            }
        }
        mask
    }
}

/// The comparisons of a run of lanes, with words counted from the first lane.
fn lane_keys(lanes: Range<usize>, bits: u32, reversed: bool) -> impl Iterator<Item = Key> {
    let (start, end) = (lanes.start * bits as usize, lanes.end * bits as usize);
    (start / 64..end.div_ceil(64)).filter(move |_| start < end).map(move |word| {
        let (above, below) = (start.saturating_sub(64 * word), (64 * word + 64).saturating_sub(end));
        let mask = (u64::MAX >> above) & (u64::MAX << below);
        Key { word, mask, flip: if reversed { mask } else { 0 } }
    })
}

fn scramble(variable: usize) -> u64 {
    fastrand::Rng::with_seed(variable as u64).u64(..)
}

/// The quotient of a packed monomial by a divisor.
#[inline]
pub fn divide(multiple: &[u64], divisor: &[u64], quotient: &mut [u64]) {
    for ((word, a), b) in quotient.iter_mut().zip(multiple).zip(divisor) {
        *word = a.wrapping_sub(*b);
    }
}
