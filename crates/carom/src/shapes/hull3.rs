//! Convex hulls in space, by Quickhull (Barber, Dobkin and Huhdanpaa 1996).
//!
//! Which side of a triangle a point is on is decided exactly, on an integer grid, so the surface
//! stays closed and convex for any input. Triangles in one plane are then joined into faces.

use std::collections::{BTreeMap, BTreeSet};

use super::polytope::{FLATNESS, MOST_CORNERS, sides, too_many_corners};
use crate::math::{Space, Vector};

/// Grid cells across the hull: finer than `f32`, while a product of three fits an `i128`.
const GRID: f64 = (1u64 << 36) as f64;

struct Triangle<D: Space> {
    corners: [usize; 3],
    /// Twice the area, along the normal.
    area: Vector<D>,
    outside: Vec<usize>,
}

struct Builder<'a, D: Space> {
    points: &'a [Vector<D>],
    cells: Vec<[i128; 3]>,
    tolerance: f64,
    triangles: Vec<Triangle<D>>,
}

/// The hull's faces, counter-clockwise from outside, as loops of indices into `points`.
pub fn faces<D: Space>(points: &[Vector<D>], low: Vector<D>, extent: f64) -> Result<Vec<Vec<usize>>, String> {
    let cell = |point: &Vector<D>| [0, 1, 2].map(|axis| ((point[axis] - low[axis]) / extent * GRID) as i128);
    let mut builder = Builder {
        points,
        cells: points.iter().map(cell).collect(),
        tolerance: FLATNESS * extent,
        triangles: Vec::new(),
    };
    builder.start().ok_or("must not all lie in one plane")?;
    while builder.grow() {
        // A closed surface has fewer than two triangles a corner.
        if builder.triangles.len() > 2 * MOST_CORNERS {
            return Err(too_many_corners());
        }
    }
    Ok(builder.join())
}

impl<D: Space> Builder<'_, D> {
    fn farthest(among: impl Iterator<Item = usize>, distance: impl Fn(usize) -> f64) -> Option<(usize, f64)> {
        among.map(|point| (point, distance(point))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn height(&self, triangle: &Triangle<D>, point: usize) -> f64 {
        triangle.area.dot(self.points[point] - self.points[triangle.corners[0]]) / triangle.area.length()
    }

    fn sees(&self, [origin, b, c]: [usize; 3], point: usize) -> bool {
        let [u, v, w] = [b, c, point].map(|end| [0, 1, 2].map(|i| self.cells[end][i] - self.cells[origin][i]));
        (0..3).map(|i| w[i] * (u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3])).sum::<i128>() > 0
    }

    fn triangle(&self, corners: [usize; 3]) -> Triangle<D> {
        let [a, b, c] = corners.map(|corner| self.points[corner]);
        Triangle { corners, area: (b - a).cross3(c - a), outside: Vec::new() }
    }

    /// Adds triangles, each with those of `candidates` that are clearly outside it.
    fn add(&mut self, triangles: impl IntoIterator<Item = [usize; 3]>, mut candidates: Vec<usize>) {
        for corners in triangles {
            let mut triangle = self.triangle(corners);
            (triangle.outside, candidates) = candidates
                .into_iter()
                .partition(|&point| self.height(&triangle, point) > self.tolerance && self.sees(corners, point));
            self.triangles.push(triangle);
        }
    }

    /// Makes the first tetrahedron, if the points have any volume.
    fn start(&mut self) -> Option<()> {
        let (points, all) = (self.points, 0..self.points.len());
        let clear = |found: Option<(usize, f64)>| found.filter(|found| found.1 > self.tolerance).map(|found| found.0);
        let a = clear(Self::farthest(all.clone(), |p| (points[p] - points[0]).length()))?;
        let b = clear(Self::farthest(all.clone(), |p| (points[p] - points[a]).length()))?;
        let line = (points[b] - points[a]).direction()?;
        let c = clear(Self::farthest(all.clone(), |p| (points[p] - points[a]).across(line).length()))?;
        let base = self.triangle([a, b, c]);
        let d = clear(Self::farthest(all.clone(), |p| self.height(&base, p).abs()))?;
        let (b, c) = if self.sees([a, b, c], d) { (c, b) } else { (b, c) };
        self.add([[a, b, c], [b, a, d], [c, b, d], [a, c, d]], all.collect());
        Some(())
    }

    /// Takes in one more point, unless none is left outside.
    fn grow(&mut self) -> bool {
        let tops = self.triangles.iter().filter_map(|triangle| {
            Self::farthest(triangle.outside.iter().copied(), |point| self.height(triangle, point))
        });
        let Some((eye, _)) = tops.max_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
        let (seen, kept): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.triangles).into_iter().partition(|triangle| self.sees(triangle.corners, eye));
        self.triangles = kept;
        let horizon = rim(seen.iter().map(|triangle| &triangle.corners));
        let orphans = seen.into_iter().flat_map(|triangle| triangle.outside).filter(|&point| point != eye);
        self.add(horizon.into_iter().map(|[from, to]| [from, to, eye]), orphans.collect());
        true
    }

    /// Joins each triangle, largest first, with the neighbours that lie in its plane.
    fn join(mut self) -> Vec<Vec<usize>> {
        self.triangles.sort_by(|a, b| b.area.squared().total_cmp(&a.area.squared()));
        let state: BTreeMap<[usize; 2], usize> = (self.triangles.iter().enumerate())
            .flat_map(|(index, triangle)| sides(&triangle.corners).map(move |side| (side, index)))
            .collect();
        let mut taken = vec![false; self.triangles.len()];
        let mut faces = Vec::new();
        for (index, seed) in self.triangles.iter().enumerate() {
            if std::mem::replace(&mut taken[index], true) {
                continue;
            }
            // Growing the loop by whole triangles that meet it along one stretch keeps it simple.
            let mut face = seed.corners.to_vec();
            loop {
                let next = sides(&face).enumerate().find_map(|(place, [from, to])| {
                    let neighbour = *state.get(&[to, from]).filter(|&&neighbour| !taken[neighbour])?;
                    let tip =
                        *self.triangles[neighbour].corners.iter().find(|&&corner| corner != from && corner != to)?;
                    let fits = !face.contains(&tip) || tip == face[(place + 2) % face.len()];
                    let same_side = self.triangles[neighbour].area.dot(seed.area) >= 0.0;
                    (fits && same_side && self.height(seed, tip).abs() <= self.tolerance)
                        .then_some((place, neighbour, tip))
                });
                let Some((place, neighbour, tip)) = next else { break };
                taken[neighbour] = true;
                if face.contains(&tip) {
                    face.remove((place + 1) % face.len());
                } else {
                    face.insert(place + 1, tip);
                }
            }
            faces.push(face);
        }
        // A point that only two faces share lies along their edge.
        let mut shares = BTreeMap::<usize, usize>::new();
        faces.iter().flatten().for_each(|&corner| *shares.entry(corner).or_default() += 1);
        let is_corner = |corner: &usize| shares[corner] > 2;
        if faces.iter().all(|face| face.iter().filter(|corner| is_corner(corner)).count() > 2) {
            faces.iter_mut().for_each(|face| face.retain(is_corner));
        }
        faces
    }
}

/// The sides that only one of these triangles has.
fn rim<'a>(triangles: impl Iterator<Item = &'a [usize; 3]>) -> Vec<[usize; 2]> {
    let all: BTreeSet<[usize; 2]> = triangles.flat_map(|corners| sides(corners)).collect();
    all.iter().copied().filter(|&[from, to]| !all.contains(&[to, from])).collect()
}
