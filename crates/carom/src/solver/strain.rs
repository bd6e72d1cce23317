//! Gives more substeps to islands in which a body is being crushed or a joint stretched.
//!
//! A contact sags by its load over its stiffness, whatever the size of its bodies, so a small or
//! light body can be pressed out of shape. Each doubling of the substeps quarters the sag.

use crate::contacts::Pair;
use crate::dynamics::JointSim;
use crate::math::{Real, Space};
use crate::tuning::{
    CROWD, JOINT_SAG_IN_CROWD, JOINTED_CROWD, LOOSE_JOINT_SAG, LOOSE_SAG, MOST_DOUBLINGS, SAG, SAG_IN_CROWD,
    SHORT_CHAIN, THRONG,
};

/// Substeps are halved again only if that leaves this much to spare, so that they do not alternate.
const SPARE: f32 = 2.0;
/// The share of its strain that a joint remembers in the next step. A chain that goes slack for a
/// moment must keep its substeps, or each jerk would add energy.
const STRAIN_MEMORY: f32 = 0.98;
/// The share of the way that a joint's lasting strain moves toward its present one in a step.
const SETTLING: f32 = 1.0 / 16.0;

/// Takes in the strain that a solve has left in a joint.
#[inline]
pub fn remember<D: Space>(joint: &mut JointSim<D>, strain: f32, is_lone: bool) {
    // However hard a knock is, it takes many steps of them to count.
    let counted = strain.at_most(2.0 * (joint.lasting_strain + LOOSE_JOINT_SAG));
    joint.lasting_strain += (counted - joint.lasting_strain) * SETTLING;
    joint.strain = match is_lone {
        true => joint.lasting_strain * (SAG / LOOSE_JOINT_SAG),
        false => strain.at_least(joint.strain * STRAIN_MEMORY),
    };
}

fn sag(strain: f32, doublings: u8) -> f32 {
    strain / f32::from(1u8 << (2 * doublings))
}

/// The worst of one body's constraints, or of a whole island's.
#[derive(Clone, Copy, Default)]
pub struct Strain {
    contacts: f32,
    lasting_contacts: f32,
    joints: f32,
    lasting_joints: f32,
    /// The fewest and the most that its bodies had in the last step.
    doublings: [u8; 2],
    /// The doublings that a bat needs, for this step only.
    pub haste: u8,
    has_joints: bool,
    /// A joint holds it to something that cannot give way.
    is_tethered: bool,
}

impl Strain {
    pub fn none(doublings: u8) -> Self {
        Self { doublings: [doublings; 2], ..Self::default() }
    }

    #[inline]
    pub fn add_contact(&mut self, pair: &Pair) {
        self.haste = self.haste.max(pair.solve.bat.map_or(0, |[_, doublings]| doublings));
        if pair.solve.strain > SAG / SPARE {
            self.contacts = self.contacts.at_least(pair.solve.strain);
            // The load that a hit leaves in the last substep is brief, so the depth must bear it out.
            let borne_out = -pair.solve.gap / (pair.size * sag(1.0, self.doublings[1]));
            self.lasting_contacts = self.lasting_contacts.at_least(pair.solve.strain.at_most(borne_out));
        }
    }

    #[inline]
    pub fn add_joint<D: Space>(&mut self, joint: &JointSim<D>, is_tether: bool) {
        self.joints = self.joints.at_least(joint.strain);
        self.lasting_joints = self.lasting_joints.at_least(joint.lasting_strain);
        (self.has_joints, self.is_tethered) = (true, self.is_tethered | is_tether);
    }

    #[inline]
    pub fn absorb(&mut self, other: &Self) {
        *self = Self {
            contacts: self.contacts.at_least(other.contacts),
            lasting_contacts: self.lasting_contacts.at_least(other.lasting_contacts),
            joints: self.joints.at_least(other.joints),
            lasting_joints: self.lasting_joints.at_least(other.lasting_joints),
            doublings: [self.doublings[0].min(other.doublings[0]), self.doublings[1].max(other.doublings[1])],
            haste: self.haste.max(other.haste),
            has_joints: self.has_joints | other.has_joints,
            is_tethered: self.is_tethered | other.is_tethered,
        };
    }

    /// For an island of this many `bodies`. They fall only in a review, or when islands merge.
    pub fn doublings(&self, bodies: u32, is_review: bool) -> u8 {
        let joints = if bodies > JOINTED_CROWD {
            self.joints / JOINT_SAG_IN_CROWD
        } else if self.is_tethered {
            self.joints / (SAG * (SHORT_CHAIN as f32 / bodies as f32).at_most(1.0))
        } else {
            self.lasting_joints / LOOSE_JOINT_SAG
        };
        let is_loose = self.has_joints && !self.is_tethered;
        let allowed = if bodies > CROWD {
            SAG_IN_CROWD
        } else if is_loose {
            LOOSE_SAG
        } else {
            SAG
        };
        let most = if bodies > THRONG { 1 } else { MOST_DOUBLINGS };
        let enough = |contacts: f32, spare: f32| {
            let excess = (contacts / allowed).at_least(joints) * spare;
            (0..most).find(|&doublings| sag(excess, doublings) <= 1.0).unwrap_or(most)
        };
        let [fewest, last] = self.doublings;
        let kept = if is_review || fewest < last { enough(self.contacts, SPARE) } else { most };
        last.min(kept).max(enough(self.lasting_contacts, 1.0))
    }
}
