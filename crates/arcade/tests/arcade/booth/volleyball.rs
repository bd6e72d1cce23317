//! Volleyball by fingers.

use super::*;
use carom_arcade::games::volleyball::{Input, SCREEN};

#[test]
fn a_resting_thumb_does_not_hold_a_cat_back_and_the_other_jumps() {
    let mut booth = play(SCREEN, UPRIGHT);
    booth.point(Tip::Finger(1), TouchPhase::Started, vec2(5.0, 500.0));
    booth.stroke(FINGER, vec2(100.0, 600.0), vec2(190.0, 600.0));
    let jump = booth.target("Jump").center();
    booth.point(Tip::Finger(2), TouchPhase::Started, jump);
    let stick = booth.get::<Input>().0[0];
    assert!(stick.run > 0 && stick.jump && jump.x > 0.5 * UPRIGHT.0.x, "{stick:?} {jump}");
}
