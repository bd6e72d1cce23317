//! The bounds on a scene. `docs/scenes.md` states them for users.

use std::ops::RangeInclusive;

use crate::Error;
use crate::survey::Brackets;
use crate::values::LONGEST_VECTOR;

/// The newest version of the format that this crate reads.
pub const VERSION: u32 = 1;

/// Room for the most bodies or triangles, yet surveyed within a second.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The format itself nests 10 deep; the rest is room for later versions to be recognised.
pub const MAX_NESTING: usize = 32;

/// Of bodies, of colliders and of joints. Each is a few bytes in a file and about a kilobyte in memory.
pub const MAX_PARTS: usize = 250_000;

/// Of points, triangles, heights and the like, in the whole scene. A height is 300 bytes in memory.
pub const MAX_ENTRIES: usize = 2_000_000;

/// Of one hull's points, and of material pairs. The work on these grows faster than their number.
const MAX_SORTED: usize = 16_384;

/// 19 days at 60 Hz. A longer run is a slip of the keyboard.
const MAX_STEPS: f64 = 1e8;

/// From the engine's longest step, 10 s, down to a microsecond.
const HZ: RangeInclusive<f64> = 0.1..=1e6;

/// Names are repeated on every line of a trace.
pub const MAX_NAME_CHARS: usize = 256;

/// What the lists of a scene's text add up to.
#[derive(Default)]
pub struct Tally {
    bodies: usize,
    colliders: usize,
    joints: usize,
    entries: usize,
}

impl Tally {
    /// Adds a list, and says which limit that passes, if any.
    #[inline]
    pub fn add(&mut self, list: &Brackets, around: &Brackets) -> Option<String> {
        if !list.is_list || list.entries == 0 {
            return None;
        }
        let is_hull = || around.label().to_ascii_lowercase().ends_with("hull");
        let (total, most, what) = match list.label() {
            "bodies" => (&mut self.bodies, MAX_PARTS, "bodies"),
            "colliders" => (&mut self.colliders, MAX_PARTS, "colliders"),
            "joints" => (&mut self.joints, MAX_PARTS, "joints"),
            // There are no more of these than of the things that hold them.
            _ if list.entries <= LONGEST_VECTOR => return None,
            label if list.entries > MAX_SORTED && (label == "material_pairs" || is_hull()) => {
                return Some(format!("has more than the limit of {MAX_SORTED} entries"));
            }
            _ => (&mut self.entries, MAX_ENTRIES, "points, triangles, heights and other entries"),
        };
        *total += list.entries;
        (*total > most).then(|| too_many(most, what))
    }
}

pub fn too_many(most: usize, what: &str) -> String {
    format!("takes the scene past the limit of {most} {what}")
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
