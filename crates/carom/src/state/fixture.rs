//! A collider as the engine keeps it.

use super::Rigid;
use crate::collision::{Mover, Path};
use crate::math::{Placement, Real, Space, Vector};
use crate::shapes::{Geometry, Mass};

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub friction: f32,
    pub restitution: f32,
    pub scatter: f32,
}

impl Material {
    #[inline]
    pub fn mix(&self, other: &Self) -> Self {
        Self {
            friction: (self.friction * other.friction).sqrt(),
            restitution: self.restitution.at_least(other.restitution),
            scatter: self.scatter.at_least(other.scatter),
        }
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
    pub layers: Layers,
    pub material: Material,
    is_centred: bool,
    /// Relative to the body's centre of mass.
    offset: Placement<D>,
    /// Relative to the body's origin.
    pub local: Placement<D>,
    pub density: f64,
    pub user_data: u64,
}

impl<D: Space> Fixture<D> {
    pub fn new(geometry: Geometry<D>, local: Placement<D>, material: Material) -> Self {
        Self {
            thickness: geometry.convex().half_thickness(),
            geometry,
            swing: 0.0,
            body: 0,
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
        self.swing = self
            .geometry
            .convex()
            .vertices()
            .fold(0.0, |swing, vertex| swing.at_least(self.offset.apply(vertex).length()));
    }

    #[inline]
    pub fn on<'a>(&'a self, path: &'a Path<D>) -> Mover<'a, D> {
        Mover {
            shape: self.geometry.convex(),
            offset: (!self.is_centred).then_some(&self.offset),
            path,
            swing: self.swing,
        }
    }

    /// The box that holds it from the start of its body's path to `until`.
    #[inline]
    pub fn swept_bounds(&self, body: &Rigid<D>, until: f64) -> (Vector<D>, Vector<D>) {
        let mover = self.on(&body.path);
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
