//! The endless run, from the title to the table of bests.

use super::player::{Memory, Player, dashes};
use super::tab::Tab;
use crate::app::input::PointerId;
use crate::app::input::pad::Button;
use crate::app::platform::{Arrival, Post};
use crate::app::save::{Best, Profile, Save};
use crate::app::screens::{LevelRequest, Request, RunLinks};
use crate::generate::{Outline, Road};
use crate::level::{Objective, Upgrade};
use crate::run::{Prize, Run, Start};
use crate::sim::{Difficulty, Protection, TICKS_PER_SECOND};
use macroquad::input::KeyCode;
use serde_json::{Value, json};

/// At a stage that is won by lasting, with one tank that has one hit point left.
pub fn besieged() -> Player {
    let mut run = Run::new(0, Difficulty::Normal).taking_road(Road::Second);
    (run.stage, run.score, run.squad.damage) = (4, 500, vec![3]);
    let survives = |run: &Run| {
        run.prize(run.road) == Some(Prize::Workshop)
            && run.generate(run.road).outline.objective == Objective::Survive
    };
    while !survives(&run) {
        run.seed += 1;
    }
    let mut player = Player::at_title();
    player.game.profile.save.begin_run(run);
    player.choose(&["Endless run", "Continue"]);
    player
}

/// Takes the first upgrade on offer.
pub fn take_an_upgrade(player: &mut Player) {
    player.wait(0.7);
    let label = player.game.ui.widgets[0].label.clone();
    player.choose(&[&label]);
}

pub fn hold_out(player: &mut Player) {
    let sim = &mut player.game.battle_mut().sim;
    sim.world().get::<&mut Protection>(sim.tank(sim.squad()[0]).unwrap()).unwrap().shield = 100.0;
    (0..44 * TICKS_PER_SECOND).for_each(|_| sim.tick(&[]));
    player.until("results");
}

#[test]
fn a_win_is_saved_at_once_and_its_reward_is_chosen_once() {
    let mut player = besieged();
    player.choose(&["Start"]);
    hold_out(&mut player);
    player.wait(0.7);
    player.press(KeyCode::R);
    assert_eq!(player.screen(), "results");

    let mut later = Player::with(dashes(1), player.storage.clone());
    later.choose(&["Endless run", "Continue"]);
    assert!(later.screen() == "refit" && later.reads("stage 5") && later.reads("4/4"));
    take_an_upgrade(&mut later);
    let Outline { place, .. } = later.storage.save().run.unwrap().generate(Road::Second).outline;
    later.choose(&["Back", "Continue", &place]);
    let battle = later.game.battle();
    assert_eq!((later.screen(), &battle.level.title), ("briefing", &format!("Stage 5: {place}")));
    assert_eq!(battle.mode.run().unwrap().squad.upgrades.iter().count(), 1);

    // The first window goes on by gamepad.
    let chosen = player.storage.save().run;
    player.press_button(Button::South);
    assert!(player.reads("This run has moved on") && player.storage.save().run == chosen);
}

#[test]
fn in_co_op_everyone_starts_a_stage_with_a_tank_and_a_win_leads_on_together() {
    let mut player = Player::with(dashes(1), besieged().storage.clone());
    player.choose(&["Play together"]);
    player.press(KeyCode::Slash);
    player.choose(&["Endless", "Continue", "Start"]);
    player.press(KeyCode::Escape);
    assert!(!player.reads("Players"), "a stage cannot start again with others");
    player.choose(&["Resume"]);
    let sim = &player.game.battle().sim;
    assert_eq!(sim.seats().iter().flatten().count(), 2);
    sim.world().get::<&mut Protection>(sim.tank(sim.squad()[1]).unwrap()).unwrap().shield = 100.0;
    hold_out(&mut player);
    assert_eq!(player.storage.save().run.unwrap().squad.damage.len(), 2);
    for _ in 0..3 {
        player.wait(0.7);
        player.press(KeyCode::Enter);
    }
    player.choose(&["Start"]);
    let battle = player.game.battle();
    assert_eq!((battle.mode.run().unwrap().stage, battle.sim.seats().iter().flatten().count()), (5, 2));
}

#[test]
fn a_loss_ends_the_run_and_enters_the_table() {
    let mut player = besieged();
    player.choose(&["Start"]);
    player.press(KeyCode::Escape);
    assert!(!player.reads("Retry"));
    player.choose(&["Resume"]);
    player.until("results");
    let save = player.storage.save();
    assert!(save.run.is_none() && save.bests[0].stage == 4 && save.bests[0].score >= 500);
    player.choose(&["Leave"]);
    assert!(
        player.screen() == "runs"
            && !player.reads("Continue")
            && player.reads(&save.bests[0].score.to_string())
    );
}

#[test]
fn a_link_or_the_daily_run_asks_before_it_ends_another() {
    let mut player = besieged();
    let seed = |player: &Player| player.storage.save().run.unwrap().seed;
    let first = seed(&player);
    player.give(Arrival::Run(314_159));
    player.choose(&["Run 314159", "Keep it"]);
    assert_eq!(seed(&player), first);
    player.choose(&["Run 314159", "End it"]);
    assert_eq!((seed(&player), player.storage.save().bests[0].score), (314_159, 500));
    player.game.now = 1_709_251_200;
    player.choose(&["Leave", "Daily run", "End it"]);
    assert_eq!((player.screen(), seed(&player)), ("briefing", 20_240_301));
}

#[test]
fn a_link_or_the_daily_run_goes_on_with_itself() {
    let mut player = Player::at_title();
    player.choose(&["Endless run", "Daily run"]);
    player.choose(&["Leave"]);
    player.game.profile.save.run.as_mut().unwrap().stage = 2;
    player.choose(&["Daily run"]);
    assert_eq!((player.screen(), player.game.battle().mode.run().unwrap().stage), ("briefing", 2));
}

#[test]
fn a_window_that_is_behind_is_told_before_it_plays_and_changes_nothing() {
    for is_playing in [false, true] {
        let mut player = besieged();
        player.wait(0.7);
        if is_playing {
            player.press(KeyCode::Enter);
        }
        let mut other = Player::with(dashes(1), player.storage.clone());
        other.choose(&["Endless run", "Daily run", "End it"]);
        let newer = other.storage.save();
        if is_playing {
            player.wait(0.6)
        } else {
            player.press(KeyCode::Enter)
        }
        assert!(player.reads("This run has moved on") && player.storage.save() == newer);
        player.choose(&["Close"]);
        assert!(player.reads("Saved: run 19700101"));
    }
}

fn with_reward_waiting() -> Player {
    let (mut player, mut run) = (Player::at_title(), Run::new(1, Difficulty::Normal));
    (run.stage, run.score, run.is_choosing, run.squad.damage) = (2, 100, true, vec![0]);
    player.game.profile.save.begin_run(run);
    player.choose(&["Endless run"]);
    player.wait(0.7);
    player
}

#[test]
fn enter_twice_on_continue_shows_the_rewards_and_takes_none() {
    let mut player = with_reward_waiting();
    player.press(KeyCode::Enter);
    player.wait(0.3);
    player.press(KeyCode::Enter);
    assert!(player.screen() == "refit" && player.storage.save().run.unwrap().is_choosing);
}

#[test]
fn a_gamepad_or_a_finger_takes_points_and_the_second_road() {
    for by_pad in [true, false] {
        let mut player = with_reward_waiting();
        let place = player.game.profile.save.run.as_ref().unwrap().generate(Road::Second).outline.place;
        player.choose(&["Continue"]);
        for (label, step) in [("Take 300 points", Button::Down), (&place, Button::Right)] {
            player.wait(0.7);
            if by_pad {
                player.press_button(step);
                player.press_button(Button::South);
            } else {
                player.click_at(PointerId::Finger(1), player.place_of(label));
            }
        }
        let run = player.game.battle().mode.run().unwrap();
        assert_eq!((player.screen(), run.score, run.road), ("briefing", 400, Road::Second));
    }
}

#[test]
fn medals_unlock_starting_squads() {
    let mut player = Player::at_title();
    // As an imported save might have it.
    player.game.profile.save.settings.start = Start::Platoon;
    player.choose(&["Endless run", "Squad", "Bankers"]);
    assert!(player.screen() == "squads" && player.reads("8 medals"));
    player.choose(&["Back"]);
    assert!(player.reads("starts with the Pair"));
    player.game.profile.save = stored(include_str!("../../../tests/released/save.json")).save();
    player.choose(&["Squad", "Bankers", "New run"]);
    assert_eq!(player.game.battle().mode.run().unwrap().squad, Start::Bankers.roster());
    assert_eq!(player.storage.save().settings.start, Start::Bankers);
}

#[test]
fn a_reward_that_another_window_has_just_chosen_is_not_chosen_again() {
    let mut player = with_reward_waiting();
    player.choose(&["Continue"]);
    player.wait(0.7);
    let mut other = Player::with(dashes(1), player.storage.clone());
    other.choose(&["Endless run", "Continue"]);
    take_an_upgrade(&mut other);
    let chosen = other.storage.save().run;
    player.press(KeyCode::Enter);
    assert!(player.reads("This run has moved on") && player.storage.save().run == chosen);
}

#[test]
fn a_run_begun_while_storage_is_blocked_is_not_called_saved_and_leaves_the_stored_one() {
    let storage = besieged().storage;
    let stored = storage.save().run.unwrap();
    storage.blocked.set(true);
    let mut player = Player::with(dashes(1), storage.clone());
    player.choose(&["Close", "Endless run", "New run", "Leave"]);
    assert!(player.reads("Not saved: run"));
    storage.blocked.set(false);
    player.until("message");
    assert!(player.reads("Both are kept"));
    player.choose(&["Close", "Other run"]);
    player.send(&[]);
    assert!(player.reads("Saved: run") && player.reads("500 points"));
    assert_eq!((storage.save().run, storage.save().other_runs.len()), (Some(stored), 1));
}

#[test]
fn ending_a_run_says_whether_its_score_is_kept() {
    let mut player = besieged();
    player.choose(&["Leave", "New run"]);
    assert!(player.reads("Its score goes into the table."));
    for seed in 0..5 {
        player.game.profile.save.add_best(Best { score: 900, stage: 5, seed, difficulty: Difficulty::Easy });
    }
    player.send(&[]);
    assert!(player.reads("Its score is too low for the table."));
}

#[test]
fn the_daily_run_changes_at_midnight_on_an_open_screen() {
    let mut player = Player::at_title();
    player.game.now = 1_709_251_199;
    player.choose(&["Endless run"]);
    player.game.now += 1;
    player.choose(&["Daily run"]);
    assert_eq!(player.storage.save().run.unwrap().seed, 20_240_301);
}

#[test]
fn the_settings_do_not_promise_to_change_a_runs_difficulty() {
    let mut player = besieged();
    player.choose(&["Start", "Pause", "Settings"]);
    assert!(player.reads("Difficulty (next run)"));
}

#[test]
fn every_run_has_a_link_and_copying_it_stays_on_the_screen() {
    let mut tab = Tab::new();
    for seed in [11, 22] {
        let best = Best { score: 900 - seed as u32, stage: 5, seed, difficulty: Difficulty::Easy };
        tab.player.game.profile.save.add_best(best);
    }
    tab.choose(&["Endless run"]);
    tab.player.game.open(RunLinks::default());
    tab.player.choose(&["Run 22  ·  stage 5  ·  878 points"]);
    assert!(matches!(tab.player.game.requests.pop(), Some(Request::Level(LevelRequest::CopyRun(22)))));
    tab.post(Post::Notice("Copied.".into()));
    tab.choose(&["Close"]);
    assert_eq!(tab.player.screen(), "runs");
}

const SAVED: &str = include_str!("../../../tests/saves/run-1.json");

fn stored(text: &str) -> Memory {
    let storage = Memory::default();
    storage.bytes.replace(Some(text.into()));
    storage
}

#[test]
fn a_saved_run_of_format_1_opens() {
    let Save { run, bests, .. } = stored(SAVED).save();
    let run = run.unwrap();
    assert_eq!(
        (run.seed, run.stage, run.score, &run.squad.damage[..]),
        (20_261_226, 4, 1234, &[1, 0, 2][..])
    );
    assert_eq!(run.squad.upgrades.iter().collect::<Vec<_>>(), [Upgrade::Ricochet, Upgrade::Ears]);
    assert_eq!((bests[0].score, bests[0].difficulty), (4321, Difficulty::Hard));
}

#[test]
fn runs_saved_by_35eeb3d_go_on_with_their_scores() {
    let released = include_str!("../../../tests/released/35eeb3d/data/save.json");
    for (text, was_choosing) in [(SAVED, true), (released, false)] {
        let (mut player, before) = (Player::with(dashes(1), stored(text)), stored(text).save());
        player.choose(&["Endless run", "Continue"]);
        if was_choosing {
            take_an_upgrade(&mut player);
            player.wait(0.7);
            player.press(KeyCode::Enter);
        }
        player.choose(&["Start"]);
        let (run, old) = (player.game.battle().mode.run().unwrap(), before.run.unwrap());
        assert_eq!((player.screen(), run.stage, run.score), ("playing", old.stage, old.score));
        assert_eq!((&run.squad.damage, player.storage.save().bests), (&old.squad.damage, before.bests));
    }
}

#[test]
fn one_bad_field_is_reported_once_with_a_kept_copy_and_costs_nothing_else() {
    let mut good: Value = serde_json::from_str(SAVED).unwrap();
    good["missions"] = json!({"won": {"ticks": 5, "beat_par": true, "lost_no_tank": true}});
    good["settings"] = json!({"volume": 7});
    type Loss = fn(&mut Save);
    let no_run: Loss = |save| save.run = None;
    let cases: [(&str, Value, Loss); 11] = [
        ("/run/squad/upgrades", json!("wings"), no_run),
        ("/run/squad/damage", json!([]), no_run),
        ("/run/score", json!("12"), no_run),
        ("/run/stage", json!(0), no_run),
        ("/run/version", json!(2), no_run),
        ("/missions", json!([]), |save| save.missions.clear()),
        ("/missions/won", json!(5), |save| save.missions.clear()),
        ("/missions/won/beat_par", json!("yes"), |save| {
            save.missions.get_mut("won").unwrap().beat_par = false
        }),
        ("/bests/0/score", json!(-1), |save| _ = save.bests.remove(0)),
        ("/bests", json!("none"), |save| save.bests.clear()),
        ("/settings/volume", json!("loud"), |_| {}),
    ];
    for (place, value, lose) in cases {
        let (mut expected, mut bad) = (stored(&good.to_string()).save(), good.clone());
        lose(&mut expected);
        *bad.pointer_mut(place).unwrap() = value;
        let storage = stored(&bad.to_string());
        let [first, second] = [(); 2].map(|()| Profile::open(Box::new(storage.clone())));
        assert!(
            first.complaints[0].contains("cannot be read") && first.complaints[0].contains("a copy"),
            "{place}"
        );
        assert_eq!(*storage.aside.borrow(), [bad.to_string().into_bytes()], "{place}");
        assert_eq!((second.save, second.complaints.len()), (expected, 0), "{place}");
    }
}
