//! Describes a collider before it is attached.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::body::MASS_RANGE;
use crate::dim::{Dim, Pose};
use crate::error::{self, Error, Result};
use crate::math::{D2, D3, Vector};
use crate::shapes::{Geometry, Polytope};
use crate::state::{Fixture, Layers, Material};
use crate::tuning::SMALLEST;

/// The solid that a collider fills, in its own frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<D: Dim> {
    /// A disk or a sphere.
    Ball {
        /// Its radius.
        radius: f32,
    },
    /// A rectangle or a box.
    Cuboid {
        /// Its full widths.
        size: D::Vector,
    },
    /// All points within a radius of a stretch of the y axis.
    Capsule {
        /// Its radius.
        radius: f32,
        /// The distance between the centres of its caps.
        length: f32,
    },
    /// The smallest convex polygon or polyhedron around some points.
    Hull {
        /// In any order: at most 65,536, of which at most 256 are corners of the hull.
        points: Arc<[D::Vector]>,
    },
}

impl<D: Dim> Shape<D> {
    pub(super) fn check(&self) -> Result<Geometry<D>> {
        Ok(match self {
            Self::Ball { radius } => Geometry::ball(error::size("radius", *radius)?),
            Self::Cuboid { size } => Geometry::cuboid(Vector::import(error::each("size", *size, error::size)?)),
            Self::Capsule { radius, length } => {
                Geometry::capsule(error::size("radius", *radius)?, error::not_negative("length", *length)?)
            }
            Self::Hull { points } => {
                let points: Vec<_> =
                    points.iter().map(|&point| error::vector("points", point)).collect::<Result<_>>()?;
                let hull = Geometry::hull(Polytope::hull(&points).map_err(|reason| Error::invalid("points", reason))?);
                if 2.0 * hull.convex().half_thickness() < SMALLEST.into() {
                    return Err(Error::invalid("points", format!("must make a hull at least {SMALLEST:?} thick")));
                }
                hull
            }
        })
    }
}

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
    layers: Layers,
    user_data: u64,
}

impl Collider<D2> {
    /// A rectangle of these full widths.
    pub fn cuboid(width: f32, height: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec2::new(width, height) })
    }
}

impl Collider<D3> {
    /// A box of these full widths.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec3::new(width, height, depth) })
    }
}

impl<D: Dim> Collider<D> {
    /// At its body's origin, with density 1, friction 0.5 and no restitution.
    pub fn new(shape: Shape<D>) -> Self {
        Self {
            shape,
            pose: Pose::default(),
            weight: Weight::Density(1.0),
            material: Material { friction: 0.5, restitution: 0.0, scatter: 0.0 },
            layers: Layers::default(),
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
        self
    }

    /// The speed of parting over the speed of closing. A pair uses the larger. Above 1 adds energy.
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// A bounce leaves at the same speed, but turned by a random angle of up to this many radians.
    /// A pair uses the larger. See [`World::set_seed`](crate::World::set_seed).
    pub fn scatter(mut self, radians: f32) -> Self {
        self.material.scatter = radians;
        self
    }

    /// Which colliders it meets.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// A number of your own, which the engine only hands back.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(super) fn check(&self) -> Result<Fixture<D>> {
        error::not_negative("friction", self.material.friction)?;
        error::not_negative("restitution", self.material.restitution)?;
        error::within("scatter", self.material.scatter, 0.0, PI)?;
        let mut fixture = Fixture::new(self.shape.check()?, error::placement(&self.pose)?, self.material);
        fixture.density = match self.weight {
            Weight::Density(density) => error::within("density", density, MASS_RANGE.0, MASS_RANGE.1)?,
            Weight::Mass(mass) => error::within("mass", mass, MASS_RANGE.0, MASS_RANGE.1)? / fixture.mass().mass,
        };
        (fixture.layers, fixture.user_data) = (self.layers, self.user_data);
        Ok(fixture)
    }
}
