//! What the menus say and do.

use super::{
    IN_BROWSER, Memory, Record, Switch,
    lobby::{self, Lobbies, LobbyDef},
    menu::Menu,
    sound::SOUND,
    transport,
};
use crate::{
    kit::draw::{canvas::Canvas, theme},
    rules::{
        online::{Online, Role},
        session::{Screen, Session},
    },
};
use bevy::prelude::*;
use std::net::SocketAddr;

/// Where "Restart" is on the page of a paused game.
pub(super) const RESTART_ROW: usize = 1;

/// Paints a game's picture in the menu, at a time in seconds.
pub type Poster = fn(&mut Canvas, f32);

/// A game's entry in the menus.
#[derive(Clone, Copy)]
pub struct Entry {
    pub screen: Screen,
    pub name: &'static str,
    /// Its line in the menu, and its picture. `None` keeps it off the menu.
    pub listing: Option<(&'static str, Poster)>,
    /// The settings on its setup page.
    pub choices: &'static [Choice],
    /// A sandbox stays in plain view when paused, and can be stepped and slowed.
    pub sandbox: bool,
}

/// A setting that is cycled through.
#[derive(Clone, Copy)]
pub struct Choice {
    pub label: &'static str,
    /// Returns the name of its current value, and a description.
    pub show: fn(&World) -> (&'static str, &'static str),
    /// Moves it forwards (1) or backwards (-1).
    pub turn: fn(&mut World, i32),
}

/// A value, its name, and a line about it.
pub type Offer<T> = (T, &'static str, &'static str);

/// For [`Choice::show`].
pub fn describe<T: PartialEq>(offers: &[Offer<T>], value: T) -> (&'static str, &'static str) {
    offers.iter().find(|offer| offer.0 == value).map_or(("", ""), |offer| (offer.1, offer.2))
}

/// For [`Choice::turn`].
pub fn cycle<T: PartialEq + Copy>(offers: &[Offer<T>], value: &mut T, direction: i32) {
    let index = offers.iter().position(|offer| offer.0 == *value).unwrap_or(0);
    *value = offers[(index as i32 + direction).rem_euclid(offers.len() as i32) as usize].0;
}

#[derive(Resource, Default)]
pub struct Catalogue {
    games: Vec<Entry>,
    records: Vec<Record>,
}

impl Catalogue {
    pub fn entry(&self, screen: Screen) -> Option<&Entry> {
        self.games.iter().find(|entry| entry.screen == screen)
    }

    pub fn listed(&self) -> impl Iterator<Item = &Entry> {
        self.games.iter().filter(|entry| entry.listing.is_some())
    }

    pub fn records(&self, screen: Screen) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.screen == screen)
    }
}

pub trait AddGame {
    fn add_game(&mut self, entry: Entry) -> &mut Self;
    fn add_record(&mut self, record: Record) -> &mut Self;
    /// Gives a game the pages that host and join a match.
    fn add_lobby(&mut self, lobby: LobbyDef) -> &mut Self;
}

impl AddGame for App {
    fn add_game(&mut self, entry: Entry) -> &mut Self {
        self.world_mut().get_resource_or_init::<Catalogue>().games.push(entry);
        self
    }

    fn add_record(&mut self, record: Record) -> &mut Self {
        self.world_mut().get_resource_or_init::<Catalogue>().records.push(record);
        self
    }

    fn add_lobby(&mut self, lobby: LobbyDef) -> &mut Self {
        self.world_mut().resource_mut::<Lobbies>().add(lobby);
        self
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Home,
    Setup(Screen),
    /// Whether to host or to join.
    Online(Screen),
    /// Waiting for an online match, or why it has stopped.
    Link(Screen),
    /// Whether to play with the one who is calling.
    Caller(SocketAddr),
    Paused,
    Over,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MenuAction {
    Open(Page),
    Close,
    Start(Screen),
    /// Turns one of a game's choices.
    Turn(Screen, usize),
    Flip(Switch),
    /// Hosts or joins a game.
    Connect(Screen, Role),
    /// Accepts or refuses a caller.
    Answer(SocketAddr, bool),
    Rematch,
    HangUp,
    Quit,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub label: &'static str,
    pub value: Option<&'static str>,
    /// A game's record, in words.
    pub record: Option<String>,
    /// What has been typed into it, if it takes typing.
    pub typed: Option<String>,
    /// Shown while the row is selected.
    pub note: &'static str,
    pub action: MenuAction,
}

impl Row {
    pub fn new(label: &'static str, action: MenuAction) -> Self {
        Self { label, value: None, record: None, typed: None, note: "", action }
    }
}

/// A page's contents.
#[derive(Clone, PartialEq)]
pub struct PageContent {
    pub page: Page,
    pub title: String,
    /// Under the title.
    pub text: String,
    pub warning: String,
    pub rows: Vec<Row>,
}

impl PageContent {
    pub fn new(page: Page, title: impl Into<String>, rows: Vec<Row>) -> Self {
        Self { page, title: title.into(), text: String::new(), warning: String::new(), rows }
    }
}

impl Page {
    pub fn content(self, world: &World) -> PageContent {
        let catalogue = world.resource::<Catalogue>();
        let playing = *world.resource::<State<Screen>>().get();
        let (row, online) = (Row::new, world.contains_resource::<Online>());
        let memory = world.resource::<Memory>();
        let records = |screen| catalogue.records(screen).filter_map(|record| memory.describe(record));
        let (leave, quit) = (row("All games", MenuAction::Start(Screen::MENU)), row("Quit", MenuAction::Quit));
        let on_or_off = if memory.is_on(SOUND) { "On" } else { "Off" };
        let sound = Row { value: Some(on_or_off), ..row("Sound", MenuAction::Flip(SOUND)) };
        let (title, mut rows) = match self {
            Self::Home => {
                let games = catalogue.listed().map(|game| Row {
                    note: game.listing.map_or("", |(line, _)| line),
                    record: records(game.screen).next(),
                    ..row(
                        game.name,
                        match game.choices {
                            [] => MenuAction::Start(game.screen),
                            _ => MenuAction::Open(Self::Setup(game.screen)),
                        },
                    )
                });
                ("Carom".into(), games.chain([sound, quit]).collect())
            }
            Self::Setup(screen) => {
                let game = catalogue.entry(screen);
                let choices = game.iter().flat_map(|game| game.choices).enumerate().map(|(index, choice)| {
                    let (value, note) = (choice.show)(world);
                    Row { value: Some(value), note, ..row(choice.label, MenuAction::Turn(screen, index)) }
                });
                let mut rows = vec![row("Play", MenuAction::Start(screen))];
                rows.extend(choices);
                if world.resource::<Lobbies>().has(screen) && !IN_BROWSER {
                    let note = "Host a match, or join a friend's.";
                    rows.push(Row { note, ..row("Play online", MenuAction::Open(Self::Online(screen))) });
                }
                rows.push(row("Back", MenuAction::Open(Self::Home)));
                (game.map_or("", |game| game.name).into(), rows)
            }
            Self::Online(screen) => return lobby::online_page(world, screen),
            Self::Link(screen) => return lobby::link_page(world, screen),
            Self::Caller(caller) => return lobby::caller_page(caller),
            Self::Paused if online => {
                ("Still playing".into(), vec![row("Resume", MenuAction::Close), sound, leave, quit])
            }
            Self::Paused => {
                let restart = row("Restart", MenuAction::Start(playing));
                ("Paused".into(), vec![row("Resume", MenuAction::Close), restart, sound, leave, quit])
            }
            Self::Over => {
                let outcome = world.resource::<Session>().outcome.clone().unwrap_or_default();
                (
                    outcome,
                    vec![
                        row("Play again", if online { MenuAction::Rematch } else { MenuAction::Start(playing) }),
                        leave,
                    ],
                )
            }
        };
        rows.retain(|row| !(IN_BROWSER && row.action == MenuAction::Quit));
        let about = if let Self::Setup(screen) = self { screen } else { playing };
        // In a small window, the page may cover the game's own score.
        let score = world.resource::<Session>().score.as_ref().filter(|_| self == Self::Paused).map(|score| {
            let figures: Vec<_> = score.iter().map(|&points| theme::grouped(points as usize)).collect();
            format!("Score {}", figures.join(" : "))
        });
        PageContent {
            text: score.into_iter().chain(records(about)).collect::<Vec<_>>().join("\n"),
            ..PageContent::new(self, title, rows)
        }
    }

    /// What the back button does here.
    pub fn back_action(self) -> Option<MenuAction> {
        match self {
            Self::Home => None,
            Self::Setup(_) => Some(MenuAction::Open(Self::Home)),
            Self::Online(screen) => Some(MenuAction::Open(Self::Setup(screen))),
            Self::Link(_) => Some(MenuAction::HangUp),
            Self::Caller(caller) => Some(MenuAction::Answer(caller, false)),
            Self::Paused => Some(MenuAction::Close),
            Self::Over => Some(MenuAction::Start(Screen::MENU)),
        }
    }
}

impl MenuAction {
    /// The game that it is about.
    pub fn game(self) -> Option<Screen> {
        match self {
            Self::Open(Page::Setup(screen)) | Self::Start(screen) | Self::Turn(screen, _) => Some(screen),
            _ => None,
        }
    }

    pub fn perform(self, world: &mut World, direction: i32) {
        let game = self.game().and_then(|screen| world.resource::<Catalogue>().entry(screen).copied());
        match self {
            Self::Open(page) => {
                game.inspect(|game| game.recall_choices(world));
                world.resource_mut::<Menu>().open(Some(page));
            }
            Self::Close => world.resource_mut::<Menu>().open(None),
            Self::Start(screen) => transport::start(world, screen),
            Self::Turn(_, index) => {
                if let Some(game) = game {
                    (game.choices[index].turn)(world, direction);
                    game.remember_choice(world, index);
                }
            }
            Self::Flip(switch) => world.resource_mut::<Memory>().flip(switch),
            Self::Connect(screen, role) => lobby::connect(world, screen, role),
            Self::Answer(caller, accept) => lobby::answer(world, caller, accept),
            Self::Rematch => lobby::rematch(world),
            Self::HangUp => lobby::hang_up(world),
            Self::Quit => {
                world.write_message(AppExit::Success);
            }
        }
    }
}
