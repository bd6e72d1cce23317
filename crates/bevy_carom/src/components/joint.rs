//! The component that describes a joint.

use crate::base::{Dimension, builders::builders};
use bevy::prelude::*;
use carom::JointKind;

/// Joins two bodies, `a` and `b`. Put it on an entity of its own, or on one of them.
///
/// Anchors are in their body's frame, scale included, as a child's translation is. A joint's only
/// anchor is in `b`'s frame, and its direction and axis are in `a`'s. Angles and slides are `b`'s
/// relative to `a`, and count from how the two stand when they are joined.
///
/// Edits of `limits`, `motor`, `spring`, `length` and `target` adjust the joint. Any other edit makes
/// it afresh, as the bodies then stand. [`Physics::joint`](crate::Physics::joint) reads its reactions.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint<D: Dimension> {
    pub(crate) kind: JointKind,
    pub(crate) anchors: [D::Vector; 2],
    pub(crate) direction: D::Vector,
    pub(crate) axis: Option<D::Vector>,
    /// `a` and `b`. A drag has its one body twice.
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
            collide: false,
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

    builders! {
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
