//! The bounds on a scene. `docs/scenes.md` states them for users.

use std::ops::RangeInclusive;

/// The newest version of the format that this crate reads.
pub const VERSION: u32 = 1;

/// Room for a few hundred thousand bodies, yet read or refused within seconds.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The format itself nests 10 deep; the rest is room for later versions to be recognised.
pub const MAX_NESTING: usize = 32;

/// An empty body is three bytes in a file and hundreds in memory, so size alone is no bound.
pub const MAX_BODIES: usize = 500_000;

/// As many as bodies, so that each can hang from another.
pub const MAX_JOINTS: usize = MAX_BODIES;

/// The most entries in a chain, mesh, height field or friction map: about what fits in a file.
pub const MAX_LEVEL_LIST: usize = 1 << 22;

/// The most entries in any other list.
pub const MAX_LIST: usize = 65_536;

/// 19 days at 60 Hz. A longer run is a slip of the keyboard.
pub const MAX_STEPS: f64 = 1e8;

/// From the engine's longest step, 10 s, down to a microsecond.
pub const HZ: RangeInclusive<f64> = 0.1..=1e6;

/// Names are repeated on every line of a trace.
pub const MAX_NAME_CHARS: usize = 256;
