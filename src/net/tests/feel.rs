//! What a player sees and hears at a high ping.

use super::party::{Hands, Party, Player, arena, mission};
use crate::sim::{Command, Event, Input, Match, Pose};
use glam::Vec2;

fn pose(game: &Match, seat: usize) -> Option<Pose> {
    Some(*game.world().get::<&Pose>(game.tank(game.seats()[seat]?)?).ok()?)
}

fn drawn(player: &Player, seat: usize) -> Option<Pose> {
    pose(player.shown.as_ref()?, seat)
}

#[test]
fn ones_own_tank_answers_within_two_ticks_at_any_ping() {
    for round_trip in [0, 150, 800] {
        let mut party = Party::of(2, round_trip, 30, 1);
        party.players.iter_mut().for_each(|player| player.hands = Hands::Holding(Input::default()));
        party.start(&mission(0), 1, None);
        party.until_tick(1, 60);
        let before = drawn(&party.players[1], 1).unwrap();
        party.players[1].hands = Hands::Holding(Command::new(Vec2::X, None, true, false).into());
        party.players[1].events.clear();
        party.frame();
        party.frame();
        assert!(drawn(&party.players[1], 1).unwrap().position.x > before.position.x, "at {round_trip} ms");
        assert!(party.players[1].events.iter().any(|event| matches!(event, Event::Fired { .. })));
    }
}

/// The events of the match as it really went.
fn real_events(player: &Player) -> Vec<Event> {
    let (mut game, mut playback) = player.play().replay().clone().play(&player.play().level).unwrap();
    let mut events = Vec::new();
    while playback.step(&mut game).unwrap().is_some() {
        events.extend(game.events());
    }
    events
}

#[test]
fn at_150_ms_nothing_plays_twice_no_death_is_taken_back_and_no_tank_jumps() {
    let mut party = Party::of(2, 150, 30, 3);
    party.start(&arena(), 3, Some(3000));
    let (mut longest_step, mut alive) = (0.0_f32, 2);
    while !party.players[0].play().is_finished() {
        let before =
            party.players[0].shown.as_ref().map(|shown| (shown.ticks(), shown.rounds().unwrap().round));
        let was = drawn(&party.players[0], 1);
        party.frame();
        let shown = party.players[0].shown.as_ref().unwrap();
        let now_alive = shown.seats().iter().flatten().count();
        if let Some((ticks, _)) = before.filter(|(_, round)| *round == shown.rounds().unwrap().round) {
            assert!(now_alive <= alive, "a tank came back at tick {ticks}");
            if let Some((was, is)) = was.zip(pose(shown, 1)).filter(|_| shown.ticks() == ticks + 1) {
                longest_step = longest_step.max(was.position.distance(is.position));
            }
        }
        alive = now_alive;
    }
    // At full speed a tank goes 0.06 tiles in a tick, and a wrong guess can be out by over a tile.
    assert!((0.05..0.25).contains(&longest_step), "{longest_step}");

    let (shown, real) = (&party.players[0].events, real_events(&party.players[0]));
    let is_grave = |event: &&Event| matches!(event, Event::TankDestroyed { .. } | Event::RoundOver { .. });
    assert!(real.iter().filter(is_grave).count() >= 2);
    assert!(shown.iter().filter(is_grave).eq(real.iter().filter(is_grave)));
    let kinds: [fn(&&Event) -> bool; 3] = [
        |event| matches!(event, Event::Fired { .. }),
        |event| matches!(event, Event::Explosion { .. }),
        |event| matches!(event, Event::CrateBroken { .. }),
    ];
    for (kind, is_kind) in kinds.iter().enumerate() {
        let (shown, real) = (shown.iter().filter(is_kind).count(), real.iter().filter(is_kind).count());
        // The last forecast reaches past the end of the log.
        assert!((real..=real + 1).contains(&shown), "kind {kind}: {shown} for {real}");
    }
}

#[test]
fn a_late_press_is_not_lost_and_a_late_tap_does_not_stick() {
    let mut party = Party::of(1, 100, 0, 1);
    party.players[0].hands = Hands::Holding(Input::default());
    party.start(&mission(0), 1, Some(240));
    party.until_tick(0, 30);
    party.network.state().wires[0].stalled_until = party.network.now() + super::network::ms(300);
    party.players[0].hands = Hands::Holding(Command::new(Vec2::ZERO, None, true, false).into());
    party.frame();
    party.players[0].hands = Hands::Holding(Input::default());
    assert_eq!(party.finish().tally().shots, 1);
}
