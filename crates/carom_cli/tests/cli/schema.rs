//! `carom schema` agrees with the reader.

use std::fs;

use carom_scene::Scene;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Desk, output};

/// Checks the keywords of JSON Schema that ours uses, and fails on any other.
struct Validator(Value);

impl Validator {
    fn new() -> Self {
        Self(output(Desk::with("").carom("schema")).parse().unwrap())
    }

    fn accepts(&self, scene: &Value) -> bool {
        self.holds(&self.0, scene)
    }

    fn holds(&self, schema: &Value, value: &Value) -> bool {
        let (items, fields) = (value.as_array(), value.as_object());
        let each_field = || fields.into_iter().flatten();
        let patterned = |name| schema["patternProperties"].as_object()?.iter().find(|(pattern, _)| fits(pattern, name));
        schema.as_object().unwrap().iter().all(|(keyword, rule)| {
            let passes = || rule.as_array().unwrap().iter().filter(|schema| self.holds(schema, value)).count();
            let size = match keyword.get(3..) {
                Some("Items") => items.map(|items| items.len() as f64),
                Some("Properties") => fields.map(|fields| fields.len() as f64),
                _ => value.as_f64(),
            };
            match keyword.as_str() {
                "$schema" | "definitions" | "title" | "description" | "examples" => true,
                "$ref" => self.holds(self.0.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value),
                "anyOf" => passes() > 0,
                "oneOf" => passes() == 1,
                "type" => rule.as_array().map_or(is_a(rule, value), |kinds| kinds.iter().any(|kind| is_a(kind, value))),
                "pattern" => value.as_str().is_none_or(|text| fits(rule.as_str().unwrap(), text)),
                "minimum" | "minItems" | "minProperties" => size.is_none() || size >= rule.as_f64(),
                "maximum" | "maxItems" | "maxProperties" => size <= rule.as_f64(),
                "items" => items.into_iter().flatten().all(|item| self.holds(rule, item)),
                "required" => rule.as_array().unwrap().iter().all(|name| value.get(name.as_str().unwrap()).is_some()),
                "properties" => each_field().all(|(name, field)| rule.get(name).is_none_or(|it| self.holds(it, field))),
                "patternProperties" => {
                    each_field().all(|(name, field)| patterned(name).is_none_or(|it| self.holds(it.1, field)))
                }
                "additionalProperties" if rule == false => {
                    each_field().all(|(name, _)| schema["properties"].get(name).is_some() || patterned(name).is_some())
                }
                _ => panic!("the keyword {keyword} is new"),
            }
        })
    }
}

/// Every pattern is of the form `^(a|b)$`.
fn fits(pattern: &str, text: &str) -> bool {
    pattern.strip_prefix("^(").and_then(|it| it.strip_suffix(")$")).unwrap().split('|').any(|word| word == text)
}

fn is_a(kind: &Value, value: &Value) -> bool {
    match value {
        Value::Null => kind == "null",
        Value::Bool(_) => kind == "boolean",
        Value::Number(number) => kind == "number" || kind == "integer" && number.as_f64().unwrap().fract() == 0.0,
        Value::String(_) => kind == "string",
        Value::Array(_) => kind == "array",
        Value::Object(_) => kind == "object",
    }
}

/// The scenes in a folder, all as JSON.
fn scenes(folder: &str) -> Vec<Value> {
    /// Inside an untagged enum, `ron` gives variants the form that they have in JSON.
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Converted {
        Json(Value),
    }
    let convert =
        |text: String| text.parse().unwrap_or_else(|_| ron::from_str(&text).map(|Converted::Json(it)| it).unwrap());
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    files.map(|path| convert(fs::read_to_string(path).unwrap())).collect()
}

/// They use every field.
const FIXTURES: &str = "../carom_scene/tests/fixtures";

#[test]
fn the_fixtures_and_the_shipped_scenes_fit_the_schema() {
    let validator = Validator::new();
    for mut scene in [FIXTURES, "../../scenes"].into_iter().flat_map(scenes) {
        scene["$schema"] = "scene.schema.json".into();
        Scene::parse(&scene.to_string(), "../../scenes/converted.json").unwrap();
        assert!(validator.accepts(&scene), "{scene}");
    }
}

/// The JSON pointer to each value inside this one. Of a long list, the first few will do.
fn places(value: &Value, at: &str) -> Vec<String> {
    let fields = value.as_object().into_iter().flatten().map(|(name, field)| (format!("{at}/{name}"), field));
    let items =
        (0..).zip(value.as_array().into_iter().flatten()).take(3).map(|(index, item)| (format!("{at}/{index}"), item));
    fields.chain(items).flat_map(|(at, inner)| places(inner, &at)).chain([at.into()]).collect()
}

#[test]
fn the_schema_refuses_a_value_of_the_wrong_form_exactly_when_the_parser_does() {
    let (validator, mut refused) = (Validator::new(), 0);
    for scene in scenes(FIXTURES) {
        for place in places(&scene, "") {
            for wrong in [json!(null), json!(true), json!("text"), json!({"misspelt": 1})] {
                let mut changed = scene.clone();
                *changed.pointer_mut(&place).unwrap() = wrong;
                // Only the parser's errors have a line. The rest are about values, which a schema leaves alone.
                let parses = Scene::from_json(&changed.to_string()).err().is_none_or(|error| error.line().is_none());
                assert_eq!(validator.accepts(&changed), parses, "{place} in {changed}");
                refused += usize::from(!parses);
            }
        }
    }
    assert!(refused > 500, "{refused}");
}
