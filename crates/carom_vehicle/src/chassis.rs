//! A copy of the body's motion, on which the wheels' impulses are tried before any is applied.

use std::any::Any;

use carom::d3::Mat3;
use carom::{BodyRef, Dim, Pose};

use crate::space::{Vec3, narrow, widen};

pub struct Chassis {
    pub mass: f32,
    pub origin: Vec3,
    /// Forward, up and right.
    pub axes: Mat3,
    pub centre: Vec3,
    /// In world axes.
    inverse_inertia: Mat3,
    pub velocity: Vec3,
    spin: Vec3,
}

impl Chassis {
    pub fn of<D: Dim>(body: &BodyRef<'_, D>) -> Self {
        let turn = Pose::<D>::new(Default::default(), body.rotation());
        let [x, y] = [Vec3::X, Vec3::Y].map(|axis| widen::<D>(turn.transform_point(narrow::<D>(axis))));
        let axes = Mat3::from_cols(x, y, x.cross(y));
        let (mass, inertia, spin) = (body.mass(), body.mass_properties().inertia(), body.angular_velocity());
        // In 2D each of these is one number, about z.
        let number = |value: &dyn Any| value.downcast_ref::<f32>().copied().unwrap_or(0.0);
        let inverse = match (&inertia as &dyn Any).downcast_ref::<Mat3>() {
            // For each unit of mass, so that its determinant stays in range.
            Some(inertia) => (*inertia / mass).inverse() / mass,
            None => Mat3::from_diagonal(Vec3::Z * number(&inertia).recip()),
        };
        Self {
            mass,
            origin: widen::<D>(body.position()),
            axes,
            centre: widen::<D>(body.centre_of_mass()),
            // No torque turns a body that has no colliders.
            inverse_inertia: if inverse.is_finite() { axes * inverse * axes.transpose() } else { Mat3::ZERO },
            velocity: widen::<D>(body.velocity()),
            spin: (&spin as &dyn Any).downcast_ref::<Vec3>().copied().unwrap_or(Vec3::Z * number(&spin)),
        }
    }

    /// Of the point at `arm` from the centre of mass.
    pub fn velocity_at(&self, arm: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(arm)
    }

    /// How fast that point moves along a unit direction after a unit impulse along it.
    pub fn mobility(&self, arm: Vec3, direction: Vec3) -> f32 {
        let lever = arm.cross(direction);
        self.mass.recip() + lever.dot(self.inverse_inertia * lever)
    }

    pub fn strike(&mut self, arm: Vec3, impulse: Vec3) {
        self.velocity += impulse / self.mass;
        self.spin += self.inverse_inertia * arm.cross(impulse);
    }
}
