//! Volleyball between two machines, with GGRS's rollback over UDP. The host plays on the left.

mod address;
mod admission;
mod handshake;
mod net_match;
mod password;
mod rollback;
#[cfg_attr(target_arch = "wasm32", path = "no_socket.rs")]
mod socket;
mod wire;

pub use address::USUAL_PORT;
pub use admission::Policy;
pub use password::Password;
pub use rollback::Rollback;

use super::{Seat, Side, Stick};
use crate::{
    files::tell,
    games::volleyball::SCREEN,
    rules::{
        online::{Connection, Role},
        prelude::*,
        session::{Report, Stalled, Turn},
    },
};
use admission::Admission;
use handshake::Call;
use net_match::{LinkError, NetMatch, TIMEOUT};
use socket::Socket;
use std::{
    net::{SocketAddr, UdpSocket},
    sync::Arc,
    time::{Duration, Instant},
};
use wire::{Body, Peer, Reason, Received, Route};

/// The interval at which an unanswered packet is sent again.
const REPEAT: Duration = Duration::from_millis(100);
/// How long a guest calls without an answer before giving up.
const CALLING: Duration = Duration::from_secs(30);
/// A final packet is not acknowledged, so it is sent this many times.
const GOODBYE_REPEATS: usize = 6;
/// After this long without progress, the player is told.
const STALL_NOTICE_AFTER: Duration = Duration::from_millis(700);
/// A side that is this many steps ahead runs at this fraction of full speed, until the other has caught up.
const EASING: (i32, f32) = (2, 0.94);
/// How long a headless game sleeps while it waits for the other side.
const REST: Duration = Duration::from_millis(2);

/// Hosts or joins a match, for as long as it exists.
#[derive(Resource)]
pub struct Link {
    socket: Arc<Socket>,
    /// The host's.
    address: SocketAddr,
    end: End,
    seat: Seat,
    max_steps: u64,
    /// The local player's input.
    pub stick: Stick,
    stage: Stage,
    last_sent: Option<Instant>,
    /// Why a guest did not get a match, while the host waits on.
    notice: Option<String>,
}

/// What only one end has.
enum End {
    Host(Admission),
    Guest(Option<Password>),
}

enum Stage {
    Listening,
    Calling(Call),
    Met(Box<NetMatch>),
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

impl Link {
    /// Listens on `PORT` or `IP:PORT`. The match will have the rules and the seed that the app has then.
    pub fn host(address: &str, policy: Policy, seat: Seat, max_steps: u64) -> Result<Self, String> {
        Self::new(address::listen(address)?, End::Host(Admission::new(policy)), seat, max_steps)
    }

    /// Calls `HOST` or `HOST:PORT`. The password is used if the host asks for one.
    pub fn join(address: &str, password: Option<Password>, seat: Seat, max_steps: u64) -> Result<Self, String> {
        Self::new(address::dial(address)?, End::Guest(password), seat, max_steps)
    }

    fn new((socket, address): (UdpSocket, SocketAddr), end: End, seat: Seat, max_steps: u64) -> Result<Self, String> {
        let (socket, stage) = (Arc::new(Socket::new(socket).map_err(|cause| cause.to_string())?), Stage::Listening);
        let mut link =
            Self { socket, address, end, seat, max_steps, stick: default(), stage, last_sent: None, notice: None };
        link.begin_again();
        Ok(link)
    }

    /// The side that is played here.
    pub fn side(&self) -> Side {
        if self.role() == Role::Host { Side::Left } else { Side::Right }
    }

    fn net_match(&self) -> Option<&NetMatch> {
        if let Stage::Met(net_match) = &self.stage { Some(net_match) } else { None }
    }

    /// The round trip in milliseconds, once it has been measured.
    pub fn ping(&self) -> Option<u128> {
        self.net_match()?.ping()
    }

    /// Whether the match is stalled, waiting for the other player's packets.
    pub fn is_held_up(&self) -> bool {
        self.net_match().is_some_and(|net_match| net_match.end.is_none() && net_match.idle() > STALL_NOTICE_AFTER)
    }

    /// The result, once the other player has confirmed it or timed out.
    pub fn result(&self) -> Option<Report> {
        let net_match =
            self.net_match().filter(|net_match| net_match.their_end.is_some() || net_match.idle() > TIMEOUT)?;
        Some(net_match.end.as_ref()?.report())
    }

    fn attempt(world: &mut World, work: impl FnOnce(&mut Self, &mut World) -> Result<bool, LinkError>) -> bool {
        let outcome = world
            .try_resource_scope(|world, mut link: Mut<Self>| work(&mut link, world).map_err(|error| link.fail(error)));
        outcome == Some(Ok(true))
    }

    fn fail(&mut self, error: LinkError) {
        let unstarted = self.net_match().is_none_or(|net_match| !net_match.started);
        self.send_goodbye(error == LinkError::Desync);
        let cause = match error {
            LinkError::Left => "The other player has left.".into(),
            LinkError::Lost => {
                format!("The other player was lost: nothing has come for {} seconds.", TIMEOUT.as_secs())
            }
            LinkError::Desync => "The two games no longer agree (a desync), so the match cannot go on.".into(),
            LinkError::Other(cause) => cause,
        };
        if self.role() == Role::Host && unstarted {
            (self.stage, self.notice) = (Stage::Listening, Some(cause));
        } else {
            self.stage = Stage::Failed(cause);
        }
    }

    fn send_goodbye(&self, desync: bool) {
        let Some(net_match) = self.net_match() else { return };
        let goodbye = match &net_match.end {
            Some(end) if !desync => Body::Done { fingerprint: end.fingerprint },
            _ => Body::Bye { desync },
        };
        (0..GOODBYE_REPEATS).for_each(|_| wire::send(&self.socket, net_match.peer, &goodbye));
    }

    fn poll(&mut self, world: &mut World) -> Result<(), LinkError> {
        for (from, received) in wire::receive(&self.socket) {
            self.handle_packet(world, from, received)?;
        }
        let repeated = match &mut self.stage {
            Stage::Calling(call) if call.since.elapsed() > CALLING => {
                let advice = "Check the address, that they are hosting, and that UDP gets through.";
                return Err(LinkError::Other(format!("Nobody answers at {}. {advice}", self.address)));
            }
            Stage::Calling(call) => Some((call.host, Body::Hello { max_steps: self.max_steps, proof: call.proof })),
            Stage::Met(net_match) => {
                net_match.poll(world)?;
                let end = net_match.end.as_ref().filter(|_| net_match.idle() < TIMEOUT);
                end.map(|end| (net_match.peer, Body::Done { fingerprint: end.fingerprint }))
            }
            Stage::Listening | Stage::Failed(_) => None,
        };
        if let Some((peer, body)) = repeated.filter(|_| self.last_sent.is_none_or(|then| then.elapsed() > REPEAT)) {
            wire::send(&self.socket, peer, &body);
            self.last_sent = Some(Instant::now());
        }
        Ok(())
    }

    fn handle_packet(&mut self, world: &World, from: Peer, received: Received) -> Result<(), LinkError> {
        let answer = |body| wire::send(&self.socket, from, &body);
        match (&mut self.stage, received) {
            (Stage::Listening, received) => return self.hear_caller(world, from, received),
            (Stage::Calling(call), received) if call.host == from => return self.hear_host(from, received),
            (Stage::Met(net_match), Received::Ours(body)) if net_match.peer == from => match body {
                Body::Hello { .. } => answer(Body::Welcome(net_match.terms)),
                Body::Ggrs(message) => net_match.deliver(message),
                Body::Done { fingerprint } => net_match.their_end = Some(fingerprint),
                Body::Bye { desync: true } => return Err(LinkError::Desync),
                Body::Bye { .. } if net_match.end.is_none() => return Err(LinkError::Left),
                _ => {}
            },
            // After the end, a caller is left to wait for the next match.
            (Stage::Met(net_match), Received::Ours(Body::Hello { .. }) | Received::Foreign { hello: true, .. })
                if net_match.started && net_match.end.is_none() =>
            {
                answer(Body::Refusal(Reason::Busy));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Connection for Link {
    fn role(&self) -> Role {
        if matches!(self.end, End::Host(_)) { Role::Host } else { Role::Guest }
    }

    fn address(&self) -> SocketAddr {
        self.address
    }

    fn pace(&self) -> f32 {
        if self.net_match().is_some_and(|net_match| net_match.end.is_none() && net_match.lead() >= EASING.0) {
            EASING.1
        } else {
            1.0
        }
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    fn caller(&self) -> Option<SocketAddr> {
        if let (End::Host(admission), Stage::Listening) = (&self.end, &self.stage) { admission.caller() } else { None }
    }

    fn answer(&mut self, caller: SocketAddr, accept: bool) {
        if let End::Host(admission) = &mut self.end {
            admission.answer(caller, accept);
        }
    }

    fn is_on_hold(&self) -> bool {
        matches!(&self.stage, Stage::Calling(call) if call.is_on_hold)
    }

    fn failure(&self) -> Option<&str> {
        if let Stage::Failed(cause) = &self.stage { Some(cause) } else { None }
    }

    fn begin_again(&mut self) {
        self.send_goodbye(false);
        self.notice = None;
        let host = Peer { route: Route { remote: self.address, local: None }, token: fastrand::u64(..) };
        self.stage = match self.role() {
            Role::Host => Stage::Listening,
            Role::Guest => Stage::Calling(Call::new(host)),
        };
    }

    fn tick(world: &mut World) -> bool {
        Self::attempt(world, |link, world| match &mut link.stage {
            Stage::Met(net_match) if net_match.started => net_match.tick(world, link.stick),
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
            if link.net_match().is_some_and(|net_match| net_match.end.is_some()) || app.world().resource::<Stalled>().0
            {
                std::thread::sleep(REST);
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send_goodbye(false);
    }
}
