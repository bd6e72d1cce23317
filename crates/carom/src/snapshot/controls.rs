//! The lasting fields of bodies and colliders that format 3 added: regions, limits, goals and what is disabled.

use carom_codec::{Read, Stored, require};

use super::codec::{Reader, Snap, Writer, get_floats, put_floats};
use super::lasting::is_sound;
use crate::dynamics::{BodyKind, Fluid, Goal, Layers, Region};
use crate::math::{Dim, Floats};
use crate::world::State;

/// The first format that has them.
pub const FORMAT: u32 = 3;

/// One of the user's vectors.
struct Plain<F>(F);

impl<F: Floats> Stored<Snap> for Plain<F> {
    fn write(&self, out: &mut Writer) {
        put_floats(&self.0, out);
    }
    fn read(input: &mut Reader<'_>) -> Read<Self> {
        get_floats(input).map(Self)
    }
}

impl<D: Dim> Stored<Snap> for Region<D> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.fluid.map(|fluid| ([fluid.density, fluid.drag], Plain(fluid.flow))));
        out.put(&self.force_field.map(Plain));
    }
    fn read(input: &mut Reader<'_>) -> Read<Self> {
        let fluid = input.get::<Option<([f32; 2], Plain<D::Vector>)>>()?.map(|([density, drag], Plain(flow))| Fluid {
            density,
            drag,
            flow,
        });
        Ok(Self {
            fluid,
            force_field: input.get::<Option<Plain<D::Vector>>>()?.map(|Plain(acceleration)| acceleration),
        })
    }
}

impl<D: Dim> Stored<Snap> for Goal<D> {
    fn write(&self, out: &mut Writer) {
        match self {
            Self::None => out.put(&0u8),
            Self::At(goal) => out.put(&1u8).put(goal),
            Self::Reached => out.put(&2u8),
        };
    }
    fn read(input: &mut Reader<'_>) -> Read<Self> {
        match input.get::<u8>()? {
            0 => Ok(Self::None),
            1 => Some(input.get()?).filter(is_sound).map(Self::At).ok_or_else(|| "a body's goal is not valid".into()),
            2 => Ok(Self::Reached),
            _ => Err("a body's goal is not valid".into()),
        }
    }
}

pub fn put<D: Dim>(state: &State<D>, out: &mut Writer) {
    for sim in state.bodies.indices().map(|body| &state.bodies[body]) {
        out.put(&[sim.is_disabled, sim.can_sleep]).put(&sim.max_speeds).put(&sim.goal);
    }
    for collider_sim in state.colliders.indices().map(|collider| &state.colliders[collider]) {
        out.put(&collider_sim.dormant_layers).put(&collider_sim.region);
    }
}

pub fn get<D: Dim>(state: &mut State<D>, input: &mut Reader<'_>) -> Read<()> {
    for body in state.bodies.indices().collect::<Vec<_>>() {
        let sim = &mut state.bodies[body];
        [sim.is_disabled, sim.can_sleep] = input.get()?;
        sim.set_max_speeds(input.get()?).map_err(|error| error.to_string())?;
        sim.goal = input.get()?;
        require(sim.set_aside || !sim.is_disabled, "a disabled body")?;
        require(sim.kind == BodyKind::Kinematic || matches!(sim.goal, Goal::None), "a body's goal")?;
    }
    for collider in state.colliders.indices().collect::<Vec<_>>() {
        let sim = &mut state.colliders[collider];
        sim.dormant_layers = input.get()?;
        sim.region = input.get()?;
        sim.region.check(sim).map_err(|error| error.to_string())?;
        require(sim.is_sensor || !sim.region.acts(), "a fluid or a force field")?;
        require(sim.is_enabled() || sim.layers == Layers::NONE, "a disabled collider")?;
    }
    Ok(())
}
