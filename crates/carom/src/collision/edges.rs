//! The edge-against-edge part of the separating axis test, in 3D.
//!
//! Only edges whose normal arcs cross can touch (Gregorius, "The Separating Axis Test between
//! Convex Polyhedra", GDC 2013), and few do.

use smallvec::SmallVec;

use super::closest::{self, PARALLEL};
use super::separation::{EdgeHint, Facing, Feature, Separation};
use crate::math::{Frame, Space, Vector};
use crate::shapes::{Convex, Edge, Form, MOST_CORNERS};

/// An edge in the frame of `a`, with the normals of its two faces; zero for a bare segment.
#[derive(Clone, Copy)]
struct Ridge<D: Space> {
    ends: [Vector<D>; 2],
    normals: [Vector<D>; 2],
}

impl<D: Space> Ridge<D> {
    #[inline]
    fn of(shape: &Convex<'_, D>, edge: &Edge) -> Self {
        let normal = |face: u16| shape.normals.get(usize::from(face)).copied().unwrap_or(Vector::zero());
        Self { ends: edge.ends.map(|end| shape.vertex(end)), normals: edge.faces.map(normal) }
    }

    #[inline]
    fn placed(self, frame: &Frame<D>) -> Self {
        Self {
            ends: self.ends.map(|end| frame.point_out(end)),
            normals: self.normals.map(|normal| frame.direction_out(normal)),
        }
    }

    #[inline]
    fn along(&self) -> Vector<D> {
        self.ends[1] - self.ends[0]
    }

    /// How far `direction` leans into each of the two faces. Where neither is positive, this edge
    /// is the furthest part of its shape in that direction.
    #[inline]
    fn leanings(&self, direction: Vector<D>) -> [f64; 2] {
        let across = self.along().cross3(direction);
        [self.normals[0].dot(across), -self.normals[1].dot(across)]
    }
}

/// The normal and distance between two edges, if each is its shape's furthest part toward the other.
#[inline]
fn crossing<D: Space>(a: &Ridge<D>, b: &Ridge<D>) -> Option<(Vector<D>, f64)> {
    let across = a.along().cross3(b.along());
    if across.squared() <= PARALLEL * a.along().squared() * b.along().squared() {
        return None;
    }
    let ([a0, a1], [b0, b1]) = (a.leanings(across), b.leanings(-across));
    let forward = a0 <= 0.0 && a1 <= 0.0 && b0 <= 0.0 && b1 <= 0.0;
    let backward = a0 >= 0.0 && a1 >= 0.0 && b0 >= 0.0 && b1 >= 0.0;
    (forward || backward).then(|| {
        let normal = across * (if forward { 1.0 } else { -1.0 } / across.length());
        (normal, normal.dot(b.ends[0] - a.ends[0]))
    })
}

/// The best pair of edges, if it is further apart than `to_beat`.
pub fn best<D: Space>(
    facing: &Facing<'_, D>,
    to_beat: f64,
    horizon: f64,
    hint: &mut EdgeHint,
) -> Option<Separation<D>> {
    let (a, b, b_in_a) = (facing.a, facing.b, &facing.b_in_a);
    if a.form == Form::Cuboid && b.form == Form::Cuboid {
        return between_cuboids(a.scale, b.scale, b_in_a, to_beat);
    }
    let ridges = |[of_a, of_b]: EdgeHint| {
        let (edge_a, edge_b) = (a.core.edges.get(usize::from(of_a))?, b.core.edges.get(usize::from(of_b))?);
        Some((Ridge::of(a, edge_a), Ridge::of(b, edge_b).placed(b_in_a)))
    };
    let finish = |(ridge_a, ridge_b): (Ridge<D>, Ridge<D>), (normal, distance)| {
        let [on_a, _] = closest::between_segments(ridge_a.ends, ridge_b.ends);
        Separation { normal, distance, feature: Feature::Point(on_a) }
    };

    if let Some(hinted) = ridges(*hint)
        && let Some(found) =
            crossing(&hinted.0, &hinted.1).filter(|found| found.1 > to_beat && !facing.is_deep(found.1))
    {
        let within = |fractions: [f64; 2]| fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction));
        if found.1 > horizon || closest::along_lines(hinted.0.ends, hinted.1.ends).is_some_and(within) {
            return Some(finish(hinted, found));
        }
    }

    let mut best = None;
    let mut to_beat = to_beat;
    let mut slopes = SmallVec::<[f64; 2 * MOST_CORNERS]>::new();
    for (of_b, edge_b) in (0..).zip(&b.core.edges) {
        let ridge_b = Ridge::of(b, edge_b).placed(b_in_a);
        let along_b = ridge_b.along();
        slopes.clear();
        slopes.extend(a.normals.iter().map(|normal| normal.dot(along_b)));
        let slope = |face: u16| slopes.get(usize::from(face)).copied().unwrap_or(0.0);
        for (of_a, edge_a) in (0..).zip(&a.core.edges) {
            if slope(edge_a.faces[0]) * slope(edge_a.faces[1]) <= 0.0
                && let Some(found) = crossing(&Ridge::of(a, edge_a), &ridge_b).filter(|found| found.1 > to_beat)
            {
                (best, to_beat, *hint) = (Some(found), found.1, [of_a, of_b]);
            }
        }
        if to_beat > horizon {
            break;
        }
    }
    Some(finish(best.and(ridges(*hint))?, best?))
}

/// Boxes have only nine pairs of edge directions.
fn between_cuboids<D: Space>(
    half_a: Vector<D>,
    half_b: Vector<D>,
    b_in_a: &Frame<D>,
    to_beat: f64,
) -> Option<Separation<D>> {
    let (axes, origin) = (&b_in_a.axes, b_in_a.origin);
    let mut best = (None, to_beat);
    for i in 0..3 {
        let (i1, i2) = ((i + 1) % 3, (i + 2) % 3);
        for j in 0..3 {
            let (j1, j2) = ((j + 1) % 3, (j + 2) % 3);
            let sine_squared = axes[j][i1] * axes[j][i1] + axes[j][i2] * axes[j][i2];
            let centres = origin[i2] * axes[j][i1] - origin[i1] * axes[j][i2];
            let reach = half_a[i1] * axes[j][i2].abs()
                + half_a[i2] * axes[j][i1].abs()
                + half_b[j1] * axes[j2][i].abs()
                + half_b[j2] * axes[j1][i].abs();
            // Compared through signed squares, so that only a winner pays for a square root.
            let scaled = centres.abs() - reach;
            if scaled * scaled.abs() > best.1 * best.1.abs() * sine_squared && sine_squared > PARALLEL {
                best = (Some((i, j, centres)), scaled / sine_squared.sqrt());
            }
        }
    }
    let ((i, j, centres), distance) = (best.0?, best.1);
    let normal = Vector::axis(i).cross3(axes[j]).direction()? * if centres < 0.0 { -1.0 } else { 1.0 };
    let edge = |half: Vector<D>, toward: Vector<D>, along: usize| {
        [-1.0, 1.0].map(|end| {
            Vector::build(|axis| if axis == along { end * half[axis] } else { half[axis].copysign(toward[axis]) })
        })
    };
    let edge_b = edge(half_b, b_in_a.direction_in(-normal), j).map(|end| b_in_a.point_out(end));
    let [on_a, _] = closest::between_segments(edge(half_a, normal, i), edge_b);
    Some(Separation { normal, distance, feature: Feature::Point(on_a) })
}
