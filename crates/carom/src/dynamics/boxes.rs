//! Keeps each collider's broad-phase box around its path.

use super::{BodySim, ColliderSim, MotionBound};
use crate::base::Arena;
use crate::broad_phase::BroadPhase;
use crate::math::{Aabb, Dim, Real, Vector};
use crate::tuning::BOX_MARGIN;

/// Boxes reach this many further steps ahead.
const BOX_LOOKAHEAD: f64 = 2.0;
/// A box this many times the size that it needs to be is replaced.
const OVERSIZE: f32 = 2.0;

pub struct BoxUpdate<D: Dim> {
    pub proxy: u32,
    pub bounds: Aabb<D>,
}

/// What it takes to check a body's boxes.
pub struct BoxUpdater<'a, D: Dim> {
    pub colliders: &'a Arena<ColliderSim<D>>,
    pub broad_phase: &'a BroadPhase<D>,
    pub dt: f64,
}

impl<D: Dim> BoxUpdater<'_, D> {
    /// Takes account of a new path for the rest of the step. Once the step's pairs have been
    /// examined a box may only grow, since no pair can be removed until the next one.
    #[inline]
    pub fn follow(
        &self,
        body: &mut BodySim<D>,
        bound: &mut MotionBound,
        may_shrink: bool,
        mut rebox: impl FnMut(BoxUpdate<D>),
    ) {
        bound.measure(&body.path, self.dt, body.swing);
        if bound.odometer + bound.ahead < body.boxed_until {
            return;
        }
        let mut room = f64::INFINITY;
        for &proxy in &body.colliders {
            let collider_sim = &self.colliders[proxy];
            let (old, (low, high)) = (self.broad_phase.bounds(proxy), collider_sim.swept_bounds(body, self.dt));
            let margin = BOX_MARGIN * collider_sim.thickness;
            let lead = body.path.velocity_at(self.dt).linear * (BOX_LOOKAHEAD * self.dt);
            // A fast body outruns any lead, which would only bring it pairs that it never meets.
            // In a pile that flows, boxes that leap ahead in turn would keep making and breaking pairs.
            let is_buried = bound.in_pile && !bound.is_jointed;
            let lead = lead.capped(if is_buried { 0.0 } else { 2.0 * BOX_LOOKAHEAD * collider_sim.thickness });
            let wanted = Aabb::around(
                low + lead.lowest(Vector::zero()) - Vector::splat(margin),
                high + lead.highest(Vector::zero()) + Vector::splat(margin),
            );
            let room_in_old = old.room_around(low, high);
            // The facets of a mesh come near other things even while its box stays the same.
            let is_mesh = collider_sim.geometry.mesh.is_some();
            let is_outgrown = room_in_old < 0.0 || is_mesh && bound.ahead > 0.0;
            if is_mesh {
                room = 0.0;
            }
            if !may_shrink {
                room = 0.0;
                if is_outgrown {
                    rebox(BoxUpdate { proxy, bounds: wanted.union(old) });
                }
            } else if is_outgrown || old.girth() > OVERSIZE * wanted.girth() {
                (room, bound.box_changed) = (room.at_most(margin), true);
                rebox(BoxUpdate { proxy, bounds: wanted });
            } else {
                room = room.at_most(room_in_old);
            }
        }
        body.boxed_until = bound.odometer + room;
    }
}
