//! The two dimensions, and the types in which a user meets each.

use std::fmt::Debug;
use std::ops::{Add, IndexMut, Mul, Neg, Sub};

use glam::{Mat3, Quat, Vec2, Vec3};

use super::{Array, D2, D3, Inertia, Placement, Rotation, Space, Spin, Vector};

/// [`D2`] or [`D3`]. Write `D: Dim` to have one piece of code serve both.
pub trait Dim: Space {
    /// 2 or 3.
    const DIMENSIONS: usize = Self::AXES;
    /// A point, direction, velocity or force: `Vec2` or `Vec3`.
    type Vector: Floats
        + Add<Output = Self::Vector>
        + Sub<Output = Self::Vector>
        + Neg<Output = Self::Vector>
        + Mul<f32, Output = Self::Vector>
        + IndexMut<usize, Output = f32>;
    /// An angular velocity or a torque: counter-clockwise `f32`, or `Vec3` in world axes.
    type Angular: Floats;
    /// An orientation: `f32` radians counter-clockwise, or `Quat`.
    type Rotation: Floats;
    /// Rotational inertia: `f32` or `Mat3`.
    type Inertia: Floats;
}

impl Dim for D2 {
    type Vector = Vec2;
    type Angular = f32;
    type Rotation = f32;
    type Inertia = f32;
}

impl Dim for D3 {
    type Vector = Vec3;
    type Angular = Vec3;
    type Rotation = Quat;
    type Inertia = Mat3;
}

/// A user's value as a row of numbers.
pub trait Floats: Copy + Debug + Default + PartialEq + Send + Sync + 'static {
    #[doc(hidden)]
    const FLOATS: usize;
    #[doc(hidden)]
    fn float(&self, index: usize) -> f32;
    #[doc(hidden)]
    fn from_floats(float: impl FnMut(usize) -> f32) -> Self;
}

macro_rules! floats {
    ($type:ty, $len:literal, $into:expr, $from:expr) => {
        impl Floats for $type {
            const FLOATS: usize = $len;
            #[inline]
            fn float(&self, index: usize) -> f32 {
                $into(self)[index]
            }
            #[inline]
            fn from_floats(float: impl FnMut(usize) -> f32) -> Self {
                $from(std::array::from_fn::<f32, $len, _>(float))
            }
        }
    };
}
floats!(f32, 1, |value: &f32| [*value], |[value]: [f32; 1]| value);
floats!(Vec2, 2, Vec2::to_array, Vec2::from_array);
floats!(Vec3, 3, Vec3::to_array, Vec3::from_array);
floats!(Quat, 4, |value: &Quat| <[f32; 4]>::from(*value), Quat::from_array);
floats!(Mat3, 9, Mat3::to_cols_array, |floats| Mat3::from_cols_array(&floats));

/// Where something is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose<D: Dim> {
    /// The position of its origin.
    pub position: D::Vector,
    /// Its orientation. An angle is read back in `(-π, π]`.
    pub rotation: D::Rotation,
}

impl<D: Dim> Pose<D> {
    /// A pose from its parts.
    pub fn new(position: D::Vector, rotation: D::Rotation) -> Self {
        Self { position, rotation }
    }

    /// Where a point given in this pose's own frame lies.
    pub fn transform_point(&self, point: D::Vector) -> D::Vector {
        Placement::import(self).apply(Vector::import(point)).export()
    }
}

impl<D: Dim> Vector<D> {
    #[inline]
    pub fn import(vector: D::Vector) -> Self {
        Self::build(|axis| vector[axis].into())
    }

    #[inline]
    pub fn export(self) -> D::Vector {
        Floats::from_floats(|axis| self[axis] as f32)
    }
}

impl<D: Dim> Spin<D> {
    #[inline]
    pub fn import(spin: D::Angular) -> Self {
        Self::build(|axis| spin.float(axis).into())
    }

    #[inline]
    pub fn export(self) -> D::Angular {
        Floats::from_floats(|axis| self[axis] as f32)
    }
}

impl<D: Dim> Rotation<D> {
    pub fn import(rotation: D::Rotation) -> Self {
        if D::IS_2D {
            return Self::by(Spin::splat(rotation.float(0).into()));
        }
        // A `Quat` has its real part last.
        let parts = [3, 0, 1, 2].map(|index| f64::from(rotation.float(index)));
        let length = parts.iter().map(|part| part * part).sum::<f64>().sqrt();
        Self(Array::build(|index| parts[index] / length))
    }

    #[inline]
    pub fn export(self) -> D::Rotation {
        Floats::from_floats(|index| if D::IS_2D { self.angle() } else { self.0[(index + 1) % 4] } as f32)
    }
}

impl<D: Dim> Inertia<D> {
    pub fn import(inertia: D::Inertia) -> Self {
        Self::build(|row, column| {
            0.5 * (f64::from(inertia.float(3 * row + column)) + f64::from(inertia.float(3 * column + row)))
        })
    }

    pub fn export(self) -> D::Inertia {
        Floats::from_floats(|index| self.entry(index / 3, index % 3) as f32)
    }
}

impl<D: Dim> Placement<D> {
    pub fn import(pose: &Pose<D>) -> Self {
        Self { position: Vector::import(pose.position), rotation: Rotation::import(pose.rotation) }
    }

    #[inline]
    pub fn export(&self) -> Pose<D> {
        Pose::new(self.position.export(), self.rotation.export())
    }
}
