//! Hides the edges and faces of level geometry that lie flush against, or under, a neighbour.
//!
//! Each convex piece of a level is tested alone, so a body that crosses from one to the next meets the
//! rim of the second, with a normal that the whole level does not have. Such a normal is known by its
//! plane: a neighbour at the contact point pokes through it. The separating axis test is then run again
//! over the normals that can be seen.
//!
//! ```text
//!         \  normal of the rim          |  the one that replaces it
//!          \                            |
//!   ════════●════════           ════════●════════
//!   neighbour  piece
//! ```

use std::cell::Cell;

use smallvec::SmallVec;

use super::Manifold;
use super::separation::{Feature, RelativePose, Separation, best_face, from_point};
use crate::math::{Frame, Real, Space, Vector};
use crate::shapes::{Convex, Form};
use crate::tuning::{NOISE, ONE_WAY_COSINE, PARTED, SEAM, SHALLOW, TOUCH};

/// Room for the pieces that meet at one point of an ordinary level.
pub const USUAL_NEIGHBOURS: usize = 12;

/// The deepest that a body sags into what it rests on. Deeper, it is inside the level and no rim is hidden.
const DEEPEST_SAG: f64 = 2.0 * SHALLOW;

/// A convex piece of level geometry.
#[derive(Clone, Copy)]
pub struct Piece<'a, D: Space> {
    pub shape: Convex<'a, D>,
    pub frame: Frame<D>,
    /// The direction from which a one-way piece is solid, in its own frame.
    pub one_way: Option<Vector<D>>,
}

/// The level geometry around the first shape of a pair.
pub trait Level<D: Space> {
    /// Gives the other pieces that may be within `reach` of a point of the world, always in the same order.
    fn with_pieces(&self, time: f64, point: Vector<D>, reach: f64, look: &mut dyn FnMut(&[Piece<'_, D>]));
}

/// A normal that the level has, and how far the pair is apart along it.
#[derive(Clone, Copy)]
pub struct Visible<D: Space> {
    pub normal: Vector<D>,
    pub gap: f64,
}

/// A piece that touches the contact point, in the frame of `a`.
struct Neighbour<'a, D: Space> {
    piece: Piece<'a, D>,
    /// Its point nearest to the contact point.
    base: Vector<D>,
}

impl<D: Space> Piece<'_, D> {
    /// How far it reaches along `direction`.
    fn top(&self, direction: Vector<D>) -> f64 {
        direction.dot(self.frame.origin) + self.shape.reach(self.frame.direction_in(direction)) + self.shape.radius
    }

    /// How far a point is outside it, and in which direction.
    fn measure(&self, point: Vector<D>, size: f64) -> (f64, Vector<D>) {
        let found = from_point(&self.shape, self.frame.point_in(point), NOISE * NOISE * size, f64::INFINITY);
        (found.distance - self.shape.radius, self.frame.direction_out(found.normal))
    }
}

impl<D: Space> Neighbour<'_, D> {
    /// How far it rises along `direction` from the contact point.
    fn rise(&self, direction: Vector<D>) -> f64 {
        self.piece.top(direction) - direction.dot(self.base)
    }
}

impl<D: Space> RelativePose<'_, D> {
    /// Whether a contact is at a rim of `a`, where a neighbour could hide it. One on a face is, if it all
    /// lies along one side of that face: the face may be the side of a tile, sunk under the floor.
    #[inline]
    pub fn is_at_rim(&self, separation: &Separation<D>, manifold: &Manifold<D>) -> bool {
        let face = match separation.feature {
            Feature::FaceOfA(face) => face,
            _ if self.a.form == Form::Point => return true,
            // Round shapes are measured between points, even over the middle of a face.
            _ => match self.a.facing(separation.normal) {
                Some(face) if (self.a.normals[face] - separation.normal).squared() < NOISE * NOISE => face,
                _ => return true,
            },
        };
        let depth = DEEPEST_SAG * self.size;
        !self.a.is_facet()
            && self.a.fence(face).any(|(post, outward)| {
                manifold.points().iter().all(|touch| {
                    let inside = (post - touch.point).dot(outward);
                    inside * inside.abs() < depth * depth * outward.squared()
                })
            })
    }

    /// The nearest point of `a`. In an overlap, a contact point may lie just outside it.
    pub fn onto_a(&self, point: Vector<D>) -> Vector<D> {
        let own = Piece { shape: *self.a, frame: Frame::unturned(Vector::zero()), one_way: None };
        let (distance, outward) = own.measure(point, self.size);
        point - outward * distance.at_least(0.0)
    }

    /// What replaces `normal`, if the level hides it at `point`. Both are in the frame of `a`, which is at `frame`.
    /// No point of `b` is further than `swing` from its centre.
    pub fn visible(
        &self,
        (level, time): (&dyn Level<D>, f64),
        frame: &Frame<D>,
        (normal, point): (Vector<D>, Vector<D>),
        swing: f64,
    ) -> Option<Visible<D>> {
        // A body that has sunk by d into a crest meets the edges of the slope beyond, up to `d / θ` from it. That matters
        // only if the slope's own normal overlaps too deeply to serve, and then `θ > DEEPEST_SAG L / (2 swing)`.
        let past_crest = 2.0 * swing * PARTED / DEEPEST_SAG;
        let best = [SEAM * self.size, past_crest].into_iter().find_map(|reach| {
            let mut best = None;
            level.with_pieces(time, frame.point_out(point), reach, &mut |pieces| {
                let pieces = pieces.iter().map(|piece| Piece { frame: frame.frame_in(&piece.frame), ..*piece });
                best = self.best_normal(normal, point, pieces);
            });
            best
        });
        best.filter(|best| !(best.normal - normal).is_zero())
    }

    /// The normal itself if none of `pieces` hides it, or else the visible one with the least overlap, if there is one.
    fn best_normal<'a>(
        &self,
        normal: Vector<D>,
        point: Vector<D>,
        pieces: impl Iterator<Item = Piece<'a, D>> + Clone,
    ) -> Option<Visible<D>> {
        let (seam, noise) = (SEAM * self.size, NOISE * self.size);
        let touching = |piece: Piece<'a, D>| {
            let (distance, outward) = piece.measure(point, self.size);
            (distance <= seam).then(|| Neighbour { piece, base: point - outward * distance.at_least(0.0) })
        };
        let neighbours: SmallVec<[_; USUAL_NEIGHBOURS]> =
            pieces.clone().filter_map(touching).filter(|neighbour| self.is_solid(&neighbour.piece)).collect();
        let hiders: SmallVec<[_; USUAL_NEIGHBOURS]> = neighbours
            .iter()
            .filter(|neighbour| neighbour.rise(normal) > noise)
            .map(|hider| (hider, hider.piece.frame.direction_out(self.side_of(&hider.piece))))
            .collect();
        if hiders.is_empty() {
            return Some(Visible { normal, gap: 0.0 });
        }
        let own_rise = |axis: Vector<D>| self.a.reach(axis) + self.a.radius - axis.dot(point);
        let is_poked = |axis: Vector<D>, slack: f64| {
            neighbours.iter().any(|neighbour| neighbour.rise(axis) > own_rise(axis) + slack)
        };
        // In a hollow a neighbour pokes through the plane of a face too, but the face rises above it.
        let is_buried = |face: usize| {
            let (outward, radius) = (self.a.normals[face], self.a.radius);
            hiders.iter().any(|(hider, up)| {
                let level = hider.piece.top(*up) + seam;
                hider.rise(outward) > own_rise(outward) + seam
                    && self.a.face(face).all(|corner| up.dot(corner + outward * radius) <= level)
            })
        };

        let best = Cell::new(None);
        let offer = |normal: Vector<D>, is_seen: &dyn Fn() -> bool| {
            let gap = self.distance_along(normal) - self.radii();
            let least = best.get().map_or(-DEEPEST_SAG * self.size, |best: Visible<D>| best.gap);
            if gap > least + NOISE * noise && is_seen() {
                best.set(Some(Visible { normal, gap }));
            }
        };
        for face in (0..self.a.normals.len()).filter(|_| self.a.has_true_faces()) {
            offer(self.a.normals[face], &|| !is_buried(face));
        }
        for &(hider, up) in &hiders {
            offer(up, &|| !is_poked(up, seam));
            // The nearest normal that the neighbour has. Along a ridge it keeps the tilt across the ridge.
            let probe = TOUCH * self.size;
            let (clearance, nearest) = hider.piece.measure(hider.base + normal * probe, self.size);
            if clearance > TOUCH * probe {
                offer(nearest, &|| !is_poked(nearest, noise));
            }
        }
        // What holds the body up may be a little way off.
        if best.get().is_none() {
            for piece in pieces.filter(|piece| self.is_solid(piece)) {
                let up = piece.frame.direction_out(self.side_of(&piece));
                offer(up, &|| !is_poked(up, seam));
            }
        }
        best.get()
    }

    /// The normal of the side of a piece that `b` is on, in the piece's frame.
    fn side_of(&self, piece: &Piece<'_, D>) -> Vector<D> {
        let b_in_a = piece.frame.frame_in(&self.b_in_a);
        if piece.shape.has_true_faces() {
            return best_face(&piece.shape, self.b, &b_in_a).normal;
        }
        RelativePose { a: &piece.shape, b_in_a, ..*self }.separation(f64::INFINITY, &mut [0; 2]).normal
    }

    fn is_solid(&self, piece: &Piece<'_, D>) -> bool {
        piece.one_way.is_none_or(|solid| solid.dot(self.side_of(piece)) >= ONE_WAY_COSINE)
    }
}
