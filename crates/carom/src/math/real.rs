//! The arithmetic that scalars and SIMD lanes share.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::space::Item;

pub trait Real:
    Item + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// A constant of this type. It takes `self` because SIMD values carry their instruction set.
    fn constant(self, value: f32) -> Self;
    fn root(self) -> Self;
    /// `then` where `self < limit`, otherwise `or`.
    fn below(self, limit: Self, then: Self, or: Self) -> Self;

    /// The least positive number that is not subnormal.
    #[inline(always)]
    fn tiniest(self) -> Self {
        self.constant(f32::MIN_POSITIVE)
    }

    /// Compare, then select: the platforms' own minimum instructions differ on signed zero.
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        self.below(limit, self, limit)
    }

    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        limit.below(self, self, limit)
    }

    /// `1 / self`, or zero unless `self` is positive and large enough to have an inverse.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        self.tiniest().below(self, self.constant(1.0) / self, self.constant(0.0))
    }
}

macro_rules! scalar {
    ($type:ty) => {
        impl Real for $type {
            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                value.into()
            }
            #[inline(always)]
            fn tiniest(self) -> Self {
                Self::MIN_POSITIVE
            }
            #[inline(always)]
            fn root(self) -> Self {
                self.sqrt()
            }
            #[inline(always)]
            fn below(self, limit: Self, then: Self, or: Self) -> Self {
                if self < limit { then } else { or }
            }
        }
    };
}
scalar!(f32);
scalar!(f64);

/// When `gap + rate t + ½ acceleration t²` first falls through zero, for `gap >= 0`; or infinity.
#[inline]
pub fn first_root(gap: f64, rate: f64, acceleration: f64) -> f64 {
    let discriminant = rate * rate - 2.0 * acceleration * gap;
    if rate < 0.0 && discriminant >= 0.0 {
        2.0 * gap / (discriminant.sqrt() - rate)
    } else if acceleration < 0.0 {
        (rate + discriminant.sqrt()) / -acceleration
    } else {
        f64::INFINITY
    }
}
