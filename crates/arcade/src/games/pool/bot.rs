//! A bot plays each shot that it can think of on a copy of the world, and picks the one that ends best.
//!
//! It simulates a fixed number of steps in each step of the game, so it never delays a frame,
//! and its choice does not depend on the speed of the machine.

use super::{
    Game, Input, Layout, Referee, Ruling, Seat, Shot, Tally,
    layout::{self, CUE},
    table::{self, FOOT_SPOT, HEAD_STRING, below},
    tactics::{self, Pot},
};
use bevy::math::{Vec2, vec2};
use bevy_carom::carom::{Result, d3::*};
use std::{collections::VecDeque, f32::consts::TAU};

/// The steps simulated on copies in one step of the game.
const PACE: u32 = 80;
/// The steps for which it shows its shot before playing it.
const SETTLING: u32 = 70;
/// Ways to play a pot, plainest first: a multiple of the least speed that would do, and where the tip strikes.
const STROKES: [(f32, Vec2); 6] = [
    (1.5, Vec2::ZERO),
    (2.4, vec2(0.0, -0.9)),
    (1.7, vec2(0.0, 0.8)),
    (2.6, vec2(0.0, -0.3)),
    (2.0, vec2(0.6, 0.4)),
    (2.0, vec2(-0.6, 0.4)),
];
/// The most speed that it trusts a pocket to take, and the speeds between which it plays safe, in m/s.
const FIRMEST: f32 = 5.0;
const SAFETY: [f32; 2] = [0.8, 2.4];
/// The scores of a shot's outcomes, on the scale of the next player's chance, which is from 0 to 1.
const KEEPING_THE_TABLE: f32 = 1.5;
const FOUL: f32 = -3.0;
const THE_GAME: f32 = 10.0;

#[derive(Clone, Copy)]
struct Skill {
    /// The standard deviation of its aim, in radians.
    wobble: f32,
    /// How many pots it rehearses, and how many of the [`STROKES`] for each.
    pots: usize,
    strokes: usize,
    /// How many other shots it rehearses if none of those goes in.
    safeties: usize,
}

impl Seat {
    fn skill(self) -> Option<Skill> {
        let skill =
            |degrees: f32, pots, strokes, safeties| Skill { wobble: degrees.to_radians(), pots, strokes, safeties };
        match self {
            Self::Person => None,
            Self::Novice => Some(skill(1.0, 3, 1, 6)),
            Self::Regular => Some(skill(0.35, 4, 3, 14)),
            Self::Shark => Some(skill(0.08, 5, 6, 30)),
        }
    }
}

/// Where to shoot from, and how.
#[derive(Clone, Copy)]
struct Plan {
    from: Vec2,
    shot: Shot,
    /// That it goes as rehearsed.
    chance: f32,
}

struct Rehearsal {
    plan: Plan,
    world: World,
    tally: Tally,
}

/// One bot's thinking about one shot.
pub struct Search {
    table: World,
    layout: Layout,
    referee: Referee,
    skill: Skill,
    random: fastrand::Rng,
    /// The pots still to try, and how.
    pots: VecDeque<(Pot, (f32, Vec2))>,
    rehearsal: Option<Rehearsal>,
    /// The best so far, and its worth.
    best: Plan,
    worth: f32,
    /// The steps since it ran out of things to try.
    settled: u32,
}

impl Search {
    /// Starts a search, or returns `None` if a person is to shoot.
    pub fn new(game: &Game, table: &World, mut random: fastrand::Rng) -> Option<Self> {
        let (mut skill, layout, referee) = (game.seat().skill()?, Layout::of(table), game.referee);
        let mut best = Plan { from: layout.0[CUE]?, shot: game.shot, chance: 1.0 };
        if !referee.broken {
            // No rehearsal foretells a break.
            (skill.pots, skill.safeties) = (0, 0);
            best.from = vec2(HEAD_STRING, 0.5 * (random.f32() - 0.5));
            best.shot = Shot { aim: table::bearing(FOOT_SPOT - best.from), ..best.shot };
        }
        let easiest = tactics::pots(&layout, &referee, game.is_in_hand()).into_iter().take(skill.pots);
        let pots = easiest.flat_map(|pot| STROKES[..skill.strokes].iter().map(move |&stroke| (pot, stroke))).collect();
        let (table, rehearsal) = (table.clone(), None);
        Some(Self { table, layout, referee, skill, random, pots, rehearsal, best, worth: f32::MIN, settled: 0 })
    }

    /// Runs one step of the search. Aims the best shot so far, and finally plays it with a random error.
    pub fn step(&mut self) -> Result<Input> {
        if let Some(mut rehearsal) = self.rehearsal.take() {
            if rehearsal.tally.run(&mut rehearsal.world, PACE)? {
                self.weigh(&rehearsal);
            } else {
                self.rehearsal = Some(rehearsal);
            }
        } else if let Some(plan) = self.next_plan()? {
            self.rehearsal = Some(self.rehearse(plan)?);
        } else {
            self.settled += 1;
        }
        let (mut shot, press) = (self.best.shot, self.settled > SETTLING);
        if press {
            // The sum of three uniform numbers is close to normal, with a standard deviation of 1.
            shot.aim += self.skill.wobble * (0..3).map(|_| 2.0 * self.random.f32() - 1.0).sum::<f32>();
        }
        Ok(Input { shot: Some(shot), place: Some(self.best.from), press })
    }

    fn rehearse(&self, plan: Plan) -> Result<Rehearsal> {
        let mut world = self.table.clone();
        layout::put(&mut world, CUE, plan.from)?;
        plan.shot.strike(&mut world)?;
        Ok(Rehearsal { plan, world, tally: Tally::default() })
    }

    fn next_plan(&mut self) -> Result<Option<Plan>> {
        if let Some((pot, stroke)) = self.pots.pop_front() {
            return self.sight(&pot, stroke).map(Some);
        }
        if self.worth > 0.0 || self.skill.safeties == 0 {
            return Ok(None);
        }
        self.skill.safeties -= 1;
        Ok(Some(self.safety()))
    }

    /// Friction between the balls throws the object ball off its line. This sees by how much, and allows for it.
    fn sight(&self, pot: &Pot, (firmness, tip): (f32, Vec2)) -> Result<Plan> {
        let speed = (firmness * pot.least_speed).min(FIRMEST);
        let shot = Shot { aim: pot.aim(pot.line), speed, tip, call: pot.pocket, ball: Some(pot.ball) };
        let mut plan = Plan { from: pot.from, shot, chance: self.chance(pot) };
        let Rehearsal { mut world, mut tally, .. } = self.rehearse(plan)?;
        while tally.first_hit.is_none() && !tally.run(&mut world, 1)? {}
        if let Some(went) = layout::ball(&world, pot.ball).and_then(|ball| below(ball.velocity()).try_normalize()) {
            plan.shot.aim = pot.aim(went.reflect(pot.line.perp()));
        }
        Ok(plan)
    }

    /// A shot at any part of any ball that it may hit or, until one of those proves legal, sometimes at a cushion.
    fn safety(&mut self) -> Plan {
        let (from, random) = (self.best.from, &mut self.random);
        let targets: Vec<_> = self.layout.objects().filter(|&(number, _)| self.referee.may_hit(number)).collect();
        let aim = match random.choice(targets) {
            Some((_, object)) if self.worth > FOUL || self.skill.safeties.is_multiple_of(3) => {
                let across = (object - from).normalize_or_zero().perp() * table::RADIUS;
                table::bearing(object - from + across * (3.0 * random.f32() - 1.5))
            }
            _ => TAU * random.f32(),
        };
        let speed = SAFETY[0] + (SAFETY[1] - SAFETY[0]) * random.f32();
        Plan { from, shot: Shot { aim, speed, ..Shot::default() }, chance: 0.1 }
    }

    /// The approximate probability that the bot makes this pot.
    fn chance(&self, pot: &Pot) -> f32 {
        pot.leeway / (pot.leeway + 2.0 * self.skill.wobble)
    }

    fn weigh(&mut self, Rehearsal { plan, world, tally }: &Rehearsal) {
        let (mut plan, mut referee) = (*plan, self.referee);
        // The bot calls what went down in the simulation.
        if let Some(&(ball, Some(pocket))) = tally.down.iter().find(|down| referee.may_hit(down.0)) {
            plan.shot = Shot { ball: Some(ball), call: pocket, ..plan.shot };
        }
        let ruling = referee.rule(tally, &plan.shot);
        let next = tactics::pots(&Layout::of(world), &referee, false).first().map_or(0.0, |pot| self.chance(pot));
        let worth = match ruling {
            Ruling::Won => THE_GAME * plan.chance,
            Ruling::Potted | Ruling::Claimed(_) => (KEEPING_THE_TABLE + next) * plan.chance,
            Ruling::Missed | Ruling::NotAsCalled => -next,
            Ruling::Foul(_) | Ruling::Rerack => FOUL,
            Ruling::EarlyEight | Ruling::WrongPocket | Ruling::FoulEight(_) => -THE_GAME,
        };
        if worth > self.worth {
            (self.best, self.worth) = (plan, worth);
        }
    }
}
