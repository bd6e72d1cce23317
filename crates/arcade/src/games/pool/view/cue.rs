//! The cue. It has no collider: the rules give the ball its impulse.

use super::{COLOURS, balls::IVORY, panels};
use crate::{
    games::pool::{
        Game, Phase, SCREEN,
        game::STROKE_STEPS,
        layout::{self, CUE},
        table::{HALF, RADIUS, RAIL, below},
    },
    kit::{
        draw::theme::{INK, SAND, SKY, SUN},
        stage::{clock, ease},
    },
};
use bevy::prelude::*;
use bevy_carom::d3::Physics;

/// Its radius at the tip, and what that grows by in a metre.
const TAPER: [f32; 2] = [0.006, 0.0065];
/// Where each of its parts ends, in metres from the tip, and the part's colour unless that is the player's.
const PARTS: [(f32, Option<Color>); 7] = [
    (0.006, Some(SKY)),
    (0.03, Some(IVORY)),
    (0.66, Some(SAND)),
    (0.68, Some(SUN)),
    (0.98, None),
    (1.3, Some(INK)),
    (1.42, None),
];
/// How far it is drawn back from the ball, for the softest shot and the hardest.
const DRAWN: [f32; 2] = [0.012, 0.2];
/// Its least slope, in radians.
const SLOPE: f32 = 0.09;
/// How fast a bot's swings round, per second.
const SWING: f32 = 9.0;
/// The steps for which it stays after the hit.
const FOLLOW_THROUGH: u32 = 14;

/// A player's.
#[derive(Component)]
pub struct Cue(usize);

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (player, own) in COLOURS.into_iter().enumerate() {
        let mut cue = commands.spawn((Cue(player), Transform::default(), Visibility::Hidden, DespawnOnExit(SCREEN)));
        let mut start = 0.0;
        for (end, colour) in PARTS {
            let [radius_bottom, radius_top] = [start, end].map(|along| TAPER[0] + TAPER[1] * along);
            let shape =
                meshes.add(ConicalFrustum { radius_top, radius_bottom, height: end - start }.mesh().resolution(12));
            let paint = materials.add(StandardMaterial { perceptual_roughness: 0.3, ..colour.unwrap_or(own).into() });
            let place = Transform::from_translation(Vec3::Z * 0.5 * (start + end)).looking_to(Vec3::Y, Vec3::Z);
            cue.with_child((Mesh3d(shape), MeshMaterial3d(paint), place));
            start = end;
        }
    }
}

pub fn place(
    (game, physics): (Res<Game>, Res<Physics>),
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    mut cues: Query<(&Cue, &mut Transform, &mut Visibility)>,
) {
    let Some(ball) = layout::ball(physics.world(), CUE).map(|ball| ball.position()) else { return };
    let (way, offset) = (game.shot.direction(), game.shot.offset());
    let held = matches!(game.phase, Phase::Aim | Phase::Stroke);
    for (cue, mut transform, mut visibility) in &mut cues {
        let shown = cue.0 == game.referee.turn && (held || (game.phase == Phase::Roll && game.clock < FOLLOW_THROUGH));
        let was_shown = *visibility != Visibility::Hidden;
        visibility.set_if_neq(if shown { Visibility::Inherited } else { Visibility::Hidden });
        if !shown || !held {
            continue;
        }
        let tip = ball + offset - way * (RADIUS * RADIUS - offset.length_squared()).sqrt();
        // It is raised to clear the cushion behind the ball.
        let behind = ((HALF + below(way).signum() * below(ball)) / below(way).abs()).min_element();
        let slope = (RAIL + 2.0 * TAPER[0] - tip.y).atan2(behind.max(0.0)).max(SLOPE);
        let turn = Transform::default().looking_to(way, Vec3::Y).rotation * Quat::from_rotation_x(-slope);
        let swings = was_shown && game.phase == Phase::Aim && !super::is_lining_up(&game);
        transform.rotation.smooth_nudge(&turn, SWING, if swings { time.delta_secs() } else { f32::INFINITY });
        let left = if game.phase == Phase::Aim {
            1.0
        } else {
            ease(clock(game.clock, &fixed), [STROKE_STEPS as f32 - 1.0, 0.0])
        };
        let drawn = left * DRAWN[0].lerp(DRAWN[1], panels::power(game.shot.speed));
        transform.translation = ball + transform.rotation * (turn.inverse() * (tip - ball) + Vec3::Z * drawn);
    }
}
