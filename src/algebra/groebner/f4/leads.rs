//! The minimal leading monomials of a basis, searched for divisors.

use super::layout::Layout;

/// The leading monomials in one component of the free module, oldest first.
#[derive(Clone, Default)]
pub struct Leads {
    masks: Vec<u64>,
    elements: Vec<u32>,
    exponents: Vec<u64>,
}

impl Leads {
    pub fn elements(&self) -> &[u32] {
        &self.elements
    }

    /// The exponents of the `i`-th monomial, given that they take `words` words.
    #[inline]
    pub fn exponents(&self, i: usize, words: usize) -> &[u64] {
        &self.exponents[i * words..][..words]
    }

    pub fn masks(&self) -> &[u64] {
        &self.masks
    }

    /// Adds a monomial that none here divides, and drops its multiples.
    pub fn insert(&mut self, layout: &Layout, element: u32, exponents: &[u64]) {
        let (mask, words) = (layout.mask(exponents), exponents.len());
        for i in (0..self.masks.len()).rev() {
            if mask & !self.masks[i] == 0 && layout.divides(exponents, self.exponents(i, words)) {
                self.masks.remove(i);
                self.elements.remove(i);
                self.exponents.drain(i * words..(i + 1) * words);
            }
        }
        self.masks.push(mask);
        self.elements.push(element);
        self.exponents.extend_from_slice(exponents);
    }

    /// The first element from `first` on whose leading monomial divides, and which `accept` accepts.
    #[inline]
    pub fn find(
        &self,
        layout: &Layout,
        exponents: &[u64],
        first: u32,
        mut accept: impl FnMut(u32) -> bool,
    ) -> Option<u32> {
        let absent = !layout.mask(exponents);
        let start = if first == 0 { 0 } else { self.elements.partition_point(|&element| element < first) };
        let fits = |&(i, mask): &(usize, &u64)| {
            mask & absent == 0 && layout.divides(self.exponents(i, exponents.len()), exponents)
        };
        (start..).zip(&self.masks[start..]).filter(fits).map(|(i, _)| self.elements[i]).find(|&e| accept(e))
    }
}
