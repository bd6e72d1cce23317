//! Ropes, nets and cloth.

use super::*;

const MESH: f32 = 0.12;

/// A level net of this many cells a side, around the origin.
fn trampoline(cells: usize) -> Net {
    let side = cells as f32 * MESH;
    let corner = xyz(-side, 0.0, -side) / 2.0;
    match FLAT {
        true => Net::rope(corner, corner + xy(side, 0.0), MESH).tied(Tied::Ends),
        false => Net::sheet(corner, xy(side, 0.0), xyz(0.0, 0.0, side), MESH),
    }
}

/// Shoots a ball down at a light net of this many cells a side.
fn assert_holds(cells: usize, radius: f32, mass: f32, start: Vector, speed: f32) {
    let mut world = earth();
    world.spawn_net(trampoline(cells).mass(0.3)).unwrap();
    let shot = world.throw(ball(radius).mass(mass), start, xy(0.0, -speed));
    for _ in 0..steps_in(0.4) {
        world.tick();
        let at = world.position(shot);
        let is_beneath = at.y < -0.3 && (at * xyz(1.0, 0.0, 1.0)).abs().max_element() < 0.5 * cells as f32 * MESH;
        assert!(!is_beneath, "radius {radius} and mass {mass} at {speed} m/s has passed {cells} cells, to {at}");
    }
}

#[test]
fn no_ball_wider_than_the_mesh_passes_at_any_speed() {
    for mut dice in trials(6) {
        let (radius, speed) = (0.5 * MESH * dice.between(1.01, 2.0), dice.magnitude(1.0, 1000.0));
        let start = xyz(dice.between(-0.2, 0.2), 0.3, dice.between(-0.2, 0.2));
        assert_holds(8, radius, dice.magnitude(0.05, 5.0), start, speed);
    }
}

#[test]
fn a_net_that_uses_up_a_steps_work_still_holds() {
    for (cells, radius, mass, speed) in [(14, 0.062, 1.3, 1000.0), (16, 0.062, 2.0, 30.0), (16, 0.108, 2.0, 300.0)] {
        assert_holds(cells, radius, mass, xyz(0.06, 0.3, 0.06), speed);
    }
}

#[test]
fn a_rope_hangs_at_its_length_and_its_holder_bears_its_weight() {
    let mut world = earth();
    let beam = world.add(Body::kinematic());
    let parts = world.spawn_net(Net::rope(ORIGIN, xy(0.0, -1.0), 0.1).mass(2.0).holder(beam)).unwrap();
    assert_eq!((parts.knots.len(), parts.cords.len()), (11, 11));
    world.run(2.0);
    assert_near!(world.position(parts.knots[10]), xy(0.0, -1.0), 2e-3);
    assert_near!(world.joint(parts.cords[10]).unwrap().force().length(), 2.0 * G, 0.02 * G);
    assert!(world.is_asleep());

    world.edit(beam).set_velocity(xy(1.0, 0.0)).unwrap();
    world.run(1.0);
    assert_near!(world.position(parts.knots[0]), xy(1.0, 0.0), 0.01);
}

#[test]
fn a_ball_drops_through_a_hoops_net() {
    let mut world = earth();
    let parts = world.spawn_net(Net::hoop(ORIGIN, xy(0.0, -0.4), 0.23, 0.17, 0.1).mass(0.1).friction(0.2)).unwrap();
    let shot = world.throw(ball(0.12).mass(0.6), xy(0.0, 0.1), xy(1.0, -2.0));
    assert!(
        world.record(2.0).contacts.iter().any(|event| parts.knots.contains(&event.a) || parts.knots.contains(&event.b))
    );
    assert!(world.position(shot).y < -1.0);
}

#[test]
fn a_goal_keeps_a_shot_at_its_back_roof_or_side() {
    for aim in [xyz(1.0, 0.1, 0.0), xyz(1.0, 1.5, 0.0), xyz(1.0, 0.1, 1.5)] {
        let mut world = earth();
        world.fix(floor());
        world.spawn_net(Net::goal(xyz(0.0, 0.0, -0.6), xyz(0.0, 0.0, 1.2), xy(0.0, 0.8), xy(0.8, 0.0), 0.2)).unwrap();
        let shot = world.throw(ball(0.11).mass(0.43), xy(0.0, 0.3), aim.normalize() * 30.0);
        for _ in 0..steps_in(0.25) {
            world.tick();
            let at = vector_in_3d(world.position(shot));
            assert!(at.x < 0.0 || at.x < 1.3 && at.y < 1.3 && at.z.abs() < 1.1, "it is out at {at}");
        }
    }
}

#[test]
fn the_chosen_knots_are_tied() {
    for (tied, count) in [(Tied::Nowhere, 0), (Tied::Start, 5), (Tied::Ends, 10), (Tied::Corners, 4), (Tied::Rim, 14)] {
        let mut world = earth();
        let parts = world.spawn_net(Net::sheet(ORIGIN, xy(0.4, 0.0), xy(0.0, -0.3), 0.1).tied(tied)).unwrap();
        assert_eq!(parts.knots.len(), 20);
        assert_eq!(world.bodies().filter(|knot| knot.kind() == BodyKind::Static).count(), count);
    }
}

#[test]
fn bad_nets_are_refused() {
    let mut world = earth();
    let rope = |mesh| Net::rope(ORIGIN, xy(1.0, 0.0), mesh);
    for (field, net) in [
        ("mesh", rope(0.0)),
        ("mesh", rope(1e-6)),
        ("mesh", Net::rope(xy(1e6, 0.0), xy(1e6 + 1.0, 0.0), 1e-3)),
        ("to", Net::rope(ORIGIN, ORIGIN, 0.1)),
        ("across", Net::sheet(ORIGIN, Vector::X, ORIGIN, 0.1)),
        ("bottom", Net::hoop(ORIGIN, Vector::Y, 0.2, f32::NAN, 0.1)),
        ("mass", rope(0.1).mass(-1.0)),
        ("damping", rope(0.1).damping(f32::INFINITY)),
    ] {
        world.refuses(field, &|world| world.spawn_net(net.clone()).err());
    }
    let gone = world.add(Body::fixed());
    world.remove(gone).unwrap();
    assert_stale(world.spawn_net(rope(0.1).holder(gone)).err(), "holder");
}
