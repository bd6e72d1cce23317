//! The entry points that are compiled in this crate, at its optimisation level.
//!
//! Generic code is compiled where it is used, which in a user's debug build means unoptimised. So
//! the API calls the heavy code through a table of plain functions, one table for each dimension.

use std::any::Any;

use super::query::{Found, Query};
use super::{Prediction, Trial, World};
use crate::base::{BodyId, Result};
use crate::math::{D2, D3, Dim};
use crate::step::Stepper;
use crate::world::{Callbacks, Hook, State};

type Predict<D> = fn(&World<D>, BodyId, &Trial<D>, Option<Hook<'_, D>>) -> Result<Prediction<D>>;

pub struct Compiled<D: Dim> {
    pub step: fn(&mut World<D>, f64, Callbacks<'_, D>),
    pub predict: Predict<D>,
    /// From the first state into the second.
    pub copy: fn(&State<D>, &mut State<D>),
    pub query: fn(&World<D>, &Query<'_, D>, Found<'_, D>),
}

impl<D: Dim> Compiled<D> {
    const TABLE: Self = Self {
        step: |world, dt, callbacks| {
            let stepper = world.stepper.get_or_insert_with(|| Stepper::new(world.simd));
            stepper.step(&mut world.state, &mut world.workers, dt, callbacks);
        },
        predict: |world, body, trial, hook| trial.run(world, body, hook),
        copy: |from, into| into.clone_from(from),
        query: |world, query, found| query.run(&world.state, found),
    };
}

static COMPILED_2D: Compiled<D2> = Compiled::TABLE;
static COMPILED_3D: Compiled<D3> = Compiled::TABLE;

#[inline]
pub fn compiled<D: Dim>() -> &'static Compiled<D> {
    let table: &dyn Any = if D::IS_2D { &COMPILED_2D } else { &COMPILED_3D };
    table.downcast_ref().expect("`Dim` is sealed: it is `D2` or `D3`")
}
