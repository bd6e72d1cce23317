//! Proves that walls keep most bodies away from the one that is predicted.
//!
//! Nothing bounds how far a bouncing body gets, but none passes through solid level geometry. A room
//! is a box along the world's axes, each face of which lies wholly against such geometry.

use super::{Subject, body_of};
use crate::base::NONE;
use crate::broad_phase::TreeKind;
use crate::collision::{MovingShape, Path, ShapePair};
use crate::dynamics::{BodyKind, ColliderSim, Goal, Layers};
use crate::math::{Aabb, Dim, Placement, Real, Vector};
use crate::shapes::Geometry;
use crate::tuning::{PARTED, SHALLOW};
use crate::world::State;

/// Looking at one patch of a face takes about as long as stepping a body this often.
const STEPS_PER_PATCH: usize = 64;

/// The lowest and highest corners of a box.
type Span<D> = [Vector<D>; 2];

pub struct Room<D: Dim> {
    span: Span<D>,
}

impl<D: Dim> Room<D> {
    /// The smallest room around the subject, if there is one. Adds to `awake` all that is awake and
    /// may be in it during the prediction.
    pub fn around(state: &State<D>, subject: Subject<D>, awake: &mut Vec<u32>) -> Option<Self> {
        let others = state.awake.len() - usize::from(state.awake.contains(subject.body));
        // A hook can let anything through a wall.
        if others == 0 || subject.has_hook {
            return None;
        }
        let sim = &state.bodies[subject.body];
        let mut survey = Survey::of(state, others.saturating_mul(subject.steps) / STEPS_PER_PATCH)?;
        let room = Self { span: survey.find_walls(state.middle_of(*sim.colliders.first()?))? };

        let reach = Vector::splat(sim.reach + sim.mass.centre.length() - survey.crack);
        let stays_in = subject.position.is_none_or(|at| room.holds(at - reach) && room.holds(at + reach));
        if !stays_in || survey.is_anything_in_a_wall() {
            return None;
        }
        let (bounds, mut inside) = (Aabb::around(room.span[0], room.span[1]), Vec::new());
        state.broad_phase.query(&bounds, |proxy| {
            let body = body_of(state, proxy);
            inside.extend((state.bodies[body].is_dynamic() && room.holds(state.middle_of(proxy))).then_some(body));
        });
        let is_all_in =
            |&body: &u32| state.bodies[body].colliders.iter().all(|&part| room.holds(state.middle_of(part)));
        inside.sort_unstable();
        inside.dedup();
        if !inside.iter().all(is_all_in) {
            return None;
        }
        // Kinematic bodies pass through walls, but on paths that are known.
        let comes_near = |&body: &u32| {
            let (sim, seconds) = (&state.bodies[body], subject.steps as f64 * subject.dt);
            let (start, reach) = (sim.path.placement.position, Vector::splat(sim.reach + survey.crack));
            let end = start + sim.path.velocity.linear * seconds;
            !matches!(sim.goal, Goal::None)
                || Aabb::around(start.lowest(end) - reach, start.highest(end) + reach).overlaps(&bounds)
        };
        inside.extend(survey.kinematic.iter().copied().filter(comes_near));
        awake.extend(inside.into_iter().filter(|&body| state.awake.contains(body)));
        Some(room)
    }

    pub fn shuts_out(&self, state: &State<D>, body: u32) -> bool {
        let sim = &state.bodies[body];
        sim.is_dynamic() && sim.colliders.first().is_some_and(|&collider| !self.holds(state.middle_of(collider)))
    }

    fn holds(&self, point: Vector<D>) -> bool {
        (0..D::AXES).all(|axis| (self.span[0][axis]..=self.span[1][axis]).contains(&point[axis]))
    }
}

/// What a wall must be to stop all of a world's dynamic bodies, and the walls found so far.
struct Survey<'a, D: Dim> {
    state: &'a State<D>,
    /// Those of the dynamic colliders, each once.
    layers: Vec<Layers>,
    /// No body gets through a crack as narrow as this.
    crack: f64,
    /// No body sinks further into a wall than this.
    sag: f64,
    kinematic: Vec<u32>,
    walls: Vec<u32>,
    /// Keeps the search far cheaper than stepping the bodies that it might leave out.
    spare_patches: usize,
    point: Geometry<D>,
}

impl<'a, D: Dim> Survey<'a, D> {
    /// `None` if no wall can stop some dynamic collider.
    fn of(state: &'a State<D>, spare_patches: usize) -> Option<Self> {
        let (mut layers, mut kinematic, mut thinnest, mut thickest) = (Vec::new(), Vec::new(), f64::INFINITY, 0.0);
        for collider_sim in state.colliders.indices().map(|collider| &state.colliders[collider]) {
            match state.bodies[collider_sim.body].kind {
                BodyKind::Dynamic if !is_solid(collider_sim) => return None,
                BodyKind::Dynamic => {
                    layers.extend((layers.last() != Some(&collider_sim.layers)).then_some(collider_sim.layers));
                    thinnest = collider_sim.thickness.at_most(thinnest);
                    thickest = collider_sim.thickness.at_least(thickest);
                }
                BodyKind::Kinematic => kinematic.push(collider_sim.body),
                BodyKind::Static => {}
            }
        }
        layers.sort_unstable_by_key(|layers| (layers.member_of, layers.collides_with));
        layers.dedup();
        let (crack, sag, point) = (SHALLOW * thinnest, PARTED * thickest, Geometry::ball(0.0));
        Some(Self { state, layers, crack, sag, kinematic, walls: Vec::new(), spare_patches, point })
    }

    /// Starts each face at the nearest level geometry, and moves it out to the next while it has a hole.
    fn find_walls(&mut self, centre: Vector<D>) -> Option<Span<D>> {
        let faces = || (0..D::AXES).flat_map(|axis| [(axis, 0), (axis, 1)]);
        let mut distances: Vec<_> = faces().map(|(axis, side)| self.distances(centre, axis, side)).collect();
        loop {
            let mut span = [centre; 2];
            for ((axis, side), distances) in faces().zip(&distances) {
                span[side][axis] += distances.last()? * [-1.0, 1.0][side];
            }
            self.walls.clear();
            let open = faces().position(|(axis, side)| {
                let mut face = span;
                face[1 - side][axis] = span[side][axis];
                !self.is_covered(face)
            });
            let Some(open) = open else { return Some(span) };
            distances[open].pop();
        }
    }

    /// How far from `centre` the walls are that may lie in one direction, furthest first.
    fn distances(&self, centre: Vector<D>, axis: usize, side: usize) -> Vec<f64> {
        let mut ray = Aabb::around(centre, centre);
        match side {
            0 => ray.low[axis] = f32::MIN,
            _ => ray.high[axis] = f32::MAX,
        }
        let mut distances = Vec::new();
        self.walls_in(&ray, |wall| distances.push(self.gap_to_point(wall, centre)));
        distances.retain(|&distance| distance > 0.0);
        distances.sort_unstable_by(|a, b| b.total_cmp(a));
        distances
    }

    /// Whether all of a flat patch is within a crack's width of the walls. A wall is convex, so it
    /// covers a patch if it covers the corners. Where several walls share one, it is halved.
    fn is_covered(&mut self, [low, high]: Span<D>) -> bool {
        let Some(spare) = self.spare_patches.checked_sub(1) else { return false };
        self.spare_patches = spare;
        let (middle, crack) = ((low + high) * 0.5, Vector::splat(self.crack));
        let corner = |bits: usize| Vector::build(|axis| [low, high][bits >> axis & 1][axis]);
        let (mut at_middle, mut at_all) = (false, None);
        self.walls_in(&Aabb::around(middle - crack, middle + crack), |wall| {
            let covers = |point| self.gap_to_point(wall, point) <= self.crack;
            if covers(middle) {
                at_middle = true;
                at_all = at_all.or_else(|| (0..1 << D::AXES).map(corner).all(covers).then_some(wall));
            }
        });
        self.walls.extend(at_all);
        let axis = (high - low).top_axis();
        if at_all.is_some() || !at_middle || (high - low)[axis] < self.crack {
            return at_all.is_some();
        }
        let mut halves = [[low, high]; 2];
        halves[0][1][axis] = middle[axis];
        halves[1][0][axis] = middle[axis];
        halves.into_iter().all(|half| self.is_covered(half))
    }

    /// A body that was put inside a wall may come out on either side.
    fn is_anything_in_a_wall(&mut self) -> bool {
        self.walls.sort_unstable();
        self.walls.dedup();
        let (state, mut is_in) = (self.state, false);
        for &wall in &self.walls {
            state.broad_phase.query(state.broad_phase.bounds(wall), |proxy| {
                let body = &state.bodies[body_of(state, proxy)];
                if body.is_dynamic() && !is_in {
                    let (collider_sim, standing) = (&state.colliders[proxy], Path::at_rest(body.path.placement));
                    let depth = (SHALLOW * collider_sim.thickness).at_most(state.colliders[wall].thickness);
                    is_in = self.gap(wall, collider_sim.on(&standing, NONE, &mut None)) < -depth;
                }
            });
        }
        is_in
    }

    /// Gives the walls whose boxes overlap `bounds`. Bodies can touch through a facet, so a mesh is none.
    fn walls_in(&self, bounds: &Aabb<D>, mut found: impl FnMut(u32)) {
        let state = self.state;
        state.broad_phase.query_tree(TreeKind::Fixed, bounds, |proxy| {
            let wall = &state.colliders[proxy];
            if wall.geometry.mesh.is_none()
                && is_solid(wall)
                && wall.thickness >= self.sag
                && self.layers.iter().all(|layers| layers.meets(wall.layers))
                && state.bodies[wall.body].joints.iter().all(|&joint| state.joints[joint].collides)
            {
                found(proxy);
            }
        });
    }

    fn gap_to_point(&self, wall: u32, point: Vector<D>) -> f64 {
        let standing = Path::at_rest(Placement::unturned(point));
        self.gap(wall, MovingShape { shape: self.point.convex(), offset: None, path: &standing, swing: 0.0 })
    }

    fn gap(&self, wall: u32, shape: MovingShape<'_, D>) -> f64 {
        let (collider_sim, mut facet) = (&self.state.colliders[wall], None);
        let standing = Path::at_rest(self.state.bodies[collider_sim.body].path.placement);
        let a = collider_sim.on(&standing, NONE, &mut facet);
        ShapePair { a, b: shape, level: None, size: self.crack / SHALLOW, hint: [0; 2] }.gap_at(0.0)
    }
}

fn is_solid<D: Dim>(collider_sim: &ColliderSim<D>) -> bool {
    !collider_sim.is_sensor && (!collider_sim.has_extras || collider_sim.one_way().is_none())
}
