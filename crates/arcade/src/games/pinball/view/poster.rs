//! The picture in the menu: the flippers keeping a ball among the bumpers.

use super::{
    playfield::{self, Scene},
    reactions::Flashes,
};
use crate::{
    games::pinball::{Game, Part, Table, machine::SWING, path::MM},
    kit::{cabinet::decor, draw::canvas::Canvas},
    rules::data::Data,
};
use bevy::prelude::*;
use std::sync::LazyLock;

/// Seconds from one place of the ball to the next.
const BEAT: f32 = 0.45;
/// What it strikes in turn, and where it is then, in millimetres.
const TOUR: [(Part, Vec2); 5] = [
    (Part::Flipper(0), vec2(205.0, 135.0)),
    (Part::Bumper(2), vec2(255.0, 646.0)),
    (Part::Slingshot(1), vec2(347.0, 266.0)),
    (Part::Slingshot(0), vec2(131.0, 266.0)),
    (Part::Flipper(1), vec2(273.0, 135.0)),
];

pub fn paint(canvas: &mut Canvas, time: f32) {
    static TABLE: LazyLock<Data<Table>> = LazyLock::new(default);

    let (beats, mut game, mut flashes) = (time / BEAT, Game::new(&TABLE, 0), Flashes::default());
    let [(struck, from), (_, to)] = [0, 1].map(|ahead| TOUR[(beats as usize + ahead) % TOUR.len()]);
    flashes.0.insert(struck, BEAT * beats.floor());
    (game.lanes[beats as usize % 5], game.multiplier, game.fresh) = (true, 2 + beats as u32 % 4, false);
    game.banks.iter_mut().for_each(|bank| bank.lit = true);

    let mut scene = Scene::at_rest(&TABLE, &game, &flashes, time);
    if let Part::Flipper(index) = struck {
        scene.swings[index] = SWING * TABLE.flippers[index].side.sign() * (3.0 - 4.0 * beats.fract()).clamp(0.0, 1.0);
    }
    decor::night(canvas, time);
    canvas.within(vec2(-3.3, -3.9), -0.2, Vec2::splat(9.4), |canvas| {
        scene.paint(canvas);
        playfield::ball(canvas, from.lerp(to, beats.fract()) * MM);
        scene.paint_front(canvas);
    });
}
