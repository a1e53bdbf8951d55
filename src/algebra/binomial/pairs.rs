//! The critical pairs of a new move with the earlier ones.
//!
//! Only the minimal generators of `(earlier leads) : new lead` matter (Gebauer and Möller, 1988). Most are
//! single variables, so those are found first, and their multiples struck out 64 at a time.

use super::moves::{Frame, Mask, Move, ones};

/// The moves so far, indexed by the variables of their leads.
pub struct Leads {
    masks: Vec<Mask>,
    /// For each block of 64 moves and each coordinate, the moves whose lead has it.
    columns: Vec<Vec<u64>>,
    /// For each block, the moves whose lead is no multiple of a later one.
    live: Vec<u64>,
    coordinates: usize,
}

pub struct Pair {
    pub degree: i128,
    pub moves: [u32; 2],
}

/// Working memory, kept between calls.
#[derive(Default)]
pub struct Scratch {
    /// The exponents of the new lead, and of its lcm with a candidate.
    lead: Vec<i64>,
    lcm: Vec<i64>,
    /// The degree of the quotient of the lcm by the new lead, and the earlier move.
    candidates: Vec<(i64, u32)>,
    minimal: Vec<(Mask, u32)>,
}

impl Leads {
    pub fn new(coordinates: usize) -> Self {
        Leads { masks: Vec::new(), columns: Vec::new(), live: Vec::new(), coordinates }
    }

    pub fn push(&mut self, step: &Move) {
        let (block, bit) = (self.masks.len() / 64, 1 << (self.masks.len() % 64));
        if block == self.live.len() {
            self.live.push(0);
            self.columns.push(vec![0; self.coordinates]);
        }
        self.live[block] |= bit;
        step.lead().iter().for_each(|&(j, _)| self.columns[block][j] |= bit);
        self.masks.push(step.lead_mask);
    }

    pub fn is_live(&self, index: usize) -> bool {
        self.live[index / 64] >> (index % 64) & 1 == 1
    }

    /// Retires the earlier moves whose leads are multiples of this one's.
    pub fn retire_multiples(&mut self, moves: &[Move], new: usize) {
        let lead = moves[new].lead();
        for block in 0..new.div_ceil(64) {
            let having =
                lead.iter().fold(self.earlier(block, new), |word, &(j, _)| word & self.columns[block][j]);
            for bit in ones(having) {
                let other = moves[64 * block + bit].lead();
                if lead.iter().all(|&(j, x)| other.iter().any(|&(k, y)| k == j && y >= x)) {
                    self.live[block] &= !(1 << bit);
                }
            }
        }
    }

    fn earlier(&self, block: usize, new: usize) -> u64 {
        self.live[block] & if block == new / 64 { (1 << (new % 64)) - 1 } else { u64::MAX }
    }

    /// The live moves before `new` whose leads meet its lead and avoid the given variables.
    fn neighbours(&self, lead: &[(usize, i64)], avoided: &[usize], new: usize, mut visit: impl FnMut(usize)) {
        for (block, columns) in self.columns[..new.div_ceil(64)].iter().enumerate() {
            let meeting = lead.iter().fold(0, |word, &(j, _)| word | columns[j]);
            let struck = avoided.iter().fold(0, |word, &j| word | columns[j]);
            ones(meeting & !struck & self.earlier(block, new)).for_each(|bit| visit(64 * block + bit));
        }
    }

    /// Appends the pairs of move `new` that have to be reduced. In a graded lattice those whose tails meet
    /// need not be.
    pub fn pairs(
        &self,
        (frame, is_graded): (&Frame, bool),
        moves: &[Move],
        new: usize,
        scratch: &mut Scratch,
        pairs: &mut Vec<Pair>,
    ) {
        let Scratch { lead, lcm, candidates, minimal } = scratch;
        let step = &moves[new];
        lead.resize(self.coordinates, 0);
        lcm.resize(self.coordinates, 0);
        step.lead().iter().for_each(|&(j, x)| (lead[j], lcm[j]) = (x, x));
        let quotient = |other: usize| moves[other].lead().iter().map(|&(j, x)| (j, (x - lead[j]).max(0)));
        let degree = frame.degree(step.lead().iter().copied());
        let mut keep = |other: usize| {
            let tails_meet = step.tail_mask & moves[other].tail_mask != 0
                && (frame.has_exact_masks
                    || step.tail().iter().any(|(j, _)| moves[other].tail().iter().any(|(k, _)| j == k)));
            if !(is_graded && tails_meet) {
                pairs.push(Pair {
                    degree: degree + frame.degree(quotient(other)),
                    moves: [new as u32, other as u32],
                });
            }
        };

        let (mut linear, mut linear_mask) = (Vec::new(), 0);
        let exact = if frame.has_exact_masks { Mask::MAX } else { 0 };
        self.neighbours(step.lead(), &[], new, |other| {
            let outside = self.masks[other] & !step.lead_mask;
            if outside & (outside.wrapping_sub(1) | linear_mask) == 0 {
                let mut powers = quotient(other).filter(|&(_, x)| x > 0);
                if let (Some((j, 1)), None) = (powers.next(), powers.next())
                    && lead[j] == 0
                    && (frame.has_exact_masks || !linear.contains(&j))
                {
                    linear.push(j);
                    linear_mask |= outside & exact;
                    keep(other);
                }
            }
        });

        candidates.clear();
        minimal.clear();
        self.neighbours(step.lead(), &linear, new, |other| {
            candidates.push((quotient(other).fold(0, |sum, (_, x)| x.saturating_add(sum)), other as u32));
        });
        candidates.sort_unstable();
        for &(_, other) in candidates.iter() {
            let (mask, powers) = (self.masks[other as usize], moves[other as usize].lead());
            let mut divisors = minimal.iter().filter(|(outside, _)| outside & !mask == 0);
            let is_multiple = divisors.any(|&(_, divisor)| {
                let divisor = &moves[divisor as usize];
                divisor.mask_decides || {
                    powers.iter().for_each(|&(j, x)| lcm[j] = lead[j].max(x));
                    let divides = divisor.lead().iter().all(|&(j, x)| x <= lcm[j]);
                    powers.iter().for_each(|&(j, _)| lcm[j] = lead[j]);
                    divides
                }
            });
            if !is_multiple {
                minimal.push((mask & !step.lead_mask, other));
                keep(other as usize);
            }
        }
        step.lead().iter().for_each(|&(j, _)| (lead[j], lcm[j]) = (0, 0));
    }
}
