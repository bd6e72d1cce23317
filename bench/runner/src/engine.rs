//! Carom behind the benchmark's interface, with default settings.

use anyhow::Result;
use carom::{Body, BodyId, BodyKind, Collider, D2, D3, Dim, World};
use carom_bench_protocol::{DT, Engine, Kind, Scene, Shape, State};
use glam::Vec3;

/// Conversions between the benchmark's values, which are always 3D, and one dimension's.
pub trait Space: Dim {
    fn vector_from(vector: Vec3) -> Self::Vector;
    fn turning_from(state: &State) -> (Self::Rotation, Self::Angular);
    fn state_from(
        position: Self::Vector,
        rotation: Self::Rotation,
        velocity: Self::Vector,
        angular_velocity: Self::Angular,
    ) -> State;
}

impl Space for D2 {
    fn vector_from(vector: Vec3) -> Self::Vector {
        vector.truncate()
    }

    fn turning_from(state: &State) -> (f32, f32) {
        (state.angle(), state.angular_velocity.z)
    }

    fn state_from(position: Self::Vector, angle: f32, velocity: Self::Vector, spin: f32) -> State {
        State::planar(position.into(), angle, velocity.into(), spin)
    }
}

impl Space for D3 {
    fn vector_from(vector: Vec3) -> Vec3 {
        vector
    }

    fn turning_from(state: &State) -> (Self::Rotation, Vec3) {
        (state.rotation, state.angular_velocity)
    }

    fn state_from(position: Vec3, rotation: Self::Rotation, velocity: Vec3, angular_velocity: Vec3) -> State {
        State { position, rotation, velocity, angular_velocity }
    }
}

pub struct Carom<D: Space> {
    pub world: World<D>,
    bodies: Vec<BodyId>,
}

fn collider<D: Space>(shape: &Shape) -> Collider<D> {
    match shape {
        Shape::Ball(radius) => Collider::ball(*radius),
        Shape::Cuboid(size) => Collider::new(carom::Shape::Cuboid { size: D::vector_from(*size) }),
        Shape::Hull(points) => Collider::hull(points.iter().copied().map(D::vector_from)),
    }
}

impl<D: Space> Engine for Carom<D> {
    fn build(scene: &Scene, threads: usize) -> Result<Self> {
        let mut world = World::new(D::vector_from(scene.gravity));
        world.set_threads(threads)?;
        world.set_sleep(scene.sleep);

        let with_material =
            |shape| collider::<D>(shape).density(1.0).friction(scene.friction).restitution(scene.restitution);
        let colliders: Vec<_> = scene.shapes.iter().map(with_material).collect();
        let mut bodies = Vec::with_capacity(scene.bodies.len());
        for body in &scene.bodies {
            let kind = match body.kind {
                Kind::Dynamic => BodyKind::Dynamic,
                Kind::Kinematic => BodyKind::Kinematic,
                Kind::Static => BodyKind::Static,
            };
            let (rotation, angular_velocity) = D::turning_from(&body.state);
            let mut builder = Body::<D>::new(kind)
                .at(D::vector_from(body.state.position))
                .rotated(rotation)
                .velocity(D::vector_from(body.state.velocity))
                .angular_velocity(angular_velocity);
            for part in &body.parts {
                let offset = D::vector_from(part.offset);
                builder = builder.with(colliders[part.shape].clone().at(offset));
            }
            bodies.push(world.spawn(builder)?);
        }
        Ok(Self { world, bodies })
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()> {
        let mut body = self.world.body_mut(self.bodies[body])?;
        Ok(body.set_velocity(D::vector_from(velocity))?)
    }

    fn step(&mut self) -> Result<()> {
        self.world.step(DT)?;
        // Otherwise a lost body would stand still at a finite pose, and no measure would see it.
        let lost = self.world.set_aside().len();
        anyhow::ensure!(lost == 0, "{lost} bodies went non-finite");
        Ok(())
    }

    fn state(&self, body: usize) -> Result<State> {
        let body = self.world.body(self.bodies[body])?;
        Ok(D::state_from(body.position(), body.rotation(), body.velocity(), body.angular_velocity()))
    }
}
