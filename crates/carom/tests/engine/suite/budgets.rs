//! Statistics, and scenes that would never end without a budget.

use super::*;

fn budgets_hit(stats: &Stats) -> usize {
    stats.calmed_bodies + stats.dulled_pairs + stats.stopped_bodies
}

#[test]
fn statistics_count_what_the_step_did() {
    let mut world = earth();
    world.fix(floor());
    for x in 0..3 {
        world.add(dynamic(cube(0.5), xy(2.0 * x as f32, 0.25)));
    }
    let shot = world.throw(ball(0.1).restitution(1.0), xy(-5.0, 0.2), xy(0.0, -20.0));
    world.tick();
    let stats = *world.stats();
    assert_eq!((stats.awake_bodies, stats.pairs, stats.solver_contacts, stats.impacts), (4, 4, 3, 1));
    assert_eq!((stats.substeps, budgets_hit(&stats)), (4, 0));
    assert!(stats.broad_phase + stats.narrow_phase + stats.solver + stats.queue + stats.sleep <= stats.total);

    world.remove(shot).unwrap();
    world.run(2.0);
    let stats = world.stats();
    assert_eq!((stats.awake_bodies, stats.pairs, stats.solver_contacts, stats.impacts), (0, 0, 0, 0));
}

#[test]
fn a_resting_pile_never_enters_the_queue() {
    let mut world = earth();
    world.set_sleep(false);
    stacks::build_pyramid(&mut world, 8, 0.5);
    world.run(1.0);
    for _ in 0..steps_in(1.0) {
        world.tick();
        assert_eq!((world.stats().impacts, budgets_hit(world.stats())), (0, 0));
    }
}

#[test]
fn an_elastic_ball_under_a_press_hits_a_budget_and_stays_finite() {
    let mut world = weightless();
    world.fix(floor());
    world.add(kinematic(cuboid(4.0, 0.5, 4.0), xy(0.0, 0.75)).velocity(xy(0.0, -0.5)));
    let body = world.throw(ball(0.1).restitution(1.0), xy(0.0, 0.2), xy(0.0, 1.0));
    let mut hit = 0;
    for _ in 0..steps_in(2.0) {
        world.tick();
        hit += budgets_hit(world.stats());
    }
    assert!(hit > 0 && world.position(body).is_finite() && world.velocity(body).is_finite());
}

#[test]
fn a_ball_that_rattles_without_end_is_reported_and_stays_in_its_slot() {
    let mut world = weightless();
    world.enclose(0.202, 0.1, 0.0, 1.0);
    let body = world.throw(ball(0.1), ORIGIN, xy(1000.0, 0.0));
    world.tick();
    assert!(world.stats().dulled_pairs + world.stats().stopped_bodies > 0, "{:?}", world.stats());
    world.run(0.2);
    assert_near!(world.position(body), ORIGIN, 2e-3);
}

#[test]
fn an_inelastic_collapse_is_calmed_and_keeps_its_momentum() {
    let mut world = weightless();
    for place in 0..20 {
        world.throw(
            ball(0.1).mass(1.0).restitution(0.1),
            xy(0.201 * place as f32, 0.0),
            xy(5.0 * f32::from(place == 0), 0.0),
        );
    }
    let mut calmed = 0;
    for _ in 0..steps_in(1.0) {
        world.tick();
        calmed += world.stats().calmed_bodies;
    }
    assert!(calmed > 0);
    assert_near!(world.momentum(), xy(5.0, 0.0), 1e-3);
}

#[test]
fn a_runaway_is_set_aside_once_and_the_others_carry_on() {
    let build = || {
        let mut world = earth();
        world.fix(floor());
        let bystander = world.add(dynamic(ball(0.1).restitution(0.9), xy(3.0, 2.0)));
        (world, bystander)
    };
    let ((mut world, bystander), (mut calm, _)) = (build(), build());
    let runaway = world.add(dynamic(ball(0.1).mass(1e-12), xy(0.0, 0.1)));
    world.edit(runaway).apply_force(xy(1e12, 0.0)).unwrap();
    world.step(DT).unwrap();
    assert_eq!(world.bodies_set_aside(), [runaway]);
    world.run(1.0);
    calm.run(1.0 + DT);
    assert_eq!((world.position(runaway), world.velocity(runaway)), (xy(0.0, 0.1), ORIGIN));
    assert_eq!(world.position(bystander), calm.position(bystander));

    world.edit(runaway).set_position(xy(0.0, 1.0)).unwrap();
    world.run(2.0);
    assert_near!(world.position(runaway), xy(0.0, 0.1), 2e-3);
}

#[test]
fn lively_walls_never_let_a_ball_out_or_make_it_infinite() {
    for restitution in [1.5, 10.0, 1e6] {
        let mut world = weightless();
        world.enclose(2.0, 0.2, 0.0, restitution);
        let body = world.throw(ball(0.1), ORIGIN, xyz(30.0, 17.0, 5.0));
        for _ in 0..steps_in(1.0) {
            world.step(DT).unwrap();
            assert!(world.position(body).abs().max_element() < 1.0, "at {} with {restitution}", world.position(body));
            assert!(world.velocity(body).is_finite());
        }
    }
}

#[test]
fn values_at_the_limits_of_what_is_accepted_leave_every_body_finite() {
    for mut dice in trials(40) {
        let extreme = |dice: &mut Dice| dice.one_of(&[1e-9, 1e-3, 1.0, 1.0, 1.0, 1e3, 1e12]);
        let mut world = with_gravity(xy(0.0, -extreme(&mut dice)));
        world.fix(floor().friction(extreme(&mut dice)));
        for _ in 0..3 {
            let [size, mass, friction, restitution, height, speed, spin] = [(); 7].map(|()| extreme(&mut dice));
            let shape = dice.one_of(&[&ball(size), &cube(size), &Collider::capsule(size, 1.0)]).clone();
            let body = dynamic(shape.mass(mass).friction(friction).restitution(restitution), xy(0.0, height));
            world.add(body.velocity(vector(dice.in_cube(speed))).angular_velocity(angular(dice.in_cube(spin))));
        }
        for _ in 0..4 {
            world.step(dice.one_of(&[1e-9, DT, DT, 10.0])).unwrap();
            for body in world.bodies() {
                let numbers = (body.position(), body.rotation(), body.velocity(), body.angular_velocity());
                let finite =
                    numbers.0.is_finite() && numbers.1.is_finite() && numbers.2.is_finite() && numbers.3.is_finite();
                assert!(finite, "{numbers:?}");
            }
        }
    }
}

/// Planks of unit length that hang in an arc, under falling crates of five times their weight in all.
fn loaded_bridge(planks: usize) -> World {
    const ARC: f32 = 0.8;
    let mut world = earth();
    let bend = ARC / planks as f32;
    let angle = |pin: f32| pin * bend - 0.5 * ARC;
    let pin = |pin: usize| xy(angle(pin as f32).sin(), 1.0 - angle(pin as f32).cos()) * (0.5 / (0.5 * bend).sin());
    let posts = world.add(Body::fixed());
    let mut last = posts;
    for index in 0..planks {
        let plank = dynamic(cuboid(1.0, 0.25, 6.0).mass(1.0), pin(index).midpoint(pin(index + 1)));
        let next = world.add(plank.rotated(turn(angle(index as f32 + 0.5))));
        world.join(about(Joint::hinge(last, next, pin(index)), Vec3::Z)).unwrap();
        last = next;
    }
    world.join(about(Joint::hinge(posts, last, pin(planks)), Vec3::Z)).unwrap();
    let rows: &[f32] = if FLAT { &[0.0] } else { &[-1.0, 0.0, 1.0] };
    for (column, layer) in (planks / 4..planks / 4 + planks / 2).flat_map(|x| (1..=4).map(move |y| (x, y))) {
        for &z in rows {
            world.add(dynamic(cube(0.6).mass(2.5 / rows.len() as f32), pin(column) + xyz(0.0, layer as f32, z)));
        }
    }
    world
}

#[test]
fn crates_that_land_on_a_hanging_bridge_stop_no_body() {
    for planks in if FLAT { [50, 60] } else { [10, 16] } {
        let mut world = loaded_bridge(planks);
        for _ in 0..steps_in(2.5) {
            world.tick();
            assert_eq!(world.stats().stopped_bodies, 0, "{planks} planks, at {} s", world.time());
        }
    }
}

#[test]
fn a_long_bridge_does_not_give_way_while_its_load_tumbles() {
    const PLANKS: usize = 100;
    let mut world = loaded_bridge(PLANKS);
    let planks: Vec<_> = world.bodies().skip(1).take(PLANKS).map(|plank| plank.id()).collect();
    for _ in 0..steps_in(3.0) {
        world.tick();
        let length: f32 = planks.windows(2).map(|two| world.position(two[0]).distance(world.position(two[1]))).sum();
        assert!(length < 1.07 * PLANKS as f32, "{length} long at {} s", world.time());
    }
}
