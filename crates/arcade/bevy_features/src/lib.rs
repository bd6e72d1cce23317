//! No code: depending on this crate turns on the Bevy features in its manifest. With one list,
//! the workspace builds Bevy once. It is published only because the arcade needs it.
