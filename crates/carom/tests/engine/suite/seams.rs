//! Ground acts as one, however it is pieced together.

use super::levels::{chain, height_field, mesh, ribbon, sheet, surface};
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

/// A shape, the height at which it lies on the ground, and its radius if it rolls along x.
fn rider(kind: usize, size: f32) -> (Collider, f32, Option<f32>) {
    let across = rotation(Quat::from_rotation_x(FRAC_PI_2));
    let block = xyz(2.0, 0.6, 1.2) * size;
    match kind {
        0 => (ball(size), size, Some(size)),
        1 => (cuboid(block.x, block.y, 1.2 * size), 0.3 * size, None),
        2 => (Collider::capsule(size, 2.0 * size).rotated(turn(FRAC_PI_2)), size, None),
        3 => (Collider::cylinder(size, 0.1 * size), 0.05 * size, None),
        4 => (Collider::cone(size, size).at(xy(0.0, 0.25 * size)), 0.25 * size, None),
        5 => (Collider::rounded_hull(corners(block), 0.1 * size), 0.4 * size, None),
        6 => (Collider::hull(corners(block).map(|at| at.with_x(at.x - at.y * at.x.signum()))), 0.3 * size, None),
        7 => (Collider::capsule(size, 2.0 * size).rotated(across), size, Some(size)),
        _ => (Collider::cylinder(size, 2.0 * size).rotated(across), size, Some(size)),
    }
}

/// The solid under the line from one point of a profile to the next, between two values of z.
fn slice(line: &[Vector], [near, far]: [f32; 2]) -> Collider {
    let corners = line.iter().flat_map(|end| [end.y, -4.0].map(|y| [near, far].map(|z| xyz(end.x, y, z))));
    Collider::hull(corners.flatten())
}

/// Ground with this profile, each stretch of it in one piece, and then the same cut up in several ways.
fn grounds(profile: &[Vector], dice: &mut Dice) -> [(&'static str, Vec<Collider>); 4] {
    let mut cut = vec![profile[0]];
    for line in profile.windows(2) {
        // Halves and quarters of these coordinates are exact, so the pieces are the same ground to the bit.
        let pieces = dice.one_of(&[4, 8, 16]);
        cut.extend((1..=pieces).map(|piece| line[0] + (line[1] - line[0]) * (piece as f32 / pieces as f32)));
    }
    let rows: &[[f32; 2]] = if FLAT { &[[-1.0, 3.0]] } else { &[[-1.0, 1.0], [1.0, 1.125], [1.125, 3.0]] };
    [
        ("whole solids", profile.windows(2).map(|line| slice(line, [-1.0, 3.0])).collect()),
        ("many solids", cut.windows(2).flat_map(|line| rows.iter().map(|&row| slice(line, row))).collect()),
        ("one surface", vec![surface(cut.iter().copied())]),
        ("many surfaces", cut.windows(2).map(|line| surface(line.iter().copied())).collect()),
    ]
}

#[test]
fn every_shape_takes_the_same_path_over_one_piece_and_over_many() {
    for (trial, mut dice) in trials(27).enumerate() {
        // Flat, hollow and domed in turn.
        let (kind, rise) = (trial / 3 % if FLAT { 7 } else { 9 }, [0.0, 0.25, -0.25][trial % 3]);
        let profile = [xy(-2.0, 0.0), xy(2.0, 0.0), xy(6.0, rise), xy(14.0, 5.0 * rise)];
        let (size, speed) = (dice.magnitude(0.03, 0.3), dice.magnitude(4.0, 30.0));
        let (shape, height, radius) = rider(kind, size);
        let velocity = xyz(speed, 0.0, dice.one_of(&[0.0, 0.05 * speed]) * f32::from(radius.is_none()));
        let (start, friction) = (xyz(0.0, height, dice.between(0.9, 1.1)), radius.map_or(0.0, |_| 0.8));
        let paths = grounds(&profile, &mut dice).map(|(name, pieces)| {
            let mut world = earth();
            pieces.into_iter().for_each(|piece| _ = world.fix(piece.friction(friction)));
            let body = dynamic(shape.clone().friction(friction), start).velocity(velocity);
            let body = world.add(body.angular_velocity(about_z(radius.map_or(0.0, |radius| -speed / radius))));
            let step = |_| {
                world.tick();
                world.position(body)
            };
            (name, (0..steps_in(8.0 / speed)).map(step).collect::<Vec<_>>())
        });
        for (name, path) in &paths[1..] {
            for (&place, &true_place) in path.iter().zip(&paths[0].1) {
                // A contact holds to the end of its step, so at a bend gravity may act one step early or late.
                let since_bend = if rise == 0.0 { 0.0 } else { (true_place.x + size - 2.0).max(0.0) / speed };
                let allowed = 0.01 + 2.0 * G * DT * since_bend;
                assert_near!(place, true_place, allowed, "{:?} at {speed} m/s on {name}, rise {rise}", shape.shape());
            }
        }
    }
}

/// Flat up to x = 0, and falling beyond.
fn crest(slope: f32) -> Collider {
    surface((-8..=8).map(|post| xy(1.0, if post > 0 { -slope } else { 0.0 }) * (0.25 * post as f32))).friction(0.0)
}

/// Sunk a little into the flat, it reaches the edges between the facets of the slope beyond.
#[test]
fn a_thin_body_is_not_thrown_up_by_a_crest() {
    for mut dice in trials(400) {
        let (size, speed, slope) = (dice.magnitude(0.03, 0.3), dice.magnitude(4.0, 30.0), dice.magnitude(0.02, 0.2));
        let shapes = [Collider::cylinder(size, 0.1 * size), cuboid(2.0 * size, 0.1 * size, 1.2 * size)];
        let (mut world, shape) = (earth(), shapes[dice.below(2)].clone());
        world.fix(crest(slope));
        let start = xyz(dice.between(-1.5, -1.0), 0.05 * size, 1.0 + dice.between(-size, size));
        let body = world.throw(shape.friction(0.0), start, xy(speed, 0.0));
        while world.position(body).x < size {
            world.tick();
            assert!(world.velocity(body).y < 2e-3 * speed, "{} from {speed} m/s", world.velocity(body));
        }
    }
}

/// Its tail is still on the flat as the step begins, and its nose comes down on the slope within it.
#[test]
fn a_plate_that_tips_onto_a_gentle_slope_goes_down_it() {
    for [half, speed, slope, x, z] in [
        [0.050_938_69, 5.218_491, 0.020_367_581, -1.084_568_6, 1.000_926],
        [0.051_984_373, 4.181_934_4, 0.022_958_392, -1.294_591_4, 1.003_241_3],
    ] {
        let mut world = earth();
        world.fix(crest(slope));
        let body = world.throw(cuboid(2.0 * half, 0.1 * half, 1.2 * half), xyz(x, 0.05 * half, z), xy(speed, 0.0));
        while world.position(body).x < half {
            world.tick();
        }
        assert!(world.velocity(body).y < 0.0, "{}", world.velocity(body));
    }
}

#[test]
fn a_box_climbs_a_quarter_pipe() {
    for mut dice in trials(4) {
        let (mut world, speed, pieces) = (earth(), dice.between(15.0, 22.0), 32 + dice.below(32));
        let angles = (0..=pieces).map(|piece| FRAC_PI_2 * piece as f32 / pieces as f32);
        let arc = angles.map(|angle| xy(angle.sin(), 1.0 - angle.cos()) * 10.0);
        world.fix(surface([xy(-10.0, 0.0)].into_iter().chain(arc).chain([xy(10.0, 40.0)])));
        let (length, height) = (dice.between(0.5, 2.0), dice.between(0.1, 0.5));
        let body = world.throw(cuboid(length, height, 0.5), xyz(-4.0, height / 2.0, 1.0), xy(speed, 0.0));
        while world.time() < 1.0 || world.velocity(body).y > 0.0 {
            world.tick();
        }
        // A point that meets each corner with no bounce keeps cos² of the angle there.
        let kept = (FRAC_PI_2 / pieces as f32).cos().powi(2 * pieces as i32);
        assert_near!((world.position(body).y - height / 2.0) * 2.0 * G / (speed * speed), kept, 0.05);
    }
}

#[test]
fn a_ball_stays_at_rest_beside_a_seam() {
    for ((name, mut world), mut dice) in floors(G, 0.3, 0.5).zip(trials(9)) {
        let place = xyz(2.0 + dice.magnitude(1e-5, 3e-3), 0.028575, 1.0 - dice.magnitude(1e-5, 3e-3));
        let body = world.add(dynamic(ball(place.y).friction(0.3), place));
        for _ in 0..steps_in(5.0) {
            world.edit(body).wake();
            world.tick();
        }
        assert_near!(world.position(body), place, 1e-4, "on {name}");
    }
}

#[test]
fn a_ball_with_no_bounce_passes_a_corner_untouched() {
    for mut dice in trials(40) {
        let (mut world, speed, radius) = (weightless(), dice.magnitude(0.3, 8.0), dice.between(0.03, 0.3));
        world.add(fixed(cube(2.0), xy(-1.0, -1.0)));
        let start = xy(1.0 + dice.magnitude(3e-3, 0.1), dice.between(2.0, 5.0)) * radius;
        let body = world.throw(ball(radius), start, xy(0.0, -speed));
        world.run(2.0 / speed);
        assert_near!(world.velocity(body), xy(0.0, -speed), 1e-3);
    }
}
