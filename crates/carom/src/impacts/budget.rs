//! Bounds the work of the queue in one step.

use crate::base::NONE;
use crate::contacts::PairState;
use crate::math::check::RUNAWAY;
use crate::math::{Dim, Real, Twist};
use crate::tuning::{IMPACTS_PER_BODY, PAIR_IMPACTS, SLEEP_DELAY, SUPPORT_BODIES};
use crate::world::State;

/// A body stops until the next step after this many turns in the queue: enough for a few pairs' most.
const BODY_IMPACTS: u32 = 5 * PAIR_IMPACTS as u32;
/// An island that has used up its work stays soft for this many steps: about as long as it takes to sleep.
pub const BUSY_STEPS: u8 = (60.0 * SLEEP_DELAY) as u8;

/// A calmed body stays so for the rest of this step and all of the next.
const CALM_STEPS: u8 = 2;
/// An ordinary turn in the queue takes about as long as either of these.
const ROW_UPDATES_PER_TURN: usize = 100;
const SWEEP_ROUNDS_PER_TURN: usize = 8;

/// The queue's notes on a body, for one step.
#[derive(Clone, Copy)]
pub struct BodyBudget {
    /// Its place in the present group.
    pub member: u32,
    /// Held still, and immovable, until the step ends.
    pub stopped: bool,
    pub removed: bool,
    /// In a rigid step: when its path ends.
    pub until: f64,
    /// If its island was given the rigid step: that island's root.
    pub island: u32,
    /// At such a root: the work, in row updates, for which the island is still kept whole.
    pub credit: f32,
    turns: u32,
    loss: f32,
}

impl BodyBudget {
    const CLEAR: Self = Self {
        member: NONE,
        stopped: false,
        removed: false,
        until: f64::INFINITY,
        island: NONE,
        credit: 0.0,
        turns: 0,
        loss: 0.0,
    };

    pub fn resumes_at(&self, time: f64) -> bool {
        self.until == time && !self.removed
    }
}

#[derive(Default)]
pub struct Budgets<D: Dim> {
    by_body: Vec<BodyBudget>,
    used: Vec<u32>,
    /// The velocities that stopped bodies get back.
    held: Vec<(u32, Twist<D>)>,
    turns_left: usize,
    reserve: usize,
    /// What is left of the step's allowance for putting whole islands through the rigid step.
    pub spare_work: f32,
}

impl<D: Dim> Budgets<D> {
    /// A prediction gains bodies as it comes near them.
    pub fn make_room(&mut self, state: &State<D>) {
        self.by_body.resize(state.motion_bounds.len(), BodyBudget::CLEAR);
    }

    pub fn open(&mut self, state: &State<D>, spare_work: f32) {
        self.spare_work = spare_work;
        self.make_room(state);
        let for_any_world = SUPPORT_BODIES * BODY_IMPACTS as usize;
        self.turns_left = for_any_world + IMPACTS_PER_BODY * state.awake.len();
        self.reserve = self.turns_left - for_any_world + BODY_IMPACTS as usize;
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
    pub fn release(&mut self, body: u32, row_updates: usize, sweep_rounds: usize) {
        let turns = (row_updates / ROW_UPDATES_PER_TURN + sweep_rounds / SWEEP_ROUNDS_PER_TURN) as u32;
        self.by_body[body as usize].member = NONE;
        self.by_body[body as usize].turns += turns;
        self.turns_left = self.turns_left.saturating_sub(turns as usize);
    }

    /// Whether a body's island takes the rigid step, and has not used up what that was worth.
    #[inline]
    pub fn has_credit(&self, body: u32) -> bool {
        self.by_body.get(self.get(body).island as usize).is_some_and(|root| root.credit > 0.0)
    }

    /// Whether a body's island takes the rigid step, and it or the world can still pay for that.
    #[inline]
    pub fn is_kept_whole(&self, body: u32) -> bool {
        self.has_credit(body) || self.get(body).island != NONE && self.has_work_to_spare()
    }

    /// Takes work from the credit of a body's island.
    #[inline]
    pub fn charge(&mut self, body: u32, row_updates: usize) {
        let island = self.by_body[body as usize].island as usize;
        self.by_body.get_mut(island).into_iter().for_each(|root| root.credit -= row_updates as f32);
    }

    pub fn has_work_to_spare(&self) -> bool {
        self.spare_work > 0.0
    }

    /// Whether the turns that any world gets are not yet down to one body's worth.
    pub fn has_reserve(&self) -> bool {
        self.turns_left > self.reserve
    }

    /// In row updates.
    pub fn work_left(&self) -> usize {
        self.turns_left * ROW_UPDATES_PER_TURN
    }

    #[inline]
    pub fn is_spent(&self, body: u32) -> bool {
        self.by_body[body as usize].turns > BODY_IMPACTS || self.turns_left == 0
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
        // It has lost all of one bounce.
        if *loss > 1.0 && before <= 1.0 {
            state.bodies[body].calm_steps = CALM_STEPS;
            state.report.stats.calmed_bodies += 1;
        }
    }

    /// Stops a dynamic body, whose path starts at the present, if it is over budget. One whose
    /// speed has run away is stopped too, and set aside when the step ends.
    #[inline]
    pub fn stop_if_spent(&mut self, state: &mut State<D>, body: u32, is_forced: bool) {
        let spent = is_forced || self.is_spent(body);
        let (budget, sim) = (&mut self.by_body[body as usize], &mut state.bodies[body]);
        sim.set_aside |= !sim.path.velocity_at(budget.until.at_most(state.dt)).is_within(RUNAWAY);
        if spent || sim.set_aside {
            budget.stopped = true;
            budget.until = f64::INFINITY;
            self.held.extend((!sim.set_aside).then_some((body, sim.path.velocity)));
            sim.halt();
            sim.still_for = 0.0;
            state.report.stats.stopped_bodies += 1;
            ride_with_level(state, body);
        }
    }
}

/// A stopped body is swept no more. So it keeps still relative to the level geometry beside it, if that is all one
/// body's, and a moving wall does not pass through it.
#[cold]
fn ride_with_level<D: Dim>(state: &mut State<D>, body: u32) {
    let mut walk = state.pairs.walk(body);
    let pairs = std::iter::from_fn(|| state.pairs.next(&mut walk)).map(|id| state.pairs.get(id));
    let mut levels = pairs.filter(|pair| pair.anchored && pair.state != PairState::Sensor).map(|pair| pair.bodies[0]);
    let Some(level) = levels.next().filter(|&level| levels.all(|other| other == level)) else { return };
    let (wall, sim) = (state.bodies[level].path, &mut state.bodies[body]);
    let (rate, arm) = (wall.rate_at(sim.path.time), sim.path.placement.position - wall.position_at(sim.path.time));
    sim.path.velocity = sim.locks.restrain(Twist { linear: rate.at(arm), ..rate });
    // Centripetal: ω × (ω × r).
    let linear = rate.angular.cross(rate.angular.cross(arm));
    sim.path.acceleration = sim.locks.restrain(Twist { linear, ..Twist::zero() });
}
