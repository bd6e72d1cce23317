//! What is wrong with a scene, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use glam::Vec3;

/// Why a scene was refused. It displays as one line that names the file, the line, the body or joint,
/// the field and the cause:
///
/// ```text
/// pool.ron: line 9, column 51: body "cue": colliders[0].frction: unknown field; did you mean `friction`?
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: Option<PathBuf>,
    line_and_column: Option<(usize, usize)>,
    body: Option<String>,
    joint: Option<String>,
    field: Option<String>,
    cause: String,
    is_newer_version: bool,
}

impl Error {
    /// The file, if the scene came from one.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line, counted from 1, of a fault in syntax, spelling or type.
    pub fn line(&self) -> Option<usize> {
        self.0.line_and_column.map(|(line, _)| line)
    }

    /// The name of the body at fault.
    pub fn body(&self) -> Option<&str> {
        self.0.body.as_deref()
    }

    /// The name of the joint at fault.
    pub fn joint(&self) -> Option<&str> {
        self.0.joint.as_deref()
    }

    /// The path to the field at fault, such as `colliders[0].friction`. It starts from the body or
    /// joint if one is named, and otherwise from the scene.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// Whether the file is of a newer version than can be read, and so may have nothing wrong with it.
    pub fn is_newer_version(&self) -> bool {
        self.0.is_newer_version
    }

    pub(crate) fn newer_version(cause: String) -> Self {
        Self(Box::new(Details { cause, is_newer_version: true, ..Details::default() })).within("version")
    }

    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), ..Details::default() }))
    }

    pub(crate) fn of_field(field: &str, cause: impl Into<String>) -> Self {
        Self::new(cause).within(field)
    }

    pub(crate) fn of_mesh_file(name: &str, cause: impl fmt::Display) -> Self {
        Self::of_field("file", format!("\"{name}\": {cause}"))
    }

    pub(crate) fn from_engine(error: carom::Error) -> Self {
        match error {
            carom::Error::Invalid { field: "restitution_curve", reason, .. } => Self::of_field("restitution", reason),
            carom::Error::Invalid { field, reason, .. } => Self::of_field(field, reason),
            other => Self::new(other.to_string()),
        }
    }

    /// For a collider, whose lists may have come from a mesh file.
    pub(crate) fn from_collider(error: carom::Error, mesh_file: Option<&str>) -> Self {
        match (error, mesh_file) {
            (carom::Error::Invalid { field: field @ ("vertices" | "triangles"), reason, .. }, Some(name)) => {
                Self::of_mesh_file(name, format!("its {field} {reason}"))
            }
            (other, _) => Self::from_engine(other),
        }
    }

    pub(crate) fn from_splitting(error: carom_concave::Error) -> Self {
        match error {
            carom_concave::Error::Invalid { field: "outline", reason, .. } => Self::of_field("points", reason),
            carom_concave::Error::Invalid { field, reason, .. } => Self::of_field(field, reason),
            other => Self::of_field("shape", other.to_string()),
        }
    }

    pub(crate) fn from_splitting_file(error: carom_concave::Error, name: &str, vertices: &[Vec3]) -> Self {
        match error {
            carom_concave::Error::Invalid { field: "tolerance" | "max_pieces", .. } => Self::from_splitting(error),
            // Welding has renumbered the file's vertices, so only their places help.
            carom_concave::Error::Open { edge, .. } => {
                let [from, to] = edge.map(|index| vertices[index as usize]);
                Self::of_mesh_file(name, format!("the mesh is not closed at the edge from {from} to {to}"))
            }
            other => Self::of_mesh_file(name, other),
        }
    }

    /// Puts `outer` at the front of the field's path.
    pub(crate) fn within(mut self, outer: &str) -> Self {
        self.0.field = Some(match self.0.field.take() {
            Some(inner) if inner.starts_with('[') => format!("{outer}{inner}"),
            Some(inner) => format!("{outer}.{inner}"),
            None => outer.to_owned(),
        });
        self
    }

    pub(crate) fn in_collider(self, index: usize) -> Self {
        self.within(&format!("colliders[{index}]"))
    }

    pub(crate) fn in_body(mut self, name: &str) -> Self {
        self.0.body = Some(name.to_owned());
        self
    }

    pub(crate) fn in_joint(mut self, name: &str) -> Self {
        self.0.joint = Some(name.to_owned());
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file = Some(path.to_owned());
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.line_and_column = Some((line, column));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", file.display())?;
        }
        if let Some((line, column)) = self.0.line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        if let Some(body) = self.body() {
            write!(f, "body \"{}\": ", Excerpt(body))?;
        }
        if let Some(joint) = self.joint() {
            write!(f, "joint \"{}\": ", Excerpt(joint))?;
        }
        if let Some(field) = self.field() {
            write!(f, "{}: ", Excerpt(field))?;
        }
        Excerpt(&self.0.cause).fmt(f)
    }
}

impl std::error::Error for Error {}

/// Text that may quote the file, kept to one line of bounded length.
struct Excerpt<'a>(&'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Longer than any message of ours.
        const MAX_CHARS: usize = 400;
        let mut chars = self.0.chars();
        for c in chars.by_ref().take(MAX_CHARS) {
            if c.is_control() {
                c.escape_default().fmt(f)?;
            } else {
                c.fmt(f)?;
            }
        }
        chars.next().map_or(Ok(()), |_| f.write_str("..."))
    }
}
