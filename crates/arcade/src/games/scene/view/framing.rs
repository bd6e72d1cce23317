//! Chooses what the camera shows at first.

use bevy::prelude::*;
use bevy_carom::{
    Dimension,
    carom::{BodyKind, ColliderRef},
};
use carom_scene::Loaded;

/// The scene is run ahead, to see where things go, for at most these steps and body-steps.
const MAX_STEPS: u64 = 240;
const MAX_WORK: u64 = 20_000;
/// Fixed things are shown whole unless that would make the action this many times smaller.
const MAX_SHRINK: f32 = 4.0;

/// Least and greatest corners.
pub type Bounds = (Vec3, Vec3);

const NOTHING: Bounds = (Vec3::INFINITY, Vec3::NEG_INFINITY);

fn union(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

pub fn of_collider<D: Dimension>(collider: &ColliderRef<D>) -> Bounds {
    let (mut bounds, pose) = (NOTHING, collider.pose());
    collider.outline(|from, to| {
        let [from, to] = [from, to].map(|point| D::to_vec3(pose.transform_point(point)));
        bounds = union(bounds, (from.min(to), from.max(to)));
    });
    bounds
}

pub fn worth_showing<D: Dimension>(scene: &Loaded<D>) -> Bounds {
    let mut world = scene.world().clone();
    let (mut fixed, mut moving) = (NOTHING, NOTHING);
    for body in world.bodies() {
        let group = if body.kind() == BodyKind::Static { &mut fixed } else { &mut moving };
        *group = body.colliders().map(|collider| of_collider(&collider)).fold(*group, union);
    }
    let exists = |bounds: Bounds| bounds.0.is_finite();
    if !exists(moving) {
        return if exists(fixed) { fixed } else { (Vec3::NEG_ONE, Vec3::ONE) };
    }

    // A body that falls off the world is not followed down.
    let everything = union(fixed, moving);
    let limit = if exists(fixed) { 0.25 * everything.0.distance(everything.1) } else { f32::INFINITY };
    let steps = scene.steps().min(MAX_STEPS).min(MAX_WORK / world.bodies().count() as u64);
    for _ in 0..steps {
        if world.step(scene.dt()).is_err() {
            break;
        }
        for body in world.awake_bodies() {
            let at = D::to_vec3(body.position()).clamp(everything.0 - limit, everything.1 + limit);
            moving = union(moving, (at, at));
        }
    }
    if !exists(fixed) {
        return moving;
    }
    let nearest = (0.5 * (moving.0 + moving.1)).clamp(fixed.0, fixed.1);
    let (close, whole) = (union(moving, (nearest, nearest)), union(moving, fixed));
    if whole.0.distance(whole.1) < MAX_SHRINK * close.0.distance(close.1) { whole } else { close }
}
