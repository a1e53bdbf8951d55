//! Properties that hold in every kind of ring.

use itertools::Itertools;

use super::{Ideal, Staircase, Submodule, Window, series};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::monomial::Order;
use crate::algebra::ring::{Element, Matrix, Monoid, Ring, RingMap};
use crate::control::Control;

fn parse(ring: &Ring, text: &str, control: &Control) -> Result<Vec<Element>> {
    ring.flat().parse_list(text).into_iter().map(|f| ring.element(f, control)).collect()
}

/// Rings in two variables: over ZZ/7, QQ(i), GF(7)(t) and the function field of a conic, and a quotient.
fn rings(control: &Control) -> Result<Vec<Ring>> {
    let over = |base: &Ring, count| base.polynomial(Monoid::standard(Order::grevlex(count)), control);
    let modulo = |ring: Ring, text| ring.quotient(&parse(&ring, text, control)?, control);
    let prime = Ring::integers_modulo(&7.into());
    let fields = [
        modulo(over(&Ring::rationals(), 1)?, "x0^2+1")?.declared_field(),
        over(&prime, 1)?.fractions(control)?,
        modulo(over(&prime, 2)?, "x0^2+x1^2-1")?.fractions(control)?,
        prime,
    ];
    let mut rings: Vec<Ring> = fields.iter().map(|field| over(field, 2)).try_collect()?;
    rings.push(modulo(over(&Ring::rationals(), 2)?, "x0^2*x1-x1^3")?);
    Ok(rings)
}

fn random(ring: &Ring, count: usize, rng: &mut fastrand::Rng, control: &Control) -> Result<Vec<Element>> {
    (0..count).map(|_| ring.element(ring.flat().random(2, 2, rng), control)).collect()
}

#[test]
fn division_leaves_a_remainder_that_depends_only_on_the_class() -> Result<()> {
    let (control, rng) = (&Control::unlimited(), &mut fastrand::Rng::with_seed(1));
    let mut rings = rings(control)?;
    rings.push(Ring::integers().polynomial(Monoid::standard(Order::grevlex(2)), control)?);
    for (ring, height) in rings.iter().cartesian_product([1, 1, 1, 2, 2]) {
        let mut matrix = |h, w| {
            Ok::<_, crate::algebra::Error>(Matrix::of_shape(ring, h, w, random(ring, h * w, rng, control)?))
        };
        let (generators, f, factors) = (matrix(height, 2)?, matrix(height, 1)?, matrix(2, 1)?);
        let span = Submodule::new(generators.clone());
        let remainder = span.remainder(&f, control)?;
        let rebuilt = generators.times(&span.quotient(&f, control)?, control)?.plus(&remainder, control)?;
        assert_eq!(rebuilt.sparse_columns(), f.sparse_columns());
        let shifted = f.plus(&generators.times(&factors, control)?, control)?;
        assert_eq!(span.remainder(&shifted, control)?.sparse_columns(), remainder.sparse_columns());
        let basis = span.basis(control)?;
        assert_eq!(Submodule::new(basis.clone()).basis(control)?.sparse_columns(), basis.sparse_columns());
        assert!(Submodule::new(basis).remainder(&generators, control)?.is_zero());
    }
    Ok(())
}

#[test]
fn primary_components_intersect_in_the_ideal() -> Result<()> {
    let (control, rng) = (&Control::unlimited(), &mut fastrand::Rng::with_seed(2));
    for (ring, _) in rings(control)?.iter().cartesian_product(0..4) {
        let [curve, points] =
            [1, 2].map(|count| random(ring, count, rng, control).map(|f| Ideal::new(ring, f)));
        let ideal = curve?.product(&points?, control)?;
        let components = ideal.primary_decomposition(control)?;
        assert!(Ideal::intersect_all(ring, &components, true, control)?.equals(&ideal, control)?);
        for (component, prime) in components.iter().zip(ideal.associated_primes(control)?) {
            let afresh = Ideal::new(ring, component.generators().to_vec());
            assert!(!afresh.is_unit(control)? && afresh.radical(control)?.equals(&prime, control)?);
        }
    }
    Ok(())
}

#[test]
fn the_staircase_has_as_many_steps_as_the_series_says() -> Result<()> {
    let (control, rng) = (&Control::unlimited(), &mut fastrand::Rng::with_seed(3));
    for (ring, _) in rings(control)?.iter().cartesian_product(0..6) {
        let ideal = Ideal::new(ring, random(ring, 2, rng, control)?).pow(2, control)?;
        let terms =
            series::expand(&ideal.hilbert_numerator(control)?, &ring.degrees()[..2], &[1], 7, control)?;
        let staircase = Staircase::of_ideal(&ideal, vec![0, 1], control)?;
        for degree in 0..7 {
            let count = staircase.monomials(&Window::Exactly(vec![degree]), usize::MAX, control)?.len();
            assert_eq!(Int::from(count), terms.get(&vec![degree]).cloned().unwrap_or_default());
        }
    }
    Ok(())
}

#[test]
fn a_map_factors_through_its_kernel_and_no_further() -> Result<()> {
    let (control, rng) = (&Control::unlimited(), &mut fastrand::Rng::with_seed(4));
    for (ring, _) in rings(control)?.iter().take(4).cartesian_product(0..3) {
        let line = ring.quotient(&parse(ring, "x1", control)?, control)?;
        let scalars = &line.variables(control)?[2..];
        let images = [&random(&line, 2, rng, control)?, scalars].concat();
        let is_constant = images.iter().all(|f| f.numerator().degree_in(0) == 0);
        let map = RingMap::new(&line, ring, images);
        let kernel = Ideal::kernel(&map, control)?;
        for f in kernel.generators() {
            assert!(map.apply(f, control)?.is_zero());
        }
        assert!(Ideal::new(ring, kernel.generators().to_vec()).is_prime(control)?);
        assert_eq!(kernel.dimension(control)?, Some(usize::from(!is_constant)));
    }
    Ok(())
}
