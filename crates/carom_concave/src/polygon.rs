//! Exact decomposition in the plane: a Delaunay triangulation, joined into convex polygons.

use carom::d2::{Body, Collider, Shape, Vec2, World};
use glam::DVec2;
use i_triangle::float::convex::ConvexSplitStrategy;
use i_triangle::float::triangulatable::Triangulatable;
use i_triangle::i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_triangle::i_overlay::float::single::SingleFloatOverlay;

use crate::error::{Error, check_coordinates, check_count};

/// More points than a moving body needs, but few enough to test every pair of sides for a crossing.
const MOST_POINTS: usize = 10_000;
/// The most corners that the engine allows a hull.
const MOST_CORNERS: usize = 256;

/// Convex hulls that exactly fill `outline`, less its `holes`, in the outline's own frame.
///
/// Each ring may run either way, and may repeat its first point at the end. No two sides may cross.
/// There may be 10,000 points in all.
pub fn polygon(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Vec<Shape>, Error> {
    check_count("points", holes.iter().map(Vec::len).sum::<usize>() + outline.len(), 3, MOST_POINTS)?;
    let mut rings = vec![ring("points of the outline", outline)?];
    for hole in holes {
        rings.push(ring("points of a hole", hole)?);
    }
    refuse_crossings(&rings)?;

    let rings: Vec<_> = rings.iter().map(|ring| counter_clockwise(ring)).collect();
    let regions = rings[0].overlay(&rings[1..].to_vec(), OverlayRule::Difference, FillRule::NonZero);
    let triangles = regions.triangulate().into_delaunay();
    let pieces = triangles.to_convex_polygons_with_max_vertices(MOST_CORNERS, ConvexSplitStrategy::default());

    // Rounding can leave slivers with no area to speak of, which the engine would refuse.
    let mut trial = World::new(Vec2::ZERO);
    let hulls: Vec<_> = (pieces.iter())
        .map(|piece| Shape::Hull { points: piece.iter().map(|&point| DVec2::from(point).as_vec2()).collect() })
        .filter(|hull| trial.spawn(Body::fixed().with(Collider::new(hull.clone()))).is_ok())
        .collect();
    if hulls.is_empty() { Err(Error::Flat) } else { Ok(hulls) }
}

fn ring(field: &'static str, points: &[Vec2]) -> Result<Vec<DVec2>, Error> {
    check_count(field, points.len(), 3, MOST_POINTS)?;
    check_coordinates(field, points.iter().flat_map(Vec2::to_array))?;
    Ok(points.iter().copied().map(Vec2::as_dvec2).collect())
}

fn sides(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

fn counter_clockwise(ring: &[DVec2]) -> Vec<[f64; 2]> {
    let mut points: Vec<_> = ring.iter().map(DVec2::to_array).collect();
    if sides(ring).map(|[from, to]| (from - ring[0]).perp_dot(to - ring[0])).sum::<f64>() < 0.0 {
        points.reverse();
    }
    points
}

fn refuse_crossings(rings: &[Vec<DVec2>]) -> Result<(), Error> {
    let straddles = |[from, to]: [DVec2; 2], [a, b]: [DVec2; 2]| {
        (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
    };
    let all: Vec<_> = rings.iter().flat_map(|ring| sides(ring)).collect();
    for (second, &side) in all.iter().enumerate() {
        if let Some(first) = all[..second].iter().position(|&other| straddles(side, other) && straddles(other, side)) {
            return Err(Error::Crossing { sides: [first, second] });
        }
    }
    Ok(())
}
