//! Builds a rope, a net or a cloth, and names its parts.

use carom::{Net, Tied};

use super::{Builder, layers, read};
use crate::limits::Counter;
use crate::model::{NetFile, NetShapeFile, TiedFile};
use crate::space::Space;
use crate::{Error, Loaded};

/// `room` is how many more colliders the scene may have.
pub fn spawn<D: Space>(scene: &mut Loaded<D>, file: NetFile, name: &str, room: &mut usize) -> Result<(), Error> {
    let vector = |field, numbers| D::read_vector(numbers).map_err(|error| error.within(field));
    let mesh = file.mesh.single();
    let net = match file.shape {
        NetShapeFile::Rope { from, to } => Net::rope(vector("from", from)?, vector("to", to)?, mesh),
        NetShapeFile::Sheet { corner, along, across } => {
            Net::sheet(vector("corner", corner)?, vector("along", along)?, vector("across", across)?, mesh)
        }
        NetShapeFile::Hoop { centre, drop, top, bottom } => {
            Net::hoop(vector("centre", centre)?, vector("drop", drop)?, top.single(), bottom.single(), mesh)
        }
        NetShapeFile::Goal { corner, width, height, depth } => {
            let width = read("width", width, D::read_vector)?.unwrap_or_default();
            Net::goal(vector("corner", corner)?, width, vector("height", height)?, vector("depth", depth)?, mesh)
        }
    };
    let holder = read("holder", file.holder, |holder| {
        scene.body(&holder).ok_or_else(|| Error::new(format!("no body is named \"{holder}\"")))
    })?;
    let net = net
        .set(file.tied.map(tied), Net::tied)
        .set(holder, Net::holder)
        .set(file.layers.map(layers), Net::layers)
        .set_real(file.mass, Net::mass)
        .set_real(file.damping, Net::damping)
        .set_real(file.friction, Net::friction);
    let parts = scene.world_mut().spawn_net(net).map_err(Error::from_engine)?;
    *room = room.checked_sub(parts.knots.len()).ok_or_else(|| Error::new(Counter::Colliders.limit_message()))?;
    for (index, &knot) in parts.knots.iter().enumerate() {
        scene.bodies.insert(knot, &format!("{name}.{index}"))?;
    }
    parts.cords.iter().enumerate().try_for_each(|(index, &cord)| scene.joints.insert(cord, &format!("{name}.{index}")))
}

fn tied(file: TiedFile) -> Tied {
    match file {
        TiedFile::Nowhere => Tied::Nowhere,
        TiedFile::Start => Tied::Start,
        TiedFile::Ends => Tied::Ends,
        TiedFile::Corners => Tied::Corners,
        TiedFile::Rim => Tied::Rim,
    }
}

impl<D: Space> Builder for Net<D> {}
