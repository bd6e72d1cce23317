//! A collider as the engine keeps it.

use std::ops::Range;

use super::{Material, Rigid};
use crate::collision::{Mover, Path};
use crate::math::{Placement, Real, Space, Vector};
use crate::shapes::{Facet, Geometry, Mass};

/// Which colliders meet: two do when each is a member of a layer that the other collides with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The fields that every step reads come first.
#[derive(Clone)]
#[repr(C)]
pub struct Fixture<D: Space> {
    pub geometry: Geometry<D>,
    /// How far the core reaches from the body's centre of mass.
    pub swing: f64,
    pub thickness: f64,
    pub body: u32,
    pub first_proxy: u32,
    pub layers: Layers,
    pub is_sensor: bool,
    /// It is one-way, or its surface moves.
    pub has_extras: bool,
    is_centred: bool,
    pub material: Material,
    /// Relative to the body's centre of mass.
    offset: Placement<D>,
    /// Relative to the body's origin.
    pub local: Placement<D>,
    /// In the body's frame: the side from which it is solid, or zero; and how its surface moves.
    pub one_way: Vector<D>,
    pub surface_velocity: Vector<D>,
    pub density: f64,
    pub user_data: u64,
}

impl<D: Space> Fixture<D> {
    pub fn new(geometry: Geometry<D>, local: Placement<D>, material: Material) -> Self {
        Self {
            thickness: geometry.half_thickness(),
            geometry,
            swing: 0.0,
            body: 0,
            first_proxy: 0,
            is_sensor: false,
            has_extras: false,
            one_way: Vector::zero(),
            surface_velocity: Vector::zero(),
            layers: Layers::default(),
            material,
            is_centred: false,
            offset: local,
            local,
            density: 1.0,
            user_data: 0,
        }
    }

    /// In the body's frame.
    pub fn mass(&self) -> Mass<D> {
        Mass::of(&self.geometry.convex()).scaled(self.density).placed(&self.local)
    }

    pub fn centre_on(&mut self, centre: Vector<D>) {
        self.offset = Placement { position: self.local.position - centre, ..self.local };
        self.is_centred = self.offset.position.is_zero()
            && self.offset.rotation.imaginary().is_zero()
            && self.offset.rotation.0[0] > 0.0;
        let distance = |vertex: Vector<D>| self.offset.apply(vertex).length();
        self.swing = match &self.geometry.mesh {
            Some(mesh) => {
                (0..mesh.vertices.len() as u32).map(|index| distance(mesh.vertex(index))).fold(0.0, Real::at_least)
            }
            None => self.geometry.convex().vertices().map(distance).fold(0.0, Real::at_least),
        };
    }

    #[inline]
    pub fn proxies(&self) -> Range<u32> {
        self.first_proxy..self.first_proxy + self.geometry.mesh.as_ref().map_or(1, |mesh| mesh.facets.len() as u32)
    }

    /// One of its proxies on a path. A facet is unpacked into `room`.
    #[inline]
    pub fn on<'a>(&'a self, path: &'a Path<D>, proxy: u32, room: &'a mut Option<Facet<D>>) -> Mover<'a, D> {
        let shape = match &self.geometry.mesh {
            Some(mesh) => room.insert(mesh.facet(proxy - self.first_proxy)).convex(),
            None => self.geometry.convex(),
        };
        Mover { shape, offset: (!self.is_centred).then_some(&self.offset), path, swing: self.swing }
    }

    /// The box that holds a proxy from the start of its body's path to `until`.
    #[inline]
    pub fn swept_bounds(&self, body: &Rigid<D>, proxy: u32, until: f64) -> (Vector<D>, Vector<D>) {
        let mut facet = None;
        let mover = self.on(&body.path, proxy, &mut facet);
        let (centre, frame) = mover.frame_at(body.path.time);
        let (mut low, mut high) = mover.shape.bounds(&frame);
        if self.swing > 0.0 {
            let turning = Vector::splat(body.path.turning(until) * self.swing);
            let ball = Vector::splat(self.swing + self.geometry.radius);
            (low, high) = ((low - turning).highest(centre - ball), (high + turning).lowest(centre + ball));
        }
        let (back, forth) = body.path.sweep(until);
        (low + back, high + forth)
    }
}
