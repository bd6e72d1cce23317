//! The Rapier runner, compiled once for each dimension. The binary that includes it supplies
//! Rapier's prelude as `api`, and the few conversions that differ.

use anyhow::{Context, Result};
use carom_bench_protocol::{DT, Engine, Job, Kind, SUBSTEPS, Scene, Shape, State};
use glam::Vec3;

use crate::api::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape};
use crate::{cuboid, read_state, turned, vector};

pub fn serve() -> Result<()> {
    let job = Job::from_arguments()?;
    // The whole run is inside the pool, so no step pays for a hand-over to it.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(job.threads);
    pool.build()?.install(|| job.serve::<Rapier>())
}

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn shared_shape(shape: &Shape) -> Result<SharedShape> {
    match shape {
        Shape::Ball(radius) => Ok(SharedShape::ball(*radius)),
        Shape::Cuboid(size) => Ok(cuboid(*size / 2.0)),
        Shape::Hull(points) => {
            let points: Vec<_> = points.iter().copied().map(vector).collect();
            SharedShape::convex_hull(&points).context("Rapier refused a hull")
        }
    }
}

impl Engine for Rapier {
    fn build(scene: &Scene, _threads: usize) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(scene.gravity);
        world.integration_parameters.dt = DT;
        // Rapier's name for substeps.
        world.integration_parameters.num_solver_iterations = SUBSTEPS.into();
        world.physics_pipeline.counters.disable();

        let shapes = scene.shapes.iter().map(shared_shape);
        let shapes = shapes.collect::<Result<Vec<_>>>()?;
        let mut bodies = Vec::with_capacity(scene.bodies.len());
        for body in &scene.bodies {
            let builder = match body.kind {
                Kind::Dynamic => RigidBodyBuilder::dynamic(),
                Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
                Kind::Static => RigidBodyBuilder::fixed(),
            };
            let builder = turned(builder, &body.state)
                .translation(vector(body.state.position))
                .linvel(vector(body.state.velocity))
                .can_sleep(scene.sleep);
            let handle = world.insert_body(builder);
            for part in &body.parts {
                let collider = ColliderBuilder::new(shapes[part.shape].clone())
                    .translation(vector(part.offset))
                    .density(1.0)
                    .friction(scene.friction)
                    .restitution(scene.restitution);
                world.insert_collider(collider, Some(handle));
            }
            bodies.push(handle);
        }
        Ok(Self { world, bodies })
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()> {
        self.world.bodies[self.bodies[body]].set_linvel(vector(velocity), true);
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn state(&self, body: usize) -> Result<State> {
        Ok(read_state(&self.world.bodies[self.bodies[body]]))
    }
}
