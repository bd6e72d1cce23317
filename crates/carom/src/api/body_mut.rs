//! Changes a body.

use super::MassProperties;
use crate::base::{Error, Result};
use crate::dynamics::{Aerodynamics, BodyKind, BodySim, Goal, Locks, check_fit};
use crate::math::check::RUNAWAY;
use crate::math::{Dim, Placement, Pose, Spin, Twist, Vector, check};
use crate::world::State;

/// A body of a world, for changing. Every change wakes it.
///
/// Forces, torques and impulses move dynamic bodies only. Points are in world coordinates.
pub struct BodyMut<'a, D: Dim> {
    state: &'a mut State<D>,
    index: u32,
}

impl<'a, D: Dim> BodyMut<'a, D> {
    pub(super) fn new(state: &'a mut State<D>, index: u32) -> Self {
        Self { state, index }
    }

    /// Puts it somewhere else at once. It hits nothing on the way: to push things, [move](Self::move_to) a
    /// kinematic body instead.
    pub fn set_pose(&mut self, pose: Pose<D>) -> Result<()> {
        self.state.teleport(self.index, check::placement(&pose)?);
        Ok(())
    }

    /// Moves its origin, as [`set_pose`](Self::set_pose) does.
    pub fn set_position(&mut self, position: D::Vector) -> Result<()> {
        self.state.teleport(self.index, Placement { position: check::vector("position", position)?, ..self.origin() });
        Ok(())
    }

    /// Turns it about its origin, as [`set_pose`](Self::set_pose) does.
    pub fn set_rotation(&mut self, rotation: D::Rotation) -> Result<()> {
        self.state.teleport(self.index, Placement { rotation: check::rotation(rotation)?, ..self.origin() });
        Ok(())
    }

    /// Moves a kinematic body to `pose` over the next step, by the shorter turn, so that it strikes and carries
    /// what is in its way. It stops there. Giving it a velocity calls the move off.
    pub fn move_to(&mut self, pose: Pose<D>) -> Result<()> {
        let goal = check::placement(&pose)?;
        if self.sim().kind != BodyKind::Kinematic {
            return Err(Error::invalid("body", "must be kinematic to be moved to a pose"));
        }
        // Games send an idle platform to its place in every frame. What lies on it should still sleep.
        if self.sim().path.velocity.is_zero() && self.sim().way_to(&goal).is_zero() {
            self.state.bodies[self.index].goal = Goal::None;
            return Ok(());
        }
        self.change(|sim| sim.goal = Goal::At(goal))
    }

    /// Takes it out of the simulation, or puts it back, with its handle, pose and velocity. A disabled body
    /// stands still and meets nothing, no query finds it, and its joints do nothing.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.state.set_enabled(self.index, is_enabled);
    }

    /// See [`Body::can_sleep`](crate::Body::can_sleep).
    pub fn set_can_sleep(&mut self, can_sleep: bool) {
        if std::mem::replace(&mut self.state.bodies[self.index].can_sleep, can_sleep) != can_sleep {
            self.wake();
        }
    }

    /// See [`Body::max_speed`](crate::Body::max_speed).
    pub fn set_max_speed(&mut self, speed: f32) -> Result<()> {
        self.set_max_speeds([speed, self.sim().max_speeds[1]])
    }

    /// See [`Body::max_angular_speed`](crate::Body::max_angular_speed).
    pub fn set_max_angular_speed(&mut self, speed: f32) -> Result<()> {
        self.set_max_speeds([self.sim().max_speeds[0], speed])
    }

    /// Sets the velocity of its centre of mass. A static body has none.
    pub fn set_velocity(&mut self, velocity: D::Vector) -> Result<()> {
        let linear = check::vector("velocity", velocity)?;
        self.change_velocity(Twist { linear, ..self.sim().path.velocity })
    }

    /// Sets its angular velocity. A static body has none.
    pub fn set_angular_velocity(&mut self, angular_velocity: D::Angular) -> Result<()> {
        let angular = check::spin("angular_velocity", angular_velocity)?;
        self.change_velocity(Twist { angular, ..self.sim().path.velocity })
    }

    /// Changes what moves it. Its contacts end, and begin anew in the next step.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<()> {
        self.sim()
            .colliders
            .iter()
            .try_for_each(|&collider| check_fit(&self.state.colliders[collider].geometry, kind))?;
        self.state.set_kind(self.index, kind);
        Ok(())
    }

    /// See [`Body::linear_damping`](crate::Body::linear_damping).
    pub fn set_linear_damping(&mut self, rate: f32) -> Result<()> {
        check::not_negative("linear_damping", rate)?;
        self.change(|sim| sim.damping[0] = rate)
    }

    /// See [`Body::angular_damping`](crate::Body::angular_damping).
    pub fn set_angular_damping(&mut self, rate: f32) -> Result<()> {
        check::not_negative("angular_damping", rate)?;
        self.change(|sim| sim.damping[1] = rate)
    }

    /// Changes how the air acts on it.
    pub fn set_aerodynamics(&mut self, aerodynamics: Aerodynamics) -> Result<()> {
        let checked = aerodynamics.check()?;
        self.change(|sim| sim.aerodynamics = checked)
    }

    /// Multiplies the world's gravity for this body.
    pub fn set_gravity_scale(&mut self, scale: f32) -> Result<()> {
        check::finite("gravity_scale", scale)?;
        self.change(|sim| sim.gravity_scale = scale)
    }

    /// Forbids movement along or about some world axes, and stops any that it has.
    pub fn set_locks(&mut self, locks: Locks) -> Result<()> {
        self.change(|sim| {
            sim.locks = locks;
            sim.set_velocity(sim.path.velocity);
        })
    }

    /// Gives it a mass outright, or with `None` goes back to that of its colliders.
    pub fn set_mass_properties(&mut self, mass: Option<MassProperties<D>>) -> Result<()> {
        self.state.bodies[self.index].given_mass = mass.as_ref().map(MassProperties::check).transpose()?;
        self.state.reshape(self.index);
        Ok(())
    }

    /// Pushes its centre of mass throughout the next step.
    pub fn apply_force(&mut self, force: D::Vector) -> Result<()> {
        self.add_force(Twist { linear: check::vector("force", force)?, angular: Spin::zero() })
    }

    /// Pushes at a point throughout the next step.
    pub fn apply_force_at(&mut self, force: D::Vector, point: D::Vector) -> Result<()> {
        self.add_force(self.acting_at(check::vector("force", force)?, point)?)
    }

    /// Twists it throughout the next step.
    pub fn apply_torque(&mut self, torque: D::Angular) -> Result<()> {
        self.add_force(Twist { linear: Vector::zero(), angular: check::spin("torque", torque)? })
    }

    /// Strikes its centre of mass, now.
    pub fn apply_impulse(&mut self, impulse: D::Vector) -> Result<()> {
        self.strike(Twist { linear: check::vector("impulse", impulse)?, angular: Spin::zero() })
    }

    /// Strikes it at a point, now.
    pub fn apply_impulse_at(&mut self, impulse: D::Vector, point: D::Vector) -> Result<()> {
        self.strike(self.acting_at(check::vector("impulse", impulse)?, point)?)
    }

    /// Changes its angular momentum, now.
    pub fn apply_angular_impulse(&mut self, impulse: D::Angular) -> Result<()> {
        self.strike(Twist { linear: Vector::zero(), angular: check::spin("angular_impulse", impulse)? })
    }

    /// Wakes it, and all that it touches.
    pub fn wake(&mut self) {
        self.state.keep_awake(self.index);
    }

    /// Changes your own number. This alone does not wake it.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.state.bodies[self.index].user_data = user_data;
    }

    fn sim(&self) -> &BodySim<D> {
        &self.state.bodies[self.index]
    }

    fn set_max_speeds(&mut self, max_speeds: [f32; 2]) -> Result<()> {
        self.state.bodies[self.index].set_max_speeds(max_speeds)?;
        self.change(|sim| sim.set_velocity(sim.path.velocity))
    }

    fn origin(&self) -> Placement<D> {
        self.sim().origin(self.sim().path.placement)
    }

    fn acting_at(&self, linear: Vector<D>, point: D::Vector) -> Result<Twist<D>> {
        let arm = check::vector("point", point)? - self.sim().path.placement.position;
        Ok(Twist { linear, angular: arm.cross(linear) })
    }

    fn change(&mut self, change: impl FnOnce(&mut BodySim<D>)) -> Result<()> {
        self.wake();
        change(&mut self.state.bodies[self.index]);
        Ok(())
    }

    fn change_velocity(&mut self, velocity: Twist<D>) -> Result<()> {
        self.state.bodies[self.index].goal = Goal::None;
        // Games set an idle paddle's velocity in every frame. What lies on it should still sleep.
        if velocity.is_zero() && self.sim().path.velocity.is_zero() {
            return Ok(());
        }
        self.change(|sim| sim.set_velocity(velocity))
    }

    fn add_force(&mut self, force: Twist<D>) -> Result<()> {
        if force.is_zero() || !self.sim().is_dynamic() || self.sim().is_disabled {
            return Ok(());
        }
        self.change(|sim| sim.force += force)
    }

    fn strike(&mut self, impulse: Twist<D>) -> Result<()> {
        let velocity = self.sim().path.velocity + self.sim().response().to(impulse.linear, impulse.angular);
        if !velocity.is_within(RUNAWAY) {
            return Err(Error::invalid(
                "impulse",
                format!("is too great for this body, whose speed would pass {RUNAWAY:e}"),
            ));
        }
        // It does not move a kinematic body, so it must not call off its move.
        let goal = self.sim().goal;
        self.change_velocity(velocity)?;
        self.state.bodies[self.index].goal = goal;
        Ok(())
    }
}
