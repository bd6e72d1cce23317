//! The pieces that scenes are made of.

use carom_bench_protocol::{Body, Dimensions, Kind, Part, Scene, Shape, State};
use glam::{UVec3, Vec3};

use crate::quality::Region;

/// Of floors and walls, in metres.
pub const WALL_THICKNESS: f32 = 1.0;

/// A scene with no bodies and the usual gravity and material.
pub fn empty(dimensions: Dimensions, steps: usize) -> Scene {
    Scene {
        dimensions,
        gravity: Vec3::new(0.0, -10.0, 0.0),
        friction: 0.6,
        restitution: 0.0,
        sleep: true,
        steps,
        shapes: Vec::new(),
        bodies: Vec::new(),
        drives: Vec::new(),
    }
}

/// Ways to add to a scene. In 2D, z is dropped from positions and sizes.
pub trait Builder {
    /// A collider of this shape, shared with any earlier one that is the same.
    fn part(&mut self, shape: Shape, offset: Vec3) -> Part;
    fn cuboid(&mut self, size: Vec3, offset: Vec3) -> Part;
    /// Returns the body's index.
    fn add(&mut self, kind: Kind, state: State, parts: Vec<Part>) -> usize;
    /// Adds a dynamic body at rest.
    fn place(&mut self, part: Part, position: Vec3) -> usize;
    /// Adds a static box.
    fn slab(&mut self, size: Vec3, centre: Vec3);
    /// Walls in a space of this size, standing on the origin, and returns the space.
    fn enclose(&mut self, size: Vec3) -> Region;
}

impl Builder for Scene {
    fn part(&mut self, shape: Shape, offset: Vec3) -> Part {
        let known = self.shapes.iter().position(|known| *known == shape);
        let shape = known.unwrap_or_else(|| {
            self.shapes.push(shape);
            self.shapes.len() - 1
        });
        let offset = self.dimensions.flatten(offset);
        Part { shape, offset }
    }

    fn cuboid(&mut self, size: Vec3, offset: Vec3) -> Part {
        self.part(Shape::Cuboid(self.dimensions.flatten(size)), offset)
    }

    fn add(&mut self, kind: Kind, mut state: State, parts: Vec<Part>) -> usize {
        state.position = self.dimensions.flatten(state.position);
        self.bodies.push(Body { kind, state, parts });
        self.bodies.len() - 1
    }

    fn place(&mut self, part: Part, position: Vec3) -> usize {
        self.add(Kind::Dynamic, State::at(position), vec![part])
    }

    fn slab(&mut self, size: Vec3, centre: Vec3) {
        let part = self.cuboid(size, Vec3::ZERO);
        self.add(Kind::Static, State::at(centre), vec![part]);
    }

    fn enclose(&mut self, size: Vec3) -> Region {
        let centre = Vec3::Y * size.y / 2.0;
        for axis in 0..self.dimensions.count() {
            let mut wall = size + 2.0 * WALL_THICKNESS;
            wall[axis] = WALL_THICKNESS;
            let outward = Vec3::AXES[axis] * (size[axis] + WALL_THICKNESS) / 2.0;
            self.slab(wall, centre - outward);
            self.slab(wall, centre + outward);
        }
        Region::Room { size }
    }
}

/// The cells of a lattice, bottom layer first, in pitches. They are centred on x and z, and the
/// lowest are at y = 0.
pub fn lattice(counts: UVec3) -> impl Iterator<Item = Vec3> {
    let middle = ((counts.as_vec3() - 1.0) / 2.0).with_y(0.0);
    (0..counts.element_product()).map(move |cell| {
        let (x, row) = (cell % counts.x, cell / counts.x);
        UVec3::new(x, row / counts.z, row % counts.z).as_vec3() - middle
    })
}

/// The side of a lattice of `axes` dimensions that has `scale` times as many cells.
pub fn scaled(side: u32, scale: f32, axes: usize) -> u32 {
    let side = side as f32 * scale.powf(1.0 / axes as f32);
    (side.round() as u32).max(1)
}
