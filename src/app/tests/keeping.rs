//! Each way of losing the editor's work: a reload, a second tab, full storage, and moving to another device.

use super::tab::{Tab, link_to, project, zipped};
use crate::app::editor::Editor;
use crate::app::platform::Post;
use crate::app::save::Kind;
use crate::document::{Draft, LANDSCAPES};
use crate::share::versions;
use glam::ivec2;

impl Tab {
    pub fn making(title: &str) -> Self {
        let mut tab = Self::new();
        tab.make(title);
        tab
    }

    pub fn make(&mut self, title: &str) {
        self.player.game.edit(Draft::blank(&LANDSCAPES[0]));
        self.settle();
        self.change(|draft| draft.set(None, "title", title).unwrap());
    }

    pub fn editor(&mut self) -> &mut Editor {
        self.player.game.editor.as_mut().expect("the editor is open")
    }

    pub fn text(&mut self) -> String {
        self.editor().draft.text()
    }

    /// One step, and the time that it takes to store it.
    pub fn change(&mut self, edit: impl FnOnce(&mut Draft)) {
        edit(&mut self.editor().draft);
        self.editor().draft.commit();
        self.frame(1.0);
        self.settle();
    }

    pub fn build_wall(&mut self, x: i32) {
        self.change(|draft| wall(draft, x));
    }

    pub fn leave_editor(&mut self) {
        self.player.game.show_title();
        self.settle();
    }

    /// As the page does when its address names the entry.
    fn resume(&mut self, entry: &str) {
        self.post(Post::Edit(format!("{entry}/0")));
        assert_eq!(self.player.screen(), "editor");
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.listed().iter().map(|card| &*card.name).collect();
        names.sort();
        names
    }

    fn entry(&self, name: &str) -> String {
        self.listed().iter().find(|card| card.name == name).expect(name).entry.clone()
    }

    /// What a fresh tab opens in the editor.
    pub fn stored_text(&self, name: &str) -> String {
        let mut fresh = Self::open(&self.browser);
        fresh.resume(&fresh.entry(name));
        fresh.text()
    }

    fn stored_zips(&self) -> usize {
        self.browser.items.borrow().keys().filter(|(kind, _)| *kind == Kind::Zip).count()
    }

    fn second_tab(&self, name: &str) -> Self {
        let mut second = Self::open(&self.browser);
        second.resume(&self.entry(name));
        second
    }
}

pub fn wall(draft: &mut Draft, x: i32) {
    let wall = draft.entries().iter().position(|entry| entry.name == "Wall").unwrap();
    draft.paint(wall, &[ivec2(x, 2)]);
}

#[test]
fn each_stroke_is_stored_in_place_of_the_last_and_a_reload_goes_on_from_there() {
    let mut tab = Tab::new();
    tab.player.game.edit(Draft::blank(&LANDSCAPES[0]));
    tab.wait_for_retry();
    assert_eq!(tab.stored_zips(), 0, "a blank that was only looked at is not kept");
    tab.make("Yard");
    (5..9).for_each(|x| tab.build_wall(x));
    let (text, entry) = (tab.text(), tab.entry("Yard"));
    assert_eq!((tab.stored_zips(), &*tab.editor().saved), (1, "Saved"));

    tab.reload();
    tab.resume(&entry);
    assert_eq!(tab.text(), text);
    tab.build_wall(10);
    tab.change(|draft| assert!(draft.undo()));
    tab.build_wall(11);
    tab.build_wall(12);
    assert_eq!((tab.names(), tab.stored_zips()), (vec!["Yard"], 2), "the version that was opened stays");
    assert_eq!(tab.stored_text("Yard"), tab.text());
}

#[test]
fn leaving_stores_the_last_stroke_at_once_but_no_stroke_that_is_under_way() {
    let mut tab = Tab::making("Yard");
    wall(&mut tab.editor().draft, 5);
    tab.editor().draft.commit();
    let text = tab.text();
    wall(&mut tab.editor().draft, 6);
    tab.frame(0.0);
    assert!(!tab.library.is_kept(), "the page asks before it closes");
    tab.leave_editor();
    assert!(tab.library.is_kept());
    assert_eq!(tab.stored_text("Yard"), text);
}

#[test]
fn an_unplayable_level_is_kept_and_opens_in_the_editor() {
    let mut tab = Tab::making("Empty");
    tab.change(|draft| draft.delete(&draft.select(draft.area())));
    let text = tab.text();
    assert!(!tab.editor().draft.load().is_playable());
    tab.reload();
    tab.choose(&["Your levels", "Empty"]);
    assert_eq!((tab.player.screen(), tab.text()), ("editor", text));
}

#[test]
fn full_storage_is_told_once_keeps_the_last_good_version_and_catches_up() {
    let mut tab = Tab::making("Yard");
    let before = tab.text();
    tab.browser.save.broken.set(true);
    tab.build_wall(5);
    tab.assert_reads("Yard could not be saved. It is full.");
    tab.choose(&["Close"]);
    tab.build_wall(6);
    tab.wait_for_retry();
    assert_eq!((tab.player.screen(), tab.editor().is_saved, tab.library.is_kept()), ("editor", false, false));
    assert_eq!(tab.stored_text("Yard"), before);

    tab.browser.save.broken.set(false);
    tab.wait_for_retry();
    assert_eq!((tab.editor().is_saved, tab.stored_zips()), (true, 1));
    assert_eq!(tab.stored_text("Yard"), tab.text());
}

#[test]
fn a_tab_takes_up_what_another_has_added_to_its_work() {
    let mut first = Tab::making("Yard");
    let mut second = first.second_tab("Yard");
    second.build_wall(5);
    first.wait_for_retry();
    assert_eq!(first.text(), second.text());
    first.build_wall(6);
    second.wait_for_retry();
    assert_eq!((second.text(), second.names()), (first.text(), vec!["Yard"]));
}

#[test]
fn two_tabs_that_both_change_a_level_keep_both_and_say_so() {
    let mut first = Tab::making("Yard");
    let mut second = first.second_tab("Yard");
    second.build_wall(5);
    first.build_wall(9);
    first.assert_reads("this one goes on as a copy");
    first.choose(&["Close"]);
    first.build_wall(10);
    second.wait_for_retry();
    assert_eq!((second.player.screen(), second.names()), ("editor", vec!["Yard", "Yard (copy)"]));
    assert_eq!(first.stored_text("Yard"), second.text());
    assert_eq!(second.stored_text("Yard (copy)"), first.text());
    let projects: Vec<_> = second.listed().iter().map(|card| &card.project).collect();
    assert_ne!(projects[0], projects[1]);
}

#[test]
fn a_level_that_another_tab_removes_comes_back_at_the_next_stroke() {
    let mut tab = Tab::making("Yard");
    let mut other = Tab::open(&tab.browser);
    other.choose(&["Your levels", "Remove", "Remove", "Earlier versions", "Delete", "Delete"]);
    assert_eq!(tab.stored_zips(), 0);
    tab.build_wall(5);
    assert_eq!(tab.stored_text("Yard"), tab.text());
}

#[test]
fn a_remix_is_a_level_of_its_own_and_leaves_the_friends_as_it_was() {
    let mut tab = Tab::new();
    tab.open_link(&link_to(&project(Some(7), &[("a.tmx", "Theirs", 40)]), 0));
    let theirs = tab.listed()[0].clone();
    tab.reload();
    tab.choose(&["Your levels", "Remix"]);
    tab.change(|draft| draft.set(None, "title", "Mine").unwrap());
    assert_eq!((tab.names(), tab.listed()[1]), (vec!["Mine", "Theirs"], &theirs));
    assert!(
        tab.listed()[0].is_own && !tab.listed()[0].project.as_ref().unwrap().starts_with("0000000000000007")
    );

    let mut tab = Tab::new();
    tab.drop_files(&zipped(&project(Some(7), &[("a.tmx", "First", 40), ("b.tmx", "Second", 50)])));
    tab.reload();
    tab.choose(&["Your levels", "Remix", "Second"]);
    assert!(tab.editor().draft.title().starts_with("Second"));
}

#[test]
fn export_and_import_carry_a_level_that_can_be_edited_there() {
    let mut tab = Tab::making("Yard");
    tab.build_wall(5);
    let text = tab.text();
    tab.leave_editor();
    tab.choose(&["Settings", "Export"]);
    let mut other = Tab::new();
    other.post(Post::Backup("mine".into(), tab.downloaded()));
    other.choose(&["Close", "Your levels", "Edit"]);
    assert_eq!(other.text(), text);
    other.build_wall(6);
    assert_eq!(versions::of_entry(&other.player.game.library.cards, &tab.entry("Yard")).len(), 2);
}
