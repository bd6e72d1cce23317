//! Finds the mesh that was built from the same arrays before, so that it is built only once.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::Mesh;
use crate::base::Result;
use crate::math::Dim;

/// The addresses of a shape's arrays, and its other fields. A mesh holds those arrays, so while it
/// lives no other shape can have their addresses.
pub type Source = [usize; 3];

/// It keeps no mesh alive, and has no effect on any result.
#[derive(Clone, Default)]
pub struct MeshCache<D: Dim> {
    built: BTreeMap<Source, Weak<Mesh<D>>>,
    /// How many were left when the dead were last cleared out.
    survivors: usize,
}

impl<D: Dim> MeshCache<D> {
    pub(super) fn get_or_build(
        &mut self,
        source: Source,
        build: impl FnOnce() -> Result<Mesh<D>>,
    ) -> Result<Arc<Mesh<D>>> {
        if let Some(mesh) = self.built.get(&source).and_then(Weak::upgrade) {
            return Ok(mesh);
        }
        if self.built.len() > 2 * self.survivors {
            self.built.retain(|_, mesh| mesh.strong_count() > 0);
            self.survivors = self.built.len();
        }
        let mesh = Arc::new(build()?);
        self.built.insert(source, Arc::downgrade(&mesh));
        Ok(mesh)
    }
}
