//! Adding, changing and removing bodies and colliders. The input has been checked already.

use super::State;
use crate::base::NONE;
use crate::collision::Path;
use crate::contacts::{JointEnd, Pair, PairState};
use crate::dynamics::{BodyKind, BodySim, ColliderSim, Goal, MotionBound};
use crate::math::{Dim, Placement, Real, Twist};
use crate::shapes::{Geometry, Mass};

/// A new hull is compared with this many colliders before it. A heap of one kind of rock then keeps
/// one copy, which stays in the cache.
const HULLS_COMPARED: usize = 16;

impl<D: Dim> State<D> {
    pub fn add_body(&mut self, sim: BodySim<D>, collider_sims: impl IntoIterator<Item = ColliderSim<D>>) -> u32 {
        let body = self.bodies.insert(sim);
        self.motion_bounds.resize(self.bodies.items.len(), MotionBound::default());
        self.motion_bounds[body as usize] = MotionBound::default();
        for collider_sim in collider_sims {
            self.store_collider(body, collider_sim);
        }
        self.reshape(body);
        body
    }

    /// `time` is when its contacts end, in the step that reports it.
    pub fn remove_body(&mut self, body: u32, time: f64) {
        // Its pairs go first, so that losing a joint brings none back.
        self.unpair(body, None, time);
        while let Some(&joint) = self.bodies[body].joints.first() {
            self.remove_joint(joint, Some(JointEnd::BodyRemoved));
        }
        self.withdraw(body, time);
        for collider in std::mem::take(&mut self.bodies[body].colliders) {
            self.discard_collider(collider);
        }
        self.bodies.remove(body);
    }

    pub fn add_collider(&mut self, body: u32, collider_sim: ColliderSim<D>) -> u32 {
        let collider = self.store_collider(body, collider_sim);
        self.reshape(body);
        collider
    }

    pub fn remove_collider(&mut self, collider: u32) {
        let body = self.colliders[collider].body;
        self.unpair(body, Some(collider), 0.0);
        self.bodies[body].colliders.retain(|other| *other != collider);
        self.discard_collider(collider);
        self.reshape(body);
    }

    pub fn replace_collider(&mut self, collider: u32, collider_sim: ColliderSim<D>) {
        let old = &self.colliders[collider];
        let (body, has_facets) = (old.body, old.geometry.mesh.is_some() || collider_sim.geometry.mesh.is_some());
        if old.layers != collider_sim.layers || old.is_sensor != collider_sim.is_sensor || has_facets {
            self.unpair(body, Some(collider), 0.0);
        }
        self.swap_collider(collider, collider_sim);
        self.reshape(body);
    }

    /// Replaces a collider by one that differs only in what it is made of, or in its region.
    pub fn resurface(&mut self, collider: u32, collider_sim: ColliderSim<D>) {
        self.swap_collider(collider, collider_sim);
        let mut walk = self.pairs.walk(self.colliders[collider].body);
        while let Some(id) = self.pairs.next(&mut walk) {
            let Pair { colliders, bodies, .. } = *self.pairs.get(id);
            if colliders.contains(&collider) {
                self.mark_pair_edited(id);
                bodies.into_iter().for_each(|body| self.bodies[body].still_for = 0.0);
            }
        }
    }

    fn swap_collider(&mut self, collider: u32, collider_sim: ColliderSim<D>) {
        let body = self.colliders[collider].body;
        self.retire(collider);
        self.colliders[collider] = collider_sim;
        self.install(collider, body);
        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            self.pairs.get_mut(id).material.pre_solved = false;
        }
    }

    /// Takes a body out of the simulation with its velocity, or puts it back. Its joints do nothing meanwhile.
    pub fn set_enabled(&mut self, body: u32, is_enabled: bool) {
        if self.bodies[body].is_disabled != is_enabled {
            return;
        }
        for place in 0..self.bodies[body].joints.len() {
            let joint = self.bodies[body].joints[place];
            self.keep_joint_awake(joint);
            self.joints[joint].unload();
            self.joints[joint].reaction = Twist::zero();
        }
        self.withdraw(body, 0.0);
        let sim = &mut self.bodies[body];
        sim.path =
            Path { velocity: sim.path.velocity, drift: sim.path.velocity * -1.0, ..Path::at_rest(sim.path.placement) };
        sim.force = Twist::zero();
        sim.history = NONE;
        sim.supported = false;
        sim.is_disabled = !is_enabled;
        sim.set_aside = !is_enabled;
        self.forget_surroundings(body);
    }

    pub fn set_kind(&mut self, body: u32, kind: BodyKind) {
        if self.bodies[body].kind != kind {
            self.withdraw(body, 0.0);
            let sim = &mut self.bodies[body];
            sim.kind = kind;
            sim.goal = Goal::None;
            sim.set_velocity(sim.path.velocity);
            self.reshape(body);
        }
    }

    /// Moves a body at once. No path leads there, so nothing is hit on the way.
    pub fn teleport(&mut self, body: u32, origin: Placement<D>) {
        let sim = &mut self.bodies[body];
        sim.path.placement = Placement { position: origin.apply(sim.mass.centre), ..origin };
        sim.set_aside = sim.is_disabled;
        self.forget_surroundings(body);
    }

    /// Takes a body whose numbers have run away out of the simulation, where it last stood.
    pub fn set_aside(&mut self, body: u32, time: f64) {
        self.withdraw(body, time);
        let sim = &mut self.bodies[body];
        sim.run_away();
        (sim.path.time, sim.history) = (0.0, NONE);
        self.report.set_aside.push(self.body_id(body));
    }

    /// Wakes a body and gives it a full wait before it can sleep again.
    pub fn keep_awake(&mut self, body: u32) {
        self.wake(body);
        self.bodies[body].still_for = 0.0;
    }

    /// Takes account of a change to a body's colliders.
    pub fn reshape(&mut self, body: u32) {
        self.update_mass(body);
        self.forget_surroundings(body);
    }

    /// Works out a body's mass and extent.
    pub fn update_mass(&mut self, body: u32) {
        let sim = &mut self.bodies[body];
        let of = |sensors: bool| {
            let collider_sims = sim.colliders.iter().map(|&collider| &self.colliders[collider]);
            collider_sims
                .filter(|collider_sim| collider_sim.is_sensor == sensors)
                .map(ColliderSim::mass)
                .reduce(Mass::plus)
        };
        let of_colliders = || of(false).or_else(|| of(true));
        let mass = match sim.kind {
            BodyKind::Dynamic => {
                sim.given_mass.as_deref().copied().or_else(of_colliders).unwrap_or(Mass { mass: 1.0, ..Mass::none() })
            }
            _ => Mass::none(),
        };
        sim.set_mass(mass);
        (sim.swing, sim.reach, sim.thickness) = (0.0, 0.0, f64::INFINITY);
        sim.volume = 0.0;
        let mut solid_reach = None;
        for &collider in &sim.colliders {
            let collider_sim = &mut self.colliders[collider];
            collider_sim.centre_on(&mass);
            let reach = collider_sim.swing + collider_sim.geometry.radius;
            sim.swing = sim.swing.at_least(collider_sim.swing);
            sim.reach = sim.reach.at_least(reach);
            sim.thickness = sim.thickness.at_most(collider_sim.thickness);
            if !collider_sim.is_sensor {
                sim.volume += collider_sim.volume().size;
                solid_reach = Some(reach.at_least(solid_reach.unwrap_or(0.0)));
            }
        }
        sim.solid_reach = solid_reach.unwrap_or(sim.reach);
    }

    /// Forgets what was known of a body's surroundings, and wakes them.
    pub fn forget_surroundings(&mut self, body: u32) {
        let sim = &mut self.bodies[body];
        if sim.set_aside {
            return;
        }
        // Interpolation now shows it standing here.
        (sim.path.drift, sim.path.acceleration) = (sim.path.velocity * -1.0, Twist::zero());
        (sim.history, sim.boxed_until) = (NONE, f64::NEG_INFINITY);
        for index in 0..sim.colliders.len() {
            self.box_in_place(self.bodies[body].colliders[index]);
        }
        self.keep_awake(body);
        for place in 0..self.bodies[body].joints.len() {
            self.keep_joint_awake(self.bodies[body].joints[place]);
        }
        self.mark_edited(body);
    }

    /// Has the next step look at each of a body's pairs afresh.
    pub fn mark_edited(&mut self, body: u32) {
        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            self.mark_pair_edited(id);
        }
    }

    pub(super) fn mark_pair_edited(&mut self, id: u32) {
        let pair = self.pairs.get_mut(id);
        (pair.cache.valid_until, pair.cache.edited) = (f64::NEG_INFINITY, true);
        let (bodies, first) = (pair.bodies, usize::from(pair.anchored && pair.state != PairState::Sensor));
        bodies[first..].iter().for_each(|&body| self.wake(body));
    }

    /// Whether one of two colliders is a fluid or a force field.
    #[inline]
    pub fn has_region(&self, colliders: [u32; 2]) -> bool {
        self.regions.len() > 0 && colliders.iter().any(|&collider| self.regions.contains(collider))
    }

    fn store_collider(&mut self, body: u32, collider_sim: ColliderSim<D>) -> u32 {
        let collider = self.colliders.insert(collider_sim);
        self.install(collider, body);
        self.bodies[body].colliders.push(collider);
        collider
    }

    fn discard_collider(&mut self, collider: u32) {
        self.retire(collider);
        // Frees a hull or mesh now rather than when the slot is next used.
        self.colliders[collider].geometry = Geometry::ball(0.0);
        self.colliders[collider].material_map = None;
        self.colliders.remove(collider);
    }

    pub fn install(&mut self, collider: u32, body: u32) {
        let (earlier, later) = self.colliders.items.split_at_mut(collider as usize);
        let collider_sim = &mut later[0];
        earlier.iter().rev().take(HULLS_COMPARED).any(|other| collider_sim.geometry.share_hull(&other.geometry));
        collider_sim.body = body;
        self.broad_phase.register(collider, collider_sim.geometry.mesh.is_some());
        self.sensor_count += usize::from(collider_sim.is_sensor);
        if collider_sim.region.acts() {
            self.regions.insert(collider);
        }
    }

    fn retire(&mut self, collider: u32) {
        self.sensor_count -= usize::from(self.colliders[collider].is_sensor);
        self.regions.remove(collider);
    }

    /// Takes a body out of the broad phase, its pairs and the awake list.
    fn withdraw(&mut self, body: u32, time: f64) {
        self.unpair(body, None, time);
        self.awake.remove(body);
        self.motion_bounds[body as usize] = MotionBound::default();
    }

    /// Takes one collider of a body, or all, out of the broad phase, and wakes what it touched.
    fn unpair(&mut self, body: u32, only: Option<u32>, time: f64) {
        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            let pair = *self.pairs.get(id);
            if only.is_none_or(|collider| pair.colliders.contains(&collider)) {
                self.set_touching(id, false, time);
                self.pairs.remove(id);
                if pair.is_touching() && pair.state != PairState::Sensor || self.has_region(pair.colliders) {
                    self.wake(pair.other(body));
                }
            }
        }
        let colliders = self.bodies[body].colliders.iter();
        colliders
            .filter(|&&collider| only.is_none_or(|only| only == collider))
            .for_each(|&collider| self.broad_phase.remove(collider));
    }
}
