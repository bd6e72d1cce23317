//! Sends each event to the view once, even if a rollback simulates it again.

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
pub(super) struct CueLog {
    given: Vec<Given>,
    /// Online, the last step that cannot be rolled back.
    pub confirmed: Option<u64>,
    /// Points from unconfirmed steps, held back. A mispredicted hit may sound, but a mispredicted point must not.
    held: Vec<(u64, Cue)>,
}

impl CueLog {
    /// Whether it is news.
    fn note(&mut self, cue: Cue, step: u64) -> bool {
        let before = self.given.iter().position(|given| given.undone && given.cue.is_like(cue));
        self.given.push(Given { cue, step, undone: false });
        before.map(|index| self.given.remove(index)).is_none()
    }

    /// The points that have become certain.
    pub fn release(&mut self) -> Vec<Cue> {
        let confirmed = self.confirmed.unwrap_or(u64::MAX);
        self.held.extract_if(.., |held| held.0 <= confirmed).map(|(_, cue)| cue).collect()
    }
}

pub(super) fn send(
    mut cue_log: ResMut<CueLog>,
    (mut calls, mut impacts): (MessageReader<Call>, MessageReader<Impact>),
    (session, ball): (Res<Session>, Single<Entity, With<Ball>>),
    mut cues: MessageWriter<Cue>,
) {
    let step = session.steps;
    cue_log.held.retain(|held| held.0 < step);
    cue_log.given.retain_mut(|given| {
        given.undone |= given.step >= step;
        given.step.abs_diff(step) <= LEEWAY
    });
    let impacts = impacts.read().filter_map(|impact| impact.seen_by(*ball)).map(Cue::Impact);
    for cue in impacts.chain(calls.read().copied().map(Cue::Call)) {
        if matches!(cue, Cue::Call(Call::Point { .. })) {
            cue_log.held.push((step, cue));
        } else if cue_log.note(cue, step) {
            cues.write(cue);
        }
    }
    cues.write_batch(cue_log.release());
}
