//! The table as bodies and joints, and the coils that move them.

use super::{
    Ball, Game, Input, Part, SCREEN, Setup,
    path::MM,
    table::{Face, Table},
};
use crate::rules::{numbers::heading, prelude::*};
use bevy_carom::d2::*;
use std::f32::consts::TAU;

/// Of the ball, in metres.
pub const RADIUS: f32 = 13.5 * MM;
/// A solid ball that rolls gets this share of the pull along a slope. It also keeps this share of a
/// rebound, since it has to start rolling the other way. With these factors a 2D world models a real table.
const ROLLING: f32 = 5.0 / 7.0;
/// How fast the playfield takes away a ball's speed and its spin, per second.
const DRAG: (f32, f32) = (0.05, 1.5);

/// A flipper's radius at the pivot and at the tip, and the distance between those. It is 79 mm long in all.
pub const BAT: (f32, f32, f32) = (11.0 * MM, 6.0 * MM, 62.0 * MM);
pub const SWING: f32 = 50.0_f32.to_radians();
/// With its linkage, in kilograms. This and the two motors are fitted to a swing of about 25 ms.
const BAT_MASS: f32 = 0.3;
/// Each is a speed in rad/s and a torque in N m.
const COIL: (f32, f32) = (60.0, 1.2);
const RETURN_SPRING: (f32, f32) = (-25.0, 0.15);

/// How far the plunger can be pulled.
pub const STROKE: f32 = 50.0 * MM;
pub const PLUNGER_SIZE: Vec2 = vec2(24.0 * MM, 12.0 * MM);
const PLUNGER_MASS: f32 = 0.15;
/// In N/m and N s/m.
const PLUNGER_SPRING: (f32, f32) = (700.0, 1.0);
/// The hand that pulls it: a speed in m/s, and a force in N.
const PULL: (f32, f32) = (-0.06, 60.0);

/// The speeds that bumpers and slingshots add, in m/s.
const BUMPER_KICK: f32 = 0.8;
const SLINGSHOT_KICK: f32 = 0.7;
/// A slower ball does not close a slingshot's switch, or knock a target down.
const TRIGGER_SPEED: f32 = 0.2;
/// The speed that a nudge gives to every ball, as seen from the table.
const NUDGE: f32 = 0.16;

/// Half the thickness of a slingshot's rubber and of a drop target.
pub const PADDING: f32 = 5.0 * MM;
const SWITCH_RADIUS: f32 = 4.0 * MM;

/// Parts meet balls, but not each other.
const BALLS: Layers = Layers::new(1, 3);
const PARTS: Layers = Layers::new(2, 1);

fn steel() -> Surface {
    Surface::bouncy(0.35).friction(0.05)
}

fn rubber() -> Surface {
    Surface::bouncy(0.88 * ROLLING).friction(0.9)
}

fn placed(at: Vec2) -> impl Bundle {
    (Transform::from_translation(at.extend(0.0)), DespawnOnExit(SCREEN))
}

fn fixture(at: Vec2, collider: Collider, surface: Surface) -> impl Bundle {
    (placed(at), collider.layers(PARTS), surface)
}

/// A ball, ready to be spawned.
pub fn ball(at: Vec2, velocity: Vec2) -> impl Bundle {
    let mut ball = BallBundle::new(Preset::Pinball);
    (ball.body, ball.collider) = (ball.body.damping(DRAG.0, DRAG.1), ball.collider.layers(BALLS));
    (Ball, ball, placed(at), Velocity::linear(velocity))
}

/// Spawns a bank's drop targets.
pub fn raise(commands: &mut Commands, table: &Table, bank: usize) {
    for (index, target) in table.banks[bank].targets().enumerate() {
        let back = -target.front() * PADDING;
        let slab = Collider::hull([target.from, target.to, target.to + back, target.from + back]);
        commands.spawn((Part::Target { bank, index }, fixture(Vec2::ZERO, slab, steel())));
    }
}

pub fn build(mut commands: Commands, setup: Res<Setup>, mut physics: ResMut<Physics>) -> Result {
    let table = &*setup.table;
    physics.set_gravity(Vec2::NEG_Y * 9.81 * heading(table.slope.to_radians()).y * ROLLING)?;

    let outlines = table.islands.iter().chain([&table.outline]).map(|outline| (&outline.points, true));
    for (points, closed) in outlines.chain(table.rails.iter().map(|rail| (&**rail, false))) {
        commands.spawn(fixture(Vec2::ZERO, Collider::chain(points.iter().copied(), closed), steel()));
    }
    for post in &table.posts {
        commands.spawn(fixture(post.at, Collider::ball(post.radius), rubber()));
    }
    for (index, bumper) in table.bumpers.iter().enumerate() {
        commands.spawn((Part::Bumper(index), fixture(bumper.at, Collider::ball(bumper.radius), steel())));
    }
    for (index, sling) in table.slingshots.iter().enumerate() {
        let band = Collider::rounded_hull([sling.face.from, sling.face.to, sling.back], PADDING);
        commands.spawn((Part::Slingshot(index), fixture(Vec2::ZERO, band, rubber())));
    }
    for gate in &table.gates {
        commands.spawn(fixture(Vec2::ZERO, Collider::segment(gate.from, gate.to).one_way(gate.front()), steel()));
    }
    (0..table.banks.len()).for_each(|bank| raise(&mut commands, table, bank));
    let lanes = table.lanes.iter().enumerate().map(|(index, lane)| (Part::Lane(index), lane.at));
    for (part, at) in lanes.chain(table.orbits.iter().map(|orbit| (Part::Orbit, orbit.at))) {
        commands.spawn((part, fixture(at, Collider::ball(SWITCH_RADIUS).sensor(true), default())));
    }

    let frame = commands.spawn((Body::fixed(), placed(Vec2::ZERO))).id();
    for (index, flipper) in table.flippers.iter().enumerate() {
        const SIDES: u8 = 16;
        let (hub, tip, length) = BAT;
        let rim = (0..SIDES).map(|side| heading(TAU * f32::from(side) / f32::from(SIDES)) * (hub - tip));
        let shape = Collider::rounded_hull(rim.chain([flipper.direction() * length]), tip).mass(BAT_MASS);
        let mut bat = commands.spawn((Part::Flipper(index), Body::dynamic(), fixture(flipper.pivot, shape, rubber())));
        let swing = SWING * flipper.side.sign();
        bat.insert(Joint::hinge(frame, bat.id(), Vec2::ZERO).limits(swing.min(0.0), swing.max(0.0)));
    }
    let tip =
        Collider::cuboid(PLUNGER_SIZE.x, PLUNGER_SIZE.y).at(Vec2::NEG_Y * 0.5 * PLUNGER_SIZE.y).mass(PLUNGER_MASS);
    let mut plunger = commands.spawn((Part::Plunger, Body::dynamic(), fixture(table.plunger, tip, steel())));
    let slide = Joint::slider(frame, plunger.id(), Vec2::ZERO, Vec2::Y).limits(-STROKE, 0.0);
    plunger.insert(slide.sprung(PLUNGER_SPRING.0, PLUNGER_SPRING.1));
    Ok(())
}

/// Works the flippers and the plunger, and shoves the table.
pub fn drive(
    (setup, mut game, mut input): (Res<Setup>, ResMut<Game>, ResMut<Input>),
    mut joints: Query<(&Part, &mut Joint)>,
    mut balls: Query<&mut Velocity, With<Ball>>,
) {
    game.press(&setup.table, input.flippers);
    for (&part, mut joint) in &mut joints {
        let motor = if let Part::Flipper(index) = part {
            let side = setup.table.flippers[index].side;
            let (speed, torque) = if game.flippers[side as usize] { COIL } else { RETURN_SPRING };
            Some((speed * side.sign(), torque))
        } else {
            game.pull(input.plunger).then_some(PULL)
        };
        joint.reborrow().map_unchanged(|joint| &mut joint.motor).set_if_neq(motor);
    }
    if let Some(nudge) = input.nudge.take() {
        game.nudge(nudge);
        balls.iter_mut().for_each(|mut ball| ball.linear += nudge.direction() * NUDGE);
    }
}

/// Fires bumpers and slingshots, and drops targets, at the instant they are struck.
pub fn strike(meeting: Meeting, If(mut game): If<ResMut<Game>>, setup: Res<Setup>, parts: Query<&Part>) -> Result {
    let Some(mut meeting) = meeting.seen_by(|body| parts.contains(body)).filter(Meeting::is_impact) else {
        return Ok(());
    };
    let ([struck, ball], normal, speed) = (meeting.bodies(), meeting.normal(), meeting.speed());
    // Corners, which a ball meets at an angle to the face, do nothing.
    let squarely = |face: Face| speed > TRIGGER_SPEED && normal.dot(face.front()) > 0.9;
    let (table, part) = (&*setup.table, *parts.get(struck)?);
    let kick = match part {
        Part::Bumper(_) if !game.tilted => BUMPER_KICK,
        Part::Slingshot(index) if !game.tilted && squarely(table.slingshots[index].face) => SLINGSHOT_KICK,
        Part::Target { bank, .. } if squarely(table.banks[bank]) => {
            game.close_switch(table, part, meeting.point());
            return meeting.despawn_after(struck);
        }
        _ => return Ok(()),
    };
    game.close_switch(table, part, meeting.point());
    meeting.set_velocity_after(ball, meeting.velocities()[1] + normal * (speed * (1.0 + meeting.restitution()) + kick))
}
