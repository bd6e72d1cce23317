//! The model as a JSON Schema. Structs and enums derive theirs; these are the types that are read by hand.

use std::borrow::Cow;

use carom::Preset;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::{CurveFile, JointFields, JointFile, JointKindFile, PresetFile, SceneFile};
use crate::values::{LONGEST_VECTOR, List, Numbers, Real, Triangle, Whole};

/// In draft 7, which is the newest that every editor understands.
pub fn json_schema() -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(add_spellings));
    format!("{:#}", settings.into_generator().into_root_schema_for::<SceneFile>().as_value())
}

/// Matches `turn_x`, `TurnX` and `TURN_X`.
fn in_any_case<'a>(variants: impl IntoIterator<Item = &'a str>) -> String {
    let spellings = variants.into_iter().flat_map(|variant| {
        let capitalised = variant.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        [variant.to_owned(), capitalised, variant.to_uppercase()]
    });
    format!("^({})$", spellings.collect::<Vec<_>>().join("|"))
}

/// Schemars passes over serde's aliases. They are matched by pattern, so that an editor offers each name once.
fn add_spellings(schema: &mut Schema) {
    if let Some(Value::Array(names)) = schema.remove("enum") {
        schema.insert("pattern".into(), in_any_case(names.iter().filter_map(Value::as_str)).into());
        schema.insert("examples".into(), names.into());
    }
    // A variant with fields is an object of one property.
    for variant in schema.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some((name, fields)) = variant["properties"].as_object().and_then(|only| only.iter().next()) {
            *variant = json!({
                "type": "object", "minProperties": 1, "maxProperties": 1, "additionalProperties": false,
                "properties": {name: fields}, "patternProperties": {in_any_case([name.as_str()]): fields},
            });
        }
    }
}

macro_rules! schemas {
    ($([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr;)*) => {$(
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

schemas! {
    [] Real, |_| json_schema!({"type": "number"});
    [T] Whole<T>, |_| json_schema!({"type": "integer", "minimum": 0, "maximum": Self::LARGEST});
    [] Triangle, |generator| generator.subschema_for::<[Whole<u32>; 3]>();
    [] Numbers, |_| {
        json_schema!({"type": ["number", "array"], "items": {"type": "number"}, "minItems": 2, "maxItems": LONGEST_VECTOR})
    };
    [T: JsonSchema, const LONGEST: usize] List<T, LONGEST>, |generator| generator.subschema_for::<Vec<T>>();
    [] CurveFile, |generator| json_schema!({"type": ["number", "array"], "items": generator.subschema_for::<[Real; 2]>()});
    [] PresetFile, |_| json_schema!({"type": "string", "enum": Preset::ALL.iter().map(|preset| preset.name()).collect::<Vec<_>>()});
    [] JointFile, |generator| {
        let (kinds, fields) = (JointKindFile::json_schema(generator), generator.subschema_for::<JointFields>());
        let kinds = kinds.as_value()["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
        json_schema!({"oneOf": kinds.map(|kind| json!({"properties": {kind: fields}})).collect::<Vec<_>>()})
    };
}
