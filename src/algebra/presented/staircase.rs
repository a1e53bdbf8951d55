//! The monomials outside a monomial ideal, in a range of degrees.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Ideal;
use crate::algebra::monomial::{MAX_EXPONENT, Monomial};
use crate::algebra::poly::Poly;
use crate::algebra::ring::{Degree, Monoid, Ring};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// The degrees that are wanted. They may be shorter than the ring's, whose further components are then free.
#[derive(Clone, Debug)]
pub enum Window {
    All,
    Exactly(Degree),
    /// By the first component.
    Between(RangeInclusive<i64>),
}

/// The monomials in some flat variables that no corner divides.
pub struct Staircase {
    pub ring: Ring,
    pub variables: Vec<usize>,
    pub corners: Vec<Monomial>,
}

impl Staircase {
    /// The monomials that span the quotient by an ideal, over the ring of the other variables.
    pub fn of_ideal(ideal: &Ideal, variables: Vec<usize>, control: &Control) -> Result<Staircase> {
        let ring = ideal.ring().clone();
        let corners = if ideal.is_zero() && ring.relations().is_empty() {
            Vec::new()
        } else if ring.ground().is_exact_field() {
            ideal.initial_ideal(control)?.generators().to_vec()
        } else {
            let leads = ideal.flat()?.basis(control)?.elements().iter().filter_map(Poly::leading_term);
            leads.filter(|lead| lead.coefficient.is_one()).map(|lead| lead.monomial.clone()).collect()
        };
        Ok(Staircase { ring, variables, corners })
    }

    /// At most `limit` of those in the window, ordered as words are in a dictionary. Unless all degrees are
    /// wanted, the variables whose degree the window does not see are left out.
    pub fn monomials(&self, window: &Window, limit: usize, control: &Control) -> Result<Vec<Monomial>> {
        let length = match window {
            Window::All => 0,
            Window::Exactly(degree) => degree.len(),
            Window::Between(_) => 1,
        };
        if length > self.ring.degree_length() {
            return Err(Error::invalid(format!("expected a degree of length {}", self.ring.degree_length())));
        }
        let degree = |v: usize| self.ring.degrees()[v][..length].to_vec();
        let is_seen = |&v: &usize| length == 0 || degree(v).iter().any(|&d| d != 0);
        let variables = self.variables.iter().copied().filter(is_seen).collect_vec();
        let degrees = variables.iter().map(|&v| degree(v)).collect_vec();
        let heft = Monoid::find_heft(&degrees, length, control)?;
        let weights = match (window, &heft) {
            (Window::Exactly(degree), Some(heft)) => {
                Monoid::weigh(heft, degree)..=Monoid::weigh(heft, degree)
            }
            (Window::Between(range), Some(heft)) if heft[0] > 0 => range.clone(),
            (Window::Between(range), Some(_)) => {
                range.end().saturating_neg()..=range.start().saturating_neg()
            }
            _ => i64::MIN..=i64::MAX,
        };
        let is_bounded = |&v: &usize| self.corners.iter().any(|corner| corner.support().all(|w| w == v));
        if *weights.end() == i64::MAX && !variables.iter().all(is_bounded) {
            return Err(Error::invalid(
                "there are infinitely many such monomials: bound the degree or the variables",
            ));
        }
        let weigh = |degree: &Degree| heft.as_ref().map_or(0, |heft| Monoid::weigh(heft, degree));
        let steps = variables.into_iter().zip(degrees.iter().map(weigh)).collect_vec();
        if self.corners.is_empty() && length == 1 && steps.iter().all(|step| step.1 == 1) {
            let count: f64 =
                (1..steps.len()).map(|k| 1.0 + (*weights.end()).max(0) as f64 / k as f64).product();
            control.reserve(count.min(limit as f64) * size_of::<Monomial>() as f64, "this basis")?;
        }
        let mut walk = Walk { staircase: self, window, steps, weights, limit, found: Vec::new(), control };
        if !self.corners.iter().any(Monomial::is_one) {
            walk.offer(Monomial::one());
            walk.extend(&Monomial::one(), 0, 0)?;
        }
        Ok(walk.found)
    }
}

struct Walk<'a> {
    staircase: &'a Staircase,
    window: &'a Window,
    /// Each variable with its weight, which is positive unless all are zero.
    steps: Vec<(usize, i64)>,
    /// The weights of the degrees in the window.
    weights: RangeInclusive<i64>,
    limit: usize,
    found: Vec<Monomial>,
    control: &'a Control,
}

impl Walk<'_> {
    fn offer(&mut self, monomial: Monomial) {
        let degree = self.staircase.ring.degree_of(&monomial);
        let is_wanted = match self.window {
            Window::All => true,
            Window::Exactly(wanted) => degree.starts_with(wanted),
            Window::Between(range) => range.contains(&degree[0]),
        };
        if is_wanted && self.found.len() < self.limit {
            self.found.push(monomial);
        }
    }

    /// Goes through the proper multiples of `start`, of this weight, by the variables from `first` on.
    fn extend(&mut self, start: &Monomial, weight: i64, first: usize) -> Result<()> {
        for next in first..self.steps.len() {
            let (variable, step) = self.steps[next];
            let by_weight = self.weights.end().saturating_sub(weight).checked_div(step).unwrap_or(i64::MAX);
            if by_weight <= 0 {
                continue;
            }
            let blocking = self.staircase.corners.iter().filter(|corner| {
                corner.powers().all(|(v, exponent)| v == variable || exponent <= start.exponent(v))
            });
            let highest =
                blocking.map(|corner| i64::from(corner.exponent(variable)) - 1).fold(by_weight, i64::min);
            if highest > MAX_EXPONENT.into() {
                return Err(Error::ExponentOverflow);
            }
            let lowest = self.weights.start().saturating_sub(weight).checked_div(step).unwrap_or(0).max(1);
            let offers = (lowest..=highest).map(|exponent| (exponent, true));
            let has_more = next + 1 < self.steps.len();
            let descents = (1..=if has_more { highest } else { 0 }).rev().map(|exponent| (exponent, false));
            for (exponent, is_offer) in offers.chain(descents) {
                self.control.check()?;
                if self.found.len() >= self.limit {
                    return Ok(());
                }
                let multiple = start.times(&Monomial::power(variable, exponent as u32))?;
                if is_offer {
                    self.offer(multiple);
                } else {
                    let weight = weight.saturating_add(exponent.saturating_mul(step));
                    stacker::maybe_grow(1 << 16, 1 << 20, || self.extend(&multiple, weight, next + 1))?;
                }
            }
        }
        Ok(())
    }
}
