//! Bending the rules: bricks that vanish at the instant they are hit, a shelf that is solid only
//! from above, and a floor that skews each bounce. Space pauses, S steps, and Shift slows time.
use bevy::prelude::*;
use bevy_carom::d2::*;

#[derive(Component)]
struct Brick;

#[derive(Component)]
struct Shelf;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::new(Vec2::ZERO), DebugDrawPlugin::default()))
        .add_meeting_hook(break_bricks)
        .add_meeting_hook(pass_upwards)
        .add_systems(Startup, setup)
        .add_systems(Update, control_time)
        .run();
}

fn setup(mut commands: Commands) {
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    commands.spawn(Camera2d);
    for side in [-1.0, 1.0] {
        commands.spawn((Collider::cuboid(20.0, 660.0), at(side * 420.0, 0.0)));
        let skewed = Surface::default().scatter(0.2);
        commands.spawn((Collider::cuboid(820.0, 20.0), skewed, at(0.0, side * 320.0)));
    }
    commands.spawn((Shelf, Collider::cuboid(400.0, 10.0), at(0.0, -40.0)));
    for brick in 0..40 {
        let place = at((brick % 10) as f32 * 80.0 - 360.0, (brick / 10) as f32 * 36.0 + 140.0);
        commands.spawn((Brick, Collider::cuboid(72.0, 28.0), place));
    }
    commands.spawn((
        Body::dynamic(),
        Collider::ball(10.0),
        Surface::bouncy(1.0).friction(0.0),
        Velocity::linear(Vec2::new(300.0, 700.0)),
        at(0.0, -250.0),
    ));
}

fn break_bricks(meeting: Meeting, bricks: Query<(), With<Brick>>) -> Result {
    match meeting.seen_by(|body| bricks.contains(body)) {
        Some(mut meeting) if meeting.is_impact() => meeting.despawn_after(meeting.bodies()[0]),
        _ => Ok(()),
    }
}

fn pass_upwards(meeting: Meeting, shelves: Query<(), With<Shelf>>) {
    if let Some(mut meeting) = meeting.seen_by(|body| shelves.contains(body))
        && meeting.normal().y < 0.5
    {
        meeting.cancel();
    }
}

fn control_time(keys: Res<ButtonInput<KeyCode>>, mut playback: Playback) -> Result {
    if keys.just_pressed(KeyCode::Space) {
        playback.set_paused(!playback.is_paused());
    }
    if keys.just_pressed(KeyCode::KeyS) {
        playback.step();
    }
    playback.set_speed(if keys.pressed(KeyCode::ShiftLeft) { 0.1 } else { 1.0 })
}
