//! The physics under `bevy_ggrs`, in a sync test that rolls back seven frames in every frame and checks
//! that they come out the same. The arrows move the paddle. Balls drop in, and vanish in the gutter.
use bevy::prelude::*;
use bevy_carom::d2::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount, prelude::*};

/// The input is -1, 0 or 1.
type Config = GgrsConfig<i8>;

const PADDLE_SPEED: f32 = 600.0;
const FRAMES_BETWEEN_BALLS: i32 = 20;

#[derive(Component)]
struct Paddle;

fn main() -> Result {
    // For a real match, add the players and call `start_p2p_session` instead.
    let session =
        SessionBuilder::<Config>::new().with_num_players(1)?.with_check_distance(7).start_synctest_session()?;
    let physics = (CaromPlugin::new(Vec2::NEG_Y * 700.0), RollbackPlugin::default(), DebugDrawPlugin::default());
    App::new()
        .add_plugins((DefaultPlugins, GgrsPlugin::<Config>::default(), physics))
        .insert_resource(Session::SyncTest(session))
        .add_observer(|mismatch: On<SyncTestMismatch>| error!("frame {} differs", mismatch.current_frame))
        .add_systems(Startup, setup)
        .add_systems(ReadInputs, read_keys)
        .add_systems(GgrsSchedule, (steer, drop_balls).before(PhysicsSystems::Prepare))
        .add_systems(GgrsSchedule, drain.after(PhysicsSystems::Report))
        .run();
    Ok(())
}

fn setup(mut commands: Commands) {
    let at = |y| Transform::from_xyz(0.0, y, 0.0);
    commands.spawn(Camera2d);
    for side in [-1.0, 1.0] {
        commands.spawn(Collider::chain([vec2(side * 450.0, 900.0), vec2(side * 450.0, -300.0)], false));
    }
    commands.spawn((Collider::cuboid(900.0, 20.0).sensor(true), at(-320.0)));
    commands.spawn((
        Paddle,
        Body::kinematic(),
        Collider::hull([Vec2::X * -120.0, Vec2::X * 120.0, Vec2::Y * 20.0]),
        at(-250.0),
    ));
}

fn read_keys(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>, players: Res<LocalPlayers>) {
    let input = i8::from(keys.pressed(KeyCode::ArrowRight)) - i8::from(keys.pressed(KeyCode::ArrowLeft));
    commands.insert_resource(LocalInputs::<Config>(players.0.iter().map(|&player| (player, input)).collect()));
}

fn steer(inputs: Res<PlayerInputs<Config>>, mut paddle: Single<&mut Velocity, With<Paddle>>) {
    paddle.linear.x = f32::from(inputs[0].0) * PADDLE_SPEED;
}

fn drop_balls(mut commands: Commands, frame: Res<RollbackFrameCount>) {
    if frame.0 % FRAMES_BETWEEN_BALLS == 0 {
        let place = Transform::from_xyz((frame.0 * 37 % 230 - 115) as f32, 330.0, 0.0);
        commands.spawn((Rollback, Body::dynamic(), Collider::ball(14.0), Surface::bouncy(0.9), place));
    }
}

fn drain(mut commands: Commands, mut overlaps: MessageReader<Overlap>) {
    for overlap in overlaps.read().filter(|overlap| overlap.entered) {
        commands.entity(overlap.other).try_despawn();
    }
}
