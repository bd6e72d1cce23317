//! Turns the parsers' errors into causes that a scene's author can act on.

use crate::Error;

/// The share of its letters that a word must have right to count as a misspelling.
const MISSPELLING_LIKENESS: f64 = 0.6;
const ENDS_EARLY: &str = "the text ends early; is a closing bracket or quote missing?";

pub fn from_ron(error: ron::error::SpannedError) -> Error {
    use ron::Error as Ron;
    let mut position = error.span.end;
    let cause = match error.code {
        Ron::NoSuchStructField { expected, found, .. } => {
            position = error.span.start;
            unknown("field", &found, expected)
        }
        Ron::NoSuchEnumVariant { expected, found, .. } => {
            position = error.span.start;
            unknown_variant(&found, expected)
        }
        Ron::MissingStructField { field, .. } => format!("missing field `{field}`"),
        Ron::DuplicateStructField { field, .. } => format!("duplicate field `{field}`"),
        Ron::ExpectedComma => "expected a comma or a closing bracket".to_owned(),
        Ron::SuggestRawIdentifier(found) => format!("expected a field's name, found `{found}`"),
        Ron::InvalidValueForType { expected, found } if found == "a unit value" => {
            format!("expected {expected}")
        }
        Ron::ExceededRecursionLimit => "the brackets are nested too deeply".to_owned(),
        Ron::Eof | Ron::ExpectedStringEnd => ENDS_EARLY.to_owned(),
        Ron::ExpectedIdentifier => "expected a name without quotes, or a closing bracket".to_owned(),
        other => {
            let mut message = other.to_string();
            if let Some(initial) = message.get_mut(..1) {
                initial.make_ascii_lowercase();
            }
            message
        }
    };
    Error::new(cause).at(position.line, position.col)
}

pub fn from_json(error: serde_json::Error) -> Error {
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let message = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
    // `serde_json` keeps only serde's sentence: "unknown field `x`, expected one of `a`, `b`".
    let quoted = |start: &str| {
        let (found, choices) = message.strip_prefix(start)?.rsplit_once("`, expected ")?;
        let choices: Vec<_> = choices.split('`').skip(1).step_by(2).collect();
        Some((found, choices))
    };
    let cause = if error.is_eof() {
        ENDS_EARLY.to_owned()
    } else if let Some((found, choices)) = quoted("unknown field `") {
        unknown("field", found, &choices)
    } else if let Some((found, choices)) = quoted("unknown variant `") {
        unknown_variant(found, &choices)
    } else if message.ends_with("expected struct variant") {
        r#"a shape or a joint is written like {"ball": {...}}"#.to_owned()
    } else if message.ends_with("expected unit") {
        r#"a name that has no fields is written bare, like "half_space""#.to_owned()
    } else if message == "expected value" {
        "unexpected text; check the value's form, its quotes and its brackets".to_owned()
    } else {
        message.to_owned()
    };
    Error::new(cause).at(line, column.max(1))
}

/// `HeightField` and `HEIGHT_FIELD` both become `height_field`.
pub fn snake_case(variant: &str) -> String {
    let words = variant.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    words.map(String::from_utf8_lossy).collect::<Vec<_>>().join("_").to_lowercase()
}

fn unknown_variant(found: &str, choices: &[&str]) -> String {
    unknown(&format!("name `{found}`"), found, choices)
}

fn unknown(what: &str, found: &str, choices: &[&str]) -> String {
    // A scene's variants are listed in three spellings; one will do.
    let is_lower = |choice: &&str| !choice.contains(char::is_uppercase);
    let has_lower = choices.iter().any(is_lower);
    let choices = choices.iter().filter(|choice| (is_lower(choice) || !has_lower) && !choice.starts_with('$'));
    /// Bounds the work of comparing; no field is half as long.
    const LONGEST_WORD: usize = 64;
    let found: String = found.to_lowercase().chars().take(LONGEST_WORD).collect();
    let nearest = choices
        .clone()
        .map(|choice| (likeness(&found, &choice.to_lowercase()), choice))
        .filter(|(likeness, _)| *likeness >= MISSPELLING_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((_, choice)) => format!("unknown {what}; did you mean `{choice}`?"),
        None => {
            let choices: Vec<_> = choices.map(|choice| format!("`{choice}`")).collect();
            format!("unknown {what}; expected {}", choices.join(", "))
        }
    }
}

fn likeness(found: &str, choice: &str) -> f64 {
    /// `pos` and `vel` are abbreviations; `p` could be anything.
    const SHORTEST_ABBREVIATION: usize = 3;
    let likeness = strsim::normalized_damerau_levenshtein(found, choice);
    if found.len() >= SHORTEST_ABBREVIATION && choice.starts_with(found) {
        likeness.max(MISSPELLING_LIKENESS)
    } else {
        likeness
    }
}
