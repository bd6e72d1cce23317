//! The pages that host and join an online match.

use super::{
    Frame,
    menu::{self, Menu},
    pages::{Deed, Page, Row, Sheet},
    transport,
};
use crate::{
    session::Screen,
    volleyball::{
        Seat, Side,
        online::{Link, USUAL_PORT},
    },
};
use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

/// The longest name that a machine can have, and a port.
const MOST_TYPED: usize = 260;

#[derive(Resource)]
struct Lobby {
    /// Where to host, and whom to join.
    typed: [String; 2],
    /// Why the last try did not work.
    trouble: String,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Lobby { typed: [USUAL_PORT.to_string(), String::new()], trouble: String::new() }).add_systems(
        Update,
        (type_address.before(menu::operate), follow_link.after(menu::operate)).in_set(Frame::Shell),
    );
}

fn type_address(mut keys: MessageReader<KeyboardInput>, menu: Res<Menu>, mut lobby: ResMut<Lobby>) {
    let Some(&Row { deed: Deed::Connect(side), .. }) = menu.selected_row() else { return keys.clear() };
    let Lobby { typed, trouble } = &mut *lobby;
    let typed = &mut typed[side as usize];
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        match &key.logical_key {
            Key::Backspace => drop(typed.pop()),
            Key::Character(text) if typed.len() < MOST_TYPED => {
                typed.extend(text.chars().filter(char::is_ascii_graphic));
            }
            _ => continue,
        }
        trouble.clear();
    }
}

/// Shows the state of the link whenever there is no match to show.
fn follow_link(link: If<Res<Link>>, screen: Res<State<Screen>>, mut menu: ResMut<Menu>) {
    let waiting = *screen == Screen::Menu || link.failure().is_some();
    if waiting != (menu.page() == Some(Page::Link)) {
        menu.open(waiting.then_some(Page::Link));
    }
}

pub(super) fn connect(world: &mut World, side: Side) {
    let lobby = world.resource_mut::<Lobby>().into_inner();
    let open = if side == Side::Left { Link::host } else { Link::join };
    match open(&lobby.typed[side as usize], Seat::Person, u64::MAX) {
        Ok(link) => {
            lobby.trouble.clear();
            world.insert_resource(link);
            transport::reseed(world);
        }
        Err(cause) => lobby.trouble = cause,
    }
}

/// Waits for another match on the same link, or calls for one.
pub(super) fn rematch(world: &mut World) {
    let link = world.remove_resource::<Link>();
    transport::start(world, Screen::Menu);
    if let Some(mut link) = link {
        link.begin_again();
        world.insert_resource(link);
    }
}

pub(super) fn hang_up(world: &mut World) {
    if *world.resource::<State<Screen>>() == Screen::Menu {
        world.remove_resource::<Link>();
        world.resource_mut::<Menu>().open(Some(Page::Online));
    } else {
        transport::start(world, Screen::Menu);
    }
}

pub(super) fn online_sheet(world: &World) -> Sheet {
    let lobby = world.resource::<Lobby>();
    let row = |label, side: Side, note| Row {
        typed: Some(lobby.typed[side as usize].clone()),
        note,
        ..Row::new(label, Deed::Connect(side))
    };
    let rows = vec![
        row("Host on port", Side::Left, "You play Miso, under the rules that you have chosen."),
        row("Join the address", Side::Right, "Type the host's name or IP address, and :port if they changed it."),
        Row::new("Back", Deed::Open(Page::Setup(Screen::Volleyball))),
    ];
    Sheet { warning: lobby.trouble.clone(), ..Sheet::new(Page::Online, "Online", rows) }
}

pub(super) fn link_sheet(world: &World) -> Sheet {
    let sheet = |title, rows| Sheet::new(Page::Link, title, rows);
    let Some(link) = world.get_resource::<Link>() else { return online_sheet(world) };
    if let Some(cause) = link.failure() {
        let title = if *world.resource::<State<Screen>>() == Screen::Menu { "No match" } else { "Match stopped" };
        let rows = vec![Row::new("Try again", Deed::Rematch), Row::new("Back", Deed::HangUp)];
        return Sheet { warning: cause.into(), ..sheet(title, rows) };
    }
    let (title, text) = match link.side() {
        Side::Left => ("Hosting", format!("Waiting for a player to join, on UDP port {}.", link.address().port())),
        Side::Right => ("Joining", format!("Calling {}…", link.address())),
    };
    let warning = link.notice().unwrap_or_default().into();
    Sheet { text, warning, ..sheet(title, vec![Row::new("Cancel", Deed::HangUp)]) }
}
