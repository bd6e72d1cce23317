//! A whole world at one instant, in memory or as bytes.

use super::World;
use super::compiled;
use crate::base::{Error, Result};
use crate::math::Dim;
use crate::snapshot;
use crate::world::State;

/// Everything in a [`World`] between two steps: hidden solver state and the last step's events too.
///
/// ```
/// # use carom::d2::*;
/// # let mut world = World::new(Vec2::new(0.0, -9.81));
/// # let ball = world.spawn(Body::dynamic().with(Collider::ball(0.1)))?;
/// let snapshot = world.snapshot();
/// world.step(1.0 / 60.0)?;
/// let bytes = snapshot.to_bytes();
/// world.restore(&Snapshot::from_bytes(&bytes)?);
/// assert_eq!(world.body(ball)?.velocity(), Vec2::ZERO);
/// # Ok::<(), carom::Error>(())
/// ```
pub struct Snapshot<D: Dim> {
    state: State<D>,
}

impl<D: Dim> Snapshot<D> {
    /// The most that [`from_bytes`](Self::from_bytes) reads: about a million bodies.
    pub const MOST_BYTES: usize = snapshot::MOST_BYTES;

    /// See [`World::time`].
    pub fn time(&self) -> f64 {
        self.state.time
    }

    /// See [`World::steps`].
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    /// See [`World::state_hash`].
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }

    /// With a version and a checksum. The same world gives the same bytes on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        snapshot::write(&self.state)
    }

    /// Reads what this or any earlier release wrote.
    ///
    /// From another [`SIMULATION_VERSION`](crate::SIMULATION_VERSION), all bodies, colliders, joints and
    /// handles come back, but contacts begin afresh and everything is awake.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        snapshot::read(bytes).map(|state| Self { state }).map_err(|reason| Error::Snapshot { reason })
    }
}

impl<D: Dim> Clone for Snapshot<D> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        (compiled::<D>().copy)(&source.state, &mut self.state);
    }
}

impl<D: Dim> std::fmt::Debug for Snapshot<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("steps", &self.steps()).finish_non_exhaustive()
    }
}

impl<D: Dim> World<D> {
    /// A copy of everything in it. Hulls and meshes are shared, so the size of a level costs nothing.
    pub fn snapshot(&self) -> Snapshot<D> {
        let mut snapshot = Snapshot { state: State::new(self.state.environment.gravity) };
        self.save_into(&mut snapshot);
        snapshot
    }

    /// Overwrites a snapshot. Once that has held a world as large, this allocates nothing.
    pub fn save_into(&self, snapshot: &mut Snapshot<D>) {
        (compiled::<D>().copy)(&self.state, &mut snapshot.state);
    }

    /// Becomes the world that was saved, keeping only its own settings for threads and SIMD. The
    /// same calls then give the same bits and the same handles as they did the first time.
    ///
    /// Handles from before the save are valid again. Drop those made since: they may name other things.
    pub fn restore(&mut self, snapshot: &Snapshot<D>) {
        (compiled::<D>().copy)(&snapshot.state, &mut self.state);
    }
}
