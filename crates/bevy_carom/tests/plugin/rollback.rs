use crate::{mayhem::Tag, *};
use bevy_ggrs::{LocalInputs, LocalPlayers, prelude::*};
use std::time::Duration;

type Config = GgrsConfig<u8>;

#[derive(Resource, Default)]
struct Mismatches(u32);

/// Both dimensions, in a session that rolls back and runs again this many frames in every frame.
fn sync_test(check_distance: usize, frame_rate: f64) -> Rig {
    let session = SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(check_distance);
    let read_inputs = |mut commands: Commands, players: Res<LocalPlayers>| {
        commands.insert_resource(LocalInputs::<Config>(players.0.iter().map(|&player| (player, 0)).collect()));
    };
    let mut rig = Rig::new(10.0);
    rig.0
        .add_plugins((RollbackPlugin::default(), GgrsPlugin::<Config>::default(), d3::RollbackPlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / frame_rate)))
        .insert_resource(Session::SyncTest(session.start_synctest_session().unwrap()))
        .init_resource::<Mismatches>()
        .add_observer(|_: On<SyncTestMismatch>, mut mismatches: ResMut<Mismatches>| mismatches.0 += 1)
        .add_systems(ReadInputs, read_inputs);
    rig
}

fn mismatches(rig: &Rig) -> u32 {
    rig.0.world().resource::<Mismatches>().0
}

#[test]
fn a_sync_test_that_spawns_and_despawns_gives_the_bits_of_a_plain_run() {
    for (seed, check_distance, frame_rate) in [(0, 7, 60.0), (1, 7, 45.0), (2, 7, 80.0), (3, 2, 60.0), (4, 4, 60.0)] {
        let mut rig = sync_test(check_distance, frame_rate);
        rig.0.rollback_component_with_copy::<Tag>();
        if seed % 2 == 1 {
            // Not needed, but most games do.
            rig.0.rollback_component_with_clone::<Transform>();
        }
        mayhem::add(&mut rig.0, seed, GgrsSchedule);
        rig.run(4 * frame_rate as u32);
        assert_eq!(mismatches(&rig), 0, "seed {seed}");
        assert!(mayhem::assert_like_a_plain_run(&rig.0, seed) > 230 * check_distance);
    }
}

#[test]
fn the_checksum_catches_a_rule_that_is_not_rolled_back() {
    let mut rig = sync_test(2, 60.0);
    rig.spawn((d3::Body::dynamic(), d3::Collider::ball(1.0)));
    let forgetful = |mut velocity: Single<&mut d3::Velocity>, mut runs: Local<f32>| {
        *runs += 1.0;
        velocity.linear.x = *runs;
    };
    rig.0.add_systems(GgrsSchedule, forgetful.before(PhysicsSystems::Prepare));
    rig.run(10);
    assert!(mismatches(&rig) > 0);
}

#[test]
fn motion_is_smooth_between_frames_and_stops_with_the_session() {
    let mut rig = sync_test(7, 144.0);
    let ball = rig.ball(Vec2::ZERO, Vec2::X * 3.0);
    rig.run(10);
    for _ in 0..144 {
        let before = rig.drawn(ball).x;
        rig.run(1);
        assert_within(rig.drawn(ball).x - before, 3.0 / 144.0, 1e-4);
    }
    rig.0.world_mut().remove_resource::<Session<Config>>();
    let steps = rig.physics().world().steps();
    rig.run(20);
    assert_eq!((rig.physics().world().steps(), mismatches(&rig)), (steps, 0));
}

#[test]
fn global_transforms_are_exact_in_frames_that_are_run_again() {
    let mut rig = sync_test(4, 45.0);
    let ball = rig.ball(Vec2::ZERO, Vec2::X * 3.0);
    let exact = move |physics: Res<Physics>, place: Single<&GlobalTransform>| {
        assert!(physics.body(ball).is_none_or(|body| body.position() == place.translation().truncate()));
    };
    rig.0.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
    rig.0.add_systems(GgrsSchedule, exact.before(PhysicsSystems::Prepare));
    rig.run(20);
    assert!(rig.physics().world().steps() > 20);
}
