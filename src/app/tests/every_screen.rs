//! A way to each screen. The random walk starts from all of them, and the layout test looks at all of them.

use super::packs::card;
use super::player::{Player, dash};
use super::{online, trials};
use crate::app::input::Event;
use crate::app::input::pad::Button;
use crate::app::platform::Arrival;
use crate::app::screens::{Downloading, Import, Inspector, NewVersion, RunLinks, Share, Unsaved, WhichLevel};
use crate::app::ui::Room;
use crate::engine::{Counters, PASS_NAMES, PassReport};
use crate::run::Run;
use crate::share::Pack;
use std::collections::BTreeSet;
use std::fs;

type Way = fn(&mut Player);

/// Each starts at the title. Where the host opens a screen, the way does so in its place.
const WAYS: &[(&str, Way)] = &[
    ("title", |_| {}),
    ("missions", |player| player.choose(&["Missions"])),
    ("missions", |player| player.choose(&["Trials"])),
    ("playing", |player| player.choose(&["Trials", "Trial 1"])),
    ("results", |player| {
        player.choose(&["Trials", "Trial 1"]);
        trials::solve(player, 1);
    }),
    ("results", |player| {
        trials::stuck(player);
        trials::lose(player);
    }),
    ("paused", |player| {
        trials::stuck(player);
        player.choose(&["Pause"]);
    }),
    ("playing", |player| {
        trials::stuck(player);
        player.choose(&["Solution"]);
    }),
    ("briefing", |player| player.choose(&["Play"])),
    ("playing", |player| player.choose(&["Play", "Start"])),
    ("paused", |player| player.choose(&["Play", "Start", "Pause"])),
    ("results", |player| {
        player.choose(&["Play", "Start"]);
        player.win();
    }),
    ("ending", |player| {
        super::player::win_the_first(3, &super::player::dashes(3), player);
        player.choose(&["Missions", "The ending"]);
        player.wait(7.0);
    }),
    ("idle", |player| {
        player.open(dash(&[]));
        player.send(&[Event::Focus(false)]);
    }),
    ("inspector", |player| {
        player.choose(&["Play", "Start"]);
        player.game.inspect(inspector("A pass."));
    }),
    ("lobby", |player| player.choose(&["Play together"])),
    ("hosting", |player| {
        player.game.relay = None;
        player.choose(&["Play together", "Invite"]);
    }),
    ("join", |player| player.choose(&["Play together", "Join", "Cancel"])),
    ("joining", |player| {
        let relay = format!("https://{}example.org", "a-long-name.".repeat(8));
        player.game.follow_invitation(&format!("https://a.example/#room=012AZ01MNP&relay={relay}"));
    }),
    ("connecting", |player| {
        player.choose(&["Play together", "Invite"]);
        player.network.state().wires[0].stalled_until = std::time::Duration::MAX;
    }),
    ("room", online::invite),
    ("room", online::crowded_room),
    ("room-choice", |player| {
        online::invite(player);
        player.choose(&["Choose a level"]);
    }),
    ("leaving", |player| {
        online::invite(player);
        player.choose(&["Leave"]);
    }),
    ("paused", |player| {
        online::crowded_room(player);
        player.choose(&["Start anyway"]);
        player.until("playing");
        player.choose(&["Pause"]);
    }),
    ("reconnect", |player| {
        player.choose(&["Play", "1 player"]);
        player.press_button(Button::South);
        player.choose(&["Start"]);
        player.set_pad(1, None);
    }),
    ("settings", |player| player.choose(&["Settings"])),
    ("keys", |player| player.choose(&["Settings", "Keys"])),
    ("keyboard", |player| _ = super::typing::open_form(player, Room::Lines(200))),
    ("import", |player| player.game.open(Import::new("exports".into(), vec!["mine.hulldown".into()]))),
    ("runs", |player| player.choose(&["Endless run"])),
    ("abandon", |player| player.choose(&["Endless run", "New run"])),
    ("refit", |player| player.choose(&["Endless run", "Continue"])),
    ("fork", |player| player.choose(&["Endless run", "Continue", "Take 300 points"])),
    ("squads", |player| player.choose(&["Endless run", "Squad"])),
    ("run-links", |player| player.game.open(RunLinks::default())),
    ("your-levels", |player| player.choose(&["Your levels"])),
    ("removal", |player| player.choose(&["Your levels", "Remove"])),
    ("earlier-versions", |player| player.choose(&["Your levels", "Earlier versions"])),
    ("deletion", |player| player.choose(&["Your levels", "Earlier versions", "Delete"])),
    ("pack-order", |player| {
        player.game.library.cards.extend(["North", "South", "East"].map(|name| {
            let mut card = card(name);
            card.missions.truncate(1);
            card
        }));
        player.choose(&["Your levels", "Make a pack", "Add", "Add"]);
    }),
    ("which-level", |player| player.game.open(WhichLevel(Box::new(card("Story")), Default::default()))),
    ("unsaved", |player| player.game.open(Unsaved(Box::new(card("Story"))))),
    ("share", |player| {
        let pack = Pack::open("levels/trials/01-round-the-corner.tmx".as_ref()).unwrap();
        player.game.open(Share::of_level(pack.into(), 0));
    }),
    ("new-version", |player| player.game.open(NewVersion("Story".into()))),
    ("downloading", |player| player.game.open(Downloading)),
    ("offer", |player| {
        player.give(Arrival::Challenge("friend.replay".into(), super::races::slow_win(0.0).to_bytes()))
    }),
    ("landscapes", |player| player.choose(&["Make a level"])),
    ("editor", |player| player.choose(&["Make a level", "Snow"])),
    ("editor", |player| player.choose(&["Make a level", "Farm", "Level"])),
    ("editor", |player| {
        player.choose(&["Make a level", "Marsh", "Box"]);
        player.drag(&[[16, 3], [20, 7]]);
        player.choose(&["Brush"]);
        player.drag(&[[18, 5]]);
    }),
    ("bot-trying", |player| player.choose(&["Make a level", "Harbour", "Bot"])),
    ("message", |player| player.give(Arrival::Trouble("No.".into()))),
];

pub fn inspector(words: &'static str) -> Inspector {
    let state = ["colour", "depth", "stencil"].map(|buffer| format!("{buffer}: {words}"));
    let pass = |name| PassReport { name, purpose: words, instances: 1000, state: state.clone() };
    Inspector::new(
        PASS_NAMES.map(pass).into(),
        Counters { draw_calls: 11, instances: 10_000, atlas_pages: 2 },
    )
}

/// A player on each screen in turn. They have a run with a reward waiting, a pack, and a removed pack.
pub fn players() -> impl Iterator<Item = Player> {
    WAYS.iter().map(|(screen, way)| {
        let mut player = trials::at_title();
        let mut run = Run::new(1, Default::default());
        run.is_choosing = true;
        player.game.profile.save.run = Some(run);
        player.game.library.cards = vec![card("Story"), card("Old story")];
        player.game.library.cards[1].is_removed = true;
        way(&mut player);
        player.send(&[]);
        assert_eq!(player.screen(), *screen);
        player
    })
}

#[test]
fn there_is_a_way_to_every_screen_in_the_source() {
    let mut names = BTreeSet::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/app/screens")).unwrap() {
        let source = fs::read_to_string(file.unwrap().path()).unwrap();
        let bodies = source.split("fn name(&self) -> &'static str {").skip(1);
        names.extend(bodies.map(|body| body.split('"').nth(1).unwrap().to_owned()));
    }
    assert_eq!(names, WAYS.iter().map(|(screen, _)| screen.to_string()).collect());
}
