//! Describing, reading and changing joints.

use crate::Vector;
use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader, Reply};

choices!(JointKind: Hinge Ball Slider Weld Wheel Rod Rope Spring Drag);

impl Read for Joint {
    fn read(input: &mut Reader) -> Result<Self> {
        let start = NewJoint::run(input)?;
        input.options(start, JointOption::run)
    }
}

calls! {
    NewJoint() -> Joint {
        Hinge(a: BodyId, b: BodyId, anchor: Vector) => Joint::hinge(a, b, anchor),
        Ball(a: BodyId, b: BodyId, anchor: Vector) => Joint::ball(a, b, anchor),
        Slider(a: BodyId, b: BodyId, anchor: Vector, direction: Vector) => Joint::slider(a, b, anchor, direction),
        Weld(a: BodyId, b: BodyId, anchor: Vector) => Joint::weld(a, b, anchor),
        Wheel(a: BodyId, b: BodyId, anchor: Vector, direction: Vector) => Joint::wheel(a, b, anchor, direction),
        Rod(a: BodyId, b: BodyId, on_a: Vector, on_b: Vector) => Joint::rod(a, b, on_a, on_b),
        Rope(a: BodyId, b: BodyId, on_a: Vector, on_b: Vector, length: f32) => Joint::rope(a, b, on_a, on_b, length),
        Spring(a: BodyId, b: BodyId, on_a: Vector, on_b: Vector, length: f32, stiffness: f32, damping: f32) =>
            Joint::spring(a, b, on_a, on_b, length, stiffness, damping),
        Drag(body: BodyId, point: Vector) => Joint::drag(body, point),
    }
}

calls! {
    JointOption(joint: Joint) -> Joint {
        Axis(axis: Vector) => joint.axis(axis),
        Limits(low: f32, high: f32) => joint.limits(low, high),
        Motor(speed: f32, max_force: f32) => joint.motor(speed, max_force),
        Sprung(stiffness: f32, damping: f32) => joint.sprung(stiffness, damping),
        Cone(angle: f32) => joint.cone(angle),
        BreaksAt(force: f32, torque: f32) => joint.breaks_at(force, torque),
        Collide(collides: bool) => joint.collide(collides),
        UserData(data: u64) => joint.user_data(data),
    }
}

calls! {
    JointRead(joint: JointRef) -> Reply {
        Kind => joint.kind(),
        Bodies => joint.bodies(),
        Anchors => joint.anchors(),
        Angle => joint.angle(),
        Distance => joint.distance(),
        Force => joint.force(),
        Torque => joint.torque(),
        UserData => joint.user_data(),
    }
}

calls! {
    JointEdit(joint: &mut JointMut) -> Reply {
        SetLimits(limits: Option<(f32, f32)>) => joint.set_limits(limits)?,
        SetMotor(motor: Option<(f32, f32)>) => joint.set_motor(motor)?,
        SetSpring(spring: Option<(f32, f32)>) => joint.set_spring(spring)?,
        SetLength(length: f32) => joint.set_length(length)?,
        SetTarget(target: Vector) => joint.set_target(target)?,
    }
}
