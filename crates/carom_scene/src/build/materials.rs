//! Numbers the materials that a file names, and sets what a pair of them does.

use std::collections::{HashMap, HashSet};

use carom::{Combine, Dim, World};

use crate::Error;
use crate::model::{CombineFile, MaterialPairFile};
use crate::values::Real;

#[derive(Default)]
pub struct Materials {
    ids: HashMap<String, u32>,
    pairs: HashSet<[u32; 2]>,
}

impl Materials {
    /// From 1, in order of first use: 0 is for colliders that name no material.
    pub fn id(&mut self, name: String) -> u32 {
        let next = self.ids.len() as u32 + 1;
        *self.ids.entry(name).or_insert(next)
    }

    pub fn set_pair<D: Dim>(&mut self, world: &mut World<D>, file: &MaterialPairFile) -> Result<(), Error> {
        let find = |field, name: &str| {
            let unknown = || Error::of_field(field, format!("no collider has the material \"{name}\""));
            self.ids.get(name).copied().ok_or_else(unknown)
        };
        let (a, b) = (find("a", &file.a)?, find("b", &file.b)?);
        if file.friction.or(file.restitution).is_none() {
            return Err(Error::new("must give `friction`, `restitution` or both"));
        }
        if !self.pairs.insert([a.min(b), a.max(b)]) {
            return Err(Error::new("an earlier pair has the same two materials"));
        }
        let [friction, restitution] = [file.friction, file.restitution].map(|value| value.map(Real::single));
        world.set_material_pair(a, b, friction, restitution).map_err(Error::from_engine)
    }
}

pub fn rule(file: CombineFile) -> Combine {
    match file {
        CombineFile::Average => Combine::Average,
        CombineFile::GeometricMean => Combine::GeometricMean,
        CombineFile::Multiply => Combine::Multiply,
        CombineFile::Max => Combine::Max,
        CombineFile::Min => Combine::Min,
    }
}
