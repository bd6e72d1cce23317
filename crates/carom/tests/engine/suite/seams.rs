//! A level floor acts as one, however it is pieced together.

use super::levels::{chain, height_field, mesh, ribbon, sheet};
use super::*;

/// As exporters leave them: nothing shared, windings mixed, with slivers, repeats and empty pieces.
fn dirty_sheet() -> Collider {
    let profile: Vec<_> =
        (-4..=28).flat_map(|quarter| [0.0, 0.0, 1e-5].map(|sliver| xy(quarter as f32 / 4.0 + sliver, 0.0))).collect();
    if FLAT {
        return chain(profile, false);
    }
    let (vertices, triangles) = ribbon(&profile);
    let wound = |(index, &[a, b, c]): (usize, &[u32; 3])| if index % 3 == 0 { [a, c, b] } else { [a, b, c] };
    let listed = triangles.iter().chain(triangles.iter().step_by(7)).enumerate().flat_map(wound);
    let soup: Vec<_> = listed.map(|corner| vertices[corner as usize]).collect();
    mesh(&soup, &(0..soup.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect::<Vec<_>>())
}

/// Worlds with a floor at y = 0, from x = -1 to 7 and z = -1 to 3.
fn floors(gravity: f32, friction: f32, restitution: f32) -> impl Iterator<Item = (&'static str, World)> {
    let rows = if FLAT { 1 } else { 16 };
    let tile = |index: usize| cube(0.25).at(xyz((index % 32) as f32 - 3.5, -0.5, (index / 32) as f32 - 3.5) / 4.0);
    let heights = vec![0.0; 33 * if FLAT { 1 } else { 17 }];
    let builds = [
        ("tiles", (0..32 * rows).map(tile).collect()),
        ("one sheet", vec![sheet(-1, 7)]),
        ("two sheets", vec![sheet(-1, 3), sheet(3, 7)]),
        ("a slab and a sheet", vec![cuboid(3.0, 1.0, 4.0).at(xyz(0.5, -0.5, 1.0)), sheet(2, 7)]),
        ("a height field", vec![height_field(&heights, 33, 0.25).at(xyz(-1.0, 0.0, -1.0))]),
        ("a dirty sheet", vec![dirty_sheet()]),
    ];
    builds.into_iter().map(move |(name, pieces): (_, Vec<Collider>)| {
        let mut world = with_gravity(xy(0.0, -gravity));
        pieces.into_iter().for_each(|piece| _ = world.fix(piece.friction(friction).restitution(restitution)));
        (name, world)
    })
}

#[test]
fn a_golf_ball_rolls_true() {
    const GOLF: f32 = 0.02135;
    for ((name, mut world), mut dice) in floors(G, 0.5, 0.6).zip(trials(9)) {
        let velocity = xyz(dice.between(2.5, 3.0), 0.0, dice.between(0.5, 1.0));
        let body = dynamic(ball(GOLF).friction(0.5), xy(0.0, GOLF)).velocity(velocity);
        let body = world.add(body.angular_velocity(cross(Vector::Y / GOLF, velocity)));
        world.run(0.15);
        for _ in 0..steps_in(1.85) {
            world.tick();
            assert_near!(world.velocity(body).y, 0.0, 0.01, "on {name} at {}", world.position(body));
        }
        assert_near!(world.position(body), velocity * 2.0 + xy(0.0, GOLF), 0.01, "on {name}");
    }
}

#[test]
fn no_shape_catches_as_it_slides() {
    let lying = Collider::capsule(0.1, 0.3).rotated(turn(FRAC_PI_2));
    for shape in [cuboid(0.4, 0.2, 0.4), lying, Collider::cylinder(0.2, 0.2)] {
        for ((name, mut world), mut dice) in floors(G, 0.0, 0.0).zip(trials(9)) {
            let velocity = xyz(dice.between(2.0, 3.0), 0.0, dice.one_of(&[0.0, 0.7]));
            let body = world.throw(shape.clone(), xy(0.0, 0.1), velocity);
            world.run(2.0);
            assert_near!(world.position(body), velocity * 2.0 + xy(0.0, 0.1), 0.01, "{:?} on {name}", shape.shape());
        }
    }
}

#[test]
fn a_puck_does_not_catch_at_thirty_metres_a_second() {
    for (name, mut world) in floors(G, 0.0, 0.5) {
        let puck = world.add(dynamic(cuboid(0.1, 0.04, 0.1), xy(0.0, 0.02)));
        world.run(1.0);
        world.edit(puck).set_velocity(xyz(30.0, 0.0, 5.0)).unwrap();
        world.run(0.2);
        assert_near!(world.position(puck), xyz(6.0, 0.02, 1.0), 0.01, "on {name}");
    }
}

#[test]
fn a_bounce_on_or_near_a_seam_is_plain_and_single() {
    for ((name, mut world), mut dice) in floors(0.0, 0.0, 1.0).zip(trials(9)) {
        let (radius, across) = (0.06, dice.between(2.0, 4.0));
        let landings = (0..21).map(|seam| seam as f32 / 4.0 + radius * (seam - 10) as f32 / 10.0);
        let balls: Vec<_> = landings
            .map(|x| world.throw(ball(radius), xy(x - across / 10.0, radius + 0.4), xy(across, -4.0)))
            .collect();
        let log = world.record(0.3);
        balls.iter().for_each(|&body| assert_near!(world.velocity(body), xy(across, 4.0), 2e-3, "off {name}"));
        let mut hits: Vec<_> = log.impacts.iter().map(|hit| (hit.b, hit.collider_a)).collect();
        hits.sort_unstable();
        assert!(hits.windows(2).all(|pair| pair[0] != pair[1]), "one bounce off {name} was reported twice");
    }
}

#[test]
fn a_box_pressed_to_a_tiled_wall_falls_freely() {
    let mut world = with_gravity(xy(5.0, -G));
    (0..40).for_each(|tile| _ = world.add(fixed(cuboid(0.5, 0.25, 2.0), xy(0.45, 0.5 - tile as f32 / 4.0))));
    let body = world.add(dynamic(cube(0.4), ORIGIN).locks(Locks::ROTATION));
    world.run(1.2);
    assert_near!(world.position(body), xy(0.0, -0.72 * G), 0.01);
}

#[test]
fn a_real_step_still_stops_a_box() {
    for (name, mut world) in floors(G, 0.0, 0.0) {
        world.add(fixed(cuboid(1.0, 0.02, 2.0), xy(2.5, 0.0)));
        let body =
            world.add(dynamic(cuboid(0.4, 0.2, 0.4), xy(0.0, 0.1)).velocity(xy(2.0, 0.0)).locks(Locks::ROTATION));
        world.run(2.0);
        assert_near!(world.position(body), xy(1.8, 0.1), 0.01, "on {name}");
    }
}
