//! What a step reports, and what it leaves touching.

use crate::engine::*;

choices!(ContactKind: Begin End SensorEnter SensorExit Crush);
choices!(JointEnd: Broke BodyRemoved);

write_as! {
    Impact => |it| [it.a, it.b, it.collider_a, it.collider_b, it.facet, it.time, it.point, it.normal, it.speed, it.impulse];
    ContactEvent => |it| [it.kind, it.a, it.b, it.collider_a, it.collider_b, it.facet, it.time];
    JointEvent => |it| [it.cause, it.joint, it.a, it.b, it.user_data];
    Contact => |it| [it.a, it.b, it.collider_a, it.collider_b, it.facet, it.point, it.normal, it.force, it.points()];
    ContactPoint => |it| [it.point, it.distance, it.load];
    Stats => |it| [
        it.awake_bodies, it.pairs, it.solver_contacts, it.impacts, it.substeps,
        it.calmed_bodies, it.dulled_pairs, it.stopped_bodies,
    ];
}
