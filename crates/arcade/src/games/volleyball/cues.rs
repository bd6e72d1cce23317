//! Passes what happens on to the view just once, although a rollback makes it happen again.

use super::{Ball, Call};
use crate::rules::{prelude::*, session::Session};
use bevy_carom::d2::Impact;

/// A rollback may move an event by up to this many steps, and it is still the same event.
const LEEWAY: u64 = 24;

/// Something to be heard and seen.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// From the rules.
    Call(Call),
    /// From the physics, with the ball first.
    Impact(Impact),
}

impl Cue {
    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Impact(this), Self::Impact(other)) => this.other == other.other,
            _ => self == other,
        }
    }
}

struct Given {
    cue: Cue,
    step: u64,
    /// Whether its step was rolled back, and it has not yet happened again.
    undone: bool,
}

/// The recent cues. It is no part of the game's state, so it outlasts a rollback.
#[derive(Resource, Default)]
pub(super) struct Prompter {
    given: Vec<Given>,
    /// Online, the last step that cannot be rolled back.
    pub settled: Option<u64>,
    /// Points from later steps than that. A wrong thud is forgiven, but not a wrong fanfare.
    held: Vec<(u64, Cue)>,
}

impl Prompter {
    /// Whether it is news.
    fn note(&mut self, cue: Cue, step: u64) -> bool {
        let before = self.given.iter().position(|given| given.undone && given.cue.is_like(cue));
        self.given.push(Given { cue, step, undone: false });
        before.map(|index| self.given.remove(index)).is_none()
    }

    /// The points that have become certain.
    pub fn release(&mut self) -> Vec<Cue> {
        let settled = self.settled.unwrap_or(u64::MAX);
        self.held.extract_if(.., |held| held.0 <= settled).map(|(_, cue)| cue).collect()
    }
}

pub(super) fn prompt(
    mut prompter: ResMut<Prompter>,
    (mut calls, mut impacts): (MessageReader<Call>, MessageReader<Impact>),
    (session, ball): (Res<Session>, Single<Entity, With<Ball>>),
    mut cues: MessageWriter<Cue>,
) {
    let step = session.steps;
    prompter.held.retain(|held| held.0 < step);
    prompter.given.retain_mut(|given| {
        given.undone |= given.step >= step;
        given.step.abs_diff(step) <= LEEWAY
    });
    let impacts = impacts.read().filter_map(|impact| impact.seen_by(*ball)).map(Cue::Impact);
    for cue in impacts.chain(calls.read().copied().map(Cue::Call)) {
        if matches!(cue, Cue::Call(Call::Point { .. })) {
            prompter.held.push((step, cue));
        } else if prompter.note(cue, step) {
            cues.write(cue);
        }
    }
    cues.write_batch(prompter.release());
}
