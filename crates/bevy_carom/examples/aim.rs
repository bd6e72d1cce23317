//! Basketball with an aim line, which turns green when the shot will score. Aim with the mouse and
//! click to shoot; the line allows for drag, backspin and every bounce off the board and the rim.
use bevy::{camera::ScalingMode, color::palettes::css, prelude::*};
use bevy_carom::d2::*;

const BALL: Preset = Preset::Basketball;
const HANDS: Vec2 = Vec2::new(-3.0, 2.0);
const HOOP: Vec2 = Vec2::new(3.0, 3.05);
/// Two turns a second, in radians.
const BACKSPIN: f32 = 12.6;
/// Metres a second for each metre from the hands to the pointer.
const POWER: f32 = 2.5;

#[derive(Component)]
struct Ball;

/// The velocity of the next shot.
#[derive(Resource)]
struct Shot(Vec2);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::default(), DebugDrawPlugin::default()))
        .insert_resource(Shot(Vec2::new(5.6, 6.9)))
        .add_systems(Startup, setup)
        .add_systems(Update, (follow_pointer, draw_net, draw_aim, shoot).chain())
        .run();
}

fn setup(mut commands: Commands, mut physics: ResMut<Physics>) -> Result {
    let at = |place: Vec2| Transform::from_translation(place.extend(0.0));
    let scaling_mode = ScalingMode::AutoMin { min_width: 11.0, min_height: 6.5 };
    let projection = Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() });
    commands.spawn((Camera2d, projection, at(Vec2::Y * 2.8)));

    let court = [vec2(-5.0, 9.0), vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(5.0, 9.0)];
    commands.spawn(Collider::chain(court, false));
    commands.spawn((Collider::cuboid(0.05, 1.05), at(HOOP + vec2(0.4, 0.375))));
    for side in [-0.235, 0.235] {
        commands.spawn((Collider::ball(0.01), at(HOOP + Vec2::X * side)));
    }
    commands.spawn((Collider::cuboid(0.1, 0.05).sensor(true), at(HOOP - Vec2::Y * 0.15)));
    commands.spawn((Ball, BallBundle::new(BALL), at(HANDS)));
    Ok(physics.set_air_density(Preset::AIR_DENSITY)?)
}

fn follow_pointer(window: Single<&Window>, camera: Single<(&Camera, &GlobalTransform)>, mut shot: ResMut<Shot>) {
    let (camera, place) = *camera;
    if let Some(pointer) = window.cursor_position().and_then(|at| camera.viewport_to_world_2d(place, at).ok()) {
        shot.0 = (pointer - HANDS) * POWER;
    }
}

fn draw_net(mut gizmos: Gizmos) {
    let corners = [vec2(-0.235, 0.0), vec2(0.235, 0.0), vec2(0.14, -0.4), vec2(-0.14, -0.4)];
    gizmos.lineloop_2d(corners.map(|corner| HOOP + corner), css::GRAY);
}

fn draw_aim(predictor: Predictor, ball: Single<Entity, With<Ball>>, shot: Res<Shot>, mut gizmos: Gizmos) {
    let trial = Trial::new(4.0).position(HANDS).velocity(shot.0).angular_velocity(BACKSPIN).bounces(4);
    // The ball is not in the world before the first step.
    let Ok(path) = predictor.predict(*ball, trial) else { return };
    let colour = if path.overlaps().is_empty() { css::ORANGE } else { css::LIME };
    gizmos.prediction(&path, colour);
    gizmos.circle_2d(HANDS, BALL.radius(), colour);
    for impact in path.impacts() {
        gizmos.circle_2d(impact.point - impact.normal * BALL.radius(), BALL.radius(), colour.with_alpha(0.4));
    }
}

fn shoot(
    mouse: Res<ButtonInput<MouseButton>>,
    shot: Res<Shot>,
    ball: Single<(&mut Transform, &mut Velocity), With<Ball>>,
) {
    if mouse.just_pressed(MouseButton::Left) {
        let (mut place, mut velocity) = ball.into_inner();
        place.translation = HANDS.extend(0.0);
        *velocity = Velocity { linear: shot.0, angular: BACKSPIN };
    }
}
