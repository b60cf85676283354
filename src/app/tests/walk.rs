//! Someone who presses everything, at random.

use super::player::{MOUSE, Player, dash, map};
use crate::app::input::pad::Button;
use crate::app::input::{Bindings, Event, PointerId};
use crate::app::platform::Arrival;
use crate::app::save::Save;
use fastrand::Rng;
use glam::vec2;
use macroquad::input::KeyCode::{self, *};
use std::collections::BTreeSet;

const KEYS: [KeyCode; 19] = [
    Enter, Enter, Space, Escape, Escape, Tab, Up, Down, Left, Right, Right, W, R, E, F11, Key2, Slash,
    LeftShift, F2,
];
const BUTTONS: [Button; 6] =
    [Button::South, Button::East, Button::Start, Button::Down, Button::Select, Button::RightTrigger];

fn blunder(player: &mut Player, dice: &mut Rng) {
    let ui = &player.game.ui;
    let anywhere = vec2(dice.f32(), dice.f32()) * player.display.size.as_vec2();
    let widget = if dice.u8(..4) > 0 { dice.choice(&ui.widgets) } else { None };
    let at = widget.map_or(anywhere, |widget| widget.area.center() * ui.sketch.pixels);
    let (key, finger) = (KEYS[dice.usize(..KEYS.len())], dice.u64(..2));
    let pointer = if dice.bool() { MOUSE } else { PointerId::Finger(finger) };
    match dice.u8(..40) {
        0..8 => player.click_at(pointer, at),
        8..12 => (0..2).for_each(|_| player.click_at(pointer, at)),
        12..18 => player.press(key),
        18..20 => player.hold(key),
        20..22 => player.repeat(key),
        22..24 => player.send(&[Event::KeyUp(key)]),
        24..26 => player.send(&[Event::Down(pointer, at), Event::FingerMoved(finger, anywhere)]),
        26 => player.send(&[Event::Up(pointer, at), Event::FingerCancelled(finger)]),
        27 if dice.bool() => player.set_pad(1, None),
        27 => player.send(&[Event::Focus(dice.bool())]),
        28..31 => player.hold_button(if dice.bool() { dice.choice(BUTTONS) } else { None }),
        31 => player.give(match dice.u8(..7) {
            0 => Arrival::Level(Box::new(dash(&[("briefing", "Go."), ("parr", "1")]))),
            1 => Arrival::Saved(Box::new(map(&[], &[]))),
            2 => Arrival::Pack(super::packs::pack(2).into(), None),
            3 => Arrival::Replay(
                "own".into(),
                player.game.battle().recording().map_or(Vec::new(), |replay| replay.to_bytes()),
            ),
            4 => Arrival::Challenge("friend".into(), super::races::slow_win(0.0).to_bytes()),
            5 => Arrival::Run(dice.u64(..3)),
            _ => Arrival::Trouble("No.".into()),
        }),
        32..35 if player.screen() == "playing" => {
            player.send(&[Event::LetGo]);
            player.hold(Right);
            player.wait(3.0);
        }
        _ => player.wait(dice.f32()),
    }
}

fn assert_no_medal_lost(before: &Save, after: &Save) {
    let mut best = after.clone();
    before.missions.iter().for_each(|(mission, record)| best.add_win(mission, *record));
    before.trials.iter().for_each(|(trial, solved)| best.add_solved(trial, *solved));
    assert_eq!((&best.missions, &best.trials), (&after.missions, &after.trials));
}

/// By the keyboard alone, whatever is still held down.
fn assert_way_back_to_title(player: &mut Player) {
    for _ in 0..40 {
        match player.screen() {
            "title" => return,
            "paused" => {
                let is_leave =
                    |label: &str| ["Leave", "Stop watching", "Leave the room", "Edit"].contains(&label);
                let on_leave = is_leave(&player.game.ui.widgets[player.game.ui.focus].label);
                player.press(if on_leave { Enter } else { Down });
            }
            "leaving" => [Right, Enter].into_iter().for_each(|key| player.press(key)),
            _ => player.press(Escape),
        }
        player.wait(0.7);
    }
    panic!("stuck on {}", player.screen());
}

#[test]
fn a_random_walk_reaches_no_dead_screen_and_loses_no_medal_or_binding() {
    for (seed, mut player) in (0..).zip(super::every_screen::players()) {
        let mut dice = Rng::with_seed(seed);
        for step in 0..70 {
            let (before, on_keys) = (player.storage.save(), player.screen() == "keys");
            blunder(&mut player, &mut dice);
            player.send(&[]);
            let after = player.storage.save();
            assert_no_medal_lost(&before, &after);
            assert!(player.storage.aside.borrow().is_empty(), "it has written a save that it cannot read");
            assert_eq!(after, player.game.profile.save, "seed {seed}, step {step}");
            assert!(on_keys || after.settings.keys == before.settings.keys, "seed {seed}, step {step}");
            let keys: BTreeSet<_> = Bindings::ACTIONS
                .iter()
                .map(|(action, ..)| after.settings.keys.key(*action) as u16)
                .collect();
            assert_eq!(keys.len(), Bindings::ACTIONS.len());
        }
        assert_way_back_to_title(&mut player);
    }
}
