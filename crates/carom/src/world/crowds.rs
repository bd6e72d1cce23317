//! Bounds the pairs of colliders that have been put inside each other, which would be quadratic.
//!
//! Such a collider is thinned: at level k it meets only about one in 2^k of the other thinned ones, its
//! team. It still meets everything else. As each team parts, levels fall and teams merge, and the
//! pairs that were held back are made.
//!
//! The level is at most log2 of the number of colliders that its middle is buried in. That number is
//! zero for a collider that only touches its neighbours, however many they are. It is under 2^k once
//! each team has parted, so the level is then sure to fall.

use super::{NewPair, State};
use crate::base::NONE;
use crate::broad_phase::TreeKind;
use crate::math::{Dim, Random, Twist, Vector, scramble};
use crate::shapes::Form;
use crate::tuning::SEAM;

/// A thinned collider is left about this many neighbours: twice the 26 of a cube in a full grid.
const MOST_NEIGHBOURS: usize = 64;
/// A level is reviewed once in this many steps, since counting a crowd is slow and parting is slower.
const REVIEW_STEPS: u64 = 16;

impl<D: Dim> State<D> {
    /// A point well inside a convex collider, as it stands between steps.
    pub fn middle_of(&self, collider: u32) -> Vector<D> {
        let (collider_sim, mut facet) = (&self.colliders[collider], None);
        let path = &self.bodies[collider_sim.body].path;
        let moving = collider_sim.on(path, NONE, &mut facet);
        let (_, frame) = moving.frame_at(path.time);
        if moving.shape.form != Form::Hull {
            return frame.origin;
        }
        let sum = moving.shape.vertices().fold(Vector::zero(), |sum, vertex| sum + vertex);
        frame.point_out(sum * (1.0 / moving.shape.vertices().len() as f64))
    }

    /// Thins the colliders that edits have put into a crowd. Call before the step's first search.
    pub fn thin_crowds(&mut self) {
        for place in 0..self.broad_phase.moved().len() {
            let proxy = self.broad_phase.moved()[place];
            if self.broad_phase.thinning(proxy) == 0 && self.can_be_thinned(proxy) {
                self.thin(proxy);
            }
        }
        // Only now, so that no level depends on the order of the edits.
        for place in 0..self.broad_phase.moved().len() {
            let proxy = self.broad_phase.moved()[place];
            if self.broad_phase.thinning(proxy) > 0 && self.is_first_thinned(proxy) {
                self.nudge(proxy);
            }
        }
    }

    /// Whether no earlier collider of its body is thinned.
    fn is_first_thinned(&self, proxy: u32) -> bool {
        let colliders = &self.bodies[self.colliders[proxy].body].colliders;
        colliders.iter().find(|&&collider| self.broad_phase.thinning(collider) > 0) == Some(&proxy)
    }

    /// Gives a collider the level that it needs now.
    fn thin(&mut self, proxy: u32) {
        let thinning = self.wanted_thinning(proxy);
        self.broad_phase.set_thinning(proxy, thinning);
        if thinning > 0 {
            // Each team is an island far out of true, on which the rigid step would be wasted.
            self.motion_bounds[self.colliders[proxy].body as usize].busy_steps = 2 * REVIEW_STEPS as u8;
        }
    }

    /// Moves a collider's body by too little to see. Balls on exactly one spot would all part along one
    /// line, and stand as a column that its own weight keeps crushed.
    fn nudge(&mut self, proxy: u32) {
        let (body, mut random) = (self.colliders[proxy].body, Random(scramble(proxy.into())));
        let sim = &mut self.bodies[body];
        let linear = Vector::build(|_| random.signed()) * (SEAM * sim.thickness);
        let shift = sim.locks.restrain(Twist { linear, ..Twist::zero() }).linear;
        sim.path.placement.position += shift;
        self.motion_bounds[body as usize].odometer += shift.length();
    }

    /// Gives this step's share of the thinned colliders new levels, and makes the pairs that those
    /// allow. Call when every moved proxy has been searched. `found` is scratch space.
    pub fn review_crowds(&mut self, found: &mut Vec<NewPair>) {
        if self.broad_phase.thinned().is_empty() {
            return;
        }
        let is_due = |&proxy: &u32| u64::from(proxy) % REVIEW_STEPS == self.steps % REVIEW_STEPS;
        let mut due: Vec<u32> = self.broad_phase.thinned().iter().copied().filter(is_due).collect();
        due.retain(|&proxy| {
            let old = self.broad_phase.thinning(proxy);
            self.thin(proxy);
            self.broad_phase.thinning(proxy) < old
        });
        for proxy in due {
            let (mut walk, mut partners) = (self.pairs.walk(self.colliders[proxy].body), Vec::new());
            while let Some(pair) = self.pairs.next(&mut walk).map(|id| self.pairs.get(id)) {
                let [a, b] = pair.colliders;
                partners.extend((a == proxy || b == proxy).then_some(a ^ b ^ proxy));
            }
            partners.sort_unstable();
            self.broad_phase.old_partners(proxy, |other| {
                if self.can_be_thinned(other)
                    && !self.broad_phase.holds_back([proxy, other])
                    && partners.binary_search(&other).is_err()
                {
                    self.propose([proxy, other], found);
                }
            });
        }
        // Both of two colliders may have found their pair.
        found.sort_unstable();
        found.dedup();
        self.insert_pairs(found);
    }

    pub fn can_be_thinned(&self, proxy: u32) -> bool {
        self.broad_phase.standing(proxy).0.is_some()
            && !self.colliders[proxy].is_sensor
            && self.bodies[self.colliders[proxy].body].is_dynamic()
    }

    fn wanted_thinning(&self, proxy: u32) -> u8 {
        let each_neighbour = |visit: &mut dyn FnMut(u32)| {
            for tree in [TreeKind::Awake, TreeKind::Asleep] {
                self.broad_phase.query_tree(tree, self.broad_phase.bounds(proxy), &mut *visit);
            }
        };
        let mut neighbours = 0usize;
        each_neighbour(&mut |_| neighbours += 1);
        let teams = neighbours.div_ceil(MOST_NEIGHBOURS).next_power_of_two();
        if teams == 1 {
            return 0;
        }
        let (middle, mut buried_in) = (self.middle_of(proxy), 0);
        each_neighbour(&mut |other| {
            let is_buried = buried_in < teams
                && self.can_be_thinned(other)
                && (self.middle_of(other) - middle).length() < self.colliders[other].thickness
                && self.ordered([proxy, other]).is_some();
            buried_in += usize::from(is_buried);
        });
        buried_in.checked_ilog2().unwrap_or(0) as u8
    }
}
