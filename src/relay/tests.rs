//! The hub's limits, with no sockets and a clock that the tests turn.

use super::callers::Address;
use super::hub::Hub;
use super::limits::*;
use crate::net::limits::{EMPTY, LEVEL_BYTES};
use crate::net::{Code, Hello, LinkId, Pick, Refusal, ToClient, ToRoom, Wish, game_version};
use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

fn code(number: usize) -> Code {
    format!("{number:010}").parse().unwrap()
}

fn address(number: usize) -> Address {
    Address::of(Ipv4Addr::from_bits(number as u32).into())
}

#[derive(Default)]
struct Bench {
    hub: Hub,
    now: Duration,
    half_read: HashMap<LinkId, Vec<u8>>,
}

impl Bench {
    /// The link if it is welcomed. One that is refused is closed.
    fn enter(&mut self, room: usize, from: usize, wish: Wish) -> Result<LinkId, Refusal> {
        let link = self.hub.connect(code(room), address(from), self.now)?;
        let secret = u128::from(link).to_le_bytes();
        let hello = Hello { version: game_version(), secret, name: "Ann".into(), people: 1, wish };
        self.say(link, ToRoom::Hello(Box::new(hello)));
        if self.hub.is_refused(link) { Err(self.refusal(link)) } else { Ok(link) }
    }

    fn say(&mut self, link: LinkId, message: ToRoom) {
        self.hub.receive(link, &message.to_bytes(), self.now);
    }

    fn pick(&mut self, host: LinkId, level: Vec<u8>) {
        self.say(
            host,
            ToRoom::Pick(Pick { level, difficulty: Default::default(), record_key: String::new() }),
        );
    }

    /// `None` if nothing waits, and else the message that the piece completes, if it does.
    fn read_piece(&mut self, link: LinkId) -> Option<Option<ToClient>> {
        let (piece, bytes) = (self.hub.take_piece(link, self.now)?, self.half_read.entry(link).or_default());
        assert_eq!(piece.is_first(), bytes.is_empty());
        bytes.extend(piece.as_ref());
        Some(piece.is_last().then(|| ToClient::from_bytes(&std::mem::take(bytes)).unwrap()))
    }

    fn read(&mut self, link: LinkId) -> Vec<ToClient> {
        std::iter::from_fn(|| self.read_piece(link)).flatten().collect()
    }

    fn refusal(&mut self, link: LinkId) -> Refusal {
        let Some(ToClient::Refused(refusal)) = self.read(link).pop() else { panic!("it was not refused") };
        self.hub.disconnect(link, self.now);
        refusal
    }

    /// Calls the hub only when it asks to be called.
    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while self.hub.next_due() <= end {
            self.now = self.now.max(self.hub.next_due());
            self.hub.advance(self.now);
        }
        self.now = end;
    }
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_proxy() {
    let ip = |text: &str| text.parse::<IpAddr>().unwrap();
    let proxies = [ip("127.0.0.1"), ip("10.0.0.1")];
    for (peer, forwarded_for, caller) in [
        ("192.0.2.1", "192.0.2.2", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.2", "192.0.2.2"),
        ("::ffff:127.0.0.1", "::ffff:192.0.2.2", "192.0.2.2"),
        ("127.0.0.1", "192.0.2.9, 192.0.2.2", "192.0.2.2"),
        ("127.0.0.1", "192.0.2.9, 192.0.2.2, 10.0.0.1", "192.0.2.2"),
        ("127.0.0.1", "192.0.2.9, unknown", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("2001:db8:0:1:2:3:4:5", "", "2001:db8:0:1::"),
    ] {
        assert_eq!(
            Address::behind(&proxies, ip(peer), forwarded_for),
            Address::of(ip(caller)),
            "{forwarded_for}"
        );
    }
    for [one, other] in [["2001:db8:0:1::", "2001:db8::"], ["::ffff:192.0.2.1", "::ffff:192.0.2.2"]] {
        assert_ne!(Address::of(ip(one)), Address::of(ip(other)));
    }
}

#[test]
fn a_guesser_is_throttled_whether_right_or_wrong_and_those_inside_are_not() {
    let mut bench = Bench::default();
    bench.enter(1, 1, Wish::Open).unwrap();
    bench.enter(2, 2, Wish::Open).unwrap();
    for guess in 1..TRIES as usize {
        let (room, wish, answer) = match guess % 2 {
            0 => (100 + guess, Wish::Join, Refusal::NoSuchRoom),
            _ => (1, Wish::Open, Refusal::Taken),
        };
        assert_eq!(bench.enter(room, 2, wish), Err(answer));
    }
    for (room, wish) in [(1, Wish::Join), (3, Wish::Join), (1, Wish::Open), (3, Wish::Open)] {
        assert_eq!(bench.enter(room, 2, wish), Err(Refusal::TooManyTries));
    }
    assert_eq!(bench.hub.rooms_and_links(), (2, 2));
    assert!(bench.enter(2, 2, Wish::Join).is_ok() && bench.enter(1, 3, Wish::Join).is_ok());

    bench.wait(TRY_TIME);
    assert_eq!(bench.enter(3, 2, Wish::Join), Err(Refusal::NoSuchRoom));
    assert_eq!(bench.enter(3, 2, Wish::Join), Err(Refusal::TooManyTries));
}

#[test]
fn rooms_are_limited_and_an_ended_one_makes_way() {
    let mut bench = Bench::default();
    let open = |room| bench.enter(room, room / ROOMS_FOR_AN_ADDRESS, Wish::Open).unwrap();
    let hosts: Vec<_> = (0..ROOMS).map(open).collect();
    assert_eq!(bench.enter(ROOMS, 0, Wish::Open), Err(Refusal::Crowded));
    assert_eq!(bench.enter(ROOMS, 999, Wish::Open), Err(Refusal::Busy));
    assert!(bench.enter(1, 999, Wish::Join).is_ok());
    bench.say(hosts[0], ToRoom::Leave);
    assert!(bench.enter(ROOMS, 0, Wish::Open).is_ok());
}

#[test]
fn an_empty_room_waits_for_its_players_and_is_then_forgotten() {
    let mut bench = Bench::default();
    let host = bench.enter(1, 1, Wish::Open).unwrap();
    bench.hub.disconnect(host, bench.now);
    bench.wait(EMPTY - SECOND);
    assert_eq!(bench.hub.rooms_and_links(), (1, 0));
    bench.wait(2 * SECOND);
    assert_eq!(bench.hub.rooms_and_links(), (0, 0));
}

#[test]
fn links_are_limited_and_silent_ones_make_way() {
    let mut bench = Bench::default();
    bench.enter(1, 0, Wish::Open).unwrap();
    let mut knock = |from| bench.hub.connect(code(1), address(from), Duration::ZERO);
    let mut silent: Vec<_> = (1..LINKS_FOR_AN_ADDRESS).map(|_| knock(0).unwrap()).collect();
    assert_eq!(knock(0), Err(Refusal::Crowded));
    silent.extend((LINKS_FOR_AN_ADDRESS..LINKS).map(|from| knock(from).unwrap()));
    assert_eq!(knock(1), Err(Refusal::Busy));

    bench.wait(FIRST_MESSAGE_TIME + SECOND);
    assert!(silent.into_iter().all(|link| bench.refusal(link) == Refusal::Idle));
    assert!(bench.enter(1, 0, Wish::Join).is_ok());
}

#[test]
fn a_stalled_reader_is_dropped_while_a_slow_one_and_the_room_go_on() {
    let mut bench = Bench::default();
    let [host, stalled, slow] =
        [Wish::Open, Wish::Join, Wish::Join].map(|wish| bench.enter(1, 1, wish).unwrap());
    bench.pick(host, vec![0; LEVEL_BYTES]);
    bench.say(host, ToRoom::Start { seed: 0, bots: 0, most_ticks: 600 });
    let mut bundles = 0;
    for second in 1..=15 {
        bench.wait(SECOND);
        bundles += bench.read(host).iter().filter(|message| matches!(message, ToClient::Log { .. })).count();
        bench.read_piece(slow).unwrap();
        assert_eq!(bench.hub.is_refused(stalled), second * SECOND > STALL_TIME);
    }
    assert_eq!((bundles, bench.hub.is_refused(slow)), (600, false));
    assert_eq!(bench.refusal(stalled), Refusal::SlowReader);
}

#[test]
fn a_backlog_is_limited_for_each_link_and_for_all() {
    let mut bench = Bench::default();
    let [host, guest] = [Wish::Open, Wish::Join].map(|wish| bench.enter(0, 0, wish).unwrap());
    for level in 0..=BACKLOG_BYTES / LEVEL_BYTES {
        assert!(!bench.hub.is_refused(guest));
        bench.pick(host, vec![level as u8; LEVEL_BYTES]);
        bench.read(host);
        bench.say(guest, ToRoom::Ping { sent: 0, ping: 0 });
        bench.read_piece(guest);
        bench.wait(STALL_TIME / 2);
    }
    assert_eq!(bench.refusal(guest), Refusal::SlowReader);

    let fitting = ALL_BACKLOGS_BYTES / LEVEL_BYTES - 1;
    let mut hoarders = Vec::new();
    for room in 1..=fitting / 8 + 1 {
        hoarders.push(bench.enter(room, room, Wish::Open).unwrap());
        bench.pick(hoarders[hoarders.len() - 1], vec![0; LEVEL_BYTES]);
        hoarders.extend((1..8).filter_map(|_| bench.enter(room, room, Wish::Join).ok()));
    }
    assert_eq!(hoarders.iter().filter(|link| !bench.hub.is_refused(**link)).count(), fitting);
    assert!(!bench.hub.is_refused(host));
}
