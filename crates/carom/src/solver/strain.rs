//! Gives more substeps to islands in which a body is being crushed.
//!
//! A contact sags by its load over its stiffness, whatever the size of its bodies, so a small or
//! light body can be pressed out of shape. Each doubling of the substeps quarters the sag.

use crate::dim::Dim;
use crate::math::Real;
use crate::state::{Gauge, Islands, Pair, State};
use crate::tuning::{CROWD, MOST_DOUBLINGS, SAG, SAG_IN_CROWD, STRAIN_REVIEW_STEPS};

/// Substeps are halved again only if that leaves this much to spare, so that they do not alternate.
const SPARE: f32 = 2.0;

fn allowed_sag(in_crowd: bool) -> f32 {
    if in_crowd { SAG_IN_CROWD } else { SAG }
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
        && sag(lasting_strain(pair, gauge.doublings), gauge.doublings) > allowed_sag(gauge.in_crowd)
}

#[derive(Clone, Copy, Default)]
struct Island {
    bodies: u32,
    doublings: u8,
    strain: f32,
    lasting_strain: f32,
}

impl Island {
    fn doublings(&self) -> u8 {
        let allowed = allowed_sag(self.bodies > CROWD);
        let enough = |strain: f32| {
            (0..MOST_DOUBLINGS).find(|&doublings| sag(strain, doublings) <= allowed).unwrap_or(MOST_DOUBLINGS)
        };
        self.doublings.min(enough(self.strain * SPARE)).max(enough(self.lasting_strain))
    }
}

#[derive(Default)]
pub struct Scratch {
    sets: Islands,
    islands: Vec<Island>,
}

impl Scratch {
    /// Leaves the two bodies of each contact with the same doublings, and says whether any has some.
    pub fn choose_doublings<D: Dim>(&mut self, state: &mut State<D>, contacts: &[u32]) -> bool {
        let doublings = |body: u32| state.gauges[body as usize].doublings;
        let pairs = || contacts.iter().map(|&place| &state.pairs.active()[place as usize]);
        let any = state.awake.members().iter().any(|&body| doublings(body) > 0);
        let mismatched =
            || pairs().any(|pair| !pair.anchored && doublings(pair.bodies[0]) != doublings(pair.bodies[1]));
        let is_due = state.steps.is_multiple_of(STRAIN_REVIEW_STEPS) && state.awake.len() > CROWD as usize;
        if !(state.overstrained || is_due || any && (state.steps.is_multiple_of(STRAIN_REVIEW_STEPS) || mismatched())) {
            return any;
        }

        self.sets.reset(state);
        pairs().filter(|pair| !pair.anchored).for_each(|pair| self.sets.join(pair.bodies));
        self.islands.resize(state.gauges.len(), Island::default());
        state.awake.members().iter().for_each(|&body| self.islands[body as usize] = Island::default());
        for &body in state.awake.members() {
            let island = &mut self.islands[self.sets.root(body)];
            (island.bodies, island.doublings) = (island.bodies + 1, island.doublings.max(doublings(body)));
        }
        for pair in pairs().filter(|pair| pair.strain > SAG / SPARE) {
            let island = &mut self.islands[self.sets.root(pair.bodies[1])];
            island.strain = island.strain.at_least(pair.strain);
            island.lasting_strain = island.lasting_strain.at_least(lasting_strain(pair, doublings(pair.bodies[1])));
        }
        let mut any = false;
        for &body in state.awake.members() {
            let (island, gauge) = (&self.islands[self.sets.root(body)], &mut state.gauges[body as usize]);
            (gauge.doublings, gauge.in_crowd) = (island.doublings(), island.bodies > CROWD);
            any |= gauge.doublings > 0;
        }
        any
    }
}
