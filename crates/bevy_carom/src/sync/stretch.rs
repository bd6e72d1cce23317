//! Colliders that are turned under an unequal scale.
//!
//! A [`Transform`] scales along its own axes, so a product of transforms is wrong for these: a quarter turn swaps the
//! axes of the scale, and any other turn shears. This finds the matrix that Bevy draws with, and fits the collider to it.

use super::{
    queries::ComponentQueries,
    scaling::{EVEN_SCALE_TOLERANCE, facets},
};
use crate::{
    base::{
        Dimension,
        placement::{compose, compose_all, pose_of, transform_point},
        rotation::{product, rotate},
    },
    physics::ColliderDef,
};
use bevy::prelude::*;
use carom::{BodyKind, Pose, Shape};
use std::error::Error;

/// A transform without its translation. Like [`Vec3`], [`Mat3`] is never SIMD, so its bits are the same everywhere.
fn matrix(transform: Transform) -> Mat3 {
    let [x, y, z] = Vec3::AXES.map(|axis| rotate(transform.rotation, transform.scale * axis));
    Mat3::from_cols(x, y, z)
}

/// The product of transforms listed from the innermost outwards.
fn matrix_of_all(chain: impl Iterator<Item = Transform>) -> Mat3 {
    chain.fold(Mat3::IDENTITY, |inner, outer| matrix(outer) * inner)
}

fn through_all(point: Vec3, chain: impl Iterator<Item = Transform>) -> Vec3 {
    chain.fold(point, |point, frame| transform_point(&frame, point))
}

fn inverse_turn(rotation: Quat) -> Mat3 {
    matrix(Transform::from_rotation(rotation.inverse()))
}

/// Whether `matrix` does more than `scale` does. It is false if either is not finite, which is reported elsewhere.
fn differs<D: Dimension>(matrix: Mat3, scale: Vec3) -> bool {
    (0..D::DIMENSIONS).any(|axis| {
        let error = D::to_vec3(D::from_vec3(matrix.col(axis) - scale * Vec3::AXES[axis]));
        error.length() > EVEN_SCALE_TOLERANCE * scale[axis].abs()
    })
}

impl<D: Dimension> ComponentQueries<'_, '_, D> {
    fn has_unequal_scale(&self, entity: Entity) -> bool {
        self.self_and_ancestors(entity)
            .map(|above| self.transform(above).scale.abs())
            .any(|size| (1..D::DIMENSIONS).any(|axis| (size[axis] - size.x).abs() > EVEN_SCALE_TOLERANCE * size.x))
    }

    /// A matrix and then a shift, which lead from the frame of a body's entity to that of the engine's body.
    fn stretch(&self, body: Entity) -> (Mat3, Vec3) {
        let scale = self.scale(body);
        // A body that can turn is drawn in another shape at each angle, so only a fixed one follows the matrix.
        if self.has_unequal_scale(body) && self.body(body).is_some_and(|body| body.kind == BodyKind::Static) {
            let chain = || self.self_and_ancestors(body).map(|above| self.transform(above));
            let placed = compose(&compose_all(chain().skip(1)), &self.transform(body));
            let unturn = inverse_turn(placed.rotation);
            let drawn = unturn * matrix_of_all(chain());
            if differs::<D>(drawn, scale) {
                return (drawn, unturn * (through_all(Vec3::ZERO, chain()) - placed.translation));
            }
        }
        (Mat3::from_diagonal(scale), Vec3::ZERO)
    }

    /// A point in the frame of a body's entity, in that of the engine's body, which has no scale.
    pub(super) fn point_in_body(&self, body: Entity, point: Vec3) -> Vec3 {
        let (matrix, shift) = self.stretch(body);
        matrix * point + shift
    }

    /// `def`, changed if need be so that it gives the shapes that Bevy would draw for `entity`.
    pub(super) fn as_drawn(
        &self,
        mut def: ColliderDef<D>,
        entity: Entity,
        owner: Entity,
    ) -> Result<ColliderDef<D>, Box<dyn Error>> {
        if !self.has_unequal_scale(entity) {
            return Ok(def);
        }
        let Pose { position, rotation, .. } = def.collider.offset;
        let offset = Transform::from_translation(D::to_vec3(position)).with_rotation(D::to_quat(rotation));
        let path = || std::iter::once(offset).chain(self.path(entity, owner));
        let turn = D::to_quat(pose_of::<D>(&compose(&def.in_body, &offset)).rotation);
        // What the shapes need before they are turned and placed.
        let needed = inverse_turn(turn) * self.stretch(owner).0 * matrix_of_all(path());
        let origin = self.point_in_body(owner, through_all(Vec3::ZERO, path()));
        let assumed_origin = transform_point(&def.in_body, offset.translation);
        let is_misplaced = origin.distance(assumed_origin) > EVEN_SCALE_TOLERANCE * origin.length();
        if !is_misplaced && !differs::<D>(needed, def.in_body.scale) {
            return Ok(def);
        }

        def.in_body.translation = origin;
        def.collider.offset.position = default();
        let diagonal = Vec3::new(needed.x_axis.x, needed.y_axis.y, needed.z_axis.z);
        if !differs::<D>(needed, diagonal) {
            def.in_body.scale = diagonal;
            return Ok(def);
        }
        if !def.collider.placements.is_empty() {
            return Err("scale: a compound whose shapes have places of their own cannot be sheared".into());
        }
        // Mirrors stay in the scale, where they also apply to one-way sides and surface velocities.
        def.in_body.scale = def.in_body.scale.signum();
        let shear = Mat3::from_diagonal(def.in_body.scale) * needed;
        if def.collider.friction_map.is_some() {
            return Err(cannot_shear("a friction map"));
        } else if def.collider.shapes[..] == [Shape::HalfSpace] {
            def.collider.offset.rotation = D::from_quat(product(offset.rotation, tilt::<D>(shear)));
        } else {
            def.collider.shapes =
                def.collider.shapes.iter().map(|shape| sheared(shape, shear)).collect::<Result<_, _>>()?;
        }
        Ok(def)
    }
}

fn cannot_shear(what: &str) -> Box<dyn Error> {
    format!("scale: {what} cannot be sheared, but it is turned under a scale that is unequal").into()
}

/// The rotation from y to the normal n of the sheared plane y = 0. It is the quaternion (y × n, 1 + y·n), normalised.
fn tilt<D: Dimension>(shear: Mat3) -> Quat {
    let depth = if D::DIMENSIONS == 2 { Vec3::Z } else { shear.z_axis };
    let normal = depth.cross(shear.x_axis).normalize_or(Vec3::Y);
    let (axis, w) = (Vec3::Y.cross(normal), 1.0 + normal.y);
    let length = (axis.length_squared() + w * w).sqrt();
    Quat::from_xyzw(axis.x / length, axis.y / length, axis.z / length, w / length)
}

fn sheared<D: Dimension>(shape: &Shape<D>, shear: Mat3) -> Result<Shape<D>, Box<dyn Error>> {
    let all = |points: &[D::Vector]| points.iter().map(|&point| D::from_vec3(shear * D::to_vec3(point))).collect();
    Ok(match shape {
        Shape::Cuboid { size } => {
            let signs = |bits: u32| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
            let corner = |bits| D::from_vec3(0.5 * D::to_vec3(*size) * signs(bits));
            Shape::Hull { points: all(&(0..1 << D::DIMENSIONS).map(corner).collect::<Vec<_>>()) }
        }
        Shape::Hull { points } => Shape::Hull { points: all(points) },
        Shape::Chain { points, closed } => Shape::Chain { points: all(points), closed: *closed },
        Shape::Mesh { vertices, triangles } => Shape::Mesh { vertices: all(vertices), triangles: triangles.clone() },
        Shape::HeightField { .. } => sheared(&facets(shape)?, shear)?,
        _ => return Err(cannot_shear("this shape")),
    })
}
