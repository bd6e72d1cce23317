//! Changes a part of a mesh in place. The input has been checked already.

use std::sync::Arc;

use super::State;
use crate::dynamics::BodyKind;
use crate::materials::MaterialMap;
use crate::math::{Aabb, Dim};

impl<D: Dim> State<D> {
    pub fn set_heights(&mut self, collider: u32, changes: &[(usize, f32)]) {
        let collider_sim = &mut self.colliders[collider];
        let (body, Some(mesh)) = (collider_sim.body, &mut collider_sim.geometry.mesh) else { return };
        // Snapshots and other colliders keep the mesh that they have.
        let mesh = Arc::make_mut(mesh);
        let (old, cells, new) = (mesh.bounds(), mesh.set_heights(changes), mesh.bounds());
        if !(old.holds(&new) && new.holds(&old)) {
            self.update_mass(body);
            if !self.bodies[body].set_aside {
                self.box_in_place(collider);
                self.wake(body);
            }
        }
        self.revisit(collider, &cells);
    }

    pub fn set_facet_materials(&mut self, collider: u32, changes: &[(usize, u8)]) {
        if let Some(map) = &mut self.colliders[collider].material_map {
            let cells = MaterialMap::set(map, changes);
            self.revisit(collider, &cells);
        }
    }

    /// Wakes what is near some cells, which are in order, and makes the pairs that they have come into.
    fn revisit(&mut self, collider: u32, cells: &[u32]) {
        let collider_sim = &self.colliders[collider];
        let (body, Some(mesh)) = (collider_sim.body, &collider_sim.geometry.mesh) else { return };
        if cells.is_empty() || self.bodies[body].set_aside {
            return;
        }
        let per_cell = mesh.facets_per_cell();
        let facets = cells.iter().flat_map(|cell| cell * per_cell..(cell + 1) * per_cell);
        let changed = facets.fold(Aabb::empty(), |all, facet| all.union(&mesh.corners(facet).bounds()));

        let mut walk = self.pairs.walk(body);
        while let Some(id) = self.pairs.next(&mut walk) {
            let pair = self.pairs.get_mut(id);
            if pair.colliders[0] == collider && cells.binary_search(&(pair.facet / per_cell)).is_ok() {
                pair.material.pre_solved = false;
                self.mark_pair_edited(id);
            }
        }

        let Some(changed) = self.view().swept_mesh(collider).map(|mesh| mesh.in_world(&changed)) else { return };
        let is_static = |collider: u32| self.bodies[self.colliders[collider].body].kind == BodyKind::Static;
        let mut found = Vec::new();
        self.broad_phase.query(&changed, |other| {
            if !(is_static(collider) && is_static(other)) {
                self.propose([collider, other], &mut found);
            }
        });
        self.insert_pairs(&mut found);
    }
}
