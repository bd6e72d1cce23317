//! Where a transform hierarchy puts bodies and colliders.

use super::{
    Dimension,
    rotation::{product, rotate},
};
use bevy::prelude::*;
use carom::Pose;

/// `rotation`, reflected in each axis on which `scale` is negative.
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
    Transform {
        translation: transform_point(parent, child.translation),
        rotation: product(parent.rotation, mirrored(child.rotation, parent.scale)),
        scale: parent.scale * child.scale,
    }
}

pub(crate) fn transform_point(transform: &Transform, point: Vec3) -> Vec3 {
    rotate(transform.rotation, transform.scale * point) + transform.translation
}

/// The product of transforms listed from the innermost outwards.
pub(crate) fn compose_all(chain: impl Iterator<Item = Transform>) -> Transform {
    chain.reduce(|inner, outer| compose(&outer, &inner)).unwrap_or_default()
}

pub(crate) fn pose_of<D: Dimension>(transform: &Transform) -> Pose<D> {
    Pose::new(D::from_vec3(transform.translation), D::from_quat(transform.rotation))
}

/// `local`, moved so that under `frame` it has the world pose `pose`. It keeps its scale, and its z
/// in 2D. It is returned unchanged if that is impossible, as under a frame whose scale is zero.
#[inline(always)]
pub(crate) fn place<D: Dimension>(local: &Transform, frame: &Transform, pose: Pose<D>) -> Transform {
    let (mut position, mut rotation) = (D::to_vec3(pose.position), D::to_quat(pose.rotation));
    if *frame != Transform::IDENTITY {
        let unturn = frame.rotation.inverse();
        position = rotate(unturn, position - frame.translation) / frame.scale;
        rotation = mirrored(product(unturn, rotation), frame.scale);
    }
    if D::DIMENSIONS == 2 {
        position.z = local.translation.z;
    }
    let is_possible = position.is_finite() && rotation.is_finite();
    let (translation, rotation) = if is_possible { (position, rotation) } else { (local.translation, local.rotation) };
    Transform { translation, rotation, scale: local.scale }
}
