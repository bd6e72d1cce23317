//! The part of a snapshot that only its own simulation version reads: what the step remembers.
//!
//! The broad phase's trees are left out, since their shape has no effect.

use carom_codec::{Read, Stored, require, stored_enum, stored_struct};

use super::codec::{Reader, Snap, Writer, get_floats, put_floats, stored_fields};
use super::lasting::is_sound;
use crate::base::NONE;
use crate::broad_phase::TreeKind;
use crate::collision::Path;
use crate::contacts::{
    Contact, ContactEvent, ContactKind, Impact, JointEnd, JointEvent, Pair, PairCache, PairMaterial, PairSolve,
    PairState, Pairs, Touch,
};
use crate::dynamics::{BodyKind, BodySim, JointSim, MotionBound, RowMemory, Winch};
use crate::math::check::LONGEST_STEP;
use crate::math::{Aabb, Array, Dim};
use crate::tuning::MOST_DOUBLINGS;
use crate::world::{PastPath, State};

stored_enum! { Snap:
    [] PairState { 0: Queued, 1: Solving, 2: Rested, 3: Passing, 4: Sensor, }
    [] TreeKind { 0: Awake, 1: Asleep, 2: Fixed, }
    [] JointEnd { 0: Broke, 1: BodyRemoved, 2: JointRemoved, }
    [] ContactKind { 0: Begin, 1: End, 2: SensorEnter, 3: SensorExit, 4: Crush, }
    [] Touch { 0: Apart, 1: Touching, 2: Crushing, }
}
stored_struct! { Snap:
    [] MotionBound {
        odometer, ahead, chord, wander, pace, box_changed, leans, asleep, is_dynamic, in_pile, is_jointed, is_rigid,
        in_crowd, in_assembly, busy_steps, doublings, turn, strain, gain, recoil
    }
    [] ContactEvent { kind, time, a, b, collider_a, collider_b, facet, order }
    [] JointEvent { joint, cause, a, b, user_data }
    [] PairMaterial { friction, restitution, has_extras, pre_solved, overridden }
    [] PairCache { valid_until, hint, extended, edited }
    [] PairSolve { gap, sag, point_count, is_carried, loaded, was_loaded }
    [] Pair { id, bodies, colliders, facet, size, balls, anchored, state, touch, material, cache, solve }
    [] RowMemory { force, curve }
    [] Winch { changes, stroke }
    [D: Dim] Aabb<D> { low, high }
    [D: Dim] Path<D> { time, placement, velocity, drift, acceleration }
    [D: Dim] PastPath<D> { path, earlier }
}
stored_fields!(put_world, get_world, State<D>:
    since_sleep_review, history, report.impacts, report.contacts, report.published, report.joints,
    report.published_joints, report.set_aside,
);
stored_fields!(put_body, get_body, BodySim<D>:
    path.time, path.drift, path.acceleration, last_acceleration, supported, calm_steps, still_for, history,
    boxed_until, tumble_drive, still_at,
);
stored_fields!(put_joint, get_joint, JointSim<D>: reaction, load, sag, sag_size, winch);
stored_fields!(put_contact, get_contact, Contact<D>: normal_and_friction, sliding_and_twisting, impulse, arrival_speed, arrival_time);
stored_fields!(put_extras, get_extras, Contact<D>: surface_and_spin_limit, rolling_and_limit, carry);

impl<D: Dim> Stored<Snap> for Impact<D> {
    fn write(&self, out: &mut Writer) {
        ([self.a, self.b], [self.collider_a, self.collider_b]).write(out);
        ([self.time, self.speed, self.impulse], self.order).write(out);
        [self.point, self.normal].iter().for_each(|vector| put_floats(vector, out));
        self.facet.write(out);
    }
    fn read(input: &mut Reader<'_>) -> Read<Self> {
        let (([a, b], [collider_a, collider_b]), ([time, speed, impulse], order)) = input.get()?;
        Ok(Self {
            time,
            a,
            b,
            collider_a,
            collider_b,
            point: get_floats(input)?,
            normal: get_floats(input)?,
            facet: input.get()?,
            speed,
            impulse,
            order,
        })
    }
}

/// Those of the bodies that have not been set aside.
fn proxies<D: Dim>(state: &State<D>) -> impl Iterator<Item = u32> {
    state.colliders.indices().filter(|&collider| !state.bodies[state.colliders[collider].body].set_aside)
}

pub fn put<D: Dim>(state: &State<D>, out: &mut Writer) {
    put_world(state, out);
    for body in state.bodies.indices() {
        put_body(&state.bodies[body], out);
        state.motion_bounds[body as usize].write(out);
    }
    for joint in state.joints.indices().map(|joint| &state.joints[joint]) {
        put_joint(joint, out);
        joint.rows()[..joint.row_count()].iter().for_each(|row| row.write(out));
    }
    [&state.awake, &state.active_joints].iter().for_each(|set| out.list(set.members()));
    for proxy in proxies(state) {
        let ((tree_kind, has_moved), boxes) = (state.broad_phase.standing(proxy), &state.broad_phase);
        // A static box follows from its pose.
        (tree_kind, (tree_kind != Some(TreeKind::Fixed)).then(|| *boxes.bounds(proxy))).write(out);
        has_moved.then(|| *boxes.searched(proxy)).write(out);
    }
    let mut thinned: Vec<_> =
        state.broad_phase.thinned().iter().map(|&proxy| (proxy, state.broad_phase.thinning(proxy))).collect();
    thinned.sort_unstable();
    thinned.write(out);

    let pairs = &state.pairs;
    out.list(pairs.all());
    pairs.active().len().write(out);
    out.list(pairs.free_ids());
    pairs.lists().collect::<Vec<_>>().write(out);
    for pair in pairs.all().iter().filter(|pair| pair.state == PairState::Solving) {
        let contact = &pairs.contacts[pair.id as usize];
        put_contact(contact, out);
        contact.points.as_ref().iter().for_each(|point| [point.arm_a_and_gap, point.arm_b_and_load].write(out));
        if pair.material.has_extras || pair.solve.is_carried {
            put_extras(contact, out);
        }
    }
}

pub fn get<D: Dim>(state: &mut State<D>, input: &mut Reader<'_>) -> Read<()> {
    box_in_place(state);
    get_world(state, input)?;
    for body in state.bodies.indices().collect::<Vec<_>>() {
        get_body(&mut state.bodies[body], input)?;
        state.motion_bounds[body as usize] = input.get()?;
    }
    for joint in state.joints.indices().collect::<Vec<_>>() {
        let joint = &mut state.joints[joint];
        get_joint(joint, input)?;
        for row in 0..joint.row_count() {
            joint.rows_mut()[row] = input.get()?;
        }
    }
    let [awake, active_joints]: [Vec<u32>; 2] = input.get()?;
    let can_wake = |&body: &u32| {
        state.bodies.holds(body) && state.bodies[body].kind != BodyKind::Static && !state.bodies[body].set_aside
    };
    require(
        awake.iter().all(can_wake)
            && active_joints.iter().all(|&joint| state.joints.holds(joint) && state.joints[joint].is_enabled),
        "what is awake",
    )?;
    awake.into_iter().for_each(|body| state.awake.insert(body));
    active_joints.into_iter().for_each(|joint| state.active_joints.insert(joint));
    get_boxes(state, input)?;
    get_pairs(state, input)?;
    require(input.is_finished(), "its length")?;
    check(state)
}

/// For a state whose memory cannot be read.
pub fn begin_afresh<D: Dim>(state: &mut State<D>) {
    state.bodies.indices().collect::<Vec<_>>().into_iter().for_each(|body| state.forget_surroundings(body));
}

fn box_in_place<D: Dim>(state: &mut State<D>) {
    proxies(state).collect::<Vec<_>>().into_iter().for_each(|collider| state.box_in_place(collider));
}

fn get_boxes<D: Dim>(state: &mut State<D>, input: &mut Reader<'_>) -> Read<()> {
    let mut moved = std::collections::BTreeSet::new();
    for proxy in proxies(state).collect::<Vec<_>>() {
        let (tree_kind, [bounds, searched]): (Option<TreeKind>, [Option<Aabb<D>>; 2]) = input.get()?;
        let (tree_kind, bounds) =
            (tree_kind.ok_or("a box is missing")?, bounds.unwrap_or(*state.broad_phase.bounds(proxy)));
        require(bounds.girth().is_finite() && bounds.holds(&bounds) && bounds.overlaps(&bounds), "a box")?;
        state.broad_phase.adopt(proxy, [bounds, searched.unwrap_or(bounds)], tree_kind);
        moved.extend(searched.map(|_| proxy));
    }
    state.broad_phase.retain_moved(|proxy| moved.contains(&proxy));
    for (proxy, thinning) in input.get::<Vec<(u32, u8)>>()? {
        let is_placed = state.colliders.holds(proxy) && !state.bodies[state.colliders[proxy].body].set_aside;
        require(is_placed && state.can_be_thinned(proxy), "a collider in a crowd")?;
        state.broad_phase.set_thinning(proxy, thinning);
    }
    Ok(())
}

fn get_pairs<D: Dim>(state: &mut State<D>, input: &mut Reader<'_>) -> Read<()> {
    let all = input.list_with(usize::MAX, |input| {
        let pair: Pair = input.get()?;
        require(pair.colliders.iter().all(|&collider| state.colliders.holds(collider)), "a pair's collider")?;
        let [a, b] = pair.colliders.map(|collider| &state.colliders[collider]);
        let has_facet = a.geometry.mesh.as_ref().map_or(pair.facet == NONE, |mesh| pair.facet < mesh.facet_count());
        require(has_facet, "a pair's facet")?;
        let [first, second] = [a, b].map(|collider_sim| &state.bodies[collider_sim.body]);
        let is_sensed = a.is_sensor || b.is_sensor;
        let are_ends_right = pair.bodies == [a.body, b.body]
            && a.body != b.body
            && b.geometry.mesh.is_none()
            && !first.set_aside
            && !second.set_aside;
        let are_kinds_right = pair.anchored != first.is_dynamic()
            && (pair.state == PairState::Sensor) == is_sensed
            && (is_sensed || second.is_dynamic());
        let points = usize::from(pair.state == PairState::Solving)..=<D::Points<u8>>::LEN;
        require(
            are_ends_right && are_kinds_right && points.contains(&pair.solve.point_count.into()) && pair.size > 0.0,
            "a pair",
        )?;
        Ok(pair)
    })?;
    let (active, free, lists): (_, _, Vec<u32>) = (input.get()?, input.get()?, input.get()?);
    state.pairs = Pairs::assemble(all, active, free, &lists).ok_or("the list of pairs is not valid")?;
    for place in 0..state.pairs.all().len() {
        let pair = state.pairs.all()[place];
        if pair.state == PairState::Solving {
            let contact = &mut state.pairs.contacts[pair.id as usize];
            get_contact(contact, input)?;
            for point in contact.points.as_mut() {
                [point.arm_a_and_gap, point.arm_b_and_load] = input.get()?;
            }
            if pair.material.has_extras || pair.solve.is_carried {
                get_extras(contact, input)?;
            }
        }
    }
    Ok(())
}

/// What the step takes for granted.
fn check<D: Dim>(state: &State<D>) -> Read<()> {
    let report = &state.report;
    require(report.published <= report.contacts.len() && report.published_joints <= report.joints.len(), "an event")?;
    require(
        (0..)
            .zip(&state.history)
            .all(|(place, past)| (past.earlier == NONE || past.earlier < place) && is_sound(&past.path.placement)),
        "a path",
    )?;
    for body in state.bodies.indices() {
        let (sim, bound) = (&state.bodies[body], &state.motion_bounds[body as usize]);
        let sleeps = sim.is_dynamic() && !sim.set_aside && !state.awake.contains(body);
        require(
            bound.doublings <= MOST_DOUBLINGS
                && bound.asleep == sleeps
                && (0.0..=LONGEST_STEP.into()).contains(&sim.path.time),
            "a body's motion",
        )?;
    }
    let is_awake = |pair: &Pair| pair.bodies.iter().any(|&body| state.awake.contains(body));
    let (active, resting) = state.pairs.all().split_at(state.pairs.active().len());
    require(active.iter().all(is_awake) && !resting.iter().any(is_awake), "the order of the pairs")
}
