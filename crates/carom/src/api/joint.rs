//! Describes a joint before it is made.

use std::f32::consts::PI;

use crate::base::{BodyId, Error, Result};
use crate::dynamics::{BodySim, JointSim};
use crate::joints::{Drive, JointKind};
use crate::math::check::SMALLEST;
use crate::math::{Dim, Placement, Rotation, Vector, check};

/// A drag pulls like a critically damped spring of this many radians a second: 5 Hz follows a hand
/// closely without jerking what it holds.
const DRAG_FREQUENCY: f64 = 31.4;
/// A wheel's travel must be at least this far, as a sine, from its axle.
const LEAST_SINE: f64 = 1e-3;

/// A joint to be made. Nothing is checked until [`World::join`](crate::World::join).
///
/// Anchors and directions are in world coordinates, as the bodies stand at that moment. Angles and
/// slides count from there, and are `b`'s relative to `a`. Joined bodies do not collide.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Joint<D: Dim> {
    kind: JointKind,
    pub(super) bodies: [BodyId; 2],
    anchors: [D::Vector; 2],
    direction: Option<D::Vector>,
    axis: Option<D::Vector>,
    length: Option<f32>,
    limits: Option<(f32, f32)>,
    motor: Option<(f32, f32)>,
    spring: Option<(f32, f32)>,
    cone: Option<f32>,
    strength: [f32; 2],
    collides: bool,
    user_data: u64,
}

impl<D: Dim> Joint<D> {
    fn new(kind: JointKind, bodies: [BodyId; 2], anchors: [D::Vector; 2]) -> Self {
        Self {
            kind,
            bodies,
            anchors,
            direction: None,
            axis: None,
            length: None,
            limits: None,
            motor: None,
            spring: None,
            cone: None,
            strength: [f32::INFINITY; 2],
            collides: false,
            user_data: 0,
        }
    }

    /// Lets `b` only turn about an [`axis`](Self::axis) through `anchor`.
    pub fn hinge(a: BodyId, b: BodyId, anchor: D::Vector) -> Self {
        Self::new(JointKind::Hinge, [a, b], [anchor; 2])
    }

    /// Lets `b` only turn about `anchor`, in any direction. In 2D it acts as a hinge.
    pub fn ball(a: BodyId, b: BodyId, anchor: D::Vector) -> Self {
        Self::new(JointKind::Ball, [a, b], [anchor; 2])
    }

    /// Lets `b` only slide along `direction`, which turns with `a`.
    pub fn slider(a: BodyId, b: BodyId, anchor: D::Vector, direction: D::Vector) -> Self {
        Self { direction: Some(direction), ..Self::new(JointKind::Slider, [a, b], [anchor; 2]) }
    }

    /// Holds the two together at `anchor`.
    pub fn weld(a: BodyId, b: BodyId, anchor: D::Vector) -> Self {
        Self::new(JointKind::Weld, [a, b], [anchor; 2])
    }

    /// Lets the wheel `b` spin about its [`axis`](Self::axis) and slide along `direction`. Give it
    /// suspension with [`sprung`](Self::sprung).
    pub fn wheel(a: BodyId, b: BodyId, anchor: D::Vector, direction: D::Vector) -> Self {
        Self { direction: Some(direction), ..Self::new(JointKind::Wheel, [a, b], [anchor; 2]) }
    }

    /// Keeps the anchors as far apart as they are.
    pub fn rod(a: BodyId, b: BodyId, anchor_a: D::Vector, anchor_b: D::Vector) -> Self {
        Self::new(JointKind::Rod, [a, b], [anchor_a, anchor_b])
    }

    /// Keeps the anchors within `length` of each other.
    pub fn rope(a: BodyId, b: BodyId, anchor_a: D::Vector, anchor_b: D::Vector, length: f32) -> Self {
        Self { length: Some(length), ..Self::new(JointKind::Rope, [a, b], [anchor_a, anchor_b]) }
    }

    /// A spring of rest `length` between the anchors. See [`sprung`](Self::sprung).
    pub fn spring(
        a: BodyId,
        b: BodyId,
        anchor_a: D::Vector,
        anchor_b: D::Vector,
        length: f32,
        stiffness: f32,
        damping: f32,
    ) -> Self {
        Self { length: Some(length), ..Self::new(JointKind::Spring, [a, b], [anchor_a, anchor_b]) }
            .sprung(stiffness, damping)
    }

    /// Holds `body` by `point`, as a mouse does, and pulls it toward the place given to
    /// [`JointMut::set_target`](crate::JointMut::set_target).
    pub fn drag(body: BodyId, point: D::Vector) -> Self {
        Self::new(JointKind::Drag, [body; 2], [point; 2])
    }

    /// In 3D: the axis of a hinge, of a wheel, or of a ball joint's cone and twist. The default is +z.
    pub fn axis(self, axis: D::Vector) -> Self {
        Self { axis: Some(axis), ..self }
    }

    /// Bounds a hinge's angle, a ball joint's twist, a slider's or wheel's slide, or a spring's length.
    pub fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: Some((low, high)), ..self }
    }

    /// Drives a hinge, a ball joint's twist, a slider or a wheel's spin at `speed`, with a force or
    /// torque of at most `max_force`. At speed zero it is friction. In 3D it also holds back a ball
    /// joint's swing, with the same torque.
    pub fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some((speed, max_force)), ..self }
    }

    /// Pulls a hinge, a ball joint's twist, a slider or a wheel's slide back to where it started,
    /// with `stiffness × displacement + damping × speed`. For a drag it replaces the default pull.
    /// A spring that swings faster than the step can follow is damped, and keeps its stiffness.
    pub fn sprung(self, stiffness: f32, damping: f32) -> Self {
        Self { spring: Some((stiffness, damping)), ..self }
    }

    /// In 3D: a ball joint's axis may swing by at most this many radians.
    pub fn cone(self, angle: f32) -> Self {
        Self { cone: Some(angle), ..self }
    }

    /// It breaks when its mean force or torque over a step passes these. Either may be infinite.
    pub fn breaks_at(self, force: f32, torque: f32) -> Self {
        Self { strength: [force, torque], ..self }
    }

    /// Whether the two bodies still collide with each other.
    pub fn collide(self, collides: bool) -> Self {
        Self { collides, ..self }
    }

    /// A number of your own, which the engine only hands back.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(super) fn check(&self, bodies: [u32; 2], sims: [&BodySim<D>; 2]) -> Result<JointSim<D>> {
        let is_drag = self.kind == JointKind::Drag;
        if bodies[0] == bodies[1] && !is_drag {
            return Err(Error::invalid("b", "must be another body than a"));
        }
        let has_two = matches!(self.kind, JointKind::Rod | JointKind::Rope | JointKind::Spring);
        let names = if has_two { ["anchor_a", "anchor_b"] } else { ["anchor"; 2] };
        let anchors = [check::vector::<D>(names[0], self.anchors[0])?, check::vector(names[1], self.anchors[1])?];
        let rotation = self.frame()?;
        let frames = [0, 1].map(|side| {
            let frame = Placement { position: anchors[side], rotation };
            if is_drag && side == 0 {
                frame
            } else {
                sims[side].origin(sims[side].path.placement).inverse().carry(&frame)
            }
        });
        for (field, strength) in ["break_force", "break_torque"].into_iter().zip(self.strength) {
            check::within(field, strength, 0.0, f32::INFINITY)?;
        }
        let mut sim = JointSim {
            strength: self.strength.map(f64::from),
            collides: self.collides,
            user_data: self.user_data,
            ..JointSim::new(self.kind, bodies, frames)
        };
        if self.kind == JointKind::Rod {
            sim.length = (anchors[1] - anchors[0]).length();
            if sim.length == 0.0 {
                return Err(Error::invalid(
                    "anchor_b",
                    "must be apart from anchor_a: use a ball joint to pin two points together",
                ));
            }
        }
        self.length.map_or(Ok(()), |length| sim.set_length(length))?;
        self.limits.map_or(Ok(()), |_| sim.set_limits(self.limits))?;
        self.motor.map_or(Ok(()), |_| sim.set_motor(self.motor))?;
        if self.spring.is_some() || is_drag {
            sim.set_spring(self.spring, sims[1])?;
        }
        if let Some(angle) = self.cone {
            sim.require("cone", &[JointKind::Ball][..usize::from(!D::IS_2D)])?;
            sim.cone_cosine = libm::cos(check::within("cone", angle, SMALLEST, PI)?);
            sim.set_drive(Drive::Cone, true);
        }
        Ok(sim)
    }

    /// The rotation that takes x to the direction of sliding and z to the axis of turning.
    fn frame(&self) -> Result<Rotation<D>> {
        let direction = self.direction.map(|direction| check::direction::<D>("direction", direction)).transpose()?;
        if self.axis.is_some()
            && (D::IS_2D || !matches!(self.kind, JointKind::Hinge | JointKind::Ball | JointKind::Wheel))
        {
            return Err(Error::invalid("axis", "is only for a hinge, ball or wheel joint in 3D"));
        }
        if D::IS_2D {
            return Ok(Rotation::onto(direction.unwrap_or(Vector::axis(0)), Vector::zero()));
        }
        let axis = match (self.axis, direction) {
            (Some(axis), _) => check::direction("axis", axis)?,
            (None, Some(direction)) if self.kind == JointKind::Slider => direction.tangents()[0],
            _ => Vector::axis(2),
        };
        let direction = direction.map_or(axis.tangents()[0], |direction| direction.across(axis));
        if direction.length() < LEAST_SINE {
            return Err(Error::invalid("direction", "must not lie along the wheel's axis"));
        }
        Ok(Rotation::onto(direction * (1.0 / direction.length()), axis))
    }
}

/// Each checks all of its input before it changes anything.
impl<D: Dim> JointSim<D> {
    pub(super) fn require(&self, field: &'static str, kinds: &[JointKind]) -> Result<()> {
        let refusal =
            || Error::invalid(field, format!("does not apply to a {:?} joint in {}D", self.layout.kind, D::AXES));
        kinds.contains(&self.layout.kind).then_some(()).ok_or_else(refusal)
    }

    pub(super) fn set_length(&mut self, length: f32) -> Result<()> {
        self.require("length", &[JointKind::Rod, JointKind::Rope, JointKind::Spring])?;
        let is_spring = self.layout.kind == JointKind::Spring;
        self.length = if is_spring { check::not_negative("length", length) } else { check::size("length", length) }?;
        if self.layout.kind == JointKind::Rope {
            self.limits[1] = self.length;
            self.set_drive(Drive::Upper, true);
        }
        Ok(())
    }

    pub(super) fn set_limits(&mut self, limits: Option<(f32, f32)>) -> Result<()> {
        use JointKind::{Ball, Hinge, Slider, Spring, Wheel};
        self.require("limits", &[Hinge, Ball, Slider, Wheel, Spring])?;
        if let Some((low, high)) = limits {
            let checked = [check::finite("limits", low)?, check::finite("limits", high)?];
            if low > high {
                return Err(Error::invalid(
                    "limits",
                    format!("must have the low one first, not {low:?} and then {high:?}"),
                ));
            }
            self.limits = checked;
        }
        [Drive::Lower, Drive::Upper].into_iter().for_each(|drive| self.set_drive(drive, limits.is_some()));
        Ok(())
    }

    pub(super) fn set_motor(&mut self, motor: Option<(f32, f32)>) -> Result<()> {
        self.require("motor", &[JointKind::Hinge, JointKind::Ball, JointKind::Slider, JointKind::Wheel])?;
        if let Some((speed, max_force)) = motor {
            self.motor = [check::finite("speed", speed)?, check::not_negative("max_force", max_force)?];
        }
        self.set_drive(Drive::Motor, motor.is_some());
        let swings = !D::IS_2D && self.layout.kind == JointKind::Ball;
        [Drive::BrakeX, Drive::BrakeY].into_iter().for_each(|drive| self.set_drive(drive, swings && motor.is_some()));
        Ok(())
    }

    pub(super) fn set_spring(&mut self, spring: Option<(f32, f32)>, second: &BodySim<D>) -> Result<()> {
        use JointKind::{Ball, Drag, Hinge, Slider, Spring, Wheel};
        self.require("spring", &[Hinge, Ball, Slider, Wheel, Spring, Drag])?;
        self.spring = match spring {
            Some((stiffness, damping)) => {
                [check::not_negative("stiffness", stiffness)?, check::not_negative("damping", damping)?]
            }
            None => [DRAG_FREQUENCY * DRAG_FREQUENCY, 2.0 * DRAG_FREQUENCY].map(|per_mass| per_mass * second.mass.mass),
        };
        self.set_drive(Drive::Spring, spring.is_some() || self.is_drag());
        Ok(())
    }
}
