//! Bounds the work of the queue in one step.

use crate::base::NONE;
use crate::math::{Dim, Twist};
use crate::tuning::{BODY_IMPACTS, CALMING_LOSS, IMPACTS_PER_BODY, RUNAWAY};
use crate::world::State;

/// How many bodies may use their whole budget before the world's budget applies.
const BUSY_BODIES: usize = 8;
/// A calmed body stays so for the rest of this step and all of the next.
const CALM_STEPS: u8 = 2;
/// An ordinary turn in the queue takes about as long as either of these.
const ROW_UPDATES_PER_TURN: usize = 100;
const SWEEP_ROUNDS_PER_TURN: usize = 8;
/// Joints that pull a body into a wall never come to terms, so a jointed body's turn counts as this
/// many, and its work this many times over.
const JOINTED_TURNS: u32 = 40;
const JOINTED_SHARE: u32 = 4;

/// The queue's notes on a body, for one step.
#[derive(Clone, Copy)]
pub struct BodyBudget {
    /// Its place in the present group.
    pub member: u32,
    /// Held still, and immovable, until the step ends.
    pub stopped: bool,
    pub removed: bool,
    turns: u32,
    loss: f32,
}

impl BodyBudget {
    const CLEAR: Self = Self { member: NONE, stopped: false, removed: false, turns: 0, loss: 0.0 };
}

#[derive(Default)]
pub struct Budgets<D: Dim> {
    by_body: Vec<BodyBudget>,
    used: Vec<u32>,
    /// The velocities that stopped bodies get back.
    held: Vec<(u32, Twist<D>)>,
    turns_left: usize,
}

impl<D: Dim> Budgets<D> {
    /// A prediction gains bodies as it comes near them.
    pub fn make_room(&mut self, state: &State<D>) {
        self.by_body.resize(state.motion_bounds.len(), BodyBudget::CLEAR);
    }

    pub fn open(&mut self, state: &State<D>) {
        self.make_room(state);
        self.turns_left = BUSY_BODIES * BODY_IMPACTS as usize + IMPACTS_PER_BODY * state.awake.len();
    }

    pub fn close(&mut self, state: &mut State<D>) {
        self.used.drain(..).for_each(|body| self.by_body[body as usize] = BodyBudget::CLEAR);
        self.held.drain(..).for_each(|(body, velocity)| state.bodies[body].set_velocity(velocity));
    }

    #[inline]
    pub fn get(&self, body: u32) -> &BodyBudget {
        &self.by_body[body as usize]
    }

    /// Counts a turn in the queue.
    #[inline]
    pub fn enrol(&mut self, body: u32) -> &mut BodyBudget {
        let budget = &mut self.by_body[body as usize];
        if budget.turns == 0 {
            self.used.push(body);
        }
        budget.turns += 1;
        self.turns_left = self.turns_left.saturating_sub(1);
        budget
    }

    /// Ends a body's turn. One that took unusual work counts as several.
    #[inline]
    pub fn release(&mut self, body: u32, row_updates: usize, sweep_rounds: usize, is_jointed: bool) {
        let turns = (row_updates / ROW_UPDATES_PER_TURN + sweep_rounds / SWEEP_ROUNDS_PER_TURN) as u32;
        self.by_body[body as usize].member = NONE;
        self.by_body[body as usize].turns += if is_jointed { turns * JOINTED_SHARE + JOINTED_TURNS } else { turns };
        self.turns_left = self.turns_left.saturating_sub(turns as usize);
    }

    /// For a body that has been enrolled.
    #[inline]
    pub fn get_mut(&mut self, body: u32) -> &mut BodyBudget {
        &mut self.by_body[body as usize]
    }

    /// Counts what a bounce took from a dynamic body. Many lossy bounces mean a collapsing pile.
    #[inline]
    pub fn lose(&mut self, state: &mut State<D>, body: u32, restitution: f32) {
        let loss = &mut self.by_body[body as usize].loss;
        let before = std::mem::replace(loss, *loss + (1.0 - restitution).max(0.0));
        if *loss > CALMING_LOSS && before <= CALMING_LOSS {
            state.bodies[body].calm_steps = CALM_STEPS;
            state.report.stats.calmed_bodies += 1;
        }
    }

    /// Stops a dynamic body, whose path starts at the present, if it is over budget. One whose
    /// speed has run away is stopped too, and set aside when the step ends.
    #[inline]
    pub fn stop_if_spent(&mut self, state: &mut State<D>, body: u32) {
        let (budget, sim) = (&mut self.by_body[body as usize], &mut state.bodies[body]);
        let spent = budget.turns > BODY_IMPACTS || self.turns_left == 0;
        sim.set_aside |= !sim.path.velocity_at(state.dt).is_within(RUNAWAY);
        if spent || sim.set_aside {
            budget.stopped = true;
            self.held.extend((!sim.set_aside).then_some((body, sim.path.velocity)));
            sim.halt();
            sim.still_for = 0.0;
            state.report.stats.stopped_bodies += 1;
        }
    }
}
