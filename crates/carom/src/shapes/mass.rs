//! Mass, centre and inertia of uniform solids.

use std::f64::consts::PI;

use super::{Convex, Form, Polytope};
use crate::math::{Inertia, Placement, Space, Spin, Vector};
use crate::tuning::TOUCH;

#[derive(Clone, Copy)]
pub struct Mass<D: Space> {
    pub mass: f64,
    pub centre: Vector<D>,
    /// About the centre.
    pub inertia: Inertia<D>,
}

impl<D: Space> Mass<D> {
    pub fn none() -> Self {
        Self { mass: 0.0, centre: Vector::zero(), inertia: Inertia::zero() }
    }

    /// Of a shape of unit density.
    pub fn of(shape: &Convex<'_, D>) -> Self {
        match shape.form {
            Form::Point | Form::Segment => Self::of_capsule(shape.radius, 2.0 * shape.scale[1]),
            Form::Cylinder => Self::of_cylinder(shape.scale[0] + shape.radius, 2.0 * (shape.scale[1] + shape.radius)),
            Form::Cone => Self::of_cone(shape.outer_rings()[0].radius, 2.0 * shape.outer_rings()[1].height),
            Form::Hull if shape.radius > 0.0 => Self::of_rounded(shape),
            Form::Cuboid | Form::Hull => Self::of_polytope(shape),
        }
    }

    fn of_cylinder(radius: f64, length: f64) -> Self {
        let mass = PI * radius * radius * length;
        let moments =
            Spin::build(
                |axis| if axis == 1 { radius * radius / 2.0 } else { radius * radius / 4.0 + length * length / 12.0 },
            );
        Self { mass, centre: Vector::zero(), inertia: Inertia::diagonal(moments * mass) }
    }

    fn of_cone(radius: f64, length: f64) -> Self {
        let (mass, about_axis) = (PI * radius * radius * length / 3.0, 0.3 * radius * radius);
        let moments =
            Spin::build(|axis| if axis == 1 { about_axis } else { about_axis / 2.0 + length * length * 3.0 / 80.0 });
        Self { mass, centre: Vector::axis(1) * (-0.25 * length), inertia: Inertia::diagonal(moments * mass) }
    }

    /// The mass is exact, by Steiner's formula. Its spread is that of the hull around the corners of
    /// the flat faces and some points of the round parts.
    fn of_rounded(shape: &Convex<'_, D>) -> Self {
        let (core, radius, faces) = (Self::of_polytope(shape), shape.radius, 0..shape.normals.len());
        let area = |face: usize| {
            let corners: Vec<_> = shape.face(face).map(|corner| corner - shape.point_on(face)).collect();
            if D::IS_2D {
                corners[1].length()
            } else {
                corners.windows(2).map(|side| 0.5 * side[0].cross(side[1]).length()).sum()
            }
        };
        let wedge = |edge: &super::Edge| {
            let [a, b] = edge.faces.map(|face| shape.normals[usize::from(face)]);
            0.5 * libm::atan2(a.cross(b).length(), a.dot(b))
                * (shape.vertex(edge.ends[0]) - shape.vertex(edge.ends[1])).length()
        };
        let rounds = faces.clone().map(area).sum::<f64>() * radius
            + shape.core.edges.iter().map(wedge).sum::<f64>() * radius * radius;
        let mass = core.mass + rounds + Self::of_capsule(radius, 0.0).mass;

        let lattice = (0..5usize.pow(D::AXES as u32))
            .map(|cell| Vector::build(|axis| (cell / 5usize.pow(axis as u32) % 5) as f64 - 2.0));
        let mut points: Vec<_> = lattice
            .filter_map(Vector::direction)
            .flat_map(|out| {
                // All that tie, so that a symmetric shape stays so.
                let least = shape.reach(out) - TOUCH * radius;
                shape.vertices().filter(move |vertex| vertex.dot(out) >= least).map(move |vertex| vertex + out * radius)
            })
            .collect();
        let round_only = points.len();
        points.extend(faces.flat_map(|face| shape.face(face).map(move |corner| corner + shape.normals[face] * radius)));
        let hull = Polytope::hull(&points).or_else(|_| Polytope::hull(&points[..round_only]));
        let spread = hull.map_or(core, |hull| Self::of_polytope(&Convex::of_hull(&hull)));
        spread.scaled(mass / spread.mass)
    }

    fn of_capsule(radius: f64, length: f64) -> Self {
        let squared = radius * radius;
        // The barrel's and the two caps' masses, their mean squared distance from the middle across
        // the axis, and how far each cap's centre is from its flat side.
        let (barrel, caps, barrel_spread, cap_spread, cap_centre) = if D::IS_2D {
            (2.0 * radius * length, PI * squared, squared / 3.0, squared / 4.0, 4.0 * radius / (3.0 * PI))
        } else {
            (PI * squared * length, 4.0 / 3.0 * PI * squared * radius, squared / 4.0, squared / 5.0, 3.0 * radius / 8.0)
        };
        let across = barrel * barrel_spread + caps * cap_spread;
        let along = barrel * length * length / 12.0 + caps * (cap_spread + length * (cap_centre + length / 4.0));
        let moments = Spin::build(|axis| if axis == 1 { 2.0 * across } else { across + along });
        Self { mass: barrel + caps, centre: Vector::zero(), inertia: Inertia::diagonal(moments) }
    }

    /// Sums the triangles or tetrahedra between an inner point and each face.
    fn of_polytope(shape: &Convex<'_, D>) -> Self {
        let count = shape.vertices().len() as f64;
        let apex = shape.vertices().fold(Vector::zero(), |sum, vertex| sum + vertex) * (1.0 / count);
        let (mut mass, mut moment, mut inertia) = (0.0, Vector::zero(), Inertia::zero());
        let corner_count = (D::AXES + 1) as f64;
        for face in 0..shape.normals.len() {
            let corners: Vec<_> = shape.face(face).map(|corner| corner - apex).collect();
            for rest in corners[1..].windows(D::AXES - 1) {
                let base = corners[0].cross(rest[0]);
                let volume = if D::IS_2D { base[0] / 2.0 } else { base.dot(rest[1].as_spin()) / 6.0 };
                let sum = rest.iter().fold(corners[0], |sum, &corner| sum + corner);
                let spread =
                    [sum, corners[0]].iter().chain(rest).fold(Inertia::zero(), |all, &p| all + Inertia::of_point(p));
                mass += volume;
                moment += sum * (volume / corner_count);
                inertia = inertia + spread * (volume / (corner_count * (corner_count + 1.0)));
            }
        }
        // Rounding must not move a box's centre: centred colliders take a quicker path.
        let offset = if shape.form == Form::Cuboid { -apex } else { moment * (1.0 / mass) };
        Self { mass, centre: apex + offset, inertia: inertia + Inertia::of_point(offset) * -mass }
    }

    pub fn scaled(self, density: f64) -> Self {
        Self { mass: self.mass * density, inertia: self.inertia * density, ..self }
    }

    pub fn placed(self, at: &Placement<D>) -> Self {
        Self { centre: at.apply(self.centre), inertia: self.inertia.rotated(at.rotation), ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        if self.mass == 0.0 {
            return other;
        }
        let (mass, apart) = (self.mass + other.mass, other.centre - self.centre);
        Self {
            mass,
            centre: self.centre + apart * (other.mass / mass),
            inertia: self.inertia + other.inertia + Inertia::of_point(apart) * (self.mass * other.mass / mass),
        }
    }
}
