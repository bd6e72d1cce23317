//! Scene files for the Carom physics engine: RON or JSON in, a ready [`carom::World`] out.
//!
//! ```
//! use carom_scene::Scene;
//!
//! let text = r#"(
//!     version: 1, dimensions: 2, duration: 1,
//!     bodies: [(name: "ball", position: (0, 10), colliders: [(shape: Ball(radius: 0.1))])],
//! )"#;
//! let Scene::D2(mut scene) = Scene::from_ron(text)? else { unreachable!() };
//! let (ball, dt) = (scene.body("ball").unwrap(), scene.dt());
//! for _ in 0..scene.steps() {
//!     scene.world_mut().step(dt)?;
//! }
//! assert!((scene.world().body(ball)?.position().y - 5.095).abs() < 1e-3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The repository's `docs/scenes.md` lists every field and limit.

// A file passes through these in turn: text (bytes to a string), syntax (a string to the model, within
// the limits), build (the model to a world).
mod build;
mod error;
mod format;
mod jsonc;
mod limits;
mod loaded;
mod model;
mod space;
mod syntax;
mod text;
mod values;
mod version;
mod wording;

use std::path::Path;

use carom::{D2, D3};

pub use error::Error;
pub use format::Format;
pub use loaded::Loaded;
use syntax::Syntax;

/// A loaded scene, in the number of dimensions that its file asks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "made once and matched at once; boxes would only be in the way")]
pub enum Scene {
    /// A scene with `dimensions: 2`.
    D2(Loaded<D2>),
    /// A scene with `dimensions: 3`.
    D3(Loaded<D3>),
}

impl Scene {
    /// Reads a scene file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// The extension, `.ron` or `.json` in either case, gives the syntax. Without one of those, the
    /// text is JSON if it opens with `{` and RON otherwise.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&Self::read_text(&path)?, path)
    }

    /// The first half of [`load`](Self::load): a file's text, decoded.
    pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
        Format::SCENE
            .read_text(&path)
            .map_err(|error| Error::new(format!("cannot be read: {error}")).in_file(path.as_ref()))
    }

    /// The second half of [`load`](Self::load). `path` only gives the syntax and names the file in errors.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_text(text, Syntax::of(path.as_ref(), text)).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads a scene from RON text.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        Self::from_text(text, Syntax::Ron)
    }

    /// Reads a scene from JSON text, which may have comments and trailing commas.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::from_text(text, Syntax::Json)
    }

    /// A JSON Schema of scene files, for editors. It needs the feature `schema`.
    #[cfg(feature = "schema")]
    pub fn json_schema() -> String {
        model::schema::json_schema()
    }

    fn from_text(text: &str, syntax: Syntax) -> Result<Self, Error> {
        let file = syntax.parse_scene(text)?;
        match file.dimensions.0 {
            2.0 => build::scene(file).map(Self::D2),
            3.0 => build::scene(file).map(Self::D3),
            other => Err(Error::of_field("dimensions", format!("must be 2 or 3, not {other}"))),
        }
    }
}
