//! What a step calls outside its own state.

use super::{Hook, State};
use crate::broad_phase::BroadPhase;
use crate::math::Dim;

/// Finds a state's pairs in another world. A prediction uses it to step a part of a world.
pub trait PairSource<D: Dim> {
    /// Holds the boxes of static facets, which the state does not.
    fn broad_phase(&self) -> &BroadPhase<D>;

    /// Makes the pairs that the state's moved proxies have come into. `found` is scratch space.
    fn find_pairs(&mut self, state: &mut State<D>, found: &mut Vec<[u32; 2]>);
}

pub struct Callbacks<'a, D: Dim> {
    pub hook: Option<Hook<'a, D>>,
    pub pair_source: Option<&'a mut dyn PairSource<D>>,
}
