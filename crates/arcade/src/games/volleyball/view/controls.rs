//! Keys, gamepads, the mouse and fingers.

use super::{cat, court::Layout};
use crate::{
    games::volleyball::{Bots, Input, Rules, Seat, Setup, Side, Stick, matchplay::NET_HEIGHT, online::Link},
    kit::{
        draw::{
            canvas::Canvas,
            theme::{CREAM, INK, PLUM, TARGET},
        },
        shell::{
            buttons::{Buttons, Corner},
            controls::Controls,
            hints::Hints,
            menu::Menu,
            room::{Form, Room},
        },
    },
};
use bevy::prelude::*;

/// The names of each side's axis and jump in a bindings file.
const BINDINGS: [(&str, &str); 2] = [("left_player", "left_jump"), ("right_player", "right_jump")];
/// A cat slows so as to reach a pointer in this many seconds, or in a frame if that is longer.
const ARRIVAL: f32 = 0.05;
/// How far above the foot of an upright window the thumbs' tracks are, in units of the interface.
const TRACK_HEIGHT: f32 = 150.0;

/// Whether a cat answers to this machine's controls.
fn is_ours(side: Side, bots: &Bots, link: Option<&Link>) -> bool {
    bots.seat(side) == Seat::Person && link.is_none_or(|link| link.side() == side)
}

pub fn read(
    controls: Controls,
    (menu, setup, canvas, time): (Res<Menu>, Res<Setup>, Res<Canvas>, Res<Time>),
    cats: Query<(&Side, &Transform)>,
    mut bots: ResMut<Bots>,
    mut input: ResMut<Input>,
    link: Option<ResMut<Link>>,
) {
    let read = |(axis, jump)| Stick::new(controls.axis(axis), controls.is_down(jump));
    let mut sticks = if menu.is_open() { default() } else { BINDINGS.map(read) };

    // A cat runs to where it is pointed, and jumps if that is over the net. Two people each have their half.
    let layout = Layout::of(setup.rules);
    let on_beach = |at| layout.on_beach(canvas.to_world(at));
    let ours = |side| is_ours(side, &bots, link.as_deref());
    for (&side, place) in cats.iter().filter(|&(&side, _)| ours(side) && !menu.is_open()) {
        let in_half = |at| on_beach(at).x * side.forward() < 0.0;
        if let Some(pointer) = controls.pointer_among(|pointer| in_half(pointer.from) || !ours(side.other())) {
            let gap = canvas.to_world(pointer.at).x - place.translation.x;
            let jump = sticks[side as usize].jump || on_beach(pointer.at).y > NET_HEIGHT;
            sticks[side as usize] = Stick::new(gap / (layout.cat_speed * ARRIVAL.max(time.delta_secs())), jump);
        }
    }

    if let Some(mut link) = link {
        // With one player at the keyboard, either side's controls will do.
        let [left, right] = sticks;
        link.stick = Stick::new(left.axis() + right.axis(), left.jump || right.jump);
        return;
    }
    for side in Side::BOTH.into_iter().filter(|&side| setup.drop_in && sticks[side as usize].run != 0) {
        bots.dismiss(side);
    }
    input.0 = sticks;
}

/// On an upright phone, shows where a thumb can steer without hiding the court: a knob on the sand under each cat.
pub fn paint_tracks(
    controls: Controls,
    (room, bots, link): (Res<Room>, Res<Bots>, Option<Res<Link>>),
    cats: Query<(&Side, &Transform)>,
    mut canvas: ResMut<Canvas>,
) {
    if room.form != Form::Upright || !controls.on_touch() {
        return;
    }
    let scale = canvas.window() / room.size;
    let (y, width) = (room.size.y - room.foot - TRACK_HEIGHT, TARGET * scale.x * canvas.pixel());
    for (&side, place) in cats.iter().filter(|&(&side, _)| is_ours(side, &bots, link.as_deref())) {
        let half = 0.5 * room.size.x;
        let start = half * f32::from(side as u8);
        let ends = [start + 0.6 * TARGET, start + half - 0.6 * TARGET].map(|x| canvas.to_world(vec2(x, y) * scale));
        let knob = ends[0].with_x(place.translation.x);
        canvas.lines(&ends, 0.5 * width, PLUM);
        for (size, colour) in [(0.56, INK), (0.5, CREAM), (0.4, cat::colour(side))] {
            canvas.disc(knob, size * width, colour);
        }
    }
}

pub fn list(
    controls: Controls,
    (setup, bots, link, room): (Res<Setup>, Res<Bots>, Option<Res<Link>>, Res<Room>),
    mut hints: ResMut<Hints>,
    mut buttons: ResMut<Buttons>,
) {
    for (side, (axis, jump)) in Side::BOTH.into_iter().zip(BINDINGS) {
        if is_ours(side, &bots, link.as_deref()) {
            let drag = controls.on_touch().then(|| "Drag".into());
            hints.add(controls.labels(&[axis]).into_iter().chain(drag), format!("move {}", side.name()));
            if setup.rules == Rules::Match {
                hints.add(controls.labels(&[jump]), "jump");
                // Upright, one thumb is on the track, so someone who plays alone jumps with the other.
                let is_across = room.form == Form::Upright && !is_ours(side.other(), &bots, link.as_deref());
                buttons.add([Corner::Left, Corner::Right][side as usize ^ usize::from(is_across)], jump, "Jump");
            }
        } else if setup.drop_in && link.is_none() {
            hints.add(controls.labels(&[axis]), format!("join as {}", side.name()));
        }
    }
    if room.form == Form::Upright && controls.on_touch() && setup.rules == Rules::Match {
        hints.add(["Turn the phone"], "larger court");
    }
}
