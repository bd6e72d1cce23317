//! The camera looks over the whole table, or along the cue.

use super::{controls::Hand, is_lining_up, panels, room::BORDER};
use crate::{
    games::pool::{
        Game, Phase, SCREEN, Seat,
        layout::{self, CUE},
        table::HALF,
    },
    kit::{
        shell::{
            Memory, Renderer, Switch,
            room::{Form, Room},
        },
        stage,
    },
};
use bevy::prelude::*;
use bevy_carom::d3::Physics;
use std::f32::consts::FRAC_PI_2;

pub const ALONG_THE_CUE: Switch = Switch { key: "pool.along_the_cue", default: false };
/// In degrees.
const FIELD_OF_VIEW: f32 = 34.0;
/// How far it looks down, in radians: over the table, and along the cue.
const TILT: [f32; 2] = [1.05, 0.3];
/// Along the cue: how far ahead of the ball it looks, and from how far away.
const AHEAD: f32 = 0.32;
const CLOSE: f32 = 1.25;
/// The steps of a shot for which it stays there.
const LINGERING: u32 = 35;
/// How fast it moves from one view to another, per second.
const GLIDE: f32 = 6.0;

/// What it looks at, and from how far.
#[derive(Component, Default)]
pub struct Orbit(Option<Vec4>);

pub fn spawn(mut commands: Commands, renderer: Renderer) {
    commands.spawn((Orbit::default(), stage::camera(FIELD_OF_VIEW, &renderer), DespawnOnExit(SCREEN)));
}

/// The orbit and the turn that fit the table between the panels.
fn overview(room: &Room) -> (Vec4, Quat) {
    let (window, upright) = (room.size, room.form == Form::Upright);
    let (yaw, half) = if upright { (-FRAC_PI_2, HALF.yx()) } else { (0.0, HALF) };
    let (half, free) = (half + BORDER, panels::clearing(room));
    // The tangent of the angle that one unit of the interface takes.
    let unit = (0.5 * FIELD_OF_VIEW.to_radians()).tan() / (0.5 * window.y);
    let (sin, cos) = TILT[0].sin_cos();
    let distance = (half * vec2(1.0, sin) / (unit * free.half_size())).max_element() + half.y * cos;
    let turn = Quat::from_euler(EulerRot::YXZ, yaw, -TILT[0], 0.0);
    let off_centre = (free.center() - 0.5 * window) * vec2(-1.0, 1.0);
    ((turn * (unit * distance * off_centre).extend(0.0)).extend(distance), turn)
}

pub fn follow(
    (game, physics, memory, hand): (Res<Game>, Res<Physics>, Res<Memory>, Res<Hand>),
    (time, room): (Res<Time<Real>>, Res<Room>),
    camera: Single<(&mut Orbit, &mut Transform)>,
) {
    let (mut orbit, mut transform) = camera.into_inner();
    let close = memory.is_on(ALONG_THE_CUE) && game.seat() == Seat::Person;
    let striking = game.phase == Phase::Stroke || (game.phase == Phase::Roll && game.clock < LINGERING);
    // The table must not slide under a ball that is being dragged.
    if orbit.0.is_some() && close && (striking || hand.holds_ball()) {
        return;
    }
    let (goal, turn) = match layout::ball(physics.world(), CUE).filter(|_| close && is_lining_up(&game)) {
        Some(ball) => (
            (ball.position() + AHEAD * game.shot.direction()).extend(CLOSE),
            Quat::from_euler(EulerRot::YXZ, game.shot.aim - FRAC_PI_2, -TILT[1], 0.0),
        ),
        None => overview(&room),
    };
    let seconds = if orbit.0.is_some() { time.delta_secs() } else { f32::INFINITY };
    let orbit = orbit.0.get_or_insert(goal);
    orbit.smooth_nudge(&goal, GLIDE, seconds);
    transform.rotation.smooth_nudge(&turn, GLIDE, seconds);
    // The horizon stays level on the way.
    let forward = transform.forward();
    *transform = Transform::from_translation(orbit.truncate() - forward * orbit.w).looking_to(forward, Vec3::Y);
}
