//! Runs a job on Box3D, through its C API.

use std::ptr;

use anyhow::{Result, bail, ensure};
use boxddd_sys::ffi::*;
use carom_bench_protocol::{Body, Engine, Job, Joint, JointKind, Kind, Motor, Part, Scene, Shape, State};
use glam::{Quat, Vec3};

/// Far above any speed in a scene, and its square is still finite.
const NO_SPEED_CAP: f32 = 1e9;

fn main() -> Result<()> {
    Job::from_arguments()?.serve::<Box3d>()
}

/// Nothing is ever destroyed, so every id and pointer stays valid until the process ends.
struct Box3d {
    world: b3WorldId,
    substeps: i32,
    /// For each of the scene's shapes, the mesh that its colliders share, or null.
    meshes: Vec<*mut b3MeshData>,
    bodies: Vec<b3BodyId>,
    joints: Vec<b3JointId>,
}

fn vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn quaternion(rotation: Quat) -> b3Quat {
    b3Quat { v: vector(rotation.xyz()), s: rotation.w }
}

fn neutral(b3Vec3 { x, y, z }: b3Vec3) -> Vec3 {
    Vec3 { x, y, z }
}

fn mesh(shape: &Shape) -> Result<*mut b3MeshData> {
    let Shape::Mesh(vertices, triangles) = shape else {
        return Ok(ptr::null_mut());
    };
    let mut vertices: Vec<_> = vertices.iter().copied().map(vector).collect();
    let mut indices: Vec<_> = triangles.as_flattened().iter().map(|index| index.cast_signed()).collect();
    let def = b3MeshDef {
        vertices: vertices.as_mut_ptr(),
        indices: indices.as_mut_ptr(),
        materialIndices: ptr::null_mut(),
        weldTolerance: 0.0,
        vertexCount: vertices.len().try_into()?,
        triangleCount: triangles.len().try_into()?,
        weldVertices: false,
        useMedianSplit: true,
        identifyEdges: true,
    };
    // SAFETY: the arrays have the lengths passed, and Box3D copies them.
    let mesh = unsafe { b3CreateMesh(&def, ptr::null_mut(), 0) };
    ensure!(!mesh.is_null(), "Box3D refused a mesh");
    Ok(mesh)
}

impl Box3d {
    /// Box3D keeps one copy of each distinct hull, however many shapes are made from it.
    fn attach(&self, body: b3BodyId, def: &b3ShapeDef, shape: &Shape, part: &Part) -> Result<()> {
        let center = vector(part.offset);
        // SAFETY: the body is live, `points` has the length passed, and Box3D copies all but a mesh.
        // A box's header is passed as a pointer to the whole box, since its arrays follow the header.
        unsafe {
            match shape {
                &Shape::Ball(radius) => {
                    b3CreateSphereShape(body, def, &b3Sphere { center, radius });
                }
                &Shape::Capsule { radius, length } => {
                    let [center1, center2] = [-0.5, 0.5].map(|end| vector(part.offset + Vec3::Y * end * length));
                    b3CreateCapsuleShape(body, def, &b3Capsule { center1, center2, radius });
                }
                Shape::Cuboid(size) => {
                    let hull = b3MakeOffsetBoxHull(size.x / 2.0, size.y / 2.0, size.z / 2.0, center);
                    b3CreateHullShape(body, def, (&raw const hull).cast());
                }
                Shape::Hull(points) => {
                    let points: Vec<_> = points.iter().map(|&p| vector(p + part.offset)).collect();
                    let count = points.len().try_into()?;
                    let hull = b3CreateHull(points.as_ptr(), count, count);
                    ensure!(!hull.is_null(), "Box3D refused a hull");
                    b3CreateHullShape(body, def, hull);
                    b3DestroyHull(hull);
                }
                Shape::Chain(_) => bail!("a chain needs two dimensions"),
                Shape::Mesh(..) => {
                    b3CreateMeshShape(body, def, self.meshes[part.shape], vector(Vec3::ONE));
                }
            }
        }
        Ok(())
    }

    fn fill(&self, base: &mut b3JointDef, scene: &Scene, joint: &Joint) {
        [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|body| self.bodies[body]);
        [base.localFrameA, base.localFrameB] =
            joint.frames(scene, Vec3::Z).map(|(p, q)| b3Transform { p: vector(p), q: quaternion(q) });
        base.constraintHertz *= scene.tuning.stiffness;
    }
}

impl Engine for Box3d {
    fn new(scene: &Scene, threads: usize) -> Result<Self> {
        let meshes = scene.shapes.iter().map(mesh).collect::<Result<_>>()?;
        // SAFETY: the definition starts from Box3D's defaults, and the id comes straight from Box3D.
        unsafe {
            let mut def = b3DefaultWorldDef();
            def.gravity = vector(scene.gravity);
            def.enableSleep = scene.sleep;
            // With no task callbacks, Box3D starts its own workers.
            def.workerCount = threads.try_into()?;
            def.contactHertz *= scene.tuning.stiffness;
            if scene.tuning.bounce_at_any_speed {
                def.restitutionThreshold = 0.0;
            }
            if scene.tuning.uncapped {
                def.maximumLinearSpeed = NO_SPEED_CAP;
            }
            let world = b3CreateWorld(&def);
            let workers = usize::try_from(b3World_GetWorkerCount(world))?;
            ensure!(workers == threads, "Box3D took {workers} threads");
            Ok(Self { world, substeps: scene.tuning.substeps.into(), meshes, bodies: Vec::new(), joints: Vec::new() })
        }
    }

    fn add_body(&mut self, scene: &Scene, body: &Body) -> Result<()> {
        // SAFETY: definitions start from Box3D's defaults, and the world is live.
        unsafe {
            let def = b3BodyDef {
                type_: match body.kind {
                    Kind::Dynamic => b3BodyType_b3_dynamicBody,
                    Kind::Kinematic => b3BodyType_b3_kinematicBody,
                    Kind::Static => b3BodyType_b3_staticBody,
                },
                position: vector(body.state.position),
                rotation: quaternion(body.state.rotation),
                linearVelocity: vector(body.state.velocity),
                angularVelocity: vector(body.state.angular_velocity),
                isBullet: body.bullet,
                allowFastRotation: scene.tuning.uncapped,
                enableContactRecycling: scene.tuning.recycling,
                ..b3DefaultBodyDef()
            };
            let id = b3CreateBody(self.world, &def);
            for part in &body.parts {
                let mut def = b3DefaultShapeDef();
                def.density = part.density;
                def.baseMaterial.friction = scene.friction;
                def.baseMaterial.restitution = part.restitution;
                def.baseMaterial.rollingResistance = scene.rolling_torque();
                if !scene.collisions {
                    def.filter.maskBits = 0;
                }
                self.attach(id, &def, &scene.shapes[part.shape], part)?;
            }
            self.bodies.push(id);
        }
        Ok(())
    }

    fn add_joint(&mut self, scene: &Scene, joint: &Joint) -> Result<()> {
        // SAFETY: definitions start from Box3D's defaults, and the world and the bodies are live.
        let id = unsafe {
            match joint.kind {
                JointKind::Hinge { limits, motor } => {
                    let mut def = b3DefaultRevoluteJointDef();
                    self.fill(&mut def.base, scene, joint);
                    if let Some([low, high]) = limits {
                        (def.enableLimit, def.lowerAngle, def.upperAngle) = (true, low, high);
                    }
                    if let Some(Motor { speed, torque }) = motor {
                        (def.enableMotor, def.motorSpeed, def.maxMotorTorque) = (true, speed, torque);
                    }
                    b3CreateRevoluteJoint(self.world, &def)
                }
                JointKind::Ball { cone_and_twist } => {
                    let mut def = b3DefaultSphericalJointDef();
                    self.fill(&mut def.base, scene, joint);
                    if let Some([cone, twist]) = cone_and_twist {
                        (def.enableConeLimit, def.coneAngle) = (true, cone);
                        (def.enableTwistLimit, def.lowerTwistAngle, def.upperTwistAngle) = (true, -twist, twist);
                    }
                    b3CreateSphericalJoint(self.world, &def)
                }
                JointKind::Rod => {
                    let mut def = b3DefaultDistanceJointDef();
                    self.fill(&mut def.base, scene, joint);
                    def.length = joint.length();
                    b3CreateDistanceJoint(self.world, &def)
                }
            }
        };
        self.joints.push(id);
        Ok(())
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()> {
        // SAFETY: the id is live.
        unsafe { b3Body_SetLinearVelocity(self.bodies[body], vector(velocity)) };
        Ok(())
    }

    fn place(&mut self, body: usize, state: &State) -> Result<()> {
        let id = self.bodies[body];
        // SAFETY: the id is live.
        unsafe {
            b3Body_SetAwake(id, true);
            b3Body_SetTransform(id, vector(state.position), quaternion(state.rotation));
            b3Body_SetLinearVelocity(id, vector(state.velocity));
            b3Body_SetAngularVelocity(id, vector(state.angular_velocity));
        }
        Ok(())
    }

    fn set_motor(&mut self, joint: usize, motor: Motor) -> Result<()> {
        let id = self.joints[joint];
        // SAFETY: the id is live, and only hinges have motors.
        unsafe {
            b3RevoluteJoint_SetMotorSpeed(id, motor.speed);
            b3RevoluteJoint_SetMaxMotorTorque(id, motor.torque);
            b3Joint_WakeBodies(id);
        }
        Ok(())
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        // SAFETY: the world is live, and `&mut self` keeps other calls out.
        unsafe { b3World_Step(self.world, dt, self.substeps) };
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
