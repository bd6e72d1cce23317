//! Hulls with few corners, built by the engine so that it is sure to accept them.

use carom::d3::{Body, Collider, Shape, Vec3, World};
use glam::DVec3;

use crate::solid::{Plane, Solid};

/// Collision costs more with each corner. This many keep about nine tenths of a ball's volume.
const MOST_CORNERS: usize = 96;
/// Each round about doubles the corners, so this many reach the limit with some to spare.
const ROUNDS: usize = 10;

#[derive(Clone)]
pub struct Hull {
    pub corners: Vec<DVec3>,
    pub planes: Vec<Plane>,
    faces: Vec<Vec<Vec3>>,
    pub volume: f64,
}

impl Hull {
    /// How far inside a point is.
    pub fn depth(&self, point: DVec3) -> f64 {
        self.planes.iter().map(|plane| -plane.height(point)).fold(f64::INFINITY, f64::min)
    }

    /// How far a ray from inside runs before it leaves.
    pub fn exit(&self, point: DVec3, direction: DVec3) -> f64 {
        let ahead = self.planes.iter().filter(|plane| plane.normal.dot(direction) > 0.0);
        ahead.map(|plane| -plane.height(point) / plane.normal.dot(direction)).fold(f64::INFINITY, f64::min)
    }

    pub fn solid(&self) -> Solid {
        let fans = self.faces.iter().flat_map(|face| (2..face.len()).map(|at| [face[0], face[at - 1], face[at]]));
        Solid::new(fans.map(|corners| corners.map(Vec3::as_dvec3)))
    }

    pub fn shape(&self) -> Shape {
        Shape::Hull { points: self.corners.iter().copied().map(DVec3::as_vec3).collect() }
    }
}

pub struct Wrapper {
    world: World,
    /// Points that stand out by less than this are left out.
    slack: f64,
}

impl Wrapper {
    pub fn new(slack: f64) -> Self {
        Self { world: World::new(Vec3::ZERO), slack }
    }

    /// The hull of those `points` that matter most, or `None` if they are flat.
    pub fn wrap(&mut self, points: impl Iterator<Item = DVec3>) -> Option<Hull> {
        let mut outside = distinct(points.collect());
        if outside.len() <= MOST_CORNERS {
            return self.exact(&outside);
        }
        let mut hull = self.exact(&tetrahedron(&outside))?;
        for _ in 0..ROUNDS {
            outside.retain(|&point| hull.depth(point) < -self.slack);
            let mut tips: Vec<_> = (hull.planes.iter())
                .filter_map(|plane| farthest(&outside, |point| plane.height(point)))
                .filter(|&(_, height)| height > self.slack)
                .collect();
            tips.sort_by(|a, b| b.1.total_cmp(&a.1));
            let mut corners = hull.corners.clone();
            for (tip, _) in tips {
                if corners.len() < MOST_CORNERS && !corners.contains(&tip) {
                    corners.push(tip);
                }
            }
            if corners.len() == hull.corners.len() {
                break;
            }
            hull = self.exact(&corners)?;
        }
        Some(hull)
    }

    fn exact(&mut self, points: &[DVec3]) -> Option<Hull> {
        let body =
            self.world.spawn(Body::fixed().with(Collider::hull(points.iter().copied().map(DVec3::as_vec3)))).ok()?;
        let faces = self.world.body(body).ok()?.colliders().next()?.faces();
        self.world.remove(body).ok()?;

        let (mut planes, mut volume) = (Vec::new(), 0.0);
        for face in &faces {
            let corner = |index: usize| face[index].as_dvec3();
            let fan = (2..face.len()).map(|index| (corner(index - 1) - corner(0)).cross(corner(index) - corner(0)));
            let area = fan.sum::<DVec3>() / 2.0;
            volume += area.dot(corner(0) - points[0]) / 3.0;
            planes.extend(area.try_normalize().map(|normal| Plane::through(corner(0), normal)));
        }
        let corners = distinct(faces.iter().flatten().copied().map(Vec3::as_dvec3).collect());
        Some(Hull { corners, planes, faces, volume })
    }
}

fn distinct(mut points: Vec<DVec3>) -> Vec<DVec3> {
    points.sort_unstable_by_key(|point| point.to_array().map(f64::to_bits));
    points.dedup();
    points
}

fn farthest(points: &[DVec3], distance: impl Fn(DVec3) -> f64) -> Option<(DVec3, f64)> {
    points.iter().map(|&point| (point, distance(point))).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Four of the points, far apart.
fn tetrahedron(points: &[DVec3]) -> [DVec3; 4] {
    let most = |distance: &dyn Fn(DVec3) -> f64| farthest(points, distance).unwrap_or_default().0;
    let a = most(&|point| point.distance_squared(points[0]));
    let b = most(&|point| point.distance_squared(a));
    let c = most(&|point| (point - a).cross(b - a).length_squared());
    [a, b, c, most(&|point| (point - a).dot((b - a).cross(c - a)).abs())]
}
