//! Finds the colliders and facets that are near a place, at any time in the step.

use super::{Pair, View};
use crate::base::NONE;
use crate::dynamics::PlacedMesh;
use crate::math::{Aabb, Dim};

impl<D: Dim> View<'_, D> {
    /// Whether a pair's boxes overlap in this step, so that it must be kept.
    #[inline]
    pub fn is_near(&self, pair: &Pair) -> bool {
        let [a, b] = pair.colliders.map(|collider| self.broad_phase.bounds(collider));
        if pair.facet == NONE {
            return a.overlaps(b);
        }
        self.swept_mesh(pair.colliders[0]).is_some_and(|mesh| mesh.is_near(pair.facet, b))
    }

    /// A collider's mesh through the rest of the step.
    #[inline]
    pub fn swept_mesh(&self, collider: u32) -> Option<PlacedMesh<'_, D>> {
        let collider_sim = &self.colliders[collider];
        PlacedMesh::along(collider_sim, &self.bodies[collider_sim.body].path, self.dt)
    }

    /// Gives each collider that `accepts` and that may overlap `bounds` at `time`. A convex one is given
    /// once with [`NONE`], and a mesh with each facet that may.
    ///
    /// The order follows from the shape of the trees, so no result may depend on it.
    #[inline]
    pub fn each_near(
        &self,
        bounds: &Aabb<D>,
        time: f64,
        accepts: impl Fn(u32) -> bool,
        mut visit: impl FnMut(u32, u32),
    ) {
        self.broad_phase.query(bounds, |collider| {
            if accepts(collider) {
                let collider_sim = &self.colliders[collider];
                match PlacedMesh::at(collider_sim, &self.bodies[collider_sim.body], time) {
                    Some(mesh) => mesh.each_near(bounds, |facet| visit(collider, facet)),
                    None => visit(collider, NONE),
                }
            }
        });
    }
}
