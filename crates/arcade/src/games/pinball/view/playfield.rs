//! The table and all that stands on it.

use super::reactions::Flashes;
use crate::{
    games::pinball::{
        Game, Part, RADIUS, Table,
        machine::{BAT, PADDING, PLUNGER_SIZE},
        path::{MM, Outline},
    },
    kit::{
        cabinet::{decor, lettering},
        draw::{canvas::Canvas, theme::*},
    },
};
use bevy::prelude::*;

/// The cabinet's width around the table.
pub const RIM: f32 = 14.0 * MM;
/// Where a thing's shadow lies, from the thing.
const SHADOW: Vec2 = vec2(2.5 * MM, -4.0 * MM);

/// One instant of a game.
pub struct Scene<'a> {
    pub table: &'a Table,
    pub game: &'a Game,
    pub flashes: &'a Flashes,
    pub time: f32,
    /// How far each flipper has turned, in radians.
    pub swings: Vec<f32>,
    pub plunger: Vec2,
}

fn shade() -> Color {
    NIGHT.with_alpha(0.55)
}

fn fill(canvas: &mut Canvas, outline: &Outline, colour: impl Fn(Vec2) -> Color) {
    for piece in &outline.pieces {
        for side in piece.windows(2) {
            canvas.patch([piece[0], side[0], side[1], side[1]].map(|point| (point, colour(point))));
        }
    }
}

fn closed(outline: &Outline) -> Vec<Vec2> {
    outline.points.iter().chain(outline.points.first()).copied().collect()
}

/// A bar with round ends, which have these radii.
fn bat(canvas: &mut Canvas, ends: [Vec2; 2], radii: [f32; 2], colour: Color) {
    canvas.ribbon(&[0, 1].map(|end| (ends[end], 2.0 * radii[end], colour)));
    (0..2).for_each(|end| canvas.disc(ends[end], radii[end], colour));
}

pub fn ball(canvas: &mut Canvas, at: Vec2) {
    canvas.disc(at + SHADOW, RADIUS, shade());
    canvas.disc(at, RADIUS + MM, NIGHT);
    for (inwards, colour) in [(0.0, blend(HAZE, SEA, 0.3)), (0.2, blend(SKY, CREAM, 0.65)), (0.66, Color::WHITE)] {
        canvas.disc(at + vec2(-0.45, 0.55) * RADIUS * inwards, RADIUS * (1.0 - inwards), colour);
    }
}

impl<'a> Scene<'a> {
    pub fn at_rest(table: &'a Table, game: &'a Game, flashes: &'a Flashes, time: f32) -> Self {
        Self { table, game, flashes, time, swings: vec![0.0; table.flippers.len()], plunger: table.plunger }
    }

    /// The point between the flippers, from which the artwork and the lamps are laid out.
    pub fn hub(&self) -> Vec2 {
        let pair = self.table.flippers.iter().take(2);
        pair.clone().map(|flipper| flipper.pivot).sum::<Vec2>() / pair.len() as f32
    }

    /// All that the ball rolls over or against.
    pub fn paint(&self, canvas: &mut Canvas) {
        let (table, bounds) = (self.table, self.table.bounds());
        let outline = closed(&table.outline);
        canvas.lines(&outline, 1.8 * RIM, if self.game.multiball && self.blinks(3.0) { SUN } else { ROSE });
        canvas.lines(&outline, 1.3 * RIM, NIGHT);
        fill(canvas, &table.outline, |at| blend(NIGHT, SEA, 0.1 + 0.5 * at.y / bounds.max.y));
        decor::stars(canvas, bounds.inflate(-0.15 * bounds.width()), 70, self.time);
        self.paint_moon(canvas);
        self.paint_lamps(canvas);

        let islands: Vec<_> = table.islands.iter().map(closed).collect();
        for rail in &table.rails {
            canvas.curve(rail.iter().map(|&point| point + SHADOW), 4.0 * MM, shade());
        }
        table.islands.iter().for_each(|island| fill(canvas, island, |at| blend(PLUM, ROSE, at.y / bounds.max.y)));
        for wall in islands.iter().chain([&outline]).chain(table.rails.iter().map(|rail| &**rail)) {
            canvas.lines(wall, 3.5 * MM, HAZE);
        }
        for gate in &table.gates {
            canvas.lines(&[gate.from, gate.to], 1.6 * MM, MINT);
            [gate.from, gate.to].into_iter().for_each(|hinge| canvas.disc(hinge, 3.5 * MM, MINT));
        }
        for post in &table.posts {
            canvas.disc(post.at + SHADOW, post.radius, shade());
            canvas.disc(post.at, post.radius + MM, CREAM);
            canvas.disc(post.at, 0.55 * post.radius, CORAL);
        }
        self.paint_targets(canvas);
        self.paint_kickers(canvas);
        self.paint_flippers(canvas);
        self.paint_plunger(canvas);
    }

    /// The cabinet's front, under which the ball drains.
    pub fn paint_front(&self, canvas: &mut Canvas) {
        let bounds = self.table.bounds().inflate(RIM);
        let depth = self.table.outline.points.iter().map(|point| point.y).fold(0.0, f32::min) - RIM;
        let front = Rect::new(bounds.min.x, depth, bounds.max.x, 2.0 * RADIUS);
        canvas.rounded(front, 6.0 * MM, ROSE);
        canvas.rounded(front.inflate(-3.0 * MM), 4.0 * MM, NIGHT);
        lettering::write(canvas, &self.table.name, vec2(self.hub().x, 7.0 * MM), 15.0 * MM, SUN);
    }

    fn paint_moon(&self, canvas: &mut Canvas) {
        const CRATERS: [(f32, f32, f32); 6] = [
            (-0.4, 0.35, 0.2),
            (0.3, 0.55, 0.11),
            (0.45, -0.1, 0.24),
            (-0.2, -0.5, 0.15),
            (-0.65, -0.15, 0.09),
            (0.0, 0.1, 0.07),
        ];

        let light = if self.game.multiball { 0.6 } else { 0.4 };
        let (face, dark) = (blend(INK, SKY, light + 0.12), blend(INK, SKY, light));
        canvas.within(self.hub() + Vec2::Y * 300.0 * MM, 0.0, Vec2::splat(82.0 * MM), |canvas| {
            canvas.glow(Vec2::ZERO, Vec2::splat(2.3), SKY.with_alpha(0.2));
            canvas.ring(Vec2::ZERO, 1.3, 0.012, dark);
            canvas.disc(Vec2::ZERO, 1.0, dark);
            canvas.disc(vec2(-0.05, 0.05), 0.92, face);
            CRATERS.into_iter().for_each(|(x, y, radius)| canvas.disc(vec2(x, y), radius, dark));
            // A rocket goes round it.
            canvas.within(Vec2::ZERO, 0.35 * self.time, Vec2::ONE, |canvas| {
                canvas.ellipse(vec2(1.3, -0.2), vec2(0.035, 0.1 + 0.02 * (30.0 * self.time).sin()), GINGER);
                canvas.polygon(&[vec2(1.19, -0.17), vec2(1.41, -0.17), vec2(1.3, 0.05)], ROSE);
                canvas.ellipse(vec2(1.3, 0.0), vec2(0.06, 0.17), HAZE);
                canvas.disc(vec2(1.3, 0.05), 0.028, SEA);
            });
        });
    }

    fn paint_targets(&self, canvas: &mut Canvas) {
        for (face, bank) in self.table.banks.iter().zip(&self.game.banks) {
            for (index, target) in face.targets().enumerate() {
                let ends = [0.15, 0.85].map(|share| target.from.lerp(target.to, share) - face.front() * 0.6 * PADDING);
                let standing = bank.fallen & 1 << index == 0;
                canvas.lines(&ends, 2.0 * PADDING, NIGHT);
                canvas.lines(&ends, 1.5 * PADDING, if standing { SUN } else { INK });
            }
        }
    }

    fn paint_kickers(&self, canvas: &mut Canvas) {
        for (index, sling) in self.table.slingshots.iter().enumerate() {
            let (flash, face) = (self.flashes.of(Part::Slingshot(index), self.time), sling.face);
            let band = [face.from, face.middle() + face.front() * 9.0 * MM * flash, face.to, sling.back, face.from];
            canvas.glow(face.middle(), Vec2::splat(90.0 * MM), CORAL.with_alpha(0.08 + 0.5 * flash));
            canvas.lines(&band, 2.0 * PADDING, CREAM);
            let plastic = blend(CORAL, CREAM, flash);
            canvas.polygon(&band, plastic);
            canvas.lines(&band, 0.7 * PADDING, plastic);
        }
        for (index, bumper) in self.table.bumpers.iter().enumerate() {
            let (flash, colour) = (self.flashes.of(Part::Bumper(index), self.time), [CORAL, MINT, GINGER][index % 3]);
            canvas.disc(bumper.at + SHADOW, bumper.radius, shade());
            canvas.within(bumper.at, 0.0, Vec2::splat(bumper.radius * (1.0 + 0.15 * flash)), |canvas| {
                canvas.glow(Vec2::ZERO, Vec2::splat(2.6), colour.with_alpha(0.18 + 0.6 * flash));
                canvas.disc(Vec2::ZERO, 1.0, CREAM);
                canvas.disc(Vec2::ZERO, 0.86, blend(colour, CREAM, flash));
                canvas.disc(Vec2::ZERO, 0.62, blend(INK, colour, flash));
                lettering::write(canvas, "100", Vec2::ZERO, 0.34, CREAM);
            });
        }
    }

    fn paint_flippers(&self, canvas: &mut Canvas) {
        for (flipper, &swing) in self.table.flippers.iter().zip(&self.swings) {
            let ends = [flipper.pivot, flipper.pivot + Vec2::from_angle(swing).rotate(flipper.direction()) * BAT.2];
            bat(canvas, ends.map(|end| end + SHADOW), [BAT.0, BAT.1], shade());
            bat(canvas, ends, [BAT.0, BAT.1], if self.game.tilted { HAZE } else { CORAL });
            bat(canvas, ends, [BAT.0, BAT.1].map(|radius| radius - 3.0 * MM), CREAM);
            canvas.disc(flipper.pivot, 3.0 * MM, HAZE);
        }
    }

    fn paint_plunger(&self, canvas: &mut Canvas) {
        const COILS: u8 = 12;

        let (tip, half) = (self.plunger, 0.5 * PLUNGER_SIZE.x);
        let (neck, foot) = (tip - Vec2::Y * PLUNGER_SIZE.y, vec2(tip.x, self.table.plunger.y - 75.0 * MM));
        let coil = |turn: u8| {
            neck.lerp(foot, f32::from(turn) / f32::from(COILS)) + Vec2::X * half * [0.7, -0.7][usize::from(turn % 2)]
        };
        canvas.lines(&[neck, foot], 5.0 * MM, HAZE);
        canvas.lines(&(0..=COILS).map(coil).collect::<Vec<_>>(), 2.0 * MM, CREAM);
        canvas.rounded(Rect::from_corners(neck - Vec2::X * half, tip + Vec2::X * half), 3.0 * MM, CORAL);
    }
}
