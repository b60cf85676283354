//! Real relays and players, as processes on loopback.

use hulldown::unstable::net::{Hello, Refusal, ToClient, ToRoom, Wish, game_version};
use hulldown::unstable::relay::random_bytes;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Nobody can win or lose here, so a match lasts for as long as `--ticks` says.
const YARD: &str = r#"<map orientation="orthogonal" width="24" height="14" tilewidth="32" tileheight="32">
<objectgroup><object id="1" type="player" x="200" y="180"><properties><property name="hp" value="99"/></properties></object>
<object id="2" type="enemy" x="600" y="224"><properties><property name="hp" value="99"/></properties></object>
</objectgroup></map>"#;

pub fn yard(folder: &Path) -> PathBuf {
    let file = folder.join("yard.tmx");
    std::fs::write(&file, YARD).unwrap();
    file
}

pub fn hulldown(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hulldown"));
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "never: {what}");
        sleep(Duration::from_millis(20));
    }
}

/// A process that does not outlive its test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Relay {
    /// Such as `127.0.0.1:41234`.
    pub host: String,
    _process: Process,
}

impl Relay {
    pub fn start(arguments: &[&str]) -> Self {
        let mut process =
            Process(hulldown(&["serve", "--listen", "127.0.0.1:0"]).args(arguments).spawn().unwrap());
        let line = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { host: line.split_once("http://").unwrap().1.into(), _process: process }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.host)
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The head and the body of the answer. The path goes as it is written, and each header ends in CRLF.
    pub fn get(&self, path: &str, headers: &str) -> (String, String) {
        let mut stream = self.connect();
        let request = format!("GET {path} HTTP/1.1\r\nhost: relay\r\nconnection: close\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let answer = rest_of(stream);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap_or_default();
        (head.into(), body.into())
    }

    pub fn health(&self) -> String {
        self.get("/health", "").1.trim().into()
    }
}

/// All that comes until the other end hangs up.
pub fn rest_of(mut stream: impl Read) -> String {
    let mut bytes = Vec::new();
    if let Err(cause) = stream.read_to_end(&mut bytes) {
        assert_eq!(cause.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into()
}

/// A running `hulldown sim`.
pub struct Player {
    process: Process,
    remarks: BufReader<ChildStderr>,
}

impl Player {
    pub fn start(command: &mut Command) -> Self {
        let mut process = Process(command.spawn().unwrap());
        Self { remarks: BufReader::new(process.0.stderr.take().unwrap()), process }
    }

    /// The next line on standard error.
    pub fn remark(&mut self) -> String {
        self.remarks.by_ref().lines().next().expect("it has ended").unwrap()
    }

    /// The exit status, standard output, and the rest of standard error.
    pub fn end(mut self) -> (Option<i32>, String, String) {
        wait_until("the player ends", || self.process.0.try_wait().unwrap().is_some());
        let status = self.process.0.wait().unwrap().code();
        (status, rest_of(self.process.0.stdout.take().unwrap()), rest_of(self.remarks))
    }

    pub fn result(self) -> Value {
        let (status, output, remarks) = self.end();
        assert_eq!(status, Some(0), "{remarks}");
        serde_json::from_str(&output).unwrap()
    }

    pub fn complaint(self) -> String {
        let (status, output, remarks) = self.end();
        assert_eq!((status, &*output), (Some(1), ""), "{remarks}");
        remarks
    }
}

/// A bare WebSocket to a room, which says and reads only what its test tells it to.
pub struct Wire(pub WebSocket<TcpStream>);

impl Wire {
    /// `forwarded_for` is what a proxy would add.
    pub fn to(relay: &Relay, code: &str, forwarded_for: &str) -> Self {
        let url = format!("ws://{}/rooms/{code}", relay.host).parse().unwrap();
        let request = ClientRequestBuilder::new(url).with_header("x-forwarded-for", forwarded_for);
        Self(tungstenite::client(request, relay.connect()).unwrap().0)
    }

    pub fn greeting(mut self, wish: Wish) -> Self {
        let hello =
            Hello { version: game_version(), secret: random_bytes(), name: "Ann".into(), people: 1, wish };
        self.say(ToRoom::Hello(Box::new(hello)));
        self
    }

    pub fn say(&mut self, message: ToRoom) {
        self.0.send(Message::binary(message.to_bytes())).unwrap();
    }

    /// Reads until `wanted` gives something.
    pub fn hear<T>(&mut self, mut wanted: impl FnMut(ToClient) -> Option<T>) -> T {
        loop {
            if let Message::Binary(bytes) = self.0.read().unwrap()
                && let Some(found) = wanted(ToClient::from_bytes(&bytes).unwrap())
            {
                return found;
            }
        }
    }

    pub fn welcomed(mut self) -> Self {
        self.hear(|message| matches!(message, ToClient::Welcome(_)).then_some(()));
        self
    }

    /// It also checks that the relay then closes the socket.
    pub fn refusal(mut self) -> Refusal {
        let refusal =
            self.hear(|message| if let ToClient::Refused(why) = message { Some(why) } else { None });
        let last = std::iter::repeat_with(|| self.0.read().unwrap()).find(|message| !message.is_pong());
        assert!(last.unwrap().is_close());
        refusal
    }
}
