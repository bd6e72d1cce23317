//! Capitals and digits drawn as lines, for words that belong to the playfield and so lie under the ball.

use crate::kit::draw::canvas::Canvas;
use bevy::prelude::*;

/// A letter is drawn on a grid 4 wide and 6 high, and the next begins this far along.
const ADVANCE: f32 = 6.0;

/// Strokes are parted by spaces, and each pair of digits is a point.
fn strokes(letter: char) -> &'static str {
    #[rustfmt::skip]
    const LETTERS: [&str; 26] = [
        "002640 1232", "00063645443303 3342413000", "4536160501103041", "00062644422000", "46060040 0333",
        "460600 0333", "45361605011030414323", "0006 4046 0343", "1636 2620 1030", "4641301001", "0006 4602 1340",
        "060040", "0006234640", "00064046", "160501103041453616", "00063645443303", "160501103041453616 2240",
        "00063645443303 2340", "453616050413334241301001", "0646 2620", "060110304146", "062046", "0610233046",
        "0046 0640", "062346 2320", "06460040",
    ];
    #[rustfmt::skip]
    const DIGITS: [&str; 10] = [
        "160501103041453616", "152620 1030", "05163645440040", "05163645443323 334241301001", "30360242",
        "460604344341301001", "36160501103041423303", "064610", "13040516364544331302011030414233",
        "10304145361605041343",
    ];
    match letter.to_ascii_uppercase() {
        capital @ 'A'..='Z' => LETTERS[capital as usize - 'A' as usize],
        digit @ '0'..='9' => DIGITS[digit as usize - '0' as usize],
        '+' => "0343 2125",
        _ => "",
    }
}

/// Writes one line, centred on a point. What it has no letter for is left blank.
pub fn write(canvas: &mut Canvas, words: &str, centre: Vec2, height: f32, colour: Color) {
    let start = vec2(1.0 - 0.5 * ADVANCE * words.chars().count() as f32, -3.0);
    canvas.within(centre, 0.0, Vec2::splat(height / 6.0), |canvas| {
        for (index, letter) in words.chars().enumerate() {
            let corner = start + Vec2::X * ADVANCE * index as f32;
            for stroke in strokes(letter).split(' ') {
                let point = |&[x, y]: &[u8; 2]| corner + vec2((x - b'0').into(), (y - b'0').into());
                canvas.lines(&stroke.as_bytes().as_chunks().0.iter().map(point).collect::<Vec<_>>(), 1.1, colour);
            }
        }
    });
}
