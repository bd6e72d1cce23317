//! Bodies that turn while a joint holds them, and bodies carried by what turns.
//! A carried body is judged by its x, which within a turn shows a slip in any direction of the plane.

use carom_bench_protocol::{Dimensions, Joint, JointKind, Kind, Scene, State};
use glam::Vec3;

use super::{Case, GRAVITY, sky, void};
use crate::scenes::builder::Builder;

/// Adds a box, jointed to the origin.
fn pivot(scene: &mut Scene, size: Vec3, state: State, kind: JointKind) {
    let frame = scene.add(Kind::Static, State::default(), Vec::new());
    let part = scene.cuboid(size, Vec3::ZERO);
    let body = scene.add(Kind::Dynamic, state, vec![part]);
    scene.joints.push(Joint::at([frame, body], Vec3::ZERO, kind));
}

/// At this place on something that turns about the origin.
fn carried(position: Vec3, angular_velocity: Vec3) -> State {
    State { velocity: angular_velocity.cross(position), angular_velocity, ..State::at(position) }
}

pub fn hinged_bar(dimensions: Dimensions) -> Case {
    const SPIN: f32 = 30.0;
    let mut scene = void(dimensions, 5.0);
    let hinge = JointKind::Hinge { limits: None, motor: None };
    pivot(&mut scene, Vec3::new(1.0, 0.1, 0.1), carried(Vec3::X / 2.0, Vec3::Z * SPIN), hinge);
    Case::new("hinged bar", scene, ("spin", "rad/s", 0.6), |bar| bar.angular_velocity.z, |_| SPIN.into())
}

/// A square plate has a disc's symmetry of inertia. With its axle level, and started at the rate of
/// steady precession, it keeps that rate exactly and does not nod.
pub fn gyroscope() -> Case {
    const SIDE: f32 = 1.0;
    const ARM: f32 = 0.25;
    const SPIN: f32 = 50.0;
    let precession = GRAVITY * f64::from(ARM / (SIDE * SIDE / 6.0 * SPIN));
    let mut scene = sky(Dimensions::Three, 4.0, 0.0);
    let state = carried(Vec3::X * ARM, Vec3::new(SPIN, precession as f32, 0.0));
    pivot(&mut scene, Vec3::new(0.1, SIDE, SIDE), state, JointKind::Ball { cone_and_twist: None });
    let heading = |plate: &State| (-plate.position.z).atan2(plate.position.x);
    Case::new("gyroscope", scene, ("heading", "rad", 0.05), heading, move |time| precession * time).plotting_error()
}

/// The drum turns fast enough for friction to hold the box in its place on the wall, even overhead.
pub fn drum(dimensions: Dimensions) -> Case {
    const SPIN: Vec3 = Vec3::new(0.0, 0.0, 5.0);
    const HALF_WIDTH: f32 = 1.0;
    const WALL: f32 = 0.2;
    const BOX: Vec3 = Vec3::new(0.3, 0.1, 0.3);
    let mut scene = sky(dimensions, 10.0, 0.8);
    let walls = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|outward| {
        let size = Vec3::select(outward.cmpeq(Vec3::ZERO), Vec3::splat(2.0 * (HALF_WIDTH + WALL)), Vec3::splat(WALL));
        scene.cuboid(size, outward * (HALF_WIDTH + WALL / 2.0))
    });
    scene.add(Kind::Kinematic, carried(Vec3::ZERO, SPIN), walls.into());
    let radius = HALF_WIDTH - BOX.y / 2.0;
    let block = scene.cuboid(BOX, Vec3::ZERO);
    let block = scene.add(Kind::Dynamic, carried(Vec3::NEG_Y * radius, SPIN), vec![block]);
    scene.bodies[block].bullet = true;
    let x = move |time: f64| f64::from(radius) * (f64::from(SPIN.z) * time).sin();
    Case::new("box in a drum", scene, ("x", "m", 0.02), |block| block.position.x, x).plotting_error()
}

pub fn turntable() -> Case {
    const RADIUS: f32 = 2.0;
    const SPIN: Vec3 = Vec3::Y;
    let mut scene = sky(Dimensions::Three, 20.0, 0.8);
    let table = scene.cuboid(Vec3::new(10.0, 0.5, 10.0), Vec3::ZERO);
    scene.add(Kind::Kinematic, carried(Vec3::NEG_Y * 0.25, SPIN), vec![table]);
    let block = scene.cuboid(Vec3::splat(0.5), Vec3::ZERO);
    scene.add(Kind::Dynamic, carried(Vec3::new(RADIUS, 0.25, 0.0), SPIN), vec![block]);
    let x = |time: f64| f64::from(RADIUS) * (f64::from(SPIN.y) * time).cos();
    Case::new("turntable", scene, ("x", "m", 0.02), |block| block.position.x, x).plotting_error()
}
