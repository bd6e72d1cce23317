//! The examples of shapes, and of how single bodies move.

use super::*;
use carom::D3;
use d3::{LevelColliders, Solid};

#[test]
fn ccd() {
    let mut rig = Rig::new(0.0);
    rig.spawn((Body::kinematic(), Collider::cuboid(0.02, 8.0), Velocity { linear: Vec2::ZERO, angular: 25.0 }));
    let shot = rig.spawn((Body::dynamic(), Collider::ball(0.02), at(-9.0, 1.0), Velocity::linear(Vec2::X * 2000.0)));
    assert!(rig.collect::<Impact>(1).iter().any(|impact| impact.seen_by(shot).is_some()));
    assert!(rig.velocity(shot).x < 1000.0);
}

/// A shape of the game's own is made of the engine's: here a cog, which flings a ball that lies against it.
#[test]
fn custom_collider() {
    let mut rig = Rig::new(0.0);
    let tooth = |tooth| (Pose::new(Vec2::from_angle(tooth as f32 * 0.785) * 3.0, 0.0), Shape::Ball { radius: 0.4 });
    let cog = Collider::compound_at((0..8).map(tooth).chain([(default(), Shape::Ball { radius: 3.0 })]));
    rig.spawn((Body::kinematic(), cog, Velocity { linear: Vec2::ZERO, angular: 1.0 }));
    let ball = rig.spawn((Body::dynamic(), Collider::ball(0.1), at(2.9, 1.2)));
    rig.run(60);
    assert!(rig.velocity(ball).length() > 1.0);
}

#[test]
fn collider_constructors() {
    let mut rig = Rig::new(10.0);
    let mut meshes = Assets::<Mesh>::default();
    let [plane, cube] = [meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(9.0))), meshes.add(Cuboid::from_length(1.0))];
    rig.0.insert_resource(meshes);
    rig.spawn((Mesh3d(plane), LevelColliders::new(Solid::Mesh)));
    let model = rig.spawn((d3::Body::dynamic(), LevelColliders::new(Solid::Split).density("Claw", 3.0), at(0.0, 2.0)));
    for (name, x) in [("Shell", 0.0), ("Claw", 1.0)] {
        rig.spawn((Name::new(name), Mesh3d(cube.clone()), at(x, 0.0), ChildOf(model)));
    }
    rig.run(120);
    assert_within(rig.deep().body(model).unwrap().mass(), 4.0, 0.01);
    assert_within(rig.place::<D3>(model).y, 0.5, 0.01);
}

/// A kinematic body may have a mesh. A dynamic one needs hulls.
#[test]
fn trimesh_shapes_3d() {
    let mut rig = Rig::new(10.0);
    let ring = Torus::new(0.5, 1.5).mesh().major_resolution(12).minor_resolution(6).build();
    let turning = d3::Velocity { linear: Vec3::ZERO, angular: Vec3::Y };
    rig.spawn((d3::Body::kinematic(), d3::Collider::mesh_from(&ring).unwrap(), turning));
    let [small, large] = [(0.2, 2.0), (1.0, 4.0)]
        .map(|(radius, y)| rig.spawn((d3::Body::dynamic(), d3::Collider::ball(radius), at(0.0, y))));
    rig.run(90);
    assert!(rig.place::<D3>(small).y < -5.0 && rig.place::<D3>(large).y > 0.5);
    let dynamic = rig.spawn((d3::Body::dynamic(), d3::Collider::mesh_from(&ring).unwrap(), at(9.0, 0.0)));
    rig.expect_rejection(dynamic, "dynamic");
    rig.entity(dynamic).insert(d3::Collider::concave_from(&ring, Detail::new()).unwrap());
    assert_eq!(rig.collect::<Rejected>(1), []);
    assert!(rig.deep().body(dynamic).unwrap().colliders().count() > 1);
}

/// A ball slides over the seams between boxes, and stops at one that stands higher.
#[test]
fn voxels_3d() {
    let mut rig = Rig::new(10.0);
    let cells = (0..100).map(|cell| IVec3::new(cell % 20, 0, cell / 20 - 2)).chain([IVec3::new(19, 1, 0)]);
    let cube = |cell: IVec3| (d3::Pose::new(cell.as_vec3(), Quat::IDENTITY), d3::Shape::Cuboid { size: Vec3::ONE });
    rig.spawn((d3::Collider::compound_at(cells.map(cube)), Surface::default().friction(0.0)));
    let ball =
        rig.spawn((d3::Body::dynamic(), d3::Collider::ball(0.5), at(0.0, 1.0), d3::Velocity::linear(Vec3::X * 10.0)));
    for _ in 0..120 {
        rig.run(1);
        assert_within(rig.place::<D3>(ball).y, 1.0, 0.01);
    }
    assert_within(rig.place::<D3>(ball).x, 18.0, 0.01);
}

/// A slab that spins about its middle axis turns over, and keeps its energy.
#[test]
fn gyroscopic_motion() {
    let mut rig = Rig::new(0.0);
    let spin = d3::Velocity { linear: Vec3::ZERO, angular: vec3(0.01, 10.0, 0.0) };
    let slab = rig.spawn((d3::Body::dynamic(), d3::Collider::cuboid(3.0, 2.0, 0.5), spin));
    rig.run(1);
    let (energy, mut lowest) = (rig.deep().body(slab).unwrap().kinetic_energy(), 1.0_f32);
    for _ in 0..300 {
        rig.run(1);
        lowest = lowest.min(rig.get::<Transform>(slab).up().y);
    }
    assert!(lowest < -0.99);
    assert_within(rig.deep().body(slab).unwrap().kinetic_energy() / energy, 1.0, 0.01);
}

#[test]
fn interpolation() {
    let mut rig = Rig::new(0.0);
    rig.0.insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(25)));
    let [smooth, stepwise] = [0.0, 5.0].map(|y| rig.ball(Vec2::Y * y, Vec2::X * 60.0));
    rig.entity(stepwise).insert(NoInterpolation);
    let ahead = rig.spawn(Transform::default());
    let extrapolate = move |physics: Res<Physics>, time: Res<Time<Fixed>>, mut places: Query<&mut Transform>| {
        let body = physics.body(smooth).unwrap();
        let place = body.position() + body.velocity() * time.overstep().as_secs_f32();
        places.get_mut(ahead).unwrap().translation = place.extend(0.0);
    };
    rig.0.add_systems(Update, extrapolate);
    rig.run(3);
    for (entity, x) in [(smooth, 3.5), (stepwise, 4.0), (ahead, 4.5)] {
        assert_within(rig.drawn(entity).x, x, 1e-3);
    }
}
