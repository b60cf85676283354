//! What the HUD and the results say of shells, endings, the alarm and teams.

use super::player::{HARMLESS, Player, load, map, properties, squad};
use crate::app::input::pad::Button;
use crate::app::input::{Device, PointerId};
use crate::app::ui::{GOLD, Shape};
use crate::level::Loaded;
use glam::vec2;
use macroquad::input::KeyCode;

pub fn two_against_two() -> Loaded {
    let [west, east] = ["1", "2"].map(|team| [("hp", "1"), ("team", team)]);
    let places = [([18, 13], &west), ([18, 17], &west), ([22, 13], &east), ([22, 17], &east)];
    map(&[("objective", "versus")], &places.map(|(place, team)| ("player", place, &team[..])))
}

fn playing(level: Loaded) -> Player {
    let mut player = Player::at_title();
    player.open(level);
    player
}

#[test]
fn counted_shells_run_down_to_a_loss_that_says_so() {
    let mut player =
        playing(map(&[], &[("player", [20, 15], &[("ammo", "2")]), ("enemy", [2, 2], HARMLESS)]));
    let left = |player: &Player| {
        let marks = player.game.ui.sketch.marks.iter().filter(|mark| mark.color == GOLD);
        marks.filter(|mark| matches!(mark.shape, Shape::Icon { name: "icon_shell", .. })).count()
    };
    for shells in [2, 1] {
        player.wait(3.0);
        assert_eq!((left(&player), player.reads("Out of shells")), (shells, false));
        player.press(KeyCode::Space);
    }
    player.assert_reads("Out of shells");
    player.until("results");
    player.assert_reads("Out of shells");
}

#[test]
fn a_time_limit_counts_down_and_has_the_last_word() {
    for (outcome, chip, heading) in
        [("lost", "0:03 left", "Mission failed"), ("won", "Hold out 0:03", "complete")]
    {
        let ending = [("outcome", outcome), ("after", "3"), ("text", "The tide is in.")];
        let mut player = playing(map(
            &[],
            &[("player", [20, 15], &[]), ("enemy", [2, 2], HARMLESS), ("ending", [1, 1], &ending)],
        ));
        player.assert_reads(chip);
        player.until("results");
        player.assert_reads(heading);
        player.assert_reads("The tide is in.");
    }
}

#[test]
fn a_level_that_is_won_by_an_ending_says_what_that_waits_for() {
    let mut player = playing(load(format!(
        r#"<map orientation="orthogonal" width="20" height="5" tilewidth="32" tileheight="32">{}<objectgroup>
        <object id="1" type="player" x="48" y="80"/>
        <object id="2" name="lever" type="switch" x="128" y="64" width="32" height="32"/>
        <object id="3" name="lever" type="switch" x="512" y="0" width="32" height="32"/>
        <object id="4" type="ending" x="0" y="0">{}</object></objectgroup></map>"#,
        properties(&[("briefing", "Go.")]),
        properties(&[("outcome", "won"), ("when", "lever")]),
    )));
    player.assert_reads("Throw 2 switches Go.");
    player.choose(&["Start"]);
    assert!(player.reads("Throw 2 switches") && !player.reads("0 left"));
    player.hold(KeyCode::Right);
    player.wait(1.5);
    player.assert_reads("Throw the switch");
}

#[test]
fn the_alarm_is_seen_coming_and_a_decoy_raises_it_too() {
    let states = |player: &mut Player| {
        let mut seen = Vec::new();
        for _ in 0..360 {
            player.send(&[]);
            seen.extend(["Unseen", "Noticed", "Alarm"].into_iter().find(|state| player.reads(state)));
        }
        seen.dedup();
        seen
    };
    let sentry: &[_] = &[("kind", "sentry")];
    let spotting = [("spotting", "true")];
    let mut player =
        playing(map(&spotting, &[("player", [20, 15], &[("hp", "99")]), ("enemy", [16, 15], sentry)]));
    assert!(states(&mut player).ends_with(&["Noticed", "Alarm"]));

    let decoy: &[_] = &[("kind", "decoy"), ("hp", "1"), ("armour", "0")];
    let mut player = playing(map(
        &spotting,
        &[("player", [20, 15], &[]), ("enemy", [24, 15], decoy), ("enemy", [0, 0], sentry)],
    ));
    player.press(KeyCode::Space);
    assert_eq!(states(&mut player), ["Unseen", "Alarm", "Unseen"]);
}

#[test]
fn the_results_say_how_the_enemy_fell() {
    let frail: &[_] = &[("kind", "searchlight"), ("speed", "0"), ("hp", "1")];
    let mut player = playing(map(
        &[],
        &[
            ("player", [20, 15], &[]),
            ("enemy", [20, 19], frail),
            ("barrel", [25, 15], &[]),
            ("enemy", [26, 15], frail),
        ],
    ));
    for target in [vec2(20.5, 19.5), vec2(25.5, 15.5)] {
        player.point_at(target);
        player.point_at(target);
        player.press(KeyCode::Space);
    }
    player.until("results");
    for count in ["1 direct", "0 banked", "1 by blast"] {
        player.assert_reads(count);
    }
}

#[test]
fn a_team_scores_and_wins_together() {
    let mut player = Player::at_title();
    (player.game.party.people, player.game.party.bots) = (vec![Device::Keyboard], 3);
    player.open(two_against_two());
    while !player.reads("the round") {
        player.send(&[]);
    }
    assert!(player.reads("Player 1 and Bot 3 take the") || player.reads("Bot 2 and Bot 4 take the"));
    player.until("results");
    let scores = &player.game.battle().rounds().unwrap().scores;
    player.assert_reads(&format!("Player 1 and Bot 3: {}  ·  Bot 2 and Bot 4: {}", scores[0], scores[1]));
    player.assert_reads(if scores[0] > scores[1] { "Bot 3 win!" } else { "Bot 4 win!" });
}

#[test]
fn no_device_is_shown_a_control_that_the_level_has_no_use_for() {
    let devices: [fn(&mut Player); 3] = [
        |player| player.press(KeyCode::W),
        |player| player.press_button(Button::Down),
        |player| player.click_at(PointerId::Finger(0), vec2(640.0, 200.0)),
    ];
    let names = |player: &Player, word: &str| player.texts().join(" ").to_lowercase().contains(word);
    for take_up in devices {
        let mut bare = playing(map(
            &[("spotting", "true")],
            &[("player", [20, 15], &[("mines", "0")]), ("enemy", [2, 2], HARMLESS)],
        ));
        let mut full = playing(squad(&[("darkness", "0.8")]));
        take_up(&mut bare);
        take_up(&mut full);
        for word in ["mine", "order", "next", "flare", "lights"] {
            assert_eq!((names(&bare, word), names(&full, word)), (false, true), "{word}");
        }
    }
}

#[test]
fn follow_me_is_named_only_while_a_mate_is_away() {
    let mut player = playing(squad(&[]));
    assert!(!player.reads("ollow me"));
    player.point_at(vec2(28.0, 12.0));
    player.press(KeyCode::Q);
    player.assert_reads("Follow me F");
    player.press(KeyCode::F);
    assert!(!player.reads("ollow me"));
}
