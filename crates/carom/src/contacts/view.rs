//! Looks at a pair, without the right to change anything.

use super::Pair;
use super::level::Surroundings;
use crate::base::{Arena, NONE};
use crate::broad_phase::BroadPhase;
use crate::collision::{Hint, Manifold, ManifoldPoint, Path, ShapePair};
use crate::dynamics::{BodySim, ColliderSim, MotionBound};
use crate::materials::Overrides;
use crate::math::{Dim, Vector};

#[derive(Clone, Copy)]
pub struct View<'a, D: Dim> {
    pub bodies: &'a Arena<BodySim<D>>,
    pub motion_bounds: &'a [MotionBound],
    pub colliders: &'a Arena<ColliderSim<D>>,
    pub broad_phase: &'a BroadPhase<D>,
    pub overrides: &'a Overrides,
    pub dt: f64,
}

/// A pair that is near, at one instant.
pub struct PairManifold<D: Dim> {
    /// In world axes, about the first body's centre of mass.
    pub manifold: Manifold<D>,
    /// From the first centre of mass to the second.
    apart: Vector<D>,
    pub gap: f64,
    /// Which collider has the plane of contact.
    pub holder: usize,
    /// It is short of a rim of level geometry. Its plane reaches beyond the shape, and may be hidden.
    pub is_short_of_rim: bool,
    /// The level hides its own normal, so it has another.
    pub is_replaced: bool,
}

impl<D: Dim> PairManifold<D> {
    #[inline]
    pub fn arms(&self, touch: &ManifoldPoint<D>) -> [Vector<D>; 2] {
        touch.arms(self.manifold.normal, self.apart)
    }
}

impl<'a, D: Dim> View<'a, D> {
    #[inline]
    pub fn motion_bounds(&self, pair: &Pair) -> [&'a MotionBound; 2] {
        [&self.motion_bounds[pair.bodies[0] as usize], &self.motion_bounds[pair.bodies[1] as usize]]
    }

    #[inline]
    pub fn bodies(&self, pair: &Pair) -> [&'a BodySim<D>; 2] {
        [&self.bodies[pair.bodies[0]], &self.bodies[pair.bodies[1]]]
    }

    #[inline]
    pub fn colliders(&self, pair: &Pair) -> [&'a ColliderSim<D>; 2] {
        [&self.colliders[pair.colliders[0]], &self.colliders[pair.colliders[1]]]
    }

    /// Asks for what a look at the pair will read.
    #[inline(always)]
    pub fn prefetch(&self, pair: &Pair) {
        self.bodies(pair).into_iter().for_each(BodySim::prefetch_path);
        if !pair.is_two_balls() {
            self.colliders(pair).into_iter().for_each(ColliderSim::prefetch);
        }
    }

    /// Calls `look` with the pair's colliders on the given paths.
    #[inline]
    pub fn with_shapes<R>(&self, pair: &Pair, paths: [&Path<D>; 2], look: impl FnOnce(&ShapePair<'_, D>) -> R) -> R {
        let [a, b] = self.colliders(pair);
        let (mut facet, mut unused) = (None, None);
        look(&ShapePair {
            a: a.on(paths[0], pair.facet, &mut facet),
            b: b.on(paths[1], NONE, &mut unused),
            level: pair.anchored.then_some(&Surroundings { view: self, pair }),
            size: pair.size.into(),
            hint: pair.cache.hint,
        })
    }

    /// The pair's points nearer than `spare` beyond `horizon`, or its gap if that is past `near`. Past
    /// `horizon` it may be an underestimate.
    #[inline(always)]
    pub fn sight(
        &self,
        pair: &Pair,
        time: f64,
        [near, horizon, spare]: [f64; 3],
        hint: &mut Hint,
    ) -> Result<PairManifold<D>, f64> {
        let [a, b] = self.bodies(pair);
        if !pair.is_two_balls() {
            return self.with_shapes(pair, [&a.path, &b.path], |shapes| {
                let mut proximity = shapes.at(time, horizon, hint);
                let (apart, gap) = (proximity.apart, proximity.gap);
                if gap > near {
                    return Err(gap);
                }
                let (manifold, is_short_of_rim) = shapes.filtered(&mut proximity, time, horizon + spare);
                let holder = usize::from(!shapes.is_plane_on_a(&proximity));
                Ok(PairManifold { manifold, apart, gap, holder, is_short_of_rim, is_replaced: proximity.is_replaced() })
            });
        }
        let (apart, [radius_a, radius_b]) =
            (b.path.position_at(time) - a.path.position_at(time), pair.balls.map(f64::from));
        let distance = apart.length();
        let gap = distance - (radius_a + radius_b);
        if gap > near {
            return Err(gap);
        }
        let normal = if distance > 0.0 { apart * (1.0 / distance) } else { Vector::axis(1) };
        Ok(PairManifold {
            manifold: Manifold::single(normal, ManifoldPoint { point: normal * radius_a, gap }),
            apart,
            gap,
            holder: 0,
            is_short_of_rim: false,
            is_replaced: false,
        })
    }
}
