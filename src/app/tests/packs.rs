//! A pack, from its arrival to its last medal.

use super::player::{Player, dash, dashes, map};
use crate::app::input::Event;
use crate::app::platform::Arrival;
use crate::app::playlist::{ListKind, Playlist};
use crate::app::save::Errand;
use crate::app::screens::{Downloading, LevelChoice, LevelRequest, Request};
use crate::share::Card;
use macroquad::input::KeyCode;
use std::rc::Rc;

pub fn pack(missions: usize) -> Playlist {
    let mut list =
        Playlist { title: "Story".into(), kind: ListKind::Pack { is_watched: false }, ..dashes(missions) };
    list.missions.iter_mut().for_each(|mission| mission.key = format!("Story/{}", mission.title));
    list
}

pub fn card(name: &str) -> Card {
    let missions = [1, 2].map(
        |n| serde_json::json!({"file": "", "title": format!("Dash {n}"), "key": format!("{name}/Dash {n}")}),
    );
    let card = serde_json::json!({"format": 1, "id": crate::share::hash([name]), "name": name, "file": "", "missions": missions});
    Card::parse(card.to_string().as_bytes()).unwrap()
}

#[test]
fn a_pack_plays_like_the_campaign_and_earns_it_nothing() {
    let mut player = Player::at_title();
    player.give(Arrival::Pack(Rc::new(pack(3)), None));
    player.choose(&["Dash 2", "Start"]);
    player.win();
    player.choose(&["Next", "Start"]);
    player.win();
    assert!(!player.reads("campaign"));
    assert_eq!(player.storage.save().missions.keys().collect::<Vec<_>>(), ["Story/Dash 2", "Story/Dash 3"]);
    player.choose(&["Leave", "Back"]);
    assert!(player.reads("Play Mission 1"));

    player.game.requests.clear();
    player.game.library.cards = vec![card("Story")];
    player.choose(&["Your levels"]);
    assert!(player.reads("1 of 2 won"));
    player.choose(&["Story"]);
    assert!(matches!(
        player.game.requests.pop(),
        Some(Request::Level(LevelRequest::Choice(LevelChoice::Use(_, Errand::Play))))
    ));
    player.choose(&["Remove", "Keep it"]);
    assert!(player.game.requests.is_empty());
    player.choose(&["Remove", "Remove"]);
    assert!(matches!(
        player.game.requests.pop(),
        Some(Request::Level(LevelRequest::Choice(LevelChoice::Remove(_))))
    ));
}

#[test]
fn packs_that_arrive_in_a_mission_leave_it_to_resume_and_a_broken_map_is_explained() {
    let mut player = Player::in_mission();
    for _ in 0..2 {
        player.give(Arrival::Pack(Rc::new(Playlist { load: Box::new(|_| map(&[], &[])), ..pack(2) }), None));
    }
    player.choose(&["Dash 1"]);
    assert!(player.reads("cannot be played yet"));
    player.choose(&["Close", "Back", "Resume"]);
    player.win();
    assert_eq!(player.storage.save().missions.keys().collect::<Vec<_>>(), ["dash-1"]);
}

#[test]
fn a_saved_map_takes_the_place_of_its_own_mission_only() {
    let mut player = Player::at_title();
    player.give(Arrival::Pack(
        Rc::new(Playlist { kind: ListKind::Pack { is_watched: true }, ..pack(2) }),
        Some(1),
    ));
    player.send(&[Event::Focus(false)]);
    for (key, title) in [("Story/Dash 1", "Dash 2"), ("Story/Dash 2", "Edited")] {
        player.give(Arrival::SavedInPack(key.into(), Box::new(dash(&[("title", "Edited")]))));
        assert_eq!((player.screen(), &*player.game.battle().level.title), ("idle", title));
    }
}

#[test]
fn a_download_shows_its_progress_until_it_is_cancelled() {
    let mut player = Player::at_title();
    player.game.library.downloaded = Some(41_500);
    player.game.open(Downloading);
    player.wait(0.5);
    assert!(player.reads("42 KB"));
    player.press(KeyCode::Escape);
    assert!(matches!(player.game.requests.pop(), Some(Request::Level(LevelRequest::CancelDownload))));
    assert_eq!(player.screen(), "title");
}
