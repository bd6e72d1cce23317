//! A bad network between a guest and a host, both on this machine.

use std::{
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// What becomes of a packet: the packets that arrive in its place, each after so many milliseconds.
pub type Fate = Vec<(u64, Vec<u8>)>;

/// 100 ms each way, give or take 20, which also changes their order. One in ten is lost.
pub fn rough(packet: &[u8], random: &mut fastrand::Rng) -> Fate {
    if random.u8(..10) == 0 { Vec::new() } else { vec![(random.u64(80..=120), packet.into())] }
}

/// It stops when it is dropped.
pub struct Relay {
    /// For the guest to join.
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
}

impl Relay {
    pub fn new(host: SocketAddr, mut fate: impl FnMut(&[u8], &mut fastrand::Rng) -> Fate + Send + 'static) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let relay = Self { address: socket.local_addr().unwrap(), stop: Arc::default() };
        let stop = relay.stop.clone();
        std::thread::spawn(move || {
            let (mut random, mut buffer) = (fastrand::Rng::with_seed(0), [0; 2000]);
            let (mut guest, mut flying) = (None, Vec::new());
            while !stop.load(Ordering::Relaxed) {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    guest = Some(from).filter(|&from| from != host).or(guest);
                    let to = if from == host { guest } else { Some(host) };
                    for (delay, packet) in fate(&buffer[..length], &mut random) {
                        flying.extend(to.map(|to| (Instant::now() + Duration::from_millis(delay), to, packet)));
                    }
                }
                for (_, to, packet) in flying.extract_if(.., |flight| flight.0 <= Instant::now()) {
                    socket.send_to(&packet, to).ok();
                }
            }
        });
        relay
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
