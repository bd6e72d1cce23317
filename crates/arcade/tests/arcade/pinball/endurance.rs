//! The bot plays game after game, and every step is checked.

use super::Machine;
use bevy::platform::collections::HashMap;
use carom_arcade::{
    games::pinball::{Feat, Part, RADIUS, Table},
    rules::{data::Data, prelude::*},
};

const MINUTE: u32 = 3600;
/// Instants of each step at which balls are compared with flippers. The two cannot cross between one and the next.
const INSTANTS: u8 = 16;
/// A ball that stays within its own radius for this many steps is stuck. The bot cradles for 120.
const STUCK: u32 = 600;
/// In millimetres. To pass through a flipper, a ball would first have to sink in up to its centre.
const DEEPEST: f32 = 1000.0 * RADIUS;

fn encloses(outline: &[Vec2], at: Vec2) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses =
        |(a, b): &(&Vec2, &Vec2)| (a.y > at.y) != (b.y > at.y) && at.x < a.x.lerp(b.x, (at.y - a.y) / (b.y - a.y));
    sides.filter(crosses).count() % 2 == 1
}

/// The furthest that a ball was inside a flipper during the last step, in millimetres.
fn overlap(machine: &Machine, ball: Entity, flipper: Entity, direction: Vec2) -> f32 {
    let (Some(ball), Some(flipper)) = (machine.physics().body(ball), machine.physics().body(flipper)) else {
        return 0.0;
    };
    let depths = (0..=INSTANTS).map(|instant| {
        let fraction = f32::from(instant) / f32::from(INSTANTS);
        let pose = flipper.pose_at(fraction);
        let (axis, at) =
            (pose.transform_point(direction) - pose.position, ball.pose_at(fraction).position - pose.position);
        let along = at.dot(axis).clamp(0.0, 0.062);
        1000.0 * (RADIUS + 0.011.lerp(0.006, along / 0.062) - at.distance(axis * along))
    });
    depths.fold(0.0, f32::max)
}

fn play(minutes: u32) {
    let table = Data::<Table>::default();
    let (mut steps, mut deepest, mut fastest, mut longest_rest) = (0, 0.0_f32, 0.0_f32, 0);
    let (mut scores, mut feats) = (Vec::new(), Vec::new());
    while steps < minutes * MINUTE {
        let seed = scores.len() as u64;
        let mut machine = Machine::new(true, seed);
        let flippers =
            [0, 1].map(|index| (machine.part(Part::Flipper(index)).unwrap(), table.flippers[index].direction()));
        let mut rests = HashMap::<Entity, (Vec2, u32)>::new();
        while !machine.game().is_over() && steps < minutes * MINUTE {
            machine.run(1);
            steps += 1;
            for (ball, at, velocity) in machine.balls() {
                let place = || format!("seed {seed}, step {steps}: at {at}, moving at {velocity}");
                let on_island = table.islands.iter().any(|island| encloses(&island.points, at / 1000.0));
                assert!(encloses(&table.outline.points, at / 1000.0) && !on_island, "a ball has escaped; {}", place());
                for (flipper, direction) in flippers {
                    deepest = deepest.max(overlap(&machine, ball, flipper, direction));
                }
                assert!(deepest < DEEPEST, "a ball is {deepest} mm inside a flipper; {}", place());
                let rest = rests.entry(ball).or_insert((at, steps));
                if rest.0.distance(at) > 1000.0 * RADIUS {
                    *rest = (at, steps);
                }
                (longest_rest, fastest) = (longest_rest.max(steps - rest.1), fastest.max(velocity.length()));
                assert!(longest_rest < STUCK, "a ball is stuck; {}", place());
            }
        }
        scores.push(machine.game().score);
        feats.append(&mut machine.feats);
    }
    let count = |wanted| feats.iter().filter(|&&feat| feat == wanted).count();
    scores.sort_unstable();
    println!(
        "{} games, with a median of {} and a best of {}",
        scores.len(),
        scores[scores.len() / 2],
        scores[scores.len() - 1]
    );
    println!("deepest in a flipper {deepest:.2} mm, fastest {fastest:.2} m/s, longest rest {longest_rest} steps");
    let outlanes = [5, 8].map(|lane| Feat::Switch(Part::Lane(lane)));
    let tally =
        [Feat::Switch(Part::Orbit), Feat::Bank, Feat::Word, Feat::Multiball, Feat::Jackpot, Feat::Saved, Feat::Drained];
    tally.into_iter().chain(outlanes).for_each(|feat| println!("{feat:?}: {}", count(feat)));
    assert!(count(Feat::Switch(Part::Orbit)) > 0 && count(Feat::Bank) > 0 && count(Feat::Drained) > 0);
}

#[test]
fn in_five_minutes_no_ball_escapes_or_sticks() {
    play(5);
}

#[test]
#[ignore = "it takes longer than the rest together"]
fn in_an_hour_no_ball_escapes_or_sticks() {
    play(60);
}
