//! A bouncing ball, in pixels.
use bevy::prelude::*;
use bevy_carom::d2::*;

fn main() {
    let physics = (CaromPlugin::new(Vec2::new(0.0, -981.0)), DebugDrawPlugin::default());
    App::new().add_plugins((DefaultPlugins, physics)).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Collider::cuboid(800.0, 20.0), Transform::from_xyz(0.0, -300.0, 0.0)));
    commands.spawn((Body::dynamic(), Collider::ball(30.0), Surface::bouncy(0.9)));
}
