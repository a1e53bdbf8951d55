//! Minimal primes by cutting a variety along zerodivisors.
//!
//! A piece is an ideal with polynomials that are taken to be nonzero, since the components on which one of
//! them vanishes belong to another piece. Every minimal prime lies over some piece; that proves the list
//! complete. Pieces are examined by increasing codimension, so a prime that contains no earlier one is
//! minimal, and a piece that contains a known prime has nothing new.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::primality::{self, Obstruction};
use super::{cells, sections};
use crate::algebra::ideal::Ideal;
use crate::algebra::poly::Poly;
use crate::algebra::{Result, factor};
use crate::control::Control;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    General,
    /// The closure of a cell, about which the binomial route has nothing more to say.
    Cell,
    Prime,
}

struct Piece {
    ideal: Ideal,
    nonzero: Vec<Poly>,
    kind: Kind,
}

/// The minimal primes, in no particular order.
pub(super) fn minimal_primes(ideal: &Ideal, control: &Control) -> Result<Vec<Ideal>> {
    if let Some(monomials) = ideal.as_monomial_ideal() {
        let primes = monomials.minimal_primes(control)?.into_iter();
        return Ok(primes.map(|variables| Ideal::of_variables(ideal.ring(), variables)).collect());
    }
    if sections::prove_prime(ideal, control)? {
        return Ok(vec![ideal.clone()]);
    }
    let mut pieces = if ideal.has_binomial_generators() {
        cell_pieces(ideal, &[], control)?
    } else {
        vec![Piece { ideal: without_powers(ideal, control)?, nonzero: Vec::new(), kind: Kind::General }]
    };
    if pieces.iter().all(|piece| piece.kind == Kind::Prime) {
        return Ok(pieces.into_iter().map(|piece| piece.ideal).collect());
    }
    let (mut waiting, mut primes) = (BTreeMap::<usize, Vec<Piece>>::new(), Vec::new());
    loop {
        let codimensions: Vec<_> =
            pieces.par_iter().map(|piece| piece.ideal.codimension(control)).collect::<Result<_>>()?;
        for (piece, codimension) in pieces.into_iter().zip(codimensions) {
            // By Krull's theorem no minimal prime has a codimension above the number of generators.
            if let Some(codimension) = codimension.filter(|&c| c <= ideal.generators().len()) {
                waiting.entry(codimension).or_default().push(piece);
            }
        }
        let Some((_, batch)) = waiting.pop_first() else { return Ok(primes) };
        let (certified, open): (Vec<_>, Vec<_>) =
            batch.into_iter().partition(|piece| piece.kind == Kind::Prime);
        for piece in certified {
            if !piece.is_redundant(&primes, control)? {
                primes.push(piece.ideal.trim(control)?);
            }
        }
        control.progress(|| format!("{} components found, {} pieces open", primes.len(), open.len()));
        let refine = |piece: Piece| {
            if piece.is_redundant(&primes, control)? { Ok(vec![]) } else { piece.refine(control) }
        };
        pieces =
            open.into_par_iter().map(refine).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    }
}

pub(super) fn is_prime(ideal: &Ideal, control: &Control) -> Result<bool> {
    if ideal.has_binomial_generators() {
        return match &minimal_primes(ideal, control)?[..] {
            [prime] => prime.is_subset(ideal, control),
            _ => Ok(false),
        };
    }
    Ok(sections::prove_prime(ideal, control)?
        || !ideal.is_unit(control)? && primality::obstruction(ideal, &[], control)?.is_none())
}

/// An ideal with the same radical, on square-free generators.
fn without_powers(ideal: &Ideal, control: &Control) -> Result<Ideal> {
    let mut generators = Vec::new();
    for f in ideal.generators() {
        let factors = factor::square_free(f, control)?.factors;
        let is_square_free = factors.iter().all(|(_, multiplicity)| *multiplicity == 1);
        generators.push(if is_square_free {
            f.clone()
        } else {
            ideal.ring().product(factors.iter().map(|(g, _)| g), control)?
        });
    }
    Ok(if generators == ideal.generators() { ideal.clone() } else { Ideal::new(ideal.ring(), generators) })
}

fn cell_pieces(ideal: &Ideal, nonzero: &[Poly], control: &Control) -> Result<Vec<Piece>> {
    let piece = |closure: cells::Closure| {
        let kind = if closure.is_prime { Kind::Prime } else { Kind::Cell };
        Piece { ideal: closure.ideal, nonzero: nonzero.to_vec(), kind }
    };
    Ok(cells::cover(ideal, control)?.into_iter().map(piece).collect())
}

impl Piece {
    fn is_redundant(&self, primes: &[Ideal], control: &Control) -> Result<bool> {
        let members = self.nonzero.iter().map(|f| self.ideal.contains(f, control));
        let mut tests = members.chain(primes.iter().map(|prime| prime.is_subset(&self.ideal, control)));
        tests.find(|test| *test != Ok(false)).unwrap_or(Ok(false))
    }

    /// Pieces that cover this one, each with a larger ideal or more known about it.
    fn refine(self, control: &Control) -> Result<Vec<Piece>> {
        let reduced = self.ideal.regenerated(self.ideal.chart(control)?.elements().to_vec());
        if self.kind == Kind::General && reduced.has_binomial_generators() {
            return cell_pieces(&reduced, &self.nonzero, control);
        }
        let piece = |ideal: Ideal, nonzero: &[Poly]| {
            let nonzero = self.nonzero.iter().chain(nonzero).unique().cloned().collect();
            Piece { ideal, nonzero, kind: Kind::General }
        };
        let (f, saturation) = match primality::obstruction(&self.ideal, &self.nonzero, control)? {
            None => return Ok(vec![Piece { kind: Kind::Prime, ..self }]),
            Some(Obstruction::Zerodivisor(f, saturation)) => (f, saturation),
            Some(Obstruction::Factors(mut factors)) => {
                factors.retain(|f| !self.nonzero.contains(f));
                let section = |i: usize| piece(self.ideal.plus([factors[i].clone()]), &factors[..i]);
                return Ok((0..factors.len()).map(section).collect());
            }
        };
        let section = (!self.nonzero.contains(&f)).then(|| piece(self.ideal.plus([f.clone()]), &[]));
        Ok(section.into_iter().chain([piece(saturation, &[f])]).collect())
    }
}
