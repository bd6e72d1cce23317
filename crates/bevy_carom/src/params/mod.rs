//! What a game's systems take as parameters: queries, predictions, playback and a hook's meeting.

mod meeting;
mod playback;
mod predict;
mod query;

pub use meeting::Meeting;
pub use playback::Playback;
pub use predict::{Prediction, Predictor};
pub use query::{Filter, SpatialQuery};
