//! Builds a joint between bodies that the file has named.

use carom::{BodyId, Drive, Freedom, Joint, JointId, Pose};

use super::{Builder, read};
use crate::model::JointKindFile::{
    self, Ball, Drag, Gear, Generic, Hinge, Pulley, Rod, Rope, Slider, Spring, Weld, Wheel,
};
use crate::model::{DriveFile, FrameFile, FreedomsFile, JointFields, MotorFile};
use crate::space::Space;
use crate::values::{Numbers, Real};
use crate::{Error, Loaded};

pub fn join<D: Space>(scene: &mut Loaded<D>, kind: JointKindFile, file: &JointFields) -> Result<JointId, Error> {
    refuse_strays(kind, file)?;
    let motor = read("motor", file.motor.as_ref(), |file| motor(kind == Slider, file))?;
    let strength = |limit: Option<Real>| limit.map_or(f32::INFINITY, Real::single);
    let mut joint = bare(scene, kind, file)?
        .set(frames(file)?, |joint, [on_a, on_b]| joint.frames(on_a, on_b))
        .set(read("axis", file.axis, D::read_vector)?, Joint::axis)
        .set(limits(file.limits)?, |joint, [low, high]| joint.limits(low, high))
        .set(motor, |joint, (speed, most)| joint.motor(speed, most))
        .set(spring(file.stiffness, file.damping), |joint, (stiffness, damping)| joint.sprung(stiffness, damping))
        .set(file.collide, Joint::collide)
        .set_real(file.cone, Joint::cone)
        .breaks_at(strength(file.break_force), strength(file.break_torque));
    let mut place = None;
    match kind {
        Drag => place = read("target", file.target, D::read_vector)?,
        Ball => joint = joint.set(read("target", file.target, D::read_rotation)?, Joint::pose),
        _ => joint = joint.set(read("target", file.target, |target| target.one("one number"))?, Joint::target),
    }
    if let Some((stiffness, damping)) = spring(file.swing_stiffness, file.swing_damping) {
        let field = if file.swing_stiffness.is_some() { "swing_stiffness" } else { "swing_damping" };
        if D::AXES == 2 {
            return Err(Error::of_field(field, "is only for a ball joint in 3D"));
        }
        // Its motor holds back its swing too.
        let swing = Drive::FREE.sprung(stiffness, damping).set(motor, |drive, (_, most)| drive.motor(0.0, most));
        joint = joint.drive(Freedom::TurnX, swing).drive(Freedom::TurnY, swing);
    }
    let world = scene.world_mut();
    let id = world.join(joint).map_err(|error| in_file_words(kind == Slider, error))?;
    let mut made = world.joint_mut(id).map_err(Error::from_engine)?;
    for (field, freedom, file) in drives(file) {
        let slides = matches!(freedom, Freedom::X | Freedom::Y | Freedom::Z);
        let set = drive(slides, file)
            .and_then(|drive| made.set_drive(freedom, drive).map_err(|error| in_file_words(slides, error)));
        set.map_err(|error| error.within(field))?;
    }
    place.map_or(Ok(()), |place| made.set_target(place)).map_err(Error::from_engine)?;
    made.set_enabled(file.enabled.unwrap_or(true));
    Ok(id)
}

/// The joint without its options.
fn bare<D: Space>(scene: &Loaded<D>, kind: JointKindFile, file: &JointFields) -> Result<Joint<D>, Error> {
    let vector = |field, value| read(field, value, D::read_vector)?.ok_or_else(|| missing(field));
    let x_axis = D::x_axis();
    // Frames take the place of these.
    let placed = |field, value| if has_frames(file) { Ok(x_axis) } else { vector(field, value) };
    let anchor = || placed("anchor", file.anchor);
    let direction = || placed("direction", file.direction);
    let (a, b) = match kind {
        Gear => {
            let ratio = file.ratio.ok_or_else(|| missing("ratio"))?.single();
            return Ok(Joint::gear(joint(scene, "first", &file.first)?, joint(scene, "second", &file.second)?, ratio));
        }
        Drag => body(scene, "body", &file.body).map(|body| (body, body))?,
        _ => (body(scene, "a", &file.a)?, body(scene, "b", &file.b)?),
    };
    Ok(match kind {
        Hinge => Joint::hinge(a, b, anchor()?),
        Ball => Joint::ball(a, b, anchor()?),
        Weld => Joint::weld(a, b, anchor()?),
        Slider => Joint::slider(a, b, anchor()?, direction()?),
        Wheel => Joint::wheel(a, b, anchor()?, direction()?),
        Generic => {
            Joint::generic(a, b, anchor()?, read("direction", file.direction, D::read_vector)?.unwrap_or(x_axis))
        }
        Drag => Joint::drag(b, anchor()?),
        _ => {
            let (from, to) = (vector("anchor_a", file.anchor_a)?, vector("anchor_b", file.anchor_b)?);
            let length = file.length.map_or(D::distance_between(from, to), Real::single);
            match kind {
                Rod => Joint::rod(a, b, from, to),
                Rope => Joint::rope(a, b, from, to, length),
                Pulley => {
                    let over = [vector("over_a", file.over_a)?, vector("over_b", file.over_b)?];
                    Joint::pulley(a, b, [from, to], over, file.ratio.map_or(1.0, Real::single))
                }
                _ => {
                    let (stiffness, damping) =
                        spring(file.stiffness, file.damping).ok_or_else(|| missing("stiffness"))?;
                    Joint::spring(a, b, from, to, length, stiffness, damping)
                }
            }
        }
    })
}

fn has_frames(file: &JointFields) -> bool {
    file.frame_a.is_some() || file.frame_b.is_some()
}

fn frames<D: Space>(file: &JointFields) -> Result<Option<[Pose<D>; 2]>, Error> {
    let pose = |file: &FrameFile| {
        let position = read("position", file.position, D::read_vector)?.unwrap_or_default();
        Ok(Pose::new(position, read("rotation", file.rotation, D::read_rotation)?.unwrap_or_default()))
    };
    match (read("frame_a", file.frame_a.as_ref(), pose)?, read("frame_b", file.frame_b.as_ref(), pose)?) {
        (Some(on_a), Some(on_b)) => Ok(Some([on_a, on_b])),
        (None, None) => Ok(None),
        (on_a, _) => Err(missing(if on_a.is_none() { "frame_a" } else { "frame_b" })),
    }
}

/// Each freedom that the file frees, with the name of its field.
fn drives(file: &JointFields) -> impl Iterator<Item = (&'static str, Freedom, &DriveFile)> {
    const FIELDS: [&str; 6] =
        ["freedoms.x", "freedoms.y", "freedoms.z", "freedoms.turn_x", "freedoms.turn_y", "freedoms.turn_z"];
    let given = file.freedoms.as_deref().into_iter().flat_map(|FreedomsFile { x, y, z, turn_x, turn_y, turn_z }| {
        FIELDS.into_iter().zip(Freedom::ALL).zip([x, y, z, turn_x, turn_y, turn_z])
    });
    let all = given.chain([(("steering", Freedom::STEERING), &file.steering)]);
    all.filter_map(|((field, freedom), drive)| Some((field, freedom, drive.as_ref()?)))
}

fn drive(slides: bool, file: &DriveFile) -> Result<Drive, Error> {
    Ok(Drive::FREE
        .set(limits(file.limits)?, |drive, [low, high]| drive.limits(low, high))
        .set(read("motor", file.motor.as_ref(), |file| motor(slides, file))?, |drive, (speed, most)| {
            drive.motor(speed, most)
        })
        .set(spring(file.stiffness, file.damping), |drive, (stiffness, damping)| drive.sprung(stiffness, damping))
        .set_real(file.target, Drive::target))
}

fn limits(limits: Option<Numbers>) -> Result<Option<[f32; 2]>, Error> {
    read("limits", limits, |limits| limits.several("two numbers, low and high"))
}

fn joint<D: Space>(scene: &Loaded<D>, field: &str, name: &Option<String>) -> Result<JointId, Error> {
    let name = name.as_deref().ok_or_else(|| missing(field))?;
    scene.joint(name).ok_or_else(|| Error::of_field(field, format!("no joint before this one is named \"{name}\"")))
}

fn body<D: Space>(scene: &Loaded<D>, field: &str, name: &Option<String>) -> Result<BodyId, Error> {
    let name = name.as_deref().ok_or_else(|| missing(field))?;
    scene.body(name).ok_or_else(|| Error::of_field(field, format!("no body is named \"{name}\"")))
}

fn spring(stiffness: Option<Real>, damping: Option<Real>) -> Option<(f32, f32)> {
    let or_zero = |value: Option<Real>| value.unwrap_or_default().single();
    stiffness.or(damping).map(|_| (or_zero(stiffness), or_zero(damping)))
}

fn motor(slides: bool, file: &MotorFile) -> Result<(f32, f32), Error> {
    let wanted = motor_limit(slides);
    match (slides, file.max_force, file.max_torque) {
        (true, Some(most), None) | (false, None, Some(most)) => Ok((file.speed.single(), most.single())),
        (_, None, None) => Err(missing(wanted)),
        _ => Err(Error::new(format!(
            "a motor that {} takes `speed` and `{wanted}`",
            if slides { "slides" } else { "turns" }
        ))),
    }
}

fn motor_limit(slides: bool) -> &'static str {
    if slides { "max_force" } else { "max_torque" }
}

/// Refuses a field that this kind of joint would ignore.
fn refuse_strays(kind: JointKindFile, file: &JointFields) -> Result<(), Error> {
    let has_two_anchors = matches!(kind, Rod | Rope | Spring | Pulley);
    let (has_two_bodies, has_motor) = (!matches!(kind, Drag | Gear), matches!(kind, Hinge | Ball | Slider | Wheel));
    let (has_spring, has_axes) =
        (has_motor || matches!(kind, Spring | Drag), has_motor || matches!(kind, Weld | Generic));
    let placing = [("anchor", file.anchor), ("direction", file.direction), ("axis", file.axis)];
    if let Some((field, _)) = placing.into_iter().find(|(_, given)| given.is_some() && has_axes && has_frames(file)) {
        return Err(Error::of_field(field, "would have no effect beside `frame_a` and `frame_b`"));
    }
    let given_and_allowed = [
        ("a", file.a.is_some(), has_two_bodies),
        ("b", file.b.is_some(), has_two_bodies),
        ("collide", file.collide.is_some(), kind != Drag),
        ("body", file.body.is_some(), kind == Drag),
        ("target", file.target.is_some(), has_motor || kind == Drag),
        ("anchor", file.anchor.is_some(), has_axes || kind == Drag),
        ("anchor_a", file.anchor_a.is_some(), has_two_anchors),
        ("anchor_b", file.anchor_b.is_some(), has_two_anchors),
        ("frame_a", file.frame_a.is_some(), has_axes),
        ("frame_b", file.frame_b.is_some(), has_axes),
        ("direction", file.direction.is_some(), matches!(kind, Slider | Wheel | Generic)),
        ("length", file.length.is_some(), matches!(kind, Rope | Spring)),
        ("motor", file.motor.is_some(), has_motor),
        ("stiffness", file.stiffness.is_some(), has_spring),
        ("damping", file.damping.is_some(), has_spring),
        ("swing_stiffness", file.swing_stiffness.is_some(), kind == Ball),
        ("swing_damping", file.swing_damping.is_some(), kind == Ball),
        ("freedoms", file.freedoms.is_some(), kind == Generic),
        ("steering", file.steering.is_some(), kind == Wheel),
        ("first", file.first.is_some(), kind == Gear),
        ("second", file.second.is_some(), kind == Gear),
        ("over_a", file.over_a.is_some(), kind == Pulley),
        ("over_b", file.over_b.is_some(), kind == Pulley),
        ("ratio", file.ratio.is_some(), matches!(kind, Gear | Pulley)),
    ];
    let stray = given_and_allowed.into_iter().find(|&(_, given, allowed)| given && !allowed);
    stray.map_or(Ok(()), |(field, ..)| Err(Error::of_field(field, format!("does not apply to a {}", word(kind)))))
}

/// The engine names a motor's values without the motor, and calls a torque a force.
fn in_file_words(slides: bool, error: carom::Error) -> Error {
    match error {
        carom::Error::Invalid { field: "speed", .. } => Error::from_engine(error).within("motor"),
        carom::Error::Invalid { field: "max_force", reason, .. } => {
            Error::of_field(motor_limit(slides), reason).within("motor")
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
impl Builder for Drive {}
