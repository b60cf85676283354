//! `hulldown sim` in a room.

use crate::support::{Player, Relay, Wire, hulldown, yard};
use hulldown::unstable::net::{ToClient, ToRoom, Wish};
use serde_json::json;
use std::net::TcpListener;
use std::path::Path;

fn sim(folder: &Path, arguments: &[&str]) -> Player {
    Player::start(hulldown(&["sim", "--json"]).args(arguments).current_dir(folder))
}

#[test]
fn two_players_and_a_watcher_end_on_one_game_which_their_recordings_repeat() {
    let (folder, relay) = (tempfile::tempdir().unwrap(), Relay::start(&[]));
    let (folder, url) = (folder.path(), relay.url());
    yard(folder);
    let options = "--players 2 --ticks 200 --seed 7 --difficulty hard --bot --record host.replay";
    let mut host =
        sim(folder, &[&["yard.tmx", "--relay", &url], &*Vec::from_iter(options.split(' '))].concat());
    let invitation = host.remark();
    assert!(invitation.starts_with(&format!("{url}/#room=")), "{invitation}");
    let mut guest = sim(folder, &[&invitation, "--bot", "--record", "guest.replay"]);
    assert!(guest.remark().contains("has started"));
    let watcher = sim(folder, &[&invitation]);

    let mut results = [host, guest, watcher].map(Player::result);
    let seats = results.each_mut().map(|result| result.as_object_mut().unwrap().remove("seat").unwrap());
    assert_eq!(seats, [json!(1), json!(2), json!(null)]);
    assert!(results[0]["ticks"] == 200 && results[0]["shots"] != 0, "{}", results[0]);
    let replayed = ["host.replay", "guest.replay"].map(|file| sim(folder, &["--replay", file]).result());
    assert!(results.iter().chain(&replayed).all(|result| *result == results[0]), "{results:?}");
    let replay =
        hulldown::unstable::replay::Replay::from_bytes(&std::fs::read(folder.join("guest.replay")).unwrap());
    let setup = replay.unwrap().setup();
    assert_eq!((setup.seed, setup.difficulty), (7, hulldown::unstable::sim::Difficulty::Hard));
    assert!(relay.health().starts_with("ok rooms=0"), "all have left");
}

#[test]
fn a_desync_is_an_error_and_leaves_a_replay() {
    let (folder, relay) = (tempfile::tempdir().unwrap(), Relay::start(&[]));
    yard(folder.path());
    let mut host = sim(folder.path(), &["yard.tmx", "--relay", &relay.url(), "--players", "2", "--bot"]);
    let invitation = host.remark();
    let code = invitation.split_once("#room=").unwrap().1;
    let mut guest = Wire::to(&relay, code, "").greeting(Wish::Join);
    let game =
        guest.hear(|message| if let ToClient::Lobby(lobby) = message { lobby.game } else { None }).number;
    let (tick, hash) = guest
        .hear(|message| if let ToClient::Hash { tick, hash } = message { Some((tick, hash)) } else { None });
    guest.say(ToRoom::Hash { game, tick, hash: !hash });
    guest.say(ToRoom::Done { game, end: None });

    let (complaint, file) = (host.complaint(), format!("desync-{code}-1.replay"));
    assert!(
        complaint.contains(&format!("different by tick {tick}")) && complaint.contains(&file),
        "{complaint}"
    );
    assert!(sim(folder.path(), &["--replay", &file]).result()["ticks"].as_u64() >= Some(tick.into()));
}

#[test]
fn a_wrong_code_and_an_absent_relay_are_plain_errors() {
    let (folder, relay) = (tempfile::tempdir().unwrap(), Relay::start(&[]));
    let absent = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (link, words) in [
        (format!("{}/#room=7K2MX9QD4T", relay.url()), "There is no room with that code"),
        (format!("{}/#room=7K2MX", relay.url()), "A room's code has ten"),
        (format!("{0}/#room=7K2MX9QD4T&relay={0}/elsewhere", relay.url()), "it answered 404"),
        (format!("http://{absent}/#room=7K2MX9QD4T"), "The relay cannot be reached"),
    ] {
        let complaint = sim(folder.path(), &[&link, "--bot"]).complaint();
        assert!(complaint.starts_with("error: ") && complaint.contains(words), "{complaint}");
    }
}
