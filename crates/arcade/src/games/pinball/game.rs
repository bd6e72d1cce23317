//! Points, lamps and goals. Nothing here knows of the physics.

use super::{Nudge, Part, Side, Table};
use crate::rules::{prelude::*, replay::counters_in_range, session::HZ};
use serde::{Deserialize, Serialize};

/// In a game.
pub const BALLS: u32 = 3;
pub const MAX_MULTIPLIER: u32 = 5;
const MULTIBALL: u32 = 3;
/// For this many steps from its first switch, a ball that drains is given back.
const BALL_SAVE: u32 = 12 * HZ;
/// An orbit within this many steps of the last is worth more.
const COMBO: u32 = 8 * HZ;
/// Steps before a fallen bank stands up, and before each ball is served.
const PAUSE: u32 = HZ;
/// The machine's own plunge, in steps: it pulls for the first of these, and then rests for the second.
const PLUNGE: (u32, u32) = (50, 30);
/// A nudge swings the tilt bob for this many steps. Swings add up.
const SWAY: u32 = 3 * HZ;

/// Something that has happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    /// A flipper button went down, or came up.
    Flip(Side, bool),
    /// The plunger was let go.
    Plunge,
    /// A part's switch closed.
    Switch(Part),
    /// The last target of a bank fell.
    Bank,
    /// The last letter was lit.
    Word,
    /// The plunge found the flashing lane.
    SkillShot,
    /// The last bank was cleared.
    MultiballLit,
    /// Multiball began.
    Multiball,
    /// An orbit during multiball.
    Jackpot,
    /// A ball drained, and is given back.
    Saved,
    /// A ball drained for good.
    Drained,
    /// The table was shoved.
    Nudge(Nudge),
    /// One more shove now would tilt it.
    Danger,
    /// It was shoved too often.
    Tilt,
}

/// What the rules announce.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Call {
    /// What happened.
    pub feat: Feat,
    /// Where, if anywhere.
    pub at: Vec2,
    /// What it scored.
    pub points: u32,
}

/// A row of drop targets.
#[derive(Serialize, Deserialize, Clone, Default)]
pub struct Bank {
    /// A bit for each target that is down.
    pub fallen: u16,
    /// Whether it has been cleared since the last multiball.
    pub lit: bool,
    /// Once all are down, the steps until they stand up.
    pub rising: Option<u32>,
}

/// The state of a game, apart from its bodies. It exists only while pinball is played.
#[derive(Resource, Serialize, Deserialize, Clone, Default)]
pub struct Game {
    /// The points so far.
    pub score: u32,
    /// The ball in play, from 1. The game is over when it has passed [`BALLS`].
    pub ball: u32,
    /// All points are multiplied by this.
    pub multiplier: u32,
    /// Whether the left and the right coils are on.
    pub flippers: [bool; 2],
    /// Whether each lane is lit.
    pub lanes: Vec<bool>,
    /// The state of each bank.
    pub banks: Vec<Bank>,
    /// Whether the ball has yet to close a switch.
    pub fresh: bool,
    /// The lane that a skill shot must find.
    pub skill_lane: Option<usize>,
    /// Whether multiball is on.
    pub multiball: bool,
    /// Orbits in a row, and the steps left to add to them.
    pub combo: (u32, u32),
    /// The steps left in which a drained ball is given back.
    pub save: u32,
    /// Whether the flippers are dead until the ball drains.
    pub tilted: bool,
    /// Whether the machine works the plunger, as it does for a ball that is saved or added.
    pub automatic: bool,
    /// Balls that wait to be served, and the steps until the next may be.
    queue: (u32, u32),
    plunge: u32,
    pulling: bool,
    sway: u32,
    seed: u64,
    #[serde(skip)]
    pub(super) calls: Vec<Call>,
}

impl Game {
    pub(super) fn new(table: &Table, seed: u64) -> Self {
        let (lanes, banks) = (vec![false; table.lanes.len()], vec![default(); table.banks.len()]);
        let mut game = Self { lanes, banks, seed, ..default() };
        game.next_ball(table);
        game.queue.1 = 0;
        game
    }

    pub(super) fn is_valid(&self, table: &Table) -> bool {
        (self.lanes.len(), self.banks.len()) == (table.lanes.len(), table.banks.len())
            && self.skill_lane.is_none_or(|lane| lane < self.lanes.len())
            && self.multiplier <= MAX_MULTIPLIER
            && counters_in_range([self.ball, self.combo.0, self.queue.0, self.sway])
    }

    /// Whether the last ball has drained.
    pub fn is_over(&self) -> bool {
        self.ball > BALLS
    }

    /// Whether the next orbit starts multiball.
    pub fn is_multiball_lit(&self) -> bool {
        !self.multiball && !self.banks.is_empty() && self.banks.iter().all(|bank| bank.lit)
    }

    /// Returns whether the plunger is being pulled, by hand or by the machine.
    pub(super) fn pull(&mut self, by_hand: bool) -> bool {
        let pulling = by_hand || self.plunge > PLUNGE.1;
        if std::mem::replace(&mut self.pulling, pulling) && !pulling {
            self.call(Feat::Plunge, Vec2::ZERO, 0);
        }
        pulling
    }

    fn call(&mut self, feat: Feat, at: Vec2, worth: u32) {
        let points = worth * self.multiplier;
        self.score = self.score.saturating_add(points);
        self.calls.push(Call { feat, at, points });
    }

    fn next_ball(&mut self, table: &Table) {
        self.ball += 1;
        (self.multiplier, self.save, self.sway, self.combo) = (1, BALL_SAVE, 0, (0, 0));
        (self.fresh, self.tilted, self.automatic) = (true, false, false);
        self.queue = (u32::from(!self.is_over()), PAUSE);
        self.skill_lane = fastrand::Rng::with_seed(self.seed ^ u64::from(self.ball) << 32).choice(table.lettered());
    }

    /// Takes the flipper buttons. Each press also moves the lit letters one lane its way.
    pub(super) fn press(&mut self, table: &Table, buttons: [bool; 2]) {
        for side in [Side::Left, Side::Right] {
            let on = buttons[side as usize] && !self.tilted && !self.is_over();
            if std::mem::replace(&mut self.flippers[side as usize], on) == on {
                continue;
            }
            self.call(Feat::Flip(side, on), Vec2::ZERO, 0);
            let mut lanes = table.lettered();
            if side == Side::Right {
                lanes.reverse();
            }
            lanes.windows(2).filter(|_| on).for_each(|pair| self.lanes.swap(pair[0], pair[1]));
        }
    }

    /// Swings the tilt bob, unless the next ball has yet to be served.
    pub(super) fn nudge(&mut self, nudge: Nudge) {
        self.call(Feat::Nudge(nudge), Vec2::ZERO, 0);
        let is_table_empty = self.queue.0 > 0 && !self.multiball;
        if self.tilted || self.is_over() || is_table_empty {
            return;
        }
        self.sway += SWAY;
        if self.sway > 3 * SWAY {
            (self.tilted, self.fresh, self.save, self.queue.0) = (true, false, 0, 0);
            self.call(Feat::Tilt, Vec2::ZERO, 0);
        } else if self.sway > 2 * SWAY {
            self.call(Feat::Danger, Vec2::ZERO, 0);
        }
    }

    pub(super) fn close_switch(&mut self, table: &Table, part: Part, at: Vec2) {
        if let Part::Target { bank, index } = part {
            self.banks[bank].fallen |= 1 << index;
            let cleared = self.banks[bank].fallen.count_ones() as usize == table.banks[bank].targets().count();
            self.banks[bank].rising = cleared.then_some(PAUSE);
        }
        if self.tilted {
            return;
        }
        if std::mem::take(&mut self.fresh) && self.skill_lane.map(Part::Lane) == Some(part) {
            self.call(Feat::SkillShot, at, 5000);
        }
        let switch = Feat::Switch(part);
        match part {
            Part::Bumper(_) => self.call(switch, at, 100),
            Part::Slingshot(_) => self.call(switch, at, 10),
            Part::Target { bank, .. } => {
                self.call(switch, at, 500);
                if self.banks[bank].rising.is_some() {
                    self.clear_bank(bank, table.banks[bank].middle());
                }
            }
            Part::Lane(lane) => {
                self.call(switch, at, 250);
                self.lanes[lane] = table.lanes[lane].letter.is_some();
                if self.lanes[lane] && table.lettered().into_iter().all(|lane| self.lanes[lane]) {
                    self.spell_word(at);
                }
            }
            Part::Orbit => self.orbit(at),
            Part::Flipper(_) | Part::Plunger => {}
        }
    }

    fn clear_bank(&mut self, bank: usize, at: Vec2) {
        self.call(Feat::Bank, at, 3000);
        if !self.multiball && !std::mem::replace(&mut self.banks[bank].lit, true) && self.is_multiball_lit() {
            self.call(Feat::MultiballLit, at, 0);
        }
    }

    fn spell_word(&mut self, at: Vec2) {
        self.call(Feat::Word, at, 5000);
        self.lanes.fill(false);
        (self.multiplier, self.save) = ((self.multiplier + 1).min(MAX_MULTIPLIER), BALL_SAVE);
    }

    fn orbit(&mut self, at: Vec2) {
        /// The most that a combo multiplies an orbit by.
        const LONGEST: u32 = 5;

        self.combo = (if self.combo.1 > 0 { (self.combo.0 + 1).min(LONGEST) } else { 1 }, COMBO);
        if self.multiball {
            self.call(Feat::Jackpot, at, 10_000 * self.combo.0);
        } else if self.is_multiball_lit() {
            self.banks.iter_mut().for_each(|bank| bank.lit = false);
            (self.multiball, self.automatic, self.save) = (true, true, BALL_SAVE);
            self.queue.0 += MULTIBALL - 1;
            self.call(Feat::Multiball, at, 10_000);
        } else {
            self.call(Feat::Switch(Part::Orbit), at, 2000 * self.combo.0);
        }
    }

    pub(super) fn drain(&mut self, at: Vec2) {
        if self.save == 0 {
            return self.call(Feat::Drained, at, 0);
        }
        self.call(Feat::Saved, at, 0);
        (self.queue.0, self.automatic, self.fresh) = (self.queue.0 + 1, true, false);
        if !self.multiball {
            self.save = 0;
        }
    }

    /// Ends a step that leaves `balls` on the table, of which one may be `waiting` on the plunger.
    pub(super) fn tick(&mut self, table: &Table, balls: u32, waiting: bool) {
        let rising = self.banks.iter_mut().filter_map(|bank| bank.rising.as_mut());
        let save = (!self.fresh).then_some(&mut self.save);
        for timer in [&mut self.combo.1, &mut self.queue.1, &mut self.plunge, &mut self.sway]
            .into_iter()
            .chain(rising)
            .chain(save)
        {
            *timer = timer.saturating_sub(1);
        }
        if waiting && self.plunge == 0 && (self.automatic || self.tilted) {
            self.plunge = PLUNGE.0 + PLUNGE.1;
        }
        self.multiball &= balls + self.queue.0 > 1;
        if balls + self.queue.0 == 0 && !self.is_over() {
            self.next_ball(table);
        }
    }

    /// Takes a ball from the queue, if one is due.
    pub(super) fn serve(&mut self) -> bool {
        let due = self.queue.0 > 0 && self.queue.1 == 0;
        if due {
            self.queue = (self.queue.0 - 1, PAUSE);
        }
        due
    }
}
