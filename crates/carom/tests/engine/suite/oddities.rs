//! Unusual calls, of the kinds that the fuzzer makes.

use super::*;

fn assert_reopens(world: &World) {
    assert_eq!(Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap().state_hash(), world.state_hash());
}

#[test]
fn a_mesh_can_be_removed_before_its_first_step() {
    let mut world = earth();
    let level = world.add(fixed(levels::shell(1.0), ORIGIN));
    let body = world.add(dynamic(ball(0.1), ORIGIN));
    world.remove(level).unwrap();
    world.run(1.0);
    assert!(world.position(body).y < -4.0);
}

#[test]
fn a_mesh_that_was_given_a_mass_can_be_saved() {
    let mut world = earth();
    world.fix(levels::shell(1.0).mass(2.0));
    assert_reopens(&world);
}

#[test]
fn a_cylinder_too_wide_to_be_saved_is_refused() {
    let error = weightless().spawn(dynamic(Collider::cylinder(1e12, 1.0), ORIGIN)).unwrap_err();
    assert!(error.to_string().contains("radius must be at most"), "{error}");
}

#[test]
fn an_impulse_that_would_overflow_the_speed_is_refused() {
    let mut world = weightless();
    let body = world.add(dynamic(ball(1e-9), ORIGIN));
    let error = world.edit(body).apply_angular_impulse(about_z(1e6)).unwrap_err();
    assert!(error.to_string().contains("too great"), "{error}");
    assert_eq!(world.get(body).angular_velocity(), about_z(0.0));
}

#[test]
fn a_body_set_aside_can_gain_and_lose_colliders_and_joints() {
    let mut world = weightless();
    let body = world.add(dynamic(ball(0.1).mass(1e-12), ORIGIN));
    world.edit(body).apply_force(xy(1e12, 0.0)).unwrap();
    world.step(DT).unwrap();
    assert_eq!(world.bodies_set_aside(), [body]);
    let collider = world.attach(body, cube(1.0)).unwrap();
    world.detach(collider).unwrap();
    assert_reopens(&world);

    let post = world.add(Body::fixed());
    for _ in 0..3 {
        world.attach(body, cube(1.0)).unwrap();
    }
    world.join(Joint::weld(post, body, ORIGIN)).unwrap();
    world.remove(post).unwrap();
    assert_reopens(&world);
}

#[test]
fn a_hull_rounded_by_minus_zero_can_be_saved() {
    let mut world = earth();
    world.add(dynamic(Collider::rounded_hull(corners(Vector::ONE), -0.0), ORIGIN));
    assert_reopens(&world);
}

#[test]
fn a_joint_whose_force_overflows_reads_as_finite() {
    let mut world = earth();
    let (post, body) = (world.add(Body::fixed()), world.add(dynamic(cube(1e9).density(1e12), xy(1e9, 0.0))));
    let joint = world.join(Joint::hinge(post, body, ORIGIN).limits(-1.0, 1.0)).unwrap();
    world.edit(body).set_velocity(xy(1e12, 1e12)).unwrap();
    for _ in 0..3 {
        world.step(DT).unwrap();
        let joint = world.joint(joint).unwrap();
        assert!(joint.force().is_finite() && joint.torque().is_finite() && joint.angle().is_finite());
    }
}

#[test]
fn an_impact_across_a_seam_whose_impulse_overflows_reads_as_finite() {
    let mut world = weightless();
    let size = 1e9;
    let (vertices, triangles) = levels::ribbon(&[xy(-1.0, 0.0), ORIGIN, xy(1.0, 0.0)]);
    let vertices: Vec<_> = vertices.into_iter().map(|vertex| vertex * size).collect();
    let flat = levels::chain([-size, 0.0, size].map(|x| xy(x, 0.0)), false);
    world.fix(if FLAT { flat } else { levels::mesh(&vertices, &triangles) });
    world.throw(cube(size).density(1e12).restitution(1.0), xy(0.0, size), xy(0.0, -100.0 * size));
    world.step(DT).unwrap();
    let hardest = world.impacts().iter().map(|impact| impact.impulse).reduce(f32::max);
    assert_eq!(hardest, Some(f32::MAX));
}

#[test]
fn a_ball_that_can_only_turn_is_not_thrown_by_a_push_through_its_centre() {
    for mut dice in trials(10) {
        let (mut world, heading) = (weightless(), direction(&mut dice));
        let wheel = world.add(dynamic(ball(0.5).friction(0.0), ORIGIN).locks(Locks::TRANSLATION));
        world.add(kinematic(ball(0.3), heading).velocity(-heading * dice.magnitude(1.0, 30.0)));
        world.run(0.5);
        assert!(angular_in_3d(world.get(wheel).angular_velocity()).length() < 1e-3);
    }
}

#[test]
fn a_body_with_no_collider_is_not_flung_by_a_rod_that_is_cut_short() {
    let mut world = earth();
    let start = xy(2.0, 0.0);
    let [post, bob] = [Body::fixed(), Body::dynamic().at(start)].map(|body| world.add(body));
    world.edit(bob).set_velocity(xy(0.0, 7.0)).unwrap();
    let rod = world.join(Joint::rod(post, bob, ORIGIN, start)).unwrap();
    world.joint_mut(rod).unwrap().set_length(0.1).unwrap();
    for dt in [DT, 4.0 * DT].into_iter().cycle().take(100) {
        world.step(dt).unwrap();
        assert!(world.position(bob).length() < 2.0 * start.length(), "it is at {}", world.position(bob));
    }
    assert_near!(world.position(bob).length(), 0.1, 0.01);
}
