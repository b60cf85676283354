//! The relay's port: it takes connections, answers HTTP, and keeps the hub's time.

use super::callers::{Address, Full, Quota, is_among};
use super::hub::Hub;
use super::limits::{CONNECTIONS, CONNECTIONS_FOR_AN_ADDRESS, HEADER_BYTES, HEADER_TIME, HTTP_TIME};
use super::link;
use super::site::{self, Reply, text};
use crate::net::{Code, LinkId};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use std::cell::{Cell, RefCell, RefMut};
use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::rc::Rc;
use std::task::Waker;
use std::time::Duration;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::sync::Notify;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

/// Left alone, the system would hold megabytes for a link that has stopped reading.
const SEND_BUFFER_BYTES: u32 = 128 << 10;
const WAITING_CONNECTIONS: u32 = 1024;
/// The site's files are read off the rooms' thread.
const FILE_THREADS: usize = 2;
/// An error in accepting, such as too many open files, would come again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Options {
    /// The folder with the page.
    pub site: Option<PathBuf>,
    /// The peers whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
}

/// A relay that has its port, and is ready to run.
pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    address: SocketAddr,
}

impl Server {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let runtime =
            runtime::Builder::new_current_thread().max_blocking_threads(FILE_THREADS).enable_all().build()?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // So that a relay can start again at once. On Windows it would let two share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        socket.bind(address)?;
        let listener = runtime.block_on(async { socket.listen(WAITING_CONNECTIONS) })?;
        Ok(Self { address: listener.local_addr()?, listener, runtime })
    }

    /// With the port that the system chose, if it was asked for port 0.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn run(self, options: Options) -> ! {
        let shared = Rc::new(Shared {
            options,
            started: Instant::now(),
            hub: RefCell::default(),
            connections: RefCell::new(Quota::new(CONNECTIONS, CONNECTIONS_FOR_AN_ADDRESS)),
            wakers: RefCell::default(),
            due_sooner: Notify::new(),
        });
        let tasks = LocalSet::new();
        tasks.spawn_local(accept(shared.clone(), self.listener));
        // The future that `block_on` is given is polled between every few tasks, however busy the links are.
        tasks.block_on(&self.runtime, keep_time(&shared))
    }
}

/// What the tasks of one relay share. They are all on one thread.
pub struct Shared {
    options: Options,
    started: Instant,
    hub: RefCell<Hub>,
    connections: RefCell<Quota>,
    /// For each link, its task.
    wakers: RefCell<HashMap<LinkId, Waker>>,
    due_sooner: Notify,
}

impl Shared {
    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// For a call that does not reach a room.
    pub fn hub(&self) -> RefMut<'_, Hub> {
        self.hub.borrow_mut()
    }

    /// Makes a call, and wakes the tasks that it gives work to.
    pub fn with_hub<T>(&self, call: impl FnOnce(&mut Hub, Duration) -> T) -> T {
        let (mut hub, wakers) = (self.hub(), self.wakers.borrow());
        let was_due = hub.next_due();
        let result = call(&mut hub, self.now());
        if hub.next_due() < was_due {
            self.due_sooner.notify_one();
        }
        hub.take_stirred().filter_map(|link| wakers.get(&link)).for_each(Waker::wake_by_ref);
        result
    }

    pub fn watch(&self, link: LinkId, waker: Waker) {
        self.wakers.borrow_mut().insert(link, waker);
    }

    pub fn forget(&self, link: LinkId) {
        self.wakers.borrow_mut().remove(&link);
        self.with_hub(|hub, now| hub.disconnect(link, now));
    }
}

async fn keep_time(shared: &Shared) -> ! {
    loop {
        shared.with_hub(Hub::advance);
        let due = shared.started + shared.hub().next_due();
        let _ = timeout_at(due, shared.due_sooner.notified()).await;
    }
}

async fn accept(shared: Rc<Shared>, listener: TcpListener) {
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(PAUSE_AFTER_ERROR).await;
            continue;
        };
        // A proxy speaks for many addresses, so only the total limits it.
        let address = (!is_among(&shared.options.proxies, peer.ip())).then(|| Address::of(peer.ip()));
        if let Err(full) = shared.connections.borrow_mut().take(address) {
            let _ = turn_away(stream, full);
            continue;
        }
        let shared = shared.clone();
        spawn_local(async move {
            converse(&shared, stream, peer.ip()).await;
            shared.connections.borrow_mut().give_back(address);
        });
    }
}

/// Answers without waiting for the request, so that a connection too many holds nothing.
fn turn_away(stream: TcpStream, full: Full) -> io::Result<()> {
    let (status, why) = match full {
        Full::ForAll => ("503 Service Unavailable", "This relay is full. Try again later.\n"),
        Full::ForAddress => ("429 Too Many Requests", "Your address has too many connections. Close some.\n"),
    };
    let head = format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", why.len());
    stream.into_std()?.write_all((head + why).as_bytes())
}

/// A request that has been granted its WebSocket.
struct Upgrade {
    stream: OnUpgrade,
    code: Code,
    address: Address,
}

/// One connection: any number of HTTP requests, of which the last may turn it into a link.
async fn converse(shared: &Shared, stream: TcpStream, peer: IpAddr) {
    let _ = stream.set_nodelay(true);
    let upgrade = Cell::new(None);
    let service =
        service_fn(|request| async { Ok::<_, Infallible>(answer(shared, request, peer, &upgrade).await) });
    let mut http = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let _ = timeout(HTTP_TIME, &mut http).await;
    if let Some(mut not_upgraded) = http.into_parts() {
        // nginx would take a reset for the death of this relay.
        link::hang_up(not_upgraded.io.inner_mut()).await;
    } else if let Some(Upgrade { stream, code, address }) = upgrade.take()
        && let Ok(stream) = stream.await
    {
        link::carry(shared, stream, code, address).await;
    }
}

async fn answer(
    shared: &Shared,
    mut request: Request<Incoming>,
    peer: IpAddr,
    upgrade: &Cell<Option<Upgrade>>,
) -> Reply {
    let path = request.uri().path();
    if path == "/health" {
        let (rooms, links) = shared.hub().rooms_and_links();
        return text(StatusCode::OK, &format!("ok rooms={rooms} links={links}"));
    }
    let Some(code) = path.strip_prefix("/rooms/") else {
        return site::answer(shared.options.site.as_deref(), request).await;
    };
    let Ok(code) = code.parse() else {
        return text(StatusCode::NOT_FOUND, "That is not a room's code.");
    };
    let Ok(reply) = create_response_with_body(&request, Default::default) else {
        return text(StatusCode::BAD_REQUEST, "A room takes only a WebSocket. Open your invitation instead.");
    };
    let forwarded = request.headers().get_all("x-forwarded-for").iter();
    let forwarded: Vec<_> = forwarded.map(|line| String::from_utf8_lossy(line.as_bytes())).collect();
    let address = Address::behind(&shared.options.proxies, peer, &forwarded.join(","));
    upgrade.set(Some(Upgrade { stream: hyper::upgrade::on(&mut request), code, address }));
    reply
}
