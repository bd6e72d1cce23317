//! The rules of breakout.
