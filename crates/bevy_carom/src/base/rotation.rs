//! Quaternion arithmetic that gives the same bits on every platform.
//!
//! glam adds up a [`Quat`]'s terms in one order with SIMD and in another without, so the plugin uses none of its
//! operators. [`Vec3`] is never SIMD.

use bevy::math::{Quat, Vec3};

/// `a * b`: the Hamilton product.
pub(crate) fn product(a: Quat, b: Quat) -> Quat {
    let ([x, y, z, w], [bx, by, bz, bw]) = (a.to_array(), b.to_array());
    Quat::from_xyzw(
        (w * bx + x * bw) + (y * bz - z * by),
        (w * by - x * bz) + (y * bw + z * bx),
        (w * bz + x * by) + (z * bw - y * bx),
        (w * bw - x * bx) + (-y * by - z * bz),
    )
}

/// `rotation * v`. For a quaternion of vector part u and real part w, it is (w² - u·u) v + 2 (v·u) u + 2w u × v.
pub(crate) fn rotate(rotation: Quat, v: Vec3) -> Vec3 {
    let (u, w) = (rotation.xyz(), rotation.w);
    v * (w * w - u.dot(u)) + u * (v.dot(u) * 2.0) + u.cross(v) * (w * 2.0)
}
