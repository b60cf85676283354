//! Whole matches over a bad network.

use super::network::ms;
use super::party::{Hands, Party, arena, entry, mission};
use crate::level::Level;
use crate::net::{Presence, Room, Status, Stop};
use crate::sim::{Command, Input};
use glam::Vec2;

/// Every second or two something goes wrong, until the match ends.
fn play_through_trouble(level: &Level, players: u8, seed: u64) {
    let (mut party, mut dice) = (Party::of(players, 150, 40, seed), fastrand::Rng::with_seed(seed));
    party.start(level, seed, None);
    let is_over =
        |party: &Party| party.players.iter().any(|player| player.client.lobby().running().is_none());
    for trouble in (0..).map(|turn| (turn + seed) % 5) {
        party.wait(1.0 + dice.f32());
        party.until(20, |party| party.players.iter().all(|one| *one.client.status() == Status::Connected));
        if is_over(&party) {
            break;
        }
        let (player, now) = (dice.usize(..party.players.len()), party.network.now());
        let wire = party.players[player].wire;
        match trouble {
            0 => party.network.state().wires[wire].stalled_until = now + ms(dice.u64(200..6000)),
            1 => party.network.state().cut(wire),
            2 => party.reload(player),
            3 => {
                party.players[player].is_hidden = true;
                party.wait(3.0 * dice.f32());
                party.players[player].is_hidden = false;
            }
            _ => {
                party.wait(5.0);
                party.network.state().kill_relay();
                party.wait(dice.f32());
                party.network.state().room = Some(Room::default());
            }
        }
    }
    assert!(party.finish().ending().is_some(), "seed {seed}");
    for (seat, player) in party.players.iter().enumerate() {
        assert_eq!(player.play().own, seat..seat + 1, "seed {seed}: {:?}", player.client.lobby());
    }
}

#[test]
fn a_mission_ends_on_one_hash_through_stalls_cuts_reloads_and_dead_relays() {
    (0..3).for_each(|seed| play_through_trouble(&mission(seed as usize % 2), 2 + seed as u8, seed));
}

#[test]
fn so_does_versus() {
    play_through_trouble(&arena(), 2, 4);
}

fn driving() -> Hands {
    Hands::Holding(Input::from(Command::new(Vec2::X, None, false, false)))
}

/// Nobody fires, so it lasts.
fn quiet_arena(players: u8, most_ticks: Option<u32>) -> Party {
    let mut party = Party::of(players, 100, 20, 1);
    party.players.iter_mut().for_each(|player| player.hands = driving());
    party.start(&arena(), 1, most_ticks);
    party
}

#[test]
fn a_restored_room_has_every_tick_that_anyone_was_sent() {
    let mut party = quiet_arena(3, Some(400));
    party.until_tick(0, 100);
    // The first has less of the log than the others, and is the first to come back.
    party.network.state().wires[0].stalled_until = party.network.now() + ms(600);
    party.wait(0.5);
    let most = party.players[1].play().confirmed().ticks();
    party.network.state().kill_relay();
    party.network.state().room = Some(Room::default());
    party.network.state().wires[1].delay = ms(400);
    party.network.state().wires[2].delay = ms(400);
    party.until(10, |party| {
        assert!(party.players[1].play().confirmed().ticks() >= most, "nothing is taken back");
        party.players[0].play().confirmed().ticks() > most + 30
    });
    assert_eq!(party.finish().ticks(), 400);
    assert_eq!(party.players[0].play().stop(), Some(Stop::TooLong));
}

#[test]
fn one_who_misses_the_restoring_with_a_longer_log_follows_the_others() {
    let mut party = quiet_arena(2, Some(600));
    party.until_tick(0, 100);
    party.network.state().wires[0].stalled_until = party.network.now() + ms(600);
    party.wait(0.5);
    party.network.state().kill_relay();
    party.network.state().room = Some(Room::default());
    (party.players[1].is_hidden, party.players[0].hands) = (true, Hands::Holding(Input::default()));
    party.until_tick(0, 200);
    party.players[1].is_hidden = false;
    assert_eq!(party.finish().ticks(), 600);
}

#[test]
fn the_bot_drives_for_one_who_is_in_a_menu_hidden_stalled_or_gone_and_nobody_waits() {
    let leave: [fn(&mut Party); 4] = [
        |party| party.players[1].hands = Hands::Away,
        |party| party.players[1].is_hidden = true,
        |party| party.network.state().wires[1].stalled_until = ms(1_000_000),
        |party| drop(party.players.pop()),
    ];
    for leave in leave {
        let mut party = quiet_arena(2, None);
        party.until_tick(0, 30);
        let ticks = |party: &Party| party.players[0].shown.as_ref().unwrap().ticks();
        let before = ticks(&party);
        leave(&mut party);
        let waited = party.until(2, |party| party.players[0].play().is_bot_driving(1));
        assert!((ms(600)..ms(1300)).contains(&waited), "{waited:?}");
        assert!((ticks(&party) - before) as f32 >= waited.as_secs_f32() * 60.0 - 4.0);
        assert!(!party.players[0].play().is_bot_driving(0));
    }
}

#[test]
fn a_reload_takes_the_seat_back_from_the_bot() {
    let mut party = quiet_arena(2, None);
    party.until_tick(0, 30);
    party.players[1].is_hidden = true;
    party.until(2, |party| party.players[0].play().is_bot_driving(1));
    party.reload(1);
    party.until(2, |party| !party.players[0].play().is_bot_driving(1));
    assert_eq!(party.players[1].play().own, 1..2);
}

#[test]
fn the_host_may_leave_and_a_latecomer_watches_until_the_next_start() {
    let mut party = quiet_arena(2, Some(300));
    party.until_tick(0, 60);
    party.add(entry(2));
    party.until(1, |party| party.players[2].client.play().is_some());
    assert!(party.players[2].play().own.is_empty());
    party.players.remove(0).client.leave();
    assert_eq!(party.finish().ticks(), 300);
    assert!(party.players[0].client.is_host());
    party.start(&mission(0), 2, Some(10));
    assert_eq!(party.players[1].play().own, 1..2);
    assert_eq!(party.finish().seats().len(), 2);
}

#[test]
fn a_host_who_drops_is_the_host_again_on_coming_back() {
    let mut party = Party::of(2, 50, 0, 1);
    party.players[0].is_hidden = true;
    party.until(45, |party| party.players[1].client.is_host());
    assert_eq!(party.players[1].client.lobby().members[0].presence, Presence::Gone);
    party.players[0].is_hidden = false;
    party.until(2, |party| !party.players[1].client.is_host() && party.players[0].client.is_host());
}

#[test]
fn a_desync_stops_everyone_within_two_seconds_with_a_replay() {
    let mut party = quiet_arena(3, None);
    party.until_tick(2, 65);
    party.players[2].client.play().unwrap().borrow_mut().corrupt();
    party.until(2, |party| party.players.iter().all(|one| one.play().stop() == Some(Stop::Desync(120))));
    assert!(party.players.iter().all(|player| player.play().replay().ticks() >= 120));
    party.until(1, |party| party.players[0].client.lobby().running().is_none());
}

#[test]
fn a_watcher_out_of_step_stops_nobody_else() {
    let mut party = quiet_arena(2, None);
    party.add(entry(2));
    party.until(5, |party| party.players[2].client.play().is_some());
    party.until_tick(2, 65);
    party.players[2].client.play().unwrap().borrow_mut().corrupt();
    party.until_tick(0, 240);
    assert_eq!(party.players[2].play().stop(), Some(Stop::Desync(120)));
    assert_eq!(party.players[0].play().stop(), None);
}

#[test]
fn an_end_that_only_one_player_has_is_a_desync() {
    let mut party = quiet_arena(2, None);
    party.until_tick(0, 65);
    party.players[0].client.play().unwrap().borrow_mut().compare_end((80, 0));
    party.until(1, |party| party.players.iter().all(|one| one.play().stop() == Some(Stop::Desync(80))));
}
