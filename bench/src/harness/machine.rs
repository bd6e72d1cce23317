//! What a reader needs to repeat a run: hardware and versions.

use std::process::Command;
use std::{env, fs, thread};

use super::bench_path;

const PEER_CRATES: [&str; 4] = ["boxdd-sys", "boxddd-sys", "rapier2d", "rapier3d"];

pub fn describe() -> String {
    let unknown = || "unknown".to_owned();
    let processor = field("/proc/cpuinfo", "model name")
        .or_else(|| first_line("sysctl", &["-n", "machdep.cpu.brand_string"]))
        .unwrap_or_else(unknown);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let memory = memory_gib().map_or_else(String::new, |gib| format!("{gib:.0} GiB, "));
    let system = format!("{} {}", env::consts::OS, env::consts::ARCH);

    let rust = first_line("rustc", &["--version"]).unwrap_or_else(unknown);
    let c_compiler = env::var("CC").unwrap_or_else(|_| "cc".to_owned());
    let c = first_line(&c_compiler, &["--version"]).unwrap_or_else(unknown);
    let peers = peer_versions().unwrap_or_else(unknown);
    format!(
        "- Hardware: {processor}, {cores} logical cores, {memory}{system}\n\
         - Compilers: {rust}; {c}\n\
         - Peers: {peers}\n"
    )
}

fn field(path: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let line = text.lines().find(|line| line.starts_with(name))?;
    Some(line.split_once(':')?.1.trim().to_owned())
}

fn memory_gib() -> Option<f64> {
    let total = field("/proc/meminfo", "MemTotal")?;
    let kib: f64 = total.strip_suffix(" kB")?.parse().ok()?;
    Some(kib / (1024.0 * 1024.0))
}

fn first_line(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    text.lines().next().map(str::to_owned)
}

fn peer_versions() -> Option<String> {
    let lock = fs::read_to_string(bench_path("peers/Cargo.lock")).ok()?;
    let version = |name: &str| {
        let (_, rest) = lock.split_once(&format!("name = \"{name}\""))?;
        Some(format!("{name} {}", rest.split('"').nth(1)?))
    };
    let versions: Option<Vec<_>> = PEER_CRATES.into_iter().map(version).collect();
    Some(versions?.join(", "))
}
