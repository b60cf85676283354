//! The title, the lists, the results and the ending.

use super::player::{HARMLESS, LAPTOP, MOUSE, Memory, PHONE, Player, dashes, map, win_the_first};
use crate::app::input::pad::Button;
use crate::app::input::{Event, PointerId};
use crate::app::ui::Shape;
use glam::vec2;
use macroquad::input::KeyCode;

fn pictures(player: &Player) -> usize {
    player.game.ui.sketch.marks.iter().filter(|mark| matches!(mark.shape, Shape::Level(_))).count()
}

#[test]
fn a_first_visit_is_driving_after_two_presses_on_any_device() {
    let presses: [fn(&mut Player, &str); 4] = [
        |player, _| player.press(KeyCode::Enter),
        |player, _| player.press_button(Button::South),
        |player, label| player.click_at(MOUSE, player.place_of(label)),
        |player, label| player.click_at(PointerId::Finger(0), player.place_of(label)),
    ];
    for press in presses {
        let mut player = Player::at_title();
        for label in ["Play", "Start"] {
            player.wait(0.5);
            press(&mut player, label);
        }
        assert_eq!(player.screen(), "playing");
    }
}

#[test]
fn the_arrows_reach_every_button_of_every_menu() {
    let mut missed = Vec::new();
    for mut player in super::every_screen::players().filter(|player| player.game.screen().is_menu()) {
        // These two take any key for something else.
        if ["idle", "lobby"].contains(&player.screen()) {
            continue;
        }
        for display in [LAPTOP, PHONE] {
            player.display = display;
            player.wait(0.7);
            let (mut reached, mut tried) = (vec![player.game.ui.focus], 0);
            while let Some(&from) = reached.get(tried) {
                for key in [KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right] {
                    player.game.ui.change_screen(from);
                    player.send(&[]);
                    player.press(key);
                    if !reached.contains(&player.game.ui.focus) {
                        reached.push(player.game.ui.focus);
                    }
                }
                tried += 1;
            }
            let widgets = player.game.ui.widgets.iter().enumerate();
            for (_, widget) in widgets.filter(|(index, _)| !reached.contains(index)) {
                missed.push(format!("{} on {} at {}", widget.label, player.screen(), display.size));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn the_list_opens_at_the_chapter_reached_and_turns_by_its_tabs_and_by_a_swipe() {
    let mut player = Player::with(dashes(30), Memory::default());
    win_the_first(8, &dashes(30), &mut player);
    player.choose(&["Missions"]);
    assert_eq!(player.game.ui.widgets[player.game.ui.focus].label, "Dash 9");
    assert!(player.reads("Dash 12") && !player.reads("Dash 6") && pictures(&player) == 6);
    assert!(player.game.ui.widgets.iter().all(|widget| widget.label != "Dash 10"), "it is locked");
    player.choose(&["The Depot"]);
    player.send(&[]);
    player.assert_reads("1:00 Dash 6");

    // It begins and ends on one card.
    let (card, finger) = (player.place_of("Dash 2"), PointerId::Finger(0));
    player.send(&[Event::Down(finger, card + vec2(60.0, 0.0))]);
    player.send(&[Event::Up(finger, card - vec2(60.0, 0.0))]);
    assert!(player.screen() == "missions" && player.reads("Dash 7"));
    player.choose(&["Dash 7"]);
    player.assert_reads("Chapter 2  ·  The Marsh");
}

#[test]
fn a_locked_card_says_what_opens_it() {
    let mut player = Player::at_title();
    player.choose(&["Missions"]);
    player.wait(0.7);
    let (first, panel) = (player.place_of("Dash 1"), player.display.size.as_vec2());
    player.click_at(MOUSE, vec2(panel.x / 2.0, first.y));
    player.assert_reads("Win the mission before it");
}

#[test]
fn the_results_compare_the_time_with_the_best_and_mark_new_medals() {
    let mut player = Player::in_mission();
    for (dawdle, words) in [(3.0, "First win"), (1.0, "New best by 2.0 s"), (4.0, "best 0:01")] {
        player.wait(dawdle);
        player.win();
        player.wait(1.5);
        player.assert_reads(words);
        assert_eq!(player.texts().contains(&"New"), words == "First win");
        assert!(player.reads("Next: Dash 2") && pictures(&player) == 1);
        player.choose(&["Retry"]);
    }
}

#[test]
fn the_results_count_an_ambush() {
    let mut player = Player::at_title();
    let unaware = [HARMLESS, &[("hp", "1"), ("facing", "0")]].concat();
    player.open(map(&[], &[("player", [20, 15], &[]), ("enemy", [26, 15], &unaware)]));
    player.point_at(vec2(26.5, 15.5));
    player.press(KeyCode::Space);
    player.until("results");
    player.assert_reads("0 banked 1 ambush 0 by blast 1 direct");
}

#[test]
fn the_last_win_leads_to_the_ending_which_can_be_seen_again() {
    let mut player = Player::with(dashes(30), Memory::default());
    win_the_first(29, &dashes(30), &mut player);
    player.choose(&["Missions"]);
    assert!(!player.reads("The ending"));
    player.choose(&["Dash 30", "Start"]);
    player.win();
    player.choose(&["Drive home"]);
    player.press(KeyCode::Enter);
    assert!(player.screen() == "ending" && player.reads("The Coast") && !player.reads("The Depot"));
    player.wait(7.0);
    player.assert_reads("32 of 120 medals  ·  0 on Hard  ·  29:00");
    assert_eq!(pictures(&player), 5);
    player.choose(&["Back", "The ending"]);
    assert_eq!(player.screen(), "ending");
}
