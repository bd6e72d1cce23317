//! A character's shape and measurements.

use carom::{ColliderRef, Dim, Probe, Shape};

use crate::error::Result;
use crate::space::{Vec3, widen};

/// The gap kept to other colliders, as a fraction of the width. The character passes over lower seams.
const SKIN: f32 = 0.01;

#[derive(Clone)]
pub struct Figure<D: Dim> {
    pub shape: Shape<D>,
    pub probe: Probe<D>,
    /// Along the collider's own y axis.
    pub height: f32,
    /// The smallest side of its bounding box.
    pub width: f32,
    /// The area or volume of its bounding box.
    pub bulk: f32,
    pub skin: f32,
}

impl<D: Dim> Figure<D> {
    pub fn of(collider: ColliderRef<'_, D>) -> Result<Self> {
        let shape = collider.shape();
        let probe = Probe::new(&shape)?;
        let (mut low, mut high) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        collider.outline(|from, to| {
            for end in [from, to].map(widen::<D>) {
                (low, high) = (low.min(end), high.max(end));
            }
        });
        let size = &(high - low).to_array()[..D::DIMENSIONS];
        let width = size.iter().copied().fold(f32::INFINITY, f32::min);
        Ok(Self { shape, probe, height: size[1], width, bulk: size.iter().product(), skin: SKIN * width })
    }
}

impl<D: Dim> std::fmt::Debug for Figure<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.shape.fmt(formatter)
    }
}
