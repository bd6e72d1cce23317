//! One wheel: its settings, and how the last step left it.

use carom::{BodyId, ColliderId, Curve, Dim};

use crate::error::{LARGEST, Result, SMALLEST, check_curve, within};
use crate::space::widen;

/// A road car's bounce, in cycles a second, and the share of critical damping that it has.
const SUSPENSION: [f32; 2] = [1.5, 0.5];
/// A road tyre grips best at a tenth to a fifth of slip, and has lost a fifth of that when it is locked.
const SLIP_CURVE: [(f32, f32); 4] = [(0.0, 0.0), (0.1, 1.0), (0.2, 1.0), (1.0, 0.8)];
/// A wheel's inertia over its radius squared, as a share of the mass that it carries: about 10 kg in 350.
const TURNING_MASS: f32 = 0.03;

/// A wheel on its suspension. Nothing is checked until its vehicle is [driven](crate::Vehicle::drive).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Wheel<D: Dim> {
    pub(crate) mount: D::Vector,
    pub(crate) radius: f32,
    pub(crate) travel: f32,
    pub(crate) suspension: [f32; 2],
    pub(crate) inertia: Option<f32>,
    pub(crate) brake: Option<f32>,
    pub(crate) slip_curve: Curve,
    pub(crate) is_driven: bool,
    pub(crate) is_steered: bool,
    pub(crate) is_round: bool,

    pub(crate) spin: f32,
    pub(crate) angle: f32,
    pub(crate) steer: f32,
    /// How far the suspension is pushed up from its full length.
    pub(crate) compression: f32,
    pub(crate) footprint: Option<Footprint<D>>,
}

/// Where a wheel stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footprint<D: Dim> {
    /// The body that it stands on.
    pub body: BodyId,
    /// That body's collider.
    pub collider: ColliderId,
    /// In world coordinates.
    pub point: D::Vector,
    /// The unit normal, out of the ground.
    pub normal: D::Vector,
    /// The ground's force on the vehicle.
    pub force: D::Vector,
    /// How fast the tyre slides over the ground.
    pub slip_speed: f32,
}

impl<D: Dim> Wheel<D> {
    /// `mount` is the highest place of its centre, in the body's frame. It hangs down from there by its travel.
    pub fn new(mount: D::Vector, radius: f32) -> Self {
        Self {
            mount,
            radius,
            travel: radius,
            suspension: SUSPENSION,
            inertia: None,
            brake: None,
            slip_curve: Curve::new(SLIP_CURVE),
            is_driven: false,
            is_steered: false,
            is_round: false,
            spin: 0.0,
            angle: 0.0,
            steer: 0.0,
            compression: 0.0,
            footprint: None,
        }
    }

    /// The length of its suspension with no load. The default is its radius.
    pub fn travel(self, travel: f32) -> Self {
        Self { travel, ..self }
    }

    /// How often a second it would bounce under an equal share of the vehicle's mass, and its share of critical
    /// damping. The defaults are 1.5 and 0.5.
    pub fn suspension(self, frequency: f32, damping_ratio: f32) -> Self {
        Self { suspension: [frequency, damping_ratio], ..self }
    }

    /// Its inertia about its axle. The default is that of 3% of its share of the vehicle's mass, at its rim.
    pub fn inertia(self, inertia: f32) -> Self {
        Self { inertia: Some(inertia), ..self }
    }

    /// The torque of its brake. By default there is no limit, so any braking locks it.
    pub fn brake(self, torque: f32) -> Self {
        Self { brake: Some(torque), ..self }
    }

    /// A factor on the ground's friction, over the slip: the speed at which the tyre slides, in any direction, over
    /// the greater of its speeds along the ground and at its rim. The default rises to 1 at 0.1, and falls from 0.2 to
    /// 0.8 at 1.
    pub fn slip_curve(self, curve: impl Into<Curve>) -> Self {
        Self { slip_curve: curve.into(), ..self }
    }

    /// Whether it has a share of the engine's torque.
    pub fn driven(self, is_driven: bool) -> Self {
        Self { is_driven, ..self }
    }

    /// Whether it steers, in 3D.
    pub fn steered(self, is_steered: bool) -> Self {
        Self { is_steered, ..self }
    }

    /// Whether it feels for the ground with a ball of its radius, and not a ray. That rolls over kerbs and gaps.
    pub fn round(self, is_round: bool) -> Self {
        Self { is_round, ..self }
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Where its centre is now, in the body's frame.
    pub fn centre(&self) -> D::Vector {
        let mut centre = self.mount;
        centre[1] -= self.travel - self.compression;
        centre
    }

    /// Radians a second. It is positive when it rolls forward.
    pub fn spin(&self) -> f32 {
        self.spin
    }

    /// How far it has rolled forward, from 0 to 2π.
    pub fn angle(&self) -> f32 {
        self.angle
    }

    /// How far it is turned to the left, about the body's y axis.
    pub fn steer(&self) -> f32 {
        self.steer
    }

    /// Where it stands, unless it is in the air.
    pub fn footprint(&self) -> Option<Footprint<D>> {
        self.footprint
    }

    pub(crate) fn inertia_under(&self, mass: f32) -> f32 {
        self.inertia.unwrap_or(TURNING_MASS * mass * self.radius * self.radius)
    }

    pub(crate) fn check(&self) -> Result<()> {
        widen::<D>(self.mount).to_array().into_iter().try_for_each(|part| within("mount", part, -LARGEST, LARGEST))?;
        within("radius", self.radius, SMALLEST, LARGEST)?;
        within("travel", self.travel, SMALLEST, LARGEST)?;
        within("frequency", self.suspension[0], 0.0, LARGEST)?;
        within("damping_ratio", self.suspension[1], 0.0, LARGEST)?;
        self.inertia.map_or(Ok(()), |inertia| within("inertia", inertia, SMALLEST, LARGEST))?;
        self.brake.map_or(Ok(()), |torque| within("brake", torque, 0.0, LARGEST))?;
        check_curve("slip_curve", &self.slip_curve)
    }
}
