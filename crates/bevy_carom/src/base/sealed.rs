//! Stops other crates from implementing the extension traits, so that adding a method to one is not a breaking change.

pub trait Sealed {}
