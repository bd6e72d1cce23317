//! Asks what is where.

use super::World;
use super::compiled;
use crate::base::{BodyId, ColliderId, Error, NONE, Result};
use crate::collision::{MovingShape, Path, ShapePair};
use crate::dynamics::{Layers, PlacedMesh};
use crate::math::{Aabb, Dim, Placement, Pose, Reach, Real, Vector, check};
use crate::shapes::{Geometry, MeshCache, Shape};
use crate::tuning::{ROOT_PRECISION, SEARCH_ROUNDS, TOUCH};
use crate::world::State;

/// A convex shape, checked once, to query with.
#[derive(Clone)]
pub struct Probe<D: Dim>(Geometry<D>);

impl<D: Dim> Probe<D> {
    /// Any shape that a dynamic body could have.
    pub fn new(shape: &Shape<D>) -> Result<Self> {
        let geometry = shape.check(&mut MeshCache::default())?;
        if !geometry.has_mass() {
            return Err(Error::invalid("shape", "must be convex and bounded to be a probe"));
        }
        Ok(Self(geometry))
    }
}

impl<D: Dim> std::fmt::Debug for Probe<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Probe").field(&Shape::of(&self.0)).finish()
    }
}

/// Which colliders a query sees: by default, all but sensors. One-way colliders count from every side.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Filter<'a> {
    layers: Option<Layers>,
    without: Option<BodyId>,
    sensors: bool,
    only: Option<&'a dyn Fn(BodyId, ColliderId) -> bool>,
}

impl std::fmt::Debug for Filter<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Filter")
            .field("layers", &self.layers)
            .field("without", &self.without)
            .field("sensors", &self.sensors)
            .finish_non_exhaustive()
    }
}

impl<'a> Filter<'a> {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only what a collider with these layers would meet.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Not this body. To leave out several, use [`only`](Self::only).
    pub fn without(self, body: BodyId) -> Self {
        Self { without: Some(body), ..self }
    }

    /// Whether sensors count too.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Only those for which `accept` is true.
    pub fn only(self, accept: &'a dyn Fn(BodyId, ColliderId) -> bool) -> Self {
        Self { only: Some(accept), ..self }
    }
}

/// What a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<D: Dim> {
    /// The body.
    pub body: BodyId,
    /// Its collider.
    pub collider: ColliderId,
    /// Which of its lines or triangles, if it is a chain, mesh or height field.
    pub facet: Option<u32>,
    /// A point on the collider's surface, in world coordinates.
    pub point: D::Vector,
    /// The unit normal there, out of the collider.
    pub normal: D::Vector,
    /// For a cast, how far it got: zero if it started inside. Otherwise the gap: negative in overlap.
    pub distance: f32,
}

/// All queries, in one form.
pub struct Query<'a, D: Dim> {
    shape: &'a Geometry<D>,
    at: Placement<D>,
    /// For a cast, its direction.
    heading: Option<Vector<D>>,
    /// How far it is cast, or how wide a gap it accepts.
    range: f64,
    filter: Filter<'a>,
}

impl<D: Dim> World<D> {
    /// The first collider on the line from `origin` to `origin + translation`.
    pub fn cast_ray(&self, origin: D::Vector, translation: D::Vector, filter: Filter<'_>) -> Result<Option<Hit<D>>> {
        self.cast(&Geometry::ball(0.0), Placement::unturned(check::vector("origin", origin)?), translation, filter)
    }

    /// The first collider that `probe` meets as it moves from `pose` by `translation`. One that it
    /// starts in touch with counts only if it moves further into it.
    pub fn cast_shape(
        &self,
        probe: &Probe<D>,
        pose: Pose<D>,
        translation: D::Vector,
        filter: Filter<'_>,
    ) -> Result<Option<Hit<D>>> {
        self.cast(&probe.0, check::placement(&pose)?, translation, filter)
    }

    /// Every collider on the line from `origin` to `origin + translation`, nearest first. A convex one is hit once,
    /// where the line enters it. A chain or a mesh gives a hit for each facet.
    pub fn cast_ray_all(&self, origin: D::Vector, translation: D::Vector, filter: Filter<'_>) -> Result<Vec<Hit<D>>> {
        let at = Placement::unturned(check::vector("origin", origin)?);
        Ok(self.in_order(&Query::cast(&Geometry::ball(0.0), at, translation, filter)?))
    }

    /// Every collider that [`cast_shape`](Self::cast_shape) would meet if nothing stopped it, nearest first.
    pub fn cast_shape_all(
        &self,
        probe: &Probe<D>,
        pose: Pose<D>,
        translation: D::Vector,
        filter: Filter<'_>,
    ) -> Result<Vec<Hit<D>>> {
        Ok(self.in_order(&Query::cast(&probe.0, check::placement(&pose)?, translation, filter)?))
    }

    /// The points of `a` that are within `margin` of `b`, as a contact between them would have: up to two in 2D and
    /// four in 3D, for each facet. A negative distance is the depth. Layers, sensors and the kinds of body make no
    /// difference. `b` must be convex.
    pub fn contact_points(&self, a: ColliderId, b: ColliderId, margin: f32) -> Result<Vec<Hit<D>>> {
        let margin = check::not_negative("margin", margin)?;
        let [first, second] =
            [self.find_collider(a)?, self.find_collider(b)?].map(|index| &self.state.colliders[index]);
        if a == b || second.geometry.mesh.is_some() {
            return Err(Error::invalid("b", "must be another collider than a, and not a chain, mesh or height field"));
        }
        let paths = [first, second].map(|sim| Path::at_rest(self.state.bodies[sim.body].path.placement));
        let mut facets = Vec::from_iter(first.geometry.mesh.is_none().then_some(NONE));
        let (mut unused, mut hits) = (None, Vec::new());
        let moving = second.on(&paths[1], NONE, &mut unused);
        if let Some(mesh) = PlacedMesh::along(first, &paths[0], 0.0) {
            let (low, high) = moving.shape.bounds(&moving.frame_at(0.0).1);
            let around = Aabb::around(low - Vector::splat(margin), high + Vector::splat(margin));
            mesh.each_near(&around, |facet| facets.push(facet));
            facets.sort_unstable();
        }
        let (body, size) = (self.state.body_id(first.body), first.thickness.at_most(second.thickness));
        for facet in facets {
            let mut room = None;
            let shapes =
                ShapePair { a: first.on(&paths[0], facet, &mut room), b: moving, level: None, size, hint: [0; 2] };
            let Some(nearest) = shapes.distance_at(0.0, margin).filter(|nearest| nearest.0 <= margin) else { continue };
            let manifold = shapes.at(0.0, margin, &mut [0; 2]).manifold(margin);
            let mut add = |distance: f64, normal: Vector<D>, point: Vector<D>| {
                let (point, normal) = ((paths[0].placement.position + point).export(), normal.export());
                let facet = (facet != NONE).then_some(facet);
                hits.push(Hit { body, collider: a, facet, point, normal, distance: distance as f32 });
            };
            // Where corner faces corner, no plane of either gives the true gap.
            if (manifold.gap() - nearest.0).abs() > TOUCH * size {
                add(nearest.0, nearest.1, nearest.2);
                continue;
            }
            let near = manifold.points().iter().filter(|touch| touch.gap <= margin.at_least(manifold.gap()));
            near.for_each(|touch| add(touch.gap, manifold.normal, touch.point));
        }
        Ok(hits)
    }

    /// Every collider within `margin` of `probe`, in the order of [`ColliderId::index`]. A chain or
    /// a mesh gives a hit for each of its facets that is.
    pub fn overlaps(&self, probe: &Probe<D>, pose: Pose<D>, margin: f32, filter: Filter<'_>) -> Result<Vec<Hit<D>>> {
        let query = Query {
            shape: &probe.0,
            at: check::placement(&pose)?,
            heading: None,
            range: check::not_negative("margin", margin)?,
            filter,
        };
        let mut hits = Vec::new();
        (compiled::<D>().query)(self, &query, &mut |hit, order, _| {
            hits.push((order, hit));
            query.range
        });
        hits.sort_unstable_by_key(|(order, _)| *order);
        Ok(hits.into_iter().map(|(_, hit)| hit).collect())
    }

    /// The nearest surface within `max_distance`, which may be infinite; or the one that `point` is
    /// deepest inside.
    pub fn closest_point(&self, point: D::Vector, max_distance: f32, filter: Filter<'_>) -> Result<Option<Hit<D>>> {
        let (at, range) = (
            Placement::unturned(check::vector("point", point)?),
            check::within("max_distance", max_distance, 0.0, f32::INFINITY)?,
        );
        Ok(self.nearest(&Query { shape: &Geometry::ball(0.0), at, heading: None, range, filter }))
    }

    fn cast(
        &self,
        shape: &Geometry<D>,
        at: Placement<D>,
        translation: D::Vector,
        filter: Filter<'_>,
    ) -> Result<Option<Hit<D>>> {
        Ok(self.nearest(&Query::cast(shape, at, translation, filter)?))
    }

    fn in_order(&self, query: &Query<'_, D>) -> Vec<Hit<D>> {
        let mut hits = Vec::new();
        (compiled::<D>().query)(self, query, &mut |hit, order, distance| {
            hits.push((distance, order, hit));
            query.range
        });
        hits.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        hits.into_iter().map(|(_, _, hit)| hit).collect()
    }

    /// Ties go to the lowest collider, so that the shape of the trees has no effect.
    fn nearest(&self, query: &Query<'_, D>) -> Option<Hit<D>> {
        let mut best: Option<((f64, u64), Hit<D>)> = None;
        (compiled::<D>().query)(self, query, &mut |hit, order, distance| {
            let kept = best.filter(|(key, _)| *key < (distance, order)).unwrap_or(((distance, order), hit));
            best.insert(kept).0.0
        });
        best.map(|(_, hit)| hit)
    }
}

/// Takes a hit, a key that orders hits, and the exact distance. Returns the range that is left.
pub type Found<'a, D> = &'a mut dyn FnMut(Hit<D>, u64, f64) -> f64;

impl<'a, D: Dim> Query<'a, D> {
    fn cast(shape: &'a Geometry<D>, at: Placement<D>, translation: D::Vector, filter: Filter<'a>) -> Result<Self> {
        let heading = Some(check::direction("translation", translation)?);
        Ok(Self { shape, at, heading, range: Vector::<D>::import(translation).length(), filter })
    }

    pub(super) fn run(&self, state: &State<D>, found: Found<'_, D>) {
        let (shape, filter) = (self.shape.convex(), &self.filter);
        let (low, high) = shape.bounds(&self.at.frame());
        let (swing, size) =
            (shape.vertices().fold(0.0, |swing, vertex| swing.at_least(vertex.length())), self.shape.half_thickness());
        let mut reach = Reach { low, high, heading: self.heading, range: self.range };
        state.broad_phase.probe(&mut reach, &mut |collider, range| {
            let collider_sim = &state.colliders[collider];
            let (body, id) = (state.body_id(collider_sim.body), state.collider_id(collider));
            let is_seen = (filter.sensors || !collider_sim.is_sensor)
                && collider_sim.is_enabled()
                && filter.without != Some(body)
                && filter.layers.is_none_or(|layers| layers.meets(collider_sim.layers));
            if !is_seen || filter.only.is_some_and(|accept| !accept(body, id)) {
                return range;
            }
            let standing = Path::at_rest(state.bodies[collider_sim.body].path.placement);
            let mut moving = Path::at_rest(self.at);
            moving.velocity.linear = self.heading.unwrap_or(Vector::zero());
            let size = if size > 0.0 { size.at_most(collider_sim.thickness) } else { collider_sim.thickness };
            let probe = MovingShape { shape, offset: None, path: &moving, swing };
            let mut test = |facet: u32, range: f64| {
                let mut room = None;
                let shapes = ShapePair {
                    a: collider_sim.on(&standing, facet, &mut room),
                    b: probe,
                    level: None,
                    size,
                    hint: [0; 2],
                };
                let Some((distance, normal, point)) = self.measure(&shapes, range) else { return range };
                let (point, normal) = ((standing.placement.position + point).export(), normal.export());
                let (order, facet) = (u64::from(collider) << 32 | u64::from(facet), (facet != NONE).then_some(facet));
                found(Hit { body, collider: id, facet, point, normal, distance: distance as f32 }, order, distance)
            };
            let Some(mesh) = &collider_sim.geometry.mesh else { return test(NONE, range) };
            let mut reach = self.reach_in(&standing.placement.carry(&collider_sim.local), range);
            mesh.probe(&mut reach, &mut |facet, range| {
                if collider_sim.is_hole(facet) { range } else { test(facet, range) }
            });
            reach.range
        });
    }

    /// What it can reach in the frame of a mesh that stands `at`.
    fn reach_in(&self, at: &Placement<D>, range: f64) -> Reach<D> {
        let inward = at.inverse();
        let (low, high) = self.shape.convex().bounds(&inward.carry(&self.at).frame());
        // Rounded outward, or a ray along the rim of a facet could miss its box.
        let slack = Vector::splat(f64::from(f32::EPSILON) * (self.at.position.length() + low.length()));
        let heading = self.heading.map(|heading| inward.rotation.apply(heading));
        Reach { low: low - slack, high: high + slack, heading, range }
    }

    /// The distance, the normal, and the point relative to the collider's centre of mass. The probe
    /// moves at unit speed, so its time is its distance.
    fn measure(&self, shapes: &ShapePair<'_, D>, range: f64) -> Option<(f64, Vector<D>, Vector<D>)> {
        let (mut hint, precision) = (shapes.hint, ROOT_PRECISION * shapes.size);
        let Some(heading) = self.heading else {
            let (gap, normal, point) = shapes.distance_at(0.0, range.at_least(0.0))?;
            return (gap <= range).then_some((gap, normal, point));
        };
        let (is_ray, mut travelled, mut normal) = (shapes.b.shape.radius == 0.0 && shapes.b.swing == 0.0, 0.0, None);
        for _ in 0..SEARCH_ROUNDS {
            let proximity = shapes.at(travelled, f64::INFINITY, &mut hint);
            let closing = -proximity.normal().dot(heading);
            if proximity.gap <= precision || travelled + proximity.gap == travelled {
                // Sharp shapes that just touch have many normals. The one that led here is right.
                let is_sharp = shapes.a.shape.radius + shapes.b.shape.radius == 0.0;
                let normal = normal.filter(|_| is_sharp).unwrap_or(proximity.normal());
                let normal = if is_ray && is_sharp { proximity.face_toward(normal) } else { normal };
                let counts = travelled > 0.0 || closing > f32::EPSILON.into() || is_ray && proximity.gap < -precision;
                // A moment earlier they are apart, and have true nearest points.
                let earlier =
                    || shapes.distance_at(travelled - TOUCH * shapes.size, f64::INFINITY).map(|(_, _, point)| point);
                let point = if is_ray { proximity.apart } else { earlier()? };
                return counts.then_some((travelled, normal, point));
            }
            (travelled, normal) = (travelled + proximity.gap / closing, Some(proximity.normal()));
            if closing <= 0.0 || travelled > range {
                break;
            }
        }
        None
    }
}
