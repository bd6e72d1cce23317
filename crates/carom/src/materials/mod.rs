//! What surfaces are made of, and what two of them make together.

mod curve;
mod friction_map;
mod material;
mod material_map;

pub use curve::Curve;
pub(crate) use curve::FrictionCurve;
pub use friction_map::FrictionMap;
pub use material::Combine;
pub(crate) use material::{Material, Overrides};
pub use material_map::FacetMaterial;
pub(crate) use material_map::MaterialMap;
