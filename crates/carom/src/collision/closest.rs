//! Closest points between cores: closed forms, and GJK (Gilbert, Johnson and Keerthi 1988).

use crate::math::{Frame, Real, Space, Vector};
use crate::shapes::Convex;
use crate::tuning::{NOISE, SEARCH_ROUNDS};

/// Directions whose squared sine is below this are parallel, as far as `f32` can tell.
pub const PARALLEL: f64 = (f32::EPSILON * f32::EPSILON) as f64;

type Segment<D> = [Vector<D>; 2];

#[inline]
pub fn on_segment<D: Space>([start, end]: Segment<D>, point: Vector<D>) -> Vector<D> {
    let along = end - start;
    start + along * ((point - start).dot(along) * along.squared().inverse_or_zero()).at_least(0.0).at_most(1.0)
}

/// How far along each of two lines their closest points are, unless they are parallel.
#[inline]
pub fn along_lines<D: Space>(a: Segment<D>, b: Segment<D>) -> Option<[f64; 2]> {
    let (along_a, along_b, apart) = (a[1] - a[0], b[1] - b[0], b[0] - a[0]);
    let across = along_a.cross(along_b);
    let squared = across.squared();
    (squared > PARALLEL * along_a.squared() * along_b.squared())
        .then(|| [along_b, along_a].map(|other| apart.cross(other).dot(across) / squared))
}

#[inline]
pub fn between_segments<D: Space>(a: Segment<D>, b: Segment<D>) -> [Vector<D>; 2] {
    let fraction = along_lines(a, b).map_or(0.5, |fractions| fractions[0].at_least(0.0).at_most(1.0));
    let on_b = on_segment(b, a[0] + (a[1] - a[0]) * fraction);
    [on_segment(a, on_b), on_b]
}

#[derive(Clone, Copy)]
struct Corner<D: Space> {
    on_a: Vector<D>,
    /// From the point on `a` to the point on `b`.
    apart: Vector<D>,
}

impl<D: Space> Corner<D> {
    fn toward(self, other: Self, fraction: f64) -> Self {
        Self {
            on_a: self.on_a + (other.on_a - self.on_a) * fraction,
            apart: self.apart + (other.apart - self.apart) * fraction,
        }
    }
}

/// The corners that matter of a simplex, and its point nearest to the origin.
#[derive(Clone, Copy)]
struct Simplex<D: Space> {
    corners: [Corner<D>; 3],
    count: usize,
    nearest: Corner<D>,
}

impl<D: Space> Simplex<D> {
    #[inline(always)]
    fn point(p: Corner<D>) -> Self {
        Self { corners: [p; 3], count: 1, nearest: p }
    }

    #[inline(always)]
    fn nearer(self, other: Self) -> Self {
        if other.nearest.apart.squared() < self.nearest.apart.squared() { other } else { self }
    }

    /// In each of these `new` is the corner just found, so the nearest point involves it.
    #[inline(always)]
    fn line(new: Corner<D>, p: Corner<D>) -> Self {
        let along = p.apart - new.apart;
        let fraction = -new.apart.dot(along) * along.squared().inverse_or_zero();
        if fraction <= 0.0 {
            return Self::point(new);
        }
        Self { corners: [new, p, p], count: 2, nearest: new.toward(p, fraction.at_most(1.0)) }
    }

    #[inline(always)]
    fn triangle(new: Corner<D>, p: Corner<D>, q: Corner<D>) -> Self {
        let (to_p, to_q) = (p.apart - new.apart, q.apart - new.apart);
        let area = to_p.cross(to_q);
        let weight_p = to_q.cross(new.apart).dot(area) / area.squared();
        let weight_q = new.apart.cross(to_p).dot(area) / area.squared();
        if !(weight_p >= 0.0 && weight_q >= 0.0 && weight_p + weight_q <= 1.0) {
            return Self::line(new, p).nearer(Self::line(new, q));
        }
        let on_a = new.on_a + (p.on_a - new.on_a) * weight_p + (q.on_a - new.on_a) * weight_q;
        let apart = if D::IS_2D {
            Vector::zero()
        } else {
            area.as_vector() * (new.apart.dot(area.as_vector()) / area.squared())
        };
        Self { corners: [new, p, q], count: 3, nearest: Corner { on_a, apart } }
    }

    /// `None` if it holds the origin.
    fn tetrahedron(new: Corner<D>, [p, q, r]: [Corner<D>; 3]) -> Option<Self> {
        let faces = [[p, q, r], [q, r, p], [r, p, q]].into_iter();
        let facing_origin = faces.filter(|[p, q, opposite]| {
            let normal = (p.apart - new.apart).cross3(q.apart - new.apart);
            normal.dot(new.apart) * normal.dot(opposite.apart - new.apart) >= 0.0
        });
        facing_origin.map(|[p, q, _]| Self::triangle(new, p, q)).reduce(Self::nearer)
    }
}

/// The point of `a`'s core nearest to `b`'s, and the vector from it to `b`'s, both in `a`'s frame.
/// `None` if they are within `contact` of each other. It settles for any plane that has them further
/// apart than `horizon`, and looks along `start` first.
pub fn between_cores<D: Space>(
    a: &Convex<'_, D>,
    b: &Convex<'_, D>,
    b_in_a: &Frame<D>,
    [contact, horizon]: [f64; 2],
    start: Vector<D>,
) -> Option<[Vector<D>; 2]> {
    let corner = {
        #[inline(always)]
        |toward_b: Vector<D>| {
            let on_a = a.support_point(toward_b);
            Corner { on_a, apart: b_in_a.point_out(b.support_point(b_in_a.direction_in(-toward_b))) - on_a }
        }
    };
    let mut simplex = Simplex::point(corner(start));
    for _ in 0..SEARCH_ROUNDS {
        let apart = simplex.nearest.apart;
        if apart.squared() <= contact * contact {
            return None;
        }
        let new = corner(apart);
        let share = apart.dot(new.apart) / apart.squared();
        if share > 0.0 && share * share * apart.squared() > horizon * horizon && horizon > contact {
            return Some([new.on_a, apart * share]);
        }
        if apart.dot(apart - new.apart) <= NOISE * NOISE * apart.squared() {
            break;
        }
        let next = match simplex.count {
            1 => Simplex::line(new, simplex.corners[0]),
            2 => Simplex::triangle(new, simplex.corners[0], simplex.corners[1]),
            _ => Simplex::tetrahedron(new, simplex.corners)?,
        };
        if next.nearest.apart.squared() >= apart.squared() {
            break;
        }
        simplex = next;
    }
    Some([simplex.nearest.on_a, simplex.nearest.apart])
}
