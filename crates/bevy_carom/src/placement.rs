//! Where a transform hierarchy puts bodies and colliders.

use crate::{Collider, Dimension, Surface, Weight};
use bevy::prelude::*;
use carom::{Pose, Shape};

/// Scales that differ by less than this share count as equal, which forgives rounding in an
/// imported scene.
const EVEN_SCALE_TOLERANCE: f32 = 1e-4;

/// `rotation` as it looks through the mirrors that a negative scale stands for.
fn mirrored(rotation: Quat, scale: Vec3) -> Quat {
    let sign = scale.signum();
    let axis = rotation.xyz() * sign.yzx() * sign.zxy();
    Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
}

/// `child` in the frame that `parent` is in.
pub(crate) fn compose(parent: &Transform, child: &Transform) -> Transform {
    if *parent == Transform::IDENTITY {
        return *child;
    }
    parent.mul_transform(child.with_rotation(mirrored(child.rotation, parent.scale)))
}

/// The product of transforms listed from the innermost outwards.
pub(crate) fn compose_all(chain: impl Iterator<Item = Transform>) -> Transform {
    chain.reduce(|inner, outer| compose(&outer, &inner)).unwrap_or_default()
}

pub(crate) fn pose_of<D: Dimension>(transform: &Transform) -> Pose<D> {
    Pose::new(D::from_vec3(transform.translation), D::from_quat(transform.rotation))
}

/// `local`, moved so that under `frame` it has the world pose `pose`. Its scale stays, as does its
/// z in 2D.
pub(crate) fn place<D: Dimension>(local: &Transform, frame: &Transform, pose: Pose<D>) -> Transform {
    let (mut position, mut rotation) = (D::to_vec3(pose.position), D::to_quat(pose.rotation));
    if *frame != Transform::IDENTITY {
        let unturn = frame.rotation.inverse();
        position = unturn * (position - frame.translation) / frame.scale;
        rotation = mirrored(unturn * rotation, frame.scale);
    }
    if D::DIMENSIONS == 2 {
        position.z = local.translation.z;
    }
    local.with_translation(position).with_rotation(rotation)
}

/// The engine's form of a collider whose entity is at `in_body` in its body's unscaled frame.
pub(crate) fn build_collider<D: Dimension>(
    collider: &Collider<D>,
    surface: Surface,
    in_body: &Transform,
) -> Result<carom::Collider<D>, String> {
    let (pose, scale) = if *in_body == Transform::IDENTITY {
        (collider.offset, Vec3::ONE)
    } else {
        let offset = place(&Transform::IDENTITY, &Transform::IDENTITY, collider.offset);
        (pose_of(&compose(in_body, &offset)), in_body.scale)
    };
    let built = carom::Collider::new(scaled(&collider.shape, scale)?)
        .at(pose.position)
        .rotated(pose.rotation)
        .layers(collider.layers)
        .friction(surface.friction)
        .restitution(surface.restitution)
        .scatter(surface.scatter);
    Ok(match collider.weight {
        Weight::Density(density) => built.density(density),
        Weight::Mass(mass) => built.mass(mass),
    })
}

fn scaled<D: Dimension>(shape: &Shape<D>, scale: Vec3) -> Result<Shape<D>, String> {
    let shown = D::from_vec3(scale);
    if shown == D::from_vec3(Vec3::ONE) {
        return Ok(shape.clone());
    }
    let stretch = |vector, by: Vec3| D::from_vec3(D::to_vec3(vector) * by);
    let even = || {
        let factor = scale.x.abs();
        (1..D::DIMENSIONS)
            .all(|axis| (scale[axis].abs() - factor).abs() <= EVEN_SCALE_TOLERANCE * factor)
            .then_some(factor)
            .ok_or_else(|| format!("scale: a round shape needs one scale on all axes, not {shown:?}"))
    };
    Ok(match shape {
        Shape::Ball { radius } => Shape::Ball { radius: radius * even()? },
        Shape::Capsule { radius, length } => Shape::Capsule { radius: radius * even()?, length: length * even()? },
        Shape::Cuboid { size } => Shape::Cuboid { size: stretch(*size, scale.abs()) },
        Shape::Hull { points } => Shape::Hull { points: points.iter().map(|&point| stretch(point, scale)).collect() },
        _ => return Err("scale: this shape cannot be scaled".into()),
    })
}
