//! Reads a body.

use super::{ColliderRef, MassProperties};
use crate::base::BodyId;
use crate::dynamics::{BodyKind, BodySim, Locks};
use crate::math::{Dim, Pose, Real, Vector};
use crate::world::State;

/// A body of a world, for reading.
#[derive(Clone, Copy)]
pub struct BodyRef<'a, D: Dim> {
    pub(super) state: &'a State<D>,
    pub(super) index: u32,
    sim: &'a BodySim<D>,
}

impl<'a, D: Dim> BodyRef<'a, D> {
    pub(super) fn new(state: &'a State<D>, index: u32) -> Self {
        Self { state, index, sim: &state.bodies[index] }
    }

    /// Its handle.
    pub fn id(&self) -> BodyId {
        self.state.body_id(self.index)
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.sim.kind
    }

    /// The position of its origin, and its orientation.
    pub fn pose(&self) -> Pose<D> {
        self.sim.origin(self.sim.path.placement).export()
    }

    /// Its pose part of the way through the last step, from 0 at the start to 1 now, along the path
    /// that it really flew, bounces included. Draw this to be smooth at any frame rate.
    pub fn pose_at(&self, fraction: f32) -> Pose<D> {
        let time = f64::from(fraction).at_most(1.0).at_least(0.0) * self.state.dt;
        self.sim.origin(self.state.path_at(self.index, time).placement_at(time)).export()
    }

    /// The position of its origin.
    pub fn position(&self) -> D::Vector {
        self.sim.origin(self.sim.path.placement).position.export()
    }

    /// Its orientation.
    pub fn rotation(&self) -> D::Rotation {
        self.sim.path.placement.rotation.export()
    }

    /// Its centre of mass, in world coordinates. That is its origin unless it is dynamic.
    pub fn centre_of_mass(&self) -> D::Vector {
        self.sim.path.placement.position.export()
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> D::Vector {
        self.sim.path.velocity.linear.export()
    }

    /// The velocity of the point of it that is now at `point`, in world coordinates.
    pub fn velocity_at(&self, point: D::Vector) -> D::Vector {
        self.sim.path.velocity.at(Vector::import(point) - self.sim.path.placement.position).export()
    }

    /// Radians a second, in world axes.
    pub fn angular_velocity(&self) -> D::Angular {
        self.sim.path.velocity.angular.export()
    }

    /// Its mass, or zero unless it is dynamic.
    pub fn mass(&self) -> f32 {
        self.sim.mass.mass as f32
    }

    /// Its mass, centre and inertia, all zero unless it is dynamic.
    pub fn mass_properties(&self) -> MassProperties<D> {
        MassProperties::new(self.mass(), self.sim.mass.centre.export(), self.sim.mass.inertia.export())
    }

    /// The energy of its movement and its spin.
    pub fn kinetic_energy(&self) -> f32 {
        let (mass, path) = (&self.sim.mass, &self.sim.path);
        let spin = path.placement.rotation.inverse().apply_to_spin(path.velocity.angular);
        (0.5 * (mass.mass * path.velocity.linear.squared() + self.sim.spin_energy(spin))) as f32
    }

    /// Whether it has come to rest and is no longer simulated. A static body never sleeps.
    pub fn is_asleep(&self) -> bool {
        self.sim.kind != BodyKind::Static && !self.state.awake.contains(self.index)
    }

    /// See [`Body::linear_damping`](crate::Body::linear_damping).
    pub fn linear_damping(&self) -> f32 {
        self.state.bodies[self.index].damping[0]
    }

    /// See [`Body::angular_damping`](crate::Body::angular_damping).
    pub fn angular_damping(&self) -> f32 {
        self.state.bodies[self.index].damping[1]
    }

    /// See [`Body::locks`](crate::Body::locks).
    pub fn locks(&self) -> Locks {
        self.state.bodies[self.index].locks
    }

    /// Whether it may fall asleep.
    pub fn can_sleep(&self) -> bool {
        self.sim.can_sleep
    }

    /// Whether it is in the simulation, as it is unless it was [disabled](crate::BodyMut::set_enabled).
    pub fn is_enabled(&self) -> bool {
        !self.sim.is_disabled
    }

    /// The limit on its speed, which may be infinite.
    pub fn max_speed(&self) -> f32 {
        self.sim.max_speeds[0]
    }

    /// The limit on its spin, which may be infinite.
    pub fn max_angular_speed(&self) -> f32 {
        self.sim.max_speeds[1]
    }

    /// Your own number.
    pub fn user_data(&self) -> u64 {
        self.sim.user_data
    }

    /// Its colliders, in the order they were added.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a, D>> + use<'a, D> {
        let state = self.state;
        self.sim.colliders.iter().map(move |&collider| ColliderRef::new(state, collider))
    }
}

impl<D: Dim> std::fmt::Debug for BodyRef<'_, D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("BodyRef").field("id", &self.id()).field("pose", &self.pose()).finish_non_exhaustive()
    }
}
