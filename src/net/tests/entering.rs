//! Who gets into a room, what they may do there, and how an invitation is read.

use super::network::ms;
use super::party::{Party, arena, entry, mission};
use crate::net::{
    Code, Entry, Hello, Invitation, InvitationError, Outgoing, Pick, Refusal, Room, Signal, Status, ToClient,
    ToRoom, Trouble, Wish, game_version, limits,
};
use crate::sim::{Difficulty, Input};

fn refused(refusal: Refusal) -> Status {
    Status::Failed(Trouble::Refused(refusal))
}

#[test]
fn a_mistyped_ended_taken_or_full_room_and_a_dead_relay_each_say_so() {
    let mut party = Party::of(0, 20, 0, 1);
    assert_eq!(party.add(entry(0)), refused(Refusal::NoSuchRoom));
    assert_eq!(party.add(Entry { opens: true, ..entry(0) }), Status::Connected);
    assert_eq!(party.add(Entry { opens: true, ..entry(1) }), refused(Refusal::Taken));
    party.players.remove(1).client.leave();
    party.wait(0.1);
    assert_eq!(party.add(entry(1)), refused(Refusal::NoSuchRoom));
    party.network.state().kill_relay();
    assert!(matches!(party.add(entry(1)), Status::Failed(Trouble::Unreachable(_))));

    let mut party = Party::of(limits::MEMBERS as u8, 20, 0, 1);
    assert_eq!(party.add(entry(20)), refused(Refusal::Full));
    assert_eq!(party.players[0].client.lobby().seating().len(), 4);
}

#[test]
fn a_removed_guest_stays_out_and_only_the_host_gives_orders() {
    let mut party = Party::of(3, 20, 0, 1);
    party.players[1].client.remove(2);
    party.players[1].client.pick(&mission(0), Difficulty::Easy, "").unwrap();
    party.wait(0.3);
    assert_eq!(party.players[0].client.lobby().members.len(), 3);
    assert!(party.players[0].client.picked().is_none());
    party.players[0].client.remove(2);
    party.wait(0.3);
    assert_eq!(*party.players[2].client.status(), refused(Refusal::Removed));
    assert_eq!(party.add(entry(2)), refused(Refusal::Removed));
}

#[test]
fn people_at_one_screen_sit_together_and_a_second_tab_is_another_player() {
    let mut party = Party::of(1, 20, 0, 1);
    party.add(entry(0));
    party.add(Entry { people: 3, ..entry(1) });
    party.add(Entry { people: 2, ..entry(2) });
    party.start(&arena(), 1, Some(30));
    let own: Vec<_> = party.players.iter().map(|player| player.play().own.len()).collect();
    assert_eq!(own, [1, 1, 0, 2]);
    assert_eq!(party.players[0].play().game.seats[3].name, "P2 2");
    party.finish();
}

#[test]
fn a_seat_goes_only_to_its_secret_and_signals_come_from_their_own_seat() {
    let mut party = Party::of(2, 20, 0, 1);
    party.start(&arena(), 1, None);
    let now = party.network.now();
    assert!(party.players[1].client.signal(Signal::Help, now));
    assert!(!party.players[1].client.signal(Signal::Wait, now));
    party.wait(0.2);
    assert_eq!(party.players[0].client.take_signals(), [(1, Signal::Help)]);
    party.players.pop();
    party.add(Entry { secret: [9; 16], ..entry(1) });
    party.wait(0.2);
    assert!(party.players[1].play().own.is_empty());
}

fn hello(wish: Wish) -> Hello {
    Hello { version: game_version(), secret: [1; 16], name: "Ana".into(), people: 1, wish }
}

fn bytes(hello: Hello) -> Vec<u8> {
    ToRoom::Hello(Box::new(hello)).to_bytes()
}

fn refusal(room: &mut Room) -> Option<Refusal> {
    room.take_outgoing().into_iter().find_map(|outgoing| match outgoing {
        Outgoing::Refuse(_, refusal) => Some(refusal),
        Outgoing::Send(..) => None,
    })
}

/// What an open room says to these, all sent at once on a link. The host's is 0.
fn answer(link: u64, messages: Vec<Vec<u8>>) -> Option<Refusal> {
    let mut room = Room::default();
    room.receive(0, &bytes(hello(Wish::Open)), ms(0));
    messages.iter().for_each(|message| room.receive(link, message, ms(0)));
    refusal(&mut room)
}

#[test]
fn whatever_is_past_a_limit_is_refused_at_once() {
    let join = || hello(Wish::Join);
    let pick = |size| {
        ToRoom::Pick(Pick { level: vec![0; size], difficulty: Difficulty::Easy, record_key: String::new() })
            .to_bytes()
    };
    let start = ToRoom::Start { seed: 0, bots: 0, most_ticks: 9 }.to_bytes();
    let two_seats = ToRoom::Inputs { game: 2, tick: 0, inputs: vec![Input::default(); 2] }.to_bytes();
    let cases = [
        (1, vec![bytes(join())], None),
        (1, vec![vec![2, 0]], Some(Refusal::OtherProtocol)),
        (1, vec![bytes(Hello { version: "9.0".into(), ..join() })], Some(Refusal::OtherVersion)),
        (1, vec![bytes(Hello { name: "a".repeat(17), ..join() })], Some(Refusal::Malformed)),
        (1, vec![bytes(Hello { name: "a\nb".into(), ..join() })], Some(Refusal::Malformed)),
        (1, vec![bytes(Hello { people: 5, ..join() })], Some(Refusal::Malformed)),
        (1, vec![ToRoom::Stop.to_bytes()], Some(Refusal::Malformed)),
        (0, vec![pick(limits::LEVEL_BYTES)], None),
        (0, vec![pick(limits::LEVEL_BYTES + 1)], Some(Refusal::TooLarge)),
        (0, vec![pick(limits::LEVEL_BYTES); 7], Some(Refusal::TooFast)),
        (0, vec![ToRoom::Stop.to_bytes(); 1001], Some(Refusal::TooFast)),
        (0, vec![pick(1), start, two_seats], Some(Refusal::Malformed)),
    ];
    for (index, (link, messages, expected)) in cases.into_iter().enumerate() {
        assert_eq!(answer(link, messages), expected, "case {index}");
    }
    assert_eq!(Refusal::OtherProtocol.to_bytes(), [0, 0], "every version must be able to read it");
    assert!(matches!(ToClient::from_bytes(&[0, 0]), Some(ToClient::Refused(Refusal::OtherProtocol))));
}

#[test]
fn a_silent_link_is_dropped_and_an_empty_room_is_forgotten() {
    let mut room = Room::default();
    room.receive(0, &bytes(hello(Wish::Open)), ms(0));
    room.advance(limits::IDLE - ms(200));
    assert_eq!(refusal(&mut room), None);
    room.advance(limits::IDLE);
    assert_eq!(refusal(&mut room), Some(Refusal::Idle));
    assert!(!room.is_over(limits::EMPTY) && room.is_over(limits::IDLE + limits::EMPTY));
}

#[test]
fn a_code_is_read_as_people_type_it() {
    let code = Code::new([0, 1, 2, 10, 31, 32, 33, 20, 21, 22]);
    assert_eq!(code.spoken(), "012AZ-01MNP");
    for typed in ["012AZ01MNP", " oi2az - Olmnp\n"] {
        assert_eq!(typed.parse(), Ok(code));
    }
    for typed in ["", "012AZ01MN", "012AZ01MNPP", "012AZ01MNU", "012AZ01MNé"] {
        assert_eq!(typed.parse::<Code>(), Err(InvitationError::BadCode), "{typed}");
    }
}

#[test]
fn an_invitation_names_its_relay_only_if_that_is_not_the_pages_host() {
    let socket = |link: &str, usual| Invitation::parse(&link.replace("CODE", "012AZ01MNP"), usual);
    let cases = [
        ("http://10.0.0.2:8000/#room=CODE", None, "ws://10.0.0.2:8000"),
        ("https://a.example/game/?x=1#room=CODE.", None, "wss://a.example"),
        ("https://a.example/#room=CODE", Some("https://b.example/"), "wss://b.example"),
        (
            "https://a.example/#room=CODE&relay=http%3A%2F%2Fc.example%3A1",
            Some("b.example"),
            "ws://c.example:1",
        ),
    ];
    for (link, usual, expected) in cases {
        let invitation = socket(link, usual).unwrap();
        assert_eq!(invitation.socket_url(), format!("{expected}/rooms/012AZ01MNP"));
        assert_eq!(Invitation::parse(&invitation.link(), None), Ok(invitation));
    }
    assert!(!socket(cases[0].0, None).unwrap().link().contains("relay"));
    for relay in ["https://good.example@bad.example", "file:///etc", "https://", "https://a.example/a b"] {
        let read = socket(&format!("https://a.example/#room=CODE&relay={relay}"), None);
        assert!(matches!(read, Err(InvitationError::BadRelay(_))), "{relay}");
    }
}

#[test]
fn a_client_is_in_the_room_before_its_second_frame() {
    let mut party = Party::of(1, 20, 0, 1);
    let mut slow = crate::net::Client::new(party.network.line(ms(20), ms(0)), entry(1));
    slow.update(party.network.now());
    party.wait(0.3);
    assert_eq!(party.players[0].client.lobby().members.len(), 2);
}
