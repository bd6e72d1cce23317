//! The benchmark's scenes and quality measures, which know nothing of any engine.
//! `docs/performance.md` gives the method.

pub mod quality;
pub mod scenes;
