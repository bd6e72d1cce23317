//! The referee's decisions, from tallies.

use carom_arcade::games::pool::{Foul, Group, Referee, Rules, Ruling, Shot, Tally};

/// A shot that hit a ball first, sent it to a cushion, and potted these in pocket 0.
fn shot(first_hit: usize, potted: &[usize]) -> Tally {
    let down = potted.iter().map(|&number| (number, Some(0))).collect();
    Tally { first_hit: Some(first_hit), cushioned: vec![first_hit], down }
}

/// Pocket 0 is called, and no ball.
const PLAIN: Shot = Shot { aim: 0.0, speed: 2.0, tip: bevy::math::Vec2::ZERO, call: 0, ball: None };

fn casual() -> Referee {
    Referee { rules: Rules::Casual, ..Referee::default() }
}

fn open() -> Referee {
    Referee { broken: true, ..casual() }
}

/// The first player has the solids, of which so many are gone.
fn solids(gone: usize) -> Referee {
    Referee { solids: Some(0), gone: std::array::from_fn(|number| (1..=gone).contains(&number)), ..open() }
}

/// The ruling with pocket 0 called, and who shoots next.
fn rule(mut referee: Referee, tally: Tally) -> (Ruling, usize) {
    (referee.rule(&tally, &PLAIN), referee.turn)
}

#[test]
fn a_break_must_pot_a_ball_or_drive_four_to_a_cushion() {
    let driving = |cushioned: &[usize]| rule(casual(), Tally { cushioned: cushioned.into(), ..shot(1, &[]) });
    assert_eq!(driving(&[0, 1, 2, 3]), (Ruling::Foul(Foul::WeakBreak), 1));
    assert_eq!(driving(&[1, 2, 3, 4]), (Ruling::Missed, 1));
    assert_eq!(rule(Referee::default(), shot(1, &[3])), (Ruling::Potted, 0));
}

#[test]
fn the_break_decides_no_groups_and_cannot_win_or_lose() {
    for (potted, ruling) in [([3, 8], Ruling::Potted), ([8, 0], Ruling::Foul(Foul::Scratch))] {
        let mut referee = Referee::default();
        assert_eq!(referee.rule(&shot(1, &potted), &PLAIN), ruling);
        assert!(referee.solids.is_none() && referee.winner.is_none() && !referee.gone[8] && !referee.gone[0]);
    }
}

#[test]
fn the_first_ball_fairly_potted_on_an_open_table_decides_the_groups() {
    let mut referee = open();
    assert_eq!(referee.rule(&shot(2, &[2, 0]), &PLAIN), Ruling::Foul(Foul::Scratch));
    assert_eq!(referee.solids, None);
    assert_eq!(referee.rule(&shot(3, &[12, 3]), &PLAIN), Ruling::Claimed(Group::Stripes));
    assert_eq!((referee.turn, referee.group(0), referee.score(0), referee.score(1)), (1, Some(Group::Solids), 2, 1));
}

#[test]
fn only_a_ball_of_ones_own_keeps_the_table() {
    assert_eq!(rule(solids(0), shot(1, &[9, 2])), (Ruling::Potted, 0));
    assert_eq!(rule(solids(0), shot(1, &[9])), (Ruling::Missed, 1));
    assert_eq!(rule(solids(0), shot(1, &[])), (Ruling::Missed, 1));
}

#[test]
fn each_foul_is_named_and_ends_the_turn() {
    for (referee, tally, foul) in [
        (solids(0), shot(1, &[1, 0]), Foul::Scratch),
        (solids(0), Tally::default(), Foul::NoHit),
        (solids(0), shot(9, &[1]), Foul::WrongBall(9)),
        (solids(6), shot(8, &[7]), Foul::WrongBall(8)),
        (solids(7), shot(9, &[]), Foul::WrongBall(9)),
        (open(), shot(8, &[1]), Foul::WrongBall(8)),
        (solids(0), Tally { cushioned: Vec::new(), ..shot(1, &[]) }, Foul::NoCushion),
        (solids(0), Tally { down: vec![(1, Some(0)), (2, None)], ..shot(1, &[]) }, Foul::OffTable(2)),
    ] {
        assert_eq!(rule(referee, tally), (Ruling::Foul(foul), 1));
    }
}

#[test]
fn the_eight_wins_only_last_cleanly_and_where_it_was_called() {
    let eight = |pocket| Tally { down: vec![(8, pocket)], ..shot(8, &[]) };
    for (mut referee, tally, ruling, winner) in [
        (solids(7), eight(Some(0)), Ruling::Won, 0),
        (solids(7), eight(Some(1)), Ruling::WrongPocket, 1),
        (solids(7), eight(None), Ruling::FoulEight(Foul::OffTable(8)), 1),
        (solids(7), shot(8, &[8, 0]), Ruling::FoulEight(Foul::Scratch), 1),
        (solids(7), shot(9, &[8]), Ruling::FoulEight(Foul::WrongBall(9)), 1),
        (solids(6), shot(7, &[7, 8]), Ruling::EarlyEight, 1),
        (open(), shot(1, &[8]), Ruling::EarlyEight, 1),
    ] {
        assert_eq!((referee.rule(&tally, &PLAIN), referee.winner, referee.score(winner)), (ruling, Some(winner), 8));
    }
    assert_eq!(rule(solids(7), shot(8, &[0])), (Ruling::Foul(Foul::Scratch), 1));
}

#[test]
fn under_called_rules_only_the_called_ball_in_the_called_pocket_keeps_the_table() {
    let ruling = |referee, ball, call, potted: &[usize]| {
        let mut referee = Referee { rules: Rules::Called, ..referee };
        let ruling = referee.rule(&shot(1, potted), &Shot { ball, call, ..PLAIN });
        assert!(potted.iter().all(|&number| referee.gone[number]));
        (ruling, referee.turn)
    };
    assert_eq!(ruling(solids(0), Some(2), 0, &[1, 2]), (Ruling::Potted, 0));
    for (ball, call) in [(Some(2), 0), (Some(1), 3), (None, 0)] {
        assert_eq!(ruling(solids(0), ball, call, &[1]), (Ruling::NotAsCalled, 1));
    }
    assert_eq!(ruling(solids(0), Some(9), 0, &[9]), (Ruling::Missed, 1));
    assert_eq!(ruling(open(), Some(12), 0, &[1, 12]), (Ruling::Claimed(Group::Stripes), 0));
    assert_eq!(ruling(open(), Some(12), 0, &[1]), (Ruling::NotAsCalled, 1));
}

#[test]
fn under_called_rules_an_illegal_break_is_racked_again() {
    for tally in [Tally::default(), shot(1, &[]), shot(1, &[0])] {
        assert_eq!(rule(Referee::default(), tally), (Ruling::Rerack, 1));
    }
    let legal = Tally { cushioned: vec![1, 2, 3, 4], ..shot(1, &[0]) };
    assert_eq!(rule(Referee::default(), legal), (Ruling::Foul(Foul::Scratch), 1));
}
