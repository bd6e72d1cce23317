//! Which finger a game follows, and when it counts as lifted.

use bevy::{input::touch::TouchPhase, prelude::*};
use carom_arcade::kit::pointers::{Owner, Pointers};

const THUMB: Option<u64> = Some(1);
const FINGER: Option<u64> = Some(2);

/// One frame of events. Gives the leading finger, and whether it was lifted.
fn frame(pointers: &mut Pointers, events: &[(Option<u64>, f32, TouchPhase)]) -> Option<(Option<u64>, bool)> {
    pointers.begin_frame();
    events.iter().for_each(|&(finger, y, phase)| pointers.note(finger, Vec2::Y * y, phase, || Owner::Game));
    pointers.leading(Owner::Game).map(|pointer| (pointer.finger, pointer.released))
}

#[test]
fn a_cancelled_touch_is_never_lifted() {
    let pointers = &mut Pointers::default();
    frame(pointers, &[(FINGER, 0.0, TouchPhase::Started), (FINGER, 90.0, TouchPhase::Moved)]);
    assert_eq!(frame(pointers, &[(FINGER, 90.0, TouchPhase::Canceled)]), None);
}

#[test]
fn a_thumb_neither_blocks_a_finger_nor_takes_over_its_stroke() {
    let pointers = &mut Pointers::default();
    frame(pointers, &[(THUMB, 0.0, TouchPhase::Started), (THUMB, 3.0, TouchPhase::Moved)]);
    assert_eq!(frame(pointers, &[(FINGER, 0.0, TouchPhase::Started)]), Some((FINGER, false)));
    frame(pointers, &[(FINGER, 50.0, TouchPhase::Moved), (THUMB, 3.0, TouchPhase::Ended)]);
    assert_eq!(frame(pointers, &[(THUMB, 0.0, TouchPhase::Started)]), Some((FINGER, false)));
    assert_eq!(frame(pointers, &[(FINGER, 90.0, TouchPhase::Ended)]), Some((FINGER, true)));
}
