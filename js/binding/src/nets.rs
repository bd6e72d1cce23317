//! Describing ropes, nets and cloth.

use crate::Vector;
use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader};

choices!(Tied: Nowhere Start Ends Corners Rim);

impl Read for Net {
    fn read(input: &mut Reader) -> Result<Self> {
        let start = NewNet::run(input)?;
        input.options(start, NetOption::run)
    }
}

write_as! {
    NetParts => |parts| [parts.knots, parts.cords];
}

calls! {
    NewNet() -> Net {
        Rope(from: Vector, to: Vector, mesh: f32) => Net::rope(from, to, mesh),
        Sheet(corner: Vector, along: Vector, across: Vector, mesh: f32) => Net::sheet(corner, along, across, mesh),
        Hoop(centre: Vector, drop: Vector, top: f32, bottom: f32, mesh: f32) => Net::hoop(centre, drop, top, bottom, mesh),
        Goal(corner: Vector, width: Vector, height: Vector, depth: Vector, mesh: f32) =>
            Net::goal(corner, width, height, depth, mesh),
    }
}

calls! {
    NetOption(net: Net) -> Net {
        Tied(tied: Tied) => net.tied(tied),
        Holder(body: BodyId) => net.holder(body),
        Mass(mass: f32) => net.mass(mass),
        Damping(damping: f32) => net.damping(damping),
        Friction(friction: f32) => net.friction(friction),
        Layers(layers: Layers) => net.layers(layers),
    }
}
