//! Online volleyball, between two processes.

mod callers;
#[cfg(target_os = "linux")]
mod network;
mod relay;
mod rollback;

use crate::{Home, command_line::report};
use relay::{Fate, Relay};
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read},
    net::{SocketAddr, UdpSocket},
    process::{Child, ChildStderr, Command, Stdio},
};

/// Where a packet has its protocol's version, and where its body begins.
const PROTOCOL_AT: usize = 4;
const BODY_AT: usize = 24;

/// A headless arcade. It is stopped if a test fails.
pub struct Peer(Child, BufReader<ChildStderr>);

impl Peer {
    pub fn new(home: &Home, arguments: &str) -> Self {
        Self::spawn(home.arcade(&format!("volleyball --headless {arguments}")))
    }

    fn spawn(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let errors = BufReader::new(child.stderr.take().unwrap());
        Self(child, errors)
    }

    pub fn host(home: &Home, arguments: &str) -> (Self, SocketAddr) {
        let mut host = Self::new(home, &format!("--host 127.0.0.1:0 {arguments}"));
        let address = host.line().split_whitespace().last().unwrap().parse().unwrap();
        (host, address)
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        line
    }

    /// What it printed, or its error.
    pub fn finish(mut self) -> Result<Value, String> {
        let mut errors = String::new();
        self.1.read_to_string(&mut errors).unwrap();
        let result = serde_json::from_reader(self.0.stdout.take().unwrap());
        match self.0.wait().unwrap().code() {
            Some(0) => Ok(result.unwrap()),
            Some(1) => Err(errors),
            status => panic!("status {status:?}: {errors}"),
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Plays through a relay, and checks that both players and both of their replays have one result.
fn play(arguments: &str, fate: impl FnMut(&[u8], &mut fastrand::Rng) -> Fate + Send + 'static) -> Value {
    let home = Home::new();
    let (host, address) = Peer::host(&home, &format!("--record host.replay {arguments}"));
    let relay = Relay::new(address, fate);
    let guest = Peer::new(&home, &format!("--join {} --record guest.replay", relay.address));
    let results = [host.finish().unwrap(), guest.finish().unwrap()];
    println!("{} and {}", results[0], results[1]);
    let replays = ["host", "guest"].map(|name| report(&home, &format!("--replay {name}.replay")));
    assert!(results.iter().chain(&replays).all(|result| *result == results[0]), "{replays:?}");
    results[0].clone()
}

fn is_won(result: &Value) -> bool {
    result["score"].as_array().unwrap().contains(&json!(11))
}

/// A packet that has been changed and given a true checksum again.
fn forged(packet: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = packet[..packet.len() - 4].to_vec();
    change(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn bots_agree_on_some_points_over_a_rough_link() {
    let result = play("--bots person,2 --steps 1200", relay::rough);
    assert!(result["steps"] == 1200 && result["score"] != json!([0, 0]));
}

#[test]
#[ignore = "it takes minutes, nearly all of them spent waiting for packets"]
fn bots_agree_on_a_whole_match_over_a_rough_link() {
    assert!(is_won(&play("--seed 1", relay::rough)));
}

#[test]
fn a_whole_match_is_played_among_stray_and_malformed_packets() {
    let result = play("--rules classic --bots person,1", |packet, random| {
        let (at, byte) = (random.usize(..packet.len() - 4), random.u8(1..));
        let stray = match random.u8(..5) {
            0 => (0..random.usize(..1900)).map(|_| random.u8(..)).collect(),
            1 => [&packet[..at], &[packet[at] ^ byte], &packet[at + 1..]].concat(),
            2 => forged(packet, |bytes| bytes.truncate(at)),
            3 => forged(packet, |bytes| bytes[BODY_AT - 1] ^= byte),
            _ => packet.into(),
        };
        vec![(0, packet.into()), (0, stray)]
    });
    assert!(is_won(&result));
}

#[test]
fn inputs_that_ggrs_would_choke_on_are_ignored() {
    /// In a packet of GGRS's inputs: the two tags that say so, its first frame, and its runs with their length.
    const TAGS: [(usize, u8); 2] = [(BODY_AT, 3), (BODY_AT + 6, 2)];
    const START_AT: usize = BODY_AT + 29;
    const RUNS_AT: usize = START_AT + 8;

    let result = play("--steps 400", |packet, random| {
        if TAGS.iter().any(|&(at, tag)| packet.get(at) != Some(&tag)) {
            return vec![(0, packet.into())];
        }
        let hundreds_of_frames = [&[0xe0, 0x03][..], &[2, 0, 0, 0].repeat(60)].concat().repeat(3);
        let terabytes = [0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f];
        let runs = [&terabytes[..], &[0x80], &[0x7e, 1], &hundreds_of_frames];
        let choice = random.usize(..runs.len() + 3);
        let bad = forged(packet, |bytes| match runs.get(choice) {
            Some(runs) => drop(bytes.splice(RUNS_AT.., [&(runs.len() as u64).to_le_bytes(), *runs].concat())),
            None if choice == runs.len() => bytes[START_AT + 2] = 1,
            None if choice == runs.len() + 1 => bytes[START_AT - 1] = 1,
            None => bytes[RUNS_AT + 6] = 1,
        });
        vec![(0, bad), (0, packet.into())]
    });
    assert_eq!(result["steps"], 400);
}

#[test]
fn another_version_is_turned_away_and_the_host_waits_on() {
    let home = Home::new();
    let (mut host, address) = Peer::host(&home, "--steps 60");
    let relay = Relay::new(address, |packet, _| vec![(0, forged(packet, |bytes| bytes[PROTOCOL_AT] = 77))]);
    let error = Peer::new(&home, &format!("--join {}", relay.address)).finish().unwrap_err();
    for message in [error, host.line()] {
        assert!(message.contains("different version") && message.contains("protocol 77"), "{message}");
    }
    assert_eq!(Peer::new(&home, &format!("--join {address}")).finish().unwrap(), host.finish().unwrap());
}

#[test]
fn a_host_with_a_password_takes_only_a_caller_who_has_it_and_it_is_never_sent() {
    let home = Home::new();
    let (mut host, address) = Peer::host(&home, "--steps 60 --password sesame");
    for (flag, cause) in [("", "asks for a password"), ("--password barley", "password is wrong")] {
        let error = Peer::new(&home, &format!("--join {address} {flag}")).finish().unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(host.line().contains("127.0.0.1 was turned away"));
    let (sent, packets) = std::sync::mpsc::channel();
    let relay = Relay::new(address, move |packet, _| {
        sent.send(packet.to_vec()).ok();
        vec![(0, packet.into())]
    });
    let guest = Peer::new(&home, &format!("--join {} --password sesame", relay.address));
    assert_eq!(guest.finish().unwrap(), host.finish().unwrap());
    assert!(packets.try_iter().all(|packet| !packet.windows(6).any(|bytes| bytes == b"sesame")));
}

#[test]
fn a_bad_address_gets_status_2_and_its_cause() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    for (arguments, cause) in [
        (&*format!("--host {}", taken.local_addr().unwrap()), "address in use"),
        ("--host 127.0.0.1:0 --password=", "value is required"),
        ("--password sesame", "--host"),
        ("--host 70000", "not a port"),
        ("--join 7460", "not an address"),
        ("--join 127.0.0.1:port", "not an address"),
        ("--host 127.0.0.1:0 --join 127.0.0.1:0", "cannot be used with"),
    ] {
        Home::new().assert_refuses(&format!("volleyball --headless {arguments}"), cause);
    }
}
