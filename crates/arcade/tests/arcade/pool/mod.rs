mod game;
mod rules;
mod table;

use bevy::math::Vec2;
use carom_arcade::games::pool::Layout;

/// A table with only these balls, by number.
pub fn layout(balls: &[(usize, Vec2)]) -> Layout {
    let mut layout = Layout::default();
    balls.iter().for_each(|&(number, place)| layout.0[number] = Some(place));
    layout
}
