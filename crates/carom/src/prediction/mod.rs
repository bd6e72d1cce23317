//! Lets a prediction step only the part of a world that can affect one body.
//!
//! A body can be affected by whatever is awake, and by the sleepers and level geometry that awake
//! bodies come near. So the part starts as all awake bodies, less those that a [`Room`] shuts out. It
//! is copied into a state of its own, whose searches for pairs go to the real world's trees, and
//! the rest is copied in as it is reached. Where that is not sure, or saves little, the caller steps
//! a copy of the whole world.

mod copy;
mod room;

use std::collections::BTreeMap;

use room::Room;

use crate::base::{Key, NONE};
use crate::broad_phase::TreeKind;
use crate::contacts::JointEnd;
use crate::dynamics::BodyKind;
use crate::math::{Dim, Vector};
use crate::world::{NewPair, PairSource, State, sort_pairs};

/// What is to be predicted.
#[derive(Clone, Copy)]
pub struct Subject<D: Dim> {
    pub body: u32,
    /// Where its origin is put first, if it is moved.
    pub position: Option<Vector<D>>,
    pub steps: usize,
    pub dt: f64,
    pub has_hook: bool,
}

pub struct PredictionScene<'a, D: Dim> {
    real: &'a State<D>,
    room: Option<Room<D>>,
    /// By real number: the copies made so far. A hook may have removed a body's.
    bodies: BTreeMap<u32, Key>,
    colliders: BTreeMap<u32, u32>,
    joints: BTreeMap<u32, u32>,
    /// How many more dynamic or kinematic bodies are worth copying one by one.
    spare_bodies: usize,
    is_first_search: bool,
    /// It has met something that only the whole world can answer for.
    is_abandoned: bool,
    /// Scratch space: pairs of real colliders, and the facets of one such pair.
    near: Vec<[u32; 2]>,
    facets: Vec<NewPair>,
}

impl<'a, D: Dim> PredictionScene<'a, D> {
    /// With the state to step, and the subject's number in it. `None` if the whole world must be stepped.
    pub fn around(real: &'a State<D>, subject: Subject<D>) -> Option<(Self, State<D>, u32)> {
        // Copying a proxy costs about as much as stepping a body once. Only the whole world is sure to
        // give the same bits, so a part is used only while it saves half of the work.
        let spare_bodies = (real.broad_phase.proxy_count() / subject.steps.max(1) + real.awake.len()) / 2;
        if spare_bodies == 0 || real.bodies[subject.body].set_aside || !real.broad_phase.thinned().is_empty() {
            return None;
        }
        let mut seeds = vec![subject.body];
        let room = Room::around(real, subject, &mut seeds);
        if room.is_none() {
            if real.awake.len() > spare_bodies {
                return None;
            }
            seeds.extend(real.awake.members());
        }
        // A field can act on a centre of mass with no pair to show it.
        let regions = real.regions.members().iter().map(|&region| body_of(real, region));
        seeds.extend(regions.filter(|&body| !real.bodies[body].set_aside));
        // Level geometry that has just been moved wakes the sleepers that it now overlaps.
        let is_level = |&&proxy: &&u32| real.broad_phase.standing(proxy).0 == Some(TreeKind::Fixed);
        let mut found = Vec::new();
        real.broad_phase.moved().iter().filter(is_level).for_each(|&proxy| real.search_around(proxy, &mut found));
        seeds.extend(found.into_iter().flat_map(|[a, b, _]| [body_of(real, a), body_of(real, b)]));

        let mut scene = Self {
            real,
            room,
            bodies: BTreeMap::new(),
            colliders: BTreeMap::new(),
            joints: BTreeMap::new(),
            spare_bodies,
            is_first_search: true,
            is_abandoned: false,
            near: Vec::new(),
            facets: Vec::new(),
        };
        let state = scene.first_state(&seeds)?;
        let body = scene.bodies.get(&subject.body)?.index;
        Some((scene, state, body))
    }

    /// Whether all its steps have been what the whole world's would be.
    pub fn is_sure(&self) -> bool {
        !self.is_abandoned
    }

    /// Call after each step.
    pub fn review_step(&mut self, state: &State<D>) {
        // Bodies outside the room draw from the same random numbers.
        let has_drawn = self.room.is_some() && state.random.0 != self.real.random.0;
        // How a pile moves depends on the order of its contacts, which follows from the whole world's.
        let has_pile = state.awake.members().iter().any(|&body| state.motion_bounds[body as usize].in_pile);
        // The real world, which says what may meet, still has the joint.
        let has_broken = state.report.joints.iter().any(|event| event.cause == JointEnd::Broke);
        let [_, removed] = state.bodies.slots();
        let wakes_more = removed.iter().any(|&body| !self.has_all_neighbours(state.body_id(body).0.index));
        self.is_abandoned |= has_drawn || has_pile || has_broken || wakes_more;
    }

    /// Whether all that the removal of a real body could wake has been copied.
    fn has_all_neighbours(&self, body: u32) -> bool {
        self.neighbours(body).all(|(other, _)| self.is_static(other) || self.bodies.contains_key(&other))
    }

    /// The bodies that a real body has a pair or a joint with, and whether it is a joint.
    fn neighbours(&self, body: u32) -> impl Iterator<Item = (u32, bool)> + use<'a, D> {
        let real = self.real;
        let joined = real.bodies[body].joints.iter().flat_map(move |&joint| real.joints[joint].bodies);
        let paired = pairs_of(real, body).map(move |id| (real.pairs.get(id).other(body), false));
        paired.chain(joined.map(|end| (end, true)))
    }

    fn is_static(&self, body: u32) -> bool {
        self.real.bodies[body].kind == BodyKind::Static
    }

    fn is_shut_out(&self, body: u32) -> bool {
        self.room.as_ref().is_some_and(|room| room.shuts_out(self.real, body))
    }

    /// Looks around one moved proxy in the real world. Gives its new pairs with level geometry, and
    /// copies in the sleepers that it has come near.
    fn search_real_world(&mut self, state: &mut State<D>, own: u32, found: &mut Vec<NewPair>) {
        let (real, proxy, searched) = (self.real, real_proxy(state, own), *state.broad_phase.searched(own));
        let mut near = std::mem::take(&mut self.near);
        real.broad_phase.query(state.broad_phase.bounds(own), |other| near.extend(real.ordered([other, proxy])));
        for pair in near.drain(..) {
            let other = pair[0] ^ pair[1] ^ proxy;
            let body = body_of(real, other);
            if self.is_static(body) {
                let boxes = &real.broad_phase;
                let last_box = if self.is_first_search { boxes.searched(other) } else { boxes.bounds(other) };
                found.extend(
                    (boxes.is_mesh(pair[0]) || !last_box.overlaps(&searched)).then_some([pair[0], pair[1], NONE]),
                );
            } else if !real.awake.contains(body) && !self.bodies.contains_key(&body) && !self.is_abandoned {
                self.is_abandoned = self.copy_in(state, &[body]).is_none();
            }
        }
        self.near = near;
    }
}

impl<D: Dim> PairSource<D> for PredictionScene<'_, D> {
    /// Pairs are found and sorted by their real numbers, so that they come in the real order.
    fn find_pairs(&mut self, state: &mut State<D>, found: &mut Vec<NewPair>) {
        let (real, mut place) = (self.real, 0);
        let can_move = |state: &State<D>, proxy: u32| {
            matches!(state.broad_phase.standing(proxy).0, Some(TreeKind::Awake | TreeKind::Asleep))
        };
        // The list grows as sleepers are copied in.
        while let Some(&own) = state.broad_phase.moved().get(place) {
            place += 1;
            if can_move(state, own) {
                self.search_real_world(state, own, found);
            }
        }
        for &own in state.broad_phase.moved().iter().filter(|&&own| can_move(state, own)) {
            state.broad_phase.search(own, false, |other| {
                if can_move(state, other) {
                    let pair = real.ordered([own, other].map(|proxy| real_proxy(state, proxy)));
                    found.extend(pair.map(|[a, b]| [a, b, NONE]));
                }
            });
        }
        sort_pairs(found);
        for [a, b, _] in found.drain(..) {
            match [a, b].map(|collider| self.copy_collider(state, collider)) {
                [Some(a), Some(b)] if state.broad_phase.is_mesh(a) => {
                    state.propose_facets([a, b], &mut self.facets);
                    self.facets.drain(..).for_each(|new| state.insert_pair(new));
                }
                [Some(a), Some(b)] => state.insert_pair([a, b, NONE]),
                _ => {}
            }
        }
        state.broad_phase.finish_search();
        self.is_first_search = false;
    }
}

/// The real number of a proxy of the copy.
fn real_proxy<D: Dim>(state: &State<D>, proxy: u32) -> u32 {
    state.collider_id(proxy).0.index
}

fn body_of<D: Dim>(state: &State<D>, proxy: u32) -> u32 {
    state.colliders[proxy].body
}

/// A body's pairs, newest first.
fn pairs_of<D: Dim>(state: &State<D>, body: u32) -> impl Iterator<Item = u32> {
    let mut walk = state.pairs.walk(body);
    std::iter::from_fn(move || state.pairs.next(&mut walk))
}
