//! Bounce: a box of balls whose walls can be tuned while it runs. Units are metres, with the origin
//! at the bottom left corner.

mod args;
mod hand;
mod vacancies;
#[cfg(feature = "window")]
mod view;

pub use hand::Hand;
use hand::Held;

use crate::rules::{
    prelude::*,
    registry::{GameDef, Subcommand},
    replay::{Declare, Piece},
    session::{Screen, Session, Turn},
};
use bevy_carom::d2::*;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use std::f32::consts::PI;
use vacancies::Vacancies;

/// The state in which this game runs.
pub const SCREEN: Screen = Screen::new("bounce");

pub(super) const GAME: GameDef = GameDef {
    screen: SCREEN,
    command: Subcommand::of::<args::Args>(),
    rules,
    #[cfg(feature = "window")]
    view: view::plugin,
    bindings: None,
};

/// The version of the rules. Replays store it.
const VERSION: u32 = 2;
/// The most balls that the box holds.
pub const MAX_BALLS: u32 = 10_000;
/// Walls with a restitution above 1 stop adding speed at this many metres a second.
pub const SPEED_LIMIT: f32 = 15.0;
/// Of every ball, which has a mass of 1 kg.
pub const RADIUS: f32 = 0.26;
/// How the box maps to the window, unless it is zoomed out for a crowd.
pub const PIXELS_PER_METRE: f32 = 100.0;

/// A crowd gets a box so large that it covers only this share, and can fly. Shrinking the balls
/// instead would have them cross several of their own widths in a step, too fast to watch.
const RACK_FILL: f32 = 0.14;
/// The top speed along each axis at which balls start in an unzoomed box.
const RACK_SPEED: f32 = 3.0;
/// The size of the window when there is none, in pixels.
const DEFAULT_WINDOW: Vec2 = Vec2::new(1280.0, 720.0);
const WALL_THICKNESS: f32 = 2.0;

/// One of the four walls.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    /// At x = 0.
    Left,
    /// At the greatest x.
    Right,
    /// At y = 0.
    Floor,
    /// At the greatest y.
    Ceiling,
}

impl Wall {
    /// In the order of [`Tuning::walls`].
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Floor, Self::Ceiling];

    fn outward(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y][self as usize]
    }
}

/// A wall's surface properties.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// The share of a ball's closing speed that it gives back.
    pub restitution: f32,
    /// The greatest angle by which it turns a bounce at random, in degrees.
    pub skew: f32,
    /// Coulomb friction.
    pub friction: f32,
}

/// The box's settings. With [`Hand`], they are the step's input.
#[derive(Resource, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Tuning {
    /// The window's width and height, in pixels.
    #[serde(deserialize_with = "window_size")]
    pub window: Vec2,
    /// Changing this racks the balls afresh.
    pub balls: u32,
    /// So does changing this, which brings back that many after some were added or removed.
    #[serde(default)]
    pub racks: u32,
    /// The restitution between two balls.
    pub ball_restitution: f32,
    /// In m/s².
    #[serde(deserialize_with = "within::<_, 1000>")]
    pub gravity: f32,
    /// How far gravity is turned from straight down, in degrees towards the right.
    #[serde(deserialize_with = "within::<_, 360>")]
    pub tilt: f32,
    /// See [`Wall::ALL`].
    pub walls: [Finish; 4],
}

// A replay may hold any values, so those that the rules cannot use are refused.
fn window_size<'de, D: Deserializer<'de>>(source: D) -> Result<Vec2, D::Error> {
    const PIXELS: std::ops::RangeInclusive<f32> = PIXELS_PER_METRE..=100_000.0;
    let size = Vec2::deserialize(source)?;
    let usable = PIXELS.contains(&size.x) && PIXELS.contains(&size.y);
    usable.then_some(size).ok_or_else(|| Error::custom(format!("no window measures {size}")))
}

fn within<'de, D: Deserializer<'de>, const MOST: u16>(source: D) -> Result<f32, D::Error> {
    let value = f32::deserialize(source)?;
    (value.abs() <= MOST.into()).then_some(value).ok_or_else(|| Error::custom(format!("{value} is beyond ±{MOST}")))
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            window: DEFAULT_WINDOW,
            balls: 12,
            racks: 0,
            ball_restitution: 1.0,
            gravity: 5.0,
            tilt: 0.0,
            walls: [Finish { restitution: 1.0, skew: 0.0, friction: 0.0 }; 4],
        }
    }
}

impl Tuning {
    fn gravity(&self) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.tilt.to_radians());
        vec2(sin, -cos) * self.gravity
    }

    fn ball_surface(&self) -> Surface {
        Surface::bouncy(self.ball_restitution).friction(0.0)
    }
}

/// A ball, and its place in the range of colours from 0 to 1.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
pub struct Ball(pub f32);

/// The state of the box, apart from its bodies. It exists only while Bounce is played.
#[derive(Resource, Serialize, Deserialize, Clone)]
pub struct Tray {
    /// The box's width and height.
    pub size: Vec2,
    /// How many times larger the box is than the window alone would make it.
    pub zoom: f32,
    /// The settings that the bodies now have.
    applied: Option<Tuning>,
    was_grabbing: bool,
    #[serde(with = "crate::rules::replay::random")]
    random: fastrand::Rng,
}

impl Tray {
    /// Whether these settings ask for a rack that has not been made yet.
    fn owes_rack(&self, tuning: &Tuning) -> bool {
        self.applied.as_ref().is_none_or(|applied| (applied.balls, applied.racks) != (tuning.balls, tuning.racks))
    }

    /// Where the centre of a ball may be.
    fn room(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size).inflate(-RADIUS)
    }
}

/// A ball was taken out here, by hand or by a box that shrank too far to hold it.
#[derive(Message, Clone, Copy)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the view reads it"))]
struct Removed(Vec2, Ball);

/// The balls' kinetic and potential energy in joules. Potential is zero at the lowest place a ball can be.
pub fn energy(physics: &Physics, tray: &Tray) -> (f32, f32) {
    let (gravity, room) = (physics.world().gravity(), tray.room());
    let lowest = Vec2::select(gravity.cmpgt(Vec2::ZERO), room.max, room.min);
    let balls = physics.world().bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    let (kinetic, potential) = balls.fold((0.0, 0.0), |(kinetic, potential), ball| {
        let raised = ball.mass() * gravity.dot(lowest - ball.position());
        (kinetic + f64::from(ball.kinetic_energy()), potential + f64::from(raised))
    });
    (kinetic as f32, potential.max(0.0) as f32)
}

fn rules(app: &mut App) {
    app.declare(SCREEN, VERSION)
        .setup::<Tuning>()
        .input::<Tuning>()
        .input::<Hand>()
        .state::<Tray>()
        .component::<Ball>()
        .component::<Held>()
        .check(is_valid)
        .message::<Removed>();
    app.init_resource::<Tuning>()
        .init_resource::<Hand>()
        .add_message::<Removed>()
        .add_meeting_hook(meet_wall)
        .add_systems(OnEnter(SCREEN), (begin, follow_tuning).chain())
        .add_systems(OnExit(SCREEN), |mut commands: Commands| commands.remove_resource::<Tray>())
        .add_systems(FixedUpdate, (follow_tuning, hand::act).chain().in_set(Turn::Act).run_if(in_state(SCREEN)));
}

fn is_valid(world: &mut World) -> bool {
    /// The most balls in the smallest window need 123.
    const MAX_ZOOM: f32 = 1000.0;
    let tray = world.resource::<Tray>();
    (1.0..=MAX_ZOOM).contains(&tray.zoom) && tray.size.is_finite()
}

fn begin(mut commands: Commands, mut physics: ResMut<Physics>, session: Res<Session>) {
    physics.set_seed(session.seed);
    let random = fastrand::Rng::with_seed(session.seed);
    commands.insert_resource(Tray { size: Vec2::ZERO, zoom: 1.0, applied: None, was_grabbing: false, random });
    for wall in Wall::ALL {
        commands.spawn((wall, DespawnOnExit(SCREEN)));
    }
}

fn follow_tuning(
    mut commands: Commands,
    tuning: Res<Tuning>,
    mut tray: ResMut<Tray>,
    mut physics: ResMut<Physics>,
    walls: Query<(Entity, &Wall)>,
    mut balls: Query<(Entity, &Ball, &mut Transform, &mut Surface, &Piece)>,
    mut removed: MessageWriter<Removed>,
) -> Result {
    if tray.applied.as_ref() == Some(&tuning) {
        return Ok(());
    }
    let reracked = tray.owes_rack(&tuning);
    tray.applied = Some(tuning.clone());
    let old_size = tray.size;
    if reracked {
        balls.iter().sort::<&Piece>().for_each(|(entity, ..)| commands.entity(entity).despawn());
        rack(&mut commands, &tuning, &mut tray);
    } else {
        tray.size = tuning.window / PIXELS_PER_METRE * tray.zoom;
        let (shrunk, most) = (tray.size.cmplt(old_size), tray.room().max);
        let is_outside = |at: &Vec2| (shrunk & at.cmpgt(most)).any();
        let inside = balls.iter().map(|(_, _, place, ..)| place.translation.truncate()).filter(|at| !is_outside(at));
        let mut vacancies = Vacancies::among(inside, tray.room());
        for (entity, &ball, mut place, mut surface, _) in balls.iter_mut().sort::<&Piece>() {
            if let Some(at) = Some(place.translation.truncate()).filter(is_outside) {
                // If a phone was turned, its x and y have changed places.
                if let Some(spot) = vacancies.take(at.yx()) {
                    place.translation = spot.extend(0.0);
                } else {
                    commands.entity(entity).despawn();
                    removed.write(Removed(at.min(most), ball));
                }
            }
            surface.set_if_neq(tuning.ball_surface());
        }
    }

    physics.set_gravity(tuning.gravity())?;
    for (entity, &wall) in &walls {
        let (finish, across) = (tuning.walls[wall as usize], wall.outward().abs());
        let size = across * WALL_THICKNESS + across.yx() * (tray.size + 2.0 * WALL_THICKNESS);
        let centre = 0.5 * (tray.size + wall.outward() * (tray.size + WALL_THICKNESS));
        commands.entity(entity).insert((
            Collider::cuboid(size.x, size.y),
            Surface::bouncy(finish.restitution).friction(finish.friction).scatter(finish.skew.to_radians()),
            Transform::from_translation(centre.extend(0.0)),
        ));
    }
    Ok(())
}

/// Fills the box with balls on a shaken grid, coloured from left to right so that their mixing shows.
fn rack(commands: &mut Commands, tuning: &Tuning, tray: &mut Tray) {
    let count = tuning.balls.clamp(1, MAX_BALLS);
    let unzoomed = tuning.window / PIXELS_PER_METRE;
    let area_each = unzoomed.element_product() / count as f32;
    let columns = ((unzoomed.x / area_each.sqrt()).ceil() as u32).min(count);
    let rows = count.div_ceil(columns);
    tray.zoom = (PI * RADIUS * RADIUS / (RACK_FILL * area_each)).sqrt().max(1.0);
    tray.size = unzoomed * tray.zoom;
    let cell = tray.size / uvec2(columns, rows).as_vec2();
    for index in 0..count {
        let mut shake = || 2.0 * vec2(tray.random.f32(), tray.random.f32()) - 1.0;
        let (slip, velocity) = (shake(), shake() * RACK_SPEED * tray.zoom.sqrt());
        let slot = uvec2(index % columns, rows - 1 - index / columns).as_vec2();
        let at = (slot + 0.5) * cell + 0.9 * slip * (0.5 * cell - RADIUS);
        commands.spawn(ball(tuning, at, velocity, at.x / tray.size.x));
    }
}

fn ball(tuning: &Tuning, at: Vec2, velocity: Vec2, hue: f32) -> impl Bundle {
    (
        Ball(hue),
        Body::dynamic(),
        Collider::ball(RADIUS).mass(1.0),
        tuning.ball_surface(),
        Velocity::linear(velocity),
        Transform::from_translation(at.extend(0.0)),
        DespawnOnExit(SCREEN),
    )
}

/// Uses the wall's friction and restitution alone, where the engine would combine them with the ball's.
fn meet_wall(meeting: Meeting, walls: Query<&Wall>, tuning: Res<Tuning>) -> Result {
    let Some(mut meeting) = meeting.seen_by(|body| walls.contains(body)) else { return Ok(()) };
    let finish = tuning.walls[*walls.get(meeting.bodies()[0])? as usize];
    let mut restitution = finish.restitution;
    if restitution > 1.0 {
        let sliding = meeting.velocities()[1].reject_from_normalized(meeting.normal());
        let allowed = (SPEED_LIMIT * SPEED_LIMIT - sliding.length_squared()).max(0.0).sqrt();
        restitution = (allowed / meeting.speed().abs().max(f32::MIN_POSITIVE)).clamp(1.0, restitution);
    }
    meeting.set_friction(finish.friction)?;
    meeting.set_restitution(restitution)
}
