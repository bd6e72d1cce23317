//! A figure of capsules, 1.8 m tall with its arms out: 11 in 2D and 14 in 3D.

use carom_bench_protocol::{Dimensions, Joint, JointKind, Kind, Motor, Scene};
use glam::{Quat, Vec2, Vec3};

use super::builder::Builder;

/// Lets a fallen figure come to rest. In 3D only elbows and knees have it, since Rapier has no
/// motor for a swing inside a cone.
const FRICTION: Motor = Motor { speed: 0.0, torque: 0.5 };
/// How far any joint bends either way, in radians.
const BEND: f32 = 0.9;
const TWIST: f32 = 0.4;

/// The centre of the cap at its joint, that of its far cap, and its radius.
type Bone = ([f32; 2], [f32; 2], f32);

/// From the hips to the head. Each hangs from the one before.
const FLAT_SPINE: [Bone; 3] =
    [([0.0, -0.02], [0.0, 0.08], 0.11), ([0.0, 0.2], [0.0, 0.45], 0.11), ([0.0, 0.66], [0.0, 0.72], 0.09)];
const SOLID_SPINE: [Bone; 6] = [
    ([0.0, -0.02], [0.0, 0.02], 0.1),
    ([0.0, 0.13], [0.0, 0.17], 0.09),
    ([0.0, 0.26], [0.0, 0.3], 0.09),
    ([0.0, 0.4], [0.0, 0.46], 0.1),
    ([0.0, 0.57], [0.0, 0.61], 0.05),
    ([0.0, 0.69], [0.0, 0.73], 0.09),
];
const ARM: [Bone; 2] = [([0.16, 0.47], [0.42, 0.4], 0.04), ([0.44, 0.39], [0.7, 0.32], 0.035)];
const LEG: [Bone; 2] = [([0.09, -0.12], [0.14, -0.48], 0.06), ([0.14, -0.52], [0.17, -0.88], 0.045)];

pub fn add(scene: &mut Scene, centre: Vec3, rotation: Quat) {
    let hinge = JointKind::Hinge { limits: Some([-BEND, BEND]), motor: Some(FRICTION) };
    // The densities make a bone weigh a few kilograms.
    let (spine, chest, socket, density): (&[Bone], _, _, _) = match scene.dimensions {
        Dimensions::Two => (&FLAT_SPINE, 1, hinge, 100.0),
        Dimensions::Three => (&SOLID_SPINE, 3, JointKind::Ball { cone_and_twist: Some([BEND, TWIST]) }, 1000.0),
    };
    let mut grow = |(from, to, radius): Bone, side: f32, parent: Option<usize>, kind| {
        let ends = [from, to].map(|end| centre + rotation * (Vec2::from(end) * Vec2::new(side, 1.0)).extend(0.0));
        let body = scene.capsule(Kind::Dynamic, ends, radius);
        scene.bodies[body].parts[0].density = density;
        let axis = match (scene.dimensions, kind) {
            (Dimensions::Two, _) => Vec3::Z,
            (_, JointKind::Hinge { .. }) => rotation * Vec3::Z,
            _ => (ends[1] - ends[0]).normalize(),
        };
        scene.joints.extend(parent.map(|parent| Joint { axis, ..Joint::at([parent, body], ends[0], kind) }));
        body
    };
    let mut backbone = Vec::new();
    for &bone in spine {
        backbone.push(grow(bone, 1.0, backbone.last().copied(), socket));
    }
    for ([upper, lower], root) in [(ARM, backbone[chest]), (LEG, backbone[0])] {
        for side in [-1.0, 1.0] {
            let upper = grow(upper, side, Some(root), socket);
            grow(lower, side, Some(upper), hinge);
        }
    }
}
