//! Keeps the extension traits to the types that they extend here, so that they can gain methods.

pub trait Sealed {}
