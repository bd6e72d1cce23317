//! Copies bodies from the real world into a prediction's state, with all that the step remembers of them.
//!
//! Lists keep their real order, since the solver's result depends on it.

use std::collections::{BTreeMap, BTreeSet};

use super::{PredictionScene, pairs_of};
use crate::base::NONE;
use crate::contacts::Pair;
use crate::dynamics::{BodyKind, BodySim, JointSim};
use crate::joints::JointKind;
use crate::math::Dim;
use crate::world::State;

impl<D: Dim> PredictionScene<'_, D> {
    /// A state that holds the `seeds`, each as awake as it really is.
    pub(super) fn first_state(&mut self, seeds: &[u32]) -> Option<State<D>> {
        let real = self.real;
        let mut state = State {
            environment: real.environment,
            overrides: real.overrides.clone(),
            may_sleep: real.may_sleep,
            random: real.random,
            time: real.time,
            steps: real.steps,
            dt: real.dt,
            since_sleep_review: real.since_sleep_review,
            ..State::new(real.environment.gravity)
        };
        let pairs = self.copy_in(&mut state, seeds)?;
        real.regions.members().iter().for_each(|&region| _ = self.copy_collider(&mut state, region));
        for copy in real.awake.members().iter().filter_map(|body| self.bodies.get(body)) {
            state.awake.insert(copy.index);
        }
        for &copy in real.pairs.active().iter().filter_map(|pair| pairs.get(&pair.id)) {
            state.pairs.activate(copy);
        }
        for &copy in real.active_joints.members().iter().filter_map(|joint| self.joints.get(joint)) {
            state.active_joints.insert(copy);
        }
        Some(state)
    }

    /// Copies the `seeds` and all that they have pairs or joints with, and leaves them inactive. Returns
    /// the pairs' new ids by their real ones, or `None`, with nothing copied, if the whole world is needed.
    pub(super) fn copy_in(&mut self, state: &mut State<D>, seeds: &[u32]) -> Option<BTreeMap<u32, u32>> {
        let (real, group) = (self.real, self.group_of(seeds)?);
        self.spare_bodies -= group.len();
        for &body in &group {
            let mut sim = real.bodies[body].clone();
            (sim.colliders, sim.joints, sim.history) = (Default::default(), Default::default(), NONE);
            self.add_body(state, body, sim);
            real.bodies[body].colliders.iter().for_each(|&collider| _ = self.copy_collider(state, collider));
        }
        for &body in &group {
            let joints = real.bodies[body].joints.iter().filter_map(|&joint| self.copy_joint(state, joint)).collect();
            state.bodies[self.bodies[&body].index].joints = joints;
        }
        Some(self.copy_pairs(state, &group))
    }

    /// The dynamic and kinematic bodies that must be copied together with the `seeds`.
    fn group_of(&self, seeds: &[u32]) -> Option<BTreeSet<u32>> {
        let (mut group, mut waiting) = (BTreeSet::new(), seeds.to_vec());
        while let Some(body) = waiting.pop() {
            let is_taken = self.bodies.contains_key(&body) || group.contains(&body);
            if is_taken || self.is_static(body) || self.is_shut_out(body) {
                continue;
            }
            group.insert(body);
            for (other, is_joint) in self.neighbours(body) {
                // A joint pulls through any wall.
                if is_joint && self.real.bodies[body].is_dynamic() && self.is_shut_out(other) {
                    return None;
                }
                waiting.push(other);
            }
            if group.len() > self.spare_bodies || self.real.bodies[body].set_aside {
                return None;
            }
        }
        Some(group)
    }

    /// Copies the pairs of a group, each after those that are older in either of its bodies' lists.
    fn copy_pairs(&mut self, state: &mut State<D>, group: &BTreeSet<u32>) -> BTreeMap<u32, u32> {
        let (real, mut copies) = (self.real, BTreeMap::new());
        let mut lists: BTreeMap<u32, Vec<u32>> =
            group.iter().map(|&body| (body, pairs_of(real, body).collect())).collect();
        let mut waiting: Vec<u32> = group.iter().copied().collect();
        while let Some(body) = waiting.pop() {
            let Some(pair) = lists[&body].last().map(|&id| real.pairs.get(id)) else { continue };
            if lists.get(&pair.other(body)).is_some_and(|list| list.last() != Some(&pair.id)) {
                continue;
            }
            for end in pair.bodies {
                waiting.extend(lists.get_mut(&end).and_then(Vec::pop).map(|_| end));
            }
            copies.extend(self.copy_pair(state, pair).map(|copy| (pair.id, copy)));
        }
        copies
    }

    fn copy_pair(&mut self, state: &mut State<D>, pair: &Pair) -> Option<u32> {
        let [a, b] = pair.colliders.map(|collider| self.copy_collider(state, collider));
        let colliders = [a?, b?];
        let bodies = colliders.map(|collider| state.colliders[collider].body);
        let copy = state.pairs.insert(Pair { bodies, colliders, ..*pair });
        state.pairs.contacts[copy as usize] = self.real.pairs.contacts[pair.id as usize];
        state.pairs.deactivate(copy);
        Some(copy)
    }

    /// The caller lists it in its dynamic and kinematic bodies.
    fn copy_joint(&mut self, state: &mut State<D>, joint: u32) -> Option<u32> {
        if let Some(&copy) = self.joints.get(&joint) {
            return Some(copy);
        }
        let sim = &self.real.joints[joint];
        let [a, b] = sim.bodies.map(|end| self.copy_body(state, end));
        let bodies = [a?, b?];
        let mut sim = JointSim { bodies, ..*sim };
        if sim.layout.kind == JointKind::Gear {
            let [first, second] = sim.transmission.joints.map(|joint| self.copy_joint(state, joint));
            sim.transmission.joints = [first?, second?];
        }
        let copy = state.joints.insert(sim);
        for end in bodies {
            let end = &mut state.bodies[end];
            end.joints.extend((end.kind == BodyKind::Static).then_some(copy));
        }
        self.joints.insert(joint, copy);
        Some(copy)
    }

    /// `None` if its body has been removed or left out.
    pub(super) fn copy_collider(&mut self, state: &mut State<D>, collider: u32) -> Option<u32> {
        let (real, real_sim) = (self.real, &self.real.colliders[collider]);
        let body = self.copy_body(state, real_sim.body)?;
        if let Some(&copy) = self.colliders.get(&collider) {
            return Some(copy);
        }
        let copy = state.colliders.insert(real_sim.clone());
        state.colliders[copy].body = body;
        state.sensor_count += usize::from(real_sim.is_sensor);
        if real_sim.region.acts() {
            state.regions.insert(copy);
        }
        put(&mut state.aliases.1, copy, real.collider_id(collider));
        self.colliders.insert(collider, copy);

        state.bodies[body].colliders.push(copy);
        let boxes = [*real.broad_phase.bounds(collider), *real.broad_phase.searched(collider)];
        state.broad_phase.register(copy, real.broad_phase.is_mesh(collider));
        state.broad_phase.adopt(copy, boxes, real.broad_phase.standing(collider).0?);
        Some(copy)
    }

    /// A static body is copied when it is first asked for, without its lists, which may be long.
    fn copy_body(&mut self, state: &mut State<D>, body: u32) -> Option<u32> {
        if let Some(&key) = self.bodies.get(&body) {
            return state.bodies.find(key);
        }
        let sim = &self.real.bodies[body];
        (sim.kind == BodyKind::Static).then(|| {
            let mut bare = BodySim::new(sim.kind, sim.path.placement);
            bare.swing = sim.swing;
            bare.thickness = sim.thickness;
            bare.reach = sim.reach;
            bare.solid_reach = sim.solid_reach;
            bare.set_aside = sim.set_aside;
            bare.is_disabled = sim.is_disabled;
            bare.user_data = sim.user_data;
            self.add_body(state, body, bare)
        })
    }

    fn add_body(&mut self, state: &mut State<D>, body: u32, sim: BodySim<D>) -> u32 {
        let copy = state.bodies.insert(sim);
        put(&mut state.motion_bounds, copy, self.real.motion_bounds[body as usize]);
        put(&mut state.aliases.0, copy, self.real.body_id(body));
        self.bodies.insert(body, state.bodies.key(copy));
        copy
    }
}

/// Sets the value for an arena's slot, which may be a new one or one that is used again.
fn put<T: Copy>(values: &mut Vec<T>, slot: u32, value: T) {
    values.resize(values.len().max(slot as usize + 1), value);
    values[slot as usize] = value;
}
