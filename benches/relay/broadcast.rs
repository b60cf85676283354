//! The baseline: tokio and tungstenite with no rooms, limits or log. In each tick it sends every four
//! connections the end of each one's latest message. It answers just enough for the same players to run.

use crate::TICK;
use crate::players::{Socket, config};
use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use hulldown::unstable::net::{ToClient, ToRoom};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tokio::net::TcpListener;
use tokio::sync::Mutex;
use tokio::task::spawn_local;
use tokio::time::{Instant, interval_at};
use tokio_tungstenite::accept_async_with_config;
use tokio_tungstenite::tungstenite::{Error, Message};

/// About what a seat takes in the relay's bundles.
const SEAT_BYTES: usize = 7;

#[derive(Default)]
struct Group {
    sinks: Mutex<Vec<SplitSink<Socket, Message>>>,
    latest: RefCell<[[u8; SEAT_BYTES]; 4]>,
    started: Cell<Option<Instant>>,
}

pub async fn serve() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("http://{}", listener.local_addr().unwrap());
    loop {
        let group = Rc::new(Group::default());
        for seat in 0..4 {
            let (stream, _) = listener.accept().await.unwrap();
            stream.set_nodelay(true).unwrap();
            spawn_local(listen(
                group.clone(),
                seat,
                accept_async_with_config(stream, config()).await.unwrap(),
            ));
        }
    }
}

async fn listen(group: Rc<Group>, seat: usize, socket: Socket) -> Result<(), Error> {
    let (sink, mut stream) = socket.split();
    group.sinks.lock().await.push(sink);
    while let Some(message) = stream.next().await {
        let bytes = message?.into_data();
        let answer = match ToRoom::from_bytes(&bytes) {
            Ok(ToRoom::Hello(_)) => ToClient::Welcome(0),
            Ok(ToRoom::Ping { sent, .. }) => {
                let game_time = group.started.get().map(|started| started.elapsed().as_millis() as i32);
                ToClient::Pong { sent, game_time }
            }
            Ok(ToRoom::Start { .. }) => {
                spawn_local(tick(group.clone()));
                continue;
            }
            _ => {
                group.latest.borrow_mut()[seat] = bytes.last_chunk().copied().unwrap_or_default();
                continue;
            }
        };
        group.sinks.lock().await[seat].send(Message::binary(answer.to_bytes())).await?;
    }
    Ok(())
}

async fn tick(group: Rc<Group>) -> Result<(), Error> {
    let started = Instant::now();
    group.started.set(Some(started));
    let mut ticks = interval_at(started + TICK, TICK);
    loop {
        ticks.tick().await;
        let bundle =
            Message::binary(ToClient::Log { from: 0, bytes: group.latest.borrow().concat() }.to_bytes());
        for sink in group.sinks.lock().await.iter_mut() {
            sink.send(bundle.clone()).await?;
        }
    }
}
