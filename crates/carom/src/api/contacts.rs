//! What touches what now, and with what force.

use super::{BodyRef, World};
use crate::base::{BodyId, ColliderId};
use crate::contacts::{Impact, Pair, PairState, unpack};
use crate::math::{Dim, Real, Vector};
use crate::tuning::{PARTED, PASSING};
use crate::world::State;

/// The most points that a contact has, in 3D. In 2D it has up to two.
const MOST_POINTS: usize = 4;

/// Two colliders that touch, as the last step left them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<D: Dim> {
    /// The first body. If only one of the two is dynamic, this is the other.
    pub a: BodyId,
    /// The second body.
    pub b: BodyId,
    /// The collider of `a`.
    pub collider_a: ColliderId,
    /// The collider of `b`.
    pub collider_b: ColliderId,
    /// Which line or triangle is touched, if `collider_a` is a chain, mesh or height field.
    pub facet: Option<u32>,
    /// The centre of pressure, in world coordinates.
    pub point: D::Vector,
    /// The unit normal, from `a` to `b`.
    pub normal: D::Vector,
    /// The mean force on `b` over the last step that moved it, friction included. The force on `a` is its opposite.
    pub force: D::Vector,
    points: [ContactPoint<D>; MOST_POINTS],
    count: usize,
}

/// One point of a [`Contact`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint<D: Dim> {
    /// On the surface of `b`, in world coordinates.
    pub point: D::Vector,
    /// The gap there: negative in overlap.
    pub distance: f32,
    /// Its part of the force along the normal.
    pub load: f32,
}

impl<D: Dim> Contact<D> {
    /// From one to two points in 2D, and to four in 3D.
    pub fn points(&self) -> &[ContactPoint<D>] {
        &self.points[..self.count]
    }

    /// The force on one of its two bodies. On any other it is zero.
    pub fn force_on(&self, body: BodyId) -> D::Vector {
        self.force * (f32::from(body == self.b) - f32::from(body == self.a))
    }

    fn of(state: &State<D>, pair: &Pair) -> Option<Self> {
        if !pair.is_touching() || pair.state == PairState::Sensor {
            return None;
        }
        let mut patch = Patch::of(state, pair)?;
        let [a, b] = pair.bodies.map(|body| state.body_id(body));
        let [collider_a, collider_b] = pair.colliders.map(|collider| state.collider_id(collider));
        let (facet, steady) = (pair.reported_facet(), patch.points().iter().map(|point| point.2).sum::<f64>());

        // What the solvers remember is the load as the step ended.
        let is_rigid = state.motion_bounds[pair.bodies[1] as usize].is_rigid;
        let load = if !state.awake.contains(pair.bodies[1]) {
            steady
        } else if pair.state == PairState::Solving && !is_rigid {
            f64::from(state.pairs.contacts[pair.id as usize].impulse.max(0.0)) / state.dt
        } else {
            let own = |hit: &&Impact<D>| (hit.collider_a, hit.collider_b, hit.facet) == (collider_a, collider_b, facet);
            let hits = || state.report.impacts.iter().filter(own);
            let held = hits().next().map_or(1.0, |first| 1.0 - f64::from(first.time) / state.dt);
            patch.friction = patch.friction * held;
            steady * held + hits().map(|hit| f64::from(hit.impulse) / state.dt).sum::<f64>()
        };

        let share = |own: f64| if steady > 0.0 { own / steady } else { 1.0 / patch.count as f64 };
        let centre = state.bodies[pair.bodies[1]].path.placement.position;
        let pressed = patch.points().iter().fold(centre, |sum, &(arm, _, own)| sum + arm * share(own));
        let mut points = [ContactPoint::default(); MOST_POINTS];
        for (point, &(arm, gap, own)) in points.iter_mut().zip(patch.points()) {
            *point =
                ContactPoint { point: (centre + arm).export(), distance: gap as f32, load: (load * share(own)) as f32 };
        }
        let (point, normal, force) =
            (pressed.export(), patch.normal.export(), (patch.normal * load + patch.friction).export());
        Some(Self { a, b, collider_a, collider_b, facet, point, normal, force, points, count: patch.count })
    }
}

/// A pair's points, each as its arm from the second centre of mass, its gap and its load.
struct Patch<D: Dim> {
    normal: Vector<D>,
    friction: Vector<D>,
    points: [(Vector<D>, f64, f64); MOST_POINTS],
    count: usize,
}

impl<D: Dim> Patch<D> {
    fn points(&self) -> &[(Vector<D>, f64, f64)] {
        &self.points[..self.count]
    }

    /// A solver has the points of its own pairs. The others' are found now.
    fn of(state: &State<D>, pair: &Pair) -> Option<Self> {
        let (zero, size) = (Vector::zero(), f64::from(pair.size));
        let mut patch = Self { normal: zero, friction: zero, points: [(zero, 0.0, 0.0); MOST_POINTS], count: 0 };
        // The solvers also watch points that are still apart.
        let mut add = |arm, gap: f64, load: f64, nearest: f64| {
            if load > 0.0 || gap <= nearest.at_least(PARTED * size) {
                patch.points[patch.count] = (arm, gap, load);
                patch.count += 1;
            }
        };
        if pair.state == PairState::Solving {
            let contact = &state.pairs.contacts[pair.id as usize];
            let points = &contact.points.as_ref()[..pair.solve.point_count.into()];
            let nearest = points.iter().fold(f32::INFINITY, |gap, point| gap.at_most(point.arm_a_and_gap[3]));
            for point in points {
                let (gap, load) = (point.arm_a_and_gap[3], point.arm_b_and_load[3]);
                add(unpack(&point.arm_b_and_load), gap.into(), load.into(), nearest.into());
            }
            (patch.normal, patch.friction) = (contact.normal(), unpack(&contact.sliding_and_twisting));
        } else {
            let time = pair.bodies.iter().fold(0.0, |time, &body| state.bodies[body].path.time.at_least(time));
            let sight =
                state.view().sight(pair, time, [PASSING * size, PASSING * size, 0.0], &mut { pair.cache.hint }).ok()?;
            for touch in sight.manifold.points() {
                add(sight.arms(touch)[1], touch.gap, 0.0, sight.manifold.gap());
            }
            patch.normal = sight.manifold.normal;
        }
        (patch.count > 0).then_some(patch)
    }
}

impl<D: Dim> World<D> {
    /// Every two colliders that touch, asleep or not. A chain or a mesh has a contact for each facet that does.
    ///
    /// A bounce is over at once, so it is among the [`impacts`](Self::impacts) and not here.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<D>> {
        self.state.pairs.all().iter().filter_map(|pair| Contact::of(&self.state, pair))
    }
}

impl<'a, D: Dim> BodyRef<'a, D> {
    /// Each of its colliders with each other collider that it touches or, if either is a sensor, overlaps. These are
    /// the pairs whose events have begun and not ended. A mesh may come once for each facet.
    pub fn touching(&self) -> impl Iterator<Item = [ColliderId; 2]> + use<'a, D> {
        let (state, body) = (self.state, self.index);
        let mut walk = state.pairs.walk(body);
        let pairs = std::iter::from_fn(move || state.pairs.next(&mut walk)).map(|id| state.pairs.get(id));
        pairs.filter(|pair| pair.is_touching()).map(move |pair| {
            let own = usize::from(pair.bodies[1] == body);
            [own, 1 - own].map(|side| state.collider_id(pair.colliders[side]))
        })
    }

    /// Its own [contacts](World::contacts). It may be either body of each.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<D>> + use<'a, D> {
        let state = self.state;
        let mut walk = state.pairs.walk(self.index);
        std::iter::from_fn(move || state.pairs.next(&mut walk)).filter_map(|id| Contact::of(state, state.pairs.get(id)))
    }
}
