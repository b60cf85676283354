//! A relay inside the game, for friends on the local network.

use crate::relay::{Options, Server};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::OnceLock;
use std::{env, thread};

/// Holds the `ADDRESS:PORT` to listen on, in place of the machine's address on the local network.
const LISTEN_VARIABLE: &str = "HULLDOWN_LISTEN";
/// A browser keeps its medals by address and port, so guests are best given the same port each time.
const USUAL_PORT: u16 = 8417;
/// Beside the program, as in the release zips.
const PAGE_FOLDER: &str = "page";

/// Starts the relay, unless it is running, and returns its URL.
pub fn host_relay() -> Result<String, String> {
    static URL: OnceLock<String> = OnceLock::new();
    if let Some(url) = URL.get() {
        return Ok(url.clone());
    }
    let server = bind()?;
    let url = URL.get_or_init(|| server.url());
    let site = env::current_exe().ok().map(|program| program.with_file_name(PAGE_FOLDER));
    let options =
        Options { site: site.filter(|site| site.join("index.html").is_file()), ..Options::default() };
    thread::spawn(move || server.run(options));
    Ok(url.clone())
}

fn bind() -> Result<Server, String> {
    let bound = match env::var(LISTEN_VARIABLE) {
        Ok(text) => {
            let address = text.parse().ok().filter(|address: &SocketAddr| !address.ip().is_unspecified());
            Server::bind(address.ok_or(format!(
                "{LISTEN_VARIABLE} must be this computer's address and a port, such as 192.168.1.5:{USUAL_PORT}."
            ))?)
        }
        Err(_) => {
            let ip = local_address().ok_or(format!(
                "This computer is not on a local network. Join one, or name its address in {LISTEN_VARIABLE}."
            ))?;
            Server::bind((ip, USUAL_PORT).into()).or_else(|_| Server::bind((ip, 0).into()))
        }
    };
    bound.map_err(|cause| format!("The room cannot be opened to the network: {cause}."))
}

/// The address that the default route leaves from, if it is a private one: the player has agreed to open the
/// room to the local network, not to the internet. Connecting a UDP socket picks a route and sends nothing.
fn local_address() -> Option<Ipv4Addr> {
    let reserved_for_examples = Ipv4Addr::new(192, 0, 2, 1);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((reserved_for_examples, USUAL_PORT)).ok()?;
    match socket.local_addr().ok()?.ip() {
        IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Some(ip),
        _ => None,
    }
}
