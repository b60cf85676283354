//! The messages of a real session, damaged and out of order.

use super::network::ms;
use super::party::{Party, arena, entry};
use crate::net::{Client, Line, News, Outgoing, Room, Signal, Status, ToClient};
use std::collections::VecDeque;

/// What went to the room and came from it, in a session that has every kind of message.
fn session() -> [Vec<Vec<u8>>; 2] {
    let mut party = Party::of(1, 20, 0, 1);
    party.start(&arena(), 1, Some(130));
    party.until_tick(0, 20);
    party.players[0].client.signal(Signal::Help, ms(9000));
    party.players[0].client.describe("Ana", 1);
    party.wait(0.1);
    party.network.state().kill_relay();
    party.network.state().room = Some(Room::default());
    party.finish();
    party.network.state().heard.clone()
}

fn mutated(message: &[u8], dice: &mut fastrand::Rng) -> Vec<u8> {
    let (mut bytes, at) = (message.to_vec(), dice.usize(..message.len()));
    match dice.u8(..5) {
        0 => bytes[at] = dice.u8(..),
        1 => bytes[at] = bytes[at].wrapping_add(1),
        2 => bytes.truncate(at),
        3 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
        _ => bytes.insert(at, dice.u8(..4)),
    }
    bytes
}

/// The session, with one message in so many damaged or swapped for another.
fn damaged(session: &[Vec<u8>], one_in: u32, dice: &mut fastrand::Rng) -> Vec<Vec<u8>> {
    let damage = |message: &Vec<u8>| {
        // The rare messages are the long ones.
        match dice.u32(..if message.len() > 24 { 8 } else { one_in }) {
            0 => mutated(message, dice),
            1 => session[dice.usize(..session.len())].clone(),
            _ => message.clone(),
        }
    };
    session.iter().map(damage).collect()
}

#[test]
fn a_room_survives_mutated_messages_and_never_passes_on_a_bad_one() {
    let ([session, _], mut refusals) = (session(), 0);
    let hellos: Vec<_> = session.iter().filter(|message| message[1] == 0).collect();
    for seed in 0..1500 {
        let (mut room, mut dice, mut now) = (Room::default(), fastrand::Rng::with_seed(seed), ms(0));
        let skipped = if dice.bool() { 0 } else { session.iter().position(|one| one == hellos[1]).unwrap() };
        for message in damaged(&session[skipped..], 20, &mut dice) {
            let link = u64::from(dice.u8(..20) == 0);
            now += ms(if dice.u8(..) == 0 { 20_000 } else { 30 });
            room.receive(link, &message, now);
            room.advance(now);
            for outgoing in room.take_outgoing() {
                match outgoing {
                    Outgoing::Send(_, bytes) => match ToClient::from_bytes(&bytes).unwrap() {
                        ToClient::Lobby(lobby) => assert!(lobby.is_sound(), "seed {seed}"),
                        _ => continue,
                    },
                    Outgoing::Refuse(link, _) => {
                        refusals += 1;
                        room.receive(link, &mutated(hellos[dice.usize(..2)], &mut dice), now);
                    }
                }
            }
        }
    }
    assert!(refusals > 1000, "{refusals}");
}

/// Gives one message in each frame.
struct Script(VecDeque<Vec<u8>>, bool);

impl Line for Script {
    fn open(&mut self) {}

    fn send(&mut self, _: Vec<u8>) {}

    fn close(&mut self) {}

    fn poll(&mut self) -> Option<News> {
        self.1 = !self.1;
        if self.1 { self.0.pop_front().map(News::Message) } else { None }
    }
}

#[test]
fn a_client_survives_mutated_messages() {
    let ([_, session], mut failed, mut ticks) = (session(), 0, 0);
    for seed in 0..150 {
        let messages = damaged(&session, 60, &mut fastrand::Rng::with_seed(seed));
        let (mut client, mut shown) = (Client::new(Box::new(Script(messages.into(), false)), entry(0)), None);
        for frame in 0..session.len() as u64 {
            client.update(ms(frame * 17));
            let Some(mut play) = client.play().map(|play| play.borrow_mut()) else { continue };
            let shown = shown.get_or_insert_with(|| play.confirmed().clone());
            for _ in 0..play.ticks_due(ms(frame * 17)) {
                let inputs = vec![Default::default(); play.own.len()];
                play.tick(Some(&inputs), shown);
                ticks += 1;
            }
        }
        failed += u32::from(matches!(client.status(), Status::Failed(_)));
    }
    assert!(failed > 50 && ticks > 500, "{failed} failed, after {ticks} ticks in all");
}
