//! Static levels: floors, walls, slopes, steps and seams.

use carom::d2::Vec2;
use carom::{Body, Layers, World};
use carom_character::Character;

use crate::stage::*;

everywhere! {
    lands_and_stands_still stops_at_a_thin_wall slides_down_a_wall bumps_its_head walks_slopes slides_down_a_steep_slope
    cannot_climb_a_steep_slope rests_in_a_steep_notch takes_stairs minds_the_step_height snaps_only_if_asked
    runs_off_a_cliff crosses_seams leaves_overlaps passes_one_way_shelves minds_layers_and_sensors works_at_any_scale_and_tilt
    never_leaves_a_cluttered_room
}

fn lands_and_stands_still<D: Plane>(mut stage: Stage<D>) {
    let floor = stage.floor();
    stage.place(0.0, 2.0);
    stage.run(0.0, 30);
    assert!(!stage.stands());
    stage.run(0.0, 30);
    assert_eq!(stage.hero.ground().unwrap().body, floor);
    near(stage.feet().y, SKIN, 1e-4);
    stage.run_grounded(0.0, 60);
    assert_eq!(stage.hero.velocity(), xy::<D>(0.0, 0.0));
    assert!(stage.world.body(stage.body).unwrap().is_asleep());
}

fn stops_at_a_thin_wall<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    let wall = stage.fix(block([2.0, 2.01], [0.0, 5.0]));
    for speed in [0.1, 3.0, 3000.0] {
        stage.place(1.6, 0.0);
        stage.run_grounded(speed, 90);
        near(stage.feet().x, 1.7 - SKIN, 1e-3);
        near(stage.hero.velocity()[0], 0.0, 1e-3);
        assert_eq!(stage.hero.touched().iter().map(|hit| hit.body).collect::<Vec<_>>(), [wall]);
    }
}

fn slides_down_a_wall<D: Plane>(mut stage: Stage<D>) {
    for tile in 0..40 {
        stage.fix(block([0.4, 1.0], [1.5 - 0.25 * tile as f32, 1.75 - 0.25 * tile as f32]));
    }
    stage.run(3.0, 60);
    near(stage.feet().y, -0.5 * GRAVITY * (1.0 + DT), 1e-2);
}

fn bumps_its_head<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.fix(block([-5.0, 5.0], [2.0, 3.0]));
    stage.jump(20.0);
    near(stage.feet().y, 0.2 - SKIN, 1e-3);
    assert!(stage.hero.velocity()[1] == 0.0 && !stage.stands());
}

fn walks_slopes<D: Plane>(mut stage: Stage<D>) {
    stage.strip([(-5.0, 0.0), (1.0, 0.0), (4.0, 3.0), (5.0, 3.0), (8.0, 0.0), (20.0, 0.0)]);
    stage.run_grounded(5.0, 30);
    let rest = stage.feet();
    assert!(rest.y > 1.5);
    stage.run_grounded(0.0, 60);
    near(stage.feet().distance(rest), 0.0, 1e-3);
    stage.run_grounded(5.0, 90);
    near(stage.feet().distance(Vec2::new(10.0, SKIN)), 0.0, 0.02);
}

fn slides_down_a_steep_slope<D: Plane>(mut stage: Stage<D>) {
    stage.strip([(-20.0, 0.0), (0.0, 0.0), (3.0, 6.0)]);
    stage.place(2.0, 4.7);
    stage.run(0.0, 30);
    assert!(!stage.stands() && stage.feet().y < 4.0);
    stage.run(0.0, 60);
    assert!(stage.stands());
    near(stage.feet().y, SKIN, 1e-3);
}

fn cannot_climb_a_steep_slope<D: Plane>(mut stage: Stage<D>) {
    stage.strip([(-5.0, 0.0), (1.0, 0.0), (5.0, 6.0)]);
    for speed in [0.5, 8.0] {
        stage.run_grounded(speed, 120);
        near(stage.feet().y, SKIN, 1e-3);
    }
    stage.hero = stage.hero.clone().max_slope(1.1);
    stage.run_grounded(2.0, 60);
    assert!(stage.feet().y > 2.5);
}

fn rests_in_a_steep_notch<D: Plane>(mut stage: Stage<D>) {
    stage.strip([(-2.0, 6.0), (0.0, 0.0), (2.0, 6.0)]);
    stage.place(0.3, 3.0);
    stage.run(0.0, 90);
    stage.run_grounded(0.0, 30);
    near(stage.feet().x, 0.0, 0.01);
}

fn takes_stairs<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    for stair in 0..8 {
        stage.fix(block([1.0 + 0.3 * stair as f32, 9.0], [0.0, 0.2 * (stair + 1) as f32]));
    }
    for (speed, steps) in [(0.2, 1200), (2.0, 120), (8.0, 30)] {
        stage.place(0.0, 0.0);
        stage.run_grounded(speed, steps);
        near(stage.feet().y, 1.6 + SKIN, 1e-3);
        near(stage.feet().x, 4.0, 0.15);
        stage.run_grounded(-speed, steps);
        near(stage.feet().y, SKIN, 1e-3);
    }
}

fn minds_the_step_height<D: Plane>(stage: Stage<D>) {
    for (limit, ledge, ceiling, climbs) in [
        (None, 0.44, 9.0, true),
        (None, 0.47, 9.0, false),
        (Some(0.1), 0.2, 9.0, false),
        (Some(1.0), 0.9, 9.0, true),
        (None, 0.35, 2.2, true),
        (None, 0.35, 1.85, false),
    ] {
        for speed in [0.3, 4.0] {
            let mut stage = stage.clone();
            stage.hero = limit.into_iter().fold(Character::new(), Character::step_height);
            stage.floor();
            stage.fix(block([0.5, 50.0], [0.0, ledge]));
            stage.fix(block([-5.0, 50.0], [ceiling, 10.0]));
            stage.run_grounded(speed, 180);
            assert_eq!(stage.feet().x > 0.5, climbs, "{ledge} under {ceiling} at {speed}: {}", stage.feet());
            assert_eq!(stage.feet().y > ledge, climbs);
        }
    }
}

fn snaps_only_if_asked<D: Plane>(mut stage: Stage<D>) {
    stage.strip([(-5.0, 0.0), (1.0, 0.0), (21.0, -15.0)]);
    stage.clone().run_grounded(10.0, 30);
    stage.hero = Character::new().snap_distance(0.0);
    stage.run(10.0, 30);
    assert!(!stage.stands() && stage.feet().y > -1.5);
}

fn runs_off_a_cliff<D: Plane>(mut stage: Stage<D>) {
    stage.fix(block([-5.0, 1.0], [-9.0, 0.0]));
    stage.run(5.0, 18);
    assert!(!stage.stands() && stage.feet().y > -0.2, "{}", stage.feet());
}

fn crosses_seams<D: Plane>(mut stage: Stage<D>) {
    stage.hero = Character::new().step_height(0.0);
    for tile in -4..40 {
        stage.fix(block([0.25 * tile as f32, 0.25 * (tile + 1) as f32], [-0.25, 0.0]));
    }
    stage.strip((40..100).map(|link| (0.25 * link as f32, 0.0)));
    for step in 1..=280 {
        stage.run_grounded(5.0, 1);
        near(stage.feet().distance(Vec2::new(5.0 * DT * step as f32, SKIN)), 0.0, 1e-3);
    }
}

fn leaves_overlaps<D: Plane>(mut stage: Stage<D>) {
    for (column, row) in (-4..4).flat_map(|column| [(column as f32, -1.0), (column as f32, -2.0)]) {
        stage.fix(block([column, column + 1.0], [row, row + 1.0]));
    }
    stage.fix(block([3.0, 4.0], [0.0, 5.0]));
    for (x, y) in [(0.0, -0.1), (2.8, -0.2), (0.1, -1.2)] {
        stage.place(x, y);
        stage.run(0.0, 30);
        assert!(stage.stands() && !stage.hero.is_squeezed(), "from {x}, {y} to {}", stage.feet());
        near(stage.feet().y, SKIN, 1e-3);
        assert!(stage.feet().x < 2.7 && (stage.feet().x - x).abs() < 0.5, "{}", stage.feet());
    }
}

fn passes_one_way_shelves<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    for span in [[1.0, 2.0], [2.0, 3.0]] {
        stage.fix(block(span, [0.9, 1.0]).one_way(xy::<D>(0.0, 1.0)));
    }
    stage.run_grounded(2.0, 60);
    near(stage.feet().x, 2.0, 1e-3);
    for (speed, height) in [(4.0, 0.0), (6.0, 1.0)] {
        stage.jump(speed);
        stage.run(0.0, 90);
        near(stage.feet().y, height + SKIN, 1e-3);
    }
    for _ in 0..2 {
        stage.hero.drop_through();
        stage.run(0.0, 60);
        near(stage.feet().y, SKIN, 1e-3);
    }
}

fn minds_layers_and_sensors<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.fix(block([1.0, 2.0], [0.0, 3.0]).layers(Layers::new(2, 2)));
    stage.fix(block([3.0, 4.0], [0.0, 3.0]).sensor(true));
    stage.run_grounded(5.0, 60);
    near(stage.feet().x, 5.0, 1e-3);
}

fn works_at_any_scale_and_tilt<D: Plane>(stage: Stage<D>) {
    for (scale, tilt) in [(1e-3, 0.0), (1e3, 0.0), (1.0, 2.0), (100.0, -0.7)] {
        let [along, up] = [Vec2::X, Vec2::Y].map(|axis| Vec2::from_angle(tilt).rotate(axis)).map(|v| xy::<D>(v.x, v.y));
        let mut world = World::<D>::new(up * -GRAVITY * scale);
        for (left, top) in [(-5.0, 0.0), (1.0, 0.4), (3.0, 1.0)] {
            let slab = cuboid::<D>(10.0 * scale, scale, scale).at(xy::<D>(left + 5.0, top - 0.5) * scale);
            world.spawn(Body::fixed().rotated(D::roll(tilt)).with(slab)).unwrap();
        }
        let body = Body::kinematic().rotated(D::roll(tilt)).with(Stage::figure(stage.build, scale));
        let (body, mut hero) = (world.spawn(body).unwrap(), Character::new().up(up * 3.0));
        for _ in 0..90 {
            hero.drive(&mut world, body, (along * 3.0 - up) * scale, DT).unwrap();
            world.step(DT).unwrap();
            assert!(hero.ground().is_some());
        }
        let miss = world.body(body).unwrap().position() * (1.0 / scale) - along * (2.7 - SKIN) - up * (0.4 + SKIN);
        near(miss[0].hypot(miss[1]), 0.0, 1e-3);
    }
}

fn never_leaves_a_cluttered_room<D: Plane>(mut stage: Stage<D>) {
    let mut random = carom_fuzz::random(3);
    let mut spread = |reach: f32| reach * (2.0 * random.f32() - 1.0);
    stage.strip([(-8.0, 0.0), (8.0, 0.0), (8.0, 8.0), (-8.0, 8.0), (-8.0, 0.0)]);
    for side in [-2.0, 2.0].into_iter().filter(|_| D::DIMENSIONS == 3) {
        stage.fix(cuboid::<D>(20.0, 20.0, 0.2).at(D::vector(0.0, 4.0, side)));
    }
    for _ in 0..14 {
        let place = D::vector(spread(7.0), 1.0 + spread(1.5), spread(2.0));
        stage.fix(cuboid::<D>(1.2 + spread(1.0), 0.4, 1.5).at(place).rotated(D::roll(spread(3.0))));
    }
    stage.place(0.0, 5.0);
    let collider = stage.world.body(stage.body).unwrap().colliders().next().unwrap();
    let (collider, probe) = (collider.id(), carom::Probe::new(&collider.shape()).unwrap());
    for _ in 0..150 {
        let mut wish = D::vector(spread(12.0), spread(9.0), spread(12.0));
        for _ in 0..12 {
            stage.step(wish);
            wish[1] = stage.hero.velocity()[1] - GRAVITY * DT;
            let (pose, others) =
                (stage.world.collider(collider).unwrap().pose(), carom::Filter::new().without(stage.body));
            assert!(stage.world.overlaps(&probe, pose, 0.0, others).unwrap().is_empty(), "at {pose:?}");
            assert!(stage.feet().x.abs() < 8.0 && (0.0..8.0).contains(&stage.feet().y));
        }
    }
}
