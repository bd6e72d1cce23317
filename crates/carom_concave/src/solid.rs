//! A closed polyhedron that planes can cut.
//!
//! A face is an unordered set of directed edges. That is enough to cut it and to find a volume, so
//! the face left by a cut needs no triangulation, whatever holes and islands it has.

use std::rc::Rc;

use glam::DVec3;

/// The points `x` with `normal · x = offset`. The normal is a unit vector.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

pub struct Face {
    /// Outward. Zero if the face has no area.
    pub normal: DVec3,
    /// Counter-clockwise from outside.
    pub edges: Vec<[DVec3; 2]>,
    /// Whether a cut made it. If not, it is a convex part of one of the mesh's triangles.
    pub is_cut: bool,
}

impl Face {
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.edges.iter().map(|edge| edge[0])
    }

    pub fn centre(&self) -> DVec3 {
        self.corners().sum::<DVec3>() / self.edges.len() as f64
    }

    /// Its normal, scaled by its area.
    pub fn area(&self) -> DVec3 {
        let origin = self.edges[0][0];
        self.edges.iter().map(|&[from, to]| (from - origin).cross(to - origin)).sum::<DVec3>() / 2.0
    }

    /// The edges of its part below `plane`. Those along the plane are also added, reversed, to `lid`.
    fn edges_below(&self, plane: Plane, lid: &mut Vec<[DVec3; 2]>) -> Vec<[DVec3; 2]> {
        // Both faces at an edge compute the same bits here, which keeps the surface closed.
        let crossing = |below: DVec3, above: DVec3| {
            below + (above - below) * (plane.height(below) / (plane.height(below) - plane.height(above)))
        };
        let (mut edges, mut exits, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for &[from, to] in &self.edges {
            match [from, to].map(|end| plane.height(end) < 0.0) {
                [true, true] => edges.push([from, to]),
                [true, false] => {
                    exits.push(crossing(from, to));
                    edges.push([from, crossing(from, to)]);
                }
                [false, true] => {
                    entries.push(crossing(to, from));
                    edges.push([crossing(to, from), to]);
                }
                [false, false] => {}
            }
        }
        let line = self.normal.cross(plane.normal);
        for points in [&mut exits, &mut entries] {
            points.sort_by(|a, b| a.dot(line).total_cmp(&b.dot(line)));
        }
        for (exit, entry) in exits.into_iter().zip(entries) {
            edges.push([exit, entry]);
            lid.push([entry, exit]);
        }
        edges
    }
}

pub struct Solid {
    /// Shared with the solid that this was cut from, where the cut missed them.
    pub faces: Vec<Rc<Face>>,
}

impl Solid {
    pub fn new(triangles: impl Iterator<Item = [DVec3; 3]>) -> Self {
        let face = |[a, b, c]: [DVec3; 3]| {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            Rc::new(Face { normal, edges: vec![[a, b], [b, c], [c, a]], is_cut: false })
        };
        Self { faces: triangles.map(face).collect() }
    }

    pub fn inside_out(&self) -> Self {
        let turn = |face: &Rc<Face>| {
            let edges = face.edges.iter().map(|&[from, to]| [to, from]).collect();
            Rc::new(Face { normal: -face.normal, edges, is_cut: face.is_cut })
        };
        Self { faces: self.faces.iter().map(turn).collect() }
    }

    /// Each corner, once for each of its faces.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.faces.iter().flat_map(|face| face.corners())
    }

    /// Negative if it is inside out.
    pub fn volume(&self) -> f64 {
        let origin = self.corners().next().unwrap_or_default();
        self.faces.iter().map(|face| face.area().dot(face.edges[0][0] - origin)).sum::<f64>() / 3.0
    }

    /// Whether `other` is inside this solid, judged by its bounding box and one corner. This solid must be uncut.
    pub fn surrounds(&self, other: &Self) -> bool {
        // An arbitrary oblique direction, so that the ray is unlikely to hit an edge exactly.
        const RAY: DVec3 = DVec3::new(0.613_7, 0.437_9, 0.657_1);
        let ([low, high], [other_low, other_high]) = (bounds(self.corners()), bounds(other.corners()));
        let origin = other.corners().next().unwrap_or_default();
        let pierced = |face: &&Rc<Face>| {
            let side = face.normal.dot(face.edges[0][0] - origin);
            face.edges.iter().all(|&[from, to]| (from - origin).cross(to - origin).dot(RAY) * side > 0.0)
        };
        low.cmplt(other_low).all() && high.cmpgt(other_high).all() && self.faces.iter().filter(pierced).count() % 2 == 1
    }

    /// The parts on either side of `plane`, less a slice of half-width `kerf`. Faces that lie in the
    /// plane go with the slice, so neither part keeps a fin of no thickness.
    pub fn cut(&self, plane: Plane, kerf: f64) -> [Self; 2] {
        [1.0, -1.0].map(|side| self.below(Plane { normal: plane.normal * side, offset: plane.offset * side - kerf }))
    }

    pub fn below(&self, plane: Plane) -> Self {
        let (mut faces, mut lid) = (Vec::new(), Vec::new());
        for face in &self.faces {
            match face.corners().filter(|&corner| plane.height(corner) < 0.0).count() {
                0 => {}
                count if count == face.edges.len() => faces.push(face.clone()),
                _ => faces.push(Rc::new(Face { edges: face.edges_below(plane, &mut lid), ..**face })),
            }
        }
        if !lid.is_empty() {
            faces.push(Rc::new(Face { normal: plane.normal, edges: lid, is_cut: true }));
        }
        Self { faces }
    }
}

/// The lowest and highest corners of the box around some points.
pub fn bounds(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], point| [low.min(point), high.max(point)])
}
