//! A table's file. Lengths are millimetres there and metres here; `docs/pinball.md` lists every field.

use super::path::{Line, Outline, length, point};
use crate::rules::{
    data::{Content, list, name, within},
    numbers::heading,
    prelude::*,
};
use carom_scene::Format;
use serde::{Deserialize, Deserializer, de};

/// Where everything is. The player stands at low y, and a ball that falls below y = 0 has drained.
#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Table {
    #[serde(rename = "version")]
    _version: f32,
    /// Its best score is kept under this.
    #[serde(deserialize_with = "name")]
    pub name: String,
    /// In degrees.
    #[serde(deserialize_with = "within::<_, 1, 30>")]
    pub slope: f32,
    /// The wall around everything.
    pub outline: Outline,
    /// The middle of the plunger's tip, at rest.
    #[serde(deserialize_with = "plunger")]
    pub plunger: Vec2,
    /// Its flippers.
    #[serde(deserialize_with = "list::<_, _, 1, 8>")]
    pub flippers: Vec<Flipper>,
    /// Thin guides of steel.
    #[serde(default, deserialize_with = "list::<_, _, 0, 64>")]
    pub rails: Vec<Line>,
    /// Solid shapes with walls of steel.
    #[serde(default, deserialize_with = "list::<_, _, 0, 16>")]
    pub islands: Vec<Outline>,
    /// Rubber posts.
    #[serde(default, deserialize_with = "list::<_, _, 0, 64>")]
    pub posts: Vec<Disc>,
    /// They kick away a ball that touches them.
    #[serde(default, deserialize_with = "list::<_, _, 0, 16>")]
    pub bumpers: Vec<Disc>,
    /// Rubber triangles, one side of which kicks.
    #[serde(default, deserialize_with = "list::<_, _, 0, 8>")]
    pub slingshots: Vec<Slingshot>,
    /// One-way gates, which are solid from the front.
    #[serde(default, deserialize_with = "list::<_, _, 0, 8>")]
    pub gates: Vec<Face>,
    /// Rows of drop targets, which fall when hit from the front.
    #[serde(default, deserialize_with = "list::<_, _, 0, 4>")]
    pub banks: Vec<Face>,
    /// Rollover switches.
    #[serde(default, deserialize_with = "list::<_, _, 0, 16>")]
    pub lanes: Vec<Lane>,
    /// Switches that count a ball on its way up the table.
    #[serde(default, deserialize_with = "list::<_, _, 0, 4>")]
    pub orbits: Vec<Orbit>,
}

impl Content for Table {
    const FORMAT: Format = crate::files::format("table", 1);
    const BUILT_IN: &str = include_str!("moonshot.ron");
}

impl Table {
    /// All of it that is above the drain.
    pub fn bounds(&self) -> Rect {
        self.outline.points.iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(point.with_y(point.y.max(0.0))))
    }

    /// The indices of the lanes that have a letter.
    pub fn lettered(&self) -> Vec<usize> {
        (0..self.lanes.len()).filter(|&lane| self.lanes[lane].letter.is_some()).collect()
    }
}

fn plunger<'de, D: Deserializer<'de>>(input: D) -> Result<Vec2, D::Error> {
    let tip = point(input)?;
    let clear = tip.y >= super::machine::STROKE;
    clear.then_some(tip).ok_or_else(|| de::Error::custom("needs a y of 50 or more, or pulling it would drain the ball"))
}

/// Which button works a flipper, and which way it turns.
#[derive(Deserialize, Clone, Copy, Debug, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// It points right, and flips anticlockwise.
    Left,
    /// Its mirror image.
    Right,
}

impl Side {
    /// 1 for the left and -1 for the right.
    pub fn sign(self) -> f32 {
        [1.0, -1.0][self as usize]
    }
}

/// A bat on a hinge.
#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Flipper {
    pub side: Side,
    #[serde(deserialize_with = "point")]
    pub pivot: Vec2,
    /// Degrees below level, at rest.
    #[serde(deserialize_with = "within::<_, -90, 90>")]
    pub droop: f32,
}

impl Flipper {
    /// Where it points at rest.
    pub fn direction(&self) -> Vec2 {
        heading(-self.droop.to_radians()) * vec2(self.side.sign(), 1.0)
    }
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Disc {
    #[serde(deserialize_with = "point")]
    pub at: Vec2,
    #[serde(deserialize_with = "length::<_, 2, 100>")]
    pub radius: f32,
}

/// A straight stretch. Its front is on the right of someone who walks along it.
#[derive(Deserialize, Clone, Copy)]
#[serde(try_from = "Ends")]
pub struct Face {
    pub from: Vec2,
    pub to: Vec2,
}

#[derive(Deserialize)]
#[serde(rename = "Face", deny_unknown_fields)]
struct Ends {
    #[serde(deserialize_with = "point")]
    from: Vec2,
    #[serde(deserialize_with = "point")]
    to: Vec2,
}

impl TryFrom<Ends> for Face {
    type Error = &'static str;

    fn try_from(Ends { from, to }: Ends) -> Result<Self, Self::Error> {
        let good = (0.02..=0.3).contains(&from.distance(to));
        good.then_some(Self { from, to }).ok_or("`from` and `to` must be 20 to 300 mm apart")
    }
}

impl Face {
    /// The width of a drop target, with its share of the gaps.
    const TARGET: f32 = 0.03;

    /// The way that it looks.
    pub fn front(self) -> Vec2 {
        (self.from - self.to).normalize().perp()
    }

    pub fn middle(self) -> Vec2 {
        self.from.midpoint(self.to)
    }

    /// As a bank: its drop targets.
    pub fn targets(self) -> impl Iterator<Item = Self> {
        let count = (self.from.distance(self.to) / Self::TARGET).round();
        let edge = move |index: u8| self.from.lerp(self.to, f32::from(index) / count);
        (0..count as u8).map(move |index| Self { from: edge(index), to: edge(index + 1) })
    }
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Slingshot {
    /// The side that kicks.
    pub face: Face,
    /// Its third corner.
    #[serde(deserialize_with = "point")]
    pub back: Vec2,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    #[serde(deserialize_with = "point")]
    pub at: Vec2,
    #[serde(default, deserialize_with = "letter")]
    pub letter: Option<char>,
}

fn letter<'de, D: Deserializer<'de>>(input: D) -> Result<Option<char>, D::Error> {
    match String::deserialize(input)?.as_bytes() {
        &[letter] if letter.is_ascii_alphanumeric() => Ok(Some(letter.to_ascii_uppercase().into())),
        _ => Err(de::Error::custom("must be one letter from A to Z, or a digit")),
    }
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Orbit {
    #[serde(deserialize_with = "point")]
    pub at: Vec2,
    /// The lamps that show the way in.
    pub arrows: Face,
}
