//! Bounce: a box of balls whose walls can be tuned while it runs. Units are metres, with the origin
//! at the bottom left corner.

mod hand;
pub(crate) mod view;

pub use hand::Hand;

use crate::session::{Screen, Session, Turn};
use bevy::prelude::*;
use bevy_carom::d2::*;
use std::f32::consts::PI;

/// The most balls that the box holds.
pub const MAX_BALLS: u32 = 10_000;
/// Walls with a restitution above 1 stop adding speed at this many metres a second.
pub const SPEED_LIMIT: f32 = 15.0;
/// How the box maps to the window.
pub const PIXELS_PER_METRE: f32 = 100.0;

const LARGEST_RADIUS: f32 = 0.26;
/// Many balls are made small enough to cover only this share of the box, so that they can fly.
const RACK_FILL: f32 = 0.14;
/// The top speed along each axis at which balls start.
const RACK_SPEED: f32 = 3.0;
const WALL_THICKNESS: f32 = 2.0;
/// Low, so that balls that pile up still flow. A wall's own friction replaces it.
const BALL_FRICTION: f32 = 0.0;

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

/// How a wall answers a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// The share of a ball's closing speed that it gives back.
    pub restitution: f32,
    /// The greatest angle by which it turns a bounce at random, in degrees.
    pub skew: f32,
    /// Coulomb friction.
    pub friction: f32,
}

/// The box's settings. With [`Hand`], they are the step's input.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Tuning {
    /// The box's width and height.
    pub size: Vec2,
    /// Changing this racks the balls afresh.
    pub balls: u32,
    /// The restitution between two balls.
    pub ball_restitution: f32,
    /// In m/s².
    pub gravity: f32,
    /// How far gravity is turned from straight down, in degrees towards the right.
    pub tilt: f32,
    /// See [`Wall::ALL`].
    pub walls: [Finish; 4],
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            size: crate::shell::WINDOW / PIXELS_PER_METRE,
            balls: 12,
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
        Surface::bouncy(self.ball_restitution).friction(BALL_FRICTION)
    }

    /// Where the centre of a ball may be.
    fn room(&self, radius: f32) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size).inflate(-radius)
    }
}

/// A ball, and its place in the range of colours from 0 to 1.
#[derive(Component, Clone, Copy)]
pub struct Ball(pub f32);

/// The state of the box, apart from its bodies. It exists only while Bounce is played.
#[derive(Resource, Clone)]
pub struct Tray {
    /// Of every ball.
    pub radius: f32,
    /// The ball in the hand.
    pub held: Option<Entity>,
    /// The settings that the bodies now have.
    applied: Option<Tuning>,
    was_grabbing: bool,
    random: fastrand::Rng,
}

/// A ball was taken out here, by hand or by a shrinking box.
#[derive(Message, Clone, Copy)]
struct Removed(Vec2, Ball);

/// The balls' kinetic and potential energy in joules. Potential is zero at the lowest place a ball can be.
pub fn energy(physics: &Physics, tuning: &Tuning, tray: &Tray) -> (f32, f32) {
    let (gravity, room) = (physics.world().gravity(), tuning.room(tray.radius));
    let lowest = Vec2::select(gravity.cmpgt(Vec2::ZERO), room.max, room.min);
    let balls = physics.world().bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    let (kinetic, potential) = balls.fold((0.0, 0.0), |(kinetic, potential), ball| {
        let raised = ball.mass() * gravity.dot(lowest - ball.position());
        (kinetic + f64::from(ball.kinetic_energy()), potential + f64::from(raised))
    });
    (kinetic as f32, potential.max(0.0) as f32)
}

pub(crate) fn rules(app: &mut App) {
    app.init_resource::<Tuning>()
        .init_resource::<Hand>()
        .add_message::<Removed>()
        .add_meeting_hook(meet_wall)
        .add_systems(OnEnter(Screen::Bounce), (begin, follow_tuning).chain())
        .add_systems(OnExit(Screen::Bounce), |mut commands: Commands| commands.remove_resource::<Tray>())
        .add_systems(
            FixedUpdate,
            (follow_tuning, hand::act).chain().in_set(Turn::Act).run_if(in_state(Screen::Bounce)),
        );
}

fn begin(mut commands: Commands, mut physics: ResMut<Physics>, session: Res<Session>) {
    physics.set_seed(session.seed);
    let random = fastrand::Rng::with_seed(session.seed);
    commands.insert_resource(Tray { radius: LARGEST_RADIUS, held: None, applied: None, was_grabbing: false, random });
    for wall in Wall::ALL {
        commands.spawn((wall, DespawnOnExit(Screen::Bounce)));
    }
}

fn follow_tuning(
    mut commands: Commands,
    tuning: Res<Tuning>,
    mut tray: ResMut<Tray>,
    mut physics: ResMut<Physics>,
    walls: Query<(Entity, &Wall)>,
    mut balls: Query<(Entity, &Ball, &Transform, &mut Surface)>,
    mut removed: MessageWriter<Removed>,
) -> Result {
    if tray.applied.as_ref() == Some(&tuning) {
        return Ok(());
    }
    let before = tray.applied.replace(tuning.clone());
    physics.set_gravity(tuning.gravity())?;
    for (entity, &wall) in &walls {
        let (finish, across) = (tuning.walls[wall as usize], wall.outward().abs());
        let size = across * WALL_THICKNESS + across.yx() * (tuning.size + 2.0 * WALL_THICKNESS);
        let centre = 0.5 * (tuning.size + wall.outward() * (tuning.size + WALL_THICKNESS));
        commands.entity(entity).insert((
            Collider::cuboid(size.x, size.y),
            Surface::bouncy(finish.restitution).friction(finish.friction).scatter(finish.skew.to_radians()),
            Transform::from_translation(centre.extend(0.0)),
        ));
    }

    let Some(before) = before.filter(|before| before.balls == tuning.balls) else {
        balls.iter().for_each(|(entity, ..)| commands.entity(entity).despawn());
        rack(&mut commands, &tuning, &mut tray);
        return Ok(());
    };
    let (shrunk, most) = (tuning.size.cmplt(before.size), tuning.room(tray.radius).max);
    for (entity, &ball, place, mut surface) in &mut balls {
        let at = place.translation.truncate();
        if (shrunk & at.cmpgt(most)).any() {
            commands.entity(entity).despawn();
            removed.write(Removed(at.min(most), ball));
        }
        surface.set_if_neq(tuning.ball_surface());
    }
    Ok(())
}

/// Fills the box with balls on a shaken grid, coloured from left to right so that their mixing shows.
fn rack(commands: &mut Commands, tuning: &Tuning, tray: &mut Tray) {
    let count = tuning.balls.clamp(1, MAX_BALLS);
    let area_each = tuning.size.element_product() / count as f32;
    let columns = ((tuning.size.x / area_each.sqrt()).ceil() as u32).min(count);
    let rows = count.div_ceil(columns);
    let cell = tuning.size / uvec2(columns, rows).as_vec2();
    tray.radius = (RACK_FILL * area_each / PI).sqrt().min(0.4 * cell.min_element()).min(LARGEST_RADIUS);
    tray.held = None;
    for index in 0..count {
        let mut shake = || 2.0 * vec2(tray.random.f32(), tray.random.f32()) - 1.0;
        let (slip, velocity) = (shake(), shake() * RACK_SPEED);
        let slot = uvec2(index % columns, rows - 1 - index / columns).as_vec2();
        let at = (slot + 0.5) * cell + 0.9 * slip * (0.5 * cell - tray.radius);
        commands.spawn(ball(tuning, tray.radius, at, velocity, at.x / tuning.size.x));
    }
}

fn ball(tuning: &Tuning, radius: f32, at: Vec2, velocity: Vec2, hue: f32) -> impl Bundle {
    (
        Ball(hue),
        Body::dynamic(),
        Collider::ball(radius),
        tuning.ball_surface(),
        Velocity::linear(velocity),
        Transform::from_translation(at.extend(0.0)),
        DespawnOnExit(Screen::Bounce),
    )
}

/// A pair would mix the ball's figures with the wall's; here the wall's alone count.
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
