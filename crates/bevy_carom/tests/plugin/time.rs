use crate::*;
use bevy::ecs::system::RunSystemOnce;
use std::time::Duration;

fn at_frame_rate(gravity: f32, rate: f64) -> Rig {
    let mut rig = Rig::new(gravity);
    rig.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / rate)));
    rig
}

#[test]
fn a_ball_advances_evenly_at_any_frame_rate() {
    for rate in [24.0, 50.0, 144.0] {
        let mut rig = at_frame_rate(0.0, rate);
        let flat = rig.ball(Vec2::ZERO, Vec2::X * 3.0);
        let deep = rig.spawn((d3::Body::dynamic(), d3::Collider::ball(0.5), d3::Velocity::linear(Vec3::Z * 3.0)));
        rig.run(3);
        let mut worst = 0f32;
        for _ in 0..2 * rate as u32 {
            let before = [rig.drawn(flat).x, rig.drawn(deep).z];
            rig.run(1);
            for (now, before) in [rig.drawn(flat).x, rig.drawn(deep).z].into_iter().zip(before) {
                worst = worst.max((now - before - 3.0 / rate as f32).abs());
            }
        }
        println!("{rate} Hz: off by at most {worst:e} m a frame");
        assert!(worst < 5e-6);
    }
}

#[test]
fn a_bounce_is_drawn_along_its_real_path() {
    let (gravity, drop, rate) = (10.0, 4.0f64, 1000.0);
    let mut rig = at_frame_rate(gravity as f32, rate);
    rig.floor();
    let ball = rig.ball(Vec2::Y * (drop as f32 + 0.5), Vec2::ZERO);
    let landing = (2.0 * drop / gravity).sqrt();
    let mut worst = 0f64;
    for frame in 1..1500 {
        rig.run(1);
        let time = (f64::from(frame) / rate - 1.0 / HZ).max(0.0);
        let from_top = time.min(2.0 * landing - time);
        worst = worst.max((f64::from(rig.drawn(ball).y) - (0.5 + drop - 0.5 * gravity * from_top * from_top)).abs());
    }
    // A straight line between steps would be out by 0.07.
    println!("off the true path by at most {worst:e} m");
    assert!(worst < 1e-4);
}

#[test]
fn fixed_systems_see_true_poses_and_the_frame_rate_changes_nothing() {
    #[derive(Resource, Default)]
    struct Hashes(Vec<u64>);

    let hashes = |rate: f64| {
        let mut rig = at_frame_rate(10.0, rate);
        rig.floor();
        let ball = rig.ball(Vec2::Y * 2.0, Vec2::X);
        let watch = move |physics: Res<Physics>, places: Query<&Transform>, mut hashes: ResMut<Hashes>| {
            let seen = places.get(ball).unwrap().translation.truncate();
            assert!(physics.body(ball).is_none_or(|body| body.position() == seen));
            hashes.0.push(physics.world().state_hash());
        };
        rig.0.init_resource::<Hashes>().add_systems(FixedUpdate, watch);
        rig.run(2 * rate as u32);
        rig.0.world().resource::<Hashes>().0[..100].to_vec()
    };
    assert_eq!(hashes(24.0), hashes(144.0));
}

#[test]
fn global_transforms_are_exact_in_fixed_schedules_and_smooth_in_update() {
    #[derive(Resource, Default)]
    struct Looks(u32);

    for rate in [24.0, 144.0] {
        let mut rig = at_frame_rate(0.0, rate);
        let level = rig.spawn(at(8.0, 0.0));
        let ball = rig.ball(Vec2::ZERO, Vec2::X * 3.0);
        rig.entity(ball).insert(ChildOf(level));
        let hat = rig.spawn((at(0.0, 1.0), ChildOf(ball)));
        let exact = move |physics: Res<Physics>, places: Query<&GlobalTransform>, mut looks: ResMut<Looks>| {
            let Some(body) = physics.body(ball) else { return };
            let seen = [ball, hat].map(|entity| places.get(entity).unwrap().translation().truncate());
            assert_eq!(seen, [body.position(), body.position() + Vec2::Y]);
            looks.0 += 1;
        };
        let smooth = move |places: Query<(&Transform, &GlobalTransform)>, looks: Res<Looks>| {
            let (local, global) = places.get(ball).unwrap();
            assert!(looks.0 == 0 || global.translation().x == 8.0 + local.translation.x);
        };
        rig.0.add_plugins((TaskPoolPlugin::default(), TransformPlugin)).init_resource::<Looks>();
        rig.0.add_systems(FixedUpdate, exact).add_systems(FixedLast, exact).add_systems(Update, smooth);
        rig.run(rate as u32);
        assert!(rig.0.world().resource::<Looks>().0 > 100);
    }
}

#[test]
fn time_pauses_steps_and_slows() {
    let mut rig = Rig::new(0.0);
    let ball = rig.ball(Vec2::ZERO, Vec2::X * HZ as f32);
    let mut steps_in = |frames, command: fn(Playback)| {
        rig.0.world_mut().run_system_once(command).unwrap();
        let before = rig.drawn(ball).x;
        rig.run(frames);
        (100.0 * (rig.drawn(ball).x - before)).round() / 100.0
    };
    steps_in(1, |_| {});
    assert_eq!(steps_in(10, |mut playback| playback.set_paused(true)), 0.0);
    assert_eq!(steps_in(10, |mut playback| playback.step()), 1.0);
    assert_eq!(steps_in(10, |mut playback| playback.set_paused(false)), 10.0);
    assert_eq!(steps_in(10, |mut playback| playback.set_speed(0.25).unwrap()), 2.5);
    assert_eq!(steps_in(10, |mut playback| assert!(playback.set_speed(f32::NAN).is_err())), 2.5);
}

#[test]
fn an_edit_between_steps_is_kept_and_touches_only_its_own_coordinate() {
    let mut rig = at_frame_rate(0.0, 144.0);
    let ball = rig.ball(Vec2::ZERO, Vec2::Y * 3.0);
    for _ in 0..144 {
        rig.get::<Transform>(ball).translation.x += 0.125;
        rig.run(1);
    }
    assert_near(rig.drawn(ball).truncate(), vec2(18.0, 3.0 - 3.0 / HZ as f32));
}

#[test]
fn an_edit_back_to_where_the_step_began_is_kept() {
    let mut rig = Rig::new(0.0);
    let ball = rig.ball(Vec2::ZERO, Vec2::X * HZ as f32);
    rig.0.add_systems(FixedLast, |mut ball: Single<&mut Transform>| ball.translation.x = 0.0);
    rig.run(5);
    assert_near(rig.position(ball), Vec2::X);
}
