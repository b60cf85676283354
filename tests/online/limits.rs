//! Each limit that needs a socket. The hub's own tests have the rest.

use crate::support::{Relay, Wire, rest_of, wait_until};
use hulldown::unstable::net::limits::{LEVEL_BYTES, MESSAGE_BYTES};
use hulldown::unstable::net::{Pick, Refusal, ToClient, ToRoom, Wish};
use hulldown::unstable::relay::limits::*;
use std::io::{Read, Write};
use tokio_tungstenite::tungstenite::Message;

const ROOM: &str = "7K2MX9QD4T";

#[test]
fn what_is_too_long_too_often_or_not_the_protocol_is_refused_with_its_reason() {
    let relay = Relay::start(&[]);
    let _host = Wire::to(&relay, ROOM, "").greeting(Wish::Open).welcomed();
    let ping = Message::binary(ToRoom::Ping { sent: 0, ping: 0 }.to_bytes());
    for (message, times, refusal) in [
        (Message::binary(vec![0; MESSAGE_BYTES + 1]), 1, Refusal::TooLarge),
        (Message::text("hello"), 1, Refusal::Malformed),
        (Message::binary(vec![200]), 1, Refusal::OtherProtocol),
        (Message::Ping(Default::default()), 100, Refusal::TooFast),
        (ping, 5000, Refusal::TooFast),
    ] {
        let mut guest = Wire::to(&relay, ROOM, "").greeting(Wish::Join).welcomed();
        for _ in 0..times {
            guest.0.write(message.clone()).unwrap();
        }
        guest.0.flush().unwrap();
        assert_eq!(guest.refusal(), refusal);
    }
    wait_until("only the host is left", || relay.health() == "ok rooms=1 links=1");
}

/// nginx takes a reset for a relay's death, so two such requests would shut everyone out.
#[test]
fn a_request_that_is_not_read_to_its_end_is_answered_and_not_reset() {
    let relay = Relay::start(&[]);
    for (head, status) in [("content-length: 1000000\r\n\r\n", "404"), ("x-long: ", "431")] {
        let (mut stream, mut answer) = (relay.connect(), String::new());
        stream.write_all(format!("POST / HTTP/1.1\r\n{head}").as_bytes()).unwrap();
        stream.write_all(&vec![b'a'; 1_000_000]).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.contains(status), "{answer}");
    }
}

#[test]
fn a_connection_that_stays_silent_is_closed() {
    let relay = Relay::start(&[]);
    let (mute, mut halting, wire) = (relay.connect(), relay.connect(), Wire::to(&relay, ROOM, ""));
    halting.write_all(b"GET /health HTTP/1.1\r\nhost:").unwrap();
    assert_eq!(wire.refusal(), Refusal::Idle);
    assert_eq!([mute, halting].map(rest_of), ["", ""]);
    wait_until("nothing is left", || relay.health() == "ok rooms=0 links=0");
}

#[test]
fn an_address_with_too_many_connections_is_told_so() {
    let relay = Relay::start(&[]);
    let held: Vec<_> = (0..CONNECTIONS_FOR_AN_ADDRESS).map(|_| relay.connect()).collect();
    let answer = rest_of(relay.connect());
    assert!(answer.starts_with("HTTP/1.1 429") && answer.contains("too many connections"), "{answer}");
    drop(held);
    wait_until("it answers again", || relay.health().starts_with("ok"));
}

#[test]
fn guesses_are_counted_by_the_forwarded_address_only_behind_a_named_proxy() {
    let is_throttled = |relay: &Relay, address: fn(u32) -> String| {
        let guess =
            |guess| Wire::to(relay, &format!("{guess:010}"), &address(guess)).greeting(Wish::Join).refusal();
        (0..3 * TRIES).map(guess).any(|refusal| refusal == Refusal::TooManyTries)
    };
    let (open, proxied) = (Relay::start(&[]), Relay::start(&["--proxy", "127.0.0.1"]));
    assert!(is_throttled(&open, |guess| format!("192.0.2.{guess}")));
    assert!(is_throttled(&proxied, |guess| format!("2001:db8::{guess}")));
    assert!(!is_throttled(&proxied, |guess| format!("192.0.2.{guess}")));
}

#[test]
fn a_reader_that_stalls_is_dropped_and_its_room_plays_on() {
    let relay = Relay::start(&[]);
    let mut host = Wire::to(&relay, ROOM, "").greeting(Wish::Open).welcomed();
    let mut stalled = Wire::to(&relay, ROOM, "").greeting(Wish::Join).welcomed();
    let pick =
        Pick { level: vec![7; LEVEL_BYTES], difficulty: Default::default(), record_key: String::new() };
    host.say(ToRoom::Pick(pick.clone()));
    host.say(ToRoom::Start { seed: 0, bots: 0, most_ticks: u32::MAX });
    // Both keep talking, so it is not for silence that one goes. The host hears a bundle for each tick meanwhile.
    let mut seconds = 0;
    while relay.health() == "ok rooms=1 links=2" {
        let ping = ToRoom::Ping { sent: 0, ping: 0 };
        let _ = stalled.0.send(Message::binary(ping.to_bytes()));
        host.say(ping);
        (0..60).for_each(|_| host.hear(|message| matches!(message, ToClient::Log { .. }).then_some(())));
        seconds += 1;
        assert!(seconds < 3 * STALL_TIME.as_secs(), "it was never dropped");
    }
    assert_eq!(relay.health(), "ok rooms=1 links=1");

    // Someone who does read gets the whole level at once, and then the log.
    let mut late = Wire::to(&relay, ROOM, "").greeting(Wish::Join);
    assert!(late.hear(|message| if let ToClient::Pick(got) = message { Some(got == pick) } else { None }));
    late.hear(|message| matches!(message, ToClient::Log { from: 0, .. }).then_some(()));
}
