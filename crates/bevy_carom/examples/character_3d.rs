//! A player on foot in 3D, with colliders made from the meshes that are drawn: a slope, steps, a
//! ferry, crates, a concave ring and a one-way shelf.
use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_carom::d3::*;

const CONTROLS: &str = "Arrows run, Space jumps, Left Shift drops through the shelf";
const GRAVITY: Vec3 = Vec3::new(0.0, -25.0, 0.0);
const START: Vec3 = Vec3::new(0.0, 1.0, 3.0);

#[derive(Component)]
struct Ferry;

fn main() {
    println!("{CONTROLS}");
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::new(GRAVITY)))
        .add_systems(Startup, (build_level, film))
        .add_systems(FixedUpdate, (steer, sail))
        .run();
}

fn film(mut commands: Commands, mut window: Single<&mut Window>) {
    window.title = CONTROLS.into();
    let from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, from(0.0, 10.0, 16.0)));
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() },
        from(-3.0, 6.0, 2.0),
    ));
}

fn build_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let mut look = |mesh: Mesh, hue| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(paints.add(Color::hsl(hue, 0.5, 0.6))));
    let hero = look(Capsule3d::new(0.3, 1.0).into(), 5.0);
    commands.spawn((Character::default(), Collider::capsule(0.3, 1.0), hero, Transform::from_translation(START)));

    let floor = Mesh::from(Plane3d::new(Vec3::Y, vec2(10.0, 7.0)));
    commands.spawn((Collider::mesh_from(&floor)?, look(floor, 250.0)));
    let ring = Torus::new(0.5, 0.9).mesh().major_resolution(12).minor_resolution(6).build();
    let pieces = Collider::concave_from(&ring, Detail::new())?.density(0.3);
    commands.spawn((Body::dynamic(), pieces, look(ring, 320.0), Transform::from_xyz(-4.0, 1.0, 4.0)));

    // Every block is one unit cube, scaled.
    let cube = Mesh::from(Cuboid::from_length(1.0));
    let solid = Collider::hull_from(&cube)?;
    let [stone, wood, moving, shelf] = [200.0, 35.0, 140.0, 60.0].map(|hue| look(cube.clone(), hue));
    let block = |centre, size| Transform::from_translation(centre).with_scale(size);
    for side in [-7.0, 7.0] {
        commands.spawn((solid.clone(), stone.clone(), block(vec3(side, 0.75, -4.5), vec3(3.0, 1.5, 3.0))));
    }
    let slope = block(vec3(-7.0, 0.65, -1.0), vec3(3.0, 0.2, 4.3)).with_rotation(Quat::from_rotation_x(0.36));
    commands.spawn((solid.clone(), stone.clone(), slope));
    for (height, z) in [(0.3, 0.5), (0.6, -0.5), (0.9, -1.5), (1.2, -2.5)] {
        commands.spawn((solid.clone(), stone.clone(), block(vec3(7.0, height / 2.0, z), vec3(3.0, height, 1.0))));
    }
    for centre in [vec3(2.5, 0.5, 3.0), vec3(3.0, 0.5, 0.0), vec3(3.0, 1.5, 0.0)] {
        commands.spawn((Body::dynamic(), solid.clone().density(0.1), wood.clone(), block(centre, Vec3::ONE)));
    }
    commands.spawn((solid.clone().one_way(Vec3::Y), shelf, block(vec3(-1.0, 2.0, 0.0), vec3(3.0, 0.1, 2.0))));
    commands.spawn((Ferry, Body::kinematic(), solid, moving, block(vec3(0.0, 1.35, -4.5), vec3(3.0, 0.3, 3.0))));
    Ok(())
}

fn steer(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, hero: Single<(&mut Character, &mut Transform)>) {
    let (mut hero, mut place) = hero.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let heading = vec3(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), 0.0, axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    let jumps = keys.pressed(KeyCode::Space) && hero.is_grounded();
    let rise = if jumps { 11.0 } else { hero.velocity.y + GRAVITY.y * time.delta_secs() };
    hero.velocity = (5.0 * heading.normalize_or_zero()).with_y(rise);
    if keys.pressed(KeyCode::ShiftLeft) {
        hero.drop_through();
    }
    if place.translation.y < -10.0 {
        place.translation = START;
    }
}

fn sail(time: Res<Time>, mut ferry: Single<&mut Velocity, With<Ferry>>) {
    ferry.linear.x = 2.0 * (0.5 * time.elapsed_secs()).cos();
}
