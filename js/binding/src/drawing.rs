//! What a renderer reads: every pose, and wire frames.

use crate::engine::*;
use crate::{D, Vector};

/// A position, and then an angle or a quaternion.
pub type PoseRow = [f32; if cfg!(feature = "2d") { 3 } else { 7 }];

#[cfg(feature = "2d")]
fn row(Pose { position, rotation }: Pose) -> PoseRow {
    [position.x, position.y, rotation]
}

#[cfg(not(feature = "2d"))]
fn row(Pose { position, rotation }: Pose) -> PoseRow {
    [position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w]
}

/// A row for each index up to the last body's. One that has no body is all zeros.
pub fn fill_poses(world: &World, fraction: f32, rows: &mut Vec<PoseRow>) {
    rows.clear();
    for body in world.bodies() {
        rows.resize(body.id().index(), PoseRow::default());
        rows.push(row(if fraction >= 1.0 { body.pose() } else { body.pose_at(fraction) }));
    }
}

/// The coordinates of both ends of each line of every collider's outline and every joint.
pub fn debug_lines(world: &World, fraction: f32) -> Vec<f32> {
    let mut ends = Vec::new();
    let mut line = |from: Vector, to: Vector| {
        for end in [from, to] {
            ends.extend((0..<D as carom::Dim>::DIMENSIONS).map(|axis| end[axis]));
        }
    };
    for body in world.bodies() {
        let pose = body.pose_at(fraction);
        for collider in body.colliders() {
            let local = collider.local_pose();
            let place = |point| pose.transform_point(local.transform_point(point));
            collider.outline(|from, to| line(place(from), place(to)));
        }
    }
    for joint in world.joints() {
        let [from, to] = joint.anchors();
        match joint.fixed_points() {
            Some([first, second]) => [from, first, second, to].windows(2).for_each(|ends| line(ends[0], ends[1])),
            None => line(from, to),
        }
    }
    ends
}
