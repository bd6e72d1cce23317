//! The Carom arcade. This library serves its program and tests, and may change in any release.
//!
//! Each module uses only those below it:
//!
//! | Module | Holds |
//! | --- | --- |
//! | `cli` | the command line |
//! | `games` | a folder for each game: its rules, and in `view/` its graphics, sound and controls |
//! | `kit` | what views share: the window, menus, drawing and bindings. It names no game |
//! | `rules` | what rules share: the session, the fixed step and replays. It names no game |
//! | `files` | finding and reading files |
//!
//! `kit` and the views need the feature `window`. The rest builds without Bevy's renderer.

pub mod cli;
mod files;
pub mod games;
#[cfg(feature = "window")]
pub mod kit;
pub mod rules;
