//! Builds a joint between bodies that the file has named.

use carom::{BodyId, Joint, JointId};

use super::{Builder, read};
use crate::model::JointKindFile::{self, Ball, Drag, Hinge, Rod, Rope, Slider, Spring, Weld, Wheel};
use crate::model::{JointFields, MotorFile};
use crate::space::Space;
use crate::values::Real;
use crate::{Error, Loaded};

pub fn join<D: Space>(scene: &mut Loaded<D>, kind: JointKindFile, file: &JointFields) -> Result<JointId, Error> {
    refuse_strays(kind, file)?;
    let limits = read("limits", file.limits, |limits| limits.several::<2>("two numbers, low and high"))?;
    let motor = read("motor", file.motor.as_ref(), |file| motor(kind, file))?;
    let target = read("target", file.target, D::read_vector)?;
    let strength = |limit: Option<Real>| limit.map_or(f32::INFINITY, Real::single);
    let joint = bare(scene, kind, file)?
        .set(read("axis", file.axis, D::read_vector)?, Joint::axis)
        .set(limits, |joint, [low, high]| joint.limits(low, high))
        .set(motor, |joint, (speed, most)| joint.motor(speed, most))
        .set(spring(file), |joint, (stiffness, damping)| joint.sprung(stiffness, damping))
        .set(file.collide, Joint::collide)
        .set_real(file.cone, Joint::cone)
        .breaks_at(strength(file.break_force), strength(file.break_torque));
    let world = scene.world_mut();
    let id = world.join(joint).map_err(|error| in_file_words(kind, error))?;
    if let Some(target) = target {
        world.joint_mut(id).and_then(|mut joint| joint.set_target(target)).map_err(Error::from_engine)?;
    }
    Ok(id)
}

/// The joint without its options.
fn bare<D: Space>(scene: &Loaded<D>, kind: JointKindFile, file: &JointFields) -> Result<Joint<D>, Error> {
    let vector = |field, value| read(field, value, D::read_vector)?.ok_or_else(|| missing(field));
    let anchor = || vector("anchor", file.anchor);
    let direction = || vector("direction", file.direction);
    let (a, b) = match kind {
        Drag => body(scene, "body", &file.body).map(|body| (body, body))?,
        _ => (body(scene, "a", &file.a)?, body(scene, "b", &file.b)?),
    };
    Ok(match kind {
        Hinge => Joint::hinge(a, b, anchor()?),
        Ball => Joint::ball(a, b, anchor()?),
        Weld => Joint::weld(a, b, anchor()?),
        Slider => Joint::slider(a, b, anchor()?, direction()?),
        Wheel => Joint::wheel(a, b, anchor()?, direction()?),
        Drag => Joint::drag(b, anchor()?),
        Rod | Rope | Spring => {
            let (from, to) = (vector("anchor_a", file.anchor_a)?, vector("anchor_b", file.anchor_b)?);
            let length = file.length.map_or(D::distance_between(from, to), Real::single);
            match kind {
                Rod => Joint::rod(a, b, from, to),
                Rope => Joint::rope(a, b, from, to, length),
                _ => {
                    let (stiffness, damping) = spring(file).ok_or_else(|| missing("stiffness"))?;
                    Joint::spring(a, b, from, to, length, stiffness, damping)
                }
            }
        }
    })
}

fn body<D: Space>(scene: &Loaded<D>, field: &str, name: &Option<String>) -> Result<BodyId, Error> {
    let name = name.as_deref().ok_or_else(|| missing(field))?;
    scene.body(name).ok_or_else(|| Error::of_field(field, format!("no body is named \"{name}\"")))
}

fn spring(file: &JointFields) -> Option<(f32, f32)> {
    let or_zero = |value: Option<Real>| value.unwrap_or_default().single();
    file.stiffness.or(file.damping).map(|_| (or_zero(file.stiffness), or_zero(file.damping)))
}

fn motor(kind: JointKindFile, file: &MotorFile) -> Result<(f32, f32), Error> {
    let wanted = motor_limit(kind);
    match (kind == Slider, file.max_force, file.max_torque) {
        (true, Some(most), None) | (false, None, Some(most)) => Ok((file.speed.single(), most.single())),
        (_, None, None) => Err(missing(wanted)),
        _ => Err(Error::new(format!("a {}'s motor takes `speed` and `{wanted}`", word(kind)))),
    }
}

fn motor_limit(kind: JointKindFile) -> &'static str {
    if kind == Slider { "max_force" } else { "max_torque" }
}

/// Refuses a field that this kind of joint would ignore.
fn refuse_strays(kind: JointKindFile, file: &JointFields) -> Result<(), Error> {
    let has_two_anchors = matches!(kind, Rod | Rope | Spring);
    let has_motor = matches!(kind, Hinge | Ball | Slider | Wheel);
    let has_spring = has_motor || matches!(kind, Spring | Drag);
    let given_and_allowed = [
        ("a", file.a.is_some(), kind != Drag),
        ("b", file.b.is_some(), kind != Drag),
        ("collide", file.collide.is_some(), kind != Drag),
        ("body", file.body.is_some(), kind == Drag),
        ("target", file.target.is_some(), kind == Drag),
        ("anchor", file.anchor.is_some(), !has_two_anchors),
        ("anchor_a", file.anchor_a.is_some(), has_two_anchors),
        ("anchor_b", file.anchor_b.is_some(), has_two_anchors),
        ("direction", file.direction.is_some(), matches!(kind, Slider | Wheel)),
        ("length", file.length.is_some(), matches!(kind, Rope | Spring)),
        ("motor", file.motor.is_some(), has_motor),
        ("stiffness", file.stiffness.is_some(), has_spring),
        ("damping", file.damping.is_some(), has_spring),
    ];
    let stray = given_and_allowed.into_iter().find(|&(_, given, allowed)| given && !allowed);
    stray.map_or(Ok(()), |(field, ..)| Err(Error::of_field(field, format!("does not apply to a {}", word(kind)))))
}

/// The engine names a motor's values without the motor, and calls a torque a force.
fn in_file_words(kind: JointKindFile, error: carom::Error) -> Error {
    match error {
        carom::Error::Invalid { field: "speed", .. } => Error::from_engine(error).within("motor"),
        carom::Error::Invalid { field: "max_force", reason, .. } => {
            Error::of_field(motor_limit(kind), reason).within("motor")
        }
        other => Error::from_engine(other),
    }
}

fn word(kind: JointKindFile) -> String {
    format!("{kind:?} joint").to_lowercase()
}

fn missing(field: &str) -> Error {
    Error::of_field(field, "is missing")
}

impl<D: Space> Builder for Joint<D> {}
