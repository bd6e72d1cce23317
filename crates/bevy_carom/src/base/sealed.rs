//! Stops other crates from implementing the extension traits, so that adding a method to one breaks nobody.

pub trait Sealed {}
