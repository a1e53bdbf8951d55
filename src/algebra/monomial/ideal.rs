//! Monomial ideals.
//!
//! Hilbert series and irreducible components are found on the polarisation, which has one variable for each
//! exponent that occurs, not for each one up to the largest. That keeps the lattice of least common
//! multiples, on which both depend, and makes the size of the exponents irrelevant.

use itertools::Itertools;

use super::clutter::Clutter;
use super::{HilbertSeries, Monomial, hilbert};
use crate::algebra::arith::Int;
use crate::algebra::{Error, Result};
use crate::control::Control;

/// The minimal generators, by increasing degree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MonomialIdeal {
    variables: usize,
    generators: Vec<Monomial>,
}

/// A variable of the polarisation: it stands for the exponents `below + 1 ..= exponent` of `variable`.
struct Level {
    variable: usize,
    below: u32,
    exponent: u32,
}

impl MonomialIdeal {
    pub fn new(variables: usize, monomials: impl IntoIterator<Item = Monomial>) -> Self {
        let mut sorted: Vec<_> = monomials.into_iter().map(|m| (m.degree(), m)).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let (mut generators, mut masks) = (Vec::<Monomial>::new(), Vec::new());
        for same_degree in sorted.chunk_by(|a, b| a.0 == b.0) {
            let lower = generators.len();
            for (_, m) in same_degree {
                let mask = m.mask();
                if !(0..lower).any(|i| masks[i] & !mask == 0 && generators[i].divides(m)) {
                    generators.push(m.clone());
                    masks.push(mask);
                }
            }
        }
        MonomialIdeal { variables, generators }
    }

    pub fn generators(&self) -> &[Monomial] {
        &self.generators
    }

    pub fn contains(&self, monomial: &Monomial) -> bool {
        self.generators.iter().any(|generator| generator.divides(monomial))
    }

    pub fn is_square_free(&self) -> bool {
        self.generators.iter().all(Monomial::is_square_free)
    }

    pub fn radical(&self) -> Self {
        self.map(Monomial::radical)
    }

    /// The ideal of the images of the generators.
    pub fn map(&self, image: impl Fn(&Monomial) -> Monomial) -> Self {
        MonomialIdeal::new(self.variables, self.generators.iter().map(image))
    }

    pub fn intersect(&self, other: &Self) -> Self {
        let (inside, outside): (Vec<_>, Vec<_>) = self.generators.iter().partition(|m| other.contains(m));
        let multiples = outside.into_iter().cartesian_product(&other.generators).map(|(a, b)| a.lcm(b));
        MonomialIdeal::new(self.variables, inside.into_iter().cloned().chain(multiples))
    }

    fn supports(&self) -> Clutter {
        Clutter::new(self.variables, self.radical().generators.iter().map(Monomial::support))
    }

    /// The variables of a minimal prime of least codimension; `None` for the unit ideal.
    /// The other variables are an independent set of the largest size.
    pub fn smallest_prime(&self, control: &Control) -> Result<Option<Vec<usize>>> {
        Ok(self.supports().smallest_transversal(control)?.map(|prime| prime.into_iter().sorted().collect()))
    }

    /// The variables of each minimal prime, by increasing codimension.
    pub fn minimal_primes(&self, control: &Control) -> Result<Vec<Vec<usize>>> {
        let mut primes = self.supports().minimal_transversals(control)?;
        primes.iter_mut().for_each(|prime| prime.sort_unstable());
        primes.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Ok(primes)
    }

    /// The irredundant irreducible components. The monomial `x^a y^b` stands for the ideal `(x^a, y^b)`.
    pub fn irreducible_components(&self, control: &Control) -> Result<Vec<Monomial>> {
        let (levels, polarisation) = self.polarise();
        let mut components = Vec::new();
        for prime in polarisation.minimal_transversals(control)? {
            let component =
                Monomial::from_powers(prime.iter().map(|&i| (levels[i].variable, levels[i].exponent)))?;
            // An irreducible ideal above ours is minimal when raising any one of its powers loses a generator.
            let is_tight = |(variable, exponent): (usize, u32)| {
                self.generators.iter().any(|m| {
                    m.exponent(variable) == exponent
                        && component.powers().all(|(v, e)| v == variable || m.exponent(v) < e)
                })
            };
            if component.powers().all(is_tight) {
                components.push(component);
            }
        }
        components.sort_by(|a, b| a.support().len().cmp(&b.support().len()).then(b.cmp(a)));
        Ok(components)
    }

    fn polarise(&self) -> (Vec<Level>, Clutter) {
        let powers: Vec<_> =
            self.generators.iter().flat_map(Monomial::powers).sorted_unstable().dedup().collect();
        let levels = powers.iter().enumerate().map(|(i, &(variable, exponent))| {
            let below = powers[..i].last().filter(|power| power.0 == variable).map_or(0, |power| power.1);
            Level { variable, below, exponent }
        });
        let levels_of = |power: (usize, u32)| {
            powers.partition_point(|other| other.0 < power.0)..powers.partition_point(|other| *other <= power)
        };
        let edges = self.generators.iter().map(|m| m.powers().flat_map(levels_of));
        (levels.collect(), Clutter::new(powers.len(), edges))
    }

    /// The series of the quotient ring, for one positive weight for each variable.
    pub fn hilbert_series(&self, weights: &[u32], control: &Control) -> Result<HilbertSeries> {
        let (levels, polarisation) = self.polarise();
        let degrees = level_degrees(&levels, |variable| weights[variable].into())?;
        Ok(HilbertSeries::new(weights, hilbert::numerator(polarisation, 0, &degrees, control)?))
    }

    /// The numerator of the series over `∏ (1 - T^degrees[i])`, for multidegrees of length `rank`.
    pub fn hilbert_numerator(
        &self,
        rank: usize,
        degrees: &[Vec<i64>],
        control: &Control,
    ) -> Result<Vec<(Vec<i64>, Int)>> {
        let (levels, polarisation) = self.polarise();
        let rows: Vec<_> =
            (0..rank).map(|k| level_degrees(&levels, |variable| degrees[variable][k])).try_collect()?;
        let degrees: Vec<Vec<i64>> =
            (0..levels.len()).map(|i| rows.iter().map(|row| row[i]).collect()).collect();
        hilbert::numerator(polarisation, vec![0; rank], &degrees, control)
    }

    /// The monomials in `variables` outside the ideal; it must contain a power of each of them.
    pub fn standard_monomials(&self, variables: &[usize], control: &Control) -> Result<Vec<Monomial>> {
        let mut found: Vec<Monomial> =
            Some(Monomial::one()).into_iter().filter(|one| !self.contains(one)).collect();
        for &variable in variables {
            let mut next = 0;
            while let Some(monomial) = found.get(next) {
                control.check()?;
                let multiple = monomial.times(&Monomial::variable(variable))?;
                if !self.contains(&multiple) {
                    found.push(multiple);
                }
                next += 1;
            }
        }
        Ok(found)
    }
}

/// The degree of each level, refused if their sum could overflow.
fn level_degrees(levels: &[Level], weight: impl Fn(usize) -> i64) -> Result<Vec<i64>> {
    let degree = |level: &Level| weight(level.variable).saturating_mul((level.exponent - level.below).into());
    let degrees: Vec<i64> = levels.iter().map(degree).collect();
    let total = degrees.iter().fold(0u64, |sum, d| sum.saturating_add(d.unsigned_abs()));
    if total >> 62 == 0 { Ok(degrees) } else { Err(Error::ExponentOverflow) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_ideal(rng: &mut fastrand::Rng) -> MonomialIdeal {
        let count = rng.usize(..9);
        MonomialIdeal::new(
            4,
            (0..count).map(|_| Monomial::from_exponents((0..4).map(|_| rng.u32(..5).saturating_sub(1)))),
        )
    }

    #[test]
    fn the_series_counts_standard_monomials() -> Result<()> {
        let (control, mut rng) = (Control::unlimited(), fastrand::Rng::with_seed(6));
        for _ in 0..60 {
            let (ideal, weights) = (random_ideal(&mut rng), [1, 2, 1, 3]);
            let mut counts = vec![Int::ZERO; 9];
            for m in (0..4).map(|_| 0..9).multi_cartesian_product().map(Monomial::from_exponents) {
                if let Some(count) = counts.get_mut(m.weighted_degree(&weights) as usize) {
                    *count += Int::from(u32::from(!ideal.contains(&m)));
                }
            }
            let series = ideal.hilbert_series(&weights, &control)?;
            assert_eq!(series.values(9), counts);
            assert_eq!(series.cut(3).uncut(3), series);
            let codimension = ideal.smallest_prime(&control)?.map(|prime| prime.len());
            assert_eq!(series.codimension_and_degree().map(|pair| pair.0), codimension);
        }
        Ok(())
    }

    #[test]
    fn irreducible_components_intersect_to_the_ideal_and_none_is_spare() -> Result<()> {
        let (control, mut rng) = (Control::unlimited(), fastrand::Rng::with_seed(7));
        let meet = |components: &[Monomial]| {
            let ideals = components
                .iter()
                .map(|c| MonomialIdeal::new(4, c.powers().map(|(v, e)| Monomial::power(v, e))));
            ideals.fold(MonomialIdeal::new(4, [Monomial::one()]), |a, b| a.intersect(&b))
        };
        for _ in 0..200 {
            let ideal = random_ideal(&mut rng);
            let components = ideal.irreducible_components(&control)?;
            assert_eq!(meet(&components), ideal);
            for i in 0..components.len() {
                assert_ne!(meet(&[&components[..i], &components[i + 1..]].concat()), ideal);
            }
        }
        Ok(())
    }
}
