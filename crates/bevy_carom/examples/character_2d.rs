//! A player on foot in 2D, in metres: slopes, steps, a lift, crates, a one-way shelf and a coin.
use bevy::{camera::ScalingMode, prelude::*};
use bevy_carom::d2::*;

const CONTROLS: &str = "Left and Right run, Space jumps, Down drops through the shelf";
const GRAVITY: Vec2 = Vec2::new(0.0, -25.0);

#[derive(Component)]
struct Lift;

fn main() {
    println!("{CONTROLS}");
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::new(GRAVITY), DebugDrawPlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (walk, move_lift))
        .run();
}

fn setup(mut commands: Commands, mut window: Single<&mut Window>) {
    window.title = CONTROLS.into();
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    let scaling_mode = ScalingMode::AutoMin { min_width: 26.0, min_height: 12.0 };
    let view = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(view), at(0.0, 4.5)));
    commands.spawn((Character::default(), Collider::capsule(0.3, 1.0), at(-3.0, 1.0)));

    let outline = [(-12, 10), (-12, 3), (-10, 3), (-8, 1), (-5, 0), (12, 0), (12, 10)];
    commands.spawn(Collider::chain(outline.map(|corner| IVec2::from(corner).as_vec2()), true));
    for step in 0..5 {
        let step = step as f32;
        commands.spawn((Collider::cuboid(4.0 - 0.6 * step, 0.3), at(7.0 + 0.3 * step, 0.15 + 0.3 * step)));
    }
    for (x, y) in [(0.0, 0.4), (2.0, 0.4), (2.0, 1.2)] {
        commands.spawn((Body::dynamic(), Collider::cuboid(0.8, 0.8).density(0.1), at(x, y)));
    }
    commands.spawn((Collider::cuboid(3.0, 0.1).one_way(Vec2::Y), at(-3.0, 2.0)));
    commands.spawn((Lift, Body::kinematic(), Collider::cuboid(2.8, 0.3), at(10.5, 3.0)));

    let balcony = commands.spawn((Collider::cuboid(7.0, 0.3), at(5.0, 5.0))).id();
    let lamp = commands.spawn((Body::dynamic(), Collider::ball(0.3), at(5.5, 4.0))).id();
    commands.spawn(Joint::rope(balcony, lamp, vec2(-1.0, 0.0), Vec2::ZERO, 2.0));
    commands
        .spawn((Collider::ball(0.3).sensor(true), at(3.0, 6.0)))
        .observe(|overlap: On<Overlap>, mut commands: Commands| commands.entity(overlap.sensor).try_despawn());
}

fn walk(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut hero: Single<&mut Character>) {
    hero.velocity += GRAVITY * time.delta_secs();
    hero.velocity.x =
        6.0 * (f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft)));
    if keys.pressed(KeyCode::ArrowDown) {
        hero.drop_through();
    } else if keys.pressed(KeyCode::Space) && hero.is_grounded() {
        hero.velocity.y = 11.0;
    }
}

fn move_lift(time: Res<Time>, mut lift: Single<&mut Velocity, With<Lift>>) {
    lift.linear.y = 2.0 * time.elapsed_secs().cos();
}
