//! The depth of overlap between convex shapes: the shortest move that would part them.

use std::collections::HashSet;

use carom_bench_protocol::{Dimensions, Kind, Scene, State};
use glam::{Mat3, Vec3};

use super::convex::Convex;

/// The deepest overlap in a frame, or `at_least` if none is deeper. Joined bodies do not count.
pub fn deepest(scene: &Scene, shapes: &[Vec<Convex>], frame: &[State], at_least: f32) -> f32 {
    let joined: HashSet<_> =
        scene.joints.iter().flat_map(|joint| [joint.bodies, [joint.bodies[1], joint.bodies[0]]]).collect();
    let mut colliders = Vec::new();
    for (index, (body, state)) in scene.bodies.iter().zip(frame).enumerate() {
        // A body that is not a number is counted as escaped.
        if state.position.is_finite() && state.rotation.is_finite() {
            colliders.extend(body.parts.iter().flat_map(|part| {
                let position = state.position + state.rotation * part.offset;
                let rotation = Mat3::from_quat(state.rotation);
                shapes[part.shape].iter().map(move |piece| Placed::new(index, piece, position, rotation))
            }));
        }
    }
    colliders.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));

    let is_dynamic = |placed: &Placed| scene.bodies[placed.body].kind == Kind::Dynamic;
    let mut deepest = at_least;
    for (index, a) in colliders.iter().enumerate() {
        let later = colliders[index + 1..].iter();
        for b in later.take_while(|b| b.min.x <= a.max.x) {
            let boxes_meet = a.min.cmple(b.max).all() && b.min.cmple(a.max).all();
            let collide =
                || a.body != b.body && (is_dynamic(a) || is_dynamic(b)) && !joined.contains(&[a.body, b.body]);
            if boxes_meet && collide() {
                deepest = depth_beyond(a, b, scene.dimensions, deepest).unwrap_or(deepest);
            }
        }
    }
    deepest
}

struct Placed<'a> {
    body: usize,
    shape: &'a Convex,
    position: Vec3,
    rotation: Mat3,
    min: Vec3,
    max: Vec3,
}

impl<'a> Placed<'a> {
    fn new(body: usize, shape: &'a Convex, position: Vec3, rotation: Mat3) -> Self {
        let reach = |sign: f32| Vec3::from([0, 1, 2].map(|i| shape.reach(sign * rotation.row(i))));
        Self { body, shape, position, rotation, min: position - reach(-1.0), max: position + reach(1.0) }
    }

    fn reach(&self, direction: Vec3) -> f32 {
        self.shape.reach(self.rotation.transpose() * direction)
    }

    fn normals(&self) -> impl Iterator<Item = Vec3> {
        self.shape.faces.iter().map(|face| self.rotation * face.0)
    }

    fn edges(&self) -> impl Iterator<Item = Vec3> {
        self.shape.edges.iter().map(|edge| self.rotation * edge.1)
    }

    /// If either is round, the ways to each of `other`'s points from each of this one's corners and edges.
    fn ways_to(&self, other: &Self) -> impl Iterator<Item = Vec3> {
        let is_round = self.shape.radius + other.shape.radius > 0.0;
        let targets = other.shape.points.iter().filter(move |_| is_round);
        targets.flat_map(move |&target| {
            let target = self.rotation.transpose() * (other.position + other.rotation * target - self.position);
            let from_corners = self.shape.points.iter().map(move |&point| target - point);
            let from_edges = self.shape.edges.iter().map(move |&(point, along)| (target - point).reject_from(along));
            from_corners.chain(from_edges).map(|way| self.rotation * way)
        })
    }
}

/// The depth, if it is more than `known`. By the separating axis theorem it is the least overlap
/// along these axes, so nearly every pair is dismissed by one of the first.
fn depth_beyond(a: &Placed, b: &Placed, dimensions: Dimensions, known: f32) -> Option<f32> {
    let crossings = a.edges().flat_map(|u| b.edges().map(move |v| u.cross(v)));
    // Any axis does for two balls with one centre, which have no other.
    let axes =
        (a.normals().chain(b.normals())).chain(a.ways_to(b).chain(b.ways_to(a))).chain(crossings).chain([Vec3::X]);

    let mut least = f32::INFINITY;
    for axis in axes.filter_map(|axis| dimensions.flatten(axis).try_normalize()) {
        let apart = (b.position - a.position).dot(axis);
        let forward = a.reach(axis) + b.reach(-axis) - apart;
        let backward = a.reach(-axis) + b.reach(axis) + apart;
        least = least.min(forward).min(backward);
        if least <= known {
            return None;
        }
    }
    Some(least)
}
