//! A character 1.8 tall and 0.6 wide, and levels drawn in the xy plane that serve both dimensions.

use carom::d2::Vec2;
use carom::d3::{Quat, Vec3};
use carom::{Body, BodyId, Collider, D2, D3, Dim, Shape, World};
use carom_character::Character;

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 10.0;
pub const SKIN: f32 = 0.006;

pub trait Plane: Dim {
    fn vector(x: f32, y: f32, z: f32) -> Self::Vector;
    fn roll(angle: f32) -> Self::Rotation;
    fn spin(rate: f32) -> Self::Angular;
    /// A chain, or a ribbon of triangles.
    fn strip(points: &[Vec2]) -> Collider<Self>;
}

impl Plane for D2 {
    fn vector(x: f32, y: f32, _: f32) -> Vec2 {
        Vec2::new(x, y)
    }
    fn roll(angle: f32) -> f32 {
        angle
    }
    fn spin(rate: f32) -> f32 {
        rate
    }
    fn strip(points: &[Vec2]) -> Collider<Self> {
        Collider::chain(points.iter().copied(), false)
    }
}

impl Plane for D3 {
    fn vector(x: f32, y: f32, z: f32) -> Vec3 {
        Vec3::new(x, y, z)
    }
    fn roll(angle: f32) -> Quat {
        Quat::from_rotation_z(angle)
    }
    fn spin(rate: f32) -> Vec3 {
        Vec3::Z * rate
    }
    fn strip(points: &[Vec2]) -> Collider<Self> {
        let quads = (0..points.len() as u32 - 1).map(|index| 2 * index);
        let triangles = quads.flat_map(|at| [[at, at + 1, at + 2], [at + 1, at + 3, at + 2]]);
        Collider::mesh(points.iter().flat_map(|point| [point.extend(-2.0), point.extend(2.0)]), triangles)
    }
}

pub fn xy<D: Plane>(x: f32, y: f32) -> D::Vector {
    D::vector(x, y, 0.0)
}

pub fn cuboid<D: Plane>(width: f32, height: f32, depth: f32) -> Collider<D> {
    Collider::new(Shape::Cuboid { size: D::vector(width, height, depth) })
}

/// A box from `left` to `right` and from `bottom` to `top`.
pub fn block<D: Plane>([left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Collider<D> {
    cuboid::<D>(right - left, top - bottom, 40.0).at(xy::<D>((left + right) / 2.0, (bottom + top) / 2.0))
}

#[track_caller]
pub fn near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Capsule,
    Box,
}

#[derive(Clone)]
pub struct Stage<D: Plane> {
    pub world: World<D>,
    pub body: BodyId,
    pub hero: Character<D>,
    pub build: Build,
}

impl<D: Plane> Stage<D> {
    /// The character's feet are at the origin, with nothing under them.
    pub fn new(build: Build) -> Self {
        let mut world = World::new(xy::<D>(0.0, -GRAVITY));
        let body = world.spawn(Body::kinematic().with(Self::figure(build, 1.0))).unwrap();
        Self { world, body, hero: Character::new(), build }
    }

    pub fn figure(build: Build, scale: f32) -> Collider<D> {
        let collider = match build {
            Build::Capsule => Collider::capsule(0.3 * scale, 1.2 * scale),
            Build::Box => cuboid(0.6 * scale, 1.8 * scale, 0.6 * scale),
        };
        collider.at(xy::<D>(0.0, 0.9 * scale))
    }

    pub fn add(&mut self, body: Body<D>) -> BodyId {
        self.world.spawn(body).unwrap()
    }

    pub fn fix(&mut self, collider: Collider<D>) -> BodyId {
        self.add(Body::fixed().with(collider))
    }

    pub fn floor(&mut self) -> BodyId {
        self.fix(block([-50.0, 50.0], [-1.0, 0.0]))
    }

    pub fn strip(&mut self, points: impl IntoIterator<Item = (f32, f32)>) -> BodyId {
        self.fix(D::strip(&points.into_iter().map(Vec2::from).collect::<Vec<_>>()))
    }

    pub fn place(&mut self, x: f32, y: f32) {
        self.world.body_mut(self.body).unwrap().set_position(xy::<D>(x, y)).unwrap();
    }

    pub fn position(&self, body: BodyId) -> Vec2 {
        let position = self.world.body(body).unwrap().position();
        Vec2::new(position[0], position[1])
    }

    pub fn feet(&self) -> Vec2 {
        self.position(self.body)
    }

    pub fn stands(&self) -> bool {
        self.hero.ground().is_some()
    }

    pub fn step(&mut self, velocity: D::Vector) {
        self.hero.drive(&mut self.world, self.body, velocity, DT).unwrap();
        self.world.step(DT).unwrap();
    }

    /// Runs along x under gravity.
    pub fn run(&mut self, speed: f32, steps: usize) {
        (0..steps).for_each(|_| self.step(xy::<D>(speed, self.hero.velocity()[1] - GRAVITY * DT)));
    }

    /// Runs, and checks that it never leaves the ground.
    #[track_caller]
    pub fn run_grounded(&mut self, speed: f32, steps: usize) {
        for _ in 0..steps {
            self.run(speed, 1);
            assert!(self.stands(), "in the air at {}", self.feet());
        }
    }

    pub fn jump(&mut self, speed: f32) {
        self.step(xy::<D>(0.0, speed));
    }
}
