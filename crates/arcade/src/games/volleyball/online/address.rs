//! From what people type to a socket.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

/// The port of an address that has none.
pub const USUAL_PORT: u16 = 7460;

/// Listens on `PORT` of every IPv4 interface, or on `IP:PORT`.
pub fn listen(text: &str) -> Result<(UdpSocket, SocketAddr), String> {
    let text = text.trim();
    let everywhere = |port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port));
    let address = text.parse().map(everywhere).or_else(|_| text.parse());
    let address = address.map_err(|_| format!("{text:?} is not a port from 0 to 65535, or IP:PORT"))?;
    let socket = UdpSocket::bind(address).and_then(|socket| Ok((socket.local_addr()?, socket)));
    socket
        .map(|(address, socket)| (socket, address))
        .map_err(|cause| format!("cannot listen on {address}: {}", cause.kind()))
}

/// A socket that hears from nobody but the host at `HOST` or `HOST:PORT`.
pub fn dial(text: &str) -> Result<(UdpSocket, SocketAddr), String> {
    let host = resolve(text.trim())?;
    let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((own, 0)).and_then(|socket| socket.connect(host).map(|()| (socket, host)));
    socket.map_err(|cause| format!("cannot reach {host}: {}", cause.kind()))
}

fn resolve(text: &str) -> Result<SocketAddr, String> {
    let unbracketed = |name| str::trim_matches(name, ['[', ']']);
    let (name, port) = match text.rsplit_once(':') {
        Some((name, port)) if unbracketed(text).parse::<IpAddr>().is_err() => (name, port.parse().unwrap_or(0)),
        _ => (text, USUAL_PORT),
    };
    // A bare number would be taken for an address of 32 bits.
    if port == 0 || name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{text:?} is not an address, such as 192.168.1.20:{USUAL_PORT}"));
    }
    // A host listens on IPv4 unless told otherwise.
    let found = (unbracketed(name), port).to_socket_addrs().into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    found.ok_or_else(|| format!("cannot find a machine called {name:?}"))
}
