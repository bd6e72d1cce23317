//! What a real ball needs: curves, friction maps and presets.

use std::fmt;
use std::sync::LazyLock;

use carom::Preset;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::limits::MAX_CURVE_POINTS;
use crate::values::{List, Numbers, Real, visit_numbers};
use crate::wording::snake_case;

/// A coefficient that is one number, or that varies.
pub enum CurveFile {
    Constant(Real),
    Points(List<Numbers, MAX_CURVE_POINTS>),
}

impl<'de> Deserialize<'de> for CurveFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CurveVisitor;
        impl<'de> Visitor<'de> for CurveVisitor {
            type Value = CurveFile;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number or a list of points such as [[0, 0.5], [30, 0.25]]")
            }

            visit_numbers!(CurveFile::Constant);

            fn visit_seq<A: SeqAccess<'de>>(self, points: A) -> Result<CurveFile, A::Error> {
                List::deserialize(SeqAccessDeserializer::new(points)).map(CurveFile::Points)
            }
        }
        deserializer.deserialize_any(CurveVisitor)
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "FrictionMap", deny_unknown_fields, expecting = "`low`, `high`, `counts` and `values`")]
pub struct FrictionMapFile {
    pub low: Numbers,
    pub high: Numbers,
    pub counts: Numbers,
    pub values: List<Real>,
}

/// One of the engine's presets, written like any other variant.
#[derive(Clone, Copy)]
pub struct PresetFile(pub Preset);

static PRESET_NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| Preset::ALL.iter().map(|preset| preset.name()).collect());

impl<'de> Deserialize<'de> for PresetFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Preset", &PRESET_NAMES, PresetName)
    }
}

struct PresetName;

impl<'de> Visitor<'de> for PresetName {
    type Value = PresetFile;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of a preset")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<PresetFile, A::Error> {
        let (preset, fields) = variant.variant_seed(self)?;
        fields.unit_variant().map(|()| preset)
    }

    fn visit_str<E: Error>(self, written: &str) -> Result<PresetFile, E> {
        let name = snake_case(written);
        let found = Preset::ALL.iter().find(|preset| preset.name() == name);
        found.copied().map(PresetFile).ok_or_else(|| E::unknown_variant(written, &PRESET_NAMES))
    }
}

impl<'de> DeserializeSeed<'de> for PresetName {
    type Value = PresetFile;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<PresetFile, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}
