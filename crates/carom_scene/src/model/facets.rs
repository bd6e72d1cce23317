//! A material for each line, triangle or cell of a level.

use serde::Deserialize;

use super::CombineFile;
use crate::limits::{Counted, MAX_PALETTE};
use crate::values::{List, Real, Whole};

impl Counted for FacetMaterialFile {}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "FacetMaterials", deny_unknown_fields, expecting = "`palette` and `indices`")]
pub struct FacetMaterialsFile {
    pub palette: List<FacetMaterialFile, MAX_PALETTE>,
    pub indices: List<Whole<u8>>,
}

/// A field that is left out is the collider's.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "FacetMaterial", deny_unknown_fields, expecting = "a material")]
pub struct FacetMaterialFile {
    pub hole: Option<bool>,
    pub friction: Option<Real>,
    pub restitution: Option<Real>,
    pub scatter: Option<Real>,
    pub grip: Option<Real>,
    pub rolling_resistance: Option<Real>,
    pub spin_resistance: Option<Real>,
    pub friction_rule: Option<CombineFile>,
    pub restitution_rule: Option<CombineFile>,
    pub material: Option<String>,
}
