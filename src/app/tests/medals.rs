//! What a win earns and opens, in this release and in earlier ones.

use super::player::{Memory, Player, dash, dashes, map};
use super::tab::{Browser, Tab};
use crate::app::playlist::Playlist;
use crate::app::save::{Kind, Medal, Profile, Record, Save};
use crate::replay::Replay;
use crate::run::Start;
use crate::sim::{Difficulty, Match, Rules, Setup};
use macroquad::input::KeyCode;

const RELEASED: [&str; 2] = [
    include_str!("../../../tests/released/save.json"),
    include_str!("../../../tests/released/35eeb3d/data/save.json"),
];

fn holding(text: &str) -> Memory {
    let storage = Memory::default();
    storage.bytes.replace(Some(text.into()));
    storage
}

fn open(list: &Playlist, save: &Save) -> Vec<String> {
    let open = list.missions.iter().enumerate().filter(|(index, _)| list.is_open(*index, save));
    open.map(|(_, mission)| mission.key.clone()).collect()
}

#[test]
fn each_medal_keeps_the_hardest_difficulty_that_it_was_earned_on() {
    let load = Box::new(|_| dash(&[("par", "3"), ("feat", "few-shots"), ("shots", "1")]));
    let mut player = Player::with(Playlist { load, ..dashes(2) }, Memory::default());
    player.choose(&["Play"]);
    player.assert_reads("1 shot at most");
    let [easy, normal, hard] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(Medal::EarnedOn);
    // The difficulty, the seconds spent firing before the drive, and the medals afterwards.
    let attempts = [
        (Difficulty::Normal, 4.0, [normal, Medal::Missing, normal, Medal::Missing]),
        (Difficulty::Easy, 0.0, [normal, easy, normal, easy]),
        (Difficulty::Hard, 1.5, [hard, hard, hard, easy]),
    ];
    for (difficulty, firing, medals) in attempts {
        player.game.profile.save.settings.difficulty = difficulty;
        player.choose(&[if player.screen() == "briefing" { "Start" } else { "Retry" }]);
        player.point_at(glam::vec2(5.5, 20.0));
        player.hold(KeyCode::Space);
        player.wait(firing);
        player.send(&[crate::app::input::Event::KeyUp(KeyCode::Space)]);
        player.win();
        player.assert_reads("1 shot at most");
        assert_eq!(player.storage.save().missions["dash-1"].medals(), medals, "{difficulty:?}");
    }
    player.choose(&["Leave"]);
    player.assert_reads("4 medals");
    player.choose(&["Dash 1"]);
    player.assert_reads("No losses Hard 1 shot at most Easy");
}

#[test]
fn the_list_names_the_next_unlock_and_the_win_that_brings_it_says_so() {
    let [next, after] = [Start::ALL[1], Start::ALL[2]];
    let mut player = Player::at_title();
    for medal in 1..next.medals_needed() {
        player.game.profile.save.add_win(&format!("other-{medal}"), Record::default());
    }
    player.choose(&["Missions"]);
    player.assert_reads(&format!(
        "At {}, a squad for the endless run: {}",
        next.medals_needed(),
        next.words()[0]
    ));
    player.choose(&["Dash 1", "Start"]);
    for is_news in [true, false] {
        player.win();
        assert_eq!(player.reads(&format!("is yours: {}.", next.words()[0])), is_news);
        player.choose(&["Retry"]);
    }
    player.choose(&["Pause", "Leave"]);
    player.assert_reads(after.words()[0]);
}

#[test]
fn a_packs_medals_unlock_nothing() {
    let mut save = Save::default();
    for key in ["01-roll-out", "Story/Dash"] {
        save.add_win(key, Record { beat_par: true, ..Record::default() });
    }
    assert_eq!(save.medal_count(), 2);
}

#[test]
fn whatever_a_released_save_had_open_is_still_open() {
    let campaign = Playlist::campaign();
    let is_released = |key: &&String| key.as_bytes()[2] == b'-';
    let released: Vec<_> = campaign.missions.iter().map(|mission| &mission.key).filter(is_released).collect();
    assert_eq!(released.len(), 20);
    for (text, wins) in RELEASED.into_iter().zip([12, 9]) {
        let profile = Profile::open(Box::new(holding(text)));
        assert!(profile.complaints.is_empty());
        assert_eq!(open(&campaign, &profile.save).last(), Some(released[wins]));
    }
    for wins in 0..20 {
        let mut save = Save::default();
        released[..wins].iter().for_each(|key| save.add_win(key, Record::default()));
        let open = open(&campaign, &save);
        assert!(
            released[..=wins].iter().all(|key| open.contains(key)) && open.last() == Some(released[wins])
        );
    }
}

#[test]
fn only_an_earlier_releases_win_opens_two_missions_and_winning_it_again_locks_neither() {
    let campaign = || {
        let mut list = dashes(4);
        for (mission, key) in list.missions.iter_mut().zip(["01-a", "01b-b", "02-c", "03-d"]) {
            mission.key = key.into();
        }
        list
    };
    let old =
        r#"{"version": 1, "missions": {"01-a": {"ticks": 9, "beat_par": true, "lost_no_tank": false}}}"#;
    for (storage, opened) in [(Memory::default(), 2), (holding(old), 3)] {
        let mut player = Player::with(campaign(), storage);
        player.choose(&["Missions", "Dash 1", "Start"]);
        player.win();
        assert_eq!(open(&campaign(), &player.storage.save()).len(), opened);
    }
}

#[test]
fn a_ghost_of_an_earlier_map_is_set_aside_with_a_word_and_kept_once_it_is_replaced() {
    let earlier =
        map(&[("objective", "escape")], &[("player", [5, 5], &[]), ("exit", [9, 5], &[])]).level.unwrap();
    let setup = Setup { rules: Rules::of_version(3).unwrap(), ..Setup::alone(1, Difficulty::Normal) };
    let ghost = Replay::new(&earlier, Match::start(&earlier, setup).setup()).without_level().to_bytes();
    let browser = Browser::default();
    browser.items.borrow_mut().insert((Kind::Ghost, "dash-1".into()), ghost.clone());

    let mut tab = Tab::open(&browser);
    tab.choose(&["Play"]);
    tab.assert_reads("it is set aside");
    tab.choose(&["Start"]);
    tab.player.win();
    tab.settle();
    tab.choose(&["Leave", "Dash 1"]);
    tab.assert_reads("Ghost: 0:00");
    assert!(!tab.player.reads("set aside"));
    let items = browser.items.borrow();
    assert!(items.iter().any(|((kind, _), bytes)| *kind == Kind::Aside && *bytes == ghost));
    assert_ne!(items[&(Kind::Ghost, "dash-1".into())], ghost);
}
