//! Where the balls lie, and how they are racked and put down.

use super::table::{self, FOOT_SPOT, HALF, HEAD_STRING, RADIUS, above, below};
use bevy::math::{Vec2, vec2};
use bevy_carom::carom::{Result, d3::*};
use std::f32::consts::TAU;

/// The cue ball's number.
pub const CUE: usize = 0;
/// The black's.
pub const EIGHT: usize = 8;
/// The number of balls, including the cue ball.
pub const BALLS: usize = 16;
/// The room left around a ball that is put down.
const CLEARANCE: f32 = 0.001;
/// How far off the spot a rack is set, which makes each break different.
const RACK_ERROR: f32 = 0.002;

/// A ball's body, by its number.
pub fn ball(world: &World, number: usize) -> Option<BodyRef<'_>> {
    world.bodies().find(|body| body.user_data() == number as u64)
}

/// The number of a body, if it is a ball.
pub fn number(world: &World, body: BodyId) -> Option<usize> {
    usize::try_from(world.body(body).ok()?.user_data()).ok().filter(|&number| number < BALLS)
}

/// Whether a ball has gone below the cloth.
pub fn is_down(ball: &BodyRef) -> bool {
    ball.position().y < -RADIUS
}

/// Sets a ball down at rest.
pub fn put(world: &mut World, number: usize, place: Vec2) -> Result<()> {
    let Some(id) = ball(world, number).map(|ball| ball.id()) else { return Ok(()) };
    let mut ball = world.body_mut(id)?;
    ball.set_position(above(place, RADIUS))?;
    ball.set_velocity(Vec3::ZERO)?;
    ball.set_angular_velocity(Vec3::ZERO)
}

/// The place of each ball that is on the table, by its number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout(pub [Option<Vec2>; BALLS]);

impl Layout {
    /// A tight rack, with the eight in the middle, a solid and a stripe at the back corners, and the rest at random.
    pub fn rack(random: &mut fastrand::Rng) -> Self {
        let mut corners = [random.usize(1..EIGHT), random.usize(EIGHT + 1..BALLS)];
        let mut order: Vec<_> = (1..BALLS).filter(|number| *number != EIGHT && !corners.contains(number)).collect();
        random.shuffle(&mut corners);
        random.shuffle(&mut order);
        for (index, number) in [(4, EIGHT), (10, corners[0]), (14, corners[1])] {
            order.insert(index, number);
        }
        let grid = (0..5u8).flat_map(|row| (0..=row).map(move |column| (f32::from(row), f32::from(column))));
        let (mut layout, apex) = (Self::default(), FOOT_SPOT + RACK_ERROR * table::heading(TAU * random.f32()));
        for (number, (row, column)) in order.into_iter().zip(grid) {
            layout.0[number] = Some(apex + 2.0 * RADIUS * vec2(0.75f32.sqrt() * row, column - 0.5 * row));
        }
        layout.0[CUE] = Some(vec2(HEAD_STRING - RADIUS, 0.0));
        layout
    }

    /// As they lie in a world.
    pub fn of(world: &World) -> Self {
        let place = |number| ball(world, number).filter(|ball| !is_down(ball)).map(|ball| below(ball.position()));
        Self(std::array::from_fn(place))
    }

    /// The numbers and places of the balls other than the cue ball.
    pub fn objects(&self) -> impl Iterator<Item = (usize, Vec2)> + Clone {
        self.0.iter().enumerate().skip(1).filter_map(|(number, place)| Some((number, (*place)?)))
    }

    /// A table with these balls on it.
    pub fn world(&self) -> Result<World> {
        let mut world = table::world()?;
        for (number, place) in self.0.iter().enumerate() {
            if let Some(place) = *place {
                world.spawn(Body::preset(Preset::Pool).at(above(place, RADIUS)).user_data(number as u64))?;
            }
        }
        Ok(world)
    }

    /// Whether a ball could be put down here.
    pub fn has_room(&self, number: usize, place: Vec2) -> bool {
        let mut others = self.0.iter().enumerate().filter(|other| other.0 != number).filter_map(|other| *other.1);
        place == within_reach(place, false) && others.all(|other| other.distance(place) > 2.0 * RADIUS + CLEARANCE)
    }

    /// The first place with room for a ball, going from `wanted` towards the foot rail and then the other way.
    pub fn spot(&self, number: usize, wanted: Vec2) -> Vec2 {
        let millimetres = (0..2000i16).chain((-2000..0).rev());
        let mut places = millimetres.map(|along| wanted + Vec2::X * 0.001 * f32::from(along));
        places.find(|&place| self.has_room(number, place)).unwrap_or(wanted)
    }
}

/// The nearest place that is clear of the cushions and, for a break, behind the head string.
pub fn within_reach(place: Vec2, breaking: bool) -> Vec2 {
    let most = HALF - RADIUS - CLEARANCE;
    place.max(-most).min(if breaking { most.with_x(HEAD_STRING) } else { most })
}
