//! The motion of a whole body, and how impulses change it.

use std::ops::{Add, AddAssign, Mul, Sub};

use super::{Inertia, Real, Space, Spin, Vector};

/// A linear and an angular part: a body's velocity, acceleration or small displacement.
#[derive(Clone, Copy)]
pub struct Twist<D: Space, T: Real = f64> {
    pub linear: Vector<D, T>,
    pub angular: Spin<D, T>,
}

impl<D: Space, T: Real> Twist<D, T> {
    /// The motion of the point at `arm` from the centre of mass.
    #[inline(always)]
    pub fn at(&self, arm: Vector<D, T>) -> Vector<D, T> {
        self.linear + self.angular.cross(arm)
    }
}

impl<D: Space> Twist<D> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self { linear: Vector::zero(), angular: Spin::zero() }
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.linear.is_zero() && self.angular.is_zero()
    }

    /// False for NaN too.
    #[inline(always)]
    pub fn is_within(&self, limit: f64) -> bool {
        self.linear.squared() + self.angular.squared() < limit * limit
    }
}

impl<D: Space, T: Real> Add for Twist<D, T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl<D: Space, T: Real> Sub for Twist<D, T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl<D: Space, T: Real> Mul<T> for Twist<D, T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl<D: Space, T: Real> AddAssign for Twist<D, T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Inverse mass along each world axis, and inverse inertia in world axes. Zero on locked axes.
#[derive(Clone, Copy)]
pub struct InverseMass<D: Space, T: Real = f64> {
    pub linear: Vector<D, T>,
    pub angular: Inertia<D, T>,
}

impl<D: Space, T: Real> InverseMass<D, T> {
    /// The change of velocity from a linear and an angular impulse.
    #[inline(always)]
    pub fn to(&self, linear: Vector<D, T>, angular: Spin<D, T>) -> Twist<D, T> {
        Twist { linear: self.linear.times(linear), angular: self.angular.apply(angular) }
    }

    /// How fast the point at `arm` moves along `along` after a unit impulse along `push`.
    #[inline(always)]
    pub fn mobility(&self, arm: Vector<D, T>, push: Vector<D, T>, along: Vector<D, T>) -> T {
        self.linear.times(push).dot(along) + self.angular.apply(arm.cross(push)).dot(arm.cross(along))
    }

    /// How easily two bodies move at all, by any push within `length` of their centres.
    #[inline(always)]
    pub fn whole_mobility([a, b]: [&Self; 2], length: T) -> T {
        let (one, both) = (length.constant(1.0), a.angular + b.angular);
        let turning = Spin::<D, T>::build(
            #[inline(always)]
            |axis| both.0[axis],
        );
        (a.linear + b.linear).dot(Vector::splat(one)) + turning.dot(Spin::splat(length * length))
    }

    /// The mass that friction meets in its lightest direction, between two bodies. One mass for all
    /// directions keeps friction opposite to the slip, which a full matrix would not.
    #[inline(always)]
    pub fn sliding_mass(pair: [&Self; 2], arms: [Vector<D, T>; 2], normal: Vector<D, T>) -> T {
        lightest_mass(
            normal,
            #[inline(always)]
            |s, t| pair[0].mobility(arms[0], s, t) + pair[1].mobility(arms[1], s, t),
        )
    }

    /// The same for a torque against rolling, which is about an axis across the normal.
    #[inline(always)]
    pub fn rolling_mass(pair: [&Self; 2], normal: Vector<D, T>) -> T {
        let both = pair[0].angular + pair[1].angular;
        lightest_mass(
            normal,
            #[inline(always)]
            |s, t| if D::IS_2D { both.0[0] } else { both.apply(s.as_spin()).dot(t.as_spin()) },
        )
    }

    /// The inertia that a torque about the normal meets. 3D only.
    #[inline(always)]
    pub fn twisting_mass(pair: [&Self; 2], normal: Vector<D, T>) -> T {
        (pair[0].angular + pair[1].angular).apply(normal.as_spin()).dot(normal.as_spin()).inverse_or_zero()
    }
}

/// One over the greatest mobility in any direction across `normal`.
#[inline(always)]
fn lightest_mass<D: Space, T: Real>(normal: Vector<D, T>, mobility: impl Fn(Vector<D, T>, Vector<D, T>) -> T) -> T {
    let [s, t] = normal.tangents();
    let ss = mobility(s, s);
    if D::IS_2D {
        return ss.inverse_or_zero();
    }
    let (tt, st) = (mobility(t, t), mobility(s, t));
    // Relative to the trace, so that squares stay in range for any mass.
    let per_trace = (ss + tt).inverse_or_zero();
    let half = ss.constant(0.5);
    let (lean, skew) = ((ss - tt) * per_trace * half, st * per_trace);
    per_trace / (half + (lean * lean + skew * skew).root())
}

impl<D: Space> InverseMass<D> {
    #[inline]
    pub fn is_immovable(&self) -> bool {
        self.linear.is_zero() && self.angular.mean_moment() == 0.0
    }

    /// One on each free axis and zero on each locked one.
    #[inline]
    pub fn freedom(&self) -> Twist<D> {
        Twist {
            linear: Vector::build(|axis| f64::from(self.linear[axis] > 0.0)),
            angular: Spin::build(|axis| f64::from(self.angular.0[axis] > 0.0)),
        }
    }

    /// Zero on locked axes.
    #[inline]
    pub fn inertia(&self) -> Inertia<D> {
        self.angular.inverse_within(self.freedom().angular)
    }

    /// With another inertia, and the same locks.
    #[inline]
    pub fn with_inertia(&self, inertia: Inertia<D>) -> Self {
        Self { linear: self.linear, angular: inertia.inverse_within(self.freedom().angular) }
    }

    pub fn immovable() -> Self {
        Self { linear: Vector::zero(), angular: Inertia::zero() }
    }
}
