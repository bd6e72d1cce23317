//! Waking and sleeping. Bodies that touch or are joined do both together.

use super::State;
use crate::base::NONE;
use crate::broad_phase::TreeKind;
use crate::dynamics::BodyKind;
use crate::math::Dim;

impl<D: Dim> State<D> {
    /// Wakes a body's whole island. The bodies woken are added to the end of the awake list.
    pub fn wake(&mut self, body: u32) {
        let mut next = self.awake.len();
        self.wake_alone(body);
        while let Some(&body) = self.awake.members().get(next) {
            next += 1;
            let mut walk = self.pairs.walk(body);
            while let Some(id) = self.pairs.next(&mut walk) {
                self.pairs.activate(id);
                let pair = self.pairs.get(id);
                if pair.links() {
                    self.wake_alone(pair.other(body));
                }
            }
            for place in 0..self.bodies[body].joints.len() {
                let joint = self.bodies[body].joints[place];
                if !self.joints[joint].is_enabled {
                    continue;
                }
                self.active_joints.insert(joint);
                for end in self.joints[joint].bodies {
                    if self.bodies[end].is_dynamic() {
                        self.wake_alone(end);
                    }
                }
            }
        }
    }

    fn wake_alone(&mut self, body: u32) {
        let sim = &mut self.bodies[body];
        if !self.awake.contains(body) && sim.kind != BodyKind::Static && !sim.set_aside {
            (sim.still_for, sim.path.time) = (0.0, 0.0);
            self.motion_bounds[body as usize].asleep = false;
            self.awake.insert(body);
        }
    }

    /// Stops one body. The caller does the same for the rest of its island.
    pub fn put_to_sleep(&mut self, body: u32) {
        self.awake.remove(body);
        let (sim, bound) = (&mut self.bodies[body], &mut self.motion_bounds[body as usize]);
        sim.halt();
        (sim.path.time, sim.history) = (0.0, NONE);
        sim.last_acceleration = sim.path.acceleration.linear;
        bound.measure(&sim.path, 0.0, 0.0);
        (bound.asleep, bound.box_changed) = (sim.is_dynamic(), false);
        sim.colliders.iter().for_each(|&collider| self.broad_phase.move_to_tree(collider, Some(TreeKind::Asleep)));
        for &joint in &sim.joints {
            if !self.joints[joint].bodies.iter().any(|&end| self.awake.contains(end)) {
                self.active_joints.remove(joint);
            }
        }
        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            if !self.awake.contains(self.pairs.get(id).other(body)) {
                self.pairs.deactivate(id);
            }
        }
    }
}
