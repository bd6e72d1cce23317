//! The peers' settings. Carom has none of them, and its runner reads none.

use serde::{Deserialize, Serialize};

/// How a peer is set up. The default leaves each engine's own defaults.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// Each step of the scene is taken as this many whole steps of the engine.
    pub divisions: u8,
    /// Of the solver, in each of the engine's steps.
    pub substeps: u8,
    /// Box2D and Box3D: a restitution threshold of zero. Rapier has none.
    pub bounce_at_any_speed: bool,
    /// No cap on speed or spin.
    pub uncapped: bool,
    /// Whether a contact that has barely moved is used again.
    pub recycling: bool,
    /// Multiplies the frequency of the contacts' springs, and of Box2D's and Box3D's joints.
    pub stiffness: f32,
    /// Rapier: `max_ccd_substeps`.
    pub ccd_substeps: u8,
    /// Rapier: every body's `soft_ccd_prediction`.
    pub soft_ccd: f32,
    /// Rapier: `num_internal_pgs_iterations` and `num_internal_stabilization_iterations`.
    pub iterations: u8,
    /// Rapier: `warmstart_joints`.
    pub warm_joints: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            divisions: 1,
            substeps: 4,
            bounce_at_any_speed: false,
            uncapped: false,
            recycling: true,
            stiffness: 1.0,
            ccd_substeps: 1,
            soft_ccd: 0.0,
            iterations: 1,
            warm_joints: false,
        }
    }
}
