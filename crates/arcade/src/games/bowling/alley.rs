//! The lane, the ball and the pins as a `carom` world. None of this needs an app.

use super::{
    Oil, Rack, Throw,
    lane::{self, DECK_END, FLAT_GUTTER_DEPTH, KICKBACK_START, KICKBACK_X, LENGTH, WIDTH},
    materials::{self, Material},
    pin,
    throw::{self, BALL_RADIUS},
};
use bevy_carom::carom::{Result, d3::*};
use serde::Serialize;

const GRAVITY: f32 = 9.81;
/// Seconds in a step.
pub const STEP: f32 = 1.0 / 60.0;
/// Seconds that the slowest ball takes to the pins, with some to spare.
pub const LONGEST_ROLL: f32 = 60.0;
/// The bar that clears the deck: how tall and thick it is.
pub const SWEEP_SIZE: [f32; 2] = [0.13, 0.03];
/// How far down the lane it starts and ends.
pub const SWEEP_RUN: [f32; 2] = [KICKBACK_START + 0.02, DECK_END + 0.05];

/// What a body is, which is kept as its user data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// All that does not move.
    Lane,
    /// The ball.
    Ball,
    /// The bar that clears dead wood.
    Sweep,
    /// A pin, by its number less one.
    Pin(usize),
}

impl Part {
    fn tag(self) -> u64 {
        match self {
            Self::Lane => 0,
            Self::Ball => 1,
            Self::Sweep => 2,
            Self::Pin(index) => 3 + index as u64,
        }
    }

    /// What this body is.
    pub fn of(body: &BodyRef) -> Self {
        match body.user_data() {
            0 => Self::Lane,
            1 => Self::Ball,
            2 => Self::Sweep,
            tag => Self::Pin(tag as usize - 3),
        }
    }

    /// Its body, if it is in the world.
    pub fn find(self, world: &World) -> Option<BodyRef<'_>> {
        world.bodies().find(|body| body.user_data() == self.tag())
    }
}

/// A lane with these pins on it, and a ball at rest on the foul line.
pub fn build(oil: Oil, rack: &Rack) -> Result<World> {
    let mut world = World::new(Vec3::NEG_Y * GRAVITY);
    world.set_threads(1)?;
    materials::declare(&mut world)?;
    world.spawn(lane::body(oil).user_data(Part::Lane.tag()))?;
    world.spawn(throw::ball().at(Throw::default().position()).user_data(Part::Ball.tag()))?;
    let pin = pin::body();
    for (index, stand) in rack.standing() {
        world.spawn(pin.clone().at(stand.position).rotated(stand.rotation).user_data(Part::Pin(index).tag()))?;
    }
    Ok(world)
}

/// Puts the ball somewhere, with a velocity and a spin.
pub fn send(world: &mut World, position: Vec3, velocity: Vec3, spin: Vec3) -> Result<()> {
    let Some(ball) = Part::Ball.find(world).map(|ball| ball.id()) else { return Ok(()) };
    let mut ball = world.body_mut(ball)?;
    ball.set_position(position)?;
    ball.set_velocity(velocity)?;
    ball.set_angular_velocity(spin)
}

/// Lets the ball go.
pub fn bowl(world: &mut World, throw: &Throw) -> Result<()> {
    send(world, throw.position(), throw.velocity(), throw.spin())
}

/// Takes out the pins that the pinsetter holds.
pub fn lift(world: &mut World, held: &Rack) -> Result<()> {
    let pins: Vec<_> = held.standing().filter_map(|(index, _)| Some(Part::Pin(index).find(world)?.id())).collect();
    pins.into_iter().try_for_each(|pin| world.remove(pin))
}

/// Starts the bar that pushes whatever is on the deck, or beside it, into the pit in so many seconds.
pub fn sweep(world: &mut World, seconds: f32) -> Result<()> {
    const CLEARANCE: f32 = 0.005;
    let ([height, thickness], [start, end]) = (SWEEP_SIZE, SWEEP_RUN);
    let (edge, wall) = (0.5 * WIDTH + CLEARANCE, KICKBACK_X - CLEARANCE);
    let part =
        |across, bottom| Material::Gutter.apply(lane::slab(across, [bottom + CLEARANCE, height], [0.0, thickness]));
    let bar = Body::kinematic()
        .at(Vec3::NEG_Z * start)
        .velocity(Vec3::NEG_Z * (end - start) / seconds)
        .with(part([-edge, edge], 0.0))
        .with(part([-wall, -edge], -FLAT_GUTTER_DEPTH))
        .with(part([edge, wall], -FLAT_GUTTER_DEPTH));
    world.spawn(bar.user_data(Part::Sweep.tag())).map(drop)
}

/// Predicts the ball's path for a throw.
pub fn rehearse(world: &World, throw: &Throw) -> Result<Vec<Sample>> {
    let Some(ball) = Part::Ball.find(world) else { return Ok(Vec::new()) };
    // Friction can take no more than a third of a ball's speed.
    let seconds = 1.6 * DECK_END / throw.speed;
    let trial = Trial::new(seconds.min(LONGEST_ROLL)).dt(STEP);
    let trial = trial.position(throw.position()).velocity(throw.velocity()).angular_velocity(throw.spin());
    Ok(world.predict(ball.id(), trial)?.samples().to_vec())
}

/// How a ball passes a line across the lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Passage {
    /// Seconds from the foul line.
    pub time: f32,
    /// Metres left of the middle.
    pub offset: f32,
    /// Degrees to the left.
    pub angle: f32,
}

impl Passage {
    /// Where the ball's centre is `distance` down the lane, if it gets there.
    pub fn at(distance: f32, path: &[Sample]) -> Option<Self> {
        let [before, after] = path.array_windows().find(|[_, after]| -after.pose.position.z >= distance)?;
        let [from, to] = [before, after].map(|sample| sample.pose.position);
        let share = (-distance - from.z) / (to.z - from.z);
        let velocity = before.velocity.lerp(after.velocity, share);
        Some(Self {
            time: before.time + (after.time - before.time) * share,
            offset: -from.lerp(to, share).x,
            angle: libm::atan2f(-velocity.x, -velocity.z).to_degrees(),
        })
    }

    /// How a throw would pass the head pin's spot, on an empty lane.
    pub fn entry(oil: Oil, throw: &Throw) -> Result<Option<Self>> {
        Ok(Self::at(LENGTH, &rehearse(&build(oil, &Rack::default())?, throw)?))
    }
}

/// Whether a ball at this place has left the boards before it could reach a pin.
pub fn in_gutter(ball: Vec3) -> bool {
    ball.x.abs() > 0.5 * WIDTH && ball.y < BALL_RADIUS - 0.01 && -ball.z < LENGTH
}
