//! Every bad value is refused with an error that names it, and changes nothing.

use super::*;

/// Refused wherever a number is taken.
pub const WILD: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30];

/// A way to use one number, the field that it is, and what that field refuses besides [`WILD`].
pub type Fault<Use> = (&'static str, &'static [f32], Use);

pub fn each_fault<Use: Copy>(faults: &[Fault<Use>]) -> Vec<(&'static str, f32, Use)> {
    faults.iter().flat_map(|&(field, more, call)| WILD.iter().chain(more).map(move |&bad| (field, bad, call))).collect()
}

/// A sleeping box, which a refused call must not even wake.
pub fn quiet_world() -> (World, BodyId) {
    let mut world = earth();
    world.fix(floor());
    let body = world.add(dynamic(cube(1.0), xy(0.0, 0.5)));
    world.run(1.0);
    assert!(world.is_asleep());
    (world, body)
}

/// A vector whose last component is `bad`.
pub fn spoilt(bad: f32) -> Vector {
    let mut vector = Vector::ONE;
    vector[AXES - 1] = bad;
    vector
}

pub fn spoilt_spin(bad: f32) -> Angular {
    angular(Vec3::new(1.0, 1.0, bad))
}

pub fn spoilt_rotation(bad: f32) -> Rotation {
    turn(1.0) * bad
}

/// Asserts that `spawn`, `attach` and `replace` all refuse a collider.
#[track_caller]
pub fn assert_collider_refused(field: &str, collider: &Collider) {
    println!("{collider:?}");
    let (mut world, body) = quiet_world();
    world.refuses(field, &|world| world.spawn(dynamic(ball(1.0), ORIGIN).with(collider.clone())).err());
    world.refuses(field, &|world| world.attach(body, collider.clone()).err());
    world.refuses(field, &|world| world.replace(world.collider_of(body), collider.clone()).err());
}

#[test]
fn of_a_collider() {
    type Build = fn(f32) -> Collider;
    let faults: [Fault<Build>; 12] = [
        ("radius", &[0.0, -0.1, 1e-20], ball),
        ("radius", &[0.0, -0.1], |bad| Collider::capsule(bad, 1.0)),
        ("length", &[-0.1], |bad| Collider::capsule(1.0, bad)),
        ("size", &[0.0, -1.0], |bad| Collider::new(Shape::Cuboid { size: spoilt(bad) })),
        ("points", &[], |bad| Collider::hull(corners(Vector::ONE).chain([spoilt(bad)]))),
        ("position", &[], |bad| ball(1.0).at(spoilt(bad))),
        ("rotation", &[], |bad| ball(1.0).rotated(spoilt_rotation(bad))),
        ("density", &[0.0, -1.0], |bad| ball(1.0).density(bad)),
        ("mass", &[0.0, -1.0], |bad| ball(1.0).mass(bad)),
        ("friction", &[-0.1], |bad| ball(1.0).friction(bad)),
        ("restitution", &[-0.1], |bad| ball(1.0).restitution(bad)),
        ("scatter", &[-0.1, 4.0], |bad| ball(1.0).scatter(bad)),
    ];
    each_fault(&faults).into_iter().for_each(|(field, bad, build)| assert_collider_refused(field, &build(bad)));
}

#[test]
fn of_a_new_body() {
    type Spoil = fn(Body, f32) -> Body;
    let faults: [Fault<Spoil>; 7] = [
        ("position", &[], |body, bad| body.at(spoilt(bad))),
        ("rotation", if FLAT { &[] } else { &[0.0] }, |body, bad| body.rotated(spoilt_rotation(bad))),
        ("velocity", &[], |body, bad| body.velocity(spoilt(bad))),
        ("angular_velocity", &[], |body, bad| body.angular_velocity(spoilt_spin(bad))),
        ("linear_damping", &[-1.0], Body::linear_damping),
        ("angular_damping", &[-1.0], Body::angular_damping),
        ("gravity_scale", &[], Body::gravity_scale),
    ];
    let (mut world, _) = quiet_world();
    for (field, bad, spoil) in each_fault(&faults) {
        for kind in [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static] {
            world.refuses(field, &|world| world.spawn(spoil(Body::new(kind).with(ball(1.0)), bad)).err());
        }
    }
}

#[test]
fn of_a_change_to_a_body() {
    type Change = fn(&mut BodyMut, f32) -> carom::Result<()>;
    let faults: [Fault<Change>; 17] = [
        ("position", &[], |body, bad| body.set_position(spoilt(bad))),
        ("position", &[], |body, bad| body.set_pose(Pose::new(spoilt(bad), turn(1.0)))),
        ("rotation", &[], |body, bad| body.set_pose(Pose::new(Vector::ONE, spoilt_rotation(bad)))),
        ("rotation", &[], |body, bad| body.set_rotation(spoilt_rotation(bad))),
        ("velocity", &[], |body, bad| body.set_velocity(spoilt(bad))),
        ("angular_velocity", &[], |body, bad| body.set_angular_velocity(spoilt_spin(bad))),
        ("linear_damping", &[-1.0], |body, bad| body.set_linear_damping(bad)),
        ("angular_damping", &[-1.0], |body, bad| body.set_angular_damping(bad)),
        ("gravity_scale", &[], |body, bad| body.set_gravity_scale(bad)),
        ("force", &[], |body, bad| body.apply_force(spoilt(bad))),
        ("force", &[], |body, bad| body.apply_force_at(spoilt(bad), ORIGIN)),
        ("point", &[], |body, bad| body.apply_force_at(Vector::ONE, spoilt(bad))),
        ("torque", &[], |body, bad| body.apply_torque(spoilt_spin(bad))),
        ("impulse", &[], |body, bad| body.apply_impulse(spoilt(bad))),
        ("impulse", &[], |body, bad| body.apply_impulse_at(spoilt(bad), ORIGIN)),
        ("point", &[], |body, bad| body.apply_impulse_at(Vector::ONE, spoilt(bad))),
        ("angular_impulse", &[], |body, bad| body.apply_angular_impulse(spoilt_spin(bad))),
    ];
    let (mut world, body) = quiet_world();
    for (field, bad, change) in each_fault(&faults) {
        world.refuses(field, &|world| change(&mut world.edit(body), bad).err());
    }
}

#[test]
fn of_mass_properties() {
    let unit: Inertia = inertia(Mat3::IDENTITY);
    let mut faults = vec![("mass", MassProperties::new(0.0, ORIGIN, unit))];
    faults.extend(WILD.map(|bad| ("mass", MassProperties::new(bad, ORIGIN, unit))));
    faults.extend(WILD.map(|bad| ("centre", MassProperties::new(1.0, spoilt(bad), unit))));
    faults.extend(
        [f32::NAN, f32::INFINITY, 0.0, -1.0].map(|bad| ("inertia", MassProperties::new(1.0, ORIGIN, unit * bad))),
    );
    if !FLAT {
        let with_products = |upper, lower| Mat3::from_cols_array(&[1.0, lower, 0.0, upper, 1.0, 0.0, 0.0, 0.0, 1.0]);
        let unphysical = [with_products(0.5, 0.0), with_products(2.0, 2.0)];
        faults.extend(unphysical.map(|tensor| ("inertia", MassProperties::new(1.0, ORIGIN, inertia(tensor)))));
    }
    let (mut world, body) = quiet_world();
    for (field, mass) in faults {
        world.refuses(field, &|world| world.spawn(Body::dynamic().mass_properties(mass)).err());
        world.refuses(field, &|world| world.edit(body).set_mass_properties(Some(mass)).err());
    }
}

#[test]
fn of_the_world_and_its_clock() {
    type Call = fn(&mut World, f32) -> Option<carom::Error>;
    let faults: [Fault<Call>; 4] = [
        ("dt", &[0.0, -DT, 1e-12, 16.0], |world, bad| world.step(bad).err()),
        ("dt", &[0.0], |world, bad| world.step_with(bad, |_| {}).err()),
        ("gravity", &[], |world, bad| world.set_gravity(spoilt(bad)).err()),
        ("hz", &[0.0, -60.0], |_, bad| Clock::new(bad).err()),
    ];
    let (mut world, _) = quiet_world();
    each_fault(&faults).into_iter().for_each(|(field, bad, call)| world.refuses(field, &|world| call(world, bad)));
    for threads in [0, 257, usize::MAX] {
        world.refuses("threads", &|world| world.set_threads(threads).err());
    }
}

#[test]
fn gravity_that_was_bad_from_the_start_is_refused_by_the_step_until_mended() {
    let mut world = World::new(spoilt(f32::NAN));
    world.refuses("gravity", &|world| world.step(DT).err());
    world.set_gravity(ORIGIN).unwrap();
    world.tick();
}

#[test]
fn an_error_says_which_collider_what_field_and_why() {
    let error = earth().spawn(dynamic(ball(1.0), ORIGIN).with(ball(-0.25))).unwrap_err();
    assert!(matches!(error, carom::Error::Invalid { field: "radius", collider: Some(1), .. }));
    assert_eq!(error.to_string(), "collider 1: radius must be positive, not -0.25");
}

#[test]
fn a_refused_call_uses_up_no_handle_and_keeps_the_last_events() {
    let mut world = earth();
    world.fix(floor());
    world.throw(ball(0.1).restitution(1.0), xy(0.0, 0.2), xy(0.0, -20.0));
    world.tick();
    let mut twin = world.clone();
    assert!(world.spawn(dynamic(ball(1.0), ORIGIN).with(ball(0.0))).is_err() && world.step(-1.0).is_err());
    assert_eq!((world.impacts().len(), world.contact_events().len()), (1, 2));
    let [ours, theirs] = [&mut world, &mut twin].map(|world| world.fix(ball(1.0)));
    assert_eq!((ours, world.collider_of(ours)), (theirs, twin.collider_of(theirs)));
}
