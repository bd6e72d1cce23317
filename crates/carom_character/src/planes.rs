//! Slides a movement along the surfaces that are in its way.

use crate::space::Vec3;

/// A move counts as parallel to a surface if the sine of the angle between them is below this.
pub const GRAZING: f32 = 1e-4;

/// The movement nearest to `wish` that enters none of the surfaces with these unit normals: the wish
/// itself, a slide along one surface, a slide along the crease of two, or nothing.
pub fn slide(wish: Vec3, normals: &[Vec3]) -> Vec3 {
    let slack = GRAZING * wish.length();
    let along_one = normals.iter().map(|&normal| wish.reject_from_normalized(normal));
    let pairs = normals.iter().enumerate().flat_map(|(index, a)| normals[..index].iter().map(|&b| a.cross(b)));
    let along_two = pairs.filter(|crease| crease.length() > GRAZING).map(|crease| wish.project_onto(crease));
    let candidates = [wish].into_iter().chain(along_one).chain(along_two);
    let allowed = candidates.filter(|candidate| normals.iter().all(|normal| candidate.dot(*normal) >= -slack));
    let longest = allowed.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    longest.filter(|movement| movement.length() > slack).unwrap_or_default()
}
