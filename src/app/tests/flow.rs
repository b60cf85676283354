//! The ways from screen to screen.

use super::player::{MOUSE, Player, dash, load, map, properties};
use crate::app::input::Event;
use crate::app::minutes::clock_face;
use crate::app::mode::Mode;
use crate::app::platform::Arrival;
use crate::app::screens::Request;
use macroquad::input::KeyCode;

#[test]
fn a_win_is_stored_and_opens_the_next_mission_until_the_campaign_is_won() {
    let mut player = Player::in_mission();
    for mission in 1..3 {
        player.win();
        assert!(player.reads("Mission complete"));
        assert_eq!(player.storage.save().missions.len(), mission);
        player.choose(&["Next"]);
        assert!(player.reads(&format!("{0}. Dash {0}", mission + 1)));
        player.choose(&["Start"]);
    }
    player.win();
    assert!(player.reads("The campaign is won!"));
    player.choose(&["Drive home", "Back", "Back"]);
    assert!(player.reads("Continue"));
}

#[test]
fn the_results_keep_the_figures_that_the_hud_ended_on() {
    assert_eq!([3000, 3059, 3600].map(clock_face), ["0:50", "0:50", "1:00"]);
    let mut player = Player::in_mission();
    player.wait(1.3);
    player.hold(KeyCode::Right);
    while player.game.battle().sim.ending().is_none() {
        player.send(&[]);
    }
    let time = player.texts().into_iter().find(|text| text.starts_with("0:")).unwrap().to_owned();
    player.until("results");
    player.wait(3.0);
    assert!(player.texts().contains(&&*time), "{time} in {:?}", player.texts());
}

#[test]
fn a_stray_file_or_a_broken_level_leaves_the_mission_to_resume() {
    let strays = [
        Arrival::Trouble("notes.txt is no level.".into()),
        Arrival::Level(Box::new(map(&[], &[]))),
        Arrival::Replay("cut.replay".into(), b"HULLDOWN".into()),
    ];
    for stray in strays {
        let mut player = Player::in_mission();
        player.wait(1.0);
        let ticks = player.game.battle().ticks();
        player.give(stray);
        assert_eq!(player.screen(), "message");
        player.choose(&["Close"]);
        assert_eq!((player.screen(), player.game.battle().ticks()), ("paused", ticks));
        player.choose(&["Resume"]);
        player.win();
        assert_eq!(player.storage.save().missions.len(), 1);
    }
}

#[test]
fn a_replay_is_marked_earns_nothing_and_leads_back_to_where_the_player_was() {
    let mut friend = Player::in_mission();
    friend.win();
    friend.choose(&["Watch replay"]);
    friend.until("results");
    friend.choose(&["Back", "Save replay"]);
    let Some(Request::KeepReplay(name, bytes)) = friend.game.requests.pop() else {
        panic!("nothing to keep")
    };
    assert_eq!(name, "hulldown-dash-1");

    let mut player = Player::in_mission();
    player.give(Arrival::Replay(name, bytes));
    assert!(player.reads("Replay"));
    player.press(KeyCode::Escape);
    assert!(player.reads("Replay paused") && !player.reads("Retry"));
    player.press(KeyCode::R);
    assert!(matches!(player.game.battle().mode, Mode::Replay(_)));
    player.until("results");
    assert!(player.reads("End of the replay") && !player.reads("Retry") && !player.reads("Finish"));
    player.choose(&["Back"]);
    assert!(player.screen() == "paused" && player.game.battle().people() == 1);
    assert!(player.storage.save().missions.is_empty());
}

#[test]
fn a_designer_sees_the_briefing_once_and_the_warnings_for_as_long_as_they_last() {
    let level = || dash(&[("title", "My Yard"), ("briefing", "Go east."), ("parr", "3")]);
    let mut player = Player::at_title();
    player.open(level());
    assert!(player.reads("My Yard") && player.reads("Go east."));
    player.choose(&["Start"]);
    for again in [Arrival::Saved, Arrival::Level] {
        player.give(again(Box::new(level())));
        assert_eq!(player.screen(), "playing");
    }
    player.wait(20.0);
    player.press(KeyCode::R);
    player.choose(&["Warnings"]);
    assert!(player.reads("parr"));

    player.give(Arrival::Saved(Box::new(map(&[], &[]))));
    assert!(player.reads("cannot be played yet"));
    player.send(&[Event::Focus(false)]);
    player.give(Arrival::Saved(Box::new(dash(&[]))));
    assert_eq!(player.screen(), "idle");
    player.click_at(MOUSE, glam::vec2(600.0, 300.0));
    player.wait(0.2);
    assert!(player.screen() == "playing" && !player.reads("warning") && player.shells() == 0);
}

#[test]
fn losing_the_focus_or_a_browsers_fullscreen_pauses_and_asking_to_leave_fullscreen_does_not() {
    let mut player = Player::in_mission();
    for on in [true, false, true] {
        player.press(KeyCode::F11);
        assert_eq!((player.screen(), player.storage.save().settings.fullscreen), ("playing", on));
    }
    player.game.note_fullscreen(false, false);
    assert_eq!(player.screen(), "paused");
    player.press(KeyCode::Escape);
    player.send(&[Event::Focus(false)]);
    assert_eq!(player.screen(), "paused");
}

#[test]
fn a_long_briefing_can_be_read_to_its_end() {
    let mut player = Player::at_title();
    player.open(dash(&[("briefing", &format!("{}Over.", "Keep to the hedge and wait. ".repeat(50)))]));
    assert!(!player.reads("Over."));
    player.choose(&["More 1/2"]);
    player.send(&[]);
    assert!(player.reads("Over."));
}

#[test]
fn nothing_puts_the_pause_menu_between_a_win_and_its_results() {
    let interruptions: [fn(&mut Player); 4] = [
        |player| player.press(KeyCode::Escape),
        |player| player.send(&[Event::Focus(false)]),
        |player| {
            player.give(Arrival::Trouble("No.".into()));
            player.choose(&["Close"]);
        },
        |player| {
            player.storage.broken.set(true);
            player.game.profile.save.settings.volume = 1;
            player.until("results");
            player.wait(1.0);
            assert!(player.reads("Mission complete"));
            player.until("message");
            player.choose(&["Close"]);
        },
    ];
    for interrupt in interruptions {
        let mut player = Player::in_mission();
        player.hold(KeyCode::Right);
        while player.game.battle().ending().is_none() {
            player.send(&[]);
        }
        interrupt(&mut player);
        assert!(player.reads("Mission complete"), "{:?}", player.texts());
    }
}

#[test]
fn a_mission_that_can_no_longer_be_won_says_why_and_offers_retry() {
    // The first tank drives east onto a trigger, which closes the only gate on the second.
    let closing = [("open", "true"), ("when", "tripwire")];
    let text = format!(
        r#"<map orientation="orthogonal" width="12" height="5" tilewidth="32" tileheight="32">{}<objectgroup>
        <object id="1" type="player" x="176" y="80"/><object id="2" type="player" x="32" y="80"/>
        <object id="3" type="gate" x="96" y="0" width="32" height="160">{}</object>
        <object id="4" name="tripwire" type="trigger" x="224" y="0" width="32" height="160"/>
        <object id="5" type="exit" x="320" y="0" width="64" height="160"/></objectgroup></map>"#,
        properties(&[("objective", "escape")]),
        properties(&closing),
    );
    let mut player = Player::at_title();
    player.open(load(text));
    player.hold(KeyCode::Right);
    player.until("results");
    assert!(player.reads("no way left to win") && player.reads("cut off from every exit"));
    player.choose(&["Retry"]);
    assert!(player.screen() == "playing" && player.game.battle().ending().is_none());
}
