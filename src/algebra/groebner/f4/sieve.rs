//! A search for divisors without branches, for a basis of moderate size that is searched very often.
//!
//! For each value of each four bits of a mask, a set of bits tells the leads that it allows.

use super::leads::Lead;

const NIBBLES: usize = 16;
/// The words of a set of leads.
const WORDS: usize = 4;

#[derive(Clone)]
pub struct Sieve {
    /// By increasing cost.
    leads: Vec<Lead>,
    /// A table for each `64 * WORDS` leads.
    tables: Vec<[[[u64; WORDS]; 16]; NIBBLES]>,
}

#[inline]
fn nibble(mask: u64, i: usize) -> usize {
    (mask >> (4 * i)) as usize & 15
}

impl Sieve {
    pub fn new(mut leads: Vec<Lead>) -> Self {
        leads.sort_by_key(|lead| lead.cost);
        let table = |leads: &[Lead]| {
            let mut table = [[[0; WORDS]; 16]; NIBBLES];
            for (i, sets) in table.iter_mut().enumerate() {
                for (index, lead) in leads.iter().enumerate() {
                    sets[nibble(lead.mask, i)][index / 64] |= 1 << (index % 64);
                }
                // Each value inherits the leads of those that lack one of its bits.
                for (bit, value) in itertools::iproduct!([1, 2, 4, 8], 0..16) {
                    sets[value] = std::array::from_fn(|word| sets[value][word] | sets[value & !bit][word]);
                }
            }
            table
        };
        Sieve { tables: leads.chunks(64 * WORDS).map(table).collect(), leads }
    }

    /// The cheapest element whose mask lies within `mask`, and which `accept` accepts.
    #[inline]
    pub fn find(&self, mask: u64, accept: impl Fn(u32) -> bool) -> Option<u32> {
        for (table, leads) in self.tables.iter().zip(self.leads.chunks(64 * WORDS)) {
            let mut allowed = [u64::MAX; WORDS];
            for (i, sets) in table.iter().enumerate() {
                allowed = std::array::from_fn(|word| allowed[word] & sets[nibble(mask, i)][word]);
            }
            for (word, mut rest) in allowed.into_iter().enumerate() {
                while rest != 0 {
                    let element = leads[64 * word + rest.trailing_zeros() as usize].element;
                    if accept(element) {
                        return Some(element);
                    }
                    rest &= rest - 1;
                }
            }
        }
        None
    }
}
