//! The edge-against-edge part of the separating axis test, in 3D.
//!
//! Only edges whose normal arcs cross can touch (Gregorius, "The Separating Axis Test between
//! Convex Polyhedra", GDC 2013), and few do.

use smallvec::SmallVec;

use super::closest::{self, PARALLEL};
use super::separation::{Feature, Hint, RelativePose, Separation};
use crate::math::{Frame, Real, Space, Vector};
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

#[inline]
fn ridges<D: Space>(
    RelativePose { a, b, b_in_a, .. }: &RelativePose<'_, D>,
    [of_a, of_b]: Hint,
) -> Option<[Ridge<D>; 2]> {
    let (edge_a, edge_b) = (a.core.edges.get(usize::from(of_a))?, b.core.edges.get(usize::from(of_b))?);
    Some([Ridge::of(a, edge_a), Ridge::of(b, edge_b).placed(b_in_a)])
}

#[inline]
fn at_crossing<D: Space>([a, b]: &[Ridge<D>; 2], (normal, distance): (Vector<D>, f64)) -> Separation<D> {
    Separation { normal, distance, feature: Feature::Point(closest::between_segments(a.ends, b.ends)[0]) }
}

/// The separation by the hinted edges, if they still cross, and whether no search could do better.
pub fn hinted<D: Space>(facing: &RelativePose<'_, D>, horizon: f64, hint: Hint) -> Option<(Separation<D>, bool)> {
    let [a, b] = ridges(facing, hint)?;
    let found = at_crossing(&[a, b], crossing(&a, &b)?);
    let within = |fractions: [f64; 2]| fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction));
    let touch = || !facing.is_deep(found.distance) && closest::along_lines(a.ends, b.ends).is_some_and(within);
    Some((found, found.distance > horizon || touch()))
}

/// The edges of `shape` that could be further than `to_beat` from another shape that holds `points`.
/// An edge is no further from that than from any one of them.
fn in_view<D: Space>(shape: &Convex<'_, D>, points: [Vector<D>; 2], to_beat: f64, found: &mut SmallVec<[u16; 128]>) {
    // A facet's or a segment's edges look out between their normals too.
    if shape.normals.len() <= 2 {
        return found.extend(0..shape.core.edges.len() as u16);
    }
    // Two bits for each face: the points that it sees.
    let mut sees = [0u8; 2 * MOST_CORNERS];
    for (face, (sees, normal)) in sees.iter_mut().zip(shape.normals).enumerate() {
        let level = normal.dot(shape.point_on(face)) + to_beat.at_most(0.0);
        *sees = u8::from(normal.dot(points[0]) >= level) | u8::from(normal.dot(points[1]) >= level) << 1;
    }
    for (index, edge) in (0..).zip(&shape.core.edges) {
        if sees[usize::from(edge.faces[0])] | sees[usize::from(edge.faces[1])] == 0b11 {
            found.push(index);
        }
    }
}

/// The best pair of edges, if it is further apart than `to_beat`, which is the distance along `normal`.
pub fn best<D: Space>(
    facing: &RelativePose<'_, D>,
    normal: Vector<D>,
    to_beat: f64,
    horizon: f64,
    hint: &mut Hint,
) -> Option<Separation<D>> {
    let (a, b, b_in_a) = (facing.a, facing.b, &facing.b_in_a);
    if a.form == Form::Cuboid && b.form == Form::Cuboid {
        return between_cuboids(a.scale, b.scale, b_in_a, to_beat);
    }
    let (mut edges_a, mut edges_b) = (SmallVec::new(), SmallVec::new());
    let near_and_far = |shape: &Convex<'_, D>, toward: Vector<D>| {
        let mean =
            shape.vertices().fold(Vector::zero(), |sum, vertex| sum + vertex) * (1.0 / shape.vertices().len() as f64);
        [shape.vertex(shape.support(toward)), mean]
    };
    in_view(
        a,
        near_and_far(b, b_in_a.direction_in(-normal)).map(|point| b_in_a.point_out(point)),
        to_beat,
        &mut edges_a,
    );
    in_view(b, near_and_far(a, normal).map(|point| b_in_a.point_in(point)), to_beat, &mut edges_b);

    let (mut best, mut to_beat) = (None, to_beat);
    for &of_b in &edges_b {
        let ridge_b = Ridge::of(b, &b.core.edges[usize::from(of_b)]).placed(b_in_a);
        let along_b = ridge_b.along();
        let slope = |face: u16| a.normals.get(usize::from(face)).map_or(0.0, |normal| normal.dot(along_b));
        for &of_a in &edges_a {
            let edge_a = &a.core.edges[usize::from(of_a)];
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
    Some(at_crossing(&best.and(ridges(facing, *hint))?, best?))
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
