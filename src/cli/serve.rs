//! `hulldown serve`: the relay, and the page if it is given one.

use super::faults::{fault, finish, print};
use crate::relay::{Options, Server};
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to listen. 0.0.0.0 opens it to other machines, and port 0 takes any free port
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8000")]
    listen: SocketAddr,
    /// Serve the page from this folder, such as web/dist
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Believe the X-Forwarded-For of the proxy at this address. It may be given several times
    #[arg(long, value_name = "ADDRESS")]
    proxy: Vec<IpAddr>,
}

pub fn run(arguments: Arguments) -> ExitCode {
    finish(serve(arguments))
}

fn serve(Arguments { listen, site, proxy }: Arguments) -> Result<(), String> {
    if let Some(folder) = &site
        && !folder.join("index.html").is_file()
    {
        return Err(fault(folder, "there is no index.html in it. Name the folder that web/build writes."));
    }
    let server = Server::bind(listen).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => {
            format!("error: {listen} is taken by another program. Name another with --listen.")
        }
        _ => format!("error: cannot listen on {listen}: {cause}."),
    })?;
    #[cfg(unix)]
    allow_open_files();
    print(format!(
        "Serving {} at {}",
        if site.is_some() { "the page and rooms" } else { "rooms" },
        server.url()
    ))?;
    server.run(Options { site, proxies: proxy })
}

/// The usual allowance is 1,024 files, and each connection may hold a socket and a file of the site.
#[cfg(unix)]
fn allow_open_files() {
    let wanted = 2 * crate::relay::limits::CONNECTIONS as libc::rlim_t + 64;
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls touch only `limit`.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 && limit.rlim_cur < wanted {
            limit.rlim_cur = wanted.min(limit.rlim_max);
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
        }
    }
}
