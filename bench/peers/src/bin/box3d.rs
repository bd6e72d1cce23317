//! Runs a job on Box3D, through its C API.

use anyhow::{Result, ensure};
use boxddd_sys::ffi::*;
use carom_bench_protocol::{DT, Engine, Job, Kind, SUBSTEPS, Scene, Shape, State};
use glam::{Quat, Vec3};

fn main() -> Result<()> {
    Job::from_arguments()?.serve::<Box3d>()
}

/// The world is never destroyed, so its ids stay valid until the process ends.
struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
}

fn vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn neutral(b3Vec3 { x, y, z }: b3Vec3) -> Vec3 {
    Vec3 { x, y, z }
}

/// Box3D keeps one copy of each distinct hull, however many shapes are made from it.
fn attach(body: b3BodyId, def: &b3ShapeDef, shape: &Shape, offset: Vec3) -> Result<()> {
    let center = vector(offset);
    // SAFETY: the body is live, `points` has the length passed, and Box3D copies what it is shown.
    // A box's header is passed as a pointer to the whole box, since its arrays follow the header.
    unsafe {
        match shape {
            &Shape::Ball(radius) => {
                b3CreateSphereShape(body, def, &b3Sphere { center, radius });
            }
            Shape::Cuboid(size) => {
                let hull = b3MakeOffsetBoxHull(size.x / 2.0, size.y / 2.0, size.z / 2.0, center);
                b3CreateHullShape(body, def, (&raw const hull).cast());
            }
            Shape::Hull(points) => {
                let points: Vec<_> = points.iter().map(|&p| vector(p + offset)).collect();
                let count = points.len().try_into()?;
                let hull = b3CreateHull(points.as_ptr(), count, count);
                ensure!(!hull.is_null(), "Box3D refused a hull");
                b3CreateHullShape(body, def, hull);
                b3DestroyHull(hull);
            }
        }
    }
    Ok(())
}

impl Engine for Box3d {
    fn build(scene: &Scene, threads: usize) -> Result<Self> {
        // SAFETY: definitions start from Box3D's defaults, and ids come straight from Box3D.
        unsafe {
            let mut def = b3DefaultWorldDef();
            def.gravity = vector(scene.gravity);
            def.enableSleep = scene.sleep;
            // With no task callbacks, Box3D starts its own workers.
            def.workerCount = threads.try_into()?;
            if scene.restitution > 0.0 {
                def.restitutionThreshold = 0.0;
            }
            let world = b3CreateWorld(&def);
            let workers = usize::try_from(b3World_GetWorkerCount(world))?;
            ensure!(workers == threads, "Box3D took {workers} threads");

            let mut material = b3DefaultShapeDef();
            material.density = 1.0;
            material.baseMaterial.friction = scene.friction;
            material.baseMaterial.restitution = scene.restitution;

            let mut bodies = Vec::with_capacity(scene.bodies.len());
            for body in &scene.bodies {
                let def = b3BodyDef {
                    type_: match body.kind {
                        Kind::Dynamic => b3BodyType_b3_dynamicBody,
                        Kind::Kinematic => b3BodyType_b3_kinematicBody,
                        Kind::Static => b3BodyType_b3_staticBody,
                    },
                    position: vector(body.state.position),
                    rotation: b3Quat { v: vector(body.state.rotation.xyz()), s: body.state.rotation.w },
                    linearVelocity: vector(body.state.velocity),
                    angularVelocity: vector(body.state.angular_velocity),
                    ..b3DefaultBodyDef()
                };
                let id = b3CreateBody(world, &def);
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
        unsafe { b3Body_SetLinearVelocity(self.bodies[body], vector(velocity)) };
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        // SAFETY: the world is live, and `&mut self` keeps other calls out.
        unsafe { b3World_Step(self.world, DT, SUBSTEPS.into()) };
        Ok(())
    }

    fn state(&self, body: usize) -> Result<State> {
        let id = self.bodies[body];
        // SAFETY: the id is live, and no step is running.
        unsafe {
            let b3Transform { p, q } = b3Body_GetTransform(id);
            Ok(State {
                position: neutral(p),
                rotation: Quat::from_xyzw(q.v.x, q.v.y, q.v.z, q.s),
                velocity: neutral(b3Body_GetLinearVelocity(id)),
                angular_velocity: neutral(b3Body_GetAngularVelocity(id)),
            })
        }
    }
}
