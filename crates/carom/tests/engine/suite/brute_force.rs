//! Distances and casts by exhaustion, sharing nothing with the engine's methods.

use glam::DVec3;

use super::*;

/// All that lies within `radius` of the convex hull of `points`.
#[derive(Clone, Debug)]
pub struct Solid {
    pub points: Vec<DVec3>,
    pub radius: f64,
}

pub fn precise(vector: Vector) -> DVec3 {
    vector_in_3d(vector).as_dvec3()
}

impl Solid {
    pub fn point(at: Vector) -> Self {
        Self { points: vec![precise(at)], radius: 0.0 }
    }

    /// The convex pieces of a shape: one, or one for each link or triangle.
    pub fn pieces(shape: &Shape, pose: Pose) -> Vec<Self> {
        let (turn, shift) = (rotation_in_3d(pose.rotation).as_dquat().normalize(), precise(pose.position));
        let solid = |points: &[Vector], radius: f32| Self {
            points: points.iter().map(|&point| turn * precise(point) + shift).collect(),
            radius: radius.into(),
        };
        match shape {
            Shape::Ball { radius } => vec![solid(&[ORIGIN], *radius)],
            Shape::Capsule { radius, length } => vec![solid(&[xy(0.0, -length / 2.0), xy(0.0, length / 2.0)], *radius)],
            Shape::Cuboid { size } => vec![solid(&corners(*size).collect::<Vec<_>>(), 0.0)],
            Shape::Hull { points } => vec![solid(points, 0.0)],
            Shape::RoundedHull { points, radius } => vec![solid(points, *radius)],
            Shape::HalfSpace => vec![solid(
                &corners(Vector::splat(256.0)).map(|corner| corner - xy(0.0, 128.0)).collect::<Vec<_>>(),
                0.0,
            )],
            Shape::Chain { points, closed: false } => points.windows(2).map(|link| solid(link, 0.0)).collect(),
            Shape::Mesh { vertices, triangles } => {
                triangles.iter().map(|triangle| solid(&triangle.map(|corner| vertices[corner as usize]), 0.0)).collect()
            }
            _ => panic!("no brute force for {shape:?}"),
        }
    }

    fn lines(&self) -> Vec<(DVec3, DVec3)> {
        let from = |(index, &from): (usize, &DVec3)| self.points[..index].iter().map(move |&to| (from, to - from));
        self.points.iter().enumerate().flat_map(from).collect()
    }

    /// How far this must go along the unit vector `toward` to be level with the near side of `other`.
    pub fn gap_along(&self, other: &Self, toward: DVec3) -> f64 {
        let reach = |solid: &Self, toward: DVec3| {
            solid.points.iter().fold(f64::MIN, |most, point| most.max(point.dot(toward))) + solid.radius
        };
        -reach(self, toward) - reach(other, -toward)
    }

    /// The gap, negative in overlap, and the direction in which it is measured. That is the best
    /// of every direction that a pair of features could define.
    pub fn gap(&self, other: &Self) -> (f64, DVec3) {
        let mut best = (f64::MIN, DVec3::X);
        let mut consider = |direction: DVec3| {
            for toward in direction.try_normalize().into_iter().flat_map(|unit| [unit, -unit]) {
                let gap = self.gap_along(other, toward);
                best = if gap > best.0 { (gap, toward) } else { best };
            }
        };
        let points = [&self.points[..], &other.points].concat();
        let lines = [self.lines(), other.lines()].concat();
        self.points.iter().for_each(|&from| other.points.iter().for_each(|&to| consider(to - from)));
        for (index, &(on, along)) in lines.iter().enumerate() {
            if FLAT {
                consider(along.cross(DVec3::Z));
            } else {
                points.iter().for_each(|&point| consider(along.cross(point - on).cross(along)));
                lines[..index].iter().for_each(|&(_, crossing)| consider(along.cross(crossing)));
            }
        }
        best
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self { points: self.points.iter().map(|&point| point + by).collect(), radius: self.radius }
    }

    /// How far `mover` goes along the unit vector `heading` before it touches this. The gap is
    /// convex in the distance, so Newton's method never overshoots.
    pub fn cast(&self, mover: &Self, heading: DVec3, range: f64) -> Option<f64> {
        let mut distance = 0.0;
        while distance <= range {
            let (gap, toward) = mover.moved(heading * distance).gap(self);
            if gap < 1e-9 {
                return Some(distance);
            }
            distance += gap / heading.dot(toward).max(1e-12);
        }
        None
    }
}
