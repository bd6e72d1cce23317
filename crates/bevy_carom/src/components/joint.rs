//! The component that describes a joint.

use crate::base::reflection::{Opaque, named_by_dimension};
use crate::base::{Dimension, builders::builders};
use bevy::prelude::*;
use carom::{Drive, Freedom, JointKind, Pose};
use std::ops::{Index, IndexMut};

/// Joins two bodies, `a` and `b`. Put it on an entity of its own, or on one of them.
///
/// Anchors are in their body's frame, scale included, as a child's translation is. A joint's only
/// anchor is in `b`'s frame, and its direction and axis are in `a`'s. Angles and slides are `b`'s
/// relative to `a`, and count from how the two stand when they are joined.
///
/// An edit keeps that count, unless it names other bodies. [`Physics::joint`](crate::Physics::joint) reads its reactions.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
#[non_exhaustive]
pub struct Joint<D: Dimension> {
    #[reflect(remote = Opaque<JointKind>)]
    pub(crate) kind: JointKind,
    pub(crate) anchors: [D::Vector; 2],
    pub(crate) direction: D::Vector,
    pub(crate) axis: Option<D::Vector>,
    #[reflect(remote = Opaque<Option<[Pose<D>; 2]>>)]
    pub(crate) frames: Option<[Pose<D>; 2]>,
    /// A pulley's fixed points, in world space.
    pub(crate) over: [D::Vector; 2],
    /// `a` and `b`. A drag has its one body twice, and a gear has its two joints.
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_bits"))]
    pub bodies: [Entity; 2],
    /// The least and greatest angle, slide or spring length.
    pub limits: Option<(f32, f32)>,
    /// The motor's speed, and its greatest force or torque.
    pub motor: Option<(f32, f32)>,
    /// Stiffness and damping.
    pub spring: Option<(f32, f32)>,
    /// The length of a rod or a rope, or the rest length of a spring.
    pub length: Option<f32>,
    /// Where a drag pulls to, in world space.
    pub target: Option<D::Vector>,
    /// How far a 3D ball joint's axis may swing, in radians.
    pub cone: Option<f32>,
    /// The force and the torque past which it breaks.
    pub strength: (f32, f32),
    /// Whether the two bodies still collide with each other.
    pub collide: bool,
    /// What acts on each [`Freedom`], by its place in [`Freedom::ALL`]. It replaces the other fields for that freedom.
    /// `joint[freedom]` is the same.
    #[reflect(remote = Opaque<[Option<Drive>; 6]>)]
    pub drives: [Option<Drive>; 6],
    /// The rotation of `b`, in `a`'s axes, to which the springs of its turns pull.
    pub pose: Option<D::Rotation>,
    /// Of a gear or a pulley.
    pub ratio: f32,
    /// A disabled joint holds nothing, and keeps its frames.
    pub enabled: bool,
}

impl<D: Dimension> Joint<D> {
    fn new(kind: JointKind, bodies: [Entity; 2], anchors: [D::Vector; 2]) -> Self {
        Self {
            kind,
            bodies,
            anchors,
            direction: default(),
            axis: None,
            limits: None,
            motor: None,
            spring: None,
            length: None,
            target: None,
            cone: None,
            strength: (f32::INFINITY, f32::INFINITY),
            collide: kind == JointKind::Pulley,
            frames: None,
            over: default(),
            drives: [None; 6],
            pose: None,
            ratio: 1.0,
            enabled: true,
        }
    }

    /// Lets `b` only turn about an [`axis`](Self::axis) through its `anchor`.
    pub fn hinge(a: Entity, b: Entity, anchor: D::Vector) -> Self {
        Self::new(JointKind::Hinge, [a, b], [anchor; 2])
    }

    /// Lets `b` turn any way about its `anchor`. In 2D it is a hinge.
    pub fn ball(a: Entity, b: Entity, anchor: D::Vector) -> Self {
        Self::new(JointKind::Ball, [a, b], [anchor; 2])
    }

    /// Lets `b` only slide along `direction`.
    pub fn slider(a: Entity, b: Entity, anchor: D::Vector, direction: D::Vector) -> Self {
        Self { direction, ..Self::new(JointKind::Slider, [a, b], [anchor; 2]) }
    }

    /// Holds the two together at `b`'s `anchor`.
    pub fn weld(a: Entity, b: Entity, anchor: D::Vector) -> Self {
        Self::new(JointKind::Weld, [a, b], [anchor; 2])
    }

    /// Lets the wheel `b` spin about its `anchor` and slide along `direction`.
    pub fn wheel(a: Entity, b: Entity, anchor: D::Vector, direction: D::Vector) -> Self {
        Self { direction, ..Self::new(JointKind::Wheel, [a, b], [anchor; 2]) }
    }

    /// Keeps a point of each body as far apart as they are.
    pub fn rod(a: Entity, b: Entity, anchor_a: D::Vector, anchor_b: D::Vector) -> Self {
        Self::new(JointKind::Rod, [a, b], [anchor_a, anchor_b])
    }

    /// Keeps a point of each body within `length` of the other.
    pub fn rope(a: Entity, b: Entity, anchor_a: D::Vector, anchor_b: D::Vector, length: f32) -> Self {
        Self { kind: JointKind::Rope, length: Some(length), ..Self::rod(a, b, anchor_a, anchor_b) }
    }

    /// A spring of rest `length` between a point of each body.
    pub fn spring(
        a: Entity,
        b: Entity,
        anchor_a: D::Vector,
        anchor_b: D::Vector,
        length: f32,
        stiffness: f32,
        damping: f32,
    ) -> Self {
        Self { kind: JointKind::Spring, ..Self::rope(a, b, anchor_a, anchor_b, length) }.sprung(stiffness, damping)
    }

    /// Holds `body` by its `anchor`, as a mouse does, and pulls it toward `target` once that is set.
    pub fn drag(body: Entity, anchor: D::Vector) -> Self {
        Self::new(JointKind::Drag, [body; 2], [anchor; 2])
    }

    /// Holds the two together at `b`'s `anchor`, but for each freedom that is given a [`drive`](Self::drive).
    /// `direction` is the x axis of its frame.
    pub fn generic(a: Entity, b: Entity, anchor: D::Vector, direction: D::Vector) -> Self {
        Self { direction, ..Self::new(JointKind::Generic, [a, b], [anchor; 2]) }
    }

    /// Keeps the travel of the joint on the entity `second` at `ratio` times that of `first`. See [`carom::Joint::gear`].
    pub fn gear(first: Entity, second: Entity, ratio: f32) -> Self {
        Self { ratio, ..Self::new(JointKind::Gear, [first, second], default()) }
    }

    /// A rope from a point of each body up to its fixed point, `over`, in world space. See [`carom::Joint::pulley`].
    pub fn pulley(a: Entity, b: Entity, anchors: [D::Vector; 2], over: [D::Vector; 2], ratio: f32) -> Self {
        Self { over, ratio, ..Self::new(JointKind::Pulley, [a, b], anchors) }
    }

    /// Frees one freedom, and says what acts on it. See [`carom::Joint::drive`].
    pub fn drive(mut self, freedom: Freedom, drive: Drive) -> Self {
        self[freedom] = Some(drive);
        self
    }

    builders! {
        /// Places it by a frame on each body, in place of its anchors, direction and axis. See [`carom::Joint::frames`].
        frames(on_a: Pose<D>, on_b: Pose<D>) => frames = Some([on_a, on_b]);
        /// Aims the springs of its turns at a rotation of `b`, in `a`'s axes.
        pose(rotation: D::Rotation) => pose = Some(rotation);
        /// In 3D: the axis of a hinge, a wheel, or a ball joint's cone and twist. The default is `a`'s +z.
        axis(axis: D::Vector) => axis = Some(axis);
        /// Bounds the angle of a hinge or ball joint, the slide of a slider or wheel, or a spring's length.
        limits(low: f32, high: f32) => limits = Some((low, high));
        /// Drives a hinge, ball joint, slider or wheel at `speed`, with at most this force or torque.
        motor(speed: f32, max_force: f32) => motor = Some((speed, max_force));
        /// Pulls a hinge, ball joint, slider or wheel back to its start, or sets how hard a drag pulls.
        sprung(stiffness: f32, damping: f32) => spring = Some((stiffness, damping));
        /// In 3D: lets a ball joint's axis swing by at most this many radians.
        cone(angle: f32) => cone = Some(angle);
        /// Has it break, with a [`JointEnded`](crate::JointEnded), past these. Either may be infinite.
        breaks_at(force: f32, torque: f32) => strength = (force, torque);
        /// Sets whether the two bodies still collide with each other. By default they do not.
        collide(collide: bool) => collide = collide;
    }
}

impl<D: Dimension> Index<Freedom> for Joint<D> {
    type Output = Option<Drive>;

    fn index(&self, freedom: Freedom) -> &Option<Drive> {
        &self.drives[freedom as usize]
    }
}

impl<D: Dimension> IndexMut<Freedom> for Joint<D> {
    fn index_mut(&mut self, freedom: Freedom) -> &mut Option<Drive> {
        &mut self.drives[freedom as usize]
    }
}

/// Bevy's own serde for entities needs a feature that would be forced on all of its crates.
#[cfg(feature = "serde")]
mod entity_bits {
    use bevy::prelude::Entity;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(entities: &[Entity; 2], serializer: S) -> Result<S::Ok, S::Error> {
        entities.map(Entity::to_bits).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Entity; 2], D::Error> {
        let [a, b] = <[u64; 2]>::deserialize(deserializer)?.map(Entity::try_from_bits);
        a.zip(b).map(Into::into).ok_or_else(|| Error::custom("bodies: these are not the bits of entities"))
    }
}

named_by_dimension!(Joint);
