//! A file of levels. `docs/breakout.md` describes it.

use crate::rules::{
    data::{Content, list, name, within},
    prelude::*,
};
use carom_scene::Format;
use serde::{Deserialize, Deserializer, Serialize, de};

/// Bricks across the court.
pub const COLUMNS: usize = 13;
/// The lowest leaves room to see the ball coming.
const MAX_ROWS: usize = 18;
/// Red, orange, yellow, green, blue and violet.
const COLOURS: &str = "roygbv";

/// The levels of a game, in order.
#[derive(Deserialize, Clone)]
#[serde(rename = "Set", deny_unknown_fields)]
pub struct Levels {
    #[serde(rename = "version")]
    _version: f32,
    /// Their best score is kept under this.
    #[serde(deserialize_with = "name")]
    pub name: String,
    /// At least one.
    #[serde(deserialize_with = "list::<_, _, 1, 99>")]
    pub levels: Vec<Level>,
}

impl Content for Levels {
    const FORMAT: Format = crate::files::format("set of levels", 1);
    const BUILT_IN: &str = include_str!("levels.ron");
}

/// A wall of bricks.
#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// Shown as it starts.
    #[serde(deserialize_with = "name")]
    pub name: String,
    /// Of a ball that has just been served, in brick heights a second.
    #[serde(deserialize_with = "within::<_, 5, 200>")]
    pub speed: f32,
    /// Each with its column and its row from the top.
    #[serde(rename = "rows", deserialize_with = "bricks")]
    pub bricks: Vec<(IVec2, Kind)>,
}

/// What a brick is made of.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// One hit breaks it. The number is its colour.
    Plain(u8),
    /// It takes two.
    Tough(u8),
    /// It holds more balls.
    Prize,
    /// It takes its eight neighbours with it.
    Bomb,
    /// It never breaks.
    Steel,
}

/// Whether any level could have this brick.
pub(super) fn could_hold(cell: IVec2, kind: Kind) -> bool {
    let is_painted = !matches!(kind, Kind::Plain(colour) | Kind::Tough(colour) if usize::from(colour) >= COLOURS.len());
    is_painted && (0..COLUMNS as i32).contains(&cell.x) && (0..MAX_ROWS as i32).contains(&cell.y)
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Row(Vec<Option<Kind>>);

impl TryFrom<String> for Row {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let cell = |sign: char| match (sign, COLOURS.find(sign.to_ascii_lowercase())) {
            ('.' | ' ', _) => Ok(None),
            ('?', _) => Ok(Some(Kind::Prize)),
            ('*', _) => Ok(Some(Kind::Bomb)),
            ('#', _) => Ok(Some(Kind::Steel)),
            (_, Some(colour)) => Ok(Some(if sign.is_lowercase() { Kind::Plain } else { Kind::Tough }(colour as u8))),
            _ => Err(format!("{sign:?} is no brick; expected one of `{COLOURS}`, their capitals, or `?*#.`")),
        };
        match text.chars().map(cell).collect::<Result<Vec<_>, _>>()? {
            cells if cells.len() == COLUMNS => Ok(Self(cells)),
            cells => Err(format!("must have {COLUMNS} characters, not {}", cells.len())),
        }
    }
}

/// Refuses a level that could not be cleared.
fn bricks<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<(IVec2, Kind)>, D::Error> {
    let rows: Vec<Row> = list::<_, _, 1, MAX_ROWS>(input)?;
    let cells =
        rows.iter().zip(0..).flat_map(|(row, y)| row.0.iter().zip(0..).map(move |(kind, x)| (ivec2(x, y), *kind)));
    let bricks: Vec<_> = cells.clone().filter_map(|(cell, kind)| Some((cell, kind?))).collect();

    // A flood fill from below, which only steel stops.
    let mut dry: Vec<_> = cells.filter(|cell| cell.1 != Some(Kind::Steel)).collect();
    let mut wet: Vec<_> = (0..COLUMNS as i32).map(|x| ivec2(x, rows.len() as i32)).collect();
    while let Some(from) = wet.pop() {
        wet.extend(dry.extract_if(.., |(cell, _)| cell.manhattan_distance(from) == 1).map(|(cell, _)| cell));
    }
    if let Some((cell, _)) = dry.iter().find(|cell| cell.1.is_some()) {
        let (row, column) = (cell.y + 1, cell.x + 1);
        return Err(de::Error::custom(format!("steel walls in the brick at row {row}, column {column}")));
    }
    let breakable = bricks.iter().any(|brick| brick.1 != Kind::Steel);
    breakable.then_some(bricks).ok_or_else(|| de::Error::custom("has no brick to break"))
}
