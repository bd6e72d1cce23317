//! A car, held to closed forms.

use std::f32::consts::TAU;

use carom::d3::*;
use carom_vehicle::{Controls, Error, Vehicle, Wheel};

const G: f32 = 9.81;
const DT: f32 = 1.0 / 60.0;
const MASS: f32 = 1200.0;
const RADIUS: f32 = 0.3;
const WHEELBASE: f32 = 2.6;
const TRACK: f32 = 1.6;
const INERTIA: f32 = 1.0;
/// What is left of the suspension's travel under the car's weight, at 1.5 Hz.
const RIDE: f32 = RADIUS - G / (TAU * 1.5 * TAU * 1.5);
/// The mass that a force at the tyres has to move, with the wheels' own turning.
const MOVED_MASS: f32 = MASS + 4.0 * INERTIA / (RADIUS * RADIUS);

#[track_caller]
fn assert_near(got: f32, want: f32, tolerance: f32) {
    assert!((got - want).abs() <= tolerance, "{got} is not within {tolerance} of {want}");
}

#[derive(Clone)]
struct Track {
    world: World,
    body: BodyId,
    car: Vehicle<D3>,
}

impl Track {
    /// The car is let down onto the `ground`.
    fn new(ground: Collider, fit: impl Fn(Wheel<D3>) -> Wheel<D3>) -> Self {
        let mut world = World::new(Vec3::NEG_Y * G);
        world.spawn(Body::fixed().with(ground)).unwrap();
        let hull = Collider::cuboid(4.0, 0.4, 1.8).mass(MASS);
        let body = world.spawn(Body::dynamic().at(Vec3::Y * 2.0 * RADIUS).with(hull)).unwrap();
        let wheels = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, z)| {
            let wheel = Wheel::new(Vec3::new(x * WHEELBASE, 0.0, z * TRACK) / 2.0, RADIUS);
            fit(wheel.steered(x > 0.0).driven(true).inertia(INERTIA))
        });
        let mut track = Self { world, body, car: Vehicle::new(wheels).engine(1200.0) };
        track.run(Controls::new().brake(1.0), 3.0);
        track
    }

    fn road(friction: f32) -> Self {
        Self::new(Collider::half_space().friction(friction), |wheel| wheel)
    }

    fn run(&mut self, controls: Controls, seconds: f32) {
        for _ in 0..(seconds / DT).round() as usize {
            self.car.drive(&mut self.world, self.body, controls, DT).unwrap();
            self.world.step(DT).unwrap();
        }
    }

    /// Coasts until the wheels have caught up.
    fn launch(&mut self, speed: f32) {
        self.world.body_mut(self.body).unwrap().set_velocity(Vec3::X * speed).unwrap();
        self.run(Controls::new(), 3.0);
    }

    fn get(&self) -> BodyRef<'_> {
        self.world.body(self.body).unwrap()
    }

    /// With the speed that it had.
    fn stopping_distance(&mut self, controls: Controls) -> (f32, f32) {
        let (start, speed) = (self.get().position().x, self.get().velocity().x);
        self.run(controls, 15.0);
        assert_near(self.get().velocity().length(), 0.0, 1e-3);
        (self.get().position().x - start, speed)
    }
}

#[test]
fn it_rides_at_the_height_that_its_springs_give_with_rays_or_balls() {
    for is_round in [false, true] {
        let track = Track::new(Collider::half_space(), |wheel| wheel.round(is_round));
        assert_near(track.get().position().y, RADIUS + RIDE, 1e-3);
        for wheel in track.car.wheels() {
            assert_near(wheel.centre().y, -RIDE, 1e-3);
            assert_near(wheel.footprint().unwrap().force.y, MASS * G / 4.0, 5.0);
        }
    }
}

#[test]
fn locked_wheels_stop_it_by_the_grounds_own_friction() {
    let ice = FrictionMap::from_counts(Vec3::ZERO, Vec3::X, &[1, 1, 1], [0.3]);
    for (ground, friction) in
        [(Collider::half_space().friction(1.0), 1.0), (Collider::half_space().friction_map(ice), 0.3)]
    {
        let mut track = Track::new(ground, |wheel| wheel);
        track.launch(20.0);
        let (distance, speed) = track.stopping_distance(Controls::new().brake(1.0));
        let want = speed * speed / (2.0 * 0.8 * friction * G);
        assert_near(distance, want, 0.01 * want);
    }
}

#[test]
fn gentle_brakes_stop_it_by_their_torque() {
    let mut track = Track::new(Collider::half_space().friction(1.0), |wheel| wheel.brake(600.0));
    track.launch(20.0);
    let (distance, speed) = track.stopping_distance(Controls::new().brake(0.5));
    let want = MOVED_MASS * speed * speed / (2.0 * 4.0 * 300.0 / RADIUS);
    assert_near(distance, want, 0.01 * want);
}

#[test]
fn sand_stops_it_by_its_rolling_resistance() {
    let mut track = Track::new(Collider::half_space().friction(1.0).rolling_resistance(0.15), |wheel| wheel);
    track.launch(15.0);
    let (distance, speed) = track.stopping_distance(Controls::new());
    let want = MOVED_MASS * speed * speed / (2.0 * 0.15 * MASS * G);
    assert_near(distance, want, 0.01 * want);
}

#[test]
fn its_engine_speeds_it_up_by_its_torque_or_as_far_as_the_tyres_grip() {
    for (friction, want) in [(1.0, 1200.0 / RADIUS / MOVED_MASS), (0.1, 0.8 * 0.1 * G)] {
        let mut track = Track::road(friction);
        track.run(Controls::new().throttle(1.0), 3.0);
        assert_near(track.get().velocity().x, 3.0 * want, 0.1 * want);
    }
}

#[test]
fn it_turns_on_the_circle_that_its_steering_gives() {
    for steering in [1.0, -0.4] {
        let (mut track, controls) = (Track::road(1.0), Controls::new().steering(steering));
        track.launch(1.5);
        track.run(controls, 2.0);
        let body = track.get();
        let rear_axle = body.pose().transform_point(Vec3::NEG_X * WHEELBASE / 2.0);
        let want = WHEELBASE / (0.6 * steering).tan();
        assert_near(body.velocity_at(rear_axle).length() / body.angular_velocity().y, want, 0.01 * want.abs());
    }
}

#[test]
fn it_corners_no_harder_than_friction_allows() {
    let (mut track, mut hardest) = (Track::road(0.5), 0f32);
    track.launch(25.0);
    for _ in 0..120 {
        let before = track.get().velocity();
        track.run(Controls::new().steering(0.2), DT);
        hardest = hardest.max((track.get().velocity() - before).length() / DT);
    }
    assert!((0.8..1.02).contains(&(hardest / (0.5 * G))), "{hardest}");
}

#[test]
fn braked_it_stays_on_a_slope_and_rides_a_belt() {
    let (mut track, parked) = (Track::road(1.0), Controls::new().brake(1.0));
    track.world.set_gravity(Vec3::new(2.0, -G, 2.0)).unwrap();
    track.run(parked, 4.0);
    let start = track.get().position();
    track.run(parked, 10.0);
    assert_near(track.get().position().distance(start), 0.0, 1e-3);

    let track = Track::new(Collider::half_space().friction(1.0).surface_velocity(Vec3::Z), |wheel| wheel);
    assert_near(track.get().velocity().z, 1.0, 1e-2);
}

#[test]
fn a_dynamic_deck_bears_its_weight() {
    let mut track = Track::road(1.0);
    let deck = track
        .world
        .spawn(Body::dynamic().at(Vec3::Y * 0.05).with(Collider::cuboid(6.0, 0.1, 4.0).mass(100.0)))
        .unwrap();
    track.run(Controls::new(), 3.0);
    let borne: Vec3 = track.world.body(deck).unwrap().contacts().map(|contact| contact.force_on(deck)).sum();
    assert_near(borne.y, (MASS + 100.0) * G, 0.01 * MASS * G);
}

#[test]
fn in_2d_it_stops_in_the_same_distance() {
    use carom::d2::*;
    let mut world = World::new(Vec2::NEG_Y * G);
    world.spawn(Body::fixed().with(Collider::half_space().friction(1.0))).unwrap();
    let body = Body::dynamic().at(Vec2::Y * (RADIUS + RIDE)).velocity(Vec2::X * 20.0);
    let body = world.spawn(body.with(Collider::cuboid(4.0, 0.4).mass(MASS))).unwrap();
    let mut car = Vehicle::new([-1.3, 1.3].map(|x| Wheel::new(Vec2::X * x, RADIUS)));
    for _ in 0..400 {
        car.drive(&mut world, body, Controls::new().brake(1.0), DT).unwrap();
        world.step(DT).unwrap();
    }
    assert_near(world.body(body).unwrap().position().x, 400.0 / (2.0 * 0.8 * G), 0.25);
}

#[test]
fn it_drives_the_same_after_being_stored() {
    let (mut track, controls) = (Track::road(0.6), Controls::new().throttle(1.0).steering(0.5));
    track.run(controls, 1.0);
    let mut copy = Track { car: Vehicle::from_bytes(&track.car.to_bytes()).unwrap(), ..track.clone() };
    [&mut track, &mut copy].into_iter().for_each(|track| track.run(controls, 1.0));
    assert_eq!((copy.world.state_hash(), &copy.car), (track.world.state_hash(), &track.car));
}

#[test]
fn the_first_version_of_its_bytes_opens_and_damaged_ones_do_not() {
    let bytes = include_bytes!("fixtures/version_1.vehicle");
    let car = Vehicle::<D3>::from_bytes(bytes).unwrap();
    assert_eq!((car.wheels().len(), car.wheels()[0].radius(), car.to_bytes()), (4, RADIUS, bytes.to_vec()));
    assert!(car.wheels()[0].spin() > 0.0 && car.wheels()[0].footprint().is_some());
    assert!(Vehicle::<carom::D2>::from_bytes(bytes).is_err());
    assert!((0..bytes.len()).all(|length| Vehicle::<D3>::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn bad_values_are_refused_and_change_nothing() {
    let Track { mut world, body, car } = Track::road(1.0);
    let (hash, wheel) = (world.state_hash(), Wheel::new(Vec3::ZERO, RADIUS));
    for (field, mut car, controls, dt) in [
        ("dt", car.clone(), Controls::new(), 0.0),
        ("throttle", car.clone(), Controls::new().throttle(f32::NAN), DT),
        ("max_steer", car.clone().max_steer(2.0), Controls::new(), DT),
        ("engine", car.clone().engine(Curve::new([])), Controls::new(), DT),
        ("radius", Vehicle::new([Wheel::new(Vec3::ZERO, -1.0)]), Controls::new(), DT),
        ("slip_curve", Vehicle::new([wheel.clone().slip_curve(-1.0)]), Controls::new(), DT),
        ("wheels", car.clone().engine(1e12), Controls::new().throttle(1.0), 10.0),
    ] {
        let before = car.clone();
        let error = car.drive(&mut world, body, controls, dt).unwrap_err();
        assert!(matches!(error, Error::Invalid { field: named, .. } if named == field), "{error}");
        assert_eq!((world.state_hash(), car), (hash, before));
    }
    let post = world.spawn(Body::fixed()).unwrap();
    assert_eq!(Vehicle::new([wheel]).drive(&mut world, post, Controls::new(), DT), Err(Error::NotDynamic));
}
