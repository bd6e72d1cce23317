//! The command line.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "terminal.rs")]
mod entry;

pub use entry::run;

use crate::{
    bindings::Bindings,
    bounce, bowling, breakout,
    files::tell,
    pinball, pool,
    replay::{Player, Recorder, Replay},
    session::{self, Launch},
    shell, viewer,
    volleyball::{self, Rules, Seat, Side, online::Link},
};
use bevy::prelude::{App, World};
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, parser::ValueSource, value_parser};
use std::{
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

/// An hour.
const DEFAULT_STEPS: u64 = 216_000;
/// Time for a game to get going before its picture is taken.
const DEFAULT_FRAMES: u32 = 60;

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
    /// Save the game as a replay. Later games of the same run are numbered beside it
    #[arg(long, global = true, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Watch a replay; with --headless, play it through and print its result
    #[arg(long, global = true, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Start the replay at this step
    #[arg(long, global = true, value_name = "N")]
    seek: Option<u64>,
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
        /// Wait on this UDP port for someone to join, and play on the left
        #[arg(long, value_name = "[IP:]PORT", conflicts_with = "join")]
        host: Option<String>,
        /// Join a host's match, under its rules and seed, and play on the right
        #[arg(long, value_name = "HOST[:PORT]")]
        join: Option<String>,
    },
    /// Ten-pin bowling, for one to four
    Bowling(bowling::Args),
    /// A pinball table, at real scale
    Pinball(pinball::Args),
    /// A paddle, a ball and walls of bricks
    Breakout(breakout::Args),
    /// Eight-ball, against a person or a bot
    Pool(pool::Args),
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
        file: Option<PathBuf>,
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

fn start(matches: &ArgMatches) -> Result<ExitCode, String> {
    let Cli { game, common } = Cli::from_arg_matches(matches).map_err(|error| error.to_string())?;
    if let Some(path) = &common.check_bindings {
        load_bindings(path)?;
        return Ok(print_line(&format!("{}: ok", path.display())));
    }
    common.check(game.is_some() || common.replay.is_some())?;
    // A run of bots does not depend on the user's own file.
    let found = || Bindings::user_path().filter(|path| !common.headless && path.exists());
    let path = common.bindings.clone().or_else(found);
    let bindings = path.as_deref().map(load_bindings).transpose()?.unwrap_or_default();
    let steps =
        common.steps.unwrap_or(if common.headless && common.replay.is_none() { DEFAULT_STEPS } else { u64::MAX });
    let replay = common.replay.as_deref().map(|path| load_replay(path, matches)).transpose()?;
    let recorder = |path: &PathBuf| Recorder::new(path.clone()).map_err(about(path));
    let recorder = common.record.as_ref().map(recorder).transpose()?;
    let mut online = None;
    let launch = match game.filter(|_| replay.is_none()) {
        None => Launch::Menu,
        Some(Game::Volleyball { rules, bots, host, join }) if host.is_some() || join.is_some() => {
            let seats = bots.unwrap_or([if common.headless { Seat::ALL[2] } else { Seat::Person }; 2]);
            online = Some((connect(host, join, seats, steps)?, volleyball::Setup { rules, seats, drop_in: false }));
            Launch::Menu
        }
        Some(Game::Volleyball { rules, bots, .. }) => {
            let seats = bots.or(common.headless.then_some([Seat::ALL[2]; 2]));
            let usual = volleyball::Setup::default();
            let (seats, drop_in) = (seats.unwrap_or(usual.seats), seats.is_none());
            Launch::Volleyball(volleyball::Setup { rules, seats, drop_in })
        }
        Some(Game::Bowling(args)) => match args.measure(common.headless, common.seed.unwrap_or(0)) {
            Some(_) if recorder.is_some() => {
                return Err("a measurement is not a game, so --record cannot go with it".into());
            }
            Some(result) => return Ok(print_line(&result?)),
            None => Launch::Bowling(args.setup(common.headless)),
        },
        Some(Game::Pinball(args)) => Launch::Pinball(args.setup(common.headless)?),
        Some(Game::Breakout(args)) => Launch::Breakout(args.setup(common.headless)?),
        Some(Game::Pool(args)) => Launch::Pool(args.setup(common.headless)?),
        Some(Game::Bounce { balls }) => Launch::Bounce(bounce::Tuning { balls, ..Default::default() }),
        Some(Game::Scene { file }) => {
            let file = file.ok_or("`scene` needs a file, or --replay")?;
            Launch::Scene(Box::new(viewer::Source::load(file).map_err(|error| error.to_string())?))
        }
    };

    let arrange = |world: &mut World| {
        if let Some(recorder) = recorder {
            world.insert_resource(recorder);
        }
        if let Some((link, setup)) = online {
            world.insert_resource(link);
            world.insert_resource(setup);
        }
        let Some((replay, path)) = replay.zip(common.replay.as_deref()) else { return Ok(()) };
        Player::start(world, replay).map_err(about(path))?;
        common.seek.into_iter().for_each(|step| world.resource_mut::<Player>().seek(step));
        Ok(())
    };
    if common.headless {
        let steps = if let Launch::Scene(source) = &launch { steps.min(source.steps()) } else { steps };
        let app = session::headless_with(launch, common.seed.unwrap_or(0), arrange)?;
        return play_out(app, steps, common.replay.as_deref());
    }
    let frames = common.frames.unwrap_or(DEFAULT_FRAMES);
    let shot = common.screenshot.map(|path| shell::Shot::new(path, frames)).transpose()?;
    let seed = common.seed.or(shot.is_some().then_some(0));
    shell::run(launch, bindings, seed, shot, arrange)
}

/// Plays a game, a replay or an online match with no window, and prints its result.
fn play_out(mut app: App, steps: u64, replay: Option<&Path>) -> Result<ExitCode, String> {
    let report = if let Some(path) = replay {
        let report = Player::play_out(&mut app, steps).map_err(about(path))?;
        if let Some(caveat) = app.world().resource::<Player>().caveat() {
            tell(format_args!("warning: {}: {caveat}", path.display()));
        }
        Ok(report)
    } else if app.world().contains_resource::<Link>() {
        Link::play_out(&mut app)
    } else {
        Ok(session::play_out(&mut app, steps))
    };
    let saved = Recorder::finish(app.world_mut());
    let status = match report {
        Ok(report) => print_line(&serde_json::to_string(&report).map_err(|error| error.to_string())?),
        Err(cause) => {
            tell(format_args!("error: {cause}"));
            ExitCode::FAILURE
        }
    };
    Ok(if saved { status } else { ExitCode::FAILURE })
}

fn connect(host: Option<String>, join: Option<String>, seats: [Seat; 2], steps: u64) -> Result<Link, String> {
    let Some(port) = host else { return Link::join(&join.unwrap_or_default(), seats[Side::Right as usize], steps) };
    let link = Link::host(&port, seats[Side::Left as usize], steps)?;
    tell(format_args!("waiting for a player on {}", link.address()));
    Ok(link)
}

/// A replay holds its own setup, so of a game's arguments only its name may be given.
fn load_replay(path: &Path, matches: &ArgMatches) -> Result<Replay, String> {
    let replay = Replay::load(path).map_err(about(path))?;
    let Some((name, given)) = matches.subcommand() else { return Ok(replay) };
    let command = Cli::command();
    let mut own = command.find_subcommand(name).into_iter().flat_map(|game| game.get_arguments());
    if let Some(id) = own.find_map(|own| {
        Some(own.get_id()).filter(|id| given.value_source(id.as_str()) == Some(ValueSource::CommandLine))
    }) {
        return Err(format!("a replay has its own setup, so `{id}` cannot go with --replay"));
    }
    if replay.game() != name {
        return Err(about(path)(format!("a replay of {}, not of {name}", replay.game().escape_debug())));
    }
    Ok(replay)
}

/// Puts a file's name before an error.
fn about(path: &Path) -> impl Fn(String) -> String {
    move |cause| format!("{}: {cause}", path.display())
}

impl Common {
    /// Clap cannot relate flags that may stand on either side of the game's name.
    fn check(&self, has_game: bool) -> Result<(), &'static str> {
        let (shot, replay) = (self.screenshot.is_some(), self.replay.is_some());
        let clashes = [
            (self.headless && !has_game, "--headless needs a game, as in `carom-arcade volleyball --headless`"),
            (self.headless && shot, "--screenshot needs a window, so it cannot go with --headless"),
            (self.steps.is_some() && !self.headless, "--steps goes with --headless"),
            (self.frames.is_some() && !shot, "--frames goes with --screenshot"),
            (self.seek.is_some() && !replay, "--seek goes with --replay"),
            (replay && self.record.is_some(), "--record cannot go with --replay"),
            (replay && self.seed.is_some(), "a replay has its own seed, so --seed cannot go with --replay"),
        ];
        clashes.into_iter().find(|(clash, _)| *clash).map_or(Ok(()), |(_, cause)| Err(cause))
    }
}

fn load_bindings(path: &Path) -> Result<Bindings, String> {
    let (bindings, warnings) = Bindings::load(path)?.over_defaults();
    for warning in warnings {
        tell(format_args!("warning: {}: {warning}", path.display()));
    }
    Ok(bindings)
}

/// Unlike `println!`, this does not panic when the output is closed or full.
fn print_line(line: &str) -> ExitCode {
    match writeln!(std::io::stdout(), "{line}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            tell(format_args!("error: cannot print the result: {cause}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
