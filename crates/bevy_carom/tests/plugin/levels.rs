//! Colliders for a whole hierarchy of meshes.

use super::*;
use d3::{LevelColliders, Solid};

#[test]
fn a_level_gets_its_colliders_by_name_as_its_meshes_arrive() {
    let mut rig = Rig::new(10.0);
    let mut meshes = Assets::<Mesh>::default();
    let (cube, late) = (meshes.add(Cuboid::from_length(1.0)), meshes.reserve_handle());
    rig.0.insert_resource(meshes);
    let choices = LevelColliders::default().solid("Props", Solid::Hull).solid("Fern", Solid::None);
    let root = rig.spawn((choices.surface(".Ice", Surface::default().friction(0.01)), Transform::default()));
    let props = rig.spawn((Name::new("Props"), ChildOf(root), Transform::default()));
    let parts = [("Ground.Ice", root, &cube), ("Crate", props, &cube), ("Fern", props, &cube), ("Gate", root, &late)];
    let parts = parts.map(|(name, parent, mesh)| rig.spawn((Name::new(name), ChildOf(parent), Mesh3d(mesh.clone()))));
    let kinds = |rig: &Rig| {
        parts.map(|part| {
            rig.0.world().get::<d3::Collider>(part).map(|made| matches!(made.shapes[0], d3::Shape::Hull { .. }))
        })
    };
    rig.run(2);
    assert_eq!(kinds(&rig), [Some(false), Some(true), None, None]);
    assert_eq!(rig.get::<Surface>(parts[0]).friction, 0.01);
    rig.0.world_mut().resource_mut::<Assets<Mesh>>().insert(&late, Cuboid::from_length(2.0).into()).unwrap();
    rig.run(2);
    assert_eq!(kinds(&rig)[3], Some(false));
    assert_eq!(rig.deep().world().bodies().count(), 3);
}
