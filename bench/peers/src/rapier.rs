//! The Rapier runner, compiled once for each dimension. The binary that includes it supplies
//! Rapier's prelude as `api`, and the few conversions that differ.

use anyhow::{Context, Result};
use carom_bench_protocol::{Body, Engine, Job, Joint, JointKind, Kind, Motor, Scene, Shape, State};
use glam::Vec3;

use crate::api::{
    BroadPhaseBvh, CoefficientCombineRule, ColliderBuilder, ColliderSet, GenericJoint, GenericJointBuilder,
    ImpulseJointHandle, ImpulseJointSet, InteractionGroups, IslandManager, JointAxesMask, JointAxis, NarrowPhase,
    PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, RigidBodySet, SharedShape,
};
use crate::{HINGE_AXIS, ball_joint, cuboid, ground, pose, read_state, spin, vector};

/// A motor's pull toward its speed, per second: so high that only its torque limits it.
const MOTOR_GAIN: f32 = 1e6;

pub fn serve() -> Result<()> {
    let job = Job::from_arguments()?;
    // The whole run is inside the pool, so no step pays for a hand-over to it.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(job.threads);
    pool.build()?.install(|| job.serve::<Rapier>())
}

struct Rapier {
    world: PhysicsWorld,
    shapes: Vec<SharedShape>,
    bodies: Vec<RigidBodyHandle>,
    joints: Vec<ImpulseJointHandle>,
    snapshot: Snapshot,
}

/// The parts of a world that Rapier serialises and these scenes use. Cloning them is the quicker way.
#[derive(Default)]
struct Snapshot {
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    impulse_joints: ImpulseJointSet,
}

macro_rules! copy_state {
    ($from:expr => $to:expr) => {{
        $to.islands.clone_from(&$from.islands);
        $to.broad_phase.clone_from(&$from.broad_phase);
        $to.narrow_phase.clone_from(&$from.narrow_phase);
        $to.bodies.clone_from(&$from.bodies);
        $to.colliders.clone_from(&$from.colliders);
        $to.impulse_joints.clone_from(&$from.impulse_joints);
    }};
}

fn shared_shape(shape: &Shape) -> Result<SharedShape> {
    let vectors = |points: &[Vec3]| points.iter().copied().map(vector).collect::<Vec<_>>();
    match shape {
        Shape::Ball(radius) => Ok(SharedShape::ball(*radius)),
        Shape::Capsule { radius, length } => Ok(SharedShape::capsule_y(length / 2.0, *radius)),
        Shape::Cuboid(size) => Ok(cuboid(*size / 2.0)),
        Shape::Hull(points) => SharedShape::convex_hull(&vectors(points)).context("Rapier refused a hull"),
        Shape::Chain(points) => ground(vectors(points), &[]),
        Shape::Mesh(vertices, triangles) => ground(vectors(vertices), triangles),
    }
}

fn drive(joint: &mut GenericJoint, motor: Motor) {
    joint.set_motor_velocity(JointAxis::AngX, motor.speed, MOTOR_GAIN);
    joint.set_motor_max_force(JointAxis::AngX, motor.torque);
}

impl Engine for Rapier {
    fn new(scene: &Scene, _threads: usize) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(scene.gravity);
        world.physics_pipeline.counters.disable();
        let (tuning, parameters) = (scene.tuning, &mut world.integration_parameters);
        // Rapier's name for substeps.
        parameters.num_solver_iterations = tuning.substeps.into();
        parameters.num_internal_pgs_iterations = tuning.iterations.into();
        parameters.num_internal_stabilization_iterations = tuning.iterations.into();
        parameters.max_ccd_substeps = tuning.ccd_substeps.into();
        parameters.contact_recycling = tuning.recycling;
        parameters.warmstart_joints = tuning.warm_joints;
        parameters.contact_softness.natural_frequency *= tuning.stiffness;
        parameters.static_contact_softness.natural_frequency *= tuning.stiffness;
        if tuning.uncapped {
            parameters.normalized_max_linear_velocity = f32::MAX;
        }
        let shapes = scene.shapes.iter().map(shared_shape).collect::<Result<_>>()?;
        Ok(Self { world, shapes, bodies: Vec::new(), joints: Vec::new(), snapshot: Snapshot::default() })
    }

    fn add_body(&mut self, scene: &Scene, body: &Body) -> Result<()> {
        let builder = match body.kind {
            Kind::Dynamic => RigidBodyBuilder::dynamic(),
            Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
            Kind::Static => RigidBodyBuilder::fixed(),
        };
        let builder = builder
            .pose(pose(body.state.position, body.state.rotation))
            .linvel(vector(body.state.velocity))
            .angvel(spin(body.state.angular_velocity))
            .can_sleep(scene.sleep)
            .ccd_enabled(body.bullet)
            .soft_ccd_prediction(scene.tuning.soft_ccd)
            .allow_fast_rotation(scene.tuning.uncapped);
        let handle = self.world.insert_body(builder);
        let groups = if scene.collisions { InteractionGroups::all() } else { InteractionGroups::none() };
        for part in &body.parts {
            let collider = ColliderBuilder::new(self.shapes[part.shape].clone())
                .translation(vector(part.offset))
                .density(part.density)
                .friction(scene.friction)
                .restitution(part.restitution)
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .collision_groups(groups);
            self.world.insert_collider(collider, Some(handle));
        }
        self.bodies.push(handle);
        Ok(())
    }

    fn add_joint(&mut self, scene: &Scene, joint: &Joint) -> Result<()> {
        let mut data = match joint.kind {
            JointKind::Hinge { limits, motor } => {
                let mut hinge = GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
                if let Some(limits) = limits {
                    hinge.set_limits(JointAxis::AngX, limits);
                }
                if let Some(motor) = motor {
                    drive(&mut hinge, motor);
                }
                hinge
            }
            JointKind::Ball { cone_and_twist } => ball_joint(cone_and_twist)?,
            // Rapier's limit on a distance has only an upper end, so a rod holds only in tension.
            JointKind::Rod => GenericJointBuilder::new(JointAxesMask::empty())
                .coupled_axes(JointAxesMask::LIN_AXES)
                .limits(JointAxis::LinX, [joint.length(); 2])
                .build(),
        };
        let [first, second] = joint.frames(scene, HINGE_AXIS).map(|(anchor, rotation)| pose(anchor, rotation));
        data.set_local_frame1(first).set_local_frame2(second).set_contacts_enabled(false);
        let [a, b] = joint.bodies.map(|body| self.bodies[body]);
        self.joints.push(self.world.insert_impulse_joint(a, b, data));
        Ok(())
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()> {
        self.world.bodies[self.bodies[body]].set_linvel(vector(velocity), true);
        Ok(())
    }

    fn place(&mut self, body: usize, state: &State) -> Result<()> {
        let body = &mut self.world.bodies[self.bodies[body]];
        body.set_position(pose(state.position, state.rotation), true);
        body.set_linvel(vector(state.velocity), true);
        body.set_angvel(spin(state.angular_velocity), true);
        Ok(())
    }

    fn set_motor(&mut self, joint: usize, motor: Motor) -> Result<()> {
        let joint = self.world.impulse_joints.get_mut(self.joints[joint], true);
        drive(&mut joint.context("Rapier lost a joint")?.data, motor);
        Ok(())
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.world.integration_parameters.dt = dt;
        self.world.step();
        Ok(())
    }

    fn state(&self, body: usize) -> Result<State> {
        Ok(read_state(&self.world.bodies[self.bodies[body]]))
    }

    fn save(&mut self) -> Result<()> {
        copy_state!(self.world => self.snapshot);
        Ok(())
    }

    fn restore(&mut self) -> Result<()> {
        copy_state!(self.snapshot => self.world);
        Ok(())
    }
}
