//! Describing, reading and changing joints.

use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader, Reply};
use crate::{Rotation, Vector};

choices!(JointKind: Hinge Ball Slider Weld Wheel Rod Rope Spring Drag Generic Gear Pulley);
choices!(Freedom: X Y Z TurnX TurnY TurnZ);

read_as! {
    Motor => |speed: f32, max_force: f32| Motor { speed, max_force };
    Spring => |stiffness: f32, damping: f32| Spring { stiffness, damping };
    Drive => |limits: Option<(f32, f32)>, motor: Option<Motor>, spring: Option<Spring>, target: f32| {
        Drive { limits, motor, spring, target }
    };
}

write_as! {
    Motor => |motor| [motor.speed, motor.max_force];
    Spring => |spring| [spring.stiffness, spring.damping];
    Drive => |drive| [drive.limits, drive.motor, drive.spring, drive.target];
}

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
        Generic(a: BodyId, b: BodyId, anchor: Vector, direction: Vector) => Joint::generic(a, b, anchor, direction),
        Gear(first: JointId, second: JointId, ratio: f32) => Joint::gear(first, second, ratio),
        Pulley(a: BodyId, b: BodyId, anchors: [Vector; 2], over: [Vector; 2], ratio: f32) =>
            Joint::pulley(a, b, anchors, over, ratio),
        Drag(body: BodyId, point: Vector) => Joint::drag(body, point),
    }
}

calls! {
    JointOption(joint: Joint) -> Joint {
        Axis(axis: Vector) => joint.axis(axis),
        Limits(low: f32, high: f32) => joint.limits(low, high),
        Motor(speed: f32, max_force: f32) => joint.motor(speed, max_force),
        Sprung(stiffness: f32, damping: f32) => joint.sprung(stiffness, damping),
        Target(target: f32) => joint.target(target),
        Pose(rotation: Rotation) => joint.pose(rotation),
        Frames(on_a: Pose, on_b: Pose) => joint.frames(on_a, on_b),
        Drive(freedom: Freedom, drive: Drive) => joint.drive(freedom, drive),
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
        FixedPoints => joint.fixed_points(),
        Frames => joint.frames(),
        Travel(freedom: Freedom) => joint.travel(freedom),
        Drive(freedom: Freedom) => joint.drive(freedom),
        IsEnabled => joint.is_enabled(),
        UserData => joint.user_data(),
    }
}

calls! {
    JointEdit(joint: &mut JointMut) -> Reply {
        SetLimits(limits: Option<(f32, f32)>) => joint.set_limits(limits)?,
        SetMotor(motor: Option<(f32, f32)>) => joint.set_motor(motor)?,
        SetSpring(spring: Option<(f32, f32)>) => joint.set_spring(spring)?,
        SetDrive(freedom: Freedom, drive: Option<Drive>) => joint.set_drive(freedom, drive)?,
        SetPose(rotation: Rotation) => joint.set_pose(rotation)?,
        SetEnabled(is_enabled: bool) => joint.set_enabled(is_enabled),
        SetLength(length: f32) => joint.set_length(length)?,
        SetTarget(target: Vector) => joint.set_target(target)?,
    }
}
