//! What a step calls outside its own state.

use super::{Hook, NewPair, State};
use crate::math::Dim;

/// Finds a state's pairs in another world. A prediction uses it to step a part of a world.
pub trait PairSource<D: Dim> {
    /// Makes the pairs that the state's moved proxies have come into. `found` is scratch space.
    fn find_pairs(&mut self, state: &mut State<D>, found: &mut Vec<NewPair>);
}

pub struct Callbacks<'a, D: Dim> {
    pub hook: Option<Hook<'a, D>>,
    pub pair_source: Option<&'a mut dyn PairSource<D>>,
}
