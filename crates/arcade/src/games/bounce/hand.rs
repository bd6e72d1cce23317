//! Adding, dragging, throwing and removing balls.

use super::{Ball, MAX_BALLS, RADIUS, Removed, SPEED_LIMIT, Tray, Tuning, ball};
use crate::rules::{prelude::*, replay::Piece};
use bevy_carom::d2::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// A held ball closes this many times its distance from the hand each second. The lag smooths the
/// hand's motion into a throwing speed.
const GRIP: f32 = 18.0;
/// How far beyond its rim a ball can be picked up, so that a small, fast one can be caught.
const REACH: f32 = 0.12;
/// The radius in which balls are poured and erased.
pub const BRUSH: f32 = 0.4;
/// No ball is added once they cover this share of the box: much more, and they would jam.
const MAX_FILL: f32 = 0.65;
/// Pouring adds about this many square metres of balls in a step.
const POUR_AREA: f32 = 0.06;

/// What the player does in one step.
#[derive(Resource, Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Hand {
    /// Where they point.
    pub at: Vec2,
    /// Holds the ball there, or a new one if there is none.
    pub grab: bool,
    /// Adds a stream of balls.
    pub pour: bool,
    /// Removes the balls there.
    pub erase: bool,
}

/// Marks the ball in the hand.
#[derive(Component, Serialize, Deserialize)]
pub struct Held;

pub(super) fn act(
    mut commands: Commands,
    (hand, tuning): (Res<Hand>, Res<Tuning>),
    mut tray: ResMut<Tray>,
    balls: Query<(Entity, &Ball, &Transform, &Piece)>,
    mut held: Query<(Entity, &Transform, &mut Velocity), With<Held>>,
    mut removed: MessageWriter<Removed>,
) {
    let grabbed = hand.grab && !std::mem::replace(&mut tray.was_grabbing, hand.grab);
    tray.was_grabbing = hand.grab;
    // The hand keeps its size and speed on screen, however far the box is zoomed out.
    let (zoom, room) = (tray.zoom, tray.room());
    let brush = BRUSH * zoom;
    let inside = |point: Vec2| point.min(room.max).max(room.min);

    for (ball, place, mut velocity) in &mut held {
        if !hand.grab {
            commands.entity(ball).remove::<Held>();
            continue;
        }
        let pull = (inside(hand.at) - place.translation.truncate()) * GRIP;
        *velocity = Velocity::linear(pull.clamp_length_max(SPEED_LIMIT * zoom));
    }
    if !(grabbed || hand.pour || hand.erase) {
        return;
    }

    let target = inside(hand.at);
    let places =
        balls.iter().sort::<&Piece>().map(|(entity, &ball, place, _)| (entity, ball, place.translation.truncate()));
    let near: Vec<_> = places.filter(|(.., at)| at.distance(target) < 2.0 * (brush + RADIUS)).collect();
    if hand.erase {
        for &(entity, ball, at) in near.iter().filter(|(.., at)| at.distance(target) < brush + RADIUS) {
            commands.entity(entity).despawn();
            removed.write(Removed(at, ball));
        }
        return;
    }

    let area = PI * RADIUS * RADIUS;
    let capacity = ((MAX_FILL * tray.size.element_product() / area) as usize).min(MAX_BALLS as usize);
    let mut spare = capacity.saturating_sub(balls.iter().len());
    let mut taken: Vec<_> = near.iter().map(|&(.., at)| at).collect();
    let mut add = |at: Vec2, velocity, hue| {
        let free = spare > 0 && taken.iter().all(|other| other.distance(at) > 2.0 * RADIUS);
        free.then(|| {
            spare -= 1;
            taken.push(at);
            commands.spawn(ball(&tuning, at, velocity, hue)).id()
        })
    };
    let mut taken_up = None;
    if grabbed {
        let nearest = near.iter().min_by(|a, b| a.2.distance(target).total_cmp(&b.2.distance(target)));
        let caught = nearest.filter(|(.., at)| at.distance(target) < RADIUS + REACH * zoom).map(|&(entity, ..)| entity);
        taken_up =
            caught.or_else(|| add(target, Vec2::ZERO, tray.random.f32())).or(nearest.map(|&(entity, ..)| entity));
    }
    if hand.pour {
        for _ in 0..(POUR_AREA * zoom / area + tray.random.f32()) as u32 {
            let out = vec2(tray.random.f32(), tray.random.f32()) * 2.0 - 1.0;
            add(inside(target + out * brush), out * 3.0, tray.random.f32());
        }
    }
    if let Some(ball) = taken_up {
        commands.entity(ball).insert(Held);
    }
}
