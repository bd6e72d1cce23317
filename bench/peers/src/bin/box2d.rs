//! Runs a job on Box2D, through its C API.

use anyhow::{Result, ensure};
use boxdd_sys::ffi::*;
use carom_bench_protocol::{DT, Engine, Job, Kind, SUBSTEPS, Scene, Shape, State};
use glam::Vec3;

fn main() -> Result<()> {
    Job::from_arguments()?.serve::<Box2d>()
}

/// The world is never destroyed, so its ids stay valid until the process ends.
struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

fn vector(v: Vec3) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

fn rotation(angle: f32) -> b2Rot {
    let (s, c) = angle.sin_cos();
    b2Rot { c, s }
}

fn attach(body: b2BodyId, def: &b2ShapeDef, shape: &Shape, offset: Vec3) -> Result<()> {
    let center = vector(offset);
    // SAFETY: the body is live, `points` has the length passed, and Box2D copies what it is shown.
    unsafe {
        match shape {
            &Shape::Ball(radius) => b2CreateCircleShape(body, def, &b2Circle { center, radius }),
            Shape::Cuboid(size) => {
                let polygon = b2MakeOffsetBox(size.x / 2.0, size.y / 2.0, center, rotation(0.0));
                b2CreatePolygonShape(body, def, &polygon)
            }
            Shape::Hull(points) => {
                let points: Vec<_> = points.iter().map(|&p| vector(p + offset)).collect();
                let hull = b2ComputeHull(points.as_ptr(), points.len().try_into()?);
                ensure!(hull.count > 0, "Box2D refused a hull");
                b2CreatePolygonShape(body, def, &b2MakePolygon(&hull, 0.0))
            }
        };
    }
    Ok(())
}

impl Engine for Box2d {
    fn build(scene: &Scene, threads: usize) -> Result<Self> {
        // SAFETY: definitions start from Box2D's defaults, and ids come straight from Box2D.
        unsafe {
            let mut def = b2DefaultWorldDef();
            def.gravity = vector(scene.gravity);
            def.enableSleep = scene.sleep;
            // With no task callbacks, Box2D starts its own workers.
            def.workerCount = threads.try_into()?;
            if scene.restitution > 0.0 {
                def.restitutionThreshold = 0.0;
            }
            let world = b2CreateWorld(&def);
            let workers = b2World_GetWorkerCount(world);
            ensure!(workers == def.workerCount, "Box2D took {workers} threads");

            let mut material = b2DefaultShapeDef();
            material.density = 1.0;
            material.material.friction = scene.friction;
            material.material.restitution = scene.restitution;

            let mut bodies = Vec::with_capacity(scene.bodies.len());
            for body in &scene.bodies {
                let def = b2BodyDef {
                    type_: match body.kind {
                        Kind::Dynamic => b2BodyType_b2_dynamicBody,
                        Kind::Kinematic => b2BodyType_b2_kinematicBody,
                        Kind::Static => b2BodyType_b2_staticBody,
                    },
                    position: vector(body.state.position),
                    rotation: rotation(body.state.angle()),
                    linearVelocity: vector(body.state.velocity),
                    angularVelocity: body.state.angular_velocity.z,
                    ..b2DefaultBodyDef()
                };
                let id = b2CreateBody(world, &def);
                for part in &body.parts {
                    attach(id, &material, &scene.shapes[part.shape], part.offset)?;
                }
                bodies.push(id);
            }
            Ok(Self { world, bodies })
        }
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()> {
        // SAFETY: the id is live.
        unsafe { b2Body_SetLinearVelocity(self.bodies[body], vector(velocity)) };
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        // SAFETY: the world is live, and `&mut self` keeps other calls out.
        unsafe { b2World_Step(self.world, DT, SUBSTEPS.into()) };
        Ok(())
    }

    fn state(&self, body: usize) -> Result<State> {
        let id = self.bodies[body];
        // SAFETY: the id is live, and no step is running.
        let (b2Transform { p, q }, v, spin) =
            unsafe { (b2Body_GetTransform(id), b2Body_GetLinearVelocity(id), b2Body_GetAngularVelocity(id)) };
        Ok(State::planar([p.x, p.y], q.s.atan2(q.c), [v.x, v.y], spin))
    }
}
