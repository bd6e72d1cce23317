//! The live plot of energy.

use super::panel::{self, Panel, Part};
use crate::{
    games::bounce::{Tray, Tuning, energy},
    kit::{
        draw::{
            canvas::Canvas,
            theme::{self, INK, MINT, SUN},
        },
        shell::pointers::Areas,
    },
    rules::session::HZ,
};
use bevy::prelude::*;
use bevy_carom::d2::Physics;
use std::collections::VecDeque;

const SAMPLES: usize = 10 * HZ as usize;
/// The top of the plot, over the greatest energy in it.
const HEADROOM: f32 = 1.2;

/// Kinetic and total energy at each recent step, newest first.
#[derive(Resource, Default)]
pub struct History(VecDeque<(f32, f32)>);

/// Marks the text that gives the total.
#[derive(Component)]
pub struct Total;

pub fn reset(mut commands: Commands) {
    commands.insert_resource(History::default());
}

pub fn record(
    mut history: ResMut<History>,
    physics: Res<Physics>,
    tuning: Res<Tuning>,
    tray: Res<Tray>,
    mut racked: Local<u32>,
) {
    let (kinetic, potential) = energy(&physics, &tray);
    // A new rack may have a thousandth of the energy, which the old scale would not show.
    if std::mem::replace(&mut *racked, tuning.racks) != tuning.racks {
        history.0.clear();
    }
    history.0.truncate(SAMPLES - 1);
    history.0.push_front((kinetic, kinetic + potential));
}

fn in_words(joules: f32) -> String {
    if joules < 10_000.0 { format!("{joules:.1} J") } else { format!("{:.1} kJ", joules / 1000.0) }
}

pub fn paint(
    mut canvas: ResMut<Canvas>,
    (history, panel): (Res<History>, Res<Panel>),
    parts: Areas<Part>,
    mut total: Single<&mut Text, With<Total>>,
) {
    theme::set_text(&mut total, in_words(history.0.front().map_or(0.0, |sample| sample.1)));
    let Some(area) = panel::area(&parts, Part::Plot, &canvas).filter(|_| !panel.hidden) else { return };
    canvas.gradient(area, INK, INK);

    let top = HEADROOM * history.0.iter().fold(f32::MIN_POSITIVE, |most, sample| most.max(sample.1));
    let point =
        |age: usize, joules: f32| area.min + area.size() * vec2(1.0 - age as f32 / SAMPLES as f32, joules / top);
    let (kinetic, total): (Vec<_>, Vec<_>) =
        history.0.iter().enumerate().map(|(age, sample)| (point(age, sample.0), point(age, sample.1))).unzip();
    let (low, high) = (MINT.with_alpha(0.08), MINT.with_alpha(0.45));
    for pair in kinetic.windows(2) {
        let [a, b] = [pair[0], pair[1]];
        canvas.patch([(a.with_y(area.min.y), low), (b.with_y(area.min.y), low), (b, high), (a, high)]);
    }
    let width = 2.0 * canvas.pixel();
    canvas.lines(&total, width, SUN);
}
