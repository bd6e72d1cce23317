//! The pots that a player would see by eye, from straight lines alone.

use super::{
    Layout, Referee,
    layout::CUE,
    table::{self, POCKETS, RADIUS},
};
use bevy::math::Vec2;

/// How far past a pocket's mouth to aim.
const DEPTH: f32 = 0.012;
/// The cosines of the thinnest cut worth trying, and of the widest angle at which a pocket takes a ball.
const THINNEST: f32 = 0.2;
const WIDEST_ENTRY: f32 = 0.6;
/// With ball in hand: how far behind the object ball to put it, and the cuts to try, in radians.
const STAND_OFF: f32 = 0.22;
const PLACINGS: [f32; 3] = [0.0, 0.35, -0.35];

/// A ball that has a clear way to a pocket, and a clear way to it for the cue ball.
#[derive(Clone, Copy, Debug)]
pub struct Pot {
    pub ball: usize,
    pub pocket: usize,
    /// The places of the cue ball and the object ball.
    pub from: Vec2,
    pub object: Vec2,
    /// The way that the object ball must go.
    pub line: Vec2,
    /// The radians by which the aim may be off.
    pub leeway: f32,
    /// The speed at which the cue ball would only just get it there, in m/s.
    pub least_speed: f32,
}

impl Pot {
    /// The aim that hits the object ball on the side away from `line`.
    pub fn aim(&self, line: Vec2) -> f32 {
        table::bearing(self.object - 2.0 * RADIUS * line - self.from)
    }
}

/// The pots available to the player who is to shoot, easiest first.
pub fn pots(layout: &Layout, referee: &Referee, in_hand: bool) -> Vec<Pot> {
    let mut pots = Vec::new();
    for (ball, object) in layout.objects().filter(|&(number, _)| referee.may_hit(number)) {
        let is_clear = |from: Vec2, to: Vec2| {
            let (way, length) = (to - from).normalize_and_length();
            let gap = |other: Vec2| other.distance(from + way * way.dot(other - from).clamp(0.0, length));
            layout.objects().all(|(number, other)| number == ball || gap(other) > 2.0 * RADIUS)
        };
        for (index, pocket) in POCKETS.iter().enumerate() {
            let in_the_jaws = object.distance(pocket.mouth) < 2.0 * RADIUS;
            let goal = if in_the_jaws { pocket.centre() } else { pocket.mouth + DEPTH * pocket.inward };
            let (line, run) = (goal - object).normalize_and_length();
            let (ghost, entry) = (object - 2.0 * RADIUS * line, line.dot(pocket.inward));
            if entry < WIDEST_ENTRY || !is_clear(object, goal) {
                continue;
            }
            let placed = PLACINGS.map(|cut| ghost - STAND_OFF * line.rotate(table::heading(cut)));
            let placed = placed.into_iter().filter(|&place| in_hand && layout.has_room(CUE, place));
            for from in layout.0[CUE].into_iter().chain(placed) {
                let (way, reach) = (ghost - from).normalize_and_length();
                let cut = way.dot(line);
                if cut > THINNEST && is_clear(from, ghost) {
                    // The pocket allows an error of about a radius, and the hit magnifies an error of aim by reach /
                    // diameter.
                    let leeway = RADIUS * entry / run.max(0.1) * 2.0 * RADIUS * cut / reach.max(0.1);
                    // Rolling takes 0.2 m²/s² a metre, and each ball first skids away 2/7 of its speed.
                    let least_speed = 1.4 * (0.2 * (reach + 2.0 * run / (cut * cut))).sqrt();
                    pots.push(Pot { ball, pocket: index, from, object, line, leeway, least_speed });
                }
            }
        }
    }
    pots.sort_by(|a, b| b.leeway.total_cmp(&a.leeway));
    pots
}
