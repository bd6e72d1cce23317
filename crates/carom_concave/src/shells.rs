//! Checks and mends a triangle mesh, and finds the separate solids in it.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};

use crate::error::{Error, check_coordinates, check_count};
use crate::solid::Solid;

/// Enough for any game's collision mesh. The time to split one grows with its size.
const MOST_TRIANGLES: usize = 100_000;
/// Vertices this close, as a fraction of the diagonal, are one. Generated seams differ by rounding.
const WELD: f64 = 1e-6;

type Triangle = [u32; 3];

/// The mesh's solids, each wound outward. There may be `most` separate surfaces.
pub fn solids(vertices: &[Vec3], triangles: &[Triangle], most: usize) -> Result<Vec<Solid>, Error> {
    check_count("triangles", triangles.len(), 4, MOST_TRIANGLES)?;
    check_count("vertices", vertices.len(), 4, 3 * MOST_TRIANGLES)?;
    check_coordinates("vertices", vertices.iter().flat_map(Vec3::to_array))?;
    if let Some(place) = triangles.as_flattened().iter().position(|&index| index as usize >= vertices.len()) {
        let (triangle, index, count) = (place / 3, triangles.as_flattened()[place], vertices.len());
        let reason = format!("must use the {count} vertices, but triangle {triangle} has index {index}");
        return Err(Error::invalid("triangles", reason));
    }

    let points: Vec<_> = vertices.iter().copied().map(Vec3::as_dvec3).collect();
    let welded = weld(&points)?;
    let mut triangles: Vec<_> = triangles.iter().map(|corners| corners.map(|index| welded[index as usize])).collect();
    triangles.retain(|&[a, b, c]| a != b && b != c && c != a);
    wind_alike(&mut triangles);
    refuse_gaps(&triangles)?;

    let surfaces = connected(&triangles, points.len());
    check_count("separate surfaces", surfaces.len(), 1, most)?;
    let solid = |surface: &Vec<Triangle>| Solid::new(surface.iter().map(|abc| abc.map(|index| points[index as usize])));
    Ok(join_cavities(surfaces.iter().map(solid).collect()))
}

/// For each point, the first one that is in the same place.
fn weld(points: &[DVec3]) -> Result<Vec<u32>, Error> {
    let [low, high] = crate::solid::bounds(points.iter().copied());
    let reach = WELD * low.distance(high);
    if reach == 0.0 {
        return Err(Error::Flat);
    }
    let mut cells = BTreeMap::new();
    let first = |(&point, index): (&DVec3, u32)| {
        let place = (point - low) / (2.0 * reach);
        let cell = |offset: DVec3| (place + offset).floor().to_array().map(|part| part as i64);
        let mut around = (0..8).map(|bits| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 })));
        let known = around.find_map(|offset| cells.get(&cell(offset)).copied());
        known.unwrap_or_else(|| *cells.entry(cell(DVec3::ZERO)).or_insert(index))
    };
    Ok(points.iter().zip(0..).map(first).collect())
}

fn edges([a, b, c]: Triangle) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

fn undirected([from, to]: [u32; 2]) -> [u32; 2] {
    [from.min(to), from.max(to)]
}

/// Turns triangles over until each agrees with its neighbours.
fn wind_alike(triangles: &mut [Triangle]) {
    let mut users = BTreeMap::<_, Vec<usize>>::new();
    for (index, &triangle) in triangles.iter().enumerate() {
        edges(triangle).into_iter().for_each(|edge| users.entry(undirected(edge)).or_default().push(index));
    }
    let mut settled = vec![false; triangles.len()];
    let mut waiting: Vec<usize> = (0..triangles.len()).rev().collect();
    while let Some(index) = waiting.pop() {
        settled[index] = true;
        for edge in edges(triangles[index]) {
            // If more than two triangles share an edge, it is unknown which of them are neighbours.
            let &[first, second] = &users[&undirected(edge)][..] else { continue };
            let neighbour = first + second - index;
            if !std::mem::replace(&mut settled[neighbour], true) {
                if edges(triangles[neighbour]).contains(&edge) {
                    triangles[neighbour].reverse();
                }
                waiting.push(neighbour);
            }
        }
    }
}

/// A closed surface runs along each edge as often one way as the other.
fn refuse_gaps(triangles: &[Triangle]) -> Result<(), Error> {
    let mut balance = BTreeMap::<_, i32>::new();
    for edge in triangles.iter().copied().flat_map(edges) {
        *balance.entry(undirected(edge)).or_default() += if edge[0] < edge[1] { 1 } else { -1 };
    }
    balance.into_iter().find(|&(_, balance)| balance != 0).map_or(Ok(()), |(edge, _)| Err(Error::Open { edge }))
}

/// Groups the triangles that are linked by shared vertices.
fn connected(triangles: &[Triangle], vertices: usize) -> Vec<Vec<Triangle>> {
    fn root(parents: &mut [usize], vertex: u32) -> usize {
        let mut vertex = vertex as usize;
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    }
    let mut parents: Vec<usize> = (0..vertices).collect();
    for edge in triangles.iter().copied().flat_map(edges) {
        let [from, to] = edge.map(|vertex| root(&mut parents, vertex));
        parents[from.max(to)] = from.min(to);
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &triangle in triangles {
        groups.entry(root(&mut parents, triangle[0])).or_default().push(triangle);
    }
    groups.into_values().collect()
}

/// A surface inside another, and wound the other way, is a cavity in it. Any other is a solid.
fn join_cavities(surfaces: Vec<Solid>) -> Vec<Solid> {
    let mut surfaces: Vec<_> = surfaces.into_iter().map(|surface| (surface.volume(), surface)).collect();
    surfaces.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let mut solids: Vec<(f64, Solid)> = Vec::new();
    for (volume, surface) in surfaces {
        match solids.iter_mut().find(|(outer, solid)| outer * volume < 0.0 && solid.surrounds(&surface)) {
            Some((_, solid)) => solid.faces.extend(surface.faces),
            None => solids.push((volume, surface)),
        }
    }
    solids.into_iter().map(|(volume, solid)| if volume < 0.0 { solid.inside_out() } else { solid }).collect()
}
