//! A car in a glTF level, which gets its colliders and surfaces from one component.
use bevy::{core_pipeline::tonemapping::Tonemapping, light::CascadeShadowConfigBuilder, prelude::*};
use bevy_carom::d3::*;

const CONTROLS: &str = "Arrows drive, Space brakes, R goes back to the start";
const START: Transform = Transform::from_xyz(0.0, 0.8, 35.0);
const SKY: Color = Color::srgb(0.62, 0.78, 0.93);
const WHEEL_RADIUS: f32 = 0.4;
/// Where the camera would like to be, from the car.
const CAMERA_BEHIND: f32 = 9.0;
const CAMERA_ABOVE: f32 = 3.5;

/// Shows the vehicle's wheel of this index.
#[derive(Component)]
struct Tyre(usize);

fn main() {
    println!("{CONTROLS}");
    App::new()
        .add_plugins((DefaultPlugins.set(beside_this_file()), game))
        .insert_resource(ClearColor(SKY))
        .add_systems(Startup, film)
        .add_systems(Update, follow)
        .run();
}

pub(crate) fn beside_this_file() -> AssetPlugin {
    AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/examples/level").into(), ..default() }
}

pub(crate) fn game(app: &mut App) {
    app.add_plugins((CaromPlugin::default(), register_scene_types))
        .add_systems(Startup, load_level)
        .add_systems(FixedUpdate, drive)
        .add_systems(Update, (add_car_and_crates.run_if(level_is_solid.and_then(run_once)), place_tyres));
}

/// Bevy does this itself if it has its default feature `reflect_auto_register`.
fn register_scene_types(app: &mut App) {
    use bevy::{camera::primitives::Aabb, camera::visibility::VisibilityClass, gltf::*};

    app.register_type::<(Name, ChildOf, Children, Transform, GlobalTransform, TransformTreeChanged)>()
        .register_type::<(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass, Aabb)>()
        .register_type::<(Mesh3d, MeshMaterial3d<StandardMaterial>, GltfMeshName, GltfMaterialName, GltfSceneName)>();
}

fn load_level(mut commands: Commands, assets: Res<AssetServer>) {
    // Leaves, Ice and Grass are materials. The other names are those of nodes.
    let colliders = LevelColliders::new(Solid::Mesh)
        .solid("Leaves", Solid::None)
        .solid("Rock", Solid::Hull)
        .solid("Tree", Solid::Hull)
        .surface("Ice", Surface::default().friction(0.12))
        .surface("Grass", Surface::default().friction(0.7).rolling_resistance(0.06))
        .surface("Ground", Surface::default().friction(1.1));
    commands.spawn((WorldAssetRoot(assets.load("track.glb#Scene0")), colliders));
}

/// Until then, a body would fall through the ground.
fn level_is_solid(colliders: Query<(), With<Collider>>) -> bool {
    !colliders.is_empty()
}

fn add_car_and_crates(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    let mut look = |mesh: Mesh, colour: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(paints.add(colour)));
    let mut block =
        |size: Vec3, colour| (Collider::cuboid(size.x, size.y, size.z), look(Cuboid::from_size(size).into(), colour));

    let (solid, wood) = block(Vec3::splat(0.9), Color::hsl(35.0, 0.6, 0.6));
    for (row, column) in (0..4).flat_map(|row| (row..4).map(move |column| (row, column))) {
        let place = Transform::from_xyz(24.0, 0.45 + 0.9 * row as f32, 24.0 + column as f32 - 0.5 * row as f32);
        commands.spawn((Body::dynamic(), solid.clone().mass(15.0), wood.clone(), place));
    }

    let wheels = [(1.25, 0.95), (1.25, -0.95), (-1.25, 0.95), (-1.25, -0.95)].map(|(x, z)| {
        Wheel::new(vec3(x, 0.0, z), WHEEL_RADIUS).steered(x > 0.0).driven(true).brake(1500.0).suspension(1.5, 0.6)
    });
    // Torque over the wheels' spin: it runs out at 24 m/s.
    let vehicle = Vehicle::new(wheels).engine(Coefficient::new([(25.0, 2400.0), (60.0, 0.0)])).max_steer(0.4);
    let red = Color::hsl(8.0, 0.8, 0.5);
    let (chassis, paint) = block(vec3(3.8, 0.55, 1.7), red);
    let (cabin, glass) = block(vec3(1.7, 0.5, 1.5), Color::hsl(210.0, 0.4, 0.25));
    let roof = look(Cuboid::new(1.8, 0.08, 1.56).into(), red);
    let cabin =
        (cabin, glass, Transform::from_xyz(-0.3, 0.52, 0.0), children![(roof, Transform::from_xyz(0.0, 0.28, 0.0))]);
    let car = commands.spawn((vehicle, chassis.mass(1100.0), paint, START, children![cabin])).id();

    let tyre = Cylinder::new(WHEEL_RADIUS, 0.3).mesh().build().rotated_by(Quat::from_rotation_arc(Vec3::Y, Vec3::Z));
    let tyre = look(tyre, Color::hsl(0.0, 0.0, 0.12));
    let spoke = look(Cuboid::new(0.5, 0.12, 0.32).into(), Color::WHITE);
    for wheel in 0..4 {
        commands.spawn((Tyre(wheel), tyre.clone(), ChildOf(car), children![spoke.clone()]));
    }
}

fn drive(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, car: Single<(&mut Vehicle, &mut Transform, &mut Velocity)>) {
    let (mut car, mut place, mut velocity) = car.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    car.throttle = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    car.brake = keys.pressed(KeyCode::Space).into();
    car.steering.smooth_nudge(&axis(KeyCode::ArrowRight, KeyCode::ArrowLeft), 6.0, time.delta_secs());
    if keys.pressed(KeyCode::KeyR) || place.translation.y < -20.0 {
        (*place, *velocity) = (START, default());
    }
}

fn place_tyres(car: Single<&Vehicle>, mut tyres: Query<(&Tyre, &mut Transform)>) {
    for (tyre, mut place) in &mut tyres {
        let wheel = &car.wheels()[tyre.0];
        place.translation = wheel.centre();
        place.rotation = Quat::from_rotation_y(wheel.steer()) * Quat::from_rotation_z(-wheel.angle());
    }
}

fn film(mut commands: Commands, mut window: Single<&mut Window>) {
    window.title = CONTROLS.into();
    commands.spawn((
        Camera3d::default(),
        Tonemapping::None,
        AmbientLight { brightness: 350.0, ..default() },
        DistanceFog { color: SKY, falloff: FogFalloff::Linear { start: 40.0, end: 220.0 }, ..default() },
        Transform::from_translation(START.translation + vec3(-CAMERA_BEHIND, CAMERA_ABOVE, 3.0)),
    ));
    commands.spawn((
        DirectionalLight { illuminance: 2800.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 2, first_cascade_far_bound: 25.0, ..default() }.build(),
        Transform::from_xyz(-2.0, 5.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

/// Trails the car as if on a rope, so that it does not whirl when the car does.
fn follow(
    car: Single<&Transform, With<Vehicle>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Vehicle>)>,
) {
    let behind = (camera.translation - car.translation).with_y(0.0).normalize_or(Vec3::NEG_X);
    camera.translation = car.translation + behind * CAMERA_BEHIND + Vec3::Y * CAMERA_ABOVE;
    camera.look_at(car.translation + Vec3::Y * 1.5, Vec3::Y);
}
