//! One form for every shape: the hull of some points, grown by a radius.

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
    /// A point on each edge and its unit direction. Empty in 2D, where the faces are the edges.
    pub edges: Vec<(Vec3, Vec3)>,
}

impl Convex {
    /// Tries every plane through the points: slow, but plain, and shapes are few and small.
    pub fn new(shape: &Shape, dimensions: Dimensions) -> Self {
        let (points, radius) = match shape {
            Shape::Ball(radius) => (vec![Vec3::ZERO], *radius),
            Shape::Cuboid(size) => (corners(*size / 2.0, dimensions), 0.0),
            Shape::Hull(points) => (points.clone(), 0.0),
        };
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
            if convex.faces.iter().filter(|f| on(a, f) && on(b, f)).count() >= 2 {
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

    pub fn is_ball(&self) -> bool {
        self.faces.is_empty()
    }

    pub fn contains(&self, point: Vec3) -> bool {
        if self.is_ball() {
            return point.length() <= self.radius;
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
