//! Colliders that are turned under an unequal scale. They must lie where Bevy would draw them.

use crate::*;
use bevy_carom::carom::Shape;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

fn corners(size: Vec3) -> Vec<Vec3> {
    (0..8).map(|bits| size * Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 }))).collect()
}

fn any_vector(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| (0.5 + 1.5 * random.f32()) * if random.bool() { 1.0 } else { -1.0 }))
}

fn any_transform(random: &mut fastrand::Rng) -> Transform {
    let rotation = match random.bool() {
        true => Quat::from_axis_angle(Vec3::AXES[random.usize(..3)], FRAC_PI_2),
        false => Quat::from_axis_angle(any_vector(random).normalize(), TAU * random.f32()),
    };
    Transform { translation: any_vector(random), rotation, scale: any_vector(random) }
}

#[test]
fn a_box_has_its_corners_where_they_are_drawn() {
    let mut random = carom_fuzz::random(0);
    for trial in 0..60 {
        let mut rig = Rig::new(0.0);
        let [outer, middle, inner, offset] = [(); 4].map(|()| any_transform(&mut random));
        let (offset, size) = (offset.with_scale(Vec3::ONE), any_vector(&mut random).abs());
        let root = rig.spawn(outer);
        let parent = rig.spawn((middle, ChildOf(root)));
        let collider = d3::Collider::cuboid(size.x, size.y, size.z).at(offset.translation).rotated(offset.rotation);
        let part = rig.spawn((collider, inner, ChildOf(parent)));
        let body = [root, parent, part][trial % 3];
        rig.entity(body).insert(if body == root { d3::Body::dynamic() } else { d3::Body::fixed() });
        rig.run(2);

        let collider = rig.deep().body(body).unwrap().colliders().next().unwrap();
        let points = match collider.shape() {
            Shape::Cuboid { size } => corners(size),
            Shape::Hull { points } => points.to_vec(),
            other => panic!("{other:?}"),
        };
        for corner in corners(size) {
            let drawn = [offset, inner, middle, outer].iter().fold(corner, |point, frame| frame.transform_point(point));
            let gaps = points.iter().map(|&point| collider.pose().transform_point(point).distance(drawn));
            let gap = gaps.fold(f32::INFINITY, f32::min);
            assert!(gap < 1e-3, "trial {trial}: a corner is out by {gap}");
        }
    }
}

#[test]
fn a_stretched_slope_is_as_steep_as_it_is_drawn() {
    let slopes = [Collider::half_space(), Collider::segment(Vec2::NEG_X * 9.0, Vec2::X * 9.0)];
    for (slope, width) in slopes.iter().flat_map(|slope| [(slope, 4.0), (slope, -4.0)]) {
        let mut rig = Rig::new(0.0);
        let level = rig.spawn(Transform::from_scale(vec3(width, 1.0, 1.0)));
        rig.spawn((slope.clone(), Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_4)), ChildOf(level)));
        rig.run(1);
        let hit = rig.physics().world().cast_ray(vec2(2.0 * width, 50.0), Vec2::NEG_Y * 99.0, default()).unwrap();
        assert_near(hit.unwrap().point, vec2(2.0 * width, 2.0));
    }
}

#[test]
fn a_joint_is_anchored_where_it_is_drawn() {
    let mut rig = Rig::new(0.0);
    let level = rig.spawn(Transform::from_scale(vec3(4.0, 1.0, 1.0)));
    let post = rig.spawn((Body::fixed(), Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)), ChildOf(level)));
    let door = rig.block(0.0, 2.0);
    let hinge = rig.spawn(Joint::hinge(door, post, Vec2::X));
    rig.run(1);
    assert_near(rig.physics().joint(hinge).unwrap().anchors()[1], Vec2::Y);
}

#[test]
fn what_cannot_be_sheared_is_refused() {
    let map = d3::FrictionMap::new(Vec3::NEG_ONE, Vec3::ONE, [2, 1, 1], [0.1, 0.9]);
    for collider in [d3::Collider::cylinder(1.0, 1.0), d3::Collider::cuboid(1.0, 1.0, 1.0).friction_map(map)] {
        let mut rig = Rig::new(0.0);
        let tilted = collider.rotated(Quat::from_rotation_z(FRAC_PI_4));
        let entity = rig.spawn((tilted, Transform::from_scale(vec3(1.0, 3.0, 1.0))));
        rig.expect_rejection(entity, "cannot be sheared");
    }
}
