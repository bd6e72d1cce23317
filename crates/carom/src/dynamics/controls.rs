//! What a user may ask of one body: limits on its speed, and a pose to reach.

use super::{BodyKind, BodySim};
use crate::base::Result;
use crate::math::{Array, Placement, Real, Rotation, Space, Spin, Twist, check};
use crate::tuning::{NOISE, ROOT_PRECISION};

/// Where a kinematic body has been sent.
#[derive(Clone, Copy)]
pub enum Goal<D: Space> {
    /// Nowhere: it keeps its velocity.
    None,
    /// It is there when the next step ends.
    At(Placement<D>),
    /// It has arrived, and stops as the next step begins. Until then its velocity can be read.
    Reached,
}

impl<D: Space> BodySim<D> {
    /// Limits its speed and its angular speed. Either may be infinite.
    pub fn set_max_speeds(&mut self, max_speeds: [f32; 2]) -> Result<()> {
        check::within("max_speed", max_speeds[0], 0.0, f32::INFINITY)?;
        check::within("max_angular_speed", max_speeds[1], 0.0, f32::INFINITY)?;
        self.max_speeds = max_speeds;
        self.is_limited = max_speeds != [f32::INFINITY; 2];
        Ok(())
    }

    /// A velocity within its limits, or no faster than `allowed` if that is beyond them.
    pub(super) fn limited(&self, velocity: Twist<D>, allowed: Twist<D>) -> Twist<D> {
        let share = |limit: f32, allowed: f64, speed: f64| {
            let most = f64::from(limit).at_least(allowed);
            if speed > most { most / speed } else { 1.0 }
        };
        let Twist { linear, angular } = velocity;
        Twist {
            linear: linear * share(self.max_speeds[0], allowed.linear.length(), linear.length()),
            angular: angular * share(self.max_speeds[1], allowed.angular.length(), angular.length()),
        }
    }

    /// How far it is from a pose. What rounding has left of the last move counts as nothing.
    pub fn way_to(&self, goal: &Placement<D>) -> Twist<D> {
        let here = &self.path.placement;
        let turn = goal.rotation.after(here.rotation.inverse());
        // A quaternion and its negative are the same turn, by the short way and the long.
        let short = Rotation::<D>(Array::build(|part| turn.0[part] * 1f64.copysign(turn.0[0])));
        let turn = if D::IS_2D { Spin::splat(turn.angle()) } else { short.vector() };
        let way = Twist { linear: goal.position - here.position, angular: turn };
        let has_arrived = way.linear.length()
            <= ROOT_PRECISION * (self.thickness.at_most(self.reach) + NOISE * here.position.length())
            && turn.length() <= ROOT_PRECISION;
        if has_arrived { Twist::zero() } else { way }
    }

    /// Gives a kinematic body the velocity that takes it to its goal in `dt`.
    #[inline]
    pub fn head_for_goal(&mut self, dt: f64) {
        if self.kind != BodyKind::Kinematic {
            return;
        }
        (self.path.velocity, self.goal) = match self.goal {
            Goal::None => return,
            Goal::At(goal) => (self.way_to(&goal) * (1.0 / dt), Goal::Reached),
            Goal::Reached => (Twist::zero(), Goal::None),
        };
    }
}
