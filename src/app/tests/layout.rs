//! Every screen can be read, on every display.

use super::player::{Memory, Player, dash, dashes, map};
use crate::app::input::pad::Button;
use crate::app::input::{Action, Event, PointerId};
use crate::app::platform::Arrival;
use crate::app::playlist::{CHAPTERS, Playlist};
use crate::app::save::{Best, Metal, Record, Solved};
use crate::app::screens::{Downloading, Import, NewVersion, RunLinks};
use crate::app::ui::{Display, Mark, Shape};
use crate::level::Loaded;
use glam::{Vec2, uvec2};
use macroquad::input::KeyCode;
use macroquad::math::Rect;

const SIZES: [[u32; 2]; 5] = [[360, 640], [568, 320], [640, 360], [960, 540], [1440, 900]];
const WORDS: &str = "Keep your hull down behind the crates, watch for their silhouettes, and bank a shot off the far wall when they move. ";

fn overlap(a: Rect, b: Rect) -> bool {
    a.intersect(b).is_some_and(|shared| shared.size().min_element() > 0.5)
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.combine_with(inner).size().cmplt(outer.size() + 0.5).all()
}

/// What is wrong with the picture, if anything.
fn fault(player: &Player) -> Option<String> {
    let ui = &player.game.ui;
    // The reticle goes wherever the player aims.
    let is_reticle =
        |mark: &&Mark| matches!(mark.shape, Shape::Icon { name: "reticle", .. }) && mark.area.h > 30.0;
    let marks: Vec<_> = ui.sketch.marks.iter().filter(|mark| !is_reticle(mark)).collect();
    for (index, mark) in marks.iter().enumerate() {
        let mut below = marks[..index].iter().rev().filter(|other| overlap(other.area, mark.area));
        let plate = below.clone().find(|other| matches!(other.shape, Shape::Rounded { .. }));
        let is_content = matches!(mark.shape, Shape::Text { .. } | Shape::Icon { .. });
        let problem = match &mark.shape {
            Shape::Text { text, .. } if text.ends_with('…') && text != "Press…" => "is cut short",
            _ if is_content && !holds(ui.whole(), mark.area) => "is off the screen",
            _ if is_content && plate.is_some_and(|plate| !holds(plate.area, mark.area)) => {
                "sticks out of its plate"
            }
            _ if below.any(|other| matches!(other.shape, Shape::Text { .. })) => "lies over text",
            _ => continue,
        };
        return Some(format!("{mark:?} {problem}"));
    }
    ui.widgets.iter().enumerate().find_map(|(index, widget)| {
        let clash = ui.widgets[..index].iter().any(|other| overlap(other.area, widget.area));
        (clash || !holds(ui.whole(), widget.area))
            .then(|| format!("{widget:?} is under another, or off the screen"))
    })
}

/// Looks at the present screen on every display.
#[track_caller]
pub fn look(player: &mut Player, screen: &str) {
    look_at_each(player, screen, fault);
}

#[track_caller]
fn look_at_each(player: &mut Player, screen: &str, fault: fn(&Player) -> Option<String>) {
    player.wait(0.3);
    let usual = player.display;
    for (ratio, [width, height]) in [1, 2, 3].into_iter().flat_map(|ratio| SIZES.map(|size| (ratio, size))) {
        player.display = Display { size: uvec2(width, height) * ratio, pixel_ratio: ratio as f32 };
        player.send(&[]);
        assert_eq!(
            (player.screen(), fault(player)),
            (screen, None),
            "{width} by {height}, at a ratio of {ratio}"
        );
    }
    player.display = usual;
    player.send(&[]);
}

/// As much as the HUD can be asked to hold.
pub fn crowded() -> Loaded {
    let hint = WORDS.repeat(2);
    map(
        &[
            ("objective", "defend"),
            ("darkness", "0.8"),
            ("spotting", "true"),
            ("title", "The Long Way Round the Harbour"),
            ("parr", "1"),
        ],
        &[
            ("player", [20, 15], &[("hp", "5")]),
            ("player", [18, 15], &[("hp", "120")]),
            ("player", [18, 17], &[]),
            ("hint", [20, 15], &[("text", &hint), ("speaker", "Harbour master")]),
            ("pickup", [20, 15], &[("kind", "rapid")]),
            ("pickup", [18, 15], &[("kind", "radar")]),
            ("enemy", [23, 15], &[("kind", "searchlight"), ("hp", "900"), ("boss", "The Old Lighthouse")]),
            ("base", [0, 0], &[]),
            ("base", [39, 29], &[]),
            ("base", [39, 14], &[]),
            ("base", [20, 29], &[]),
            ("ending", [1, 1], &[("outcome", "lost"), ("after", "600")]),
            ("spawner", [39, 0], &[("after", "9")]),
        ],
    )
}

#[test]
fn every_screen_fits() {
    for mut player in super::every_screen::players() {
        let screen = player.screen();
        look(&mut player, screen);
    }
}

#[test]
fn the_menus_fit() {
    let mut player = Player::with(Playlist::campaign(), Memory::default());
    look(&mut player, "title");
    player.choose(&["Settings"]);
    look(&mut player, "settings");
    let keys = &mut player.game.profile.save.settings.keys;
    keys.bind(Action::Right, KeyCode::RightShift).and(keys.bind(Action::Mine, KeyCode::Backspace)).unwrap();
    player.choose(&["Keys", "Fire"]);
    player.press(KeyCode::LeftControl);
    look(&mut player, "keys");
    player.choose(&["Back", "Back", "Missions"]);
    look(&mut player, "missions");
    for mission in Playlist::campaign().missions {
        player.game.profile.save.add_win(&mission.key, Record::default());
    }
    for chapter in CHAPTERS {
        player.choose(&[chapter]);
        look(&mut player, "missions");
    }
    player.choose(&["The ending"]);
    player.wait(7.0);
    look(&mut player, "ending");
    for mission in 0..Playlist::campaign().missions.len() {
        player.give(Arrival::Mission(mission));
        look(&mut player, "briefing");
    }
    let mut player = Player::with(dashes(45), Memory::default());
    player.choose(&["Missions"]);
    look(&mut player, "missions");
}

#[test]
fn every_trial_fits_whole_between_the_rows_of_the_hud() {
    let mut player = Player::at_title();
    let trials = player.game.trials.clone();
    for trial in &trials.missions {
        player.game.profile.save.add_solved(&trial.key, Solved { medal: Metal::Silver, shots: 2 });
    }
    player.choose(&["Trials"]);
    for (index, trial) in trials.missions.iter().enumerate() {
        if index % 8 == 0 {
            player.choose(&[&format!("{} to {}", index + 1, index + 8)]);
            look(&mut player, "missions");
        }
        player.choose(&[&trial.title]);
        look_at_each(&mut player, "playing", covered_map);
        player.wait(0.7);
        player.click_at(PointerId::Finger(0), player.place_of("Retry"));
        player.assert_reads("Tap map to aim");
        look_at_each(&mut player, "playing", covered_map);
        player.choose(&["Pause", "Leave"]);
    }
}

/// Also a fault: words over a puzzle's map, other than those of a thumb's controls.
fn covered_map(player: &Player) -> Option<String> {
    let (battle, ui) = (player.game.battle(), &player.game.ui);
    let bounds = battle.level.bounds;
    let [min, max] =
        [bounds.min, bounds.max].map(|corner| ui.to_units(battle.to_screen(corner / battle.level.tile.x)));
    let map = Rect::new(min.x, min.y, max.x - min.x, max.y - min.y);
    let covers = |mark: &&Mark| match &mark.shape {
        Shape::Text { text, .. } => {
            !["Drive", "Fire", "Mine", "Flare", "Lights"].contains(&&**text) && overlap(map, mark.area)
        }
        _ => false,
    };
    fault(player).or(ui.sketch.marks.iter().find(covers).map(|mark| format!("{mark:?} is over the map")))
}

#[test]
fn four_medals_with_their_difficulty_fit() {
    for feat in
        ["unnoticed", "no-alarm", "unhurt", "no-direct-kills", "half-by-blast", "few-shots", "clean-sweep"]
    {
        let mut player = Player::at_title();
        player.open(dash(&[("feat", feat), ("shots", "12"), ("par", "600")]));
        player.win();
        look(&mut player, "results");
    }
    let load = Box::new(|_| dash(&[("feat", "half-by-blast"), ("debriefing", &WORDS[..105])]));
    let mut player = Player::with(Playlist { load, ..dashes(2) }, Memory::default());
    player.choose(&["Play", "Start"]);
    player.win();
    player.wait(1.5);
    look(&mut player, "results");
}

#[test]
fn the_hud_fits_for_every_device() {
    let mut player = Player::at_title();
    player.open(crowded());
    look(&mut player, "playing");
    assert!(
        player.reads("Radar")
            && player.reads("Old Lighthouse")
            && player.reads("Harbour master")
            && player.reads("Wave in")
            && player.reads("far wall")
    );
    player.press_button(Button::East);
    look(&mut player, "playing");
    player.click_at(PointerId::Finger(0), Vec2::splat(300.0));
    look(&mut player, "playing");
    player.press(KeyCode::Escape);
    look(&mut player, "paused");
    player.choose(&["Settings"]);
    look(&mut player, "settings");
    player.choose(&["Back", "Resume"]);
    player.send(&[Event::Focus(false)]);
    look(&mut player, "idle");

    player.game.inspect(super::every_screen::inspector(WORDS));
    look(&mut player, "inspector");
}

#[test]
fn playing_together_fits() {
    let mut player = Player::at_title();
    player.choose(&["Play together"]);
    look(&mut player, "lobby");
    player.press(KeyCode::Slash);
    player.press_button(Button::South);
    player.choose(&["Seat 4"]);
    look(&mut player, "lobby");
    player.choose(&["Versus"]);
    look(&mut player, "missions");
    player.open(crowded());
    look(&mut player, "playing");
    player.set_pad(1, None);
    look(&mut player, "reconnect");
    player.hold_button(None);
    look(&mut player, "paused");
    player.open(super::hud::two_against_two());
    player.wait(0.3);
    look(&mut player, "playing");
    player.until("results");
    look(&mut player, "results");
    player.open(super::together::arena());
    look(&mut player, "briefing");
    player.choose(&["Start"]);
    look(&mut player, "playing");
    player.until("results");
    look(&mut player, "results");
}

#[test]
fn stories_results_and_messages_fit() {
    let (mut player, story) = (Player::at_title(), WORDS.repeat(12));
    player.open(dash(&[("briefing", &story), ("debriefing", &story), ("par", "100")]));
    look(&mut player, "briefing");
    player.choose(&["Start"]);
    player.win();
    look(&mut player, "results");
    player.choose(&["Watch replay"]);
    look(&mut player, "playing");
    player.press(KeyCode::Escape);
    look(&mut player, "paused");
    player.press(KeyCode::Escape);
    player.until("results");
    look(&mut player, "results");
    player.give(Arrival::Trouble(format!("{}\n", "x".repeat(300)).repeat(20)));
    look(&mut player, "message");
}

#[test]
fn a_race_fits() {
    let mut player = Player::at_title();
    player.give(Arrival::Challenge("friend.replay".into(), super::races::slow_win(1.0).to_bytes()));
    look(&mut player, "offer");
    player.choose(&["Race"]);
    look(&mut player, "briefing");
    player.choose(&["Start"]);
    look(&mut player, "playing");
    player.win();
    look(&mut player, "results");
}

#[test]
fn the_endless_run_fits() {
    let mut player = Player::at_title();
    player.choose(&["Endless run"]);
    look(&mut player, "runs");
    let mut player = super::runs::besieged();
    look(&mut player, "briefing");
    player.choose(&["Start"]);
    super::runs::hold_out(&mut player);
    look(&mut player, "results");
    let save = &mut player.game.profile.save;
    let run = save.run.as_mut().unwrap();
    (run.score, run.squad.damage) = (1_234_567, vec![0; 3]);
    let best = Best { seed: 20_270_131, ..Best::of(run) };
    (0..5).for_each(|stage| save.add_best(Best { stage, ..best }));
    // Card after card comes up, as the list of those that are owned grows.
    while let Some(run) = player.game.profile.save.run.clone().filter(|run| !run.offers().is_empty()) {
        player.choose(&["Next"]);
        look(&mut player, "refit");
        player.choose(&["Back"]);
        let owned = &mut player.game.profile.save.run.as_mut().unwrap().squad.upgrades;
        *owned = run.offers().into_iter().fold(*owned, |owned, offer| owned.with(offer));
    }
    for stage in [9, 15, 38] {
        let run = player.game.profile.save.run.as_mut().unwrap();
        run.stage = stage;
        let fork = crate::app::screens::Fork::new(run.clone());
        player.game.open(fork);
        look(&mut player, "fork");
        player.choose(&["Back"]);
    }
    player.game.profile.save.other_runs = vec![crate::run::Run::new(1, Default::default())];
    player.give(Arrival::Run(20_270_131));
    look(&mut player, "runs");
    player.game.open(RunLinks::default());
    look(&mut player, "run-links");
    player.choose(&["Back"]);
    player.choose(&["Daily run"]);
    look(&mut player, "abandon");
}

#[test]
fn your_levels_fit() {
    let mut player = Player::at_title();
    player.game.library.cards =
        (0..7).map(|number| super::packs::card(&format!("The Long Night {number}"))).collect();
    look(&mut player, "title");
    player.choose(&["Your levels"]);
    look(&mut player, "your-levels");
    player.choose(&["Remove"]);
    look(&mut player, "removal");
    player.game.now = 59 * 60 + 1;
    for card in &mut player.game.library.cards[1..] {
        (card.is_removed, card.added) = (true, 1);
    }
    player.choose(&["Keep it"]);
    look(&mut player, "your-levels");
    player.choose(&["Earlier versions"]);
    look(&mut player, "earlier-versions");
    player.choose(&["Delete all"]);
    look(&mut player, "deletion");
    player.game.open(NewVersion("The Long Night".into()));
    look(&mut player, "new-version");
    let folder = "/home/someone-with-a-long-name/.local/share/hulldown/exports";
    player.game.open(Import::new(folder.into(), vec!["hulldown-progress-20270131-1.hulldown".into(); 7]));
    look(&mut player, "import");
    player.game.open(Downloading);
    look(&mut player, "downloading");
}
