//! Colliders that push nothing away, and act on what is inside them: fluids and force fields.

use super::ColliderSim;
use crate::base::{Error, Result};
use crate::collision::from_point;
use crate::math::{Dim, Placement, Vector, check};
use crate::shapes::Volume;

/// Water, or any liquid or gas that a [collider](crate::Collider::fluid) is filled with.
///
/// What is in it is buoyed at the centre of its sunken part, by the weight of the fluid that it displaces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fluid<D: Dim> {
    /// Mass for each unit of area in 2D, or of volume in 3D.
    pub density: f32,
    /// The rate a second at which a wholly sunken body takes up the flow and loses its spin. It is less in
    /// proportion for one that is partly sunken.
    pub drag: f32,
    /// The velocity of its current, in the collider's frame. The motion of its body adds to that.
    pub flow: D::Vector,
}

impl<D: Dim> Fluid<D> {
    /// Still, and with no drag.
    pub fn new(density: f32) -> Self {
        Self { density, drag: 0.0, flow: Default::default() }
    }

    /// With this [`drag`](#structfield.drag).
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// With this [`flow`](#structfield.flow).
    pub fn flow(self, flow: D::Vector) -> Self {
        Self { flow, ..self }
    }
}

/// What a collider does to the bodies inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region<D: Dim> {
    pub fluid: Option<Fluid<D>>,
    /// An acceleration, in the collider's frame.
    pub force_field: Option<D::Vector>,
}

impl<D: Dim> Region<D> {
    pub fn acts(&self) -> bool {
        self.fluid.is_some() || self.force_field.is_some()
    }

    /// For this collider.
    pub fn check(&self, collider_sim: &ColliderSim<D>) -> Result<()> {
        if let Some(fluid) = self.fluid {
            check::not_negative("fluid.density", fluid.density)?;
            check::not_negative("fluid.drag", fluid.drag)?;
            check::vector::<D>("fluid.flow", fluid.flow)?;
        }
        self.force_field.map(|acceleration| check::vector::<D>("force_field", acceleration)).transpose()?;
        if self.acts() && collider_sim.geometry.mesh.is_some() {
            let field = if self.fluid.is_some() { "fluid" } else { "force_field" };
            return Err(Error::invalid(field, "needs a shape with an inside, not a chain, a mesh or a height field"));
        }
        Ok(())
    }
}

impl<D: Dim> ColliderSim<D> {
    /// The part of it that is inside `region`, with both placed in the world. The moment is about its own origin,
    /// in world axes.
    pub fn part_inside(&self, at: &Placement<D>, region: &Self, region_at: &Placement<D>) -> Volume<D> {
        let (shape, around) = (self.geometry.convex(), region.geometry.convex());
        let frame = region_at.inverse().carry(at).frame();
        let toward = || from_point(&around, frame.origin, 0.0, f64::INFINITY).normal;
        let Some(planes) = around.planes_through(&shape, &frame, toward) else { return Volume::none() };
        let part = shape.part_within(&planes, self.volume());
        // The tangents of a small, round region hold more than it does.
        let is_overfull = region.geometry.has_mass() && part.size > region.volume().size;
        let share = if is_overfull { region.volume().size / part.size } else { 1.0 };
        Volume { size: part.size * share, moment: at.rotation.apply(part.moment) * share }
    }

    /// A vector of its own frame, in world axes, with its body placed `at`.
    pub fn turned_out(&self, vector: D::Vector, at: &Placement<D>) -> Vector<D> {
        at.rotation.after(self.local.rotation).apply(Vector::import(vector))
    }
}
