//! A default prediction moves whatever could affect its body.

use super::prediction::{add_scenery, assert_comes_true};
use super::*;

/// What else a world holds, which decides how much of it a prediction runs.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    Bare,
    Scenery,
    /// A closed room of side 20, with balls falling on and around it.
    Rain,
    /// The same room, beside so many running motors that the solver has no work to spare.
    Motors,
}
const SETTINGS: [Setting; 4] = [Setting::Bare, Setting::Scenery, Setting::Rain, Setting::Motors];

impl Setting {
    fn surround(self, world: &mut World) {
        println!("{self:?}");
        match self {
            Self::Bare => {}
            Self::Scenery => add_scenery(world),
            Self::Rain => {
                world.enclose(20.0, 1.0, 0.0, 0.0);
                rain(world);
            }
            Self::Motors => {
                world.enclose(20.0, 1.0, 0.0, 0.0);
                let post = world.add(Body::fixed());
                for at in (0..400).map(|index| xy((20 + index) as f32, 0.0)) {
                    let wheel = world.add(dynamic(ball(0.2), at));
                    world.join(about(Joint::hinge(post, wheel, at), Vec3::Z).motor(1.0, 1e3)).unwrap();
                }
            }
        }
    }

    /// A small world is run whole.
    fn tolerance(self) -> f32 {
        if self == Self::Bare { 0.0 } else { 1e-4 }
    }
}

fn rain(world: &mut World) {
    for index in 0..200 {
        let at = xy((index % 40 - 20) as f32, (12 + index / 40) as f32);
        world.throw(bouncy(0.2), at, xy(0.1 * (index % 7) as f32, -3.0));
    }
}

fn bouncy(radius: f32) -> Collider {
    ball(radius).restitution(1.0)
}

/// Asserts that a prediction comes true, and returns the bodies that it hit.
#[track_caller]
fn hit_in(world: &mut World, body: BodyId, seconds: f32, tolerance: f32) -> Vec<BodyId> {
    let prediction = world.predict(body, seconds).unwrap();
    assert_comes_true(world, body, &prediction, tolerance);
    prediction.impacts().iter().map(|impact| if impact.a == body { impact.b } else { impact.a }).collect()
}

#[test]
fn putts_past_a_windmill_come_true() {
    for (setting, is_motor) in SETTINGS.into_iter().flat_map(|setting| [(setting, false), (setting, true)]) {
        let (mut world, hub, mut hits) = (weightless(), xy(3.0, 0.8), 0);
        setting.surround(&mut world);
        let (blade, post) = (cuboid(2.4, 0.2, 1.0), world.add(Body::fixed().at(hub)));
        let mill = if is_motor { dynamic(blade, hub) } else { kinematic(blade, hub) };
        let mill = world.add(mill.angular_velocity(about_z(2.0)));
        if is_motor {
            world.join(about(Joint::hinge(post, mill, hub), Vec3::Z).motor(2.0, 1e3)).unwrap();
        }
        let putted = world.add(dynamic(ball(0.1).restitution(0.7), ORIGIN));
        for _ in 0..10 {
            world.run(0.15);
            let mut green = world.clone();
            let prediction = green.predict(putted, Trial::new(2.0).velocity(xy(3.0, 0.0))).unwrap();
            green.edit(putted).set_velocity(xy(3.0, 0.0)).unwrap();
            assert_comes_true(&mut green, putted, &prediction, setting.tolerance());
            hits += usize::from(!prediction.impacts().is_empty());
        }
        assert!((1..10).contains(&hits), "{hits} putts of 10 hit the windmill");
    }
}

#[test]
fn bounces_between_moving_and_fixed_facets_come_true() {
    let mut world = weightless();
    add_scenery(&mut world);
    let outer = world.fix(levels::shell(12.0));
    let inner = world.add(kinematic(levels::shell(3.0), ORIGIN).velocity(xy(0.5, 0.0)).angular_velocity(about_z(0.3)));
    let caged = world.throw(bouncy(0.1), ORIGIN, xy(9.0, 2.0));
    let free = world.throw(bouncy(0.1), xy(0.0, 4.0), xy(1.0, 20.0));
    world.run(0.1);
    assert!(hit_in(&mut world.clone(), caged, 1.0, 1e-4).contains(&inner));
    assert!(hit_in(&mut world, free, 1.0, 1e-4).contains(&outer));
}

#[test]
fn sleepers_that_it_wakes_come_back_at_it() {
    for setting in SETTINGS {
        let mut world = weightless();
        setting.surround(&mut world);
        let [cue, second, _third] = [0.0, 2.0, 4.0].map(|x| world.add(dynamic(bouncy(0.25), xy(x, 0.0))));
        world.add(fixed(cube(1.0), xy(6.0, 0.0)));
        world.run(1.0);
        assert!(world.awake_bodies().all(|body| body.id() != second));
        world.edit(cue).set_velocity(xy(6.0, 0.0)).unwrap();
        assert_eq!(hit_in(&mut world, cue, 2.0, setting.tolerance()), [second, second]);
    }
}

#[test]
fn a_sleeping_stack_that_it_hits_falls_as_it_will() {
    for setting in SETTINGS {
        let mut world = earth();
        setting.surround(&mut world);
        world.fix(slab(16.0).friction(0.5));
        let stack = [0.25, 0.75, 1.25].map(|y| world.add(dynamic(cube(0.5).friction(0.5), xy(2.0, y))));
        world.run(1.5);
        assert!(world.awake_bodies().all(|body| !stack.contains(&body.id())));
        let thrown = world.throw(ball(0.2).friction(0.5), xy(0.0, 1.0), xy(8.0, 0.0));
        assert!(hit_in(&mut world, thrown, 1.5, setting.tolerance()).contains(&stack[1]));
    }
}

#[test]
fn a_body_from_far_away_wakes_it() {
    let mut world = weightless();
    add_scenery(&mut world);
    let target = world.add(dynamic(bouncy(0.5), ORIGIN));
    let bullet = world.throw(bouncy(0.5), xy(-400.0, 0.2), xy(200.0, 0.0));
    world.run(1.0);
    assert_eq!(hit_in(&mut world, target, 1.5, 1e-4), [bullet]);
}

#[test]
fn what_walls_do_not_stop_is_foreseen() {
    const FROM_ABOVE: f32 = -20.0;
    let intruders: [fn(&mut World) -> BodyId; 6] = [
        |world| world.add(kinematic(ball(0.5), xy(0.0, 20.0)).velocity(xy(0.0, FROM_ABOVE))),
        // It is on a layer that the walls ignore.
        |world| world.throw(ball(0.5).layers(Layers::new(2, 2)), xy(0.0, 20.0), xy(0.0, FROM_ABOVE)),
        // It starts with its middle in the roof.
        |world| world.throw(ball(0.2), xy(0.0, 10.05), xy(0.0, FROM_ABOVE)),
        // The roof is one-way, or has a hatch, or is joined to it.
        |world| with_roof(world, &[cuboid(22.0, 1.0, 22.0).one_way(xy(0.0, -1.0))]).1,
        |world| with_roof(world, &[-5.0, 6.0].map(|x| cuboid(10.5, 1.0, 22.0).at(xy(x - 0.5, 0.0)))).1,
        |world| {
            let (roof, intruder) = with_roof(world, &[cuboid(22.0, 1.0, 22.0)]);
            world.join(Joint::rope(roof, intruder, xy(0.0, 10.5), xy(0.0, 11.5), 50.0).collide(false)).unwrap();
            intruder
        },
    ];
    fn with_roof(world: &mut World, parts: &[Collider]) -> (BodyId, BodyId) {
        let old = world.bodies().find(|body| body.position() == xy(0.0, 10.5)).unwrap().id();
        world.remove(old).unwrap();
        let roof = world.add(parts.iter().cloned().fold(Body::fixed().at(xy(0.0, 10.5)), Body::with));
        (roof, world.throw(ball(0.2), xy(0.0, 11.5), xy(0.0, FROM_ABOVE)))
    }
    for (case, add_intruder) in intruders.into_iter().enumerate() {
        let mut world = weightless();
        Setting::Rain.surround(&mut world);
        let target = world.add(dynamic(bouncy(0.5).layers(Layers::new(3, 3)), xy(0.4, 0.0)));
        let intruder = add_intruder(&mut world);
        let prediction = world.predict(target, 1.2).unwrap();
        let whole = world.predict(target, Trial::new(1.2).whole_world(true)).unwrap();
        assert!(whole.impacts().iter().any(|impact| [impact.a, impact.b].contains(&intruder)), "case {case}");
        assert_eq!(prediction.samples().last(), whole.samples().get(prediction.samples().len() - 1), "case {case}");
        assert_eq!(prediction.impacts().len(), whole.impacts().len(), "case {case}");
    }
}

#[test]
fn a_rope_through_a_wall_and_scatter_outside_it_are_foreseen() {
    for has_rope in [false, true] {
        let mut world = weightless();
        Setting::Rain.surround(&mut world);
        let inside = world.throw(bouncy(0.5).scatter(if has_rope { 0.0 } else { 0.3 }), ORIGIN, xy(15.0, 0.0));
        let outside = world.throw(bouncy(0.5).scatter(0.3), xy(-13.0, 0.0), xy(15.0, 0.0));
        if has_rope {
            world.join(Joint::rope(inside, outside, ORIGIN, xy(-13.0, 0.0), 14.0)).unwrap();
        }
        hit_in(&mut world, inside, 1.5, 0.0);
    }
}

#[test]
fn a_sleeper_falls_on_it_when_a_hook_removes_the_shelf() {
    let mut world = earth();
    add_scenery(&mut world);
    world.fix(floor());
    let shelf = world.add(fixed(cuboid(8.0, 0.2, 1.0), xy(0.0, 3.0)));
    let sleeper = world.add(dynamic(cuboid(3.0, 0.2, 1.0), xy(2.0, 3.2)));
    world.run(1.0);
    let thrown = world.throw(bouncy(0.2), xy(-3.0, 2.0), xy(6.0, 9.0));
    let mut hook = |meeting: &mut Meeting| {
        if meeting.is_impact() && meeting.bodies() == [shelf, thrown] {
            meeting.remove_after(shelf).unwrap();
        }
    };
    let prediction = world.predict_with(thrown, 1.0, hook).unwrap();
    world.run_with(1.0, &mut hook);
    assert!(prediction.impacts().iter().any(|impact| [impact.a, impact.b].contains(&sleeper)));
    assert_near!(prediction.end().pose.position, world.position(thrown), 1e-4);
}

#[test]
fn it_ends_when_the_body_sleeps_though_others_move() {
    let mut world = earth();
    world.fix(floor().friction(0.5));
    world.add(kinematic(cube(1.0), xy(-5.0, 3.0)).angular_velocity(about_z(1.0)));
    let body = world.throw(cube(0.2).friction(0.5), xy(0.0, 0.1), xy(2.0, 0.0));
    assert!(world.predict(body, 10.0).unwrap().end().time < 1.5);
}
