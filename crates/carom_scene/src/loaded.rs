//! A scene's world, with the names and the timing that its file gave it.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use carom::{BodyId, Dim, JointId, World};

use crate::limits::{self, MAX_NAME_CHARS};
use crate::{Error, Meshes};

/// A scene's world, the names of its bodies and joints, and how fast and how long to step it.
#[derive(Clone)]
pub struct Loaded<D: Dim> {
    world: World<D>,
    hz: f64,
    steps: u64,
    pub(crate) bodies: Names<BodyId>,
    pub(crate) joints: Names<JointId>,
    pub(crate) meshes: Meshes,
}

impl<D: Dim> Loaded<D> {
    /// The world, with the bodies spawned in the file's order.
    pub fn world(&self) -> &World<D> {
        &self.world
    }

    /// The world, to step or change.
    pub fn world_mut(&mut self) -> &mut World<D> {
        &mut self.world
    }

    /// Keeps the world and drops the names.
    pub fn into_world(self) -> World<D> {
        self.world
    }

    /// Steps a second.
    pub fn hz(&self) -> f64 {
        self.hz
    }

    /// The length of a step in seconds, for [`World::step`].
    pub fn dt(&self) -> f32 {
        self.hz.recip() as f32
    }

    /// The number of steps in the run: `hz × duration`, rounded, halves to even.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Replaces the file's `duration`, under the same limits.
    pub fn set_duration(&mut self, seconds: f64) -> Result<(), Error> {
        self.steps = limits::steps(self.hz, seconds)?;
        Ok(())
    }

    /// The name of a body that came from the file.
    pub fn body_name(&self, body: BodyId) -> Option<&str> {
        self.bodies.name(body)
    }

    /// The body that the file gave this name.
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.bodies.id(name)
    }

    /// The name of a joint that came from the file, even after it has broken.
    pub fn joint_name(&self, joint: JointId) -> Option<&str> {
        self.joints.name(joint)
    }

    /// The joint that the file gave this name.
    pub fn joint(&self, name: &str) -> Option<JointId> {
        self.joints.id(name)
    }

    pub(crate) fn new(world: World<D>, hz: f64, duration: f64) -> Result<Self, Error> {
        let steps = limits::steps(hz, duration)?;
        Ok(Self { world, hz, steps, bodies: Names::new(), joints: Names::new(), meshes: Meshes::default() })
    }
}

/// Unique names, looked up in either direction.
#[derive(Clone)]
pub(crate) struct Names<Id> {
    names: HashMap<Id, Arc<str>>,
    ids: HashMap<Arc<str>, Id>,
}

impl<Id: Copy + Eq + Hash> Names<Id> {
    fn new() -> Self {
        Self { names: HashMap::new(), ids: HashMap::new() }
    }

    fn name(&self, id: Id) -> Option<&str> {
        self.names.get(&id).map(|name| &**name)
    }

    fn id(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    pub fn insert(&mut self, id: Id, name: &str) -> Result<(), Error> {
        let refuse = |cause: &str| Err(Error::of_field("name", cause));
        if self.ids.contains_key(name) {
            return refuse("must be unique, but an earlier one has it too");
        }
        if name.chars().count() > MAX_NAME_CHARS {
            return refuse(&format!("is longer than {MAX_NAME_CHARS} characters"));
        }
        crate::text::check_decoded("name", name)?;
        let name = Arc::<str>::from(name);
        self.names.insert(id, name.clone());
        self.ids.insert(name, id);
        Ok(())
    }
}

impl<D: Dim> fmt::Debug for Loaded<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loaded")
            .field("bodies", &self.bodies.ids.len())
            .field("joints", &self.joints.ids.len())
            .field("hz", &self.hz)
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
