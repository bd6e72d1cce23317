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
// the limits), build (the model to a world), which asks meshes for the files that the model names.
mod build;
mod error;
mod format;
mod jsonc;
mod limits;
mod loaded;
mod meshes;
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
pub use meshes::Meshes;
use meshes::{Library, Source};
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
    /// Reads a scene file in UTF-8, or in UTF-16 with a byte-order mark, and the mesh files that it names.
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

    /// The second half of [`load`](Self::load). `path` gives the syntax and the folder of any mesh files, and names
    /// the file in errors.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_file(text, path.as_ref(), path.as_ref().parent().map_or(Source::Nowhere, Source::Folder))
    }

    /// As [`parse`](Self::parse), but opens no file: the scene may name only the [`meshes`](Self::meshes) given.
    pub fn parse_with(text: &str, path: impl AsRef<Path>, meshes: &Meshes) -> Result<Self, Error> {
        Self::from_file(text, path.as_ref(), Source::Kept(meshes))
    }

    /// As [`parse`](Self::parse), but opens no file: a tetrahedron stands in for each mesh file. This gives the
    /// names and the timing for a snapshot of the scene, which holds the true shapes.
    pub fn parse_with_stand_ins(text: &str, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_file(text, path.as_ref(), Source::StandIn)
    }

    /// Reads a scene from RON text. It has no folder, so a mesh `file` is an error.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        Self::from_text(text, Syntax::Ron, Source::Nowhere)
    }

    /// Reads a scene from JSON text, which may have comments and trailing commas. It has no folder, so a mesh
    /// `file` is an error.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::from_text(text, Syntax::Json, Source::Nowhere)
    }

    /// The meshes that it read from files.
    pub fn meshes(&self) -> &Meshes {
        match self {
            Self::D2(scene) => &scene.meshes,
            Self::D3(scene) => &scene.meshes,
        }
    }

    /// A JSON Schema of scene files, for editors. It needs the feature `schema`.
    #[cfg(feature = "schema")]
    pub fn json_schema() -> String {
        model::schema::json_schema()
    }

    fn from_file(text: &str, path: &Path, source: Source) -> Result<Self, Error> {
        Self::from_text(text, Syntax::of(path, text), source).map_err(|error| error.in_file(path))
    }

    fn from_text(text: &str, syntax: Syntax, source: Source) -> Result<Self, Error> {
        let file = syntax.parse_scene(text)?;
        let library = Library::new(source, limits::counted_entries());
        match file.dimensions.0 {
            2.0 => build::scene(file, library).map(Self::D2),
            3.0 => build::scene(file, library).map(Self::D3),
            other => Err(Error::of_field("dimensions", format!("must be 2 or 3, not {other}"))),
        }
    }
}
