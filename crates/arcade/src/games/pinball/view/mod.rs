//! What pinball looks and sounds like, and its controls.

mod lamps;
mod playfield;
mod poster;
mod reactions;

use super::{BALLS, Ball, Game, Input, Nudge, Part, RADIUS, SCREEN, Setup, is_on_plunger};
use crate::{
    kit::{
        cabinet::{
            self, CabinetGame,
            decor::Decor,
            panel::{Cabinet, Panel},
        },
        draw::{
            canvas::Canvas,
            theme::{SKY, SUN},
        },
        shell::{Entry, Memory, controls::Controls, hints::Hints, menu::Menu},
    },
    rules::replay::live,
};
use bevy::prelude::*;
use playfield::Scene;
use reactions::Flashes;

const NUDGES: [(&str, Nudge); 3] =
    [("pinball_nudge_left", Nudge::Left), ("pinball_nudge_right", Nudge::Right), ("pinball_nudge_up", Nudge::Up)];
/// A drag of this share of the window's shorter side is a shove.
const SWIPE: f32 = 0.18;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry {
        screen: SCREEN,
        name: "Pinball",
        listing: Some(("Three balls on a table of real size. Drop the targets for multiball.", poster::paint)),
        choices: &[],
        sandbox: false,
    };
    let show = (reactions::to_calls, reactions::to_impacts, paint, fill_panel, list_keys.run_if(live));
    cabinet::add_game::<Setup, _, _>(app, entry, read_controls, show);
    app.init_resource::<Flashes>();
}

impl CabinetGame for Setup {
    const RECORD: &str = "pinball.score";

    fn edition(&self) -> &str {
        &self.table.name
    }

    fn has_bot(&self) -> bool {
        self.bot
    }

    fn dismiss_bot(&mut self) {
        self.bot = false;
    }
}

fn read_controls(
    (controls, mouse, menu, canvas): (Controls, Res<ButtonInput<MouseButton>>, Res<Menu>, Res<Canvas>),
    (setup, game, mut input): (Res<Setup>, Res<Game>, ResMut<Input>),
    balls: Query<&Transform, With<Ball>>,
    mut is_latched: Local<bool>,
) {
    if menu.is_open() || setup.bot {
        // A plunger that is pulled stays so through a pause, until the player takes hold of it again.
        *is_latched = input.plunger && !setup.bot;
        return *input = Input { plunger: *is_latched, ..default() };
    }
    // A tap may be over within a slow frame.
    let held = |action| controls.is_down(action) || controls.was_pressed(action);
    let mut pointed = [false, mouse.pressed(MouseButton::Right) || mouse.just_pressed(MouseButton::Right)];
    for pointer in controls.pointers() {
        pointed[usize::from(pointer.finger.is_some() && pointer.from.x > 0.5 * canvas.window().x)] = true;
        let (drag, far) = (pointer.at - pointer.from, SWIPE * canvas.window().min_element());
        if drag.length() >= far && (drag - pointer.delta).length() < far {
            let along = |nudge: &Nudge| nudge.direction().dot(drag * vec2(1.0, -1.0)) > 0.7 * drag.length();
            input.nudge = NUDGES.map(|(_, nudge)| nudge).into_iter().find(along);
        }
    }
    let loaded = balls.iter().any(|ball| is_on_plunger(&setup.table, ball.translation.truncate(), 2.0 * RADIUS));
    input.flippers = [held("pinball_left") || pointed[0], held("pinball_right") || pointed[1]];
    let pulls = held("pinball_plunger") || (loaded && !game.automatic && pointed.contains(&true));
    // It stays so, too, if the system cancels the touch.
    *is_latched = (*is_latched || controls.was_cancelled()) && input.plunger && !pulls;
    input.plunger = pulls || *is_latched;
    input.nudge =
        input.nudge.or(NUDGES.into_iter().find(|(action, _)| controls.was_pressed(action)).map(|pair| pair.1));
}

fn paint(
    mut cabinet: Cabinet,
    (setup, game, time): (Res<Setup>, Res<Game>, Res<Time>),
    (flashes, mut decor): (Res<Flashes>, ResMut<Decor>),
    parts: Query<(&Part, &Transform)>,
    balls: Query<(Entity, &Transform), With<Ball>>,
) {
    let (table, now) = (&*setup.table, time.elapsed_secs());
    let mut scene = Scene::at_rest(table, &game, &flashes, now);
    for (&part, place) in &parts {
        match part {
            Part::Flipper(index) => scene.swings[index] = place.rotation.to_scaled_axis().z,
            Part::Plunger => scene.plunger = place.translation.truncate(),
            _ => {}
        }
    }
    cabinet.frame(table.bounds().inflate(playfield::RIM), now);
    let canvas = &mut *cabinet.canvas;
    scene.paint(canvas);
    for (ball, at) in balls.iter().map(|(ball, place)| (ball, place.translation.truncate())) {
        decor.trail(canvas, (ball, at), 2.0 * RADIUS, if game.multiball { SUN } else { SKY }, now);
        playfield::ball(canvas, at);
    }
    scene.paint_front(canvas);
}

fn fill_panel(mut panel: ResMut<Panel>, setup: Res<Setup>, game: Res<Game>, memory: Res<Memory>) {
    let table = &*setup.table;
    (panel.title, panel.score, panel.best) = (table.name.clone(), game.score, memory.record(Setup::RECORD));
    panel.status = match (game.is_over(), game.multiplier) {
        (true, _) => "Game over".into(),
        _ if game.tilted => format!("Tilt: ball {} of {BALLS} is lost", game.ball),
        (_, 1) => format!("Ball {} of {BALLS}", game.ball),
        (_, times) => format!("Ball {} of {BALLS}, points ×{times}", game.ball),
    };
    let word: String = table.lanes.iter().filter_map(|lane| lane.letter).collect();
    let multiball = match (game.multiball, game.is_multiball_lit()) {
        (true, _) => ("Multiball! Every orbit is a jackpot.", true),
        (_, true) => ("Multiball is lit. Shoot an orbit!", true),
        _ => ("Clear every bank of targets to light multiball.", false),
    };
    let (has_orbits, skill) = (!table.orbits.is_empty(), game.fresh && !game.is_over());
    let goals = [
        (has_orbits && !table.banks.is_empty()).then(|| (multiball.0.into(), multiball.1)),
        has_orbits.then(|| ("Orbits in quick succession are worth more.".into(), game.combo.1 > 0)),
        (!word.is_empty())
            .then(|| (format!("Spell {word} to multiply your points. Flippers move the letters."), false)),
        (!word.is_empty() && skill).then(|| ("Skill shot: plunge into the flashing lane.".into(), true)),
    ];
    panel.goals = goals.map(Option::unwrap_or_default);
}

fn list_keys(controls: Controls, setup: Res<Setup>, game: Res<Game>, mut hints: ResMut<Hints>) {
    if setup.bot {
        return;
    }
    hints.add(controls.labels(&["pinball_plunger"]), "hold to plunge");
    hints.add(controls.labels(&["pinball_left", "pinball_right"]), "flip");
    hints.add(controls.labels(&NUDGES.map(|(action, _)| action)), "nudge");
    if controls.on_touch() && game.fresh {
        hints.add(["Hold"], "plunge");
    } else if controls.on_touch() {
        hints.add(["Touch a side"], "flip");
        hints.add(["Swipe"], "nudge");
    }
}
