//! Scenes, quality measures and cases with known answers, which know nothing of any engine.
//! `docs/performance.md` and `docs/accuracy.md` give the methods.

pub mod cases;
pub mod quality;
pub mod scenes;
