//! Compound bodies in 3D: each dumbbell is a body with three child colliders, and an observer makes
//! it leap when it lands hard.
use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_carom::d3::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, CaromPlugin::default())).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let eye = Transform::from_xyz(0.0, 5.0, 11.0).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, eye));
    let sun = DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(2.0, 6.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let mut look =
        |mesh: Mesh, colour| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(Color::hsl(colour, 0.6, 0.6))));
    let floor = look(Cuboid::new(30.0, 0.2, 30.0).into(), 250.0);
    let bar = look(Capsule3d::new(0.1, 1.4).into(), 45.0);
    let weight = look(Sphere::new(0.35).into(), 5.0);

    commands.spawn((Collider::cuboid(30.0, 0.2, 30.0), floor));
    let end = |y| {
        let place = Transform::from_xyz(0.0, y, 0.0);
        (Collider::ball(0.35), Surface::bouncy(0.6), weight.clone(), place)
    };
    for index in 0..5 {
        let place = Transform::from_xyz(2.0 * index as f32 - 4.0, 3.0 + index as f32, 0.0);
        commands
            .spawn((
                Body::dynamic().damping(0.0, 0.3),
                place.with_rotation(Quat::from_rotation_x(0.4 + 0.3 * index as f32)),
                Visibility::default(),
                children![(Collider::capsule(0.1, 1.4), bar.clone()), end(0.7), end(-0.7)],
            ))
            .observe(leap);
    }
}

fn leap(impact: On<Impact>, mut velocities: Query<&mut Velocity>) -> Result {
    if impact.speed > 4.0 {
        velocities.get_mut(impact.entity)?.linear.y = 7.0;
    }
    Ok(())
}
