//! Convex polygons and polyhedra.

use std::any::Any;
use std::sync::{Arc, LazyLock};

use super::revolved::Ring;
use super::support_table::SupportTable;
use super::{hull2, hull3};
use crate::math::{D2, D3, Real, Space, Vector};

/// The most points from which a hull is built.
pub const MOST_POINTS: usize = 65_536;
/// The most corners it may have: the test between two hulls grows with the square of this.
pub const MOST_CORNERS: usize = 256;
/// Points within this fraction of a hull's extent of a face lie on it. It is a few `f32` roundings.
pub(super) const FLATNESS: f64 = 2e-6;

/// A half-space is a box that reaches this far. Further out, `f64` could not place a marble on it.
const HALF_SPACE_REACH: f64 = (1 << 20) as f64;
/// Sides of the prism that gives a cylinder or cone its contact points. A multiple of four stands square.
const PRISM_SIDES: u16 = 12;

/// An edge of a polyhedron. It runs counter-clockwise around its first face.
#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [u16; 2],
    pub faces: [u16; 2],
}

/// In 2D a face is a side, with two corners, and there are no edges.
pub struct Polytope<D: Space> {
    pub vertices: Vec<Vector<D>>,
    pub normals: Vec<Vector<D>>,
    pub edges: Vec<Edge>,
    pub vertex_compass: SupportTable,
    pub normal_compass: SupportTable,
    /// The corners of every face in turn, counter-clockwise from outside.
    corners: Vec<u16>,
    face_starts: Vec<u16>,
    /// The points that a hull was built from, if they were more than its vertices.
    pub source: Vec<Vector<D, f32>>,
}

/// The cores that all balls, capsules and boxes share, each scaled to fit.
pub struct UnitCores<D: Space> {
    pub point: Arc<Polytope<D>>,
    pub segment: Arc<Polytope<D>>,
    pub cuboid: Arc<Polytope<D>>,
    /// Inscribed in a cylinder, with an edge toward +x.
    pub prism: Arc<Polytope<D>>,
    pub half_space: Arc<Polytope<D>>,
    /// Only its topology is used.
    pub facet: Polytope<D>,
}

impl<D: Space> UnitCores<D> {
    pub fn get() -> &'static Self {
        static IS_2D: LazyLock<UnitCores<D2>> = LazyLock::new(UnitCores::new);
        static SOLID: LazyLock<UnitCores<D3>> = LazyLock::new(UnitCores::new);
        let cores: &dyn Any = if D::IS_2D { &*IS_2D } else { &*SOLID };
        cores.downcast_ref().expect("there are two spaces")
    }

    fn new() -> Self {
        let up = Vector::<D>::axis(1);
        let sides: &[Vec<u16>] = if D::IS_2D { &[vec![0, 1], vec![1, 0]] } else { &[] };
        let mut segment = Polytope::new(vec![-up, up], sides);
        if !D::IS_2D {
            segment.edges.push(Edge { ends: [0, 1], faces: [0, 0] });
        }
        let mut half_space = Polytope::unit_cuboid();
        half_space.vertices.iter_mut().for_each(|vertex| *vertex = (*vertex - up) * HALF_SPACE_REACH);
        Self {
            point: Arc::new(Polytope::new(vec![Vector::zero()], &[])),
            segment: Arc::new(segment),
            cuboid: Arc::new(Polytope::unit_cuboid()),
            prism: Arc::new(if D::IS_2D { Polytope::unit_cuboid() } else { Polytope::unit_prism() }),
            half_space: Arc::new(half_space),
            facet: Polytope::new(
                vec![up; D::AXES],
                &[(0..D::AXES as u16).collect(), (0..D::AXES as u16).rev().collect()],
            ),
        }
    }
}

impl<D: Space> Polytope<D> {
    /// The convex hull of `points`, or why they have none.
    pub fn hull(points: &[Vector<D>]) -> Result<Self, String> {
        if points.len() > MOST_POINTS {
            return Err(format!("must number at most {MOST_POINTS}, not {}", points.len()));
        }
        if points.len() <= D::AXES {
            return Err(format!("must number at least {}, not {}", D::AXES + 1, points.len()));
        }
        let (low, high) =
            points.iter().fold((points[0], points[0]), |(low, high), &point| (low.lowest(point), high.highest(point)));
        let extent = (high - low).top();
        let faces = if D::IS_2D { hull2::sides(points, extent) } else { hull3::faces(points, low, extent) }?;

        let mut used: Vec<usize> = faces.iter().flatten().copied().collect();
        used.sort_unstable();
        used.dedup();
        if used.len() > MOST_CORNERS {
            return Err(too_many_corners());
        }
        let renumber = |point: &usize| used.partition_point(|other| other < point) as u16;
        let faces: Vec<Vec<u16>> = faces.iter().map(|face| face.iter().map(renumber).collect()).collect();
        let source =
            points.iter().filter(|_| used.len() < points.len()).map(|point| Vector::build(|axis| point[axis] as f32));
        Ok(Self { source: source.collect(), ..Self::new(used.iter().map(|&point| points[point]).collect(), &faces) })
    }

    /// Bit `i` of a vertex's index is set on the positive side of axis `i`; face `2i + 1` is there.
    fn unit_cuboid() -> Self {
        let vertex = |index: usize| Vector::build(|axis| if index >> axis & 1 == 1 { 1.0 } else { -1.0 });
        let faces: Vec<Vec<u16>> = if D::IS_2D {
            [[2, 0], [1, 3], [0, 1], [3, 2]].map(Vec::from).into()
        } else {
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]].map(Vec::from).into()
        };
        Self::new((0..1 << D::AXES).map(vertex).collect(), &faces)
    }

    /// Even vertices are at the bottom, odd ones at the top.
    fn unit_prism() -> Self {
        let vertex =
            |index: u16| Ring { radius: 1.0, height: f64::from(index % 2) * 2.0 - 1.0 }.point(spoke(index / 2));
        let around = || (0..PRISM_SIDES).map(|side| 2 * side);
        let mut faces: Vec<Vec<u16>> =
            around().map(|low| [0, 1, 3, 2].map(|step| (low + step) % (2 * PRISM_SIDES)).into()).collect();
        faces.extend([around().collect(), around().rev().map(|low| low + 1).collect()]);
        Self::new((0..2 * PRISM_SIDES).map(vertex).collect(), &faces)
    }

    /// Vertex 1 is the tip, so that the edge toward +x has the same ends as a prism's.
    pub(super) fn pyramid(base: Ring, tip: f64) -> Self {
        let mut vertices: Vec<_> = (0..PRISM_SIDES).map(|side| base.point(spoke(side))).collect();
        vertices.insert(1, Vector::axis(1) * tip);
        let around: Vec<u16> = (0..=PRISM_SIDES).filter(|&vertex| vertex != 1).collect();
        let mut faces: Vec<_> = sides(&around).map(|[from, to]| vec![from, 1, to]).collect();
        faces.push(around);
        Self::new(vertices, &faces)
    }

    pub(super) fn new(vertices: Vec<Vector<D>>, faces: &[Vec<u16>]) -> Self {
        let normal = |face: &Vec<u16>| {
            let spoke = |corner: u16| vertices[usize::from(corner)] - vertices[usize::from(face[0])];
            let area = if D::IS_2D {
                -spoke(face[1]).perpendicular()
            } else {
                face.windows(2).fold(Vector::zero(), |sum, side| sum + spoke(side[0]).cross3(spoke(side[1])))
            };
            area.direction().unwrap_or(Vector::axis(1))
        };
        let ends = faces.iter().scan(0, |end, face| {
            *end += face.len() as u16;
            Some(*end)
        });
        let normals: Vec<_> = faces.iter().map(normal).collect();
        Self {
            vertex_compass: SupportTable::of(&vertices),
            normal_compass: SupportTable::of(&normals),
            normals,
            edges: if D::IS_2D { Vec::new() } else { edges_between(faces) },
            corners: faces.concat(),
            face_starts: std::iter::once(0).chain(ends).collect(),
            source: Vec::new(),
            vertices,
        }
    }

    pub(super) fn is_same_hull(&self, other: &Self) -> bool {
        fn same<D: Space, T: Real + Into<f64>>(a: &[Vector<D, T>], b: &[Vector<D, T>]) -> bool {
            let bits = |point: &Vector<D, T>, axis: usize| point[axis].into().to_bits();
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (0..D::AXES).all(|axis| bits(a, axis) == bits(b, axis)))
        }
        same(&self.vertices, &other.vertices) && same(&self.source, &other.source) && self.corners == other.corners
    }

    #[inline]
    pub fn corners(&self, face: usize) -> &[u16] {
        &self.corners[self.face_starts[face].into()..self.face_starts[face + 1].into()]
    }
}

/// From the axis of a prism toward one of its edges.
fn spoke<D: Space>(edge: u16) -> Vector<D> {
    let (sine, cosine) = libm::sincos(std::f64::consts::TAU * f64::from(edge) / f64::from(PRISM_SIDES));
    Vector::of([cosine, 0.0, sine])
}

pub(super) fn too_many_corners() -> String {
    format!("must have a hull of at most {MOST_CORNERS} corners")
}

/// Each side of a closed loop of corners.
pub(super) fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..corners.len()).map(|i| [corners[i], corners[(i + 1) % corners.len()]])
}

fn edges_between(faces: &[Vec<u16>]) -> Vec<Edge> {
    let face_of: std::collections::BTreeMap<[u16; 2], u16> =
        (0..).zip(faces).flat_map(|(face, corners)| sides(corners).map(move |side| (side, face))).collect();
    let forward = face_of.iter().filter(|([from, to], _)| from < to);
    forward
        .filter_map(|(&ends, &face)| Some(Edge { ends, faces: [face, *face_of.get(&[ends[1], ends[0]])?] }))
        .collect()
}
