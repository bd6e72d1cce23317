//! A whole world at one instant, in memory or as bytes.
//!
//! ```text
//! "CAROMSNP"  format: u32  simulation: u32  dimensions: u8  lasting part  memory  CRC-32 of all that
//! ```
//!
//! Numbers are little-endian, and a list is its length as a `u64` and then its items. The lasting
//! part is what a user could read back, and its layout changes only with the format. The memory is
//! the step's own, and is read only by the simulation version that wrote it.

mod codec;
mod lasting;
mod memory;

use codec::{Reader, Stored};

use super::World;
use crate::dim::Dim;
use crate::error::{Error, Result};
use crate::state::State;

/// Rises whenever a correction to the engine changes its results. Two programs stay in step, or a
/// replay with its recording, only if theirs are equal.
pub const SIMULATION_VERSION: u32 = 2;

const MAGIC: &[u8; 8] = b"CAROMSNP";
const FORMAT_VERSION: u32 = 1;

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
    pub const MOST_BYTES: usize = 1 << 30;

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
        let mut bytes = MAGIC.to_vec();
        [FORMAT_VERSION, SIMULATION_VERSION].put(&mut bytes);
        (D::AXES as u8).put(&mut bytes);
        lasting::put(&self.state, &mut bytes);
        memory::put(&self.state, &mut bytes);
        crc32fast::hash(&bytes).put(&mut bytes);
        bytes
    }

    /// Reads what this or any earlier release wrote.
    ///
    /// From another [`SIMULATION_VERSION`], all bodies, colliders, joints and handles come back, but
    /// contacts begin afresh and everything is awake.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes).map(|state| Self { state }).map_err(|reason| Error::Snapshot { reason })
    }

    fn read(bytes: &[u8]) -> Result<State<D>, String> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(format!("is larger than the limit of {} bytes", Self::MOST_BYTES));
        }
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Err(if bytes.is_empty() { "is empty" } else { "is not one of Carom's" }.into());
        };
        let damaged = |cause: String| format!("is damaged: {cause}");
        let mut input = Reader(rest);
        let [format, simulation] = input.get::<[u32; 2]>().map_err(damaged)?;
        // A later format may keep its checksum otherwise.
        if format > FORMAT_VERSION {
            return Err(format!(
                "is from a newer Carom: its format is {format}, and this one reads up to {FORMAT_VERSION}"
            ));
        }
        let (rest, checksum) = input.0.split_last_chunk().ok_or_else(|| damaged(codec::CUT.into()))?;
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(damaged("it has been cut short or altered, for its checksum is wrong".into()));
        }
        let mut input = Reader(rest);
        let dimensions = input.get::<u8>().map_err(damaged)?;
        if usize::from(dimensions) != D::AXES {
            return Err(format!("is of a {dimensions}D world, not a {}D one", D::AXES));
        }
        let mut state = lasting::get(&mut input).map_err(damaged)?;
        if simulation == SIMULATION_VERSION {
            memory::get(&mut state, &mut input).map_err(damaged)?;
        } else {
            memory::begin_afresh(&mut state);
        }
        Ok(state)
    }
}

impl<D: Dim> Clone for Snapshot<D> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        D::copy(&source.state, &mut self.state);
    }
}

impl<D: Dim> std::fmt::Debug for Snapshot<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("steps", &self.steps()).finish_non_exhaustive()
    }
}

impl<D: Dim> World<D> {
    /// A copy of everything in it. Hulls, meshes and maps are shared, not copied.
    pub fn snapshot(&self) -> Snapshot<D> {
        let mut snapshot = Snapshot { state: State::new(self.state.weather.gravity) };
        self.save_into(&mut snapshot);
        snapshot
    }

    /// Overwrites a snapshot. Once that has held a world as large, this allocates nothing.
    pub fn save_into(&self, snapshot: &mut Snapshot<D>) {
        D::copy(&self.state, &mut snapshot.state);
    }

    /// Becomes the world that was saved, keeping only its own settings for threads and SIMD. The
    /// same calls then give the same bits and the same handles as they did the first time.
    ///
    /// Handles from before the save are valid again. Drop those made since: they may name other things.
    pub fn restore(&mut self, snapshot: &Snapshot<D>) {
        D::copy(&snapshot.state, &mut self.state);
    }
}
