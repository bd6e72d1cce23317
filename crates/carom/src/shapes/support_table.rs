//! Finds the furthest of many points in a direction, by looking at few of them.

use crate::math::{Real, Space, Vector};

/// No more points than this are quicker searched one and all.
const FEW_POINTS: usize = 12;

/// For each sector of directions, the points that can be furthest in it. Directions share a sector if
/// they have the same signs and the same largest component.
#[derive(Default)]
pub struct SupportTable {
    candidates: Vec<u16>,
    starts: Vec<u16>,
}

impl SupportTable {
    pub fn of<D: Space>(points: &[Vector<D>]) -> Self {
        if points.len() <= FEW_POINTS {
            return Self::default();
        }
        let mut support_table = Self { candidates: Vec::new(), starts: vec![0] };
        for sector in 0..D::AXES << D::AXES {
            let corners = corners::<D>(sector);
            let heights: Vec<_> = points.iter().map(|point| corners.map(|corner| corner.dot(*point))).collect();
            // What is ahead along every corner of a sector is ahead all over it.
            let beats = |a: &[f64; 4], b: &[f64; 4]| a.iter().zip(b).all(|(a, b)| a >= b) && a != b;
            let unbeaten = (0..).zip(&heights).filter(|(_, own)| !heights.iter().any(|other| beats(other, own)));
            support_table.candidates.extend(unbeaten.map(|(index, _): (u16, _)| index));
            support_table.starts.push(support_table.candidates.len() as u16);
        }
        support_table
    }

    /// The index of the furthest of `points`, which it was made of, and how far that is.
    #[inline(always)]
    pub fn furthest<D: Space>(&self, points: &[Vector<D>], direction: Vector<D>) -> (usize, f64) {
        let further = |best: (usize, f64), (index, point): (usize, &Vector<D>)| {
            let along = point.dot(direction);
            (if along > best.1 { index } else { best.0 }, along.at_least(best.1))
        };
        if points.len() <= FEW_POINTS {
            return points.iter().enumerate().fold((0, f64::NEG_INFINITY), further);
        }
        let signs: usize = (0..D::AXES).map(|axis| usize::from(direction[axis] < 0.0) << axis).sum();
        let sector = direction.abs().top_axis() << D::AXES | signs;
        let candidates = &self.candidates[self.starts[sector].into()..self.starts[sector + 1].into()];
        candidates
            .iter()
            .map(|&index| (index.into(), &points[usize::from(index)]))
            .fold((0, f64::NEG_INFINITY), further)
    }
}

/// The directions that span a sector. In 2D each is there twice.
fn corners<D: Space>(sector: usize) -> [Vector<D>; 4] {
    [0, 1, 2, 3].map(|corner: usize| {
        Vector::build(|axis| {
            let after_largest = (axis + D::AXES - (sector >> D::AXES)) % D::AXES;
            let size = ((corner << 1 | 1) >> after_largest & 1) as f64;
            if sector >> axis & 1 == 1 { -size } else { size }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{D2, D3};

    fn agrees_with_a_full_search<D: Space>() {
        let mut random = fastrand::Rng::with_seed(1);
        // On a coarse grid, so that there are ties, and directions on the borders of sectors.
        let mut vector = || Vector::<D>::build(|_| random.i8(-6..=6).into());
        for count in [FEW_POINTS + 1, 40, 300] {
            let points: Vec<_> = std::iter::repeat_with(&mut vector).take(count).collect();
            let support_table = SupportTable::of(&points);
            for direction in std::iter::repeat_with(&mut vector).take(500) {
                let (index, reach) = support_table.furthest(&points, direction);
                let expected = points.iter().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, f64::max);
                assert_eq!((points[index].dot(direction), reach), (expected, expected));
            }
        }
    }

    #[test]
    fn it_agrees_with_a_full_search() {
        agrees_with_a_full_search::<D2>();
        agrees_with_a_full_search::<D3>();
    }
}
