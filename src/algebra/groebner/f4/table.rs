//! Packed monomials, each stored once and known by its index.

use super::layout::HASH;

const EMPTY: u32 = u32::MAX;
/// Up to this many slots, a table is likely to stay in the cache.
const CACHED_SLOTS: usize = 1 << 15;

/// An open-addressing table on the additive hash that is the first word of a packed monomial.
#[derive(Clone)]
pub struct Table {
    words: usize,
    monomials: Vec<u64>,
    /// An index in the low bits, and in the others a tag from the hash that spares most comparisons.
    slots: Vec<u32>,
    /// What a hash is shifted by to give its slot.
    shift: u32,
    len: usize,
}

impl Table {
    pub fn new(words: usize, capacity: usize) -> Self {
        let slots = (4 * capacity).next_power_of_two().max(16);
        let monomials = Vec::with_capacity(words * capacity);
        Table { words, monomials, slots: vec![EMPTY; slots], shift: 64 - slots.ilog2(), len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[u64] {
        &self.monomials[index as usize * self.words..][..self.words]
    }

    #[inline]
    pub fn intern(&mut self, monomial: &[u64]) -> u32 {
        self.find(monomial, |stored| stored.iter().zip(monomial).all(|(a, b)| a == b))
    }

    /// Puts in `products` the indices of `factor` times some monomials of another table. The caller checks
    /// new monomials for overflow.
    pub fn intern_products(
        &mut self,
        factor: &[u64],
        other: &Table,
        monomials: &[u32],
        products: &mut [u32],
    ) {
        macro_rules! by_length {
            ($($words:literal)*) => {
                match self.words {
                    $($words => self.products(&mut [0; $words], factor, other, monomials, products),)*
                    words => self.products(&mut vec![0; words], factor, other, monomials, products),
                }
            };
        }
        by_length!(3 4 5 6 7 8 9 10 12)
    }

    /// Inlined, so that the loops over words unroll where the length of `product` is a constant.
    #[inline(always)]
    fn products(
        &mut self,
        product: &mut [u64],
        factor: &[u64],
        other: &Table,
        monomials: &[u32],
        products: &mut [u32],
    ) {
        let words = product.len();
        let factor = &factor[..words];
        for (index, &monomial) in products.iter_mut().zip(monomials) {
            let monomial = &other.monomials[monomial as usize * words..][..words];
            (0..words).for_each(|i| product[i] = factor[i].wrapping_add(monomial[i]));
            *index =
                self.find(product, |stored| (0..words).fold(0, |all, i| all | (stored[i] ^ product[i])) == 0);
        }
    }

    /// The slot at which the search for a hash starts, and its tag.
    #[inline]
    fn locate(&self, hash: u64) -> (usize, u32) {
        ((hash >> self.shift) as usize, (hash as u32 >> 1) & !(self.slots.len() - 1) as u32)
    }

    #[inline(always)]
    fn find(&mut self, monomial: &[u64], is_equal: impl Fn(&[u64]) -> bool) -> u32 {
        let ((mut slot, tag), words, last) =
            (self.locate(monomial[HASH]), monomial.len(), self.slots.len() - 1);
        while self.slots[slot] != EMPTY {
            let index = (self.slots[slot] ^ tag) as usize;
            if index <= last && is_equal(&self.monomials[index * words..][..words]) {
                return index as u32;
            }
            slot = (slot + 1) & last;
        }
        self.slots[slot] = tag | self.len as u32;
        self.monomials.extend_from_slice(monomial);
        self.len += 1;
        if 5 * self.len > 2 * self.slots.len() {
            self.grow();
        }
        self.len as u32 - 1
    }

    #[cold]
    fn grow(&mut self) {
        let doublings = if self.slots.len() < CACHED_SLOTS { 2 } else { 1 };
        self.slots = vec![EMPTY; self.slots.len() << doublings];
        self.shift -= doublings;
        for (index, monomial) in self.monomials.chunks_exact(self.words).enumerate() {
            let (mut slot, tag) = self.locate(monomial[HASH]);
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = tag | index as u32;
        }
    }
}
