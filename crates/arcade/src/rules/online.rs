//! The interface between the arcade and a game's network code.

use super::{
    prelude::*,
    session::{Report, Screen},
};
use bevy::ecs::component::Mutable;
use std::net::SocketAddr;

/// One end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Waits for a guest.
    Host,
    /// Calls a host.
    Guest,
}

/// A game's connection to another arcade. While the app is [`Online`], it decides when steps run.
pub trait Connection {
    /// Which end this is.
    fn role(&self) -> Role;
    /// Where the host listens.
    fn address(&self) -> SocketAddr;
    /// The fraction of full speed at which the clock should run.
    fn pace(&self) -> f32;
    /// Why a guest was turned away, while the host keeps waiting.
    fn notice(&self) -> Option<&str>;
    /// Who is waiting for the player at the host to accept or refuse them.
    fn caller(&self) -> Option<SocketAddr>;
    /// Accepts or refuses the [`caller`](Self::caller), if that is still who it is.
    fn answer(&mut self, caller: SocketAddr, accept: bool);
    /// Whether this guest has reached the host, who has not decided yet.
    fn is_on_hold(&self) -> bool;
    /// Why the match could not start, or has stopped.
    fn failure(&self) -> Option<&str>;
    /// Leaves any match, and waits for another or calls for one.
    fn begin_again(&mut self);
    /// Runs the next step, and returns whether it could.
    fn tick(world: &mut World) -> bool
    where
        Self: Sized;
    /// Steps a headless app to the end of its match, as fast as the network allows.
    fn play_out(app: &mut App) -> Result<Report, String>
    where
        Self: Sized;
}

/// Present while a [`Connection`] is. It reaches that resource for code that does not know its type.
#[derive(Resource, Clone, Copy)]
pub struct Online {
    /// The game that is connected.
    pub screen: Screen,
    get: fn(&World) -> &dyn Connection,
    get_mut: fn(&mut World) -> &mut dyn Connection,
    remove: fn(&mut World),
    tick: fn(&mut World) -> bool,
    play_out: fn(&mut App) -> Result<Report, String>,
}

impl Online {
    /// Inserts a game's connection as a resource.
    pub fn connect<C: Connection + Resource<Mutability = Mutable>>(world: &mut World, screen: Screen, connection: C) {
        world.insert_resource(connection);
        world.insert_resource(Self {
            screen,
            get: |world| world.resource::<C>(),
            get_mut: |world| world.resource_mut::<C>().into_inner(),
            remove: |world| drop(world.remove_resource::<C>()),
            tick: C::tick,
            play_out: C::play_out,
        });
    }

    /// Drops the connection, if there is one.
    pub fn disconnect(world: &mut World) {
        if let Some(online) = world.remove_resource::<Self>() {
            (online.remove)(world);
        }
    }

    /// The connection, if there is one.
    pub fn connection(world: &World) -> Option<&dyn Connection> {
        world.get_resource::<Self>().map(|online| (online.get)(world))
    }

    /// See [`Connection::begin_again`].
    pub fn begin_again(self, world: &mut World) {
        (self.get_mut)(world).begin_again();
    }

    /// See [`Connection::answer`].
    pub fn answer(self, world: &mut World, caller: SocketAddr, accept: bool) {
        (self.get_mut)(world).answer(caller, accept);
    }

    pub(super) fn tick(self, world: &mut World) -> bool {
        (self.tick)(world)
    }

    pub(crate) fn play_out(self, app: &mut App) -> Result<Report, String> {
        (self.play_out)(app)
    }
}
