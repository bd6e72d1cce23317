//! Finds the ground under a wheel, and works out what it does to the vehicle.

use std::f32::consts::TAU;

use carom::d2::Vec2;
use carom::{Dim, Filter, Hit, Pose, Probe, Shape, World};

use crate::chassis::Chassis;
use crate::error::Result;
use crate::space::{Vec3, narrow, widen};
use crate::tyre::{Axle, Grip};
use crate::wheel::Wheel;

/// Ground that faces the suspension by less than this cosine, about 78°, is a wall. The load would have no bound.
const STEEPEST: f32 = 0.2;

/// A wheel on the ground, through one step.
pub struct Stance<D: Dim> {
    pub hit: Hit<D>,
    /// The length that the suspension has.
    pub length: f32,
    /// From the centre of mass to the tyre.
    arm: Vec3,
    normal: Vec3,
    /// Forward and to the right, along the ground.
    along: [Vec3; 2],
    /// Between the suspension and the normal.
    cosine: f32,
    ground_velocity: Vec3,
    friction: f32,
    rolling_resistance: f32,
    /// The wheel's speed along the ground or at its rim as the step begins, whichever is greater.
    speed: f32,
    /// The impulses so far: along the normal, and along the ground.
    load: f32,
    pub traction: Vec2,
    pub slip_speed: f32,
}

impl<D: Dim> Stance<D> {
    pub fn find(
        world: &World<D>,
        filter: Filter<'_>,
        chassis: &Chassis,
        wheel: &Wheel<D>,
        steer: f32,
    ) -> Result<Option<Self>> {
        let (mount, up) = (chassis.origin + chassis.axes * widen::<D>(wheel.mount), chassis.axes.y_axis);
        let (hit, beyond) = if wheel.is_round {
            let (ball, pose) =
                (Shape::Ball { radius: wheel.radius }, Pose::new(narrow::<D>(mount), Default::default()));
            (world.cast_shape(&Probe::new(&ball)?, pose, narrow::<D>(up * -wheel.travel), filter)?, 0.0)
        } else {
            (
                world.cast_ray(narrow::<D>(mount), narrow::<D>(up * -(wheel.travel + wheel.radius)), filter)?,
                wheel.radius,
            )
        };
        let Some(hit) = hit.filter(|hit| widen::<D>(hit.normal).dot(up) >= STEEPEST) else { return Ok(None) };
        let (normal, arm, ground) =
            (widen::<D>(hit.normal), widen::<D>(hit.point) - chassis.centre, world.collider(hit.collider)?);
        let (sine, cosine) = libm::sincosf(steer);
        let forward = normal.cross(chassis.axes * Vec3::new(sine, 0.0, cosine)).normalize();
        let belt = widen::<D>(ground.surface_velocity()).reject_from_normalized(normal);
        let ground_velocity = widen::<D>(world.body(hit.body)?.velocity_at(hit.point)) + belt;
        let speed = (chassis.velocity_at(arm) - ground_velocity).reject_from_normalized(normal).length();
        Ok(Some(Self {
            hit,
            length: hit.distance - beyond,
            arm,
            normal,
            along: [forward, forward.cross(normal)],
            cosine: normal.dot(up),
            ground_velocity,
            friction: ground.friction_at(hit.point, hit.facet),
            rolling_resistance: ground.rolling_resistance(),
            speed: speed.max(wheel.radius * wheel.spin.abs()),
            load: 0.0,
            traction: Vec2::ZERO,
            slip_speed: 0.0,
        }))
    }

    /// On the vehicle.
    pub fn impulse(&self) -> Vec3 {
        self.normal * self.load + self.along[0] * self.traction.x + self.along[1] * self.traction.y
    }

    /// The spring is implicit, so it is stable at any stiffness. With x its compression, v the rate of that as the
    /// step ends, and k and c from the `mass` that it carries, its impulse is `h (k (x + h v) + c v)`.
    pub fn bear(&mut self, chassis: &mut Chassis, wheel: &Wheel<D>, mass: f32, dt: f32) {
        let rate = TAU * wheel.suspension[0];
        let (stiffness, damping) = (mass * rate * rate, 2.0 * mass * rate * wheel.suspension[1]);
        let mobility = chassis.mobility(self.arm, self.normal);
        let closing = (self.ground_velocity - chassis.velocity_at(self.arm)).dot(self.normal) + mobility * self.load;
        let give = dt * (stiffness * dt + damping) / (self.cosine * self.cosine);
        let pressed = dt * stiffness * (wheel.travel - self.length) / self.cosine;
        let spring = (pressed + give * closing) / (1.0 + give * mobility);
        // At the end of its travel it meets a stop.
        let stop = (closing - self.length.max(0.0) * self.cosine / dt) / mobility;
        let load = spring.max(stop).max(0.0);
        chassis.strike(self.arm, self.normal * (load - std::mem::replace(&mut self.load, load)));
    }

    /// With the ground's resistance to rolling added to its brake.
    pub fn loaded(&self, axle: &Axle) -> Axle {
        Axle { brake: axle.brake + self.rolling_resistance * self.load * axle.radius, ..*axle }
    }

    pub fn grip(&mut self, chassis: &mut Chassis, wheel: &Wheel<D>, axle: &Axle) {
        let velocity = chassis.velocity_at(self.arm) - self.ground_velocity;
        let mobility = Vec2::from(self.along.map(|way| chassis.mobility(self.arm, way)));
        let velocity = Vec2::from(self.along.map(|way| velocity.dot(way))) - mobility * self.traction;
        let grip =
            Grip { curve: &wheel.slip_curve, limit: self.friction * self.load, speed: self.speed, velocity, mobility };
        let before = self.traction;
        (self.traction, self.slip_speed) = self.loaded(axle).roll(&grip);
        let change = self.traction - before;
        chassis.strike(self.arm, self.along[0] * change.x + self.along[1] * change.y);
    }
}
