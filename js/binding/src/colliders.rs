//! Describing and reading colliders.

use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader, Reply};
use crate::{Rotation, Vector};

choices!(Combine: Average GeometricMean Multiply Max Min);

read_as! {
    Curve => |points: Vec<(f32, f32)>| Curve::new(points);
    Layers => |member_of: u32, collides_with: u32| Layers::new(member_of, collides_with);
    FrictionMap => |low: Vector, high: Vector, counts: Vec<usize>, values: Vec<f32>| {
        FrictionMap::from_counts(low, high, &counts, values)
    };
}

write_as! {
    Layers => |layers| [layers.member_of(), layers.collides_with()];
}

impl Read for FacetMaterial {
    fn read(input: &mut Reader) -> Result<Self> {
        input.options(FacetMaterial::new(), FacetOption::run)
    }
}

impl Read for Collider {
    fn read(input: &mut Reader) -> Result<Self> {
        let start = Collider::new(input.read()?);
        input.options(start, ColliderOption::run)
    }
}

calls! {
    FacetOption(facet: FacetMaterial) -> FacetMaterial {
        Hole => FacetMaterial::HOLE,
        Friction(friction: f32) => facet.friction(friction),
        FrictionRule(rule: Combine) => facet.friction_rule(rule),
        Restitution(restitution: f32) => facet.restitution(restitution),
        RestitutionRule(rule: Combine) => facet.restitution_rule(rule),
        Grip(grip: f32) => facet.grip(grip),
        Scatter(angle: f32) => facet.scatter(angle),
        RollingResistance(resistance: f32) => facet.rolling_resistance(resistance),
        SpinResistance(resistance: f32) => facet.spin_resistance(resistance),
        Material(material: u32) => facet.material(material),
    }
}

calls! {
    ColliderOption(collider: Collider) -> Collider {
        At(position: Vector) => collider.at(position),
        Rotated(rotation: Rotation) => collider.rotated(rotation),
        Density(density: f32) => collider.density(density),
        Mass(mass: f32) => collider.mass(mass),
        Friction(friction: f32) => collider.friction(friction),
        FrictionMap(map: FrictionMap) => collider.friction_map(map),
        FrictionRule(rule: Combine) => collider.friction_rule(rule),
        Restitution(restitution: f32) => collider.restitution(restitution),
        RestitutionCurve(curve: Curve) => collider.restitution_curve(curve),
        RestitutionRule(rule: Combine) => collider.restitution_rule(rule),
        Grip(grip: f32) => collider.grip(grip),
        Scatter(angle: f32) => collider.scatter(angle),
        RollingResistance(resistance: f32) => collider.rolling_resistance(resistance),
        SpinResistance(resistance: f32) => collider.spin_resistance(resistance),
        Material(material: u32) => collider.material(material),
        Preset(preset: Preset) => collider.preset(preset),
        FacetMaterials(palette: Vec<FacetMaterial>, indices: Vec<u8>) => collider.facet_materials(palette, indices),
        Layers(layers: Layers) => collider.layers(layers),
        Sensor(is_sensor: bool) => collider.sensor(is_sensor),
        OneWay(direction: Vector) => collider.one_way(direction),
        SurfaceVelocity(velocity: Vector) => collider.surface_velocity(velocity),
        UserData(data: u64) => collider.user_data(data),
    }
}

calls! {
    ColliderRead(collider: ColliderRef) -> Reply {
        Body => collider.body(),
        Shape => collider.shape(),
        Pose => collider.pose(),
        LocalPose => collider.local_pose(),
        Friction => collider.friction(),
        Restitution => collider.restitution(),
        Layers => collider.layers(),
        IsSensor => collider.is_sensor(),
        OneWay => collider.one_way(),
        SurfaceVelocity => collider.surface_velocity(),
        UserData => collider.user_data(),
        Heights => collider.heights(),
        FacetMaterial(facet: u32) => collider.facet_material(facet),
        Faces => collider.faces(),
    }
}
