//! One form for every convex piece: the hull of some points, grown by a radius.

use carom_bench_protocol::{Dimensions, Shape};
use glam::{BVec3, Vec3};

/// Points this close to a face's plane are on it, in metres.
const ON_PLANE: f32 = 1e-4;
/// Unit normals this close together are the same.
const SAME_NORMAL: f32 = 1e-3;

pub struct Convex {
    pub points: Vec<Vec3>,
    pub radius: f32,
    /// Outward unit normals, each with its plane's distance from the origin.
    pub faces: Vec<(Vec3, f32)>,
    /// A point on each edge and its unit direction. Empty for a polygon in 2D, whose faces are its edges.
    pub edges: Vec<(Vec3, Vec3)>,
}

impl Convex {
    /// The shape itself, or each segment or triangle of a ground.
    pub fn pieces(shape: &Shape, dimensions: Dimensions) -> Vec<Self> {
        let piece = |points, radius| Self::new(points, radius, dimensions);
        match shape {
            &Shape::Ball(radius) => vec![piece(vec![Vec3::ZERO], radius)],
            &Shape::Capsule { radius, length } => {
                vec![piece([-0.5, 0.5].map(|end| Vec3::Y * end * length).into(), radius)]
            }
            Shape::Cuboid(size) => vec![piece(corners(*size / 2.0, dimensions), 0.0)],
            Shape::Hull(points) => vec![piece(points.clone(), 0.0)],
            Shape::Chain(points) => points.windows(2).map(|ends| piece(ends.into(), 0.0)).collect(),
            Shape::Mesh(vertices, triangles) => {
                triangles.iter().map(|corners| piece(corners.map(|at| vertices[at as usize]).into(), 0.0)).collect()
            }
        }
    }

    /// Tries every plane through the points: slow, but plain, and shapes are few and small.
    fn new(points: Vec<Vec3>, radius: f32, dimensions: Dimensions) -> Self {
        let mut convex = Self { points: points.clone(), radius, faces: Vec::new(), edges: Vec::new() };
        for (a, b) in pairs(&points) {
            match dimensions {
                Dimensions::Two => convex.try_face(a, (b - a).cross(Vec3::Z)),
                Dimensions::Three => {
                    for &c in &points {
                        convex.try_face(a, (b - a).cross(c - a));
                    }
                }
            }
        }
        for (a, b) in pairs(&points) {
            let on = |point: Vec3, &(normal, distance): &(Vec3, f32)| (normal.dot(point) - distance).abs() <= ON_PLANE;
            if points.len() == 2 || convex.faces.iter().filter(|f| on(a, f) && on(b, f)).count() >= 2 {
                convex.edges.push((a, (b - a).normalize()));
            }
        }
        convex
    }

    fn try_face(&mut self, point: Vec3, direction: Vec3) {
        let Some(normal) = direction.try_normalize() else {
            return;
        };
        for normal in [normal, -normal] {
            let distance = normal.dot(point);
            let same = |face: &(Vec3, f32)| face.0.distance(normal) < SAME_NORMAL;
            if self.reach(normal) <= distance + ON_PLANE && !self.faces.iter().any(same) {
                self.faces.push((normal, distance));
            }
        }
    }

    /// How far the shape extends along a unit direction.
    pub fn reach(&self, direction: Vec3) -> f32 {
        let along = self.points.iter().map(|point| point.dot(direction));
        along.fold(f32::NEG_INFINITY, f32::max) + self.radius
    }

    pub fn contains(&self, point: Vec3) -> bool {
        if self.radius > 0.0 {
            // A ball or a capsule, both of which lie along y.
            let half_length = self.reach(Vec3::Y) - self.radius;
            return point.distance(Vec3::Y * point.y.clamp(-half_length, half_length)) <= self.radius;
        }
        let behind = |&(normal, distance): &(Vec3, f32)| normal.dot(point) <= distance;
        self.faces.iter().all(behind)
    }
}

fn corners(half: Vec3, dimensions: Dimensions) -> Vec<Vec3> {
    let signs = |bits: u32| BVec3::from([1, 2, 4].map(|bit| bits & bit != 0));
    let corner = |bits| dimensions.flatten(Vec3::select(signs(bits), half, -half));
    (0..1 << dimensions.count()).map(corner).collect()
}

fn pairs(points: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    let indexed = points.iter().enumerate();
    indexed.flat_map(|(index, &a)| points[index + 1..].iter().map(move |&b| (a, b)))
}
