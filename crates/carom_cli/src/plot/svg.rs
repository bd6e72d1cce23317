//! Writes SVG text: elements, escaped words and compact paths.

use std::fmt::{self, Display, Write};

use carom::d2::Vec2;

use super::theme::Colour;

/// A line may stray this far, in pixels, from the points it stands for.
const LINE_TOLERANCE: f32 = 0.1;
/// Thinning is quadratic at worst, so a long line is thinned a piece at a time.
const THINNING_PIECE: usize = 256;

#[derive(Default)]
pub struct Svg(String);

/// Adds a line of markup, formatted as by `format!`. Users' words go through [`Escaped`].
macro_rules! put {
    ($svg:expr, $($markup:tt)*) => {
        $svg.line(format_args!($($markup)*))
    };
}
pub(super) use put;

impl Svg {
    pub fn line(&mut self, markup: fmt::Arguments) {
        writeln!(self.0, "{markup}").expect("writing to memory cannot fail");
    }

    pub fn text(&mut self, at: Vec2, colour: Colour, style: &str, words: &str) {
        let (x, y, words) = (at.x, at.y, Escaped(words));
        put!(self, r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}" {style}>{words}</text>"#);
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, style: impl Display) {
        let (x, y) = (centre.x, centre.y);
        put!(self, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}/>"#);
    }

    pub fn polyline(&mut self, points: &[Vec2], style: impl Display) {
        put!(self, r#"<polyline points="{}" {style}/>"#, Points(points));
    }

    pub fn polygon(&mut self, points: &[Vec2], style: impl Display) {
        put!(self, r#"<polygon points="{}" {style}/>"#, Points(points));
    }

    /// Everything within `radius` of the line from `a` to `b`: a capsule as seen from anywhere.
    pub fn stadium(&mut self, [a, b]: [Vec2; 2], radius: f32, style: impl Display) {
        let Some(along) = (b - a).try_normalize() else {
            return self.circle(a, radius, style);
        };
        let side = along.perp() * radius;
        let arc = format!("A{radius:.1} {radius:.1} 0 0 0");
        let (left, right) = (Points(&[a + side, b + side]), Points(&[b - side]));
        let (back, home) = (Points(&[a - side]), Points(&[a + side]));
        put!(self, r#"<path d="M{left}{arc} {right}L{back}{arc} {home}Z" {style}/>"#);
    }

    pub fn finish(self) -> String {
        self.0
    }
}

struct Points<'a>(&'a [Vec2]);

impl Display for Points<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, point) in self.0.iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(f, "{gap}{:.1},{:.1}", point.x, point.y)?;
        }
        Ok(())
    }
}

/// Words that stay words inside an element.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            // XML has no way to write most of these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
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
