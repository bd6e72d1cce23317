//! Describing, reading and changing bodies.

use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader, Reply};
use crate::{Angular, Inertia, Rotation, Vector};

choices!(BodyKind: Dynamic Kinematic Static);
choices!(Preset: Arcade Basketball Bowling Football Golf Pinball Pool Superball TableTennis Tennis Volleyball);

const LOCKS: [Locks; 8] =
    [Locks::X, Locks::Y, Locks::Z, Locks::TURN_X, Locks::TURN_Y, Locks::TURN_Z, Locks::TRANSLATION, Locks::ROTATION];

impl Read for Locks {
    fn read(input: &mut Reader) -> Result<Self> {
        input.options(Locks::NONE, |locks, input| Ok(locks | input.choose(&LOCKS)?))
    }
}

impl Read for Aerodynamics {
    fn read(input: &mut Reader) -> Result<Self> {
        input.options(Aerodynamics::new(), AirOption::run)
    }
}

impl Read for Body {
    fn read(input: &mut Reader) -> Result<Self> {
        let start = NewBody::run(input)?;
        input.options(start, BodyOption::run)
    }
}

read_as! {
    MassProperties => |mass: f32, centre: Vector, inertia: Inertia| MassProperties::new(mass, centre, inertia);
}

write_as! {
    MassProperties => |properties| [properties.mass(), properties.centre(), properties.inertia()];
}

calls! {
    AirOption(air: Aerodynamics) -> Aerodynamics {
        Drag(curve: Curve) => air.drag(curve),
        Lift(curve: Curve) => air.lift(curve),
        SpinDecay(curve: Curve) => air.spin_decay(curve),
        DragBySpin(curve: Curve) => air.drag_by_spin(curve),
        LiftBySpin(curve: Curve) => air.lift_by_spin(curve),
    }
}

calls! {
    NewBody() -> Body {
        OfKind(kind: BodyKind) => Body::new(kind),
        OfPreset(preset: Preset) => Body::preset(preset),
    }
}

calls! {
    BodyOption(body: Body) -> Body {
        With(colliders: Vec<Collider>) => colliders.into_iter().fold(body, Body::with),
        At(position: Vector) => body.at(position),
        Rotated(rotation: Rotation) => body.rotated(rotation),
        Velocity(velocity: Vector) => body.velocity(velocity),
        AngularVelocity(spin: Angular) => body.angular_velocity(spin),
        LinearDamping(damping: f32) => body.linear_damping(damping),
        AngularDamping(damping: f32) => body.angular_damping(damping),
        GravityScale(scale: f32) => body.gravity_scale(scale),
        Locks(locks: Locks) => body.locks(locks),
        MassProperties(properties: MassProperties) => body.mass_properties(properties),
        Aerodynamics(air: Aerodynamics) => body.aerodynamics(air),
        MaxSpeed(speed: f32) => body.max_speed(speed),
        MaxAngularSpeed(speed: f32) => body.max_angular_speed(speed),
        CanSleep(can_sleep: bool) => body.can_sleep(can_sleep),
        UserData(data: u64) => body.user_data(data),
    }
}

calls! {
    BodyRead(body: BodyRef) -> Reply {
        Kind => body.kind(),
        Position => body.position(),
        Rotation => body.rotation(),
        Pose => body.pose(),
        PoseAt(fraction: f32) => body.pose_at(fraction),
        CentreOfMass => body.centre_of_mass(),
        Velocity => body.velocity(),
        VelocityAt(point: Vector) => body.velocity_at(point),
        AngularVelocity => body.angular_velocity(),
        Mass => body.mass(),
        MassProperties => body.mass_properties(),
        KineticEnergy => body.kinetic_energy(),
        IsAsleep => body.is_asleep(),
        CanSleep => body.can_sleep(),
        IsEnabled => body.is_enabled(),
        MaxSpeed => body.max_speed(),
        MaxAngularSpeed => body.max_angular_speed(),
        Contacts => body.contacts().collect::<Vec<_>>(),
        UserData => body.user_data(),
        Colliders => body.colliders().map(|collider| collider.id()).collect::<Vec<_>>(),
    }
}

calls! {
    BodyEdit(body: &mut BodyMut) -> Reply {
        ApplyImpulse(impulse: Vector) => body.apply_impulse(impulse)?,
        ApplyImpulseAt(impulse: Vector, point: Vector) => body.apply_impulse_at(impulse, point)?,
        ApplyAngularImpulse(impulse: Angular) => body.apply_angular_impulse(impulse)?,
        ApplyForce(force: Vector) => body.apply_force(force)?,
        ApplyForceAt(force: Vector, point: Vector) => body.apply_force_at(force, point)?,
        ApplyTorque(torque: Angular) => body.apply_torque(torque)?,
        SetKind(kind: BodyKind) => body.set_kind(kind)?,
        SetPosition(position: Vector) => body.set_position(position)?,
        SetRotation(rotation: Rotation) => body.set_rotation(rotation)?,
        SetPose(pose: Pose) => body.set_pose(pose)?,
        SetVelocity(velocity: Vector) => body.set_velocity(velocity)?,
        SetAngularVelocity(spin: Angular) => body.set_angular_velocity(spin)?,
        SetLinearDamping(damping: f32) => body.set_linear_damping(damping)?,
        SetAngularDamping(damping: f32) => body.set_angular_damping(damping)?,
        SetGravityScale(scale: f32) => body.set_gravity_scale(scale)?,
        SetLocks(locks: Locks) => body.set_locks(locks)?,
        SetMassProperties(properties: Option<MassProperties>) => body.set_mass_properties(properties)?,
        SetAerodynamics(air: Aerodynamics) => body.set_aerodynamics(air)?,
        SetUserData(data: u64) => body.set_user_data(data),
        MoveTo(pose: Pose) => body.move_to(pose)?,
        SetEnabled(is_enabled: bool) => body.set_enabled(is_enabled),
        SetCanSleep(can_sleep: bool) => body.set_can_sleep(can_sleep),
        SetMaxSpeed(speed: f32) => body.set_max_speed(speed)?,
        SetMaxAngularSpeed(speed: f32) => body.set_max_angular_speed(speed)?,
        Wake => body.wake(),
    }
}
