//! Gives more substeps to islands in which a body is being crushed.
//!
//! A contact sags by its load over its stiffness, whatever the size of its bodies, so a small or
//! light body can be pressed out of shape. Each doubling of the substeps quarters the sag.

use crate::dim::Dim;
use crate::math::Real;
use crate::state::{Gauge, Islands, Pair, State};
use crate::tuning::{
    CROWD, JOINT_SAG_IN_CROWD, JOINTED_CROWD, MOST_DOUBLINGS, SAG, SAG_IN_CROWD, SHORT_CHAIN, STRAIN_REVIEW_STEPS,
};

/// Substeps are halved again only if that leaves this much to spare, so that they do not alternate.
const SPARE: f32 = 2.0;

fn allowed_sag(island_size: u16) -> f32 {
    if island_size > CROWD { SAG_IN_CROWD } else { SAG }
}

fn allowed_joint_sag(island_size: u16) -> f32 {
    if island_size > JOINTED_CROWD {
        JOINT_SAG_IN_CROWD
    } else {
        SAG * (f32::from(SHORT_CHAIN) / f32::from(island_size)).at_most(1.0)
    }
}

#[inline]
pub fn is_joint_overstrained(strain: f32, gauge: &Gauge) -> bool {
    gauge.doublings < MOST_DOUBLINGS && sag(strain, gauge.doublings) > allowed_joint_sag(gauge.island_size)
}

fn sag(strain: f32, doublings: u8) -> f32 {
    strain / f32::from(1u8 << (2 * doublings))
}

/// The load that a hit leaves in the last substep is brief, so the depth must bear it out.
#[inline]
fn lasting_strain(pair: &Pair, doublings: u8) -> f32 {
    pair.strain.at_most(-pair.gap / pair.size / sag(1.0, doublings))
}

#[inline]
pub fn is_overstrained(pair: &Pair, gauge: &Gauge) -> bool {
    pair.strain > SAG
        && gauge.doublings < MOST_DOUBLINGS
        && sag(lasting_strain(pair, gauge.doublings), gauge.doublings) > allowed_sag(gauge.island_size)
}

#[derive(Clone, Copy, Default)]
struct Island {
    bodies: u16,
    doublings: u8,
    strain: f32,
    lasting_strain: f32,
    joint_strain: f32,
}

impl Island {
    fn doublings(&self) -> u8 {
        let joints = self.joint_strain / allowed_joint_sag(self.bodies);
        let enough = |contacts: f32, spare: f32| {
            let excess = (contacts / allowed_sag(self.bodies)).at_least(joints) * spare;
            (0..MOST_DOUBLINGS).find(|&doublings| sag(excess, doublings) <= 1.0).unwrap_or(MOST_DOUBLINGS)
        };
        self.doublings.min(enough(self.strain, SPARE)).max(enough(self.lasting_strain, 1.0))
    }
}

#[derive(Default)]
pub struct Scratch {
    sets: Islands,
    islands: Vec<Island>,
}

impl Scratch {
    /// Leaves the two bodies of each contact with the same doublings, and says whether any has some.
    pub fn choose_doublings<D: Dim>(&mut self, state: &mut State<D>, contacts: &[u32], joints: &[u32]) -> bool {
        let doublings = |body: u32| state.gauges[body as usize].doublings;
        let pairs = || contacts.iter().map(|&place| &state.pairs.active()[place as usize]);
        let any = state.awake.members().iter().any(|&body| doublings(body) > 0);
        let joined = || {
            joints
                .iter()
                .map(|&joint| state.joints[joint].bodies)
                .filter(|ends| ends.iter().all(|&end| state.bodies[end].is_dynamic()))
        };
        let links = || pairs().filter(|pair| !pair.anchored).map(|pair| pair.bodies).chain(joined());
        let is_due = state.steps.is_multiple_of(STRAIN_REVIEW_STEPS)
            && (any || state.awake.len() > CROWD.into() && contacts.len() + joints.len() > 0);
        if !(state.overstrained || is_due || any && links().any(|[a, b]| doublings(a) != doublings(b))) {
            return any;
        }

        self.sets.reset(state);
        links().for_each(|link| self.sets.join(link));
        self.islands.resize(state.gauges.len(), Island::default());
        state.awake.members().iter().for_each(|&body| self.islands[body as usize] = Island::default());
        for &body in state.awake.members() {
            let island = &mut self.islands[self.sets.root(body)];
            (island.bodies, island.doublings) =
                (island.bodies.saturating_add(1), island.doublings.max(doublings(body)));
        }
        for pair in pairs().filter(|pair| pair.strain > SAG / SPARE) {
            let island = &mut self.islands[self.sets.root(pair.bodies[1])];
            island.strain = island.strain.at_least(pair.strain);
            island.lasting_strain = island.lasting_strain.at_least(lasting_strain(pair, doublings(pair.bodies[1])));
        }
        for (joint, end) in joints.iter().filter_map(|&joint| Some((&state.joints[joint], state.driven_end(joint)?))) {
            let island = &mut self.islands[self.sets.root(end)];
            island.joint_strain = island.joint_strain.at_least(joint.strain);
        }
        let mut any = false;
        for &body in state.awake.members() {
            let (island, gauge) = (&self.islands[self.sets.root(body)], &mut state.gauges[body as usize]);
            (gauge.doublings, gauge.island_size) = (island.doublings(), island.bodies);
            any |= gauge.doublings > 0;
        }
        any
    }
}
