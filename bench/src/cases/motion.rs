//! Motion with nothing to hit.

use carom_bench_protocol::{Dimensions, Joint, JointKind, Kind, Scene, State};
use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{Case, GRAVITY, ball, moving, sky, void};
use crate::scenes::builder::Builder;

pub fn flight(dimensions: Dimensions) -> Case {
    /// A game's gravity, stronger than the Earth's.
    const PULL: f64 = 40.0;
    const VELOCITY: [f32; 2] = [30.0, 10.0];
    let mut scene = Scene { gravity: Vec3::NEG_Y * PULL as f32, ..void(dimensions, 2.0) };
    ball(&mut scene, 4.0, 0.0, moving([0.0; 2], VELOCITY));
    let height = |time: f64| f64::from(VELOCITY[1]) * time - PULL * time * time / 2.0;
    Case::new("free flight", scene, ("height", "m", 0.01), |ball| ball.position.y, height).plotting_error()
}

/// One metre long.
pub fn pendulum(dimensions: Dimensions) -> Case {
    const SWING: f32 = 0.75;
    let mut scene = sky(dimensions, 3.0, 0.0);
    let start = moving([SWING.sin(), -SWING.cos()], [0.0; 2]);
    let bodies = [scene.add(Kind::Static, State::default(), Vec::new()), ball(&mut scene, 0.02, 0.0, start)];
    scene.joints.push(Joint { bodies, anchors: [Vec3::ZERO, start.position], axis: Vec3::Z, kind: JointKind::Rod });
    // The angle, and its rate.
    let rates = |state: DVec3| DVec3::new(state.y, -GRAVITY * state.x.sin(), 0.0);
    let x = move |time| integrate(DVec3::X * f64::from(SWING), rates, time).x.sin();
    Case::new("pendulum", scene, ("x", "m", 0.02), |bob| bob.position.x, x).plotting_error()
}

/// A box spun about its middle axis turns over and over, by Euler's equations.
pub fn tumble() -> Case {
    const SIZE: Vec3 = Vec3::new(1.0, 0.6, 0.2);
    const SPIN: Vec3 = Vec3::new(0.3, 4.0, 0.1);
    let mut scene = void(Dimensions::Three, 4.0);
    let block = scene.cuboid(SIZE, Vec3::ZERO);
    scene.add(Kind::Dynamic, State { angular_velocity: SPIN, ..State::default() }, vec![block]);
    let squares = SIZE * SIZE;
    let inertia = (squares.yzx() + squares.zxy()).as_dvec3();
    let rates = move |spin: DVec3| (inertia * spin).cross(spin) / inertia;
    let own_spin = |block: &State| (block.rotation.inverse() * block.angular_velocity).y;
    let exact = move |time| integrate(SPIN.as_dvec3(), rates, time).y;
    Case::new("tumbling box", scene, ("spin", "rad/s", 0.1), own_spin, exact).plotting_error()
}

/// For the two cases whose closed forms are elliptic functions: the classical Runge–Kutta method,
/// with steps so short that its error is far below an `f32`'s.
fn integrate(start: DVec3, rates: impl Fn(DVec3) -> DVec3, time: f64) -> DVec3 {
    const STEPS: u32 = 1_000;
    let dt = time / f64::from(STEPS);
    (0..STEPS).fold(start, |state, _| {
        let first = rates(state);
        let second = rates(state + first * dt / 2.0);
        let third = rates(state + second * dt / 2.0);
        let fourth = rates(state + third * dt);
        state + (first + 2.0 * (second + third) + fourth) * dt / 6.0
    })
}
