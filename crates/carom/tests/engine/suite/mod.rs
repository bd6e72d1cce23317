//! A module for each topic.

use std::f32::consts::{FRAC_PI_2, PI};

use kit::*;

use super::*;
use crate::check::*;
use crate::dice::{Dice, trials};

mod air;
mod bad_input;
mod billiards;
mod bounces;
mod brute_force;
mod budgets;
mod containment;
mod crowds;
mod determinism;
mod drawing;
mod drives;
mod editing;
mod events;
mod facet_materials;
mod filters;
mod flight;
mod friction;
mod hooks;
mod hulls;
mod joint_options;
mod joints;
mod kit;
mod large_levels;
mod laws;
mod levels;
mod loads;
mod machines;
mod mass;
mod oddities;
mod prediction;
mod prediction_among_others;
mod presets;
mod queries;
mod resting;
mod rolling;
mod round_shapes;
mod seams;
mod sensors;
mod snapshots;
mod stacks;
mod surfaces;
mod sweeps;
mod terrain;
mod transmissions;
mod turning;
mod varying;
