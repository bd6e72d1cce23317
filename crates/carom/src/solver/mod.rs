//! Resting contacts and joints, by substepped soft constraints (Catto's Soft Step), eight at a time.
//!
//! Each substep is velocity Verlet: half a kick, a solve with position bias, the drift, the other
//! half kick, and a solve without bias.

mod batches;
mod contact;
mod joint;
mod plan;
mod rows;
mod spring;
mod strain;
mod torn;

use batches::{Kernels, Plans};
use plan::Entry;
use rows::{Rows, STATIC_ROW};
pub(crate) use strain::{is_joint_overstrained, is_overstrained};

use crate::dim::Dim;
use crate::joints::Layout;
use crate::state::{Gauge, NONE, Owner, Rigid, State};
use crate::tuning::{MOST_DOUBLINGS, SUBSTEPS};
use crate::workers::Workers;

const TIERS: usize = MOST_DOUBLINGS as usize + 1;

/// Contacts are batched by number of points: one, two, or more.
const CONTACT_CLASSES: usize = 3;

/// The islands that take one number of substeps.
#[derive(Default)]
struct Tier {
    /// Places among the active pairs.
    contacts: Vec<u32>,
    joints: Vec<u32>,
    rows: Rows,
}

/// Working memory. Nothing in it outlasts a step.
pub struct Solver<D: Dim> {
    kernels: Box<dyn Kernels<D>>,
    tiers: [Tier; TIERS],
    /// By body: its row in its tier, if it has one.
    row_of: Vec<u32>,
    plans: Plans,
    strain: strain::Scratch,
}

impl<D: Dim> Solver<D> {
    pub fn new(simd: bool) -> Self {
        Self {
            kernels: batches::kernels(simd),
            tiers: Default::default(),
            row_of: Vec::new(),
            plans: Plans::default(),
            strain: Default::default(),
        }
    }

    /// Solves every pair that the solver owns. `fit` then gives each body its path.
    pub fn solve(&mut self, state: &mut State<D>, workers: &mut Workers) {
        self.sort_into_tiers(state);
        self.row_of.resize(state.gauges.len(), NONE);
        state.awake.members().iter().for_each(|&body| self.row_of[body as usize] = NONE);
        state.report.stats.substeps = SUBSTEPS;
        for (doublings, tier) in
            self.tiers.iter_mut().enumerate().filter(|(_, tier)| tier.contacts.len() + tier.joints.len() > 0)
        {
            let (substeps, pairs) = (SUBSTEPS << doublings, state.pairs.active());
            let touching = tier
                .contacts
                .iter()
                .map(|&place| &pairs[place as usize])
                .flat_map(|pair| [(pair.bodies[0], !pair.anchored), (pair.bodies[1], true)]);
            let joined = tier
                .joints
                .iter()
                .flat_map(|&joint| state.joints[joint].bodies)
                .map(|body| (body, state.bodies[body].is_dynamic()));
            tier.rows.load(state, touching.chain(joined), &mut self.row_of, substeps, workers);

            tier.rows.note_jointed(state, &tier.joints, &self.row_of);

            let rows = |bodies: [u32; 2]| bodies.map(|body| self.row_of[body as usize]);
            self.plans.contacts.make(&tier.contacts, CONTACT_CLASSES, &tier.rows, |place| {
                let pair = &pairs[place as usize];
                Entry {
                    rows: rows(pair.bodies),
                    class: usize::from(pair.point_count).clamp(1, CONTACT_CLASSES) - 1,
                    parts: pair.point_count,
                }
            });
            self.plans.joints.make(&tier.joints, Layout::CLASSES, &tier.rows, |joint| {
                let joint = &state.joints[joint];
                let [a, b] = rows(joint.bodies);
                Entry {
                    rows: [if joint.is_drag() { STATIC_ROW } else { a }, b],
                    class: joint.layout.class(),
                    parts: joint.layout.rows::<D>() as u8,
                }
            });
            self.kernels.solve(&self.plans, &mut tier.rows, state, workers);
            for &joint in &tier.joints {
                if state.joints[joint].is_torn {
                    torn::restrain(state, joint, &mut tier.rows, &self.row_of);
                }
            }
            tier.rows.release_kinematic(&mut self.row_of);
            state.report.stats.substeps = substeps;
            state.report.stats.solver_contacts += tier.contacts.len();
        }
    }

    fn sort_into_tiers(&mut self, state: &mut State<D>) {
        for tier in &mut self.tiers {
            tier.contacts.clear();
            tier.joints.clear();
        }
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

        plain.joints.extend(state.active_joints.members().iter().filter(|&&joint| state.driven_end(joint).is_some()));

        if self.strain.choose_doublings(state, &plain.contacts, &plain.joints) {
            let tier_of = |body: u32| usize::from(state.gauges[body as usize].doublings).checked_sub(1);
            plain.contacts.retain(|&place| {
                tier_of(state.pairs.active()[place as usize].bodies[1])
                    .map(|tier| doubled[tier].contacts.push(place))
                    .is_none()
            });
            plain.joints.retain(|&joint| {
                state.driven_end(joint).and_then(tier_of).map(|tier| doubled[tier].joints.push(joint)).is_none()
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
        rigid.supported = false;
        if row != NONE && self.tiers[usize::from(gauge.doublings)].rows.fit(row, &mut rigid.path) {
            rigid.mark_supported();
        }
    }
}
