//! The packets: a [`Head`], a [`Body`], and a CRC-32 of both.

use super::{password::Proof, socket::Socket};
use crate::games::volleyball::{self, Rules};
use bevy_carom::carom::SIMULATION_VERSION;
use bevy_ggrs::ggrs::{Frame, Message};
use serde::{Deserialize, Serialize};
use std::{
    fmt,
    net::{IpAddr, SocketAddr},
};

const MARK: [u8; 4] = *b"CRMV";
/// Far above the largest packet that is sent.
const MAX_BYTES: usize = 1200;

/// All that two arcades must have in common.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub struct Version {
    protocol: u32,
    rules: u32,
    simulation: u32,
}

impl Version {
    pub const OURS: Self = Self { protocol: 2, rules: volleyball::VERSION, simulation: SIMULATION_VERSION };
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "protocol {}, rules {}, simulation {}", self.protocol, self.rules, self.simulation)
    }
}

/// This and the place of [`Body::Hello`] never change, so that any two versions can tell that they differ.
#[derive(Serialize, Deserialize)]
struct Head {
    mark: [u8; 4],
    version: Version,
    /// Chosen at random by the guest, for one match.
    token: u64,
}

/// What the host decides.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct Terms {
    pub rules: Rules,
    pub seed: u64,
    pub max_steps: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Body {
    Hello {
        max_steps: u64,
        /// The answer to a [`Body::Challenge`].
        proof: Option<Proof>,
    },
    Welcome(Terms),
    Refusal(Reason),
    Ggrs(Message),
    /// The sender has played to the end.
    Done {
        fingerprint: u64,
    },
    Bye {
        desync: bool,
    },
    /// The host has not decided yet.
    Hold,
    /// The host wants its password.
    Challenge(u64),
}

/// Why a host refuses a caller.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub enum Reason {
    /// It has a guest already. This is also sent to another version, which reads only the [`Head`].
    Busy,
    Declined,
    Remote,
    Password,
}

/// The way between two arcades.
#[derive(Clone, Copy)]
pub struct Route {
    pub remote: SocketAddr,
    /// Which of this machine's addresses the other arcade sends to, if that is known.
    pub local: Option<IpAddr>,
}

/// The other arcade, in one match.
#[derive(Clone, Copy)]
pub struct Peer {
    pub route: Route,
    pub token: u64,
}

impl PartialEq for Peer {
    fn eq(&self, other: &Self) -> bool {
        (self.route.remote, self.token) == (other.route.remote, other.token)
    }
}

pub enum Received {
    Ours(Body),
    Foreign { version: Version, hello: bool },
}

/// A packet that cannot be sent is as good as lost, which the protocol allows for.
pub fn send(socket: &Socket, to: Peer, body: &Body) {
    let head = Head { mark: MARK, version: Version::OURS, token: to.token };
    let Ok(mut bytes) = bincode::serialize(&(head, body)) else { return };
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    socket.send(to.route, &bytes).ok();
}

/// The well-formed packets that have arrived.
pub fn receive(socket: &Socket) -> Vec<(Peer, Received)> {
    let mut received = Vec::new();
    socket.receive(|route, packet| received.extend(parse(packet, route)));
    received
}

fn parse(packet: &[u8], route: Route) -> Option<(Peer, Received)> {
    let (bytes, &checksum) = packet.split_last_chunk()?;
    let (head, kind): (Head, u32) = bincode::deserialize(bytes).ok()?;
    if packet.len() > MAX_BYTES || head.mark != MARK || crc32fast::hash(bytes) != u32::from_le_bytes(checksum) {
        return None;
    }
    let received = match head.version {
        Version::OURS => Received::Ours(bincode::deserialize::<(Head, Body)>(bytes).ok()?.1),
        version => Received::Foreign { version, hello: kind == 0 },
    };
    Some((Peer { route, token: head.token }, received))
}

/// Whether GGRS can be given a message. It trusts its peer: it would allocate whatever a run's length
/// says, and panic at a run that is cut short or at inputs from far beyond `last_frame`. Its fields are
/// private, so they are read from its bytes.
pub fn is_harmless(message: &Message, last_frame: Frame) -> bool {
    /// The tag of GGRS's input message.
    const INPUTS: u32 = 2;
    /// A length of two bytes, and a stick.
    const BYTES_PER_FRAME: u64 = 4;
    /// GGRS disconnects a peer before it would send more inputs than this.
    const MAX_FRAMES: u64 = 129;

    #[derive(Deserialize)]
    struct Inputs {
        _header: (u16, u32),
        players_gone: Vec<(bool, Frame)>,
        leaving: bool,
        start: Frame,
        _acknowledged: Frame,
        runs: Vec<u8>,
    }

    let Ok(bytes) = bincode::serialize(message) else { return false };
    if bincode::deserialize::<(u16, u32)>(&bytes).is_ok_and(|(_, kind)| kind != INPUTS) {
        return true;
    }
    let Ok(inputs) = bincode::deserialize::<Inputs>(&bytes) else { return false };
    let Some(frames) = unpacked_length(&inputs.runs).map(|length| length / BYTES_PER_FRAME) else { return false };
    // Leaving is said with a `Bye`.
    let staying = !inputs.leaving && inputs.players_gone.iter().all(|player| !player.0);
    staying && frames <= MAX_FRAMES && i64::from(inputs.start) + frames as i64 <= i64::from(last_frame) + 1
}

/// Each run opens with a number, seven bits to a byte. If odd, the rest of it is a bit to repeat and a
/// length; if even, it is the length of the bytes that follow.
fn unpacked_length(mut runs: &[u8]) -> Option<u64> {
    let mut total = 0;
    while !runs.is_empty() {
        let (number, rest) = match *runs {
            [low @ ..0x80, ref rest @ ..] => (usize::from(low), rest),
            [low, high @ ..0x80, ref rest @ ..] => (usize::from(low & 0x7f) | usize::from(high) << 7, rest),
            _ => return None,
        };
        let repeated = number & 1 == 1;
        let length = number >> if repeated { 2 } else { 1 };
        runs = if repeated { rest } else { rest.get(length..)? };
        total += length as u64;
    }
    Some(total)
}
