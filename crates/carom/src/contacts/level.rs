//! The level geometry around a pair's first collider, for the filter of hidden edges.

use smallvec::SmallVec;

use super::{Pair, View};
use crate::collision::{Level, Piece, USUAL_NEIGHBOURS};
use crate::math::{Aabb, Dim, Vector};

/// Whatever is static or kinematic and solid to the pair's second collider.
pub struct Surroundings<'a, D: Dim> {
    pub view: &'a View<'a, D>,
    pub pair: &'a Pair,
}

impl<D: Dim> Level<D> for Surroundings<'_, D> {
    fn with_pieces(&self, time: f64, point: Vector<D>, reach: f64, look: &mut dyn FnMut(&[Piece<'_, D>])) {
        let (view, reach) = (self.view, Vector::splat(reach));
        let layers = view.colliders(self.pair)[1].layers;
        let mut found = SmallVec::<[_; USUAL_NEIGHBOURS]>::new();
        let is_level = |collider: u32| {
            let sim = &view.colliders[collider];
            !view.bodies[sim.body].is_dynamic() && !sim.is_sensor && sim.layers.meets(layers)
        };
        view.each_near(&Aabb::around(point - reach, point + reach), time, is_level, |collider, facet| {
            if (collider, facet) != (self.pair.colliders[0], self.pair.facet) {
                found.push(((collider, facet), None));
            }
        });
        found.sort_unstable_by_key(|found| found.0);
        let pieces = found.iter_mut().map(|((collider, facet), room)| {
            let sim = &view.colliders[*collider];
            let standing = sim.on(&view.bodies[sim.body].path, *facet, room);
            let one_way = sim.one_way().map(|solid| sim.local.rotation.inverse().apply(solid));
            Piece { shape: standing.shape, frame: standing.frame_at(time).1, one_way }
        });
        look(&pieces.collect::<SmallVec<[_; USUAL_NEIGHBOURS]>>());
    }
}
