//! Every field reaches the world, however the file is written or saved.

use carom::d2::Vec2;
use carom::d3::{Mat3, Quat, Vec3};
use carom::{
    Aerodynamics, Body, BodyKind, BodyRef, Collider, Curve, D2, D3, Dim, FrictionMap, JointKind, Preset, Shape, World,
};
use carom_scene::{Error, Loaded, Scene};

const RON: &str = include_str!("fixtures/version_1.ron");
const JSON: &str = include_str!("fixtures/version_1.json");
const JOINTS: &str = include_str!("fixtures/version_1_joints.ron");
const LEVEL_2D: &str = include_str!("fixtures/version_1_level_2d.json");
const LEVEL_3D: &str = include_str!("fixtures/version_1_level_3d.ron");
const BALLS: &str = include_str!("fixtures/version_1_balls.ron");

fn flat(scene: Result<Scene, Error>) -> Loaded<D2> {
    match scene.unwrap() {
        Scene::D2(scene) => scene,
        other => panic!("not 2D: {other:?}"),
    }
}

fn solid(scene: Result<Scene, Error>) -> Loaded<D3> {
    match scene.unwrap() {
        Scene::D3(scene) => scene,
        other => panic!("not 3D: {other:?}"),
    }
}

fn played<D: Dim>(mut scene: Loaded<D>) -> Loaded<D> {
    let dt = scene.dt();
    for _ in 0..scene.steps() {
        scene.world_mut().step(dt).unwrap();
    }
    scene
}

fn outcome(scene: Result<Scene, Error>) -> u64 {
    played(solid(scene)).world().state_hash()
}

fn body<'a, D: Dim>(scene: &'a Loaded<D>, name: &str) -> BodyRef<'a, D> {
    scene.world().body(scene.body(name).unwrap()).unwrap()
}

fn saved(name: &str, bytes: impl AsRef<[u8]>) -> Result<Scene, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    Scene::load(path)
}

#[test]
fn version_1_builds_what_it_says() {
    let scene = solid(Scene::from_ron(RON));
    assert_eq!((scene.hz(), scene.steps()), (120.0, 60));
    assert_eq!(scene.world().gravity(), Vec3::new(0.0, -10.0, 0.0));
    let names: Vec<_> = scene.world().bodies().flat_map(|b| scene.body_name(b.id())).collect();
    assert_eq!(names, ["floor", "ball", "ghost", "paddle", "drifter", "5"]);

    let collider = |name| body(&scene, name).colliders().next().unwrap();
    assert_eq!(body(&scene, "floor").kind(), BodyKind::Static);
    assert_eq!(collider("floor").friction(), 0.25);
    assert_eq!(collider("ball").restitution(), 0.75);
    assert_eq!(collider("ball").shape(), Shape::Ball { radius: 0.1 });
    assert!((body(&scene, "ball").mass() - 2.0).abs() < 1e-5);
    assert!((body(&scene, "drifter").mass() - 12.0 / 6.0).abs() < 1e-5);

    let (paddle, blade) = (body(&scene, "paddle"), collider("paddle").local_pose());
    assert_eq!(paddle.kind(), BodyKind::Kinematic);
    assert_eq!(paddle.angular_velocity(), 2.0 * Vec3::Y);
    assert!(paddle.rotation().abs_diff_eq(Quat::from_xyzw(0.0, 0.6, 0.0, 0.8), 1e-6));
    assert!(blade.rotation.abs_diff_eq(Quat::from_xyzw(0.0, 0.0, 0.6, 0.8), 1e-6));
    assert_eq!(blade.position, Vec3::X);

    let given = body(&scene, "5").mass_properties();
    let inertia = Mat3::from_cols_array(&[2.0, 0.5, 0.0, 0.5, 3.0, 0.0, 0.0, 0.0, 4.0]);
    assert_eq!((given.mass(), given.centre()), (3.0, 0.5 * Vec3::X));
    assert!(given.inertia().abs_diff_eq(inertia, 1e-5));
}

#[test]
fn version_1_moves_as_it_says() {
    let scene = played(solid(Scene::from_ron(RON)));
    let fallen = body(&scene, "ghost").position().y;
    assert!((fallen + 0.75).abs() < 1e-3, "layers let it through");
    assert!(body(&scene, "ball").position().y > 0.1);

    let drifter = body(&scene, "drifter");
    let slowed = Vec3::X * 2.0 * (-0.5f32).exp();
    assert!(drifter.velocity().abs_diff_eq(slowed, 0.01));
    assert_eq!(drifter.angular_velocity().z, 0.0);
    assert!(drifter.angular_velocity().length() < 1.5);

    let reseeded = played(solid(Scene::from_ron(&RON.replace("seed: 7", "seed: 8"))));
    assert_ne!(body(&reseeded, "ball").velocity(), body(&scene, "ball").velocity());
}

#[track_caller]
fn assert_near(what: &str, got: f32, want: f32) {
    assert!((got - want).abs() < 0.01, "{what}: got {got}, want {want}");
}

#[test]
fn version_1_joints_hold_as_they_say() {
    use JointKind::{Ball, Drag, Hinge, Rod, Rope, Slider, Spring, Weld, Wheel};
    let scene = played(solid(Scene::from_ron(JOINTS)));
    let kinds: Vec<_> = scene.world().joints().map(|joint| joint.kind()).collect();
    assert_eq!(kinds, [Hinge, Ball, Slider, Weld, Wheel, Rod, Rope, Spring, Drag, Rope]);
    let joint = |name| scene.world().joint(scene.joint(name).unwrap());
    assert_near("door", joint("door").unwrap().angle(), 1.5);
    assert!(body(&scene, "door").rotation().abs_diff_eq(Quat::from_rotation_y(1.5), 0.01));
    assert_near("head", body(&scene, "head").position().x, 3.0 + 0.3f32.sin());
    for (name, height) in [
        ("lift", 1.5),
        ("sign", 0.0),
        ("wheel", -0.1),
        ("bob", 0.0),
        ("bucket", -0.5),
        ("weight", -0.2),
        ("held", 2.0),
        ("tied", 0.0),
    ] {
        assert_near(name, body(&scene, name).position().y, height);
    }
    assert!(joint("torn").is_err() && joint("twisted").is_err());
    assert_eq!(scene.joint_name(scene.joint("torn").unwrap()), Some("torn"));
    assert_eq!(joint("11").unwrap().kind(), Rope);
}

#[test]
fn version_1_levels_are_solid_as_they_say() {
    let scene = played(flat(Scene::from_json(LEVEL_2D)));
    for (name, height) in [
        ("through the shelf", 1.1),
        ("on the lid", 2.1),
        ("on the heights", 3.1),
        ("through the sensor", 0.1),
        ("by rule", 0.1),
        ("by pair", 0.1),
    ] {
        assert_near(name, body(&scene, name).position().y, height);
    }
    assert_near("belt", body(&scene, "on the belt").velocity().x, 1.0);
    assert_near("slide at friction 0.25", body(&scene, "smooth").position().x, 30.2);
    assert_near("motor", scene.world().joint(scene.joint("arm").unwrap()).unwrap().angle(), 2.0);
    let frame = body(&scene, "frame").mass_properties();
    assert_near("the pieces' mass", frame.mass(), 6.0);
    assert!(frame.centre().abs_diff_eq(Vec2::new(29.0 / 14.0, 2.0), 1e-4));

    let scene = played(solid(Scene::from_ron(LEVEL_3D)));
    assert_near("mesh", body(&scene, "on the mesh").position().y, 1.1);
    assert_near("heights", body(&scene, "on the heights").position().y, 2.1);
    assert_near("half-space", body(&scene, "notched").position().y, 0.0);
    assert!((body(&scene, "notched").mass() - 3.0).abs() < 0.05, "its hull would weigh 4");
}

#[test]
fn version_1_balls_move_as_those_built_in_code() {
    let mut world = World::<D3>::new(Vec3::new(0.0, -9.81, 0.0));
    world.set_air_density(1.1).unwrap();
    world.set_wind(Vec3::new(0.0, 0.0, 2.0)).unwrap();
    let map =
        FrictionMap::<D3>::new(Vec3::new(0.0, 0.0, -1.0), Vec3::new(6.0, 0.0, 1.0), [2, 1, 2], [0.1, 0.9, 0.3, 0.7]);
    let air = Aerodynamics::new()
        .drag(Curve::new([(2.0, 0.5), (8.0, 0.2)]))
        .lift(0.8)
        .drag_by_spin(Curve::new([(0.0, 1.0), (1.0, 1.5)]))
        .lift_by_spin(Curve::new([(0.0, 1.0), (1.0, 0.5)]))
        .spin_decay(0.05);
    let beach = Collider::ball(0.2).mass(0.1).restitution_curve(Curve::new([(1.0, 0.6), (5.0, 0.2)]));
    let beach = Body::dynamic().aerodynamics(air).with(beach.grip(0.4).rolling_resistance(0.05).spin_resistance(0.02));
    let die = Collider::<D3>::cuboid(0.1, 0.1, 0.1).preset(Preset::Superball).restitution(0.3);
    let thrown = |body: Body<D3>, z| {
        body.at(Vec3::new(0.0, 0.5, z)).velocity(Vec3::new(5.0, 0.0, 0.0)).angular_velocity(Vec3::new(0.0, 9.0, 9.0))
    };
    for body in [
        Body::fixed().with(Collider::half_space().friction_map(map)),
        thrown(beach, 0.0),
        thrown(Body::preset(Preset::TableTennis), 3.0),
        thrown(Body::preset(Preset::Golf).aerodynamics(Preset::Golf.aerodynamics().drag(0.9)), 6.0),
        thrown(Body::dynamic().aerodynamics(Preset::Tennis.aerodynamics()).with(die), 9.0),
    ] {
        world.spawn(body).unwrap();
    }
    (0..120).for_each(|_| world.step(1.0 / 60.0).unwrap());
    assert_eq!(outcome(Scene::from_ron(BALLS)), world.state_hash());
}

#[test]
fn every_preset_is_known_by_its_name_in_any_case() {
    for preset in Preset::ALL {
        for name in [preset.name().to_owned(), preset.name().to_uppercase(), format!("{preset:?}")] {
            let body = format!(r#"{{"preset": "{name}", "drag": [[0, 0.5], [9, 0.2]]}}"#);
            let scene = flat(Scene::from_json(&format!(r#"{{"version": 1, "dimensions": 2, "bodies": [{body}]}}"#)));
            assert_eq!(scene.world().bodies().next().unwrap().mass(), preset.mass(), "{name}");
        }
    }
}

#[test]
fn defaults_are_the_documented_ones() {
    let scene =
        flat(Scene::from_ron("(version: 1, dimensions: 2, bodies: [(colliders: [(shape: Box(size: (2, 3)))])])"));
    assert_eq!((scene.hz(), scene.steps()), (60.0, 600));
    assert_eq!(scene.world().gravity().to_array(), [0.0, -9.81]);
    let body = body(&scene, "0");
    assert_eq!((body.kind(), body.mass()), (BodyKind::Dynamic, 6.0));
    let collider = body.colliders().next().unwrap();
    assert_eq!((collider.friction(), collider.restitution()), (0.5, 0.0));
}

#[test]
fn sleep_can_be_turned_off() {
    for sleep in [true, false] {
        let text = format!(
            "(version: 1, dimensions: 2, gravity: (0, 0), sleep: {sleep},
            duration: 2, bodies: [(colliders: [(shape: Ball(radius: 1))])])"
        );
        assert_eq!(body(&played(flat(Scene::from_ron(&text))), "0").is_asleep(), sleep);
    }
}

#[test]
fn half_a_step_rounds_to_even() {
    let mut scene = flat(Scene::from_ron("(version: 1, dimensions: 2, hz: 2)"));
    for (duration, steps) in [(0.0, 0), (0.75, 2), (1.25, 2), (1.3, 3)] {
        scene.set_duration(duration).unwrap();
        assert_eq!(scene.steps(), steps);
    }
}

#[test]
fn every_spelling_is_the_same_scene() {
    let want = outcome(Scene::from_ron(RON));
    assert_eq!(outcome(Scene::from_json(JSON)), want);
    let brackets = "(".repeat(40);
    for (old, new) in [
        ("Ball(", "ball("),
        ("Static", "STATIC"),
        ("TurnZ", "turn_z"),
        ("(0, 0.5, 0)", "[0, 0.5, 0,]"),
        ("mass: 2,", "mass: Some(2.0),"),
        ("(name: \"ball\"", "Body(name: \"ball\""),
        ("\"ghost\"", &format!("/* /* */ {brackets} */ r#\"\"{brackets}\\\"#")),
        ("\n(\n", "\n#![enable(implicit_some)]\nScene(\n"),
    ] {
        assert!(RON.contains(old), "{old}");
        assert_eq!(outcome(Scene::from_ron(&RON.replace(old, new))), want, "{new}");
    }
    for (old, new) in [
        ("{\"ball\"", "{\"Ball\""),
        ("\"static\"", "\"Static\""),
        ("\"seed\": 7", "\"seed\": 7.0"),
        ("\"version\": 1", "\"version\": 1.0"),
        ("\"hz\"", "\"$schema\": \"scene.schema.json\", \"hz\""),
        ("\"ghost\"", "/* /* */ \"Gespenst 幽霊 é\""),
        ("0]", "0, /* \" ] */ ]"),
        ("\n", " // it's \"so\"\n"),
        ("  ", "\u{a0}\t"),
        ("\"ghost\"", r#""// not \" a comment, ] \\""#),
    ] {
        assert!(JSON.contains(old), "{old}");
        assert_eq!(outcome(Scene::from_json(&JSON.replace(old, new))), want, "{new}");
    }
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let want = outcome(Scene::from_ron(RON));
    for (name, text) in [("a.RON", RON), ("a.Json", JSON), ("a", RON), ("a.txt", JSON), ("café 場面.ron", RON)] {
        let text = format!("// 45°\n{text}");
        let marked = format!("\u{feff}{text}");
        let mut files = vec![
            marked.clone().into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("{text}\u{1a}").into_bytes(),
            // Windows-1252.
            text.chars().map(|c| c as u8).collect(),
        ];
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        for (index, bytes) in files.iter().enumerate() {
            assert_eq!(outcome(saved(name, bytes)), want, "{name}, file {index}");
        }
    }
}

#[test]
fn utf_32_and_unmarked_utf_16_are_refused_with_the_fix() {
    let mut files: Vec<Vec<u8>> = vec![
        RON.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        RON.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for text in [RON, &format!("\u{feff}{RON}")] {
        files.push(text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect());
        files.push(text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect());
    }
    for bytes in files {
        let error = saved("a.ron", &bytes).unwrap_err().to_string();
        assert!(error.ends_with("UTF-16 with a byte-order mark; save the file as UTF-8"), "{error}");
    }
}

#[test]
fn a_name_in_an_unknown_encoding_is_not_guessed() {
    for bytes in [
        &b"(version: 1, dimensions: 2, bodies: [(name: \"caf\xe9\")])"[..],
        b"(version: 1, dimensions: 2, bodies: [(colliders: [(shape: Ball(radius: 1), material: \"b\xe9ton\")])])",
    ] {
        assert!(saved("a.ron", bytes).unwrap_err().to_string().contains("save the file as UTF-8"));
    }
}
