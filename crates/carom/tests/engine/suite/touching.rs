//! What touches what now, and with what force; and the queries that give more than one hit.

use super::*;

fn force_on(world: &World, body: BodyId) -> Vector {
    world.get(body).contacts().map(|contact| contact.force_on(body)).sum()
}

#[test]
fn each_contact_of_a_stack_bears_the_weight_above_it_awake_or_asleep() {
    for mut dice in trials(4) {
        let (mut world, masses) = (earth(), [(); 4].map(|()| dice.magnitude(1.0, 200.0)));
        let mut bodies = vec![world.fix(floor().friction(0.6))];
        for (level, mass) in masses.into_iter().enumerate() {
            bodies.push(world.add(dynamic(cube(1.0).friction(0.6).mass(mass), xy(0.0, level as f32 + 0.5))));
        }
        for may_sleep in [false, true] {
            world.set_sleep(may_sleep);
            world.run(2.0);
            assert_eq!((world.is_asleep(), world.contacts().count()), (may_sleep, 4));
            for level in 0..4 {
                let (below, above, weight) =
                    (bodies[level], bodies[level + 1], G * masses[level..].iter().sum::<f32>());
                let contact =
                    world.get(above).contacts().find(|contact| [contact.a, contact.b].contains(&below)).unwrap();
                // A stack that is awake may sway, which gives it friction and moves its centres of pressure across.
                assert_near!(contact.force_on(above).y, weight, 0.01 * weight);
                assert_near!(contact.point.y, level as f32, 0.02);
                assert_near!(contact.normal.y, if contact.b == above { 1.0 } else { -1.0 }, 1e-4);
                assert_eq!(contact.points().len(), 2 * (AXES - 1));
                assert_near!(contact.points().iter().map(|point| point.load).sum::<f32>(), weight, 0.01 * weight);
            }
        }
    }
}

#[test]
fn friction_is_part_of_the_force_whether_it_sticks_or_slides() {
    for (friction, along) in [(0.8, 3.0), (0.1, 0.1 * G)] {
        let mut world = with_gravity(xy(3.0, -G));
        world.fix(floor().friction(friction));
        let body = world.add(dynamic(cuboid(1.0, 0.2, 1.0).friction(friction).mass(2.0), xy(0.0, 0.1)));
        world.run(1.5);
        assert_near!(force_on(&world, body), xy(-along, G) * 2.0, 0.05);
        // The force passes through the centre of mass, or it would tip the body.
        let ahead = world.contacts().next().unwrap().point - world.position(body);
        assert_near!(ahead, xy(0.1 * along / G, -0.1), 2e-3);
    }
}

#[test]
fn the_forces_of_a_landing_add_up_to_its_change_of_momentum() {
    for mut dice in trials(4) {
        let mut world = earth();
        world.fix(floor());
        let (body, mut impulse) = (world.add(dynamic(cube(1.0).mass(1.0), xy(0.0, dice.between(0.6, 2.0)))), 0.0);
        for _ in 0..steps_in(1.0) {
            world.tick();
            impulse += force_on(&world, body).y * DT;
        }
        assert_near!(impulse, G, 0.01 * G);
    }
}

#[test]
fn sensors_and_bodies_in_flight_have_no_contacts() {
    let mut world = earth();
    world.fix(floor());
    world.fix(cube(9.0).sensor(true));
    world.add(dynamic(ball(0.1), xy(0.0, 3.0)));
    world.run(0.2);
    assert_eq!(world.contacts().count(), 0);
}

#[test]
fn a_cast_gives_all_its_hits_in_order() {
    for mut dice in trials(4) {
        let (mut world, mut places) = (weightless(), [2.0, 4.0, 6.0, 8.0, 30.0]);
        dice.shuffle(&mut places);
        places.into_iter().for_each(|x| _ = world.add(fixed(cube(1.0), xy(x, 0.0))));
        let (way, probe) = (xy(10.0, 0.0), Probe::new(&Shape::Ball { radius: 0.25 }).unwrap());
        let rays = world.cast_ray_all(ORIGIN, way, Filter::new()).unwrap();
        let balls = world.cast_shape_all(&probe, Pose::default(), way, Filter::new()).unwrap();
        assert_eq!((rays.len(), balls.len()), (4, 4));
        assert_eq!(world.cast_ray(ORIGIN, way, Filter::new()).unwrap(), Some(rays[0]));
        for (index, (ray, ball)) in rays.iter().zip(&balls).enumerate() {
            assert_near!(ray.distance, 1.5 + 2.0 * index as f32, 1e-5);
            assert_near!(ball.distance, ray.distance - 0.25, 1e-5);
        }
        world.refuses("translation", &|world| world.cast_ray_all(ORIGIN, ORIGIN, Filter::new()).err());
    }
}

#[test]
fn two_colliders_give_their_contact_points_and_depth() {
    let field = Shape::HeightField { heights: [0.0; 4].into(), columns: if FLAT { 4 } else { 2 }, spacing: 9.0 };
    for ground in [floor(), Collider::new(field).at(xyz(-2.0, 0.0, -2.0))] {
        for gap in [-0.1, 0.05] {
            let mut world = weightless();
            let bodies = [world.fix(ground.clone()), world.add(fixed(cube(1.0), xy(0.0, 0.5 + gap)))];
            let [a, b] = bodies.map(|body| world.collider_of(body));
            let hits = world.contact_points(a, b, 0.1).unwrap();
            assert!(hits.len() >= 2 * (AXES - 1));
            for hit in hits {
                assert_eq!(hit.collider, a);
                assert_near!(hit.distance, gap, 1e-5);
                assert_near!(hit.normal, Vector::Y, 1e-5);
                assert_near!(hit.point.y, 0.0, 1e-5);
            }
            assert_eq!(world.contact_points(a, b, 0.0).unwrap().is_empty(), gap > 0.0);
            world.refuses("b", &|world| world.contact_points(a, a, 0.0).err());
            world.refuses("margin", &|world| world.contact_points(a, b, -1.0).err());
        }
    }
}

#[test]
fn corners_that_face_each_other_give_their_true_gap() {
    let mut world = weightless();
    let bodies = [world.fix(cube(1.0)), world.add(fixed(cube(1.0), xyz(1.3, 1.4, 0.0)))];
    let [a, b] = bodies.map(|body| world.collider_of(body));
    assert_eq!(world.contact_points(a, b, 0.45).unwrap(), []);
    assert_near!(world.contact_points(a, b, 0.6).unwrap()[0].distance, 0.5, 1e-5);
}
