//! Nets as entities.

use super::{Body, Collider, Joint, Surface};
use crate::base::{Dimension, placement::place};
use bevy::{platform::collections::HashMap, prelude::*};
use carom::Net;

/// The entities that a net was made of.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NetEntities {
    /// Each has a [`Body`] and a [`Collider`]. They go row after row from the net's start.
    pub knots: Vec<Entity>,
    /// Each has a [`Joint`].
    pub cords: Vec<Entity>,
}

/// Spawns a rope, a net or a cloth, given in world space. Its tied knots are fixed.
pub fn spawn_net<D: Dimension>(commands: &mut Commands, net: Net<D>) -> Result<NetEntities, carom::Error> {
    let mut pattern = carom::World::new(default());
    let parts = pattern.spawn_net(net)?;
    let (mut made, mut entities) = (NetEntities::default(), HashMap::new());
    for (knot, ball) in pattern.bodies().flat_map(|knot| knot.colliders().map(move |ball| (knot, ball))) {
        let body =
            Body::<D> { kind: knot.kind(), ..Body::dynamic() }.damping(knot.linear_damping(), 0.0).locks(knot.locks());
        let collider = Collider::new(ball.shape()).layers(ball.layers());
        let collider = if knot.mass() > 0.0 { collider.mass(knot.mass()) } else { collider };
        let at = place(&Transform::IDENTITY, &Transform::IDENTITY, knot.pose());
        let entity = commands.spawn((body, collider, Surface::default().friction(ball.friction()), at)).id();
        entities.insert(knot.id(), entity);
        made.knots.push(entity);
    }
    for cord in parts.cords {
        let cord = pattern.joint(cord)?;
        let [a, b] = cord.bodies().map(|knot| entities[&knot]);
        made.cords.push(commands.spawn(Joint::<D>::rope(a, b, default(), default(), cord.distance())).id());
    }
    Ok(made)
}
