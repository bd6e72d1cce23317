//! Balls against balls: one at a time, all at once, and by the hundred.

use super::*;

fn pool_ball() -> Collider {
    ball(POOL).mass(1.0).restitution(1.0)
}

#[test]
fn equal_balls_that_meet_head_on_part_by_their_restitution() {
    let mut world = weightless();
    let a = world.throw(ball(0.5).restitution(0.5), ORIGIN, xy(1.0, 1.0));
    let b = world.throw(ball(0.5).restitution(0.5), xy(2.0, 2.0), xy(-1.0, -1.0));
    world.run(2.0);
    assert_near!(world.velocity(a), xy(-0.5, -0.5), 1e-5);
    assert_near!(world.velocity(b), xy(0.5, 0.5), 1e-5);
}

#[test]
fn a_cut_shot_sends_a_heavier_ball_along_the_line_of_centres() {
    for mut dice in trials(10) {
        let (mass, restitution, cut) = (dice.between(1.5, 6.0), dice.between(0.3, 0.9), dice.between(0.2, 1.0));
        let (mut world, line) = (weightless(), xy(cut.cos(), cut.sin()));
        let striker = world.throw(ball(0.3).mass(1.0).restitution(restitution), xy(-1.0, 0.0), xy(3.0, 0.0));
        let target = world.add(dynamic(ball(0.5).mass(mass), line * 0.8));
        world.run(1.0);
        let impulse = line * (1.0 + restitution) * 3.0 * line.x * mass / (mass + 1.0);
        assert_near!(world.velocity(striker), xy(3.0, 0.0) - impulse, 3e-3);
        assert_near!(world.position(target), line * 0.8 + impulse / mass * 2.0 / 3.0, 2e-3);
    }
}

#[test]
fn a_sleeping_ball_takes_the_whole_of_a_soft_hit() {
    for mut dice in trials(5) {
        let (mut world, speed) = (weightless(), dice.between(0.2, 0.5));
        world.throw(ball(POOL).restitution(0.95), xy(-2.0 * speed, 0.0), xy(speed, 0.0));
        let target = world.add(dynamic(ball(POOL), ORIGIN));
        world.run(1.5);
        assert!(world.get(target).is_asleep());
        world.run(0.7);
        assert_near!(world.velocity(target), xy(0.975 * speed, 0.0), 1e-3);
    }
}

#[test]
fn balls_resting_on_a_table_meet_on_time() {
    for mut dice in trials(5) {
        let (mut world, speed) = (earth(), dice.between(3.0, 8.0));
        world.fix(floor());
        let striker = world.throw(pool_ball(), xy(-1.0, POOL), xy(speed, 0.0));
        let target = world.add(dynamic(pool_ball(), xy(0.0, POOL)));
        world.run(1.0);
        assert_near!(world.position(striker), xy(-2.0 * POOL, POOL), 2e-3);
        assert_near!(world.position(target), xy(speed - 1.0 + 2.0 * POOL, POOL), 2e-3);
    }
}

/// Five balls in a row, of which the first `strikers` come from `run_up` away.
fn assert_cradle(gap: f32, strikers: usize, run_up: f32, speed: f32) {
    let mut world = weightless();
    let row = [0, 1, 2, 3, 4].map(|place| {
        let strikes = f32::from(place < strikers);
        world.throw(
            pool_ball(),
            xy(place as f32 * (2.0 * POOL + gap) - run_up * strikes, 0.0),
            xy(speed * strikes, 0.0),
        )
    });
    world.run(run_up / speed + 0.3);
    for (place, body) in row.into_iter().enumerate() {
        let want = xy(speed * f32::from(place + strikers >= 5), 0.0);
        assert_near!(
            world.velocity(body),
            want,
            5e-3 * speed,
            "ball {place}, with {strikers} striking and gaps of {gap}"
        );
    }
}

#[test]
fn as_many_balls_leave_a_cradle_as_strike_it() {
    for mut dice in trials(3) {
        for (gap, strikers) in [(1e-4, 1), (0.0, 1), (0.0, 2), (0.0, 3)] {
            assert_cradle(gap, strikers, 0.2, dice.between(1.0, 3.0));
        }
    }
}

#[test]
fn a_cradle_struck_just_as_it_falls_asleep_loses_nothing() {
    for step in 25..45 {
        assert_cradle(0.0, 1, step as f32 * DT - 1e-7, 1.0);
    }
}

#[test]
fn a_ball_that_splits_two_sends_them_off_alike() {
    for mut dice in trials(5) {
        let (mut world, speed) = (weightless(), dice.between(4.0, 9.0));
        let cue = world.throw(pool_ball(), xy(-0.5, 0.0), xy(speed, 0.0));
        let pair = [1.0, -1.0].map(|side| (side, world.add(dynamic(pool_ball(), xy(0.0, side * POOL)))));
        world.run(0.3);
        assert_near!(world.velocity(cue), xy(-0.2 * speed, 0.0), 5e-3 * speed);
        for (side, body) in pair {
            assert_near!(world.velocity(body), xy(3.0, side * 3f32.sqrt()) * speed / 5.0, 5e-3 * speed);
        }
    }
}

#[test]
fn breaking_a_tight_rack_conserves_energy_and_momentum() {
    for mut dice in trials(5) {
        let (mut world, speed) = (weightless(), dice.between(8.0, 12.0));
        world.throw(pool_ball(), xy(-0.5, dice.between(0.0, 0.005)), xy(speed, 0.0));
        for (row, place) in (0..5).flat_map(|row| (0..=row).map(move |place| (row as f32, place as f32))) {
            world.add(dynamic(pool_ball(), xy(row * 3f32.sqrt(), 2.0 * place - row) * POOL));
        }
        let energy = world.kinetic_energy();
        world.run(0.5);
        assert_near!(world.kinetic_energy(), energy, 5e-3 * energy);
        assert_near!(world.momentum(), xy(speed, 0.0), 1e-3 * speed);
    }
}

/// Galperin's count: with a mass ratio of 100ⁿ, the impacts spell the digits of π.
#[test]
fn a_light_ball_between_a_heavy_one_and_a_wall_counts_pi() {
    for ((ratio, digits), mut dice) in [(1e2, 31), (1e4, 314)].into_iter().zip(trials(2)) {
        let (mut world, speed) = (weightless(), dice.between(0.9, 1.1));
        world.add(fixed(cuboid(1.0, 9.0, 9.0), xy(-0.5, 0.0)));
        world.add(dynamic(ball(0.1).mass(1.0).restitution(1.0), xy(0.6, 0.0)));
        let heavy = world.throw(ball(0.1).mass(ratio), xy(1.2, 0.0), xy(-speed, 0.0));
        assert_eq!(world.record(8.0).impacts.len(), digits);
        assert_near!(world.velocity(heavy), xy(speed, 0.0), 0.01);
    }
}

#[test]
fn a_gas_stays_as_hot_and_apart() {
    for mut dice in trials(1) {
        let mut world = weightless();
        world.enclose(10.0, 1.0, 0.0, 1.0);
        let (side, pitch, radius) = if FLAT { (15, 0.6, 0.12) } else { (6, 1.5, 0.35) };
        let molecule = ball(radius).restitution(1.0);
        let gas: Vec<_> = grid(side)
            .map(|cell| world.throw(molecule.clone(), cell * pitch - 4.0, vector(dice.in_cube(5.0))))
            .collect();
        let energy = world.kinetic_energy();
        world.run(30.0);
        assert_near!(world.kinetic_energy(), energy, 1e-3 * energy);
        for (index, &body) in gas.iter().enumerate() {
            let at = world.position(body);
            assert!(at.abs().max_element() < 5.0 - 0.98 * radius, "a ball at {at} is in a wall");
            assert!(gas[..index].iter().all(|&other| world.position(other).distance(at) > 1.98 * radius));
        }
    }
}
