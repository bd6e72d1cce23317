//! Outlines in 2D.

use std::f32::consts::TAU;

use carom::d2::*;
use carom_concave::{Error, polygon};

fn ring(points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

fn square(centre: Vec2, half: f32) -> Vec<Vec2> {
    ring(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]).iter().map(|&corner| centre + corner * half).collect()
}

fn body(hulls: Vec<Shape>) -> Body {
    hulls.into_iter().map(Collider::new).fold(Body::dynamic(), Body::with)
}

fn area(hulls: Vec<Shape>) -> f32 {
    let mut world = World::new(Vec2::ZERO);
    let body = world.spawn(body(hulls)).unwrap();
    world.body(body).unwrap().mass()
}

#[test]
fn random_stars_keep_their_area_at_any_scale_and_either_winding() {
    let mut random = carom_fuzz::random(1);
    for case in 0..90 {
        let (count, scale) = (random.usize(4..60), [1e-3, 1.0, 1e4][case % 3]);
        let spoke = |index| Vec2::from_angle(TAU * index as f32 / count as f32) * (0.2 + random.f32()) * scale;
        let mut star: Vec<_> = (0..count).map(spoke).collect();
        let expected: f32 = (0..count).map(|index| star[index].perp_dot(star[(index + 1) % count]) / 2.0).sum();
        if case % 2 == 0 {
            star.reverse();
        }
        let hulls = polygon(&star, &[]).unwrap();
        assert_eq!(hulls, polygon(&star, &[]).unwrap());
        assert!(hulls.len() <= count - 2);
        assert!((area(hulls) / expected - 1.0).abs() < 1e-4, "case {case}");
    }
}

#[test]
fn a_convex_outline_is_one_hull_unless_it_has_too_many_corners() {
    let mut closed = square(Vec2::ZERO, 1.0);
    closed.push(closed[0]);
    assert_eq!(polygon(&closed, &[]).unwrap().len(), 1);
    let disk: Vec<_> = (0..600).map(|index| Vec2::from_angle(TAU * index as f32 / 600.0)).collect();
    assert!((area(polygon(&disk, &[]).unwrap()) - TAU / 2.0).abs() < 1e-3);
}

#[test]
fn holes_are_taken_out_and_one_outside_takes_nothing() {
    let mut holes = [square(Vec2::X, 0.5), square(-Vec2::X, 0.25), square(Vec2::splat(9.0), 1.0)];
    holes[1].reverse();
    assert!((area(polygon(&square(Vec2::ZERO, 2.0), &holes).unwrap()) - 14.75).abs() < 1e-4);
}

#[test]
fn a_cup_holds_a_ball() {
    let cup = [(-1.0, 0.0), (1.0, 0.0), (1.0, 2.0), (0.8, 2.0), (0.8, 0.2), (-0.8, 0.2), (-0.8, 2.0), (-1.0, 2.0)];
    let mut world = World::new(Vec2::new(0.0, -10.0));
    world.spawn(Body::fixed().at(Vec2::new(0.0, -0.5)).with(Collider::cuboid(20.0, 1.0))).unwrap();
    let cup = world.spawn(body(polygon(&ring(&cup), &[]).unwrap())).unwrap();
    let ball = Body::dynamic().at(Vec2::new(0.0, 3.0)).velocity(Vec2::new(0.7, 0.0)).with(Collider::ball(0.2));
    let ball = world.spawn(ball).unwrap();
    (0..240).for_each(|_| world.step(1.0 / 60.0).unwrap());
    let inside = world.body(ball).unwrap().position() - world.body(cup).unwrap().position();
    assert!((inside.y - 0.4).abs() < 0.01 && inside.x.abs() < 0.61, "{inside}");
}

#[test]
fn bad_outlines_are_refused_by_cause() {
    let message = |outline: &[Vec2], holes: &[Vec<Vec2>]| polygon(outline, holes).unwrap_err().to_string();
    let unit = square(Vec2::ZERO, 1.0);
    assert_eq!(message(&unit[..2], &[]), "points must number from 3 to 10000, not 2");
    assert_eq!(message(&vec![Vec2::X; 10_001], &[]), "points must number from 3 to 10000, not 10001");
    assert!(message(&unit, &[vec![]]).starts_with("points of a hole must number"));
    assert!(message(&[Vec2::X, Vec2::Y, Vec2::NAN], &[]).ends_with("not NaN"));
    assert_eq!(message(&[unit[0], unit[2], unit[1], unit[3]], &[]), "the sides that start at points 0 and 2 cross");
    assert!(matches!(polygon(&unit, &[square(Vec2::X, 0.5)]), Err(Error::Crossing { .. })));
    assert_eq!(polygon(&[Vec2::ZERO, Vec2::X, Vec2::X * 2.0], &[]), Err(Error::Flat));
    assert_eq!(polygon(&[Vec2::ONE; 3], &[]), Err(Error::Flat));
    assert_eq!(polygon(&unit, &[square(Vec2::ZERO, 2.0)]), Err(Error::Flat));
}
