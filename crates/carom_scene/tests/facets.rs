//! Materials and holes for a level's lines, triangles and cells.

use carom::d2::{Body, Collider, Combine, FacetMaterial, Vec2, World};
use carom_scene::{Error, Scene};

fn level(fields: &str) -> Result<Scene, Error> {
    let collider = format!("(shape: HeightField(heights: [0, 0, 0, 0], spacing: 1), {fields})");
    Scene::from_ron(&format!("(version: 1, dimensions: 2, bodies: [(kind: Static, colliders: [{collider}])])"))
}

#[test]
fn each_field_reaches_the_world_and_one_left_out_is_the_collider_s() {
    let scene = level(
        r#"friction: 0.9, restitution: 0.3, facet_materials: (indices: [2, 0, 1], palette: [
            (),
            (hole: true),
            (friction: 0.1, restitution: 0.2, scatter: 0.3, grip: 0.4, rolling_resistance: 0.5, spin_resistance: 0.6,
                friction_rule: Min, restitution_rule: Average, material: "sand"),
        ])"#,
    );
    let Scene::D2(scene) = scene.unwrap() else { panic!("not 2D") };

    let sand = FacetMaterial::new().friction(0.1).restitution(0.2).scatter(0.3).grip(0.4).rolling_resistance(0.5);
    let sand = sand.spin_resistance(0.6).friction_rule(Combine::Min).restitution_rule(Combine::Average).material(1);
    let [plain, hole] = [FacetMaterial::new(), FacetMaterial::HOLE].map(|entry| entry.friction(0.9).restitution(0.3));
    let ground = Collider::height_field([0.0; 4], 1.0).friction(0.9).restitution(0.3);
    let mut world = World::new(Vec2::new(0.0, -9.81));
    world.spawn(Body::fixed().with(ground.facet_materials([plain, hole, sand], [2, 0, 1]))).unwrap();
    assert!(scene.world().snapshot().to_bytes() == world.snapshot().to_bytes());
}

#[test]
fn mistakes_are_named() {
    let map = "friction_map: (low: (0, 0), high: (1, 1), counts: (1, 1), values: [1]),";
    for (before, palette, indices, words) in [
        ("", "()", "0, 1, 0", "facet_materials.indices[1]: index 1 is out of range"),
        ("", "()", "0, 256, 0", "from 0 to 255"),
        ("", "()", "0, 0", "facet_materials: must have 3 indices"),
        ("", "(), (grip: 2)", "0, 0, 0", "entry 1: grip must be at most 1"),
        ("", "(fricton: 2)", "0, 0, 0", "`friction`?"),
        ("", &"(),".repeat(257), "0, 0, 0", "limit of 256"),
        ("preset: Golf,", "()", "0, 0, 0", "either `preset` or `facet_materials`"),
        (map, "(friction: 1)", "0, 0, 0", "palette[0].friction: would have no effect"),
        ("restitution: [(0, 1)],", "(restitution: 1)", "0, 0, 0", "palette[0].restitution: would have no effect"),
    ] {
        let error = level(&format!("{before} facet_materials: (palette: [{palette}], indices: [{indices}])"));
        let message = error.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
