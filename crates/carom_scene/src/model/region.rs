//! Fluids and force fields, as they are written.

use serde::Deserialize;

use crate::values::{Numbers, Real};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Fluid", deny_unknown_fields, expecting = "`density`, and perhaps `drag` and `flow`")]
pub struct FluidFile {
    pub density: Real,
    pub drag: Option<Real>,
    pub flow: Option<Numbers>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "ForceField", deny_unknown_fields, expecting = "`acceleration`")]
pub struct ForceFieldFile {
    pub acceleration: Numbers,
}
