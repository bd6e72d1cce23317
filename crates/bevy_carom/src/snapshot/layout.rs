//! The order in which each type's parts are stored. Any change here needs a new version of the format.

use super::saved_entity::{Components, SavedEntity};
use crate::{
    base::{Dimension, stored::Format},
    components::{Aerodynamics, Body, Character, Collider, ConstantForce, Joint, Surface, Vehicle, Velocity, Weight},
    events::ColliderEntities,
    hit::Hit,
    physics::{BodyLink, ColliderDef, ColliderLink, JointLink, Push, PushKind},
};
use bevy::prelude::*;
use carom::{
    BodyId, BodyKind, ColliderId, Combine, Curve, Drive, Fluid, FrictionMap, JointId, JointKind, Layers, Locks,
    MassProperties, Motor, Pose, Shape, Spring,
};
use carom_codec::{Read, Reader, Stored, Writer, stored_as, stored_enum, stored_struct};

stored_struct! { Format:
    [D: Dimension] SavedEntity<D> {
        entity, is_tracked, edited, velocity_edited, moved, components, body, collider, joint
    }
    [D: Dimension] Components<D> {
        parent, is_disabled, transform, velocity, body, collider, surface, aerodynamics, joint
        + 3 { constant_force: None, vehicle: None }; character: None
    }
    [D: Dimension] BodyLink<D> {
        entity, id, body, aerodynamics, velocity, stepped, frame, depth, dirty; shown: stepped
    }
    [D: Dimension] ColliderLink<D> { entities, owner, ids, applied }
    [D: Dimension] JointLink<D> { id, applied }
    [] ColliderEntities { body, collider }
    [D: Dimension] ColliderDef<D> { collider, surface, in_body }
    [] Transform { translation, rotation, scale }
    [D: Dimension] Pose<D> { position, rotation }
    [D: Dimension] Velocity<D> { linear, angular }
    [D: Dimension] Body<D> {
        kind, linear_damping, angular_damping, gravity_scale, locks, mass_properties
        + 3 { can_sleep: true, max_speed: None, max_angular_speed: None }
    }
    [D: Dimension] Collider<D> {
        shapes, offset, weight, layers, sensor, one_way, surface_velocity, friction_map
        + 3 { placements: Vec::new(), fluid: None, force_field: None, palette: Vec::new(), facets: Vec::new() }
    }
    [D: Dimension] ConstantForce<D> { force, torque, acceleration, is_local }
    [D: Dimension] Vehicle<D> { throttle, brake, steering, parts, is_refused }
    [D: Dimension] Push<D> { entity, kind, linear, angular }
    [] Drive { limits, motor, spring, target }
    [] Motor { speed, max_force }
    [] Spring { stiffness, damping }
    [D: Dimension] Character<D> { velocity, mover, ground, touched, is_refused }
    [D: Dimension] Hit<D> { entity, collider, point, normal, distance }
    [] Surface {
        friction, restitution, restitution_curve, grip, rolling_resistance, spin_resistance, scatter, friction_rule,
        restitution_rule, material
        + 3 { friction_curve: None, friction_between: None }
    }
    [D: Dimension] Joint<D> {
        kind, anchors, direction, axis, bodies, limits, motor, spring, length, target, cone, strength, collide
        + 3 { frames: None, over: default(), drives: [None; 6], pose: None, ratio: 1.0, enabled: true }
    }
}

stored_enum! { Format:
    [] BodyKind { 0: Dynamic, 1: Kinematic, 2: Static, }
    [] Combine { 0: Average, 1: GeometricMean, 2: Multiply, 3: Max, 4: Min, }
    [] JointKind {
        0: Hinge, 1: Ball, 2: Slider, 3: Weld, 4: Wheel, 5: Rod, 6: Rope, 7: Spring, 8: Drag, 9: Generic, 10: Gear,
        11: Pulley,
    }
    [] PushKind { 0: Force, 1: Impulse, }
    [] Weight { 0: Density(density), 1: Mass(mass), }
    [D: Dimension] Shape<D> {
        0: Ball { radius },
        1: Cuboid { size },
        2: Capsule { radius, length },
        3: Cylinder { radius, length },
        4: Hull { points },
        5: RoundedHull { points, radius },
        6: HalfSpace,
        7: Chain { points, closed },
        8: Mesh { vertices, triangles },
        9: HeightField { heights, columns, spacing },
        10: Cone { radius, length },
    }
}

const EACH_LOCK: [Locks; 6] = [Locks::X, Locks::Y, Locks::Z, Locks::TURN_X, Locks::TURN_Y, Locks::TURN_Z];

stored_as! { Format:
    [] Entity: u64 = |id| id.to_bits(), Entity::try_from_bits;
    [] BodyId: u64 = |id| id.to_bits(), |bits| Some(BodyId::from_bits(bits));
    [] ColliderId: u64 = |id| id.to_bits(), |bits| Some(ColliderId::from_bits(bits));
    [] JointId: u64 = |id| id.to_bits(), |bits| Some(JointId::from_bits(bits));
    [] Layers: [u32; 2] = |layers| [layers.member_of(), layers.collides_with()], |[own, met]| Some(Layers::new(own, met));
    [] Locks: [bool; 6] = |&locks| EACH_LOCK.map(|lock| locks | lock == locks), |held| {
        Some(EACH_LOCK.into_iter().zip(held).fold(Locks::NONE, |all, (lock, held)| if held { all | lock } else { all }))
    };
}

impl<D: Dimension> Stored<Format> for MassProperties<D> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&self.mass()).put(&self.centre()).put(&self.inertia());
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        Ok(Self::new(input.get()?, input.get()?, input.get()?))
    }
}

impl<D: Dimension> Stored<Format> for carom_character::Character<D> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&self.to_bytes());
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        Self::from_bytes(&input.get::<Vec<u8>>()?).map_err(|error| error.to_string())
    }
}

impl<D: Dimension> Stored<Format> for Box<Character<D>> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&**self);
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        input.get().map(Box::new)
    }
}

impl<D: Dimension> Stored<Format> for carom_vehicle::Vehicle<D> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&self.to_bytes());
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        Self::from_bytes(&input.get::<Vec<u8>>()?).map_err(|error| error.to_string())
    }
}

impl<D: Dimension> Stored<Format> for Fluid<D> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&self.density).put(&self.drag).put(&self.flow);
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        Ok(Self::new(input.get()?).drag(input.get()?).flow(input.get()?))
    }
}

impl Stored<Format> for Curve {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&self.points().collect::<Vec<_>>());
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        input.get::<Vec<_>>().map(Self::new)
    }
}

impl Stored<Format> for Aerodynamics {
    fn write(&self, out: &mut Writer<Format>) {
        self.0.curves().into_iter().for_each(|curve| _ = out.put(curve));
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        let [drag, drag_by_spin, lift, lift_by_spin, spin_decay]: [Curve; 5] = input.get()?;
        Ok(Self::new()
            .drag(drag)
            .drag_by_spin(drag_by_spin)
            .lift(lift)
            .lift_by_spin(lift_by_spin)
            .spin_decay(spin_decay))
    }
}

impl<D: Dimension> Stored<Format> for FrictionMap<D> {
    fn write(&self, out: &mut Writer<Format>) {
        let counts = self.counts().to_vec();
        out.shared(self.values(), |out| out.put(&self.low()).put(&self.high()).put(&counts).list(self.values()));
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        input.shared(|input| {
            Ok(Self::from_counts(input.get()?, input.get()?, &input.get::<Vec<_>>()?, input.get::<Vec<_>>()?))
        })
    }
}
