//! Adding, removing, enabling and disabling joints.

use super::State;
use crate::base::JointId;
use crate::contacts::{JointEnd, JointEvent};
use crate::dynamics::JointSim;
use crate::joints::{JointFrames, JointKind};
use crate::math::{Dim, Twist};

impl<D: Dim> State<D> {
    #[inline]
    pub fn joint_id(&self, joint: u32) -> JointId {
        JointId(self.joints.key(joint))
    }

    /// How a joint stands at `time`.
    #[inline]
    pub fn frames_at(&self, joint: &JointSim<D>, time: Option<f64>) -> JointFrames<D> {
        let bodies = joint.bodies.map(|body| &self.bodies[body]);
        joint.frames(bodies, bodies.map(|body| time.map_or(body.path.placement, |time| body.path.placement_at(time))))
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub fn are_joined(&self, [a, b]: [u32; 2]) -> bool {
        let [of_a, of_b] = [a, b].map(|body| &self.bodies[body].joints);
        let mut fewer = if of_a.len() < of_b.len() { of_a } else { of_b }.iter().map(|&joint| &self.joints[joint]);
        fewer.any(|joint| joint.is_enabled && !joint.collides && (joint.bodies == [a, b] || joint.bodies == [b, a]))
    }

    pub fn add_joint(&mut self, sim: JointSim<D>) -> u32 {
        let joint = self.joints.insert(sim);
        self.joints[joint].ends().iter().for_each(|&body| self.bodies[body].joints.push(joint));
        self.engage_joint(joint);
        joint
    }

    /// A disabled joint does nothing, and lets its bodies collide.
    pub fn enable_joint(&mut self, joint: u32, is_enabled: bool) {
        match (self.joints[joint].is_enabled, is_enabled) {
            (true, false) => self.release_joint(joint),
            (false, true) => self.engage_joint(joint),
            _ => {}
        }
    }

    fn engage_joint(&mut self, joint: u32) {
        let sim = &mut self.joints[joint];
        sim.is_enabled = true;
        let (bodies, parts) = (sim.bodies, !sim.collides && !sim.is_drag());
        if sim.layout.kind == JointKind::Gear {
            self.mesh_gear(joint);
        }
        self.keep_joint_awake(joint);
        let mut walk = self.pairs.walk(self.least_paired(bodies));
        while parts && let Some(id) = self.pairs.next(&mut walk) {
            if self.pairs.get(id).bodies.iter().all(|body| bodies.contains(body)) {
                self.set_touching(id, false, 0.0);
                self.pairs.remove(id);
            }
        }
    }

    fn release_joint(&mut self, joint: u32) {
        self.keep_joint_awake(joint);
        let bodies = self.joints[joint].bodies;
        let were_joined = bodies[0] != bodies[1] && self.are_joined(bodies);
        let sim = &mut self.joints[joint];
        sim.is_enabled = false;
        sim.unload();
        (sim.reaction, sim.load) = (Twist::zero(), Twist::zero());
        self.active_joints.remove(joint);
        if were_joined {
            let first = self.least_paired(bodies);
            self.restore_pairs(first, bodies[0] ^ bodies[1] ^ first);
        }
    }

    pub fn keep_joint_awake(&mut self, joint: u32) {
        let bodies = self.joints[joint].bodies;
        bodies.into_iter().for_each(|body| self.keep_awake(body));
        if self.joints[joint].is_enabled && bodies.iter().any(|&body| self.awake.contains(body)) {
            self.active_joints.insert(joint);
        }
    }

    /// Reports it, if there is a `cause` that the user does not know of. Its gears go with it.
    pub fn remove_joint(&mut self, joint: u32, cause: Option<JointEnd>) {
        self.release_joint(joint);
        let JointSim { bodies, user_data, .. } = self.joints[joint];
        if let Some(cause) = cause {
            let [a, b] = bodies.map(|body| self.body_id(body));
            self.report.joints.push(JointEvent { joint: self.joint_id(joint), cause, a, b, user_data });
        }
        bodies.iter().for_each(|&body| self.bodies[body].joints.retain(|other| *other != joint));
        while let Some(gear) = self.gear_of(joint) {
            self.remove_joint(gear, Some(JointEnd::JointRemoved));
        }
        self.joints.remove(joint);
    }

    /// A dynamic body has few pairs and colliders, where level geometry may have very many.
    fn least_paired(&self, [a, b]: [u32; 2]) -> u32 {
        if self.bodies[b].is_dynamic() { b } else { a }
    }
}
