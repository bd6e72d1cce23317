//! What only a third dimension has.

use carom::d3::*;

use crate::stage::{Build, DT, GRAVITY, SKIN, Stage, near};

fn stages() -> [Stage<D3>; 2] {
    [Build::Capsule, Build::Box].map(Stage::new)
}

fn walk(stage: &mut Stage<D3>, velocity: Vec3, steps: usize) -> Vec3 {
    for _ in 0..steps {
        stage.step(velocity.with_y(stage.hero.velocity().y - GRAVITY * DT));
        assert!(stage.stands());
    }
    stage.world.body(stage.body).unwrap().position()
}

#[test]
fn slides_along_a_tiled_wall_into_a_corner() {
    for mut stage in stages() {
        stage.floor();
        for tile in -2..12 {
            stage.fix(Collider::cuboid(1.0, 4.0, 0.5).at(Vec3::new(1.0, 2.0, 0.5 * tile as f32)));
        }
        stage.fix(Collider::cuboid(9.0, 4.0, 1.0).at(Vec3::new(0.0, 2.0, 5.5)));
        let velocity = Vec3::new(2.0, 0.0, 3.0);
        near(walk(&mut stage, velocity, 60).distance(Vec3::new(0.2 - SKIN, SKIN, 3.0)), 0.0, 1e-3);
        near(stage.hero.velocity().distance(Vec3::Z * 3.0), 0.0, 1e-3);
        near(walk(&mut stage, velocity, 60).distance(Vec3::new(0.2 - SKIN, SKIN, 4.7 - SKIN)), 0.0, 1e-3);
        assert_eq!(stage.hero.velocity(), Vec3::ZERO);
    }
}

#[test]
fn does_not_tremble_in_a_sharp_corner() {
    for mut stage in stages() {
        stage.floor();
        for side in [-1.0, 1.0] {
            let wall = Collider::cuboid(12.0, 4.0, 0.1).rotated(Quat::from_rotation_y(0.25 * side));
            stage.fix(wall.at(Vec3::new(2.0, 2.0, side)));
        }
        let velocity = Vec3::new(5.0, 0.0, 0.5);
        let rest = walk(&mut stage, velocity, 90);
        assert!(rest.x > 4.0);
        (0..20).for_each(|_| near(walk(&mut stage, velocity, 1).distance(rest), 0.0, 1e-4));
    }
}

#[test]
fn follows_the_crease_of_a_ramp_and_a_steep_bank() {
    for mut stage in stages() {
        let slab = |turn, at| Collider::half_space().rotated(turn).at(at);
        stage.fix(slab(Quat::from_rotation_x(-0.3), Vec3::ZERO));
        stage.fix(slab(Quat::from_rotation_z(1.1), Vec3::X));
        let start = walk(&mut stage, Vec3::new(4.0, 0.0, 0.0), 60);
        let end = walk(&mut stage, Vec3::new(1.0, 0.0, 3.0), 60);
        assert!(end.z - start.z > 2.8, "{start} {end}");
        near((end.y - start.y) / (end.z - start.z), 0.3f32.tan(), 2e-3);
    }
}

#[test]
fn goes_round_on_a_turntable_without_creeping_outward() {
    for mut stage in stages() {
        let table = Collider::cuboid(10.0, 1.0, 10.0).at(Vec3::Y * -0.5);
        stage.add(Body::kinematic().angular_velocity(Vec3::Y * 2.0).with(table));
        stage.place(3.0, 0.0);
        let expected = Quat::from_rotation_y(20.0) * Vec3::new(3.0, SKIN, 0.0);
        near(walk(&mut stage, Vec3::ZERO, 600).distance(expected), 0.0, 5e-3);
    }
}

#[test]
fn keeps_its_pace_and_its_feet_on_rolling_ground_far_from_the_origin() {
    let mut random = carom_fuzz::random(4);
    let heights: Vec<_> = (0..100 * 100).map(|_| 0.2 * random.f32()).collect();
    let figures = [Collider::capsule(0.3, 1.2), Collider::cuboid(0.6, 1.8, 0.6), Collider::cylinder(0.3, 1.8)];
    for (figure, origin) in figures.iter().flat_map(|figure| [0.0, 2000.0].map(|far| (figure, Vec3::splat(far)))) {
        let mut stage = Stage::<D3>::new(Build::Box);
        stage.body = stage.add(Body::kinematic().at(origin + Vec3::new(25.0, 1.2, 25.0)).with(figure.clone()));
        stage.add(Body::fixed().at(origin).with(Collider::height_field(heights.iter().copied(), 100, 0.5)));
        stage.run(0.0, 30);
        for _ in 0..30 {
            let velocity = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 10.0;
            let start = walk(&mut stage, Vec3::ZERO, 1);
            let covered = (walk(&mut stage, velocity, 20) - start).with_y(0.0);
            near(covered.distance(velocity * 20.0 * DT), 0.0, 0.02);
        }
    }
}

#[test]
fn takes_stairs_at_a_slant_beside_a_wall() {
    for mut stage in stages() {
        stage.floor();
        stage.fix(Collider::cuboid(40.0, 9.0, 1.0).at(Vec3::Z * 4.0));
        for stair in [1.0, 2.0, 3.0, 4.0, 5.0] {
            stage.fix(Collider::cuboid(20.0, 0.3, 20.0).at(Vec3::new(10.0 + 0.5 * stair, 0.3 * stair - 0.15, 0.0)));
        }
        near(walk(&mut stage, Vec3::new(1.0, 0.0, 3.0), 240).distance(Vec3::new(4.0, 1.5, 3.2)), 0.0, 0.1);
    }
}
