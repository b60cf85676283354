//! The endless run, from the title to the table of bests.

use super::player::{Memory, Player, dashes};
use crate::app::input::pad::Button;
use crate::app::platform::Arrival;
use crate::app::save::{Profile, Save};
use crate::level::Upgrade;
use crate::sim::{Difficulty, Protection, Run, TICKS_PER_SECOND};
use macroquad::input::KeyCode;

/// At a stage that is won by lasting, with one tank that has one hit point left.
pub fn besieged() -> Player {
    let mut run = Run::new(0, Difficulty::Normal);
    (run.stage, run.score, run.squad.damage) = (4, 500, vec![3]);
    let survives =
        |run: &Run| crate::generate::Generated::new(run.seed, 4, &run.squad).tmx.contains("survive");
    while !survives(&run) {
        run.seed += 1;
    }
    let mut player = Player::at_title();
    player.game.profile.save.begin_run(run);
    player.choose(&["Endless run", "Continue"]);
    player
}

pub fn hold_out(player: &mut Player) {
    let sim = &mut player.game.battle_mut().sim;
    sim.world().get::<&mut Protection>(sim.tank(sim.squad()[0]).unwrap()).unwrap().shield = 100.0;
    (0..49 * TICKS_PER_SECOND).for_each(|_| sim.tick(&[]));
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
    assert!(later.screen() == "refit" && later.reads("stage 5") && later.reads("1/4"));
    later.choose(&["Wingman"]);
    assert_eq!((later.screen(), later.game.battle().sim.squad().len()), ("briefing", 2));

    // The first window has not heard of that choice, and makes its own by gamepad.
    for _ in 0..2 {
        player.wait(0.7);
        player.press_button(Button::South);
    }
    let run = player.storage.save().run.unwrap();
    assert_eq!(
        (player.screen(), run.squad.damage.len(), run.squad.upgrades.iter().count()),
        ("briefing", 1, 1)
    );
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
    for _ in 0..2 {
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
    player.game.profile.save.run.as_mut().unwrap().stage = 2;
    player.choose(&["Leave", "Daily run"]);
    assert_eq!((player.screen(), player.game.battle().mode.run().unwrap().stage), ("briefing", 2));
}

#[test]
fn a_window_that_is_behind_does_not_bring_an_ended_run_back() {
    let mut player = besieged();
    let mut other = Player::with(dashes(1), player.storage.clone());
    other.choose(&["Endless run", "Daily run", "End it"]);
    let newer = other.storage.save().run;
    player.choose(&["Start"]);
    hold_out(&mut player);
    assert_eq!(player.storage.save().run, newer);
}

fn stored(text: &str) -> Memory {
    let storage = Memory::default();
    storage.bytes.replace(Some(text.into()));
    storage
}

#[test]
fn a_saved_run_of_format_1_opens_and_a_bad_one_costs_nothing_else() {
    const SAVED: &str = include_str!("../../../tests/saves/run-1.json");
    let Save { run, bests, .. } = stored(SAVED).save();
    let run = run.unwrap();
    assert_eq!(
        (run.seed, run.stage, run.score, &run.squad.damage[..]),
        (20_261_226, 4, 1234, &[1, 0, 2][..])
    );
    assert_eq!(run.squad.upgrades.iter().collect::<Vec<_>>(), [Upgrade::Ricochet, Upgrade::Ears]);
    assert_eq!((bests[0].score, bests[0].difficulty), (4321, Difficulty::Hard));
    for (good, bad) in [("\"stage\": 4", "\"stage\": 0"), ("[1, 0, 2]", "[]"), ("ears", "wings")] {
        let storage = stored(&SAVED.replace(good, bad));
        let mut profile = Profile::open(Box::new(storage.clone()));
        assert_eq!((&profile.save.run, &profile.save.bests), (&None, &bests), "{bad}");
        profile.save.settings.volume = 1;
        profile.sync();
        assert!(String::from_utf8(storage.bytes.take().unwrap()).unwrap().contains("20261226"));
    }
}
