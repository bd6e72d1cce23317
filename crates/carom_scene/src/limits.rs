//! The bounds on a scene. `docs/scenes.md` states them for users.

use std::cell::Cell;
use std::ops::RangeInclusive;

use crate::Error;
use crate::values::LONGEST_VECTOR;

/// The newest version of the format that this crate reads.
pub const VERSION: u32 = 1;

/// Enough for a scene with the most bodies or triangles.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The most bodies, the most colliders and the most joints. Each is a few bytes in a file and about a kilobyte in memory.
pub const MAX_PARTS: usize = 250_000;

/// The most points, triangles, heights and the like in the whole scene.
pub const MAX_ENTRIES: usize = 2_000_000;

/// The most points in a hull, holes in a polygon, or material pairs. The work on these grows faster than their number.
pub const MAX_SORTED: usize = 16_384;

/// The engine's limit on a curve. Like the next four, it is repeated here so that reading can stop at it.
pub const MAX_CURVE_POINTS: usize = 1024;

/// Its limit on a palette.
pub const MAX_PALETTE: usize = 256;

/// `carom_concave`'s limit on a polygon, with its holes.
const MAX_POLYGON_POINTS: usize = 10_000;

/// Its limit on a polyhedron.
pub const MAX_POLYHEDRON_TRIANGLES: usize = 100_000;

/// Enough for each triangle to have vertices of its own.
pub const MAX_POLYHEDRON_VERTICES: usize = 3 * MAX_POLYHEDRON_TRIANGLES;

/// All the mesh files of a scene, with their buffers. A million triangles take about this much as STL text.
pub const MAX_MESH_BYTES: u64 = 256 << 20;

/// The most corners of a face in an OBJ file. The time to triangulate one grows faster than their number.
pub const MAX_FACE_CORNERS: usize = 4096;

/// The most values in the JSON of a glTF file.
pub const MAX_GLTF_VALUES: usize = 2_000_000;

/// The engine's limit, repeated here so that an error can name the mesh file.
pub const MAX_COORDINATE: f32 = 1e12;

/// 19 days at 60 Hz. A longer run is almost certainly a typing mistake.
const MAX_STEPS: f64 = 1e8;

/// From the engine's longest step, 10 s, down to a microsecond.
const HZ: RangeInclusive<f64> = 0.1..=1e6;

/// Names are repeated on every line of a trace.
pub const MAX_NAME_CHARS: usize = 256;

/// What the entries of a list count towards.
#[derive(Clone, Copy, PartialEq)]
pub enum Counter {
    Bodies,
    Colliders,
    Joints,
    Entries,
    /// Counted for each collider. The others are counted over the whole scene.
    PolygonPoints,
}

/// A type that a scene has lists of.
pub trait Counted {
    const COUNTER: Counter = Counter::Entries;
}

thread_local! {
    // The state of the parse that this thread is running. A derived `Deserialize` cannot be handed any.
    static COUNTS: [Cell<usize>; 5] = const { [const { Cell::new(0) }; 5] };
}

/// Starts a parse.
pub fn reset_counts() {
    COUNTS.with(|counts| counts.iter().for_each(|count| count.set(0)));
}

/// The entries that the last parse counted.
pub fn counted_entries() -> usize {
    COUNTS.with(|counts| counts[Counter::Entries as usize].get())
}

/// How large the next mesh file may be.
#[derive(Clone, Copy)]
pub struct MeshRoom {
    pub entries: usize,
    pub is_polyhedron: bool,
}

impl MeshRoom {
    pub fn check(self, vertices: usize, triangles: usize) -> Result<(), String> {
        if self.is_polyhedron && triangles > MAX_POLYHEDRON_TRIANGLES {
            Err(format!("has more than a polyhedron's limit of {MAX_POLYHEDRON_TRIANGLES} triangles"))
        } else if vertices.saturating_add(triangles) > self.entries {
            Err(Counter::Entries.limit_message())
        } else {
            Ok(())
        }
    }
}

impl Counter {
    /// Counts the entry that has just made a list `length` long. The list itself may have `longest` entries.
    pub fn add<E: serde::de::Error>(self, length: usize, longest: usize) -> Result<(), E> {
        match self {
            Self::Colliders => COUNTS.with(|counts| counts[Self::PolygonPoints as usize].set(0)),
            Self::PolygonPoints => Self::Entries.add(length, longest)?,
            _ => {}
        }
        let added = match self {
            // Short lists are not counted: the limits on the things that hold them already bound their number.
            Self::Entries if length <= LONGEST_VECTOR => return Ok(()),
            Self::Entries if length == LONGEST_VECTOR + 1 => length,
            _ => 1,
        };
        let total = COUNTS.with(|counts| {
            let count = &counts[self as usize];
            count.set(count.get() + added);
            count.get()
        });
        let cause = if total > self.limit().0 {
            self.limit_message()
        } else if length > longest {
            format!("has more than the limit of {longest} entries")
        } else {
            return Ok(());
        };
        Err(E::custom(cause))
    }

    pub fn limit_message(self) -> String {
        let (most, what) = self.limit();
        let whole = if self == Self::PolygonPoints { "polygon" } else { "scene" };
        format!("takes the {whole} past the limit of {most} {what}")
    }

    fn limit(self) -> (usize, &'static str) {
        match self {
            Self::Bodies => (MAX_PARTS, "bodies"),
            Self::Colliders => (MAX_PARTS, "colliders"),
            Self::Joints => (MAX_PARTS, "joints"),
            Self::Entries => (MAX_ENTRIES, "points, triangles, heights and other entries"),
            Self::PolygonPoints => (MAX_POLYGON_POINTS, "points"),
        }
    }
}

/// The number of steps in a run.
pub fn steps(hz: f64, seconds: f64) -> Result<u64, Error> {
    let steps = (hz * seconds).round_ties_even();
    let (field, cause) = if !HZ.contains(&hz) {
        ("hz", format!("must be from {} to {}, not {hz}", HZ.start(), HZ.end()))
    } else if seconds.is_nan() || seconds < 0.0 {
        ("duration", format!("must be 0 or more, not {seconds}"))
    } else if steps > MAX_STEPS {
        ("duration", format!("{seconds:?} s at {hz} Hz is more than the limit of {MAX_STEPS} steps"))
    } else {
        return Ok(steps as u64);
    };
    Err(Error::of_field(field, cause))
}
