//! Runs a job on Box2D, through its C API.

use anyhow::{Result, bail, ensure};
use boxdd_sys::ffi::*;
use carom_bench_protocol::{Body, Engine, Job, Joint, JointKind, Kind, Motor, Scene, Shape, State};
use glam::{Quat, Vec3};

/// Far above any speed in a scene, and its square is still finite.
const NO_SPEED_CAP: f32 = 1e9;

fn main() -> Result<()> {
    Job::from_arguments()?.serve::<Box2d>()
}

/// Nothing is ever destroyed, so every id stays valid until the process ends.
struct Box2d {
    world: b2WorldId,
    substeps: i32,
    bodies: Vec<b2BodyId>,
    joints: Vec<b2JointId>,
    /// Its first `snapshot_size` bytes are the snapshot.
    buffer: Vec<u8>,
    snapshot_size: i32,
}

fn vector(v: Vec3) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

fn rotation(rotation: Quat) -> b2Rot {
    let (s, c) = State { rotation, ..State::default() }.angle().sin_cos();
    b2Rot { c, s }
}

fn attach(body: b2BodyId, def: &b2ShapeDef, shape: &Shape, offset: Vec3) -> Result<()> {
    let center = vector(offset);
    // SAFETY: the body is live, `points` has the length passed, and Box2D copies what it is shown.
    unsafe {
        match shape {
            &Shape::Ball(radius) => b2CreateCircleShape(body, def, &b2Circle { center, radius }),
            &Shape::Capsule { radius, length } => {
                let [center1, center2] = [-0.5, 0.5].map(|end| vector(offset + Vec3::Y * end * length));
                b2CreateCapsuleShape(body, def, &b2Capsule { center1, center2, radius })
            }
            Shape::Cuboid(size) => {
                let polygon = b2MakeOffsetBox(size.x / 2.0, size.y / 2.0, center, rotation(Quat::IDENTITY));
                b2CreatePolygonShape(body, def, &polygon)
            }
            Shape::Hull(points) => {
                let points: Vec<_> = points.iter().map(|&p| vector(p + offset)).collect();
                let hull = b2ComputeHull(points.as_ptr(), points.len().try_into()?);
                ensure!(hull.count > 0, "Box2D refused a hull");
                b2CreatePolygonShape(body, def, &b2MakePolygon(&hull, 0.0))
            }
            Shape::Chain(points) => {
                // The open side is to the right of each segment, and the first and last are not solid.
                let points: Vec<_> = points.iter().rev().copied().map(vector).collect();
                let mut chain = b2DefaultChainDef();
                (chain.points, chain.count) = (points.as_ptr(), points.len().try_into()?);
                (chain.materials, chain.materialCount) = (&def.material, 1);
                b2CreateChain(body, &chain);
                return Ok(());
            }
            Shape::Mesh(..) => bail!("a mesh needs three dimensions"),
        };
    }
    Ok(())
}

impl Box2d {
    fn fill(&self, base: &mut b2JointDef, scene: &Scene, joint: &Joint) {
        [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|body| self.bodies[body]);
        [base.localFrameA, base.localFrameB] =
            joint.frames(scene, Vec3::Z).map(|(p, q)| b2Transform { p: vector(p), q: rotation(q) });
        base.constraintHertz *= scene.tuning.stiffness;
    }
}

impl Engine for Box2d {
    fn new(scene: &Scene, threads: usize) -> Result<Self> {
        // SAFETY: the definition starts from Box2D's defaults, and the id comes straight from Box2D.
        unsafe {
            let mut def = b2DefaultWorldDef();
            def.gravity = vector(scene.gravity);
            def.enableSleep = scene.sleep;
            // With no task callbacks, Box2D starts its own workers.
            def.workerCount = threads.try_into()?;
            def.contactHertz *= scene.tuning.stiffness;
            if scene.tuning.bounce_at_any_speed {
                def.restitutionThreshold = 0.0;
            }
            if scene.tuning.uncapped {
                def.maximumLinearSpeed = NO_SPEED_CAP;
            }
            let world = b2CreateWorld(&def);
            let workers = b2World_GetWorkerCount(world);
            ensure!(workers == def.workerCount, "Box2D took {workers} threads");
            let substeps = scene.tuning.substeps.into();
            Ok(Self { world, substeps, bodies: Vec::new(), joints: Vec::new(), buffer: Vec::new(), snapshot_size: 0 })
        }
    }

    fn add_body(&mut self, scene: &Scene, body: &Body) -> Result<()> {
        // SAFETY: definitions start from Box2D's defaults, and the world is live.
        unsafe {
            let def = b2BodyDef {
                type_: match body.kind {
                    Kind::Dynamic => b2BodyType_b2_dynamicBody,
                    Kind::Kinematic => b2BodyType_b2_kinematicBody,
                    Kind::Static => b2BodyType_b2_staticBody,
                },
                position: vector(body.state.position),
                rotation: rotation(body.state.rotation),
                linearVelocity: vector(body.state.velocity),
                angularVelocity: body.state.angular_velocity.z,
                isBullet: body.bullet,
                allowFastRotation: scene.tuning.uncapped,
                enableContactRecycling: scene.tuning.recycling,
                ..b2DefaultBodyDef()
            };
            let id = b2CreateBody(self.world, &def);
            for part in &body.parts {
                let mut def = b2DefaultShapeDef();
                def.density = part.density;
                def.material.friction = scene.friction;
                def.material.restitution = part.restitution;
                def.material.rollingResistance = scene.rolling_torque();
                if !scene.collisions {
                    def.filter.maskBits = 0;
                }
                attach(id, &def, &scene.shapes[part.shape], part.offset)?;
            }
            self.bodies.push(id);
        }
        Ok(())
    }

    fn add_joint(&mut self, scene: &Scene, joint: &Joint) -> Result<()> {
        // SAFETY: definitions start from Box2D's defaults, and the world and the bodies are live.
        let id = unsafe {
            match joint.kind {
                JointKind::Hinge { limits, motor } => {
                    let mut def = b2DefaultRevoluteJointDef();
                    self.fill(&mut def.base, scene, joint);
                    if let Some([low, high]) = limits {
                        (def.enableLimit, def.lowerAngle, def.upperAngle) = (true, low, high);
                    }
                    if let Some(Motor { speed, torque }) = motor {
                        (def.enableMotor, def.motorSpeed, def.maxMotorTorque) = (true, speed, torque);
                    }
                    b2CreateRevoluteJoint(self.world, &def)
                }
                JointKind::Ball { .. } => bail!("a ball joint needs three dimensions"),
                JointKind::Rod => {
                    let mut def = b2DefaultDistanceJointDef();
                    self.fill(&mut def.base, scene, joint);
                    def.length = joint.length();
                    b2CreateDistanceJoint(self.world, &def)
                }
            }
        };
        self.joints.push(id);
        Ok(())
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()> {
        // SAFETY: the id is live.
        unsafe { b2Body_SetLinearVelocity(self.bodies[body], vector(velocity)) };
        Ok(())
    }

    fn place(&mut self, body: usize, state: &State) -> Result<()> {
        let id = self.bodies[body];
        // SAFETY: the id is live.
        unsafe {
            b2Body_SetAwake(id, true);
            b2Body_SetTransform(id, vector(state.position), rotation(state.rotation));
            b2Body_SetLinearVelocity(id, vector(state.velocity));
            b2Body_SetAngularVelocity(id, state.angular_velocity.z);
        }
        Ok(())
    }

    fn set_motor(&mut self, joint: usize, motor: Motor) -> Result<()> {
        let id = self.joints[joint];
        // SAFETY: the id is live, and only hinges have motors.
        unsafe {
            b2RevoluteJoint_SetMotorSpeed(id, motor.speed);
            b2RevoluteJoint_SetMaxMotorTorque(id, motor.torque);
            b2Joint_WakeBodies(id);
        }
        Ok(())
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        // SAFETY: the world is live, and `&mut self` keeps other calls out.
        unsafe { b2World_Step(self.world, dt, self.substeps) };
        Ok(())
    }

    fn state(&self, body: usize) -> Result<State> {
        let id = self.bodies[body];
        // SAFETY: the id is live, and no step is running.
        let (b2Transform { p, q }, v, spin) =
            unsafe { (b2Body_GetTransform(id), b2Body_GetLinearVelocity(id), b2Body_GetAngularVelocity(id)) };
        Ok(State::planar([p.x, p.y], q.s.atan2(q.c), [v.x, v.y], spin))
    }

    fn save(&mut self) -> Result<()> {
        // The buffer is kept with room to spare, so that the size need not be asked first.
        loop {
            let capacity = self.buffer.len().try_into()?;
            // SAFETY: the world is live, and Box2D writes no more than `capacity` bytes.
            self.snapshot_size = unsafe { b2World_Snapshot(self.world, self.buffer.as_mut_ptr(), capacity) };
            if self.snapshot_size <= capacity {
                return Ok(());
            }
            self.buffer.resize(2 * usize::try_from(self.snapshot_size)?, 0);
        }
    }

    fn restore(&mut self) -> Result<()> {
        // SAFETY: the world is live, and the buffer holds a snapshot of it of this size.
        let is_restored = unsafe { b2World_Restore(self.world, self.buffer.as_ptr(), self.snapshot_size) };
        ensure!(is_restored, "Box2D refused its own snapshot");
        Ok(())
    }
}
