//! "Your levels" never takes one level for another, and loses none.

use super::tab::{Browser, Files, Tab, dash, link_to, project, zipped};
use crate::app::platform::Post;
use crate::app::save::{Kind, Record, Shelf};
use crate::level::Class;
use crate::share::{self, Delivery, Pack};
use std::path::{Path, PathBuf};

const STARTER: (&str, &str, u32) = ("level.tmx", "My First Level", 40);
const OWN_CRATE: &[u8] =
    br#"<template><object type="crate"><properties><property name="hp" value="7"/></properties></object></template>"#;

#[test]
fn two_friends_who_follow_the_manual_get_an_entry_each_and_share_no_medal() {
    let mut tab = Tab::new();
    tab.drop_files(&zipped(&project(Some(1), &[STARTER, ("mine.tmx", "Anna's", 50)])));
    tab.choose(&["My First Level", "Start"]);
    tab.win_and_leave();
    tab.drop_files(&zipped(&project(Some(2), &[STARTER, ("mine.tmx", "Ben's", 60)])));
    assert_eq!(tab.player.screen(), "missions");
    tab.reload();
    assert_eq!(tab.entries(), ["My First Level, Ben's", "My First Level*, Anna's"]);
}

#[test]
fn links_to_different_maps_with_one_title_are_different_levels() {
    for identities in [[None, None], [Some(1), Some(2)], [Some(1), Some(1)]] {
        let second_file = if identities == [Some(1), Some(1)] { "copy.tmx" } else { "level.tmx" };
        let mut tab = Tab::new();
        let first = link_to(&project(identities[0], &[STARTER]), 0);
        tab.open_link(&first);
        tab.win_and_leave();
        tab.open_link(&link_to(&project(identities[1], &[(second_file, "My First Level", 90)]), 0));
        assert_eq!(tab.player.screen(), "playing");
        assert_eq!(tab.entries(), ["My First Level", "My First Level*"]);
        tab.open_link(&first);
        assert_eq!((tab.entries()[0].as_str(), tab.player.game.library.cards.len()), ("My First Level*", 2));
    }
}

#[test]
fn a_link_shares_its_medals_with_its_pack_and_does_not_replace_it() {
    let (mut tab, story) = (Tab::new(), project(Some(1), &[("1.tmx", "Gate", 40), ("2.tmx", "Boss", 50)]));
    tab.drop_files(&zipped(&story));
    tab.open_link(&link_to(&story, 1));
    tab.win_and_leave();
    tab.open_link(&link_to(&project(Some(1), &[("2.tmx", "Boss, mended", 55)]), 0));
    assert_eq!(tab.entries(), ["Boss, mended*", "Gate, Boss*"]);
}

#[test]
fn a_map_that_is_dropped_after_leaving_a_level_of_that_name_plays_alone() {
    let theirs = project(Some(1), &[STARTER]);
    let ways_out: [&[&str]; 3] = [&[], &["Back"], &["Back", "Your levels", "Remove", "Remove"]];
    for (way_out, is_link) in ways_out.into_iter().flat_map(|way| [(way, true), (way, false)]) {
        let mut tab = Tab::new();
        if is_link {
            tab.open_link(&link_to(&theirs, 0))
        } else {
            tab.drop_files(&zipped(&theirs))
        }
        tab.choose(&[&["Pause", "Leave"], way_out].concat());
        let stored = tab.browser.items.borrow().clone();
        tab.drop_file("level.tmx", &dash("My First Level", 90));
        assert_eq!((tab.player.screen(), tab.variant()), ("playing", 90));
        assert!(
            *tab.browser.items.borrow() == stored && tab.player.game.battle().mode.record_key().is_none()
        );
    }
}

#[test]
fn a_map_with_another_title_joins_an_open_level_only_if_the_player_says_so() {
    for (answer, entry) in [("Keep apart", "My First Level"), ("Update it", "Mine")] {
        let mut tab = Tab::new();
        tab.drop_files(&zipped(&project(Some(1), &[STARTER])));
        tab.drop_file("level.tmx", &dash("Mine", 90));
        tab.choose(&[answer]);
        assert_eq!((tab.entries(), tab.variant()), (vec![entry.to_owned()], 90));
    }
}

#[test]
fn a_broken_edit_of_any_map_leaves_the_last_playable_copy() {
    let (mut tab, mut story) =
        (Tab::new(), project(Some(1), &[("1.tmx", "Gate", 40), ("2.tmx", "Boss", 50)]));
    tab.drop_files(&zipped(&story));
    tab.drop_file("2.tmx", &dash("Boss", 60)[..150]);
    tab.assert_reads("cannot be played yet");
    story[1].1.truncate(150);
    tab.drop_files(&story);
    tab.assert_reads("2.tmx cannot be played, so Your levels keeps the copy from before.");
    tab.reload();
    tab.choose(&["Your levels", "my-levels", "Boss"]);
    assert_eq!((tab.player.screen(), tab.variant()), ("briefing", 50));
}

#[test]
fn after_a_reload_an_edited_map_is_offered_its_projects_own_templates() {
    let map = |variant| {
        let text = String::from_utf8(dash("My First Level", variant)).unwrap();
        text.replace(r#"type="crate""#, r#"template="templates/crate.tx""#).into_bytes()
    };
    let in_folder: Files =
        vec![("mine/level.tmx".into(), map(40)), ("mine/templates/crate.tx".into(), OWN_CRATE.into())];
    let loose =
        in_folder.iter().map(|(path, bytes)| (path.file_name().unwrap().into(), bytes.clone())).collect();
    for files in [in_folder, loose] {
        let mut tab = Tab::new();
        tab.drop_files(&files);
        tab.reload();
        tab.drop_file("level.tmx", &map(90));
        tab.choose(&["Update it"]);
        tab.reload();
        let name = tab.listed()[0].name.clone();
        tab.choose(&["Your levels", &name]);
        let class = &tab.player.game.battle().level.things[0].class;
        assert!(matches!(class, Class::Crate { hp: Some(7), .. }), "{class:?}");
        assert_eq!((tab.variant(), tab.entries().len()), (90, 1));

        tab.reload();
        tab.drop_file("crate.tx", String::from_utf8_lossy(OWN_CRATE).replace('7', "8").as_bytes());
        tab.choose(&["Update it"]);
        assert!(matches!(tab.player.game.battle().level.things[0].class, Class::Crate { hp: Some(8), .. }));
    }
}

#[test]
fn an_edit_of_a_link_or_of_a_map_from_the_site_stays_when_that_is_opened_again() {
    let from_link = |tab: &mut Tab| tab.open_link(&link_to(&project(None, &[STARTER]), 0));
    let from_site = |tab: &mut Tab| {
        tab.post(Post::Delivery(Delivery::Address { level: Some("level.tmx".into()), replay: None }));
        for files in [vec![("level.tmx".into(), dash("My First Level", 40))], vec![]] {
            tab.post(Post::Delivery(Delivery::Fetched(files)));
        }
    };
    for open in [from_link, from_site] {
        let mut tab = Tab::new();
        open(&mut tab);
        tab.drop_file("level.tmx", &dash("My First Level", 90));
        tab.reload();
        open(&mut tab);
        assert_eq!((tab.variant(), tab.entries().len()), (40, 1));
        tab.post(Post::Entry(tab.listed()[0].entry.clone()));
        assert_eq!(tab.variant(), 90);
    }
}

#[test]
fn a_project_that_is_retitled_and_renamed_is_one_entry_with_its_medals() {
    let mut tab = Tab::new();
    tab.drop_files(&project(Some(1), &[STARTER]));
    tab.win_and_leave();
    let renamed = |name: &str, map| {
        let rename = |(path, bytes): (PathBuf, _)| (Path::new(name).join(path.file_name().unwrap()), bytes);
        project(Some(1), &[map]).into_iter().map(rename).collect()
    };
    tab.drop_files(&renamed("sea", ("level.tmx", "Harbour", 40)));
    assert_eq!((tab.entries(), &*tab.listed()[0].name), (vec!["Harbour*".to_owned()], "sea"));
    // A copy of the folder that has become something else.
    tab.drop_files(&renamed("land", ("other.tmx", "Other", 70)));
    assert_eq!(tab.entries(), ["Other", "Harbour*"]);
}

#[test]
fn a_retitled_folder_without_an_identity_keeps_its_medals_if_the_player_says_so() {
    let mut tab = Tab::new();
    tab.drop_files(&project(None, &[STARTER]));
    tab.win_and_leave();
    tab.drop_files(&project(None, &[("level.tmx", "Harbour", 40)]));
    tab.choose(&["Update it"]);
    assert_eq!(tab.entries(), ["Harbour*"]);
}

#[test]
fn without_an_identity_both_packs_are_kept_until_the_player_says_that_one_is_an_update() {
    let answers: [(_, &[_]); 2] = [("Keep apart", &["Gate, Boss", "Gate*"]), ("Update it", &["Gate*, Boss"])];
    for (answer, entries) in answers {
        let mut tab = Tab::new();
        tab.drop_files(&zipped(&project(None, &[("1.tmx", "Gate", 40)])));
        tab.win_and_leave();
        let second = zipped(&project(None, &[("1.tmx", "Gate", 45), ("2.tmx", "Boss", 50)]));
        tab.drop_files(&second);
        assert_eq!(tab.entries().len(), 2);
        tab.choose(&[answer]);
        tab.reload();
        tab.drop_files(&second);
        assert_eq!(tab.entries(), entries);
        assert_eq!(tab.player.screen(), "missions", "it asks only once");
    }
}

#[test]
fn what_was_replaced_or_removed_can_be_restored_until_it_is_deleted() {
    let mut tab = Tab::new();
    for title in ["First", "Second"] {
        tab.drop_files(&project(Some(1), &[("a.tmx", title, 40)]));
    }
    tab.reload();
    tab.choose(&["Your levels", "Earlier versions", "Restore"]);
    assert_eq!(tab.entries(), ["First"]);
    tab.choose(&["Remove", "Remove"]);
    tab.reload();
    assert_eq!(tab.entries(), [""; 0]);
    tab.choose(&["Your levels", "Earlier versions", "Delete", "Keep", "Delete", "Delete"]);
    assert_eq!((tab.entries().len(), tab.browser.items.borrow().len()), (0, 2));
    tab.choose(&["Restore"]);
    assert_eq!(tab.entries(), ["Second"]);
}

#[test]
fn a_level_that_the_storage_refuses_is_marked_can_be_played_and_is_stored_later() {
    let mut tab = Tab::new();
    tab.browser.save.broken.set(true);
    tab.drop_files(&project(Some(1), &[STARTER]));
    tab.assert_reads("could not be kept under Your levels. It is full.");
    tab.choose(&["Close", "Leave", "Back", "Your levels"]);
    tab.wait_for_retry();
    tab.assert_reads("not stored yet");
    tab.choose(&["my-levels"]);
    assert_eq!(tab.player.screen(), "playing");
    tab.browser.save.broken.set(false);
    tab.wait_for_retry();
    tab.reload();
    assert_eq!(tab.entries(), ["My First Level"]);
}

/// Stores a pack as release 35eeb3d did, with its medal.
fn with_format_1_entry(zip: &[u8], name: &str, has_card: bool) -> Tab {
    let (browser, key) = (Browser::default(), format!("{name}/My First Level"));
    let missions = [serde_json::json!({"file": "level.tmx", "title": "My First Level", "key": key})];
    let card = serde_json::json!({"format": 1, "id": "ab", "name": name, "file": "", "missions": missions});
    if has_card {
        let items = [(Kind::Card, card.to_string().into()), (Kind::Zip, zip.into())];
        browser.items.borrow_mut().extend(items.map(|(kind, bytes)| ((kind, "ab".into()), bytes)));
    }
    let mut tab = Tab::open(&browser);
    tab.player.game.profile.save.add_win(&key, Record::default());
    tab
}

#[test]
fn a_pack_or_link_of_format_1_finds_its_medals_and_a_stranger_does_not() {
    let (old, stranger) = (project(None, &[STARTER]), project(None, &[("level.tmx", "My First Level", 90)]));
    let zip = zipped(&old);
    for has_card in [true, false] {
        let mut tab = with_format_1_entry(&zip[0].1, "my-levels", has_card);
        tab.drop_files(&zip);
        assert_eq!((tab.entries(), tab.player.game.library.cards.len()), (vec!["My First Level*".into()], 1));

        let mut tab = with_format_1_entry(&zip[0].1, "My First Level", has_card);
        tab.open_link(&link_to(&old, 0));
        tab.open_link(&link_to(&stranger, 0));
        assert_eq!(tab.entries(), ["My First Level", "My First Level*"]);
    }
}

#[test]
fn a_damaged_card_or_ghost_is_kept_aside_and_a_newer_card_is_left_alone() {
    let mut tab = Tab::new();
    tab.drop_files(&project(Some(1), &[STARTER]));
    let (card, newer) = (tab.listed()[0].clone(), (Kind::Card, "ff".to_owned()));
    tab.browser.items.borrow_mut().extend([
        ((Kind::Card, card.id), b"{ half".into()),
        ((Kind::Ghost, card.missions[0].key.clone()), b"junk".into()),
        (newer.clone(), br#"{"format": 3}"#.into()),
    ]);
    tab.reload();
    tab.assert_reads("An entry of Your levels is damaged, and is kept as Aside");
    tab.choose(&["Close", "Your levels"]);
    tab.assert_reads("A newer version of the game is needed for 1 more.");
    tab.choose(&["my-levels"]);
    tab.assert_reads("A ghost cannot be raced");
    let items = tab.browser.items.borrow().clone();
    let aside: Vec<_> =
        items.iter().filter(|(item, _)| item.0 == Kind::Aside).map(|(_, bytes)| bytes).collect();
    assert!(aside.len() == 2 && aside.contains(&&b"{ half".into()) && items.contains_key(&newer));
    tab.reload();
    assert_eq!(tab.player.screen(), "title", "each is reported once");
}

#[test]
fn the_shelf_keeps_a_pack_that_cannot_be_played() {
    let data = tempfile::tempdir().unwrap();
    let open = || {
        let mut shelf =
            Shelf::open(Box::new(crate::app::platform::LevelStore::in_folder(data.path().into())));
        assert!(shelf.next_news().is_none());
        shelf
    };
    let zip = zipped(&vec![("my-levels/draft.tmx".into(), b"<map".into())]).remove(0).1;
    let mut card = Pack::unzip("draft.zip".as_ref(), zip.clone()).unwrap().card;
    card.digest = share::digest(&zip).unwrap();
    card.choose_id();
    open().keep(card.clone(), Some(zip));
    assert_eq!(open().cards()[0].missions, card.missions);
}
