//! Every scene starts clean, at the size its description gives.

use carom_bench::quality::Quality;
use carom_bench::scenes::{Entry, Size};
use carom_bench_protocol::{Kind, Scene};

fn size(scale: f32) -> Size {
    Size { scale, ..Size::FULL }
}

fn dynamic_bodies(scene: &Scene) -> usize {
    let bodies = scene.bodies.iter();
    bodies.filter(|body| body.kind == Kind::Dynamic).count()
}

#[test]
fn scenes_have_their_stated_sizes_and_scale() {
    for (name, bodies) in [
        ("large_pyramid_2d", 5_050),
        ("large_pyramid_3d", 5_050),
        ("ball_pit_2d", 10_000),
        ("ball_pit_3d", 10_000),
        ("gas_2d", 10_000),
        ("gas_3d", 10_000),
        ("many_pyramids_2d", 22_000),
        ("many_pyramids_3d", 10_780),
        ("washer_2d", 8_100),
        ("washer_3d", 8_000),
        ("junkyard_2d", 8_000),
        ("junkyard_3d", 10_584),
        ("joint_grid_2d", 9_993),
        ("joint_grid_3d", 9_900),
        ("traffic_2d", 100 * 3),
        ("traffic_3d", 100 * 5),
        ("bridge_2d", 100 + 200),
        ("bridge_3d", 100 + 600),
        ("drum_2d", 1_600),
        ("rain_2d", 1_000 * 11),
        ("rain_3d", 270 * 14),
    ] {
        let count = |scale| dynamic_bodies(&Entry::named(name).unwrap().build(&size(scale)).0);
        assert_eq!(count(1.0), bodies, "{name}");
        let growth = count(10.0) as f32 / bodies as f32;
        assert!((9.5..10.5).contains(&growth), "{name} grew {growth} times");
    }
}

#[test]
fn the_pinball_table_has_a_hundred_pieces_six_balls_and_two_flippers() {
    let (table, _) = Entry::named("small_game_2d").unwrap().build(&Size::FULL);
    let pieces = table.bodies.iter().filter(|body| body.kind == Kind::Static).flat_map(|body| &body.parts);
    assert_eq!((pieces.count(), dynamic_bodies(&table), table.joints.len()), (100, 8, 2));
}

#[test]
fn no_body_starts_inside_another_or_outside_its_region() {
    for entry in Entry::all() {
        for scale in [0.01, 0.1] {
            let (scene, expectations) = entry.build(&size(scale));
            let quality = Quality::measure(&scene, &expectations, &[]);
            let is_clean = quality.deepest_overlap.unwrap_or(0.0) < 1e-4 && quality.escaped == 0;
            assert!(is_clean, "{entry} at scale {scale}: {quality}");
        }
    }
}
