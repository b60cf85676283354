//! Export and Import.

use super::tab::{Tab, project};
use crate::app::platform::Post;
use crate::app::save::{Best, Kind, Record};
use crate::run::Run;
use crate::sim::Difficulty;
use serde_json::{Value, json};
use std::fs;

fn run(seed: u64, stage: u32) -> Run {
    let mut run = Run::new(seed, Difficulty::Normal);
    (run.stage, run.score) = (stage, 100 * stage);
    run
}

/// With something of every kind.
fn veteran() -> Tab {
    let mut tab = Tab::new();
    tab.drop_files(&project(Some(1), &[("a.tmx", "Draft", 40)]));
    tab.drop_files(&project(Some(1), &[("a.tmx", "Gate", 50)]));
    tab.win_and_leave();
    let save = &mut tab.player.game.profile.save;
    save.add_win(
        "dash-1",
        Record { ticks: 900, co_op_ticks: None, beat_par: true, lost_no_tank: false, earned_on: None },
    );
    save.add_best(Best::of(&run(5, 9)));
    save.begin_run(run(7, 3));
    save.settings.volume = 2;
    tab
}

/// From the title, and back to it.
fn export(tab: &mut Tab) -> Vec<u8> {
    tab.choose(&["Settings", "Export"]);
    tab.assert_reads("Saved as");
    tab.choose(&["Close", "Back"]);
    let file = fs::read_dir(tab.downloads.path()).unwrap().next().unwrap().unwrap().path();
    let bytes = fs::read(&file).unwrap();
    fs::remove_file(file).unwrap();
    bytes
}

fn import(tab: &mut Tab, bytes: &[u8]) {
    tab.post(Post::Backup("mine.hulldown".into(), bytes.into()));
    tab.assert_reads("Imported");
    tab.choose(&["Close"]);
}

#[test]
fn everything_moves_to_a_new_device_and_a_second_import_changes_nothing() {
    let (mut old, mut new) = (veteran(), Tab::new());
    let bytes = export(&mut old);
    fs::write(new.downloads.path().join("mine.hulldown"), &bytes).unwrap();
    new.choose(&["Settings", "Import", "mine.hulldown"]);
    new.assert_reads(
        "2 missions won, 1 run under way, 1 score, 1 ghost, 1 entry of Your levels and 1 earlier",
    );
    new.reload();
    import(&mut new, &bytes);
    assert_eq!(new.browser.save.save(), old.browser.save.save());
    assert!(*new.browser.items.borrow() == *old.browser.items.borrow());
    new.choose(&["Your levels", "my-levels"]);
    assert!(new.variant() == 50 && new.player.game.battle().ghost.is_some());
}

#[test]
fn an_import_merges_and_takes_nothing_away() {
    let (bytes, mut tab) = (export(&mut veteran()), Tab::new());
    tab.drop_files(&project(Some(2), &[("a.tmx", "Own", 60)]));
    tab.player.game.now = 1000;
    // A later version of their project, which this device has opened without the earlier ones.
    tab.drop_files(&project(Some(1), &[("a.tmx", "Gate", 70)]));
    tab.choose(&["Pause", "Leave", "Back"]);
    let save = &mut tab.player.game.profile.save;
    save.add_win(
        "dash-1",
        Record { ticks: 800, co_op_ticks: None, beat_par: false, lost_no_tank: true, earned_on: None },
    );
    save.begin_run(run(8, 2));
    save.settings.volume = 9;
    import(&mut tab, &bytes);
    tab.reload();

    assert_eq!((tab.entries(), tab.player.game.library.cards.len()), (vec!["Gate*".into(), "Own".into()], 4));
    let save = tab.browser.save.save();
    assert_eq!(
        save.missions["dash-1"],
        Record { ticks: 800, co_op_ticks: None, beat_par: true, lost_no_tank: true, earned_on: None }
    );
    assert_eq!((save.runs(), save.bests.len(), save.settings.volume), (vec![run(8, 2), run(7, 3)], 1, 9));
    tab.choose(&["Endless run", "Other run"]);
    tab.assert_reads("Saved: run 7");
}

#[test]
fn of_one_run_the_further_copy_stays_and_an_ended_one_stays_ended() {
    let bytes = export(&mut veteran());
    for (own, has_ended, expected) in [(2, false, Some(3)), (4, false, Some(4)), (4, true, None)] {
        let mut tab = Tab::new();
        let save = &mut tab.player.game.profile.save;
        if has_ended {
            save.add_best(Best::of(&run(7, own)))
        } else {
            save.begin_run(run(7, own))
        }
        import(&mut tab, &bytes);
        assert_eq!(tab.browser.save.save().runs(), Vec::from_iter(expected.map(|stage| run(7, stage))));
    }
}

#[test]
fn a_slower_ghost_does_not_replace_a_faster_one() {
    let (mut fast, mut slow) = (Tab::new(), Tab::new());
    for (tab, delay) in [(&mut fast, 0.0), (&mut slow, 2.0)] {
        tab.choose(&["Play", "Start"]);
        tab.player.wait(delay);
        tab.win_and_leave();
    }
    let ghost = |tab: &Tab| tab.browser.items.borrow()[&(Kind::Ghost, "dash-1".into())].clone();
    let (best, from_fast, from_slow) = (ghost(&fast), export(&mut fast), export(&mut slow));
    import(&mut fast, &from_slow);
    import(&mut slow, &from_fast);
    assert!(ghost(&fast) == best && ghost(&slow) == best);
}

#[test]
fn a_bad_file_is_named_and_changes_nothing() {
    let good = export(&mut veteran());
    let changed = |place: &str, value: Value| {
        let mut file: Value = serde_json::from_slice(&good).unwrap();
        *file.pointer_mut(place).unwrap() = value;
        file.to_string().into_bytes()
    };
    let cases = [
        (Vec::new(), "is not a file that Export has made"),
        (b"\x89PNG".to_vec(), "is not a file that Export has made"),
        (good[..good.len() - 9].to_vec(), "cut short"),
        (changed("/format", json!(2)), "format 2, from a newer version"),
        (changed("/save/version", json!(2)), "newer version"),
        (changed("/save/run/score", json!("many")), "its save cannot be read"),
        (changed("/levels/1/zip", json!("UEsDBA==")), "a level cannot be read"),
        (changed("/levels/1/card/id", json!("../save")), "a level cannot be read"),
        (changed("/ghosts", json!({"dash-1": "AAAA"})), "a ghost cannot be read"),
    ];
    let mut tab = Tab::new();
    for (bytes, words) in cases {
        tab.post(Post::Backup("mine.hulldown".into(), bytes));
        for words in ["mine.hulldown", words, "Nothing was changed."] {
            tab.assert_reads(words);
        }
        tab.choose(&["Close"]);
        assert!(tab.browser.items.borrow().is_empty() && tab.browser.save.bytes.borrow().is_none());
    }
}

#[test]
fn export_rescues_what_blocked_storage_has_not_taken() {
    let mut blocked = Tab::new();
    blocked.browser.save.blocked.set(true);
    blocked.reload();
    blocked.choose(&["Close"]);
    blocked.drop_files(&project(Some(1), &[("a.tmx", "Gate", 40)]));
    blocked.choose(&["Close", "Resume"]);
    blocked.win_and_leave();
    let mut tab = Tab::new();
    import(&mut tab, &export(&mut blocked));
    assert_eq!((tab.entries(), tab.browser.items.borrow().len()), (vec!["Gate*".into()], 3));
}

#[test]
fn a_file_of_format_1_is_imported() {
    let mut tab = Tab::new();
    import(&mut tab, include_bytes!("../../../tests/saves/progress-1.hulldown"));
    let save = tab.browser.save.save();
    assert_eq!(
        (tab.entries(), save.runs(), save.bests[0].score),
        (vec!["Gate*".into()], vec![run(7, 3)], 900)
    );
}
