//! Decides how much work each island gets: the rigid step, more substeps, or neither.
//!
//! An island's strain is its worst error under the soft solver, over the error that cannot be seen.
//! The greater its strain, the more work it is worth. Mildly strained islands share one allowance,
//! the worst first, so that a large world stays fast.

use super::MOST_RIGID_BODIES;
use crate::contacts::Pair;
use crate::dynamics::JointSim;
use crate::islands::Island;
use crate::math::{Dim, Real};
use crate::tuning::{
    FAILED_STEPS, GUARD, ISLAND_WORK, MOST_DOUBLINGS, MOST_TURN, PARTED, REST, ROW_WORK, SEVERE_STRAIN, SHALLOW,
    SUBSTEPS, WORLD_WORK,
};
use crate::world::State;

/// The strain of an `error`, as a fraction of a size, in something that moves by `travel` sizes in the
/// step. Motion hides an error, up to `most`.
#[inline]
fn strain(error: f32, travel: f32, most: f64) -> f32 {
    error / (REST as f32 + most as f32 * travel.at_most(1.0))
}

/// How many times less the soft solver sags with its substeps doubled this often. Each doubling quarters the sag.
#[inline]
fn stiffening(doublings: u8) -> f32 {
    f32::from(1u8 << (2 * doublings))
}

/// The strain that the last solve left in a contact.
#[inline]
pub fn contact_strain<D: Dim>(state: &State<D>, pair: &Pair) -> f32 {
    let [a, b] = state.view().motion_bounds(pair);
    // The load of a hit is brief, so in the soft solver the depth must bear it out. The rigid step
    // leaves no depth, and is given up only with room to spare.
    let depth = -pair.solve.gap / pair.size * stiffening(b.doublings);
    let sag = if b.is_rigid { 2.0 * pair.solve.sag } else { pair.solve.sag.at_most(depth) };
    strain(sag, (a.pace + b.pace) / pair.size, GUARD)
}

/// The same for a joint. A gap there shows more than an overlap does.
#[inline]
pub fn joint_strain<D: Dim>(state: &State<D>, joint: &JointSim<D>) -> f32 {
    let [a, b] = joint.bodies.map(|body| &state.motion_bounds[body as usize]);
    let spare = if a.is_rigid | b.is_rigid { 2.0 } else { 1.0 };
    strain(spare * joint.sag, (a.pace + b.pace) / joint.sag_size, PARTED)
}

/// What an island needs, and what it is given.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    pub island: Island,
    /// At the fewest substeps.
    pub strain: f32,
    /// The part of that which is in its joints.
    pub stretch: f32,
    /// The most that a body turns in the step.
    pub turn: f32,
    /// How many of its bodies turn visibly.
    pub turning_bodies: u32,
    /// For how long it is to stay soft, having used up the work that its rigid step was worth.
    pub busy_steps: u8,
    /// What it is given. Before that, the doublings of the last step.
    pub doublings: u8,
    pub is_rigid: bool,
    pub funds: f32,
}

impl Demand {
    /// From zero at rest to one once its bodies turn visibly.
    fn motion(&self) -> f32 {
        (self.turn / PARTED as f32).at_most(1.0)
    }

    /// Whether it is a net, a bridge or a chain that hangs from level geometry. Under more contacts than it has joints,
    /// and than a small island has, it is a heap like any other.
    fn is_hanging(&self) -> bool {
        let Island { is_tethered, rows, joint_rows, .. } = self.island;
        is_tethered && (rows - joint_rows) as f32 <= ISLAND_WORK.at_least(joint_rows as f32)
    }

    /// Whether it hangs under a load that would open it by a whole size even at the most substeps, and so fall through.
    fn would_drop_load(&self) -> bool {
        let least_sag = self.strain * REST as f32 / stiffening(MOST_DOUBLINGS);
        self.is_hanging() && self.island.rows > self.island.joint_rows && least_sag > 1.0
    }

    /// Whether it must stay soft for now. One that would drop its load may go on, unless its rigid step has just failed.
    fn is_busy(&self) -> bool {
        self.busy_steps > 0 && (self.busy_steps < FAILED_STEPS || !self.would_drop_load())
    }

    /// The work of its rigid step, in rows solved once. A load that lasts is cheap to hold. In a heap of
    /// tumbling or jointed bodies the contacts keep changing, and the solver must guess them anew. That
    /// can cost a hundred times more, which only a small world has time for.
    fn rigid_work(&self, world_rows: f32) -> f32 {
        let (rows, pieces) = (self.island.rows as f32, 1.0 + self.turn / MOST_TURN as f32);
        let churn = match self.island.is_anchored && !self.is_hanging() {
            true if self.island.has_joints() => 1.0,
            true => self.motion(),
            false => 0.0,
        };
        rows * (pieces + churn * (world_rows - ISLAND_WORK).at_least(0.0) / (2.0 * ROW_WORK))
    }

    /// Whether a hit may put all of it through the rigid step.
    pub fn is_small(&self) -> bool {
        self.island.rows as f32 <= ISLAND_WORK && self.busy_steps == 0
    }

    /// Whether a hit must reach all of it, since cutting it would tear a joint: one that hangs, or any small mechanism
    /// in a small world.
    pub fn is_assembly(&self, is_large_world: bool) -> bool {
        let Island { bodies, rows, .. } = self.island;
        self.is_hanging() && bodies as usize <= MOST_RIGID_BODIES
            || self.island.has_joints() && !is_large_world && rows as f32 <= ISLAND_WORK
    }

    /// Gives an island that stays soft its substeps. They are halved again only with room to spare, so that they do
    /// not alternate.
    pub fn add_substeps(&mut self) {
        // The more of an island that tumbles, the longer it will stay awake and take up the step. One that has
        // settled costs little more, and would keep its gaps for as long as it sleeps. A bridge that gave way while
        // its load tumbled would drop that load for good.
        let turning_bodies = if self.island.is_tethered { 0 } else { self.turning_bodies };
        let tumbling_rows = self.island.rows as f32 * turning_bodies as f32 / self.island.bodies as f32;
        let rows = self.island.rows as f32 * (tumbling_rows / WORLD_WORK).at_least(1.0);
        let work = |doublings: u8| rows * ((SUBSTEPS << doublings) - SUBSTEPS) as f32 / ROW_WORK;
        // Stiffening a pile lifts it, and shakes it awake. So contacts wait until a body is half crushed, and
        // the joints in a heap until their gaps show.
        let need = (self.strain * 2.0 * REST as f32)
            .at_least(self.stretch * if self.island.is_tethered { 1.0 } else { SHALLOW as f32 });
        let is_worth = |spare: f32, doublings: u8| {
            let share = spare / stiffening(doublings);
            need * share > 1.0 && work(doublings + 1) <= worth(self.strain * share)
        };
        let wanted =
            |spare: f32| (0..MOST_DOUBLINGS).find(|&doublings| !is_worth(spare, doublings)).unwrap_or(MOST_DOUBLINGS);
        self.doublings = self.doublings.clamp(wanted(1.0), wanted(4.0));
    }
}

/// The work, in rows, that an island of this strain is worth.
fn worth(strain: f32) -> f32 {
    ISLAND_WORK * strain.sqrt()
}

/// A body of an island that takes the rigid step.
#[derive(Clone, Copy)]
pub struct RigidBody {
    pub body: u32,
    /// The island's root, and the work that it is worth, in rows.
    pub island: u32,
    pub funds: f32,
}

impl RigidBody {
    pub fn of(body: u32, demand: &Demand) -> Self {
        Self { body, island: demand.island.root, funds: demand.funds }
    }
}

/// Shares out a step's work. A large world has less to spare, since its step is long already.
#[derive(Default)]
pub struct Allowance {
    /// Those of the whole world.
    rows: f32,
    spent: f32,
}

impl Allowance {
    pub fn for_world(rows: u32) -> Self {
        Self { rows: rows as f32, spent: 0.0 }
    }

    pub fn is_large_world(&self) -> bool {
        self.rows > WORLD_WORK
    }

    /// What is left for impacts to put whole islands through the rigid step.
    pub fn left(&self) -> f32 {
        if self.is_large_world() { 0.0 } else { WORLD_WORK - self.spent }
    }

    /// Gives an island the rigid step, if it is worth it.
    pub fn admit(&mut self, demand: &mut Demand) {
        let work = demand.rigid_work(self.rows);
        // No error is worth more than that of a whole size.
        let funds = worth(demand.strain.at_most(1.0 / REST as f32));
        demand.funds = funds;
        demand.is_rigid = demand.strain > 1.0
            && (self.spent < WORLD_WORK || demand.strain > SEVERE_STRAIN)
            && !demand.is_busy()
            && demand.island.bodies as usize <= MOST_RIGID_BODIES
            && work <= funds;
        if demand.is_rigid {
            // At rest, one sweep confirms the last step's impulses.
            self.spent += work * demand.motion().at_least(ISLAND_WORK / WORLD_WORK);
        }
    }
}
