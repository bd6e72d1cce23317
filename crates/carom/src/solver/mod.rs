//! Resting contacts, by substepped soft constraints (Catto's Soft Step), eight at a time.
//!
//! Each substep is velocity Verlet: half a kick, a solve with position bias, the drift, the other
//! half kick, and a solve without bias.

mod batches;
mod contact;
mod plan;
mod rows;
mod strain;

use batches::Kernels;
use plan::Plan;
use rows::Rows;
pub(crate) use strain::is_overstrained;

use crate::dim::Dim;
use crate::state::{Gauge, NONE, Owner, Rigid, State};
use crate::tuning::{MOST_DOUBLINGS, SUBSTEPS};
use crate::workers::Workers;

const TIERS: usize = MOST_DOUBLINGS as usize + 1;

/// The islands that take one number of substeps.
#[derive(Default)]
struct Tier {
    /// Places among the active pairs.
    contacts: Vec<u32>,
    rows: Rows,
}

/// Working memory. Nothing in it outlasts a step.
pub struct Solver<D: Dim> {
    kernels: Box<dyn Kernels<D>>,
    tiers: [Tier; TIERS],
    /// By body: its row in its tier, if it has one.
    row_of: Vec<u32>,
    plan: Plan,
    strain: strain::Scratch,
}

impl<D: Dim> Solver<D> {
    pub fn new(simd: bool) -> Self {
        Self {
            kernels: batches::kernels(simd),
            tiers: Default::default(),
            row_of: Vec::new(),
            plan: Plan::default(),
            strain: Default::default(),
        }
    }

    /// Solves every pair that the solver owns. `fit` then gives each body its path.
    pub fn solve(&mut self, state: &mut State<D>, workers: &mut Workers) {
        self.sort_into_tiers(state);
        self.row_of.resize(state.gauges.len(), NONE);
        state.awake.members().iter().for_each(|&body| self.row_of[body as usize] = NONE);
        state.report.stats.substeps = SUBSTEPS;
        for (doublings, tier) in self.tiers.iter_mut().enumerate().filter(|(_, tier)| !tier.contacts.is_empty()) {
            let substeps = SUBSTEPS << doublings;
            tier.rows.load(state, &tier.contacts, &mut self.row_of, substeps, workers);
            self.plan.make(state.pairs.active(), &tier.contacts, &self.row_of, &tier.rows);
            self.kernels.solve(&self.plan, &mut tier.rows, &mut state.pairs, workers);
            tier.rows.release_kinematic(&mut self.row_of);
            state.report.stats.substeps = substeps;
            state.report.stats.solver_contacts += tier.contacts.len();
        }
    }

    fn sort_into_tiers(&mut self, state: &mut State<D>) {
        self.tiers.iter_mut().for_each(|tier| tier.contacts.clear());
        let [plain, doubled @ ..] = &mut self.tiers;
        let pairs = state.pairs.active();
        // Written without a branch, since the owners are in no order.
        plain.contacts.resize(pairs.len(), 0);
        let mut count = 0;
        for (place, pair) in (0..).zip(pairs) {
            plain.contacts[count] = place;
            count += usize::from(pair.owner == Owner::Solver);
        }
        plain.contacts.truncate(count);

        if self.strain.choose_doublings(state, &plain.contacts) {
            plain.contacts.retain(|&place| {
                let doublings = state.gauges[state.pairs.active()[place as usize].bodies[1] as usize].doublings;
                if doublings > 0 {
                    doubled[usize::from(doublings) - 1].contacts.push(place);
                }
                doublings == 0
            });
        }
    }

    /// The places of the pairs just solved.
    pub fn solved(&self) -> impl Iterator<Item = usize> {
        self.tiers.iter().flat_map(|tier| &tier.contacts).map(|&place| place as usize)
    }

    #[inline]
    pub fn has_row(&self, body: u32) -> bool {
        self.row_of[body as usize] != NONE
    }

    /// Fits a body's parabola to what the solver did with it. One never pushed keeps its exact path.
    #[inline]
    pub fn fit(&self, body: u32, rigid: &mut Rigid<D>, gauge: &Gauge) {
        let row = self.row_of[body as usize];
        rigid.supported = row != NONE && self.tiers[usize::from(gauge.doublings)].rows.fit(row, &mut rigid.path);
    }
}
