//! What the views of all games share. Nothing here names a game.

pub mod bindings;
pub(crate) mod cabinet;
pub mod camera_rig;
pub(crate) mod draw;
pub mod saved;
pub(crate) mod shell;
pub(crate) mod stage;

pub use draw::theme::Target;
pub use shell::{add_arcade, keep_records_in, pointers, sound::Clip};
