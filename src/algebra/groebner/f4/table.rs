//! Packed monomials, each stored once and known by its index.

const EMPTY: u32 = u32::MAX;

/// An open-addressing table on the additive hash that is the first word of a packed monomial.
#[derive(Clone)]
pub struct Table {
    words: usize,
    monomials: Vec<u64>,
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
        self.intern_words(monomial[0], monomial.iter().copied())
    }

    /// The caller checks new monomials for overflow.
    #[inline]
    pub fn intern_product(&mut self, a: &[u64], b: &[u64]) -> u32 {
        self.intern_words(a[0].wrapping_add(b[0]), a.iter().zip(b).map(|(a, b)| a.wrapping_add(*b)))
    }

    #[inline]
    fn intern_words(&mut self, hash: u64, words: impl Iterator<Item = u64> + Clone) -> u32 {
        let mut slot = (hash >> self.shift) as usize;
        loop {
            let index = self.slots[slot];
            if index == EMPTY {
                break;
            }
            if self.get(index).iter().zip(words.clone()).all(|(a, b)| *a == b) {
                return index;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = self.len as u32;
        self.monomials.extend(words);
        self.len += 1;
        if 3 * self.len > self.slots.len() {
            self.grow();
        }
        self.len as u32 - 1
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![EMPTY; 4 * self.slots.len()];
        self.shift -= 2;
        for (index, monomial) in self.monomials.chunks_exact(self.words).enumerate() {
            let mut slot = (monomial[0] >> self.shift) as usize;
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = index as u32;
        }
    }
}
