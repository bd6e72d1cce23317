//! Lays the camera rig along the lane.

use super::{Renderer, tape::Tape};
use crate::{
    games::bowling::{
        Game, Phase, SCREEN,
        alley::{Part, STEP},
        lane::LENGTH,
    },
    kit::{
        camera_rig::{Braking, Motion, Plan, Rig, State},
        stage::{self, clock, ease, face_mesh::at},
    },
};
use bevy::prelude::*;
use bevy_carom::d3::Physics;

const HOME: Vec3 = Vec3::new(0.0, 1.1, 3.5);
/// Where the pins fill the picture.
const STOP: Vec3 = Vec3::new(0.0, 0.72, 2.5 - LENGTH);
const PLAN: Plan = Plan {
    home: HOME,
    origin: Vec3::ZERO,
    course: Dir3::NEG_Z,
    follow_from: 0.6,
    slow_from: LENGTH - 2.0,
    braking: Braking::StopAt(STOP),
};
/// In degrees. A long lens keeps the pins large.
const FIELD_OF_VIEW: f32 = 28.0;
/// The picture takes in at least this share of that from side to side.
const NARROWEST: f32 = 0.8;
/// How far the camera looks down, in degrees, at home and at the pins.
const TILT: [f32; 2] = [7.6, 9.0];
/// The steps for which it watches the new pins come down before it goes home.
const LINGERING: u32 = 20;
/// In the encore it drifts from one of these places to the other, low beside the pocket.
const ENCORE: [Vec3; 2] = [Vec3::new(0.75, 0.3, 1.9 - LENGTH), Vec3::new(0.3, 0.4, 1.5 - LENGTH)];

#[derive(Component)]
pub struct Dolly(Rig);

pub fn spawn(mut commands: Commands, renderer: Renderer) -> Result {
    commands.spawn((Dolly(Rig::new(PLAN)?), stage::camera(FIELD_OF_VIEW, &renderer), DespawnOnExit(SCREEN)));
    Ok(())
}

/// After a seek, takes the camera to where it would have got to.
pub fn catch_up(game: Res<Game>, physics: Res<Physics>, mut dolly: Single<&mut Dolly>) -> Result {
    dolly.0 = Rig::new(PLAN)?;
    let ball = Part::Ball.find(physics.world()).map(|ball| ball.position());
    let (position, seconds) = match (game.phase, ball) {
        (Phase::Set | Phase::Aim | Phase::Swing, _) => return Ok(()),
        (Phase::Roll, Some(ball)) if ball.z > -LENGTH => (ball, 0.0),
        _ => (Vec3::NEG_Z * LENGTH, f32::MAX),
    };
    let velocity = Vec3::NEG_Z * game.thrown.speed;
    dolly.0.update(Motion { position: PLAN.origin, velocity }, 0.0);
    dolly.0.update(Motion { position, velocity }, seconds);
    Ok(())
}

/// Widens the lens in an upright window, which would cut off the corner pins.
pub fn fit_window(window: Single<&Window>, mut projection: Single<&mut Projection, With<Dolly>>) {
    if let Projection::Perspective(lens) = &mut **projection {
        let stretch = (NARROWEST * window.height() / window.width().max(1.0)).max(1.0);
        lens.fov = 2.0 * (stretch * (0.5 * FIELD_OF_VIEW.to_radians()).tan()).atan();
    }
}

pub fn follow(
    (game, physics, tape): (Res<Game>, Res<Physics>, Res<Tape>),
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    camera: Single<(&mut Dolly, &mut Transform)>,
) {
    let (dolly, mut transform) = camera.into_inner();
    let Some(ball) = Part::Ball.find(physics.world()) else { return };
    let rig = &mut dolly.into_inner().0;
    let steps = game.phase.steps().unwrap_or(0);
    match game.phase {
        Phase::Set if game.clock >= LINGERING || rig.state() == State::Follow => {
            rig.recall(steps.saturating_sub(game.clock) as f32 * STEP);
        }
        Phase::Aim | Phase::Swing => rig.recall(0.0),
        _ => {}
    }
    let ball =
        Motion { position: ball.pose_at(fixed.overstep_fraction().min(1.0)).position, velocity: ball.velocity() };
    let eye = rig.update(ball, time.delta_secs());
    let tilt = TILT[0].lerp(TILT[1], ease(eye.z, [HOME.z, STOP.z]));
    *transform = Transform::from_translation(eye).with_rotation(Quat::from_rotation_x(-tilt.to_radians()));

    if game.phase == Phase::Encore && tape.is_whole(&game) {
        let eye = ENCORE[0].lerp(ENCORE[1], clock(game.clock, &fixed) / steps as f32);
        *transform = Transform::from_translation(eye).looking_at(at(0.0, 0.22, LENGTH + 0.3), Vec3::Y);
    }
}
