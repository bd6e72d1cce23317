//! Bots. They see what a player sees and answer with a [`Stick`], late and inexactly.

use super::{Game, Input, Phase, Rules, Seat, Side, Stick, classic, matchplay, prediction::BallPredictor, tactics};
use crate::rules::{prelude::*, session::HZ};
use serde::{Deserialize, Serialize};

/// How well a bot plays.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Slow and kind: it never jumps.
    Kitten,
    /// Jumps, but does not look where you are.
    Tomcat,
    /// Spikes at the space you have left.
    Tiger,
}

/// These values were fitted by playing the bots against each other.
pub(super) struct Skill {
    /// Steps before it responds to a new course.
    pub reaction: u32,
    /// The share of a cat's speed that it uses.
    pub pace: f32,
    /// Its greatest error in position under match rules, in metres.
    pub slop: f32,
    /// The same under classic rules, where it misses when the error passes about 15.
    pub classic_slop: f32,
    /// How many seconds into a jump it can time a hit; 0 is standing.
    pub leaps: &'static [f32],
    /// Whether it aims away from its opponent.
    pub cunning: bool,
}

impl Strength {
    fn skill(self) -> Skill {
        match self {
            Self::Kitten => {
                Skill { reaction: 18, pace: 0.6, slop: 0.6, classic_slop: 26.0, leaps: &[0.0], cunning: false }
            }
            Self::Tomcat => {
                Skill { reaction: 14, pace: 0.75, slop: 0.4, classic_slop: 18.0, leaps: &[0.0, 0.3], cunning: false }
            }
            Self::Tiger => Skill {
                reaction: 8,
                pace: 1.0,
                slop: 0.1,
                classic_slop: 10.0,
                leaps: &[0.0, 0.2, 0.3, 0.36],
                cunning: true,
            },
        }
    }
}

/// Errors double over this many touches, so that every rally ends. A classic ball is far longer in the air.
const MATCH_STAMINA: f32 = 20.0;
const CLASSIC_STAMINA: f32 = 7.0;

/// The share of its error that is left when it serves, since that ball drops straight onto it.
const SERVING_SLOP: f32 = 0.2;

/// Where to be, and when to jump.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub x: f32,
    /// In steps from now.
    pub jump_in: Option<u32>,
}

#[derive(Clone)]
struct Bot {
    strength: Strength,
    random: fastrand::Rng,
    /// The course of the ball that it has noticed, and the steps until it responds to it.
    noticed: Option<(u32, u32)>,
    plan: Option<Plan>,
}

/// The bots in a game. They only fill [`Input`], so a replay can do without them.
#[derive(Resource, Clone)]
pub struct Bots([Option<Bot>; 2]);

impl Bots {
    pub(super) fn new(seats: [Seat; 2], random: &mut fastrand::Rng) -> Self {
        Self(seats.map(|seat| match (seat, random.fork()) {
            (Seat::Bot(strength), random) => Some(Bot { strength, random, noticed: None, plan: None }),
            (Seat::Person, _) => None,
        }))
    }

    /// Who plays a side now.
    pub fn seat(&self, side: Side) -> Seat {
        self.0[side as usize].as_ref().map_or(Seat::Person, |bot| Seat::Bot(bot.strength))
    }

    /// Hands a side to a person.
    pub fn dismiss(&mut self, side: Side) {
        self.0[side as usize] = None;
    }
}

/// Has the bots decide between two steps, as they must when a step may be run more than once.
pub fn ask(world: &mut World) -> Input {
    // Moves the cats' transforms from their interpolated poses to their simulated ones.
    world.run_schedule(FixedFirst);
    world.run_system_cached(decide).ok();
    *world.resource()
}

pub(super) fn decide(
    mut bots: ResMut<Bots>,
    mut input: ResMut<Input>,
    game: Res<Game>,
    predictor: BallPredictor,
    cats: Query<(&Side, &Transform)>,
) {
    let mut places = [0.0; 2];
    for (&side, place) in &cats {
        places[side as usize] = place.translation.x;
    }
    let speed = match game.rules {
        Rules::Classic => classic::CAT_SPEED,
        Rules::Match => matchplay::CAT_SPEED,
    };
    for side in Side::BOTH {
        let Some(bot) = &mut bots.0[side as usize] else { continue };
        bot.think(&game, side, &predictor, places);
        let pace = bot.strength.skill().pace;
        input.0[side as usize] = bot.plan.as_mut().map_or_else(Stick::default, |plan| {
            let run = (plan.x - places[side as usize]) * HZ as f32 / speed;
            let jump = plan.jump_in == Some(0);
            plan.jump_in = plan.jump_in.and_then(|steps| steps.checked_sub(1));
            Stick::new(run.clamp(-pace, pace), jump)
        });
    }
}

impl Bot {
    fn think(&mut self, game: &Game, side: Side, predictor: &BallPredictor, places: [f32; 2]) {
        let skill = self.strength.skill();
        let wait = match self.noticed {
            Some((course, wait)) if course == game.course => wait.saturating_sub(1),
            _ => skill.reaction + 1,
        };
        self.noticed = Some((game.course, wait));
        match game.phase {
            Phase::Rally if wait == 1 => {}
            Phase::Rally => return,
            Phase::Serve(..) => return self.plan = Some(tactics::ready(side)),
            Phase::Dead(..) | Phase::Won(_) => return self.plan = None,
        }
        let error = 2.0 * self.random.f32() - 1.0;
        let tired = |stamina: f32| 1.0 + game.rally as f32 / stamina;
        let (plan, slop) = match game.rules {
            Rules::Classic => (tactics::classic(side, predictor), skill.classic_slop * tired(CLASSIC_STAMINA)),
            Rules::Match => (
                tactics::choose(game, side, predictor, places, &skill, self.random.f32()),
                skill.slop * if game.rally == 0 { SERVING_SLOP } else { tired(MATCH_STAMINA) },
            ),
        };
        self.plan = plan.map(|plan| Plan { x: plan.x + error * slop, ..plan });
    }
}
