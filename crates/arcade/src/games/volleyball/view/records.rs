//! Volleyball's records. Online matches do not count.

use crate::{
    games::volleyball::{Bots, Game, Phase, SCREEN, Seat, Side, online::Link},
    kit::shell::{AddGame, Best, Record},
    rules::session::Turn,
};
use bevy::prelude::*;

/// The most touches in one rally of this match.
#[derive(Resource)]
struct LongestRally(u32);

fn is_person(world: &World, side: Side) -> bool {
    world.resource::<Bots>().seat(side) == Seat::Person && !world.contains_resource::<Link>()
}

/// Measures volleyball's records. This needs no window.
pub fn plugin(app: &mut App) {
    let count = |game: If<Res<Game>>, mut longest: ResMut<LongestRally>| longest.0 = longest.0.max(game.rally);
    app.add_record(Record {
        screen: SCREEN,
        key: "volleyball.rally",
        label: "Longest rally",
        best: Best::Highest,
        measure: |world| {
            let played = Side::BOTH.into_iter().any(|side| is_person(world, side));
            played.then(|| world.resource::<LongestRally>().0.into())
        },
    })
    .add_record(Record {
        screen: SCREEN,
        key: "volleyball.wins",
        label: "Wins over a bot",
        best: Best::Total,
        measure: |world| match world.resource::<Game>().phase {
            Phase::Won(side) if is_person(world, side) && !is_person(world, side.other()) => Some(1),
            _ => None,
        },
    })
    .add_systems(OnEnter(SCREEN), |mut commands: Commands| commands.insert_resource(LongestRally(0)))
    .add_systems(FixedPostUpdate, count.after(Turn::Judge));
}
