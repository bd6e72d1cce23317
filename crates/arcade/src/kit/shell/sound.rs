//! Every sound is synthesised at start-up from a few notes.

use super::{Memory, Switch};
use crate::{kit::draw::Frame, rules::replay::Jumped};
use bevy::{
    audio::{ChannelCount, SampleRate, Source},
    prelude::*,
};
use std::{f32::consts::TAU, sync::Arc, time::Duration};

const RATE: SampleRate = SampleRate::new(44_100).unwrap();
/// Seconds over which a note fades in, so that it does not click.
const ATTACK: f32 = 0.003;
/// Of the sounds asked for in a frame, only the loudest few are played: more would be a hiss.
const VOICES_PER_FRAME: usize = 3;
const MAX_VOICES: usize = 16;
/// Leaves room for several voices at once without clipping.
const MASTER_VOLUME: f32 = 0.35;

pub(super) const SOUND: Switch = Switch { key: "sound", default: true };

#[derive(Clone, Copy)]
pub enum Sound {
    /// A ball struck well.
    Pop,
    /// A ball on something hard.
    Knock,
    /// A ball on something soft.
    Thud,
    /// Hollow wood, struck.
    Clack,
    /// Two hard balls.
    Click,
    /// A short clip of a heavy ball rolling. Overlapping clips make a continuous sound.
    Rumble,
    Hop,
    Meow,
    Whistle,
    Point,
    Fanfare,
    /// One chime.
    Bell,
    /// A falling tune, for a ball that is lost.
    Sigh,
    /// A warning.
    Buzz,
    /// A move in a menu.
    Tick,
}

const SOUNDS: [Sound; 15] = {
    use Sound::*;
    [Pop, Knock, Thud, Clack, Click, Rumble, Hop, Meow, Whistle, Point, Fanfare, Bell, Sigh, Buzz, Tick]
};

/// A tone that glides between two pitches as it dies away.
#[derive(Clone, Copy)]
struct Note {
    start: f32,
    length: f32,
    hertz: (f32, f32),
    /// The strength of its overtones, from 0 to 1.
    brightness: f32,
    /// The share of it that is noise.
    noise: f32,
}

impl Sound {
    fn notes(self) -> Vec<Note> {
        let note =
            |length, from, to, brightness, noise| Note { start: 0.0, length, hertz: (from, to), brightness, noise };
        let tune = |pitches: &[f32], beat: f32| {
            let chime = |(&hertz, index): (&f32, u8)| Note {
                start: beat * f32::from(index),
                ..note(0.5, hertz, hertz, 0.3, 0.0)
            };
            pitches.iter().zip(0..).map(chime).collect()
        };
        match self {
            Self::Pop => vec![note(0.16, 420.0, 170.0, 0.25, 0.12)],
            Self::Knock => vec![note(0.11, 660.0, 620.0, 0.35, 0.06)],
            Self::Thud => vec![note(0.2, 130.0, 60.0, 0.1, 0.5)],
            Self::Clack => vec![
                note(0.03, 2600.0, 1800.0, 0.0, 0.85),
                note(0.2, 640.0, 625.0, 0.0, 0.05),
                note(0.12, 1090.0, 1070.0, 0.0, 0.1),
                note(0.07, 1790.0, 1760.0, 0.0, 0.2),
            ],
            Self::Click => vec![
                note(0.012, 3800.0, 3000.0, 0.0, 0.6),
                note(0.045, 2900.0, 2800.0, 0.0, 0.1),
                note(0.03, 4300.0, 4200.0, 0.0, 0.1),
            ],
            Self::Rumble => {
                let hum = |(hertz, index): (f32, u8)| Note {
                    start: 0.02 * f32::from(index),
                    ..note(0.3, hertz, 0.95 * hertz, 0.5, 0.05)
                };
                [71.0, 118.0, 87.0, 151.0, 62.0, 103.0].into_iter().zip(0..).map(hum).collect()
            }
            Self::Hop => vec![note(0.13, 280.0, 620.0, 0.1, 0.0)],
            Self::Meow => {
                vec![note(0.22, 560.0, 900.0, 0.8, 0.02), Note { start: 0.11, ..note(0.5, 860.0, 470.0, 0.7, 0.02) }]
            }
            Self::Whistle => vec![note(0.22, 1900.0, 2050.0, 0.0, 0.1)],
            Self::Point => tune(&[659.3, 987.8], 0.09),
            Self::Fanfare => tune(&[523.3, 659.3, 784.0, 1046.5, 784.0, 1046.5, 1318.5], 0.13),
            Self::Bell => tune(&[1046.5], 0.0),
            Self::Sigh => tune(&[392.0, 329.6, 261.6, 196.0], 0.12),
            Self::Buzz => vec![note(0.45, 110.0, 104.0, 1.0, 0.15)],
            Self::Tick => vec![note(0.06, 880.0, 880.0, 0.1, 0.0)],
        }
    }

    fn render(self) -> Clip {
        let rate = RATE.get() as f32;
        let mut samples = Vec::new();
        let mut random = fastrand::Rng::with_seed(0);
        for note in self.notes() {
            let (first, count) = ((note.start * rate) as usize, (note.length * rate) as usize);
            samples.resize(samples.len().max(first + count), 0.0);
            let (mut phase, mut rumble) = (0.0f32, 0.0f32);
            for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
                let done = index as f32 / count as f32;
                phase = (phase + TAU * note.hertz.0.lerp(note.hertz.1, done) / rate) % TAU;
                let overtones = (2.0 * phase).sin() / 2.0 + (3.0 * phase).sin() / 3.0;
                let tone = (phase.sin() + note.brightness * overtones) / (1.0 + note.brightness);
                rumble = rumble.lerp(2.0 * random.f32() - 1.0, 0.3);
                let loudness = (index as f32 / (ATTACK * rate)).min(1.0) * (1.0 - done).powi(3);
                *sample += loudness * tone.lerp(2.0 * rumble, note.noise);
            }
        }
        Clip { samples: samples.into(), played: 0, volume: 1.0, rate: RATE }
    }
}

/// A sound's samples, in mono.
///
/// It carries its own volume and rate. Bevy sets a voice's only after starting it, so its start could be heard at
/// full volume.
#[derive(Asset, TypePath, Clone)]
pub struct Clip {
    samples: Arc<[f32]>,
    played: usize,
    volume: f32,
    rate: SampleRate,
}

impl Iterator for Clip {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.played += 1;
        self.samples.get(self.played - 1).map(|sample| sample * self.volume)
    }
}

impl Source for Clip {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(self.samples.len() as f64 / f64::from(self.rate.get())))
    }
}

impl Decodable for Clip {
    type Decoder = Self;

    fn decoder(&self) -> Self {
        self.clone()
    }
}

#[derive(Resource)]
pub struct Speaker {
    clips: [Clip; SOUNDS.len()],
    wanted: Vec<(Sound, f32, f32)>,
}

impl Speaker {
    /// Plays a sound at a volume from 0 to 1, with its pitch multiplied by `pitch`.
    pub fn play(&mut self, sound: Sound, volume: f32, pitch: f32) {
        self.wanted.push((sound, volume.min(1.0), pitch));
    }
}

pub fn plugin(app: &mut App) {
    let hush = |mut speaker: ResMut<Speaker>| speaker.wanted.clear();
    app.add_systems(Update, (hush.run_if(on_message::<Jumped>), play).chain().after(Frame::Panels));
    app.insert_resource(Speaker { clips: SOUNDS.map(Sound::render), wanted: Vec::new() });
}

fn play(
    mut commands: Commands,
    mut speaker: ResMut<Speaker>,
    mut assets: ResMut<Assets<Clip>>,
    memory: Res<Memory>,
    voices: Query<(Entity, Has<AudioSink>), With<AudioPlayer<Clip>>>,
) {
    // With no sound device a voice never starts, and so would never end.
    for (voice, _) in voices.iter().filter(|(_, started)| !started) {
        commands.entity(voice).despawn();
    }
    let Speaker { clips, wanted } = &mut *speaker;
    let room = if memory.is_on(SOUND) { MAX_VOICES.saturating_sub(voices.iter().len()) } else { 0 };
    wanted.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (sound, volume, pitch) in wanted.drain(..).take(room.min(VOICES_PER_FRAME)) {
        let rate = SampleRate::new((pitch * RATE.get() as f32) as u32).unwrap_or(RATE);
        let clip = Clip { volume: volume * MASTER_VOLUME, rate, ..clips[sound as usize].clone() };
        commands.spawn((AudioPlayer(assets.add(clip)), PlaybackSettings::DESPAWN));
    }
}
