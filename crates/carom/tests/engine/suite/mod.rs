//! A module for each topic.

use std::f32::consts::{FRAC_PI_2, PI};

use kit::*;

use super::*;
use crate::check::*;
use crate::dice::{Dice, trials};

mod bad_input;
mod billiards;
mod bounces;
mod budgets;
mod containment;
mod determinism;
mod drawing;
mod editing;
mod events;
mod filters;
mod flight;
mod friction;
mod hooks;
mod hulls;
mod kit;
mod mass;
mod resting;
mod stacks;
mod sweeps;
