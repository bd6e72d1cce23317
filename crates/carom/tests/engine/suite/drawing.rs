//! What a renderer needs: the clock, poses between steps, and outlines.

use super::*;

#[test]
fn a_ball_is_drawn_advancing_evenly_at_any_frame_rate() {
    for frame_rate in [24.0, 50.0, 60.0, 144.0] {
        let (mut world, mut clock) = (weightless(), Clock::new(60.0).unwrap());
        let body = world.throw(ball(0.1), ORIGIN, xy(3.0, 0.0));
        for frame in 1..500 {
            (0..clock.advance(1.0 / frame_rate)).for_each(|_| world.step(clock.dt()).unwrap());
            assert!((0.0..1.0).contains(&clock.fraction()));
            let want = 3.0 * (frame as f32 / frame_rate - DT).max(0.0);
            assert_near!(world.get(body).pose_at(clock.fraction()).position.x, want, 1e-4, "at {frame_rate} Hz");
        }
    }
}

#[test]
fn the_clock_neither_stutters_nor_chases_a_long_frame() {
    let mut clock = Clock::new(60.0).unwrap();
    assert!((0..100_000).all(|_| clock.advance(DT) == 1));
    assert_eq!([f32::NAN, -1.0, 0.0, 30.0, f32::INFINITY].map(|frame| clock.advance(frame)), [0, 0, 0, 15, 15]);
}

#[test]
fn poses_between_steps_follow_the_bounce() {
    let mut world = earth();
    world.fix(floor());
    let body = dynamic(ball(0.05).restitution(0.8), xy(0.0, 1.05)).velocity(xy(1.0, 0.0));
    let body = world.add(body.angular_velocity(about_z(40.0)));
    for _ in 0..20 {
        let start = world.time();
        world.step(0.1).unwrap();
        for fraction in (0..=20).map(|index| index as f32 / 20.0) {
            let (pose, time) = (world.get(body).pose_at(fraction), start + f64::from(fraction * 0.1));
            assert_near!(pose.position, xy(time as f32, 0.05 + bounce_height(1.0, 0.8, time)), 1e-4);
            assert_near!(angle_between(pose.rotation, turn(40.0 * time as f32)), 0.0, 1e-3);
        }
    }
}

#[test]
fn poses_between_steps_follow_many_bounces() {
    let mut world = weightless();
    world.enclose(1.0, 0.1, 0.0, 1.0);
    let velocity = xyz(300.0, 170.0, 50.0);
    let body = world.throw(ball(0.1), ORIGIN, velocity);
    world.tick();
    for fraction in (0..=100).map(|index| index as f32 / 100.0) {
        let want = velocity.map(|speed| between_mirrors((speed * fraction * DT).into(), 0.4));
        assert_near!(world.get(body).pose_at(fraction).position, want, 1e-4);
    }
}

#[test]
fn each_step_is_drawn_from_where_the_last_one_ended() {
    let mut world = determinism::jumble(if FLAT { 6 } else { 3 });
    for _ in 0..steps_in(8.0) {
        let before: Vec<_> = world.bodies().map(|body| body.pose()).collect();
        world.tick();
        for (body, before) in world.bodies().zip(before) {
            for (fraction, want) in [(0.0, before), (1.0, body.pose())] {
                let drawn = body.pose_at(fraction);
                assert_near!(drawn.position, want.position, 1e-3, "at {fraction}, {} s", world.time());
                assert_near!(
                    angle_between(drawn.rotation, want.rotation),
                    0.0,
                    0.01,
                    "at {fraction}, {} s",
                    world.time()
                );
            }
        }
    }
}

#[test]
fn a_new_or_teleported_body_is_drawn_where_it_stands() {
    let mut world = earth();
    let moved = world.throw(ball(0.1), ORIGIN, xy(5.0, 0.0));
    world.tick();
    world.edit(moved).set_position(xy(9.0, 9.0)).unwrap();
    let fresh = world.throw(ball(0.1), xy(-9.0, 0.0), xy(5.0, 0.0));
    for fraction in [0.0, 0.5, 1.0, -3.0, 7.0, f32::NAN] {
        assert_near!(world.get(moved).pose_at(fraction).position, xy(9.0, 9.0), 1e-6);
        assert_near!(world.get(fresh).pose_at(fraction).position, xy(-9.0, 0.0), 1e-6);
    }
}

#[test]
fn a_push_between_steps_does_not_redraw_the_past() {
    let mut world = earth();
    let body = world.throw(ball(0.1), ORIGIN, xy(5.0, 0.0));
    world.tick();
    let drawn = world.get(body).pose_at(0.25).position;
    world.edit(body).set_velocity(xy(-20.0, 30.0)).unwrap();
    assert_near!(world.get(body).pose_at(0.25).position, drawn, 1e-6);
}

#[test]
fn outlines_lie_on_their_shapes() {
    let size = xyz(1.0, 2.0, 3.0);
    let shapes: [(Collider, &dyn Fn(Vector) -> f32); 4] = [
        (ball(0.7), &|point| point.length() - 0.7),
        (Collider::capsule(0.3, 2.0), &|point| point.distance(xy(0.0, point.y.clamp(-1.0, 1.0))) - 0.3),
        (Collider::new(Shape::Cuboid { size }), &|point| (point.abs() - size / 2.0).length()),
        (Collider::hull(corners(size)), &|point| (point.abs() - size / 2.0).length()),
    ];
    for (shape, gap) in shapes {
        let (mut world, mut lines) = (weightless(), 0);
        let body = world.add(fixed(shape.at(xy(1.0, 1.0)), xy(5.0, 0.0)));
        world.collider(world.collider_of(body)).unwrap().outline(|from, to| {
            assert_near!(gap(from).abs() + gap(to).abs(), 0.0, 1e-5);
            lines += 1;
        });
        assert!(lines >= if FLAT { 4 } else { 12 });
    }
}

#[test]
fn outlines_of_level_and_rounded_shapes_lie_where_queries_find_them() {
    let shapes = [
        Collider::cylinder(0.5, 2.0),
        Collider::rounded_hull(corners(Vector::ONE), 0.2),
        Collider::half_space(),
        levels::shell(3.0),
    ];
    for shape in shapes {
        let (mut world, mut lines) = (weightless(), 0);
        let body = world.fix(shape.clone());
        world.collider(world.collider_of(body)).unwrap().outline(|from, to| {
            for end in [from, to] {
                let nearest = world.closest_point(end, f32::INFINITY, Filter::new()).unwrap().unwrap();
                // A cylinder is drawn without the rounding of its rims.
                assert_near!(nearest.distance, 0.0, 0.011, "{end} of {:?}", shape.shape());
            }
            lines += 1;
        });
        assert!(lines > 0);
    }
}
