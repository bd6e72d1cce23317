//! Joints in the lasting part of a snapshot.

use carom_codec::{Read, Stored, require, stored_enum, stored_struct};

use super::codec::{Reader, Snap, Writer, stored_fields};
use crate::dynamics::{AxisSettings, JointSim, Transmission};
use crate::joints::{JointKind, Layout, Role, twist};
use crate::math::Dim;
use crate::world::State;

stored_enum! { Snap:
    [] JointKind {
        0: Hinge, 1: Ball, 2: Slider, 3: Weld, 4: Wheel, 5: Rod, 6: Rope, 7: Spring, 8: Drag, 9: Generic, 10: Gear,
        11: Pulley,
    }
}
stored_struct! { Snap:
    [] Layout { kind, locked, form, drives }
    [] AxisSettings { limits, motor, spring, target }
    [D: Dim] Transmission<D> { ratio, overs, joints, travels, slip }
}
stored_fields!(put_start, get_start, JointSim<D>: bodies, frames, angle);
stored_fields!(put_end, get_end, JointSim<D>: length, cone_cosine, strength, collides, user_data);

pub fn put<D: Dim>(joint: &JointSim<D>, out: &mut Writer) {
    (joint.layout, joint.is_enabled).write(out);
    put_start(joint, out);
    put_end(joint, out);
    (0..D::FREEDOMS).filter(|&axis| !joint.layout.is_locked(axis)).for_each(|axis| joint.axes[axis].write(out));
    joint.layout.is_transmission().then_some(joint.transmission).write(out);
}

pub fn get<D: Dim>(joint: &mut JointSim<D>, input: &mut Reader<'_>, format: u32) -> Read<()> {
    if format < 3 {
        return get_with_one_drive(joint, input);
    }
    (joint.layout, joint.is_enabled) = input.get()?;
    get_start(joint, input)?;
    get_end(joint, input)?;
    for axis in 0..D::FREEDOMS {
        if !joint.layout.is_locked(axis) {
            joint.axes[axis] = input.get()?;
        }
    }
    joint.transmission = input.get::<Option<_>>()?.unwrap_or(joint.transmission);
    Ok(())
}

/// Formats 1 and 2 have one set of limits, one motor and one spring, whose axes follow from the kind. A bit says which
/// are there: the spring, the motor, each limit, the cone, and two brakes on a ball joint's swing.
fn get_with_one_drive<D: Dim>(joint: &mut JointSim<D>, input: &mut Reader<'_>) -> Read<()> {
    let (kind, bits): (JointKind, u8) = input.get()?;
    require(kind <= JointKind::Drag && bits >> 7 == 0 && (bits >> 5 == 0 || !D::IS_2D), "a joint")?;
    joint.layout = Layout::new::<D>(kind);
    get_start(joint, input)?;
    let [limits, motor, spring] = input.get::<[[f64; 2]; 3]>()?.map(|pair| pair.map(|value| value as f32));
    get_end(joint, input)?;
    let (own, driven) = (joint.layout.own_axis::<D>(), joint.layout.driven_axis::<D>());
    for (axis, settings) in joint.axes.as_mut().iter_mut().enumerate() {
        let speed = if axis == driven { motor[0] } else { 0.0 };
        *settings = AxisSettings { limits, motor: [speed, motor[1]], spring, target: joint.length as f32 };
    }
    let rows = [
        (own, Role::Spring),
        (driven, Role::Motor),
        (own, Role::Lower),
        (own, Role::Upper),
        (own, Role::Cone),
        (twist::<D>() - 2, Role::Motor),
        (twist::<D>() - 1, Role::Motor),
    ];
    for (_, (axis, role)) in rows.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1) {
        joint.layout.set(axis, role, true);
    }
    (0..D::AXES).filter(|_| kind == JointKind::Drag).for_each(|axis| joint.layout.set(axis, Role::Spring, true));
    Ok(())
}

/// Whether a gear names two hinges or sliders that move its bodies.
pub fn has_its_joints<D: Dim>(state: &State<D>, gear: &JointSim<D>) -> bool {
    gear.transmission.joints.into_iter().zip(gear.bodies).all(|(joint, body)| {
        state.joints.holds(joint)
            && matches!(state.joints[joint].layout.kind, JointKind::Hinge | JointKind::Slider)
            && state.joints[joint].bodies.contains(&body)
    })
}
