//! The part of a snapshot that every later release reads: bodies, colliders, joints and settings.
//!
//! What follows from these, such as masses and the faces of hulls, is worked out again.

use carom_codec::{Read, Stored, require, stored_as, stored_enum, stored_struct};

use super::codec::{Reader, Snap, Writer, get_floats, put_floats, stored_fields};
use super::controls;
use super::joints;
use super::shapes::{self, ShapeWriter};
use crate::base::{Arena, Error};
use crate::dynamics::{
    Aerodynamics, BodyKind, BodySim, ColliderSim, Extras, JointSim, Layers, Locks, MotionBound, check_fit,
};
use crate::joints::JointKind;
use crate::materials::{Combine, Curve, FrictionCurve, FrictionMap, Material};
use crate::math::check::{LONGEST_STEP, RUNAWAY};
use crate::math::{Dim, Placement, Random, Vector};
use crate::shapes::{Geometry, Mass};
use crate::world::State;

/// How far from 1 the squared length of a rotation or a direction may be, through rounding.
const UNIT: f64 = 1e-6;

stored_enum! { Snap:
    [] BodyKind { 0: Dynamic, 1: Kinematic, 2: Static, }
    [] Combine { 0: Average, 1: GeometricMean, 2: Multiply, 3: Max, 4: Min, }
}
stored_as! { Snap:
    [] Locks: u8 = |locks| locks.0, |bits| Some(Self(bits));
    [] Random: u64 = |random| random.0, |bits| Some(Self(bits));
    [] Curve: std::sync::Arc<[[f32; 2]]> = |curve| curve.0.clone(), |points| Some(Self(points));
}
stored_struct! { Snap:
    [] Layers { member_of, collides_with }
    [] Aerodynamics { drag, drag_by_spin, lift, lift_by_spin, spin_decay }
    [] Material {
        friction, restitution, scatter, grip, rolling_resistance, spin_resistance, id, friction_rule, restitution_rule
    }
    [D: Dim] Mass<D> { mass, centre, inertia }
    [] FrictionCurve { curve, is_mutual }
}
stored_fields!(put_settings, get_settings, State<D>:
    environment.gravity, environment.air_density, environment.wind, may_sleep, random, time, steps, dt, overrides.entries,
);
stored_fields!(put_body, get_body, BodySim<D>:
    kind, locks, set_aside, path.placement, path.velocity, force, gravity_scale, damping, given_mass, aerodynamics,
    user_data, colliders, joints,
);
stored_fields!(put_collider, get_collider, ColliderSim<D>: layers, is_sensor, density, user_data);

impl<D: Dim> Stored<Snap> for FrictionMap<D> {
    fn write(&self, out: &mut Writer) {
        self.corners.iter().for_each(|corner| put_floats(corner, out));
        self.counts.write(out);
        self.values.write(out);
    }
    fn read(input: &mut Reader<'_>) -> Read<Self> {
        Ok(Self { corners: [get_floats(input)?, get_floats(input)?], counts: input.get()?, values: input.get()? })
    }
}

fn put_extras<D: Dim>(extras: Option<&Extras<D>>, out: &mut Writer) {
    extras.is_some().write(out);
    if let Some(Extras { one_way, surface_velocity, restitution_curve, friction_map, friction_curve }) = extras {
        out.put(one_way).put(surface_velocity).put(restitution_curve).put(friction_map).put(friction_curve);
    }
}

fn get_extras<D: Dim>(input: &mut Reader<'_>, format: u32) -> Read<Option<Extras<D>>> {
    if !input.get::<bool>()? {
        return Ok(None);
    }
    Ok(Some(Extras {
        one_way: input.get()?,
        surface_velocity: input.get()?,
        restitution_curve: input.get()?,
        friction_map: input.get()?,
        friction_curve: if format >= 3 { input.get()? } else { None },
    }))
}

fn put_arena<'a, T>(arena: &'a Arena<T>, out: &mut Writer, mut put: impl FnMut(&'a T, &mut Writer)) {
    arena.slots().iter().for_each(|list| out.list(list));
    arena.indices().for_each(|index| put(&arena[index], out));
}

fn get_arena<T: Clone>(
    input: &mut Reader<'_>,
    blank: T,
    get: impl Fn(&mut T, &mut Reader<'_>) -> Read<()>,
) -> Read<Arena<T>> {
    let mut arena = Arena::with_slots(input.get()?, blank).ok_or("a list of free handles is not valid")?;
    for index in arena.indices().collect::<Vec<_>>() {
        get(&mut arena[index], input)?;
    }
    Ok(arena)
}

pub fn put<D: Dim>(state: &State<D>, out: &mut Writer) {
    put_settings(state, out);
    put_arena(&state.bodies, out, put_body);
    let mut shapes = ShapeWriter::new();
    put_arena(&state.colliders, out, |collider_sim, out| {
        shapes.put(collider_sim, out);
        (collider_sim.local, collider_sim.material).write(out);
        put_extras(collider_sim.extras.as_deref(), out);
        put_collider(collider_sim, out);
    });
    controls::put(state, out);
    put_arena(&state.joints, out, joints::put);
}

/// The state has no boxes or pairs yet, and nothing in it is awake.
pub fn get<D: Dim>(input: &mut Reader<'_>, format: u32) -> Read<State<D>> {
    let (mut state, origin) = (State::new(Vector::zero()), Placement::unturned(Vector::zero()));
    get_settings(&mut state, input)?;
    state.bodies = get_arena(input, BodySim::new(BodyKind::Static, origin), get_body)?;
    state.colliders =
        get_arena(input, ColliderSim::new(Geometry::ball(0.0), origin, Material::PLAIN), |collider_sim, input| {
            let (geometry, material_map) = shapes::get(input, format)?;
            *collider_sim = ColliderSim::new(geometry, input.get()?, input.get()?);
            get_extras(input, format)?.into_iter().for_each(|extras| collider_sim.set_extras(extras));
            material_map.map_or(Ok(()), |map| collider_sim.set_material_map(map)).map_err(|error| error.to_string())?;
            get_collider(collider_sim, input)
        })?;
    if format >= controls::FORMAT {
        controls::get(&mut state, input)?;
    }
    state.joints = get_arena(input, JointSim::new(JointKind::Weld, [0; 2], [origin; 2]), |joint, input| {
        joints::get(joint, input, format)
    })?;
    check(&state)?;

    state.motion_bounds.resize(state.bodies.items.len(), MotionBound::default());
    for body in state.bodies.indices().collect::<Vec<_>>() {
        let centre = state.bodies[body].path.placement;
        state.bodies[body].colliders.clone().into_iter().for_each(|collider| state.install(collider, body));
        state.update_mass(body);
        let Mass { mass, centre: offset, inertia } = state.bodies[body].mass;
        require((mass + offset.length() + inertia.mean_moment()).is_finite(), "a body's mass")?;
        state.bodies[body].path.placement = centre;
    }
    Ok(state)
}

fn are_within<F: Copy + Into<f64>>(values: &[F], low: f64) -> bool {
    values.iter().all(|&value| (low..=f32::MAX.into()).contains(&value.into()))
}

pub fn is_sound<D: Dim>(placement: &Placement<D>) -> bool {
    let length: f64 = placement.rotation.0.as_ref().iter().map(|part| part * part).sum();
    placement.position.length() <= RUNAWAY && (length - 1.0).abs() < UNIT
}

/// The checksum finds accidents. This keeps bytes that no world wrote from making a step panic.
fn check<D: Dim>(state: &State<D>) -> Read<()> {
    let (text, least) = (|error: Error| error.to_string(), f64::from(f32::MIN));
    require(
        (0.0..=LONGEST_STEP.into()).contains(&state.dt) && state.time.is_finite() && state.steps < 1 << 63,
        "the time",
    )?;
    require(
        are_within(&[state.environment.air_density], 0.0) && are_within(state.environment.wind.components(), least),
        "the air",
    )?;
    let mut overrides = state.overrides.entries.iter().flat_map(|entry| entry.1).flatten();
    require(overrides.all(|value| are_within(&[value], 0.0)), "a pair of materials")?;

    let (mut colliders, mut ends) = (Vec::<u32>::new(), Vec::new());
    for (body, sim) in state.bodies.indices().map(|body| (body, &state.bodies[body])) {
        let is_weighty = |mass: &Mass<D>| {
            are_within(&[mass.mass], f32::MIN_POSITIVE.into())
                && mass.inertia.is_positive()
                && are_within(mass.centre.components(), least)
        };
        require(
            is_sound(&sim.path.placement)
                && are_within(&sim.damping, 0.0)
                && sim.given_mass.as_deref().is_none_or(is_weighty),
            "a body",
        )?;
        require(sim.kind != BodyKind::Static || sim.path.velocity.is_zero(), "a static body")?;
        sim.aerodynamics.iter().try_for_each(|air| air.check().map(drop)).map_err(text)?;
        require(sim.colliders.iter().all(|&collider| state.colliders.holds(collider)), "a body's collider")?;
        sim.colliders
            .iter()
            .try_for_each(|&collider| check_fit(&state.colliders[collider].geometry, sim.kind))
            .map_err(text)?;
        colliders.extend(&sim.colliders);
        ends.extend(sim.joints.iter().map(|&joint| (joint, body)));
    }
    colliders.sort_unstable();
    require(state.colliders.indices().eq(colliders), "the list of colliders")?;
    for collider_sim in state.colliders.indices().map(|collider| &state.colliders[collider]) {
        require(
            is_sound(&collider_sim.local) && collider_sim.density > 0.0 && collider_sim.density.is_finite(),
            "a collider",
        )?;
        require(collider_sim.one_way().is_none_or(|side| (side.squared() - 1.0).abs() < UNIT), "a one-way collider")?;
        require(collider_sim.surface_velocity().is_none_or(|velocity| velocity.length() < RUNAWAY), "a conveyor")?;
        collider_sim
            .material
            .check()
            .and(collider_sim.extras.iter().try_for_each(|extras| extras.check()))
            .map_err(text)?;
    }
    let mut wanted = Vec::new();
    for (index, joint) in state.joints.indices().map(|joint| (joint, &state.joints[joint])) {
        let is_loop = joint.bodies[0] == joint.bodies[1];
        require(
            joint.layout.is_possible::<D>() && is_loop == joint.is_drag() && joint.frames.iter().all(is_sound),
            "a joint",
        )?;
        require(joint.layout.kind != JointKind::Gear || joints::has_its_joints(state, joint), "a gear")?;
        wanted.extend(joint.ends().iter().map(|&body| (index, body)));
    }
    [&mut wanted, &mut ends].into_iter().for_each(|list| list.sort_unstable());
    require(wanted == ends, "the list of joints")
}
