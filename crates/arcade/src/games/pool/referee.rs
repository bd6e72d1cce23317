//! The rules of eight-ball. They see only the tally of each shot.

use super::{
    Shot, Tally,
    layout::{BALLS, CUE, EIGHT},
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The balls that a break must drive to a cushion, if it pots none.
const BREAK_CUSHIONS: usize = 4;

/// How strictly a game is played.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    /// Every ball is called, and an illegal break is racked again
    #[default]
    Called,
    /// Only the eight is called, and an illegal break gives ball in hand
    Casual,
}

impl Rules {
    /// The rules of a replay that names none.
    pub(super) fn of_version_1() -> Self {
        Self::Casual
    }
}

/// A player's seven balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Group {
    /// 1 to 7.
    Solids,
    /// 9 to 15.
    Stripes,
}

impl Group {
    /// Its balls.
    pub fn numbers(self) -> Range<usize> {
        match self {
            Self::Solids => 1..EIGHT,
            Self::Stripes => EIGHT + 1..BALLS,
        }
    }
}

/// What gives the other player ball in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foul {
    /// The cue ball was potted.
    Scratch,
    /// This ball left the table.
    OffTable(usize),
    /// The cue ball hit nothing.
    NoHit,
    /// It first hit this ball, which was not the player's to hit.
    WrongBall(usize),
    /// After the hit, no ball was potted or reached a cushion.
    NoCushion,
    /// The break potted nothing, and drove fewer than four balls to a cushion.
    WeakBreak,
}

/// The decision on a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    /// The player shoots again.
    Potted,
    /// The player shoots again, and the groups are now decided.
    Claimed(Group),
    /// It is the other's turn.
    Missed,
    /// So too: a ball of the player's own went down, but not as it was called.
    NotAsCalled,
    /// The break was illegal. The balls are racked again, and the other player breaks.
    Rerack,
    /// It is the other's turn, with ball in hand.
    Foul(Foul),
    /// The eight went where it was called.
    Won,
    /// Lost: the eight went down before the player's own balls had.
    EarlyEight,
    /// Lost: it went into another pocket.
    WrongPocket,
    /// Lost: it went down in a foul.
    FoulEight(Foul),
}

/// How a game stands between shots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Referee {
    /// The rule set.
    #[serde(default = "Rules::of_version_1")]
    pub rules: Rules,
    /// The player to shoot, 0 or 1.
    pub turn: usize,
    /// Whether the break has been played.
    pub broken: bool,
    /// The player who has the solids, unless the table is open.
    pub solids: Option<usize>,
    /// Which balls are gone, by number.
    pub gone: [bool; BALLS],
    /// Once there is one.
    pub winner: Option<usize>,
}

impl Referee {
    /// A player's group, or `None` while the table is open.
    pub fn group(&self, player: usize) -> Option<Group> {
        self.solids.map(|solids| if solids == player { Group::Solids } else { Group::Stripes })
    }

    /// Whether the player to shoot has only the eight left.
    pub fn is_on_eight(&self) -> bool {
        (1..BALLS).all(|number| self.gone[number] || !self.owns(number))
    }

    /// Whether the player to shoot must name a ball for the pocket.
    pub fn wants_ball(&self) -> bool {
        self.broken && self.rules == Rules::Called && !self.is_on_eight()
    }

    /// Whether the player to shoot must call a pocket.
    pub fn wants_pocket(&self) -> bool {
        self.wants_ball() || self.is_on_eight()
    }

    /// While the table is open, either group will do.
    fn owns(&self, number: usize) -> bool {
        self.group(self.turn).map_or(number != CUE && number != EIGHT, |group| group.numbers().contains(&number))
    }

    /// Whether the player to shoot may hit this ball first.
    pub fn may_hit(&self, number: usize) -> bool {
        self.owns(number) || (number == EIGHT && (self.is_on_eight() || !self.broken))
    }

    /// How many of a player's balls are down; 8 for the winner.
    pub fn score(&self, player: usize) -> u32 {
        let down = self.group(player).map_or(0, |group| group.numbers().filter(|&number| self.gone[number]).count());
        (if self.winner == Some(player) { EIGHT } else { down }) as u32
    }

    fn is_illegal_break(&self, tally: &Tally) -> bool {
        let driven = tally.cushioned.iter().filter(|&&number| number != CUE).count();
        !self.broken && driven < BREAK_CUSHIONS && tally.down.iter().all(|&(number, _)| number == CUE)
    }

    fn foul(&self, tally: &Tally) -> Option<Foul> {
        if let Some(&(number, _)) = tally.down.iter().find(|(_, pocket)| pocket.is_none()) {
            return Some(Foul::OffTable(number));
        }
        match tally.first_hit {
            _ if tally.down.iter().any(|&(number, _)| number == CUE) => Some(Foul::Scratch),
            None => Some(Foul::NoHit),
            Some(number) if !self.may_hit(number) => Some(Foul::WrongBall(number)),
            _ if !tally.down.is_empty() => None,
            _ if self.is_illegal_break(tally) => Some(Foul::WeakBreak),
            _ => tally.cushioned.is_empty().then_some(Foul::NoCushion),
        }
    }

    /// Rules on what came of a shot, and moves the game on.
    pub fn rule(&mut self, tally: &Tally, shot: &Shot) -> Ruling {
        let other = 1 - self.turn;
        if self.rules == Rules::Called && self.is_illegal_break(tally) {
            self.turn = other;
            return Ruling::Rerack;
        }
        // An eight that goes down on the break is only put back.
        let eight = tally.down.iter().find(|&&(number, _)| number == EIGHT && self.broken);
        let mut own = tally.down.iter().filter(|&&(number, _)| self.may_hit(number));
        let is_called = |number, pocket| !self.wants_ball() || (shot.ball == Some(number) && pocket == Some(shot.call));
        let made = own.clone().find(|&&(number, pocket)| is_called(number, pocket)).map(|&(number, _)| number);
        let ruling = match (eight, self.foul(tally), made) {
            (Some(_), ..) if !self.is_on_eight() => Ruling::EarlyEight,
            (Some(_), Some(foul), _) => Ruling::FoulEight(foul),
            (Some(&(_, pocket)), ..) if pocket != Some(shot.call) => Ruling::WrongPocket,
            (Some(_), ..) => Ruling::Won,
            (_, Some(foul), _) => Ruling::Foul(foul),
            (.., None) if own.next().is_some() => Ruling::NotAsCalled,
            (.., None) => Ruling::Missed,
            (.., Some(_)) if self.solids.is_some() || !self.broken => Ruling::Potted,
            (.., Some(number)) => Ruling::Claimed(if number < EIGHT { Group::Solids } else { Group::Stripes }),
        };
        for &(number, _) in &tally.down {
            self.gone[number] = number != CUE && (number != EIGHT || self.broken);
        }
        match ruling {
            Ruling::Potted => {}
            Ruling::Claimed(group) => self.solids = Some(if group == Group::Solids { self.turn } else { other }),
            Ruling::Missed | Ruling::NotAsCalled | Ruling::Rerack | Ruling::Foul(_) => self.turn = other,
            Ruling::Won => self.winner = Some(self.turn),
            Ruling::EarlyEight | Ruling::WrongPocket | Ruling::FoulEight(_) => self.winner = Some(other),
        }
        self.broken = true;
        ruling
    }
}
