//! Breakout, played through its input.

mod endurance;

use crate::cabinet::bodies;
use carom_arcade::{
    games::{
        breakout::{Ball, Brick, Call, Game, Gift, Input, Kind, Paddle, Phase, SCREEN, Setup, ball, capsule},
        headless,
    },
    rules::{data::Data, prelude::*, registry::Launch, session::Session},
};

struct Court(App);

impl Court {
    /// With two levels of these rows.
    fn new(rows: &[&str]) -> Self {
        let level = format!("(name: \"A\", speed: 20, rows: {rows:?})");
        let levels = Data::parse(&format!("(version: 1, name: \"Test\", levels: [{level}, {level}])")).unwrap();
        Self(headless(Launch::new(SCREEN, Setup { levels, bot: false }), 0))
    }

    /// In a rally, with this as its only ball.
    fn with_ball(rows: &[&str], at: Vec2, velocity: Vec2) -> Self {
        let mut court = Self::new(rows);
        court.put(at, velocity);
        court
    }

    fn put(&mut self, at: Vec2, velocity: Vec2) {
        self.input().serve = true;
        self.run(1);
        for (old, ..) in self.balls() {
            self.0.world_mut().despawn(old);
        }
        self.0.world_mut().spawn(ball(at, velocity));
    }

    fn catch(&mut self, gift: Gift) {
        let at = vec2(self.paddle().1, 2.9);
        self.0.world_mut().spawn(capsule(gift, at));
        assert!(self.run(2).contains(&Call::Caught(gift)));
    }

    /// Gives what was called.
    fn run(&mut self, steps: u32) -> Vec<Call> {
        let step = |_| {
            self.0.update();
            self.0.world_mut().resource_mut::<Messages<Call>>().drain().collect::<Vec<_>>()
        };
        (0..steps).flat_map(step).collect()
    }

    fn input(&mut self) -> Mut<'_, Input> {
        self.0.world_mut().resource_mut()
    }

    fn game(&self) -> &Game {
        self.0.world().resource()
    }

    /// Each with its place and its velocity.
    fn balls(&mut self) -> Vec<(Entity, Vec2, Vec2)> {
        bodies::<Ball>(&mut self.0)
    }

    fn bricks(&mut self) -> Vec<Kind> {
        let world = self.0.world_mut();
        world.query::<&Brick>().iter(world).map(|brick| brick.kind).collect()
    }

    /// With its x and its reach.
    fn paddle(&mut self) -> (Entity, f32, f32) {
        let (entity, at, _) = bodies::<Paddle>(&mut self.0)[0];
        (entity, at.x, self.0.world().get::<Paddle>(entity).unwrap().reach)
    }
}

const CORNER: &[&str] = &["r............"];

fn breaks(calls: &[Call]) -> usize {
    calls.iter().filter(|call| matches!(call, Call::Break(..))).count()
}

#[test]
fn the_place_on_the_paddle_aims_the_ball_and_each_return_is_faster() {
    for (x, degrees) in [(-2.2, -62.0), (-1.1, -31.0), (0.0, 0.0), (0.55, 15.5)] {
        let mut court = Court::with_ball(CORNER, vec2(x, 4.0), Vec2::NEG_Y * 20.0);
        court.run(6);
        let leaving = court.balls()[0].2;
        assert!((leaving.angle_to(Vec2::Y).to_degrees() - degrees).abs() < 0.1, "{x}: {leaving}");
        assert!((leaving.length() - 20.4).abs() < 1e-3);
    }
}

#[test]
fn a_paddle_at_full_speed_knocks_a_ball_away_and_cannot_crush_it() {
    for (x, y) in [(4.0, 2.1), (4.0, 1.9), (12.6, 2.6), (12.6, 3.0), (12.3, 2.0)] {
        let mut court = Court::with_ball(CORNER, vec2(x, y), vec2(6.0, -8.0));
        court.input().pointer = Some(100.0);
        endurance::Watch::default().run(&mut court, 60);
        assert!((court.paddle().1 - 10.065).abs() < 0.01);
    }
}

#[test]
fn several_bricks_go_in_one_step_and_each_is_gone_at_once() {
    // The ball rattles between rows 1 and 3, and then flies through the places of both.
    let rows = &["r.....r......", "......r......", ".............", "......r......"];
    let mut court = Court::with_ball(rows, vec2(0.0, 23.5), Vec2::Y * 400.0);
    let calls = court.run(1);
    let rows: Vec<_> = calls
        .iter()
        .filter_map(|call| if let Call::Break(brick, _) = call { Some(brick.cell.y) } else { None })
        .collect();
    assert_eq!((rows, court.bricks().len(), court.game().score), (vec![1, 3, 0], 1, 60));
    // It has flown 0.15 up, 0.3 down, 1.3 up, and the rest of the step down.
    let (_, at, velocity) = court.balls()[0];
    assert!(
        (at.y - (24.65 - (400.0 / 60.0 - 1.75))).abs() < 0.01 && velocity.abs_diff_eq(Vec2::NEG_Y * 400.0, 0.01),
        "{at}"
    );
}

#[test]
fn two_balls_that_hit_one_brick_together_score_it_once() {
    let mut court = Court::with_ball(&["r.....r......"], vec2(-0.5, 24.0), Vec2::Y * 20.0);
    court.0.world_mut().spawn(ball(vec2(0.5, 24.0), Vec2::Y * 20.0));
    assert_eq!(breaks(&court.run(5)), 1);
}

#[test]
fn a_tough_brick_takes_two_hits_and_steel_takes_any() {
    for (row, after) in [("......G.....#", [Some(Kind::Plain(3)), None]), ("......#.....r", [Some(Kind::Steel); 2])] {
        let mut court = Court::new(&[row, "r............"]);
        for left in after {
            court.put(vec2(0.0, 24.0), Vec2::Y * 20.0);
            court.run(4);
            let bricks = court.bricks();
            assert!(
                court.balls()[0].2.y < 0.0 && left.map_or(bricks.len() == 2, |kind| bricks.contains(&kind)),
                "{row}"
            );
        }
    }
}

#[test]
fn a_bomb_takes_its_neighbours_and_sets_off_the_next() {
    let mut court = Court::with_ball(&["r...rR#rrr...", "......**..r.."], vec2(0.0, 23.0), Vec2::Y * 20.0);
    assert_eq!(breaks(&court.run(20)), 5);
    assert!(court.bricks().len() == 5 && court.bricks().contains(&Kind::Steel));
}

#[test]
fn gifts_do_as_they_say() {
    let mut court = Court::with_ball(&["r.....R......", "......r......"], vec2(0.0, 20.0), Vec2::Y * 30.0);
    court.catch(Gift::Fire);
    assert_eq!(breaks(&court.run(8)), 2);
    assert!(court.balls()[0].2.abs_diff_eq(Vec2::Y * 30.0, 1e-3));
    court.catch(Gift::Slow);
    for balls in [3, 9, 12] {
        court.catch(Gift::Multiball);
        assert_eq!(court.balls().iter().filter(|ball| (ball.2.length() - 20.0).abs() < 1e-3).count(), balls);
    }
    court.catch(Gift::Wide);
    court.catch(Gift::Life);
    assert_eq!((court.paddle().2, court.game().lives), (3.4, 4));
}

#[test]
fn three_misses_lose_and_the_last_level_wins() {
    let outcome = |court: &Court| court.0.world().resource::<Session>().outcome.clone();
    let mut court = Court::new(CORNER);
    for lives in [2, 1, 0] {
        assert_eq!(outcome(&court), None);
        court.put(vec2(8.0, 0.0), Vec2::NEG_Y * 20.0);
        assert_eq!((court.run(10), court.game().lives), (vec![Call::Miss], lives));
    }
    assert_eq!(outcome(&court).unwrap(), "0 points");

    let mut court = Court::new(CORNER);
    for phase in [Phase::Serve, Phase::Won] {
        court.put(vec2(-12.0, 24.0), Vec2::Y * 20.0);
        court.run(130);
        assert_eq!((court.game().phase, court.game().level), (phase, 1));
    }
    assert_eq!((outcome(&court).unwrap().as_str(), court.game().score), ("All clear!", 3020));
}
