use crate::*;
use std::f32::consts::FRAC_PI_2;

fn collider_places(rig: &Rig, body: Entity) -> Vec<Vec2> {
    rig.physics().body(body).unwrap().colliders().map(|collider| collider.pose().position).collect()
}

#[test]
fn descendants_make_a_compound_that_follows_their_edits() {
    let mut rig = Rig::new(0.0);
    let body = rig.spawn((Body::dynamic(), at(1.0, 0.0).with_scale(Vec3::splat(2.0))));
    let arm = rig.spawn((ChildOf(body), at(0.0, 1.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2))));
    let hand = rig.spawn((ChildOf(arm), Collider::cuboid(1.0, 1.0).at(Vec2::X), at(1.0, 0.0)));
    rig.run(1);
    assert_near(collider_places(&rig, body)[0], vec2(1.0, 6.0));
    assert!((rig.physics().body(body).unwrap().mass() - 4.0).abs() < 1e-4);

    rig.get::<Transform>(arm).rotation = Quat::IDENTITY;
    rig.run(1);
    assert_near(collider_places(&rig, body)[0], vec2(5.0, 2.0));
    rig.get::<Transform>(body).scale.x = -2.0;
    rig.run(1);
    assert_near(collider_places(&rig, body)[0], vec2(-3.0, 2.0));
    rig.entity(hand).despawn();
    rig.run(1);
    assert_eq!(collider_places(&rig, body), []);
}

#[test]
fn a_compound_lands_on_its_children_in_3d() {
    let mut rig = Rig::new(10.0);
    rig.spawn((d3::Collider::cuboid(20.0, 2.0, 20.0), at(0.0, -1.0)));
    let foot = |x| (d3::Collider::cuboid(1.0, 1.0, 1.0), at(x, -1.0));
    let bench = rig.spawn((d3::Body::dynamic(), at(0.0, 3.0), children![foot(-2.0), foot(2.0)]));
    rig.run(120);
    assert!(rig.drawn(bench).abs_diff_eq(Vec3::Y * 1.5, 0.01));
}

#[test]
fn a_body_moves_in_world_space_and_goes_where_its_parent_is_put() {
    let mut rig = Rig::new(0.0);
    let level = rig.spawn(at(10.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2)));
    let ball = rig.ball(Vec2::X, Vec2::X);
    rig.entity(ball).insert(ChildOf(level));
    rig.run(61);
    assert_near(rig.drawn(ball).truncate(), vec2(1.0, -1.0));
    rig.get::<Transform>(level).translation.y = 5.0;
    rig.run(59);
    assert_near(rig.position(ball), vec2(12.0, 6.0));
}

#[test]
fn a_body_under_a_parent_of_no_size_keeps_its_transform() {
    let mut rig = Rig::new(10.0);
    let level = rig.spawn(at(0.0, 0.0).with_scale(Vec3::ZERO));
    let body = rig.spawn((Body::dynamic(), at(1.0, 2.0), ChildOf(level)));
    rig.run(10);
    assert!(rig.velocity(body).y < -1.0);
    assert_eq!(rig.drawn(body), vec3(1.0, 2.0, 0.0));
}

#[test]
fn a_body_is_not_dragged_by_a_parent_body() {
    let mut rig = Rig::new(0.0);
    let parent = rig.ball(Vec2::ZERO, Vec2::X);
    let child = rig.ball(Vec2::Y * 3.0, Vec2::ZERO);
    rig.entity(child).insert(ChildOf(parent));
    rig.run(120);
    assert_near(rig.position(child), Vec2::Y * 3.0);
    assert_near((rig.drawn(parent) + rig.drawn(child)).truncate(), Vec2::Y * 3.0);
}
