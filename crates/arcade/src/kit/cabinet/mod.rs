//! The arcade cabinet around a one-player 2D game: its score panel, its backdrop and its best score.

pub(crate) mod decor;
pub(crate) mod lettering;
pub(crate) mod panel;

use crate::{
    kit::{
        draw::Frame,
        shell::{AddGame, Best, Entry, Memory, Record, room::missing},
    },
    rules::{
        replay::{Jumped, live},
        session::{Screen, Session},
    },
};
use bevy::{
    ecs::{component::Mutable, system::ScheduleSystem},
    prelude::*,
};

/// The setup of a game that stands in a cabinet.
pub(crate) trait CabinetGame: Resource<Mutability = Mutable> {
    /// The key of its best score.
    const RECORD: &str;

    /// The name of its table or levels, each of which has its own best score.
    fn edition(&self) -> &str;
    fn has_bot(&self) -> bool;
    fn dismiss_bot(&mut self);
}

/// Adds a game's view, with its [`Panel`](panel::Panel), its [`Decor`](decor::Decor) and its best score.
/// The systems in `show` run in order.
pub(crate) fn add_game<Setup: CabinetGame, Controls, Show>(
    app: &mut App,
    entry: Entry,
    read_controls: impl IntoScheduleConfigs<ScheduleSystem, Controls>,
    show: impl IntoScheduleConfigs<ScheduleSystem, Show>,
) {
    let screen = entry.screen;
    let forget = |mut commands: Commands| commands.insert_resource(decor::Decor::default());
    let clear = |mut commands: Commands| commands.insert_resource(panel::Panel::default());
    let name_record =
        |setup: Res<Setup>, mut memory: ResMut<Memory>| memory.set_edition(Setup::RECORD, setup.edition());
    app.add_game(entry)
        .add_record(Record {
            screen,
            key: Setup::RECORD,
            label: "Best score",
            best: Best::Highest,
            measure: |world| {
                let score = *world.resource::<Session>().score.as_ref()?.first()?;
                (!world.resource::<Setup>().has_bot()).then_some(score.into())
            },
        })
        .add_systems(OnEnter(screen), (clear, forget))
        .add_systems(OnEnter(Screen::MENU), |mut setup: ResMut<Setup>| setup.dismiss_bot())
        .add_systems(PreUpdate, name_record.run_if(resource_changed::<Setup>))
        .add_systems(
            RunFixedMainLoop,
            read_controls.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(in_state(screen)).run_if(live),
        )
        .add_systems(
            Update,
            (
                forget.in_set(Frame::Shell).run_if(on_message::<Jumped>),
                show.chain().in_set(Frame::Game),
                decor::paint.in_set(Frame::Effects),
                (panel::spawn.run_if(missing::<panel::Card>), panel::update).chain().in_set(Frame::Panels),
            )
                .run_if(in_state(screen)),
        );
}
