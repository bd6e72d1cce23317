//! From a guest's first packet to a match, or to a refusal.

use super::{
    End, Link, Stage,
    admission::Verdict,
    net_match::{LinkError, NetMatch},
    password::Proof,
    wire::{self, Body, Peer, Reason, Received, Terms, Version},
};
use crate::{
    files::tell,
    games::volleyball::Setup,
    rules::{prelude::*, session::Session},
};
use std::time::Instant;

/// A guest's call, until the host takes or refuses it.
pub struct Call {
    pub host: Peer,
    /// When it began, or was last put on hold.
    pub since: Instant,
    pub is_on_hold: bool,
    pub proof: Option<Proof>,
}

impl Call {
    pub fn new(host: Peer) -> Self {
        Self { host, since: Instant::now(), is_on_hold: false, proof: None }
    }
}

fn mismatch(theirs: Version) -> String {
    format!("different version of the arcade. Theirs has {theirs}; this one has {}.", Version::OURS)
}

impl Link {
    fn meet(&mut self, peer: Peer, terms: Terms) -> Result<(), LinkError> {
        self.stage = Stage::Met(Box::new(NetMatch::new(self.socket.clone(), peer, terms, self.side(), self.seat)?));
        self.notice = None;
        Ok(())
    }

    /// What a waiting host does with a packet.
    pub(super) fn hear_caller(&mut self, world: &World, from: Peer, received: Received) -> Result<(), LinkError> {
        let End::Host(admission) = &mut self.end else { return Ok(()) };
        let answer = |body| {
            wire::send(&self.socket, from, &body);
            Ok(())
        };
        let caller = from.route.remote.ip().to_canonical();
        let (reason, why) = match received {
            Received::Foreign { version, hello: true } => (Reason::Busy, format!("for a {}", mismatch(version))),
            Received::Ours(Body::Hello { max_steps, proof }) => match admission.consider(from, proof) {
                Verdict::Admit => {
                    let (rules, seed) = (world.resource::<Setup>().rules, world.resource::<Session>().seed);
                    let terms = Terms { rules, seed, max_steps: max_steps.min(self.max_steps) };
                    answer(Body::Welcome(terms))?;
                    tell(format_args!("playing with {caller}"));
                    return self.meet(from, terms);
                }
                Verdict::Hold => return answer(Body::Hold),
                Verdict::Challenge(challenge) => return answer(Body::Challenge(challenge)),
                Verdict::Refuse(reason @ Reason::Remote) => {
                    (reason, "as another machine. To let it in, give both sides a password.".into())
                }
                Verdict::Refuse(reason @ Reason::Password) => (reason, "for a wrong password.".into()),
                Verdict::Refuse(reason) => return answer(Body::Refusal(reason)),
            },
            _ => return Ok(()),
        };
        self.notice = Some(format!("{caller} was turned away {why}"));
        answer(Body::Refusal(reason))
    }

    /// What a calling guest does with a packet.
    pub(super) fn hear_host(&mut self, from: Peer, received: Received) -> Result<(), LinkError> {
        let (Stage::Calling(call), End::Guest(password)) = (&mut self.stage, &self.end) else { return Ok(()) };
        let fail = |cause: &str| Err(LinkError::Other(cause.into()));
        match received {
            Received::Ours(Body::Welcome(terms)) => return self.meet(from, terms),
            Received::Ours(Body::Hold) => {
                call.since = Instant::now();
                call.is_on_hold = true;
            }
            Received::Ours(Body::Challenge(challenge)) => match password {
                Some(password) => call.proof = Some(password.prove(challenge)),
                None => return fail("The host asks for a password. Give it with --password or CAROM_PASSWORD."),
            },
            Received::Ours(Body::Refusal(reason)) => {
                return fail(match reason {
                    Reason::Busy => "The host is in a match already.",
                    Reason::Declined => "The host has refused the call.",
                    Reason::Remote => "The host takes callers only from its own machine, unless both give a password.",
                    Reason::Password => "The password is wrong.",
                });
            }
            Received::Foreign { version, .. } => return fail(&format!("The host has a {}", mismatch(version))),
            Received::Ours(_) => {}
        }
        Ok(())
    }
}
