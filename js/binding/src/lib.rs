//! The engine as a WebAssembly module. The packages' public face is the TypeScript in `../src`.
//!
//! TypeScript checks the type of each argument and sends a call as a row of numbers: the call's own,
//! then its arguments. The reply is another row. So no user's getter or setter runs while the engine
//! is borrowed, and descriptions such as `Body` are plain objects with nothing to free.
//!
//! To bind a method, add a line to a `calls!` table here and a method that sends it in `../src`.

#[macro_use]
mod wire;

mod bodies;
mod character;
mod colliders;
mod drawing;
mod error;
mod events;
mod handles;
mod hooks;
mod joints;
mod nets;
mod prediction;
mod queries;
mod shapes;
mod snapshot;
mod vehicle;
mod world;

#[cfg(feature = "2d")]
use carom::{D2 as D, d2 as engine};
#[cfg(not(feature = "2d"))]
use carom::{D3 as D, d3 as engine};

type Vector = <D as carom::Dim>::Vector;
type Angular = <D as carom::Dim>::Angular;
type Rotation = <D as carom::Dim>::Rotation;
type Inertia = <D as carom::Dim>::Inertia;
