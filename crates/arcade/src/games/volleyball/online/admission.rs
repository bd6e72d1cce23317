//! Which caller a host lets in.

use super::{
    password::{Password, Proof},
    wire::{Peer, Reason, Route},
};
use std::{
    collections::VecDeque,
    hash::{BuildHasher, RandomState},
    net::SocketAddr,
    time::{Duration, Instant},
};

/// A caller who has been silent for this long has hung up.
const SILENCE: Duration = Duration::from_secs(3);
/// After a wrong password, no other is tried for this long, which makes guessing slow.
const GUESS_PAUSE: Duration = Duration::from_millis(500);
/// So many refusals are remembered, because a caller repeats itself until one gets through.
const REFUSALS_KEPT: usize = 64;

/// Whom a host takes.
pub enum Policy {
    /// Whoever the player accepts.
    Ask,
    /// Anyone on the same machine.
    ThisMachine,
    /// Anyone who has the password.
    Password(Password),
}

pub enum Verdict {
    Admit,
    /// The host has not decided.
    Hold,
    Challenge(u64),
    Refuse(Reason),
}

pub struct Admission {
    policy: Policy,
    /// The random key of the challenges.
    secret: RandomState,
    /// The caller whom the player is being asked about, and when they were last heard.
    asking: Option<(Peer, Instant)>,
    /// The guest whom the player has accepted. They need not ask again for another match.
    accepted: Option<SocketAddr>,
    refused: VecDeque<(Peer, Reason)>,
    last_wrong_guess: Option<Instant>,
}

impl Admission {
    pub fn new(policy: Policy) -> Self {
        let (secret, refused) = Default::default();
        Self { policy, secret, asking: None, accepted: None, refused, last_wrong_guess: None }
    }

    pub fn consider(&mut self, caller: Peer, proof: Option<Proof>) -> Verdict {
        if let Some(&(_, reason)) = self.refused.iter().find(|(peer, _)| *peer == caller) {
            return Verdict::Refuse(reason);
        }
        match &self.policy {
            Policy::ThisMachine if is_from_this_machine(caller.route) => Verdict::Admit,
            Policy::ThisMachine => Verdict::Refuse(Reason::Remote),
            Policy::Ask if self.accepted == Some(caller.route.remote) => {
                self.asking = None;
                Verdict::Admit
            }
            Policy::Ask => {
                // Other callers wait their turn, so that the question does not change under the player's hand.
                if self.caller().is_none_or(|address| address == caller.route.remote) {
                    self.asking = Some((caller, Instant::now()));
                }
                Verdict::Hold
            }
            Policy::Password(password) => {
                let challenge = self.secret.hash_one((caller.route.remote, caller.token));
                let Some(proof) = proof.filter(|proof| proof.challenge == challenge) else {
                    return Verdict::Challenge(challenge);
                };
                if self.last_wrong_guess.is_some_and(|then| then.elapsed() < GUESS_PAUSE) {
                    Verdict::Hold
                } else if password.accepts(proof) {
                    // A proof that was overheard is of no use for the next match.
                    self.secret = RandomState::new();
                    Verdict::Admit
                } else {
                    self.last_wrong_guess = Some(Instant::now());
                    self.refuse(caller, Reason::Password);
                    Verdict::Refuse(Reason::Password)
                }
            }
        }
    }

    /// Whom the player should accept or refuse.
    pub fn caller(&self) -> Option<SocketAddr> {
        self.asking.filter(|(_, heard)| heard.elapsed() < SILENCE).map(|(peer, _)| peer.route.remote)
    }

    /// The caller learns of it at their next call.
    pub fn answer(&mut self, caller: SocketAddr, accept: bool) {
        match self.asking.take_if(|(peer, _)| peer.route.remote == caller) {
            Some(_) if accept => self.accepted = Some(caller),
            Some((peer, _)) => self.refuse(peer, Reason::Declined),
            None => {}
        }
    }

    fn refuse(&mut self, caller: Peer, reason: Reason) {
        self.refused.push_front((caller, reason));
        self.refused.truncate(REFUSALS_KEPT);
    }
}

/// A caller who forges one of this machine's addresses never gets the answer, and so cannot play.
fn is_from_this_machine(route: Route) -> bool {
    let remote = route.remote.ip().to_canonical();
    remote.is_loopback() || route.local.is_some_and(|local| local.to_canonical() == remote)
}
