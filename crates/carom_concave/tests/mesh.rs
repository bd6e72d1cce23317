//! Closed meshes in 3D.

use std::f32::consts::TAU;

use carom::d2::Vec2;
use carom::d3::*;
use carom_concave::{Detail, Error, mesh};

/// Triangles with three vertices each, as a renderer's flat-shaded mesh has them.
#[derive(Clone, Default)]
struct Soup(Vec<[Vec3; 3]>);

impl Soup {
    fn quad(&mut self, [a, b, c, d]: [Vec3; 4]) {
        self.0.extend([[a, b, c], [a, c, d]]);
    }

    /// Turns a closed profile of (radius, height) about the y axis.
    fn lathe(profile: &[(f32, f32)], sides: usize) -> Self {
        let point = |side: usize, index: usize| {
            let (radius, height) = profile[index % profile.len()];
            Quat::from_rotation_y(TAU * side as f32 / sides as f32) * Vec3::new(radius, height, 0.0)
        };
        let mut soup = Self::default();
        for (side, at) in (0..sides).flat_map(|side| (0..profile.len()).map(move |at| (side, at))) {
            soup.quad([point(side, at), point(side + 1, at), point(side + 1, at + 1), point(side, at + 1)]);
        }
        soup
    }

    /// The surface of some unit cubes.
    fn blocks(cells: &[[i8; 3]]) -> Self {
        let cells: Vec<_> = cells.iter().map(|cell| Vec3::from(cell.map(f32::from))).collect();
        let mut soup = Self::default();
        for (&cell, face) in cells.iter().flat_map(|cell| (0..6).map(move |face| (cell, face))) {
            let sign = if face < 3 { 1.0 } else { -1.0 };
            let [out, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(face + turn) % 3]);
            if !cells.contains(&(cell + out * sign)) {
                soup.quad([-u - v, (u - v) * sign, u + v, (v - u) * sign].map(|at| cell + (out * sign + at) / 2.0));
            }
        }
        soup
    }

    fn moved(&self, by: impl Fn(Vec3) -> Vec3) -> Self {
        Self(self.0.iter().map(|corners| corners.map(&by)).collect())
    }

    fn volume(&self) -> f32 {
        self.0.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
    }

    fn split(&self, detail: Detail) -> Result<Vec<Shape>, Error> {
        let triangles: Vec<_> = (0..self.0.len() as u32).map(|index| [0, 1, 2].map(|at| 3 * index + at)).collect();
        mesh(self.0.as_flattened(), &triangles, detail)
    }
}

fn body(hulls: &[Shape]) -> Body {
    hulls.iter().cloned().map(Collider::new).fold(Body::dynamic(), Body::with)
}

fn volume(hulls: &[Shape]) -> f32 {
    let mut world = World::new(Vec3::ZERO);
    let body = world.spawn(body(hulls)).unwrap();
    world.body(body).unwrap().mass()
}

fn ell() -> Soup {
    Soup::blocks(&[[0, 0, 0], [1, 0, 0], [0, 1, 0]])
}

fn cup(wall: f32) -> Soup {
    Soup::lathe(&[(0.0, 0.0), (1.0, 0.0), (1.0, 2.0), (1.0 - wall, 2.0), (1.0 - wall, wall), (0.0, wall)], 32)
}

fn torus(sides: usize) -> Soup {
    let tube = (0..sides / 2).map(|index| Vec2::X + Vec2::from_angle(2.0 * TAU * index as f32 / sides as f32) * 0.3);
    Soup::lathe(&tube.map(<(f32, f32)>::from).collect::<Vec<_>>(), sides)
}

#[test]
fn a_convex_mesh_is_one_hull() {
    let arc = (0..=24).map(|index| Vec2::from_angle(TAU * index as f32 / 48.0)).map(|at| (at.y, -at.x));
    for (soup, loss) in [(Soup::blocks(&[[0, 0, 0]]), 1e-6), (Soup::lathe(&arc.collect::<Vec<_>>(), 48), 0.1)] {
        let hulls = soup.split(Detail::new()).unwrap();
        assert_eq!(hulls.len(), 1);
        assert!((volume(&hulls) / soup.volume() - 1.0).abs() < loss, "{}", volume(&hulls));
    }
}

#[test]
fn an_ell_is_two_boxes_however_it_is_placed() {
    let turn = Quat::from_scaled_axis(Vec3::new(0.3, 1.1, -0.7));
    for scale in [1e-3, 1.0, 1e3] {
        let hulls = ell().moved(|point| (turn * point + 20.0) * scale).split(Detail::new()).unwrap();
        assert_eq!(hulls.len(), 2);
        assert!((volume(&hulls) / scale.powi(3) - 3.0).abs() < 1e-3);
    }
}

#[test]
fn random_blocks_keep_their_volume() {
    let mut random = carom_fuzz::random(2);
    let mut mean = 0.0;
    for case in 0..20 {
        let cells: Vec<_> = (0..27).map(|cell| [cell % 3, cell / 3 % 3, cell / 9]).filter(|_| random.bool()).collect();
        let turn = Quat::from_scaled_axis(Vec3::new(random.f32(), random.f32(), random.f32()) * (case % 2) as f32);
        let hulls = Soup::blocks(&cells).moved(|point| turn * point).split(Detail::new()).unwrap();
        // Hulls cover the mesh, and the tolerance lets each add a little. The most in 8,000 cases was 5.6% in all.
        let ratio = volume(&hulls) / cells.len() as f32;
        assert!((0.999..1.15).contains(&ratio), "case {case}: {ratio}");
        mean += ratio / 20.0;
    }
    assert!(mean < 1.015, "{mean}");
}

#[test]
fn detail_trades_pieces_for_closeness() {
    let ring = torus(48);
    let split = |detail| ring.split(detail).unwrap();
    let error = |hulls: &[Shape]| (volume(hulls) / ring.volume() - 1.0).abs();
    let (coarse, fine) = (split(Detail::new()), split(Detail::new().tolerance(0.005)));
    assert!(coarse.len() <= 8 && (9..=32).contains(&fine.len()), "{} {}", coarse.len(), fine.len());
    assert!(error(&coarse) < 0.1 && error(&fine) < 0.03, "{} {}", error(&coarse), error(&fine));
    assert_eq!(split(Detail::new().max_pieces(3)).len(), 3);
    assert_eq!(coarse, split(Detail::new()));
}

#[test]
fn a_cup_holds_a_ball() {
    for wall in [0.2, 0.03] {
        let mut world = World::new(Vec3::new(0.0, -10.0, 0.0));
        world.spawn(Body::fixed().at(Vec3::Y * -0.5).with(Collider::cuboid(20.0, 1.0, 20.0))).unwrap();
        let cup = world.spawn(body(&cup(wall).split(Detail::new()).unwrap())).unwrap();
        let ball = Body::dynamic().at(Vec3::Y * 3.0).velocity(Vec3::new(0.5, 0.0, 0.3)).with(Collider::ball(0.2));
        let ball = world.spawn(ball).unwrap();
        (0..240).for_each(|_| world.step(1.0 / 60.0).unwrap());
        let inside = world.body(ball).unwrap().position() - world.body(cup).unwrap().position();
        // The default tolerance is 2% of a diagonal of 3.5.
        assert!((-0.01..0.07).contains(&(inside.y - wall - 0.2)), "{inside}");
        assert!(inside.with_y(0.0).length() < 0.81 - wall, "{inside}");
    }
}

#[test]
fn winding_is_mended() {
    for every in [1, 2, 3] {
        let mut soup = ell();
        soup.0.iter_mut().step_by(every).for_each(|corners| corners.reverse());
        assert!((volume(&soup.split(Detail::new()).unwrap()) - 3.0).abs() < 1e-3);
    }
}

#[test]
fn cavities_stay_empty() {
    let cube = Soup::blocks(&[[0, 0, 0]]);
    let hollow = Soup([cube.moved(|point| point * 2.0).0, cube.moved(|point| -point).0].concat());
    assert!((volume(&hollow.split(Detail::new()).unwrap()) - 7.0).abs() < 1e-2);
}

/// Boxes, each as its lowest and highest corners.
fn boxes(boxes: &[[[f32; 3]; 2]]) -> Soup {
    let cube = Soup::blocks(&[[0, 0, 0]]);
    let each = boxes.iter().map(|corners| corners.map(Vec3::from));
    Soup(each.flat_map(|[low, high]| cube.moved(|point| low + (point + 0.5) * (high - low)).0).collect())
}

#[test]
fn overlapping_boxes_count_once() {
    let cube = [[0.0; 3], [2.0; 3]];
    for (other, pieces, whole) in [
        ([[0.5, -1.0, 0.5], [1.5, 3.0, 1.5]], 3, 10.0),
        ([[0.5, 1.0, 0.5], [1.5, 3.0, 1.5]], 2, 9.0),
        ([[0.5; 3], [1.5; 3]], 1, 8.0),
        (cube, 1, 8.0),
        ([[1.0, 0.0, 0.0], [3.0, 2.0, 2.0]], 2, 12.0),
        // The hull of these two is as large as both together.
        ([[1.0, 1.0, 0.0], [3.0, 3.0, 2.0]], 3, 14.0),
        ([[1.0; 3], [3.0; 3]], 4, 15.0),
        ([[3.0; 3], [4.0; 3]], 2, 9.0),
    ] {
        for turn in [Quat::IDENTITY, Quat::from_scaled_axis(Vec3::new(0.3, 1.1, -0.7))] {
            let hulls = boxes(&[cube, other]).moved(|point| turn * point).split(Detail::new()).unwrap();
            assert!((volume(&hulls) - whole).abs() < 1e-3, "{other:?}: {}", volume(&hulls));
            assert_eq!(hulls.len(), pieces, "{other:?}");
        }
    }
}

#[test]
fn overlapping_boxes_that_are_welded_at_a_corner_count_once() {
    let hulls = boxes(&[[[0.0; 3], [2.0; 3]], [[0.0; 3], [1.0, 1.0, 3.0]]]).split(Detail::new()).unwrap();
    assert!((volume(&hulls) - 9.0).abs() < 1e-3, "{}", volume(&hulls));
}

#[test]
fn random_boxes_have_the_mass_and_the_centre_of_their_union() {
    let mut random = carom_fuzz::random(3);
    for case in 0..40 {
        // Each box has its own offset, so that no two are welded at a corner.
        let corners = |index: u8| {
            let low = [0; 3].map(|_| f32::from(random.u8(..4)) + f32::from(index) / 8.0);
            [low, low.map(|low| low + f32::from(random.u8(1..5)))]
        };
        let all: Vec<_> = (0..6).map(corners).collect();
        let cells = (0..64 * 64 * 64)
            .map(|at| (Vec3::from([at % 64, at / 64 % 64, at / 4096].map(|at| at as f32)) + 0.5) / 8.0);
        let is_inside =
            |at: &Vec3| all.iter().any(|&[low, high]| at.cmpgt(low.into()).all() && at.cmplt(high.into()).all());
        let (count, sum) =
            cells.filter(is_inside).fold((0.0, glam::DVec3::ZERO), |(n, sum), at| (n + 1.0, sum + at.as_dvec3()));

        let mut world = World::new(Vec3::ZERO);
        let id = world.spawn(body(&boxes(&all).split(Detail::new()).unwrap())).unwrap();
        let (mass, centre) = (world.body(id).unwrap().mass(), world.body(id).unwrap().centre_of_mass());
        assert!((f64::from(mass) * 512.0 / count - 1.0).abs() < 0.01, "case {case}: {mass}, not {}", count / 512.0);
        assert!(centre.as_dvec3().distance(sum / count) < 0.03, "case {case}: {centre}");
    }
}

fn ball(sides: usize) -> Soup {
    let arc = (0..=sides / 2).map(|index| Vec2::from_angle(TAU * index as f32 / sides as f32));
    Soup::lathe(&arc.map(|at| (at.y, -at.x)).collect::<Vec<_>>(), sides)
}

#[test]
fn overlapping_balls_count_once() {
    let one = volume(&ball(12).split(Detail::new()).unwrap());
    let hulls = Soup([ball(12).0, ball(12).moved(|point| point + Vec3::new(0.6, 0.8, 0.0)).0].concat());
    let hulls = hulls.split(Detail::new()).unwrap();
    // Two balls of radius r, d apart, share (4r + d)(2r - d)² / 16r³ of one. These have the volume of r.
    let r = (one * 1.5 / TAU).cbrt();
    let whole = one * (2.0 - (4.0 * r + 1.0) * (2.0 * r - 1.0).powi(2) / (16.0 * r.powi(3)));
    assert!((volume(&hulls) / whole - 1.0).abs() < 0.01, "{} of {whole}", volume(&hulls));
    assert!(hulls.len() <= 24, "{}", hulls.len());
}

#[test]
fn a_tangle_takes_a_bounded_number_of_hulls() {
    let mut random = carom_fuzz::random(4);
    let place = |_| {
        let centre = Vec3::new(random.f32(), random.f32(), random.f32()) * 5.0;
        ball(8).moved(|point| point + centre).0
    };
    let soup = Soup((0..100).flat_map(place).collect());
    let hulls = soup.split(Detail::new()).unwrap();
    assert!(hulls.len() <= 512, "{}", hulls.len());
    // Each ball shares about half of its volume.
    assert!(volume(&hulls) < 0.7 * soup.volume(), "{} of {}", volume(&hulls), soup.volume());
}

#[test]
fn bad_meshes_are_refused_by_cause() {
    let message = |result: Result<Vec<Shape>, Error>| result.unwrap_err().to_string();
    let (detail, corners) = (Detail::new(), [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]);
    assert!(matches!(Soup(ell().0[1..].to_vec()).split(detail), Err(Error::Open { .. })));
    assert_eq!(
        message(mesh(&corners, &[[0, 1, 2], [0, 1, 3], [0, 2, 9], [1, 2, 3]], detail)),
        "triangles must use the 4 vertices, but triangle 2 has index 9"
    );
    assert_eq!(message(mesh(&corners, &[], detail)), "triangles must number from 4 to 100000, not 0");
    assert!(message(mesh(&corners, &vec![[0, 1, 2]; 100_001], detail)).ends_with("not 100001"));
    assert!(message(ell().moved(|point| point * f32::NAN).split(detail)).starts_with("vertices must be finite"));
    assert_eq!(ell().moved(|_| Vec3::ONE).split(detail), Err(Error::Flat));
    assert_eq!(mesh(&corners, &[[0, 1, 2], [2, 1, 0], [0, 1, 3], [3, 1, 0]], detail), Err(Error::Flat));
    assert!(message(ell().split(detail.tolerance(f32::NAN))).starts_with("tolerance"));
    assert!(message(ell().split(detail.max_pieces(0))).starts_with("max_pieces"));
}
