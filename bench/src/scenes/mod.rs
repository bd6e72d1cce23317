//! The catalogue of scenes, each written once for 2D and 3D.
//!
//! The pyramids, the joint grid, the washer, the junkyard and the rain follow the scenes that Erin
//! Catto publishes timings for in Box2D and Box3D.

mod balls;
mod bowling;
pub(crate) mod builder;
mod joints;
mod machines;
mod pinball;
pub(crate) mod pyramids;
pub(crate) mod ragdoll;
mod roads;

use std::fmt;

use carom_bench_protocol::{Dimensions, Scene};

use crate::quality::Expectations;
pub use builder::{Builder, empty, grid_mesh, lattice};

/// Below this some scenes have no room for their fixed parts; above it poses fill the memory.
const SCALES: std::ops::RangeInclusive<f32> = 0.01..=100.0;
/// The first step is not timed, so a run needs two. The top only catches slips of the keyboard.
const STEPS: std::ops::RangeInclusive<i64> = 2..=100_000;

/// How many steps a rollback takes again.
const ROLLBACK_DEPTH: usize = 8;

/// Each scene's name, its steps in 2D and 3D, and its builder.
const FAMILIES: [(&str, [usize; 2], Build); 13] = [
    ("large_pyramid", [500, 200], pyramids::large),
    ("many_pyramids", [200, 100], pyramids::many),
    ("joint_grid", [500, 100], joints::grid),
    ("washer", [500, 300], machines::washer),
    ("drum", [500, 400], machines::drum),
    ("junkyard", [800, 200], machines::junkyard),
    ("rain", [1_000, 400], joints::rain),
    ("traffic", [500, 500], roads::traffic),
    ("bridge", [600, 600], roads::bridge),
    ("ball_pit", [500, 300], balls::pit),
    ("gas", [500, 500], balls::gas),
    ("small_game", [20_000, 20_000], small_game),
    ("rollback", [2_000, 2_000], rollback),
];

/// Fills an empty scene, with about `scale` times the usual number of bodies.
type Build = fn(&mut Scene, scale: f32) -> Expectations;

/// A game has one size.
fn small_game(scene: &mut Scene, _scale: f32) -> Expectations {
    // A ball that rolls at a game's speed spins faster than the peers allow by default.
    scene.tuning.uncapped = true;
    match scene.dimensions {
        Dimensions::Two => pinball::table(scene),
        Dimensions::Three => bowling::lane(scene),
    }
}

fn rollback(scene: &mut Scene, scale: f32) -> Expectations {
    scene.rollback = Some(ROLLBACK_DEPTH);
    small_game(scene, scale)
}

/// A scene of the catalogue, not yet built. It displays as its name, such as `gas_2d`.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    family: &'static str,
    /// 2D or 3D.
    pub dimensions: Dimensions,
    steps: usize,
    build: Build,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}_{}d", self.family, self.dimensions.count())
    }
}

impl Entry {
    /// Every scene.
    pub fn all() -> impl Iterator<Item = Self> {
        FAMILIES.into_iter().flat_map(|(family, [steps_2d, steps_3d], build)| {
            [(Dimensions::Two, steps_2d), (Dimensions::Three, steps_3d)].map(|(dimensions, steps)| Self {
                family,
                dimensions,
                steps,
                build,
            })
        })
    }

    /// The scene with exactly this name, or a message that lists the names.
    pub fn named(name: &str) -> Result<Self, String> {
        Self::all().find(|entry| entry.to_string() == name).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|entry| entry.to_string()).collect();
            format!("the scenes are {}", names.join(", "))
        })
    }

    /// The scene, and what its quality is measured against.
    pub fn build(&self, size: &Size) -> (Scene, Expectations) {
        let mut scene = builder::empty(self.dimensions, size.steps_for(self.steps));
        let expectations = (self.build)(&mut scene, size.scale);
        (scene, expectations)
    }
}

/// How large and long to make a scene.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Size {
    /// Multiply the number of bodies by about this much (0.01 to 100)
    #[arg(long, default_value_t = 1.0, value_parser = parse_scale)]
    pub scale: f32,
    /// Multiply the number of steps by this much (0.01 to 100)
    #[arg(long, default_value_t = 1.0, value_parser = parse_scale, conflicts_with = "steps")]
    pub length: f32,
    /// Take this many steps in place of the scene's own number
    #[arg(long, value_parser = clap::builder::RangedI64ValueParser::<usize>::from(STEPS))]
    pub steps: Option<usize>,
}

impl Size {
    /// As the manual describes each scene.
    pub const FULL: Self = Self { scale: 1.0, length: 1.0, steps: None };

    /// How many steps to take of a scene that usually has this many.
    pub fn steps_for(&self, usual: usize) -> usize {
        let scaled = (usual as f32 * self.length).round() as i64;
        self.steps.unwrap_or(scaled.max(*STEPS.start()) as usize)
    }
}

fn parse_scale(text: &str) -> Result<f32, String> {
    let scale = text.parse().ok().filter(|scale| SCALES.contains(scale));
    scale.ok_or_else(|| format!("expected a number in {SCALES:?}"))
}
