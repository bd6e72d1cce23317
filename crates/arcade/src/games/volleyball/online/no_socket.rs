//! Stands in for `socket.rs` in a browser, which has no sockets.

use super::wire::Route;
use std::{io, net::UdpSocket};

pub enum Socket {}

impl Socket {
    pub fn new(_: UdpSocket) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn send(&self, _: Route, _: &[u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn receive(&self, _: impl FnMut(Route, &[u8])) {
        match *self {}
    }
}
