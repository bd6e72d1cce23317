//! A joint as it is written. Every kind shares one set of fields, and building refuses those that
//! a kind lacks.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::values::{Numbers, Real};

/// `Hinge(a: ..)` in RON, `{"hinge": {"a": ..}}` in JSON.
pub struct JointFile<Fields = Box<JointFields>> {
    pub kind: JointKindFile,
    pub fields: Fields,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum JointKindFile {
    #[serde(alias = "Hinge", alias = "HINGE")]
    Hinge,
    #[serde(alias = "Ball", alias = "BALL")]
    Ball,
    #[serde(alias = "Slider", alias = "SLIDER")]
    Slider,
    #[serde(alias = "Weld", alias = "WELD")]
    Weld,
    #[serde(alias = "Wheel", alias = "WHEEL")]
    Wheel,
    #[serde(alias = "Rod", alias = "ROD")]
    Rod,
    #[serde(alias = "Rope", alias = "ROPE")]
    Rope,
    #[serde(alias = "Spring", alias = "SPRING")]
    Spring,
    #[serde(alias = "Drag", alias = "DRAG")]
    Drag,
    #[serde(alias = "Generic", alias = "GENERIC")]
    Generic,
    #[serde(alias = "Gear", alias = "GEAR")]
    Gear,
    #[serde(alias = "Pulley", alias = "PULLEY")]
    Pulley,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Joint", deny_unknown_fields)]
pub struct JointFields {
    pub name: Option<String>,
    pub a: Option<String>,
    pub b: Option<String>,
    pub body: Option<String>,
    pub anchor: Option<Numbers>,
    pub anchor_a: Option<Numbers>,
    pub anchor_b: Option<Numbers>,
    pub target: Option<Numbers>,
    pub axis: Option<Numbers>,
    pub direction: Option<Numbers>,
    pub length: Option<Real>,
    pub limits: Option<Numbers>,
    pub motor: Option<MotorFile>,
    pub stiffness: Option<Real>,
    pub damping: Option<Real>,
    pub cone: Option<Real>,
    pub break_force: Option<Real>,
    pub break_torque: Option<Real>,
    pub collide: Option<bool>,
    pub enabled: Option<bool>,
    pub swing_stiffness: Option<Real>,
    pub swing_damping: Option<Real>,
    pub frame_a: Option<FrameFile>,
    pub frame_b: Option<FrameFile>,
    pub freedoms: Option<Box<FreedomsFile>>,
    pub steering: Option<DriveFile>,
    pub first: Option<String>,
    pub second: Option<String>,
    pub over_a: Option<Numbers>,
    pub over_b: Option<Numbers>,
    pub ratio: Option<Real>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Frame", deny_unknown_fields, expecting = "`position` and `rotation`")]
pub struct FrameFile {
    pub position: Option<Numbers>,
    pub rotation: Option<Numbers>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    rename = "Freedoms",
    deny_unknown_fields,
    expecting = "the freedoms that are not locked, such as `x` or `turn_z`"
)]
pub struct FreedomsFile {
    pub x: Option<DriveFile>,
    pub y: Option<DriveFile>,
    pub z: Option<DriveFile>,
    pub turn_x: Option<DriveFile>,
    pub turn_y: Option<DriveFile>,
    pub turn_z: Option<DriveFile>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    rename = "Drive",
    deny_unknown_fields,
    expecting = "any of `limits`, `motor`, `stiffness`, `damping` and `target`"
)]
pub struct DriveFile {
    pub limits: Option<Numbers>,
    pub motor: Option<MotorFile>,
    pub stiffness: Option<Real>,
    pub damping: Option<Real>,
    pub target: Option<Real>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Motor", deny_unknown_fields, expecting = "`speed` and `max_torque` or `max_force`")]
pub struct MotorFile {
    pub speed: Real,
    pub max_torque: Option<Real>,
    pub max_force: Option<Real>,
}

// A derived enum would have to repeat the fields in every variant.
impl<'de, Fields: Deserialize<'de>> Deserialize<'de> for JointFile<Fields> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Joint", &[], JointVisitor { kind: None, fields: std::marker::PhantomData })
    }
}

/// Visits the variant, and then, knowing its kind, the fields.
struct JointVisitor<Fields> {
    kind: Option<JointKindFile>,
    fields: std::marker::PhantomData<Fields>,
}

impl<'de, Fields: Deserialize<'de>> Visitor<'de> for JointVisitor<Fields> {
    type Value = JointFile<Fields>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a joint's kind and its fields")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, joint: A) -> Result<Self::Value, A::Error> {
        let (kind, fields) = joint.variant()?;
        fields.struct_variant(&[], Self { kind: Some(kind), ..self })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        let kind = self.kind.ok_or_else(|| serde::de::Error::custom("a joint's kind is missing"))?;
        Ok(JointFile { kind, fields: Fields::deserialize(MapAccessDeserializer::new(fields))? })
    }
}
