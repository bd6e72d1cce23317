//! Volleyball between two machines, with GGRS's rollback over UDP. The host plays on the left.

mod address;
mod bout;
mod rollback;
mod wire;

pub use address::USUAL_PORT;
pub use rollback::Rollback;

use super::{Seat, Setup, Side, Stick};
use crate::{
    files::tell,
    games::volleyball::SCREEN,
    rules::{
        online::{Connection, Role},
        prelude::*,
        session::{Report, Session, Stalled, Turn},
    },
};
use bout::{Bout, Mishap, PATIENCE};
use std::{
    net::{SocketAddr, UdpSocket},
    sync::Arc,
    time::{Duration, Instant},
};
use wire::{Body, Heard, Peer, Terms, Version};

/// How often a packet that awaits an answer is sent again.
const REPEAT: Duration = Duration::from_millis(100);
/// How long a guest calls before giving up.
const CALLING: Duration = Duration::from_secs(30);
/// Nothing answers a last word, so it is said this many times.
const LAST_WORDS: usize = 6;
/// After this long without headway, the player is told.
const HICCUP: Duration = Duration::from_millis(700);
/// Whoever is ahead by this many steps runs at this share of full speed, until the other has caught up.
const EASING: (i32, f32) = (2, 0.94);
/// How long a game with no window rests when it is waiting for the other.
const REST: Duration = Duration::from_millis(2);

/// Hosts or joins a match, for as long as it exists.
#[derive(Resource)]
pub struct Link {
    socket: Arc<UdpSocket>,
    /// The host's.
    address: SocketAddr,
    side: Side,
    seat: Seat,
    max_steps: u64,
    /// What the person asks of their cat.
    pub stick: Stick,
    stage: Stage,
    last_said: Option<Instant>,
    /// Why a guest did not get a match, while the host waits on.
    notice: Option<String>,
}

enum Stage {
    Listening,
    Calling(Peer, Instant),
    Met(Box<Bout>),
    Failed(String),
}

pub(super) fn plugin(app: &mut App) {
    let poll = |world: &mut World| {
        Link::attempt(world, |link, world| link.poll(world).map(|()| true));
    };
    app.configure_sets(FixedUpdate, Turn::Decide.run_if(not(resource_exists::<Rollback>)));
    app.add_systems(PreUpdate, poll).add_systems(OnExit(SCREEN), |mut commands: Commands| {
        commands.remove_resource::<Rollback>();
    });
}

fn mismatch(theirs: Version) -> String {
    format!("different version of the arcade. Theirs has {theirs}; this one has {}.", Version::OURS)
}

impl Link {
    /// Listens on `PORT` or `IP:PORT`. The match will have the rules and the seed that the app has then.
    pub fn host(address: &str, seat: Seat, max_steps: u64) -> Result<Self, String> {
        Self::new(address::listen(address)?, Side::Left, seat, max_steps)
    }

    /// Calls `HOST` or `HOST:PORT`.
    pub fn join(address: &str, seat: Seat, max_steps: u64) -> Result<Self, String> {
        Self::new(address::dial(address)?, Side::Right, seat, max_steps)
    }

    fn new((socket, address): (UdpSocket, SocketAddr), side: Side, seat: Seat, max_steps: u64) -> Result<Self, String> {
        socket.set_nonblocking(true).map_err(|cause| cause.to_string())?;
        let (socket, stage) = (Arc::new(socket), Stage::Listening);
        let mut link =
            Self { socket, address, side, seat, max_steps, stick: default(), stage, last_said: None, notice: None };
        link.begin_again();
        Ok(link)
    }

    /// The side that is played here.
    pub fn side(&self) -> Side {
        self.side
    }

    fn bout(&self) -> Option<&Bout> {
        if let Stage::Met(bout) = &self.stage { Some(bout) } else { None }
    }

    /// The round trip in milliseconds, once it has been measured.
    pub fn ping(&self) -> Option<u128> {
        self.bout()?.ping()
    }

    /// Whether the match is held up by the other player's silence.
    pub fn is_held_up(&self) -> bool {
        self.bout().is_some_and(|bout| bout.end.is_none() && bout.idle() > HICCUP)
    }

    /// The result, once the other player has agreed with it or has had time to.
    pub fn result(&self) -> Option<Report> {
        let bout = self.bout().filter(|bout| bout.their_end.is_some() || bout.idle() > PATIENCE)?;
        Some(bout.end.as_ref()?.report())
    }

    fn attempt(world: &mut World, work: impl FnOnce(&mut Self, &mut World) -> Result<bool, Mishap>) -> bool {
        let outcome = world.try_resource_scope(|world, mut link: Mut<Self>| {
            work(&mut link, world).map_err(|mishap| link.fail(mishap))
        });
        outcome == Some(Ok(true))
    }

    fn fail(&mut self, mishap: Mishap) {
        let unstarted = self.bout().is_none_or(|bout| !bout.started);
        self.take_leave(mishap == Mishap::Desync);
        let cause = match mishap {
            Mishap::Left => "The other player has left.".into(),
            Mishap::Lost => format!("The other player was lost: nothing has come for {} seconds.", PATIENCE.as_secs()),
            Mishap::Desync => "The two games no longer agree (a desync), so the match cannot go on.".into(),
            Mishap::Other(cause) => cause,
        };
        if self.side == Side::Left && unstarted {
            (self.stage, self.notice) = (Stage::Listening, Some(cause));
        } else {
            self.stage = Stage::Failed(cause);
        }
    }

    fn take_leave(&self, desync: bool) {
        let Some(bout) = self.bout() else { return };
        let last_word = match &bout.end {
            Some(end) if !desync => Body::Done { fingerprint: end.fingerprint },
            _ => Body::Bye { desync },
        };
        (0..LAST_WORDS).for_each(|_| wire::send(&self.socket, bout.peer, &last_word));
    }

    fn poll(&mut self, world: &mut World) -> Result<(), Mishap> {
        for (from, heard) in wire::receive(&self.socket) {
            self.hear(world, from, heard)?;
        }
        let repeated = match &mut self.stage {
            Stage::Calling(_, since) if since.elapsed() > CALLING => {
                let advice = "Check the address, that they are hosting, and that UDP gets through.";
                return Err(Mishap::Other(format!("Nobody answers at {}. {advice}", self.address)));
            }
            Stage::Calling(host, _) => Some((*host, Body::Hello { max_steps: self.max_steps })),
            Stage::Met(bout) => {
                bout.poll(world)?;
                let end = bout.end.as_ref().filter(|_| bout.idle() < PATIENCE);
                end.map(|end| (bout.peer, Body::Done { fingerprint: end.fingerprint }))
            }
            Stage::Listening | Stage::Failed(_) => None,
        };
        if let Some((peer, body)) = repeated.filter(|_| self.last_said.is_none_or(|then| then.elapsed() > REPEAT)) {
            wire::send(&self.socket, peer, &body);
            self.last_said = Some(Instant::now());
        }
        Ok(())
    }

    fn hear(&mut self, world: &World, from: Peer, heard: Heard) -> Result<(), Mishap> {
        let answer = |body| wire::send(&self.socket, from, &body);
        let meet = |terms| Bout::new(self.socket.clone(), from, terms, self.side, self.seat).map(Box::new);
        match (&mut self.stage, heard) {
            (Stage::Listening, Heard::Ours(Body::Hello { max_steps })) => {
                let (rules, seed) = (world.resource::<Setup>().rules, world.resource::<Session>().seed);
                let terms = Terms { rules, seed, max_steps: max_steps.min(self.max_steps) };
                answer(Body::Welcome(terms));
                (self.stage, self.notice) = (Stage::Met(meet(terms)?), None);
            }
            (Stage::Listening, Heard::Foreign { version, hello: true }) => {
                answer(Body::Refusal);
                self.notice = Some(format!("{} was turned away for a {}", from.address.ip(), mismatch(version)));
            }
            (Stage::Calling(host, _), heard) if *host == from => match heard {
                Heard::Ours(Body::Welcome(terms)) => self.stage = Stage::Met(meet(terms)?),
                Heard::Ours(Body::Refusal) => return Err(Mishap::Other("The host is in a match already.".into())),
                Heard::Foreign { version, .. } => {
                    return Err(Mishap::Other(format!("The host has a {}", mismatch(version))));
                }
                Heard::Ours(_) => {}
            },
            (Stage::Met(bout), Heard::Ours(body)) if bout.peer == from => match body {
                Body::Hello { .. } => answer(Body::Welcome(bout.terms)),
                Body::Ggrs(message) => bout.deliver(message),
                Body::Done { fingerprint } => bout.their_end = Some(fingerprint),
                Body::Bye { desync: true } => return Err(Mishap::Desync),
                Body::Bye { .. } if bout.end.is_none() => return Err(Mishap::Left),
                _ => {}
            },
            // After the end, a caller is left to wait for the next match.
            (Stage::Met(bout), Heard::Ours(Body::Hello { .. }) | Heard::Foreign { hello: true, .. })
                if bout.started && bout.end.is_none() =>
            {
                answer(Body::Refusal);
            }
            _ => {}
        }
        Ok(())
    }
}

impl Connection for Link {
    fn role(&self) -> Role {
        if self.side == Side::Left { Role::Host } else { Role::Guest }
    }

    fn address(&self) -> SocketAddr {
        self.address
    }

    fn pace(&self) -> f32 {
        if self.bout().is_some_and(|bout| bout.end.is_none() && bout.lead() >= EASING.0) { EASING.1 } else { 1.0 }
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    fn failure(&self) -> Option<&str> {
        if let Stage::Failed(cause) = &self.stage { Some(cause) } else { None }
    }

    fn begin_again(&mut self) {
        self.take_leave(false);
        self.notice = None;
        self.stage = match self.side {
            Side::Left => Stage::Listening,
            Side::Right => Stage::Calling(Peer { address: self.address, token: fastrand::u64(..) }, Instant::now()),
        };
    }

    fn tick(world: &mut World) -> bool {
        Self::attempt(world, |link, world| match &mut link.stage {
            Stage::Met(bout) if bout.started => bout.tick(world, link.stick),
            _ => Ok(false),
        })
    }

    fn play_out(app: &mut App) -> Result<Report, String> {
        loop {
            app.update();
            let mut link = app.world_mut().resource_mut::<Self>();
            if let Some(notice) = link.notice.take() {
                tell(format_args!("warning: {notice}"));
            }
            if let Some(result) = link.failure().map(|cause| Err(cause.into())).or_else(|| link.result().map(Ok)) {
                return result;
            }
            if link.bout().is_some_and(|bout| bout.end.is_some()) || app.world().resource::<Stalled>().0 {
                std::thread::sleep(REST);
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.take_leave(false);
    }
}
