//! A collider's mesh where it is in the world, at an instant or through a stretch of its path.

use super::{BodySim, ColliderSim};
use crate::collision::Path;
use crate::math::{Aabb, Dim, Frame, Real, Vector};
use crate::shapes::Mesh;

/// A facet is near a box of the world if their boxes overlap both in the mesh's axes and in the
/// world's. That depends on no tree. A hole is near nothing.
pub struct PlacedMesh<'a, D: Dim> {
    collider_sim: &'a ColliderSim<D>,
    mesh: &'a Mesh<D>,
    /// At the start of the stretch: the mesh's frame, and the point that it turns about.
    frame: Frame<D>,
    centre: Vector<D>,
    /// The box that holds every displacement of the centre.
    back: Vector<D>,
    forth: Vector<D>,
    /// The most that turning moves a point at unit distance from the centre.
    turning: f64,
}

impl<'a, D: Dim> PlacedMesh<'a, D> {
    /// From the start of its body's path to `until`. `None` if the collider is convex.
    #[inline]
    pub fn along(collider_sim: &'a ColliderSim<D>, path: &Path<D>, until: f64) -> Option<Self> {
        let mesh = collider_sim.geometry.mesh.as_deref()?;
        let (back, forth) = path.sweep(until);
        // A body with a mesh is not dynamic, so its centre is its origin.
        let (frame, centre) = (path.placement.carry(&collider_sim.local).frame(), path.placement.position);
        Some(Self { collider_sim, mesh, frame, centre, back, forth, turning: path.turning(until).at_most(2.0) })
    }

    /// At one `time` on its body's path.
    #[inline]
    pub fn at(collider_sim: &'a ColliderSim<D>, body: &BodySim<D>, time: f64) -> Option<Self> {
        collider_sim.geometry.mesh.as_ref()?;
        Self::along(collider_sim, &Path::at_rest(body.path.placement_at(time)), 0.0)
    }

    /// Gives each facet that is near `bounds`, in no order.
    #[inline]
    pub fn each_near(&self, bounds: &Aabb<D>, mut visit: impl FnMut(u32)) {
        self.mesh.query(&self.in_mesh(bounds), |facet| {
            if !self.collider_sim.is_hole(facet) && self.in_world(&self.mesh.corners(facet).bounds()).overlaps(bounds) {
                visit(facet);
            }
        });
    }

    /// Whether [`each_near`](Self::each_near) would give this facet.
    #[inline]
    pub fn is_near(&self, facet: u32, bounds: &Aabb<D>) -> bool {
        let corners = self.mesh.corners(facet);
        let own = corners.bounds();
        self.in_world(&own).overlaps(bounds)
            && own.overlaps(&self.in_mesh(bounds))
            && corners.has_extent()
            && !self.collider_sim.is_hole(facet)
    }

    /// A box of the world that holds one of the mesh throughout.
    #[inline]
    pub fn in_world(&self, bounds: &Aabb<D>) -> Aabb<D> {
        let [low, high] = self.frame.box_out(bounds.corners());
        let turned = self.turned([low, high]);
        Aabb::around(low - turned + self.back, high + turned + self.forth)
    }

    /// A box of the mesh that holds one of the world throughout.
    #[inline]
    fn in_mesh(&self, bounds: &Aabb<D>) -> Aabb<D> {
        let [low, high] = bounds.corners();
        let swept = [low - self.forth, high - self.back];
        let ([low, high], turned) = (self.frame.inverse().box_out(swept), self.turned(swept));
        Aabb::around(low - turned, high + turned)
    }

    /// How far turning can move the points in a box of the world.
    #[inline]
    fn turned(&self, [low, high]: [Vector<D>; 2]) -> Vector<D> {
        if self.turning == 0.0 {
            return Vector::zero();
        }
        Vector::splat(self.turning * (low - self.centre).abs().highest((high - self.centre).abs()).length())
    }
}
