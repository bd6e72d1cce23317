//! What Breakout looks and sounds like, and its controls.

mod pieces;
mod poster;
mod reactions;

use super::{Ball, Brick, COURT, Game, Gift, Input, Kind, Paddle, Phase, RADIUS, SCREEN, Setup, court::tee};
use crate::{
    kit::{
        cabinet::{
            self, CabinetGame,
            decor::Decor,
            panel::{Cabinet, Panel},
        },
        draw::canvas::Canvas,
        shell::{Entry, Memory, controls::Controls, hints::Hints, menu::Menu},
    },
    rules::{replay::live, session::HZ},
};
use bevy::prelude::*;
use reactions::Show;

/// Seconds that a new wall takes to be laid, from its top row to its lowest.
const LAYING: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry {
        screen: SCREEN,
        name: "Breakout",
        listing: Some(("Eight walls to knock down, with bombs, fireballs and a dozen balls.", poster::paint)),
        choices: &[],
        sandbox: false,
    };
    let show = (reactions::to_calls, reactions::to_impacts, paint, fill_panel, list_keys.run_if(live));
    cabinet::add_game::<Setup, _, _>(app, entry, read_controls, show);
    app.add_systems(OnEnter(SCREEN), |mut commands: Commands| commands.insert_resource(Show::default()));
}

impl CabinetGame for Setup {
    const RECORD: &str = "breakout.score";

    fn edition(&self) -> &str {
        &self.levels.name
    }

    fn has_bot(&self) -> bool {
        self.bot
    }

    fn dismiss_bot(&mut self) {
        self.bot = false;
    }
}

fn read_controls(
    controls: Controls,
    menu: Res<Menu>,
    (canvas, show, game): (Res<Canvas>, Res<Show>, Res<Game>),
    mut input: ResMut<Input>,
    mut is_serving: Local<bool>,
) {
    // Window coordinates cannot be mapped to the court until it has been drawn once.
    if menu.is_open() || show.level.is_none() {
        return *input = default();
    }
    let pointed = controls.pointer().map(|pointer| pointer.at).or(controls.hover());
    input.stick = controls.axis("breakout_paddle");
    input.pointer = pointed.map(|at| canvas.to_world(at).x).or(input.pointer).filter(|_| input.stick == 0.0);
    // A finger that was still steering when the ball was missed does not serve the next.
    *is_serving = game.phase == Phase::Serve && (*is_serving || controls.pointers().any(|pointer| pointer.pressed));
    let is_lifted = *is_serving && controls.pointers().any(|pointer| pointer.released);
    input.serve |= controls.was_pressed("breakout_launch") || is_lifted;
}

fn paint(
    mut cabinet: Cabinet,
    (game, show, time, mut decor): (Res<Game>, Res<Show>, Res<Time>, ResMut<Decor>),
    paddle: Single<(&Paddle, &Transform)>,
    (bricks, gifts): (Query<&Brick>, Query<(&Gift, &Transform)>),
    balls: Query<(Entity, &Transform), With<Ball>>,
) {
    let (now, x, fiery) = (time.elapsed_secs(), paddle.1.translation.x, game.fire > 0);
    cabinet.frame(COURT.inflate(pieces::RIM), now);
    let canvas = &mut *cabinet.canvas;
    pieces::court(canvas, game.level, game.lives);
    for brick in &bricks {
        let laid = (now - show.laid) / LAYING - (COURT.max.y - brick.place().y) / COURT.height();
        pieces::brick(canvas, brick, EaseFunction::BackOut.sample_clamped(2.0 * laid), now);
    }
    reactions::paint_shards(canvas, &show, now);
    gifts.iter().for_each(|(&gift, place)| pieces::capsule(canvas, gift, place.translation.truncate()));
    pieces::paddle(canvas, x, paddle.0.reach, (-10.0 * (now - show.returned)).exp());
    for (ball, at) in balls.iter().map(|(ball, place)| (ball, place.translation.truncate())) {
        decor.trail(canvas, (ball, at), 2.0 * RADIUS, pieces::ball_colour(fiery), now);
        pieces::ball(canvas, at, fiery);
    }
    if game.phase == Phase::Serve {
        pieces::ball(canvas, tee(x), false);
    }
}

fn fill_panel(
    mut panel: ResMut<Panel>,
    (setup, game, memory): (Res<Setup>, Res<Game>, Res<Memory>),
    bricks: Query<&Brick>,
) {
    let (levels, left) = (&setup.levels.levels, bricks.iter().filter(|brick| brick.kind != Kind::Steel).count());
    let level = levels.get(game.level).unwrap_or(&levels[0]);
    (panel.title, panel.score, panel.best) = (level.name.clone(), game.score, memory.record(Setup::RECORD));
    panel.status = format!("Level {} of {}", game.level + 1, levels.len());
    let gift = |name, steps: u32| (steps > 0).then(|| (format!("{name}: {} s", steps.div_ceil(HZ)), true));
    let goals = [
        Some((format!("{left} left, speed {:.0}%", 100.0 * game.speed / levels[0].speed), false)),
        Some(("Each brick before the ball comes back is worth more.".into(), game.run > 3)),
        gift("Wide paddle", game.wide),
        gift("Fireball", game.fire),
    ];
    panel.goals = goals.map(Option::unwrap_or_default);
}

fn list_keys(controls: Controls, setup: Res<Setup>, mut hints: ResMut<Hints>) {
    if setup.bot {
        return;
    }
    let mut steering = controls.labels(&["breakout_paddle"]);
    steering.extend((!controls.on_gamepad()).then(|| if controls.on_touch() { "Drag" } else { "Mouse" }.into()));
    hints.add(steering, "move");
    hints.add(if controls.on_touch() { vec!["Tap".into()] } else { controls.labels(&["breakout_launch"]) }, "serve");
}
