//! A material for each line, triangle or cell, and the index of the facet that was met.

use super::levels::{chain, height_field, mesh};
use super::*;

/// Flat ground of unit cells in one row along x, from z = -0.5 to 0.5, with a material for each.
pub fn strip(palette: &[FacetMaterial], indices: &[u8]) -> Collider {
    let columns = indices.len() + 1;
    let ground = height_field(&vec![0.0; columns * (AXES - 1)], columns, 1.0).at(xyz(0.0, 0.0, -0.5));
    ground.facet_materials(palette.iter().copied(), indices.iter().copied())
}

pub fn ray_down(world: &World, at: Vector) -> Option<Hit> {
    world.cast_ray(at.with_y(50.0), xy(0.0, -100.0), Filter::new()).unwrap()
}

/// Facet 1 has no extent. Facets 0 and 2 lie under x = 0.25 and x = 1.25.
fn with_a_degenerate_facet() -> Collider {
    let points = [xy(0.0, 0.0), xy(1.0, 0.0), xy(1.0, 0.0), xy(2.0, 0.0)];
    let wide = [xyz(0.0, 0.0, -1.0), xyz(0.0, 0.0, 1.0), points[1], xyz(1.0, 0.0, -1.0), xyz(1.0, 0.0, 1.0), points[3]];
    if FLAT { chain(points, false) } else { mesh(&wide, &[[0, 1, 2], [2, 2, 3], [3, 4, 5]]) }
}

#[test]
fn hits_meetings_events_and_impacts_name_the_facet_in_the_user_s_numbering() {
    let palette = [0.0, 0.5].map(|restitution| FacetMaterial::new().restitution(restitution));
    let mut world = weightless();
    let ground = world.fix(with_a_degenerate_facet().facet_materials(palette, [0, 0, 1]));
    let level = world.collider(world.collider_of(ground)).unwrap();
    assert_eq!(&level.shape(), with_a_degenerate_facet().shape());
    assert_eq!([0, 2, 3].map(|facet| level.facet_material(facet)), [Some(0), Some(1), None]);
    assert_eq!([0.25, 1.25].map(|x| ray_down(&world, xy(x, 0.0)).unwrap().facet), [Some(0), Some(2)]);

    let (body, mut met) = (world.throw(ball(0.05), xy(1.25, 0.1), xy(0.0, -10.0)), Vec::new());
    world.step_with(DT, |meeting| met.push((meeting.facet(), meeting.restitution()))).unwrap();
    assert_eq!(met, [(Some(2), 0.5)]);
    assert_eq!(world.impacts().iter().map(|impact| impact.facet).collect::<Vec<_>>(), [Some(2)]);
    assert_eq!(world.contact_events().iter().map(|event| event.facet).collect::<Vec<_>>(), [Some(2); 2]);
    assert_near!(world.velocity(body), xy(0.0, 5.0), 1e-4);
}

#[test]
fn convex_colliders_have_no_facets() {
    let mut world = weightless();
    world.fix(floor());
    assert_eq!(ray_down(&world, ORIGIN).unwrap().facet, None);
    world.throw(ball(0.05).restitution(0.5), xy(0.0, 0.1), xy(0.0, -10.0));
    world.step_with(DT, |meeting| assert_eq!(meeting.facet(), None)).unwrap();
    assert_eq!((world.impacts()[0].facet, world.contact_events()[0].facet), (None, None));
}

#[test]
fn a_box_slides_over_ice_and_stops_on_sand() {
    let palette = [0.0, 0.5].map(|friction| FacetMaterial::new().friction(friction));
    let mut world = earth();
    world.fix(strip(&palette, &[0, 0, 0, 1, 1, 1, 1]));
    let body = world.throw(cuboid(0.1, 0.02, 0.1).friction(0.5), xy(0.5, 0.01), xy(4.0, 0.0));
    world.run(0.5);
    assert_near!(world.velocity(body), xy(4.0, 0.0), 1e-3);
    world.run(1.5);
    assert_near!(world.position(body).x, 3.0 + 16.0 / G, 0.1);
}

#[test]
fn a_ball_rolls_further_on_the_green_than_in_the_rough() {
    let palette = [0.05, 0.3].map(|resistance| FacetMaterial::new().friction(1.0).rolling_resistance(resistance));
    let mut world = earth();
    world.fix(strip(&palette, &[0, 0, 0, 1, 1, 1]));
    let rolling = dynamic(ball(0.05).friction(1.0), xy(0.5, 0.05)).velocity(xy(3.0, 0.0));
    let body = world.add(rolling.angular_velocity(about_z(-3.0 / 0.05)));
    world.run(3.0);
    assert_near!(world.position(body).x, 3.0 + (9.0 - 2.0 * 0.05 * G * 2.5) / (2.0 * 0.3 * G), 0.06);
}

#[test]
fn rules_pairs_and_curves_apply_to_facets() {
    let bounce = |ground: Collider, paired: bool| {
        let mut world = weightless();
        world.fix(ground);
        let body = world.throw(ball(0.05).restitution(0.4).material(3), xy(1.5, 0.3), xy(0.0, -10.0));
        world.tick();
        if paired {
            world.set_material_pair(3, 7, None, Some(0.9)).unwrap();
        }
        world.tick();
        world.velocity(body).y / 10.0
    };
    let ground = |material: FacetMaterial| strip(&[FacetMaterial::new(), material], &[0, 1]);
    let soft = FacetMaterial::new().restitution(0.1).material(7);
    assert_near!(bounce(ground(soft), false), 0.4, 1e-5);
    assert_near!(bounce(ground(soft.restitution_rule(Combine::Min)), false), 0.1, 1e-5);
    assert_near!(bounce(ground(soft), true), 0.9, 1e-5);
    assert_near!(bounce(ground(soft).restitution_curve(Curve::new([(0.0, 1.0), (20.0, 0.2)])), false), 0.6, 1e-5);
}

#[test]
fn bodies_queries_and_drawings_pass_through_a_hole() {
    let mut world = earth();
    let ground = world.fix(strip(&[FacetMaterial::new(), FacetMaterial::HOLE], &[0, 1, 0]));
    assert_eq!(world.collider(world.collider_of(ground)).unwrap().faces().len(), 2 * (AXES - 1));
    assert!(ray_down(&world, xy(1.5, 0.0)).is_none());
    assert_near!(world.closest_point(xy(1.4, 0.0), 9.0, Filter::new()).unwrap().unwrap().distance, 0.4, 1e-6);
    let bodies = [0.5, 1.5, 2.5].map(|x| world.add(dynamic(ball(0.2), xy(x, 0.5))));
    world.run(1.0);
    assert_eq!(bodies.map(|body| world.position(body).y < 0.0), [false, true, false]);
}

#[test]
fn bad_materials_are_refused() {
    let (plain, (mut world, _)) = (FacetMaterial::new(), bad_input::quiet_world());
    let faults = [
        strip(&[], &[0]),
        strip(&[plain; 257], &[0]),
        strip(&[plain; 2], &[0, 2]),
        strip(&[plain, plain.friction(f32::NAN)], &[0]),
        strip(&[plain.grip(2.0)], &[0]),
        strip(&[plain], &[0, 0]).facet_materials([plain], [0]),
        with_a_degenerate_facet().facet_materials([plain], [0, 0]),
        cube(1.0).facet_materials([plain], [0]),
    ];
    for fault in faults {
        world.refuses("facet_materials", &|world| world.spawn(fixed(fault.clone(), ORIGIN)).err());
    }
}
