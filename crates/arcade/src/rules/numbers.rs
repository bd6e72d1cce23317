//! Arithmetic and formatting that several games use.

use super::prelude::*;

/// The unit vector at an angle in radians. Unlike `Vec2::from_angle`, it is the same on every platform.
pub fn heading(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}

/// Formats 12345 as "12,345".
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
