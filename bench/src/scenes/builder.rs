//! The pieces that scenes are made of.

use carom_bench_protocol::{Action, Body, Dimensions, Kind, Part, Scene, Shape, State, Tuning};
use fastrand::Rng;
use glam::{Quat, UVec3, Vec3};

use crate::quality::Region;

/// Of floors and walls, in metres.
pub const WALL_THICKNESS: f32 = 1.0;
pub const SEED: u64 = 1;
/// Often enough to catch a pile landing, and seldom enough to leave the caches to the engine.
const SAMPLE_INTERVAL: usize = 10;

/// A scene with no bodies and the usual gravity and material.
pub fn empty(dimensions: Dimensions, steps: usize) -> Scene {
    Scene {
        dimensions,
        gravity: Vec3::new(0.0, -10.0, 0.0),
        friction: 0.6,
        rolling_resistance: 0.0,
        sleep: true,
        collisions: true,
        steps,
        sample_interval: SAMPLE_INTERVAL,
        rollback: None,
        tuning: Tuning::default(),
        shapes: Vec::new(),
        bodies: Vec::new(),
        joints: Vec::new(),
        script: Vec::new(),
    }
}

/// Ways to add to a scene. In 2D, z is dropped from positions and sizes.
pub trait Builder {
    /// A collider of density 1 and no restitution, which shares its shape with any that has the same.
    fn part(&mut self, shape: Shape, offset: Vec3) -> Part;
    /// The same, for a box of these full widths.
    fn cuboid(&mut self, size: Vec3, offset: Vec3) -> Part;
    /// Returns the body's index.
    fn add(&mut self, kind: Kind, state: State, parts: Vec<Part>) -> usize;
    /// Adds a dynamic body at rest.
    fn place(&mut self, part: Part, position: Vec3) -> usize;
    /// Adds a body that is a capsule with its caps' centres at `ends`.
    fn capsule(&mut self, kind: Kind, ends: [Vec3; 2], radius: f32) -> usize;
    /// Adds a static box.
    fn slab(&mut self, size: Vec3, centre: Vec3);
    /// Walls in a space of this size, standing on the origin, and returns the space.
    fn enclose(&mut self, size: Vec3) -> Region;
    /// Adds to the script.
    fn cue(&mut self, step: usize, action: Action);
    /// How many steps the script has to cover.
    fn horizon(&self) -> usize;
}

impl Builder for Scene {
    fn part(&mut self, shape: Shape, offset: Vec3) -> Part {
        let known = self.shapes.iter().position(|known| *known == shape);
        let shape = known.unwrap_or_else(|| {
            self.shapes.push(shape);
            self.shapes.len() - 1
        });
        let offset = self.dimensions.flatten(offset);
        Part { shape, offset, density: 1.0, restitution: 0.0 }
    }

    fn cuboid(&mut self, size: Vec3, offset: Vec3) -> Part {
        self.part(Shape::Cuboid(self.dimensions.flatten(size)), offset)
    }

    fn add(&mut self, kind: Kind, mut state: State, parts: Vec<Part>) -> usize {
        state.position = self.dimensions.flatten(state.position);
        self.bodies.push(Body { kind, state, parts, arrival: 0, bullet: false });
        self.bodies.len() - 1
    }

    fn place(&mut self, part: Part, position: Vec3) -> usize {
        self.add(Kind::Dynamic, State::at(position), vec![part])
    }

    fn capsule(&mut self, kind: Kind, [from, to]: [Vec3; 2], radius: f32) -> usize {
        // To a tenth of a millimetre, so that rounding does not make each a shape of its own.
        let length = (from.distance(to) * 1e4).round() / 1e4;
        let part = self.part(Shape::Capsule { radius, length }, Vec3::ZERO);
        // A capsule is the same either way up, and this way it is never near half a turn.
        let along = (to - from).normalize();
        let rotation = Quat::from_rotation_arc(Vec3::Y, along * along.y.signum());
        self.add(kind, State { rotation, ..State::at(from.midpoint(to)) }, vec![part])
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

    fn cue(&mut self, step: usize, action: Action) {
        if self.script.len() <= step {
            self.script.resize(step + 1, Vec::new());
        }
        self.script[step].push(action);
    }

    fn horizon(&self) -> usize {
        self.steps + self.rollback.map_or(0, |depth| depth - 1)
    }
}

/// Ground of this many squares along x and z, centred on the origin, with `height(x, z)`.
pub fn grid_mesh(squares: [u32; 2], side: f32, height: impl Fn(f32, f32) -> f32) -> Shape {
    let [columns, rows] = squares.map(|count| count + 1);
    let vertices =
        lattice(UVec3::new(columns, 1, rows)).map(|cell| cell * side).map(|at| at.with_y(height(at.x, at.z)));
    let corners = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
    let triangles = corners.flat_map(|at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]]);
    Shape::Mesh(vertices.collect(), triangles.collect())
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

/// A random point with no coordinate beyond ±1.
pub fn in_cube(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// A random unit vector.
pub fn direction(rng: &mut Rng, dimensions: Dimensions) -> Vec3 {
    loop {
        let point = dimensions.flatten(in_cube(rng));
        if let Some(direction) = point.try_normalize().filter(|_| point.length() <= 1.0) {
            return direction;
        }
    }
}
