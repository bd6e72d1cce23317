//! Describes a collider before it is attached.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::body::MASS_RANGE;
use crate::base::Result;
use crate::dynamics::{BodyKind, ColliderSim, Extras, Fluid, Layers, Region, check_fit};
use crate::materials::{Combine, Curve, FacetMaterial, FrictionCurve, FrictionMap, Material, MaterialMap};
use crate::math::{D2, D3, Dim, Pose, check};
use crate::shapes::{MeshCache, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Weight {
    Density(f32),
    Mass(f32),
}

/// A shape with a material, to be put on a body. Nothing is checked until it is.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Collider<D: Dim> {
    shape: Shape<D>,
    pose: Pose<D>,
    weight: Weight,
    material: Material,
    restitution_curve: Option<Curve>,
    friction_map: Option<FrictionMap<D>>,
    friction_curve: Option<FrictionCurve>,
    material_map: Option<Arc<MaterialMap>>,
    layers: Layers,
    is_sensor: bool,
    one_way: Option<D::Vector>,
    surface_velocity: D::Vector,
    region: Region<D>,
    user_data: u64,
}

impl Collider<D2> {
    /// A rectangle of these full widths.
    pub fn cuboid(width: f32, height: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec2::new(width, height) })
    }

    /// A line between two points, solid from both sides.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self::chain([a, b], false)
    }

    /// See [`Shape::Chain`].
    pub fn chain(points: impl IntoIterator<Item = Vec2>, closed: bool) -> Self {
        Self::new(Shape::Chain { points: points.into_iter().collect(), closed })
    }

    /// Ground of these heights, `spacing` apart from the origin along +x.
    pub fn height_field(heights: impl IntoIterator<Item = f32>, spacing: f32) -> Self {
        let heights: Arc<[f32]> = heights.into_iter().collect();
        Self::new(Shape::HeightField { columns: heights.len(), heights, spacing })
    }
}

impl Collider<D3> {
    /// A box of these full widths.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec3::new(width, height, depth) })
    }

    /// See [`Shape::Mesh`].
    pub fn mesh(vertices: impl IntoIterator<Item = Vec3>, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        Self::new(Shape::Mesh { vertices: vertices.into_iter().collect(), triangles: triangles.into_iter().collect() })
    }

    /// See [`Shape::HeightField`].
    pub fn height_field(heights: impl IntoIterator<Item = f32>, columns: usize, spacing: f32) -> Self {
        Self::new(Shape::HeightField { heights: heights.into_iter().collect(), columns, spacing })
    }
}

impl<D: Dim> Collider<D> {
    /// At its body's origin, with density 1, friction 0.5 and no restitution.
    pub fn new(shape: Shape<D>) -> Self {
        Self {
            shape,
            pose: Pose::default(),
            weight: Weight::Density(1.0),
            material: Material::PLAIN,
            restitution_curve: None,
            friction_map: None,
            friction_curve: None,
            material_map: None,
            is_sensor: false,
            one_way: None,
            surface_velocity: Default::default(),
            layers: Layers::default(),
            region: Region::default(),
            user_data: 0,
        }
    }

    /// A disk or a sphere.
    pub fn ball(radius: f32) -> Self {
        Self::new(Shape::Ball { radius })
    }

    /// A capsule along y. `length` is the distance between the centres of its caps.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::new(Shape::Capsule { radius, length })
    }

    /// The convex hull of `points`, in any order.
    pub fn hull(points: impl IntoIterator<Item = D::Vector>) -> Self {
        Self::new(Shape::Hull { points: points.into_iter().collect() })
    }

    /// See [`Shape::Cylinder`].
    pub fn cylinder(radius: f32, length: f32) -> Self {
        Self::new(Shape::Cylinder { radius, length })
    }

    /// See [`Shape::Cone`].
    pub fn cone(radius: f32, length: f32) -> Self {
        Self::new(Shape::Cone { radius, length })
    }

    /// All points within `radius` of the convex hull of `points`.
    pub fn rounded_hull(points: impl IntoIterator<Item = D::Vector>, radius: f32) -> Self {
        Self::new(Shape::RoundedHull { points: points.into_iter().collect(), radius })
    }

    /// Everything below its own y = 0.
    pub fn half_space() -> Self {
        Self::new(Shape::HalfSpace)
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape<D> {
        &self.shape
    }

    /// Its position in its body's frame.
    pub fn at(mut self, position: D::Vector) -> Self {
        self.pose.position = position;
        self
    }

    /// Its orientation in its body's frame.
    pub fn rotated(mut self, rotation: D::Rotation) -> Self {
        self.pose.rotation = rotation;
        self
    }

    /// Mass for each unit of area in 2D, or of volume in 3D.
    pub fn density(self, density: f32) -> Self {
        Self { weight: Weight::Density(density), ..self }
    }

    /// Its whole mass, spread evenly, instead of a density.
    pub fn mass(self, mass: f32) -> Self {
        Self { weight: Weight::Mass(mass), ..self }
    }

    /// Coulomb's coefficient. A pair uses the geometric mean.
    pub fn friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        Self { friction_map: None, friction_curve: None, ..self }
    }

    /// Friction over the speed of slip, instead of one coefficient. A pair combines its two values at that speed.
    pub fn friction_curve(self, curve: Curve) -> Self {
        let at_rest = self.friction(curve.at(0.0).clamp(0.0, f32::MAX).max(0.0));
        Self { friction_curve: Some(FrictionCurve { curve, is_mutual: false }), ..at_rest }
    }

    /// Friction over the speed of slip, against a collider that has a curve too. Against any other, its one coefficient
    /// holds, so set that first. This is for a curve that was measured between two things of one kind.
    pub fn friction_between(self, curve: Curve) -> Self {
        Self { friction_map: None, friction_curve: Some(FrictionCurve { curve, is_mutual: true }), ..self }
    }

    /// Friction that varies from place to place, instead of one coefficient. Where they touch, it
    /// combines with the other collider's as usual.
    pub fn friction_map(self, map: FrictionMap<D>) -> Self {
        Self { friction_map: Some(map), friction_curve: None, ..self }
    }

    /// The speed of parting over the speed of closing. A pair uses the larger. Above 1 adds energy.
    pub fn restitution(mut self, restitution: f32) -> Self {
        (self.material.restitution, self.restitution_curve) = (restitution, None);
        self
    }

    /// Restitution over the speed of closing, instead of one coefficient.
    pub fn restitution_curve(self, curve: Curve) -> Self {
        Self { restitution_curve: Some(curve), ..self }
    }

    /// Tangential restitution, from 0 to 1: the share of its slip that a bounce reverses, as far as
    /// friction allows. A pair uses the larger.
    pub fn grip(mut self, grip: f32) -> Self {
        self.material.grip = grip;
        self
    }

    /// A ball rolling on level ground slows at this many g, and then stays put. It acts on balls,
    /// capsules, cylinders and rounded edges. A pair uses the larger.
    pub fn rolling_resistance(mut self, coefficient: f32) -> Self {
        self.material.rolling_resistance = coefficient;
        self
    }

    /// 3D: a round shape spinning on the spot meets a torque of this times its radius and its load.
    /// A pair uses the larger.
    pub fn spin_resistance(mut self, coefficient: f32) -> Self {
        self.material.spin_resistance = coefficient;
        self
    }

    /// A bounce leaves at the same speed, but turned by a random angle of up to this many radians.
    /// A pair uses the larger. See [`World::set_seed`](crate::World::set_seed).
    pub fn scatter(mut self, radians: f32) -> Self {
        self.material.scatter = radians;
        self
    }

    /// How its friction combines with another's.
    pub fn friction_rule(mut self, rule: Combine) -> Self {
        self.material.friction_rule = Some(rule);
        self
    }

    /// How its restitution combines with another's.
    pub fn restitution_rule(mut self, rule: Combine) -> Self {
        self.material.restitution_rule = Some(rule);
        self
    }

    /// A number for [`World::set_material_pair`](crate::World::set_material_pair). The default is 0.
    pub fn material(mut self, id: u32) -> Self {
        self.material.id = id;
        self
    }

    /// Makes a chain, mesh or height field of several materials, instead of the collider's own
    /// coefficients. A friction map or a curve still holds for all of it.
    ///
    /// `indices` has a place in the `palette`, of at most 256, for each line of a chain, each triangle
    /// of a mesh, or each cell of a height field, row after row.
    pub fn facet_materials(
        self,
        palette: impl IntoIterator<Item = FacetMaterial>,
        indices: impl IntoIterator<Item = u8>,
    ) -> Self {
        let map = MaterialMap::new(palette.into_iter().collect(), indices.into_iter().collect());
        Self { material_map: Some(Arc::new(map)), ..self }
    }

    /// A sensor pushes nothing, and reports what enters and leaves it, other sensors apart. It has
    /// mass only on a body with no other colliders.
    pub fn sensor(self, is_sensor: bool) -> Self {
        Self { is_sensor, ..self }
    }

    /// Fills it with a fluid. It is then a [sensor](Self::sensor), and buoys and drags the solid colliders of the
    /// dynamic bodies that it meets.
    pub fn fluid(mut self, fluid: Fluid<D>) -> Self {
        self.region.fluid = Some(fluid);
        self
    }

    /// Makes it a fan, or a place with its own gravity. It is then a [sensor](Self::sensor), and adds this
    /// acceleration, given in its own frame, to a dynamic body for as long as that one's centre of mass is inside.
    pub fn force_field(mut self, acceleration: D::Vector) -> Self {
        self.region.force_field = Some(acceleration);
        self
    }

    /// Makes it solid only for what comes from the side that `direction`, in its body's frame,
    /// points to: up, for a tree.
    pub fn one_way(self, direction: D::Vector) -> Self {
        Self { one_way: Some(direction), ..self }
    }

    /// Its surface moves like a conveyor belt, and friction carries things along. It is given in the
    /// collider's frame, and only the part along the surface counts.
    pub fn surface_velocity(self, surface_velocity: D::Vector) -> Self {
        Self { surface_velocity, ..self }
    }

    /// Which colliders it meets.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// A number of your own, which the engine only hands back.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(super) fn check(&self, kind: BodyKind, meshes: &mut MeshCache<D>) -> Result<ColliderSim<D>> {
        self.material.check()?;
        let mut collider_sim =
            ColliderSim::new(self.shape.check(meshes)?, check::placement(&self.pose)?, self.material);
        check_fit(&collider_sim.geometry, kind)?;
        let surface_velocity =
            collider_sim.local.rotation.apply(check::vector("surface_velocity", self.surface_velocity)?);
        let extras = Extras {
            one_way: self.one_way.map(|direction| check::direction("one_way", direction)).transpose()?,
            surface_velocity: Some(surface_velocity).filter(|velocity| !velocity.is_zero()),
            restitution_curve: self.restitution_curve.clone(),
            friction_map: self.friction_map.clone(),
            friction_curve: self.friction_curve.clone(),
        };
        extras.check()?;
        collider_sim.set_extras(extras);
        self.material_map.clone().map_or(Ok(()), |map| collider_sim.set_material_map(map))?;
        collider_sim.density = match self.weight {
            Weight::Density(density) => check::within("density", density, MASS_RANGE.0, MASS_RANGE.1)?,
            Weight::Mass(mass) => {
                let volume = if collider_sim.geometry.has_mass() { collider_sim.mass().mass } else { 1.0 };
                check::within("mass", mass, MASS_RANGE.0, MASS_RANGE.1)? / volume
            }
        };
        (collider_sim.is_sensor, collider_sim.layers, collider_sim.user_data) =
            (self.is_sensor || self.region.acts(), self.layers, self.user_data);
        self.region.check(&collider_sim)?;
        collider_sim.region = self.region;
        Ok(collider_sim)
    }
}
