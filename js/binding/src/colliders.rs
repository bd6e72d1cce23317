//! Describing, reading and changing colliders.

use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader, Reply};
use crate::{Rotation, Vector};

choices!(Combine: Average GeometricMean Multiply Max Min);

read_as! {
    Curve => |points: Vec<(f32, f32)>| Curve::new(points);
    Layers => |member_of: u32, collides_with: u32| Layers::new(member_of, collides_with);
    Fluid => |density: f32, drag: f32, flow: Option<Vector>| Fluid::new(density).drag(drag).flow(flow.unwrap_or_default());
    FrictionMap => |low: Vector, high: Vector, counts: Vec<usize>, values: Vec<f32>| {
        FrictionMap::from_counts(low, high, &counts, values)
    };
}

write_as! {
    Fluid => |fluid| [fluid.density, fluid.drag, fluid.flow];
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
        FrictionCurve(curve: Curve) => collider.friction_curve(curve),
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
        Fluid(fluid: Fluid) => collider.fluid(fluid),
        ForceField(acceleration: Vector) => collider.force_field(acceleration),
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
        FrictionAt(point: Vector, facet: Option<u32>) => collider.friction_at(point, facet),
        Grip => collider.grip(),
        RollingResistance => collider.rolling_resistance(),
        SpinResistance => collider.spin_resistance(),
        Scatter => collider.scatter(),
        Material => collider.material(),
        IsEnabled => collider.is_enabled(),
        Fluid => collider.fluid(),
        ForceField => collider.force_field(),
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

calls! {
    ColliderEdit(collider: &mut ColliderMut) -> Reply {
        SetEnabled(is_enabled: bool) => collider.set_enabled(is_enabled),
        SetShape(shape: Shape) => collider.set_shape(&shape)?,
        SetLocalPose(pose: Pose) => collider.set_local_pose(pose)?,
        SetLayers(layers: Layers) => collider.set_layers(layers),
        SetFriction(friction: f32) => collider.set_friction(friction)?,
        SetRestitution(restitution: f32) => collider.set_restitution(restitution)?,
        SetGrip(grip: f32) => collider.set_grip(grip)?,
        SetRollingResistance(resistance: f32) => collider.set_rolling_resistance(resistance)?,
        SetSpinResistance(resistance: f32) => collider.set_spin_resistance(resistance)?,
        SetScatter(angle: f32) => collider.set_scatter(angle)?,
        SetMaterial(material: u32) => collider.set_material(material)?,
        SetFluid(fluid: Option<Fluid>) => collider.set_fluid(fluid)?,
        SetForceField(acceleration: Option<Vector>) => collider.set_force_field(acceleration)?,
    }
}
