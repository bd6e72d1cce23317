//! The lamps in the playfield, which say what to shoot for.

use super::playfield::Scene;
use crate::{
    games::pinball::{Part, game::MAX_MULTIPLIER, path::MM},
    kit::{
        cabinet::lettering,
        draw::{canvas::Canvas, theme::*},
    },
    rules::session::HZ,
};
use bevy::prelude::*;

const LETTER: f32 = 11.0 * MM;

impl Scene<'_> {
    pub fn blinks(&self, hertz: f32) -> bool {
        (self.time * hertz).fract() < 0.5
    }

    /// The colour of a lamp's plastic. A tilt puts them all out.
    fn shine(&self, canvas: &mut Canvas, at: Vec2, colour: Color, lit: bool) -> Color {
        if !lit || self.game.tilted {
            return blend(SEA, colour, 0.16);
        }
        canvas.glow(at, Vec2::splat(38.0 * MM), colour.with_alpha(0.35));
        colour
    }

    /// A lamp that is as long as its words.
    fn lamp(&self, canvas: &mut Canvas, words: &str, at: Vec2, colour: Color, lit: bool) {
        let plastic = self.shine(canvas, at, colour, lit);
        let reach = Vec2::X * 0.5 * LETTER * (words.len() - 1) as f32;
        canvas.lines(&[at - reach, at + reach], 2.5 * LETTER, NIGHT);
        canvas.lines(&[at - reach, at + reach], 2.2 * LETTER, plastic);
        lettering::write(canvas, words, at, LETTER, if plastic == colour { NIGHT } else { colour });
    }

    pub fn paint_lamps(&self, canvas: &mut Canvas) {
        let (table, game, hub) = (self.table, self.game, self.hub());
        for (index, lane) in table.lanes.iter().enumerate() {
            let flashing = game.fresh && game.skill_lane == Some(index) && self.blinks(3.0);
            if let Some(letter) = lane.letter {
                let colour = if flashing { SUN } else { MINT };
                self.lamp(canvas, &letter.to_string(), lane.at, colour, game.lanes[index] || flashing);
            } else {
                let plastic = self.shine(canvas, lane.at, SKY, self.flashes.of(Part::Lane(index), self.time) > 0.02);
                canvas.lines(&[-1.0, 1.0].map(|end| lane.at + Vec2::Y * end * 10.0 * MM), 7.0 * MM, plastic);
            }
        }
        for (face, bank) in table.banks.iter().zip(&game.banks) {
            for (index, target) in face.targets().enumerate() {
                let at = target.middle() + face.front() * 20.0 * MM;
                let plastic = self.shine(canvas, at, SUN, bank.lit || bank.fallen & 1 << index != 0);
                canvas.disc(at, 7.5 * MM, plastic);
            }
        }
        let wanted = game.multiball || game.is_multiball_lit();
        for arrows in table.orbits.iter().map(|orbit| orbit.arrows) {
            let ahead = (arrows.to - arrows.from).normalize() * 11.0 * MM;
            for index in 0..4_u8 {
                let at = arrows.from.lerp(arrows.to, f32::from(index) / 3.0);
                let chasing =
                    (self.time * if wanted { 3.0 } else { 1.2 } - 0.2 * f32::from(index)).rem_euclid(1.0) < 0.45;
                let lit = chasing || game.combo.1 > 0 && !wanted;
                let plastic = self.shine(canvas, at, if wanted { GINGER } else { MINT }, lit);
                canvas.lines(&[at - ahead + ahead.perp(), at, at - ahead - ahead.perp()], 6.0 * MM, plastic);
            }
        }
        for times in 2..=MAX_MULTIPLIER {
            let across = times as f32 - 0.5 * (2 + MAX_MULTIPLIER) as f32;
            let at = hub + vec2(46.0 * across, 150.0 + 7.0 * across * across) * MM;
            self.lamp(canvas, &format!("{times}X"), at, CORAL, game.multiplier >= times);
        }
        if !table.banks.is_empty() {
            let lit = game.multiball || (wanted && self.blinks(3.0));
            self.lamp(canvas, "MULTIBALL", hub + Vec2::Y * 105.0 * MM, GINGER, lit);
        }
        // It blinks as it runs out.
        let saving = !game.is_over() && (game.save > 3 * HZ || (game.save > 0 && self.blinks(5.0)));
        self.lamp(canvas, "SAVE", hub + Vec2::Y * 58.0 * MM, MINT, saving);
    }
}
