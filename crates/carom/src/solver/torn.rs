//! Keeps a joint that is far out of true from throwing its bodies.
//!
//! A teleport, or joints that contradict each other, can ask for more than any substep can follow.

use super::rows::Rows;
use crate::dim::Dim;
use crate::math::{Real, Twist};
use crate::state::{Coupling, State};
use crate::tuning::{CLOSING, TORN_GAIN, TORN_TURN};

/// The most that such a body turns, in radians, in the step that tore its joint.
const MOST_TURN: f64 = 1.5;

pub fn restrain<D: Dim>(state: &mut State<D>, joint: u32, rows: &mut Rows, row_of: &[u32]) {
    let gap = state.stance_at(&state.joints[joint], None).apart.length();
    let (dt, joint) = (state.dt, &mut state.joints[joint]);
    let bodies = joint.bodies.map(|body| &state.bodies[body]);
    let before = bodies.iter().fold(0.0, |speed, body| speed.at_least(body.path.velocity_at(dt).linear.length()));
    let speed = before + TORN_GAIN * Coupling::size(bodies) / dt;
    let mut was_thrown = false;
    for &body in joint.ends().iter().filter(|&&body| state.bodies[body].is_dynamic()) {
        rows.edit(row_of[body as usize], |velocity: &mut Twist<D>, shift| {
            was_thrown |= !velocity.is_within(speed + MOST_TURN / dt);
            for (twist, most) in
                [(velocity, [speed, TORN_TURN / dt]), (shift, [2.0 * speed * dt + CLOSING * gap, MOST_TURN])]
            {
                let is_number = twist.is_within(f64::INFINITY);
                *twist = if is_number {
                    Twist { linear: twist.linear.capped(most[0]), angular: twist.angular.capped(most[1]) }
                } else {
                    Twist::zero()
                };
            }
        });
    }
    if was_thrown {
        joint.forces.fill(0.0);
        joint.curves.fill(0.0);
    }
}
