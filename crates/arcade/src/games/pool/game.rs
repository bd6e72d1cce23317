//! The order of play.

use super::{
    Input, Layout, Referee, Ruling, Seat, Setup, Shot, Tally,
    layout::{self, BALLS, CUE, EIGHT},
    shot::{LONGEST, SPEEDS},
    table::{self, FOOT_SPOT, HEAD_STRING, POCKETS},
    tactics,
};
use crate::rules::{prelude::Resource, replay::counters_in_range};
use bevy::math::{Vec2, vec2};
use bevy_carom::carom::{BodyKind, Result, d3::World};
use serde::{Deserialize, Serialize};

/// The players' names.
pub const NAMES: [&str; 2] = ["Miso", "Pepper"];
/// The steps that the cue takes to reach the ball.
pub const STROKE_STEPS: u32 = 6;
/// How a break is first lined up.
const BREAK: Shot = Shot { aim: 0.0, speed: SPEEDS[1], tip: Vec2::ZERO, call: 0, ball: None };

/// The parts of a turn, in order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// The player lines up.
    Aim,
    /// The cue goes forward.
    Stroke,
    /// Balls are moving.
    Roll,
    /// Somebody has won.
    Over,
}

/// The state of a game, apart from its bodies. It exists only while pool is played.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// Who decides each player's shots.
    pub seats: [Seat; 2],
    /// How the game stands.
    pub referee: Referee,
    /// The part of the turn.
    pub phase: Phase,
    /// The steps that it has lasted.
    pub clock: u32,
    /// As it is lined up, or was played.
    pub shot: Shot,
    /// What has come of the latest one.
    pub tally: Tally,
    /// The ruling on the last finished shot.
    pub ruling: Option<Ruling>,
    /// The player who made that one.
    pub shooter: usize,
    /// The balls of their own that this player has potted in a row.
    pub run: u32,
    /// Each player's longest run.
    pub best_runs: [u32; 2],
}

impl Game {
    /// A game about to begin.
    pub fn new(setup: &Setup) -> Self {
        Self {
            seats: setup.seats,
            referee: Referee { rules: setup.rules, ..Referee::default() },
            phase: Phase::Aim,
            clock: 0,
            shot: BREAK,
            tally: Tally::default(),
            ruling: None,
            shooter: 0,
            run: 0,
            best_runs: [0; 2],
        }
    }

    pub(super) fn is_valid(&self, world: &World) -> bool {
        let (Referee { turn, solids, winner, .. }, down) = (self.referee, self.tally.down.iter());
        let mut players = [turn, self.shooter].into_iter().chain(solids).chain(winner);
        let mut balls = down.clone().map(|down| down.0).chain(self.tally.first_hit).chain(self.shot.ball);
        let mut pockets = down.filter_map(|down| down.1).chain([self.shot.call]);
        players.all(|player| player < NAMES.len())
            && balls.all(|number| number < BALLS)
            && pockets.all(|pocket| pocket < POCKETS.len())
            && world.bodies().all(|body| body.kind() == BodyKind::Static || body.user_data() < BALLS as u64)
            && counters_in_range([self.clock, self.run])
    }

    /// Who is to shoot.
    pub fn seat(&self) -> Seat {
        self.seats[self.referee.turn]
    }

    /// Whether the cue ball may be moved.
    pub fn is_in_hand(&self) -> bool {
        self.phase == Phase::Aim && matches!(self.ruling, None | Some(Ruling::Foul(_) | Ruling::Rerack))
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.clock) = (phase, 0);
    }

    /// Applies the input before a step. Returns a new physics world if the old one must be replaced.
    pub(super) fn act(&mut self, input: Input, world: &World) -> Result<Option<World>> {
        let mut edited = None;
        match self.phase {
            Phase::Aim => {
                self.shot = input.shot.map_or(self.shot, Shot::limited);
                let place = input.place.map(|place| layout::within_reach(place, !self.referee.broken));
                if let Some(place) = place.filter(|&place| self.is_in_hand() && Layout::of(world).has_room(CUE, place))
                {
                    layout::put(edited.insert(world.clone()), CUE, place)?;
                }
                if input.press {
                    self.enter(Phase::Stroke);
                }
            }
            Phase::Stroke if self.clock >= STROKE_STEPS => {
                self.shot.strike(edited.insert(world.clone()))?;
                self.tally = Tally::default();
                self.enter(Phase::Roll);
            }
            Phase::Roll if input.press => _ = self.tally.run(edited.insert(world.clone()), LONGEST)?,
            _ => {}
        }
        Ok(edited)
    }

    /// After a step: rules on the shot if the balls have stopped. Returns a new physics world if the old one must be
    /// replaced.
    pub(super) fn judge(&mut self, world: &World, random: &mut fastrand::Rng) -> Result<Option<World>> {
        self.clock += 1;
        if self.phase != Phase::Roll || !self.tally.watch(world) {
            return Ok(None);
        }
        let before = self.referee;
        let ruling = self.referee.rule(&self.tally, &self.shot);
        (self.ruling, self.shooter) = (Some(ruling), before.turn);
        let potted = self.tally.down.iter().filter(|&&(number, _)| before.may_hit(number)).count() as u32;
        self.run =
            if matches!(ruling, Ruling::Potted | Ruling::Claimed(_) | Ruling::Won) { self.run + potted } else { 0 };
        self.best_runs[before.turn] = self.best_runs[before.turn].max(self.run);
        if self.referee.winner.is_some() {
            self.enter(Phase::Over);
            return Ok(None);
        }
        self.enter(Phase::Aim);
        if ruling == Ruling::Rerack {
            self.shot = BREAK;
            return Layout::rack(random).world().map(Some);
        }
        let mut world = world.clone();
        for (number, spot) in [(EIGHT, FOOT_SPOT), (CUE, vec2(HEAD_STRING, 0.0))] {
            let layout = Layout::of(&world);
            if layout.0[number].is_none() {
                layout::put(&mut world, number, layout.spot(number, spot))?;
            }
        }
        for &(number, _) in self.tally.down.iter().filter(|down| self.referee.gone[down.0]) {
            layout::ball(&world, number).map(|ball| ball.id()).map_or(Ok(()), |ball| world.remove(ball))?;
        }
        self.address(&Layout::of(&world));
        Ok(Some(world))
    }

    /// Points the cue at the middle of a likely ball, to save turning it all the way.
    fn address(&mut self, layout: &Layout) {
        let easiest = tactics::pots(layout, &self.referee, false).first().map(|pot| pot.object);
        let any = layout.objects().find(|&(number, _)| self.referee.may_hit(number)).map(|(_, place)| place);
        let way = easiest.or(any).zip(layout.0[CUE]).map_or(Vec2::X, |(to, from)| to - from);
        self.shot = Shot { aim: table::bearing(way), ..Shot::default() };
    }
}
