//! The voices that a game starts.

use super::*;
use carom_arcade::{games::pool, kit::Clip};

/// The samples of each voice that starts while pool's rack is broken at this speed.
fn break_at(speed: f32, is_muted: bool) -> Vec<Vec<f32>> {
    let mut booth = play(pool::SCREEN, DESK);
    if is_muted {
        booth.press(KeyCode::KeyM);
    }
    booth.app.insert_resource(pool::Input { shot: Some(pool::Shot { speed, ..default() }), press: true, place: None });
    let is_hit = (0..300).any(|_| {
        booth.run(1);
        booth.get::<pool::Game>().tally.first_hit.is_some()
    });
    assert!(is_hit);
    let mut voices = booth.app.world_mut().query::<&AudioPlayer<Clip>>();
    let samples = |player: &AudioPlayer<Clip>| booth.get::<Assets<Clip>>().get(&player.0).unwrap().clone().collect();
    voices.iter(booth.app.world()).map(samples).collect()
}

fn peak(voices: &[Vec<f32>]) -> f32 {
    voices.iter().flatten().fold(0.0, |most, sample| sample.abs().max(most))
}

#[test]
fn a_hit_sounds_in_its_own_frame_and_louder_if_it_is_harder() {
    let [soft, hard] = [1.5, 8.0].map(|speed| break_at(speed, false));
    assert!(
        0.05 < peak(&soft) && 1.5 * peak(&soft) < peak(&hard) && peak(&hard) < 1.0,
        "{} {}",
        peak(&soft),
        peak(&hard)
    );
    // A voice that began or ended away from zero would click.
    assert!(hard.iter().all(|voice| voice[0] == 0.0 && voice[voice.len() - 1].abs() < 1e-4));
    assert_eq!(break_at(8.0, true).len(), 0);
}
