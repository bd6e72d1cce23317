//! Disabling, editing colliders in place, sending kinematic bodies to a pose, and one body's limits.

use super::*;

fn box_on_floor() -> (World, BodyId, BodyId) {
    let mut world = earth();
    let ground = world.fix(floor().friction(0.5));
    let body = world.add(dynamic(cube(1.0).friction(0.5), xy(0.0, 0.5)));
    world.run(1.0);
    assert!(world.is_asleep());
    (world, ground, body)
}

fn first_collider(world: &mut World, body: BodyId) -> ColliderMut<'_> {
    world.collider_mut(world.collider_of(body)).unwrap()
}

#[test]
fn a_disabled_body_stands_still_unseen_and_then_flies_on() {
    let mut world = earth();
    let body = world.throw(ball(0.5), ORIGIN, xy(2.0, 0.0));
    let mut twin = world.clone();
    world.edit(body).set_enabled(false);
    world.edit(body).apply_force(xy(9.0, 0.0)).unwrap();
    world.edit(body).set_position(ORIGIN).unwrap();
    let other = world.throw(ball(0.5), xy(0.0, 1.5), ORIGIN);
    assert_foreseen(&mut world, other, 1.0);
    assert_near!(world.velocity(other).y, -G, 1e-4);
    assert_eq!((world.position(body), world.get(body).is_enabled()), (ORIGIN, false));
    assert_eq!(world.closest_point(ORIGIN, 0.0, Filter::new()).unwrap(), None);

    world.edit(body).set_enabled(true);
    world.run(0.5);
    twin.run(0.5);
    assert_eq!(world.position(body), twin.position(body));
}

#[test]
fn what_lay_on_a_disabled_body_or_collider_falls() {
    for is_whole_body in [false, true] {
        let (mut world, ground, body) = box_on_floor();
        let set = |world: &mut World, is_enabled| match is_whole_body {
            true => world.edit(ground).set_enabled(is_enabled),
            false => first_collider(world, ground).set_enabled(is_enabled),
        };
        let before = world.state_hash();
        set(&mut world, false);
        assert_ne!(world.state_hash(), before);
        assert_eq!(world.cast_ray(xy(5.0, 1.0), xy(0.0, -2.0), Filter::new()).unwrap(), None);
        assert_eq!(world.clone().record(DT).times(ContactKind::End).len(), 1);
        assert_foreseen(&mut world, body, 1.0);
        assert_near!(world.velocity(body).y, -G, 1e-3);

        set(&mut world, true);
        world.edit(body).set_position(xy(0.0, 2.0)).unwrap();
        world.run(1.0);
        assert_near!(world.position(body).y, 0.5, 0.01);
    }
}

#[test]
fn the_joints_of_a_disabled_body_do_nothing() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = earth();
        let (frame, hook) = (world.add(Body::fixed()), world.add(Body::new(kind).with(ball(0.1))));
        let bob = world.add(dynamic(ball(0.1), xy(0.0, -1.0)));
        world.join(Joint::weld(frame, hook, ORIGIN)).unwrap();
        let rope = world.join(Joint::rope(hook, bob, ORIGIN, xy(0.0, -1.0), 1.0)).unwrap();
        world.run(1.0);
        world.edit(hook).set_enabled(false);
        assert_foreseen(&mut world, bob, 0.5);
        assert_near!(world.velocity(bob).y, -0.5 * G, 1e-3, "{kind:?}");
        assert_eq!(world.joint(rope).unwrap().force(), ORIGIN);

        world.edit(bob).set_position(xy(0.0, -0.9)).unwrap();
        world.edit(bob).set_velocity(ORIGIN).unwrap();
        world.edit(hook).set_enabled(true);
        world.run(1.0);
        assert_near!(world.position(bob).y, -1.0, 0.01, "{kind:?}");
    }
}

#[test]
fn a_new_friction_acts_at_once_and_keeps_the_contact() {
    let (mut world, ground, body) = box_on_floor();
    world.set_gravity(xy(2.0, -G)).unwrap();
    world.run(1.0);
    assert!(world.is_asleep());
    first_collider(&mut world, ground).set_friction(0.0).unwrap();
    assert_eq!(world.record(1.0).contacts, []);
    assert_near!(world.velocity(body).x, 2.0, 1e-3);
}

#[test]
fn a_collider_edited_in_place_is_one_that_was_made_so() {
    let (shape, place) = (Shape::Capsule { radius: 0.2, length: 1.0 }, Pose::new(xy(0.3, 0.1), turn(0.4)));
    let made = Collider::new(shape.clone()).at(place.position).rotated(place.rotation).layers(Layers::new(3, 5));
    let made = made.friction(0.7).restitution(0.4).grip(0.2).rolling_resistance(0.1).spin_resistance(0.3);
    let mut worlds =
        [made.scatter(0.05).material(7), ball(1.0).restitution_curve(Curve::new([(0.0, 0.9), (1.0, 0.1)]))].map(
            |collider| {
                let mut world = earth();
                world.fix(floor().friction(0.5));
                (world.add(dynamic(collider, xy(0.0, 2.0))), world)
            },
        );
    let (body, world) = &mut worlds[1];
    let mut edit = first_collider(world, *body);
    edit.set_enabled(false);
    edit.set_shape(&shape).unwrap();
    edit.set_local_pose(place).unwrap();
    edit.set_layers(Layers::new(3, 5));
    edit.set_friction(0.7).unwrap();
    edit.set_restitution(0.4).unwrap();
    edit.set_grip(0.2).unwrap();
    edit.set_rolling_resistance(0.1).unwrap();
    edit.set_spin_resistance(0.3).unwrap();
    edit.set_scatter(0.05).unwrap();
    edit.set_material(7).unwrap();
    edit.set_enabled(true);

    let read = world.collider(world.collider_of(*body)).unwrap();
    let coefficients = [read.grip(), read.rolling_resistance(), read.spin_resistance(), read.scatter()];
    assert_eq!((coefficients, read.material(), read.layers()), ([0.2, 0.1, 0.3, 0.05], 7, Layers::new(3, 5)));
    let [made, edited] = worlds.map(|(body, mut world)| {
        world.run(1.0);
        world.position(body)
    });
    assert_near!(edited, made, 1e-4);
}

#[test]
fn bad_edits_are_refused() {
    let (mut world, ground, body) = box_on_floor();
    world.refuses("friction", &|world| first_collider(world, body).set_friction(-1.0).err());
    world.refuses("grip", &|world| first_collider(world, body).set_grip(2.0).err());
    world.refuses("shape", &|world| first_collider(world, body).set_shape(&Shape::HalfSpace).err());
    world.refuses("position", &|world| {
        first_collider(world, body).set_local_pose(Pose::new(Vector::NAN, turn(0.0))).err()
    });
    world.refuses("force_field", &|world| first_collider(world, body).set_force_field(Some(Vector::NAN)).err());
    world.refuses("max_speed", &|world| world.edit(body).set_max_speed(f32::NAN).err());
    world.refuses("max_angular_speed", &|world| world.spawn(Body::dynamic().max_angular_speed(-1.0)).err());
    world.refuses("body", &|world| world.edit(ground).move_to(Pose::default()).err());
}

#[test]
fn a_kinematic_body_reaches_its_pose_in_any_step_and_stops_there() {
    for mut dice in trials(8) {
        let mut world = earth();
        let body = world.add(kinematic(cube(1.0), ORIGIN).rotated(rotation(dice.quat())));
        let (goal, dt) = (Pose::new(vector(dice.in_cube(3.0)), rotation(dice.quat())), dice.magnitude(1e-3, 0.1));
        world.edit(body).move_to(goal).unwrap();
        world.step(dt).unwrap();
        assert_near!(world.velocity(body) * dt, goal.position, 1e-5);
        assert!(angular_in_3d(world.get(body).angular_velocity()).length() * dt <= PI + 1e-4);
        world.run(1.0);
        assert_near!(world.position(body), goal.position, 1e-6);
        assert_near!(angle_between(world.get(body).rotation(), goal.rotation), 0.0, 1e-5);
        assert!(world.is_asleep());
    }
}

#[test]
fn a_body_sent_to_a_pose_strikes_what_is_in_its_way() {
    let mut world = weightless();
    let bat = world.add(kinematic(cuboid(0.1, 1.0, 1.0), ORIGIN));
    let struck = world.add(dynamic(ball(0.05).restitution(1.0), xy(0.5, 0.0)));
    world.run(1.0);
    world.edit(bat).move_to(Pose::new(xy(1.0, 0.0), turn(0.0))).unwrap();
    assert_foreseen(&mut world, struck, 0.1);
    assert_near!(world.velocity(struck), xy(2.0 / DT, 0.0), 1e-3);
}

#[test]
fn a_platform_sent_along_carries_its_load_and_lets_it_sleep() {
    let mut world = earth();
    let platform = world.add(kinematic(slab(8.0).friction(1.0), ORIGIN));
    let load = world.add(dynamic(cuboid(1.0, 0.4, 1.0).friction(1.0), xy(0.0, 0.2)));
    world.run(1.0);
    for step in 1..=steps_in(4.0) {
        let along = 1.0 - (FRAC_PI_2 * (step as f32 * DT).min(2.0)).cos();
        world.edit(platform).move_to(Pose::new(xy(along, 0.1 * along), turn(0.0))).unwrap();
        world.tick();
    }
    assert_near!(world.position(load), xy(2.0, 0.4), 0.02);
    assert!(world.is_asleep());
}

#[test]
fn a_body_keeps_within_its_speed_limits() {
    let mut world = earth();
    let body = dynamic(cube(1.0), ORIGIN).max_speed(3.0).max_angular_speed(2.0).angular_velocity(about_z(50.0));
    let body = world.add(body);
    world.run(1.0);
    let height = world.position(body).y;
    assert_foreseen(&mut world, body, 1.0);
    assert_near!(world.position(body).y - height, -3.0, 1e-4);
    assert_near!(world.spin(body), 2.0, 1e-5);

    world.throw(ball(0.2).mass(100.0).restitution(1.0), world.position(body) - xy(1.0, 0.0), xy(100.0, 0.0));
    world.tick();
    assert!(!world.impacts().is_empty() && world.velocity(body).length() < 3.0001);
    world.edit(body).set_max_speed(0.5).unwrap();
    assert_near!(world.velocity(body).length(), 0.5, 1e-6);
}

#[test]
fn one_body_can_be_kept_awake() {
    let (mut world, _, body) = box_on_floor();
    let other = world.add(dynamic(cube(1.0), xy(5.0, 0.5)));
    world.edit(body).set_can_sleep(false);
    assert_foreseen(&mut world, body, 2.0);
    assert!(!world.get(body).is_asleep() && world.get(other).is_asleep());
    world.edit(body).set_can_sleep(true);
    world.run(1.0);
    assert!(world.is_asleep());
}
