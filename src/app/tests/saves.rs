//! Nothing that was won or set is lost.

use super::player::{Memory, Player, dash, dashes};
use crate::app::input::Action;
use crate::app::platform::SaveSlot;
use crate::app::save::{Profile, Record};
use crate::app::screens::Downloading;
use macroquad::input::KeyCode;
use std::fs;
use std::path::Path;

const WIN: Record =
    Record { ticks: 900, co_op_ticks: None, beat_par: false, lost_no_tank: true, earned_on: None };

fn open(folder: &Path) -> Profile {
    Profile::open(Box::new(SaveSlot::in_folder(folder.into())))
}

#[test]
fn two_games_on_one_save_keep_each_others_changes_and_the_better_record() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.json");
    fs::write(&file, r#"{"version": 1, "later": 5, "settings": {"later": 6}}"#).unwrap();
    let (mut first, mut second) = (open(folder.path()), open(folder.path()));
    first.save.add_win("one", WIN);
    first.save.add_win("two", WIN);
    first.save.settings.volume = 2;
    first.save.settings.keys.bind(Action::Mine, KeyCode::M).unwrap();
    first.update(0.0);
    second.save.add_win(
        "one",
        Record { ticks: 950, co_op_ticks: None, beat_par: true, lost_no_tank: false, earned_on: None },
    );
    second.save.settings.shake = false;
    second.save.settings.keys.bind(Action::Fire, KeyCode::J).unwrap();
    second.update(0.0);

    let save = open(folder.path()).save;
    assert_eq!(save, second.save);
    assert_eq!([save.missions["one"], save.missions["two"]], [Record { beat_par: true, ..WIN }, WIN]);
    assert_eq!((save.settings.volume, save.settings.shake), (2, false));
    assert_eq!(
        [Action::Mine, Action::Fire].map(|action| save.settings.keys.key(action)),
        [KeyCode::M, KeyCode::J]
    );
    assert_eq!(fs::read_to_string(file).unwrap().matches("later").count(), 2);
}

#[test]
fn writers_that_race_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |writer| {
        let mut profile = open(folder.path());
        for win in 0..15 {
            profile.save.add_win(&format!("{writer}-{win}"), WIN);
            profile.update(0.0);
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|writer| _ = scope.spawn(move || write(writer))));
    assert_eq!(open(folder.path()).save.missions.len(), 60);
}

#[test]
fn damaged_and_newer_saves_are_each_kept_and_reported() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        (r#"{"version": 1, "missi"#, "damaged"),
        (r#"{"version": 2}"#, "newer"),
        ("", "damaged"),
        ("[]", "damaged"),
    ];
    for ((text, fault), number) in cases.into_iter().zip(1..) {
        fs::write(folder.path().join("save.json"), text).unwrap();
        let mut profile = open(folder.path());
        profile.save.add_win("one", WIN);
        profile.update(0.0);
        let kept = format!("save-kept-{number}.json");
        assert!(profile.complaints[0].contains(fault) && profile.complaints[0].contains(&kept));
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), text);
    }
}

#[test]
fn a_write_that_fails_is_reported_once_and_tried_until_it_works() {
    let mut player = Player::with(dashes(3), Memory::default());
    player.storage.broken.set(true);
    player.choose(&["Play", "Start"]);
    player.hold(KeyCode::Right);
    player.until("message");
    assert!(player.reads("It is full.") && !player.game.profile.is_kept());
    player.game.open(Downloading);
    player.open(dash(&[]));
    assert!(player.reads("It is full."), "it waits to be read");
    player.choose(&["Close"]);
    player.wait(10.0);
    assert!(player.screen() != "message" && player.storage.save().missions.is_empty());
    player.storage.broken.set(false);
    player.wait(4.0);
    assert!(player.storage.save().missions.contains_key("dash-1") && player.game.profile.is_kept());
}
