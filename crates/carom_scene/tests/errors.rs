//! A bad scene is refused with its place and its cause.

use carom_scene::{Error, Format, Scene};

fn scene_fault(fields: &str) -> Error {
    Scene::from_ron(&format!("(version: 1, dimensions: 2, {fields})")).unwrap_err()
}

/// The fields are on line 3.
fn body_fault(fields: &str) -> Error {
    let error = scene_fault(&format!("bodies: [(),\n(name: \"pearl\",\n{fields})]"));
    assert_eq!(error.body(), Some("pearl"), "{error}");
    error
}

fn collider_fault(fields: &str) -> Error {
    body_fault(&format!("colliders: [(shape: Ball(radius: 1)), ({fields})]"))
}

#[track_caller]
fn assert_fault(error: Error, field: &str, words: &str) {
    assert_eq!(error.field(), Some(field), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn a_misspelt_field_names_its_line_and_the_right_spelling() {
    let json = r#"{"version": 1, "dimensions": 2, /* two
        lines */ "bodies": [{"colliders": [{"shape": {"ball": {"radius": 1}},
        "restitusion": 1}], "name": "pearl"}]}"#;
    let ron = "colliders: [(shape: Ball(radius: 1), restitusion: 1)]";
    for error in [Scene::from_json(json).unwrap_err(), body_fault(ron)] {
        assert_eq!((error.line(), error.body()), (Some(3), Some("pearl")));
        assert_fault(error, "colliders[0].restitusion", "did you mean `restitution`?");
    }
    assert_fault(body_fault("pos: (0, 0)"), "pos", "did you mean `position`?");
    assert_fault(body_fault("angularVelocity: 1"), "angularVelocity", "`angular_velocity`?");
    assert_fault(body_fault("kind: Statik"), "kind", "did you mean `static`?");
    assert_fault(collider_fault("shape: Torus()"), "colliders[1].shape", "`ball`, `box`, `capsule`");
}

#[test]
fn a_bad_value_names_its_field() {
    for (fields, field, words) in [
        ("hz: 0", "hz", "from 0.1 to 1000000, not 0"),
        ("duration: -1", "duration", "0 or more"),
        ("duration: 1e9", "duration", "limit of 100000000 steps"),
        ("gravity: -9.81", "gravity", "2 numbers in a 2D scene"),
        ("gravity: (0, 1e20)", "gravity", "gravity"),
        ("seed: 1.5", "seed", "a whole number"),
    ] {
        assert_fault(scene_fault(fields), field, words);
    }
    for (fields, field, words) in [
        ("position: (1e39, 0)", "position[0]", "1e39 is too large"),
        ("velocity: (0, NaN)", "velocity[1]", "must be finite"),
        ("position: (0, 0, 0)", "position", "not a list of 3"),
        ("rotation: (0, 0, 0, 1)", "rotation", "one angle"),
        ("gravity_scale: \"low\"", "gravity_scale", "expected a number"),
        ("mass_properties: (mass: 1, inertia: (1, 1, 1))", "mass_properties.inertia", "one number"),
    ] {
        assert_fault(body_fault(fields), field, words);
    }
    for (fields, field, words) in [
        ("shape: Ball(radius: -0.5)", "radius", "-0.5"),
        ("shape: Ball(radius: 1), friction: -2", "friction", "-2"),
        ("shape: Ball(radius: 1), mass: 1, density: 1", "mass", "not both"),
        ("shape: Hull(points: [(0, 0), (1, 1), (2, 2)])", "points", "points"),
        ("shape: Hull(points: [(0, 0), (1, 1, 1)])", "points[1]", "2 numbers"),
    ] {
        assert_fault(collider_fault(fields), &format!("colliders[1].{field}"), words);
    }
    let four = Scene::from_json(r#"{"version": 1, "dimensions": 4}"#);
    assert_fault(four.unwrap_err(), "dimensions", "2 or 3");
}

#[test]
fn a_bad_joint_names_itself_and_its_field() {
    let fault = |joint: &str| {
        let joint = joint.replace("AB", r#"a: "a", b: "b""#).replacen('(', r#"(name: "knee", "#, 1);
        let error = scene_fault(&format!(r#"joints: [{joint}], bodies: [(name: "a"), (name: "b")]"#));
        assert_eq!(error.joint(), Some("knee"), "{error}");
        error
    };
    for (joint, field, words) in [
        (r#"Weld(a: "a", b: "c", anchor: (0, 0))"#, "b", r#"no body is named "c""#),
        (r#"Weld(a: "a", b: "a", anchor: (0, 0))"#, "b", "another body"),
        ("Hinge(AB)", "anchor", "is missing"),
        ("Hinge(AB, anchr: (0, 0))", "anchr", "did you mean `anchor`?"),
        ("Hinge(AB, anchor: (0, 0), limits: (1, -1))", "limits", "low one first"),
        ("Hinge(AB, anchor: (0, 0), limits: 1)", "limits", "low and high"),
        ("Hinge(AB, anchor: (0, 0), length: 1)", "length", "does not apply to a hinge joint"),
        ("Hinge(AB, anchor: (0, 0), motor: (speed: 1))", "motor.max_torque", "is missing"),
        ("Hinge(AB, anchor: (0, 0), motor: (speed: 1, max_torque: -1))", "motor.max_torque", "-1"),
        ("Slider(AB, anchor: (0, 0), direction: (1, 0), motor: (speed: 1, max_torque: 1))", "motor", "`max_force`"),
        ("Slider(AB, anchor: (0, 0), direction: (0, 0))", "direction", "zero"),
        ("Weld(AB, anchor: (0, 0), break_force: -1)", "break_force", "-1"),
        ("Rod(AB, anchor_a: (0, 0), anchor_b: (0, 0))", "anchor_b", "apart"),
        ("Spring(AB, anchor_a: (0, 0), anchor_b: (0, 1))", "stiffness", "is missing"),
    ] {
        assert_fault(fault(joint), field, words);
    }
    let json =
        |joint| Scene::from_json(&format!(r#"{{"version": 1, "dimensions": 2, "joints": [{joint}]}}"#)).unwrap_err();
    assert_fault(json(r#"{"hing": {}}"#), "joints[0]", "did you mean `hinge`?");
    assert_fault(json(r#"{"rod": {"lenght": 1}}"#), "joints[0].rod.lenght", "did you mean `length`?");
    assert_eq!(json(r#"{"rod": {"a": "x"}}"#).to_string(), r#"joint "0": a: no body is named "x""#);
}

#[test]
fn a_bad_level_shape_names_its_field() {
    let in_3d = |triangles| {
        let mesh = format!("Mesh(vertices: [(0, 0, 0), (1, 0, 0), (0, 0, 1)], triangles: [(0, 1, 2), {triangles}])");
        let body = format!(r#"(name: "hill", kind: Static, colliders: [(shape: {mesh})])"#);
        let error = Scene::from_ron(&format!("(version: 1, dimensions: 3, bodies: [{body}])")).unwrap_err();
        assert_eq!(error.body(), Some("hill"), "{error}");
        error
    };
    assert_fault(in_3d("(0, 1, 3)"), "colliders[0].triangles[1]", "index 3 is out of range: there are 3 vertices");
    assert_fault(in_3d("(0, 1, 2, 0)"), "colliders[0].shape.mesh.triangles[1]", "three indices, not 4");
    assert_fault(in_3d("(0, -1, 2)"), "colliders[0].shape.mesh.triangles[1][1]", "a whole number");
    for (fields, field, words) in [
        ("shape: HalfSpace", "shape", "static or kinematic"),
        ("shape: Mesh(vertices: [], triangles: [])", "shape", "use a chain"),
        ("shape: Polyhedron(vertices: [], triangles: [])", "shape", "use a polygon"),
        ("shape: Polygon(points: [(0, 0), (2, 2), (2, 0), (0, 1)])", "shape", "cross"),
        ("shape: Polygon(points: [(0, 0)])", "points", "not 1"),
        ("shape: HeightField(heights: [0, 1], spaceing: 1)", "shape.height_field.spaceing", "`spacing`?"),
        ("shape: Ball(radius: 1), one_way: (0, 0)", "one_way", "zero"),
    ] {
        assert_fault(collider_fault(fields), &format!("colliders[1].{field}"), words);
    }
    let after_pieces = "(shape: Polygon(points: [(0, 0), (2, 0), (2, 2), (1, 1), (0, 2)])), (shape: Ball(radius: 0))";
    assert_fault(body_fault(&format!("colliders: [{after_pieces}]")), "colliders[1].radius", "positive");
}

#[test]
fn a_material_pair_must_have_an_effect() {
    let ice = r#"bodies: [(colliders: [(shape: Ball(radius: 1), material: "ice")])]"#;
    for (pairs, field, words) in [
        (r#"(a: "ice", b: "ise", friction: 0)"#, "[0].b", r#"no collider has the material "ise""#),
        (r#"(a: "ice", b: "ice")"#, "[0]", "must give"),
        (r#"(a: "ice", b: "ice", friction: -1)"#, "[0].friction", "-1"),
        (r#"(a: "ice", b: "ice", friction: 0), (a: "ice", b: "ice", friction: 1)"#, "[1]", "an earlier pair"),
    ] {
        assert_fault(
            scene_fault(&format!("{ice}, material_pairs: [{pairs}]")),
            &format!("material_pairs{field}"),
            words,
        );
    }
}

#[test]
fn names_are_unique_and_bounded() {
    assert_fault(scene_fault(r#"bodies: [(), (name: "0")]"#), "name", "unique");
    let long = format!(r#"bodies: [(name: "{}")]"#, "n".repeat(100_000));
    assert!(scene_fault(&long).to_string().len() < 1000);
    assert_fault(scene_fault(&long), "name", "256 characters");
}

#[test]
fn bad_air_curves_maps_and_presets_name_their_fields() {
    assert_fault(scene_fault("air_density: -1.2"), "air_density", "-1.2");
    assert_fault(scene_fault("wind: (1, 0, 0)"), "wind", "2 numbers");
    for (fields, field, words) in [
        ("drag: -0.5", "drag", "-0.5"),
        ("drag: \"high\"", "drag", "a number or a list of points"),
        ("drag: []", "drag", "1024"),
        ("drag: [(9, 0.5), (3, 0.2)]", "drag", "ris"),
        ("lift: [0.5, 0.2]", "lift[0]", "a point [x, y], not a single number"),
        ("spin_decay: [(0, 1), (1, 2, 3)]", "spin_decay[1]", "not a list of 3"),
        ("lift_by_spin: [(0, NaN)]", "lift_by_spin[0][1]", "must be finite"),
        ("preset: Gulf", "preset", "did you mean `golf`?"),
        ("preset: Cricket", "preset", "`table_tennis`, `golf`"),
    ] {
        assert_fault(body_fault(fields), field, words);
    }
    for (fields, field, words) in [
        ("grip: -1", "grip", "-1"),
        ("rolling_resistance: -1", "rolling_resistance", "-1"),
        ("spin_resistance: -1", "spin_resistance", "-1"),
        ("restitution: [(0, 0.5), (1, -1)]", "restitution", "-1"),
        ("friction_map: (SPAN, counts: (2, 1), values: [0, 1]), friction: 1", "friction_map", "not both"),
        ("friction_map: (SPAN, counts: (2, 2), values: [0, 1, 0])", "friction_map", "3"),
        ("friction_map: (SPAN, counts: (2, 1), values: [0, -1])", "friction_map", "-1"),
        ("friction_map: (SPAN, counts: (1e30, 1e30), values: [0])", "friction_map", "friction_map"),
        ("friction_map: (SPAN, counts: (2, 1, 1), values: [0, 1])", "friction_map.counts", "2 numbers"),
        ("friction_map: (SPAN, counts: (2.5, 1), values: [0, 1])", "friction_map.counts", "whole numbers"),
    ] {
        let fields = format!("shape: Ball(radius: 1), {}", fields.replace("SPAN", "low: (0, 0), high: (1, 1)"));
        assert_fault(collider_fault(&fields), &format!("colliders[1].{field}"), words);
    }
    let json = Scene::from_json(r#"{"version": 1, "dimensions": 2, "bodies": [{"preset": "tabletennis"}]}"#);
    assert_fault(json.unwrap_err(), "bodies[0].preset", "did you mean `table_tennis`?");
}

#[test]
fn a_newer_version_is_reported_before_anything_in_it() {
    for error in [
        Scene::from_ron("(fog: Thick(depth: 2), version: 2, dimensions: 2)"),
        Scene::from_ron("(version: 2, new syntax"),
        Scene::from_json(r#"{"bodies": [{"glow": 1}], "version": 2}"#),
        Scene::from_json(r#"{"version": 2, "dimensions": 2}"#),
    ] {
        assert_fault(error.unwrap_err(), "version", "the scene is version 2");
    }
}

#[test]
fn deep_nesting_is_refused_with_its_place() {
    let brackets = "[".repeat(100_000);
    for field in ["joints", "gravity", "junk"] {
        let json = Scene::from_json(&format!(r#"{{"{field}": {brackets}"#)).unwrap_err();
        for error in [Scene::from_ron(&format!("({field}: {brackets}")).unwrap_err(), json] {
            assert!(error.line() == Some(1) && error.field().unwrap().starts_with(field), "{error}");
        }
    }
    let inertia = scene_fault(&format!("bodies: [(mass_properties: (inertia: {}", "(".repeat(100_000)));
    assert_fault(inertia, "bodies[0].mass_properties.inertia[0][0]", "expected a number");

    #[derive(serde::Deserialize, Debug)]
    struct Lenient {}
    let error = Format::new("level", 1).parse_ron::<Lenient>(&format!("(ignored: {brackets}")).unwrap_err();
    assert!(error.to_string().ends_with("nested too deeply"), "{error}");
}

#[test]
fn limits_are_stated_when_passed() {
    // The junk at the end shows that reading stops at the limit.
    let past = |fields: String| scene_fault(&format!("\n{fields}, junk: 0"));
    let body = |collider: String| format!("(colliders: [{collider}]),");
    let shape = |start: &str, count: usize| body(format!("(shape: {start}: [{}]))", "0,".repeat(count)));
    let heights = shape("HeightField(spacing: 1, heights", 1_000_001).repeat(2);
    for (bodies, field, words) in [
        ("(),".repeat(250_001), "bodies", "limit of 250000 bodies"),
        (body("(shape: HalfSpace),".repeat(1000)).repeat(251), "bodies[250].colliders", "limit of 250000 colliders"),
        (shape("Hull(points", 16_385), "bodies[0].colliders[0].shape.hull.points", "limit of 16384 entries"),
        (heights, "bodies[1].colliders[0].shape.height_field.heights", "limit of 2000000 points"),
    ] {
        let error = past(format!("bodies: Some([{bodies}])"));
        assert_eq!(error.line(), Some(2), "{error}");
        assert_fault(error, field, words);
    }
    assert_fault(scene_fault("hz: 1000, duration: 100001"), "duration", "limit of 100000000 steps");
    let cut_short = Scene::from_json(&format!(r#"{{"joints": [{}"#, r#"{"weld": {}},"#.repeat(250_001)));
    assert_fault(cut_short.unwrap_err(), "joints", "limit of 250000 joints");
    // At a limit, the junk is what is wrong.
    assert_eq!(past(format!("bodies: Some([{}])", "(),".repeat(250_000))).field(), Some("junk"));
    assert_eq!(past(format!("bodies: [{}]", shape("Hull(points", 16_384))).field(), Some("junk"));

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let error = Scene::load(file.path()).unwrap_err();
    assert_eq!(error.file(), Some(file.path()));
    assert!(error.to_string().ends_with("limit of 64 MiB"), "{error}");
}

#[test]
fn curves_polygons_and_polyhedra_are_limited_as_they_are_read() {
    let body = |fields: String| format!("({fields}),");
    let shape = |shape: String| body(format!("colliders: [(shape: {shape})]"));
    let points = |count: usize| "0,".repeat(count);
    type BodyWithCount<'a> = &'a dyn Fn(usize) -> String;
    let cases: [(BodyWithCount, usize, &str); 6] = [
        (&|count| body(format!("drag: [{}]", points(count))), 1024, "drag"),
        (
            &|count| body(format!("colliders: [(shape: HalfSpace, restitution: [{}])]", points(count))),
            1024,
            "restitution",
        ),
        (&|count| shape(format!("Polygon(points: [{}])", points(count))), 10_000, "polygon.points"),
        (
            &|count| shape(format!("Polygon(points: [0, 0, 0], holes: [[0, 0, 0], [{}]])", points(count - 6))),
            10_000,
            "holes[1]",
        ),
        (&|count| shape(format!("Polyhedron(triangles: [], vertices: [{}])", points(count))), 300_000, "vertices"),
        (
            &|count| shape(format!("Polyhedron(vertices: [], triangles: [{}])", "[0,0,0],".repeat(count))),
            100_000,
            "triangles",
        ),
    ];
    for (body, limit, field) in cases {
        // The junk at the end is reached only if reading has not stopped. Each body has a limit of its own.
        let fault = |bodies: String| scene_fault(&format!("\nbodies: [{bodies}], junk: 0"));
        assert_eq!(fault(body(limit) + &body(9)).field(), Some("junk"), "{field}");
        let error = fault(body(limit + 1));
        assert!(
            error.field().unwrap().ends_with(field) && error.to_string().contains(&format!("limit of {limit} ")),
            "{error}"
        );
    }
}

#[test]
fn cut_empty_and_missing_files_say_so() {
    for (error, words) in [
        (Scene::from_json("{\n\"version\": 1,"), "line 2, column 13"),
        (Scene::from_ron("(version: 1,"), "the text ends early"),
        (Scene::from_ron(" \n"), "empty"),
        (Scene::from_json("{\"version\": 1}"), "missing field `dimensions`"),
        (Scene::load("absent.ron"), "absent.ron: cannot be read"),
    ] {
        let message = error.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
