//! One player's line of the score sheet.

use serde::{Deserialize, Serialize};

/// Frames in a game.
pub const FRAMES: usize = 10;
const RACK: u8 = 10;

/// Why a roll or a score was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    /// Fewer than no pins.
    #[error("a roll cannot be negative")]
    Negative,
    /// More pins than were standing.
    #[error("there are not that many pins standing")]
    TooMany,
    /// A roll after the last.
    #[error("the game is over")]
    Over,
    /// A score before the last roll.
    #[error("the game is not over")]
    Unfinished,
}

/// What a roll is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// A whole rack with its first ball.
    Strike,
    /// The rest of a rack with its second.
    Spare,
    /// This many pins, leaving a split.
    Split(u8),
    /// This many pins.
    Count(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Roll {
    frame: usize,
    pins: u8,
    mark: Mark,
}

/// The rolls so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card(Vec<Roll>);

impl Card {
    /// Whether scoring its rolls again gives the same card.
    pub(super) fn is_valid(&self) -> bool {
        let mut again = Self::default();
        let mut rolls = self.0.iter();
        rolls.all(|roll| again.roll_leaving(roll.pins.into(), matches!(roll.mark, Mark::Split(_))).is_ok())
            && again == *self
    }

    /// Writes down a roll.
    pub fn roll(&mut self, pins: i32) -> Result<Mark, ScoreError> {
        self.roll_leaving(pins, false)
    }

    /// Writes down a roll, which is marked if it is a rack's first and what it leaves is a `split`.
    pub fn roll_leaving(&mut self, pins: i32, split: bool) -> Result<Mark, ScoreError> {
        let frame = self.frame().ok_or(ScoreError::Over)?;
        let (first, standing) = self.leave().map_or((true, RACK), |standing| (false, standing));
        let pins = match u8::try_from(pins) {
            Ok(pins) if pins <= standing => pins,
            _ => return Err(if pins < 0 { ScoreError::Negative } else { ScoreError::TooMany }),
        };
        let mark = match (first, pins == standing) {
            (true, true) => Mark::Strike,
            (false, true) => Mark::Spare,
            (true, false) if split => Mark::Split(pins),
            _ => Mark::Count(pins),
        };
        self.0.push(Roll { frame, pins, mark });
        Ok(mark)
    }

    /// The frame that the next roll belongs to, from 0, unless the game is over.
    pub fn frame(&self) -> Option<usize> {
        let frame = self.0.last().map_or(0, |roll| roll.frame);
        let marks: Vec<_> = self.marks(frame).collect();
        let cleared = marks.iter().any(|mark| matches!(mark, Mark::Strike | Mark::Spare));
        let complete = match (cleared, frame + 1 == FRAMES) {
            (false, _) => marks.len() == 2,
            (true, last) => !last || marks.len() == 3,
        };
        Some(frame + usize::from(complete)).filter(|&frame| frame < FRAMES)
    }

    /// How many pins the next roll has to clear, if it is the second at a rack.
    pub fn leave(&self) -> Option<u8> {
        let second_ball_due = self.0.iter().fold(false, |due, roll| !due && roll.mark != Mark::Strike);
        self.0.last().filter(|_| second_ball_due && self.frame().is_some()).map(|roll| RACK - roll.pins)
    }

    /// The marks in a frame.
    pub fn marks(&self, frame: usize) -> impl Iterator<Item = Mark> {
        self.0.iter().filter(move |roll| roll.frame == frame).map(|roll| roll.mark)
    }

    /// How many strikes in a row have just been rolled.
    pub fn streak(&self) -> usize {
        self.0.iter().rev().take_while(|roll| roll.mark == Mark::Strike).count()
    }

    /// For each frame begun: its pins so far, bonus included, and whether those are final.
    fn frame_scores(&self) -> impl Iterator<Item = (u32, bool)> {
        (0..FRAMES).map_while(|frame| {
            let rolls = &self.0[self.0.iter().position(|roll| roll.frame == frame)?..];
            let cleared = rolls[0].mark == Mark::Strike || rolls.get(1).is_some_and(|roll| roll.mark == Mark::Spare);
            let counted = if cleared { 3 } else { 2 };
            Some((rolls.iter().take(counted).map(|roll| u32::from(roll.pins)).sum(), rolls.len() >= counted))
        })
    }

    /// The running total after each frame whose score is final.
    pub fn totals(&self) -> impl Iterator<Item = u32> {
        self.frame_scores().scan(0, |total, (pins, settled)| {
            *total += pins;
            settled.then_some(*total)
        })
    }

    /// What has been scored so far, with the bonuses earned so far.
    pub fn so_far(&self) -> u32 {
        self.frame_scores().map(|(pins, _)| pins).sum()
    }

    /// The final score.
    pub fn score(&self) -> Result<u32, ScoreError> {
        self.frame().map_or(Ok(self.so_far()), |_| Err(ScoreError::Unfinished))
    }
}
