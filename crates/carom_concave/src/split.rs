//! Approximate decomposition in space: cut the worst piece by a plane until all are convex enough.
//!
//! Cutting at the deepest concavity is from Lien and Amato (2007). Judging a piece both by the depth
//! of its surface and by the volume that its hull adds is from CoACD (Wei, Liu, Ling and Su 2022).

use std::f64::consts::PI;

use carom::d3::{Shape, Vec3};
use glam::DVec3;

use crate::error::{Error, check_count};
use crate::hull::{Hull, Wrapper};
use crate::solid::{Face, Plane, Solid, bounds};
use crate::{overlap, shells};

/// The most pieces that may be asked for. Joining them takes time in the square of their number.
const MOST_PIECES: usize = 256;
/// Finer than this, rounding would be taken for concavity.
const FINEST: f32 = 1e-3;
/// Half the width of a cut, as a fraction of the diagonal: wider than the rounding in a flat face.
const KERF: f64 = 5e-6;
/// A hull may leave out points that stand out by this fraction of the tolerance.
const SLACK: f64 = 0.02;
/// Added volume counts as a depth of this fraction of the radius of a ball that holds it, as in CoACD.
const BULGE: f64 = 0.3;
/// The planes of this many of a piece's deepest faces are tried as cuts.
const FACES_TRIED: usize = 4;
/// Two pieces are joined if their hull is larger than both by no more than this fraction.
const JOINING_GROWTH: f64 = 2e-3;

/// How closely [`mesh`] follows a mesh. Nothing is checked until it is used.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Detail {
    tolerance: f32,
    max_pieces: usize,
}

impl Default for Detail {
    fn default() -> Self {
        Self { tolerance: 0.02, max_pieces: 32 }
    }
}

impl Detail {
    /// A tolerance of 0.02 and at most 32 pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Dents shallower than about this fraction of the mesh's diagonal are filled in: from 0.001 to 1.
    pub fn tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// Cutting stops at this many pieces, even if the tolerance is not met: from 1 to 256. Each
    /// separate solid in the mesh is one piece at least, and solids that overlap may take more.
    pub fn max_pieces(self, max_pieces: usize) -> Self {
        Self { max_pieces, ..self }
    }
}

/// Convex hulls that approximately fill a closed mesh, in the mesh's own frame.
///
/// Duplicate vertices are welded and mixed winding is mended. There may be 100,000 triangles, in up
/// to 256 separate surfaces. Where solids overlap, their hulls are trimmed, so that the mass counts once.
pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]], detail: Detail) -> Result<Vec<Shape>, Error> {
    if !(FINEST..=1.0).contains(&detail.tolerance) {
        return Err(Error::invalid("tolerance", format!("must be from {FINEST} to 1, not {}", detail.tolerance)));
    }
    check_count("max_pieces", detail.max_pieces, 1, MOST_PIECES)?;
    let solids = shells::solids(vertices, triangles, MOST_PIECES)?;

    let [low, high] = bounds(solids.iter().flat_map(Solid::corners));
    let tolerance = f64::from(detail.tolerance) * low.distance(high);
    let rounding = f64::from(f32::EPSILON) * low.abs().max(high.abs()).max_element();
    let kerf = KERF * low.distance(high) + rounding;
    let mut cutter = Cutter { wrapper: Wrapper::new(SLACK * tolerance), tolerance, kerf };

    let solids = solids.into_iter().filter(|solid| solid.volume() > kerf * kerf * kerf);
    let mut pieces: Vec<_> = solids.filter_map(|solid| cutter.piece(solid)).collect();
    let may_overlap = pieces.len() > 1;
    let mut concavities: Vec<_> = pieces.iter().map(|piece| cutter.concavity(piece)).collect();
    while pieces.len() < detail.max_pieces {
        let worst = (0..pieces.len()).max_by(|&a, &b| concavities[a].total_cmp(&concavities[b]));
        let Some(worst) = worst.filter(|&worst| concavities[worst] > 1.0) else { break };
        concavities[worst] = 0.0;
        if let Some([first, second]) = cutter.best_cut(&pieces[worst]) {
            concavities[worst] = cutter.concavity(&first);
            concavities.push(cutter.concavity(&second));
            pieces[worst] = first;
            pieces.push(second);
        }
    }

    let mut hulls = cutter.join(pieces.into_iter().map(|piece| piece.hull).collect());
    if may_overlap {
        hulls = overlap::trim(&hulls, &mut cutter.wrapper, tolerance);
    }
    if hulls.is_empty() { Err(Error::Flat) } else { Ok(hulls.iter().map(Hull::shape).collect()) }
}

struct Piece {
    solid: Solid,
    hull: Hull,
    /// The volume that the hull adds.
    excess: f64,
}

impl Piece {
    /// No single cut removes any excess from a ring or a bowl. Squaring favours halving it, and
    /// a light weight on its span favours cutting across it over slicing it into thinner rings.
    fn cost(&self) -> f64 {
        let [low, high] = bounds(self.hull.corners.iter().copied());
        self.excess * self.excess * low.distance(high).sqrt()
    }

    /// The faces that are part of the mesh's own surface.
    fn surface(&self) -> impl Iterator<Item = &Face> {
        self.solid.faces.iter().map(|face| &**face).filter(|face| !face.is_cut && face.normal != DVec3::ZERO)
    }
}

struct Cutter {
    wrapper: Wrapper,
    tolerance: f64,
    kerf: f64,
}

impl Cutter {
    fn piece(&mut self, solid: Solid) -> Option<Piece> {
        let hull = self.wrapper.wrap(solid.corners())?;
        Some(Piece { excess: (hull.volume - solid.volume()).max(0.0), solid, hull })
    }

    /// Above 1 if the piece needs cutting. The value is cubed, to avoid cube roots, which differ between platforms.
    fn concavity(&self, piece: &Piece) -> f64 {
        let cube = |length: f64| length * length * length;
        let samples = piece.surface().flat_map(|face| face.corners().chain([face.centre()]));
        let depth = samples.map(|point| piece.hull.depth(point)).fold(0.0, f64::max);
        cube(depth).max(cube(BULGE) * piece.excess * 0.75 / PI) / cube(self.tolerance)
    }

    fn best_cut(&mut self, piece: &Piece) -> Option<[Piece; 2]> {
        let cost = |halves: &[Piece; 2]| halves[0].cost() + halves[1].cost();
        let cuts = self.planes(piece).into_iter().filter_map(|plane| {
            let [below, above] = piece.solid.cut(plane, self.kerf);
            Some([self.piece(below)?, self.piece(above)?])
        });
        cuts.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The cuts worth trying: along the deepest faces, across the deepest one, and through the middle.
    fn planes(&self, piece: &Piece) -> Vec<Plane> {
        let sunk = |face: &Face| piece.hull.exit(face.centre(), face.normal) * face.area().length().sqrt();
        let mut faces: Vec<_> = piece.surface().map(|face| (sunk(face), face)).collect();
        faces.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut planes: Vec<Plane> = Vec::new();
        for (_, face) in &faces {
            if planes.len() == FACES_TRIED {
                break;
            }
            if planes.iter().all(|plane| face.corners().any(|corner| plane.height(corner).abs() > self.kerf)) {
                planes.push(Plane::through(face.centre(), face.normal));
            }
        }
        let [low, high] = bounds(piece.hull.corners.iter().copied());
        let middle = low.midpoint(high);
        if let Some((_, deepest)) = faces.first() {
            for &[from, to] in &deepest.edges {
                let across = (to - from).cross(deepest.normal).try_normalize();
                planes
                    .extend(across.into_iter().flat_map(|normal| [from, middle].map(|at| Plane::through(at, normal))));
            }
        }
        planes.extend(DVec3::AXES.map(|axis| Plane::through(middle, axis)));
        planes
    }

    /// Undoes the cuts that turned out to be needless.
    fn join(&mut self, mut waiting: Vec<Hull>) -> Vec<Hull> {
        let mut done: Vec<Hull> = Vec::new();
        while let Some(hull) = waiting.pop() {
            match done.iter().enumerate().find_map(|(index, other)| Some((index, self.union(&hull, other)?))) {
                Some((index, union)) => {
                    done.swap_remove(index);
                    waiting.push(union);
                }
                None => done.push(hull),
            }
        }
        done
    }

    fn union(&mut self, a: &Hull, b: &Hull) -> Option<Hull> {
        let [[a_low, a_high], [b_low, b_high]] = [a, b].map(|hull| bounds(hull.corners.iter().copied()));
        if (a_low - b_high).max(b_low - a_high).max_element() > 4.0 * self.kerf {
            return None;
        }
        let union = self.wrapper.wrap(a.corners.iter().chain(&b.corners).copied())?;
        let both = a.volume + b.volume;
        // An overlap would count twice in that sum, and could hide a dent of the same size.
        let is_tight = (union.volume / both - 1.0).abs() <= JOINING_GROWTH
            && overlap::shared_volume(a, b, JOINING_GROWTH * both).is_none();
        is_tight.then_some(union)
    }
}
