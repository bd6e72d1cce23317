//! The entry points that are compiled in this crate, at its optimisation level.
//!
//! Generic code is compiled where it is used, which in a user's debug build means unoptimised.

use super::World;
use super::query::{Found, Query};
use super::{Prediction, Trial};
use crate::dim::Dim;
use crate::error::Result;
use crate::math::{D2, D3};
use crate::state::{Backdrop, BodyId, Hook, State};
use crate::step::Stepper;

pub trait Compiled: Sized {
    #[doc(hidden)]
    fn step(world: &mut World<Self>, dt: f64, hook: Option<Hook<'_, Self>>, backdrop: Option<&mut Backdrop<'_, Self>>)
    where
        Self: Dim;

    #[doc(hidden)]
    fn predict(
        world: &World<Self>,
        body: BodyId,
        trial: &Trial<Self>,
        hook: Option<Hook<'_, Self>>,
    ) -> Result<Prediction<Self>>
    where
        Self: Dim;

    #[doc(hidden)]
    fn copy(from: &State<Self>, into: &mut State<Self>)
    where
        Self: Dim;

    #[doc(hidden)]
    fn query(world: &World<Self>, query: &Query<'_, Self>, found: Found<'_, Self>)
    where
        Self: Dim;
}

macro_rules! compile {
    ($dim:ty) => {
        impl Compiled for $dim {
            #[inline(never)]
            fn step(
                world: &mut World<Self>,
                dt: f64,
                hook: Option<Hook<'_, Self>>,
                backdrop: Option<&mut Backdrop<'_, Self>>,
            ) {
                let stepper = world.stepper.get_or_insert_with(|| Stepper::new(world.simd));
                stepper.step(&mut world.state, &mut world.workers, dt, hook, backdrop);
            }

            #[inline(never)]
            fn predict(
                world: &World<Self>,
                body: BodyId,
                trial: &Trial<Self>,
                hook: Option<Hook<'_, Self>>,
            ) -> Result<Prediction<Self>> {
                trial.run(world, body, hook)
            }

            #[inline(never)]
            fn copy(from: &State<Self>, into: &mut State<Self>) {
                into.clone_from(from);
            }

            #[inline(never)]
            fn query(world: &World<Self>, query: &Query<'_, Self>, found: Found<'_, Self>) {
                query.run(&world.state, found);
            }
        }
    };
}
compile!(D2);
compile!(D3);
