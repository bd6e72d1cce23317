//! Ropes, nets and cloth, as they are written.

use serde::Deserialize;

use super::LayersFile;
use crate::limits::{Counted, Counter};
use crate::values::{Numbers, Real};

impl Counted for NetFile {
    const COUNTER: Counter = Counter::Bodies;
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Net", deny_unknown_fields, expecting = "a net")]
pub struct NetFile {
    pub name: Option<String>,
    pub shape: NetShapeFile,
    pub mesh: Real,
    pub tied: Option<TiedFile>,
    pub holder: Option<String>,
    pub mass: Option<Real>,
    pub damping: Option<Real>,
    pub friction: Option<Real>,
    pub layers: Option<LayersFile>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum NetShapeFile {
    #[serde(alias = "Rope", alias = "ROPE")]
    Rope { from: Numbers, to: Numbers },
    #[serde(alias = "Sheet", alias = "SHEET")]
    Sheet { corner: Numbers, along: Numbers, across: Numbers },
    #[serde(alias = "Hoop", alias = "HOOP")]
    Hoop { centre: Numbers, drop: Numbers, top: Real, bottom: Real },
    #[serde(alias = "Goal", alias = "GOAL")]
    Goal { corner: Numbers, width: Option<Numbers>, height: Numbers, depth: Numbers },
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TiedFile {
    #[serde(alias = "Nowhere", alias = "NOWHERE")]
    Nowhere,
    #[serde(alias = "Start", alias = "START")]
    Start,
    #[serde(alias = "Ends", alias = "ENDS")]
    Ends,
    #[serde(alias = "Corners", alias = "CORNERS")]
    Corners,
    #[serde(alias = "Rim", alias = "RIM")]
    Rim,
}
