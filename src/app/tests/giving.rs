//! Sharing from the editor: links, the maker's win, downloads and packs.

use super::tab::Tab;
use crate::app::screens::{LevelRequest, Request};
use crate::document::{Area, Draft, LANDSCAPES, PROJECT, line};
use crate::level::Files;
use crate::share::{Bundle, Pack};
use glam::ivec2;
use std::path::Path;

impl Tab {
    fn share(&mut self) {
        self.player.game.requests.push(Request::Level(LevelRequest::ShareDraft));
        self.settle();
    }

    fn link(&mut self) -> String {
        self.share();
        self.choose(&["Copy link", "Back"]);
        self.copied.pop().unwrap()
    }
}

fn friend_with(link: &str) -> Tab {
    let mut friend = Tab::new();
    friend.open_link(link);
    friend
}

#[test]
fn a_makers_win_is_told_to_a_friend_until_the_level_changes() {
    let mut tab = Tab::making("Yard");
    assert!(!friend_with(&tab.link()).player.reads("Its maker won"));
    tab.editor().best_win = Some(750);
    tab.wait_for_retry();
    tab.reload();
    tab.choose(&["Your levels", "Edit"]);
    let link = tab.link();
    let mut friend = friend_with(&link);
    friend.assert_reads("Its maker won it in 0:12.5");
    friend.reload();
    friend.choose(&["Your levels", "Yard"]);
    friend.assert_reads("Its maker won it in 0:12.5");

    tab.build_wall(5);
    assert!(!friend_with(&tab.link()).player.reads("Its maker won"));
    tab.change(|draft| assert!(draft.undo()));
    assert_eq!(tab.link(), link);
    tab.open_link(&link);
    assert_eq!(tab.names(), ["Yard"], "a maker's own link is not listed twice");
}

#[test]
fn a_busy_screen_from_the_editor_fits_in_a_chat_message() {
    for landscape in &LANDSCAPES {
        let mut tab = Tab::new();
        tab.player.game.edit(Draft::blank(landscape));
        tab.change(|draft| {
            let mut dice = fastrand::Rng::with_seed(1);
            let (paints, things): (Vec<_>, Vec<_>) =
                (0..draft.entries().len()).partition(|entry| draft.entries()[*entry].is_paint());
            let mut cell = || ivec2(dice.i32(5..17), dice.i32(1..11));
            for paint in paints.iter().step_by(paints.len() / 8) {
                let corner = cell();
                draft.paint(
                    *paint,
                    &Area::between(corner, corner + 1).cells().into_iter().collect::<Vec<_>>(),
                );
                draft.paint(*paint, &line(corner, (corner + cell()) / 2));
            }
            for thing in things.iter().cycle().step_by(5).take(24) {
                draft.place(*thing, cell().as_vec2() + 0.5).unwrap();
            }
            let briefing =
                "They hold the far side of the yard. Bank a shot off the north wall, and mind the barrels.";
            draft.set(None, "briefing", briefing).unwrap();
        });
        // A random level may not be playable, so the link is made of its files.
        let link = crate::share::link::write(&tab.editor().draft.parts()).unwrap();
        assert!(link.len() + ADDRESS_AND_WIN <= 2000, "{}: {}", landscape.name, link.len());
    }
}

/// Characters for a long address, and for the identity with a win in it.
const ADDRESS_AND_WIN: usize = 180;

#[test]
fn inviting_friends_opens_a_room_on_the_level() {
    let mut tab = Tab::making("Yard");
    tab.player.game.profile.save.settings.relay = "http://127.0.0.1:1".into();
    assert!(tab.link().starts_with("http://127.0.0.1:1/#level=2."));
    tab.player.game.relay = Some("http://127.0.0.1:1".into());
    tab.share();
    tab.choose(&["Invite friends"]);
    tab.player.wait(1.0);
    tab.settle();
    assert_eq!((tab.player.screen(), tab.names()), ("room", vec!["Yard"]));
    tab.assert_reads("Yard");
}

#[test]
fn a_download_is_a_tiled_project_that_comes_back_as_the_same_level() {
    let mut tab = Tab::making("Yard");
    tab.build_wall(5);
    let text = tab.text();
    tab.share();
    tab.choose(&["Download for Tiled"]);
    let (zip, mut files) = (tab.downloaded(), Bundle::default());
    files.insert("got.zip", zip.clone()).unwrap();
    assert_eq!(&*files.read(Path::new("got.zip/Yard/level.tmx")).unwrap(), text.as_bytes());
    assert!(files.contains(format!("got.zip/Yard/{PROJECT}")));
    // Tiled is lent no stock files.
    assert!(crate::level::load(Path::new("got.zip/Yard/level.tmx"), &files).is_playable());

    tab.reload();
    tab.drop_file("Yard.zip", &zip);
    tab.reload();
    tab.choose(&["Your levels", "Edit"]);
    tab.build_wall(6);
    assert_eq!(tab.names(), ["Yard"]);
    assert_eq!(tab.stored_text("Yard"), tab.text());
}

#[test]
fn levels_are_put_in_order_as_a_pack_that_follows_their_changes() {
    let mut tab = Tab::making("Yard");
    tab.editor().best_win = Some(600);
    tab.settle();
    // Its tilesets are a folder further up.
    tab.player.game.edit(Draft::remix(&crate::level::trials()[0].load().level.unwrap()).unwrap());
    tab.settle();
    tab.change(|draft| draft.set(None, "title", "Corner").unwrap());
    tab.leave_editor();
    tab.choose(&["Your levels", "Make a pack", "Add", "Add", "Down", "Save"]);
    assert_eq!((tab.player.screen(), &*tab.entries()[0]), ("share", "Yard, Corner"));
    tab.choose(&["Download the pack"]);
    let pack = Pack::unzip("pack.zip".as_ref(), tab.downloaded()).unwrap();
    let wins =
        [0, 1].map(|mission| pack.load(mission).level.unwrap().source.makers_win().map(|win| win.ticks));
    assert_eq!((&*pack.card.name, wins), ("My pack", [Some(600), None]));

    tab.reload();
    let yard = tab.listed().iter().find(|card| card.name == "Yard").unwrap().entry.clone();
    tab.post(crate::app::platform::Post::Edit(yard));
    tab.change(|draft| draft.set(None, "title", "Court").unwrap());
    tab.leave_editor();
    assert_eq!((&*tab.entries()[0], tab.names()), ("Court, Corner", vec!["Corner", "Court", "My pack"]));
}
