//! Describes a body before it is spawned.

use std::sync::Arc;

use super::Collider;
use crate::base::{Error, Result};
use crate::dynamics::{Aerodynamics, BodyKind, BodySim, ColliderSim, Locks};
use crate::math::{Dim, Floats, Inertia, Pose, Twist, check};
use crate::shapes::{Mass, MeshCache};

/// The lightest and heaviest masses accepted. The solver's `f32` holds their squared impulses.
pub(super) const MASS_RANGE: (f32, f32) = (1e-15, 1e15);

/// A body's mass and how it is spread, given outright.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MassProperties<D: Dim> {
    mass: f32,
    centre: D::Vector,
    inertia: D::Inertia,
}

impl<D: Dim> MassProperties<D> {
    /// `centre` and the axes of `inertia` are in the body's frame; `inertia` is about `centre`.
    pub fn new(mass: f32, centre: D::Vector, inertia: D::Inertia) -> Self {
        Self { mass, centre, inertia }
    }

    /// The mass.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// The centre of mass, in the body's frame.
    pub fn centre(&self) -> D::Vector {
        self.centre
    }

    /// The rotational inertia about the centre of mass, in the body's axes.
    pub fn inertia(&self) -> D::Inertia {
        self.inertia
    }

    pub(super) fn check(&self) -> Result<Arc<Mass<D>>> {
        /// Room for a matrix that was turned in `f32`.
        const ASYMMETRY: f64 = 1e-4;
        let mass = check::within("mass", self.mass, MASS_RANGE.0, MASS_RANGE.1)?;
        let centre = check::vector("centre", self.centre)?;
        let inertia = Inertia::<D>::import(check::each("inertia", self.inertia, |field, entry| {
            check::within(field, entry, -f32::MAX, f32::MAX)
        })?);
        let is_symmetric = (0..D::Inertia::FLOATS).all(|index| {
            let (row, column) = (index / 3, index % 3);
            let scale = inertia.entry(row, row) + inertia.entry(column, column);
            (f64::from(self.inertia.float(index)) - inertia.entry(row, column)).abs() <= ASYMMETRY * scale.abs()
        });
        if !(inertia.is_positive() && is_symmetric) {
            let rule = if D::IS_2D { "must be positive" } else { "must be symmetric, and positive about every axis" };
            return Err(Error::invalid("inertia", rule));
        }
        Ok(Arc::new(Mass { mass, centre, inertia }))
    }
}

/// A body to be spawned. Nothing is checked until [`World::spawn`](crate::World::spawn).
///
/// A dynamic body takes its mass from its colliders. With none it has mass 1, and no torque turns it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Body<D: Dim> {
    kind: BodyKind,
    pose: Pose<D>,
    velocity: D::Vector,
    angular_velocity: D::Angular,
    damping: [f32; 2],
    gravity_scale: f32,
    locks: Locks,
    mass: Option<MassProperties<D>>,
    aerodynamics: Option<Aerodynamics>,
    max_speeds: [f32; 2],
    can_sleep: bool,
    user_data: u64,
    colliders: Vec<Collider<D>>,
}

impl<D: Dim> Body<D> {
    /// A body at rest at the origin, with no colliders.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            pose: Pose::default(),
            velocity: Default::default(),
            angular_velocity: Default::default(),
            damping: [0.0; 2],
            gravity_scale: 1.0,
            locks: Locks::NONE,
            mass: None,
            aerodynamics: None,
            max_speeds: [f32::INFINITY; 2],
            can_sleep: true,
            user_data: 0,
            colliders: Vec::new(),
        }
    }

    /// A body that gravity, forces and contacts move.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// A body that keeps the velocities it is given, and that nothing can push.
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A static body.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// The position of its origin.
    pub fn at(mut self, position: D::Vector) -> Self {
        self.pose.position = position;
        self
    }

    /// Its orientation. A quaternion is normalised.
    pub fn rotated(mut self, rotation: D::Rotation) -> Self {
        self.pose.rotation = rotation;
        self
    }

    /// The velocity of its centre of mass.
    pub fn velocity(self, velocity: D::Vector) -> Self {
        Self { velocity, ..self }
    }

    /// Radians a second, in world axes.
    pub fn angular_velocity(self, angular_velocity: D::Angular) -> Self {
        Self { angular_velocity, ..self }
    }

    /// Its velocity decays as `exp(-rate × seconds)`.
    pub fn linear_damping(mut self, rate: f32) -> Self {
        self.damping[0] = rate;
        self
    }

    /// Its angular velocity decays as `exp(-rate × seconds)`.
    pub fn angular_damping(mut self, rate: f32) -> Self {
        self.damping[1] = rate;
        self
    }

    /// Multiplies the world's gravity for this body.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Forbids movement along or about some world axes.
    pub fn locks(self, locks: Locks) -> Self {
        Self { locks, ..self }
    }

    /// Uses this mass instead of the colliders'.
    pub fn mass_properties(self, mass: MassProperties<D>) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// How the air acts on it.
    pub fn aerodynamics(self, aerodynamics: Aerodynamics) -> Self {
        Self { aerodynamics: Some(aerodynamics), ..self }
    }

    /// A dynamic body is slowed to this speed, whatever pushes it. The default is infinite.
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.max_speeds[0] = speed;
        self
    }

    /// The same for its spin, in radians a second.
    pub fn max_angular_speed(mut self, speed: f32) -> Self {
        self.max_speeds[1] = speed;
        self
    }

    /// Whether it falls asleep when it is still, as it does by default. If not, nor does what it touches.
    pub fn can_sleep(self, can_sleep: bool) -> Self {
        Self { can_sleep, ..self }
    }

    /// A number of your own, which the engine only hands back.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Adds a collider. Several make a compound.
    pub fn with(mut self, collider: Collider<D>) -> Self {
        self.colliders.push(collider);
        self
    }

    pub(super) fn check(&self, meshes: &mut MeshCache<D>) -> Result<(BodySim<D>, Vec<ColliderSim<D>>)> {
        let mut sim = BodySim::new(self.kind, check::placement(&self.pose)?);
        check::not_negative("linear_damping", self.damping[0])?;
        check::not_negative("angular_damping", self.damping[1])?;
        check::finite("gravity_scale", self.gravity_scale)?;
        (sim.damping, sim.gravity_scale, sim.locks, sim.user_data) =
            (self.damping, self.gravity_scale, self.locks, self.user_data);
        sim.given_mass = self.mass.as_ref().map(MassProperties::check).transpose()?;
        sim.aerodynamics = self.aerodynamics.as_ref().map_or(Ok(None), Aerodynamics::check)?;
        sim.set_max_speeds(self.max_speeds)?;
        sim.can_sleep = self.can_sleep;
        sim.set_velocity(Twist {
            linear: check::vector("velocity", self.velocity)?,
            angular: check::spin("angular_velocity", self.angular_velocity)?,
        });
        let collider_sims = self
            .colliders
            .iter()
            .enumerate()
            .map(|(index, collider)| collider.check(self.kind, meshes).map_err(|error| error.in_collider(index)));
        Ok((sim, collider_sims.collect::<Result<_>>()?))
    }
}
