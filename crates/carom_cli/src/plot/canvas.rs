//! The shapes that a plot is made of, as elements of the `svg` crate, with coordinates to a tenth of a pixel.

use carom::d2::Vec2;
use svg::Node;
use svg::node::element::Element;
use svg::node::{Blob, Text};

use super::theme::Colour;

/// A line may stray this far, in pixels, from the points it stands for.
const LINE_TOLERANCE: f32 = 0.1;
/// Thinning is quadratic at worst, so a long line is thinned a piece at a time.
const THINNING_PIECE: usize = 256;

/// An element's attributes.
pub type Style = Vec<(&'static str, String)>;

/// Makes a [`Style`] of `"name": value` pairs, followed by `..other` to add those of another.
macro_rules! style {
    ($($name:literal: $value:expr),* $(, ..$other:expr)? $(,)?) => {
        [Vec::from([$(($name, $value.to_string())),*]) $(, $other)?].concat()
    };
}
pub(super) use style;

/// For a shape that takes all its attributes from the group around it.
pub const INHERITED: Style = Vec::new();

/// An element that is being filled with children.
pub struct Canvas(Element);

impl Canvas {
    pub fn new(tag: &str, style: Style) -> Self {
        let mut element = Element::new(tag);
        style.into_iter().for_each(|(name, value)| element.assign(name, value));
        Self(element)
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.0)
    }

    /// Adds an element whose children are drawn by `draw`.
    pub fn nest(&mut self, tag: &str, style: Style, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self::new(tag, style);
        draw(&mut inner);
        // Kept as text, which takes a fraction of an element's memory. A plot can have a million.
        self.0.append(Blob::new(inner.0.to_string()));
    }

    pub fn group(&mut self, style: Style, draw: impl FnOnce(&mut Self)) {
        self.nest("g", style, draw);
    }

    /// Adds an element without children.
    pub fn add(&mut self, tag: &str, style: Style) {
        self.nest(tag, style, |_| {});
    }

    /// Adds character data. Control characters, which XML cannot hold, are replaced.
    pub fn words(&mut self, words: &str) {
        let is_forbidden = |c| matches!(c, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
        self.0.append(Text::new(words.replace(is_forbidden, "\u{fffd}")));
    }

    pub fn text(&mut self, at: Vec2, colour: Colour, style: Style, words: &str) {
        let style = style!["x": tenths(at.x), "y": tenths(at.y), "fill": colour, ..style];
        self.nest("text", style, |text| text.words(words));
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, style: Style) {
        self.add("circle", style!["cx": tenths(centre.x), "cy": tenths(centre.y), "r": tenths(radius), ..style]);
    }

    pub fn polyline(&mut self, points: &[Vec2], style: Style) {
        self.add("polyline", style!["points": coordinates(points), ..style]);
    }

    pub fn polygon(&mut self, points: &[Vec2], style: Style) {
        self.add("polygon", style!["points": coordinates(points), ..style]);
    }

    /// Everything within `radius` of the line from `a` to `b`: the outline of a capsule, seen from any side.
    pub fn stadium(&mut self, [a, b]: [Vec2; 2], radius: f32, style: Style) {
        let Some(along) = (b - a).try_normalize() else {
            return self.circle(a, radius, style);
        };
        let side = along.perp() * radius;
        let arc = format!("A{radius:.1} {radius:.1} 0 0 0");
        let [p, q, r, s] = [a + side, b + side, b - side, a - side].map(|corner| coordinates(&[corner]));
        self.add("path", style!["d": format!("M{p} {q}{arc} {r}L{s}{arc} {p}Z"), ..style]);
    }
}

fn tenths(pixels: f32) -> String {
    format!("{pixels:.1}")
}

fn coordinates(points: &[Vec2]) -> String {
    points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}

/// Drops the points that make no visible difference to a line, and keeps its corners (the method of
/// Ramer, Douglas and Peucker).
pub fn thinned(points: &[Vec2]) -> Vec<Vec2> {
    let mut kept = Vec::from_iter(points.first().copied());
    for start in (1..points.len()).step_by(THINNING_PIECE) {
        let end = points.len().min(start + THINNING_PIECE);
        thin_piece(&points[start - 1..end], &mut kept);
    }
    kept
}

/// The piece's first point is already in `kept`.
fn thin_piece(piece: &[Vec2], kept: &mut Vec<Vec2>) {
    let (first, last) = (piece[0], piece[piece.len() - 1]);
    let chord = last - first;
    // Measured to the segment, not its line, or a bounce straight back would vanish.
    let stray = |point: Vec2| {
        let along = (point - first).dot(chord) / chord.length_squared().max(f32::MIN_POSITIVE);
        point.distance(first + chord * along.clamp(0.0, 1.0))
    };
    let inner = (1..piece.len() - 1).map(|index| (index, stray(piece[index])));
    match inner.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, distance)) if distance > LINE_TOLERANCE => {
            thin_piece(&piece[..=index], kept);
            thin_piece(&piece[index..], kept);
        }
        _ => kept.push(last),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_bounce_straight_back() {
        let heights = (0..=100).chain((40..100).rev());
        let points: Vec<_> = heights.map(|y| Vec2::new(5.0, y as f32)).collect();
        let corners = [0.0, 100.0, 40.0].map(|y| Vec2::new(5.0, y));
        assert_eq!(thinned(&points), corners);
    }
}
