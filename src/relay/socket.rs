//! The desktop's line to a relay. Each connection has a thread, so that no call waits for the network.

use crate::net::limits::MESSAGE_BYTES;
use crate::net::{Line, News};
use futures_util::{SinkExt, StreamExt};
use std::io;
use std::pin::pin;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};
use tokio::runtime;
use tokio::sync::mpsc::{Receiver, Sender, UnboundedReceiver, UnboundedSender, channel, unbounded_channel};
use tokio::time::timeout;
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

const CONNECT_TIME: Duration = Duration::from_secs(10);
/// A connection that takes this long over one message is dead.
const SEND_TIME: Duration = Duration::from_secs(60);
const CLOSE_TIME: Duration = Duration::from_secs(2);
/// The messages that may wait for the game. After them, the relay has to wait.
const UNREAD_MESSAGES: usize = 1024;
const READ_BUFFER_BYTES: usize = 8 << 10;

/// How many connections still have their threads.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

pub struct Socket {
    url: String,
    connection: Option<Connection>,
}

/// Dropping it ends its thread, once what was sent has gone out.
struct Connection {
    outgoing: UnboundedSender<Vec<u8>>,
    news: Receiver<News>,
}

impl Socket {
    /// Nothing connects until [`Line::open`].
    pub fn to(url: &str) -> Self {
        Self { url: url.into(), connection: None }
    }

    /// For just before the program ends. It gives the sockets that have been closed a moment to send their last.
    pub fn wait_for_all() {
        let start = Instant::now();
        while RUNNING.load(Ordering::Relaxed) > 0 && start.elapsed() < CLOSE_TIME {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Line for Socket {
    fn open(&mut self) {
        let ((outgoing, to_send), (tell, news)) = (unbounded_channel(), channel(UNREAD_MESSAGES));
        let url = self.url.clone();
        RUNNING.fetch_add(1, Ordering::Relaxed);
        thread::spawn(move || {
            let end = match runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => {
                    let end = runtime.block_on(converse(&url, to_send, &tell));
                    // A name that is still being looked up must not hold back the news.
                    runtime.shutdown_background();
                    end
                }
                Err(cause) => Err(cause.into()),
            };
            RUNNING.fetch_sub(1, Ordering::Relaxed);
            let _ = tell.blocking_send(News::Closed(end.map_or_else(in_words, |()| "it hung up".into())));
        });
        self.connection = Some(Connection { outgoing, news });
    }

    fn send(&mut self, message: Vec<u8>) {
        if let Some(connection) = &self.connection {
            // If the thread has ended, the news says so.
            let _ = connection.outgoing.send(message);
        }
    }

    fn close(&mut self) {
        self.connection = None;
    }

    fn poll(&mut self) -> Option<News> {
        self.connection.as_mut()?.news.try_recv().ok()
    }
}

async fn converse(
    url: &str,
    mut to_send: UnboundedReceiver<Vec<u8>>,
    tell: &Sender<News>,
) -> Result<(), Error> {
    let config =
        WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES).max_message_size(Some(MESSAGE_BYTES));
    let without_delay = true;
    let (socket, _) =
        within(CONNECT_TIME, connect_async_with_config(url, Some(config), without_delay)).await?;
    let _ = tell.send(News::Opened).await;
    let (mut sink, mut stream) = socket.split();
    let read = async {
        while let Some(message) = stream.next().await {
            if let Message::Binary(bytes) = message? {
                let _ = tell.send(News::Message(bytes.into())).await;
            }
        }
        Ok(())
    };
    let write = async {
        while let Some(message) = to_send.recv().await {
            within(SEND_TIME, sink.send(Message::binary(message))).await?;
        }
        within(CLOSE_TIME, sink.close()).await
    };
    let mut read = pin!(read);
    tokio::select! {
        end = &mut read => end,
        // A refusal may still be on its way in.
        end = write => within(CLOSE_TIME, read).await.and(end),
    }
}

async fn within<T>(time: Duration, work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    timeout(time, work).await.unwrap_or_else(|_| Err(io::Error::other("it does not answer").into()))
}

fn in_words(error: Error) -> String {
    match error {
        Error::Io(cause) => cause.to_string(),
        Error::Http(response) => format!("it answered {}", response.status()),
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => "the connection was cut".into(),
        error => error.to_string(),
    }
}
