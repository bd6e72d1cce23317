use crate::*;
use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemState,
    mesh::{Indices, PrimitiveTopology},
};
use bevy_carom::MeshError;

#[test]
fn scale_applies_to_every_3d_shape() {
    let cube = Mesh::from(Cuboid::from_length(2.0));
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE];
    let slope = [0.0, 2.0, 0.0, 2.0];
    for (collider, scale, x, top) in [
        (d3::Collider::cylinder(1.0, 2.0), vec3(3.0, 2.0, 3.0), 2.5, 2.0),
        (d3::Collider::rounded_hull(corners, 0.5), Vec3::splat(2.0), 0.0, 3.0),
        (d3::Collider::half_space().at(Vec3::Y), vec3(1.0, 4.0, 2.0), 50.0, 4.0),
        (d3::Collider::half_space().at(Vec3::Y), vec3(1.0, -1.0, 1.0), 0.0, 10.0),
        (d3::Collider::height_field(slope, 2, 1.0).at(Vec3::NEG_Z * 0.5), vec3(-4.0, 3.0, 1.0), -1.0, 1.5),
        (d3::Collider::mesh_from(&cube).unwrap(), vec3(5.0, 3.0, 1.0), 4.5, 3.0),
        (d3::Collider::hull_from(&cube).unwrap(), vec3(5.0, -3.0, 1.0), 4.5, 3.0),
    ] {
        let mut rig = Rig::new(0.0);
        let entity = rig.spawn((collider, Transform::from_scale(scale)));
        assert_eq!(rig.collect::<Rejected>(1), []);
        let mut state = SystemState::<d3::SpatialQuery>::new(rig.0.world_mut());
        let query = state.get(rig.0.world()).unwrap();
        let hit = query.cast_ray(vec3(x, 10.0, 0.0), Vec3::NEG_Y * 20.0, Filter::new()).unwrap().unwrap();
        assert_eq!(hit.entity, entity);
        assert_within(10.0 - hit.distance, top, 1e-3);
    }
}

#[test]
fn a_ball_rests_on_scaled_2d_ground() {
    let (left, right) = (vec2(-1.0, 1.0), Vec2::ONE);
    let square = Collider::mesh_from(&Rectangle::new(2.0, 2.0).into()).unwrap();
    for ground in [Collider::segment(left, right), Collider::height_field([1.0, 1.0], 1.0), square] {
        let mut rig = Rig::new(10.0);
        rig.spawn((ground, Transform::from_scale(vec3(5.0, 2.0, 1.0))));
        let ball = rig.spawn((Body::dynamic(), Collider::ball(0.5), at(4.0, 3.0)));
        rig.run(90);
        assert_within(rig.position(ball).y, 2.5, 0.01);
    }
}

#[test]
fn a_concave_collider_is_one_whole() {
    let frame = Annulus::new(1.0, 2.0).mesh().resolution(4).build();
    let mut rig = Rig::new(0.0);
    let ring = rig.spawn((
        Body::dynamic(),
        Collider::concave_from(&frame).unwrap(),
        Transform::from_scale(vec3(2.0, 1.0, 1.0)),
    ));
    let mass = |rig: &Rig| rig.physics().body(ring).unwrap().mass();
    rig.run(1);
    assert_within(mass(&rig), 12.0, 1e-3);
    rig.get::<Collider>(ring).weight = Weight::Mass(5.0);
    rig.run(1);
    assert_within(mass(&rig), 5.0, 1e-3);

    let pieces = rig.get::<Collider>(ring).shapes.len();
    for good in [pieces - 1, pieces] {
        let mut shapes = vec![Shape::Cuboid { size: Vec2::ONE }; good];
        shapes.push(Shape::Cuboid { size: Vec2::NAN });
        rig.entity(ring).insert(Collider::compound(shapes));
        rig.expect_rejection(ring, "size");
        assert_within(mass(&rig), 5.0, 1e-3);
    }
    rig.entity(ring).insert(Collider::cuboid(1.0, 1.0));
    rig.run(1);
    assert_within(mass(&rig), 2.0, 1e-3);
}

#[test]
fn a_ball_falls_through_a_torus_and_lands_on_its_rim() {
    let torus = Torus::new(1.0, 2.0).mesh().major_resolution(12).minor_resolution(6).build();
    let mut rig = Rig::new(10.0);
    let ring = rig.spawn(d3::Collider::concave_from(&torus, Detail::new()).unwrap());
    let [through, onto] = [0.0, 1.5].map(|x| rig.spawn((d3::Body::dynamic(), d3::Collider::ball(0.3), at(x, 2.0))));
    let impacts = rig.collect::<d3::Impact>(60);
    assert_eq!(impacts[0].seen_by(onto).unwrap().other_collider, ring);
    assert!(rig.drawn(through).y < -2.0);
}

#[test]
fn level_geometry_is_refused_on_a_dynamic_body_until_it_is_swapped() {
    let mut rig = Rig::new(10.0);
    let plank = rig.spawn((Body::fixed(), Collider::segment(Vec2::ZERO, Vec2::X)));
    rig.run(1);
    rig.entity(plank).insert(Body::dynamic());
    rig.expect_rejection(plank, "static or kinematic");
    rig.entity(plank).insert(Collider::cuboid(1.0, 0.1));
    assert_eq!(rig.collect::<Rejected>(60), []);
    assert!(rig.position(plank).y < -4.0);
}

#[test]
fn meshes_of_any_layout_are_read_or_refused() {
    let bare = |topology| Mesh::new(topology, RenderAssetUsages::default());
    let square = |topology| {
        bare(topology)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO, Vec3::X, Vec3::Y, vec3(1.0, 1.0, 0.0)])
    };
    let read = |mesh: Mesh| d3::Collider::mesh_from(&mesh);
    let strip = read(square(PrimitiveTopology::TriangleStrip)).unwrap();
    assert!(matches!(&strip.shapes[0], d3::Shape::Mesh { triangles, .. } if triangles[..] == [[0, 1, 2], [2, 1, 3]]));
    assert!(matches!(read(bare(PrimitiveTopology::TriangleList)), Err(MeshError::NoPositions)));
    assert!(matches!(read(square(PrimitiveTopology::LineList)), Err(MeshError::NoTriangles)));
    let stray = square(PrimitiveTopology::TriangleList).with_inserted_indices(Indices::U16(vec![0, 1, 9]));
    assert!(matches!(read(stray), Err(MeshError::Index { index: 9, .. })));
}
