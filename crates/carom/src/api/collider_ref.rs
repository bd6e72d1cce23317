//! Reads a collider.

use crate::base::{BodyId, ColliderId, NONE};
use crate::dynamics::{ColliderSim, Fluid, Layers};
use crate::math::{Dim, Pose, Vector};
use crate::shapes::Shape;
use crate::world::State;

/// A collider of a world, for reading. [`World::collider_mut`](crate::World::collider_mut) changes one.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a, D: Dim> {
    state: &'a State<D>,
    index: u32,
    collider_sim: &'a ColliderSim<D>,
}

impl<'a, D: Dim> ColliderRef<'a, D> {
    pub(super) fn new(state: &'a State<D>, index: u32) -> Self {
        Self { state, index, collider_sim: &state.colliders[index] }
    }

    /// Its handle.
    pub fn id(&self) -> ColliderId {
        self.state.collider_id(self.index)
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        self.state.body_id(self.collider_sim.body)
    }

    /// Its shape. A hull has only the points that are its corners, and a height field is given as
    /// its chain or mesh.
    pub fn shape(&self) -> Shape<D> {
        Shape::of(&self.collider_sim.geometry)
    }

    /// Its heights as they are now, if it is a height field.
    pub fn heights(&self) -> Option<&'a [f32]> {
        self.collider_sim.geometry.mesh.as_ref()?.heights()
    }

    /// The place in its [palette](crate::Collider::facet_materials) of a facet's material, if it has both.
    pub fn facet_material(&self, facet: u32) -> Option<u8> {
        let cell = facet / self.collider_sim.geometry.mesh.as_ref()?.facets_per_cell();
        self.collider_sim.material_map.as_ref()?.indices.get(cell as usize).copied()
    }

    /// Whether it only reports overlap.
    pub fn is_sensor(&self) -> bool {
        self.collider_sim.is_sensor
    }

    /// Which colliders it meets.
    pub fn layers(&self) -> Layers {
        self.collider_sim.own_layers()
    }

    /// Whether it takes part, as it does unless it was [disabled](crate::ColliderMut::set_enabled).
    pub fn is_enabled(&self) -> bool {
        self.collider_sim.is_enabled()
    }

    /// The fluid that it is filled with.
    pub fn fluid(&self) -> Option<Fluid<D>> {
        self.collider_sim.region.fluid
    }

    /// The acceleration that it gives as a force field, in its own frame.
    pub fn force_field(&self) -> Option<D::Vector> {
        self.collider_sim.region.force_field
    }

    /// The side from which it is solid, as a unit vector in world axes, if it is one-way.
    pub fn one_way(&self) -> Option<D::Vector> {
        self.collider_sim.one_way().map(|direction| self.in_world(direction))
    }

    /// How its surface moves, in world axes.
    pub fn surface_velocity(&self) -> D::Vector {
        self.in_world(self.collider_sim.surface_velocity().unwrap_or(Vector::zero()))
    }

    fn in_world(&self, direction: Vector<D>) -> D::Vector {
        self.state.bodies[self.collider_sim.body].path.placement.rotation.apply(direction).export()
    }

    /// Its pose in the world.
    pub fn pose(&self) -> Pose<D> {
        let body = &self.state.bodies[self.collider_sim.body];
        body.origin(body.path.placement).carry(&self.collider_sim.local).export()
    }

    /// Its pose in its body's frame.
    pub fn local_pose(&self) -> Pose<D> {
        self.collider_sim.local.export()
    }

    /// Its coefficient of friction, which a friction map or curve overrides.
    pub fn friction(&self) -> f32 {
        self.collider_sim.material.friction
    }

    /// Its restitution, or the highest on its curve.
    pub fn restitution(&self) -> f32 {
        self.collider_sim.material.restitution
    }

    /// Its grip.
    pub fn grip(&self) -> f32 {
        self.collider_sim.material.grip
    }

    /// Its rolling resistance.
    pub fn rolling_resistance(&self) -> f32 {
        self.collider_sim.material.rolling_resistance
    }

    /// Its spin resistance.
    pub fn spin_resistance(&self) -> f32 {
        self.collider_sim.material.spin_resistance
    }

    /// Its scatter.
    pub fn scatter(&self) -> f32 {
        self.collider_sim.material.scatter
    }

    /// Its number for [`World::set_material_pair`](crate::World::set_material_pair).
    pub fn material(&self) -> u32 {
        self.collider_sim.material.id
    }

    /// Its own coefficient of friction at a point in the world, on one `facet` if it has them. That takes account of
    /// its friction map and its facets' materials.
    pub fn friction_at(&self, point: D::Vector, facet: Option<u32>) -> f32 {
        let (collider_sim, body) = (self.collider_sim, &self.state.bodies[self.collider_sim.body]);
        if let Some(map) = collider_sim.extras.as_ref().and_then(|extras| extras.friction_map.as_ref()) {
            let frame = body.origin(body.path.placement).carry(&collider_sim.local);
            return map.sample(frame.inverse().apply(Vector::import(point))) as f32;
        }
        collider_sim.material_of(facet.filter(|&facet| self.facet_material(facet).is_some()).unwrap_or(NONE)).friction
    }

    /// Your own number.
    pub fn user_data(&self) -> u64 {
        self.collider_sim.user_data
    }

    /// Gives the ends of each line of a wire frame, in the collider's own frame.
    pub fn outline(&self, mut line: impl FnMut(D::Vector, D::Vector)) {
        let is_hole = |facet| self.collider_sim.is_hole(facet);
        self.collider_sim.geometry.outline(&is_hole, &mut |from, to| line(from.export(), to.export()));
    }

    /// The corners of each flat face, counter-clockwise from outside, in the collider's own frame.
    /// In 2D there is one, the polygon itself. A ball or a capsule has none.
    /// A mesh gives its triangles, a chain its links, a rounded hull its core, a cylinder an inscribed
    /// prism and a half-space a block 200 wide. Holes are left out, as they are from the outline.
    pub fn faces(&self) -> Vec<Vec<D::Vector>> {
        let polygons = self.collider_sim.geometry.polygons(&|facet| self.collider_sim.is_hole(facet));
        polygons.into_iter().map(|polygon| polygon.into_iter().map(Vector::export).collect()).collect()
    }
}

impl<D: Dim> std::fmt::Debug for ColliderRef<'_, D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("ColliderRef")
            .field("id", &self.id())
            .field("pose", &self.pose())
            .finish_non_exhaustive()
    }
}
