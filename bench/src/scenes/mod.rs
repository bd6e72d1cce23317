//! The catalogue of scenes, each written once for 2D and 3D.
//!
//! The pyramids, the washer and the junkyard take their dimensions from the scenes that Erin Catto
//! publishes timings for in Box2D and Box3D.

mod balls;
mod builder;
mod machines;
mod pyramids;

use std::fmt;

use carom_bench_protocol::{Dimensions, Scene};

use crate::quality::Expectations;

/// Below this some scenes have no room for their fixed parts; above it poses fill the memory.
const SCALES: std::ops::RangeInclusive<f32> = 0.01..=100.0;
/// The first step is not timed, so a run needs two. The top only catches slips of the keyboard.
const STEPS: std::ops::RangeInclusive<i64> = 2..=100_000;

/// Each scene's name, whether it is in the headline set, its steps in 2D and 3D, and its builder.
const FAMILIES: [(&str, bool, [usize; 2], Build); 6] = [
    ("large_pyramid", true, [500, 200], pyramids::large),
    ("ball_pit", true, [500, 300], balls::pit),
    ("gas", true, [500, 500], balls::gas),
    ("many_pyramids", false, [200, 100], pyramids::many),
    ("washer", false, [500, 300], machines::washer),
    ("junkyard", false, [800, 200], machines::junkyard),
];

/// Fills an empty scene, with about `scale` times the usual number of bodies.
type Build = fn(&mut Scene, scale: f32) -> Expectations;

/// A scene of the catalogue, not yet built. It displays as its name, such as `gas_2d`.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    family: &'static str,
    /// 2D or 3D.
    pub dimensions: Dimensions,
    /// Whether it is in the set that has a geometric mean of its own.
    pub headline: bool,
    steps: usize,
    build: Build,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}_{}d", self.family, self.dimensions.count())
    }
}

impl Entry {
    /// Every scene, the headline set first.
    pub fn all() -> impl Iterator<Item = Self> {
        FAMILIES.into_iter().flat_map(|(family, headline, [steps_2d, steps_3d], build)| {
            [(Dimensions::Two, steps_2d), (Dimensions::Three, steps_3d)].map(|(dimensions, steps)| Self {
                family,
                dimensions,
                headline,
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

    /// Whether `filter` is part of the name, or is `headline` and this is in that set.
    pub fn matches(&self, filter: &str) -> bool {
        self.to_string().contains(filter) || (self.headline && filter == "headline")
    }

    /// The scene, and what its quality is measured against.
    pub fn build(&self, size: &Size) -> (Scene, Expectations) {
        let mut scene = builder::empty(self.dimensions, size.steps.unwrap_or(self.steps));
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
    /// Take this many steps in place of the scene's own number
    #[arg(long, value_parser = clap::builder::RangedI64ValueParser::<usize>::from(STEPS))]
    pub steps: Option<usize>,
}

fn parse_scale(text: &str) -> Result<f32, String> {
    let scale = text.parse().ok().filter(|scale| SCALES.contains(scale));
    scale.ok_or_else(|| format!("expected a number in {SCALES:?}"))
}
