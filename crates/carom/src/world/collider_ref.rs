//! Reads a collider.

use super::Shape;
use crate::dim::{Dim, Pose};
use crate::math::Vector;
use crate::shapes::Form;
use crate::state::{BodyId, ColliderId, Fixture, State};

/// A collider of a world, for reading. [`World::replace`](crate::World::replace) changes one.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a, D: Dim> {
    state: &'a State<D>,
    index: u32,
    fixture: &'a Fixture<D>,
}

impl<'a, D: Dim> ColliderRef<'a, D> {
    pub(super) fn new(state: &'a State<D>, index: u32) -> Self {
        Self { state, index, fixture: &state.colliders[index] }
    }

    /// Its handle.
    pub fn id(&self) -> ColliderId {
        self.state.collider_id(self.index)
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        self.state.body_id(self.fixture.body)
    }

    /// Its shape. A hull has only the points that are its corners.
    pub fn shape(&self) -> Shape<D> {
        let shape = self.fixture.geometry.convex();
        let radius = shape.radius as f32;
        match shape.form {
            Form::Point => Shape::Ball { radius },
            Form::Segment => Shape::Capsule { radius, length: 2.0 * shape.scale[1] as f32 },
            Form::Cuboid => Shape::Cuboid { size: (shape.scale * 2.0).export() },
            Form::Hull => Shape::Hull { points: shape.vertices().map(Vector::export).collect() },
        }
    }

    /// Its pose in the world.
    pub fn pose(&self) -> Pose<D> {
        let body = &self.state.bodies[self.fixture.body];
        body.origin(body.path.placement).carry(&self.fixture.local).export()
    }

    /// Its pose in its body's frame.
    pub fn local_pose(&self) -> Pose<D> {
        self.fixture.local.export()
    }

    /// Its coefficient of friction.
    pub fn friction(&self) -> f32 {
        self.fixture.material.friction
    }

    /// Its restitution.
    pub fn restitution(&self) -> f32 {
        self.fixture.material.restitution
    }

    /// Your own number.
    pub fn user_data(&self) -> u64 {
        self.fixture.user_data
    }

    /// Gives the ends of each line of a wire frame, in the collider's own frame.
    pub fn outline(&self, line: &mut dyn FnMut(D::Vector, D::Vector)) {
        self.fixture.geometry.convex().outline(&mut |from, to| line(from.export(), to.export()));
    }

    /// The corners of each flat face, counter-clockwise from outside, in the collider's own frame.
    /// In 2D there is one, the polygon itself. A ball or a capsule has none.
    pub fn faces(&self) -> Vec<Vec<D::Vector>> {
        let polygons = self.fixture.geometry.convex().polygons();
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
