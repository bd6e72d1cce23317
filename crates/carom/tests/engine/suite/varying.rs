//! Restitution that varies with speed, and friction that varies over a surface.

use super::*;

#[test]
fn a_curve_is_straight_between_its_points_and_level_beyond() {
    let curve = Curve::new([(1.0, 4.0), (3.0, 2.0), (4.0, 2.5)]);
    assert_eq!([0.0, 1.0, 2.0, 3.0, 3.5, 9.0].map(|x| curve.at(x)), [4.0, 4.0, 3.0, 2.0, 2.25, 2.5]);
    assert_eq!(Curve::from(0.3).at(-7.0), 0.3);
}

#[test]
fn restitution_follows_the_speed_of_each_impact() {
    let curve = Curve::new([(1.0, 0.9), (21.0, 0.0)]);
    for (speed, floor_restitution, want) in [(0.8, 0.0, 0.9), (11.0, 0.0, 0.45), (11.0, 0.6, 0.6), (30.0, 0.0, 0.0)] {
        let mut world = weightless();
        world.fix(floor().restitution(floor_restitution));
        let ball = world.throw(ball(0.1).restitution_curve(curve.clone()), xy(0.0, 0.5), xy(0.0, -speed));
        let mut seen = Vec::new();
        let mut hooked = world.clone();
        hooked.run_with(1.0, &mut |meeting| seen.push(meeting.restitution()));
        world.run(1.0);
        assert_near!(world.velocity(ball).y, want * speed, 1e-4);
        assert_near!(seen[0], want, 1e-6, "as the hook sees it");
        assert_eq!(hooked.velocity(ball), world.velocity(ball));
    }
}

/// Friction 0.04 up to x = 2, and 0.4 from a millimetre on, with a collider of friction 1.
fn oiled_floor() -> Collider {
    let map = FrictionMap::from_counts(xy(-1.0, 0.0), xy(-0.999, 0.0), &[2], [0.04 * 0.04, 0.4 * 0.4]);
    floor().at(xy(3.0, -0.5)).friction_map(map)
}

#[test]
fn a_map_blends_its_samples() {
    let values = grid(3).map(|cell| 1.0 + cell.dot(xyz(1.0, 10.0, 100.0)));
    let map = FrictionMap::from_counts(ORIGIN, Vector::splat(4.0), &[3; AXES], values);
    for mut dice in trials(20) {
        let point = vector(dice.in_cube(6.0));
        assert_near!(
            map.at(point),
            1.0 + (point.clamp(ORIGIN, Vector::splat(4.0)) / 2.0).dot(xyz(1.0, 10.0, 100.0)),
            1e-4
        );
    }
}

#[test]
fn a_puck_slides_through_oil_and_stops_on_the_dry() {
    for has_hook in [false, true] {
        let mut world = earth();
        world.fix(oiled_floor());
        let puck = world.throw(cuboid(0.2, 0.05, 0.2).friction(1.0), xy(0.0, 0.025), xy(4.0, 0.0));
        if has_hook {
            world.run_with(3.0, &mut |_| {})
        } else {
            world.run(3.0)
        }
        assert_near!(world.position(puck).x, 2.0 + (16.0 - 2.0 * 0.04 * G * 2.0) / (2.0 * 0.4 * G), 0.01);
    }
}

#[test]
fn a_bounce_meets_the_friction_of_its_spot() {
    for (x, friction) in [(0.0, 0.04), (4.0, 0.4)] {
        let mut world = weightless();
        world.fix(oiled_floor());
        let ball = world.throw(ball(0.1).friction(1.0).restitution(1.0), xy(x, 0.2), xy(5.0, -1.0));
        world.run(0.3);
        assert_near!(world.velocity(ball).x, 5.0 - 2.0 * friction, 1e-4);
    }
}

#[test]
fn a_hook_s_friction_overrides_a_map() {
    let mut world = earth();
    world.fix(oiled_floor());
    let puck = world.throw(cuboid(0.2, 0.05, 0.2).friction(1.0), xy(0.0, 0.025), xy(4.0, 0.0));
    world.run_with(2.0, &mut |meeting| meeting.set_friction(0.0).unwrap());
    assert_near!(world.velocity(puck).x, 4.0, 1e-3);
}

#[test]
fn bad_curves_and_maps_are_refused() {
    let curves =
        [vec![], vec![(1.0, 0.5), (1.0, 0.4)], vec![(0.0, -0.1)], vec![(f32::NAN, 0.5)], vec![(0.0, 0.0); 1025]];
    for curve in curves.map(Curve::new) {
        earth().refuses("restitution_curve", &|world| {
            world.spawn(fixed(floor().restitution_curve(curve.clone()), ORIGIN)).err()
        });
    }
    let map = |high: f32, counts: &[usize], values: &[f32]| {
        FrictionMap::from_counts(ORIGIN, Vector::splat(high), counts, values.to_vec())
    };
    let maps = [
        map(1.0, &[0], &[]),
        map(1.0, &[2, 2], &[0.1; 3]),
        map(0.0, &[2], &[0.1; 2]),
        map(1.0, &[2], &[0.1, -1.0]),
        map(1.0, &[usize::MAX; 2], &[0.1]),
    ];
    for map in maps {
        earth().refuses("friction_map", &|world| world.spawn(fixed(floor().friction_map(map.clone()), ORIGIN)).err());
    }
}
