//! Computes one move, with the world held still: first out of any overlap, then sideways, then up or down.

use carom::{BodyKind, Dim, Hit};

use crate::error::Result;
use crate::planes::{self, GRAZING};
use crate::senses::{Senses, Stop};
use crate::space::{Vec3, widen};

/// The most surfaces that one pass deals with. The rest of the move is dropped.
const ROUNDS: usize = 8;
/// If a step up fails, it is tried again this many skins further forward, so that a slow character
/// also lands on the step.
const TOEHOLD: f32 = 2.5;
/// Moves and rises below this many skins are rounding errors, and are ignored.
const NEGLIGIBLE: f32 = 0.01;
/// Normals that rise by less than this are walls, and never the edge of a floor.
const UPRIGHT: f32 = 0.05;
/// The character counts as squeezed if an overlap is still this many skins deep after recovery.
const SQUEEZE: f32 = 2.0;

/// A character's settings, checked and with the defaults filled in.
#[derive(Clone, Copy)]
pub struct Gait {
    pub up: Vec3,
    /// The cosine of the steepest floor.
    pub floor_cosine: f32,
    pub step_height: f32,
    pub snap_distance: f32,
}

impl Gait {
    fn is_floor(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.floor_cosine
    }
}

pub struct Footing<D: Dim> {
    pub hit: Hit<D>,
    /// The normal of the floor, which at an edge is not that of the contact.
    normal: Vec3,
    /// From the character's position up to the contact. Negative.
    level: f32,
}

pub struct Mover<'a, D: Dim> {
    pub senses: Senses<'a, D>,
    pub gait: Gait,
    pub position: Vec3,
    pub velocity: Vec3,
    pub footing: Option<Footing<D>>,
    pub touched: Vec<Hit<D>>,
}

impl<D: Dim> Mover<'_, D> {
    /// Moves out of whatever is inside the skin. Returns what is left if that cannot be done.
    pub fn settle(&mut self) -> Result<Option<Hit<D>>> {
        let skin = self.senses.figure.skin;
        for _ in 0..ROUNDS {
            let Some(hit) = self.intruder(self.position)? else { return Ok(None) };
            let before = self.position;
            self.glide(widen::<D>(hit.normal) * (skin - hit.distance))?;
            if self.position == before {
                break;
            }
        }
        Ok(self.intruder(self.position)?.filter(|hit| hit.distance < -SQUEEZE * skin))
    }

    /// Climbs out of level geometry in which it is buried, if there is room within its own height.
    pub fn surface_from(&mut self, hit: &Hit<D>) -> Result<()> {
        let world = self.senses.world;
        if world.body(hit.body)?.kind() != BodyKind::Static {
            return Ok(());
        }
        let rung = self.gait.up * (self.senses.figure.height / ROUNDS as f32);
        for place in (1..=ROUNDS).map(|count| self.position + rung * count as f32) {
            match self.intruder(place)? {
                // A moving body is pinning the character, which must not be teleported through it.
                Some(other) if world.body(other.body)?.kind() != BodyKind::Static => break,
                Some(_) => {}
                None => {
                    self.position = place;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Moves by `velocity` for a step. `stood` says whether the last move ended on the ground.
    pub fn travel(&mut self, stood: bool) -> Result<()> {
        let (up, skin) = (self.gait.up, self.senses.figure.skin);
        let lift = self.velocity.dot(up) * self.senses.dt;
        let heading = self.velocity.reject_from_normalized(up) * self.senses.dt;
        let rising = lift > NEGLIGIBLE * skin;
        if stood && !rising {
            self.snap(skin, Vec3::ZERO)?;
        }

        let (start, walking) = (self.position, self.footing.is_some());
        self.walk(heading)?;
        self.footing = None;
        if rising {
            return self.rise(lift);
        }
        // Past the top of a ramp the character can be as high above the floor as it has just climbed.
        let climbed = (self.position - start).dot(up).max(0.0);
        self.snap(skin + if stood || walking { self.gait.snap_distance + climbed } else { 0.0 }, heading)?;
        if self.footing.is_none() {
            self.fall(-lift, heading)?;
        }
        if self.footing.is_some() {
            self.velocity = self.velocity.reject_from_normalized(up);
        }
        Ok(())
    }

    /// Slides along whatever is in the way, floor or not, and returns those things.
    pub fn glide(&mut self, mut wish: Vec3) -> Result<Vec<Stop<D>>> {
        let (mut stops, mut normals) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let Some(stop) = self.advance(planes::slide(wish, &normals))? else { break };
            wish *= 1.0 - stop.fraction;
            normals.push(stop.normal);
            stops.push(stop);
        }
        Ok(stops)
    }

    pub fn touch(&mut self, hit: &Hit<D>) {
        if self.touched.iter().all(|known| known.collider != hit.collider) {
            self.touched.push(*hit);
        }
    }

    fn intruder(&self, at: Vec3) -> Result<Option<Hit<D>>> {
        self.senses.intruder(at, |normal| self.gait.is_floor(normal))
    }

    /// Goes as far as it can in a straight line.
    fn advance(&mut self, movement: Vec3) -> Result<Option<Stop<D>>> {
        let stop = self.senses.sweep(self.position, movement)?;
        self.position += movement * stop.as_ref().map_or(1.0, |stop| stop.fraction);
        Ok(stop)
    }

    /// Covers `wish`, which is level, following floors up and down and sliding along walls.
    fn walk(&mut self, mut wish: Vec3) -> Result<()> {
        let up = self.gait.up;
        let mut floor = self.footing.as_ref().map_or(up, |footing| footing.normal);
        // The wall's effective normal for a horizontal move, given that the move is then tilted along the floor.
        let flatten = |wall: Vec3, floor: Vec3| (wall - floor * (wall.dot(up) / floor.dot(up))).try_normalize();
        let mut walls = Vec::new();
        for _ in 0..ROUNDS {
            let flattened: Vec<_> = walls.iter().filter_map(|&wall| flatten(wall, floor)).collect();
            let level = planes::slide(wish, &flattened);
            let Some(stop) = self.advance(level - up * (level.dot(floor) / floor.dot(up)))? else { break };
            wish *= 1.0 - stop.fraction;
            if self.gait.is_floor(stop.normal) {
                floor = stop.normal;
            } else if let Some(fraction) = self.step_up(level * (1.0 - stop.fraction), stop.normal, floor)? {
                wish *= 1.0 - fraction;
                floor = self.footing.as_ref().map_or(up, |footing| footing.normal);
            } else {
                walls.push(stop.normal);
                self.touch(&stop.hit);
            }
        }
        // A body that is being pushed does not reduce the wanted velocity, or the push could never speed up.
        let firm = self.touched.iter().filter(|hit| !self.senses.is_dynamic(hit));
        let firm: Vec<_> = firm.filter_map(|hit| flatten(widen::<D>(hit.normal), floor)).collect();
        let level = self.velocity.reject_from_normalized(up);
        self.velocity += planes::slide(level, &firm) - level;
        Ok(())
    }

    /// Tries going up, on by `wish`, and down onto a floor. Returns the fraction of `wish` covered.
    fn step_up(&mut self, wish: Vec3, riser: Vec3, floor: Vec3) -> Result<Option<f32>> {
        let (Gait { up, step_height, .. }, skin, start) = (self.gait, self.senses.figure.skin, self.position);
        let Some(footing) = self.footing.as_ref().filter(|_| step_height > 0.0) else { return Ok(None) };
        let reached = |from, movement| -> Result<f32> {
            Ok(self.senses.sweep(from, movement)?.map_or(1.0, |stop| stop.fraction))
        };
        let lift = up * (step_height + skin);
        let lift = lift * reached(start, lift)?;
        let inward = -riser.reject_from_normalized(up).normalize_or_zero();
        for stride in [wish, wish + inward * (TOEHOLD * skin - wish.dot(inward)).max(0.0)] {
            let fraction = reached(start + lift, stride)?;
            if fraction * stride.dot(inward) <= NEGLIGIBLE * skin {
                continue;
            }
            let above = start + lift + stride * fraction;
            let Some(stop) = self.senses.sweep(above, -lift)? else { continue };
            let landing = above - lift * stop.fraction;
            let height = (widen::<D>(stop.hit.point) - start).dot(up) - footing.level;
            if (landing - start).dot(floor) > NEGLIGIBLE * skin
                && height <= step_height + skin
                && let Some(footing) = self.foothold(&stop, landing, stride)?
            {
                (self.position, self.footing) = (landing, Some(footing));
                return Ok(Some(fraction));
            }
        }
        Ok(None)
    }

    fn rise(&mut self, distance: f32) -> Result<()> {
        let (up, start) = (self.gait.up, self.position);
        let Some(first) = self.advance(up * distance)? else { return Ok(()) };
        self.touch(&first.hit);
        if !self.gait.is_floor(-first.normal) {
            self.glide(up * distance * (1.0 - first.fraction))?.iter().for_each(|stop| self.touch(&stop.hit));
            if (self.position - start).dot(up) > NEGLIGIBLE * self.senses.figure.skin {
                return Ok(());
            }
        }
        self.velocity = self.velocity.reject_from_normalized(up);
        Ok(())
    }

    /// Stands on the floor, if there is one within `distance`.
    fn snap(&mut self, distance: f32, heading: Vec3) -> Result<()> {
        let drop = self.gait.up * -distance;
        if let Some(stop) = self.senses.sweep(self.position, drop)? {
            let landing = self.position + drop * stop.fraction;
            if let Some(footing) = self.foothold(&stop, landing, heading)? {
                (self.position, self.footing) = (landing, Some(footing));
            }
        }
        Ok(())
    }

    /// Drops until it finds a floor, sliding down whatever is too steep.
    fn fall(&mut self, mut distance: f32, heading: Vec3) -> Result<()> {
        let (up, mut normals) = (self.gait.up, Vec::new());
        for _ in 0..ROUNDS {
            let Some(stop) = self.advance(planes::slide(up * -distance, &normals))? else { break };
            distance *= 1.0 - stop.fraction;
            normals.push(stop.normal);
            self.touch(&stop.hit);
            self.footing = self.foothold(&stop, self.position, heading)?;
            // Wedged between steep slopes it must be able to jump, and must not gather speed.
            if self.footing.is_none() && planes::slide(-up, &normals).dot(up) > -GRAZING {
                self.footing = Some(self.footing_on(&stop, self.position, up));
            }
            if self.footing.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Whether a character at `at` can stand on what it has met.
    fn foothold(&self, stop: &Stop<D>, at: Vec3, heading: Vec3) -> Result<Option<Footing<D>>> {
        let (up, figure) = (self.gait.up, self.senses.figure);
        if self.gait.is_floor(stop.normal) {
            return Ok(Some(self.footing_on(stop, at, stop.normal)));
        }
        if stop.normal.dot(up) < UPRIGHT {
            return Ok(None);
        }
        // A rounded shape touches the edge of a level floor with a slanted normal, so look just beyond the edge.
        let outward = stop.normal.reject_from_normalized(up).normalize_or_zero();
        let beyond = widen::<D>(stop.hit.point) + (up * 2.0 - outward / 2.0) * figure.skin;
        let top = self.senses.surface(beyond, up * -4.0 * figure.skin)?;
        let Some(top) = top.filter(|&top| self.gait.is_floor(top)) else { return Ok(None) };
        // The character stays on the edge when it goes down stairs, but not when it runs off a cliff.
        let leaving = heading.dot(outward) > NEGLIGIBLE * figure.skin;
        if leaving && self.senses.surface(at, up * -(figure.height / 2.0 + self.gait.snap_distance))?.is_none() {
            return Ok(None);
        }
        Ok(Some(self.footing_on(stop, at, top)))
    }

    fn footing_on(&self, stop: &Stop<D>, at: Vec3, normal: Vec3) -> Footing<D> {
        Footing { hit: stop.hit, normal, level: (widen::<D>(stop.hit.point) - at).dot(self.gait.up) }
    }
}
