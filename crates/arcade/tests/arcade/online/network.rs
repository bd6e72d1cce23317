//! A host and a guest on two machines, which are network namespaces joined by a cable and to nothing else.

use super::Peer;
use crate::Home;
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

const MISSING: &str = "this test needs ip, nsenter and unshare, and the right to make a user namespace";
/// The host has two addresses of each family. Left to itself, the system answers from the same one every time.
const HOST: [&str; 4] = ["192.0.2.1/24", "192.0.2.2/24", "2001:db8::1/64 nodad", "2001:db8::2/64 nodad"];
const GUEST: [&str; 2] = ["192.0.2.9/24", "2001:db8::9/64 nodad"];

/// The process that keeps a namespace in being.
struct Machine(Child);

impl Machine {
    fn new(mut unshare: Command) -> Self {
        unshare.args(["--net", "sh", "-c", "echo ready && exec cat"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut machine = Self(unshare.spawn().expect(MISSING));
        let mut line = String::new();
        BufReader::new(machine.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, "ready\n", "{MISSING}");
        machine
    }

    fn enter(&self) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--net", "--preserve-credentials", "--target", &self.0.id().to_string()]);
        command
    }

    fn ip(&self, arguments: &str) {
        assert!(self.enter().arg("ip").args(arguments.split(' ')).status().expect(MISSING).success(), "ip {arguments}");
    }

    /// A headless arcade. An empty password is none.
    fn arcade(&self, home: &Home, arguments: &str, password: &str) -> Peer {
        let (arcade, mut command) = (home.arcade(&format!("volleyball --headless {arguments}")), self.enter());
        command.arg(arcade.get_program()).args(arcade.get_args());
        command
            .envs(arcade.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .env("CAROM_PASSWORD", password);
        Peer::spawn(command)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The host's machine and the guest's.
fn machines() -> [Machine; 2] {
    let mut unshare = Command::new("unshare");
    unshare.arg("--map-root-user");
    let host = Machine::new(unshare);
    let mut unshare = host.enter();
    unshare.arg("unshare");
    let guest = Machine::new(unshare);
    host.ip(&format!("link add cable type veth peer name cable netns {}", guest.0.id()));
    for (machine, addresses) in [(&host, &HOST[..]), (&guest, &GUEST)] {
        addresses.iter().for_each(|address| machine.ip(&format!("address add dev cable {address}")));
        ["lo", "cable"].iter().for_each(|link| machine.ip(&format!("link set {link} up")));
    }
    [host, guest]
}

#[test]
fn a_host_with_several_addresses_answers_from_the_one_that_was_called() {
    let (home, [here, there]) = (Home::new(), machines());
    for (listen, call) in [
        ("7460", "192.0.2.1"),
        ("7460", "192.0.2.2"),
        ("[::]:7460", "2001:db8::1"),
        ("[::]:7460", "2001:db8::2"),
        ("[::]:7460", "192.0.2.2"),
    ] {
        let host = here.arcade(&home, &format!("--host {listen} --steps 30"), "sesame");
        let guest = there.arcade(&home, &format!("--join {call}"), "sesame");
        assert_eq!(guest.finish().expect(call), host.finish().unwrap());
    }
}

#[test]
fn a_headless_host_without_a_password_takes_callers_from_its_own_machine_only() {
    let (home, [here, there]) = (Home::new(), machines());
    for own_address in ["127.0.0.1", "192.0.2.1"] {
        let mut host = here.arcade(&home, "--host 7460 --steps 30", "");
        assert!(host.line().starts_with("waiting"));
        for password in ["", "sesame"] {
            let error = there.arcade(&home, "--join 192.0.2.1", password).finish().unwrap_err();
            assert!(error.contains("only from its own machine"), "{error}");
        }
        assert!(host.line().contains("192.0.2.9 was turned away"));
        let guest = here.arcade(&home, &format!("--join {own_address}"), "");
        assert_eq!(guest.finish().unwrap(), host.finish().unwrap());
    }
}
