//! Adding, changing and removing bodies and colliders. The input has been checked already.

use super::{BodyKind, Fixture, Gauge, JointEnd, NONE, Owner, Rigid, State};

use crate::dim::Dim;
use crate::math::{Placement, Real, Twist, Vector};
use crate::shapes::Mass;

/// A new hull is compared with this many colliders before it. A heap of one kind of rock then keeps
/// one copy, which stays in the cache.
const HULLS_COMPARED: usize = 16;

impl<D: Dim> State<D> {
    pub fn add_body(&mut self, rigid: Rigid<D>, fixtures: impl IntoIterator<Item = Fixture<D>>) -> u32 {
        let body = self.bodies.insert(rigid);
        self.gauges.resize(self.bodies.items.len(), Gauge::default());
        self.gauges[body as usize] = Gauge::default();
        for fixture in fixtures {
            self.store_collider(body, fixture);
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

    pub fn add_collider(&mut self, body: u32, fixture: Fixture<D>) -> u32 {
        let collider = self.store_collider(body, fixture);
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

    pub fn replace_collider(&mut self, collider: u32, fixture: Fixture<D>) {
        let old = &self.colliders[collider];
        let (body, has_facets) = (old.body, old.geometry.mesh.is_some() || fixture.geometry.mesh.is_some());
        if old.layers != fixture.layers || old.is_sensor != fixture.is_sensor || has_facets {
            self.unpair(body, Some(collider), 0.0);
        }
        self.retire(collider);
        self.colliders[collider] = fixture;
        self.install(collider, body);
        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            self.pairs.get_mut(id).vetted = false;
        }
        self.reshape(body);
    }

    pub fn set_kind(&mut self, body: u32, kind: BodyKind) {
        if self.bodies[body].kind != kind {
            self.withdraw(body, 0.0);
            let rigid = &mut self.bodies[body];
            rigid.kind = kind;
            rigid.set_velocity(rigid.path.velocity);
            self.reshape(body);
        }
    }

    /// Moves a body at once. No path leads there, so nothing is hit on the way.
    pub fn teleport(&mut self, body: u32, origin: Placement<D>) {
        let rigid = &mut self.bodies[body];
        rigid.path.placement = Placement { position: origin.apply(rigid.mass.centre), ..origin };
        rigid.set_aside = false;
        self.settle_in(body);
    }

    /// Takes a body whose numbers have run away out of the simulation, where it last stood.
    pub fn set_aside(&mut self, body: u32, time: f64) {
        self.withdraw(body, time);
        let rigid = &mut self.bodies[body];
        rigid.run_away();
        (rigid.path.time, rigid.history) = (0.0, NONE);
        self.report.set_aside.push(self.body_id(body));
    }

    /// Wakes a body and gives it a full wait before it can sleep again.
    pub fn rouse(&mut self, body: u32) {
        self.wake(body);
        self.bodies[body].still_for = 0.0;
    }

    /// Takes account of a change to a body's colliders.
    pub fn reshape(&mut self, body: u32) {
        self.weigh(body);
        self.settle_in(body);
    }

    /// Works out a body's mass and extent.
    pub fn weigh(&mut self, body: u32) {
        let rigid = &mut self.bodies[body];
        let of = |sensors: bool| {
            let fixtures = rigid.colliders.iter().map(|&collider| &self.colliders[collider]);
            fixtures.filter(|fixture| fixture.is_sensor == sensors).map(Fixture::mass).reduce(Mass::plus)
        };
        let of_colliders = || of(false).or_else(|| of(true));
        let mass = match rigid.kind {
            BodyKind::Dynamic => {
                rigid.given_mass.as_deref().copied().or_else(of_colliders).unwrap_or(Mass { mass: 1.0, ..Mass::none() })
            }
            _ => Mass::none(),
        };
        rigid.set_mass(mass);
        (rigid.swing, rigid.reach, rigid.thickness) = (0.0, 0.0, f64::INFINITY);
        let mut solid_reach = None;
        for &collider in &rigid.colliders {
            let fixture = &mut self.colliders[collider];
            fixture.centre_on(&mass);
            let reach = fixture.swing + fixture.geometry.radius;
            rigid.swing = rigid.swing.at_least(fixture.swing);
            rigid.reach = rigid.reach.at_least(reach);
            rigid.thickness = rigid.thickness.at_most(fixture.thickness);
            if !fixture.is_sensor {
                solid_reach = Some(reach.at_least(solid_reach.unwrap_or(0.0)));
            }
        }
        rigid.solid_reach = solid_reach.unwrap_or(rigid.reach);
    }

    /// Forgets what was known of a body's surroundings, and wakes them.
    pub fn settle_in(&mut self, body: u32) {
        let rigid = &mut self.bodies[body];
        if rigid.set_aside {
            return;
        }
        // Interpolation now shows it standing here.
        (rigid.path.drift, rigid.path.acceleration) = (rigid.path.velocity * -1.0, Twist::zero());
        (rigid.history, rigid.boxed_until, rigid.lift) = (NONE, f64::NEG_INFINITY, Vector::zero());
        for index in 0..rigid.colliders.len() {
            self.box_in_place(self.bodies[body].colliders[index]);
        }
        self.rouse(body);
        for place in 0..self.bodies[body].joints.len() {
            self.rouse_joint(self.bodies[body].joints[place]);
        }
        self.mark_edited(body);
    }

    /// Has the next step look at each of a body's pairs afresh.
    pub fn mark_edited(&mut self, body: u32) {
        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            let pair = self.pairs.get_mut(id);
            (pair.valid_until, pair.edited) = (f64::NEG_INFINITY, true);
            let (bodies, first) = (pair.bodies, usize::from(pair.anchored && pair.owner != Owner::Sensor));
            bodies[first..].iter().for_each(|&body| self.wake(body));
        }
    }

    fn store_collider(&mut self, body: u32, fixture: Fixture<D>) -> u32 {
        let collider = self.colliders.insert(fixture);
        self.install(collider, body);
        self.bodies[body].colliders.push(collider);
        collider
    }

    fn discard_collider(&mut self, collider: u32) {
        self.retire(collider);
        // Frees a hull or mesh now rather than when the slot is next used.
        self.colliders[collider].geometry = crate::shapes::Geometry::ball(0.0);
        self.colliders.remove(collider);
    }

    pub fn install(&mut self, collider: u32, body: u32) {
        let (earlier, later) = self.colliders.items.split_at_mut(collider as usize);
        let fixture = &mut later[0];
        earlier.iter().rev().take(HULLS_COMPARED).any(|other| fixture.geometry.share_hull(&other.geometry));
        let facets = fixture
            .geometry
            .mesh
            .as_ref()
            .map(|mesh| self.broad_phase.claim_facets(collider, mesh.facets.len() as u32));
        (fixture.body, fixture.first_proxy) = (body, facets.unwrap_or(collider));
        self.sensor_count += usize::from(fixture.is_sensor);
    }

    fn retire(&mut self, collider: u32) {
        let fixture = &self.colliders[collider];
        self.sensor_count -= usize::from(fixture.is_sensor);
        if fixture.geometry.mesh.is_some() {
            self.broad_phase.release_facets(collider);
        }
    }

    /// Takes a body out of the broad phase, its pairs and the awake list.
    fn withdraw(&mut self, body: u32, time: f64) {
        self.unpair(body, None, time);
        self.awake.remove(body);
        self.gauges[body as usize] = Gauge::default();
    }

    /// Takes one collider of a body, or all, out of the broad phase, and wakes what it touched.
    fn unpair(&mut self, body: u32, only: Option<u32>, time: f64) {
        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            let pair = *self.pairs.get(id);
            if only.is_none_or(|collider| pair.colliders.contains(&collider)) {
                self.set_touching(id, false, time);
                self.pairs.remove(id);
                if pair.touching && pair.owner != Owner::Sensor {
                    self.wake(pair.other(body));
                }
            }
        }
        let colliders = self.bodies[body].colliders.iter();
        colliders
            .filter(|&&collider| only.is_none_or(|only| only == collider))
            .flat_map(|&collider| self.colliders[collider].proxies())
            .for_each(|proxy| self.broad_phase.remove(proxy));
    }
}
