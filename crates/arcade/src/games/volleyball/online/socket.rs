//! A UDP socket that answers from the address at which it was called.
//!
//! Otherwise a host with several addresses answers from whichever the system prefers, and the guest, or a router on the
//! way, drops the answer as a stranger's.

use super::wire::Route;
use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use std::{
    io::{self, IoSliceMut},
    net::UdpSocket,
};

/// The largest that UDP carries. The system may join several packets into one of this size.
const BUFFER_BYTES: usize = 1 << 16;
/// A flood is read a part at a time, so that the game goes on.
const READS_AT_A_TIME: usize = 512;

pub struct Socket {
    udp: UdpSocket,
    state: UdpSocketState,
}

impl Socket {
    /// It never blocks.
    pub fn new(udp: UdpSocket) -> io::Result<Self> {
        Ok(Self { state: UdpSocketState::new((&udp).into())?, udp })
    }

    pub fn send(&self, route: Route, contents: &[u8]) -> io::Result<()> {
        // Some systems refuse an address on a socket that is connected.
        if self.udp.peer_addr().is_ok() {
            return self.udp.send(contents).map(drop);
        }
        let packet =
            Transmit { destination: route.remote, src_ip: route.local, contents, ecn: None, segment_size: None };
        self.state.try_send((&self.udp).into(), &packet)
    }

    /// Passes on each packet that has arrived.
    pub fn receive(&self, mut take: impl FnMut(Route, &[u8])) {
        let (mut buffer, mut meta) = (vec![0; BUFFER_BYTES], [RecvMeta::default()]);
        for _ in 0..READS_AT_A_TIME {
            match self.state.recv((&self.udp).into(), &mut [IoSliceMut::new(&mut buffer)], &mut meta) {
                Ok(1..) => {
                    let [RecvMeta { addr, dst_ip, len, stride, .. }] = meta;
                    let route = Route { remote: addr, local: dst_ip };
                    buffer[..len].chunks(stride.max(1)).for_each(|packet| take(route, packet));
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                // An ICMP error for an earlier packet.
                _ => {}
            }
        }
    }
}
