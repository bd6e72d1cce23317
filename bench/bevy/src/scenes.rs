//! The scenes: unit cubes over one floor.

use bevy::prelude::*;

/// The floor's top is at y = 0.
pub const FLOOR_SIZE: Vec3 = Vec3::new(1000.0, 1.0, 1000.0);
pub const FLOOR_CENTRE: Vec3 = Vec3::new(0.0, -0.5, 0.0);
/// Between the centres of columns, so that no two touch.
const SPACING: f32 = 2.0;
const HEAP_SPACING: f32 = 1.2;
/// Further than a cube falls while it is timed.
const DROP: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Scene {
    /// 10,000 cubes in stacks of five, which may not sleep.
    Stacks,
    /// 10,000 cubes in one heap, each on four others, which may not sleep.
    Heap,
    /// 10,000 cubes that fall and touch nothing: the least that the engine can have to do for an awake body.
    Falling,
    /// 100,000 cubes asleep on the floor.
    Asleep,
}

impl Scene {
    pub fn can_sleep(self) -> bool {
        self == Self::Asleep
    }

    pub fn cubes(self) -> impl Iterator<Item = Vec3> {
        let (rows, columns, layers, base) = match self {
            Self::Stacks => (40, 50, 5, 0.0),
            Self::Heap => (20, 20, 25, 0.0),
            Self::Falling => (100, 100, 1, DROP),
            Self::Asleep => (250, 400, 1, 0.0),
        };
        (0..rows * columns * layers).map(move |cube| {
            let (layer, column, row) = (cube % layers, cube / layers % columns, cube / layers / columns);
            // In a heap each layer lies across the gaps of the one below.
            let (spacing, shift) =
                if self == Self::Heap { (HEAP_SPACING, 0.5 * (layer % 2) as f32) } else { (SPACING, 0.0) };
            let [x, z] = [column - columns / 2, row - rows / 2].map(|place| spacing * (place as f32 + shift));
            vec3(x, base + 0.5 + layer as f32, z)
        })
    }
}
