//! The pages that host and join an online match.

use super::{
    menu::{self, Menu},
    pages::{MenuAction, Page, PageContent, Row},
    transport,
};
use crate::{
    kit::draw::Frame,
    rules::{
        online::{Online, Role},
        session::Screen,
    },
};
use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};
use std::net::SocketAddr;

/// Room for the longest host name and a port.
const MAX_TYPED: usize = 260;

/// How a game is played online from the menu.
#[derive(Clone, Copy)]
pub struct LobbyDef {
    pub screen: Screen,
    /// The port that the page suggests.
    pub usual_port: u16,
    /// Shown while the row that hosts is selected.
    pub host_note: &'static str,
    /// Opens a connection to the address that was typed, and passes it to [`Online::connect`].
    pub connect: fn(&mut World, Role, &str) -> Result<(), String>,
}

struct Lobby {
    def: LobbyDef,
    /// The address typed for each [`Role`].
    typed: [String; 2],
    /// Why the last attempt failed.
    error: String,
}

#[derive(Resource, Default)]
pub(super) struct Lobbies(HashMap<Screen, Lobby>);

impl Lobbies {
    pub fn add(&mut self, def: LobbyDef) {
        let typed = [def.usual_port.to_string(), String::new()];
        self.0.insert(def.screen, Lobby { def, typed, error: String::new() });
    }

    pub fn has(&self, screen: Screen) -> bool {
        self.0.contains_key(&screen)
    }
}

pub fn plugin(app: &mut App) {
    let follow_link = follow_link.after(menu::operate).run_if(resource_exists::<Online>);
    app.init_resource::<Lobbies>()
        .add_systems(Update, (type_address.before(menu::operate), follow_link).in_set(Frame::Shell));
}

fn type_address(mut keys: MessageReader<KeyboardInput>, menu: Res<Menu>, mut lobbies: ResMut<Lobbies>) {
    let Some(&Row { action: MenuAction::Connect(screen, role), .. }) = menu.selected_row() else { return keys.clear() };
    let Some(Lobby { typed, error, .. }) = lobbies.0.get_mut(&screen) else { return };
    let typed = &mut typed[role as usize];
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        match &key.logical_key {
            Key::Backspace => drop(typed.pop()),
            Key::Character(text) if typed.len() < MAX_TYPED => {
                typed.extend(text.chars().filter(char::is_ascii_graphic));
            }
            _ => continue,
        }
        error.clear();
    }
}

fn is_at_menu(world: &World) -> bool {
    *world.resource::<State<Screen>>() == Screen::MENU
}

/// Shows the state of the connection whenever there is no match to show.
fn follow_link(world: &mut World) {
    let (screen, Some(link)) = (world.resource::<Online>().screen, Online::connection(world)) else { return };
    let waiting = is_at_menu(world) || link.failure().is_some();
    let wanted = waiting.then(|| link.caller().map_or(Page::Link(screen), Page::Caller));
    let mut menu = world.resource_mut::<Menu>();
    if wanted != menu.page().filter(|page| matches!(page, Page::Link(_) | Page::Caller(_))) {
        menu.open(wanted);
    }
}

pub(super) fn answer(world: &mut World, caller: SocketAddr, accept: bool) {
    if let Some(&online) = world.get_resource::<Online>() {
        online.answer(world, caller, accept);
    }
}

pub(super) fn connect(world: &mut World, screen: Screen, role: Role) {
    world.resource_scope(|world, mut lobbies: Mut<Lobbies>| {
        let Some(lobby) = lobbies.0.get_mut(&screen) else { return };
        match (lobby.def.connect)(world, role, &lobby.typed[role as usize]) {
            Ok(()) => {
                lobby.error.clear();
                transport::reseed(world);
            }
            Err(cause) => lobby.error = cause,
        }
    });
}

/// Waits for another match on the same connection, or calls for one.
pub(super) fn rematch(world: &mut World) {
    // Taken out so that going to the menu does not disconnect.
    let online = world.remove_resource::<Online>();
    transport::start(world, Screen::MENU);
    if let Some(online) = online {
        online.begin_again(world);
        world.insert_resource(online);
    }
}

pub(super) fn hang_up(world: &mut World) {
    if !is_at_menu(world) {
        transport::start(world, Screen::MENU);
    } else if let Some(&Online { screen, .. }) = world.get_resource::<Online>() {
        Online::disconnect(world);
        world.resource_mut::<Menu>().open(Some(Page::Online(screen)));
    }
}

pub(super) fn online_page(world: &World, screen: Screen) -> PageContent {
    let back = Row::new("Back", MenuAction::Open(Page::Setup(screen)));
    let content = |rows| PageContent::new(Page::Online(screen), "Online", rows);
    let Some(lobby) = world.resource::<Lobbies>().0.get(&screen) else { return content(vec![back]) };
    let row = |label, role: Role, note| Row {
        typed: Some(lobby.typed[role as usize].clone()),
        note,
        ..Row::new(label, MenuAction::Connect(screen, role))
    };
    let rows = vec![
        row("Host on port", Role::Host, lobby.def.host_note),
        row("Join the address", Role::Guest, "Type the host's name or IP address, and :port if they changed it."),
        back,
    ];
    PageContent { warning: lobby.error.clone(), ..content(rows) }
}

pub(super) fn link_page(world: &World, screen: Screen) -> PageContent {
    let content = |title, rows| PageContent::new(Page::Link(screen), title, rows);
    let Some(link) = Online::connection(world) else { return online_page(world, screen) };
    if let Some(cause) = link.failure() {
        let title = if is_at_menu(world) { "No match" } else { "Match stopped" };
        let rows = vec![Row::new("Try again", MenuAction::Rematch), Row::new("Back", MenuAction::HangUp)];
        return PageContent { warning: cause.into(), ..content(title, rows) };
    }
    let (title, text) = match link.role() {
        Role::Host => ("Hosting", format!("Waiting for a player to join, on UDP port {}.", link.address().port())),
        Role::Guest if link.is_on_hold() => ("Joining", format!("Waiting for {} to accept…", link.address().ip())),
        Role::Guest => ("Joining", format!("Calling {}…", link.address())),
    };
    let warning = link.notice().unwrap_or_default().into();
    PageContent { text, warning, ..content(title, vec![Row::new("Cancel", MenuAction::HangUp)]) }
}

pub(super) fn caller_page(caller: SocketAddr) -> PageContent {
    let row = |label, accept, note| Row { note, ..Row::new(label, MenuAction::Answer(caller, accept)) };
    let rows = vec![row("Accept", true, "Start the match."), row("Refuse", false, "Wait for someone else.")];
    let text = format!("{} wants to play.", caller.ip().to_canonical());
    PageContent { text, ..PageContent::new(Page::Caller(caller), "A caller", rows) }
}
