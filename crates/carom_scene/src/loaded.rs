//! A scene's world, with the names and the timing that its file gave it.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use carom::{BodyId, Dim, World};

use crate::Error;
use crate::limits::{HZ, MAX_STEPS};

/// A scene's world, its bodies' names, and how fast and how long to step it.
#[derive(Clone)]
pub struct Loaded<D: Dim> {
    world: World<D>,
    hz: f64,
    steps: u64,
    names: HashMap<BodyId, Arc<str>>,
    bodies: HashMap<Arc<str>, BodyId>,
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
        let steps = (self.hz * seconds).round_ties_even();
        let cause = if seconds.is_nan() || seconds < 0.0 {
            format!("must be 0 or more, not {seconds}")
        } else if steps > MAX_STEPS {
            let hz = self.hz;
            format!("{seconds:?} s at {hz} Hz is more than the limit of {MAX_STEPS} steps")
        } else {
            self.steps = steps as u64;
            return Ok(());
        };
        Err(Error::of_field("duration", cause))
    }

    /// The name of a body that came from the file.
    pub fn name(&self, body: BodyId) -> Option<&str> {
        self.names.get(&body).map(|name| &**name)
    }

    /// The body that the file gave this name.
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.bodies.get(name).copied()
    }

    pub(crate) fn new(world: World<D>, hz: f64, duration: f64) -> Result<Self, Error> {
        if !HZ.contains(&hz) {
            let cause = format!("must be from {} to {}, not {hz}", HZ.start(), HZ.end());
            return Err(Error::of_field("hz", cause));
        }
        let mut scene = Self { world, hz, steps: 0, names: HashMap::new(), bodies: HashMap::new() };
        scene.set_duration(duration)?;
        Ok(scene)
    }

    pub(crate) fn set_name(&mut self, body: BodyId, name: &str) {
        let name = Arc::<str>::from(name);
        self.names.insert(body, name.clone());
        self.bodies.insert(name, body);
    }
}

impl<D: Dim> fmt::Debug for Loaded<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loaded")
            .field("bodies", &self.bodies.len())
            .field("hz", &self.hz)
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
