//! Lets one body be stepped alone, against a world that stands still.
//!
//! The body is copied into a state of its own, whose searches for pairs go to the real world's
//! trees. A collider is copied in, as level geometry, only when the body comes near it, so the cost
//! does not depend on what else the world holds. The first proxy of each pair keeps its real number.

use std::collections::BTreeMap;

use super::arena::Key;

use super::{BodyKind, Coupling, Gauge, NONE, Pair, Rigid, State};
use crate::collision::{BroadPhase, Shelf};
use crate::dim::Dim;

pub struct Backdrop<'a, D: Dim> {
    real: &'a State<D>,
    /// By real number: the copies made so far. A hook may have removed a body's.
    bodies: BTreeMap<u32, Key>,
    colliders: BTreeMap<u32, u32>,
    is_first_search: bool,
}

impl<'a, D: Dim> Backdrop<'a, D> {
    /// With the state in which the dynamic `body` is number 0, and has all that it had with static ones.
    pub fn around(real: &'a State<D>, body: u32) -> (Self, State<D>) {
        let mut backdrop = Self { real, bodies: BTreeMap::new(), colliders: BTreeMap::new(), is_first_search: true };
        let mut state = State {
            weather: real.weather,
            overrides: real.overrides.clone(),
            may_sleep: real.may_sleep,
            random: real.random,
            time: real.time,
            steps: real.steps,
            dt: real.dt,
            since_sleep_review: real.since_sleep_review,

            ..State::new(real.weather.gravity)
        };
        let rigid = &real.bodies[body];
        let mut alone = rigid.clone();
        (alone.colliders, alone.joints, alone.history) = (Default::default(), Default::default(), NONE);
        backdrop.add_body(&mut state, body, alone, real.gauges[body as usize]);
        if rigid.set_aside {
            return (backdrop, state);
        }
        state.awake.insert(0);
        for &collider in &rigid.colliders {
            let Some(copy) = backdrop.copy_collider(&mut state, collider) else { continue };
            state.colliders[copy].first_proxy = copy;
            state.bodies[0].colliders.push(copy);
            let boxes = [*real.broad_phase.bounds(collider), *real.broad_phase.searched(collider)];
            state.broad_phase.adopt(copy, boxes, Shelf::Awake);
        }
        backdrop.copy_pairs(&mut state, body);
        for joint in rigid.joints.iter().map(|&joint| &real.joints[joint]) {
            let bodies = joint.bodies.map(|end| backdrop.copy_body(&mut state, end).unwrap_or(0));
            let copy = state.joints.insert(Coupling { bodies, ..*joint });
            state.joints[copy].ends().iter().for_each(|&end| state.bodies[end].joints.push(copy));
            state.active_joints.insert(copy);
        }
        if !real.awake.contains(body) {
            state.put_to_sleep(0);
        }
        (backdrop, state)
    }

    /// Where the boxes of the pairs' first proxies are.
    pub fn broad_phase(&self) -> &'a BroadPhase<D> {
        &self.real.broad_phase
    }

    /// As [`State::find_pairs`].
    pub(super) fn find_pairs(&mut self, state: &mut State<D>, found: &mut Vec<[u32; 2]>) {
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
        let fixture = &self.real.colliders[collider];
        let body = self.copy_body(state, fixture.body)?;
        Some(*self.colliders.entry(collider).or_insert_with(|| {
            let mut fixture = fixture.clone();
            fixture.body = body;
            state.sensor_count += usize::from(fixture.is_sensor);
            state.aliases.1.push(self.real.collider_id(collider));
            state.colliders.insert(fixture)
        }))
    }

    fn copy_body(&mut self, state: &mut State<D>, body: u32) -> Option<u32> {
        if let Some(&key) = self.bodies.get(&body) {
            return state.bodies.find(key);
        }
        let rigid = &self.real.bodies[body];
        let mut standing = Rigid::new(BodyKind::Static, rigid.path.placement);
        (standing.mass.centre, standing.user_data) = (rigid.mass.centre, rigid.user_data);
        let gauge = Gauge { odometer: self.real.gauges[body as usize].odometer, ..Gauge::default() };
        Some(self.add_body(state, body, standing, gauge))
    }

    fn add_body(&mut self, state: &mut State<D>, body: u32, rigid: Rigid<D>, gauge: Gauge) -> u32 {
        let (copy, count) = (state.bodies.insert(rigid), state.bodies.items.len());
        let id = self.real.body_id(body);
        state.gauges.resize(count, gauge);
        state.aliases.0.resize(count, id);
        (state.gauges[copy as usize], state.aliases.0[copy as usize]) = (gauge, id);
        self.bodies.insert(body, state.bodies.key(copy));
        copy
    }
}
