//! A reverse lexicographic basis in whichever sequence of the variables turns out to be cheap.
//!
//! The work varies a thousandfold with the sequence, and the lowest degrees foretell it fairly well. So each
//! time a run has grown, a share of its work goes to short trials of other sequences, and the best of these
//! takes over if it is clearly ahead. The first sequence often follows the structure of the problem and gains
//! only in higher degrees, so it may win back its place. Work is counted, not timed, so the choice is the same
//! on every run.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use super::sequence::Sample;
use super::{Chart, Frame, Ideal};
use crate::algebra::Result;
use crate::algebra::groebner::{self, Hints, Milestone, Review};
use crate::algebra::monomial::HilbertSeries;
use crate::algebra::poly::Poly;
use crate::control::{Control, Stop};

/// The work at which the first trials are held, and the factor by which it grows until the next.
const FIRST_TRIALS: u64 = 15_000_000;
const GROWTH: u64 = 4;
/// None are held once the next degree promises less than one part in so many of the work so far.
const ENDING: u64 = 16;
/// The trials take one part in so many of the work.
const SHARE: u64 = 5;
/// Their number and their length both grow as the square root of their work, from one trial of this length.
const SHORTEST_TRIAL: u64 = 100_000;
/// The work for each term of the generators, below which a trial shows nothing.
const TERM_WORK: u64 = 200;
/// A rival takes over if it promises to take less than this part of the work, and catches up on half.
const LEAD: f64 = 0.7;
/// The first sequence is out once it has been so many times slower than the run.
const HOPELESS: u64 = 8;

/// A frame, and how many of the first generators are a basis in it.
pub type Start = (Frame, usize);

impl Ideal {
    /// A basis in reverse lexicographic order for `weights`, which must grade the ideal. The last `pinned`
    /// variables of the first frame keep their places.
    pub fn cheap_chart(
        &self,
        weights: &[u32],
        start: Start,
        pinned: usize,
        control: &Control,
    ) -> Result<Chart> {
        let last = &start.0.sequence()[weights.len() - pinned..];
        Ok(Contest { last, ..Contest::new(self, weights, control)? }.hold(start)?.found()?.0)
    }

    /// Such a basis of the saturation by the last variable of the first frame, and generators that it gains.
    pub(super) fn saturated_chart(
        &self,
        weights: &[u32],
        start: Start,
        control: &Control,
    ) -> Result<(Chart, Vec<Poly>)> {
        let last = &[start.0.variable(weights.len() - 1)];
        Contest { last, aim: Aim::Saturation, ..Contest::new(self, weights, control)? }.hold(start)?.found()
    }

    /// Whether the quotient has this series, which is proven to be a lower bound on its own. `None` if that takes
    /// more than `work`.
    pub(super) fn attains(
        &self,
        bound: &HilbertSeries,
        start: Start,
        work: u64,
        control: &Control,
    ) -> Result<Option<bool>> {
        let contest = Contest::new(self, bound.weights(), control)?;
        Ok(match (Contest { series: Some(bound), aim: Aim::Series { work }, ..contest }).hold(start)? {
            Outcome::Found(chart, _) => {
                let series = chart.initial_ideal().hilbert_series(bound.weights(), control)?;
                Some(series.first_difference(bound).is_none())
            }
            Outcome::Short => Some(false),
            Outcome::Spent => None,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Basis,
    /// By the last variable.
    Saturation,
    /// To meet the series, with at most so much work in one run.
    Series {
        work: u64,
    },
}

enum Outcome {
    /// With the generators that a saturation has gained.
    Found(Chart, Vec<Poly>),
    /// The series is not met.
    Short,
    Spent,
}

impl Outcome {
    fn found(self) -> Result<(Chart, Vec<Poly>)> {
        match self {
            Outcome::Found(chart, gained) => Ok((chart, gained)),
            Outcome::Short | Outcome::Spent => Err(Stop::TooLarge("this Gröbner basis".into()).into()),
        }
    }
}

/// The degree that a run has come to, and the work that it promises to have taken after it.
type Standing = (u64, u64);

struct Contest<'a> {
    ideal: &'a Ideal,
    weights: &'a [u32],
    series: Option<&'a HilbertSeries>,
    aim: Aim,
    /// The variables that stay last.
    last: &'a [usize],
    control: &'a Control,
}

impl<'a> Contest<'a> {
    fn new(ideal: &'a Ideal, weights: &'a [u32], control: &'a Control) -> Result<Self> {
        let series = ideal.series_at_hand(control)?.filter(|series| series.weights() == weights);
        Ok(Contest { ideal, weights, series, aim: Aim::Basis, last: &[], control })
    }

    /// The trials grow ever rarer, so some run comes to its end.
    fn hold(&self, mut start: Start) -> Result<Outcome> {
        let (due, mut is_first, first) = (Cell::new(FIRST_TRIALS), true, RefCell::new(None));
        let allowance = if let Aim::Series { work } = self.aim { work } else { u64::MAX };
        let is_lost = |reached: &Milestone| reached.is_short && matches!(self.aim, Aim::Series { .. });
        loop {
            let (history, winner) = (RefCell::new(Vec::new()), RefCell::new(None));
            let review = |reached: Milestone| {
                history.borrow_mut().push(reached);
                let work = reached.promised().min(reached.spent.saturating_mul(GROWTH));
                let is_ending = reached.expected < reached.spent / ENDING;
                if work >= due.get() && !is_ending && !is_lost(&reached) {
                    due.set(work.saturating_mul(GROWTH));
                    *winner.borrow_mut() = match self.comeback(&mut first.borrow_mut(), &history.borrow())? {
                        Some(first) => Some((first, true)),
                        None => self
                            .better_frame(&history.borrow(), work / SHARE)?
                            .map(|frame| ((frame, 0), false)),
                    };
                }
                Ok(winner.borrow().is_none() && !is_lost(&reached))
            };
            let outcome = self.run(&start, self.generators(&start), &review, allowance)?;
            let Some(next) = winner.take() else {
                return Ok(if history.borrow().last().is_some_and(is_lost) {
                    Outcome::Short
                } else {
                    outcome
                });
            };
            if is_first {
                first.replace(Some(start));
            }
            (start, is_first) = next;
        }
    }

    fn generators(&self, (_, known): &Start) -> &[Poly] {
        if *known > 0 { self.ideal.generators() } else { self.ideal.leanest_generators() }
    }

    /// Takes the `first` start, if it catches up with a run with this history on half the work.
    fn comeback(&self, first: &mut Option<Start>, history: &[Milestone]) -> Result<Option<Start>> {
        let (Some(start), Some(top)) = (&*first, history.last()) else { return Ok(None) };
        let work = top.spent / 2;
        let Some((degree, promised)) = self.standing(start, self.generators(start), top.degree, work)? else {
            return Ok(None);
        };
        if degree == top.degree {
            return Ok(first.take_if(|_| promised < top.promised()));
        }
        let own = history.iter().find(|reached| reached.degree > degree).unwrap_or(top);
        first.take_if(|_| own.spent < work / HOPELESS);
        Ok(None)
    }

    fn run<'g>(
        &self,
        (frame, known): &Start,
        generators: impl IntoIterator<Item = &'g Poly>,
        review: Review,
        work: u64,
    ) -> Result<Outcome> {
        let generators = generators.into_iter().map(|f| frame.enter(f)).collect_vec();
        let (weights, quotients) = (frame.arrange(self.weights), Cell::default());
        let series = self.series.map(|series| series.with_weights(&weights));
        let hints = Hints {
            known: *known,
            series: series.as_ref(),
            weights: Some(&weights),
            degree_limit: None,
            review: Some(review),
            quotients: (self.aim == Aim::Saturation).then_some(&quotients),
        };
        let basis = groebner::basis_within(frame.ring(), &generators, &hints, work, self.control)?;
        let gained = quotients.take().iter().map(|f| frame.leave(f)).collect();
        Ok(basis.map_or(Outcome::Spent, |basis| Outcome::Found(Chart::new(frame.clone(), basis), gained)))
    }

    /// The frame that does best in trials of so much work in all, if it is ahead of a run with this history.
    fn better_frame(&self, history: &[Milestone], work: u64) -> Result<Option<Frame>> {
        let Some(top) = history.last() else { return Ok(None) };
        let degree =
            |f: &Poly| f.leading_monomial().map_or(0, |m| m.weighted_degree(self.weights).unsigned_abs());
        let due = self.ideal.leanest_generators().iter().filter(|f| degree(f) <= top.degree);
        let generators = due.sorted_by_key(|f| (degree(f), f.size())).collect_vec();
        let terms = generators.iter().map(|f| f.size() as u64).sum::<u64>();
        let length = work.saturating_mul(SHORTEST_TRIAL).isqrt().max(TERM_WORK * terms);
        let sample = Sample::new(&generators, self.weights.len());

        let standing = |frame: &Frame, work| {
            self.standing(&(frame.clone(), 0), generators.iter().copied(), top.degree, work)
        };
        let trial = |number: u64| {
            let sequence = sample.guess((u64::from(work.ilog2()) << 32) + number, self.last, length / 2);
            let frame = Frame::revlex(self.ideal.ring(), self.weights, sequence);
            Ok(standing(&frame, length)?.map(|standing| (standing, frame)))
        };
        let trials: Vec<_> = (0..work / length).into_par_iter().map(trial).collect::<Result<_>>()?;
        let best = trials
            .into_iter()
            .flatten()
            .min_by_key(|&((degree, promised), _): &(Standing, _)| (Reverse(degree), promised));
        let Some(((degree, promised), frame)) = best else { return Ok(None) };
        let own = history.iter().find(|reached| reached.degree >= degree).unwrap_or(top);
        let catches_up = || -> Result<bool> {
            Ok(standing(&frame, top.spent / 2)?.is_some_and(|(degree, _)| degree == top.degree))
        };
        let is_ahead =
            (promised as f64) < LEAD * own.promised() as f64 && (degree == top.degree || catches_up()?);
        Ok(is_ahead.then_some(frame))
    }

    /// How far towards the degree `top` a run comes with so much work.
    fn standing<'g>(
        &self,
        start: &Start,
        generators: impl IntoIterator<Item = &'g Poly>,
        top: u64,
        work: u64,
    ) -> Result<Option<Standing>> {
        let last = Cell::new(None);
        let review = |reached: Milestone| {
            last.set(Some((reached.degree.min(top), reached.promised())));
            Ok(reached.degree < top)
        };
        let outcome = self.run(start, generators, &review, work)?;
        Ok(if matches!(outcome, Outcome::Found(..)) { Some((top, 0)) } else { last.get() })
    }
}
