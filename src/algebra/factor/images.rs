//! One attempt at a gcd or a factorisation, at random points of a field that holds the coefficients.

use fastrand::Rng;
use itertools::Itertools;

use super::bivariate::{Bivariate, Expansion};
use super::cantor_zassenhaus;
use super::extension::Extension;
use super::field::{Contains, Finite, Sample};
use super::frame::{Frame, Sparse};
use super::univariate::Coefficients;
use super::zech::{LARGEST_TABLE, Zech};
use super::zippel::{Images, Plane};
use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField};
use crate::control::Control;

/// A candidate for the gcd of `f` and `g`. A common divisor made from it is the greatest, as its degree
/// in the frame is that of the gcd of two images.
#[derive(Clone, Copy, PartialEq)]
pub enum Candidate {
    /// Proven at once.
    Coprime,
    Gcd,
    /// `f` over the gcd.
    Cofactor,
}

/// What an attempt to factor shows.
pub enum Splitting<T> {
    /// Proven by an image.
    Irreducible,
    /// Candidates, which are irreducible if their product is the polynomial.
    Factors(T),
    /// The image has a multiple root.
    Inseparable,
    Unlucky,
}

impl<T> Splitting<T> {
    /// Converts or checks the candidates; if that fails, they were unlucky.
    pub fn and_then<U>(self, convert: impl FnOnce(T) -> Result<Option<U>>) -> Result<Splitting<U>> {
        Ok(match self {
            Splitting::Factors(factors) => convert(factors)?.map_or(Splitting::Unlucky, Splitting::Factors),
            Splitting::Irreducible => Splitting::Irreducible,
            Splitting::Inseparable => Splitting::Inseparable,
            Splitting::Unlucky => Splitting::Unlucky,
        })
    }
}

/// A candidate, with its polynomial if it needs one.
type GcdImage<E> = (Candidate, Vec<Sparse<E>>);

impl<F: Sample> Images<'_, F> {
    /// `None` if the points were unlucky.
    pub fn gcd(&self, rng: &mut Rng) -> Result<Option<GcdImage<F::Element>>> {
        let (ring, f) = (&self.ring, self.on_line(0));
        if f.len() <= self.frame.layouts[0].degree {
            return Ok(None);
        }
        let gcd = ring.gcd(&f, &self.on_line(1))?;
        let (degree, cofactor) = (gcd.len() - 1, ring.monic(&ring.quotient(&f, &gcd)?));
        let (candidate, start) = match degree {
            0 => return Ok(Some((Candidate::Coprime, Vec::new()))),
            _ if cofactor.len() == 1 => {
                return Ok(Some((Candidate::Cofactor, vec![vec![(Default::default(), ring.field.one())]])));
            }
            _ if cofactor.len() < degree => (Candidate::Cofactor, cofactor),
            _ => (Candidate::Gcd, gcd),
        };
        let found = self
            .interpolate(vec![start], rng, |plane, rng| self.gcd_on_plane(plane, candidate, degree, rng))?;
        Ok(found.map(|divisors| (candidate, divisors)))
    }

    /// Dense interpolation (Brown, 1971).
    fn gcd_on_plane(
        &self,
        plane: &Plane<F>,
        candidate: Candidate,
        degree: usize,
        rng: &mut Rng,
    ) -> Result<Option<Vec<Bivariate<F>>>> {
        let (ring, field) = (&self.ring, self.ring.field);
        let (count, lead) = (plane.inputs[0].len(), self.leading_exponent(plane.variable));
        let (mut nodes, mut values) = (vec![self.base[plane.variable].clone()], plane.divisors.to_vec());
        for y in std::iter::repeat_with(|| field.random_unit(rng)).take(2 * count + 4) {
            if nodes.len() == count {
                break;
            } else if nodes.contains(&y) {
                continue;
            }
            let f = ring.evaluate_rows(&plane.inputs[0], &y);
            let gcd = ring.gcd(&f, &ring.evaluate_rows(&plane.inputs[1], &y))?;
            if gcd.len() == degree + 1 {
                values.push(if candidate == Candidate::Gcd {
                    gcd
                } else {
                    ring.monic(&ring.quotient(&f, &gcd)?)
                });
                nodes.push(y);
            }
        }
        if nodes.len() < count {
            return Ok(None);
        }
        let (master, mut rows) = (ring.with_roots(&nodes)?, vec![Vec::new(); count]);
        for (y, value) in nodes.iter().zip(values) {
            ring.control.check()?;
            let Some(((weights, scale), power)) = ring.lagrange(&master, y).zip(field.powers(y).nth(lead))
            else {
                return Ok(None);
            };
            let value = ring.scale(&value, &field.mul(&scale, &power));
            rows.iter_mut().zip(&weights).for_each(|(row, weight)| ring.add_multiple(row, &value, weight));
        }
        Ok(Some(vec![rows]))
    }

    fn expansion(&self, variable: usize) -> Expansion<'_, F> {
        Expansion { ring: &self.ring, centre: &self.base[variable], lead: self.leading_exponent(variable) }
    }

    /// The first polynomial at the base point, if it keeps its degree and has no multiple root.
    pub fn separable_image(&self) -> Result<Option<Coefficients<F>>> {
        let f = self.on_line(0);
        Ok((f.len() > self.frame.layouts[0].degree && self.ring.is_separable(&f)?).then_some(f))
    }

    /// Lifts monic coprime factors at the base point.
    pub fn lift(
        &self,
        on_line: Vec<Coefficients<F>>,
        rng: &mut Rng,
    ) -> Result<Option<Vec<Sparse<F::Element>>>> {
        self.interpolate(on_line, rng, |plane, _| {
            self.expansion(plane.variable).factors(&plane.inputs[0], plane.divisors)
        })
    }

    /// Lifts the factors that `split` finds at the base point. A power series that is a polynomial along each
    /// axis through a general point is a polynomial, so it is enough to recombine them along the axes.
    pub fn factor(
        &self,
        attempt: usize,
        rng: &mut Rng,
        split: impl FnOnce(&[F::Element], &mut Rng) -> Result<Vec<Coefficients<F>>>,
    ) -> Result<Splitting<Vec<Sparse<F::Element>>>> {
        let Some(image) = self.separable_image()? else { return Ok(Splitting::Inseparable) };
        let mut factors = split(&image, rng)?;
        for &v in self.frame.variables.iter().sorted_by_key(|&&v| self.frame.layouts[0].degrees[v]) {
            if factors.len() > 1 {
                factors = self.expansion(v).recombine(&self.on_plane(v), factors, 2 + attempt * attempt)?;
            }
        }
        if factors.len() == 1 {
            return Ok(Splitting::Irreducible);
        }
        Ok(self.lift(factors, rng)?.map_or(Splitting::Unlucky, Splitting::Factors))
    }
}

/// The polynomials of a frame, with coefficients written as `C`, and the number of attempts that failed.
pub struct Problem<'a, C> {
    pub frame: &'a Frame,
    pub coefficients: &'a [Vec<C>],
    pub attempt: usize,
    pub control: &'a Control,
}

/// A finite field, of whichever type, that contains the coefficients. Results that do not lie in the field of
/// the coefficients count as unlucky: a factor splits over only finitely many extensions of prime degree.
pub trait Workspace<C> {
    fn gcd(&self, problem: &Problem<C>, rng: &mut Rng) -> Result<Option<(Candidate, Vec<Sparse<C>>)>>;
    fn factor(&self, problem: &Problem<C>, rng: &mut Rng) -> Result<Splitting<Vec<Sparse<C>>>>;
}

impl<C, F: Finite + Contains<C>> Workspace<C> for F {
    fn gcd(&self, problem: &Problem<C>, rng: &mut Rng) -> Result<Option<(Candidate, Vec<Sparse<C>>)>> {
        let found = problem.images(self, rng).gcd(rng)?;
        Ok(found.and_then(|(candidate, divisors)| Some((candidate, restrict(self, divisors)?))))
    }

    fn factor(&self, problem: &Problem<C>, rng: &mut Rng) -> Result<Splitting<Vec<Sparse<C>>>> {
        let split =
            |f: &[F::Element], rng: &mut Rng| cantor_zassenhaus::factor(self, f, rng, problem.control);
        problem
            .images(self, rng)
            .factor(problem.attempt, rng, split)?
            .and_then(|factors| Ok(restrict(self, factors)))
    }
}

fn restrict<C, F: Contains<C>>(field: &F, polynomials: Vec<Sparse<F::Element>>) -> Option<Vec<Sparse<C>>> {
    let terms = |f: Sparse<F::Element>| f.into_iter().map(|(m, c)| Some((m, field.restrict(&c)?))).collect();
    polynomials.into_iter().map(terms).collect()
}

impl<C> Problem<'_, C> {
    fn images<'a, F: Sample + Contains<C>>(&'a self, field: &'a F, rng: &mut Rng) -> Images<'a, F> {
        let embedded = self.coefficients.iter().map(|f| f.iter().map(|c| field.embed(c)).collect()).collect();
        Images::at_random(field, self.frame, embedded, rng, self.control)
    }

    /// The logarithm of the number of points that should be enough to draw from.
    pub fn bits_of_points(&self) -> f64 {
        let (layout, variables) = (&self.frame.layouts[0], &self.frame.variables);
        let Some(other) = variables.iter().map(|&v| layout.degrees[v]).max() else { return 0.0 };
        ((8 * (layout.degree + other) + layout.levels.len() / 8) as f64).log2() + 2.0 * self.attempt as f64
    }

    /// The degree, 1 or a prime, of an extension of a field of this order that has that many points.
    fn extension_degree(&self, order: &Int) -> usize {
        let least = (self.bits_of_points() / order.to_f64().log2()).ceil() as usize;
        (least.max(1)..).find(|&degree| degree == 1 || Int::from(degree).is_prime()).unwrap_or(1)
    }
}

impl Problem<'_, u64> {
    pub fn workspace(&self, field: PrimeField, rng: &mut Rng) -> Result<Box<dyn Workspace<u64>>> {
        let degree = self.extension_degree(&field.order());
        Ok(match field.characteristic().checked_pow(degree as u32) {
            _ if degree == 1 => Box::new(field),
            Some(..=LARGEST_TABLE) => Box::new(Zech::new(field, degree, self.control)?),
            _ => Box::new(Extension::new(
                field,
                &cantor_zassenhaus::random_irreducible(&field, degree, rng, self.control)?,
            )),
        })
    }
}

impl Problem<'_, Vec<u64>> {
    pub fn workspace(
        &self,
        field: &Extension<PrimeField>,
        rng: &mut Rng,
    ) -> Result<impl Workspace<Vec<u64>> + use<>> {
        let modulus = cantor_zassenhaus::random_irreducible(
            field,
            self.extension_degree(&field.order()),
            rng,
            self.control,
        )?;
        Ok(Extension::new(field.clone(), &modulus))
    }
}
