//! What the arcade sends to the sound card.

use super::desktop::Desktop;
use std::{
    io::{BufReader, Read},
    sync::mpsc::channel,
};

const RATE: f32 = 44_100.0;
/// A sound card that prints what it is given.
const CARD: &str = r#"pcm.!default {
    type plug
    slave { format S16_LE, rate 44100, channels 1, pcm { type file, file 1, format raw, slave.pcm { type null } } }
}"#;
/// This many zeros in a row are the end of a sound.
const SILENCE: usize = 100;

/// The samples of the first sound, from -1 to 1.
fn first_sound(stream: impl Read) -> Vec<f32> {
    let (mut stream, mut sample, mut sound) = (BufReader::new(stream), [0; 2], Vec::new());
    while !sound.ends_with(&[0.0; SILENCE]) && stream.read_exact(&mut sample).is_ok() {
        if sample != [0; 2] || !sound.is_empty() {
            sound.push(f32::from(i16::from_le_bytes(sample)) / 32_768.0);
        }
    }
    sound
}

#[test]
fn a_balls_bounce_reaches_the_speaker_as_a_knock_that_dies_away() {
    let mut desktop = Desktop::new();
    let card = desktop.home.write("card.conf", CARD);
    let mut arcade = desktop.arcade("bounce --balls 1 --seed 1");
    let (stream, output) = std::io::pipe().unwrap();
    arcade.env("ALSA_CONFIG_PATH", card).stdout(output);
    let (sender, heard) = channel();
    std::thread::spawn(move || sender.send(first_sound(stream)));
    desktop.start(arcade);
    let sound = desktop.wait("a sound", |_| heard.try_recv().ok());

    let peak = |part: &[f32]| part.iter().fold(0.0, |most, sample| sample.abs().max(most));
    let (start, end) = sound.split_at(sound.len() / 2);
    let rises = start.array_windows().filter(|&&[before, after]| before < 0.0 && after >= 0.0).count();
    let (seconds, hertz) = (sound.len() as f32 / RATE, rises as f32 * RATE / start.len() as f32);
    println!("{seconds} s at {hertz} Hz, with a peak of {}", peak(start));
    // A knock is 0.11 s at 650 Hz, and a ball's colour plays it from 0.667 to 1.667 times as fast.
    assert!((0.06..0.17).contains(&seconds) && (420.0..1100.0).contains(&hertz));
    assert!((0.02..0.5).contains(&peak(start)) && peak(end) < 0.25 * peak(start));
}
