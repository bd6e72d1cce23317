//! Islands: bodies that touch or are joined sleep and wake together.
//!
//! None is stored. They are found when needed, from the pairs.

use super::{BodyKind, State};
use crate::collision::Shelf;
use crate::dim::Dim;

/// Disjoint sets of awake bodies.
#[derive(Default)]
pub struct Islands {
    parents: Vec<u32>,
}

impl Islands {
    pub fn reset<D: Dim>(&mut self, state: &State<D>) {
        self.parents.resize(state.gauges.len(), 0);
        state.awake.members().iter().for_each(|&body| self.parents[body as usize] = body);
    }

    #[inline]
    pub fn root(&mut self, mut body: u32) -> usize {
        while self.parents[body as usize] != body {
            let grandparent = self.parents[self.parents[body as usize] as usize];
            self.parents[body as usize] = grandparent;
            body = grandparent;
        }
        body as usize
    }

    #[inline]
    pub fn join(&mut self, [a, b]: [u32; 2]) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }
}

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
        let rigid = &mut self.bodies[body];
        if !self.awake.contains(body) && rigid.kind != BodyKind::Static && !rigid.set_aside {
            (rigid.still_for, rigid.path.time) = (0.0, 0.0);
            self.gauges[body as usize].asleep = false;
            self.awake.insert(body);
        }
    }

    /// Stops one body. The caller does the same for the rest of its island.
    pub fn put_to_sleep(&mut self, body: u32) {
        self.awake.remove(body);
        let (rigid, gauge) = (&mut self.bodies[body], &mut self.gauges[body as usize]);
        rigid.halt();
        (rigid.path.time, rigid.history) = (0.0, super::NONE);
        rigid.last_acceleration = rigid.path.acceleration.linear;
        gauge.measure(&rigid.path, 0.0, 0.0);
        (gauge.asleep, gauge.reboxed) = (rigid.is_dynamic(), false);
        let proxies = rigid.colliders.iter().flat_map(|&collider| self.colliders[collider].proxies());
        proxies.for_each(|proxy| self.broad_phase.shelve(proxy, Some(Shelf::Asleep)));
        for &joint in &rigid.joints {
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
