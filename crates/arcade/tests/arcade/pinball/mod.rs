//! The rules of pinball.
