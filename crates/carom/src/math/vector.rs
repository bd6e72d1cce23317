//! Linear and angular vectors.

use std::fmt;
use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub, SubAssign};

use super::{Array, Real, Space};

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident, $array:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<D: Space, T: Real = f64>(D::$array<T>);

        impl<D: Space, T: Real> $name<D, T> {
            pub const LEN: usize = <D::$array<T>>::LEN;

            #[inline(always)]
            pub fn build(component: impl FnMut(usize) -> T) -> Self {
                Self(Array::build(component))
            }

            #[inline(always)]
            pub fn splat(value: T) -> Self {
                Self::build(#[inline(always)] |_| value)
            }

            #[inline(always)]
            pub fn times(self, other: Self) -> Self {
                Self::build(#[inline(always)] |i| self[i] * other[i])
            }

            #[inline(always)]
            pub fn dot(self, other: Self) -> T {
                let first = self[0] * other[0];
                match Self::LEN {
                    1 => first,
                    2 => first + self[1] * other[1],
                    _ => first + self[1] * other[1] + self[2] * other[2],
                }
            }

            #[inline(always)]
            pub fn squared(self) -> T {
                self.dot(self)
            }

            #[inline(always)]
            pub fn length(self) -> T {
                if Self::LEN == 1 { self[0].at_least(-self[0]) } else { self.squared().root() }
            }

            /// Shortened to `limit` if it is longer.
            #[inline(always)]
            pub fn capped(self, limit: T) -> Self {
                if Self::LEN == 1 {
                    return Self::splat(self[0].at_most(limit).at_least(-limit));
                }
                let length = self.length();
                self * limit.below(length, limit / length, limit.constant(1.0))
            }
        }

        impl<D: Space> $name<D> {
            #[inline(always)]
            pub fn zero() -> Self {
                Self::splat(0.0)
            }

            #[inline(always)]
            pub fn is_zero(self) -> bool {
                self.0.as_ref().iter().all(|&component| component == 0.0)
            }

            #[inline(always)]
            pub fn components(&self) -> &[f64] {
                self.0.as_ref()
            }
        }

        impl<D: Space, T: Real> Index<usize> for $name<D, T> {
            type Output = T;
            #[inline(always)]
            fn index(&self, axis: usize) -> &T {
                &self.0[axis]
            }
        }

        impl<D: Space, T: Real> IndexMut<usize> for $name<D, T> {
            #[inline(always)]
            fn index_mut(&mut self, axis: usize) -> &mut T {
                &mut self.0[axis]
            }
        }

        impl<D: Space, T: Real> Add for $name<D, T> {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self::build(#[inline(always)] |i| self[i] + other[i])
            }
        }

        impl<D: Space, T: Real> Sub for $name<D, T> {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self::build(#[inline(always)] |i| self[i] - other[i])
            }
        }

        impl<D: Space, T: Real> Neg for $name<D, T> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self::build(#[inline(always)] |i| -self[i])
            }
        }

        impl<D: Space, T: Real> Mul<T> for $name<D, T> {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: T) -> Self {
                Self::build(#[inline(always)] |i| self[i] * factor)
            }
        }

        impl<D: Space, T: Real> AddAssign for $name<D, T> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<D: Space, T: Real> SubAssign for $name<D, T> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl<D: Space, T: Real + fmt::Debug> fmt::Debug for $name<D, T> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.as_ref().fmt(formatter)
            }
        }
    };
}

vector!(
    /// A point, direction, velocity or force.
    Vector,
    Linear
);
vector!(
    /// An angular velocity, torque or rotation vector: one number in 2D, three in 3D.
    Spin,
    Turning
);

impl<D: Space, T: Real> Vector<D, T> {
    #[inline(always)]
    pub fn cross(self, other: Self) -> Spin<D, T> {
        Spin::build(
            #[inline(always)]
            |axis| {
                let (i, j) = if D::IS_2D { (0, 1) } else { ((axis + 1) % 3, (axis + 2) % 3) };
                self[i] * other[j] - self[j] * other[i]
            },
        )
    }

    /// A quarter turn counter-clockwise. 2D only.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        Self::build(
            #[inline(always)]
            |axis| if axis == 0 { -self[1] } else { self[0] },
        )
    }

    /// The cross product as a direction. 3D only.
    #[inline(always)]
    pub fn cross3(self, other: Self) -> Self {
        self.as_spin().cross(other)
    }

    /// A turn about this vector. 3D only.
    #[inline(always)]
    pub fn as_spin(self) -> Spin<D, T> {
        Spin::build(
            #[inline(always)]
            |axis| self[axis],
        )
    }

    /// The part at right angles to the unit vector `normal`.
    #[inline(always)]
    pub fn across(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }

    /// The nearest friction impulse: at right angles to `normal`, and no longer than `limit`.
    #[inline(always)]
    pub fn within_cone(self, normal: Self, limit: T) -> Self {
        if D::IS_2D {
            let tangent = normal.perpendicular();
            return tangent * tangent.dot(self).at_most(limit).at_least(-limit);
        }
        self.across(normal).capped(limit)
    }

    /// Unit vectors at right angles to this unit vector and to each other. In 2D they are one.
    #[inline(always)]
    pub fn tangents(self) -> [Self; 2] {
        if D::IS_2D {
            return [self.perpendicular(); 2];
        }
        // Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
        let [x, y, z] = [self[0], self[1], self[2]];
        let one = x.constant(1.0);
        let sign = z.below(x.constant(0.0), -one, one);
        let scale = -one / (sign + z);
        let shear = x * y * scale;
        [Self::of([one + sign * x * x * scale, sign * shear, -sign * x]), Self::of([shear, sign + y * y * scale, -y])]
    }

    /// Takes as many of `components` as there are axes.
    #[inline(always)]
    pub fn of<const N: usize>(components: [T; N]) -> Self {
        Self::build(
            #[inline(always)]
            |axis| components[axis],
        )
    }
}

impl<D: Space, T: Real> Spin<D, T> {
    /// The velocity that this angular velocity gives the end of `arm`.
    #[inline(always)]
    pub fn cross(self, arm: Vector<D, T>) -> Vector<D, T> {
        if D::IS_2D {
            return arm.perpendicular() * self[0];
        }
        Vector::build(
            #[inline(always)]
            |axis| {
                let (i, j) = ((axis + 1) % 3, (axis + 2) % 3);
                self[i] * arm[j] - self[j] * arm[i]
            },
        )
    }

    /// The part that rolls on a surface with this normal, rather than spins on the spot.
    #[inline(always)]
    pub fn across(self, normal: Vector<D, T>) -> Self {
        if D::IS_2D { self } else { self.as_vector().across(normal).as_spin() }
    }

    /// The axis of this turn. 3D only.
    #[inline(always)]
    pub fn as_vector(self) -> Vector<D, T> {
        Vector::build(
            #[inline(always)]
            |axis| self[axis],
        )
    }
}

impl<D: Space> Vector<D> {
    #[inline(always)]
    pub fn axis(axis: usize) -> Self {
        Self::build(|i| if i == axis { 1.0 } else { 0.0 })
    }

    /// The unit vector along this one, unless it has no length.
    #[inline(always)]
    pub fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| self * (1.0 / length))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::build(|axis| self[axis].abs())
    }

    #[inline(always)]
    pub fn lowest(self, other: Self) -> Self {
        Self::build(|axis| self[axis].at_most(other[axis]))
    }

    #[inline(always)]
    pub fn highest(self, other: Self) -> Self {
        Self::build(|axis| self[axis].at_least(other[axis]))
    }

    /// The axis of the greatest component; the first of equals.
    #[inline(always)]
    pub fn top_axis(self) -> usize {
        (1..D::AXES).fold(0, |top, axis| if self[axis] > self[top] { axis } else { top })
    }

    #[inline(always)]
    pub fn top(self) -> f64 {
        (1..D::AXES).fold(self[0], |top, axis| top.at_least(self[axis]))
    }
}
