use bevy_carom::d2::{Physics, Velocity};
use carom_arcade::{
    games::{
        bounce::{
            Ball, Finish, Hand, MAX_BALLS, PIXELS_PER_METRE, RADIUS, SCREEN, SPEED_LIMIT, Tray, Tuning, Wall, energy,
        },
        headless,
    },
    rules::{prelude::*, registry::Launch},
};

struct Sandbox(App);

impl Sandbox {
    fn new(tuning: Tuning) -> Self {
        Self(headless(Launch::new(SCREEN, tuning), 1))
    }

    /// One ball and no gravity.
    fn lone(from: Vec2, velocity: Vec2, floor: Finish) -> Self {
        let mut tuning = Tuning { balls: 1, gravity: 0.0, ..default() };
        tuning.walls[Wall::Floor as usize] = floor;
        let mut sandbox = Self::new(tuning);
        let world = sandbox.0.world_mut();
        let mut ball = world.query::<(&Ball, &mut Transform, &mut Velocity)>().single_mut(world).unwrap();
        (ball.1.translation, ball.2.linear) = (from.extend(0.0), velocity);
        sandbox
    }

    fn tuning(&mut self) -> Mut<'_, Tuning> {
        self.0.world_mut().resource_mut()
    }

    fn balls(&mut self) -> Vec<(Vec2, Velocity)> {
        let world = self.0.world_mut();
        let mut balls = world.query_filtered::<(&Transform, &Velocity), With<Ball>>();
        balls.iter(world).map(|(place, velocity)| (place.translation.truncate(), *velocity)).collect()
    }

    fn energy(&self) -> f32 {
        let world = self.0.world();
        let (kinetic, potential) = energy(world.resource::<Physics>(), world.resource());
        kinetic + potential
    }

    /// Steps, and checks that no ball is ever drawn a whole pixel into a wall.
    fn run(&mut self, steps: u32) {
        let mut deepest = 0f32;
        for _ in 0..steps {
            self.0.update();
            let Tray { size, zoom, .. } = *self.0.world().resource();
            for (at, _) in self.balls() {
                deepest = deepest.max((RADIUS - at.min(size - at).min_element()) * PIXELS_PER_METRE / zoom);
            }
        }
        assert!(deepest < 1.0, "a ball sank {deepest} pixels");
    }

    fn act(&mut self, hand: Hand, steps: u32) {
        self.0.insert_resource(hand);
        self.run(steps);
    }
}

const PLAIN: Finish = Finish { restitution: 1.0, skew: 0.0, friction: 0.0 };

#[test]
fn plain_walls_keep_the_energy() {
    for (balls, steps) in [(12, 3600), (MAX_BALLS, 60)] {
        let mut sandbox = Sandbox::new(Tuning { balls, ..default() });
        sandbox.run(1);
        let start = sandbox.energy();
        sandbox.run(steps);
        println!("{balls} balls: {start} J became {} J", sandbox.energy());
        assert!((sandbox.energy() / start - 1.0).abs() < 0.005);
        assert_eq!(sandbox.balls().len(), balls as usize);
    }
}

#[test]
fn each_wall_has_its_own_finish() {
    let bounce = |floor| {
        let mut sandbox = Sandbox::lone(vec2(3.0, 1.0), vec2(1.0, -4.0), floor);
        sandbox.run(30);
        sandbox.balls()[0].1
    };
    for restitution in [0.0, 0.5, 1.5] {
        assert!(bounce(Finish { restitution, ..PLAIN }).linear.abs_diff_eq(vec2(1.0, 4.0 * restitution), 1e-3));
    }
    assert!(bounce(Finish { friction: 0.5, ..PLAIN }).angular < -1.0);
    let skewed = bounce(Finish { skew: 20.0, ..PLAIN }).linear;
    assert!((skewed.length() - 17f32.sqrt()).abs() < 1e-3);
    assert!((0.01..=20.0).contains(&skewed.angle_to(vec2(1.0, 4.0)).to_degrees().abs()));
}

#[test]
fn lively_walls_stop_at_the_limit() {
    let mut sandbox = Sandbox::lone(vec2(3.0, 3.0), vec2(2.0, -3.0), PLAIN);
    sandbox.tuning().walls = [Finish { restitution: 1.5, ..PLAIN }; 4];
    sandbox.run(1800);
    assert!((sandbox.balls()[0].1.linear.length() - SPEED_LIMIT).abs() < 0.01);
}

#[test]
fn no_setting_sinks_a_ball() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut sandbox = Sandbox::new(Tuning { balls: 300, ..default() });
    for _ in 0..12 {
        let mut tuning = sandbox.tuning();
        tuning.walls = [(); 4].map(|()| Finish {
            restitution: 1.5 * random.f32(),
            skew: 45.0 * random.f32(),
            friction: random.f32(),
        });
        (tuning.gravity, tuning.tilt) = (20.0 * random.f32(), 360.0 * random.f32() - 180.0);
        tuning.ball_restitution = random.f32();
        sandbox.run(120);
    }
}

#[test]
fn a_box_of_another_shape_loses_only_the_balls_that_it_has_no_room_for() {
    let mut sandbox = Sandbox::new(Tuning { balls: 100, ..default() });
    sandbox.run(30);
    let window = sandbox.tuning().window;
    for size in [window.yx(), 0.75 * window] {
        sandbox.tuning().window = size;
        sandbox.run(120);
        assert_eq!(sandbox.balls().len(), 100);
    }
    sandbox.tuning().window = 0.25 * window;
    sandbox.run(120);
    assert!((10..50).contains(&sandbox.balls().len()), "{}", sandbox.balls().len());
}

#[test]
fn the_hand_adds_drags_throws_and_removes() {
    let mut sandbox = Sandbox::lone(vec2(1.0, 1.0), Vec2::ZERO, PLAIN);
    let grab = |at| Hand { at, grab: true, ..default() };
    sandbox.act(grab(vec2(3.0, 4.0)), 5);
    assert_eq!(sandbox.balls().len(), 2);
    sandbox.act(grab(vec2(3.0, 99.0)), 30);
    sandbox.act(grab(vec2(3.0, 4.0)), 30);
    (1..=30u8).for_each(|step| sandbox.act(grab(vec2(3.0 + 0.1 * f32::from(step), 4.0)), 1));
    sandbox.act(Hand::default(), 10);
    assert!(sandbox.balls().iter().any(|ball| ball.1.linear.abs_diff_eq(vec2(6.0, 0.0), 0.1)));

    sandbox.act(Hand { at: vec2(1.0, 1.0), erase: true, ..default() }, 1);
    assert_eq!(sandbox.balls().len(), 1);
    sandbox.act(Hand { at: vec2(6.0, 4.0), pour: true, ..default() }, 120);
    assert!(sandbox.balls().len() > 5);
}
