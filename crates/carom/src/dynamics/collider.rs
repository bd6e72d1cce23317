//! A collider as the engine keeps it.

use std::sync::Arc;

use super::{BodyKind, BodySim, Region};
use crate::base::{Error, NONE, Result, prefetch_start};
use crate::collision::{MovingShape, Path};
use crate::materials::{Curve, FacetMaterial, FrictionCurve, FrictionMap, Material, MaterialMap};
use crate::math::{Dim, Placement, Real, Rotation, Spin, Vector, check};
use crate::shapes::{Facet, Form, Geometry, Mass, Volume};
use crate::tuning::NEARLY_FLAT;

/// Which colliders meet: two do when each is a member of a layer that the other collides with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layers {
    pub(crate) member_of: u32,
    pub(crate) collides_with: u32,
}

impl Layers {
    /// Meets nothing.
    pub const NONE: Self = Self::new(0, 0);

    /// Each argument has one bit for each of 32 layers.
    pub const fn new(member_of: u32, collides_with: u32) -> Self {
        Self { member_of, collides_with }
    }

    /// The layers that it is a member of.
    pub const fn member_of(self) -> u32 {
        self.member_of
    }

    /// The layers that it collides with.
    pub const fn collides_with(self) -> u32 {
        self.collides_with
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.member_of & other.collides_with != 0 && other.member_of & self.collides_with != 0
    }
}

/// A member of the first layer, colliding with all.
impl Default for Layers {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

/// What few colliders have.
#[derive(Clone)]
pub struct Extras<D: Dim> {
    /// In the body's frame: the side from which it is solid, and how its surface moves.
    pub one_way: Option<Vector<D>>,
    pub surface_velocity: Option<Vector<D>>,
    pub restitution_curve: Option<Curve>,
    pub friction_map: Option<FrictionMap<D>>,
    pub friction_curve: Option<FrictionCurve>,
}

impl<D: Dim> Extras<D> {
    pub fn check(&self) -> Result<()> {
        self.restitution_curve.iter().try_for_each(|curve| curve.check("restitution_curve", check::not_negative))?;
        self.friction_curve
            .iter()
            .try_for_each(|friction| friction.curve.check("friction_curve", check::not_negative))?;
        self.friction_map.iter().try_for_each(FrictionMap::check)
    }
}

/// The turns that leave a shape looking the same.
#[derive(Clone, Copy)]
pub struct Symmetry<D: Dim> {
    /// From the centre of mass to the shape's origin, in world axes.
    pub hub: Vector<D>,
    about: Turns<D>,
}

#[derive(Clone, Copy)]
enum Turns<D: Dim> {
    None,
    Axis(Vector<D>),
    All,
}

impl<D: Dim> Symmetry<D> {
    pub fn is_ball(&self) -> bool {
        matches!(self.about, Turns::All)
    }

    /// What is left of a turn of its body, without the part that cannot be seen.
    #[inline]
    pub fn visible_turn(&self, turn: Rotation<D>) -> Rotation<D> {
        match self.about {
            Turns::None => turn,
            Turns::Axis(axis) => Rotation::between(axis, turn.apply(axis)).unwrap_or(turn),
            Turns::All => Rotation::by(Spin::zero()),
        }
    }

    /// The same for a spin.
    pub fn visible_spin(&self, spin: Spin<D>) -> Spin<D> {
        match self.about {
            Turns::None => spin,
            Turns::Axis(axis) => spin.across(axis),
            Turns::All => Spin::zero(),
        }
    }

    /// Where a point of its core is after a turn, from the hub. A round side touches with whatever part of it
    /// faces the contact, whose direction is given before and after the turn.
    #[inline]
    pub fn carry(&self, point: Vector<D>, turn: Rotation<D>, toward: [Vector<D>; 2]) -> Vector<D> {
        if let Turns::Axis(axis) = self.about
            && let end_axis = turn.apply(axis)
            && axis.dot(toward[0]).abs() < NEARLY_FLAT
            && let (Some(x), Some(end_x)) = (toward[0].across(axis).direction(), toward[1].across(end_axis).direction())
        {
            return end_axis * point.dot(axis)
                + end_x * point.dot(x)
                + end_axis.cross3(end_x) * point.dot(axis.cross3(x));
        }
        turn.apply(point)
    }
}

/// The fields that every step reads come first.
#[derive(Clone)]
#[repr(C)]
pub struct ColliderSim<D: Dim> {
    pub geometry: Geometry<D>,
    /// How far the core reaches from the body's centre of mass.
    pub swing: f64,
    pub thickness: f64,
    pub body: u32,
    pub layers: Layers,
    pub is_sensor: bool,
    /// It has more to it than plain friction and restitution.
    pub has_extras: bool,
    is_centred: bool,
    pub material: Material,
    /// Relative to the body's centre of mass.
    offset: Placement<D>,
    /// Relative to the body's origin.
    pub local: Placement<D>,
    pub extras: Option<Arc<Extras<D>>>,
    /// Of a mesh's cells, instead of `material`.
    pub material_map: Option<Arc<MaterialMap>>,
    /// The arms with which a normal force resists its rolling and its spinning, for coefficients of 1.
    pub resistance_arms: [f32; 2],
    pub density: f64,
    pub user_data: u64,
    /// In its own frame, at a density of 1. Zero for a shape that has no mass.
    solid: Mass<D>,
    pub region: Region<D>,
    /// While it is disabled: its own layers. It then meets nothing, by `layers`.
    pub dormant_layers: Option<Layers>,
}

impl<D: Dim> ColliderSim<D> {
    pub fn new(geometry: Geometry<D>, local: Placement<D>, material: Material) -> Self {
        Self {
            thickness: geometry.half_thickness(),
            solid: solid_of(&geometry),
            geometry,
            swing: 0.0,
            body: 0,
            is_sensor: false,
            has_extras: material.has_extras(),
            extras: None,
            material_map: None,
            resistance_arms: [0.0; 2],
            layers: Layers::default(),
            material,
            is_centred: false,
            offset: local,
            local,
            density: 1.0,
            user_data: 0,
            region: Region::default(),
            dormant_layers: None,
        }
    }

    pub fn set_geometry(&mut self, geometry: Geometry<D>) {
        self.thickness = geometry.half_thickness();
        self.solid = solid_of(&geometry);
        self.geometry = geometry;
    }

    pub fn is_enabled(&self) -> bool {
        self.dormant_layers.is_none()
    }

    /// Its layers, enabled or not.
    pub fn own_layers(&self) -> Layers {
        self.dormant_layers.unwrap_or(self.layers)
    }

    pub fn set_enabled(&mut self, is_enabled: bool) {
        let own = self.own_layers();
        (self.layers, self.dormant_layers) = if is_enabled { (own, None) } else { (Layers::NONE, Some(own)) };
    }

    pub fn set_extras(&mut self, extras: Extras<D>) {
        let Extras { one_way, surface_velocity, restitution_curve, friction_map, friction_curve } = &extras;
        let has_own_friction = friction_map.is_some() || friction_curve.is_some();
        if one_way.is_some() || surface_velocity.is_some() || restitution_curve.is_some() || has_own_friction {
            // A pair is taken for bouncy if it is so at any speed.
            self.material.restitution = restitution_curve.as_ref().map_or(self.material.restitution, Curve::top);
            (self.has_extras, self.extras) = (true, Some(Arc::new(extras)));
        }
    }

    pub fn set_material_map(&mut self, map: Arc<MaterialMap>) -> Result<()> {
        let Some(mesh) = &self.geometry.mesh else {
            return Err(Error::invalid("facet_materials", "must be given to a chain, a mesh or a height field"));
        };
        map.check((mesh.facet_count() / mesh.facets_per_cell()) as usize)?;
        self.has_extras |= map.palette.iter().any(|entry| entry.material.has_extras());
        self.material_map = Some(map);
        Ok(())
    }

    #[inline]
    fn entry(&self, facet: u32) -> Option<&FacetMaterial> {
        Some(self.material_map.as_ref()?.of(facet / self.geometry.mesh.as_ref()?.facets_per_cell()))
    }

    #[inline]
    pub fn is_hole(&self, facet: u32) -> bool {
        self.entry(facet).is_some_and(|entry| entry.is_hole)
    }

    /// What one of its facets is made of, or all of it for [`NONE`].
    #[inline]
    pub fn material_of(&self, facet: u32) -> Material {
        match (facet != NONE).then(|| self.entry(facet)).flatten() {
            None => self.material,
            Some(entry) if self.extras.as_ref().is_some_and(|extras| extras.restitution_curve.is_some()) => {
                Material { restitution: self.material.restitution, ..entry.material }
            }
            Some(entry) => entry.material,
        }
    }

    /// Whether any part of it may be made of the material with this id.
    pub fn has_material(&self, id: u32) -> bool {
        match &self.material_map {
            Some(map) => map.palette.iter().any(|entry| entry.material.id == id),
            None => self.material.id == id,
        }
    }

    /// Asks for what its pairs read of it.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_start(self, std::mem::offset_of!(Self, material));
    }

    #[inline]
    pub fn one_way(&self) -> Option<Vector<D>> {
        self.extras.as_ref()?.one_way
    }

    #[inline]
    pub fn surface_velocity(&self) -> Option<Vector<D>> {
        self.extras.as_ref()?.surface_velocity
    }

    /// With its body turned by `rotation`.
    #[inline]
    pub fn symmetry(&self, rotation: Rotation<D>) -> Symmetry<D> {
        let about = match self.geometry.form {
            _ if self.geometry.mesh.is_some() => Turns::None,
            Form::Point => Turns::All,
            Form::Segment | Form::Cylinder | Form::Cone if !D::IS_2D => {
                Turns::Axis(rotation.after(self.local.rotation).apply(Vector::axis(1)))
            }
            _ => Turns::None,
        };
        let hub = if matches!(about, Turns::None) { Vector::zero() } else { rotation.apply(self.offset.position) };
        Symmetry { hub, about }
    }

    /// In the body's frame.
    pub fn mass(&self) -> Mass<D> {
        self.solid.scaled(self.density).placed(&self.local)
    }

    /// In its own frame.
    pub fn volume(&self) -> Volume<D> {
        Volume { size: self.solid.mass, moment: self.solid.centre * self.solid.mass }
    }

    /// Takes account of its body's mass.
    pub fn centre_on(&mut self, mass: &Mass<D>) {
        self.resistance_arms = self.arms_of_resistance(mass).map(|arm| arm as f32);
        self.offset = Placement { position: self.local.position - mass.centre, ..self.local };
        self.is_centred = self.offset.position.is_zero()
            && self.offset.rotation.imaginary().is_zero()
            && self.offset.rotation.0[0] > 0.0;
        let distance = |vertex: Vector<D>| self.offset.apply(vertex).length();
        self.swing = match &self.geometry.mesh {
            Some(mesh) => mesh.reach_at(&self.offset),
            None => self.geometry.convex().vertices().map(distance).fold(0.0, Real::at_least),
        };
    }

    /// The first is r (1 + I/mr²), so that a ball on level ground slows at c g however it is filled.
    fn arms_of_resistance(&self, mass: &Mass<D>) -> [f64; 2] {
        let shape = &self.geometry;
        let radius = shape.radius + if shape.convex().is_revolved() { shape.convex().rings()[0].radius } else { 0.0 };
        if radius == 0.0 || mass.mass == 0.0 {
            return [0.0; 2];
        }
        let moment = if D::IS_2D || shape.form == Form::Point {
            mass.inertia.mean_moment()
        } else {
            let axis: Spin<D> = self.local.rotation.apply(Vector::axis(1)).as_spin();
            mass.inertia.apply(axis).dot(axis)
        };
        // Nothing that rolls has more than a hoop. The round foot of a large body would seem to.
        [radius * (1.0 + (moment / (mass.mass * radius * radius)).at_most(1.0)), radius]
    }

    /// On a path. Of a mesh it is one `facet`, which is unpacked into `room`.
    #[inline(always)]
    pub fn on<'a>(&'a self, path: &'a Path<D>, facet: u32, room: &'a mut Option<Facet<D>>) -> MovingShape<'a, D> {
        let shape = match &self.geometry.mesh {
            Some(mesh) => room.insert(mesh.facet(facet)).convex(),
            None => self.geometry.convex(),
        };
        MovingShape { shape, offset: (!self.is_centred).then_some(&self.offset), path, swing: self.swing }
    }

    /// The box that holds it from the start of its body's path to `until`.
    #[inline]
    pub fn swept_bounds(&self, body: &BodySim<D>, until: f64) -> (Vector<D>, Vector<D>) {
        let offset = (!self.is_centred).then_some(&self.offset);
        let moving = MovingShape { shape: self.geometry.convex(), offset, path: &body.path, swing: self.swing };
        let (centre, frame) = moving.frame_at(body.path.time);
        let (mut low, mut high) = match &self.geometry.mesh {
            Some(mesh) => frame.box_out(mesh.bounds().corners()).into(),
            None => moving.shape.bounds(&frame),
        };
        if self.swing > 0.0 {
            let turning = Vector::splat(body.path.turning(until) * self.swing);
            let ball = Vector::splat(self.swing + self.geometry.radius);
            (low, high) = ((low - turning).highest(centre - ball), (high + turning).lowest(centre + ball));
        }
        let (back, forth) = body.path.sweep(until);
        (low + back, high + forth)
    }
}

fn solid_of<D: Dim>(geometry: &Geometry<D>) -> Mass<D> {
    if geometry.has_mass() { Mass::of(&geometry.convex()) } else { Mass::none() }
}

pub fn check_fit<D: Dim>(geometry: &Geometry<D>, kind: BodyKind) -> Result<()> {
    if kind == BodyKind::Dynamic && !geometry.has_mass() {
        let reason =
            "has no inside to give a mass, so its body must be static or kinematic: use hulls for a dynamic one";
        return Err(Error::invalid("shape", reason));
    }
    Ok(())
}
