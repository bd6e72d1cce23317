//! Describes a joint before it is made.

use std::f32::consts::PI;

use super::{Drive, Freedom};
use crate::base::{BodyId, Error, JointId, Result};
use crate::dynamics::{BodySim, JointSim};
use crate::joints::{JointKind, Role};
use crate::math::check::SMALLEST;
use crate::math::{Dim, Placement, Pose, Rotation, Vector, check};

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
    target: Option<f32>,
    pose: Option<D::Rotation>,
    frames: Option<[Pose<D>; 2]>,
    /// By freedom.
    drives: [Option<Drive>; 6],
    /// A pulley's fixed points.
    overs: [D::Vector; 2],
    pub(super) ratio: f32,
    /// A gear's two joints. It has no `bodies` until it is made.
    pub(super) geared: Option<[JointId; 2]>,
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
            target: None,
            pose: None,
            frames: None,
            drives: [None; 6],
            overs: anchors,
            ratio: 1.0,
            geared: None,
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

    /// Holds the two together at `anchor`, but for each freedom that is given a [`drive`](Self::drive).
    /// `direction` is the x axis of its frame, and in 3D [`axis`](Self::axis) is the z axis.
    pub fn generic(a: BodyId, b: BodyId, anchor: D::Vector, direction: D::Vector) -> Self {
        Self { direction: Some(direction), ..Self::new(JointKind::Generic, [a, b], [anchor; 2]) }
    }

    /// Keeps the travel of `second` at `ratio` times that of `first`, from where they stand. Each is a hinge or a slider.
    /// The two must be mounted on static bodies, or share a body. It is removed with either of them.
    pub fn gear(first: JointId, second: JointId, ratio: f32) -> Self {
        let unused = Self::new(JointKind::Gear, [BodyId::from_bits(0); 2], [Vector::<D>::zero().export(); 2]);
        Self { geared: Some([first, second]), ratio, ..unused }
    }

    /// A rope from each body's anchor up to its fixed point, `over`. The length on `a`'s side, plus `ratio` times that
    /// on `b`'s, never grows. The two bodies still collide.
    pub fn pulley(a: BodyId, b: BodyId, anchors: [D::Vector; 2], over: [D::Vector; 2], ratio: f32) -> Self {
        Self { overs: over, ratio, collides: true, ..Self::new(JointKind::Pulley, [a, b], anchors) }
    }

    /// Places it by a frame in each body's own space, in place of its anchors, direction and axis. Angles and slides
    /// then count from where the two frames coincide, wherever the bodies stand. In each frame, x is the direction of
    /// sliding and z is the axis of turning.
    pub fn frames(self, on_a: Pose<D>, on_b: Pose<D>) -> Self {
        Self { frames: Some([on_a, on_b]), ..self }
    }

    /// Frees one freedom, and says what acts on it. This is for a generic joint, for the swing of a ball joint, and for
    /// [steering](Freedom::STEERING) a wheel. It replaces what other options have set for that freedom.
    pub fn drive(mut self, freedom: Freedom, drive: Drive) -> Self {
        self.drives[freedom as usize] = Some(drive);
        self
    }

    /// The angle or slide to which [`sprung`](Self::sprung) pulls.
    pub fn target(self, target: f32) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The rotation to which the springs of its turns pull. See [`JointMut::set_pose`](crate::JointMut::set_pose).
    pub fn pose(self, rotation: D::Rotation) -> Self {
        Self { pose: Some(rotation), ..self }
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

    /// Pulls a hinge, a ball joint's twist, a slider or a wheel's slide to its [`target`](Self::target),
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

    /// The joint between these bodies, without its options.
    pub(super) fn place(&self, bodies: [u32; 2], sims: [&BodySim<D>; 2]) -> Result<JointSim<D>> {
        use JointKind::{Drag, Pulley, Rod, Rope, Spring};
        if bodies[0] == bodies[1] && self.kind != Drag {
            return Err(Error::invalid("b", "must be another body than a"));
        }
        let has_two = matches!(self.kind, Rod | Rope | Spring | Pulley);
        let names = if has_two { ["anchor_a", "anchor_b"] } else { ["anchor"; 2] };
        let mut anchors = [check::vector::<D>(names[0], self.anchors[0])?, check::vector(names[1], self.anchors[1])?];
        let (rotation, origins) = (self.frame()?, sims.map(|sim| sim.origin(sim.path.placement)));
        let mut frames =
            [0, 1].map(|side| origins[side].inverse().carry(&Placement { position: anchors[side], rotation }));
        if let Some([on_a, on_b]) = &self.frames {
            frames = [check::placement(on_a)?, check::placement(on_b)?];
            anchors = [0, 1].map(|side| origins[side].apply(frames[side].position));
        }
        if self.kind == Drag {
            frames[0] = Placement { position: anchors[1], rotation };
        }
        let mut sim = JointSim::new(self.kind, bodies, frames);
        if self.kind == Rod {
            sim.length = (anchors[1] - anchors[0]).length();
            if sim.length == 0.0 {
                return Err(Error::invalid(
                    "anchor_b",
                    "must be apart from anchor_a: use a ball joint to pin two points together",
                ));
            }
        } else if self.kind == Pulley {
            let overs = [check::vector::<D>("over_a", self.overs[0])?, check::vector("over_b", self.overs[1])?];
            let [first, second] = [0, 1].map(|side| (anchors[side] - overs[side]).length());
            sim.transmission.overs = overs;
            sim.transmission.ratio = check::size("ratio", self.ratio)?;
            if first + second == 0.0 {
                return Err(Error::invalid("over_a", "must be apart from anchor_a, or over_b from anchor_b"));
            }
            sim.set_length((first + sim.transmission.ratio * second) as f32)?;
        }
        Ok(sim)
    }

    /// Gives a joint its options. `second` is its second body.
    pub(super) fn equip(&self, mut sim: JointSim<D>, second: &BodySim<D>) -> Result<JointSim<D>> {
        for (field, strength) in ["break_force", "break_torque"].into_iter().zip(self.strength) {
            check::within(field, strength, 0.0, f32::INFINITY)?;
        }
        sim.strength = self.strength.map(f64::from);
        sim.collides = self.collides;
        sim.user_data = self.user_data;
        if self.geared.is_some() && (self.frames.is_some() || self.axis.is_some()) {
            sim.require(if self.axis.is_some() { "axis" } else { "frames" }, &[])?;
        }
        self.length.map_or(Ok(()), |length| sim.set_length(length))?;
        self.limits.map_or(Ok(()), |_| sim.set_limits(self.limits))?;
        self.motor.map_or(Ok(()), |_| sim.set_motor(self.motor))?;
        if self.spring.is_some() || sim.is_drag() {
            sim.set_spring(self.spring, second)?;
        }
        if let Some(angle) = self.cone {
            sim.require("cone", &[JointKind::Ball][..usize::from(!D::IS_2D)])?;
            sim.cone_cosine = libm::cos(check::within("cone", angle, SMALLEST, PI)?);
            sim.set_role(0, Role::Cone, true);
        }
        self.target.map_or(Ok(()), |target| sim.set_spring_target(target))?;
        for (freedom, drive) in Freedom::ALL.into_iter().zip(self.drives).filter(|(_, drive)| drive.is_some()) {
            sim.set_drive(freedom, drive)?;
        }
        self.pose.map_or(Ok(()), |rotation| sim.set_pose(rotation))?;
        Ok(sim)
    }

    /// The rotation that takes x to the direction of sliding and z to the axis of turning.
    fn frame(&self) -> Result<Rotation<D>> {
        let direction = self.direction.map(|direction| check::direction::<D>("direction", direction)).transpose()?;
        if self.axis.is_some()
            && (D::IS_2D
                || !matches!(self.kind, JointKind::Hinge | JointKind::Ball | JointKind::Wheel | JointKind::Generic))
        {
            return Err(Error::invalid("axis", "is only for a hinge, ball, wheel or generic joint in 3D"));
        }
        if D::IS_2D {
            return Ok(Rotation::onto(direction.unwrap_or(Vector::axis(0)), Vector::zero()));
        }
        let axis = match (self.axis, direction) {
            (Some(axis), _) => check::direction("axis", axis)?,
            (None, Some(direction)) if self.kind == JointKind::Slider => direction.tangents()[0],
            (None, Some(direction)) if self.kind == JointKind::Generic => {
                let z = Vector::axis(2).across(direction);
                z.direction().filter(|_| z.length() >= LEAST_SINE).unwrap_or(direction.tangents()[0])
            }
            _ => Vector::axis(2),
        };
        let direction = direction.map_or(axis.tangents()[0], |direction| direction.across(axis));
        if direction.length() < LEAST_SINE {
            return Err(Error::invalid("direction", "must not lie along the joint's axis"));
        }
        Ok(Rotation::onto(direction * (1.0 / direction.length()), axis))
    }
}
