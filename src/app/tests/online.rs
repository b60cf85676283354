//! Friends in an online room, on a simulated network with a round trip of 150 ms.

use super::player::{MOUSE, Memory, Player, dashes, map, squad};
use crate::app::input::Event;
use crate::app::party::Party;
use crate::app::screens::Request;
use crate::net::{Client, Entry, Room};
use crate::replay::Replay;
use macroquad::input::KeyCode;
use std::ops::{Index, IndexMut};

pub fn invite(player: &mut Player) {
    player.choose(&["Play together", "Invite"]);
    player.until("room");
}

/// With a level, and as many guests as fit, who have the longest names.
pub fn crowded_room(player: &mut Player) {
    // The widest of the names that the game hands out.
    player.game.profile.save.settings.name = "Marmot".into();
    invite(player);
    player.open(squad(&[("title", "A long way round"), ("briefing", &"Keep to the hedges. ".repeat(30))]));
    for guest in 1..8 {
        let entry =
            Entry { secret: [guest; 16], name: format!("Wolfgang Adams {guest}"), people: 1, opens: false };
        let mut client = Client::new((player.game.dial)(""), entry);
        for _ in 0..20 {
            client.update(player.network.now());
            player.send(&[]);
        }
        // Its line stays open.
        std::mem::forget(client);
    }
    player.wait(0.3);
}

/// The first is the host.
struct Friends(Vec<Player>);

impl Index<usize> for Friends {
    type Output = Player;

    fn index(&self, index: usize) -> &Player {
        &self.0[index]
    }
}

impl IndexMut<usize> for Friends {
    fn index_mut(&mut self, index: usize) -> &mut Player {
        &mut self.0[index]
    }
}

impl Friends {
    fn in_a_room(count: usize) -> Self {
        let mut friends = Self(vec![Player::at_title()]);
        friends[0].game.profile.save.settings.name = "Ana".into();
        invite(&mut friends[0]);
        for name in ["Bo", "Cy"].into_iter().take(count - 1) {
            let mut guest = Player::at_title();
            guest.game.profile.save.settings.name = name.into();
            friends.add(guest);
        }
        friends.all_on("room");
        friends
    }

    fn add(&mut self, mut guest: Player) {
        guest.plug_into(&self[0].network);
        guest.game.follow_invitation(&self[0].game.online.as_ref().unwrap().invitation.link());
        self.0.push(guest);
        self.wait(1.0);
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds * 60.0) as u32 {
            self[0].send(&[]);
            self.0[1..].iter_mut().for_each(|friend| friend.frame(&[]));
        }
    }

    #[track_caller]
    fn all_on(&mut self, screen: &str) {
        for _ in 0..100 {
            if self.0.iter().all(|friend| friend.screen() == screen) {
                return;
            }
            self.wait(0.1);
        }
        panic!("on {:?}", self.0.iter().map(Player::screen).collect::<Vec<_>>());
    }

    fn choose(&mut self, who: usize, labels: &[&str]) {
        for label in labels {
            self.wait(0.7);
            let place = self[who].place_of(label);
            self[who].click_at(MOUSE, place);
        }
        self.wait(0.5);
    }

    fn start_the_first_mission(&mut self) {
        self.choose(0, &["Choose a level", "Missions", "Dash 1", "Start anyway"]);
        self.all_on("playing");
        self.wait(2.2);
    }

    fn win(&mut self) {
        self.0.iter_mut().for_each(|friend| friend.hold(KeyCode::Right));
        self.all_on("results");
        self.0.iter_mut().for_each(|friend| friend.send(&[Event::KeyUp(KeyCode::Right)]));
    }

    fn offers(&self, who: usize, label: &str) -> bool {
        self[who].game.ui.widgets.iter().any(|widget| widget.label == label)
    }
}

#[test]
fn friends_meet_win_a_mission_all_get_its_medals_and_replay_and_go_on_to_the_next() {
    let mut friends = Friends::in_a_room(2);
    friends.choose(1, &["Ready"]);
    friends.wait(2.5);
    ["Ana (you)", "Host", "Bo", "Ready", " ms"].iter().for_each(|words| friends[0].assert_reads(words));
    friends.choose(0, &["Choose a level", "Missions", "Dash 1"]);
    friends[1].assert_reads("Dash 1");
    friends.choose(0, &["Start"]);
    friends.all_on("playing");
    friends.wait(2.2);
    assert_eq!(friends[1].game.battle().own, 1..2);
    friends.win();
    let replays: Vec<_> = friends.0.iter().map(|friend| friend.game.battle().recording().unwrap()).collect();
    assert_eq!(replays[0].to_bytes(), replays[1].to_bytes());
    assert!(friends.0.iter().all(|friend| friend.storage.save().missions.contains_key("dash-1")));
    assert!(!friends.offers(1, "Next") && friends.offers(1, "To the room"));

    friends.choose(1, &["Watch replay"]);
    friends.choose(0, &["Next", "Start anyway"]);
    friends.all_on("playing");
    assert!(friends[1].game.battle().is_online && friends[1].game.battle().level.title == "Dash 2");
}

#[test]
fn a_menu_stops_nothing_and_the_bot_drives_until_it_is_closed() {
    let mut friends = Friends::in_a_room(2);
    friends[0].open(squad(&[]));
    friends.choose(0, &["Start anyway"]);
    friends.wait(2.5);
    friends[1].press(KeyCode::Escape);
    let before = friends[1].game.battle().ticks();
    friends.wait(1.5);
    friends[1].assert_reads("The game goes on");
    friends[0].assert_reads("The bot is driving for Bo.");
    assert!(friends[1].game.battle().ticks() > before + 80);
    assert!(!friends.offers(1, "Retry"));
    friends[1].press(KeyCode::Escape);
    friends.wait(0.5);
    assert_eq!(friends[0].game.battle().is_away, [false; 4]);

    friends[0].press(KeyCode::Escape);
    friends.choose(0, &["End the game"]);
    friends.all_on("room");
    friends[1].assert_reads("The host has ended the game.");
}

#[test]
fn the_results_replace_the_menu_of_a_game_that_ends_under_it() {
    let mut friends = Friends::in_a_room(2);
    friends.start_the_first_mission();
    friends[0].press(KeyCode::Escape);
    friends[1].press(KeyCode::Escape);
    friends[1].assert_reads("The game goes on");
    friends.wait(10.0);
    friends.all_on("results");
}

#[test]
fn a_reload_takes_the_seat_back_and_a_latecomer_watches_and_earns_nothing() {
    let mut friends = Friends::in_a_room(2);
    friends.start_the_first_mission();
    let storage = friends.0.pop().unwrap().storage;
    friends.wait(0.4);
    friends[0].assert_reads("Bo has lost the connection.");
    friends.add(Player::with(dashes(3), storage));
    assert_eq!((friends[1].screen(), &friends[1].game.battle().own), ("playing", &(1..2)));
    friends.add(Player::with(dashes(3), Memory::default()));
    assert_eq!((friends[2].screen(), friends[2].game.battle().people()), ("playing", 0));
    friends.win();
    assert!(friends[2].storage.save().missions.is_empty());
    friends.choose(0, &["Retry"]);
    assert_eq!(friends[2].game.battle().own, 2..3);
}

#[test]
fn when_the_host_leaves_the_game_goes_on_and_the_next_guest_is_the_host() {
    let mut friends = Friends::in_a_room(2);
    friends.start_the_first_mission();
    friends[0].press(KeyCode::Escape);
    friends.choose(0, &["Leave the room", "Leave"]);
    assert_eq!(friends.0.remove(0).screen(), "title");
    friends[0].assert_reads("Ana has left. You are the host.");
    friends.win();
    assert!(friends.offers(0, "Next"));
}

#[test]
fn a_dead_relay_is_shown_and_survived() {
    let mut friends = Friends::in_a_room(2);
    friends.start_the_first_mission();
    friends[0].network.state().kill_relay();
    friends.wait(1.0);
    friends[1].assert_reads("Reconnecting");
    friends[0].network.state().room = Some(Room::default());
    friends.win();
}

#[test]
fn a_run_is_the_hosts_and_its_stage_travels() {
    let mut friends = Friends::in_a_room(2);
    friends.choose(0, &["Choose a level", "Endless run", "New run", "Start anyway"]);
    friends.all_on("playing");
    assert!(friends[0].game.battle().mode.run().is_some() && friends[1].game.battle().mode.run().is_none());
    assert_eq!(friends[0].game.battle().level.title, friends[1].game.battle().level.title);
}

#[test]
fn a_hosts_level_cannot_pass_for_a_mission() {
    let mut friends = Friends::in_a_room(2);
    let level =
        map(&[("objective", "escape")], &[("player", [5, 15], &[]), ("exit", [6, 15], &[])]).level.unwrap();
    friends[0].game.online.as_mut().unwrap().client.pick(&level, Default::default(), "dash-3").unwrap();
    friends.choose(0, &["Start anyway"]);
    friends.wait(2.2);
    friends.win();
    assert!(friends[1].storage.save().missions.is_empty());
}

#[test]
fn a_desync_is_explained_and_leaves_a_replay() {
    let mut friends = Friends::in_a_room(2);
    friends.start_the_first_mission();
    friends[1].game.online.as_ref().unwrap().client.play().unwrap().borrow_mut().corrupt();
    friends.wait(2.0);
    for friend in &friends.0 {
        let is_report = |request: &Request| match request {
            Request::KeepDesync(_, bytes) => Replay::from_bytes(bytes).unwrap().ticks() >= 60,
            _ => false,
        };
        assert_eq!(friend.game.requests.iter().filter(|request| is_report(request)).count(), 1);
    }
}

#[test]
fn each_way_of_not_getting_in_says_what_to_do_and_leaves_the_screen_as_it_was() {
    let mut player = Player::at_title();
    player.choose(&["Play together", "Join", "Cancel"]);
    let fail = |player: &mut Player, typed: &str, words: &str| {
        player.game.follow_invitation(typed);
        player.until("message");
        player.send(&[]);
        player.assert_reads(words);
        player.choose(&["Close"]);
        assert!(player.screen() == "join" && player.game.online.is_none());
    };
    fail(&mut player, "012AZ", "ten letters and digits");
    fail(&mut player, "012AZ-01MNP", "There is no room with that code.");
    player.network.state().kill_relay();
    fail(&mut player, "http://relay.test/#room=012AZ01MNP", "The relay cannot be reached: refused.");

    let mut friends = Friends::in_a_room(2);
    friends.choose(0, &["Remove Bo"]);
    friends[1].assert_reads("The host has removed you");
}

#[test]
fn a_code_can_be_typed_as_soon_as_join_is_chosen() {
    let mut player = Player::at_title();
    player.choose(&["Play together", "Join"]);
    player.send(&"012az".chars().map(crate::app::input::Event::Typed).collect::<Vec<_>>());
    player.choose(&["Done"]);
    assert!(player.screen() == "join" && player.reads("012az"));
}

#[test]
fn nothing_connects_until_asked_and_another_relay_is_shown_first() {
    let mut player = Player::at_title();
    player.choose(&["Play together"]);
    player.game.follow_invitation("http://relay.test/#room=012AZ01MNP&relay=https://other.example");
    player.wait(1.0);
    player.assert_reads("other.example");
    assert!(player.network.state().wires.is_empty());
    player.choose(&["Join"]);
    assert_eq!(player.network.state().wires.len(), 1);
}

#[test]
fn a_guest_can_leave_the_last_missions_results_and_still_save_its_replay() {
    let mut friends = Friends::in_a_room(2);
    friends[0].game.profile.save.missions.insert("dash-2".into(), Default::default());
    friends.choose(0, &["Choose a level", "Missions", "Dash 3", "Start anyway"]);
    friends.wait(2.2);
    friends.win();
    friends.choose(1, &["To the room", "Save last replay"]);
    assert!(friends[1].game.requests.iter().any(|request| matches!(request, Request::KeepReplay(..))));
}

#[test]
fn a_level_that_is_dropped_during_a_game_ends_nothing() {
    let mut friends = Friends::in_a_room(2);
    friends.start_the_first_mission();
    friends.0.iter_mut().for_each(|friend| friend.open(squad(&[])));
    friends[1].assert_reads("when this game is over");
    friends.win();
}

#[test]
fn a_host_who_reloads_keeps_their_run_and_both_people_at_their_screen() {
    let mut friends = Friends::in_a_room(2);
    friends[0].game.party = Party::of(2, &friends[0].game.devices);
    friends.choose(0, &["Choose a level", "Endless run", "New run", "Start anyway"]);
    let storage = friends.0.remove(0).storage;
    friends.add(Player::with(dashes(3), storage));
    let battle = friends[1].game.battle();
    assert!(battle.mode.run().is_some());
    assert_eq!((battle.people(), battle.party.people.len()), (2, 2));
}
