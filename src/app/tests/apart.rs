//! A battle as one of several screens shows it. The test plays the seats that are elsewhere.

use super::player::{Player, map};
use crate::app::battle::Battle;
use crate::app::input::pad::Button;
use crate::app::input::{Device, PointerId};
use crate::app::party::Party;
use crate::app::sound::Clip;
use crate::app::ui::Shape;
use crate::level::Loaded;
use crate::sim::{Command, Eyes, Input};
use glam::{Vec2, vec2};
use macroquad::input::KeyCode;

pub const NAMES: [&str; 4] = ["Ana", "WWWWWWWWWWWWWWWW", "Cy", "Di"];

/// One person, who has the last of so many seats.
pub fn last_of(seats: usize, level: Loaded) -> Player {
    let mut player = Player::at_title();
    player.open(level);
    let (before, party) = (player.game.battle(), Party { people: vec![Device::Keyboard; seats], bots: 0 });
    let mut battle = Battle::new(before.mode.clone(), before.level.clone(), &party, 0, Default::default());
    (battle.party, battle.own, battle.is_online) = (Party::default(), seats - 1..seats, true);
    battle.names = NAMES[..seats].iter().map(|name| name.to_string()).collect();
    *player.game.battle_mut() = battle;
    player.wait(1.7);
    player
}

/// Co-op. The first tank is off the last one's screen, to the west.
pub fn spread_squad() -> Loaded {
    let tanks = [[2, 12], [24, 13], [26, 15]].map(|place| ("player", place, &[][..]));
    map(&[("objective", "escape")], &[&tanks[..], &[("exit", [26, 18], &[])]].concat())
}

/// With each tank's place and team, in the order of the seats, which is from north to south.
pub fn arena(darkness: &str, tanks: &[([u32; 2], &str)]) -> Loaded {
    let own: Vec<_> = tanks.iter().map(|(_, team)| [("hp", "1"), ("team", *team)]).collect();
    let tanks: Vec<_> =
        tanks.iter().zip(&own).map(|((place, _), own)| ("player", *place, &own[..])).collect();
    map(&[("objective", "versus"), ("darkness", darkness)], &tanks)
}

/// The last seat is just south of the third, a rival. Its teammate, the second, is far from everyone.
pub fn two_teams() -> Loaded {
    arena("0", &[([2, 2], "1"), ([38, 3], "2"), ([20, 11], "1"), ([20, 15], "2")])
}

pub fn elsewhere(player: &mut Player, seat: usize, drive: Vec2, aim: Option<f32>, fire: bool) {
    player.game.battle_mut().steer(seat, Command::new(drive, aim, fire, false).into());
}

/// In the interface's units.
pub fn icons(player: &Player, wanted: &str) -> Vec<Vec2> {
    let marks = player.game.ui.sketch.marks.iter();
    let icons = marks.filter(|mark| matches!(mark.shape, Shape::Icon { name, .. } if name == wanted));
    icons.map(|mark| mark.area.center()).collect()
}

fn is_in_view(player: &Player, seat: usize) -> bool {
    let battle = player.game.battle();
    player
        .game
        .ui
        .whole()
        .contains(player.game.ui.to_units(battle.to_screen(battle.pose(seat).unwrap().position)))
}

#[test]
fn the_controls_the_camera_and_the_outline_are_those_of_this_screens_seat() {
    let mut player = last_of(3, spread_squad());
    player.hold(KeyCode::D);
    player.wait(1.0);
    let battle = player.game.battle();
    assert_eq!([0, 1].map(|seat| battle.pose(seat).unwrap().position.x), [2.5, 24.5]);
    assert!(player.position().x > 28.0 && battle.listener() == player.position());
    assert_eq!([0, 1, 2].map(|seat| is_in_view(&player, seat)), [false, true, true]);
    assert_eq!((battle.selected(), battle.audience().seats(&battle.sim)), (battle.sim.seats()[2], 2..3));
    assert!(icons(&player, "pointer").iter().any(|at| at.x < 40.0 && at.y > 150.0), "an arrow points to Ana");
    assert!(player.reads(NAMES[1]) && !player.reads("Ana") && !player.reads("Cy"), "{:?}", player.texts());
}

#[test]
fn a_notice_comes_and_goes_and_a_bots_seat_is_marked_meanwhile() {
    let mut player = last_of(3, spread_squad());
    player.game.battle_mut().notice("Bo has dropped. The bot drives.");
    player.game.battle_mut().is_away[1] = true;
    player.wait(2.0);
    player.assert_reads("Bo has dropped. The bot drives.");
    player.wait(3.0);
    assert!(!player.reads("dropped") && player.reads("WW (bot)") && icons(&player, "spark").is_empty());
}

#[test]
fn an_unknown_rival_changes_nothing_in_the_hud_or_the_sound() {
    for darkness in ["0", "0.7"] {
        let frames = |start: u32, drive: Vec2| {
            let mut player = last_of(2, arena(darkness, &[([start, 15], "1"), ([5, 15], "2")]));
            elsewhere(&mut player, 0, drive, Some(drive.y), false);
            let mut frame = |_| {
                player.send(&[]);
                format!(
                    "{:?} {:?} {:?}",
                    player.game.ui.sketch.marks,
                    player.heard,
                    player.game.battle().camera
                )
            };
            (0..60).map(&mut frame).collect::<Vec<_>>()
        };
        assert!(frames(20, Vec2::ZERO) == frames(20, Vec2::Y), "darkness {darkness}");
        assert!(frames(12, Vec2::ZERO) != frames(12, Vec2::Y), "one that is near is known");
    }
}

#[test]
fn a_rivals_treads_are_heard_from_its_side() {
    let mut player = last_of(2, arena("0", &[([15, 15], "1"), ([20, 15], "2")]));
    elsewhere(&mut player, 0, Vec2::Y, None, false);
    let mut pans = Vec::new();
    for _ in 0..40 {
        player.send(&[]);
        pans.extend(
            player.heard.iter().filter(|voice| voice.clip == Clip::Tread as usize).map(|voice| voice.pan),
        );
    }
    assert!(!pans.is_empty() && pans.iter().all(|pan| *pan < -0.3), "{pans:?}");
}

fn be_shot_from_above(player: &mut Player, by: usize) {
    elsewhere(player, by, Vec2::ZERO, Some(Vec2::Y.to_angle()), false);
    player.wait(0.7);
    elsewhere(player, by, Vec2::ZERO, None, true);
    player.wait(1.0);
    assert!(player.game.battle().leader().is_none() && player.game.battle().watched().is_none());
    player.wait(1.5);
}

#[test]
fn someone_who_is_out_follows_only_their_team_while_it_fights() {
    let mut player = last_of(4, two_teams());
    be_shot_from_above(&mut player, 2);
    for _ in 0..2 {
        let battle = player.game.battle();
        assert_eq!((battle.watched(), battle.eyes()), (Some(1), Eyes::of(&battle.sim, 3..4)));
        assert!(!battle.knows_of(0) && is_in_view(&player, 1));
        player.press(KeyCode::Tab);
    }
}

#[test]
fn with_their_side_out_they_follow_anyone_with_that_ones_sight_until_the_next_round() {
    let mut player = last_of(3, arena("0", &[([20, 11], "1"), ([38, 12], "2"), ([20, 15], "3")]));
    be_shot_from_above(&mut player, 0);
    // Until the shot is forgotten.
    player.wait(2.0);
    player.assert_reads("Watching Ana");
    let switches: [fn(&mut Player); 4] = [
        |player| player.press(KeyCode::Tab),
        |player| player.press_button(Button::LeftBumper),
        |player| player.choose(&["Watch next"]),
        |player| player.click_at(PointerId::Finger(0), player.place_of("Watch next")),
    ];
    for (switch, seat) in switches.into_iter().zip([1, 0, 1, 0]) {
        switch(&mut player);
        player.wait(1.0);
        let battle = player.game.battle();
        assert!(battle.watched() == Some(seat) && is_in_view(&player, seat) && !battle.knows_of(1 - seat));
    }
    while player.game.battle().rounds().unwrap().round == 0 {
        assert!(player.game.ui.age < 60.0, "the round never ended");
        player.send(&[]);
    }
    assert_eq!(player.game.battle().followed(), 2..3);
}

#[test]
fn a_watcher_sees_what_one_player_does_and_has_no_replay_bar() {
    let mut player = last_of(2, arena("0", &[([2, 2], "1"), ([30, 15], "2")]));
    player.game.battle_mut().own = 0..0;
    player.send(&[]);
    let known = |player: &Player| [0, 1].map(|seat| player.game.battle().knows_of(seat));
    assert!(known(&player) == [true, false] && player.reads("Watching Ana") && !player.reads("Replay"));
    player.press(KeyCode::Tab);
    player.press(KeyCode::F2);
    assert!(known(&player) == [false, true] && !player.game.shows_guides());
}

#[test]
fn one_person_against_bots_has_their_own_sight_but_a_shared_screen_and_a_replay_do_not() {
    for (people, is_limited) in
        [(vec![Device::Keyboard], true), (vec![Device::Keyboard, Device::Arrows], false)]
    {
        let mut player = Player::at_title();
        player.game.party = Party { people, bots: 1 };
        player.open(arena("0", &[([2, 2], "1"), ([38, 3], "2"), ([38, 28], "3")]));
        player.wait(2.0);
        let battle = player.game.battle();
        let seats = 0..battle.sim.seats().len();
        assert_eq!(seats.clone().any(|seat| !battle.knows_of(seat)), is_limited);
        let replay = Battle::of_replay(battle.recording().unwrap().clone(), battle.level.clone(), None);
        let mut replay = replay.unwrap();
        replay.seek(110);
        assert!(seats.clone().all(|seat| replay.knows_of(seat)) && replay.followed() == seats);
    }
}

#[test]
fn the_loser_of_a_match_hears_no_fanfare() {
    let mut player = last_of(2, arena("0", &[([18, 15], "1"), ([21, 15], "2")]));
    let mut clips = Vec::new();
    while player.game.battle().ending().is_none() {
        assert!(player.game.ui.age < 120.0, "the match never ended");
        let x = player.game.battle().pose(0).map_or(0.0, |pose| pose.position.x);
        let input = Command::new(Vec2::ZERO, Some(vec2(20.0 - x, 0.0).to_angle()), true, false);
        let is_fighting = player.game.battle().leader().is_some();
        player.game.battle_mut().steer(0, if is_fighting { input.into() } else { Input::default() });
        player.send(&[]);
        clips.extend(player.heard.iter().map(|voice| voice.clip));
    }
    assert_eq!([Clip::Won, Clip::Lost].map(|clip| clips.contains(&(clip as usize))), [false, true]);
}
