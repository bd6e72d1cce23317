//! What a runner supplies, and how a scene is played on it.

use anyhow::{Result, bail};
use glam::Vec3;

use crate::{Action, Body, Joint, Motor, Scene, State};

/// The length of a step, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// A physics engine holding one scene. Bodies and joints are added in the scene's order, and named
/// by their indices in it.
pub trait Engine: Sized {
    /// An empty world, to be stepped on this many threads, the caller's included.
    fn new(scene: &Scene, threads: usize) -> Result<Self>;
    /// Adds the next body.
    fn add_body(&mut self, scene: &Scene, body: &Body) -> Result<()>;
    /// Adds the next joint.
    fn add_joint(&mut self, scene: &Scene, joint: &Joint) -> Result<()>;
    /// Sets a kinematic body's velocity.
    fn set_velocity(&mut self, body: usize, velocity: Vec3) -> Result<()>;
    /// Teleports a body, and wakes it.
    fn place(&mut self, body: usize, state: &State) -> Result<()>;
    /// Changes a hinge's motor, and wakes its bodies.
    fn set_motor(&mut self, joint: usize, motor: Motor) -> Result<()>;
    /// Advances by `dt` seconds.
    fn step(&mut self, dt: f32) -> Result<()>;
    /// Reads a body back.
    fn state(&self, body: usize) -> Result<State>;
    /// Takes a snapshot, in place of the last one.
    fn save(&mut self) -> Result<()> {
        bail!("this engine has no snapshots")
    }
    /// Goes back to the snapshot.
    fn restore(&mut self) -> Result<()> {
        bail!("this engine has no snapshots")
    }
}

/// A scene being played on an engine.
pub struct Stage<'a, E> {
    scene: &'a Scene,
    engine: E,
    bodies: usize,
    joints: usize,
}

impl<'a, E: Engine> Stage<'a, E> {
    /// Builds all that is there at the start.
    pub fn new(scene: &'a Scene, threads: usize) -> Result<Self> {
        let mut stage = Self { scene, engine: E::new(scene, threads)?, bodies: 0, joints: 0 };
        stage.admit(0)?;
        if scene.rollback.is_some() {
            stage.engine.save()?;
        }
        Ok(stage)
    }

    /// The engine.
    pub fn engine(&self) -> &E {
        &self.engine
    }

    /// The state of each body that has arrived.
    pub fn states(&self) -> impl ExactSizeIterator<Item = Result<State>> {
        (0..self.bodies).map(|body| self.engine.state(body))
    }

    /// Takes the step of this index. With rollback, it is taken from the snapshot, which then moves
    /// up to it, and the later steps are guessed as an online game would.
    pub fn advance(&mut self, step: usize) -> Result<()> {
        let Some(depth) = self.scene.rollback else {
            return self.play(step);
        };
        self.engine.restore()?;
        self.play(step)?;
        self.engine.save()?;
        (step + 1..step + depth).try_for_each(|guessed| self.play(guessed))
    }

    fn play(&mut self, step: usize) -> Result<()> {
        self.admit(step)?;
        for action in self.scene.script.get(step).into_iter().flatten() {
            match *action {
                Action::SetVelocity(body, velocity) => self.engine.set_velocity(body, velocity)?,
                Action::Place(body, ref state) => self.engine.place(body, state)?,
                Action::SetMotor(joint, motor) => self.engine.set_motor(joint, motor)?,
            }
        }
        let divisions = self.scene.tuning.divisions;
        (0..divisions).try_for_each(|_| self.engine.step(DT / f32::from(divisions)))
    }

    /// Adds the bodies that are due by this step, and the joints between them.
    fn admit(&mut self, step: usize) -> Result<()> {
        let scene = self.scene;
        while let Some(body) = scene.bodies.get(self.bodies).filter(|body| body.arrival <= step) {
            self.engine.add_body(scene, body)?;
            self.bodies += 1;
        }
        while let Some(joint) = scene.joints.get(self.joints).filter(|j| j.bodies.iter().all(|&b| b < self.bodies)) {
            self.engine.add_joint(scene, joint)?;
            self.joints += 1;
        }
        Ok(())
    }
}
