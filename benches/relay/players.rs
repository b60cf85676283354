//! The load: players who say all that real ones do, with an aim that changes in every tick, and run no rules.

use crate::TICK;
use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use glam::Vec2;
use hulldown::unstable::level;
use hulldown::unstable::net::{Hello, Pick, ToClient, ToRoom, Wish, game_version};
use hulldown::unstable::relay::random_bytes;
use hulldown::unstable::share::source;
use hulldown::unstable::sim::Command;
use std::ops::Range;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::task::spawn_local;
use tokio::time::{Instant, MissedTickBehavior, interval_at};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

pub type Socket = WebSocketStream<TcpStream>;

/// As small as the relay's.
pub fn config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(1 << 10))
}

#[derive(Clone, Copy, Default)]
pub struct Flow {
    pub messages: usize,
    pub bytes: usize,
}

impl Flow {
    fn add(&mut self, messages: usize, bytes: usize) {
        (self.messages, self.bytes) = (self.messages + messages, self.bytes + bytes);
    }
}

#[derive(Default)]
pub struct Tally {
    pub up: Flow,
    pub down: Flow,
    pub inputs: usize,
    /// Milliseconds, for each bundle that was due. One that never came is infinitely late.
    late: Vec<f32>,
}

impl Tally {
    /// The share of bundles that were less than a tick late, and the 99th percentile.
    pub fn lateness(&mut self) -> (f64, f32) {
        self.late.sort_by(f32::total_cmp);
        let in_time = self.late.partition_point(|late| *late < TICK.as_secs_f32() * 1e3);
        (in_time as f64 / self.late.len() as f64, self.late[self.late.len() * 99 / 100])
    }
}

/// Fills the rooms, with a real level in each. A room's host is the first of its four.
pub async fn seat(host: &str, rooms: usize) -> Vec<Socket> {
    let level = source::to_bytes(&level::campaign().last().unwrap().load().level.unwrap().source).to_vec();
    let pick = ToRoom::Pick(Pick { level, difficulty: Default::default(), record_key: String::new() });
    let mut sockets = Vec::new();
    for player in 0..rooms * 4 {
        let (room, is_host) = (player / 4, player % 4 == 0);
        let request = ClientRequestBuilder::new(format!("ws://{host}/rooms/{room:010}").parse().unwrap())
            .with_header("x-forwarded-for", format!("2001:db8:{room:x}::1"));
        let stream = TcpStream::connect(host).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let (mut socket, _) = client_async_with_config(request, stream, config()).await.unwrap();
        let wish = if is_host { Wish::Open } else { Wish::Join };
        let hello =
            Hello { version: game_version(), secret: random_bytes(), name: "Player".into(), people: 1, wish };
        say(&mut socket, &ToRoom::Hello(Box::new(hello))).await;
        let answer = ToClient::from_bytes(&socket.next().await.unwrap().unwrap().into_data());
        assert!(matches!(answer, Some(ToClient::Welcome(_))), "{answer:?}");
        if is_host {
            say(&mut socket, &pick).await;
        }
        sockets.push(socket);
    }
    sockets
}

/// Returns the bytes with their frame's header, which has a mask on the way up.
async fn say(socket: &mut Socket, message: &ToRoom) -> usize {
    let bytes = message.to_bytes();
    let length = bytes.len() + 6;
    socket.send(Message::binary(bytes)).await.unwrap();
    length
}

pub async fn play(sockets: Vec<Socket>, window: Range<Instant>) -> Tally {
    let start = |(number, socket)| spawn_local(player(number, socket, window.clone()));
    let mut all = Tally::default();
    for one in join_all(sockets.into_iter().enumerate().map(start)).await {
        let (Tally { up, down, inputs, late }, _socket) = one.unwrap();
        all.up.add(up.messages, up.bytes);
        all.down.add(down.messages, down.bytes);
        all.inputs += inputs;
        all.late.extend(late);
    }
    all
}

/// It hands the socket back, so that no room loses a player before all have finished.
async fn player(number: usize, mut socket: Socket, window: Range<Instant>) -> (Tally, Socket) {
    let began = Instant::now();
    // Rooms start, and players' frames come, at any moment.
    let phase = (15 * TICK).mul_f32(fastrand::Rng::with_seed(number as u64).f32());
    let mut frames = interval_at(began + phase, TICK);
    frames.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let (mut tally, mut arrivals, mut frame, mut game, mut hashed) =
        (Tally::default(), Vec::new(), 0_u32, 0, 0);
    // When the game's clock read zero, in seconds from `began`. A ping arrives after it is sent, so each
    // answer gives a time that is too early, and bundles can only seem later than they are.
    let mut zero = f64::MIN;
    loop {
        let message = tokio::select! {
            biased;
            message = socket.next() => Some(message.unwrap().unwrap().into_data()),
            _ = frames.tick() => None,
        };
        let now = Instant::now();
        let (counts, seconds) = (usize::from(window.contains(&now)), (now - began).as_secs_f64());
        if let Some(bytes) = message {
            tally.down.add(counts, counts * (bytes.len() + if bytes.len() < 126 { 2 } else { 4 }));
            match ToClient::from_bytes(&bytes).unwrap() {
                ToClient::Log { .. } => arrivals.push(seconds),
                ToClient::Lobby(lobby) => game = lobby.game.map_or(0, |game| game.number),
                ToClient::Pong { sent, game_time: Some(time) } => {
                    zero = zero.max((f64::from(sent) - f64::from(time)) / 1e3)
                }
                ToClient::Refused(refusal) => panic!("{refusal}"),
                _ => {}
            }
            continue;
        }
        if now > window.end + Duration::from_millis(500) {
            break;
        }
        let (sealed, angle) = (arrivals.len() as u32, frame as f32 * 0.03 + number as f32);
        let command =
            Command::new(Vec2::from_angle((frame / 30) as f32), Some(angle), frame % 40 < 10, false);
        let starts = frame == 0 && number.is_multiple_of(4);
        let messages = [
            starts.then_some(ToRoom::Start { seed: 0, bots: 0, most_ticks: u32::MAX }),
            Some(ToRoom::Inputs { game, tick: sealed + 2, inputs: vec![command.into()] }),
            frame
                .is_multiple_of(15)
                .then_some(ToRoom::Ping { sent: (seconds * 1e3) as u32, ping: 30 + (frame % 7) as u16 }),
            (sealed / 60 > hashed).then_some(ToRoom::Hash { game, tick: sealed / 60 * 60, hash: u64::MAX }),
        ];
        for message in messages.iter().flatten() {
            tally.up.add(counts, counts * say(&mut socket, message).await);
        }
        (frame, hashed, tally.inputs) = (frame + 1, sealed / 60, tally.inputs + counts);
    }
    assert!(zero > f64::MIN, "the game never started");
    let [from, until] = [window.start, window.end].map(|time| (time - began).as_secs_f64());
    let dues = (0..).map(|tick| (tick, zero + (tick + 1) as f64 / 60.0));
    for (tick, due) in dues.skip_while(|(_, due)| *due < from).take_while(|(_, due)| *due < until) {
        tally.late.push(arrivals.get(tick).map_or(f32::INFINITY, |arrival| (arrival - due) as f32 * 1e3));
    }
    (tally, socket)
}
