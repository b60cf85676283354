//! Full rooms on one core, with real sockets on loopback, beside a plain broadcast on the same stack.
//! Run it with `cargo bench --bench relay [-- SECONDS [ROOMS...]]`. It needs Linux and two cores.

mod broadcast;
mod players;

use players::Tally;
use std::io::{BufRead, BufReader};
use std::process::{self, Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};
use tokio::runtime;
use tokio::task::LocalSet;
use tokio::time::{Instant, sleep_until};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// From the last room's start to the measuring, which covers the countdown.
const WARM_UP: Duration = Duration::from_secs(3);
/// Of IPv4, and of TCP with timestamps. Each message is a packet of its own.
const PACKET_HEADER_BYTES: usize = 52;

fn main() {
    let runtime = runtime::Builder::new_current_thread().enable_all().build().unwrap();
    if env::args().any(|argument| argument == "broadcast") {
        return LocalSet::new().block_on(&runtime, broadcast::serve());
    }
    let numbers: Vec<usize> = env::args().filter_map(|argument| argument.parse().ok()).collect();
    let seconds = numbers.first().copied().unwrap_or(10);
    let sizes = numbers.get(1..).filter(|sizes| !sizes.is_empty()).unwrap_or(&[25, 250]);
    let pinned = Command::new("taskset").args(["-cp", "1", &process::id().to_string()]).output();
    assert!(pinned.is_ok_and(|pinned| pinned.status.success()), "this needs taskset and two cores");

    println!(
        "| Server | Rooms | Bundles under a tick late | 99th percentile | CPU | Peak memory | Players' CPU |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut traffic = String::new();
    for &rooms in sizes {
        for (name, start) in
            [("Relay", Server::relay as fn() -> Server), ("Plain broadcast", Server::broadcast)]
        {
            let server = start();
            let (mut tally, shares) = LocalSet::new().block_on(&runtime, measure(&server, rooms, seconds));
            let (in_time, slowest) = tally.lateness();
            println!(
                "| {name} | {rooms} | {:.2}% | {slowest:.1} ms | {:.0}% | {:.0} MB | {:.0}% |",
                in_time * 100.0,
                shares[0] * 100.0,
                server.peak_megabytes(),
                shares[1] * 100.0,
            );
            // A load that has fallen behind would flatter the server.
            let sent = tally.inputs as f64 / (rooms * 4 * 60 * seconds) as f64;
            if sent < 0.99 {
                println!("The players could send only {:.0}% of their inputs.", sent * 100.0);
            }
            if traffic.is_empty() {
                traffic = describe_traffic(&tally, rooms * 4 * seconds);
            }
        }
    }
    println!("\n{traffic}");
}

/// Also returns the shares of a core that the server and the players took.
async fn measure(server: &Server, rooms: usize, seconds: usize) -> (Tally, [f64; 2]) {
    let seated = players::seat(&server.host, rooms).await;
    let start = Instant::now() + WARM_UP;
    let window = start..start + Duration::from_secs(seconds as u64);
    let playing = tokio::task::spawn_local(players::play(seated, window.clone()));
    let processes = [server.process.id(), process::id()];
    sleep_until(window.start).await;
    let before = processes.map(cpu_seconds);
    sleep_until(window.end).await;
    let shares = [0, 1].map(|process| (cpu_seconds(processes[process]) - before[process]) / seconds as f64);
    (playing.await.unwrap(), shares)
}

fn describe_traffic(tally: &Tally, player_seconds: usize) -> String {
    let mut table =
        "| Bytes a second for each player | WebSocket | With TCP and IP |\n|---|--:|--:|".to_owned();
    for (way, flow) in [("To the relay", tally.up), ("From the relay", tally.down)] {
        let on_the_wire = flow.bytes + flow.messages * PACKET_HEADER_BYTES;
        table += &format!("\n| {way} | {} | {} |", flow.bytes / player_seconds, on_the_wire / player_seconds);
    }
    table
}

/// In the program and in the system, whose clock ticks 100 times a second.
fn cpu_seconds(process: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

/// A process that has the first core to itself.
struct Server {
    process: Child,
    host: String,
}

impl Server {
    /// It has its usual limits. Each room comes from an address of its own, as if through a proxy.
    fn relay() -> Self {
        Self::start(&[
            env!("CARGO_BIN_EXE_hulldown"),
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--proxy",
            "127.0.0.1",
        ])
    }

    fn broadcast() -> Self {
        Self::start(&[env::current_exe().unwrap().to_str().unwrap(), "broadcast"])
    }

    fn start(command: &[&str]) -> Self {
        let mut process =
            Command::new("taskset").args(["-c", "0"]).args(command).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, host: line.split_once("http://").unwrap().1.into() }
    }

    fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        peak.parse::<f64>().unwrap() * 1024.0 / 1e6
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
