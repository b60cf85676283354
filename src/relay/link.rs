//! One WebSocket, which carries bytes between a player and the hub.

use super::callers::Address;
use super::outbox::{PIECE_BYTES, Piece};
use super::server::Shared;
use crate::net::limits::MESSAGE_BYTES;
use crate::net::{Code, LinkId, Refusal};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use std::future::poll_fn;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{self, AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

/// An input is a few bytes, and tungstenite's own buffer is 128 KiB for each link.
const READ_BUFFER_BYTES: usize = 1 << 10;
/// How long a refused link has to read why.
const FAREWELL_TIME: Duration = Duration::from_secs(2);
/// WebSocket pings are outside the room's count of messages. A link may send these, and one more each second.
const SPARE_PINGS: u64 = 10;

type WebSocket = WebSocketStream<TokioIo<Upgraded>>;

fn config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(PIECE_BYTES)
        .max_write_buffer_size(4 * PIECE_BYTES)
        .max_message_size(Some(MESSAGE_BYTES))
        .max_frame_size(Some(MESSAGE_BYTES))
}

pub async fn carry(shared: &Shared, stream: Upgraded, code: Code, address: Address) {
    let mut socket = WebSocket::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config())).await;
    match shared.with_hub(|hub, now| hub.connect(code, address, now)) {
        Ok(id) => {
            let mut link = Link { shared, id, socket: &mut socket, opened: shared.now(), pings: 0 };
            shared.watch(id, poll_fn(|context| Poll::Ready(context.waker().clone())).await);
            let is_refused = poll_fn(|context| link.poll(context)).await.is_ok();
            if is_refused {
                let _ = timeout(FAREWELL_TIME, poll_fn(|context| link.poll_send(context))).await;
            }
            shared.forget(id);
        }
        Err(refusal) => drop(socket.feed(Message::binary(refusal.to_bytes())).await),
    }
    let _ = timeout(FAREWELL_TIME, socket.close(None)).await;
    hang_up(socket.get_mut()).await;
}

/// Closing a socket with bytes unread resets it, and the caller would then lose what it was last sent.
pub async fn hang_up(stream: &mut (impl AsyncRead + AsyncWrite + Unpin)) {
    let drain = async {
        stream.shutdown().await?;
        io::copy(stream, &mut io::sink()).await
    };
    let _ = timeout(FAREWELL_TIME, drain).await;
}

struct Link<'a> {
    shared: &'a Shared,
    id: LinkId,
    socket: &'a mut WebSocket,
    opened: Duration,
    pings: u64,
}

impl Link<'_> {
    /// Reads and writes as far as the socket allows. It is done when the link is refused, and fails when it is closed.
    fn poll(&mut self, context: &mut Context) -> Poll<Result<(), Error>> {
        while !self.shared.hub().is_refused(self.id) {
            let Poll::Ready(message) = self.socket.poll_next_unpin(context) else {
                ready!(self.poll_send(context))?;
                return Poll::Pending;
            };
            let refusal = match message.ok_or(Error::ConnectionClosed)? {
                Ok(Message::Binary(bytes)) => {
                    self.shared.with_hub(|hub, now| hub.receive(self.id, &bytes, now));
                    continue;
                }
                Ok(Message::Ping(_) | Message::Pong(_)) => {
                    self.pings += 1;
                    if self.pings <= SPARE_PINGS + (self.shared.now() - self.opened).as_secs() {
                        continue;
                    }
                    Refusal::TooFast
                }
                Ok(Message::Close(_)) => return Poll::Ready(Err(Error::ConnectionClosed)),
                Ok(_) => Refusal::Malformed,
                Err(Error::Capacity(_)) => Refusal::TooLarge,
                Err(error) => return Poll::Ready(Err(error)),
            };
            self.shared.with_hub(|hub, now| hub.refuse(self.id, refusal, now));
        }
        Poll::Ready(Ok(()))
    }

    /// Sends all that waits, in one write if it is short.
    fn poll_send(&mut self, context: &mut Context) -> Poll<Result<(), Error>> {
        loop {
            ready!(self.socket.poll_ready_unpin(context))?;
            let Some(piece) = self.shared.hub().take_piece(self.id, self.shared.now()) else {
                return self.socket.poll_flush_unpin(context);
            };
            self.socket.start_send_unpin(frame(piece))?;
        }
    }
}

fn frame(piece: Piece) -> Message {
    let (kind, is_last) = (if piece.is_first() { Data::Binary } else { Data::Continue }, piece.is_last());
    Message::Frame(Frame::message(Bytes::from_owner(piece), OpCode::Data(kind), is_last))
}
