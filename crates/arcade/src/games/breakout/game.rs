//! Points, lives, speed and gifts. Nothing here knows of the physics.

use super::{Brick, Kind, Levels};
use crate::rules::{prelude::*, replay::counters_in_range, session::HZ};
use serde::{Deserialize, Serialize};

const LIVES: u32 = 3;
pub const MAX_LIVES: u32 = 6;
/// Each return adds this share of the level's speed, up to `TOP_SPEED` times that speed.
const QUICKENING: f32 = 0.02;
const TOP_SPEED: f32 = 1.6;
/// A brick is worth this, times its place in a run of bricks between two returns.
const BRICK_POINTS: u32 = 10;
const LONGEST_RUN: u32 = 10;
/// One brick in this many lets a gift fall.
const GIFT_ODDS: u8 = 11;
/// After this many steps with no brick broken, a gift falls to help with the last few.
const DROUGHT: u32 = 12 * HZ;
/// How long those gifts last, in steps.
pub const WIDE: u32 = 20 * HZ;
pub const FIRE: u32 = 6 * HZ;
/// Steps between levels.
const INTERVAL: u32 = 2 * HZ;

/// What a falling capsule gives when it is caught.
#[derive(Component, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Gift {
    /// Each ball becomes three.
    Multiball,
    /// A wider paddle.
    Wide,
    /// The balls go back to the level's first speed.
    Slow,
    /// The balls go through bricks.
    Fire,
    /// One more life.
    Life,
}

/// What the rules announce.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// A ball was served, or came off the paddle, here.
    Return(Vec2),
    /// A tough brick was hit for the first time.
    Crack(Brick),
    /// A brick broke, for these points.
    Break(Brick, u32),
    /// A capsule was caught.
    Caught(Gift),
    /// The last ball was missed.
    Miss,
    /// The last brick broke, for this bonus.
    Clear(u32),
}

/// Where a game stands.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The level will be built after this many steps.
    Interval(u32),
    /// The ball sits on the paddle.
    Serve,
    /// It is in play.
    Rally,
    /// Every level is cleared.
    Won,
    /// No life is left.
    Lost,
}

/// The state of a game, apart from its bodies. It exists only while Breakout is played.
#[derive(Resource, Serialize, Deserialize, Clone)]
pub struct Game {
    /// Where it stands.
    pub phase: Phase,
    /// The points so far.
    pub score: u32,
    /// With the one in play.
    pub lives: u32,
    /// An index into the levels.
    pub level: usize,
    /// The speed that a ball is given by the paddle.
    pub speed: f32,
    /// Bricks broken since the last return.
    pub run: u32,
    /// The steps left of [`Gift::Wide`].
    pub wide: u32,
    /// The steps left of [`Gift::Fire`].
    pub fire: u32,
    first_speed: f32,
    drought: u32,
    #[serde(with = "crate::rules::replay::random")]
    random: fastrand::Rng,
    #[serde(skip)]
    pub(super) calls: Vec<Call>,
}

impl Game {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            phase: Phase::Interval(0),
            score: 0,
            lives: LIVES,
            level: 0,
            speed: 0.0,
            run: 0,
            wide: 0,
            fire: 0,
            first_speed: 0.0,
            drought: 0,
            random: fastrand::Rng::with_seed(seed),
            calls: Vec::new(),
        }
    }

    pub(super) fn is_valid(&self, levels: &Levels) -> bool {
        self.level < levels.levels.len()
            && (u32::from(self.phase != Phase::Lost)..=MAX_LIVES).contains(&self.lives)
            && counters_in_range([self.score, self.run, self.drought])
    }

    /// Puts a ball on the paddle, with no gifts.
    pub(super) fn ready(&mut self, levels: &Levels) {
        self.first_speed = levels.levels[self.level].speed;
        (self.phase, self.speed) = (Phase::Serve, self.first_speed);
        (self.wide, self.fire, self.drought) = (0, 0, 0);
    }

    /// Gives the place on the paddle that the serve is aimed from: a little off its middle.
    pub(super) fn serve(&mut self, at: Vec2) -> f32 {
        (self.phase, self.run) = (Phase::Rally, 0);
        self.calls.push(Call::Return(at));
        (0.15 + 0.2 * self.random.f32()) * if self.random.bool() { 1.0 } else { -1.0 }
    }

    pub(super) fn take_return(&mut self, at: Vec2) {
        (self.speed, self.run) = ((self.speed + QUICKENING * self.first_speed).min(TOP_SPEED * self.first_speed), 0);
        self.calls.push(Call::Return(at));
    }

    /// Scores a brick, and gives what falls from it.
    pub(super) fn smash(&mut self, brick: Brick) -> Option<Gift> {
        use Gift::*;

        (self.run, self.drought) = (self.run + 1, 0);
        let points = BRICK_POINTS * self.run.min(LONGEST_RUN);
        self.score += points;
        self.calls.push(Call::Break(brick, points));
        if brick.kind == Kind::Prize {
            return Some(Multiball);
        }
        let gifts = [Multiball, Multiball, Wide, Wide, Wide, Slow, Slow, Fire, Fire, Life];
        Some(gifts[usize::from(self.random.u8(..gifts.len() as u8))]).filter(|_| self.random.u8(..GIFT_ODDS) == 0)
    }

    pub(super) fn catch(&mut self, gift: Gift) {
        self.calls.push(Call::Caught(gift));
        match gift {
            Gift::Multiball => {}
            Gift::Wide => self.wide = WIDE,
            Gift::Slow => self.speed = self.first_speed,
            Gift::Fire => self.fire = FIRE,
            Gift::Life => self.lives = (self.lives + 1).min(MAX_LIVES),
        }
    }

    /// Ends a step of a rally, and returns whether help is due.
    pub(super) fn tick(&mut self) -> bool {
        (self.wide, self.fire) = (self.wide.saturating_sub(1), self.fire.saturating_sub(1));
        self.drought = (self.drought + 1) % DROUGHT;
        self.drought == 0
    }

    pub(super) fn miss(&mut self, levels: &Levels) {
        self.calls.push(Call::Miss);
        self.lives -= 1;
        self.ready(levels);
        if self.lives == 0 {
            self.phase = Phase::Lost;
        }
    }

    pub(super) fn clear(&mut self, levels: &Levels) {
        /// For each life in hand.
        const BONUS: u32 = 500;

        self.score += BONUS * self.lives;
        self.calls.push(Call::Clear(BONUS * self.lives));
        if self.level + 1 == levels.levels.len() {
            self.phase = Phase::Won;
        } else {
            (self.phase, self.level) = (Phase::Interval(INTERVAL), self.level + 1);
        }
    }
}
