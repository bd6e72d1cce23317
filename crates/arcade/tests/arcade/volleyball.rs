use bevy_carom::d2::{Impact, Velocity};
use carom_arcade::{
    games::{
        headless,
        volleyball::{Ball, Call, Input, Rules, SCREEN, Seat, Setup, Side, Stick},
    },
    rules::{
        app::play_out,
        prelude::*,
        registry::Launch,
        session::{HZ, Session},
    },
};

const PEOPLE: [Seat; 2] = [Seat::Person; 2];
const WEAKEST: Seat = Seat::ALL[1];
const STRONGEST: Seat = Seat::ALL[3];
const HOUR: u64 = 216_000;

struct Court(App);

impl Court {
    fn new(rules: Rules, seats: [Seat; 2], seed: u64) -> Self {
        Self(headless(Launch::new(SCREEN, Setup { rules, seats, drop_in: false }), seed))
    }

    fn session(&self) -> &Session {
        self.0.world().resource()
    }

    fn step(&mut self) -> Vec<Call> {
        self.0.update();
        self.0.world_mut().resource_mut::<Messages<Call>>().drain().collect()
    }

    fn step_until(&mut self, wanted: impl Fn(&Call) -> bool) -> Call {
        (0..60 * HZ).find_map(|_| self.step().into_iter().find(&wanted)).expect("it happens within a minute")
    }

    fn hold(&mut self, side: Side, run: i8, jump: bool) {
        self.0.world_mut().resource_mut::<Input>().0[side as usize] = Stick { run, jump };
    }

    fn ball(&mut self) -> (Mut<'_, Transform>, Mut<'_, Velocity>) {
        let world = self.0.world_mut();
        world.query_filtered::<(&mut Transform, &mut Velocity), With<Ball>>().single_mut(world).unwrap()
    }

    fn throw(&mut self, from: Vec2, velocity: Vec2) {
        let mut ball = self.ball();
        (ball.0.translation, ball.1.linear) = (from.extend(0.0), velocity);
    }

    fn cat(&mut self, side: Side) -> Vec2 {
        let world = self.0.world_mut();
        let mut cats = world.query::<(&Side, &Transform)>();
        cats.iter(world).find(|cat| *cat.0 == side).unwrap().1.translation.truncate()
    }
}

fn is_point(call: &Call) -> bool {
    matches!(call, Call::Point { .. })
}

#[test]
fn the_first_classic_serve_lands_on_time() {
    let mut court = Court::new(Rules::Classic, PEOPLE, 0);
    let Call::Point { winner, at, .. } = court.step_until(is_point) else { unreachable!() };
    let impact = court.0.world_mut().resource_mut::<Messages<Impact>>().drain().last().unwrap();
    let time = (court.session().steps - 1) as f32 / HZ as f32 + impact.time;
    println!("the serve landed at {time} s, x = {}", at.x);
    assert!((time - 2.1909).abs() < 1e-4 && (at.x - 165.73).abs() < 0.01);

    assert_eq!((winner, &court.session().score), (Side::Left, &Some(vec![1, 0])));
    let (place, velocity) = court.ball();
    assert_eq!((place.translation.truncate(), velocity.linear), (vec2(100.0, 100.0), vec2(-30.0, 0.0)));
}

#[test]
fn a_classic_cat_returns_a_falling_ball_and_ignores_a_rising_one() {
    let mut factors = Vec::new();
    for seed in 0..40 {
        let mut court = Court::new(Rules::Classic, PEOPLE, seed);
        // Half are met on top, and half on the side.
        court.throw([vec2(20.0, 40.0), vec2(28.0, 30.0)][seed as usize % 2], vec2(-20.0, -30.0));
        let mut arriving = 0.0;
        while !court.step().contains(&Call::Touch(Side::Left)) {
            arriving = court.ball().1.linear.y;
            assert!(court.session().steps < 60);
        }
        let leaving = court.ball().1.linear;
        assert!((leaving.y + arriving).abs() <= 40.0 / HZ as f32 + 1e-3);
        factors.push(leaving.x / 20.0);
    }
    factors.sort_by(f32::total_cmp);
    assert!((0.6..0.7).contains(&factors[0]) && (1.3..1.4).contains(&factors[39]), "{factors:?}");

    // This one passes through the cat, and is reflected fully by the wall.
    let mut court = Court::new(Rules::Classic, PEOPLE, 0);
    court.throw(vec2(30.0, 10.0), vec2(-60.0, 50.0));
    assert!((0..HZ).all(|_| !court.step().contains(&Call::Touch(Side::Left))));
    assert!(court.ball().1.linear.abs_diff_eq(vec2(60.0, 10.0), 1e-3));
}

#[test]
fn classic_cats_run_at_sixty_within_their_halves() {
    let mut court = Court::new(Rules::Classic, PEOPLE, 0);
    court.hold(Side::Left, 127, true);
    court.hold(Side::Right, 127, true);
    // What is drawn is one step behind.
    for (steps, left) in [(HZ + 1, 71.0), (HZ, 89.0)] {
        (0..steps).for_each(|_| drop(court.step()));
        assert!(court.cat(Side::Left).abs_diff_eq(vec2(left, 16.0), 1e-3));
        assert!(court.cat(Side::Right).abs_diff_eq(vec2(189.0, 16.0), 1e-3));
    }
}

#[test]
fn a_match_cat_jumps_but_cannot_cross_the_net() {
    let mut court = Court::new(Rules::Match, PEOPLE, 0);
    court.hold(Side::Right, -127, true);
    let path: Vec<_> = (0..5 * HZ).map(|_| (court.step(), court.cat(Side::Right)).1).collect();
    assert!(path.iter().all(|at| at.x > 0.7) && path.iter().any(|at| at.x < 0.9 && at.y > 2.9));
}

#[test]
fn a_match_hit_follows_where_and_how_the_cat_meets_the_ball() {
    let hit = |ahead: f32, jump| {
        let mut court = Court::new(Rules::Match, PEOPLE, 0);
        court.step_until(|call| matches!(call, Call::Serve(_)));
        let above = court.cat(Side::Left) + vec2(ahead, 2.2);
        court.throw(above, Vec2::ZERO);
        court.hold(Side::Left, 0, jump);
        court.step_until(|call| *call == Call::Touch(Side::Left));
        court.ball().1.linear
    };
    assert!(hit(0.0, false).x.abs() < 0.01 && hit(-0.5, false).x < -2.0 && hit(0.5, false).x > 2.0);
    assert!(hit(0.5, true).length() > 1.2 * hit(0.5, false).length());
}

#[test]
fn a_fourth_touch_loses_the_point_and_the_winner_serves() {
    let mut court = Court::new(Rules::Match, PEOPLE, 0);
    court.step_until(|call| matches!(call, Call::Serve(_)));
    let above = court.cat(Side::Left) + Vec2::Y * 2.0;
    court.throw(above, Vec2::ZERO);
    for _ in 0..3 {
        assert_eq!(court.step_until(|_| true), Call::Touch(Side::Left));
    }
    assert!(matches!(court.step_until(is_point), Call::Point { winner: Side::Right, fault: true, .. }));
    assert_eq!(court.step_until(|_| true), Call::Serve(Side::Right));
}

#[test]
fn the_strongest_bot_beats_the_weakest() {
    for rules in [Rules::Match, Rules::Classic] {
        let wins = (0..20).filter(|&seed| {
            let strong = seed as usize % 2;
            let mut seats = [WEAKEST; 2];
            seats[strong] = STRONGEST;
            play_out(&mut Court::new(rules, seats, seed).0, HOUR).score.unwrap()[strong] == 11
        });
        let wins = wins.count();
        println!("{rules:?}: the strongest won {wins} of 20");
        assert!(wins >= 18);
    }
}

#[test]
fn the_weakest_bot_plays_its_own_serve() {
    for seed in 0..20 {
        let mut court = Court::new(Rules::Match, [WEAKEST; 2], seed);
        court.step_until(|call| matches!(call, Call::Serve(_)));
        let next = court.step_until(|call| matches!(call, Call::Touch(_)) || is_point(call));
        assert_eq!(next, Call::Touch(Side::Left), "with seed {seed}");
    }
}

#[test]
fn the_weakest_bot_returns_half_of_all_serves() {
    const ENOUGH: u32 = 30;
    for rules in [Rules::Match, Rules::Classic] {
        for server in [WEAKEST, Seat::ALL[2], STRONGEST] {
            let (mut served, mut returned) = (0, 0);
            for seed in 0..20 {
                if served >= ENOUGH {
                    break;
                }
                let mut court = Court::new(rules, [server, WEAKEST], seed);
                // A serve to the right is owed until the weakest, there, sends it back or a point is won.
                let (mut coming, mut owed) = (false, false);
                while court.session().outcome.is_none() {
                    for call in court.step() {
                        match (rules, call) {
                            (Rules::Match, Call::Serve(Side::Left)) | (Rules::Classic, Call::Serve(Side::Right)) => {
                                coming = true
                            }
                            (Rules::Classic, Call::Touch(Side::Right)) => {
                                returned += u32::from(std::mem::take(&mut owed))
                            }
                            (_, Call::Point { .. }) => (coming, owed) = (false, false),
                            _ => {}
                        }
                    }
                    let over = rules == Rules::Classic || court.ball().0.translation.x > 0.0;
                    if coming && over {
                        (coming, owed, served) = (false, true, served + 1);
                    } else if owed && !over {
                        (owed, returned) = (false, returned + 1);
                    }
                }
            }
            println!("{rules:?}, against {server:?}: returned {returned} of {served}");
            assert!(served >= ENOUGH && 2 * returned >= served);
        }
    }
}

#[test]
fn the_seed_and_the_inputs_replay_a_game() {
    for rules in [Rules::Match, Rules::Classic] {
        let (mut live, mut replay) = (Court::new(rules, [STRONGEST; 2], 5), Court::new(rules, PEOPLE, 5));
        while live.session().outcome.is_none() {
            live.step();
            replay.0.insert_resource(*live.0.world().resource::<Input>());
            replay.step();
            assert!(live.session().steps < HOUR, "even the best bots finish");
        }
        assert_eq!(play_out(&mut live.0, 0), play_out(&mut replay.0, 0));
    }
}

#[test]
fn a_restart_plays_like_a_fresh_start() {
    let mut court = Court::new(Rules::Match, [WEAKEST; 2], 3);
    let first = play_out(&mut court.0, 1500);
    court.0.insert_resource(NextState::Pending(SCREEN));
    court.step();
    assert_eq!(play_out(&mut court.0, 1500), first);
}

#[test]
fn mashing_the_keys_never_loses_the_ball_or_stalls_the_game() {
    let courts = [(Rules::Match, Rect::new(-8.0, 0.0, 8.0, 15.0)), (Rules::Classic, Rect::new(0.0, 0.0, 200.0, 200.0))];
    for ((rules, bounds), seed) in courts.into_iter().flat_map(|court| (0..4).map(move |seed| (court, seed))) {
        let (mut court, mut random) = (Court::new(rules, PEOPLE, seed), fastrand::Rng::with_seed(seed));
        while court.session().outcome.is_none() {
            if random.u8(..8) == 0 {
                court.hold(Side::BOTH[random.usize(..2)], random.i8(..), random.bool());
            }
            court.step();
            assert!(bounds.contains(court.ball().0.translation.truncate()) && court.session().steps < HOUR / 4);
        }
    }
}
