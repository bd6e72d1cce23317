//! The engine's tests, through its public API alone.
//!
//! `suite/` has a module for each topic. It is compiled twice, under [`d2`] and [`d3`], which give
//! the same names to what differs between the dimensions. So no test is generic.
//!
//! ```text
//! cargo test -p carom --test engine d3::suite::stacks    one topic, in one dimension
//! CAROM_SEED=7 cargo test -p carom --test engine         other random numbers; any seed must pass
//! ```

#![allow(clippy::duplicate_mod, reason = "the suite is compiled once for each dimension")]

#[macro_use]
mod check;
mod d2;
mod d3;
mod dice;
#[path = "../golden/showcase.rs"]
mod showcase;
