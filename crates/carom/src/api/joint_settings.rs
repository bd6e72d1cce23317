//! Changes a joint's settings. Each call checks all of its input before it changes anything.

use super::{Drive, Freedom, Motor, Spring};
use crate::base::{Error, Result};
use crate::dynamics::{AxisSettings, BodySim, JointSim};
use crate::joints::{JointKind, Role, twist};
use crate::math::{Dim, Vector, check};

/// A drag pulls like a critically damped spring of this many radians a second: 5 Hz follows a hand
/// closely without jerking what it holds.
const DRAG_FREQUENCY: f64 = 31.4;

fn check_drive(drive: &Drive) -> Result<()> {
    if let Some((low, high)) = drive.limits {
        check::finite("limits", low).and(check::finite("limits", high))?;
        if low > high {
            return Err(Error::invalid(
                "limits",
                format!("must have the low one first, not {low:?} and then {high:?}"),
            ));
        }
    }
    let (motor, spring) = (drive.motor.unwrap_or_default(), drive.spring.unwrap_or_default());
    check::finite("speed", motor.speed)?;
    check::not_negative("max_force", motor.max_force)?;
    check::not_negative("stiffness", spring.stiffness)?;
    check::not_negative("damping", spring.damping)?;
    check::finite("target", drive.target).map(drop)
}

impl<D: Dim> JointSim<D> {
    pub(super) fn require(&self, field: &'static str, kinds: &[JointKind]) -> Result<()> {
        let refusal =
            || Error::invalid(field, format!("does not apply to a {:?} joint in {}D", self.layout.kind, D::AXES));
        kinds.contains(&self.layout.kind).then_some(()).ok_or_else(refusal)
    }

    /// `None` if its kind or its dimension has no such freedom.
    pub(super) fn axis_of(&self, freedom: Freedom) -> Option<usize> {
        let axis = match freedom {
            Freedom::TurnZ => twist::<D>(),
            Freedom::Z | Freedom::TurnX | Freedom::TurnY if D::IS_2D => return None,
            _ => freedom as usize,
        };
        self.layout.has_axes().then_some(axis)
    }

    pub(super) fn drive(&self, axis: usize) -> Drive {
        let AxisSettings { limits, motor: [speed, max_force], spring: [stiffness, damping], target } = self.axes[axis];
        Drive {
            limits: self.layout.has(axis, Role::Lower).then_some(limits.into()),
            motor: self.layout.has(axis, Role::Motor).then_some(Motor { speed, max_force }),
            spring: self.layout.has(axis, Role::Spring).then_some(Spring { stiffness, damping }),
            target,
        }
    }

    /// Changes what acts on an axis that is not locked.
    fn change_drive(&mut self, field: &'static str, axis: usize, change: impl FnOnce(Drive) -> Drive) -> Result<()> {
        if self.layout.is_locked(axis) {
            return Err(Error::invalid(field, "does not apply to a freedom that is locked"));
        }
        let drive = change(self.drive(axis));
        check_drive(&drive)?;
        let (motor, spring) = (drive.motor.unwrap_or_default(), drive.spring.unwrap_or_default());
        self.axes[axis] = AxisSettings {
            limits: drive.limits.unwrap_or_default().into(),
            motor: [motor.speed, motor.max_force],
            spring: [spring.stiffness, spring.damping],
            target: drive.target,
        };
        self.set_role(axis, Role::Spring, drive.spring.is_some());
        self.set_role(axis, Role::Motor, drive.motor.is_some());
        self.set_role(axis, Role::Lower, drive.limits.is_some());
        self.set_role(axis, Role::Upper, drive.limits.is_some());
        Ok(())
    }

    pub(super) fn set_drive(&mut self, freedom: Freedom, drive: Option<Drive>) -> Result<()> {
        let kind = self.layout.kind;
        let may_lock = kind == JointKind::Generic || kind == JointKind::Wheel && freedom == Freedom::STEERING;
        let Some(axis) =
            self.axis_of(freedom).filter(|&axis| may_lock || self.layout.is_locked(axis) == drive.is_none())
        else {
            let wish = if drive.is_some() { "free" } else { "locked" };
            return Err(Error::invalid(
                "freedom",
                format!("{freedom:?} cannot be {wish} in a {kind:?} joint in {}D", D::AXES),
            ));
        };
        check_drive(&drive.unwrap_or_default())?;
        let before = self.layout.locked;
        self.layout.locked &= !(1 << axis);
        self.change_drive("freedom", axis, |_| drive.unwrap_or_default())?;
        self.layout.locked |= u8::from(drive.is_none()) << axis;
        if self.layout.locked != before {
            self.unload();
        }
        Ok(())
    }

    pub(super) fn set_length(&mut self, length: f32) -> Result<()> {
        use JointKind::{Pulley, Rod, Rope, Spring};
        self.require("length", &[Rod, Rope, Spring, Pulley])?;
        let is_spring = self.layout.kind == Spring;
        self.length = if is_spring { check::not_negative("length", length) } else { check::size("length", length) }?;
        self.axes[0].target = length;
        if matches!(self.layout.kind, Rope | Pulley) {
            self.axes[0].limits[1] = length;
            self.set_role(0, Role::Upper, true);
        }
        Ok(())
    }

    pub(super) fn set_limits(&mut self, limits: Option<(f32, f32)>) -> Result<()> {
        use JointKind::{Ball, Hinge, Slider, Spring, Wheel};
        self.require("limits", &[Hinge, Ball, Slider, Wheel, Spring])?;
        self.change_drive("limits", self.layout.own_axis::<D>(), |drive| Drive { limits, ..drive })
    }

    pub(super) fn set_motor(&mut self, motor: Option<(f32, f32)>) -> Result<()> {
        self.require("motor", &[JointKind::Hinge, JointKind::Ball, JointKind::Slider, JointKind::Wheel])?;
        let motor = motor.map(|(speed, max_force)| Motor { speed, max_force });
        self.change_drive("motor", self.layout.driven_axis::<D>(), |drive| Drive { motor, ..drive })?;
        let (swings, brake) = (self.layout.kind == JointKind::Ball, motor.map(|motor| Motor { speed: 0.0, ..motor }));
        (D::AXES..twist::<D>())
            .filter(|_| swings)
            .try_for_each(|axis| self.change_drive("motor", axis, |drive| Drive { motor: brake, ..drive }))
    }

    pub(super) fn set_spring(&mut self, spring: Option<(f32, f32)>, second: &BodySim<D>) -> Result<()> {
        use JointKind::{Ball, Drag, Hinge, Slider, Wheel};
        self.require("spring", &[Hinge, Ball, Slider, Wheel, JointKind::Spring, Drag])?;
        let by_mass = |per_mass: f64| (per_mass * second.mass.mass).min(f32::MAX.into()) as f32;
        let pull = self.is_drag().then(|| (by_mass(DRAG_FREQUENCY * DRAG_FREQUENCY), by_mass(2.0 * DRAG_FREQUENCY)));
        let spring = spring.or(pull).map(|(stiffness, damping)| Spring { stiffness, damping });
        let own = self.layout.own_axis::<D>();
        let mut axes = if self.is_drag() { 0..D::AXES } else { own..own + 1 };
        axes.try_for_each(|axis| self.change_drive("spring", axis, |drive| Drive { spring, ..drive }))
    }

    pub(super) fn set_spring_target(&mut self, target: f32) -> Result<()> {
        self.require("target", &[JointKind::Hinge, JointKind::Ball, JointKind::Slider, JointKind::Wheel])?;
        self.change_drive("target", self.layout.own_axis::<D>(), |drive| drive.target(target))
    }

    /// Splits a rotation, which is in the first body's axes, into a twist and then a swing, and makes those the targets.
    pub(super) fn set_pose(&mut self, rotation: D::Rotation) -> Result<()> {
        self.require("pose", &[JointKind::Hinge, JointKind::Ball, JointKind::Wheel, JointKind::Generic])?;
        let frame = self.frames[0].rotation;
        let wanted = frame.inverse().after(check::rotation::<D>(rotation)?).after(frame);
        let twist_angle = if D::IS_2D { wanted.angle() } else { 2.0 * libm::atan2(wanted.0[3], wanted.0[0]) };
        // Of the angles that are whole turns apart, an animation means the nearest to the last.
        let target = &mut self.axes[twist::<D>()].target;
        *target += libm::remainder(twist_angle - f64::from(*target), std::f64::consts::TAU) as f32;
        if !D::IS_2D {
            let axle = wanted.apply(Vector::axis(2));
            let about = Vector::axis(2).cross3(axle);
            let swing = about.direction().unwrap_or(Vector::axis(0)) * libm::atan2(about.length(), axle[2]);
            (0..2).for_each(|axis| self.axes[D::AXES + axis].target = swing[axis] as f32);
        }
        Ok(())
    }
}
