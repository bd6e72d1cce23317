//! Every shape rests on every other, at the right height.

use super::*;

/// Shapes one unit tall, each of which stands on a level surface.
fn shapes() -> Vec<(&'static str, Collider)> {
    let tapered = corners(Vector::ONE)
        .map(|corner| corner * if corner.y > 0.0 { xyz(0.6, 1.0, 0.6) } else { xyz(1.5, 1.0, 1.5) });
    vec![
        ("ball", Collider::ball(0.5)),
        ("cuboid", cuboid(1.2, 1.0, 0.8)),
        ("upright capsule", Collider::capsule(0.3, 0.4)),
        ("lying capsule", Collider::capsule(0.5, 1.0).rotated(turn(FRAC_PI_2))),
        ("hull", Collider::hull(tapered)),
        ("rounded hull", Collider::rounded_hull(corners(Vector::splat(0.8)), 0.1)),
        ("upright cylinder", Collider::cylinder(0.6, 1.0)),
        ("lying cylinder", Collider::cylinder(0.5, 1.2).rotated(turn(FRAC_PI_2))),
    ]
}

#[test]
fn every_shape_settles_on_every_other() {
    for (lower_name, lower) in shapes() {
        for (upper_name, upper) in shapes() {
            for kind in [BodyKind::Static, BodyKind::Dynamic] {
                let case = format!("{upper_name} on {kind:?} {lower_name}");
                // Most of these balance on a point, so they are guided.
                let guides = Locks::X | Locks::Z | Locks::ROTATION;
                let mut world = earth();
                world.fix(floor());
                world.add(Body::new(kind).at(xy(0.0, 0.5)).with(lower.clone()).locks(guides));
                let top = world.add(dynamic(upper.clone().restitution(0.3), xy(0.0, 1.8)).locks(guides));
                world.run(3.0);
                assert_near!(world.position(top).y, 1.5, 5e-3, "{case}");
                assert!(world.is_asleep(), "{case} is awake");
            }
        }
    }
}

#[test]
fn every_shape_lies_level_on_flat_tops_unguided() {
    let tops = [
        Collider::half_space(),
        Collider::cylinder(2.0, 1.0).at(xy(0.0, -0.5)),
        levels::sheet(-2, 2),
        floor(),
        cuboid(3.0, 1.0, 3.0).at(xy(0.0, -0.5)),
        Collider::hull(corners(xyz(3.0, 1.0, 3.0)).map(|corner| corner - xy(0.0, 0.5))),
    ];
    for top in tops {
        for (name, shape) in shapes().into_iter().filter(|(name, _)| *name != "upright capsule") {
            let mut world = earth();
            world.fix(top.clone().friction(0.5));
            let heading = rotation(Quat::from_rotation_y(0.6));
            let body = world.add(dynamic(shape.friction(0.5), xyz(0.3, 0.8, 0.2)).rotated(heading));
            world.run(3.0);
            assert_near!(world.position(body), xyz(0.3, 0.5, 0.2), 5e-3, "{name}");
            assert_near!(angle_between(world.get(body).rotation(), heading), 0.0, 5e-3, "{name}");
            assert!(world.is_asleep(), "{name} is awake");
        }
    }
}

#[test]
fn a_tumbled_polyhedron_ends_asleep_on_a_face() {
    for mut dice in trials(30) {
        let mut world = earth();
        world.fix(floor().friction(0.6));
        let size = Vector::splat(0.6) + vector(dice.in_cube(0.3));
        let points: Vec<_> = corners(size).map(|corner| corner * dice.between(0.6, 1.0)).collect();
        let body = dynamic(Collider::hull(points.clone()).restitution(dice.one_of(&[0.0, 0.4])), xy(0.0, 2.0));
        let body = world.add(body.rotated(rotation(dice.quat())).angular_velocity(angular(dice.in_cube(5.0))));
        world.run(8.0);
        let mut heights: Vec<_> = points.iter().map(|&point| world.get(body).pose().transform_point(point).y).collect();
        heights.sort_by(f32::total_cmp);
        heights[..AXES].iter().for_each(|&height| assert_near!(height, 0.0, 3e-3));
        assert!(world.is_asleep());
    }
}

#[test]
fn a_plank_and_a_log_bridge_two_rails() {
    let along_z = rotation(Quat::from_rotation_x(FRAC_PI_2));
    let round_rail = if FLAT { ball(0.1) } else { Collider::capsule(0.1, 2.0).rotated(along_z) };
    let knife_edge = cuboid(0.02f32.sqrt(), 0.02f32.sqrt(), 2.0).rotated(turn(PI / 4.0));
    for rail in [round_rail, knife_edge] {
        for span in [cuboid(3.0, 0.2, 0.4), Collider::capsule(0.1, 3.0).rotated(turn(FRAC_PI_2))] {
            let mut world = earth();
            for x in [-1.0, 1.0] {
                world.add(fixed(rail.clone().friction(0.5), xy(x, 0.0)));
            }
            let body = world.add(dynamic(span.friction(0.5), xy(0.2, 0.3)));
            world.run(3.0);
            assert_near!(world.position(body), xy(0.2, 0.2), 3e-3);
            assert!(world.is_asleep());
        }
    }
}

#[test]
fn a_ball_wedges_in_a_groove() {
    for tilt in [0.3f32, 0.8, 1.3] {
        let mut world = earth();
        for side in [-1.0, 1.0] {
            world.add(fixed(floor().friction(0.3), ORIGIN).rotated(turn(side * tilt)));
        }
        let body = world.add(dynamic(ball(0.2).friction(0.3).restitution(0.4), xy(0.0, 1.5)));
        world.run(6.0);
        assert_near!(world.position(body), xy(0.0, 0.2 / tilt.cos()), 5e-3, "at a tilt of {tilt}");
        assert!(world.is_asleep(), "awake at a tilt of {tilt}");
    }
}

#[test]
fn a_compound_table_stands_on_its_legs_and_bears_a_load() {
    let mut world = earth();
    world.fix(floor().friction(0.5));
    let legs =
        corners(xyz(1.6, 1.0, 1.6)).filter(|corner| corner.y > 0.0).map(|at| Collider::capsule(0.05, 0.9).at(at));
    let table =
        world.add(legs.fold(dynamic(cuboid(2.0, 0.1, 2.0).friction(0.5).at(xy(0.0, 1.05)), xy(0.0, 0.1)), Body::with));
    let load = world.add(dynamic(cube(0.4).friction(0.5), xy(0.5, 1.6)));
    world.run(3.0);
    assert_near!(world.position(table), ORIGIN, 5e-3);
    assert_near!(world.position(load), xy(0.5, 1.3), 5e-3);
    assert!(world.is_asleep());
}

#[test]
fn a_box_topples_only_once_its_centre_is_past_the_ledge() {
    for (overhang, falls) in [(-0.03, false), (0.03, true)] {
        let mut world = earth();
        world.add(fixed(slab(4.0).friction(0.6), xy(-2.0, 0.0)));
        let body = world.add(dynamic(cuboid(1.0, 0.2, 1.0).friction(0.6), xy(overhang, 0.1)));
        world.run(4.0);
        assert_eq!(world.position(body).y < 0.0, falls);
    }
}

#[test]
fn a_ball_rolls_off_whichever_step_its_chock_is_pulled_in() {
    for when in 25..45 {
        let mut world = with_gravity(xy(0.35, -0.7));
        let ground = world.fix(floor());
        let rolling = world.add(dynamic(ball(0.0135).mass(0.08).friction(0.3), xy(0.0, 0.0135)));
        let chock = world.add(dynamic(ball(0.005).mass(0.3), xy(0.0185, 0.0135)));
        let slider = world.join(Joint::slider(ground, chock, xy(0.0185, 0.0135), Vector::X).motor(0.0, 50.0)).unwrap();
        (0..when).for_each(|_| world.tick());
        world.joint_mut(slider).unwrap().set_motor(Some((1.0, 50.0))).unwrap();
        world.run(1.0);
        assert!(world.position(rolling).x > 0.05, "pulled at step {when}");
    }
}
