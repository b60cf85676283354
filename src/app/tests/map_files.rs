//! `hulldown edit` on a file that Tiled may have open too.

use super::keeping::wall;
use super::tab::{Browser, Tab};
use crate::app::platform::MapFile;
use crate::document::{Draft, LANDSCAPES};
use crate::level::{self, Disk, IDENTITY_FILE, new_identity};
use crate::share::Pack;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

fn editing(path: &Path, browser: &Browser) -> Tab {
    let (mut tab, (file, draft)) = (Tab::open(browser), MapFile::open(path).unwrap());
    tab.library.edit(draft, Some(file), &mut tab.player.game);
    tab.settle();
    tab
}

fn save(tab: &mut Tab) {
    tab.editor().wants_save = true;
    tab.settle();
}

fn saved_blank() -> (TempDir, PathBuf, Tab) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("yard.tmx");
    let mut tab = editing(&path, &Browser::default());
    assert!(!path.exists());
    save(&mut tab);
    (folder, path, tab)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn change_in_tiled(path: &Path) -> String {
    let mut draft = Draft::blank(&LANDSCAPES[0]);
    wall(&mut draft, 12);
    fs::write(path, draft.text()).unwrap();
    draft.text()
}

#[test]
fn a_new_map_is_saved_with_its_tilesets_and_leaves_nothing_in_your_levels() {
    let (_folder, path, mut tab) = saved_blank();
    tab.build_wall(5);
    assert_eq!((tab.listed().len(), read(&path) == tab.text()), (1, false));
    save(&mut tab);
    assert_eq!(read(&path), tab.text());
    assert!(tab.browser.items.borrow().is_empty());
    assert!(level::load(&path, &Disk).is_playable());
}

#[test]
fn unsaved_changes_are_offered_after_a_crash_and_kept_if_they_are_declined() {
    let (_folder, path, mut crashed) = saved_blank();
    crashed.build_wall(5);
    let mut tab = editing(&path, &crashed.browser);
    tab.choose(&["Go on with them"]);
    assert_eq!(tab.text(), crashed.text());
    tab.build_wall(6);

    let mut again = editing(&path, &tab.browser);
    again.choose(&["Keep them apart"]);
    assert_eq!(again.text(), read(&path));
    again.build_wall(9);
    save(&mut again);
    assert_eq!(again.stored_text(again.names()[0]), tab.text());
    assert_eq!(editing(&path, &tab.browser).player.screen(), "editor");
}

#[test]
fn unsaved_changes_are_not_put_over_a_file_that_has_changed_since() {
    let (_folder, path, mut closed) = saved_blank();
    closed.build_wall(5);
    let theirs = change_in_tiled(&path);
    let mut tab = editing(&path, &closed.browser);
    tab.assert_reads("the file has changed since");
    assert_eq!((tab.text(), tab.stored_text(tab.names()[0])), (theirs, closed.text()));
}

#[test]
fn a_change_in_tiled_is_loaded_or_if_there_are_edits_here_both_are_kept() {
    let (folder, path, mut tab) = saved_blank();
    let theirs = change_in_tiled(&path);
    save(&mut tab);
    assert_eq!((tab.text(), read(&path)), (theirs.clone(), theirs.clone()));

    tab.build_wall(5);
    fs::write(folder.path().join("yard-copy.tmx"), "taken").unwrap();
    fs::write(&path, theirs.clone() + "\n").unwrap();
    save(&mut tab);
    tab.assert_reads("saved as yard-copy-2.tmx");
    tab.choose(&["Close"]);
    tab.build_wall(6);
    save(&mut tab);
    let texts = ["yard.tmx", "yard-copy.tmx", "yard-copy-2.tmx"].map(|name| read(folder.path().join(name)));
    assert_eq!(texts, [theirs + "\n", "taken".into(), tab.text()]);
}

#[test]
fn a_file_that_another_program_has_broken_is_neither_loaded_nor_written_over() {
    let (folder, path, mut tab) = saved_blank();
    fs::write(&path, "<<<<<<< ours").unwrap();
    save(&mut tab);
    tab.assert_reads("The file has changed");
    tab.build_wall(5);
    save(&mut tab);
    assert_eq!((&*read(&path), read(folder.path().join("yard-copy.tmx"))), ("<<<<<<< ours", tab.text()));
}

#[test]
fn a_file_that_cannot_be_written_says_so_and_the_work_is_kept() {
    let (_folder, path, mut tab) = saved_blank();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    wall(&mut tab.editor().draft, 5);
    tab.editor().draft.commit();
    save(&mut tab);
    tab.assert_reads("it is read-only");
    assert_eq!(tab.stored_text(tab.names()[0]), tab.text());
}

#[test]
fn a_json_map_is_saved_as_a_copy_and_the_editor_says_so() {
    let (folder, fixtures) = (TempDir::new().unwrap(), Path::new("tests/levels/fixtures/open"));
    for name in ["json_map.tmj", "sheet.tsx", "sheet.tsj", "sheet.png"] {
        fs::copy(fixtures.join(name), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("json_map.tmx"), "taken").unwrap();
    let mut tab = editing(&folder.path().join("json_map.tmj"), &Browser::default());
    tab.assert_reads("json_map-copy.tmx");
    save(&mut tab);
    let texts =
        ["json_map.tmj", "json_map.tmx", "json_map-copy.tmx"].map(|name| read(folder.path().join(name)));
    assert_eq!(texts, [read(fixtures.join("json_map.tmj")), "taken".into(), tab.text()]);
}

#[test]
fn a_win_goes_into_the_projects_identity_once_the_map_is_saved() {
    let (folder, path, mut tab) = saved_blank();
    fs::write(folder.path().join(IDENTITY_FILE), new_identity(1)).unwrap();
    let win = || Pack::open(&path).unwrap().load(0).level.unwrap().source.makers_win().map(|win| win.ticks);
    tab.build_wall(5);
    tab.editor().best_win = Some(600);
    tab.settle();
    assert_eq!(win(), None);
    save(&mut tab);
    assert_eq!((win(), editing(&path, &tab.browser).editor().best_win), (Some(600), Some(600)));
}
