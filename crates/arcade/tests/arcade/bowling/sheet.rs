use super::rack_of;
use carom_arcade::games::bowling::{Card, Mark, ScoreError};
use serde_json::Value;

/// From Exercism's problem specifications, under the licence beside the file.
const CASES: &str = include_str!("../../fixtures/bowling/canonical-data.json");

fn card(rolls: impl IntoIterator<Item = i32>) -> Card {
    let mut card = Card::default();
    for pins in rolls {
        card.roll(pins).unwrap();
    }
    card
}

#[test]
fn scoring_agrees_with_all_of_exercisms_cases() {
    let data: Value = serde_json::from_str(CASES).unwrap();
    let cases = data["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 31);
    let pins = |value: &Value| value.as_i64().unwrap() as i32;
    for case in cases {
        let mut card = card(case["input"]["previousRolls"].as_array().unwrap().iter().map(pins));
        let before = card.clone();
        let result = match case["property"].as_str().unwrap() {
            "roll" => card.roll(pins(&case["input"]["roll"])).map(|_| card.so_far()),
            _ => card.score(),
        };
        let expected = match case["expected"]["error"].as_str() {
            None => Ok(pins(&case["expected"]) as u32),
            Some("Negative roll is invalid") => Err(ScoreError::Negative),
            Some("Pin count exceeds pins on the lane") => Err(ScoreError::TooMany),
            Some("Cannot roll after game is over") => Err(ScoreError::Over),
            Some("Score cannot be taken until the end of the game") => Err(ScoreError::Unfinished),
            Some(other) => panic!("{other}"),
        };
        assert_eq!((result, card), (expected, before), "{}", case["description"]);
    }
}

#[test]
fn a_frame_is_totalled_once_its_bonus_is_known() {
    let totals = |rolls: &[i32]| card(rolls.iter().copied()).totals().collect::<Vec<_>>();
    assert_eq!(totals(&[3, 4, 10, 10]), [7]);
    assert_eq!(totals(&[3, 4, 10, 10, 0]), [7, 27]);
    assert_eq!(totals(&[3, 4, 10, 10, 0, 10, 5]), [7, 27, 47, 62]);
}

#[test]
fn the_tenth_frame_marks_each_rack_afresh() {
    use Mark::*;
    let cases = [([10, 0, 10], [Strike, Split(0), Spare]), ([8, 2, 8], [Split(8), Spare, Split(8)])];
    for (rolls, marks) in cases {
        let mut card = card([0; 18]);
        assert_eq!(rolls.map(|pins| card.roll_leaving(pins, true).unwrap()), marks);
        assert_eq!((card.frame(), card.leave()), (None, None));
    }
    assert_eq!(card([3]).roll_leaving(5, true), Ok(Count(5)));
}

#[test]
fn splits_are_those_of_the_rule_book() {
    for split in [&[7, 10][..], &[3, 10], &[5, 6], &[2, 3], &[5, 7], &[4, 6, 7, 10], &[2, 8, 10], &[4, 5, 8]] {
        assert!(rack_of(split).is_split(), "{split:?}");
    }
    for leave in [&[][..], &[10], &[2, 8], &[6, 10], &[2, 4, 5, 8], &[1, 2, 10], &[1, 7, 10]] {
        assert!(!rack_of(leave).is_split(), "{leave:?}");
    }
}
