//! Convex hulls in the plane, by Andrew's monotone chain.

use super::polytope::{self, FLATNESS};
use crate::math::{Space, Vector};

/// The hull's sides, counter-clockwise, as pairs of indices into `points`.
pub fn sides<D: Space>(points: &[Vector<D>], extent: f64) -> Result<Vec<Vec<usize>>, String> {
    // How far `middle` stands out from the line between the others, times that line's length.
    let bulge = |[from, middle, to]: [usize; 3]| (points[middle] - points[from]).cross(points[to] - points[from])[0];
    let mut order: Vec<usize> = (0..points.len()).collect();
    // Adding zero makes the two zeros equal.
    let compare = |a: usize, b: usize, axis: usize| (points[a][axis] + 0.0).total_cmp(&(points[b][axis] + 0.0));
    order.sort_by(|&a, &b| compare(a, b, 0).then(compare(a, b, 1)));

    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &order {
            while hull.len() >= start + 2 && bulge([hull[hull.len() - 2], hull[hull.len() - 1], point]) <= 0.0 {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        order.reverse();
    }

    let mut corner = 0;
    while corner < hull.len() && hull.len() >= 3 {
        let around = [hull.len() - 1, 0, 1].map(|offset| hull[(corner + offset) % hull.len()]);
        if bulge(around) <= FLATNESS * extent * (points[around[2]] - points[around[0]]).length() {
            hull.remove(corner);
        } else {
            corner += 1;
        }
    }
    if hull.len() < 3 {
        return Err("must not all lie on one line".into());
    }
    Ok(polytope::sides(&hull).map(Vec::from).collect())
}
