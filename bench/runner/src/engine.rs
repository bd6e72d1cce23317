//! Carom behind the benchmark's interface, with default settings.

use anyhow::{Context, Result};
use carom::{Body, BodyId, BodyKind, Collider, D2, D3, Dim, Joint, JointId, Layers, Snapshot, World};
use carom_bench_protocol::{self as protocol, Engine, JointKind, Kind, Motor, Scene, Shape, State};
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
    /// One for each of the scene's shapes.
    colliders: Vec<Collider<D>>,
    bodies: Vec<BodyId>,
    joints: Vec<JointId>,
    snapshot: Option<Snapshot<D>>,
}

pub fn collider<D: Space>(shape: &Shape) -> Collider<D> {
    let vectors = |points: &[Vec3]| points.iter().copied().map(D::vector_from).collect();
    Collider::new(match shape {
        &Shape::Ball(radius) => carom::Shape::Ball { radius },
        &Shape::Capsule { radius, length } => carom::Shape::Capsule { radius, length },
        &Shape::Cuboid(size) => carom::Shape::Cuboid { size: D::vector_from(size) },
        Shape::Hull(points) => carom::Shape::Hull { points: vectors(points) },
        Shape::Chain(points) => carom::Shape::Chain { points: vectors(points), closed: false },
        Shape::Mesh(vertices, triangles) => {
            carom::Shape::Mesh { vertices: vectors(vertices), triangles: triangles.as_slice().into() }
        }
    })
}

impl<D: Space> Engine for Carom<D> {
    fn new(scene: &Scene, threads: usize) -> Result<Self> {
        let mut world = World::new(D::vector_from(scene.gravity));
        world.set_threads(threads)?;
        world.set_sleep(scene.sleep);
        let layers = if scene.collisions { Layers::default() } else { Layers::NONE };
        let with_surface = |shape| {
            collider::<D>(shape).friction(scene.friction).rolling_resistance(scene.rolling_resistance).layers(layers)
        };
        let colliders = scene.shapes.iter().map(with_surface).collect();
        Ok(Self { world, colliders, bodies: Vec::new(), joints: Vec::new(), snapshot: None })
    }

    fn add_body(&mut self, _scene: &Scene, body: &protocol::Body) -> Result<()> {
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
            let collider = self.colliders[part.shape].clone().at(D::vector_from(part.offset));
            builder = builder.with(collider.density(part.density).restitution(part.restitution));
        }
        self.bodies.push(self.world.spawn(builder)?);
        Ok(())
    }

    fn add_joint(&mut self, _scene: &Scene, joint: &protocol::Joint) -> Result<()> {
        let [a, b] = joint.bodies.map(|body| self.bodies[body]);
        let [anchor, other_anchor] = joint.anchors.map(D::vector_from);
        let about_axis = |made: Joint<D>| if D::DIMENSIONS == 3 { made.axis(D::vector_from(joint.axis)) } else { made };
        let made = match joint.kind {
            JointKind::Hinge { limits, motor } => {
                let mut hinge = about_axis(Joint::hinge(a, b, anchor));
                if let Some([low, high]) = limits {
                    hinge = hinge.limits(low, high);
                }
                if let Some(Motor { speed, torque }) = motor {
                    hinge = hinge.motor(speed, torque);
                }
                hinge
            }
            JointKind::Ball { cone_and_twist: None } => Joint::ball(a, b, anchor),
            JointKind::Ball { cone_and_twist: Some([cone, twist]) } => {
                about_axis(Joint::ball(a, b, anchor)).cone(cone).limits(-twist, twist)
            }
            JointKind::Rod => Joint::rod(a, b, anchor, other_anchor),
        };
        self.joints.push(self.world.join(made)?);
        Ok(())
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()> {
        let mut body = self.world.body_mut(self.bodies[body])?;
        Ok(body.set_velocity(D::vector_from(velocity))?)
    }

    fn place(&mut self, body: usize, state: &State) -> Result<()> {
        let mut body = self.world.body_mut(self.bodies[body])?;
        let (rotation, angular_velocity) = D::turning_from(state);
        body.set_pose(carom::Pose::new(D::vector_from(state.position), rotation))?;
        body.set_velocity(D::vector_from(state.velocity))?;
        Ok(body.set_angular_velocity(angular_velocity)?)
    }

    fn set_motor(&mut self, joint: usize, motor: Motor) -> Result<()> {
        Ok(self.world.joint_mut(self.joints[joint])?.set_motor(Some((motor.speed, motor.torque)))?)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.world.step(dt)?;
        // Otherwise a lost body would stand still at a finite pose, and no measure would see it.
        let lost = self.world.bodies_set_aside().len();
        anyhow::ensure!(lost == 0, "{lost} bodies went non-finite");
        Ok(())
    }

    fn state(&self, body: usize) -> Result<State> {
        let body = self.world.body(self.bodies[body])?;
        Ok(D::state_from(body.position(), body.rotation(), body.velocity(), body.angular_velocity()))
    }

    fn save(&mut self) -> Result<()> {
        match &mut self.snapshot {
            Some(snapshot) => self.world.save_into(snapshot),
            None => self.snapshot = Some(self.world.snapshot()),
        }
        Ok(())
    }

    fn restore(&mut self) -> Result<()> {
        self.world.restore(self.snapshot.as_ref().context("no snapshot was taken")?);
        Ok(())
    }
}
