//! The look of the charts. Each has its own dark ground, so it reads on a light page or a dark one.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::page::write_whole;

pub const PAGE: RGBColor = RGBColor(0x0d, 0x14, 0x1d);
pub const GRID: RGBColor = RGBColor(0x24, 0x33, 0x46);
pub const INK: RGBColor = RGBColor(0xf2, 0xf5, 0xf9);
pub const QUIET_INK: RGBColor = RGBColor(0xa3, 0xb1, 0xc4);
/// These three differ in lightness as well as hue, for readers who confuse red and green.
pub const AMBER: RGBColor = RGBColor(0xff, 0xb4, 0x54);
pub const BLUE: RGBColor = RGBColor(0x58, 0xc4, 0xff);
pub const ROSE: RGBColor = RGBColor(0xf0, 0x56, 0x7a);

/// The strip at the top of a picture that holds its key.
pub const KEY_HEIGHT: u32 = 40;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn text(size: u32, colour: &'static RGBColor) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(colour)
}

/// Writes `docs/images/NAME.svg`: a key to the colours, and under it what `paint` draws.
pub fn draw(
    name: &str,
    size: (u32, u32),
    key: &[(&str, RGBColor)],
    paint: impl FnOnce(&Area) -> Result<()>,
) -> Result<()> {
    const KEY_PITCH: usize = 190;
    let mut svg = String::new();
    {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        root.fill(&PAGE)?;
        let (top, rest) = root.split_vertically(KEY_HEIGHT);
        for (x, (label, colour)) in (20..).step_by(KEY_PITCH).zip(key) {
            top.draw(&Rectangle::new([(x, 16), (x + 22, 26)], colour.filled()))?;
            top.draw_text(label, &text(17, &INK), (x + 30, 15))?;
        }
        paint(&rest)?;
        root.present()?;
    }
    write_whole(&format!("../docs/images/{name}.svg"), &svg)
}
