//! A trie of masks, which lists the subsets of a given mask.

use super::moves::Mask;

/// The path to a node spells a mask, lowest bit first.
#[derive(Default)]
pub struct Trie {
    /// The bits that lead to children, which are stored in that order.
    bits: Mask,
    /// The bits that every mask below this node has, beyond those of the path.
    shared: Mask,
    children: Vec<Trie>,
    items: Vec<u32>,
}

impl Trie {
    pub fn insert(&mut self, mut mask: Mask, item: u32) {
        let mut node = self;
        while mask != 0 {
            let bit = mask & mask.wrapping_neg();
            mask ^= bit;
            let place = (node.bits & (bit - 1)).count_ones() as usize;
            if node.bits & bit == 0 {
                node.bits |= bit;
                node.children.insert(place, Trie { shared: mask, ..Trie::default() });
            }
            node = &mut node.children[place];
            node.shared &= mask;
        }
        node.items.push(item);
    }

    /// The first item that is stored under a subset of `mask` and accepted.
    pub fn find(&self, mask: Mask, accept: &mut impl FnMut(u32) -> bool) -> Option<u32> {
        if let Some(&item) = self.items.iter().find(|&&item| accept(item)) {
            return Some(item);
        }
        let mut open = self.bits & mask;
        while open != 0 {
            let child = &self.children[(self.bits & (open - 1) & !open).count_ones() as usize];
            if child.shared & !mask == 0
                && let Some(item) = child.find(mask, accept)
            {
                return Some(item);
            }
            open &= open - 1;
        }
        None
    }
}
