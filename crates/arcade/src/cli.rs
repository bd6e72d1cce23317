//! The command line.

use crate::{
    bindings::Bindings,
    bounce, bowling,
    session::{self, Launch},
    shell, viewer,
    volleyball::{self, Rules, Seat},
};
use clap::{Args, Parser, Subcommand, value_parser};
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

/// An hour.
const DEFAULT_STEPS: u64 = 216_000;
/// Time for a game to get going before its picture is taken.
const DEFAULT_FRAMES: u32 = 60;
const BAD_INPUT: u8 = 2;

/// Ball games on the Carom physics engine. With no game named, it opens the menu.
#[derive(Parser)]
#[command(name = "carom-arcade", version)]
struct Cli {
    #[command(subcommand)]
    game: Option<Game>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every game")]
struct Common {
    /// Controls, in RON [default: carom/bindings.ron in your config folder, if it is there]
    #[arg(long, global = true, value_name = "FILE")]
    bindings: Option<PathBuf>,
    /// Check a bindings file and exit: 0 if it is good, or 2 with the line and the cause
    #[arg(long, global = true, value_name = "FILE")]
    check_bindings: Option<PathBuf>,
    /// Seed for everything random [default: 0 with --headless or --screenshot, otherwise new for each game]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Save a PNG picture of the window and exit
    #[arg(long, global = true, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Frames, of one step each, to run before the screenshot [default: 60]
    #[arg(long, global = true, value_name = "N")]
    frames: Option<u32>,
    /// Let bots play to the end with no window, and print the score, steps and hash as JSON
    #[arg(long, global = true)]
    headless: bool,
    /// The most steps that --headless runs [default: 216000]
    #[arg(long, global = true, value_name = "N")]
    steps: Option<u64>,
}

#[derive(Subcommand)]
enum Game {
    /// Two cats, first to 11 points
    Volleyball {
        /// Which game of volleyball
        #[arg(long, value_enum, default_value_t = Rules::Match)]
        rules: Rules,
        /// Who plays each cat: a bot's strength from 1 to 3, or `person`
        /// [default: 2,2 with --headless, otherwise person,2]
        #[arg(long, value_name = "LEFT,RIGHT", value_parser = parse_seats)]
        bots: Option<[Seat; 2]>,
    },
    /// Ten-pin bowling, for one to four
    Bowling(bowling::Args),
    /// A box of balls, with walls to tune
    Bounce {
        /// How many balls to start with
        #[arg(long, value_name = "N", default_value_t = bounce::Tuning::default().balls,
              value_parser = value_parser!(u32).range(1..=i64::from(bounce::MAX_BALLS)))]
        balls: u32,
    },
    /// Show a scene file, and reload it when it changes
    Scene {
        /// A scene in RON or JSON, 2D or 3D
        file: PathBuf,
    },
}

fn parse_seats(text: &str) -> Result<[Seat; 2], String> {
    let seat = |word: &str| match word.trim() {
        "person" => Ok(Seat::Person),
        "1" => Ok(Seat::ALL[1]),
        "2" => Ok(Seat::ALL[2]),
        "3" => Ok(Seat::ALL[3]),
        other => Err(format!("{other:?} is not 1, 2, 3 or person")),
    };
    let (left, right) = text.split_once(',').ok_or("expected two, as in 3,1")?;
    Ok([seat(left)?, seat(right)?])
}

/// Runs the arcade as the program's arguments ask.
pub fn run() -> ExitCode {
    start(Cli::parse()).unwrap_or_else(|cause| {
        eprintln!("error: {cause}");
        ExitCode::from(BAD_INPUT)
    })
}

fn start(Cli { game, common }: Cli) -> Result<ExitCode, String> {
    if let Some(path) = &common.check_bindings {
        load_bindings(path)?;
        return Ok(print_line(&format!("{}: ok", path.display())));
    }
    common.check(game.is_some())?;
    // A run of bots does not depend on the user's own file.
    let found = || Bindings::user_path().filter(|path| !common.headless && path.exists());
    let path = common.bindings.clone().or_else(found);
    let bindings = path.as_deref().map(load_bindings).transpose()?.unwrap_or_default();
    let launch = match game {
        None => Launch::Menu,
        Some(Game::Volleyball { rules, bots }) => {
            let seats = bots.or(common.headless.then_some([Seat::ALL[2]; 2]));
            let usual = volleyball::Setup::default();
            let (seats, drop_in) = (seats.unwrap_or(usual.seats), seats.is_none());
            Launch::Volleyball(volleyball::Setup { rules, seats, drop_in })
        }
        Some(Game::Bowling(args)) => match args.measure(common.headless, common.seed.unwrap_or(0)) {
            Some(result) => return Ok(print_line(&result?)),
            None => Launch::Bowling(args.setup(common.headless)),
        },
        Some(Game::Bounce { balls }) => Launch::Bounce(bounce::Tuning { balls, ..Default::default() }),
        Some(Game::Scene { file }) => {
            Launch::Scene(Box::new(viewer::Source::load(file).map_err(|error| error.to_string())?))
        }
    };

    if common.headless {
        let mut steps = common.steps.unwrap_or(DEFAULT_STEPS);
        if let Launch::Scene(source) = &launch {
            steps = steps.min(source.steps());
        }
        let report = session::play_out(&mut session::headless(launch, common.seed.unwrap_or(0)), steps);
        return Ok(print_line(&serde_json::to_string(&report).map_err(|error| error.to_string())?));
    }
    let frames = common.frames.unwrap_or(DEFAULT_FRAMES);
    let shot = common.screenshot.map(|path| shell::Shot::new(path, frames)).transpose()?;
    let seed = common.seed.or(shot.is_some().then_some(0));
    shell::run(launch, bindings, seed, shot)
}

impl Common {
    /// Clap cannot relate flags that may stand on either side of the game's name.
    fn check(&self, has_game: bool) -> Result<(), &'static str> {
        let shot = self.screenshot.is_some();
        let clashes = [
            (self.headless && !has_game, "--headless needs a game, as in `carom-arcade volleyball --headless`"),
            (self.headless && shot, "--screenshot needs a window, so it cannot go with --headless"),
            (self.steps.is_some() && !self.headless, "--steps goes with --headless"),
            (self.frames.is_some() && !shot, "--frames goes with --screenshot"),
        ];
        clashes.into_iter().find(|(clash, _)| *clash).map_or(Ok(()), |(_, cause)| Err(cause))
    }
}

fn load_bindings(path: &Path) -> Result<Bindings, String> {
    let file = Bindings::load(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (bindings, warnings) = file.over_defaults();
    for warning in warnings {
        eprintln!("warning: {}: {warning}", path.display());
    }
    Ok(bindings)
}

/// Unlike `println!`, this does not panic when the output is closed or full.
fn print_line(line: &str) -> ExitCode {
    match writeln!(std::io::stdout(), "{line}") {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: cannot print the result: {cause}");
            ExitCode::FAILURE
        }
    }
}
