//! Lets one body be stepped alone, against a world that stands still.
//!
//! The body is copied into a state of its own, whose searches for pairs go to the real world's
//! trees. A collider is copied in, as level geometry, only when the body comes near it, so the cost
//! does not depend on what else the world holds. The first proxy of each pair keeps its real number.

use std::collections::BTreeMap;

use crate::base::{Key, NONE};
use crate::broad_phase::{BroadPhase, TreeKind};
use crate::contacts::Pair;
use crate::dynamics::{BodyKind, BodySim, JointSim, MotionBound};
use crate::math::Dim;
use crate::world::{PairSource, State};

pub struct PredictionScene<'a, D: Dim> {
    real: &'a State<D>,
    /// By real number: the copies made so far. A hook may have removed a body's.
    bodies: BTreeMap<u32, Key>,
    colliders: BTreeMap<u32, u32>,
    is_first_search: bool,
}

impl<'a, D: Dim> PredictionScene<'a, D> {
    /// With the state in which the dynamic `body` is number 0, and has all that it had with static ones.
    pub fn around(real: &'a State<D>, body: u32) -> (Self, State<D>) {
        let mut scene = Self { real, bodies: BTreeMap::new(), colliders: BTreeMap::new(), is_first_search: true };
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
        let sim = &real.bodies[body];
        let mut alone = sim.clone();
        (alone.colliders, alone.joints, alone.history) = (Default::default(), Default::default(), NONE);
        scene.add_body(&mut state, body, alone, real.motion_bounds[body as usize]);
        if sim.set_aside {
            return (scene, state);
        }
        state.awake.insert(0);
        for &collider in &sim.colliders {
            let Some(copy) = scene.copy_collider(&mut state, collider) else { continue };
            state.colliders[copy].first_proxy = copy;
            state.bodies[0].colliders.push(copy);
            let boxes = [*real.broad_phase.bounds(collider), *real.broad_phase.searched(collider)];
            state.broad_phase.adopt(copy, boxes, TreeKind::Awake);
        }
        scene.copy_pairs(&mut state, body);
        for joint in sim.joints.iter().map(|&joint| &real.joints[joint]) {
            let bodies = joint.bodies.map(|end| scene.copy_body(&mut state, end).unwrap_or(0));
            let copy = state.joints.insert(JointSim { bodies, ..*joint });
            state.joints[copy].ends().iter().for_each(|&end| state.bodies[end].joints.push(copy));
            state.active_joints.insert(copy);
        }
        if !real.awake.contains(body) {
            state.put_to_sleep(0);
        }
        (scene, state)
    }

    fn is_dynamic(&self, proxy: u32) -> bool {
        self.real.bodies[self.real.colliders[self.real.broad_phase.collider_of(proxy)].body].is_dynamic()
    }

    /// Pairs with dynamic bodies are left for the first search: their loads would no longer apply.
    fn copy_pairs(&mut self, state: &mut State<D>, body: u32) {
        let (pairs, mut walk) = (&self.real.pairs, self.real.pairs.walk(body));
        let ids: Vec<u32> = std::iter::from_fn(|| pairs.next(&mut walk)).collect();
        for pair in ids.into_iter().rev().map(|id| pairs.get(id)).filter(|pair| pair.anchored) {
            let [Some(a), Some(b)] = pair.colliders.map(|collider| self.copy_collider(state, collider)) else {
                continue;
            };
            let copy = state.pairs.insert(Pair { bodies: [state.colliders[a].body, 0], colliders: [a, b], ..*pair });
            state.pairs.contacts[copy as usize] = pairs.contacts[pair.id as usize];
        }
    }

    fn copy_collider(&mut self, state: &mut State<D>, collider: u32) -> Option<u32> {
        let collider_sim = &self.real.colliders[collider];
        let body = self.copy_body(state, collider_sim.body)?;
        Some(*self.colliders.entry(collider).or_insert_with(|| {
            let mut collider_sim = collider_sim.clone();
            collider_sim.body = body;
            state.sensor_count += usize::from(collider_sim.is_sensor);
            state.aliases.1.push(self.real.collider_id(collider));
            state.colliders.insert(collider_sim)
        }))
    }

    fn copy_body(&mut self, state: &mut State<D>, body: u32) -> Option<u32> {
        if let Some(&key) = self.bodies.get(&body) {
            return state.bodies.find(key);
        }
        let sim = &self.real.bodies[body];
        let mut standing = BodySim::new(BodyKind::Static, sim.path.placement);
        (standing.mass.centre, standing.user_data) = (sim.mass.centre, sim.user_data);
        let bound = MotionBound { odometer: self.real.motion_bounds[body as usize].odometer, ..MotionBound::default() };
        Some(self.add_body(state, body, standing, bound))
    }

    fn add_body(&mut self, state: &mut State<D>, body: u32, sim: BodySim<D>, bound: MotionBound) -> u32 {
        let (copy, count) = (state.bodies.insert(sim), state.bodies.items.len());
        let id = self.real.body_id(body);
        state.motion_bounds.resize(count, bound);
        state.aliases.0.resize(count, id);
        (state.motion_bounds[copy as usize], state.aliases.0[copy as usize]) = (bound, id);
        self.bodies.insert(body, state.bodies.key(copy));
        copy
    }
}

impl<D: Dim> PairSource<D> for PredictionScene<'_, D> {
    fn broad_phase(&self) -> &BroadPhase<D> {
        &self.real.broad_phase
    }

    fn find_pairs(&mut self, state: &mut State<D>, found: &mut Vec<[u32; 2]>) {
        let (real, is_first) = (self.real, std::mem::take(&mut self.is_first_search));
        for &own in state.broad_phase.moved() {
            let searched = state.broad_phase.searched(own);
            real.broad_phase.query(state.broad_phase.bounds(own), |other| {
                let is_known = match is_first {
                    true => !self.is_dynamic(other) && real.broad_phase.searched(other).overlaps(searched),
                    false => real.broad_phase.bounds(other).overlaps(searched),
                };
                if !is_known && real.ordered([other, state.collider_id(own).0.index]).is_some() {
                    found.push([other, own]);
                }
            });
        }
        state.broad_phase.finish_search();
        real.broad_phase.sort(found);
        for [other, own] in found.drain(..) {
            if let Some(copy) = self.copy_collider(state, real.broad_phase.collider_of(other)) {
                state.insert_pair([copy, own], other);
            }
        }
    }
}
