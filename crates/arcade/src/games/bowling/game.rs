//! The order of play.

use super::{
    Card, Delivery, Input, Mark, Oil, Rack, Seat, Setup, Throw,
    alley::{self, STEP},
};
use crate::rules::{
    prelude::{Resource, Result},
    replay::counters_in_range,
};
use bevy_carom::carom::d3::{Vec3, World};
use serde::{Deserialize, Serialize};

/// The players' names, by seat.
const NAMES: [&str; 4] = ["Miso", "Pepper", "Olive", "Mochi"];
/// Each player's first stance: a gentle hook that narrowly misses the pocket.
const FIRST_STANCE: Throw = Throw { speed: 8.0, rpm: 416.0, axis: 20.0, board: 14.0, aim: -1.3 };
/// The steps that the needle takes from one end of the swing to the other.
const SWING_STEPS: u32 = 48;
/// The degrees by which a ball let go at either end is off its aim.
const SWING_ERROR: f32 = 0.6;

/// The parts of a turn, in order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// The pinsetter lowers the pins.
    Set,
    /// The bowler lines up.
    Aim,
    /// The needle swings, until the bowler lets go.
    Swing,
    /// The ball is on its way, or pins are falling.
    Roll,
    /// The pins have been counted.
    Verdict,
    /// A pause in which the view shows a strike again.
    Encore,
    /// The pinsetter lifts the pins that will be needed again.
    Lift,
    /// Its bar clears the rest.
    Sweep,
    /// The last ball has been counted.
    Over,
}

impl Phase {
    /// How many steps it lasts, if that is fixed.
    pub fn steps(self) -> Option<u32> {
        match self {
            Self::Set => Some(80),
            Self::Verdict => Some(45),
            Self::Encore => Some(230),
            Self::Lift => Some(24),
            Self::Sweep => Some(36),
            Self::Aim | Self::Swing | Self::Roll | Self::Over => None,
        }
    }
}

/// Someone in the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// Who decides its throws.
    pub seat: Seat,
    /// Its line of the sheet.
    pub card: Card,
    /// How it is lined up.
    pub stance: Throw,
    /// How it was lined up for its last full rack, which it goes back to for the next.
    strike_stance: Throw,
}

/// The state of a game, apart from its bodies. It exists only while bowling is played.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// How the lane is dressed.
    pub oil: Oil,
    /// One to four.
    pub players: Vec<Player>,
    /// The index of the one whose ball it is.
    pub turn: usize,
    /// The part of the turn.
    pub phase: Phase,
    /// The steps that it has lasted.
    pub clock: u32,
    /// The pins to be bowled at or, once they are counted, those that were left.
    pub rack: Rack,
    /// How the latest ball was let go.
    pub thrown: Throw,
    /// How it has fared.
    pub delivery: Delivery,
    /// That ball's mark on the score sheet, once it is counted.
    pub mark: Option<Mark>,
    /// Balls counted so far.
    balls: u64,
    seed: u64,
}

impl Game {
    /// A game about to begin. With every seat empty, one person plays.
    pub(super) fn new(setup: &Setup, seed: u64) -> Self {
        let mut seats: Vec<_> = setup.seats.into_iter().filter(|&seat| seat != Seat::Empty).collect();
        seats.resize(seats.len().max(1), Seat::Person);
        let player = |seat| Player { seat, card: Card::default(), stance: FIRST_STANCE, strike_stance: FIRST_STANCE };
        Self {
            oil: setup.oil,
            players: seats.into_iter().map(player).collect(),
            turn: 0,
            phase: Phase::Set,
            clock: 0,
            rack: Rack::full(&mut fastrand::Rng::with_seed(seed)),
            thrown: FIRST_STANCE,
            delivery: Delivery::default(),
            mark: None,
            balls: 0,
            seed,
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.turn < self.players.len()
            && self.players.len() <= NAMES.len()
            && self.players.iter().all(|player| player.card.is_valid())
            && counters_in_range([self.clock, self.balls.try_into().unwrap_or(u32::MAX)])
            && self.delivery.is_valid()
    }

    /// The one whose ball it is.
    pub fn player(&self) -> &Player {
        &self.players[self.turn]
    }

    /// The name of the player with this index.
    pub const fn name(index: usize) -> &'static str {
        NAMES[index % NAMES.len()]
    }

    /// A random number generator that gives the same sequence until the next ball is counted.
    pub(super) fn random(&self) -> fastrand::Rng {
        let mut random = fastrand::Rng::with_seed(self.seed);
        fastrand::Rng::with_seed(random.u64(..).wrapping_add(self.balls))
    }

    /// Where the swing's needle is, from -1 at the left to 1 at the right, so many steps after it began.
    pub fn needle(steps: f32) -> f32 {
        1.0 - (2.0 * steps / SWING_STEPS as f32 % 4.0 - 2.0).abs()
    }

    /// The pins that the pinsetter keeps for a second ball.
    pub fn kept(&self) -> Rack {
        if self.player().card.leave().is_some() { self.rack } else { Rack::default() }
    }

    /// How it ended, once it has.
    pub(super) fn outcome(&self) -> Option<String> {
        if self.phase != Phase::Over {
            return None;
        }
        let scores = self.players.iter().map(|player| player.card.so_far());
        let best = scores.clone().max()?;
        let winners: Vec<_> = scores.enumerate().filter(|&(_, score)| score == best).collect();
        Some(match winners[..] {
            [(winner, _)] if self.players.len() == 1 => format!("{} bowled {best}", Self::name(winner)),
            [(winner, _)] => format!("{} wins with {best}!", Self::name(winner)),
            _ => format!("A tie at {best}!"),
        })
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.clock) = (phase, 0);
    }

    /// Applies the input before a step. Returns a new physics world if the old one must be replaced.
    pub(super) fn act(&mut self, input: Input, world: &World) -> Result<Option<World>> {
        let stance = &mut self.players[self.turn].stance;
        let throw = match (self.phase, input) {
            (Phase::Set | Phase::Aim, Input::Stand(throw)) => {
                *stance = throw.limited();
                return edited(world, |world| alley::send(world, stance.position(), Vec3::ZERO, Vec3::ZERO));
            }
            (Phase::Aim | Phase::Swing, Input::Bowl(throw)) => throw.limited(),
            (Phase::Swing, Input::Press) => {
                Throw { aim: stance.aim - SWING_ERROR * Self::needle(self.clock as f32), ..*stance }
            }
            (Phase::Aim, Input::Press) => {
                self.enter(Phase::Swing);
                return Ok(None);
            }
            (Phase::Verdict | Phase::Encore | Phase::Lift | Phase::Sweep, Input::Press) => return self.next_ball(),
            _ if self.phase.steps().is_some_and(|steps| self.clock >= steps) => return self.move_on(world),
            _ => return Ok(None),
        };
        self.enter(Phase::Roll);
        (self.thrown, self.delivery, self.mark) = (throw, Delivery::default(), None);
        edited(world, |world| alley::bowl(world, &throw))
    }

    /// Ends a phase whose time is up.
    fn move_on(&mut self, world: &World) -> Result<Option<World>> {
        let next = match self.phase {
            Phase::Set => Phase::Aim,
            Phase::Verdict if self.mark == Some(Mark::Strike) => Phase::Encore,
            Phase::Verdict | Phase::Encore if self.next_turn().is_some() => Phase::Lift,
            Phase::Lift => Phase::Sweep,
            _ => return self.next_ball(),
        };
        self.enter(next);
        match next {
            Phase::Lift => edited(world, |world| alley::lift(world, &self.kept())),
            Phase::Sweep => edited(world, |world| alley::sweep(world, next.steps().unwrap_or(1) as f32 * STEP)),
            _ => Ok(None),
        }
    }

    /// The first of those who are in the earliest frame, unless all have finished.
    fn next_turn(&self) -> Option<usize> {
        let playing = self.players.iter().enumerate().filter_map(|(index, player)| Some((player.card.frame()?, index)));
        playing.min().map(|(_, index)| index)
    }

    fn next_ball(&mut self) -> Result<Option<World>> {
        let Some(turn) = self.next_turn() else {
            self.enter(Phase::Over);
            return Ok(None);
        };
        self.turn = turn;
        self.enter(Phase::Set);
        if self.player().card.leave().is_none() {
            self.rack = Rack::full(&mut self.random());
            self.players[turn].stance = self.players[turn].strike_stance;
        }
        self.world().map(Some)
    }

    /// The lane as it is before the next ball.
    pub(super) fn world(&self) -> Result<World> {
        let mut world = alley::build(self.oil, &self.rack)?;
        alley::send(&mut world, self.player().stance.position(), Vec3::ZERO, Vec3::ZERO)?;
        Ok(world)
    }

    /// After a step: counts the pins if they have settled.
    pub(super) fn judge(&mut self, world: &World) -> Result {
        self.clock += 1;
        if self.phase == Phase::Roll
            && let Some(left) = self.delivery.watch(world, &self.rack)?
        {
            let player = &mut self.players[self.turn];
            if player.card.leave().is_none() {
                player.strike_stance = player.stance;
            }
            self.mark = Some(player.card.roll_leaving((self.rack.count() - left.count()) as i32, left.is_split())?);
            (self.rack, self.balls) = (left, self.balls + 1);
            self.enter(Phase::Verdict);
        }
        Ok(())
    }
}

fn edited(world: &World, edit: impl FnOnce(&mut World) -> bevy_carom::carom::Result<()>) -> Result<Option<World>> {
    let mut world = world.clone();
    edit(&mut world)?;
    Ok(Some(world))
}
