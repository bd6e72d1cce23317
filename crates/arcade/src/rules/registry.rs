//! How a game describes itself to the rest of the arcade.

use super::{prelude::*, session::Screen};
use clap::{ArgMatches, Command};

/// Everything that the arcade knows about a game. Each game's folder has one, named `GAME`.
pub struct GameDef {
    /// Its name, and the state in which its systems run.
    pub screen: Screen,
    /// Its subcommand.
    pub command: Subcommand,
    /// Adds its rules to an app.
    pub rules: fn(&mut App),
    /// Adds its view to an app that has a window.
    #[cfg(feature = "window")]
    pub view: fn(&mut App),
    /// Its default controls, as the text of a bindings file. Their names must be unique in the arcade.
    pub bindings: Option<&'static str>,
}

/// The flags of a game's subcommand.
pub trait Flags: clap::Args {
    /// The subcommand's line in `--help`.
    const ABOUT: &str;
    /// The flags that a web page's address may set. `None` if the game cannot run in a browser.
    const IN_BROWSER: Option<&[&str]> = Some(&[]);

    /// What these flags ask for.
    fn start(self, options: &Options) -> Result<Start, String>;
}

/// The arcade's own flags, as far as a game needs them.
pub struct Options {
    /// Whether there is no window, so that bots play by default.
    pub headless: bool,
    /// The seed for a run with no window.
    pub seed: u64,
    /// The most steps to run.
    pub max_steps: u64,
}

/// What a subcommand does.
pub enum Start {
    /// Plays a game.
    Play(Launch),
    /// Prints the result of a measurement, and plays nothing.
    Measurement(Result<String, String>),
}

/// A [`Flags`] with its type erased.
pub struct Subcommand {
    pub(crate) define: fn(Command) -> Command,
    pub(crate) start: fn(&ArgMatches, &Options) -> Result<Start, String>,
    pub(crate) in_browser: Option<&'static [&'static str]>,
}

impl Subcommand {
    /// The subcommand that has the flags `F`.
    pub const fn of<F: Flags>() -> Self {
        Self {
            define: |command| F::augment_args(command).about(F::ABOUT).long_about(None),
            start: |matches, options| F::from_arg_matches(matches).map_err(|error| error.to_string())?.start(options),
            in_browser: F::IN_BROWSER,
        }
    }
}

/// The screen on which an app starts, and the resources that set its game up.
pub struct Launch {
    pub(super) screen: Screen,
    pub(super) insert: Box<dyn FnOnce(&mut World)>,
    /// The step at which a run with no window stops, if the game has not ended by then.
    pub max_steps: u64,
}

impl Launch {
    /// Starts at the main menu.
    pub fn menu() -> Self {
        Self::with(Screen::MENU, |_| {})
    }

    /// Starts a game with its setup resource.
    pub fn new(screen: Screen, setup: impl Resource) -> Self {
        Self::with(screen, |world| world.insert_resource(setup))
    }

    /// Starts on a screen, after `insert` has added whatever that needs.
    pub fn with(screen: Screen, insert: impl FnOnce(&mut World) + 'static) -> Self {
        Self { screen, insert: Box::new(insert), max_steps: u64::MAX }
    }
}
