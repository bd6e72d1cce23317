//! Bowling's part of the command line, and the measurements that it makes without a game.

use super::{
    Delivery, Oil, Passage, Rack, SCREEN, Seat, Setup, Throw,
    alley::{self, STEP},
    chart,
    pocket::{BAND, Cell},
};
use crate::rules::registry::{Flags, Launch, Options, Start};
use bevy_carom::carom;
use serde::Serialize;
use std::time::Instant;

/// The sweep's entry angles in degrees, and its greatest offset in bands.
const ANGLES: [f32; 3] = [2.0, 4.0, 6.0];
const BANDS: u8 = 14;
/// A good throw on the flat pattern, which the benchmark repeats.
const REFERENCE: Throw = Throw { speed: 8.0, rpm: 416.0, axis: 45.0, board: 20.0, aim: -3.1 };

/// The flags of `carom-arcade bowling`.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("purpose").args(["players", "throw", "sweep", "benchmark"]))]
pub struct Args {
    /// One to four, each `person` or a bot's strength from 1 to 3 [default: 2 with --headless, otherwise person]
    #[arg(long, visible_alias = "bots", value_name = "WHO,...", value_parser = parse_seats)]
    players: Option<[Seat; 4]>,
    /// The oil pattern
    #[arg(long, value_enum, default_value_t = Oil::House)]
    oil: Oil,
    /// With --headless: roll one ball, as in speed=8,rpm=416,axis=45,board=20,aim=-3.1, and print what it did
    #[arg(long, value_name = "NAME=VALUE,...")]
    throw: Option<Throw>,
    /// With --headless: roll N balls at each entry offset and angle, and print a chart of strikes as SVG
    #[arg(long, value_name = "N", conflicts_with = "oil", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    sweep: Option<u32>,
    /// With --headless: time N throws into the pocket, and print how much faster than real time they ran
    #[arg(long, value_name = "N", conflicts_with = "oil", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    benchmark: Option<u32>,
}

fn parse_seats(text: &str) -> Result<[Seat; 4], String> {
    let mut seats = [Seat::Empty; 4];
    for (index, word) in text.split(',').enumerate() {
        *seats.get_mut(index).ok_or("there can be at most four players")? = match word.trim() {
            "person" => Seat::Person,
            "1" => Seat::Novice,
            "2" => Seat::League,
            "3" => Seat::Pro,
            other => return Err(format!("{other:?} is not 1, 2, 3 or person")),
        };
    }
    Ok(seats)
}

impl Flags for Args {
    const ABOUT: &str = "Ten-pin bowling, for one to four";
    const IN_BROWSER: Option<&[&str]> = Some(&["players", "bots", "oil"]);

    fn start(self, options: &Options) -> Result<Start, String> {
        if let Some(result) = self.measure(options.headless, options.seed) {
            return Ok(Start::Measurement(result));
        }
        let alone = if options.headless { Seat::League } else { Seat::Person };
        let seats = self.players.unwrap_or([alone, Seat::Empty, Seat::Empty, Seat::Empty]);
        Ok(Start::Play(Launch::new(SCREEN, Setup { seats, oil: self.oil })))
    }
}

impl Args {
    /// Makes the measurement that the flags ask for, if any, and gives the text to print.
    fn measure(&self, headless: bool, seed: u64) -> Option<Result<String, String>> {
        let random = &mut fastrand::Rng::with_seed(seed);
        let needs_headless = |flag| Some(Err(format!("{flag} goes with --headless")));
        let text = match (self.throw, self.sweep, self.benchmark) {
            (Some(throw), ..) if headless => Outcome::of(self.oil, &throw, random).map(json),
            (_, Some(balls), _) if headless => sweep(balls, seed),
            (.., Some(throws)) if headless => benchmark(throws, random).map(json),
            (Some(_), ..) => return needs_headless("--throw"),
            (_, Some(_), _) => return needs_headless("--sweep"),
            (.., Some(_)) => return needs_headless("--benchmark"),
            (None, None, None) => return None,
        };
        Some(text.map_err(|error| error.to_string()))
    }
}

fn json(report: impl Serialize) -> String {
    serde_json::to_string(&report).expect("a report is only numbers under names")
}

/// What one ball did. The first three are `None` if it never got as far as the head pin.
#[derive(Serialize)]
struct Outcome {
    travel_time: Option<f32>,
    entry_offset: Option<f32>,
    entry_angle: Option<f32>,
    pins_down: usize,
    standing: Vec<usize>,
    gutter: bool,
}

impl Outcome {
    fn of(oil: Oil, throw: &Throw, random: &mut fastrand::Rng) -> carom::Result<Self> {
        let (entry, rack) = (Passage::entry(oil, throw)?, Rack::full(random));
        let (delivery, left) = roll(oil, throw, &rack)?;
        Ok(Self {
            travel_time: entry.map(|entry| entry.time),
            entry_offset: entry.map(|entry| entry.offset),
            entry_angle: entry.map(|entry| entry.angle),
            pins_down: rack.count() - left.count(),
            standing: left.standing().map(|(index, _)| index + 1).collect(),
            gutter: delivery.gutter,
        })
    }
}

fn roll(oil: Oil, throw: &Throw, rack: &Rack) -> carom::Result<(Delivery, Rack)> {
    let mut world = alley::build(oil, rack)?;
    alley::bowl(&mut world, throw)?;
    Delivery::play_out(&mut world, rack)
}

fn sweep(balls: u32, seed: u64) -> carom::Result<String> {
    let random = &mut fastrand::Rng::with_seed(seed);
    let row = |angle| (0..=BANDS).map(|band| Cell::measure(BAND * f32::from(band), angle, balls, random)).collect();
    let rows: Vec<Vec<Cell>> = ANGLES.into_iter().map(row).collect::<carom::Result<_>>()?;
    Ok(chart::draw(&rows, &format!("By entry angle. {balls} balls at each point, seed {seed}.")))
}

/// Times are in seconds, and take in everything from building the world to counting the pins.
#[derive(Serialize)]
struct Timing {
    throws: u32,
    simulated: f32,
    taken: f32,
    times_real_time: f32,
    slowest_times_real_time: f32,
}

fn benchmark(throws: u32, random: &mut fastrand::Rng) -> carom::Result<Timing> {
    let (mut simulated, mut taken, mut slowest) = (0.0, 0.0, f32::INFINITY);
    for _ in 0..throws {
        let (rack, start) = (Rack::full(random), Instant::now());
        let seconds = roll(Oil::Flat, &REFERENCE, &rack)?.0.steps as f32 * STEP;
        let took = start.elapsed().as_secs_f32();
        (simulated, taken, slowest) = (simulated + seconds, taken + took, slowest.min(seconds / took));
    }
    Ok(Timing { throws, simulated, taken, times_real_time: simulated / taken, slowest_times_real_time: slowest })
}
