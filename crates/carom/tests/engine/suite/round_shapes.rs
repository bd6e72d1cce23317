//! Cylinders and cones touch with their true round sides and whole caps.

use super::levels::height_field;
use super::*;

#[test]
fn a_cone_has_the_mass_of_a_cone_and_reads_back() {
    for mut dice in trials(10) {
        let (mut world, radius, length) = (weightless(), dice.magnitude(0.01, 3.0), dice.magnitude(0.01, 3.0));
        let body = world.add(dynamic(Collider::cone(radius, length), ORIGIN));
        let mass = world.get(body).mass_properties();
        let (volume, centre, spread) = match FLAT {
            true => (radius * length, -length / 6.0, radius * radius / 6.0 + length * length / 18.0),
            false => {
                (PI * radius * radius * length / 3.0, -length / 4.0, 0.15 * radius * radius + 0.0375 * length * length)
            }
        };
        assert_near!(mass.mass() / volume, 1.0, 1e-5);
        assert_near!(mass.centre(), xy(0.0, centre), 1e-5 * length);
        assert_near!(inertia_in_3d(mass.inertia()).z_axis.z / (volume * spread), 1.0, 1e-5);
        let shape = world.collider(world.collider_of(body)).unwrap().shape();
        assert!(FLAT || shape == Shape::Cone { radius, length }, "{shape:?}");
    }
}

#[test]
fn a_cone_stands_on_its_base_and_lies_on_its_side() {
    for mut dice in trials(6) {
        let (radius, length) = (dice.between(0.1, 0.4), dice.between(0.3, 0.8));
        let (cone, slant) = (Collider::cone(radius, length).friction(0.6), radius.atan2(length));
        for (angle, height) in [(0.0, length / 2.0), (FRAC_PI_2 + slant, length / 2.0 * slant.sin())] {
            let mut world = earth();
            world.fix(floor().friction(0.6));
            let body = world.add(dynamic(cone.clone(), xy(0.0, height + 0.05)).rotated(turn(angle)));
            world.run(2.0);
            assert_near!(world.position(body), xy(0.0, height), 2e-3, "turned by {angle}");
            assert!(world.is_asleep());
        }
    }
}

#[test]
fn a_ball_bounces_off_the_side_of_a_cone_along_its_normal() {
    for mut dice in trials(10) {
        let (mut world, around) = (weightless(), dice.between(-PI, PI));
        world.fix(Collider::cone(1.0, 1.0).friction(0.0).restitution(1.0));
        let outward = xyz(around.cos(), 0.0, around.sin()).normalize();
        let body = world.throw(ball(0.05), outward * 0.5 + xy(0.0, 1.0), xy(0.0, -5.0));
        world.run(0.5);
        assert_near!(world.velocity(body), outward * 5.0, 1e-3);
    }
}

#[test]
fn stacked_plates_and_chips_do_not_sink_into_each_other() {
    for mut dice in trials(6) {
        let (mut world, radius) = (earth(), dice.magnitude(0.02, 0.15));
        let thickness = radius / dice.between(5.0, 15.0);
        world.fix(floor().friction(0.5));
        let plates = [0.5, 1.5, 2.5].map(|level| {
            let place = vector(dice.in_cube(0.2 * radius)).with_y(1.1 * level * thickness);
            (world.add(dynamic(Collider::cylinder(radius, thickness).friction(0.5), place)), level)
        });
        world.run(3.0);
        for (plate, level) in plates {
            assert_near!(world.position(plate).y / thickness, level, 0.05);
        }
        assert!(world.is_asleep());
    }
}

/// Drops a drum or a cone into a bumpy dip, and watches its energy for some seconds.
fn assert_no_gain_in_a_dip(dice: &mut Dice, seconds: usize) {
    let mut world = earth();
    let cells =
        (0..if FLAT { 17 } else { 17 * 17 }).map(|cell| xyz((cell % 17 - 8) as f32, 0.0, (cell / 17 - 8) as f32));
    let heights: Vec<_> = cells.map(|cell| dice.between(0.0, 0.5) + 0.03 * cell.length_squared()).collect();
    world.add(fixed(height_field(&heights, 17, 1.0).friction(0.9), xyz(-8.0, 0.0, -8.0)));
    let shape = dice.one_of::<fn(f32, f32) -> Collider>(&[Collider::cylinder, Collider::cone])(0.4, 0.8);
    let place = vector(dice.in_cube(3.0)).with_y(3.0);
    let body = world.add(dynamic(shape.friction(0.9), place).rotated(rotation(dice.quat())));
    let mut lowest = f32::INFINITY;
    for _ in 0..10 * seconds {
        world.run(0.1);
        let body = world.get(body);
        let head = body.centre_of_mass().y + body.kinetic_energy() / (body.mass() * G);
        assert!(head < lowest + 0.01, "its energy rose by {} m at {} s", head - lowest, world.time());
        lowest = lowest.min(head);
    }
}

#[test]
fn a_drum_or_a_cone_that_rocks_in_a_dip_gains_no_energy() {
    for mut dice in trials(4) {
        assert_no_gain_in_a_dip(&mut dice, 20);
    }
}

/// One that sank into the slope beyond would be lifted out again. Few landings are on a ridge, so there are many.
#[test]
fn a_drum_or_a_cone_that_lands_on_a_ridge_and_tips_over_gains_no_energy() {
    for mut dice in trials(500) {
        assert_no_gain_in_a_dip(&mut dice, 1);
    }
}

#[test]
fn a_tilted_disc_that_has_sunk_into_a_floor_touches_it_at_its_lowest_point() {
    /// Fine enough that a side of its prism comes to lie level.
    const SPINS: u64 = if FLAT { 1 } else { 192 };
    for (mut dice, spin) in trials(SPINS).zip(0..) {
        let (radius, length, tilt) = (dice.between(0.03, 0.1), dice.between(0.002, 0.01), dice.between(0.1, 0.6));
        let depth = length * dice.between(0.2, 0.5);
        let height = radius * tilt.sin() + 0.5 * length * tilt.cos() - depth;
        let turned = Quat::from_rotation_z(tilt) * Quat::from_rotation_y(2.0 * PI * spin as f32 / SPINS as f32);
        let mut world = weightless();
        let tile = world.fix(cube(0.5).at(xy(0.0, -0.25)));
        let disc = world.add(dynamic(Collider::cylinder(radius, length), xy(0.0, height)).rotated(rotation(turned)));
        let hits = world.contact_points(world.collider_of(tile), world.collider_of(disc), 0.0).unwrap();
        let deepest = hits.iter().min_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap();
        // The rim is rounded by a twentieth of half the length.
        assert_near!(deepest.distance, -depth, 0.025 * length, "spin {spin}");
        assert_near!(deepest.point, xy(0.5 * length * tilt.sin() - radius * tilt.cos(), 0.0), length, "spin {spin}");
    }
}
