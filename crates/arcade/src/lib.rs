//! The Carom arcade. This library serves its program and tests, and may change in any release.
//!
//! Each game has a folder with two plugins. Its *rules* run in Bevy's fixed schedules, read one
//! input resource per step, and need no window. Its *view* fills that resource from the controls and
//! draws the result, with the tools of the shell. [`session`] gathers the rules; `shell` gathers the
//! views.

pub mod bindings;
pub mod bounce;
pub mod bowling;
pub mod breakout;
pub mod cabinet;
pub mod camera_rig;
pub mod cli;
mod files;
pub mod pinball;
pub mod pool;
pub mod replay;
pub mod saved;
pub mod session;
mod shell;
mod stage;
pub mod viewer;
pub mod volleyball;
