//! Spawning, changing and removing, at any time.

use std::collections::BTreeSet;

use super::*;

/// A floor, a box on it and another on that, all asleep.
fn sleeping_stack() -> (World, [BodyId; 3]) {
    let mut world = earth();
    let ground = world.fix(floor().friction(0.5));
    let [lower, upper] = [0.5, 1.5].map(|y| world.add(dynamic(cube(1.0).friction(0.5), xy(0.0, y))));
    world.run(1.5);
    assert!(world.is_asleep());
    (world, [ground, lower, upper])
}

#[test]
fn what_was_given_reads_back() {
    let mut world = earth();
    let (pose, local) = (Pose::new(xyz(1.0, 2.0, 3.0), turn(0.5)), Pose::new(xy(0.5, 0.0), turn(-0.2)));
    let collider = Collider::capsule(0.25, 2.0).at(local.position).rotated(local.rotation);
    let body = dynamic(collider.friction(0.3).restitution(1.5).user_data(9), pose.position).rotated(pose.rotation);
    let id = world.add(body.velocity(xy(4.0, 5.0)).angular_velocity(about_z(6.0)).user_data(u64::MAX));
    let (body, collider) = (world.get(id), world.collider(world.collider_of(id)).unwrap());
    assert_eq!((body.id(), body.kind(), body.user_data()), (id, BodyKind::Dynamic, u64::MAX));
    assert_eq!((body.velocity(), body.angular_velocity()), (xy(4.0, 5.0), about_z(6.0)));
    assert_near!(body.position(), pose.position, 1e-6);
    assert_near!(body.centre_of_mass(), pose.transform_point(local.position), 1e-6);
    assert_eq!((collider.body(), collider.user_data(), collider.friction(), collider.restitution()), (id, 9, 0.3, 1.5));
    assert_eq!(collider.shape(), Shape::Capsule { radius: 0.25, length: 2.0 });
    assert_eq!(collider.local_pose().position, local.position);
    assert_near!(collider.pose().position, body.centre_of_mass(), 1e-6);
    assert_near!(angle_between(collider.pose().rotation, turn(0.3)), 0.0, 1e-6);
}

#[test]
fn sleepers_fall_however_their_support_goes() {
    type Edit = fn(&mut World, BodyId) -> carom::Result<()>;
    let edits: [(&str, Edit); 5] = [
        ("removed", |world, body| world.remove(body)),
        ("detached", |world, body| world.detach(world.collider_of(body))),
        ("moved", |world, body| world.edit(body).set_position(xy(100.0, 0.0))),
        ("shrunk", |world, body| world.replace(world.collider_of(body), ball(0.01).at(xy(5.0, 0.0)))),
        ("set moving", |world, body| {
            world.edit(body).set_kind(BodyKind::Kinematic)?;
            world.edit(body).set_velocity(xy(0.0, -10.0))
        }),
    ];
    for (name, edit) in edits {
        for support in [0, 1] {
            let (mut world, bodies) = sleeping_stack();
            edit(&mut world, bodies[support]).unwrap();
            world.run(0.3);
            assert_near!(world.position(bodies[2]).y, 1.5 - 0.045 * G, 0.01, "with body {support} {name}");
        }
    }
}

#[test]
fn sleepers_are_pushed_out_by_what_appears_inside_them() {
    type Edit = fn(&mut World, BodyId);
    let edits: [(&str, Edit); 4] = [
        ("spawned", |world, _| _ = world.add(fixed(floor(), xy(0.0, 0.2)))),
        ("attached", |world, ground| _ = world.attach(ground, cuboid(4.0, 0.4, 4.0)).unwrap()),
        ("grown", |world, ground| world.replace(world.collider_of(ground), cuboid(4.0, 0.4, 4.0)).unwrap()),
        ("moved", |world, ground| world.edit(ground).set_position(xy(0.0, 0.2)).unwrap()),
    ];
    for (name, edit) in edits {
        let (mut world, [ground, _, upper]) = sleeping_stack();
        edit(&mut world, ground);
        world.run(3.0);
        assert_near!(world.position(upper).y, 1.7, 0.01, "by a floor {name}");
    }
}

#[test]
fn real_changes_wake_a_stack_and_idle_ones_do_not() {
    let (mut world, [_, lower, upper]) = sleeping_stack();
    world.edit(upper).set_user_data(7);
    world.edit(upper).set_velocity(ORIGIN).unwrap();
    world.edit(upper).apply_force(ORIGIN).unwrap();
    world.set_gravity(world.gravity()).unwrap();
    world.tick();
    assert!(world.is_asleep() && world.get(upper).user_data() == 7);

    let edits: [fn(&mut BodyMut) -> carom::Result<()>; 5] = [
        |body| body.apply_impulse(xy(0.1, 0.0)),
        |body| body.apply_torque(about_z(0.1)),
        |body| body.set_velocity(xy(0.1, 0.0)),
        |body| body.set_gravity_scale(2.0),
        |body| body.set_rotation(turn(0.01)),
    ];
    for edit in edits {
        let mut world = world.clone();
        edit(&mut world.edit(upper)).unwrap();
        world.tick();
        assert!(!world.get(lower).is_asleep());
    }
    world.set_gravity(xy(0.0, G)).unwrap();
    world.run(1.0);
    assert_near!(world.velocity(lower), xy(0.0, G), 0.05);
}

#[test]
fn a_body_changes_kind_in_flight() {
    let mut world = earth();
    world.fix(floor());
    let body = world.throw(ball(0.5).mass(2.0), xy(0.0, 10.0), xy(1.0, 0.0));
    world.run(0.5);
    let (at, velocity) = (world.position(body), world.velocity(body));
    world.edit(body).set_kind(BodyKind::Kinematic).unwrap();
    world.run(0.5);
    assert_near!(world.position(body), at + velocity * 0.5, 1e-5);
    world.edit(body).set_kind(BodyKind::Static).unwrap();
    world.run(0.5);
    assert_near!(world.position(body), at + velocity * 0.5, 1e-5);
    world.edit(body).set_kind(BodyKind::Dynamic).unwrap();
    world.run(3.0);
    assert_near!(world.position(body), xy(1.0, 0.5), 5e-3);
    assert_near!(world.get(body).mass(), 2.0, 1e-6);
}

#[test]
fn a_teleport_hits_nothing_on_the_way_and_keeps_the_velocity() {
    let mut world = weightless();
    world.fix(cube(1.0));
    let body = world.throw(ball(0.1).restitution(1.0), xy(-1.0, 0.0), xy(1.0, 0.0));
    world.tick();
    world.edit(body).set_pose(Pose::new(xy(1.0, 0.0), turn(1.0))).unwrap();
    assert!(world.record(1.0).contacts.is_empty());
    assert_near!(world.position(body), xy(2.0, 0.0), 1e-5);
}

#[test]
fn attaching_and_detaching_move_the_centre_but_not_the_body() {
    let mut world = weightless();
    let body = world.add(dynamic(cube(1.0), xy(3.0, 0.0)));
    let extra = world.attach(body, cube(1.0).mass(3.0).at(xy(0.0, 2.0))).unwrap();
    let state = |world: &World| (world.position(body), world.get(body).centre_of_mass(), world.get(body).mass());
    assert_eq!(state(&world), (xy(3.0, 0.0), xy(3.0, 1.5), 4.0));
    world.detach(world.collider_of(body)).unwrap();
    assert_eq!(state(&world), (xy(3.0, 0.0), xy(3.0, 2.0), 3.0));
    assert_eq!(world.collider_of(body), extra);
}

#[test]
fn a_new_material_acts_on_a_contact_that_carries_on() {
    let mut world = with_gravity(xy(2.0, -G));
    let ground = world.fix(floor().friction(0.6));
    let body = world.add(dynamic(cuboid(1.0, 0.2, 1.0).friction(0.6), xy(0.0, 0.1)));
    world.run(1.5);
    world.replace(world.collider_of(ground), floor()).unwrap();
    assert!(world.record(1.0).contacts.is_empty());
    assert_near!(world.velocity(body), xy(2.0, 0.0), 0.01);
}

#[test]
fn stale_handles_stay_stale_when_their_slots_are_reused() {
    let (mut world, [_, lower, _]) = sleeping_stack();
    let collider = world.collider_of(lower);
    world.remove(lower).unwrap();
    for _ in 0..300 {
        let heir = world.add(dynamic(ball(0.1), ORIGIN));
        assert!(heir.index() == lower.index() && heir != lower);
        let before = world.state_hash();
        for error in [
            world.body(lower).err(),
            world.body_mut(lower).err(),
            world.remove(lower).err(),
            world.attach(lower, ball(1.0)).err(),
        ] {
            assert_stale(error, "body");
        }
        for error in
            [world.collider(collider).err(), world.detach(collider).err(), world.replace(collider, ball(1.0)).err()]
        {
            assert_stale(error, "collider");
        }
        assert_eq!(world.state_hash(), before);
        world.remove(heir).unwrap();
    }
}

#[test]
fn a_handle_that_another_world_made_is_no_cause_for_panic() {
    let (other, [.., upper]) = sleeping_stack();
    let mut world = earth();
    assert_stale(world.remove(upper).err(), "body");
    assert_stale(world.detach(other.collider_of(upper)).err(), "collider");
}

/// Makes one random change to the bodies in `live`, or to their number.
pub fn meddle(world: &mut World, live: &mut Vec<BodyId>, dice: &mut Dice) {
    let part = any_shape(dice, 0.5).restitution(dice.one_of(&[0.0, 0.0, 0.7]));
    if live.len() < 5 || (live.len() < 40 && dice.below(4) == 0) {
        return live.push(world.throw(part.mass(1.0), vector(dice.in_cube(1.4)), vector(dice.in_cube(6.0))));
    }
    let index = dice.below(live.len());
    let (body, collider) = (live[index], world.get(live[index]).colliders().last().map(|collider| collider.id()));
    let done = match (dice.below(10), collider) {
        (0 | 1, _) => world.remove(live.swap_remove(index)),
        (2, Some(collider)) => world.detach(collider),
        (3, Some(collider)) => world.replace(collider, part.mass(1.0).layers(Layers::new(dice.one_of(&[1, 2]), 1))),
        (4, _) => world.edit(body).set_pose(Pose::new(vector(dice.in_cube(1.4)), rotation(dice.quat()))),
        (5, _) => world.edit(body).set_kind(dice.one_of(&[BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic])),
        (6, _) => world.edit(body).set_locks(dice.one_of(&[Locks::NONE, Locks::ROTATION, Locks::X])),
        (7, _) => world.edit(body).set_velocity(vector(dice.in_cube(10.0))),
        (8, _) => world.edit(body).set_angular_velocity(angular(dice.in_cube(10.0))),
        _ => world.attach(body, part.mass(1.0).at(vector(dice.in_cube(0.3)))).map(drop),
    };
    done.unwrap();
}

#[test]
fn random_edits_keep_the_books_straight() {
    for mut dice in trials(6) {
        let (mut world, mut live, mut touching) = (earth(), Vec::new(), BTreeSet::new());
        world.enclose(4.0, 0.5, 0.5, 0.0);
        for step in 0..400 {
            // Pauses let bodies fall asleep.
            let edits = if step % 200 < 120 { dice.below(4) } else { 0 };
            (0..edits).for_each(|_| meddle(&mut world, &mut live, &mut dice));
            world.tick();
            events::follow_contacts(&world, &mut touching);
            assert_eq!(world.bodies().count(), live.len() + 2 * AXES);
            assert!(touching.iter().flatten().all(|&collider| world.collider(collider).is_ok()));
            assert!(world.bodies().all(|body| body.position().is_finite() && body.velocity().is_finite()));
        }
        live.drain(..).for_each(|body| world.remove(body).unwrap());
        world.tick();
        events::follow_contacts(&world, &mut touching);
        assert_eq!((touching.len(), world.stats().pairs), (0, 0));
    }
}
