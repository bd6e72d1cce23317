//! One match between two arcades, after the handshake.

use super::{
    Rollback,
    socket::Socket,
    wire::{self, Body, Peer, Terms},
};
use crate::{
    games::volleyball::{Input, SCREEN, Seat, Setup, Side, Stick, ask_bots},
    rules::{
        prelude::*,
        replay::GameSnapshot,
        session::{self, HZ, Session},
    },
};
use bevy_ggrs::ggrs::{
    DesyncDetection, Frame, GgrsError, GgrsEvent, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};
use std::{
    sync::{Arc, Mutex, mpsc},
    time::{Duration, Instant},
};

/// The most steps that are run on a prediction of the other player's input. The game waits beyond that.
const MAX_PREDICTION: usize = 16;
/// A person's input is held back for this many steps, too few to feel, which makes rollbacks shorter.
/// Bots get no delay: they correct their course in every step, and would oscillate.
const INPUT_DELAY: usize = 2;
/// Steps between comparisons of the two games.
const CHECK_EVERY: u32 = 30;
/// A match that makes no progress for this long is disconnected.
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// Why a match ended early.
#[derive(Clone, PartialEq)]
pub enum LinkError {
    Left,
    Lost,
    Desync,
    Other(String),
}

impl From<GgrsError> for LinkError {
    fn from(cause: GgrsError) -> Self {
        Self::Other(cause.to_string())
    }
}

/// The socket as GGRS sees it: only its own messages, from the peer.
struct Channel {
    socket: Arc<Socket>,
    peer: Peer,
    inbox: Mutex<mpsc::Receiver<Message>>,
}

impl NonBlockingSocket<()> for Channel {
    fn send_to(&mut self, message: &Message, (): &()) {
        wire::send(&self.socket, self.peer, &Body::Ggrs(message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.inbox.get_mut().into_iter().flat_map(|inbox| inbox.try_iter()).map(|message| ((), message)).collect()
    }
}

pub struct NetMatch {
    pub peer: Peer,
    pub terms: Terms,
    side: Side,
    seat: Seat,
    session: P2PSession<Rollback>,
    inbox: mpsc::Sender<Message>,
    pub started: bool,
    /// Our input for the next frame, once it is chosen.
    chosen: Option<Stick>,
    /// The steps that are confirmed, and when that last grew.
    progress: (u64, Instant),
    /// The end of the match, and the fingerprint that the peer has there.
    pub end: Option<Arc<GameSnapshot>>,
    pub their_end: Option<u64>,
}

impl NetMatch {
    pub fn new(socket: Arc<Socket>, peer: Peer, terms: Terms, side: Side, seat: Seat) -> Result<Self, LinkError> {
        let (inbox, queue) = mpsc::channel();
        let session = SessionBuilder::new()
            .with_fps(HZ as usize)?
            .with_max_prediction_window(MAX_PREDICTION)
            .with_input_delay(if seat == Seat::Person { INPUT_DELAY } else { 0 })
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECK_EVERY })
            // GGRS would play on without the peer; `poll` ends the match first.
            .with_disconnect_timeout(10 * TIMEOUT)
            .add_player(PlayerType::Local, side as usize)?
            .add_player(PlayerType::Remote(()), side.other() as usize)?
            .start_p2p_session(Channel { socket, peer, inbox: Mutex::new(queue) })?;
        let progress = (0, Instant::now());
        Ok(Self {
            peer,
            terms,
            side,
            seat,
            session,
            inbox,
            started: false,
            chosen: None,
            progress,
            end: None,
            their_end: None,
        })
    }

    pub fn deliver(&mut self, message: Message) {
        let furthest = self.session.current_frame() + (MAX_PREDICTION + 2 * INPUT_DELAY + 1) as Frame;
        if wire::is_harmless(&message, furthest) {
            self.inbox.send(message).ok();
        }
    }

    /// The round trip in milliseconds, once it has been measured.
    pub fn ping(&self) -> Option<u128> {
        self.session.network_stats(self.side.other() as usize).ok().map(|stats| stats.ping)
    }

    /// How many steps we are ahead of the peer.
    pub fn lead(&self) -> i32 {
        self.session.frames_ahead()
    }

    /// How long it has made no progress.
    pub fn idle(&self) -> Duration {
        self.progress.1.elapsed()
    }

    /// Polls GGRS, and starts the game once the session is synchronised.
    pub fn poll(&mut self, world: &mut World) -> Result<(), LinkError> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { .. } => return Err(LinkError::Desync),
                GgrsEvent::Disconnected { .. } if self.end.is_none() => return Err(LinkError::Lost),
                _ => {}
            }
        }
        if !self.started && self.session.current_state() == SessionState::Running {
            let mut seats = [Seat::Person; 2];
            seats[self.side as usize] = self.seat;
            world.insert_resource(Setup { rules: self.terms.rules, seats, drop_in: false });
            world.resource_mut::<Session>().seed = self.terms.seed;
            world.resource_mut::<NextState<_>>().set(SCREEN);
            (self.started, self.progress.1) = (true, Instant::now());
        }
        match (&self.end, self.their_end) {
            (Some(ours), Some(theirs)) if ours.fingerprint != theirs => Err(LinkError::Desync),
            (None, _) if self.idle() > TIMEOUT => Err(LinkError::Lost),
            _ => Ok(()),
        }
    }

    /// Runs the next step and any rollback before it, and returns whether it could. `stick` is the person's.
    pub fn tick(&mut self, world: &mut World, stick: Stick) -> Result<bool, LinkError> {
        if self.end.is_some() {
            // The match is over, so the ball runs on without rollback. The two sides may differ here.
            world.insert_resource(Input::default());
            session::step(world);
            return Ok(true);
        }
        if !world.contains_resource::<Rollback>() {
            Rollback::start(world).map_err(LinkError::Other)?;
        }
        let stick = match self.chosen {
            Some(chosen) => chosen,
            None if self.seat == Seat::Person => stick,
            None => ask_bots(world).0[self.side as usize],
        };
        let frame = self.session.current_frame();
        self.session.add_local_input(self.side as usize, stick)?;
        Rollback::handle_requests(world, self.session.advance_frame()?).map_err(LinkError::Other)?;
        let advanced = self.session.current_frame() > frame;
        self.chosen = Some(stick).filter(|_| !advanced);

        let confirmed = Rollback::confirm(world, self.session.confirmed_frame(), self.terms.max_steps);
        let Session { steps, outcome, .. } = &confirmed.session;
        if *steps > self.progress.0 {
            self.progress = (*steps, Instant::now());
        }
        if outcome.is_some() || *steps >= self.terms.max_steps {
            world.resource_mut::<Session>().outcome.get_or_insert_with(|| "Time is up".into());
            self.end = Some(confirmed);
        }
        Ok(advanced)
    }
}
