//! The command line.

pub mod address;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "terminal.rs")]
mod entry;
#[cfg_attr(not(feature = "window"), path = "no_window.rs")]
mod window;

pub use entry::run;

use crate::{
    files::tell,
    games,
    rules::{
        app,
        online::Online,
        prelude::{App, World},
        registry::{Launch, Options, Start},
        replay::{Player, Recorder, Replay},
        session::SetAside,
    },
};
use clap::{ArgMatches, Args, Command, FromArgMatches, parser::ValueSource};
use std::{
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

/// An hour.
const DEFAULT_STEPS: u64 = 216_000;
/// The status of a run in which a body was set aside, as for `carom run`.
const SET_ASIDE: u8 = 3;

/// The whole command line, with a subcommand for each game.
fn command() -> Command {
    let subcommands = games::ALL.iter().map(|game| (game.command.define)(Command::new(game.screen.name())));
    Common::augment_args(Command::new("carom-arcade").subcommands(subcommands))
        .about("Ball games on the Carom physics engine. With no game named, it opens the menu")
        .version(env!("CARGO_PKG_VERSION"))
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
    /// Save the game as a replay. If the name is taken, a number is added to it
    #[arg(long, global = true, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Watch a replay; with --headless, play it through and print its result
    #[arg(long, global = true, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Start the replay at this step
    #[arg(long, global = true, value_name = "N")]
    seek: Option<u64>,
}

fn start(matches: &ArgMatches) -> Result<ExitCode, String> {
    let common = Common::from_arg_matches(matches).map_err(|error| error.to_string())?;
    let game = games::ALL.iter().find_map(|game| Some((game, matches.subcommand_matches(game.screen.name())?)));
    if let Some(path) = &common.check_bindings {
        window::load_bindings(path)?;
        return Ok(print_line(&format!("{}: ok", path.display())));
    }
    common.check(game.is_some() || common.replay.is_some())?;
    let bindings = window::bindings(&common)?;
    let steps =
        common.steps.unwrap_or(if common.headless && common.replay.is_none() { DEFAULT_STEPS } else { u64::MAX });
    let replay = common.replay.as_deref().map(|path| load_replay(path, matches)).transpose()?;
    let recorder = |path: &PathBuf| Recorder::new(path.clone()).map_err(about(path));
    let recorder = common.record.as_ref().map(recorder).transpose()?;
    let options = Options { headless: common.headless, seed: common.seed.unwrap_or(0), max_steps: steps };
    let start = game.filter(|_| replay.is_none()).map(|(game, flags)| (game.command.start)(flags, &options));
    let launch = match start.transpose()? {
        None => Launch::menu(),
        Some(Start::Play(launch)) => launch,
        Some(Start::Measurement(_)) if recorder.is_some() => {
            return Err("a measurement is not a game, so --record cannot go with it".into());
        }
        Some(Start::Measurement(result)) => return Ok(print_line(&result?)),
    };

    let arrange = |world: &mut World| {
        if let Some(recorder) = recorder {
            world.insert_resource(recorder);
        }
        let Some((replay, path)) = replay.zip(common.replay.as_deref()) else { return Ok(()) };
        Player::start(world, replay).map_err(about(path))?;
        common.seek.into_iter().for_each(|step| world.resource_mut::<Player>().seek(step));
        Ok(())
    };
    if common.headless {
        let steps = steps.min(launch.max_steps);
        let app = games::headless_with(launch, options.seed, arrange)?;
        return play_out(app, steps, common.replay.as_deref());
    }
    window::open(&common, launch, bindings, arrange)
}

/// Plays a game, a replay or an online match with no window, and prints its result.
fn play_out(mut app: App, steps: u64, replay: Option<&Path>) -> Result<ExitCode, String> {
    let report = if let Some(path) = replay {
        let report = Player::play_out(&mut app, steps).map_err(about(path))?;
        if let Some(caveat) = app.world().resource::<Player>().caveat() {
            tell(format_args!("warning: {}: {caveat}", path.display()));
        }
        Ok(report)
    } else if let Some(&online) = app.world().get_resource::<Online>() {
        online.play_out(&mut app)
    } else {
        Ok(app::play_out(&mut app, steps))
    };
    let saved = Recorder::finish(app.world_mut());
    let status = match report {
        Ok(report) => print_line(&serde_json::to_string(&report).map_err(|error| error.to_string())?),
        Err(cause) => {
            tell(format_args!("error: {cause}"));
            ExitCode::FAILURE
        }
    };
    Ok(match status {
        _ if !saved => ExitCode::FAILURE,
        ExitCode::SUCCESS if app.world().resource::<SetAside>().0 => SET_ASIDE.into(),
        status => status,
    })
}

/// A replay holds its own setup, so of a game's arguments only its name may be given.
fn load_replay(path: &Path, matches: &ArgMatches) -> Result<Replay, String> {
    let replay = Replay::load(path).map_err(about(path))?;
    let Some((name, given)) = matches.subcommand() else { return Ok(replay) };
    let command = command();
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
