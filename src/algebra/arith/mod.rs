//! Integers, rationals and prime fields.

mod euclid;
pub mod factorisation;
mod int;
mod prime_field;
mod rat;

pub use euclid::rational_reconstruction;
pub use int::Int;
pub use prime_field::{PrimeField, primes_below};
pub use rat::Rat;

/// Derives the owned and assigning forms of an operator from the one on two references.
macro_rules! forward_operator {
    ($type:ty: $($trait:ident $method:ident $assign_trait:ident $assign:ident),*) => {$(
        impl std::ops::$trait<$type> for $type {
            type Output = $type;
            #[inline]
            fn $method(self, other: $type) -> $type { std::ops::$trait::$method(&self, &other) }
        }
        impl std::ops::$trait<&$type> for $type {
            type Output = $type;
            #[inline]
            fn $method(self, other: &$type) -> $type { std::ops::$trait::$method(&self, other) }
        }
        impl std::ops::$trait<$type> for &$type {
            type Output = $type;
            #[inline]
            fn $method(self, other: $type) -> $type { std::ops::$trait::$method(self, &other) }
        }
        impl std::ops::$assign_trait<&$type> for $type {
            #[inline]
            fn $assign(&mut self, other: &$type) { *self = std::ops::$trait::$method(&*self, other) }
        }
        impl std::ops::$assign_trait<$type> for $type {
            #[inline]
            fn $assign(&mut self, other: $type) { *self = std::ops::$trait::$method(&*self, &other) }
        }
    )*};
}
pub(super) use forward_operator;
