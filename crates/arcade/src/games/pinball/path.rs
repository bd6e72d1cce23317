//! Points, lines and outlines as a table's file gives them: in millimetres, with corners that may be rounded.

use crate::rules::{
    data::{list, within},
    numbers::heading,
    prelude::*,
};
use bevy_carom::d2::{Collider, Shape};
use serde::{Deserialize, Deserializer};

/// In metres.
pub const MM: f32 = 0.001;
/// How far a curve turns at each of its sides. A ball loses a little speed at every one.
const TURN_PER_SIDE: f32 = 3.0_f32.to_radians();
const MAX_CORNERS: usize = 32;

/// Millimetres in a range, as metres.
pub fn length<'de, D: Deserializer<'de>, const LOW: i16, const HIGH: i16>(input: D) -> Result<f32, D::Error> {
    within::<D, LOW, HIGH>(input).map(|millimetres| millimetres * MM)
}

#[derive(Deserialize, Clone, Copy)]
#[serde(transparent)]
struct Coordinate(#[serde(deserialize_with = "length::<_, -200, 2000>")] f32);

/// `(x, y)`.
pub fn point<'de, D: Deserializer<'de>>(input: D) -> Result<Vec2, D::Error> {
    Deserialize::deserialize(input).map(|(Coordinate(x), Coordinate(y))| vec2(x, y))
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
enum Corner {
    To(Coordinate, Coordinate),
    Round(Coordinate, Coordinate, #[serde(deserialize_with = "length::<_, 1, 1000>")] f32),
}

impl Corner {
    fn point(self) -> Vec2 {
        let (Self::To(x, y) | Self::Round(x, y, _)) = self;
        vec2(x.0, y.0)
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Corners(#[serde(deserialize_with = "list::<_, _, 2, MAX_CORNERS>")] Vec<Corner>);

/// A line through two or more points, in metres.
#[derive(Deserialize, Clone)]
#[serde(try_from = "Corners")]
pub struct Line(Vec<Vec2>);

impl std::ops::Deref for Line {
    type Target = Vec<Vec2>;

    fn deref(&self) -> &Vec<Vec2> {
        &self.0
    }
}

impl TryFrom<Corners> for Line {
    type Error = String;

    fn try_from(Corners(corners): Corners) -> Result<Self, String> {
        /// Curves that meet may overlap by this much, so that a file can give round numbers.
        const SLACK: f32 = 0.5 * MM;

        let [Corner::To(..), .., Corner::To(..)] = corners[..] else {
            return Err("must begin and end with `to`, since only a corner can be round".into());
        };
        let mut points = vec![corners[0].point()];
        for (index, pair) in corners.windows(2).enumerate() {
            let (number, before, corner) = (index + 2, pair[0].point(), pair[1].point());
            if before.distance(corner) < 2.0 * SLACK {
                return Err(format!("point {number} is within 1 mm of the one before"));
            }
            let Corner::Round(.., radius) = pair[1] else {
                points.push(corner);
                continue;
            };
            let (arriving, leaving) = ((corner - before).normalize(), corners[index + 2].point() - corner);
            let turn = libm::atan2f(arriving.perp_dot(leaving), arriving.dot(leaving));
            let setback = radius * libm::tanf(0.5 * turn).abs();
            if setback > corner.distance(points[points.len() - 1]).min(leaving.length()) + SLACK {
                return Err(format!("there is no room at point {number} for a radius of {:.0}", radius / MM));
            }
            let inwards = arriving.perp() * radius * turn.signum();
            let (centre, sides) = (corner - arriving * setback + inwards, (turn.abs() / TURN_PER_SIDE).ceil().max(1.0));
            points
                .extend((0..=sides as u8).map(|side| centre - heading(turn * f32::from(side) / sides).rotate(inwards)));
        }
        points.dedup_by(|next, last| next.distance(*last) < SLACK);
        Ok(Self(points))
    }
}

/// A line that closes on itself.
#[derive(Deserialize, Clone)]
#[serde(try_from = "Line")]
pub struct Outline {
    /// The last leads back to the first.
    pub points: Vec<Vec2>,
    /// Convex polygons that fill it.
    pub pieces: Vec<Vec<Vec2>>,
}

impl TryFrom<Line> for Outline {
    type Error = String;

    fn try_from(Line(points): Line) -> Result<Self, String> {
        let solid = Collider::concave(&points, &[]).map_err(|error| error.to_string())?;
        let corners = |shape: &Shape| if let Shape::Hull { points } = shape { Some(points.to_vec()) } else { None };
        Ok(Self { pieces: solid.shapes.iter().filter_map(corners).collect(), points })
    }
}
