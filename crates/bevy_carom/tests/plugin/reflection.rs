//! Inspectors, scenes and saved games see the components.

use super::*;
use bevy::reflect::{
    GetPath, Reflectable,
    serde::{ReflectDeserializer, ReflectSerializer},
};
use serde::{
    Serialize,
    de::{DeserializeOwned, DeserializeSeed},
};
use std::fmt::Debug;

fn through_serde<T: Serialize + DeserializeOwned + Debug>(value: &T) {
    let read: T = ron::from_str(&ron::to_string(value).unwrap()).unwrap();
    assert_eq!(format!("{read:?}"), format!("{value:?}"));
}

/// Saves and loads a component as a scene does.
fn through_reflection<T: Component + Reflectable + Serialize + DeserializeOwned + Debug>(rig: &mut Rig, value: T) {
    through_serde(&value);
    let registry = rig.0.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let text = ron::to_string(&ReflectSerializer::new(&value, &registry)).unwrap();
    let read =
        ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
    let component = registry.get_with_type_path(T::type_path()).unwrap().data::<ReflectComponent>().unwrap();
    let mut entity = rig.0.world_mut().spawn_empty();
    component.insert(&mut entity, &*read, &registry);
    assert_eq!(format!("{:?}", entity.get::<T>().unwrap()), format!("{value:?}"), "{text}");
}

#[test]
fn components_are_saved_and_loaded() {
    let (rig, ball) = (&mut Rig::new(0.0), d3::BallBundle::new(Preset::Golf));
    through_reflection(rig, ball.body.locks(Locks::X).max_speed(3.0));
    through_reflection(rig, ball.surface.friction_rule(Combine::Min));
    through_reflection(rig, ball.aerodynamics);
    through_reflection(rig, d3::Collider::height_field([0.0; 4], 2, 1.0).facet_surfaces([Surface::default()], [0]));
    through_reflection(rig, Collider::ball(2.0).at(Vec2::X).mass(2.0).fluid(Fluid::new(3.0)));
    through_reflection(rig, Velocity::linear(Vec2::Y));
    through_reflection(rig, d3::ConstantForce::new(Vec3::Z).local(true));
    through_reflection(rig, Character::default().step_height(0.2));
    through_reflection(rig, Vehicle::new([Wheel::new(Vec2::X, 0.3)]));
    through_reflection(rig, CollidingEntities::default());
    through_reflection(rig, NoInterpolation);
    through_reflection(rig, d3::LevelColliders::default().solid("Rock", d3::Solid::Hull));
    let [a, b] = [rig.spawn(()), rig.spawn(())];
    through_serde(&Joint::generic(a, b, Vec2::X, Vec2::Y).drive(Freedom::X, Drive::FREE.motor(1.0, 2.0)));
}

#[test]
fn an_edit_through_reflection_reaches_the_engine_and_a_joints_entities_are_mapped() {
    let mut rig = Rig::new(10.0);
    let [block, other] = [rig.block(0.0, 0.0), rig.block(5.0, 0.0)];
    *rig.get::<Body>(block).path_mut::<f32>("gravity_scale").unwrap() = -1.0;
    rig.run(60);
    assert_near(rig.velocity(block), Vec2::Y * 10.0);
    let mut joint = Joint::weld(block, block, Vec2::ZERO);
    Component::map_entities(&mut joint, &mut (block, other));
    assert_eq!(joint.bodies, [other; 2]);
}
