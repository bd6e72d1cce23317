//! The picture's colours.

use std::fmt;

#[derive(Clone, Copy)]
pub struct Colour(u32);

pub const PAGE: Colour = Colour(0x0d141d);
pub const PANEL: Colour = Colour(0x131d29);
pub const GRID: Colour = Colour(0x1d2a3a);
pub const INK: Colour = Colour(0xf2f5f9);
pub const QUIET_INK: Colour = Colour(0x8b9bb0);
pub const SCENERY: Colour = Colour(0x33455c);
pub const SCENERY_EDGE: Colour = Colour(0x617794);
pub const FLOOR: Colour = Colour(0x223042);
pub const SENSOR: Colour = Colour(0x4fd6a0);
pub const FLUID: Colour = Colour(0x3d9bff);
pub const BREAK: Colour = Colour(0xff5d5d);
/// Moving bodies whose paths are not drawn.
pub const CROWD: Colour = Colour(0x8fa5c0);

/// Neighbours differ in lightness as well as hue, for readers who confuse red and green.
const TRACES: [u32; 12] = [
    0xffb454, 0x58c4ff, 0xff7585, 0x6fe3b1, 0xb596ff, 0xe6e86e, 0xff9fdc, 0x2fa8a8, 0xf2e8dc, 0x5f82f0, 0xd9733a,
    0x7fbf4d,
];

impl Colour {
    pub fn of_trace(index: usize) -> Self {
        Self(TRACES[index % TRACES.len()])
    }

    /// As lit by a share of the full light; the shadows take the page's colour.
    pub fn lit(self, light: f32) -> Self {
        let (own, dark) = (self.0.to_be_bytes(), PAGE.0.to_be_bytes());
        let mix = |i: usize| f32::from(own[i]) * light + f32::from(dark[i]) * (1.0 - light);
        Self(u32::from_be_bytes(std::array::from_fn(|i| mix(i) as u8)))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
