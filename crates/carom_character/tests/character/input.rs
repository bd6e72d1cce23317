//! Bad input, and changes between calls.

use carom::Body;
use carom_character::{Character, Error};

use crate::stage::*;

everywhere! { bad_values_change_nothing unfit_bodies_are_refused crouches outlives_its_ground }

fn bad_values_change_nothing<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.run(1.0, 5);
    let (hash, good, ahead) = (stage.world.state_hash(), stage.hero.clone(), xy::<D>(2.0, 0.0));
    for (field, mut hero, velocity, dt) in [
        ("dt", good.clone(), ahead, 0.0),
        ("velocity", good.clone(), ahead * f32::NAN, DT),
        ("up", good.clone().up(ahead * 0.0), ahead, DT),
        ("max_slope", good.clone().max_slope(45.0), ahead, DT),
        ("step_height", good.clone().step_height(-1.0), ahead, DT),
        ("snap_distance", good.clone().snap_distance(f32::NAN), ahead, DT),
        ("mass", good.clone().mass(-1.0), ahead, DT),
        ("push_force", good.clone().push_force(f32::INFINITY), ahead, DT),
    ] {
        let error = hero.drive(&mut stage.world, stage.body, velocity, dt).unwrap_err();
        assert!(matches!(error, Error::Invalid { field: named, .. } if named == field), "{error}");
        assert_eq!((stage.world.state_hash(), hero.velocity()), (hash, good.velocity()));
    }
}

fn unfit_bodies_are_refused<D: Plane>(mut stage: Stage<D>) {
    let figure = Stage::<D>::figure(stage.build, 1.0);
    let dynamic = stage.add(Body::dynamic().with(figure.clone()));
    let sensor = stage.add(Body::kinematic().with(figure.sensor(true)));
    let endless = stage.add(Body::kinematic().with(carom::Collider::half_space()));
    stage.world.remove(stage.body).unwrap();
    let mut refusal = |body| Character::new().drive(&mut stage.world, body, xy::<D>(1.0, 0.0), DT).unwrap_err();
    assert_eq!((refusal(dynamic), refusal(sensor)), (Error::NotKinematic, Error::NoCollider));
    assert!(matches!(refusal(endless), Error::World(carom::Error::Invalid { .. })));
    assert!(matches!(refusal(stage.body), Error::World(carom::Error::Stale { .. })));
}

fn crouches<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.fix(block([1.0, 9.0], [1.0, 3.0]));
    stage.run_grounded(2.0, 60);
    near(stage.feet().x, 0.7 - SKIN, 1e-3);
    let collider = stage.world.body(stage.body).unwrap().colliders().next().unwrap().id();
    stage.world.replace(collider, Stage::figure(stage.build, 0.5)).unwrap();
    stage.run_grounded(2.0, 60);
    near(stage.feet().x, 2.7 - SKIN, 1e-3);
}

fn outlives_its_ground<D: Plane>(mut stage: Stage<D>) {
    let floor = stage.floor();
    stage.run_grounded(0.0, 60);
    stage.world.remove(floor).unwrap();
    stage.run(0.0, 30);
    assert!(!stage.stands() && stage.feet().y < -1.0);
}
