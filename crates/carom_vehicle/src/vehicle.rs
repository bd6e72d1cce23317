//! A vehicle, and how it is driven for one step.

use std::f32::consts::{FRAC_PI_2, TAU};

use carom::{BodyId, BodyKind, Curve, Dim, Filter, World};

use crate::chassis::Chassis;
use crate::error::{Error, LARGEST, Result, SMALLEST, check_curve, within};
use crate::ground::Stance;
use crate::space::{narrow, widen};
use crate::tyre::Axle;
use crate::wheel::{Footprint, Wheel};

/// A road car's lock, in radians.
const MAX_STEER: f32 = 0.6;
/// Passes over the wheels. A parked car then creeps by less than its position can show.
const ROUNDS: usize = 16;
/// The engine's longest step.
const LONGEST_STEP: f32 = 10.0;
/// A wheel gives a dynamic body at most this many times the acceleration that it gives the vehicle. A pebble under
/// the whole load would be shot into the ground.
const MOST_LOAD: f32 = 100.0;

/// What the driver does for one step. The default is to coast.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Controls {
    throttle: f32,
    brake: f32,
    steering: f32,
}

impl Controls {
    /// Coasting.
    pub fn new() -> Self {
        Self::default()
    }

    /// The share of the engine's torque, from -1 in reverse to 1.
    pub fn throttle(self, throttle: f32) -> Self {
        Self { throttle, ..self }
    }

    /// The share of each brake's torque, from 0 to 1.
    pub fn brake(self, brake: f32) -> Self {
        Self { brake, ..self }
    }

    /// The share of its lock, from -1 on the right to 1 on the left. It does nothing in 2D.
    pub fn steering(self, steering: f32) -> Self {
        Self { steering, ..self }
    }
}

/// Wheels, an engine and steering, for one dynamic body. For rollback, keep a clone beside the world's snapshot.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Vehicle<D: Dim> {
    pub(crate) wheels: Vec<Wheel<D>>,
    pub(crate) engine: Curve,
    pub(crate) max_steer: f32,
}

impl<D: Dim> Vehicle<D> {
    /// With no engine.
    pub fn new(wheels: impl IntoIterator<Item = Wheel<D>>) -> Self {
        Self { wheels: wheels.into_iter().collect(), engine: Curve::from(0.0), max_steer: MAX_STEER }
    }

    /// The torque that the driven wheels share equally: constant, or over their mean spin. A curve that falls to
    /// zero gives it a top speed.
    pub fn engine(self, torque: impl Into<Curve>) -> Self {
        Self { engine: torque.into(), ..self }
    }

    /// The angle of a wheel in the middle of the steered axle at full lock. The default is 0.6 radians. Each steered
    /// wheel is turned to roll about the same centre (Ackermann steering).
    pub fn max_steer(self, max_steer: f32) -> Self {
        Self { max_steer, ..self }
    }

    /// Its wheels, as the last [`drive`](Self::drive) left them.
    pub fn wheels(&self) -> &[Wheel<D>] {
        &self.wheels
    }

    /// Gives `body`, and what it stands on, the wheels' forces for the next step, which must last `dt`.
    pub fn drive(&mut self, world: &mut World<D>, body: BodyId, controls: Controls, dt: f32) -> Result<()> {
        self.check(controls, dt)?;
        let own = world.body(body)?;
        if own.kind() != BodyKind::Dynamic {
            return Err(Error::NotDynamic);
        }
        if !own.is_enabled() {
            return Ok(());
        }
        let mut chassis = Chassis::of(&own);
        let layers = own.colliders().find(|collider| !collider.is_sensor()).map(|collider| collider.layers());
        let filter = Filter::new().without(body).layers(layers.unwrap_or_default());
        let (steers, share) = (self.steers(controls.steering), chassis.mass / self.wheels.len() as f32);
        let find = |(wheel, &steer)| Stance::find(world, filter, &chassis, wheel, steer);
        let mut stances = self.wheels.iter().zip(&steers).map(find).collect::<Result<Vec<_>>>()?;
        let axles = self.axles(controls, share, dt);

        chassis.velocity += widen::<D>(world.gravity()) * dt;
        for _ in 0..ROUNDS {
            for ((stance, wheel), axle) in stances.iter_mut().zip(&self.wheels).zip(&axles) {
                let Some(stance) = stance else { continue };
                stance.bear(&mut chassis, wheel, share, dt);
                stance.grip(&mut chassis, wheel, axle);
            }
        }
        let spin = |(stance, axle): (&Option<Stance<D>>, &Axle)| match stance {
            Some(stance) => stance.loaded(axle).spin(stance.traction.x),
            None => axle.spin(0.0),
        };
        let spins: Vec<f32> = stances.iter().zip(&axles).map(spin).collect();
        let forces = stances.iter().flatten().map(|stance| stance.impulse().length() / dt);
        if !forces.chain(spins.iter().copied()).all(|value| value.abs() <= LARGEST) {
            return Err(Error::Invalid {
                field: "wheels",
                reason: "give a force or a spin that is out of range".into(),
            });
        }

        for (((wheel, stance), steer), spin) in self.wheels.iter_mut().zip(stances).zip(steers).zip(spins) {
            wheel.angle = (wheel.angle + 0.5 * (wheel.spin + spin) * dt).rem_euclid(TAU);
            wheel.spin = spin;
            wheel.steer = steer;
            wheel.compression = stance.as_ref().map_or(0.0, |stance| wheel.travel - stance.length.max(0.0));
            wheel.footprint = stance.map(|stance| {
                let (hit, force, slip_speed) = (stance.hit, narrow::<D>(stance.impulse() / dt), stance.slip_speed);
                Footprint {
                    body: hit.body,
                    collider: hit.collider,
                    point: hit.point,
                    normal: hit.normal,
                    force,
                    slip_speed,
                }
            });
            if let Some(Footprint { body: ground, point, force, .. }) = wheel.footprint {
                let borne = (MOST_LOAD * world.body(ground)?.mass() / chassis.mass).min(1.0);
                world.body_mut(body)?.apply_force_at(force, point)?;
                world.body_mut(ground)?.apply_force_at(force * -borne, point)?;
            }
        }
        Ok(())
    }

    fn check(&self, controls: Controls, dt: f32) -> Result<()> {
        within("dt", dt, SMALLEST, LONGEST_STEP)?;
        within("throttle", controls.throttle, -1.0, 1.0)?;
        within("brake", controls.brake, 0.0, 1.0)?;
        within("steering", controls.steering, -1.0, 1.0)?;
        within("max_steer", self.max_steer, 0.0, FRAC_PI_2.next_down())?;
        check_curve("engine", &self.engine)?;
        self.wheels.iter().try_for_each(Wheel::check)
    }

    /// Each wheel's angle. The centre of the turn is level with the wheels that do not steer, at `1 / κ` to the left,
    /// where `κ = tan δ / wheelbase`. A wheel that is x ahead of those and z to the right turns by
    /// `atan(κ x / (1 + κ z))`.
    fn steers(&self, steering: f32) -> Vec<f32> {
        let ahead = |is_steered: bool| {
            self.wheels.iter().filter(move |wheel| wheel.is_steered == is_steered).map(|wheel| wheel.mount[0])
        };
        let pivot = ahead(false).sum::<f32>() / ahead(false).count().max(1) as f32;
        let wheelbase = ahead(true).fold(0.0, |most: f32, x| most.max((x - pivot).abs()));
        let steer = |wheel: &Wheel<D>| {
            if !wheel.is_steered || D::DIMENSIONS == 2 || wheelbase == 0.0 {
                return 0.0;
            }
            let curvature = libm::tanf(steering * self.max_steer) / wheelbase;
            libm::atan2f(curvature * (wheel.mount[0] - pivot), 1.0 + curvature * wheel.mount[2])
        };
        self.wheels.iter().map(steer).collect()
    }

    /// `mass` is each wheel's share.
    fn axles(&self, controls: Controls, mass: f32, dt: f32) -> Vec<Axle> {
        let driven = || self.wheels.iter().filter(|wheel| wheel.is_driven);
        let count = driven().count().max(1) as f32;
        let mean_spin = driven().map(|wheel| wheel.spin).sum::<f32>() / count;
        let torque = controls.throttle * self.engine.at(mean_spin.abs()) / count;
        let axle = |wheel: &Wheel<D>| {
            let inertia = wheel.inertia_under(mass);
            let momentum = inertia * wheel.spin + f32::from(wheel.is_driven) * torque * dt;
            Axle {
                radius: wheel.radius,
                inertia,
                momentum,
                brake: controls.brake * wheel.brake.unwrap_or(f32::MAX) * dt,
            }
        };
        self.wheels.iter().map(axle).collect()
    }
}
